//! The logic of `rescue`, shared by every variant.
//!
//! The opened doors join three places: the two prisoners, and the outside. The cheapest such
//! network is either two separate ways out, or three legs that meet in one cell.
//!
//! ```text
//! first ---.
//!           meeting ---- outside      cost = outside + first + second,
//! second --'                          less 2 if the meeting cell is a door
//! ```
//!
//! Each leg is a cheapest route, so three searches price every meeting cell at once. All three
//! pay for a door in the meeting cell, and it is opened only once: hence the 2.

mod fields;
mod leg;
mod opened;
mod searches;

pub use fields::{Fields, Searched};
pub use leg::Leg;
pub(crate) use opened::Opened;
pub(crate) use searches::cheaper_together;
pub use searches::{KeptSearches, Searches, entrances, price, solve};
