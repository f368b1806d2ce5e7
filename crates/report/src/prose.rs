//! An input as a person would name it. A record's ids are for filters and for the terminal.

use gridbreak_core::words::counted;
use gridbreak_harness::{Ends, Input, Situation, Task};

/// Such as "routes between any two cells", or "fields with diagonals".
pub(crate) fn task(input: &Input) -> String {
    let noun = match (input.task, input.ends) {
        (Task::Route, Some(Ends::Near(_))) => "short routes",
        (Task::Route, _) => "routes",
        (Task::Field, _) => "fields",
        (Task::Rescue, _) => "rescues",
        (Task::Batch, _) => "batches",
        (Task::Parse, _) => "reading",
        (Task::Program, _) => "whole programs",
        (Task::Startup, _) => "start-up",
    };
    if let Some(rules) = &input.rules {
        return format!("{noun} {}", rules_in_words(rules));
    }
    let ends = match (input.task, input.situation, input.ends) {
        (_, Some(Situation::Corners), _) => " between corners",
        (Task::Route, _, Some(Ends::Anywhere)) => " between any two cells",
        (Task::Field, _, Some(_)) => " from any cell",
        _ => "",
    };
    format!("{}{noun}{ends}", if input.recovery { "fully listed " } else { "" })
}

/// Such as "routes on maze at 100x100".
pub(crate) fn input(input: &Input) -> String {
    match input.batch {
        Some(cases) => {
            let cases = counted(cases, &format!("{} case", input.workload));
            format!("{} of {cases} at {}", task(input), input.size)
        }
        None => format!("{} on {} at {}", task(input), input.workload, input.size),
    }
}

/// `text` as the start of a sentence or a heading.
pub(crate) fn capitalised(text: &str) -> String {
    let mut symbols = text.chars();
    symbols.next().into_iter().flat_map(char::to_uppercase).chain(symbols).collect()
}

/// The rules of a surface, from their name, such as `8-mean-cut`.
fn rules_in_words(rules: &str) -> String {
    let has = |part| rules.split('-').any(|it| it == part);
    let extras = [
        ("tobler", "on slopes (Tobler's function)"),
        ("r.walk", "on slopes (as in r.walk)"),
        ("moves", "with a price for each move"),
        ("any", "at any angle"),
    ];
    if let Some((_, words)) = extras.into_iter().find(|&(part, _)| has(part)) {
        return words.into();
    }
    let moves = match (rules.starts_with('8'), has("cut")) {
        (true, true) => "with diagonals that cut corners",
        (true, false) => "with diagonals",
        (false, _) => "with four neighbours",
    };
    format!("{moves}{}", if has("mean") { " (a step costs the mean of two cells)" } else { "" })
}
