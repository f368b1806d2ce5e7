//! What the steps around a search cost: recovering the route, and reading the text.

use gridbreak_harness::{Role, Task};

use super::draft::PageDraft;
use crate::group::{Group, task_and_ends};
use crate::table::Table;
use crate::text::{duration, figure, markdown};

pub(super) fn recovery(page: &mut PageDraft<'_>, whole: &Group<'_>) {
    let recovered = whole.filter(|contest| contest.input().recovery);
    let variants = recovered.solvers_in(Role::Variant);
    let mut table = Table::new(
        ["task", "workload"].iter().chain(&variants).map(|name| markdown(name)),
        2..usize::MAX,
    );
    for &with in &recovered.0 {
        let input = with.input();
        let is_twin = |other: &gridbreak_harness::Input| {
            !other.recovery && other.task == input.task && other.fingerprint == input.fingerprint
        };
        let Some(without) = whole.0.iter().find(|contest| is_twin(contest.input())) else {
            continue;
        };
        let cell = |variant: &&str| {
            let [with, without] =
                [with, *without].map(|it| Some(duration(it.time_ns(it.row(variant)?))));
            Some(format!("{} / {}", without?, with?))
        };
        table.row(
            [task_and_ends(without.input()), markdown(&with.name())]
                .into_iter()
                .chain(variants.iter().map(|variant| cell(variant).unwrap_or_default())),
        );
    }
    if table.has_rows() {
        page.say("## The cost alone, and with the route");
        page.say("Each cell has the time for the cost alone, and then the time with the route. The two are different searches, timed apart: a plan searches from one end and keeps its costs, so now and then it is the quicker.");
        page.table(&table);
    }
}

pub(super) fn parsing(page: &mut PageDraft<'_>, whole: &Group<'_>) {
    let parsed = whole.filter(|contest| contest.input().task == Task::Parse);
    let solvers = parsed.solvers();
    let mut table = Table::new(
        ["text", "size"].iter().chain(&solvers).map(|name| markdown(name)),
        2..usize::MAX,
    );
    for &contest in &parsed.0 {
        let input = contest.input();
        let speed = |solver: &&str| {
            Some(format!(
                "{} GB/s",
                figure(input.bytes? as f64 / input.cases as f64 / contest.row(solver)?.median_ns)
            ))
        };
        table.row(
            [markdown(&contest.name()), markdown(&input.size)]
                .into_iter()
                .chain(solvers.iter().map(|solver| speed(solver).unwrap_or_default())),
        );
    }
    if table.has_rows() {
        page.say("## Reading");
        page.say("Clean `random-50` text in memory becomes grids. The limit is a plain copy of the same bytes, which the reader also makes once.");
        page.table(&table);
    }
}
