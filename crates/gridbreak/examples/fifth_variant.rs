//! A solver from outside the workspace: it passes the conformance suite, and races the four.
//!
//! `cargo run --release --example fifth_variant`

use gridbreak::{BitPacked, Cell, Distances, Error, Grid, Solver, Source, Variant};
use gridbreak_harness::{Contest, Entrant, Pool, Race, Record, Task};

/// Floods one level at a time, from a stack.
#[derive(Default)]
struct Flood;

impl Solver for Flood {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        distances.reset(grid.size());
        let mut stacks = [Vec::new(), Vec::new()]; // this level, and the next
        for source in sources {
            grid.size().index(source.point())?;
            stacks[source.cost() as usize].push(source.point());
        }
        for level in 0..=limit.unwrap_or(u32::MAX) {
            while let Some(point) = stacks[0].pop() {
                if distances.get(point).is_none() && grid.get(point) != Some(Cell::Wall) {
                    distances.set(point, level)?;
                    for next in grid.size().neighbours(point) {
                        stacks[usize::from(grid.get(next) == Some(Cell::Door))].push(next);
                    }
                }
            }
            stacks.swap(0, 1);
            if stacks[0].is_empty() {
                break;
            }
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    gridbreak_conformance::check(&mut Flood);
    println!("flood passes the conformance suite\n");

    let flood = Variant::of::<Flood>("flood", "one level at a time");
    let variants = Variant::ALL.iter().chain([&flood]);
    let entrants: Vec<_> =
        variants.map(|&it| Entrant::new(it.name(), move || it.solver())).collect();
    let pool = Pool::generated(Task::Field, "rooms".parse()?, "100x100".parse()?, 1, 50)?;
    let rows = Race::new().run(&mut [Contest::new(&pool, &entrants)])?;
    let record = Record::new("race", BitPacked::new().simd_level(), rows);
    println!("{}{}", gridbreak_report::ranking(&record), gridbreak_report::advice(&record));
    Ok(())
}
