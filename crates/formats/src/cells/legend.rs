//! The meanings that a user gives to characters.

use gridbreak_core::both_ends::End;
use std::str::FromStr;

use gridbreak_core::Grid;

use crate::OptionError;

/// Every character that is terrain in some alphabet.
pub(crate) const TERRAIN: &str = "0123456789.#*GS@OTW";

/// The characters to read as walls, such as `"@OTW".parse()`. Parsing takes only the cells of some
/// format, which catches a slip of the hand. For any others, convert from [`Symbols`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Solid(pub(crate) String);

impl FromStr for Solid {
    type Err = OptionError;

    fn from_str(symbols: &str) -> Result<Self, OptionError> {
        match symbols.chars().find(|&symbol| !TERRAIN.contains(symbol)) {
            Some(symbol) => Err(OptionError(format!(
                "{symbol:?} is not terrain in any format; a map's blocked cells are @, O, T and W"
            ))),
            None => Ok(Self(symbols.to_owned())),
        }
    }
}

impl From<Symbols> for Solid {
    fn from(symbols: Symbols) -> Self {
        Self(symbols.0)
    }
}

/// The characters for one kind of cell, such as `" .".parse()`. Any will do, except a control
/// character.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symbols(String);

impl FromStr for Symbols {
    type Err = OptionError;

    fn from_str(symbols: &str) -> Result<Self, OptionError> {
        match symbols.chars().find(|symbol| symbol.is_control()) {
            Some(symbol) => Err(OptionError(not_a_cell(symbol))),
            None => Ok(Self(symbols.to_owned())),
        }
    }
}

fn not_a_cell(symbol: char) -> String {
    format!("{symbol:?} is a control character, and cannot be a cell")
}

/// What messages call each [`End`].
pub(crate) const ENDS: [&str; 2] = ["start", "goal"];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Legend {
    pub(crate) solid: Solid,
    pub(crate) floor: Symbols,
    pub(crate) door: Symbols,
    pub(crate) marks: [Option<char>; 2],
}

impl Legend {
    /// Each list, with its byte and its name.
    fn lists(&self) -> [(&str, u8, &'static str); 3] {
        [
            (&self.solid.0, Grid::WALL, "solid"),
            (&self.floor.0, Grid::FLOOR, "floor"),
            (&self.door.0, Grid::DOOR, "a door"),
        ]
    }

    /// The byte for `symbol`, if it is listed or a mark. A mark that is not listed is floor.
    pub(crate) fn code(&self, symbol: char) -> Option<u8> {
        let listed = self.lists().into_iter().find(|(symbols, ..)| symbols.contains(symbol));
        listed.map(|(_, code, _)| code).or(self.end(symbol).map(|_| Grid::FLOOR))
    }

    pub(crate) fn has(&self, symbol: char) -> bool {
        self.code(symbol).is_some()
    }

    /// The end that `symbol` marks.
    pub(crate) fn end(&self, symbol: char) -> Option<End> {
        End::BOTH.into_iter().find(|&end| self.marks[end] == Some(symbol))
    }

    /// Every character that it gives a meaning.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = char> {
        let listed = self.lists().into_iter().flat_map(|(symbols, ..)| symbols.chars());
        listed.chain(self.marks.into_iter().flatten())
    }

    /// Refuses a character with two meanings.
    pub(crate) fn check(&self) -> Result<(), String> {
        for symbol in self.symbols() {
            let mut lists = self.lists().into_iter().filter(|(list, ..)| list.contains(symbol));
            if let (Some((.., one)), Some((.., other))) = (lists.next(), lists.next()) {
                return Err(format!("{symbol:?} is listed both as {one} and as {other}"));
            }
            if self.marks == [Some(symbol); 2] {
                return Err(format!("{symbol:?} marks both the start and the goal"));
            }
            if symbol.is_control() {
                return Err(not_a_cell(symbol));
            }
        }
        Ok(())
    }
}
