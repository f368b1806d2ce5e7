mod account;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::anyhow;
use gridbreak::{Case, ReadOptions, SimdLevel, Variant};
use gridbreak_judge::{Limits, MB, Problem, Test, check};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::files;
use crate::input::InputFile;
use crate::output::{self, CommandResult, StdoutError};
use crate::programs;

/// No run starts after this long in the search for a smaller input.
const SHRINKING: Duration = Duration::from_secs(20);

/// Find a small input on which your own program is wrong
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridbreak check --format jailbreak -- python3 solution.py")]
pub(crate) struct Args {
    /// The problem that the program solves
    #[arg(long, value_enum)]
    format: ProblemArg,
    /// Inputs to check in place of generated ones; - means standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The seconds of processor time that one run may take; by the clock it has three times that, and a second more
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// The most memory that one run may take, in its stack too [default: twice the judge's limit]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory: Option<u32>,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "files")]
    seed: u64,
    /// Write the input on which it fails to this file, or with - to standard output
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace any file but an input, and not only an empty one
    #[arg(long, requires = "save")]
    force: bool,
    /// Print the verdict as one JSON object
    #[arg(long)]
    json: bool,
    /// The program and its arguments, which are run with no shell
    #[arg(value_name = "COMMAND", last = true, required = true)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum ProblemArg {
    /// Baekjoon 1261, which may be given as 1261
    #[value(alias = "1261")]
    Algospot,
    /// Baekjoon 9376, which may be given as 9376
    #[value(alias = "9376")]
    Jailbreak,
    /// Baekjoon 4485, which may be given as 4485
    #[value(alias = "4485")]
    Square,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0, such as 2.5")
}

impl Args {
    pub(crate) fn run(&self, simd: SimdLevel) -> CommandResult {
        let problem = match self.format {
            ProblemArg::Algospot => Problem::Algospot,
            ProblemArg::Jailbreak => Problem::Jailbreak,
            ProblemArg::Square => Problem::Square,
        };
        // A word of the command may name the program or its source.
        let words = self.command.iter().map(PathBuf::from).filter(|word| word.as_os_str() != "-");
        let used: Vec<_> = self.files.iter().cloned().chain(words).collect();
        let claim =
            |path| files::claim("--save", &["txt"], path, &InputFile::all(&used), self.force);
        let save = self.save.as_deref().map(claim).transpose()?;
        // Judges give some languages more than the limit that they state.
        let memory = self.memory.map_or(2 * problem.limits().memory, |it| u64::from(it) * MB);
        let program = programs::program(&self.command, Limits { time: self.timeout, memory });
        let tests = self.tests(problem)?;
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}")
            .expect("the template is valid");
        let progress = ProgressBar::new(tests.len() as u64)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        let verdict = check(&program, tests, |test| {
            progress.set_message(test.kind().to_owned());
            progress.inc(1);
        })?;
        let failure = match verdict {
            Ok(passes) => {
                drop(progress);
                let ours = programs::ours(problem, Variant::AUTO, simd)?;
                output::print_for_status(account::of_success(problem, &passes, &ours, self.json)?)?;
                return Ok(output::status(true));
            }
            Err(failure) => failure,
        };
        progress.set_message(format!("{}; looking for a smaller input", failure.fault));
        let failure = failure.shrink(&program, SHRINKING)?;
        drop(progress);
        output::print_for_status(account::of_failure(&failure, self.json)?)?;
        if let Some(file) = save {
            match files::write(&file, |out| out.write_all(failure.test.text().as_bytes())) {
                Err(error) if error.downcast_ref().is_some_and(StdoutError::is_closed_pipe) => {}
                written => written?,
            }
            if !file.is_stream() {
                output::tell(format_args!("The input is saved as {}.", output::shown(file.path())));
            }
        }
        Ok(output::status(false))
    }

    fn tests(&self, problem: Problem) -> anyhow::Result<Vec<Test>> {
        if self.files.is_empty() {
            return Ok(problem.tests(self.seed));
        }
        let mut tests = Vec::new();
        for input in InputFile::all(&self.files) {
            let cases: Result<Vec<Case>, _> =
                input.open(ReadOptions::new().format(problem.format()))?.collect();
            let cases = cases.map_err(|error| input.locate(error))?;
            anyhow::ensure!(!cases.is_empty(), "{input}: there are no cases");
            tests.extend(
                problem
                    .tests_of(&input.to_string(), &cases)
                    .map_err(|error| anyhow!("{input}: {error}"))?,
            );
        }
        Ok(tests)
    }
}
