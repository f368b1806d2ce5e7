//! What a report asks of the rows of one input.

use gridbreak_harness::{Ends, Input, Origin, Role, Row, Situation, Standing};
use gridbreak_workloads::Workload;

use super::Lead;

/// The width and the height at which headline figures are taken.
const STANDARD_SIDE: usize = 100;

/// The rows of one input.
#[derive(Clone, Copy)]
pub(crate) struct ContestRows<'a>(pub(crate) &'a [Row]);

impl<'a> ContestRows<'a> {
    pub(crate) fn input(self) -> &'a Input {
        &self.0[0].input
    }

    /// The workload, with its T if it is a batch.
    pub(crate) fn name(self) -> String {
        let Input { workload, batch, .. } = self.input();
        batch.map_or_else(|| workload.to_string(), |cases| format!("{workload}, T = {cases}"))
    }

    /// The workload that it was generated from, if any.
    pub(crate) fn workload(self) -> Option<Workload> {
        let Input { origin, seed, workload, .. } = self.input();
        // In a record that does not say, a seed is the only sign.
        let is_generated = origin.map_or(seed.is_some(), |origin| origin == Origin::Generated);
        workload.known().filter(|_| is_generated)
    }

    /// Whether it is one of the standard workloads, at the standard size.
    pub(crate) fn is_standard(self) -> bool {
        self.workload().is_some_and(|workload| Workload::STANDARD.contains(&workload))
            && self.has_standard_size()
    }

    pub(crate) fn has_standard_size(self) -> bool {
        self.input().size.known().is_some_and(|it| [it.width(), it.height()] == [STANDARD_SIDE; 2])
    }

    pub(crate) fn is_oblong(self) -> bool {
        self.input().size.known().is_some_and(|it| it.width() != it.height())
    }

    /// The fastest call of an outside library.
    pub(crate) fn library(self) -> Option<&'a Row> {
        let calls = self.0.iter().filter(|row| row.role == Role::Library);
        calls.min_by(|a, b| a.median_ns.total_cmp(&b.median_ns))
    }

    /// The time per case to show for a `row`.
    ///
    /// A machine has fast and slow moods, and two rows' medians may fall in different ones. So only
    /// one row gives its median, the library or else the fastest variant, and the others' times follow
    /// from their ratios within each round. Any two times that are shown then agree with those ratios.
    pub(crate) fn time_ns(self, row: &Row) -> f64 {
        let anchor = self.library().unwrap_or_else(|| self.order()[0]);
        anchor.median_ns * row.ratio / anchor.ratio
    }

    /// Its place in the headline. A record that names none has its headline from the standard pools.
    pub(crate) fn situation(self) -> Option<Situation> {
        self.input().situation.or(match self.input().ends {
            Some(Ends::Near(_)) => Some(Situation::Near),
            Some(_) if self.is_standard() => Some(Situation::Anywhere),
            None if self.is_standard() => Some(Situation::Corners),
            _ => None,
        })
    }

    pub(crate) fn row(self, solver: &str) -> Option<&'a Row> {
        self.0.iter().find(|row| row.solver == solver)
    }

    pub(crate) fn control(self) -> Option<&'a Row> {
        self.0.iter().find(|row| row.role == Role::Control)
    }

    /// The variants, fastest first. There is at least one.
    pub(crate) fn order(self) -> Vec<&'a Row> {
        let mut variants: Vec<_> = self.0.iter().filter(|row| row.role == Role::Variant).collect();
        variants.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
        variants
    }

    /// Who leads, and how surely.
    pub(crate) fn lead(self) -> Lead<'a> {
        Lead::of(
            self.order()
                .into_iter()
                .map(|row| (row.solver.as_str(), row.standing.unwrap_or(Standing::Undecided))),
        )
    }

    /// The solver that picks among the variants, if one ran.
    pub(crate) fn chooser(self) -> Option<&'a Row> {
        self.0.iter().find(|row| row.role == Role::Chooser)
    }

    /// The row to hold against a library: the chooser's or, if none ran, the best variant's.
    pub(crate) fn ours(self) -> &'a Row {
        self.chooser().unwrap_or(self.order()[0])
    }

    /// The time that a row takes each time that it deals with a cell, if it traces its visits.
    pub(crate) fn nanoseconds_a_visited_cell(self, row: &Row) -> Option<f64> {
        row.coverage.map(|it| self.nanoseconds_a_cell(row) / (it.share * it.passes))
    }

    pub(crate) fn nanoseconds_a_cell(self, row: &Row) -> f64 {
        self.time_ns(row) * self.input().cases as f64 / self.input().cells as f64
    }
}
