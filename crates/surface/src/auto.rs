//! The choice between the two methods.

use gridbreak_core::{Point, SimdLevel};

use crate::{Aim, Error, Field, Heap, Method, Start, Surface, Sweep};

/// The places at which it looks for room to move.
const LOOKS: u32 = 64;

/// Picks [`Sweep`], but [`Heap`] for a maze. In a corridor one cell wide a window gains one cell in a
/// pass, and the heap holds only a few.
#[derive(Clone, Debug, Default)]
pub struct Auto {
    heap: Heap,
    sweep: Sweep,
}

impl Auto {
    /// A method whose sweep runs at this `level`.
    pub fn with_simd(level: SimdLevel) -> Self {
        Self { heap: Heap::default(), sweep: Sweep::with_simd(level) }
    }

    /// The name of the method that gets a search from these `starts`.
    pub fn choice(surface: &Surface, starts: &[Start]) -> &'static str {
        if has_room(surface, starts) { "sweep" } else { "heap" }
    }
}

impl Method for Auto {
    fn spread(
        &mut self,
        surface: &Surface,
        aim: &Aim,
        field: &mut Field,
    ) -> Result<Option<Point>, Error> {
        let method: &mut dyn Method =
            if has_room(surface, &field.starts) { &mut self.sweep } else { &mut self.heap };
        method.spread(surface, aim, field)
    }
}

/// Whether four open cells form a square at the first start, or at any of some places that steps of the
/// golden ratio spread evenly.
fn has_room(surface: &Surface, starts: &[Start]) -> bool {
    let extent = surface.extent();
    let place =
        |look: u32| (u64::from(look.wrapping_mul(0x9E37_79B9)) * extent.cells() as u64) >> 32;
    let places = (1..=LOOKS).map(|look| extent.point(place(look) as usize));
    starts.iter().take(1).map(|start| start.point).chain(places).any(|Point { x, y }| {
        [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
            .into_iter()
            .all(|(x, y)| surface.cost(Point::new(x, y)).is_some())
    })
}
