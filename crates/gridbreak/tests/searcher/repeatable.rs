//! The same calls give the same answers, and only an edit or `prepare` changes a later one.

use std::num::NonZeroUsize;

use gridbreak::surface::Prepared;
use gridbreak::{Error, Extent, Ground, Point, Reach, Route, Rules, Searcher, Start, WALL};
use rand::{RngExt, SeedableRng};

use crate::{Random, one_of, point};

/// The costs and the rules of each kind of ground. Routes tie on all of them.
const KINDS: [(&[f64], Rules); 5] = [
    (&[1.0, 2.0, 3.0, 9.0], FOUR),
    (&[2.0, 2.0, 2.0, 2.0, 2.0, WALL], FOUR),
    (&[0.1, 0.1, 0.1, 0.1, 0.1, WALL], FOUR),
    (&[0.1, 0.2, 0.3, 0.7], FOUR),
    (&[1.0, 1.0, 1.0, 1.0, WALL], Rules::OCTILE),
];
const FOUR: Rules = Rules { diagonal: None, ..Rules::OCTILE };

fn ground(random: &mut Random, side: usize, (palette, rules): (&[f64], Rules)) -> Ground {
    let costs = (0..side * side).map(|_| one_of(random, palette)).collect();
    Ground::new(Extent::new(side, side).unwrap(), costs, rules).unwrap()
}

fn pairs(random: &mut Random, ground: &Ground, count: usize) -> Vec<[Point; 2]> {
    (0..count).map(|_| [(); 2].map(|()| point(random, ground.extent()))).collect()
}

#[derive(Debug, PartialEq)]
enum Answer {
    Routes(Vec<Option<Route>>),
    Costs(Vec<f64>),
}

/// Runs the sequence of calls that a `seed` gives, and calls `between` before each.
fn answers(
    seed: u64,
    side: usize,
    kind: (&[f64], Rules),
    threads: usize,
    mut between: impl FnMut(&mut Searcher, &Ground),
) -> Vec<Answer> {
    let random = &mut Random::seed_from_u64(seed);
    let mut ground = ground(random, side, kind);
    let mut searcher = Searcher::default().threads(NonZeroUsize::new(threads));
    // One cell is the cheapest for a while, and so sets A*'s heuristic.
    let corner = Point::new(0, 0);
    ground.set(corner, kind.0[0] / 2.0).unwrap();
    let mut answers = Vec::new();
    for step in 0..10 {
        between(&mut searcher, &ground);
        match (step, random.random_range(0..4)) {
            (0, _) => ground.set(corner, WALL).unwrap(),
            (5, _) | (_, 0) => searcher.prepare(&ground).unwrap(),
            (_, 1) => ground.set(point(random, ground.extent()), one_of(random, kind.0)).unwrap(),
            (_, 2) => ground.set(point(random, ground.extent()), WALL).unwrap(),
            _ => {
                let count = if side < 500 { one_of(random, &[10, 400]) } else { 10 };
                answers.push(Answer::Costs(
                    searcher.costs(&ground, &pairs(random, &ground, count)).unwrap(),
                ));
            }
        }
        let pairs = pairs(random, &ground, 4);
        let mut routes = searcher.routes(&ground, &pairs).unwrap();
        let [start, goal] = pairs[0];
        routes.push(
            searcher.route(&ground, [Start { point: start, cost: 0.5 }], &[goal], None).unwrap(),
        );
        answers.push(Answer::Routes(routes));
        answers.push(Answer::Costs(searcher.costs(&ground, &pairs).unwrap()));
    }
    answers
}

#[test]
fn one_sequence_gives_the_same_cells_on_any_number_of_threads() {
    // The large grounds have their fields shared among the threads, and so their landmarks too.
    let grounds =
        KINDS.map(|kind| (250, kind)).into_iter().chain([(730, KINDS[0]), (730, KINDS[4])]);
    for (seed, (side, kind)) in (1..).zip(grounds) {
        let [one, three] = [1, 3].map(|threads| answers(seed, side, kind, threads, |_, _| {}));
        assert!(one == three, "seed {seed}");
    }
}

#[test]
fn no_question_changes_a_later_answer() {
    let random = &mut Random::seed_from_u64(0);
    for (seed, kind) in (11..).zip(KINDS.repeat(2)) {
        let mut step = 0;
        let asking = answers(seed, 120, kind, 2, |searcher, ground| {
            // The first is enough to be worth preparing for, and the second makes a grid's surface.
            if step % 3 == 0 {
                searcher.costs(ground, &pairs(random, ground, 600)).unwrap();
            }
            let start = Start { point: point(random, ground.extent()), cost: 0.25 };
            searcher.field(ground, [start], Reach::default()).unwrap();
            step += 1;
        });
        assert!(asking == answers(seed, 120, kind, 2, |_, _| {}), "seed {seed}");
    }
}

/// Whether preparing has work left to do, which a searcher that stops at once shows.
fn has_to_build(ground: &Ground) -> bool {
    Searcher::default().stop_when(|| true).prepare(ground) == Err(Error::Stopped)
}

#[test]
fn what_costs_builds_serves_routes_only_after_prepare_and_is_dropped_by_any_edit() {
    let random = &mut Random::seed_from_u64(2);
    let gets_labels = (&[1.0, 1.0, WALL][..], Rules::OCTILE);
    for (kind, count, builds) in [
        (gets_labels, 300, false),
        (gets_labels, 20_000, true),
        (KINDS[0], 300, false),
        (KINDS[4], 20, false),
        (KINDS[4], 1500, true),
    ] {
        let ground = ground(random, 300, kind);
        Searcher::default().costs(&ground, &pairs(random, &ground, count)).unwrap();
        assert!(!ground.is_prepared() && Prepared::of(&ground).is_none());
        assert_eq!(has_to_build(&ground.clone()), !builds, "{kind:?} and {count}");

        let mut edited = ground.clone();
        let open = ground.extent().samples().find(|&cell| ground.cost(cell).is_some()).unwrap();
        edited.set(open, WALL).unwrap();
        assert!(has_to_build(&edited));
    }
}

#[test]
fn a_grid_keeps_landmarks_only_where_they_help_and_remembers_either_way() {
    let random = &mut Random::seed_from_u64(3);
    let extent = Extent::new(301, 301).unwrap();
    let is_wall = |Point { x, y }: Point| y % 2 == 1 && x != 300 * (1 - y / 2 % 2);
    let corridor = (0..extent.cells())
        .map(|index| if is_wall(extent.point(index)) { WALL } else { (2 + index % 2) as f64 });
    let corridor = Ground::new(extent, corridor.collect(), Rules::default()).unwrap();
    for (mut ground, helps) in [(ground(random, 301, KINDS[0]), true), (corridor, false)] {
        assert!(has_to_build(&ground));
        Searcher::default().prepare(&ground).unwrap();
        ground.set(Point::new(0, 0), 200.0).unwrap();
        assert_eq!(Prepared::of(&ground).is_some(), helps);
        assert!(ground.is_prepared() && !has_to_build(&ground));
        // It is now a surface, where landmarks always help.
        ground.set(Point::new(0, 0), 200.5).unwrap();
        Searcher::default().prepare(&ground).unwrap();
        assert!(Prepared::of(&ground).is_some());
    }
}
