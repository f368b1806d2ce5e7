//! The tiles that wait for a visit.

use gridbreak_core::meter;

/// A stack of tiles that holds each at most once.
#[derive(Clone, Debug, Default)]
pub(crate) struct WorkListStore {
    stack: Vec<u32>,
    listed: Vec<bool>,
}

impl WorkListStore {
    #[inline(always)]
    pub(crate) fn empty(&mut self, tiles: usize) -> WorkList<'_> {
        self.stack.resize(tiles, 0);
        self.listed.clear();
        self.listed.resize(tiles, false);
        WorkList { stack: &mut self.stack[..tiles], listed: &mut self.listed[..tiles], len: 0 }
    }
    pub(crate) fn scratch_bytes(&self) -> usize {
        meter::reserved(&self.stack) + meter::reserved(&self.listed)
    }
}

pub(crate) struct WorkList<'a> {
    stack: &'a mut [u32],
    listed: &'a mut [bool],
    len: usize,
}

impl WorkList<'_> {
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
