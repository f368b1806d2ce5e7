//! What to use, from a race.

use gridbreak_core::words::counted;
use gridbreak_harness::{NOISE_FLOOR, Record, Role, Row, Task};

use crate::group::{ContestRows, Gap, Group, Lead, task_and_ends};
use crate::programs;
use crate::text::{figure, listed, plain};

/// With more inputs than this, a summary stands in for the table and the verdict of each.
pub(crate) const FEW_INPUTS: usize = 4;
/// A time over another that is still no more than noise.
const LEVEL: f64 = 1.0 + NOISE_FLOOR;

/// The solver to use on each of a record's inputs, or on each task if there are many. The last line names one for all
/// of them. A race of a user's programs gets a verdict on those, and one that other programs disturbed gets none.
pub fn advice(record: &Record) -> String {
    if record.was_disturbed() {
        return "No verdict: other programs disturbed this race too much. Run it again with nothing else running.".into();
    }
    let whole = Group::whole(record).filter(|contest| contest.input().task != Task::Startup);
    let (on_programs, tasks) = (programs::verdicts(record), whole.split(|it| it.input().task));
    let lines = match whole.0[..] {
        _ if !on_programs.is_empty() => on_programs,
        [only] => vec![format!("Use {}", verdict(only))],
        _ if whole.0.len() <= FEW_INPUTS => {
            let each = |&it: &ContestRows<'_>| format!("For {}, use {}", title(it), verdict(it));
            whole.0.iter().map(each).chain([for_all(&whole)]).collect()
        }
        _ => {
            let each = |task: &Group<'_>| {
                format!("Of the variants, for {} use {}", task.input().task, among_variants(task).1)
            };
            tasks
                .iter()
                .filter(|it| !it.overall().is_empty())
                .map(each)
                .chain([for_all(&whole)])
                .collect()
        }
    };
    Vec::from_iter(lines.iter().map(|line| plain(line))).join("\n")
}

fn title(contest: ContestRows<'_>) -> String {
    format!("{} on {} at {}", task_and_ends(contest.input()), contest.name(), contest.input().size)
}

/// The solver to use on one input, and why. A chooser that keeps up is the better advice, as it also
/// suits the grids that were not raced.
pub(crate) fn verdict(contest: ContestRows<'_>) -> String {
    let (fastest, lead) = among_variants(&Group(vec![contest]));
    let Some(Row { solver: chooser, ratio, interval, .. }) = contest.chooser() else { return lead };
    match Gap::of(*interval) {
        Gap::Faster => format!(
            "{chooser}: it is {} times as fast as the fastest variant. Without it, use {lead}",
            figure(1.0 / ratio)
        ),
        Gap::Tie => {
            format!("{chooser}: it keeps up with the fastest variant. Without it, use {lead}")
        }
        Gap::Slower => {
            format!("{lead} Here {chooser} takes {} times as long as {fastest}.", figure(*ratio))
        }
        Gap::TooNoisy => {
            format!("{lead} This run was too noisy to tell whether {chooser} keeps up.")
        }
    }
}

/// The fastest variant, and the words that advise it.
fn among_variants<'a>(group: &Group<'a>) -> (&'a str, String) {
    let place = if group.0.len() == 1 { "on this input" } else { "in the geometric mean" };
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
            "{fastest}, or equally {}: {place} they tie within the noise.",
            names(&first[1..], "or")
        ),
        Some(&(next, ratio, _)) => {
            let reason =
                group.coverage(fastest).zip(group.coverage(next)).filter(|_| group.0.len() == 1);
            format!(
                "{fastest}: {place} it is {} times as fast as the next best, {next}{}.",
                figure(ratio),
                reason.map(|(own, other)| format!(" ({own}; {other})")).unwrap_or_default()
            )
        }
    };
    (fastest, words)
}

/// The solver that comes nearest to the fastest on each input, and how near.
fn for_all(whole: &Group<'_>) -> String {
    // The time of the fastest, over that of the fastest variant. A chooser counts only if it is surely faster.
    let least = |contest: ContestRows<'_>| {
        let chooser = contest.chooser().filter(|it| Gap::of(it.interval) == Gap::Faster);
        chooser.map_or(1.0, |chooser| chooser.ratio)
    };
    let over_fastest = |contest, row: &Row| Some((row.ratio / least(contest)).max(1.0));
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
    let with_gap = |gap| {
        let rows = whole.0.iter().filter_map(|&contest| Some((contest, contest.row(solver)?)));
        rows.filter(move |&(contest, row)| {
            let base = if row.role == Role::Chooser { 1.0 } else { least(contest) };
            Gap::of(row.interval.map(|end| end / base)) == gap
        })
    };
    let losses = with_gap(Gap::Slower).filter_map(|(it, row)| Some((it, over_fastest(it, row)?)));
    let (inputs, noisy) = (counted(whole.0.len(), "input"), with_gap(Gap::TooNoisy).count());
    match losses.max_by(|a, b| a.1.total_cmp(&b.1)) {
        None if noisy > 0 => format!(
            "Use {solver} for now: nothing beat it, but {noisy} of the {inputs} were too noisy to tell. Race again, with more --seconds."
        ),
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
