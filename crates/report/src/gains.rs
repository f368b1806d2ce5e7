//! What each rung of a ladder gains, for the results page and for the page that explains the rungs.

use gridbreak_harness::{Record, Role};

use crate::chart::Rung;
use crate::group::Group;
use crate::problems;
use crate::text::figure;

/// The entries of one ladder, each with its time in the geometric mean. The rungs come first, and then our variants.
pub(crate) struct Ladder<'a> {
    pub(crate) times: Vec<(&'a str, f64)>,
    pub(crate) rungs: usize,
}

impl<'a> Ladder<'a> {
    pub(crate) fn of(group: &Group<'a>) -> Self {
        let solvers = group.solvers_in(Role::Variant).into_iter();
        let times: Vec<_> = solvers.filter_map(|it| Some((it, group.time_ns(it)?))).collect();
        let is_rung = |name| group.0[0].row(name).is_some_and(|row| row.solver.known().is_none());
        Self { rungs: times.iter().take_while(|(name, _)| is_rung(name)).count(), times }
    }

    /// The fastest rung before this `step`, and how many times as fast the step is. A gain over any other rung would
    /// count an earlier gain again.
    pub(crate) fn gain(&self, step: usize) -> Option<(&'a str, f64)> {
        let before = self.times[..step.min(self.rungs)].iter();
        let &(base, time) = before.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((base, time / self.times[step].1))
    }

    pub(crate) fn rows(&self) -> Vec<Rung<'a>> {
        let row =
            |(step, &(name, time_ns))| Rung { name, time_ns, gain: self.gain(step).map(|it| it.1) };
        self.times.iter().enumerate().map(row).collect()
    }
}

/// `page` with the gain in each rung's heading rewritten from `record`, if the page names the record at `path` as its
/// source:
///
/// ```text
/// <!-- gains from results/some-machine/ladder.json -->
/// ## The rungs for 1261
/// ### `flat`: 2.00 times as fast as `early-exit`
/// ```
pub fn with_gains(page: &str, path: &str, record: &Record) -> Option<String> {
    page.find(&format!("<!-- gains from {path} -->"))?;
    let groups = Group::whole(record).by_task_and_size();
    let mut ladder = None;
    let mut rewritten = String::new();
    for line in page.lines() {
        if line.starts_with("## ") {
            let is_named =
                |group: &&Group<'_>| line.ends_with(&problems::number(group.input()).to_string());
            ladder = groups.iter().find(is_named).map(Ladder::of);
        }
        let heading = ladder.as_ref().and_then(|ladder| heading(line, ladder));
        rewritten.extend([heading.as_deref().unwrap_or(line), "\n"]);
    }
    Some(rewritten)
}

/// The true heading, if the `line` is that of a rung which has a gain.
fn heading(line: &str, ladder: &Ladder<'_>) -> Option<String> {
    let (name, _) = line.strip_prefix("### `")?.split_once('`')?;
    let (base, gain) = ladder.gain(ladder.times.iter().position(|it| it.0 == name)?)?;
    Some(if gain >= 1.0 {
        format!("### `{name}`: {} times as fast as `{base}`", figure(gain))
    } else {
        format!("### `{name}`: takes {} times as long as `{base}`", figure(1.0 / gain))
    })
}

#[cfg(test)]
mod tests {
    use super::{Ladder, heading};

    #[test]
    fn a_rung_is_held_against_the_best_so_far() {
        let times = vec![
            ("both-ends", 30.0),
            ("bit-rows", 60.0),
            ("tiles", 20.0),
            ("ours", 5.0),
            ("more", 4.0),
        ];
        let ladder = Ladder { times, rungs: 3 };
        let gains = [("both-ends", 0.5), ("both-ends", 1.5), ("tiles", 4.0), ("tiles", 5.0)];
        assert_eq!(
            (ladder.gain(0), [1, 2, 3, 4].map(|step| ladder.gain(step))),
            (None, gains.map(Some))
        );
        let rewritten = heading("### `tiles`: 9 times as fast as `bit-rows`", &ladder).unwrap();
        assert!(rewritten.contains("1.50") && rewritten.contains("both-ends"), "{rewritten}");
    }
}
