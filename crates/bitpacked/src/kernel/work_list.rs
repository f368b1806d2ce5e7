//! The tiles that wait for a visit.

use gridbreak_core::{guard, meter};

/// A stack of slots. Each tile has a flag that keeps it from being there twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct WorkList {
    stack: Vec<u32>,
    len: usize,
}

impl WorkList {
    /// Empties the list, for a board of this many `tiles`.
    #[inline]
    pub(crate) fn reset(&mut self, tiles: usize) {
        self.len = 0;
        if self.stack.len() <= tiles {
            self.stack = guard::filled(tiles + 1, 0);
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn lend(&mut self) -> WorkListMut<'_> {
        WorkListMut { stack: &mut self.stack, len: self.len, stored_len: &mut self.len }
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        meter::reserved(&self.stack)
    }
}

/// A work list in use. The length is kept in a local, and written back on drop.
pub(crate) struct WorkListMut<'a> {
    stack: &'a mut [u32],
    len: usize,
    stored_len: &'a mut usize,
}

impl WorkListMut<'_> {
    /// Whether a tile is `wanted` is hard to predict, so this does not branch on it. It always
    /// writes past the end, where one place is spare.
    #[inline(always)]
    pub(crate) fn push_if(&mut self, wanted: bool, slot: usize, listed: &mut bool) {
        self.stack[self.len] = slot as u32;
        self.len += usize::from(wanted & !*listed);
        *listed |= wanted;
    }

    #[inline(always)]
    pub(crate) fn top(&self) -> Option<usize> {
        Some(self.stack[self.len.checked_sub(1)?] as usize)
    }

    /// Takes off the [`top`](Self::top), which must be there.
    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.len -= 1;
    }

    /// Brings to the top whichever of the four newest slots is at the least `distance`. A visit
    /// lists no more than four.
    #[inline(always)]
    pub(crate) fn steer(&mut self, distance: impl Fn(usize) -> u32) {
        let [others @ .., top] = &mut self.stack[self.len.saturating_sub(4)..self.len] else {
            return;
        };
        for other in others.iter_mut().rev() {
            if distance(*other as usize) < distance(*top as usize) {
                std::mem::swap(other, top);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }
}

impl Drop for WorkListMut<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.stored_len = self.len;
    }
}
