//! A case while it is being read. It grows with the cells that arrive, never with a header.

use std::mem;

use gridbreak_core::both_ends::End;
use gridbreak_core::{Case, Grid, Point, Query, Size, raw};

use crate::cells::alphabet::{Alphabet, Letters, PRISONER};
use crate::cells::legend::ENDS;
use crate::cells::number;
use crate::error::EXCERPT;
use crate::{Cause, Format, Goal, ReadOptions};

/// A reused buffer may exceed four times its case by this much: any judge's case fits.
const SLACK: usize = 16 << 10;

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
    /// Whether the alphabet's table also serves for a field of one character.
    digits_agree: bool,
}

impl Draft {
    /// The `options` name the format.
    pub(crate) fn new(options: ReadOptions) -> Self {
        let letters = options.format.map_or(Letters::Unknown, Letters::for_format);
        Self {
            alphabet: Alphabet::new(letters, &options.legend),
            codes: Vec::new(),
            prisoners: Vec::new(),
            ends: [None; 2],
            spare: Vec::new(),
            digits_agree: options.legend.digits_agree(),
            options,
        }
    }

    pub(crate) fn letters(&self) -> Letters {
        self.alphabet.letters
    }

    pub(crate) fn options(&self) -> &ReadOptions {
        &self.options
    }

    /// The cells so far.
    pub(crate) fn len(&self) -> usize {
        self.codes.len()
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
        if self.letters() != Letters::Prison || self.options.legend.has(PRISONER) {
            return false;
        }
        let before = (self.codes.len(), self.prisoners.len());
        let mut start = 0;
        let is_clean = memchr::memchr_iter(PRISONER as u8, row).all(|at| {
            let terrain = &row[mem::replace(&mut start, at + 1)..at];
            self.alphabet.append_clean(terrain, &mut self.codes)
                && self.push_symbol(PRISONER).is_ok()
        }) && start > 0
            && self.alphabet.append_clean(&row[start..], &mut self.codes);
        if !is_clean {
            self.codes.truncate(before.0);
            self.prisoners.truncate(before.1);
        }
        is_clean
    }

    /// Adds the cell that `symbol` stands for.
    #[inline]
    pub(crate) fn push_symbol(&mut self, symbol: char) -> Result<(), Cause> {
        match self.alphabet.code(symbol) {
            Some(code) => self.codes.push(code),
            None => self.push_rare_symbol(symbol)?,
        }
        Ok(())
    }

    /// For a `symbol` that is not in the alphabet's table.
    #[cold]
    fn push_rare_symbol(&mut self, symbol: char) -> Result<(), Cause> {
        self.mark(self.options.legend.end(symbol))?;
        if let Some(cost) = self.options.legend.symbol(symbol)? {
            return self.push_cost(cost);
        }
        self.settle(Letters::of(symbol));
        let code = match (self.letters(), symbol) {
            (Letters::Prison, PRISONER) if self.prisoners.len() == 2 => Err(Cause::ThirdPrisoner),
            (Letters::Prison, PRISONER) => {
                self.prisoners.push(self.len());
                Ok(Grid::FLOOR)
            }
            (_, char::REPLACEMENT_CHARACTER | '\0') => Err(Cause::NotText),
            (letters, _) => {
                letters.code(symbol).ok_or(Cause::Symbol { symbol, cells: letters.in_words() })
            }
        }?;
        self.codes.push(code);
        Ok(())
    }

    /// Adds the one cell that a `field` spells.
    #[inline]
    pub(crate) fn push_field(&mut self, field: &str) -> Result<(), Cause> {
        if let (true, &[byte]) = (self.digits_agree, field.as_bytes())
            && let Some(code) = self.alphabet.code(byte.into())
        {
            self.codes.push(code);
            return Ok(());
        }
        match number::parse(field) {
            Some(value)
                if self.letters() == Letters::Costs
                    || self.options.legend.number(value).is_some() =>
            {
                self.push_number(value)
            }
            value => self.push_rare_field(field, value),
        }
    }

    /// For a `field` that is no cost. It may still be a symbol, or 0 or 1 written as a float.
    fn push_rare_field(&mut self, field: &str, value: Option<f64>) -> Result<(), Cause> {
        if let Some(cause) = number::stand_in(field) {
            return Err(cause);
        }
        self.settle(value.map(|_| Letters::Digits));
        let (mut symbols, cells) = (field.chars(), self.letters().in_words());
        match (symbols.next(), symbols.next(), value) {
            _ if field.trim().is_empty() && !(field == " " && self.options.legend.has(' ')) => {
                Err(Cause::EmptyField)
            }
            (_, Some(_), _) if field.chars().all(|it| "01".contains(it)) => Err(Cause::LongField),
            (.., Some(bit @ (0.0 | 1.0))) if self.letters() == Letters::Digits => {
                self.push_cost(bit)
            }
            (Some(symbol), None, None) => self.push_symbol(symbol),
            (Some(symbol), None, _) => Err(Cause::Symbol { symbol, cells }),
            (.., Some(value)) if value.is_finite() && value.fract() != 0.0 => {
                Err(Cause::Fraction(value))
            }
            _ => Err(Cause::Field { field: field.chars().take(EXCERPT).collect(), cells }),
        }
    }

    /// Adds the cell that a number stands for, in the legend or else as a cost.
    #[inline]
    pub(crate) fn push_number(&mut self, value: f64) -> Result<(), Cause> {
        self.mark(self.options.legend.end_of_number(value))?;
        self.push_cost(self.options.legend.number(value).unwrap_or_else(|| number::cost(value)))
    }

    /// Adds numbers of an array, if all are plain costs, and says whether they were.
    #[cfg(feature = "npy")]
    #[inline]
    pub(crate) fn push_clean_numbers(&mut self, values: impl Iterator<Item = f64>) -> bool {
        // A loop with no exit is several times as fast.
        let (before, mut is_clean) = (self.len(), !self.options.legend.has_numbers());
        self.codes.extend(values.map(|value| {
            let code = number::code(number::cost(value));
            is_clean &= code.is_some();
            code.unwrap_or_default()
        }));
        self.codes.truncate(if is_clean { usize::MAX } else { before });
        is_clean
    }

    /// Puts cells that came column by column into rows.
    #[cfg(feature = "npy")]
    pub(crate) fn transpose(&mut self, size: Size) {
        let row = |y| self.codes[y..].iter().step_by(size.height()).copied();
        self.codes = (0..size.height()).flat_map(row).collect();
        for index in self.ends.iter_mut().flatten() {
            *index = *index % size.height() * size.width() + *index / size.height();
        }
    }

    #[inline]
    fn push_cost(&mut self, cost: f64) -> Result<(), Cause> {
        self.codes.push(number::code(cost).ok_or_else(|| number::fault(cost))?);
        Ok(())
    }

    /// The first cell that is not in the legend settles the `letters` of a matrix.
    fn settle(&mut self, letters: Option<Letters>) {
        if let (Letters::Unknown, Some(letters)) = (self.letters(), letters) {
            self.alphabet = Alphabet::new(letters, &self.options.legend);
        }
    }

    /// Notes that the next cell is this `end`, if it is one.
    #[inline]
    fn mark(&mut self, end: Option<End>) -> Result<(), Cause> {
        let Some(end) = end else { return Ok(()) };
        match (self.ends[end].replace(self.codes.len()), self.options.legend.marks[end]) {
            (Some(_), Some(mark)) => Err(Cause::SecondMark { mark, end: ENDS[end] }),
            _ => Ok(()),
        }
    }

    /// The task of the case, now that all its cells are known.
    fn query(&self, size: Size) -> Result<Query, Cause> {
        let ReadOptions { format, from, to, routes_only, charges_start, ref legend, .. } =
            self.options;
        let has_ends = from.is_some() || to.is_some() || legend.marks != [None; 2];
        let point = |index: usize| Point::new(index % size.width(), index / size.width());
        let marked = |end: End| match (legend.marks[end], self.ends[end]) {
            (Some(mark), None) => Err(Cause::NoMark { mark, end: ENDS[end] }),
            (_, index) => Ok(index.map(point)),
        };
        match self.prisoners[..] {
            [_, _] if !routes_only && has_ends => {
                Err(Cause::NotForRescue("a start and a goal are"))
            }
            [_, _] if !routes_only && charges_start => {
                Err(Cause::NotForRescue("a charged start is"))
            }
            [first, second] if !routes_only => {
                Ok(Query::Rescue { prisoners: [first, second].map(point) })
            }
            [_] => Err(Cause::Prisoners(1)),
            [] if format == Some(Format::Jailbreak) && !has_ends => Err(Cause::Prisoners(0)),
            _ => {
                let from = marked(End::Start)?.or(from).unwrap_or_default();
                Ok(match marked(End::Goal)?.map(Goal::Cell).or(to) {
                    Some(Goal::Outside) => Query::Exit { from },
                    Some(Goal::Cell(to)) => Query::Route { from, to },
                    None => Query::Route { from, to: size.bottom_right() },
                })
            }
        }
    }

    /// Hands over the case.
    pub(crate) fn finish(&mut self, size: Size) -> Result<Case, Cause> {
        let query = self.query(size)?;
        let mut codes = mem::take(&mut self.codes);
        if codes.capacity() > 4 * codes.len() + SLACK {
            codes.shrink_to_fit();
        }
        let has_costs = self.letters() == Letters::Costs;
        let grid = if has_costs { Grid::from_bytes } else { raw::grid_without_costs };
        let charges_start =
            self.options.charges_start || self.options.format == Some(Format::Square);
        Ok(Case::new(grid(size, codes)?, query)?.charge_start(charges_start))
    }
}
