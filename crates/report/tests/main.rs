//! One binary, as each takes seconds to link.

mod page;
mod races;
