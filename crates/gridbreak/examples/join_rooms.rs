//! Digs tunnels that join all the rooms of a cave, through as little rock as is easily found.
//!
//! `cargo run --release --example join_rooms -- 1024x1024 > cave.txt`
//!
//! To ask [`Plan::nearest`] for one room after another would search the cave once for each. Here
//! one field, from all rooms at once, serves them all:
//!
//! 1. Every cell belongs to the room from which it is cheapest to reach.
//! 2. Where two cells of different rooms touch, there is a candidate: a tunnel from each room.
//! 3. The cheapest candidates that join something new are dug (Kruskal's algorithm).
//!
//! That is Mehlhorn's method. Its answer is good, and not always the least: three rooms may do
//! better to share a junction in the rock. It never digs over twice the least, and to find the least
//! is the Steiner tree problem, for which no fast way is known.
//!
//! [`Plan::nearest`]: gridbreak::Plan::nearest

use std::error::Error;
use std::io::Write;
use std::time::Instant;

use gridbreak::{Auto, Cell, Distances, Grid, Point, Side, Size, Solver, Source};

fn main() -> Result<(), Box<dyn Error>> {
    let cave = cave(std::env::args().nth(1).as_deref().unwrap_or("72x24").parse()?);
    let start = Instant::now();
    let (tunnels, rooms) = join(&cave)?;
    let time = start.elapsed();

    let mut map = cave.to_string().into_bytes();
    for cell in &tunnels {
        map[cell.y * (cave.size().width() + 1) + cell.x] = b'+';
    }
    std::io::stdout().write_all(&map)?;
    eprintln!("Joined {rooms} rooms by digging {} cells (+), in {time:.1?}.", tunnels.len());
    Ok(())
}

/// Noise, smoothed by majority. Rock is a door: it costs 1 to dig.
fn cave(size: Size) -> Grid {
    let mut state = 1_u64;
    let mut cave = Grid::from_fn(size, |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        if (state >> 33) % 100 < 54 { Cell::Door } else { Cell::Floor }
    });
    for _ in 0..3 {
        cave = Grid::from_fn(size, |Point { x, y }| {
            let around = (0..9)
                .map(|at| Point::new((x + at % 3).wrapping_sub(1), (y + at / 3).wrapping_sub(1)));
            let floor = around.filter(|&cell| cave.get(cell) == Some(Cell::Floor)).count();
            if floor >= 5 { Cell::Floor } else { Cell::Door }
        });
    }
    cave
}

/// The cells to dig, and the number of rooms.
fn join(cave: &Grid) -> Result<(Vec<Point>, usize), gridbreak::Error> {
    let size = cave.size();
    let index = |cell: Point| cell.y * size.width() + cell.x;
    let (mut owners, mut cells, sources) = rooms(cave);
    let mut field = Distances::new();
    Auto::new().field(cave, &sources, None, &mut field)?;
    let cost = |cell: Point| field.as_slice()[index(cell)];

    // A cell of rock belongs to the room of some neighbour that costs 1 less.
    let mut taken = 0;
    while let Some(&cell) = cells.get(taken) {
        taken += 1;
        for next in Side::ALL.map(|side| cell.beside(side)) {
            if field.get(next) == Some(cost(cell) + 1) && owners[index(next)].is_none() {
                owners[index(next)] = owners[index(cell)];
                cells.push(next);
            }
        }
    }
    let back = |cell: Point| {
        let is_before =
            |&it: &Point| cost(it) < cost(cell) && owners[index(it)] == owners[index(cell)];
        size.neighbours(cell).find(is_before)
    };

    let mut candidates = Vec::new();
    for cell in size.points() {
        for other in [Side::East, Side::South].map(|side| cell.beside(side)) {
            if size.index(other).is_ok_and(|at| owners[at] != owners[index(cell)]) {
                candidates.push([cell, other]);
            }
        }
    }
    candidates.sort_by_cached_key(|&[a, b]| cost(a) + cost(b));

    let (mut leaders, mut tunnels) = (Vec::from_iter(0..sources.len() as u32), Vec::new());
    for pair in candidates {
        let [a, b] = pair.map(|cell| leader(&mut leaders, owners[index(cell)].unwrap_or(0)));
        if a != b {
            leaders[a as usize] = b;
            let ways =
                pair.into_iter().flat_map(|end| std::iter::successors(Some(end), |&it| back(it)));
            tunnels.extend(ways.filter(|&cell| cost(cell) > 0));
        }
    }
    tunnels.sort_unstable();
    tunnels.dedup();
    Ok((tunnels, sources.len()))
}

/// The room of each cell that is floor, those cells, and a source in each room.
fn rooms(cave: &Grid) -> (Vec<Option<u32>>, Vec<Point>, Vec<Source>) {
    let size = cave.size();
    let (mut owners, mut floor, mut sources) = (vec![None; size.cells()], Vec::new(), Vec::new());
    let mut stack = Vec::new();
    for first in size.points() {
        let (room, before) = (sources.len() as u32, floor.len());
        stack.push(first);
        while let Some(cell) = stack.pop() {
            let owner = &mut owners[cell.y * size.width() + cell.x];
            if owner.is_none() && cave.get(cell) == Some(Cell::Floor) {
                *owner = Some(room);
                floor.push(cell);
                stack.extend(size.neighbours(cell));
            }
        }
        if floor.len() > before {
            sources.push(Source::free(first));
        }
    }
    (owners, floor, sources)
}

/// The room that stands for all those joined to `room` so far (union-find, with path halving).
fn leader(leaders: &mut [u32], mut room: u32) -> u32 {
    while leaders[room as usize] != room {
        leaders[room as usize] = leaders[leaders[room as usize] as usize];
        room = leaders[room as usize];
    }
    room
}

#[test]
fn the_tunnels_join_every_room_and_one_wall_takes_one_cell() {
    let mut cave = cave("150x90".parse().unwrap());
    let (tunnels, before) = join(&cave).unwrap();
    tunnels.into_iter().for_each(|cell| cave.set(cell, Cell::Floor).unwrap());
    assert!(before > 20 && rooms(&cave).2.len() == 1, "{cave}");
    assert_eq!(join(&".##.\n.#..".parse().unwrap()), Ok((vec![Point::new(1, 1)], 2)));
}
