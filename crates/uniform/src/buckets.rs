//! A *bucket queue*: a ring of stacks, each for a narrow range of keys. Taking from it needs no comparison, but within one
//! bucket the order is only that of a stack.

/// The buckets in the ring.
const RING: usize = 1 << 10;

/// The end of a stack.
const NONE: u32 = u32::MAX;

/// It holds numbered items, and only the top of each stack. The caller keeps, for each item, the one below it.
#[derive(Debug)]
pub(crate) struct Buckets {
    tops: [u32; RING],
    /// A bit for each bucket that is not empty.
    filled: [u64; RING / 64],
    /// The lowest bucket that may have items.
    pub(crate) current: u64,
}

impl Default for Buckets {
    fn default() -> Self {
        Self { tops: [NONE; RING], filled: [0; RING / 64], current: 0 }
    }
}

impl Buckets {
    /// Empties it, for items from the bucket `first` on.
    pub(crate) fn reset(&mut self, first: u64) {
        for (word, bits) in self.filled.iter_mut().enumerate() {
            while *bits != 0 {
                self.tops[64 * word + bits.trailing_zeros() as usize] = NONE;
                *bits &= *bits - 1;
            }
        }
        self.current = first;
    }

    /// Puts an `item` on top of a `bucket`, and returns the one below it. If the ring does not reach so far, it goes into
    /// the furthest bucket, and so comes out too early.
    #[inline]
    pub(crate) fn push(&mut self, bucket: u64, item: u32) -> u32 {
        let slot = bucket.min(self.current + RING as u64 - 1) as usize % RING;
        self.filled[slot / 64] |= 1 << (slot % 64);
        std::mem::replace(&mut self.tops[slot], item)
    }

    /// Takes the top item of the lowest bucket. `below` gives what `push` returned for an item.
    #[inline]
    pub(crate) fn pop(&mut self, below: impl FnOnce(u32) -> u32) -> Option<u32> {
        let ahead = |bucket: u64| self.filled[bucket as usize % RING / 64] >> (bucket % 64);
        let mut bucket = self.current;
        while ahead(bucket) == 0 {
            bucket = (bucket | 63) + 1;
            if bucket >= self.current + RING as u64 {
                return None;
            }
        }
        self.current = bucket + u64::from(ahead(bucket).trailing_zeros());
        let slot = self.current as usize % RING;
        let item = self.tops[slot];
        self.tops[slot] = below(item);
        self.filled[slot / 64] ^= u64::from(self.tops[slot] == NONE) << (slot % 64);
        Some(item)
    }
}
