//! The inputs of one check, with the small ones first so that a failure is easy to read.

use gridbreak_core::{Case, Cell};
use gridbreak_formats::Reader;

use crate::family::{Families, LIMITS};
use crate::problem::LONGEST_SIDE;
use crate::{Problem, Test};

/// Cases that were each made for one mistake, with a space for each line end.
const ALGOSPOT_TRAPS: [&str; 9] = [
    "1,1 0",
    "2,1 00",
    "1,4 0 1 1 0",
    "4,2 0111 0010",
    // The first route to be found is not the cheapest.
    "3,2 010 000",
    "2,3 00 10 00",
    // The cheapest way goes up, left, or both.
    "5,3 01000 01010 00010",
    "3,5 000 110 000 011 000",
    "5,5 00000 11110 00000 01111 00000",
];
const JAILBREAK_TRAPS: [&str; 7] = [
    // They meet on a door.
    "3,5 **#** *$#$* *****",
    // They leave separately.
    "3,5 ***** #$*$# *****",
    // Each one's own best way is not the best for both.
    "5,5 **#** *$#** #*#** #$#** *****",
    // Floor and a door that nobody reaches.
    "4,5 *#*** *$*.* *$*** *****",
    "4,5 *#*** *$*#* *$*** *****",
    // On the border, beside a door that need not be opened.
    "2,3 $#$ ***",
    "2,2 $* *$",
];

impl Problem {
    /// Seeded inputs that aim at the mistakes that people make.
    ///
    /// Algospot's judge gives one case in each run, so it gets about 120 cases. Jailbreak's gives
    /// 100, so it gets over 1,000 in a few runs.
    pub fn tests(self, seed: u64) -> Vec<Test> {
        if self == Self::Square {
            return crate::squares::tests(seed);
        }
        let (mut families, mut tests) = (Families::new(self, seed), Vec::new());
        let traps = if self == Self::Algospot { &ALGOSPOT_TRAPS[..] } else { &JAILBREAK_TRAPS };
        let read = |trap: &&str| {
            Reader::new(trap.replace(' ', "\n").replace(',', " ").as_bytes()).next()?.ok()
        };
        tests.extend(
            self.tests_of("traps", &traps.iter().filter_map(read).collect::<Vec<_>>())
                .expect("the traps are legal"),
        );

        let mut add = |kind: &str,
                       [algospot, jailbreak]: [usize; 2],
                       draw: &dyn Fn(&mut Families, usize) -> Case| {
            let count = if self == Self::Algospot { algospot } else { jailbreak };
            let cases: Vec<_> = (0..count).map(|index| draw(&mut families, index)).collect();
            tests.extend(self.tests_of(kind, &cases).expect("a family draws only legal cases"));
        };
        let sized = |widths, heights, family: fn(&mut Families, _) -> Case| {
            move |it: &mut Families, _| {
                let size = it.size(Clone::clone(&widths), Clone::clone(&heights));
                family(it, size)
            }
        };
        let longest = || LONGEST_SIDE..=LONGEST_SIDE;
        add("dense small grids", [30, 300], &sized(2..=5, 2..=5, Families::dense));
        add("sealed pockets and doors", [0, 200], &sized(3..=5, 3..=5, Families::sealed));
        add("prisoners on the border", [0, 100], &sized(2..=6, 2..=6, Families::at_the_border));
        add("dense small grids", [40, 300], &sized(6..=14, 6..=14, Families::dense));
        add("sealed pockets and doors", [0, 200], &sized(6..=12, 6..=12, Families::sealed));
        add("winding corridors", [12, 20], &sized(7..=30, 7..=30, Families::winding));
        add("wide and tall grids", [10, 40], &|it, index| {
            let (long, short) =
                (if index < 4 { longest() } else { 20..=LONGEST_SIDE }, 1..=1 + index / 2 % 6);
            let size = if index % 2 == 0 { it.size(long, short) } else { it.size(short, long) };
            it.dense(size)
        });
        add("mixed sizes, large before small", [8, 60], &|it, index| {
            let side = [60, 25, 9, 5, 3][index % 5];
            let size = it.size(side / 2..=side, side / 2..=side);
            if index % 2 == 0 { it.dense(size) } else { it.sealed(size) }
        });
        add("the highest answers", [4, 4], &|it, index| {
            let side = [20, 30, 60, LONGEST_SIDE][index];
            let size = it.size(side..=side, side..=side);
            it.costliest(size)
        });
        add("winding corridors", [2, 2], &sized(longest(), longest(), Families::winding));
        add(LIMITS, [3, 3], &|it, index| {
            let size = it.size(longest(), longest());
            match [Cell::Floor, Cell::Door].get(index) {
                Some(&cell) => it.filled(size, cell),
                None => it.corridor(size, Cell::Floor),
            }
        });
        add("the largest input", [3, 100], &sized(longest(), longest(), Families::dense));
        tests
    }
}

#[cfg(test)]
mod tests {
    use super::{ALGOSPOT_TRAPS, JAILBREAK_TRAPS};
    use crate::Problem;

    #[test]
    fn the_suite_reaches_the_limits_whatever_the_seed() {
        for seed in 0..3 {
            for (problem, traps, highest, cells) in [
                (Problem::Algospot, ALGOSPOT_TRAPS.len(), 197, 10_000),
                (Problem::Jailbreak, JAILBREAK_TRAPS.len(), 4_849, 1_000_000),
                (Problem::Square, 5, 2_241, 156_250),
            ] {
                let tests = problem.tests(seed);
                assert_eq!(tests, problem.tests(seed));
                let of_traps = tests.iter().filter(|test| test.kind() == "traps");
                assert_eq!(of_traps.flat_map(|test| test.cases()).count(), traps);
                assert_eq!(tests.iter().flat_map(|test| test.answers()).max(), Some(&highest));
                let last = tests[tests.len() - 1].cases();
                assert_eq!(
                    last.iter().map(|case| case.grid().size().cells()).sum::<usize>(),
                    cells
                );
            }
        }
    }
}
