//! Where some solvers did their work, side by side.

use gridbreak_core::words::counted;
use gridbreak_core::{Case, Solver, Unit, Visits};

use crate::scene::{Numbers, Panel, Pin, Scene};

impl Scene {
    /// A panel for each named solver, with the cells that it visited on its way to the cost. They
    /// are shaded by order or, where a visit takes a diagonal, by how often they were visited.
    ///
    /// It is `None` if a solver does not [trace](Solver::metered), or refuses the case.
    pub fn visits(case: &Case, solvers: &[(&str, &dyn Solver)]) -> Option<Self> {
        let (mut panels, mut summary) = (Vec::new(), Vec::new());
        for &(name, solver) in solvers {
            let Visits { order, counts, total, unit, simd } =
                case.query().trace(solver, case.grid())?;
            let cells = counted(
                order.size().points().filter(|&point| order.get(point).is_some()).count(),
                "cell",
            );
            let (shades, noun, shaded_by) = match unit {
                Unit::Diagonal => (counts, "diagonal", "how often"),
                Unit::Tile => (order, "tile", "order"),
                Unit::Cell => (order, "cell", "order"),
            };
            // A name goes into a picture, so it is cut down to what needs no escaping.
            let name: String = name
                .chars()
                .filter(|&symbol| symbol.is_alphanumeric() || " -_".contains(symbol))
                .collect();
            summary.push(format!(
                "{name} made {}, of one {noun} each, and covered {cells}.",
                counted(total as usize, "visit")
            ));
            summary.extend(simd.map(|level| format!("Its vectors were {level}.")));
            panels.push(Panel { title: format!("{name}, by {shaded_by}"), costs: Some(shades) });
        }
        let (grid, pins) = (case.grid().clone(), Pin::of(case.query()));
        Some(Self {
            grid,
            panels,
            routes: Vec::new(),
            opened: Vec::new(),
            pins,
            summary,
            numbers: Numbers::Visits,
        })
    }
}
