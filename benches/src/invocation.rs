//! What the command line asks for. Criterion reads the same arguments, but does not tell.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    List,
    /// Run the code without recording it: `--test`, `--profile-time`, or `cargo test --benches`.
    Exercise,
    /// Measure, with a filter or an option.
    Partial,
    /// Measure everything in the standard way, which alone may replace a published record.
    Full,
}

impl Mode {
    pub(crate) fn of(arguments: &[String]) -> Self {
        let has =
            |flag: &str| arguments.iter().any(|argument| argument.split('=').next() == Some(flag));
        if has("--list") {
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

#[cfg(test)]
mod tests {
    use super::Mode;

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
    }
}
