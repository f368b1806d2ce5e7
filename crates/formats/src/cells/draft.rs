//! A case while it is being read. It grows with the cells that arrive, never with a header.

use gridbreak_core::both_ends::End;
use std::mem;

use gridbreak_core::{Case, Grid, Point, Query, Size, raw};

use crate::cells::alphabet::{Alphabet, COSTS_HINT, LEGEND_HINT, Letters, PRISONER};
use crate::cells::legend::{ENDS, Legend};
use crate::text::line::{Line, separates};
use crate::{ReadError, ReadOptions};

/// A reused buffer may exceed four times its case by this much: any judge's case fits.
const SLACK: usize = 16 << 10;
/// The most characters of a number that a message repeats.
const LONGEST_QUOTE: usize = 32;

const ONE_PRISONER: &str = "the case has 1 prisoner, but needs exactly two ($); to lead one person out, pass --start '$' --to outside";
const NO_PRISONERS: &str = "the case has 0 prisoners, but needs exactly two ($); for a route, give its ends with --from and --to, or --start and --goal";

#[derive(Debug)]
pub(crate) struct Draft {
    alphabet: Alphabet,
    codes: Vec<u8>,
    /// Indices into `codes`.
    prisoners: Vec<usize>,
    /// Where the start and the goal are marked.
    ends: [Option<usize>; 2],
    options: ReadOptions,
    /// The buffers of cases that have been handed back.
    spare: Vec<Vec<u8>>,
    /// Whether the legend makes a cell of some character that would separate or quote cells.
    pub(crate) lists_a_separator: bool,
    /// The buffer that each row borrows for its fields.
    pub(crate) spare_field: String,
}

impl Draft {
    pub(crate) fn new(letters: Letters, options: ReadOptions) -> Self {
        let lists_a_separator = options.legend.symbols().any(|it| separates(it) || it == '\'');
        Self {
            alphabet: Alphabet::new(letters, &options.legend),
            lists_a_separator,
            codes: Vec::new(),
            prisoners: Vec::new(),
            ends: [None; 2],
            options,
            spare: Vec::new(),
            spare_field: String::new(),
        }
    }

    pub(crate) fn letters(&self) -> Letters {
        self.alphabet.letters
    }

    pub(crate) fn options(&self) -> &ReadOptions {
        &self.options
    }

    pub(crate) fn legend(&self) -> &Legend {
        &self.options.legend
    }

    /// Whether the case so far has floor that is written as such: not a prisoner, and not a mark.
    pub(crate) fn has_plain_floor(&self) -> bool {
        let marks = self.options.legend.marks.iter().flatten();
        let marks = marks.filter(|&&mark| self.options.legend.code(mark) == Some(Grid::FLOOR));
        let others = self.prisoners.len() + marks.count();
        memchr::memchr_iter(Grid::FLOOR, &self.codes).nth(others).is_some()
    }

    pub(crate) fn recycle(&mut self, cases: &mut Vec<Case>) {
        // Reversed, so that a large first case is the first to be reused or shrunk.
        self.spare.extend(cases.drain(..).rev().map(raw::into_bytes));
    }

    /// Starts a case with no cells.
    pub(crate) fn begin(&mut self) {
        if self.codes.capacity() == 0 {
            self.codes = self.spare.pop().unwrap_or_default();
        }
        self.codes.clear();
        self.prisoners.clear();
        self.ends = [None; 2];
    }

    /// Adds a row that holds nothing but cells, or declines it.
    #[inline(always)]
    pub(crate) fn push_clean(&mut self, row: &[u8]) -> bool {
        self.alphabet.append_clean(row, &mut self.codes) || self.push_clean_with_prisoners(row)
    }

    fn push_clean_with_prisoners(&mut self, row: &[u8]) -> bool {
        if self.letters() != Letters::Prison || self.legend().has(PRISONER) {
            return false;
        }
        let before = (self.codes.len(), self.prisoners.len());
        let mut start = 0;
        let is_clean = memchr::memchr_iter(PRISONER as u8, row).all(|at| {
            let terrain = &row[mem::replace(&mut start, at + 1)..at];
            self.alphabet.append_clean(terrain, &mut self.codes) && self.push(PRISONER).is_ok()
        }) && start > 0
            && self.alphabet.append_clean(&row[start..], &mut self.codes);
        if !is_clean {
            self.codes.truncate(before.0);
            self.prisoners.truncate(before.1);
        }
        is_clean
    }

    /// Adds the cell that `symbol` stands for.
    #[inline(always)]
    pub(crate) fn push(&mut self, symbol: char) -> Result<(), String> {
        let code = self.alphabet.code(symbol).map_or_else(|| self.rare_code(symbol), Ok)?;
        self.codes.push(code);
        Ok(())
    }

    /// The code of a `symbol` that is not in the alphabet's table. The first cell that is not in
    /// the legend settles the letters.
    #[cold]
    fn rare_code(&mut self, symbol: char) -> Result<u8, String> {
        let (legend, place) = (&self.options.legend, self.codes.len());
        if let Some(end) = legend.end(symbol)
            && self.ends[end].replace(place).is_some()
        {
            return Err(format!("a second {symbol:?}: only one cell may mark the {}", ENDS[end]));
        }
        if let Some(code) = legend.code(symbol) {
            return Ok(code);
        }
        if let (Letters::Unknown, Some(letters)) = (self.letters(), Letters::of(symbol)) {
            self.alphabet = Alphabet::new(letters, legend);
        }
        if let Some(code) = self.letters().code(symbol) {
            return Ok(code);
        }
        let hint = match (self.letters(), symbol) {
            (Letters::Prison, PRISONER) if self.prisoners.len() == 2 => {
                return Err("a third prisoner: a case needs exactly two".into());
            }
            (Letters::Prison, PRISONER) => {
                self.prisoners.push(place);
                return Ok(Grid::FLOOR);
            }
            (_, char::REPLACEMENT_CHARACTER) => {
                return Err("unexpected bytes that are not UTF-8".into());
            }
            (Letters::Digits | Letters::Unknown, '0'..='9' | '-') => COSTS_HINT,
            _ => LEGEND_HINT,
        };
        let cells = self.letters().in_words();
        Err(format!("unexpected character {symbol:?}: the cells here are {cells}{hint}"))
    }

    /// Adds cells that are costs or walls already. The legend still has its say on the digits.
    #[cfg(feature = "npy")]
    pub(crate) fn push_codes(&mut self, codes: Vec<u8>) -> Result<(), (usize, String)> {
        if self.legend().symbols().next().is_none() {
            self.codes = codes;
            return Ok(());
        }
        for (index, code) in codes.into_iter().enumerate() {
            match char::from_digit(code.into(), 10) {
                Some(digit) => self.push(digit).map_err(|cause| (index, cause))?,
                None => self.codes.push(code),
            }
        }
        Ok(())
    }

    /// Adds the cell that `field` spells, whose value is `number`.
    pub(crate) fn push_number(&mut self, field: &str, number: f64) -> Result<(), String> {
        let field = field.get(..LONGEST_QUOTE).unwrap_or(field);
        if number.is_finite() && number.fract() != 0.0 {
            return Err(format!("{field} is not a whole number"));
        }
        let code = match number {
            // A digit may be in the legend.
            0.0..=9.0 => return self.push(char::from(b'0' + number as u8)),
            _ if self.letters() != Letters::Costs => {
                return Err(format!("{field} is neither 0 nor 1{COSTS_HINT}"));
            }
            ..0.0 => Grid::WALL,
            _ if number <= Grid::MAX_COST.into() => number as u8,
            _ => {
                let most = Grid::MAX_COST;
                return Err(format!("the number is too large: a cost may be at most {most}"));
            }
        };
        self.codes.push(code);
        Ok(())
    }

    /// The task of the case, now that all its cells are known.
    fn query(&self, size: Size, needs_prisoners: bool) -> Result<Query, String> {
        let ReadOptions { from, to, to_outside, routes_only, charges_start, ref legend, .. } =
            self.options;
        let has_points = from.or(to).is_some() || to_outside;
        let point = |index: usize| Point::new(index % size.width(), index / size.width());
        let has_marks = legend.marks != [None; 2];
        let end = |end: End, given: Option<Point>| match (legend.marks[end], self.ends[end]) {
            (Some(mark), None) => {
                Err(format!("no cell holds {mark:?}, the mark of the {}", ENDS[end]))
            }
            (_, marked) => Ok(marked.map(point).or(given)),
        };
        match self.prisoners[..] {
            [first, second] if !routes_only => {
                let flags = [
                    (has_points, "--from and --to are"),
                    (has_marks, "--start and --goal are"),
                    (charges_start, "--charge-start is"),
                ];
                match flags.into_iter().find(|&(is_given, _)| is_given) {
                    Some((_, flags)) => {
                        Err(format!("{flags} for route, but this case has prisoners to rescue"))
                    }
                    None => Ok(Query::Rescue { prisoners: [first, second].map(point) }),
                }
            }
            [_] => Err(ONE_PRISONER.into()),
            [] if needs_prisoners && !has_marks && !has_points => Err(NO_PRISONERS.into()),
            _ => {
                let from = end(End::Start, from)?.unwrap_or_default();
                Ok(match end(End::Goal, to)? {
                    None if to_outside => Query::Exit { from },
                    to => Query::Route { from, to: to.unwrap_or(size.bottom_right()) },
                })
            }
        }
    }

    /// Hands over the case that began at `first_line`.
    pub(crate) fn finish(
        &mut self,
        size: Size,
        needs_prisoners: bool,
        first_line: &Line,
    ) -> Result<Case, ReadError> {
        let refuse = |cause: String| ReadError::on(first_line, cause);
        let query = self.query(size, needs_prisoners).map_err(refuse)?;
        let mut codes = mem::take(&mut self.codes);
        if codes.capacity() > 4 * codes.len() + SLACK {
            codes.shrink_to_fit();
        }
        let has_costs = self.letters() == Letters::Costs;
        let grid = if has_costs { Grid::from_bytes } else { raw::grid_without_costs };
        grid(size, codes)
            .and_then(|grid| Ok(Case::new(grid, query)?.charge_start(self.options.charges_start)))
            .map_err(|error| refuse(error.to_string()))
    }
}
