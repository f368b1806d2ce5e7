//! Why an input is refused, and which settings would have it read.

use std::io;

use gridbreak_core::words::{counted, plural};
use gridbreak_core::{Grid, Point};

use crate::text::line::LONGEST_PIECE;
use crate::{Decimal, Format, Separator};

/// What is wrong with an input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each case is described by its message")]
pub enum Cause {
    #[error("cannot read: {0}")]
    Io(io::Error),
    #[error(transparent)]
    Grid(#[from] gridbreak_core::Error),
    #[error("the input is empty")]
    Empty,
    #[error("the input is binary, or in an encoding other than UTF-8 and UTF-16 with its mark")]
    NotText,
    #[error("this is {kind}, which is not read here: {advice}")]
    OtherKind { kind: &'static str, advice: &'static str },
    #[error("the line is too long: the limit is {} MiB", LONGEST_PIECE >> 20)]
    LongLine,
    #[error("these are words, and no grid follows within three lines")]
    NoGrid,
    #[error("this is a Moving AI scenario, not a map: give the .map file that it names")]
    Scenario,
    #[error("this map's cells are not squares: only square maps can be read")]
    NotSquares,
    #[error("expected {0}")]
    Expected(String),

    #[error("unexpected character {symbol:?}: the cells here are {cells}")]
    Symbol { symbol: char, cells: &'static str },
    #[error("{field:?} is not a cell: the cells here are {cells}")]
    Field { field: String, cells: &'static str },
    #[error("an empty field: every field must hold one cell")]
    EmptyField,
    #[error("a field is longer than one cell")]
    LongField,
    #[error("a cell is missing: it is {0}, which is not a cost")]
    Missing(String),
    #[error(
        "cells were left out (`...`) when the array was printed: print it whole, with .tolist() or .to_csv()"
    )]
    Elided,
    #[error(
        "the cells are true and false: write 1 for a door and 0 for floor, with .astype(int) in NumPy"
    )]
    Boolean,
    #[error("{0:?} is not a whole number")]
    Fraction(f64),
    #[error("the number is too large: a cost may be at most {}", Grid::MAX_COST)]
    TooCostly,
    #[error("the number is too large: the sum along a route could overflow")]
    MayOverflow,
    #[error("some numbers have a decimal comma and others a point, and either may group thousands")]
    TwoDecimalMarks,
    #[error("the {0} may group thousands")]
    MayGroupThousands(&'static str),
    #[error(
        "this number's mark is not the decimal mark that was given, and does not group thousands"
    )]
    WrongDecimalMark,
    #[error("the commas may be decimal marks between spaces, or else part the cells")]
    MayBeDecimalCommas,
    #[error("{0} is neither a cost nor the no-data value")]
    NegativeData(f64),

    #[error("{0} is listed with two meanings")]
    TwoMeanings(String),

    #[error("the row is too {}: it has {}, but {known_from} {width}", if cells < width { "short" } else { "long" }, counted(cells, "cell"))]
    WrongWidth { cells: usize, width: usize, known_from: &'static str },
    #[error("too few rows: {event} after {rows} of {}", counted(height, "row"))]
    TooFewRows { event: &'static str, rows: usize, height: usize },
    #[error("the raster has {found} {}, but its header says {width} by {height}, which is {}", plural(found, "value"), width * height)]
    ValueCount { found: usize, width: usize, height: usize },
    #[error("the {0} {1} is a wall on this map, so the scenario belongs to another")]
    WalledEnd(&'static str, Point),
    #[error("the header is in the wrong order: this format is {first} first; these rows fit {} {}", fit[0], fit[1])]
    SwappedSides { first: &'static str, fit: [usize; 2] },
    #[error("the {0} is {1}")]
    BadNumber(&'static str, &'static str),
    #[error("there are more cases than the count of {0}")]
    MoreCases(u64),
    #[error("there are fewer cases than the count of {count}: the input ends after {found}")]
    FewerCases { count: u64, found: u64 },
    #[error("the input ends before the brackets close")]
    Unclosed,
    #[error("the brackets nest too deeply: a grid is a list of rows")]
    TooDeep,
    #[error("{0} is a parameter of another problem: only the grid can be read")]
    Parameter(String),

    #[error("this lone line could be a count or a header, or a grid of one row")]
    LoneLine,
    #[error(
        "the blank lines between rows are uneven: is this one grid, or two? A matrix is one grid; give several a header each"
    )]
    UnevenGaps,
    #[error("the first row may be {0}")]
    MayBeHeader(&'static str),
    #[error("the first column may be an index")]
    MayBeIndex,
    #[error("the first column may be an index, or 2 a cost")]
    MayBeIndexOrCost,
    #[error("the first row may be a header, or 2 a cost")]
    MayBeHeaderOrCost,
    #[error("the first line may be a header above an index, or else it lacks a cell or is a title")]
    MayBeCorner,
    #[error("each line may be one cost, or a row of digits")]
    MayBeColumn,
    #[error("the grid has no floor, and its spaces may be that")]
    MayBeMaze,

    #[error("the case has {}, but needs exactly two ($)", counted(.0, "prisoner"))]
    Prisoners(usize),
    #[error("a third prisoner: a case needs exactly two")]
    ThirdPrisoner,
    #[error("{0} for route, but this case has prisoners to rescue")]
    NotForRescue(&'static str),
    #[error("no cell holds {mark:?}, the mark of the {end}")]
    NoMark { mark: char, end: &'static str },
    #[error("a second {mark:?}: only one cell may mark the {end}")]
    SecondMark { mark: char, end: &'static str },
    #[error("{0:?} marks both the start and the goal")]
    SameMark(char),

    #[error("{0}")]
    Array(String),
    #[error("the cell {at} (row {}, column {}, from 0): {cause}", at.y, at.x)]
    InArray { at: Point, cause: Box<Cause> },
}

/// A choice in [`ReadOptions`](crate::ReadOptions).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each case is named after its option")]
pub enum Setting {
    Format(Format),
    Separator(Separator),
    Decimal(Decimal),
    SkipRows(u64),
    SkipColumns(usize),
    /// Both at once: these rows, and one column.
    SkipLabels(u64),
    /// A space among the floor's symbols.
    SpacesAreFloor,
    /// Marks for the ends, or more symbols for cells.
    Legend,
    Solid,
    NanIsSolid,
    /// A start and a goal.
    Ends,
    /// The prisoner as the start, and the outside as the goal.
    LeadOut,
}

/// A setting that would have a refused input read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remedy {
    /// When it is the right one, as in "if it is a header".
    pub when: &'static str,
    /// What to set.
    pub setting: Setting,
}

impl Cause {
    /// The remedies that go with it, wherever it is met.
    pub(crate) fn remedies(&self) -> Vec<(&'static str, Setting)> {
        let is_number = |text: &str| text.starts_with(|it: char| it.is_ascii_digit() || it == '-');
        let costs = ("for a grid of costs", Setting::Format(Format::Costs));
        match self {
            Self::Symbol { symbol: '0'..='9' | '-', .. } | Self::LongField => vec![costs],
            Self::Field { field, cells } if is_number(field) && cells.starts_with('0') => {
                vec![costs]
            }
            Self::Symbol { .. } => vec![("to give it a meaning", Setting::Legend)],
            Self::MayGroupThousands("comma") => vec![
                ("if 1,500 is one and a half", Setting::Decimal(Decimal::Comma)),
                ("if it is fifteen hundred", Setting::Decimal(Decimal::Point)),
            ],
            Self::TwoDecimalMarks | Self::MayGroupThousands(_) => vec![
                ("if 1.500 is one and a half", Setting::Decimal(Decimal::Point)),
                ("if it is fifteen hundred", Setting::Decimal(Decimal::Comma)),
            ],
            Self::MayBeDecimalCommas => vec![
                ("for decimal marks", Setting::Decimal(Decimal::Comma)),
                ("for cells", Setting::Separator(Separator::Comma)),
            ],
            Self::MayBeIndexOrCost => vec![("for an index", Setting::SkipColumns(1)), costs],
            Self::MayBeHeaderOrCost => vec![costs],
            Self::TooCostly | Self::MayOverflow | Self::NegativeData(_) => {
                vec![("if it is a wall", Setting::Solid)]
            }
            Self::Missing(field) if field.eq_ignore_ascii_case("nan") => {
                vec![("if it is a wall", Setting::NanIsSolid)]
            }
            Self::LoneLine => vec![("for the grid", Setting::Format(Format::Matrix))],
            Self::MayBeIndex => {
                vec![("if it is", Setting::SkipColumns(1)), ("if not", Setting::SkipColumns(0))]
            }
            Self::MayBeColumn => vec![
                ("for costs", Setting::Separator(Separator::Comma)),
                ("for digits", Setting::Separator(Separator::None)),
            ],
            Self::MayBeMaze => vec![
                ("if they are", Setting::SpacesAreFloor),
                ("if they part the cells", Setting::Separator(Separator::Space)),
            ],
            Self::Prisoners(0) => vec![("for a route", Setting::Ends)],
            Self::Prisoners(_) => vec![("to lead one person out", Setting::LeadOut)],
            Self::InArray { cause, .. } => cause.remedies(),
            _ => Vec::new(),
        }
    }
}
