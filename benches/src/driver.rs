//! Running a benchmark from its command line to its record.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use criterion::{BenchmarkFilter, Criterion, SamplingMode};
use gridbreak::SimdLevel;
use gridbreak_harness::{Contest, Race, Record, Row};

use crate::Lineup;
use crate::headline::{race_headline, with_shared_libraries};
use crate::invocation::{Filter, Mode, has_baseline};
use crate::publish::Repository;

/// A slow machine runs fewer rounds, so that `cargo bench` still ends within eight minutes.
const RACE_BUDGET: Duration = Duration::from_secs(300);

const ON_BASELINES: &str = "Criterion timed its baseline in another run, so the changes that it reports include the \
    machine's drift. To judge a change, race the two builds side by side: gridbreak race --against OLD_BINARY --workload standard";

const SAMPLES: u32 = 10;
/// What criterion gets for a benchmark in a full run, unless its cases are too slow for that.
const QUICK_LOOK: Duration = Duration::from_millis(50);

fn arguments() -> Vec<String> {
    std::env::args().skip(1).collect()
}

/// Criterion's defaults would take hours. Flags still override these. A full run has 500 benchmarks,
/// and its record comes from the race, so there criterion takes only a few samples.
fn criterion(mode: Mode) -> Criterion {
    let (warm_up_ms, measurement) =
        if mode == Mode::Full { (10, QUICK_LOOK) } else { (40, 3 * QUICK_LOOK) };
    let criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(warm_up_ms))
        .measurement_time(measurement)
        .sample_size(SAMPLES as usize)
        .nresamples(2_000);
    // Left alone, it would plot with any gnuplot that it finds.
    if cfg!(feature = "plots") { criterion } else { criterion.without_plots() }
}

/// The time in which the entry called `name` can give criterion its samples, all of one length.
/// Criterion warns unless a sample holds two cases, so this leaves room for four.
fn time_for_samples(contest: &mut Contest, name: &str) -> Duration {
    let start = Instant::now();
    contest.time_alone(name, 2).unwrap_or_else(|wrong| fail(&wrong));
    QUICK_LOOK.max(2 * SAMPLES * start.elapsed())
}

/// Gives entries to criterion, for its statistics, baselines and profiles: those that a filter
/// names, or with no filter the main ones. Then races every contest that the filter lets through,
/// for the ranking and the record.
///
/// # Errors
/// If an answer is wrong, or the record cannot be written.
pub fn with_criterion(benchmark: &str, lineups: &[Lineup]) -> Result<()> {
    let (mode, filter) = (Mode::of(&arguments()), Filter::of(&arguments())?);
    if mode == Mode::Nothing {
        return Ok(());
    }
    if let Some(miss) = filter.miss(benchmark, lineups.iter()) {
        eprintln!("{miss}");
        return Ok(());
    }
    let mut criterion =
        criterion(mode).configure_from_args().with_benchmark_filter(BenchmarkFilter::AcceptAll);
    let (is_measured, mut contests) = (matches!(mode, Mode::Partial | Mode::Full), Vec::new());
    for lineup in lineups {
        let (mut names, mut contest) = (filter.names(lineup), None);
        let named = if filter.is_given() || !is_measured { names.clone() } else { Vec::new() };
        if is_measured && !names.is_empty() {
            contest = Some(lineup.build(&named));
            if !lineup.is_for_criterion && !filter.is_given() {
                names.clear();
            }
        }
        let mut group = criterion.benchmark_group(&lineup.id);
        for name in names {
            // In any other run, criterion's own flags decide.
            if let (Mode::Full, Some(contest)) = (mode, &mut contest) {
                group
                    .sampling_mode(SamplingMode::Flat)
                    .measurement_time(time_for_samples(contest, name));
            }
            group.bench_function(name, |bencher| {
                let contest: &mut Contest = contest.get_or_insert_with(|| lineup.build(&named));
                bencher.iter_custom(|count| {
                    contest.time_alone(name, count).unwrap_or_else(|wrong| fail(&wrong))
                });
            });
        }
        group.finish();
        contests.extend(contest.filter(|_| is_measured));
    }
    criterion.final_summary();
    if !is_measured {
        return Ok(());
    }
    eprintln!("Racing {} contests in interleaved rounds", contests.len());
    // The headline's pools are large, and get fewer rounds.
    let (mut large, mut small): (Vec<_>, Vec<_>) =
        contests.into_iter().partition(|contest| contest.input().situation.is_some());
    let rows = Race::new().budget(RACE_BUDGET).show_progress().run(&mut small)?;
    conclude(benchmark, [with_shared_libraries(&rows), race_headline(&mut large)?].concat(), mode)?;
    if has_baseline(&arguments()) {
        println!("{ON_BASELINES}");
    }
    Ok(())
}

/// Criterion's closure cannot return an error.
fn fail(error: &dyn std::error::Error) -> ! {
    eprintln!("Error: {error}");
    std::process::exit(1)
}

/// Races contests that are too slow for criterion, one set at a time so that memory stays small.
/// A filter keeps the contests of which it names an entry.
///
/// # Errors
/// If an option is unknown, an answer is wrong, or the record cannot be written.
pub fn without_criterion(benchmark: &str, sets: &[Vec<Lineup>], rounds: usize) -> Result<()> {
    let (arguments, mut rows) = (arguments(), Vec::new());
    let is_unknown = |it: &&String| {
        it.starts_with('-')
            && !["--bench", "--list", "--test", "--exact", "--ignored"].contains(&it.as_str())
    };
    if let Some(unknown) = arguments.iter().find(is_unknown) {
        bail!("{benchmark} takes a filter, --exact, --list or --test, but not {unknown}");
    }
    let (mode, filter) = (Mode::of(&arguments), Filter::of(&arguments)?);
    if let Some(miss) = filter.miss(benchmark, sets.iter().flatten()) {
        bail!(miss);
    }
    for set in sets {
        let mut chosen = set.iter().filter(|lineup| !filter.names(lineup).is_empty());
        match mode {
            Mode::Nothing => {}
            Mode::List => chosen.for_each(|lineup| println!("{}: benchmark", lineup.id)),
            Mode::Exercise => {
                if let Some(smallest) = chosen.next() {
                    Race::new().rounds(1).run(&mut [smallest.build(&[])])?;
                    println!("Testing {}: success", smallest.id);
                }
            }
            Mode::Partial | Mode::Full => {
                let mut contests: Vec<_> = chosen
                    .inspect(|lineup| eprintln!("Preparing {}", lineup.id))
                    .map(|lineup| lineup.build(&[]))
                    .collect();
                rows.extend(Race::new().rounds(rounds).show_progress().run(&mut contests)?);
            }
        }
    }
    if rows.is_empty() { Ok(()) } else { conclude(benchmark, rows, mode) }
}

fn conclude(benchmark: &str, rows: Vec<Row>, mode: Mode) -> Result<()> {
    let record = Record::new(benchmark, SimdLevel::default().name(), rows);
    let repository = Repository::this_one();
    // The record is kept before anything else can fail.
    let kept = repository.keep(&record)?;
    println!("\n{}", gridbreak_report::ranking(&record));
    if record.was_busy() {
        eprintln!("warning: the machine was busy during the run");
    }
    println!("Record: {kept}");
    if mode == Mode::Full && record.build.is_optimised() {
        println!("Page: {}", repository.publish(&record)?);
    }
    Ok(())
}

#[cfg(all(test, unix, not(feature = "plots")))]
mod tests {
    use std::os::unix::fs::PermissionsExt;
    use std::process::Command;
    use std::{env, fs};

    #[test]
    fn a_slow_entry_gets_the_time_for_two_cases_in_each_sample() {
        use gridbreak_harness::{Contest, Role, Task};
        let pause = std::time::Duration::from_millis(20);
        let pool = crate::pool(Task::Route, "open".parse().unwrap(), crate::standard_size(), 1);
        let mut contest = Contest::empty(pool.input().clone());
        contest.enter("slow", Role::Variant, [None::<u32>].into(), move |_, _| {
            std::thread::sleep(pause)
        });
        assert!(super::time_for_samples(&mut contest, "slow") >= 2 * super::SAMPLES * pause);
    }

    /// Runs itself again, with a stand-in for gnuplot on its path.
    #[test]
    fn gnuplot_is_not_asked_to_plot() {
        if env::var_os("CRITERION_HOME").is_some_and(|home| Some(home) == env::var_os("PATH")) {
            super::criterion(super::Mode::Full)
                .bench_function("clock", |bencher| bencher.iter(std::time::Instant::now));
            return;
        }
        let folder = tempfile::tempdir().unwrap();
        let gnuplot = folder.path().join("gnuplot");
        fs::write(&gnuplot, "#!/bin/sh\necho gnuplot 5.4 patchlevel 4\n").unwrap();
        fs::set_permissions(gnuplot, fs::Permissions::from_mode(0o755)).unwrap();
        let run = Command::new(env::current_exe().unwrap())
            .arg("gnuplot_is_not_asked_to_plot")
            .envs([("PATH", folder.path()), ("CRITERION_HOME", folder.path())])
            .output()
            .unwrap();
        assert!(run.status.success(), "{run:?}");
        assert!(folder.path().join("clock/new").exists());
        assert!(!folder.path().join("clock/report").exists());
    }
}
