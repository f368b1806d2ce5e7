//! Finding the jump points that can be seen from a cell.
//!
//! ```text
//! . . . / > > > > *      In empty space there are many shortest ways to a cell. A scan takes only the one
//! . . / > > > > > *      that has its diagonal steps first. So from each cell of the diagonal it makes two
//! . / > > J . . . *      runs, of which one is drawn here, and it comes to no cell twice.
//! S > > * . . . . *
//! ```

use crate::UniformMap;
use crate::compass::{Diagonal, Heading, Xy};

/// The diagonal steps that one call of [`Scanner::scan`] takes at most. On maps of games, 8 and 32 are both a tenth slower.
pub(crate) const STRETCH: usize = 16;

/// Runs and scans on a map. They may also stop at a goal, as if that were a jump point.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    map: &'a UniformMap,
    /// The goal's place in each plane. With no goal it is 0, which no run comes to.
    goal: [usize; 4],
}

impl<'a> Scanner<'a> {
    #[inline]
    pub(crate) fn new(map: &'a UniformMap, goal: Option<Xy>) -> Self {
        Self {
            map,
            goal: Heading::ALL.map(|heading| goal.map_or(0, |goal| map.plane(heading).place(goal))),
        }
    }

    /// The steps of a run from a `place`, and whether it ends on an open cell.
    #[inline]
    fn run_from(&self, place: usize, heading: Heading) -> (usize, bool) {
        let plane = self.map.plane(heading);
        // A goal that is behind, or in another line, is further in bits than the wall that ends this line.
        let steps = plane.run(place).min(self.goal[heading as usize].wrapping_sub(place));
        (steps, plane.open.get(place + steps))
    }

    /// The jump point at which a run `from` a cell ends, unless it ends at a wall.
    #[inline]
    pub(crate) fn run(&self, from: Xy, heading: Heading) -> Option<Xy> {
        let (steps, is_open) = self.run_from(self.map.plane(heading).place(from), heading);
        is_open.then(|| from + heading.step() * steps)
    }

    /// Scans up to a [`STRETCH`] of a `diagonal`, and tells of each jump point that is `found`, with the heading of
    /// its run. Returns the steps that it took.
    #[inline]
    pub(crate) fn scan(
        &self,
        from: Xy,
        diagonal: Diagonal,
        mut found: impl FnMut(Xy, Heading),
    ) -> usize {
        let headings = diagonal.headings();
        let planes = headings.map(|heading| self.map.plane(heading));
        let mut places = planes.map(|plane| plane.place(from));
        // Whether a run ends at a wall cannot be predicted. So every end is written down, and only the open ones are counted.
        let (mut ends, mut count) = ([(0, 0, 0); 2 * STRETCH], 0);
        let mut steps = 0;
        let mut are_sides_open =
            planes[0].open.get(places[0] + 1) & planes[1].open.get(places[1] + 1);
        while steps < STRETCH {
            places = [0, 1].map(|side| planes[side].moved(places[side], diagonal.step()));
            if !(are_sides_open & planes[0].open.get(places[0])) {
                break;
            }
            steps += 1;
            for side in 0..2 {
                let (run, is_open) = self.run_from(places[side], headings[side]);
                ends[count % ends.len()] = (steps as u8, side as u8, run as u32);
                count += usize::from(is_open);
                // The runs pass the two cells beside the next diagonal step. Beyond the goal, a scan does not matter.
                are_sides_open &= is_open | (run > 1);
            }
        }
        for &(steps, side, run) in &ends[..count] {
            let heading = headings[usize::from(side) % 2];
            found(from + diagonal.step() * steps.into() + heading.step() * run as usize, heading);
        }
        steps
    }
}
