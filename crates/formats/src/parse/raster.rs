//! The ASCII rasters of ESRI and of GRASS, as GDAL reads them: a header, and then a stream of values,
//! whatever the lines.

use std::io::Read;

use gridbreak_core::Size;
use gridbreak_surface::{Extent, WALL};

use super::headers::{Entries, key_and_value};
use crate::cells::draft::Draft;
use crate::cells::number;
use crate::text::fields::SeparatedRow;
use crate::text::line::Line;
use crate::text::line_reader::{Fetched, LineReader};
use crate::{Cause, Decimal, Item, ReadError, ReadOptions, Separator, Symbols};

const ESRI_KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
const GRASS_KEYS: [&str; 9] =
    ["north", "south", "east", "west", "rows", "cols", "null", "type", "multiplier"];
/// Sides that differ by less than this share were equal before they were printed.
const SQUARE: f64 = 1e-9;

/// Where a raster lies on its map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The x of its left edge.
    pub west: f64,
    /// The y of its bottom edge.
    pub south: f64,
    /// The width of a cell.
    pub dx: f64,
    /// The height of a cell.
    pub dy: f64,
}

#[derive(Debug)]
pub(crate) struct RasterHeader {
    size: Size,
    line: Line,
    /// The no-data value, if it is a word such as `NA`.
    null_word: Option<String>,
    pub(crate) placement: Placement,
}

/// Whether a header starts `at` lines down. Its keys come in any order. Most could also be titles above a table, as
/// `rows: 2` can, so they must lead to one that only a raster has: ESRI's size, or GRASS's north.
pub(crate) fn opens(lines: &mut LineReader<impl Read>, at: usize) -> Result<bool, ReadError> {
    let Some((first, _)) = lines.peek(at)?.and_then(key_and_value) else { return Ok(false) };
    let keys: &[&str] = if GRASS_KEYS.contains(&&*first) { &GRASS_KEYS } else { &ESRI_KEYS };
    for ahead in at..at + keys.len() {
        let Some(line) = lines.peek(ahead)? else { break };
        let Some((key, value)) = key_and_value(line).filter(|(key, _)| keys.contains(&&**key))
        else {
            break;
        };
        let is_of_raster =
            key == "ncols" || key == "nrows" || key == "north" && line.text.contains(':');
        if is_of_raster && value.starts_with(|it: char| it.is_ascii_digit() || it == '-') {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Reads the header, and adds its no-data value to the legend in the `options`.
pub(crate) fn header(
    lines: &mut LineReader<impl Read>,
    options: &mut ReadOptions,
) -> Result<RasterHeader, ReadError> {
    let is_grass =
        lines.peek(0)?.and_then(key_and_value).is_some_and(|(key, _)| GRASS_KEYS.contains(&&*key));
    let entries = Entries::read(lines, if is_grass { &GRASS_KEYS } else { &ESRI_KEYS })?;
    let end = lines.peek(0)?.cloned().unwrap_or_else(|| lines.here());
    let (size, line) =
        entries.size(if is_grass { ["cols", "rows"] } else { ["ncols", "nrows"] }, &end)?;
    let number = |key: &str, what: &'static str| {
        let value = entries.get(key).map(|(line, value)| {
            let number = number::parse_loosely(value).or_else(|| degrees(value));
            number.ok_or_else(|| ReadError::at(line, value, Cause::BadNumber(what, "not a number")))
        });
        value.transpose()
    };
    let null_key = if is_grass { "null" } else { "nodata_value" };
    let null_word = entries.get(null_key).map(|(_, value)| value.to_owned()).filter(|value| {
        !value.contains(|it: char| it.is_ascii_digit()) && number::parse(value).is_none()
    });
    if null_word.is_none()
        && let Some(no_data) = number(null_key, "no-data value")?
    {
        options.legend.add(Symbols::of_no_data(no_data), WALL);
    }
    if let Some((line, _)) =
        entries.get("multiplier").filter(|(_, value)| number::parse(value) != Some(1.0))
    {
        return Err(ReadError::on(
            line,
            Cause::Expected("no multiplier: export the raster with its true values".into()),
        ));
    }
    let edge = |key| number(key, "edge");
    let side = |key| number(key, "cell size");
    let placement = if is_grass {
        let (west, south) = (edge("west")?.unwrap_or(0.0), edge("south")?.unwrap_or(0.0));
        let dy = edge("north")?.map_or(1.0, |north| (north - south) / size.height() as f64);
        // A region that crosses the date line has its east before its west.
        let span = |east: f64| {
            if east < west && west <= 360.0 { east + 360.0 - west } else { east - west }
        };
        let dx = edge("east")?.map_or(dy, |east| span(east) / size.width() as f64);
        Placement { west, south, dx, dy }
    } else {
        let both = side("cellsize")?.or(side("dx")?).or(side("dy")?).unwrap_or(1.0);
        let (dx, dy) = (side("dx")?.unwrap_or(both), side("dy")?.unwrap_or(both));
        let west = edge("xllcorner")?.or(edge("xllcenter")?.map(|x| x - dx / 2.0));
        let south = edge("yllcorner")?.or(edge("yllcenter")?.map(|y| y - dy / 2.0));
        Placement { west: west.unwrap_or(0.0), south: south.unwrap_or(0.0), dx, dy }
    };
    if ![placement.dx, placement.dy].iter().all(|&side| side > 0.0 && side.is_finite()) {
        return Err(ReadError::on(
            &line,
            Cause::BadNumber("cell size", "not a finite number above 0"),
        ));
    }
    Ok(RasterHeader { size, line, null_word, placement })
}

/// An angle as GRASS writes it, such as `45:30:15N` or `10W`.
fn degrees(text: &str) -> Option<f64> {
    let sign = if text.ends_with(['S', 'W']) { -1.0 } else { 1.0 };
    let mut parts = text.strip_suffix(['N', 'S', 'E', 'W']).unwrap_or(text).rsplit(':');
    parts
        .try_fold(0.0, |smaller, part| Some(number::parse(part)? + smaller / 60.0))
        .map(|angle| sign * angle)
}

pub(crate) fn read(
    lines: &mut LineReader<impl Read>,
    header: &RasterHeader,
    draft: &mut Draft,
) -> Result<Item, ReadError> {
    let RasterHeader { size, placement, .. } = *header;
    let miscount = |line: &Line, found| {
        ReadError::on(line, Cause::ValueCount { found, width: size.width(), height: size.height() })
    };
    let skipped = draft.options().skip_columns.unwrap_or(0);
    let mut separator = draft.options().separator;
    let mut line = Line::default();
    let mut too_many = 0;
    let mut first_too_many = None;
    while lines.next(&mut line, true)? == Fetched::Line {
        let separator =
            *separator.get_or_insert_with(|| separator_of(&line.text, size, draft.options()));
        for field in SeparatedRow::new(&line.text, separator).fields().skip(skipped) {
            if draft.len() < size.cells() {
                let is_null =
                    header.null_word.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(field.text));
                draft.push_separated(&line, if is_null { "nan" } else { field.text }, separator)?;
            } else {
                too_many += 1;
                first_too_many.get_or_insert_with(|| line.clone());
            }
        }
    }
    if draft.len() + too_many != size.cells() {
        return Err(miscount(&first_too_many.unwrap_or(lines.here()), draft.len() + too_many));
    }
    draft.grouping.check()?;
    let down = placement.dy / placement.dx;
    let case = if (down - 1.0).abs() <= SQUARE {
        draft.finish(size)
    } else {
        draft.finish_with_spacing(Extent::from(size), down)
    };
    case.map_err(|cause| ReadError::on(&header.line, cause))
}

/// White space, unless a spreadsheet has saved the raster. A comma is a decimal mark unless it parts a whole row.
fn separator_of(text: &str, size: Size, options: &ReadOptions) -> Separator {
    let parts_a_row =
        SeparatedRow::new(text.trim_end_matches([',', ' ']), Separator::Comma).fields().count()
            == size.width();
    if text.contains(';') {
        Separator::Semicolon
    } else if text.contains(',')
        && options.decimal != Some(Decimal::Comma)
        && parts_a_row
        && (text.contains(", ") || !text.trim().contains([' ', '\t']))
    {
        Separator::Comma
    } else {
        Separator::Space
    }
}
