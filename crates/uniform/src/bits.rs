//! A long row of bits, which can be read from any place.

use gridbreak_core::guard;

/// A load starts at a whole byte, so of its 64 bits at least so many lie at or after the place that was asked for.
const BITS_IN_A_LOAD: usize = 56;

/// Its words are kept as bytes, so that safe code can load one at any byte.
#[derive(Clone, Debug)]
pub(crate) struct Bits(Vec<[u8; 8]>);

impl Bits {
    pub(crate) fn zeros(words: usize) -> Self {
        Self(guard::filled(words, [0; 8]))
    }

    pub(crate) fn words(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(crate) fn word(&self, index: usize) -> u64 {
        u64::from_le_bytes(self.0[index])
    }

    #[inline]
    pub(crate) fn set_word(&mut self, index: usize, word: u64) {
        self.0[index] = word.to_le_bytes();
    }

    /// The word at `index`, with each bit replaced by the one before it.
    #[inline]
    pub(crate) fn word_behind(&self, index: usize) -> u64 {
        self.word(index) << 1 | self.word(index - 1) >> 63
    }

    /// The word at `index`, with each bit replaced by the one after it.
    #[inline]
    pub(crate) fn word_ahead(&self, index: usize) -> u64 {
        self.word(index) >> 1 | self.word(index + 1) << 63
    }

    #[inline]
    pub(crate) fn get(&self, place: usize) -> bool {
        self.word(place / 64) >> (place % 64) & 1 == 1
    }

    pub(crate) fn set(&mut self, place: usize, bit: bool) {
        let others = self.word(place / 64) & !(1 << (place % 64));
        self.set_word(place / 64, others | u64::from(bit) << (place % 64));
    }

    /// How far the next bit that is `wanted` lies beyond `place`. There must be one, and a word to spare after it.
    #[inline]
    pub(crate) fn distance_to(&self, wanted: bool, place: usize) -> usize {
        let mut next = place + 1;
        loop {
            let bytes = &self.0.as_flattened()[next / 8..next / 8 + 8];
            let word = u64::from_le_bytes(bytes.try_into().expect("they are eight"));
            let found = if wanted { word } else { !word } >> (next % 8);
            if found != 0 {
                return next + found.trailing_zeros() as usize - place;
            }
            next += BITS_IN_A_LOAD;
        }
    }

    /// The same bits, from the last to the first.
    pub(crate) fn reversed(&self) -> Self {
        guard::require_memory::<u64>(self.words());
        Self(
            self.0
                .iter()
                .rev()
                .map(|&word| u64::from_le_bytes(word).reverse_bits().to_le_bytes())
                .collect(),
        )
    }
}

/// A bit for each of up to 64 `cells`.
#[inline(always)]
pub(crate) fn pack<T>(cells: &[T], is_set: impl Fn(&T) -> bool) -> u64 {
    /// A product with this has the low bits of eight bytes side by side in its top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut bytes = [[0; 8]; 8];
    for (byte, cell) in bytes.as_flattened_mut().iter_mut().zip(cells) {
        *byte = u8::from(is_set(cell));
    }
    u64::from_le_bytes(
        bytes.map(|eight| (u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56) as u8),
    )
}

/// Transposes a square of 64x64 bits by *delta swaps*: it swaps two of its quarters, then two within each quarter, and so on.
pub(crate) fn transpose(rows: &mut [u64; 64]) {
    let mut low_columns = u64::MAX;
    for side in [32, 16, 8, 4, 2, 1] {
        low_columns ^= low_columns << side;
        for block in rows.chunks_exact_mut(2 * side) {
            let (upper, lower) = block.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> side ^ *lower) & low_columns;
                *upper ^= difference << side;
                *lower ^= difference;
            }
        }
    }
}
