//! How often the intervals of a race hold, over races that are separate processes.

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use gridbreak_benches::{entrants, pool, standard_size};
use gridbreak_harness::{Contest, Race, Ratio, Record, Row, Task, median};
use gridbreak_workloads::Workload;

/// The flag with which this program runs itself for one race.
pub(crate) const ONE_RACE: &str = "--one-race";
const WORKLOADS: [&str; 3] = ["random-50", "rooms", "maze"];

/// Races as `gridbreak race --json` does.
pub(crate) fn race(workload: Workload, budget: Duration) -> Result<()> {
    let contest = Contest::new(&pool(Task::Route, workload, standard_size(), 1), &entrants());
    let rows = Race::new().rounds(usize::MAX).budget(budget).run(&mut [contest])?;
    print!("{}", Record::new("race", "", rows).to_json());
    Ok(())
}

pub(crate) fn run(runs: usize, seconds: u64) -> Result<()> {
    let mut records = WORKLOADS.map(|_| Vec::new());
    for _ in 0..runs {
        for (workload, records) in WORKLOADS.iter().zip(&mut records) {
            let race = Command::new(std::env::current_exe()?)
                .args([ONE_RACE, workload, &seconds.to_string()])
                .output()?;
            ensure!(race.status.success(), "{}", String::from_utf8_lossy(&race.stderr));
            records.push(Record::from_json(race.stdout)?.rows);
        }
    }
    let (mut held, mut widths) = (0, Vec::new());
    for runs in &records {
        // The lead may change hands, so every run is divided by the first one's fastest variant.
        let base = runs[0].iter().position(|row| row.interval == [1.0; 2]).unwrap_or(0);
        for solver in (0..runs[0].len()).filter(|&solver| solver != base) {
            let ratio =
                |rows: &Vec<Row>| Ratio::of(&rows[solver].samples_ns, &rows[base].samples_ns);
            let ratios: Vec<_> = runs.iter().map(ratio).collect();
            let truth = median(&Vec::from_iter(ratios.iter().map(|ratio| ratio.median)));
            held += ratios.iter().filter(|ratio| (ratio.low..=ratio.high).contains(&truth)).count();
            widths
                .extend(ratios.iter().map(|ratio| 50.0 * (ratio.high - ratio.low) / ratio.median));
        }
    }
    println!("{held} of {} intervals hold the median of {runs} separate runs.", widths.len());
    println!("The typical interval is ±{:.1}%.", median(&widths));
    Ok(())
}
