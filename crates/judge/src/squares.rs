//! The inputs for [`Problem::Square`], whose cells have costs.

use gridbreak_core::{Case, Grid, Point, Query, Size};

use crate::family::{Families, LIMITS, is_corridor};
use crate::{Problem, Test};

/// Cases that were each made for one mistake, with a comma for each line end.
const TRAPS: [&str; 5] = [
    // The start is charged, and so is the goal.
    "5 0,0 0",
    "0 0,0 5",
    // The first route to be found is not the cheapest.
    "1 1 9,2 9 9,0 0 1",
    // The cheapest way goes up, or left.
    "0 9 0 0 0,0 9 0 9 0,0 0 0 9 0,9 9 9 9 0,9 9 9 9 0",
    "0 0 0 9 9,9 9 0 9 9,0 0 0 9 9,0 9 9 9 9,0 0 0 0 0",
];

pub(crate) fn tests(seed: u64) -> Vec<Test> {
    let (it, longest) = (&mut Families::new(Problem::Square, seed), Problem::Square.longest_side());
    let trap = |text: &str| case(text.replace(',', "\n").parse().expect("a trap is a grid"));
    let mut tests = Vec::new();
    let mut add = |kind: &str, cases: Vec<Case>| {
        tests.extend(Problem::Square.tests_of(kind, &cases).expect("the cases are legal"));
    };
    // One case alone shows a slip in the form of the output, before anything else can go wrong.
    add("traps", vec![trap(TRAPS[0])]);
    add("traps", TRAPS[1..].iter().copied().map(trap).collect());
    add("small grids", (0..200).map(|index| scattered(it, 2 + index / 25)).collect());
    add("winding corridors", (5..25).map(|side| winding(it, side, 1)).collect());
    add(
        "mixed sizes, large before small",
        (0..40).map(|index| scattered(it, [40, 17, 9, 4, 2][index % 5])).collect(),
    );
    let filled = [0, 9].map(|cost| square(longest, |_| cost));
    add(LIMITS, filled.into_iter().chain([winding(it, longest, 0)]).collect());
    add("the largest input", (0..10).map(|_| scattered(it, longest)).collect());
    tests
}

fn case(grid: Grid) -> Case {
    let query = Query::corner_to_corner(grid.size());
    Case::new(grid, query).expect("the corners are inside")
}

fn square(side: usize, mut cost: impl FnMut(Point) -> usize) -> Case {
    let size = Size::new(side, side).expect("a judge's size is within the limits");
    let costs = size.points().map(|point| cost(point) as u8).collect();
    case(Grid::from_bytes(size, costs).expect("there is a cost for each cell"))
}

fn scattered(random: &mut Families, side: usize) -> Case {
    square(side, |_| random.within(0..=9))
}

/// A corridor that costs 0, or seldom up to `costliest`, and winds to and fro between cells that cost 9.
fn winding(random: &mut Families, side: usize, costliest: usize) -> Case {
    square(side, |Point { x, y }| {
        let (across, along) = if side.is_multiple_of(2) { (x, y) } else { (y, x) };
        if is_corridor(across, along, side - 1) {
            costliest * usize::from(random.within(0..=9) == 0)
        } else {
            9
        }
    })
}
