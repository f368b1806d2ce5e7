//! The `gridbreak` command. Each subcommand has its own module.

mod check;
mod compare;
mod files;
mod generate;
mod input;
mod list;
mod output;
mod play;
mod programs;
mod question;
mod race;
mod replay;
mod report;
mod show;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use gridbreak::SimdLevel;

/// The cheapest routes across mazes of doors, game maps and cost rasters, and a fair race between the solvers
#[derive(Debug, Parser)]
#[command(
    version,
    after_help = "\
Examples:
  gridbreak gen --workload maze --size 21x11 | gridbreak show
  gridbreak gen --workload hills --size 60x40 | gridbreak solve --format costs --diagonal

Exit status: 0 on success, 1 on bad input or a failed check, 2 on bad usage."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Run the vector kernels at this level, as list names it [default: the CPU's best]
    #[arg(long, global = true, value_name = "LEVEL", overrides_with = "simd", display_order = 100)]
    simd: Option<SimdLevel>,
}

#[derive(Debug, Subcommand)]
enum Command {
    Solve(solve::Args),
    Show(show::Args),
    Play(play::Args),
    Check(check::Args),
    Race(race::Args),
    Gen(generate::Args),
    Report(report::Args),
    Compare(compare::Args),
    List(list::Args),
}

fn main() -> ExitCode {
    let outcome = Cli::try_parse().map_err(Into::into).and_then(|Cli { command, simd: chosen }| {
        let simd = chosen.unwrap_or_default();
        match command {
            Command::Solve(args) => args.run(simd),
            Command::Show(args) => args.run(simd),
            Command::Play(args) => args.run(simd),
            Command::Check(args) => args.run(simd),
            Command::Race(args) => args.run(chosen),
            Command::Gen(args) => args.run(),
            Command::Report(args) => args.run(),
            Command::Compare(args) => args.run(),
            Command::List(args) => args.run(simd),
        }
    });
    programs::end_if_interrupted();
    outcome.unwrap_or_else(output::exit_with)
}
