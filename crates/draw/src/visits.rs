//! Where some solvers did their work, side by side.

use gridbreak_core::words::counted;
use gridbreak_core::{Case, Distances, Error, Pick, Unit, Visits};

use crate::scene::{Panel, PanelKind, Pin, Scene};
use crate::words::plain_name;

impl Scene {
    /// A panel for each of some named `searches` of a `case`, with the cells that it visited. They are shaded by
    /// order or, where a visit takes a diagonal, by how often they were visited.
    ///
    /// # Errors
    /// If the visits are of a smaller grid.
    pub fn visits(case: &Case, searches: Vec<(&str, Visits)>) -> Result<Self, Error> {
        let (mut panels, mut summary) = (Vec::new(), Vec::new());
        for (name, visits) in searches {
            let (cells, cell_visits) = visits.covered();
            let Visits { order, counts, total, unit, simd, pick, .. } = visits;
            let (mut shades, noun, shaded_by) = match unit {
                Unit::Diagonal => (counts, "diagonal", "how often"),
                Unit::Tile => (order, "tile", "order"),
                Unit::Cell => (order, "cell", "order"),
            };
            // A tile or a diagonal is visited whole, but its walls are drawn as walls.
            for wall in
                case.grid().size().points().filter(|&point| case.grid().cost(point).is_none())
            {
                shades.set(wall, Distances::UNREACHED)?;
            }
            let name = plain_name(name);
            summary.extend(pick.map(|Pick { chose, restarted_with }| match restarted_with {
                Some(other) => {
                    format!("{name} chose {chose}, which gave up, and started again with {other}.")
                }
                None => format!("{name} chose {chose}."),
            }));
            summary.push(format!(
                "{name} made {}, of one {noun} each, and covered {}: {:.0}% of the grid, in {:.1} passes.",
                counted(total, "visit"),
                counted(cells, "cell"),
                100.0 * cells as f64 / case.grid().size().cells() as f64,
                cell_visits as f64 / cells.max(1) as f64
            ));
            summary.extend(simd.map(|level| format!("Its vectors were {level}.")));
            panels.push(Panel { title: format!("{name}, by {shaded_by}"), costs: Some(shades) });
        }
        let (grid, pins) = (case.grid().clone(), Pin::of(case.query()));
        Ok(Self {
            grid,
            panels,
            routes: Vec::new(),
            waypoints: None,
            opened: Vec::new(),
            pins,
            summary,
            numbers: PanelKind::Visits,
        })
    }
}
