//! The contests behind the table of situations.

use std::cell::LazyCell;
use std::rc::Rc;

use gridbreak::Dial;
use gridbreak_harness::{Contest, Disagreement, Entrant, Race, Ratio, Role, Row, Situation};
use gridbreak_workloads::Workload;

use crate::Lineup;
use crate::libraries::{self, Call};
use crate::lineup::{names, with_auto};

/// The rounds for a column of twelve workloads. One round of those takes about twenty seconds.
const ROUNDS_OF_TWELVE: usize = 5;
/// The rounds in which an entry that covers the whole grid for each route makes one pass of a pool
/// of large grids. A pass in every round would take over two thirds of the time.
const ROUNDS_OF_A_SLOW_PASS: usize = 12;
/// A mean of three workloads needs more rounds than a mean of twelve.
const ROUNDS_OF_MAPS: usize = ROUNDS_OF_A_SLOW_PASS;
/// Samples of a millisecond need more still: from 11 rounds, a multiple moved by up to 20%.
const ROUNDS_OF_NEAR: usize = 3 * ROUNDS_OF_A_SLOW_PASS;

/// Every situation on each of its workloads: for the cost alone, and right after it with the route.
pub fn headline(seed: u64) -> Vec<Lineup> {
    let situations = [Situation::Corners, Situation::Anywhere, Situation::Near, Situation::Maps];
    let on_each = |situation: Situation| {
        situation
            .workloads()
            .into_iter()
            .flat_map(move |workload| columns(situation, workload, seed))
    };
    situations.into_iter().flat_map(on_each).collect()
}

fn columns(situation: Situation, workload: Workload, seed: u64) -> Vec<Lineup> {
    let pool = Rc::new(LazyCell::new(move || {
        situation.pool(workload, seed, &mut Dial::new()).expect("its own workloads have routes")
    }));
    // On a map every route costs 0, so only the route is worth asking for.
    let is_map = situation == Situation::Maps;
    let (recoveries, always): (&[bool], _) =
        if is_map { (&[true], Call::MAPS) } else { (&[false, true], &[][..]) };
    // The control has no early exit, so on a short route it takes thousands of times as long as the rest.
    let has_control = situation != Situation::Near;

    let column = |&recovery: &bool| {
        let (pool, calls) = (Rc::clone(&pool), [always, Call::ROUTE].concat());
        let mut names = names(workload, situation.size(), recovery, has_control);
        names.extend(calls.iter().map(|call| call.name().to_owned()));
        let build = move |named: &[&str]| {
            let pool = (**pool).clone();
            let pool = if recovery { pool.with_recovery().expect("it has routes") } else { pool };
            let mut entrants = with_auto();
            entrants.extend(has_control.then(Entrant::control));
            let mut contest = Contest::with_referee(&pool, &entrants, &mut Dial::new());
            if is_map {
                contest.spread_pass("textbook", ROUNDS_OF_A_SLOW_PASS);
            }
            // With no filter, the libraries' rows of the column before serve this one too.
            if recovery && !is_map && named.is_empty() {
                return contest;
            }
            let (contenders, mut calls) = (libraries::contenders(&pool, &calls), calls.clone());
            calls.retain(|it| {
                contenders.contains(it) || always.contains(it) || named.contains(&it.name())
            });
            libraries::enter(&mut contest, &pool, &calls);
            contest
        };
        let task = if recovery { "route+recovery" } else { "route" };
        let ends =
            if situation == Situation::Near { "near-16".into() } else { situation.to_string() };
        Lineup::new(format!("{task}/{ends}/{workload}/{}", situation.size()), names, build)
    };
    recoveries.iter().map(column).collect()
}

/// Races the contests of the [`headline`].
///
/// # Errors
/// At the first wrong answer.
pub fn race_headline(contests: &mut [Contest]) -> Result<Vec<Row>, Disagreement> {
    let rounds = |contest: &Contest| match contest.input().situation {
        Some(Situation::Near) => ROUNDS_OF_NEAR,
        Some(Situation::Maps) => ROUNDS_OF_MAPS,
        _ => ROUNDS_OF_TWELVE,
    };
    let mut rows = Vec::new();
    for alike in contests.chunk_by_mut(|a, b| rounds(a) == rounds(b)) {
        rows.extend(Race::new().rounds(rounds(&alike[0])).show_progress().run(alike)?);
    }
    Ok(with_shared_libraries(&rows))
}

/// A library makes the same call whether the route is wanted or not. So where the cost alone was
/// raced on the same cases in the same rounds, the contest with the route gets its libraries' samples.
pub(crate) fn with_shared_libraries(rows: &[Row]) -> Vec<Row> {
    let mut shared = Vec::new();
    for contest in rows.chunk_by(|a, b| a.input == b.input) {
        let input = &contest[0].input;
        let is_twins_call = |row: &&Row| {
            (row.role, row.input.task, row.input.recovery) == (Role::Library, input.task, false)
                && (&row.input.fingerprint, row.input.seed) == (&input.fingerprint, input.seed)
        };
        let calls: Vec<_> = rows.iter().filter(is_twins_call).collect();
        let fastest =
            contest.iter().find(|row| row.role == Role::Variant && row.interval == [1.0; 2]);
        let Some(fastest) = fastest.filter(|_| input.recovery && !calls.is_empty()) else {
            shared.extend_from_slice(contest);
            continue;
        };
        shared.extend(contest.iter().filter(|row| row.role != Role::Library).cloned());
        for mut call in calls.into_iter().cloned() {
            let ratio = Ratio::of(&call.samples_ns, &fastest.samples_ns);
            (call.input, call.ratio, call.interval) =
                (input.clone(), ratio.median, [ratio.low, ratio.high]);
            shared.push(call);
        }
    }
    shared
}

#[cfg(test)]
mod tests {
    use gridbreak::{Distances, Error, Grid, Plan, Point, Solver, Source};
    use gridbreak_harness::{Race, Role, Situation, Task};

    use super::{headline, with_shared_libraries};
    use crate::{Lineup, Rivals, standard_size};

    #[test]
    fn one_timing_of_a_library_serves_both_columns() {
        let open = "open".parse().unwrap();
        let lineups = [
            Lineup::search(Task::Route, open, standard_size(), 1, Rivals::Libraries),
            Lineup::recovery(Task::Route, open),
        ];
        let rows = Race::new().rounds(1).run(&mut lineups.map(|lineup| lineup.build(&[]))).unwrap();
        let rows = with_shared_libraries(&rows);
        let times = |recovery| {
            let calls = rows
                .iter()
                .filter(|row| row.role == Role::Library && row.input.recovery == recovery);
            calls.map(|row| &row.samples_ns).collect::<Vec<_>>()
        };
        assert_eq!((times(true).len(), times(true)), (4, times(false)));
    }

    /// Finds no route, at once. A pool's id does not depend on which of its routes are kept.
    struct Idle;

    impl Solver for Idle {
        fn field(
            &mut self,
            _: &Grid,
            _: &[Source],
            _: Option<u32>,
            _: &mut Distances,
        ) -> Result<(), Error> {
            Ok(())
        }

        fn plan(&mut self, _: &Grid, _: &[Point], _: &[Point]) -> Result<Option<Plan>, Error> {
            Ok(None)
        }
    }

    #[test]
    fn an_id_is_that_of_the_record() {
        let lineups = headline(1);
        for id in ["route+recovery/corners/open/100x100", "route/anywhere/open/100x100"] {
            let lineup = lineups.iter().find(|lineup| lineup.id == id).unwrap();
            assert_eq!(lineup.build(&[]).input().id(), id);
        }
        // To sort this pool's routes by a real solver takes half a minute.
        let id =
            Situation::Near.pool("random-50".parse().unwrap(), 1, &mut Idle).unwrap().input().id();
        assert_eq!(id, "route/near-16/random-50/1024x1024");
        assert!(lineups.iter().any(|lineup| lineup.id == id));
    }
}
