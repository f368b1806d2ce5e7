//! The `gridbreak` command. Each subcommand has its own module.

mod check;
mod compare;
mod generate;
mod input;
mod list;
mod output;
mod programs;
mod race;
mod report;
mod show;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The fewest doors to open on a grid: five solvers, and a fair race between them
#[derive(Debug, Parser)]
#[command(
    version,
    after_help = "\
Example:
  gridbreak gen --workload maze --size 21x11 | gridbreak show

Exit status: 0 on success, 1 on bad input or a failed check, 2 on bad usage."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Solve(solve::Args),
    Show(show::Args),
    Check(check::Args),
    Race(race::Args),
    Gen(generate::Args),
    Report(report::Args),
    Compare(compare::Args),
    List(list::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::try_parse().map(|cli| cli.command) {
        Ok(Command::Solve(args)) => args.run(),
        Ok(Command::Show(args)) => args.run(),
        Ok(Command::Check(args)) => args.run(),
        Ok(Command::Race(args)) => args.run(),
        Ok(Command::Gen(args)) => args.run(),
        Ok(Command::Report(args)) => args.run(),
        Ok(Command::Compare(args)) => args.run(),
        Ok(Command::List(args)) => args.run(),
        Err(usage) => Err(usage.into()),
    };
    outcome.unwrap_or_else(output::exit_with)
}
