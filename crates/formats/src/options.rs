use std::str::FromStr;

use gridbreak_core::{Grid, Point};

use crate::alphabet::TERRAIN;
use crate::{Format, OptionError};

/// The characters to read as walls, such as `"@W".parse()`. Each must be a cell in some format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Solid(pub(crate) String);

impl FromStr for Solid {
    type Err = OptionError;

    fn from_str(symbols: &str) -> Result<Self, OptionError> {
        symbols.parse().map(|Symbols(symbols)| Self(symbols))
    }
}

/// The characters to read as floor or as doors, such as `"1".parse()`. Each must be a cell in some
/// format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symbols(String);

impl FromStr for Symbols {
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

/// How to read. The default recognises the format, and gives each case the format's own task.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ReadOptions {
    pub(crate) format: Option<Format>,
    pub(crate) from: Option<Point>,
    pub(crate) to: Option<Point>,
    solid: Solid,
    floor: Symbols,
    door: Symbols,
    pub(crate) charges_start: bool,
    pub(crate) routes_only: bool,
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Insists on a format. `None` recognises it from the first few lines.
    #[must_use]
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Starts each route here, not at the top left. A case with prisoners is then an error,
    /// unless [`routes_only`](Self::routes_only) is set.
    #[must_use]
    pub fn from(self, from: impl Into<Option<Point>>) -> Self {
        Self { from: from.into(), ..self }
    }

    /// Ends each route here, not at the bottom right. Otherwise like [`from`](Self::from).
    #[must_use]
    pub fn to(self, to: impl Into<Option<Point>>) -> Self {
        Self { to: to.into(), ..self }
    }

    /// Reads these characters as walls.
    #[must_use]
    pub fn solid(self, solid: Solid) -> Self {
        Self { solid, ..self }
    }

    /// Reads these characters as floor.
    #[must_use]
    pub fn floor(self, floor: Symbols) -> Self {
        Self { floor, ..self }
    }

    /// Reads these characters as doors that cost 1.
    #[must_use]
    pub fn door(self, door: Symbols) -> Self {
        Self { door, ..self }
    }

    /// Makes each route [pay for its start cell](gridbreak_core::Case::charge_start). A case with
    /// prisoners is then an error, as with [`from`](Self::from).
    #[must_use]
    pub fn charge_start(self, charges_start: bool) -> Self {
        Self { charges_start, ..self }
    }

    /// Each listed character, with its byte and the name of its list.
    pub(crate) fn legend(&self) -> impl Iterator<Item = (char, u8, &'static str)> {
        [
            (&self.solid.0, Grid::WALL, "solid"),
            (&self.floor.0, Grid::FLOOR, "floor"),
            (&self.door.0, Grid::DOOR, "a door"),
        ]
        .into_iter()
        .flat_map(|(symbols, byte, name)| symbols.chars().map(move |symbol| (symbol, byte, name)))
    }

    /// Makes every case a `route`, with any prisoners read as plain floor.
    #[must_use]
    pub fn routes_only(self, routes_only: bool) -> Self {
        Self { routes_only, ..self }
    }
}
