//! What changed between two records.
//!
//! Raw times drift too much between runs to be compared. Each row is therefore divided by the
//! control that ran in the same rounds, and those quotients are compared. But a busy machine does not
//! slow all code alike, so a row whose own time stood still is never said to have changed.

use std::fmt;

use gridbreak_core::Work;
use gridbreak_harness::{Input, NOISE_FLOOR, Ratio, Record, Role, Row, geometric_mean, median};

use crate::group::{ContestRows, Group};
use crate::table::Table;
use crate::text::{count, distinct, duration, figure, plain};

/// A row is called the same only if its intervals rule out a change by this factor, either way.
const WIDEST_SAME: f64 = 1.5;
/// The control has moved if its own time changed by this factor.
const CONTROL_DRIFT: f64 = 1.15;

/// Why no row of two records can be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NothingInCommon {
    /// They share no input.
    #[error(
        "the records come from different inputs: they share no task on the same cases, and rows of different inputs are not comparable"
    )]
    Inputs,
    /// They do, but no variant ran on one in both.
    #[error("the records share their inputs, but no variant ran on one of them in both")]
    Rows,
}

/// The rows that got faster or slower beyond the noise, that are too noisy to tell, or whose work
/// changed. It prints as a report.
#[derive(Clone, Debug)]
pub struct Comparison {
    warnings: Vec<String>,
    changes: Vec<Change>,
    missing: Vec<String>,
}

#[derive(Clone, Debug)]
struct Change {
    id: String,
    solver: String,
    times_ns: [f64; 2],
    /// The control's new time over its old, if there is a control.
    drift: Option<f64>,
    /// New time over old, each relative to its control.
    ratio: Ratio,
    verdict: ChangeVerdict,
    work: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ChangeVerdict {
    Slower,
    Faster,
    Same,
    Undecided,
}

impl ChangeVerdict {
    fn of(Ratio { low: least, high: most, .. }: Ratio) -> Self {
        if least > 1.0 + NOISE_FLOOR {
            Self::Slower
        } else if 1.0 / most > 1.0 + NOISE_FLOOR {
            Self::Faster
        } else if most.max(1.0 / least) < WIDEST_SAME {
            Self::Same
        } else {
            Self::Undecided
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Slower => "slower",
            Self::Faster => "faster",
            Self::Same => "same",
            Self::Undecided => "undecided",
        }
    }
}

impl Change {
    fn between([old, new]: [&Row; 2], controls: Option<[&Row; 2]>) -> Self {
        let [before, after] = [(old, 0), (new, 1)].map(|(row, age)| match controls {
            Some(controls) => Ratio::of(&row.samples_ns, &controls[age].samples_ns),
            None => Ratio::of(&row.samples_ns, &vec![1.0; row.samples_ns.len()]),
        });
        let (low, high) = (after.low / before.high, after.high / before.low);
        let ratio = Ratio { median: after.median / before.median, low, high };
        let times_ns = [old, new].map(|row| median(&row.samples_ns));
        let stood_still = (times_ns[1] / times_ns[0]).ln().abs() < (1.0 + NOISE_FLOOR).ln();
        Self {
            id: id_of(new),
            solver: plain(&new.solver),
            times_ns,
            drift: controls.map(drift),
            ratio,
            verdict: match ChangeVerdict::of(ratio) {
                ChangeVerdict::Slower | ChangeVerdict::Faster if stood_still => {
                    ChangeVerdict::Undecided
                }
                verdict => verdict,
            },
            work: old
                .work
                .zip(new.work)
                .map(|(old, new)| changed_work(old, new))
                .unwrap_or_default(),
        }
    }
}

fn drift([old, new]: [&Row; 2]) -> f64 {
    median(&new.samples_ns) / median(&old.samples_ns)
}

/// The geometric mean of some `changes`. One mood of the machine moves all rows of a run together, so
/// the interval does not narrow with their number. It also takes in the change by the clock alone, as
/// it may have been only the control that moved.
fn mean(changes: &[&Change]) -> Ratio {
    let mean = |value: fn(&Change) -> f64| geometric_mean(changes.iter().map(|&it| value(it)));
    let by_the_clock = mean(|it| it.times_ns[1] / it.times_ns[0]);
    Ratio {
        median: mean(|it| it.ratio.median),
        low: mean(|it| it.ratio.low).min(by_the_clock),
        high: mean(|it| it.ratio.high).max(by_the_clock),
    }
}

fn id_of(row: &Row) -> String {
    plain(&format!("{}/{}", row.input.id(), row.solver))
}

fn changed_work(old: Work, new: Work) -> String {
    let named = |work: Work| {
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
    /// Compares the variants' rows that both records have for the same cases, whatever their names.
    ///
    /// # Errors
    /// If there are none.
    pub fn new(old: &Record, new: &Record) -> Result<Self, NothingInCommon> {
        let (mut changes, mut other_cases, mut drifts) = (Vec::new(), Vec::new(), Vec::new());
        let (mut earlier, mut missing) = (Group::whole(old).0, Vec::new());
        let inputs = earlier.len();
        for after in Group::whole(new).0 {
            let id = after.input().id();
            // Two inputs may hold the same cases. The one of the same name is then the better match.
            let twins =
                (0..earlier.len()).filter(|&at| is_same_input(earlier[at].input(), after.input()));
            let Some(twin) = twins.min_by_key(|&at| earlier[at].input().id() != id) else {
                other_cases.push(plain(&id));
                continue;
            };
            let before = earlier.remove(twin);
            missing
                .extend(before.order().into_iter().filter(|row| after.row(&row.solver).is_none()));
            let controls = controls(before, after);
            drifts.extend(controls.map(|controls| (plain(&id), drift(controls))));
            let pairs =
                after.order().into_iter().filter_map(|row| Some([before.row(&row.solver)?, row]));
            changes.extend(pairs.map(|pair| Change::between(pair, controls)));
        }
        if changes.is_empty() {
            return Err(if earlier.len() == inputs {
                NothingInCommon::Inputs
            } else {
                NothingInCommon::Rows
            });
        }
        missing.extend(earlier.into_iter().flat_map(ContestRows::order));
        let missing = missing.into_iter().map(id_of).collect();
        changes.sort_by(|a, b| b.ratio.median.total_cmp(&a.ratio.median));
        let mut warnings = warnings([old, new], &other_cases, changes.len());
        warnings.extend(moved_control(drifts));
        if let bare @ 1.. = changes.iter().filter(|change| change.drift.is_none()).count() {
            warnings.push(format!("{bare} rows have no control in both records, and are judged by the clock alone: a change in the machine's speed counts as theirs"));
        }
        Ok(Self { warnings, changes, missing })
    }

    /// The ids of the old record's variants' rows that the new one lacks.
    pub fn missing(&self) -> &[String] {
        &self.missing
    }

    /// The largest slowdown beyond the noise, in percent, if any row has one.
    pub fn worst_slowdown(&self) -> Option<f64> {
        self.worst(ChangeVerdict::Slower)
    }

    /// The largest slowdown of a median, in percent, among the rows that are too noisy to tell.
    pub fn worst_undecided(&self) -> Option<f64> {
        self.worst(ChangeVerdict::Undecided)
    }

    fn worst(&self, verdict: ChangeVerdict) -> Option<f64> {
        let worst = self.with(verdict).next().filter(|change| change.ratio.median > 1.0)?;
        Some(100.0 * (worst.ratio.median - 1.0))
    }

    /// The rows with this verdict, most slowed first.
    fn with(&self, verdict: ChangeVerdict) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |change| change.verdict == verdict)
    }
}

fn is_same_input(old: &Input, new: &Input) -> bool {
    (old.task_name(), old.batch, &old.fingerprint) == (new.task_name(), new.batch, &new.fingerprint)
}

/// The rows to divide by: the control's or, where it would be too slow to run, a library call's.
fn controls<'a>(old: ContestRows<'a>, new: ContestRows<'a>) -> Option<[&'a Row; 2]> {
    let mut calls = new.0.iter().filter(|row| row.role == Role::Library);
    let shared_call = || calls.find_map(|call| Some([old.row(&call.solver)?, call]));
    old.control().zip(new.control()).map(Into::into).or_else(shared_call)
}

/// From each input's id, and its control's new time over its old.
fn moved_control(mut drifts: Vec<(String, f64)>) -> Option<String> {
    let inputs = drifts.len();
    drifts.retain(|(_, drift)| drift.ln().abs() > CONTROL_DRIFT.ln());
    let (id, drift) = drifts.iter().max_by(|a, b| a.1.ln().abs().total_cmp(&b.1.ln().abs()))?;
    Some(format!(
        "the control itself moved on {} of {inputs} inputs, most on {id}, to {} times its old time: the machine or the compiler changed, and may not have changed all code alike",
        drifts.len(),
        figure(*drift)
    ))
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
    if records.iter().all(|record| record.machine.model.is_some()) {
        differ("processors", |record| record.machine.model.clone().unwrap_or_default());
    }
    differ("builds", |Record { build: it, .. }| {
        format!(
            "{} ({}, opt-level {}, flags \"{}\")",
            it.compiler, it.profile, it.opt_level, it.flags
        )
    });
    for (age, _) in ["old", "new"].into_iter().zip(records).filter(|(_, record)| record.was_busy())
    {
        warnings.push(format!("the machine was busy during the {age} run"));
    }
    if let Some(first) = other_cases.first() {
        warnings.push(format!("the records come from different inputs: the old one lacks the cases of {} of them, such as {first}, so those are not comparable", other_cases.len()));
    }
    let [old, new] = records.map(|record| {
        record.rows.iter().filter(|row| row.role == Role::Variant).count().saturating_sub(compared)
    });
    if old + new > 0 {
        warnings.push(format!("{old} old and {new} new rows were not compared: their input or solver is in one record only"));
    }
    warnings
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.warnings.iter().try_for_each(|warning| writeln!(f, "warning: {warning}"))?;
        let mut table =
            Table::new(["row", "", "old", "new", "the control", "against control", "work"], 2..6);
        for change in self
            .changes
            .iter()
            .filter(|change| change.verdict != ChangeVerdict::Same || !change.work.is_empty())
        {
            let [old, new] = change.times_ns.map(duration);
            table.row([
                change.id.clone(),
                change.verdict.name().into(),
                old,
                new,
                change.drift.map_or("none".into(), percent),
                percent(change.ratio.median),
                change.work.clone(),
            ]);
        }
        if table.has_rows() {
            writeln!(f, "{}", table.for_terminal())?;
        }
        let [slower, faster, same, undecided] = [
            ChangeVerdict::Slower,
            ChangeVerdict::Faster,
            ChangeVerdict::Same,
            ChangeVerdict::Undecided,
        ]
        .map(|verdict| self.with(verdict).count());
        let total = self.changes.len();
        write!(
            f,
            "Of {total} rows, {slower} got slower, {faster} got faster, and {same} stayed within the noise."
        )?;
        if undecided > 0 {
            write!(
                f,
                " The other {undecided} could not be decided: the samples are too noisy, or only the control moved."
            )?;
        }
        let mut means = Table::new(["variant", "against control", "interval", "rows", ""], 1..4);
        let mut solvers = distinct(self.changes.iter().map(|change| &change.solver));
        solvers.sort();
        for solver in solvers {
            let own: Vec<_> = self.changes.iter().filter(|it| it.solver == *solver).collect();
            let mean = mean(&own);
            means.row([
                solver.clone(),
                percent(mean.median),
                format!("{} to {}", percent(mean.low), percent(mean.high)),
                own.len().to_string(),
                match ChangeVerdict::of(mean) {
                    ChangeVerdict::Same | ChangeVerdict::Undecided => "no clear change".into(),
                    verdict => verdict.name().into(),
                },
            ]);
        }
        write!(
            f,
            "\n\nThe change in each variant's time, as a geometric mean:\n{}",
            means.for_terminal()
        )
    }
}

/// A ratio as a change: `+2.50%`.
fn percent(ratio: f64) -> String {
    format!("{}{}%", if ratio < 1.0 { "-" } else { "+" }, figure(100.0 * (ratio - 1.0).abs()))
}
