//! NumPy's `.npy`: a header, and then every cell as a binary number.

use std::io::Read;

use gridbreak_core::{Point, Size};
use gridbreak_surface::Extent;

use crate::cells::draft::Draft;
use crate::{Cause, Item};

/// NumPy's own limit.
const LONGEST_HEADER: usize = 10_000;
/// The cells that are read and converted at once, while they are in the cache.
const CHUNK: usize = 1 << 13;
const DAMAGED: &str = "the array's header is damaged, or of an unknown version";

struct NpyArray<R> {
    input: R,
    size: Extent,
    /// Whether the cells come column by column.
    is_fortran: bool,
    is_big_endian: bool,
}

pub(crate) fn read(mut input: impl Read, draft: &mut Draft) -> Result<Item, Cause> {
    draft.nan_is_wall = true;
    let header = read_header(&mut input)?;
    let kind = value(&header, "descr")?
        .strip_prefix(['\'', '"'])
        .and_then(|it| it.split(['\'', '"']).next());
    let kind = kind.filter(|it| !it.contains('O')).ok_or_else(|| {
        fault("the array holds objects or records: convert it with .astype(float)")
    })?;
    let mut array = NpyArray {
        input,
        size: shape(value(&header, "shape")?)?,
        is_fortran: value(&header, "fortran_order")?.starts_with("True"),
        is_big_endian: kind.starts_with('>')
            || cfg!(target_endian = "big") && !kind.starts_with('<'),
    };
    if draft.options().rules.is_none() {
        Size::new(array.size.width(), array.size.height())?;
    }
    match kind.trim_start_matches(['<', '>', '=', '|']) {
        "b1" | "?" | "bool" => array.convert(draft, |[byte]| u8::from(byte != 0).into()),
        "u1" | "B" | "uint8" => array.convert(draft, |bytes| u8::from_le_bytes(bytes).into()),
        "u2" | "H" | "uint16" => array.convert(draft, |bytes| u16::from_le_bytes(bytes).into()),
        "u4" | "I" | "uint32" => array.convert(draft, |bytes| u32::from_le_bytes(bytes).into()),
        "u8" | "Q" | "uint64" => array.convert(draft, |bytes| u64::from_le_bytes(bytes) as f64),
        "i1" | "b" | "int8" => array.convert(draft, |bytes| i8::from_le_bytes(bytes).into()),
        "i2" | "h" | "int16" => array.convert(draft, |bytes| i16::from_le_bytes(bytes).into()),
        "i4" | "i" | "int32" => array.convert(draft, |bytes| i32::from_le_bytes(bytes).into()),
        "i8" | "q" | "int64" => array.convert(draft, |bytes| i64::from_le_bytes(bytes) as f64),
        "f2" | "e" | "float16" => {
            array.convert(draft, |bytes| half::f16::from_le_bytes(bytes).into())
        }
        "f4" | "f" | "float32" => array.convert(draft, |bytes| f32::from_le_bytes(bytes).into()),
        "f8" | "d" | "float64" => array.convert(draft, f64::from_le_bytes),
        _ => Err(fault(&format!(
            "the array's type is {}: it must be booleans, integers, or floats of up to 64 bits",
            kind.escape_debug()
        ))),
    }?;
    if !take(&mut array.input, 1)?.is_empty() {
        return Err(fault("more follows the array: a file may hold only one"));
    }
    if array.is_fortran {
        draft.transpose(array.size)?;
    }
    draft.finish(array.size)
}

fn fault(message: &str) -> Cause {
    Cause::Array(message.into())
}

/// The next `count` bytes, or as many as there are.
fn take(input: &mut impl Read, count: usize) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::with_capacity(count);
    input.take(count as u64).read_to_end(&mut bytes).map_err(Cause::Io)?;
    Ok(bytes)
}

/// The text of the header, which is a Python dictionary.
fn read_header(input: &mut impl Read) -> Result<String, Cause> {
    let cut_short = || fault("the file is cut short, inside the array's header");
    let mut whole =
        |count| Some(take(input, count)?).filter(|it| it.len() == count).ok_or_else(cut_short);
    let stated = match whole(8)?[6] {
        1 => whole(2)?,
        2 | 3 => whole(4)?,
        _ => return Err(fault(DAMAGED)),
    };
    let length = stated.iter().rfold(0, |length, &byte| length << 8 | usize::from(byte));
    if length > LONGEST_HEADER {
        return Err(fault(&format!("the array's header is too long: it claims {length} bytes")));
    }
    Ok(String::from_utf8_lossy(&whole(length)?).into_owned())
}

/// The `header` from the value of this `key` on.
fn value<'a>(header: &'a str, key: &str) -> Result<&'a str, Cause> {
    let value = header.split_once(key).and_then(|(_, rest)| rest.split_once(':'));
    value.map(|(_, value)| value.trim_start()).ok_or_else(|| fault(DAMAGED))
}

fn shape(value: &str) -> Result<Extent, Cause> {
    let (tuple, _) =
        value.strip_prefix('(').and_then(|it| it.split_once(')')).ok_or_else(|| fault(DAMAGED))?;
    // Python 2 wrote a long integer as `4L`.
    let sides =
        tuple.split(',').map(|side| side.trim().trim_end_matches('L')).filter(|it| !it.is_empty());
    let side = |text: &str| text.parse::<u128>().map(|side| side.try_into().unwrap_or(usize::MAX));
    let mut sides = sides.map(side).collect::<Result<Vec<_>, _>>().map_err(|_| fault(DAMAGED))?;
    while sides.len() > 2
        && let Some(flat) = sides.iter().position(|&side| side == 1)
    {
        sides.remove(flat);
    }
    match sides[..] {
        [height, width] => Ok(Extent::new(width, height)?),
        _ => Err(fault(&format!("a grid has two dimensions, and this array has {}", sides.len()))),
    }
}

impl<R: Read> NpyArray<R> {
    /// Reads numbers of `N` bytes. Memory grows with the cells that arrive, never with the header.
    fn convert<const N: usize>(
        &mut self,
        draft: &mut Draft,
        value: impl Fn([u8; N]) -> f64,
    ) -> Result<(), Cause> {
        let all = self.size.cells();
        while draft.len() < all {
            let wanted = CHUNK.min(all - draft.len());
            let mut bytes = take(&mut self.input, wanted * N)?;
            let numbers = bytes.as_chunks_mut::<N>().0;
            if self.is_big_endian {
                numbers.iter_mut().for_each(|number| number.reverse());
            }
            let mut values = numbers.iter().map(|&number| value(number));
            if !draft.push_clean_numbers(values.clone())? {
                values
                    .try_for_each(|it| draft.push_number(it))
                    .map_err(|it| self.at_cell(draft.len(), it))?;
            }
            if numbers.len() < wanted {
                let cause = fault(&format!("the file is cut short: its header claims {all} cells"));
                return Err(self.at_cell(draft.len(), cause));
            }
        }
        Ok(())
    }

    fn at_cell(&self, index: usize, cause: Cause) -> Cause {
        let (width, height) = (self.size.width(), self.size.height());
        let (x, y) = if self.is_fortran {
            (index / height, index % height)
        } else {
            (index % width, index / width)
        };
        Cause::InArray { at: Point::new(x, y), cause: Box::new(cause) }
    }
}
