//! Who wins a batch, at each size and T.

use gridbreak_harness::Task;

use super::draft::PageDraft;
use super::workloads;
use crate::group::{ContestRows, Group};
use crate::problems;

pub(super) fn write(page: &mut PageDraft<'_>, whole: &Group<'_>) {
    let batches = whole.filter(|contest| contest.input().task == Task::Batch);
    if batches.0.is_empty() {
        return;
    }
    page.say("A batch runs from a text of T `random-50` cases to its answers, on one thread. Each text gets a new reader and a new solver, as a run of a program would. The wins are counted among the variants alone: where a sample is quicker than all of them, its time shows that.");
    let label = |contest: ContestRows<'_>| {
        let input = contest.input();
        format!("{} {} T={}", problems::number(input), input.size, input.batch.unwrap_or(1))
    };
    workloads::times_by(page, "batches", &batches, label);
}
