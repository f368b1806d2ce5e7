//! What each rung of the ladder is worth.

use gridbreak_harness::NOISE_FLOOR;

use super::draft::Draft;
use crate::chart::bars;
use crate::group::Group;
use crate::table::Table;
use crate::text::{duration, figure, listed, markdown, times};

/// The workloads that get a column: no doors, doors at random, all doors, and corridors.
const SHOWN: [&str; 4] = ["open", "random-50", "solid", "maze"];

pub(super) fn write(page: &mut Draft<'_>, group: &Group<'_>) {
    let means: Vec<_> =
        group.solvers().into_iter().filter_map(|it| Some((it, group.time_ns(it)?))).collect();
    let is_rung = |name: &str| group.0[0].row(name).is_some_and(|row| row.solver.known().is_none());
    let rungs = &means[..means.iter().take_while(|(name, _)| is_rung(name)).count()];
    let axis = format!(
        "Time for one route, corner to corner: geometric mean of {} workloads",
        group.0.len()
    );
    let svg = bars("The ladder", &axis, &means, &page.palette);
    page.chart("The ladder", svg, &caption(rungs, &means).unwrap_or_default());

    let shown = group.filter(|contest| SHOWN.contains(&contest.name().as_str()));
    let heading = ["rung".into()].into_iter().chain(shown.0.iter().map(|it| it.name()));
    let mut table = Table::new(
        heading.chain(["mean".into(), "speed over the rung before".into()]),
        1..usize::MAX,
    );
    for (step, &(name, mean)) in means.iter().enumerate() {
        let each = shown
            .0
            .iter()
            .map(|it| it.row(name).map(|row| duration(it.time_ns(row))).unwrap_or_default());
        let gain = (1..rungs.len()).contains(&step).then(|| times(means[step - 1].1 / mean));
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
    let idle = rungs.windows(2).filter(|two| two[0].1 < (1.0 + NOISE_FLOOR) * two[1].1);
    let idle: Vec<_> = idle.map(|two| two[1].0.to_owned()).collect();
    let idle = if idle.is_empty() {
        String::new()
    } else {
        format!(" The mean gains under 5%, or loses, at {}.", listed(&idle, "and"))
    };
    Some(format!(
        "The best rung, {rung}, is {} times as fast as {first}, and {best} is {} times as fast again.{idle}",
        figure(slowest / plain),
        figure(plain / least)
    ))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_caption_follows_the_bars() {
        let bars = [("a", 90.0), ("b", 30.0), ("c", 29.9), ("d", 45.0), ("ours", 10.0)];
        assert_eq!(
            super::caption(&bars[..4], &bars).unwrap(),
            "The best rung, c, is 3.01 times as fast as a, and ours is 2.99 times as fast again. The mean gains under 5%, or loses, at c and d."
        );
    }
}
