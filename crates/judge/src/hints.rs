//! The causes of a failure that are plain from the outside.

use crate::{Failure, Fault};

/// What Python, Java, Node, Ruby, Rust, Go and .NET say when the stack runs out, in lower case.
const OVERFLOWS: [&str; 7] = [
    "recursionerror",
    "maximum recursion depth",
    "stackoverflow",
    "maximum call stack size",
    "stack level too deep",
    "overflowed its stack",
    "stack overflow",
];
/// The exit code with which Windows says it.
const STATUS_STACK_OVERFLOW: i32 = 0xC000_00FD_u32 as i32;

impl Failure {
    /// A sentence on the likely cause, where one is plain.
    pub fn hint(&self) -> Option<&'static str> {
        let errors = self.errors.to_lowercase();
        let status = if let Fault::Crash(status) = self.fault { Some(status) } else { None };
        if OVERFLOWS.iter().any(|words| errors.contains(words))
            || status.and_then(|it| it.code()) == Some(STATUS_STACK_OVERFLOW)
        {
            Some(
                "It overflowed its stack. A recursive search can go one call deep for each cell: use a stack or a queue of your own.",
            )
        } else if let Fault::Memory { .. } = self.fault {
            Some(
                "Look for a queue that takes a cell more than once, an array that is far larger than the grid, or a recursion that never ends.",
            )
        } else if !self.read_its_input {
            Some(
                "It never read its input. Look for a leftover freopen, or for dev/stdin without its first slash.",
            )
        } else if status.is_some_and(|status| status.to_string().contains("SIGSEGV")) {
            Some(
                "A segmentation fault is most often an index out of bounds, or a recursion that overflowed the stack.",
            )
        } else if self.output.starts_with('\u{FEFF}') {
            Some(
                "Its output starts with a byte-order mark, which a judge takes for part of the answer.",
            )
        } else {
            None
        }
    }
}
