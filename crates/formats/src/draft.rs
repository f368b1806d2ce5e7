//! A case while it is being read. It grows with the cells that arrive, never with a header.

use std::mem;

use gridbreak_core::{Case, Grid, Point, Query, Size, raw};

use crate::alphabet::{Alphabet, COSTS_HINT, Letters, PRISONER};
use crate::error::counted;
use crate::lines::Line;
use crate::{ReadError, ReadOptions};

/// A reused buffer may exceed four times its case by this much: any judge's case fits.
const SLACK: usize = 16 << 10;

#[derive(Debug)]
pub(crate) struct Draft {
    alphabet: Alphabet,
    codes: Vec<u8>,
    /// Indices into `codes`.
    prisoners: Vec<usize>,
    options: ReadOptions,
    /// The buffers of cases that have been handed back.
    spare: Vec<Vec<u8>>,
}

impl Draft {
    pub(crate) fn new(letters: Letters, options: ReadOptions) -> Self {
        Self {
            alphabet: Alphabet::new(letters, &options),
            codes: Vec::new(),
            prisoners: Vec::new(),
            options,
            spare: Vec::new(),
        }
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
    }

    /// Adds a row that holds nothing but cells, or declines it.
    #[inline]
    pub(crate) fn push_clean(&mut self, row: &[u8]) -> bool {
        self.alphabet.append_clean(row, &mut self.codes) || self.push_clean_with_prisoners(row)
    }

    fn push_clean_with_prisoners(&mut self, row: &[u8]) -> bool {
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

    pub(crate) fn push(&mut self, symbol: char) -> Result<(), String> {
        let code = match self.alphabet.code(symbol) {
            Some(code) => code,
            None if symbol == PRISONER && self.alphabet.letters == Letters::Prison => {
                if self.prisoners.len() == 2 {
                    return Err("a third prisoner: a case needs exactly two".into());
                }
                self.prisoners.push(self.codes.len());
                Grid::FLOOR
            }
            None if symbol == char::REPLACEMENT_CHARACTER => {
                return Err("unexpected bytes that are not UTF-8".into());
            }
            None => {
                let letters = self.alphabet.letters;
                let hint = if letters == Letters::Digits && symbol.is_ascii_digit() {
                    COSTS_HINT
                } else {
                    ""
                };
                return Err(format!(
                    "unexpected character {symbol:?}: the cells here are {}{hint}",
                    letters.legend()
                ));
            }
        };
        self.codes.push(code);
        Ok(())
    }

    /// Whether a cell may be a number of several characters.
    pub(crate) fn takes_numbers(&self) -> bool {
        self.alphabet.letters == Letters::Costs
    }

    /// Adds the cell that a whole `field` spells.
    pub(crate) fn push_number(&mut self, field: &str) -> Result<(), String> {
        let digits = field.strip_prefix('-').unwrap_or(field);
        if let Some(symbol) = digits
            .chars()
            .find(|symbol| !symbol.is_ascii_digit())
            .or(digits.is_empty().then_some('-'))
        {
            return match symbol {
                '.' => Err("a cost must be a whole number, with no point".into()),
                '*' if field.len() > 1 => Err("a field holds * and more".into()),
                _ => self.push(symbol),
            };
        }
        match digits.parse::<u8>() {
            Ok(1..) | Err(_) if digits.len() < field.len() => self.codes.push(Grid::WALL),
            // A digit may be in the legend.
            Ok(digit @ ..=9) => self.push(char::from(b'0' + digit))?,
            Ok(cost @ ..=Grid::MAX_COST) => self.codes.push(cost),
            _ => {
                return Err(format!(
                    "the number is too large: a cost may be at most {}",
                    Grid::MAX_COST
                ));
            }
        }
        Ok(())
    }

    /// Hands over the case that began at `first_line`.
    pub(crate) fn finish(
        &mut self,
        size: Size,
        needs_prisoners: bool,
        first_line: &Line,
    ) -> Result<Case, ReadError> {
        let refuse = |cause: String| ReadError::on(first_line, cause);
        let ReadOptions { from, to, routes_only, charges_start, .. } = self.options;
        let query = match self.prisoners[..] {
            [_, _] if !routes_only && from.or(to).is_some() => {
                return Err(refuse(
                    "--from and --to are for route, but this case has prisoners to rescue".into(),
                ));
            }
            [_, _] if !routes_only && charges_start => {
                return Err(refuse(
                    "--charge-start is for route, but this case has prisoners to rescue".into(),
                ));
            }
            [first, second] if !routes_only => Query::Rescue {
                prisoners: [first, second]
                    .map(|index| Point::new(index % size.width(), index / size.width())),
            },
            ref found if found.len() == 1 || found.is_empty() && needs_prisoners => {
                return Err(refuse(format!(
                    "the case has {}, but needs exactly two ($)",
                    counted(found.len(), "prisoner")
                )));
            }
            _ => Query::Route {
                from: from.unwrap_or_default(),
                to: to.unwrap_or(size.bottom_right()),
            },
        };
        let mut codes = mem::take(&mut self.codes);
        if codes.capacity() > 4 * codes.len() + SLACK {
            codes.shrink_to_fit();
        }
        let grid = if self.takes_numbers() { Grid::from_bytes } else { raw::grid_without_costs };
        grid(size, codes)
            .and_then(|grid| Ok(Case::new(grid, query)?.charge_start(charges_start)))
            .map_err(|error| refuse(error.to_string()))
    }
}
