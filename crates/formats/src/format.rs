use std::fmt;
use std::str::FromStr;

use crate::OptionError;

/// A way to write cases as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `WIDTH HEIGHT`, then rows of `0` floor and `1` door. The task is `route`.
    Algospot,
    /// `HEIGHT WIDTH`, then rows of `.` floor, `#` door, `*` wall and two `$`. The task is `rescue`.
    Jailbreak,
    /// A grid with no header, in either alphabet: bare rows, separated values or `[[0,1],[1,0]]`.
    /// Each grid in brackets is a case of its own.
    Matrix,
    /// A Moving AI `.map`: `.`, `G` and `S` are floor, and `@`, `O`, `T` and `W` are walls.
    MovingAi,
    /// A [`Matrix`](Self::Matrix) of costs from 0 up. Bare rows hold one digit for each cell. A
    /// negative number or `*` is a wall. It is never recognised unasked.
    Costs,
    /// Cases of a line `N` and N rows of N [`Costs`](Self::Costs). A line `0` may end the text. A
    /// route pays for its start. It is recognised unasked only with that last line.
    Square,
    /// An ASCII raster of ESRI or of GRASS: a header, and then its costs, on any lines. Its no-data cells are walls.
    Raster,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Algospot,
        Self::Jailbreak,
        Self::Matrix,
        Self::MovingAi,
        Self::Costs,
        Self::Square,
        Self::Raster,
    ];

    /// The name that parses as it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Algospot => "algospot",
            Self::Jailbreak => "jailbreak",
            Self::Matrix => "matrix",
            Self::MovingAi => "movingai",
            Self::Costs => "costs",
            Self::Square => "square",
            Self::Raster => "raster",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = OptionError;

    fn from_str(name: &str) -> Result<Self, OptionError> {
        Self::ALL
            .iter()
            .copied()
            .find(|format| format.name() == name)
            .ok_or_else(|| OptionError(format!("there is no format {name:?}")))
    }
}
