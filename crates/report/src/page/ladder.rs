//! What each rung of the ladder is worth.

use gridbreak_harness::{NOISE_FLOOR, Role};

use super::draft::PageDraft;
use crate::chart::bars;
use crate::group::Group;
use crate::problems;
use crate::table::Table;
use crate::text::{duration, figure, listed, markdown, times};

/// The workloads that get a column: no doors, doors at random, all doors, and corridors.
const SHOWN: [&str; 4] = ["open", "random-50", "solid", "maze"];

/// A name, and its time in the geometric mean.
type Bar<'a> = (&'a str, f64);

/// The fastest rung before this `step`. A gain over any other would count an earlier gain again.
fn base<'a>(rungs: &[Bar<'a>], step: usize) -> Option<Bar<'a>> {
    rungs.get(step)?;
    rungs[..step].iter().copied().min_by(|a, b| a.1.total_cmp(&b.1))
}

/// A bar for each entry, and how many of them are rungs. Those come first.
fn means<'a>(group: &Group<'a>) -> (Vec<Bar<'a>>, usize) {
    let solvers = group.solvers_in(Role::Variant).into_iter();
    let means: Vec<_> = solvers.filter_map(|it| Some((it, group.time_ns(it)?))).collect();
    let is_rung = |name: &str| group.0[0].row(name).is_some_and(|row| row.solver.known().is_none());
    let rungs = means.iter().take_while(|(name, _)| is_rung(name)).count();
    (means, rungs)
}

fn title(group: &Group<'_>) -> String {
    format!("The ladder for {}", problems::number(group.input()))
}

pub(super) fn chart(page: &mut PageDraft<'_>, group: &Group<'_>) {
    let (means, rungs) = means(group);
    let axis =
        format!("Time for one {}: geometric mean of {} workloads", group.title(), group.0.len());
    let svg = bars(&title(group), &axis, &means, &page.palette);
    page.chart(&title(group), svg, &caption(&means[..rungs], &means).unwrap_or_default());
}

pub(super) fn table(page: &mut PageDraft<'_>, group: &Group<'_>) {
    let (means, rungs) = means(group);
    let rungs = &means[..rungs];
    page.say(format!("### {}", title(group)));
    let shown = group.filter(|contest| SHOWN.contains(&contest.name().as_str()));
    let heading = ["rung".into()].into_iter().chain(shown.0.iter().map(|it| it.name()));
    let mut table = Table::new(
        heading.chain([
            format!("geometric mean of all {} workloads", group.0.len()),
            "speed over the best rung so far".into(),
        ]),
        1..usize::MAX,
    );
    for (step, &(name, mean)) in means.iter().enumerate() {
        let each = shown
            .0
            .iter()
            .map(|it| it.row(name).map(|row| duration(it.time_ns(row))).unwrap_or_default());
        let gain = base(rungs, step)
            .map(|(base, time)| format!("{} {}", times(time / mean), markdown(base)));
        table.row(
            [markdown(name)]
                .into_iter()
                .chain(each)
                .chain([duration(mean), gain.unwrap_or_default()]),
        );
    }
    page.table(&table);
}

/// From the lengths of the bars: those of the `rungs`, and `all`.
fn caption(rungs: &[(&str, f64)], all: &[(&str, f64)]) -> Option<String> {
    let shortest = |bars: &[(&str, f64)]| {
        bars.iter().min_by(|a, b| a.1.total_cmp(&b.1)).map(|&(name, time)| (name.to_owned(), time))
    };
    let ((first, slowest), (rung, plain), (best, least)) =
        (rungs.first()?, shortest(rungs)?, shortest(all)?);
    let is_idle = |&step: &usize| {
        base(rungs, step).is_some_and(|(_, time)| time < (1.0 + NOISE_FLOOR) * rungs[step].1)
    };
    let gains = (0..rungs.len())
        .filter_map(|step| Some((rungs[step].0, base(rungs, step)?.1 / rungs[step].1)));
    let (leap, gain) = gains.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let idle: Vec<_> =
        (0..rungs.len()).filter(is_idle).map(|step| rungs[step].0.to_owned()).collect();
    let idle = if idle.is_empty() {
        String::new()
    } else {
        format!(" The mean gains under 5%, or loses, at {}.", listed(&idle, "and"))
    };
    Some(format!(
        "The best rung, {rung}, is {} times as fast as {first}, and {best} is {} times as fast again. Against the best rung before it, {leap} gains most: {} times.{idle}",
        figure(slowest / plain),
        figure(plain / least),
        figure(gain)
    ))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_caption_follows_the_bars() {
        let bars = [("a", 90.0), ("b", 30.0), ("c", 29.9), ("d", 45.0), ("ours", 10.0)];
        assert_eq!(
            super::caption(&bars[..4], &bars).unwrap(),
            "The best rung, c, is 3.01 times as fast as a, and ours is 2.99 times as fast again. Against the best rung before it, b gains most: 3.00 times. The mean gains under 5%, or loses, at c and d."
        );
    }

    #[test]
    fn a_rung_is_held_against_the_best_so_far() {
        let rungs = [("both-ends", 30.0), ("bit-rows", 60.0), ("tiles", 20.0)];
        let bases = [0, 1, 2, 3].map(|step| super::base(&rungs, step));
        assert_eq!(bases, [None, Some(rungs[0]), Some(rungs[0]), None]);
    }
}
