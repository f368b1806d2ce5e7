//! Which character is which cell.

use fearless_simd::{Bytes, Level, Select, Simd, SimdBase, SimdMask, dispatch, i8x16, u8x16};
use gridbreak_core::Grid;

use crate::ReadOptions;

pub(crate) const PRISONER: char = '$';
/// Every character that is terrain in some alphabet.
pub(crate) const TERRAIN: &str = "0123456789.#*GS@OTW";
/// Added to an error where the text may be a grid of costs.
pub(crate) const COSTS_HINT: &str = "; for a grid of costs, pass --format costs or --format square";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Letters {
    Digits,
    Prison,
    Map,
    Costs,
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
            (Self::Digits, '0') | (Self::Prison, '.') | (Self::Map, '.' | 'G' | 'S') => {
                Some(Grid::FLOOR)
            }
            (Self::Digits, '1') | (Self::Prison, '#') | (Self::Map, '@' | 'O' | 'T' | 'W') => {
                Some(Grid::DOOR)
            }
            (Self::Prison | Self::Costs, '*') => Some(Grid::WALL),
            (Self::Costs, '0'..='9') => Some(symbol as u8 - b'0'),
            _ => None,
        }
    }

    pub(crate) fn legend(self) -> &'static str {
        match self {
            Self::Digits => "0 (floor) and 1 (door)",
            Self::Prison => ". (floor), # (door), * (wall) and $ (prisoner)",
            Self::Map => ". G S (floor) and @ O T W (blocked)",
            Self::Costs => "whole numbers up to 254, and * or a negative number (wall)",
        }
    }
}

/// In a table of codes, a byte that is not terrain.
const FOREIGN: u8 = 0x7F;
/// The bytes that are converted at once.
const BLOCK: usize = 16;

/// Letters, with some of them given another meaning.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    pub(crate) letters: Letters,
    codes: [u8; 256],
}

impl Alphabet {
    pub(crate) fn new(letters: Letters, options: &ReadOptions) -> Self {
        let mut codes = [FOREIGN; 256];
        for symbol in TERRAIN.chars() {
            if let Some(code) = letters.code(symbol) {
                let listed = options.legend().find(|&(listed, ..)| listed == symbol);
                codes[symbol as usize] = listed.map_or(code, |(_, code, _)| code);
            }
        }
        Self { letters, codes }
    }

    pub(crate) fn code(&self, symbol: char) -> Option<u8> {
        self.codes.get(symbol as usize).copied().filter(|&code| code != FOREIGN)
    }

    /// Appends the codes of `row` if it is nothing but terrain, and says whether it was.
    #[inline]
    pub(crate) fn append_clean(&self, row: &[u8], codes: &mut Vec<u8>) -> bool {
        let before = codes.len();
        let is_clean = if row.len() < BLOCK {
            codes.extend(row.iter().map(|&byte| self.codes[usize::from(byte)]));
            codes[before..].iter().all(|&code| code != FOREIGN)
        } else {
            codes.resize(before + row.len(), 0);
            let out = &mut codes[before..];
            // Sixteen bytes suit every CPU's baseline, which spares a choice at each row.
            dispatch!(Level::baseline(), simd => match self.letters {
                Letters::Digits => self.convert(simd, *b"01", row, out),
                Letters::Prison => self.convert(simd, *b".#*", row, out),
                Letters::Map => self.convert(simd, *b".GS@OTW", row, out),
                Letters::Costs => self.convert(simd, *b"0123456789*", row, out),
            })
        };
        if !is_clean {
            codes.truncate(before);
        }
        is_clean
    }

    /// Converts a row of at least one block, and says whether every byte was among `symbols`.
    #[inline(always)]
    fn convert<S: Simd, const N: usize>(
        &self,
        simd: S,
        symbols: [u8; N],
        row: &[u8],
        out: &mut [u8],
    ) -> bool {
        let codes = symbols.map(|symbol| u8x16::splat(simd, self.codes[usize::from(symbol)]));
        let foreign = u8x16::splat(simd, FOREIGN);
        let mut highest = i8x16::splat(simd, 0);
        // The last block overlaps the one before, so no tail is left to do byte by byte.
        for block in 0..row.len().div_ceil(BLOCK) {
            let start = (block * BLOCK).min(row.len() - BLOCK);
            let bytes = u8x16::from_slice(simd, &row[start..][..BLOCK]);
            let mut block = foreign;
            for (symbol, code) in symbols.into_iter().zip(codes) {
                block = bytes.simd_eq(symbol).select(code, block);
            }
            // As a signed byte, a wall is -1.
            highest = highest.max(block.bitcast::<i8x16<S>>());
            block.store_slice(&mut out[start..][..BLOCK]);
        }
        highest.simd_eq(FOREIGN as i8).all_false()
    }
}
