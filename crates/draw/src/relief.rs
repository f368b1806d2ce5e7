//! A surface as a scene: its walls as a grid, and its real costs as shades.

use gridbreak_core::words::counted;
use gridbreak_core::{Distances, Error, Point};
use gridbreak_surface::{Cost, Field, Route, Surface};

use crate::reals::Reals;
use crate::scene::{Panel, PanelKind, Scene};
use crate::words::plain_name;

impl Scene {
    /// A `surface` with its `route`, shaded by its costs or, if there is one, by a `field`. Add the
    /// pins [`with_ends`](Self::with_ends).
    ///
    /// # Errors
    /// If it is larger than a grid can be.
    pub fn of_surface(
        surface: &Surface,
        route: Option<Route>,
        field: Option<&Field>,
    ) -> Result<Self, Error> {
        let grid = surface.outline()?;
        let reals = Reals::new(field.map_or(surface.costs(), Field::as_slice), field.is_some());
        let mut shades = Distances::new();
        shades
            .overwrite(grid.size())
            .iter_mut()
            .zip(&reals.values)
            .for_each(|(shade, &value)| *shade = reals.shade(value));
        let title =
            if reals.is_field { "Least cost from the start" } else { "The cost of each cell" };
        let summary =
            route.as_ref().map_or("There is no way.".into(), |Route { cost, cells, .. }| {
                let ends: [Point; 2] = [cells[0], cells[cells.len() - 1]];
                format!(
                    "From {} to {}: walk {}, at a cost of {}.",
                    ends[0],
                    ends[1],
                    counted(cells.len() - 1, "step"),
                    Cost(*cost)
                )
            });
        Ok(Self {
            grid,
            panels: vec![Panel { title: title.into(), costs: Some(shades) }],
            waypoints: route.as_ref().filter(|it| it.corners().is_some()).map(Route::waypoints),
            routes: route.into_iter().map(|route| route.cells).collect(),
            opened: Vec::new(),
            pins: Vec::new(),
            summary: vec![summary],
            numbers: PanelKind::Shades(reals),
        })
    }

    /// A panel for each of some named `searches` of a `surface`, with the order in which it reached each cell. Add
    /// the pins [`with_ends`](Self::with_ends).
    ///
    /// # Errors
    /// If it is larger than a grid can be.
    pub fn visits_on_surface(
        surface: &Surface,
        searches: Vec<(&str, Distances)>,
    ) -> Result<Self, Error> {
        let grid = surface.outline()?;
        let mut panels = Vec::new();
        let mut summary = Vec::new();
        for (name, order) in searches {
            let name = plain_name(name);
            let cells = order.as_slice().iter().filter(|&&it| it != Distances::UNREACHED).count();
            let share = 100.0 * cells as f64 / grid.size().cells() as f64;
            summary.push(format!(
                "{name} reached {}: {share:.0}% of the surface.",
                counted(cells, "cell")
            ));
            panels.push(Panel { title: format!("{name}, by order"), costs: Some(order) });
        }
        Ok(Self {
            grid,
            panels,
            routes: Vec::new(),
            waypoints: None,
            opened: Vec::new(),
            pins: Vec::new(),
            summary,
            numbers: PanelKind::Visits,
        })
    }
}
