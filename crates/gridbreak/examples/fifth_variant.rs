//! A queue of one's own, tested and raced against the variants.
//!
//! `cargo run --release --features race --example fifth_variant`

use std::ops::ControlFlow;

use gridbreak::Grid;
use gridbreak::queue::{Board, CLOSED, Engine, Meter, Queue};

/// One stack for the cells of this level, and one for those of the next.
#[derive(Default)]
struct Stacks {
    now: Vec<u32>,
    next: Vec<u32>,
    level: u32,
}

impl Queue for Stacks {
    fn reset(&mut self, _: &Board) {
        self.now.clear();
        self.next.clear();
        self.level = 0;
    }

    fn seed(&mut self, cell: u32, cost: u32) {
        if cost == self.level { &mut self.now } else { &mut self.next }.push(cell);
    }

    fn run(
        &mut self,
        board: &mut Board,
        limit: u32,
        meter: &mut impl Meter,
        mut settle: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Option<u32> {
        let (steps, states) = (board.steps(), board.states());
        loop {
            while let Some(cell) = self.now.pop() {
                meter.visit(self.level, self.waiting());
                for neighbour in steps.map(|step| cell.wrapping_add(step)) {
                    match std::mem::replace(&mut states[neighbour as usize], CLOSED) {
                        Grid::FLOOR => self.now.push(neighbour),
                        Grid::DOOR => self.next.push(neighbour),
                        _ => {}
                    }
                }
                if settle(cell, self.level).is_break() {
                    return Some(self.level);
                }
            }
            if self.next.is_empty() || self.level == limit {
                return None;
            }
            std::mem::swap(&mut self.now, &mut self.next);
            self.level += 1;
        }
    }

    fn waiting(&self) -> usize {
        self.now.len() + self.next.len()
    }

    fn scratch_bytes(&self) -> usize {
        (self.now.capacity() + self.next.capacity()) * size_of::<u32>()
    }
}

fn main() {
    println!("{}", gridbreak::race::<Engine<Stacks>>("stacks"));
}
