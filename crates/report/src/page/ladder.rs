//! What each rung of the ladder is worth.

use gridbreak_harness::NOISE_FLOOR;

use super::draft::PageDraft;
use crate::gains::Ladder;
use crate::group::Group;
use crate::table::Table;
use crate::text::{duration, figure, listed, markdown, times};
use crate::{chart, problems};

/// The workloads that get a column: no doors, doors at random, all doors, and corridors.
const SHOWN: [&str; 4] = ["open", "random-50", "solid", "maze"];

fn title(group: &Group<'_>) -> String {
    format!("The ladder for {}", problems::number(group.input()))
}

pub(super) fn chart(page: &mut PageDraft<'_>, group: &Group<'_>) {
    let ladder = Ladder::of(group);
    let axis = format!(
        "Time for one case (log scale), in the geometric mean of {} workloads",
        group.0.len()
    );
    let svg = chart::ladder(&title(group), &axis, &ladder.rows(), &page.palette);
    page.chart(&title(group), svg, &caption(&ladder).unwrap_or_default());
}

pub(super) fn table(page: &mut PageDraft<'_>, group: &Group<'_>) {
    let ladder = Ladder::of(group);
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
    for (step, &(name, mean)) in ladder.times.iter().enumerate() {
        let each = shown
            .0
            .iter()
            .map(|it| it.row(name).map(|row| duration(it.time_ns(row))).unwrap_or_default());
        let gain =
            ladder.gain(step).map(|(base, gain)| format!("{} {}", times(gain), markdown(base)));
        table.row(
            [markdown(name)]
                .into_iter()
                .chain(each)
                .chain([duration(mean), gain.unwrap_or_default()]),
        );
    }
    page.table(&table);
}

fn caption(ladder: &Ladder<'_>) -> Option<String> {
    fn fastest<'a>(times: &[(&'a str, f64)]) -> Option<(&'a str, f64)> {
        times.iter().copied().min_by(|a, b| a.1.total_cmp(&b.1))
    }
    let rungs = &ladder.times[..ladder.rungs];
    let ((first, at_first), (top, at_top), (best, at_best)) =
        (rungs.first()?, fastest(rungs)?, fastest(&ladder.times)?);
    let gains = Vec::from_iter(
        (0..rungs.len()).filter_map(|step| Some((rungs[step].0, ladder.gain(step)?.1))),
    );
    let (largest, _) = gains.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let idle = Vec::from_iter(
        gains.iter().filter(|it| it.1 < 1.0 + NOISE_FLOOR).map(|it| it.0.to_owned()),
    );
    let idle = match idle.len() {
        0 => String::new(),
        1 => format!(", and {} does not pay", idle[0]),
        _ => format!(", while {} do not pay", listed(&idle, "and")),
    };
    Some(format!(
        "Each gain is over the best rung before it. The largest comes from {largest}{idle}. In all, {top} is {} times as fast as {first}, and {best} is {} times as fast again.",
        figure(at_first / at_top),
        figure(at_top / at_best),
    ))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_caption_follows_the_times() {
        let times =
            vec![("first", 90.0), ("leap", 30.0), ("tweak", 29.9), ("loss", 45.0), ("ours", 10.0)];
        let caption = super::caption(&super::Ladder { times, rungs: 4 }).unwrap();
        for fact in ["from leap", "tweak and loss", "tweak is 3.01", "ours is 2.99"] {
            assert!(caption.contains(fact), "{caption}");
        }
    }
}
