//! A case while it is being read. It grows with the cells that arrive, never with a header.

use std::mem;

use gridbreak_core::both_ends::End;
use gridbreak_core::{Case, Grid, Point, Query, raw};
use gridbreak_surface::{Extent, Ground, Surface, byte_of, cost_of};

use crate::cells::alphabet::{Alphabet, Letters, PRISONER};
use crate::cells::costs::CostBuffer;
use crate::cells::grouping::Grouping;
use crate::cells::legend::ENDS;
use crate::cells::number;
use crate::error::EXCERPT;
use crate::{Cause, Decimal, Format, Goal, Item, ReadOptions};

/// Costlier cells could overflow a sum on the largest surface.
const HIGHEST_COST: f64 = f64::MAX / (4 * Extent::MAX_CELLS) as f64;

#[derive(Debug)]
pub(crate) struct Draft {
    alphabet: Alphabet,
    costs: CostBuffer,
    /// Indices of cells.
    prisoners: Vec<usize>,
    /// Where the start and the goal are marked.
    ends: [Option<usize>; 2],
    options: ReadOptions,
    /// The buffers of cases that have been handed back.
    spare: Vec<Vec<u8>>,
    /// Whether the alphabet's table also serves for a field of one character.
    digits_agree: bool,
    /// In a table NaN may be a value that went missing. In an array or a raster it means no data.
    pub(crate) nan_is_wall: bool,
    /// The decimal mark of the fields so far that had one.
    pub(super) decimal: Option<Decimal>,
    pub(crate) grouping: Grouping,
}

impl Draft {
    /// The `options` name the format.
    pub(crate) fn new(options: ReadOptions) -> Self {
        let letters = options.format.map_or(Letters::Unknown, Letters::for_format);
        Self {
            alphabet: Alphabet::new(letters, &options.legend),
            costs: CostBuffer::default(),
            nan_is_wall: options.format == Some(Format::Raster),
            decimal: None,
            grouping: Grouping::NoMarkYet,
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
        self.costs.len()
    }

    pub(crate) fn recycle(&mut self, cases: impl DoubleEndedIterator<Item = Case>) {
        // Reversed, so that a large first case is the first to be reused or shrunk.
        self.spare.extend(cases.rev().map(raw::into_bytes));
    }

    /// Starts a case with no cells.
    pub(crate) fn begin(&mut self) {
        if self.costs.codes.capacity() == 0 {
            self.costs.codes = self.spare.pop().unwrap_or_default();
        }
        self.costs.clear();
        self.prisoners.clear();
        self.ends = [None; 2];
    }

    /// Adds a row that holds nothing but cells, or declines it.
    #[inline(always)]
    pub(crate) fn push_clean(&mut self, row: &[u8]) -> bool {
        self.alphabet.append_clean(row, &mut self.costs.codes)
            || self.push_clean_with_prisoners(row)
    }

    /// [`push_clean`](Self::push_clean) for a `row` that is the start of the bytes `onward`.
    #[inline(always)]
    pub(crate) fn push_clean_from(&mut self, row: &[u8], onward: &[u8]) -> bool {
        match onward.first_chunk() {
            Some(block)
                if row.len() < block.len()
                    && self.alphabet.append_short(block, row.len(), &mut self.costs.codes) =>
            {
                true
            }
            _ => self.push_clean(row),
        }
    }

    fn push_clean_with_prisoners(&mut self, row: &[u8]) -> bool {
        if self.letters() != Letters::Prison || self.options.legend.has(PRISONER) {
            return false;
        }
        let before = (self.costs.codes.len(), self.prisoners.len());
        let mut start = 0;
        let is_clean = memchr::memchr_iter(PRISONER as u8, row).all(|at| {
            let terrain = &row[mem::replace(&mut start, at + 1)..at];
            self.alphabet.append_clean(terrain, &mut self.costs.codes)
                && self.push_symbol(PRISONER).is_ok()
        }) && start > 0
            && self.alphabet.append_clean(&row[start..], &mut self.costs.codes);
        if !is_clean {
            self.costs.codes.truncate(before.0);
            self.prisoners.truncate(before.1);
        }
        is_clean
    }

    /// Adds the cell that `symbol` stands for.
    #[inline]
    pub(crate) fn push_symbol(&mut self, symbol: char) -> Result<(), Cause> {
        match self.alphabet.code(symbol) {
            Some(code) => self.costs.codes.push(code),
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
        self.costs.codes.push(code);
        Ok(())
    }

    /// Adds the one cell that a `field` spells.
    #[inline]
    pub(crate) fn push_field(&mut self, field: &str) -> Result<(), Cause> {
        if let (true, &[byte]) = (self.digits_agree, field.as_bytes())
            && let Some(code) = self.alphabet.code(byte.into())
        {
            self.costs.codes.push(code);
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
            _ => Err(Cause::Field { field: field.chars().take(EXCERPT).collect(), cells }),
        }
    }

    /// Adds the cell that a number stands for, in the legend or else as a cost.
    #[inline]
    pub(crate) fn push_number(&mut self, value: f64) -> Result<(), Cause> {
        self.mark(self.options.legend.end_of_number(value))?;
        match self.options.legend.number(value) {
            None if value.is_nan() && !self.nan_is_wall => Err(Cause::Missing("nan".into())),
            None if value < 0.0 && self.options.format == Some(Format::Raster) => {
                Err(Cause::NegativeData(value))
            }
            listed => self.push_cost(listed.unwrap_or(cost_of(value))),
        }
    }

    /// Adds numbers of an array, if all are plain costs, and says whether they were.
    #[cfg(feature = "npy")]
    #[inline]
    pub(crate) fn push_clean_numbers(
        &mut self,
        values: impl ExactSizeIterator<Item = f64> + Clone,
    ) -> Result<bool, Cause> {
        let costs = values.map(cost_of);
        if self.options.legend.has_numbers() {
            return Ok(false);
        }
        // A loop with no exit is several times as fast.
        if self.costs.has_reals() {
            let is_safe = |cost: f64| (cost <= HIGHEST_COST) | cost.is_infinite();
            let is_clean = costs.clone().fold(true, |all, cost| all & is_safe(cost));
            return Ok(is_clean && self.costs.push_reals(costs).map(|()| true)?);
        }
        let (codes, mut is_clean) = (&mut self.costs.codes, true);
        let before = codes.len();
        codes.try_reserve(costs.len()).map_err(gridbreak_core::Error::from)?;
        codes.extend(costs.map(|cost| {
            let code = byte_of(cost);
            is_clean &= code.is_some();
            code.unwrap_or_default()
        }));
        codes.truncate(if is_clean { usize::MAX } else { before });
        Ok(is_clean)
    }

    /// Puts cells that came column by column into rows.
    #[cfg(feature = "npy")]
    pub(crate) fn transpose(&mut self, size: Extent) -> Result<(), Cause> {
        for index in self.ends.iter_mut().flatten() {
            *index = *index % size.height() * size.width() + *index / size.height();
        }
        Ok(self.costs.transpose(size)?)
    }

    #[inline]
    fn push_cost(&mut self, cost: f64) -> Result<(), Cause> {
        match (byte_of(cost), self.options.rules) {
            (Some(code), _) => self.costs.codes.push(code),
            (None, None) if cost.fract() != 0.0 => return Err(Cause::Fraction(cost)),
            (None, None) => return Err(Cause::TooCostly),
            (None, _) if cost > HIGHEST_COST => return Err(Cause::MayOverflow),
            (None, _) => self.costs.push_reals([cost].into_iter())?,
        }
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
        match (self.ends[end].replace(self.costs.len()), self.options.legend.marks[end]) {
            (Some(_), Some(mark)) => Err(Cause::SecondMark { mark, end: ENDS[end] }),
            _ => Ok(()),
        }
    }

    /// The task of the case, now that all its cells are known.
    fn query(&self, size: Extent) -> Result<Query, Cause> {
        let ReadOptions { format, from, to, routes_only, charges_start, ref legend, .. } =
            self.options;
        let has_ends = from.is_some() || to.is_some() || legend.marks != [None; 2];
        let point = |index: usize| size.point(index);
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
                    None => {
                        Query::Route { from, to: Point::new(size.width() - 1, size.height() - 1) }
                    }
                })
            }
        }
    }

    /// Hands over the case. Bytes make a grid whatever the rules, as a reader's doubts are about grids.
    #[inline]
    pub(crate) fn finish(&mut self, extent: impl Into<Extent>) -> Result<Item, Cause> {
        let extent = extent.into();
        let query = self.query(extent)?;
        let Some(size) = self.costs.size(extent) else {
            let rules = self.options.rules.unwrap_or_default();
            return Item::new(
                Ground::new(extent, self.costs.take_reals()?, rules)?,
                query,
                self.charges_start(),
            );
        };
        let has_costs = self.letters() == Letters::Costs || self.options.legend.has_costs();
        let grid = self.costs.take_grid(size, has_costs)?;
        Ok(Item::Grid(Case::new(grid, query)?.charge_start(self.charges_start())))
    }

    /// Hands over a case in which a step across has length 1, and a step `down` another.
    pub(crate) fn finish_with_spacing(&mut self, extent: Extent, down: f64) -> Result<Item, Cause> {
        let query = self.query(extent)?;
        let rules = self.options.rules.ok_or(Cause::NotSquares)?;
        let surface =
            Surface::new(extent, self.costs.take_reals()?, rules)?.with_spacing(&[down], &[1.0])?;
        Item::new(surface.into(), query, self.charges_start())
    }

    fn charges_start(&self) -> bool {
        self.options.charges_start || self.options.format == Some(Format::Square)
    }
}
