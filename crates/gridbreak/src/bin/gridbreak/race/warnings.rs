//! Whatever makes a race mean less than it seems to, or take longer than it was allowed.

use std::time::Duration;

use gridbreak_core::words::distinct;
use gridbreak_harness::{Entrant, POOL_CELLS, Pool, Record};

/// A warning, if the shortest possible race takes far longer than the `budget`.
pub(super) fn overrun(forecast: Duration, budget: Duration) -> Option<String> {
    let seconds = forecast.as_secs();
    (forecast.saturating_sub(budget) > budget.max(Duration::from_secs(3))).then(|| {
        let time = if seconds < 120 { format!("{seconds} seconds") } else { format!("{} minutes", seconds / 60) };
        format!(
            "warning: even five rounds will take about {time}, and --seconds allows {}; fewer cases or queries are quicker",
            budget.as_secs()
        )
    })
}

/// A note, if some of the `entrants` do not take the costs of `pool`.
pub(super) fn sitting_out(pool: &Pool, entrants: &[Entrant]) -> Option<String> {
    let names: Vec<_> =
        entrants.iter().filter(|entrant| !entrant.takes_costs(pool)).map(Entrant::name).collect();
    (!names.is_empty()).then(|| {
        format!(
            "note: {} sit out of {}: they take only doors that cost 1, and its doors cost more",
            names.join(" and "),
            pool.input().workload.escape_debug()
        )
    })
}

pub(super) fn no_control(pool: &Pool) -> String {
    format!(
        "note: {} is too slow for {} in these --seconds, and sits out",
        Entrant::control_for(pool).name(),
        pool.input().id().escape_debug()
    )
}

pub(crate) fn about(record: &Record) -> Vec<String> {
    let mut warnings = Vec::new();
    if !record.build.is_optimised() {
        warnings.push(
            "warning: this build is unoptimised, so its ranking says little; build with --release"
                .into(),
        );
    }
    if record.was_busy() {
        warnings.push(
            "warning: the machine was busy during the race; run it again with nothing else running"
                .into(),
        );
    }
    for input in record.contests().map(|rows| &rows[0].input) {
        let name = input.workload.escape_debug();
        // A new process has had no time to learn its input.
        if input.is_small() && !input.task.is_of_processes() {
            warnings.push(format!(
                "warning: {name} is so small ({} cells in distinct grids) that the CPU can memorise it, which flatters the variants that branch; {} or more are safe",
                input.distinct_cells.unwrap_or(input.cells),
                POOL_CELLS / 2
            ));
        }
        if input.no_way > 0 {
            warnings.push(format!(
                "note: in {name}, {} of {} cases have no way, so their searches end at a dead end",
                input.no_way, input.cases
            ));
        }
    }
    // A file that is raced both ways has two inputs.
    distinct(warnings)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use gridbreak_harness::{Contest, Entrant, Grids, Pool, Race, Record, Task, Textbook};

    use super::{about, overrun};

    #[test]
    fn only_a_long_overrun_is_announced() {
        let warning = |forecast| overrun(Duration::from_secs(forecast), Duration::from_secs(3));
        assert_eq!(warning(5), None);
        assert!(warning(40).unwrap().contains("about 40 seconds"));
        assert!(warning(600).unwrap().contains("about 10 minutes"));
    }

    #[test]
    fn a_busy_machine_is_named() {
        let pool = Pool::new(
            Task::Route,
            Grids::Generated {
                workload: "open".parse().unwrap(),
                size: "2x2".parse().unwrap(),
                count: 1,
            },
            None,
            1,
        )
        .unwrap();
        let contest = Contest::without_control(&pool, &[Entrant::new("", || Box::new(Textbook))]);
        let mut record =
            Record::new("race", "", Race::new().rounds(1).run(&mut [contest]).unwrap());
        for (share, is_busy) in [(1.0, false), (0.5, true)] {
            record.rows[0].cpu_share = Some(share);
            assert_eq!(about(&record).concat().contains("busy"), is_busy);
            assert!(gridbreak_report::advice(&record).starts_with("Use "));
        }
        record.rows[0].samples_ns = vec![1.0, 9.0, 1.0, 9.0, 1.0];
        assert!(gridbreak_report::advice(&record).starts_with("No verdict"));
    }
}
