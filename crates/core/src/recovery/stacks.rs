//! The steps that wait to be taken, by the bound that they lead to.

use crate::Point;
use crate::meter::reserved;

/// Steps from one cell to its neighbours on some `sides`, which cost `cost`.
#[derive(Clone, Copy, Debug)]
struct Entry {
    x: u32,
    y: u32,
    cost: u32,
    sides: u8,
}

/// The entries beyond `len` are spare.
#[derive(Clone, Debug, Default)]
struct Stack {
    entries: Vec<Entry>,
    len: usize,
}

impl Stack {
    #[cold]
    fn grow(&mut self, entry: Entry) {
        self.entries.push(entry);
    }
}

/// A stack for each bound, modulo 4.
#[derive(Clone, Debug, Default)]
pub(super) struct Stacks([Stack; 4]);

impl Stacks {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.0.iter_mut().for_each(|stack| stack.len = 0);
    }

    #[inline(always)]
    pub(super) fn are_empty(&self) -> bool {
        self.0.iter().all(|stack| stack.len == 0)
    }

    /// Pushes the steps to some `sides` of `point`. Whether there are any is hard to predict, so
    /// this does not branch on it.
    #[inline(always)]
    pub(super) fn push(&mut self, bound: usize, point: Point, cost: u32, sides: u8) {
        let stack = &mut self.0[bound % 4];
        let entry = Entry { x: point.x as u32, y: point.y as u32, cost, sides };
        match stack.entries.get_mut(stack.len) {
            Some(spare) => *spare = entry,
            None => stack.grow(entry),
        }
        stack.len += usize::from(sides != 0);
    }

    /// The newest point, cost and sides that were pushed for `bound`.
    #[inline(always)]
    pub(super) fn pop(&mut self, bound: usize) -> Option<(Point, u32, u8)> {
        let stack = &mut self.0[bound % 4];
        stack.len = stack.len.checked_sub(1)?;
        let Entry { x, y, cost, sides } = stack.entries[stack.len];
        Some((Point::new(x as usize, y as usize), cost, sides))
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        self.0.iter().map(|stack| reserved(&stack.entries)).sum()
    }
}
