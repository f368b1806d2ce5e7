//! The lines that give a size: a judge's count and header, and a header of keys and values.

use std::io::Read;

use gridbreak_core::Size;

use crate::text::line::Line;
use crate::text::line_reader::{Fetched, LineReader};
use crate::{Cause, Note, ReadError};

/// How the names of the types of map start whose cells are not squares.
const OTHER_SHAPES: [&str; 3] = ["hex", "tri", "voxel"];
const MAP_KEYS: [&str; 3] = ["type", "height", "width"];

/// A line of one or two integers.
#[derive(Clone, Copy, Debug)]
pub(crate) enum HeaderNumbers<'a> {
    One(&'a str),
    Two(&'a str, &'a str),
    Other,
}

impl<'a> HeaderNumbers<'a> {
    pub(crate) fn of(text: &'a str) -> Self {
        let is_integer = |field: &str| {
            let digits = field.strip_prefix('-').unwrap_or(field);
            !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
        };
        let mut fields = words(text);
        match (fields.next(), fields.next(), fields.next()) {
            _ if text.starts_with([',', ';']) => Self::Other,
            (Some(one), None, _) if is_integer(one) => Self::One(one),
            (Some(a), Some(b), None) if is_integer(a) && is_integer(b) => Self::Two(a, b),
            _ => Self::Other,
        }
    }
}

/// Commas and semicolons separate too: a spreadsheet pads a header out to the widest row.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty())
}

/// The value of a `field` of `line`, or why it cannot be a `what`.
pub(crate) fn count(line: &Line, field: &str, what: &'static str) -> Result<u64, ReadError> {
    field.parse().map_err(|_| {
        let fault = match field {
            _ if field.starts_with('-') => "negative",
            _ if field.bytes().all(|byte| byte.is_ascii_digit()) => {
                "too large: it overflows 64 bits"
            }
            _ => "not a whole number",
        };
        ReadError::at(line, field, Cause::BadNumber(what, fault))
    })
}

fn side(line: &Line, field: &str) -> Result<usize, ReadError> {
    match usize::try_from(count(line, field, "size")?).unwrap_or(usize::MAX) {
        0 => Err(Cause::BadNumber("size", "zero: a grid needs at least one row and one column")),
        side => Size::new(side, 1).map(Size::width).map_err(Cause::from),
    }
    .map_err(|cause| ReadError::at(line, field, cause))
}

/// The size that two fields of `line` give.
pub(crate) fn size(line: &Line, width: &str, height: &str) -> Result<Size, ReadError> {
    Size::new(side(line, width)?, side(line, height)?)
        .map_err(|error| ReadError::on(line, error.into()))
}

/// The key in lower case and the value, if `line` is two words.
pub(crate) fn entry(line: &Line) -> Option<(String, &str)> {
    let mut words = words(&line.text);
    let (key, value) = (words.next()?, words.next()?);
    words.next().is_none().then(|| (key.to_lowercase(), value))
}

/// The first word of `line` in lower case, and all the rest, in which a comma may be a decimal mark.
pub(super) fn key_and_value(line: &Line) -> Option<(String, &str)> {
    const GAPS: [char; 6] = [' ', '\t', ',', ';', '"', ':'];
    let text = line.text.trim_matches(GAPS);
    let (key, value) = text.split_once(GAPS).unwrap_or((text, text));
    (!key.is_empty()).then(|| (key.to_lowercase(), value.trim_start_matches(GAPS)))
}

/// A header of keys and values.
pub(super) struct Entries(Vec<(String, Line)>);

impl Entries {
    /// Reads lines for as long as each has one of the `keys`, and not a second time.
    pub(super) fn read(
        lines: &mut LineReader<impl Read>,
        keys: &[&str],
    ) -> Result<Self, ReadError> {
        let mut this = Self(Vec::new());
        while let Some(key) = lines.peek(0)?.and_then(key_and_value).map(|(key, _)| key)
            && keys.contains(&&*key)
            && this.get(&key).is_none()
        {
            let mut line = Line::default();
            lines.next(&mut line, true)?;
            this.0.push((key, line));
        }
        Ok(this)
    }

    pub(super) fn get(&self, key: &str) -> Option<(&Line, &str)> {
        let (_, line) = self.0.iter().find(|(name, _)| name == key)?;
        Some((line, key_and_value(line)?.1))
    }

    /// The size under these two keys, and the line that gives its width. The header stops at `end`.
    pub(super) fn size(
        &self,
        [width, height]: [&str; 2],
        end: &Line,
    ) -> Result<(Size, Line), ReadError> {
        let (Some((line, across)), Some((other, down))) = (self.get(width), self.get(height))
        else {
            let expected =
                format!("both {height} and {width}: the header lacks its height or its width");
            return Err(ReadError::on(end, Cause::Expected(expected)));
        };
        let size = Size::new(side(line, across)?, side(other, down)?);
        Ok((size.map_err(|error| ReadError::on(line, error.into()))?, line.clone()))
    }
}

/// Reads `type octile`, `height H`, `width W` and `map`.
pub(crate) fn map(
    lines: &mut LineReader<impl Read>,
    note: &mut dyn FnMut(Note),
) -> Result<(Size, Line), ReadError> {
    let entries = Entries::read(lines, &MAP_KEYS)?;
    if let Some((line, shape)) = entries.get("type") {
        let shape = shape.to_lowercase();
        if OTHER_SHAPES.iter().any(|other| shape.starts_with(other)) {
            return Err(ReadError::on(line, Cause::NotSquares));
        } else if shape != "octile" {
            note(Note::new(
                line.number,
                "the type is not octile, but the cells are read as squares",
            ));
        }
    }
    let mut last = Line::default();
    if lines.next(&mut last, true)? == Fetched::End {
        last = lines.here();
    }
    if !words(&last.text.to_lowercase()).eq(["map"]) {
        let expected =
            "a map's header: \"type octile\", \"height H\", \"width W\" and \"map\", each once";
        return Err(ReadError::on(&last, Cause::Expected(expected.into())));
    }
    entries.size(["width", "height"], &last)
}
