//! The prices of a window's steps, worked out once for all its passes.
//!
//! Stored for a whole surface, they would take 64 bytes a cell.

use std::ops::Range;

use fearless_simd::{Level as Instructions, Simd, dispatch};
use gridbreak_core::Window as Bounds;

use super::kernels::Prices;
use super::row::transpose;
use super::square::{SIDE, Square};
use crate::moving::direction::Direction;
use crate::moving::edges::Patch;
use crate::{Lengths, Rules, Step, Surface, Travel};

/// Each array holds the prices of the steps there, and then of those back.
#[derive(Clone, Debug, Default)]
pub(super) struct Priced {
    upright: [Prices; 2],
    transposed: [Prices; 2],
    /// With diagonals, only the transposed view uses the edges along a row.
    along: [Square; 2],
    heights: Square,
    /// A square for each direction, if the surface has prices on its moves.
    moves: Vec<Square>,
}

impl Priced {
    /// For the window as it lies and transposed, the prices of a search's steps there and back.
    pub(super) fn price(
        &mut self,
        simd: Instructions,
        surface: &Surface,
        bounds: Bounds,
        entries: &Square,
        travel: Travel,
    ) -> [[&Prices; 2]; 2] {
        let is_level = surface.heights.is_none() && surface.moves.is_none();
        let is_symmetric = if is_level
            && surface.rules().step == Step::Mean
            && surface.spacing.len() <= 1
        {
            dispatch!(simd, simd => self.fill_means(simd, surface.rules(), surface.lengths(0), entries));
            true
        } else {
            dispatch!(simd, simd => self.fill(simd, surface, bounds, entries))
        };
        [&self.upright, &self.transposed].map(|[there, back]| {
            if is_symmetric { [there, there] } else { travel.order([there, back]) }
        })
    }

    /// Plain means are the rule of every GIS. Priced in registers, and for each view from its own cells, they make a
    /// search 1.1 times as fast as [`fill`](Self::fill) does.
    #[inline(always)]
    fn fill_means<S: Simd>(&mut self, simd: S, rules: Rules, lengths: Lengths, entries: &Square) {
        let [turned, _] = &mut self.along;
        turned.transpose_from(simd, entries);
        price_means(simd, rules, lengths, entries, &mut self.upright[0]);
        let lengths = Lengths { across: lengths.down, down: lengths.across, ..lengths };
        price_means(simd, rules, lengths, turned, &mut self.transposed[0]);
    }

    /// Says whether the prices there serve for the way back too.
    #[inline(always)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        surface: &Surface,
        bounds: Bounds,
        entries: &Square,
    ) -> bool {
        let Self { upright, transposed, along, heights, moves } = self;
        if let Some((_, plane)) = &surface.heights {
            heights.copy_plane(simd, bounds, surface.extent(), plane);
        }
        if let Some(stored) = &surface.moves {
            moves.resize(Direction::ALL.len(), Square::default());
            for (square, direction) in moves.iter_mut().zip(Direction::ALL) {
                square.copy_plane(simd, bounds, surface.extent(), stored.plane(direction));
            }
        }
        let patch = Patch {
            rules: surface.rules(),
            stride: SIDE,
            costs: &entries.0,
            heights: surface.heights.as_ref().map(|&(slope, _)| (slope, &heights.0[..])),
            moves: surface.moves.as_ref().map(|_| std::array::from_fn(|plane| &moves[plane].0[..])),
        };
        let top = bounds.first.y;
        let [there, back] = upright;
        let has_diagonals = surface.rules().diagonal.is_some();
        price_edges(
            &patch,
            surface,
            top,
            Direction::Down,
            [&mut there.straight, &mut back.straight],
        );
        if has_diagonals {
            price_edges(&patch, surface, top, Direction::Right, along.each_mut());
            price_edges(
                &patch,
                surface,
                top,
                Direction::DownRight,
                [&mut there.left, &mut back.left],
            );
            price_edges(
                &patch,
                surface,
                top,
                Direction::DownLeft,
                [&mut there.right, &mut back.right],
            );
        } else {
            price_edges(&patch, surface, top, Direction::Right, [&mut there.left, &mut back.left]);
        }

        let ways = if patch.is_symmetric() { 1 } else { 2 };
        for way in 0..ways {
            let turned = &mut transposed[way];
            if has_diagonals {
                turned.straight.transpose_from(simd, &along[way]);
                turned.left.transpose_from(simd, &upright[way].left);
                // Transposed, this edge's other cell is the lower one, and its step there is the step back.
                transpose(simd, &upright[ways - 1 - way].right.0[SIDE - 1..], &mut turned.right.0);
            } else {
                turned.straight.transpose_from(simd, &upright[way].left);
                turned.left.transpose_from(simd, &upright[way].straight);
            }
        }
        patch.is_symmetric()
    }
}

#[inline(always)]
fn price_means<S: Simd>(
    simd: S,
    rules: Rules,
    lengths: Lengths,
    entries: &Square,
    prices: &mut Prices,
) {
    for y in 0..SIDE {
        let above = entries.row(simd, y.max(1) - 1);
        let here = entries.row(simd, y);
        Step::Mean.price(above, here, lengths.down).store(prices.straight.row_mut(y));
        if rules.diagonal.is_none() {
            Step::Mean.price(here.left(), here, lengths.across).store(prices.left.row_mut(y));
            continue;
        }
        // The cell under a step's start must be open, and so must the one over its end.
        let (above, here) = if rules.cuts_corners {
            (above, here)
        } else {
            (above + here.walls(), here + above.walls())
        };
        Step::Mean.price(above.left(), here, lengths.diagonal).store(prices.left.row_mut(y));
        Step::Mean.price(above.right(), here, lengths.diagonal).store(prices.right.row_mut(y));
    }
}

/// Prices one kind of `edge` in a window whose first row is `top`.
#[inline(always)]
fn price_edges(
    patch: &Patch<'_>,
    surface: &Surface,
    top: usize,
    edge: Direction,
    [there, back]: [&mut Square; 2],
) {
    if surface.spacing.len() <= 1 {
        price_rows(patch, surface.lengths(top), 0..SIDE, edge, [there, back]);
    } else {
        for y in usize::from(edge != Direction::Right)..SIDE {
            price_rows(patch, surface.lengths(top + y), y..y + 1, edge, [there, back]);
        }
    }
}

/// The same in some `rows`. At the window's side an edge runs round into the next row, and gets a price that no
/// kernel uses.
#[inline(always)]
fn price_rows(
    patch: &Patch<'_>,
    lengths: Lengths,
    rows: Range<usize>,
    edge: Direction,
    [there, back]: [&mut Square; 2],
) {
    let [down, across] = edge.offset().map(|offset| usize::from(offset == 1));
    let cells = rows.start.max(down) * SIDE + across..rows.end * SIDE + across;
    patch.price(
        edge,
        cells.clone(),
        lengths.of(edge),
        [&mut there.0[cells.clone()], &mut back.0[cells]],
    );
}
