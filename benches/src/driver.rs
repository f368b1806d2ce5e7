//! Running a benchmark from its command line to its record.

use std::time::Duration;

use anyhow::{Result, bail};
use criterion::Criterion;
use gridbreak::BitPacked;
use gridbreak_harness::{Contest, Race, Record, Row};

use crate::Lineup;
use crate::invocation::Mode;
use crate::publish::Repository;

fn arguments() -> Vec<String> {
    std::env::args().skip(1).collect()
}

/// Gives each entry to criterion, for its statistics, baselines and profiles. Then races every
/// contest of which criterion ran any entry, for the ranking and the record.
///
/// # Errors
/// If an answer is wrong, or the record cannot be written.
pub fn with_criterion(benchmark: &str, lineups: &[Lineup]) -> Result<()> {
    // Criterion's defaults would take most of an hour. Flags still override these.
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(60))
        .measurement_time(Duration::from_millis(250))
        .sample_size(10)
        .nresamples(2_000)
        .configure_from_args();
    let mut contests = Vec::new();
    for lineup in lineups {
        // Criterion calls a closure only if the filter lets it, so only then is the pool made.
        let mut contest: Option<Contest> = None;
        let mut group = criterion.benchmark_group(&lineup.id);
        for name in &lineup.names {
            group.bench_function(name, |bencher| {
                let contest = contest.get_or_insert_with(&lineup.build);
                bencher.iter_custom(|count| {
                    contest.time_alone(name, count).unwrap_or_else(|wrong| fail(&wrong))
                });
            });
        }
        group.finish();
        contests.extend(contest);
    }
    criterion.final_summary();

    let mode = Mode::of(&arguments());
    if matches!(mode, Mode::List | Mode::Exercise) || contests.is_empty() {
        return Ok(());
    }
    eprintln!("Racing {} contests in interleaved rounds", contests.len());
    conclude(benchmark, Race::new().show_progress().run(&mut contests)?, mode)
}

/// Criterion's closure cannot return an error.
fn fail(error: &dyn std::error::Error) -> ! {
    eprintln!("Error: {error}");
    std::process::exit(1)
}

/// Races contests that are too slow for criterion, one set at a time so that memory stays small.
/// An argument keeps the contests whose id contains it.
///
/// # Errors
/// If an option is unknown, an answer is wrong, or the record cannot be written.
pub fn without_criterion(benchmark: &str, sets: &[Vec<Lineup>], rounds: usize) -> Result<()> {
    let (arguments, mut rows) = (arguments(), Vec::new());
    let (options, filters): (Vec<_>, Vec<_>) =
        arguments.iter().partition(|argument| argument.starts_with('-'));
    if let Some(unknown) =
        options.iter().find(|option| !["--bench", "--list", "--test"].contains(&option.as_str()))
    {
        bail!("{benchmark} takes a filter, --list or --test, but not {unknown}");
    }
    let mode = Mode::of(&arguments);
    for set in sets {
        let mut chosen =
            set.iter().filter(|lineup| filters.iter().all(|filter| lineup.id.contains(*filter)));
        match mode {
            Mode::List => chosen.for_each(|lineup| println!("{}: benchmark", lineup.id)),
            Mode::Exercise => {
                if let Some(smallest) = chosen.next() {
                    Race::new().rounds(1).run(&mut [(smallest.build)()])?;
                    println!("Testing {}: success", smallest.id);
                }
            }
            Mode::Partial | Mode::Full => {
                let mut contests: Vec<_> = chosen
                    .inspect(|lineup| eprintln!("Preparing {}", lineup.id))
                    .map(|lineup| (lineup.build)())
                    .collect();
                rows.extend(Race::new().rounds(rounds).show_progress().run(&mut contests)?);
            }
        }
    }
    if rows.is_empty() { Ok(()) } else { conclude(benchmark, rows, mode) }
}

fn conclude(benchmark: &str, rows: Vec<Row>, mode: Mode) -> Result<()> {
    let record = Record::new(benchmark, BitPacked::new().simd_level(), rows);
    let repository = Repository::this_one();
    // The record is kept before anything else can fail.
    let kept = repository.keep(&record)?;
    println!("\n{}", gridbreak_report::ranking(&record));
    println!("Record: {kept}");
    if mode == Mode::Full && record.build.is_optimised() {
        println!("Page: {}", repository.publish(&record)?);
    }
    Ok(())
}
