//! The meanings that a user gives to characters and to numbers.

use std::str::FromStr;

use gridbreak_core::both_ends::End;
use gridbreak_surface::WALL;

use crate::cells::number;
use crate::{Cause, OptionError};

/// Up to this, an `f64` holds every whole number.
const EXACT_INTEGERS: f64 = (1_u64 << 53) as f64;

/// What stands for one kind of cell: characters, such as `" .".parse()`, or numbers with commas
/// between them, such as `"254,255,nan".parse()`.
///
/// In a bare row each character is a cell, so there `254` lists the digits 2, 5 and 4.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Symbols {
    characters: String,
    numbers: Vec<f64>,
    is_no_data: bool,
}

impl FromStr for Symbols {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        if let Some(symbol) = text.chars().find(|symbol| symbol.is_control()) {
            return Err(OptionError(format!(
                "{symbol:?} is a control character, and cannot be a cell"
            )));
        }
        // `.0` and `1.` are two characters each.
        let value = |item: &str| number::parse(item).filter(|_| item.trim_matches('.') == item);
        let is_list =
            text.contains(',') && text.split(',').any(|item| value(item.trim()).is_some());
        let items = if is_list { text.split(',').map(str::trim).collect() } else { vec![text] };
        let mut this = Self::default();
        for item in items {
            if value(item).is_none() || item.bytes().all(|byte| byte.is_ascii_digit()) {
                this.characters.push_str(item);
            }
            match value(item) {
                Some(value) => this.numbers.push(value),
                None => this.numbers.extend(item.chars().filter_map(digit)),
            }
        }
        Ok(this)
    }
}

impl Symbols {
    /// A raster's no-data value. It also matches in single precision, in which its cells may have been stored.
    pub(crate) fn of_no_data(number: f64) -> Self {
        Self { characters: String::new(), numbers: vec![number], is_no_data: true }
    }

    fn has_number(&self, number: f64) -> bool {
        self.numbers.iter().any(|&it| {
            // A file of `f32` holds 0.1 roughly, and tools print its no-data value, 3.4e38, to any length.
            let is_rounded = it.fract() != 0.0 && f64::from(it as f32) == number
                || it.abs() > 1e38 && (number / it - 1.0).abs() < 1e-5;
            // Two whole numbers that could be costs are printed in full, and so are told apart.
            let is_exact = it.fract() == 0.0 && (0.0..EXACT_INTEGERS).contains(&it);
            let is_single = self.is_no_data
                && !is_exact
                && (it as f32).is_normal()
                && it as f32 == number as f32;
            it == number || is_single || is_rounded || it.is_nan() && number.is_nan()
        })
    }
}

fn digit(symbol: char) -> Option<f64> {
    symbol.to_digit(10).map(f64::from)
}

/// What messages call each [`End`].
pub(crate) const ENDS: [&str; 2] = ["start", "goal"];

#[derive(Clone, Debug, Default)]
pub(crate) struct Legend {
    /// Each list, and the cost of its cells.
    lists: Vec<(Symbols, f64)>,
    pub(crate) marks: [Option<char>; 2],
}

impl Legend {
    pub(crate) fn add(&mut self, symbols: Symbols, cost: f64) {
        if symbols != Symbols::default() {
            self.lists.push((symbols, cost));
        }
    }

    /// The cost of `symbol`, if it is listed or a mark. A mark that is not listed is floor.
    pub(crate) fn symbol(&self, symbol: char) -> Result<Option<f64>, Cause> {
        let lists = self.lists.iter().filter(|(list, _)| list.characters.contains(symbol));
        let mut costs = lists.map(|&(_, cost)| cost);
        match costs.next() {
            Some(cost) if costs.any(|it| it != cost) => {
                Err(Cause::TwoMeanings(format!("{symbol:?}")))
            }
            listed => Ok(listed.or(self.end(symbol).map(|_| 0.0))),
        }
    }

    /// The cost that the legend gives a `number`, if it lists that.
    #[inline]
    pub(crate) fn number(&self, number: f64) -> Option<f64> {
        let listed = self.lists.iter().find(|(list, _)| list.has_number(number));
        listed.map(|&(_, cost)| cost).or(self.end_of_number(number).map(|_| 0.0))
    }

    #[inline]
    pub(crate) fn has(&self, symbol: char) -> bool {
        self.symbols().any(|it| it == symbol)
    }

    /// Whether a digit means the same as a field of its own as it does in a bare row.
    pub(crate) fn digits_agree(&self) -> bool {
        ('0'..='9').all(|it| self.symbol(it).ok() == digit(it).map(|value| self.number(value)))
    }

    /// Whether any number has a meaning.
    #[cfg(feature = "npy")]
    pub(crate) fn has_numbers(&self) -> bool {
        self.lists.iter().any(|(list, _)| !list.numbers.is_empty())
            || self.marks.iter().flatten().any(char::is_ascii_digit)
    }

    pub(crate) fn has_walls(&self) -> bool {
        self.lists.iter().any(|&(_, cost)| cost == WALL)
    }

    /// Whether it lists a cell that is costlier than a door.
    #[inline]
    pub(crate) fn has_costs(&self) -> bool {
        self.lists.iter().any(|&(_, cost)| cost > 1.0 && cost != WALL)
    }

    /// The end that `symbol` marks.
    pub(crate) fn end(&self, symbol: char) -> Option<End> {
        End::BOTH.into_iter().find(|&end| self.marks[end] == Some(symbol))
    }

    #[inline]
    pub(crate) fn end_of_number(&self, number: f64) -> Option<End> {
        End::BOTH.into_iter().find(|&end| self.marks[end].and_then(digit) == Some(number))
    }

    /// Every character that it gives a meaning.
    #[inline]
    pub(crate) fn symbols(&self) -> impl Iterator<Item = char> {
        let listed = self.lists.iter().flat_map(|(list, _)| list.characters.chars());
        listed.chain(self.marks.into_iter().flatten())
    }

    /// Refuses two meanings for one thing. The digits of 254 and 255 clash only in a bare row, so
    /// they are refused only when one is met there.
    pub(crate) fn check(&self) -> Result<(), Cause> {
        for symbol in self.symbols().filter(|symbol| !symbol.is_ascii_digit()) {
            self.symbol(symbol)?;
        }
        for (list, cost) in &self.lists {
            if let Some(number) = list.numbers.iter().find(|&&it| self.number(it) != Some(*cost)) {
                return Err(Cause::TwoMeanings(number.to_string()));
            }
        }
        match self.marks {
            [Some(start), Some(goal)] if start == goal => Err(Cause::SameMark(start)),
            _ => Ok(()),
        }
    }
}
