//! Which character is which cell.

use fearless_simd::{Level, Select, Simd, SimdBase, SimdMask, dispatch, u8x16};
use gridbreak_core::Grid;
use gridbreak_surface::byte_of;

use crate::Format;
use crate::cells::legend::Legend;

pub(crate) const PRISONER: char = '$';
/// Every character that is terrain in some alphabet.
const TERRAIN: &str = "0123456789.#*GS@OTW";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Letters {
    /// No cell outside the legend has come yet.
    Unknown,
    Digits,
    Prison,
    Map,
    Costs,
}

impl Letters {
    pub(crate) fn for_format(format: Format) -> Self {
        match format {
            Format::Algospot => Self::Digits,
            Format::Jailbreak => Self::Prison,
            Format::Matrix => Self::Unknown,
            Format::MovingAi => Self::Map,
            Format::Costs | Format::Square | Format::Raster => Self::Costs,
        }
    }

    /// The alphabet that `symbol` points to, in a text that is not a map.
    pub(crate) fn of(symbol: char) -> Option<Self> {
        match symbol {
            '0'..='9' => Some(Self::Digits),
            '.' | '#' | '*' | PRISONER => Some(Self::Prison),
            _ => None,
        }
    }

    /// The code of a terrain character. A prisoner is not terrain.
    pub(crate) fn code(self, symbol: char) -> Option<u8> {
        match (self, symbol) {
            (Self::Digits, '0') | (Self::Prison, '.') | (Self::Map, '.' | 'G' | 'S') => {
                Some(Grid::FLOOR)
            }
            (Self::Digits, '1') | (Self::Prison, '#') => Some(Grid::DOOR),
            (Self::Prison | Self::Costs, '*') | (Self::Map, '@' | 'O' | 'T' | 'W') => {
                Some(Grid::WALL)
            }
            (Self::Costs, '0'..='9') => Some(symbol as u8 - b'0'),
            _ => None,
        }
    }

    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Unknown => "0 and 1, or . # * and $",
            Self::Digits => "0 (floor) and 1 (door)",
            Self::Prison => ". (floor), # (door), * (wall) and $ (prisoner)",
            Self::Map => ". G S (floor) and @ O T W (wall)",
            Self::Costs => "numbers, and * or a negative number (wall)",
        }
    }
}

/// In a table of codes, a byte that is not terrain.
const FOREIGN: u8 = 0x7F;
/// The bytes that are converted at once.
const BLOCK: usize = 16;

/// Letters, and a legend that overrides them or adds to them.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    pub(crate) letters: Letters,
    /// For the ASCII characters that are plain terrain. A mark is not.
    codes: [u8; 256],
    /// Whether the vector code, which knows only the letters, would miss some terrain.
    has_others: bool,
}

impl Alphabet {
    pub(crate) fn new(letters: Letters, legend: &Legend) -> Self {
        let mut codes = [FOREIGN; 256];
        for symbol in TERRAIN.chars().chain(legend.symbols()).filter(char::is_ascii) {
            let code = match legend.symbol(symbol) {
                Ok(Some(cost)) => byte_of(cost),
                Ok(None) => letters.code(symbol),
                Err(_) => None,
            };
            codes[symbol as usize] =
                code.filter(|_| legend.end(symbol).is_none()).unwrap_or(FOREIGN);
        }
        let has_others = legend.symbols().any(|symbol| letters.code(symbol).is_none());
        Self { letters, codes, has_others }
    }

    pub(crate) fn code(&self, symbol: char) -> Option<u8> {
        self.codes.get(symbol as usize).copied().filter(|&code| code != FOREIGN)
    }

    /// Appends the codes of `row` if it is nothing but terrain, and says whether it was.
    #[inline(always)]
    pub(crate) fn append_clean(&self, row: &[u8], codes: &mut Vec<u8>) -> bool {
        let before = codes.len();
        let is_clean = if row.len() < BLOCK || self.has_others {
            codes.extend(row.iter().map(|&byte| self.codes[usize::from(byte)]));
            codes[before..].iter().all(|&code| code != FOREIGN)
        } else {
            codes.resize(before + row.len(), 0);
            self.convert_blocks(row, &mut codes[before..])
        };
        if !is_clean {
            codes.truncate(before);
        }
        is_clean
    }

    /// Appends a clean row of `width` bytes at the start of a `block`, which is converted whole. A loop over so
    /// few bytes takes several times as long.
    #[inline(always)]
    pub(crate) fn append_short(
        &self,
        block: &[u8; BLOCK],
        width: usize,
        codes: &mut Vec<u8>,
    ) -> bool {
        // What follows the row gives way to copies of its first byte, so that only the row is judged.
        let mut row = [0; BLOCK];
        dispatch!(Level::baseline(), simd => {
            let places = u8x16::from_fn(simd, |place| place as u8);
            let first = u8x16::splat(simd, block[0]);
            places.simd_lt(width as u8).select(u8x16::from_slice(simd, block), first).store_slice(&mut row)
        });
        let mut out = [0; BLOCK];
        let is_clean = self.convert_blocks(&row, &mut out);
        if is_clean {
            let length = codes.len() + width;
            codes.extend_from_slice(&out);
            codes.truncate(length);
        }
        is_clean
    }

    #[inline(always)]
    fn convert_blocks(&self, row: &[u8], out: &mut [u8]) -> bool {
        // Sixteen bytes suit every CPU's baseline, which spares a choice at each row.
        dispatch!(Level::baseline(), simd => match self.letters {
            Letters::Unknown => false,
            Letters::Digits => self.convert(simd, *b"01", row, out),
            Letters::Prison => self.convert(simd, *b".#*", row, out),
            Letters::Map => self.convert(simd, *b".GS@OTW", row, out),
            Letters::Costs => self.convert(simd, *b"0123456789*", row, out),
        })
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
        // Each code is taken as its difference from `FOREIGN`, so a byte that matches nothing is 0.
        let codes = symbols.map(|it| u8x16::splat(simd, self.codes[usize::from(it)] ^ FOREIGN));
        let (zero, mut lowest) = (u8x16::splat(simd, 0), u8x16::splat(simd, u8::MAX));
        let mut convert = |bytes: &[u8], out: &mut [u8]| {
            let bytes = u8x16::from_slice(simd, bytes);
            let mut block = zero;
            for (symbol, code) in symbols.into_iter().zip(codes) {
                block |= bytes.simd_eq(symbol).select(code, zero);
            }
            lowest = lowest.min(block);
            (block ^ FOREIGN).store_slice(out);
        };
        for (bytes, out) in row.chunks_exact(BLOCK).zip(out.chunks_exact_mut(BLOCK)) {
            convert(bytes, out);
        }
        // The last block overlaps the one before, so no tail is left to do byte by byte.
        let last = row.len() - BLOCK;
        convert(&row[last..], &mut out[last..]);
        lowest.simd_eq(0).all_false()
    }
}
