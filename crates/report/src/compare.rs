//! What changed between two records.
//!
//! Raw times drift too much between runs to be compared. Each row is therefore divided by the
//! control that ran in the same rounds, and those quotients are compared.

use std::fmt;

use gridbreak_harness::{Counts, NOISE_FLOOR, Ratio, Record, Role, Row};

use crate::group::{Contest, Group};
use crate::table::Table;
use crate::text::{count, duration, figure, plain};

/// Two records share no row that has a control beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the records come from different inputs: they share no task, workload and size with a control to judge by"
)]
#[non_exhaustive]
pub struct NothingInCommon;

/// The rows that got faster or slower beyond the noise, or whose work changed. It prints as a report.
#[derive(Clone, Debug)]
pub struct Comparison {
    warnings: Vec<String>,
    changes: Vec<Change>,
}

#[derive(Clone, Debug)]
struct Change {
    id: String,
    times_ns: [f64; 2],
    /// New time over old, each relative to its control.
    ratio: f64,
    is_beyond_noise: bool,
    work: String,
}

impl Change {
    fn between([old, new]: [&Row; 2], controls: [&Row; 2]) -> Self {
        let before = Ratio::of(&old.samples_ns, &controls[0].samples_ns);
        let after = Ratio::of(&new.samples_ns, &controls[1].samples_ns);
        let margin = 1.0 + NOISE_FLOOR;
        Self {
            id: plain(&format!("{}/{}", new.input.id(), new.solver)),
            times_ns: [old.median_ns, new.median_ns],
            ratio: after.median / before.median,
            is_beyond_noise: after.low > before.high * margin || before.low > after.high * margin,
            work: old
                .work
                .zip(new.work)
                .map(|(old, new)| changed_work(old, new))
                .unwrap_or_default(),
        }
    }
}

fn changed_work(old: Counts, new: Counts) -> String {
    let named = |work: Counts| {
        [
            ("visits", work.visits),
            ("pushes", work.pushes),
            ("largest frontier", work.largest_frontier),
            ("flood steps", work.flood_steps),
            ("levels", work.levels),
            ("scratch bytes", work.scratch_bytes),
        ]
    };
    let changed = named(old).into_iter().zip(named(new)).filter(|(old, new)| old != new);
    changed
        .map(|((name, old), (_, new))| {
            format!("{name} {} to {}", count(old as f64), count(new as f64))
        })
        .collect::<Vec<_>>()
        .join("; ")
}

impl Comparison {
    /// Compares the variants' rows that both records have.
    ///
    /// # Errors
    /// If there are none.
    pub fn new(old: &Record, new: &Record) -> Result<Self, NothingInCommon> {
        let (mut changes, mut other_cases) = (Vec::new(), Vec::new());
        let earlier = Group::whole(old);
        for after in Group::whole(new).0 {
            let id = after.input().id();
            let Some(before) = earlier.0.iter().find(|before| before.input().id() == id) else {
                continue;
            };
            let (Some(old_control), Some(new_control)) = (before.control(), after.control()) else {
                continue;
            };
            if before.input().fingerprint != after.input().fingerprint {
                other_cases.push(plain(&id));
            }
            let pairs = after
                .order()
                .into_iter()
                .filter_map(|row| Some([Contest::row(*before, &row.solver)?, row]));
            changes.extend(pairs.map(|pair| Change::between(pair, [old_control, new_control])));
        }
        if changes.is_empty() {
            return Err(NothingInCommon);
        }
        changes.sort_by(|a, b| b.ratio.total_cmp(&a.ratio));
        Ok(Self { warnings: warnings([old, new], &other_cases, changes.len()), changes })
    }

    /// The largest slowdown beyond the noise, in percent, if any row has one.
    pub fn worst_slowdown(&self) -> Option<f64> {
        self.changes
            .iter()
            .find(|change| change.is_beyond_noise && change.ratio > 1.0)
            .map(|change| 100.0 * (change.ratio - 1.0))
    }
}

fn warnings(records: [&Record; 2], other_cases: &[String], compared: usize) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut differ = |what: &str, describe: fn(&Record) -> String| {
        let [old, new] = records.map(|record| plain(&describe(record)));
        if old != new {
            warnings.push(format!("the records come from different {what}: {old}, then {new}"));
        }
    };
    differ("machines", |Record { machine: it, .. }| {
        format!("{} ({} cores, {}, {})", it.cpu, it.cores, it.simd, it.os)
    });
    differ("builds", |Record { build: it, .. }| {
        format!(
            "{} ({}, opt-level {}, flags \"{}\")",
            it.compiler, it.profile, it.opt_level, it.flags
        )
    });
    if let Some(first) = other_cases.first() {
        warnings.push(format!("the records come from different inputs: the cases differ in {} of them, such as {first}", other_cases.len()));
    }
    let [old, new] = records.map(|record| {
        record.rows.iter().filter(|row| row.role == Role::Variant).count().saturating_sub(compared)
    });
    if old + new > 0 {
        warnings.push(format!("{old} old and {new} new rows were not compared: their input or solver is in one record only, or has no control"));
    }
    warnings
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.warnings.iter().try_for_each(|warning| writeln!(f, "warning: {warning}"))?;
        let mut table = Table::new(["row", "", "against control", "old", "new", "work"], 2..5);
        let (mut slower, mut faster) = (0, 0);
        for change in
            self.changes.iter().filter(|change| change.is_beyond_noise || !change.work.is_empty())
        {
            let verdict = match (change.is_beyond_noise, change.ratio > 1.0) {
                (false, _) => "same",
                (_, true) => "slower",
                (_, false) => "faster",
            };
            slower += usize::from(verdict == "slower");
            faster += usize::from(verdict == "faster");
            let percent = format!(
                "{}{}%",
                if change.ratio < 1.0 { "-" } else { "+" },
                figure(100.0 * (change.ratio - 1.0).abs())
            );
            let [old, new] = change.times_ns.map(duration);
            table.row([change.id.clone(), verdict.into(), percent, old, new, change.work.clone()]);
        }
        if table.has_rows() {
            writeln!(f, "{}", table.for_terminal())?;
        }
        let total = self.changes.len();
        writeln!(
            f,
            "Of {total} rows, {slower} got slower, {faster} got faster, and {} stayed within the noise.",
            total - slower - faster
        )
    }
}
