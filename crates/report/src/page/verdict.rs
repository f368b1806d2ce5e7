//! Which variant to use, by how much it wins, and where it does not.

use gridbreak_core::words::counted;
use gridbreak_harness::{Role, Standing, geometric_mean};
use gridbreak_workloads::Workload;

use super::draft::PageDraft;
use crate::chart::themed;
use crate::group::{ContestRows, Group};

use crate::prose;
use crate::table::Table;
use crate::text::{distinct, figure, listed, markdown, times};

/// What to use, from the main `groups`, `all` of their contests, and `everything` that was recorded.
pub(super) fn advice(
    page: &mut PageDraft<'_>,
    groups: &[Group<'_>],
    all: &Group<'_>,
    everything: &Group<'_>,
) {
    let Some(&(winner, _, standing)) = all.overall().first() else { return };
    let margin = |group: &Group<'_>| {
        let (rival, ..) = group.overall().into_iter().find(|&(name, ..)| name != winner)?;
        Some(format!(
            "{} times as fast as {rival} for {}",
            figure(group.speed(winner, rival)?),
            group.in_words()
        ))
    };
    let margins: Vec<_> = groups.iter().filter_map(margin).collect();
    let margins = if margins.is_empty() {
        String::new()
    } else {
        format!(" Against the next best, it is {}.", listed(&margins, "and"))
    };
    let caveat = match standing {
        Standing::Wins => "",
        Standing::Ties => " Its lead is within the noise.",
        _ => " The run was too noisy to tell whether it really leads.",
    };
    let (winner, facts) = (markdown(winner), markdown(&margins) + caveat);
    match chooser(everything) {
        Some(advice) => {
            page.say(advice);
            page.say(format!("The variant that wins overall is {winner}.{facts}"));
        }
        None => page.say(format!("**Use {winner}.**{facts}")),
    }
}

pub(super) fn winners(page: &mut PageDraft<'_>, groups: &[Group<'_>], all: &Group<'_>) {
    page.say("The fastest variant for each kind of grid, and how many times as fast as the runner-up it is:");
    let table = by_kind(page, groups, all);
    page.table(&table);
}

/// The kinds of grid on which `winner` does not win outright.
pub(super) fn exceptions(page: &mut PageDraft<'_>, winner: &str, whole: &Group<'_>) {
    let mut table = Table::new(
        ["grid", "inputs", "loses", "ties", "too noisy to tell", "its worst loss"],
        1..5,
    );
    let with = |group: &Group<'_>, standing| {
        group
            .0
            .iter()
            .filter(|contest| contest.row(winner).is_some_and(|row| row.standing == Some(standing)))
            .count()
    };
    for kind in whole.split(|contest| &contest.input().workload) {
        let rows = kind.0.iter().filter_map(|&contest| Some((contest, contest.row(winner)?)));
        let losses = rows.filter(|(_, row)| row.standing == Some(Standing::Loses));
        let worst = losses.max_by(|a, b| a.1.ratio.total_cmp(&b.1.ratio)).map(|(contest, row)| {
            let (title, rival) = (Group(vec![contest]).in_words(), &contest.order()[0].solver);
            format!("{rival} is {} times as fast for {title}", figure(row.ratio))
        });
        let counts = [Standing::Loses, Standing::Ties, Standing::Undecided]
            .map(|standing| with(&kind, standing));
        if counts != [0; 3] {
            let first = [markdown(&kind.input().workload), kind.0.len().to_string()];
            table.row(
                first
                    .into_iter()
                    .chain(counts.map(|count| count.to_string()))
                    .chain([markdown(&worst.unwrap_or_default())]),
            );
        }
    }
    let rest = if table.has_rows() { " The rest, by kind of grid:" } else { "" };
    page.say(format!(
        "Over all tasks and sizes, {} wins outright on {} of its {} inputs.{rest}",
        markdown(winner),
        with(whole, Standing::Wins),
        whole.0.len()
    ));
    if table.has_rows() {
        page.table(&table);
    }
}

/// The advice to use the chooser, if one ran, with how near it comes to the best variant.
pub(super) fn chooser(whole: &Group<'_>) -> Option<String> {
    let name = *whole.solvers_in(Role::Chooser).first()?;
    let rows: Vec<_> = whole.0.iter().filter_map(|contest| contest.row(name)).collect();
    let worst = rows.iter().max_by(|a, b| a.ratio.total_cmp(&b.ratio))?;
    Some(format!(
        "**Use {}** in a program of your own. It picks a variant for each case. Over {} it takes {} times as long as the best variant for each, in the geometric mean. At worst it takes {} times as long, for {}.",
        markdown(name),
        counted(rows.len(), "input"),
        figure(geometric_mean(rows.iter().map(|row| row.ratio))),
        figure(worst.ratio),
        markdown(&prose::input(&worst.input))
    ))
}

/// A small picture of a workload, and its description.
fn portrait(page: &mut PageDraft<'_>, workload: Workload) -> Option<[String; 2]> {
    let case = workload.routes("25x25".parse().ok()?, 1).next()?;
    let svg = themed(&gridbreak_draw::thumbnail(case.grid()));
    Some([page.image(&format!("A grid of {workload}"), svg), workload.summary()])
}

fn by_kind(page: &mut PageDraft<'_>, groups: &[Group<'_>], all: &Group<'_>) -> Table {
    let heading = ["workload".into(), String::new(), "grid".into()]
        .into_iter()
        .chain(groups.iter().map(|group| markdown(&group.in_words())));
    let mut table = Table::new(heading, 0..0);
    let cell = |contest: ContestRows<'_>| {
        let names = markdown(&contest.lead().in_words());
        match contest.order().get(1) {
            Some(next) if contest.lead().all().len() == 1 => {
                format!("{names}, {}", times(next.ratio))
            }
            _ => names,
        }
    };
    for (name, workload) in
        distinct(all.0.iter().map(|contest| (contest.name(), contest.workload())))
    {
        let cells = groups.iter().map(|group| {
            group
                .0
                .iter()
                .copied()
                .find(|contest| contest.name() == name)
                .map(cell)
                .unwrap_or_default()
        });
        let portrait = workload.and_then(|workload| portrait(page, workload)).unwrap_or_default();
        table.row([markdown(&name)].into_iter().chain(portrait).chain(cells));
    }
    table
}
