//! One binary, as each takes seconds to link.

mod commit;
mod records;
mod textbook;
mod timing;
