//! Rung 6: a `u64` for each square of 8x8 cells, as for a route. A search no longer writes a cost for each cell.
//! It lists what it reached at each level, and only the cells that all three reached are priced.

use std::{iter, mem};

use gridbreak::{Grid, Point};

use crate::ladder::bits::{Tiles, around, neighbours};

/// What a search reached.
struct Found {
    /// For each tile, its cells.
    cells: Vec<u64>,
    /// A tile, some of its cells, and their cost.
    visits: Vec<(usize, u64, u32)>,
    /// Its last level, unless a prisoner found no way out.
    last: Option<u32>,
}

pub(super) fn cost(grid: &Grid, prisoners: [Point; 2]) -> Option<u32> {
    let mut tiles = Tiles::of(grid);
    let prisoners = prisoners.map(|prisoner| tiles.place(prisoner));
    for (tile, cell) in prisoners {
        tiles.floor[tile] |= cell;
        tiles.doors[tile] &= !cell;
    }
    let border = border(grid, &tiles);
    let [first, second] =
        prisoners.map(|start| search(tiles.clone(), iter::once(start), &border, None));
    let apart = first.last? + second.last?;
    let sooner_exit = first.last.min(second.last);
    if sooner_exit == Some(0) {
        return Some(apart);
    }
    let outside = search(tiles.clone(), border.iter().copied().enumerate(), &border, sooner_exit);

    let common = |tile: usize| outside.cells[tile] & first.cells[tile] & second.cells[tile];
    let mut sums = vec![[0; 64]; border.len()];
    for &(tile, cells, cost) in [&outside, &first, &second].iter().flat_map(|found| &found.visits) {
        bits(cells & common(tile)).for_each(|bit| sums[tile][bit] += cost);
    }
    let price =
        |tile: usize, bit: usize| sums[tile][bit] - 2 * (tiles.doors[tile] >> bit & 1) as u32;
    let prices =
        (0..sums.len()).flat_map(|tile| bits(common(tile)).map(move |bit| price(tile, bit)));
    prices.chain([apart]).min()
}

fn bits(mut cells: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let bit = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(bit)
    })
}

/// For each tile, its cells on the grid's border.
fn border(grid: &Grid, tiles: &Tiles) -> Vec<u64> {
    let last = grid.size().bottom_right();
    let rows = (0..=last.x).flat_map(|x| [Point::new(x, 0), Point::new(x, last.y)]);
    let columns = (0..=last.y).flat_map(|y| [Point::new(0, y), Point::new(last.x, y)]);
    let mut border = vec![0; tiles.floor.len()];
    rows.chain(columns)
        .map(|point| tiles.place(point))
        .for_each(|(tile, cell)| border[tile] |= cell);
    border
}

/// The cells of one kind that are not yet reached, and those that wait for a visit.
struct Frontier {
    unreached: Vec<u64>,
    waiting: Vec<u64>,
    stack: Vec<usize>,
}

impl Frontier {
    fn new(unreached: Vec<u64>) -> Self {
        Self { waiting: vec![0; unreached.len()], unreached, stack: Vec::new() }
    }

    #[inline]
    fn offer(&mut self, tile: usize, cells: u64) {
        let new = cells & self.unreached[tile];
        if new != 0 && self.waiting[tile] == 0 {
            self.stack.push(tile);
        }
        self.unreached[tile] ^= new;
        self.waiting[tile] |= new;
    }
}

/// Searches up to the `last` level. A prisoner has none until the `border` is reached.
fn search(
    tiles: Tiles,
    starts: impl Iterator<Item = (usize, u64)>,
    border: &[u64],
    last: Option<u32>,
) -> Found {
    let mut found = Found { cells: vec![0; border.len()], visits: Vec::new(), last };
    let mut now = Frontier::new(tiles.floor);
    let mut later = Frontier::new(tiles.doors);
    for (tile, cells) in starts {
        now.offer(tile, cells);
        later.offer(tile, cells);
    }
    for cost in 0..=last.unwrap_or(u32::MAX) {
        while let Some(tile) = now.stack.pop() {
            let mut cells = mem::take(&mut now.waiting[tile]);
            while let new @ 1.. = around(cells) & now.unreached[tile] {
                cells |= new;
                now.unreached[tile] ^= new;
            }
            if found.last.is_none() && cells & border[tile] != 0 {
                found.last = Some(cost);
                if cost == 0 {
                    return found;
                }
            }
            found.cells[tile] |= cells;
            found.visits.push((tile, cells, cost));
            for (tile, next) in neighbours(tile, cells, tiles.stride) {
                now.offer(tile, next);
                later.offer(tile, next);
            }
        }
        if later.stack.is_empty() || found.last == Some(cost) {
            break;
        }
        mem::swap(&mut now.stack, &mut later.stack);
        mem::swap(&mut now.waiting, &mut later.waiting);
    }
    found
}
