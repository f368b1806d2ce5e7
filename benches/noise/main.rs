//! How far this machine's rankings can be trusted. Opt-in: `cargo bench --bench noise`. Nothing is
//! recorded.

mod coverage;
mod twins;

use std::time::Duration;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [flag, workload, seconds] = &arguments[..]
        && flag == coverage::ONE_RACE
    {
        return coverage::race(workload.parse()?, Duration::from_secs(seconds.parse()?));
    }
    let is_test = arguments.iter().any(|argument| argument == "--test");
    let (runs, seconds, rounds) = if is_test { (2, 0, 1) } else { (10, 3, 21) };
    coverage::run(runs, seconds)?;
    twins::run(rounds)
}
