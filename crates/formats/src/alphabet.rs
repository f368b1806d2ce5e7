//! Which character is which cell.

use gridbreak_core::raw::{DOOR, FLOOR, WALL};

use crate::Solid;

pub(crate) const PRISONER: char = '$';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Letters {
    Digits,
    Prison,
    Map,
}

impl Letters {
    /// The alphabet of the first cell among `symbols`, for a text that is not a map.
    pub(crate) fn of(symbols: impl IntoIterator<Item = char>) -> Option<Self> {
        symbols.into_iter().find_map(|symbol| match symbol {
            '0' | '1' => Some(Self::Digits),
            '.' | '#' | '*' | PRISONER => Some(Self::Prison),
            _ => None,
        })
    }

    /// The code of a terrain character. A prisoner is not terrain.
    pub(crate) fn code(self, symbol: char) -> Option<u8> {
        match (self, symbol) {
            (Self::Digits, '0') | (Self::Prison, '.') | (Self::Map, '.' | 'G' | 'S') => Some(FLOOR),
            (Self::Digits, '1') | (Self::Prison, '#') | (Self::Map, '@' | 'O' | 'T' | 'W') => {
                Some(DOOR)
            }
            (Self::Prison, '*') => Some(WALL),
            _ => None,
        }
    }

    pub(crate) fn legend(self) -> &'static str {
        match self {
            Self::Digits => "0 (floor) and 1 (door)",
            Self::Prison => ". (floor), # (door), * (wall) and $ (prisoner)",
            Self::Map => ". G S (floor) and @ O T W (blocked)",
        }
    }
}

/// In a table of codes, a byte that is not terrain.
const FOREIGN: u8 = u8::MAX;

/// Letters, with some of them made solid.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    pub(crate) letters: Letters,
    codes: [u8; 256],
    has_solid: bool,
}

impl Alphabet {
    pub(crate) fn new(letters: Letters, solid: &Solid) -> Self {
        let mut codes = [FOREIGN; 256];
        for symbol in "01.#*GS@OTW".chars() {
            if let Some(code) = letters.code(symbol) {
                codes[symbol as usize] = if solid.0.contains(symbol) { WALL } else { code };
            }
        }
        Self { letters, codes, has_solid: !solid.0.is_empty() }
    }

    pub(crate) fn code(&self, symbol: char) -> Option<u8> {
        self.codes.get(symbol as usize).copied().filter(|&code| code != FOREIGN)
    }

    /// Appends the codes of `row` if it is nothing but terrain, and says whether it was.
    ///
    /// The judges' alphabets get arithmetic in place of the table, which the compiler vectorises.
    #[inline]
    pub(crate) fn append_clean(&self, row: &[u8], codes: &mut Vec<u8>) -> bool {
        match self.letters {
            Letters::Digits if !self.has_solid => append(row, codes, DOOR, |byte| byte ^ b'0'),
            Letters::Prison if !self.has_solid => append(row, codes, DOOR | WALL, |byte| {
                let unless = |symbol: u8, code: u8| if byte == symbol { code } else { FOREIGN };
                unless(b'.', FLOOR) & unless(b'#', DOOR) & unless(b'*', WALL)
            }),
            _ => append(row, codes, DOOR | WALL, |byte| self.codes[usize::from(byte)]),
        }
    }
}

/// Converts first and checks after: the row was clean if no code has a bit outside `allowed`.
/// As one loop, the two steps are not vectorised.
#[inline(always)]
fn append(row: &[u8], codes: &mut Vec<u8>, allowed: u8, code: impl Fn(u8) -> u8) -> bool {
    let before = codes.len();
    codes.extend(row.iter().map(|&byte| code(byte)));
    let is_clean = codes[before..].iter().fold(0, |bits, code| bits | code) & !allowed == 0;
    if !is_clean {
        codes.truncate(before);
    }
    is_clean
}
