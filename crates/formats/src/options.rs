use std::str::FromStr;

use gridbreak_core::Point;

use crate::alphabet::Letters;
use crate::{Format, OptionError};

/// The characters to read as walls, such as `"@W".parse()`. Each must be a cell in some format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Solid(pub(crate) String);

impl FromStr for Solid {
    type Err = OptionError;

    fn from_str(symbols: &str) -> Result<Self, OptionError> {
        let is_terrain = |symbol| {
            [Letters::Digits, Letters::Prison, Letters::Map]
                .iter()
                .any(|letters| letters.code(symbol).is_some())
        };
        match symbols.chars().find(|&symbol| !is_terrain(symbol)) {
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
    pub(crate) solid: Solid,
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

    /// Makes every case a `route`, with any prisoners read as plain floor.
    #[must_use]
    pub fn routes_only(self, routes_only: bool) -> Self {
        Self { routes_only, ..self }
    }
}
