//! The tests of surfaces, and the routers and the even ground that they share.

mod any_angle;
mod methods;
mod oracle;
mod prepared;
mod sample;
mod values;

use fearless_simd::{Fallback, Level};
use gridbreak_core::SimdLevel;
use gridbreak_surface::{Extent, Method, Router, Rules, Surface};

fn router(method: Method) -> Router {
    Router::new(method, SimdLevel::default())
}

fn routers() -> Vec<Router> {
    let levels =
        SimdLevel::available().into_iter().chain([Level::Fallback(Fallback::new()).into()]);
    levels
        .map(|level| Router::new(Method::Sweep, level))
        .chain([router(Method::Heap), router(Method::Auto)])
        .collect()
}

fn even(side: usize, cost: f64, rules: Rules) -> Surface {
    Surface::new(Extent::new(side, side).unwrap(), vec![cost; side * side], rules).unwrap()
}
