//! What the command line asks for. Criterion reads the same arguments, but does not tell.

use anyhow::{Context, Result};
use regex::Regex;

use crate::Lineup;

/// Criterion's long options that take no value. The argument after any other is not a filter.
const SWITCHES: &str = "--bench --test --list --exact --verbose --quiet --noplot --quick \
                        --discard-baseline --ignored --include-ignored --nocapture --show-output --";
/// Its short options that do take one.
const LETTERS_WITH_VALUES: [char; 3] = ['b', 'c', 's'];

/// Whether the argument after `option` is its value. Short options can be run together, as in `-vn`,
/// and the first that takes a value takes the rest, as in `-sa`.
fn takes_next(option: &str) -> bool {
    match option.strip_prefix('-') {
        Some(long) if long.starts_with('-') => {
            !option.contains('=') && !SWITCHES.split(' ').any(|it| it == option)
        }
        Some(letters) => {
            letters.find(LETTERS_WITH_VALUES).is_some_and(|at| at + 1 == letters.len())
        }
        None => false,
    }
}

/// Whether criterion is to compare with a baseline: `--baseline`, `--baseline-lenient` or `-b`.
pub(crate) fn has_baseline(arguments: &[String]) -> bool {
    arguments.iter().any(|it| it.starts_with("--baseline") || it.starts_with("-b"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    List,
    /// Run the code without recording it: `--test`, `--profile-time`, or `cargo test --benches`.
    Exercise,
    /// Measure, with a filter or an option.
    Partial,
    /// Measure everything in the standard way, which alone may replace a published record.
    Full,
    /// `--ignored`: only the benchmarks that are marked so, of which there are none.
    Nothing,
}

impl Mode {
    pub(crate) fn of(arguments: &[String]) -> Self {
        let has =
            |flag: &str| arguments.iter().any(|argument| argument.split('=').next() == Some(flag));
        if has("--ignored") {
            Self::Nothing
        } else if has("--list") {
            Self::List
        } else if has("--test") || has("--profile-time") || !has("--bench") {
            Self::Exercise
        } else if arguments.len() > 1 {
            Self::Partial
        } else {
            Self::Full
        }
    }
}

/// The benchmarks that are asked for: each is a contest's id, a slash, and an entry's name.
#[derive(Debug)]
pub(crate) struct Filter {
    patterns: Vec<Regex>,
    is_exact: bool,
}

impl Filter {
    pub(crate) fn of(arguments: &[String]) -> Result<Self> {
        let patterns = arguments
            .iter()
            .enumerate()
            .filter(|&(at, it)| {
                !it.starts_with('-') && !arguments[..at].last().is_some_and(|it| takes_next(it))
            })
            .map(|(_, it)| {
                Regex::new(it)
                    .with_context(|| format!("the filter {it:?} is not a regular expression"))
            });
        Ok(Self {
            patterns: patterns.collect::<Result<_>>()?,
            is_exact: arguments.iter().any(|it| it == "--exact"),
        })
    }

    pub(crate) fn is_given(&self) -> bool {
        !self.patterns.is_empty()
    }

    /// The entries of `lineup` that it lets through.
    pub(crate) fn names<'a>(&self, lineup: &'a Lineup) -> Vec<&'a str> {
        lineup
            .names
            .iter()
            .map(String::as_str)
            .filter(|name| self.accepts(&lineup.id, name))
            .collect()
    }

    /// An id may hold a `+`, so a pattern is tried as plain text before it is tried as a pattern.
    fn accepts(&self, contest: &str, name: &str) -> bool {
        let id = format!("{contest}/{name}");
        self.patterns.iter().all(|pattern| match self.is_exact {
            true => [contest, &id].contains(&pattern.as_str()),
            false => id.contains(pattern.as_str()) || pattern.is_match(&id),
        })
    }

    /// What to say if it lets nothing of a `benchmark` through.
    pub(crate) fn miss<'a>(
        &self,
        benchmark: &str,
        mut lineups: impl Iterator<Item = &'a Lineup>,
    ) -> Option<String> {
        let patterns: Vec<_> = self.patterns.iter().map(Regex::as_str).collect();
        lineups.all(|lineup| self.names(lineup).is_empty()).then(|| {
            format!(
                "Nothing in {benchmark} matches the filter {:?}; --list shows the ids.",
                patterns.join(" ")
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use gridbreak_harness::Task;

    use super::{Filter, Mode};
    use crate::Lineup;

    fn filter(line: &str) -> Filter {
        Filter::of(&line.split(' ').map(String::from).collect::<Vec<_>>()).unwrap()
    }

    #[test]
    fn every_printed_id_is_a_filter() {
        let maze = "maze".parse().unwrap();
        for lineup in [Task::Route, Task::Rescue].map(|task| Lineup::recovery(task, maze)) {
            let id = lineup.build(&[]).input().id();
            assert_eq!(filter(&format!("--bench {id}")).names(&lineup), lineup.names);
            assert_eq!(filter(&format!("{id}/dial --exact")).names(&lineup), ["dial"]);
            assert_eq!(filter("maze.*/(heap|dial)$").names(&lineup), ["heap", "dial"]);
        }
    }

    #[test]
    fn a_filter_that_matches_nothing_says_so() {
        let lineups = [Lineup::recovery(Task::Route, "maze".parse().unwrap())];
        let miss = |line| filter(line).miss("suite", lineups.iter());
        assert!(
            miss("mase --bench")
                .unwrap()
                .starts_with("Nothing in suite matches the filter \"mase\"")
        );
        assert_eq!(["maze --bench", "--save-baseline mase --bench"].map(miss), [None, None]);
    }

    #[test]
    fn short_options_that_are_run_together_keep_the_filter() {
        for options in ["-vn", "-sa", "-s a", "-vs a", "-vsabs", "-s=a", "-n -b a", "--"] {
            let patterns = filter(&format!("{options} maze --bench")).patterns;
            assert_eq!(
                Vec::from_iter(patterns.iter().map(|it| it.as_str())),
                ["maze"],
                "{options}"
            );
        }
    }

    #[test]
    fn only_a_bare_run_is_full() {
        let mode =
            |line: &str| Mode::of(&line.split_whitespace().map(String::from).collect::<Vec<_>>());
        assert_eq!(mode("--bench"), Mode::Full);
        assert_eq!(["maze --bench", "--save-baseline a --bench"].map(mode), [Mode::Partial; 2]);
        assert_eq!(
            ["", "--test --bench", "--profile-time=5 --bench"].map(mode),
            [Mode::Exercise; 3]
        );
        assert_eq!(mode("--list --bench"), Mode::List);
        assert_eq!(["--ignored --bench", "--list --ignored"].map(mode), [Mode::Nothing; 2]);
    }
}
