//! The tests of the searcher, and what they share.

mod answers;
mod limits;
mod repeatable;
mod start_costs;
mod stopping;
mod uniform;

use gridbreak::surface::{Method, Router};
use gridbreak::{Extent, Field, Point, Reach, Rules, SimdLevel, Start, Surface};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Random;

fn one_of<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.random_range(0..items.len())]
}

fn point(random: &mut Random, extent: Extent) -> Point {
    extent.point(random.random_range(0..extent.cells()))
}

/// The field by a new heap on a new surface, which remember nothing.
fn expected(extent: Extent, costs: &[f64], starts: &[Start], reach: Reach) -> Field {
    let surface = Surface::new(extent, costs.to_vec(), Rules::default()).unwrap();
    let mut field = Field::new();
    Router::new(Method::Heap, SimdLevel::default())
        .field(&surface, starts.to_vec(), reach, &mut field)
        .unwrap();
    field
}
