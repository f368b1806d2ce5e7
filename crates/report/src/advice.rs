//! What to use, from a race.

use gridbreak_core::words::counted;
use gridbreak_harness::{NOISE_FLOOR, Record, Role, Row, Task};

use crate::group::{ContestRows, Group, Lead, task_and_ends};
use crate::text::{figure, listed, plain};

/// With more inputs than this, the reasons for their verdicts are left to their tables.
const MOST_REASONS: usize = 4;
/// A time over another that is still no more than noise.
const LEVEL: f64 = 1.0 + NOISE_FLOOR;

/// The solver to use on each of a record's inputs. The last line names one for all of them. A run that other
/// programs disturbed gets no verdict.
pub fn advice(record: &Record) -> String {
    if record.was_disturbed() {
        return "No verdict: other programs disturbed this race too much. Run it again with nothing else running.".into();
    }
    let whole = Group::whole(record).filter(|contest| contest.input().task != Task::Startup);
    let has_reasons = whole.0.len() <= MOST_REASONS;
    let lines = match whole.0[..] {
        [only] => vec![format!("Use {}", verdict(only, has_reasons))],
        _ => {
            let each = |&it: &ContestRows<'_>| {
                format!("For {}, use {}", title(it), verdict(it, has_reasons))
            };
            whole.0.iter().map(each).chain([for_all(&whole)]).collect()
        }
    };
    Vec::from_iter(lines.iter().map(|line| plain(line))).join("\n")
}

fn title(contest: ContestRows<'_>) -> String {
    format!("{} on {} at {}", task_and_ends(contest.input()), contest.name(), contest.input().size)
}

/// The solver to use on one input, and why. A chooser that keeps up is the better advice, as it also
/// suits the grids that were not raced.
fn verdict(contest: ContestRows<'_>, has_reason: bool) -> String {
    let group = Group(vec![contest]);
    let (fastest, lead) = among_variants(&group, has_reason);
    let Some(Row { solver: chooser, .. }) = contest.chooser() else { return lead };
    let (ratio, instead) = (group.speed(fastest, chooser).unwrap_or(1.0), "Without it, use");
    if ratio > LEVEL {
        format!("{lead} Here {chooser} takes {} times as long as {fastest}.", figure(ratio))
    } else if ratio < 1.0 / LEVEL {
        let speed = figure(1.0 / ratio);
        format!("{chooser}: it is {speed} times as fast as the fastest variant. {instead} {lead}")
    } else {
        format!("{chooser}: it keeps up with the fastest variant. {instead} {lead}")
    }
}

/// The fastest variant, and the words that advise it.
fn among_variants<'a>(group: &Group<'a>, has_reason: bool) -> (&'a str, String) {
    let Lead { first, undecided } = group.lead();
    let names =
        |names: &[&str], word| listed(&Vec::from_iter(names.iter().map(|&it| it.into())), word);
    let fastest = first[0];
    let words = match group.overall().get(1) {
        None => format!("{fastest}: it is the only variant that ran."),
        Some(_) if !undecided.is_empty() => format!(
            "{fastest} for now: it led, but this run was too noisy to tell it from {}. Race again, with more --seconds.",
            names(&undecided, "and")
        ),
        Some(_) if first.len() > 1 => format!(
            "{fastest}, or equally {}: on this input they tie within the noise.",
            names(&first[1..], "or")
        ),
        Some(&(next, ratio, _)) => {
            let reason = group.coverage(fastest).zip(group.coverage(next)).filter(|_| has_reason);
            format!(
                "{fastest}: on this input it is {} times as fast as the next best, {next}{}.",
                figure(ratio),
                reason.map(|(own, other)| format!(" ({own}; {other})")).unwrap_or_default()
            )
        }
    };
    (fastest, words)
}

/// The solver that comes nearest to the fastest on each input, and how near.
fn for_all(whole: &Group<'_>) -> String {
    let over_fastest = |contest: ContestRows<'_>, row: &Row| {
        Some(row.ratio / contest.chooser().map_or(1.0, |chooser| chooser.ratio.min(1.0)))
    };
    let with_means = |role| {
        let solvers = whole.solvers_in(role).into_iter();
        let means = solvers.filter_map(|solver| Some((solver, whole.mean(solver, over_fastest)?)));
        means.min_by(|a, b| a.1.total_cmp(&b.1))
    };
    let (solver, mean) = match (with_means(Role::Chooser), with_means(Role::Variant)) {
        (Some(chooser), Some(variant)) if chooser.1 > LEVEL * variant.1 => variant,
        (Some(best), _) | (None, Some(best)) => best,
        (None, None) => return "No variant ran on every input.".into(),
    };
    let losses = whole.0.iter().filter_map(|&it| Some((it, over_fastest(it, it.row(solver)?)?)));
    let inputs = counted(whole.0.len(), "input");
    match losses.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, ratio)| ratio > LEVEL) {
        None => {
            format!("Use {solver}: nothing is faster, beyond the noise, on any of the {inputs}.")
        }
        Some((worst, ratio)) => format!(
            "Use {solver} if one solver must serve all {inputs}: it takes {} times as long as the fastest for each, in the geometric mean, and at worst {} times, for {}.",
            figure(mean),
            figure(ratio),
            title(worst)
        ),
    }
}
