//! The tiles that wait for a visit.

use gridbreak_core::meter;

/// A stack of tiles that holds each at most once.
#[derive(Clone, Debug, Default)]
pub(crate) struct WorkList {
    stack: Vec<u32>,
    listed: Vec<bool>,
    len: usize,
}

impl WorkList {
    /// Empties the list, for a board of `tiles` tiles.
    pub(crate) fn reset(&mut self, tiles: usize) {
        self.stack.resize(tiles, 0);
        self.listed.clear();
        self.listed.resize(tiles, false);
        self.len = 0;
    }

    #[inline(always)]
    pub(crate) fn lend(&mut self) -> Lent<'_> {
        let listed = &mut self.listed[..self.stack.len()];
        Lent { stack: &mut self.stack, listed, len: self.len, home: &mut self.len }
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        meter::reserved(&self.stack) + meter::reserved(&self.listed)
    }
}

/// A work list in use. Its length is a local, which goes home when the loan ends.
pub(crate) struct Lent<'a> {
    stack: &'a mut [u32],
    listed: &'a mut [bool],
    len: usize,
    home: &'a mut usize,
}

impl Lent<'_> {
    /// Whether a tile is `wanted` is hard to predict, so this does not branch on it. It always
    /// writes past the end, where there is room because the frame's tiles are never listed.
    #[inline(always)]
    pub(crate) fn push_if(&mut self, wanted: bool, tile: usize) {
        let listed = &mut self.listed[tile];
        self.stack[self.len] = tile as u32;
        self.len += usize::from(wanted & !*listed);
        *listed |= wanted;
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        let tile = self.stack[self.len] as usize;
        self.listed[tile] = false;
        Some(tile)
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }
}

impl Drop for Lent<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.home = self.len;
    }
}
