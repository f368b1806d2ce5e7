//! What holds a field together across a separator: quotes, or the brackets of a label.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

/// R names a row `[1,]` and a column `[,1]`, and pandas an interval `(0, 5]`. The limit keeps the time linear.
const LONGEST_LABEL: usize = 64;

/// The bytes at the start of `text` in which no separator counts. That is a `mark`, or else white space.
#[inline]
pub(super) fn held_length(text: &[u8], mark: Option<u8>) -> usize {
    let indent = text.iter().take_while(|&&byte| byte == b' ').count();
    match text.get(indent) {
        Some(b'"') => indent + quoted_length(&text[indent..], mark),
        Some(b'[' | b'(') => {
            text.iter().take(LONGEST_LABEL).position(|byte| b"])".contains(byte)).unwrap_or(0)
        }
        _ => 0,
    }
}

/// The bytes of the quoted field that `text` starts with.
fn quoted_length(text: &[u8], mark: Option<u8>) -> usize {
    thread_local! {
        /// A parser takes microseconds to build, so the last one is kept with its mark.
        static LAST: RefCell<Option<(Option<u8>, Reader)>> = const { RefCell::new(None) };
    }
    LAST.with_borrow_mut(|last| {
        last.take_if(|(other, _)| *other != mark);
        let (_, parser) = last.get_or_insert_with(|| {
            let terminator = Terminator::Any(if mark.is_some() { b'\n' } else { b'\t' });
            (
                mark,
                ReaderBuilder::new().delimiter(mark.unwrap_or(b' ')).terminator(terminator).build(),
            )
        });
        parser.reset();
        let mut length = 0;
        loop {
            let (outcome, read, _) = parser.read_field(&text[length..], &mut [0; 64]);
            length += read;
            match outcome {
                ReadFieldResult::OutputFull if length < text.len() => {}
                ReadFieldResult::Field { .. } => return length - 1,
                _ => return text.len(),
            }
        }
    })
}
