//! Every step of a ground, a row at a time, for the passes over a whole field.

use std::ops::Range;

use gridbreak_core::{Point, guard};

use super::Ground;
use super::bytes::cost_of_byte;
use crate::memory::refill;
use crate::moving::direction::Direction;
use crate::moving::edges::{CellRows, EDGES};
use crate::moving::spacing::Spacing;
use crate::{Error, Lengths, Rules, Surface, Travel};

/// A search's steps in one direction, between two runs of cells.
pub(super) struct StepRun<'a> {
    pub(super) direction: Direction,
    /// The index of the first step's start, and of its end.
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) prices: &'a [f64],
}

/// The most steps that are priced at once, so that their prices stay in the cache.
const LONGEST_RUN: usize = 1 << 10;

impl Ground {
    /// Calls `visit` with runs that hold every step which ends in some `rows`, and no other.
    #[inline(always)]
    pub(super) fn for_each_run(
        &self,
        rows: Range<usize>,
        travel: Travel,
        mut visit: impl FnMut(StepRun<'_>),
    ) -> Result<(), Error> {
        let width = self.extent().width();
        let surface = self.surface.get();
        let rules = surface.map_or(Rules::default(), Surface::rules);
        let squares = Spacing::Even(Lengths::of_squares(rules));
        let spacing = surface.map_or(&squares, |surface| &surface.spacing);
        let mut widened = Vec::new();
        let mut lengths = [0.0; LONGEST_RUN];
        let (mut there, mut back) = ([0.0; LONGEST_RUN], [0.0; LONGEST_RUN]);
        for y in rows.start..self.extent().height().min(rows.end + 1) {
            if y * width % (1 << 16) < width {
                guard::checkpoint();
            }
            // An edge joins this row to itself, or to the one above.
            let first = y.saturating_sub(1) * width;
            let cell_rows = self.cell_rows(first..(y + 1) * width, &mut widened)?;
            for edge in EDGES.into_iter().take(rules.directions().len() / 2) {
                let [down, across] = edge.offset();
                let Some(above) = y.checked_sub(down as usize) else { continue };
                let columns = usize::from(across == 1)..width - usize::from(across == -1);
                for x in columns.clone().step_by(LONGEST_RUN) {
                    let count = LONGEST_RUN.min(columns.end - x);
                    let later = y * width + x;
                    let earlier = later - cell_rows.gap(edge);
                    let run = later - first..later - first + count;
                    if let Spacing::Even(even) = spacing {
                        let length = even.of(edge);
                        cell_rows.price(edge, run, |_| length, [&mut there, &mut back]);
                    } else {
                        spacing.fill(self.extent(), edge, Point::new(x, y), &mut lengths[..count]);
                        cell_rows.price(edge, run, |at| lengths[at], [&mut there, &mut back]);
                    }
                    let back = if cell_rows.is_symmetric() { &there } else { &back };
                    let [onward, backward] = travel.order([&there[..count], &back[..count]]);
                    if rows.contains(&y) {
                        visit(StepRun {
                            direction: edge,
                            from: earlier,
                            to: later,
                            prices: onward,
                        });
                    }
                    if rows.contains(&above) {
                        visit(StepRun {
                            direction: edge.opposite(),
                            from: later,
                            to: earlier,
                            prices: backward,
                        });
                    }
                }
            }
        }
        if let Some(surface) = surface.filter(|surface| surface.wraps) {
            for_each_step_over_seam(surface, rows, travel, visit);
        }
        Ok(())
    }

    /// Some whole rows of `cells`. A grid's are `widened` first.
    #[inline(always)]
    fn cell_rows<'a>(
        &'a self,
        cells: Range<usize>,
        widened: &'a mut Vec<f64>,
    ) -> Result<CellRows<'a>, Error> {
        let stride = self.extent().width();
        if let (None, Some(grid)) = (self.surface.get(), &self.grid) {
            refill(widened, cells.len(), 0.0)?;
            for (cost, &byte) in widened.iter_mut().zip(&grid.as_bytes()[cells]) {
                *cost = cost_of_byte(byte);
            }
            return Ok(CellRows {
                rules: Rules::default(),
                stride,
                costs: widened,
                heights: None,
                moves: None,
            });
        }
        let surface = self.surface()?;
        Ok(CellRows {
            rules: surface.rules(),
            stride,
            costs: &surface.costs()[cells.clone()],
            heights: surface.heights().map(|(slope, heights)| (slope, &heights[cells.clone()])),
            moves: surface
                .moves
                .as_ref()
                .map(|moves| Direction::ALL.map(|it| &moves.plane(it)[cells.clone()])),
        })
    }
}

#[inline(always)]
fn for_each_step_over_seam(
    surface: &Surface,
    rows: Range<usize>,
    travel: Travel,
    mut visit: impl FnMut(StepRun<'_>),
) {
    let width = surface.extent().width();
    for y in rows {
        for &back in surface.rules().directions().iter().filter(|it| it.offset()[1] != 0) {
            let end = Point::new(if back.offset()[1] < 0 { 0 } else { width - 1 }, y);
            if let Some((start, price)) =
                surface.cost(end).and_then(|_| surface.step(end, back, travel.reversed()))
            {
                visit(StepRun {
                    direction: back.opposite(),
                    from: start.y * width + start.x,
                    to: y * width + end.x,
                    prices: &[price],
                });
            }
        }
    }
}
