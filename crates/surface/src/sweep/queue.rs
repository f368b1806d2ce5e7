//! The priority queue of the windows that have a change to take in.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbreak_core::{Point, Rect};

use crate::field::{STRIDE, windows};
use crate::memory::refill;
use crate::{Error, WALL};

#[derive(Clone, Debug, Default)]
pub(super) struct WindowQueue {
    /// The top left cell of the first window, and the windows in a row.
    first: Point,
    across: usize,
    /// For each window, its key if it is queued, and otherwise infinity.
    keys: Vec<f64>,
    /// The bits of each key, and its window. Floats from 0 up are in the order of their bits.
    order: BinaryHeap<Reverse<(u64, u32)>>,
}

impl WindowQueue {
    /// Empties it, for the windows within these `bounds`.
    pub(super) fn reset(&mut self, bounds: Rect) -> Result<(), Error> {
        for Reverse((_, window)) in self.order.drain() {
            self.keys[window as usize] = WALL;
        }
        let [across, down] = windows(bounds.width, bounds.height);
        self.first = bounds.first;
        self.across = across;
        if self.keys.len() < across * down {
            refill(&mut self.keys, across * down, WALL)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub(super) fn reserve(&mut self, windows: usize) -> Result<(), Error> {
        Ok(self.order.try_reserve(windows)?)
    }

    #[inline]
    pub(super) fn add(&mut self, corner: Point, key: f64) {
        let window =
            (corner.y - self.first.y) / STRIDE * self.across + (corner.x - self.first.x) / STRIDE;
        if key < self.keys[window] {
            self.keys[window] = key;
            self.order.push(Reverse((key.to_bits(), window as u32)));
        }
    }

    #[inline]
    fn corner(&self, window: usize) -> Point {
        Point::new(
            self.first.x + window % self.across * STRIDE,
            self.first.y + window / self.across * STRIDE,
        )
    }

    /// The least key, and its window.
    #[inline]
    fn first(&mut self) -> Option<(f64, usize)> {
        loop {
            let &Reverse((bits, window)) = self.order.peek()?;
            if self.keys[window as usize].to_bits() == bits {
                return Some((f64::from_bits(bits), window as usize));
            }
            self.order.pop();
        }
    }

    #[inline]
    pub(super) fn least_key(&mut self) -> Option<f64> {
        self.first().map(|(key, _)| key)
    }

    /// The window that is likely to be taken next.
    #[inline]
    pub(super) fn peek(&mut self) -> Option<Point> {
        self.first().map(|(_, window)| self.corner(window))
    }

    /// The top left cell of the window with the least key, and that key.
    #[inline]
    pub(super) fn take(&mut self) -> Option<(Point, f64)> {
        let (key, window) = self.first()?;
        self.order.pop();
        self.keys[window] = WALL;
        Some((self.corner(window), key))
    }
}
