//! NumPy's `.npy`: a header, and then every cell as a binary number.

use std::io::{self, Read};

use gridbreak_core::{Case, Grid, Size};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use crate::cells::alphabet::Letters;
use crate::cells::draft::Draft;
use crate::cells::field::MISSING;
use crate::text::line::Line;
use crate::{ReadError, ReadOptions};

/// NumPy's own limit.
const LONGEST_HEADER: usize = 10_000;
/// The cells that are read and converted at once, while they are in the cache.
const CHUNK: usize = 1 << 13;

pub(crate) fn read(mut input: impl Read, options: &ReadOptions) -> Result<Case, ReadError> {
    if options.skip_rows > 0 || options.skip_columns > 0 {
        return Err(ReadError::in_array(
            "--skip-rows and --skip-columns are for text: slice the array",
        ));
    }
    let (header, size) = read_header(&mut input)?;
    let mut cells = Cells { input, size, order: header.order(), is_big_endian: false };
    let mut codes = cells.read(&header.dtype())?;
    if !take(&mut cells.input, 1)?.is_empty() {
        return Err(ReadError::in_array("more follows the array: a file may hold only one"));
    }
    if cells.order == Order::Fortran {
        codes = transposed(&codes, size);
    }
    let mut draft = Draft::new(Letters::Costs, options.clone());
    draft.push_codes(codes).map_err(|(index, cause)| at_cell(index, size, Order::C, &cause))?;
    draft.finish(size, false, &Line { number: 1, ..Line::default() })
}

/// The next `count` bytes, or as many as there are.
fn take(input: &mut impl Read, count: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::with_capacity(count);
    input.take(count as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

fn unreadable(error: io::Error) -> ReadError {
    ReadError::io(&Line { number: 1, ..Line::default() }, error)
}

/// The library trusts the header's length and its shape, so both are checked before it sees them.
fn read_header(input: &mut impl Read) -> Result<(NpyHeader, Size), ReadError> {
    let cut_short = || ReadError::in_array("the file is cut short, inside the array's header");
    let mut whole =
        |count| Some(take(input, count)?).filter(|it| it.len() == count).ok_or_else(cut_short);
    let magic = whole(8)?;
    let stated = whole(if magic[6] == 1 { 2 } else { 4 })?;
    let length = stated.iter().rfold(0, |length, &byte| length << 8 | usize::from(byte));
    if length > LONGEST_HEADER {
        return Err(ReadError::in_array(format!(
            "the array's header is too long: it claims {length} bytes"
        )));
    }
    let text = whole(length)?;
    let size = shape(&String::from_utf8_lossy(&text)).map_err(ReadError::in_array)?;
    let header = NpyHeader::from_reader(&[magic, stated, text].concat()[..]).ok();
    let header =
        header.filter(|it| it.shape() == [size.height(), size.width()].map(|side| side as u64));
    Ok((header.ok_or_else(|| ReadError::in_array(DAMAGED))?, size))
}

const DAMAGED: &str = "the array's header is damaged, or of an unknown version or type";

fn shape(header: &str) -> Result<Size, String> {
    if header.contains("'|O") || header.contains('[') {
        return Err("the array holds objects or records: convert it with .astype(int)".into());
    }
    let sides = header.split_once('(').and_then(|(_, rest)| rest.split_once(')'));
    let (sides, _) = sides.filter(|_| header.matches(['(', '{']).count() == 2).ok_or(DAMAGED)?;
    let side = |text: &str| text.parse::<u128>().map(|side| side.try_into().unwrap_or(usize::MAX));
    let sides = sides.split(',').map(str::trim).filter(|text| !text.is_empty()).map(side);
    match sides.collect::<Result<Vec<_>, _>>().map_err(|_| DAMAGED)?[..] {
        [height, width] => Size::new(width, height).map_err(|error| error.to_string()),
        ref sides => Err(format!("a grid has two dimensions, and this array has {}", sides.len())),
    }
}

/// The part of the file after the header.
struct Cells<R> {
    input: R,
    size: Size,
    order: Order,
    is_big_endian: bool,
}

impl<R: Read> Cells<R> {
    /// The code of each cell, in the order of the file.
    fn read(&mut self, dtype: &DType) -> Result<Vec<u8>, ReadError> {
        let DType::Plain(kind) = dtype else { return Err(ReadError::in_array(DAMAGED)) };
        self.is_big_endian = kind.endianness() == Endianness::Big;
        match (kind.type_char(), kind.size_field()) {
            (TypeChar::Bool, 1) => self.convert(|[byte]| u8::from(byte != 0).into()),
            (TypeChar::Uint, 1) => self.convert(|bytes| u8::from_le_bytes(bytes).into()),
            (TypeChar::Uint, 2) => self.convert(|bytes| u16::from_le_bytes(bytes).into()),
            (TypeChar::Uint, 4) => self.convert(|bytes| u32::from_le_bytes(bytes).into()),
            (TypeChar::Uint, 8) => self.convert(|bytes| u64::from_le_bytes(bytes) as f64),
            (TypeChar::Int, 1) => self.convert(|bytes| i8::from_le_bytes(bytes).into()),
            (TypeChar::Int, 2) => self.convert(|bytes| i16::from_le_bytes(bytes).into()),
            (TypeChar::Int, 4) => self.convert(|bytes| i32::from_le_bytes(bytes).into()),
            (TypeChar::Int, 8) => self.convert(|bytes| i64::from_le_bytes(bytes) as f64),
            (TypeChar::Float, 2) => self.convert(|bytes| half::f16::from_le_bytes(bytes).into()),
            (TypeChar::Float, 4) => self.convert(|bytes| f32::from_le_bytes(bytes).into()),
            (TypeChar::Float, 8) => self.convert(f64::from_le_bytes),
            _ => Err(ReadError::in_array(format!(
                "the array's type is {kind}: it must be booleans, integers, or floats of up to 64 bits"
            ))),
        }
    }

    /// Reads numbers of `N` bytes. Memory grows with the cells that arrive, never with the header.
    fn convert<const N: usize>(
        &mut self,
        value: impl Fn([u8; N]) -> f64,
    ) -> Result<Vec<u8>, ReadError> {
        let (mut codes, all) = (Vec::new(), self.size.cells());
        while codes.len() < all {
            let (done, wanted) = (codes.len(), CHUNK.min(all - codes.len()));
            let mut bytes = take(&mut self.input, wanted * N)?;
            let numbers = bytes.as_chunks_mut::<N>().0;
            if self.is_big_endian {
                numbers.iter_mut().for_each(|number| number.reverse());
            }
            // A loop with no exit is several times as fast, so a fault is only looked for afterwards.
            let mut is_good = true;
            codes.extend(numbers.iter().map(|&number| {
                let (code, is_cell) = code(value(number));
                is_good &= is_cell;
                code
            }));
            if !is_good && let Some(at) = numbers.iter().position(|&it| !code(value(it)).1) {
                return Err(at_cell(done + at, self.size, self.order, &fault(value(numbers[at]))));
            }
            if numbers.len() < wanted {
                let cause = format!("the file is cut short: its header claims {all} cells");
                return Err(at_cell(codes.len(), self.size, self.order, &cause));
            }
        }
        Ok(codes)
    }
}

/// The code for `value`, and whether it is a cell at all.
#[inline(always)]
fn code(value: f64) -> (u8, bool) {
    let whole = value as i64;
    // Beyond 2^53 every float is whole.
    let is_whole = (whole as f64 == value) | (value < -9e15) | (value == f64::INFINITY);
    let is_wall = (whole < 0) | (value == f64::INFINITY);
    (
        if is_wall { Grid::WALL } else { whole as u8 },
        is_whole & (is_wall | (whole <= Grid::MAX_COST.into())),
    )
}

fn fault(value: f64) -> String {
    if value.is_nan() {
        format!("it is nan, so {MISSING}")
    } else if value.fract() != 0.0 {
        format!("{value} is not a whole number")
    } else {
        let value = if value < 1e15 { value.to_string() } else { format!("{value:e}") };
        format!(
            "{value} is too large: a cost may be at most {}, and a wall is negative",
            Grid::MAX_COST
        )
    }
}

fn at_cell(index: usize, size: Size, order: Order, cause: &str) -> ReadError {
    let (x, y) = match order {
        Order::C => (index % size.width(), index / size.width()),
        Order::Fortran => (index / size.height(), index % size.height()),
    };
    ReadError::in_array(format!("the cell {x},{y} (row {y}, column {x}, from 0): {cause}"))
}

/// From column by column to row by row.
fn transposed(columns: &[u8], size: Size) -> Vec<u8> {
    let mut rows = Vec::with_capacity(columns.len());
    for y in 0..size.height() {
        rows.extend(columns[y..].iter().step_by(size.height()));
    }
    rows
}
