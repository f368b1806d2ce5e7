//! One binary, as each takes seconds to link.

mod atomic;
mod commit;
mod records;
mod textbook;
mod timing;
