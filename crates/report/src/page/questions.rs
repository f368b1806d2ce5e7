//! What goes on each of the two pages, and in which order.

use gridbreak_harness::{Benchmark, BuiltIn, Record, Role, Task, median};

use super::draft::PageDraft;
use super::{batches, costs, ladder, libraries, overheads, trends, verdict, workloads};
use crate::group::Group;
use crate::table::Table;
use crate::text::markdown;
use crate::{headline, problems};

/// The first page, which answers a reader's four questions.
pub(super) fn answer(page: &mut PageDraft<'_>, records: &[&Record], ladder: Option<&Record>) {
    let (lead, groups) = (records[0], Group::main(records[0]));
    let everything = Group::union(&records.iter().map(|it| Group::whole(it)).collect::<Vec<_>>());
    let all = Group::union(&groups).filter(|contest| contest.input().task != Task::Startup);
    let winner = all.overall().first().map(|&(name, ..)| name);
    // Only a benchmark's page lies at a known place in the repository.
    let is_published = lead.benchmark.known().is_some_and(|it| it != Benchmark::Race);
    let doc = |title: &str, file: &str| match is_published {
        true => format!("[{title}](../../docs/{file}.md)"),
        false => format!("gridbreak's `docs/{file}.md`"),
    };

    page.say("## Which do I use?");
    match problems::answer(lead) {
        Some(answer) => {
            page.say(answer);
            verdict::chooser(&everything).into_iter().for_each(|advice| page.say(advice));
        }
        None => {
            verdict::advice(page, &groups, &all, &everything);
            page.say(headline::against_control(lead));
        }
    }
    batches::write(page, &Group::whole(lead));
    verdict::winners(page, &groups, &all);
    if let Some(table) = headline::against_library(with_situations(records)) {
        page.say("Routes in other situations, against outside libraries:");
        page.say(table);
    }
    page.say(format!(
        "For grids that are not here, see {}.",
        doc("Choosing a variant", "choosing")
    ));

    page.say("## Why does it win?");
    winner.into_iter().for_each(|winner| reason(page, winner, &groups[0]));
    workloads::coverage(page, &groups[0]);
    if let Some(record) = ladder {
        page.say("### What each idea is worth");
        page.say(format!(
            "Each rung adds one idea, which {} explains. Our variants follow, at each SIMD level.",
            doc("The ladder", "ladder")
        ));
        Group::whole(record).by_task_and_size().iter().for_each(|it| ladder::chart(page, it));
    }
    page.say(format!("The algorithms are in {}.", doc("How they work", "how-they-work")));

    page.say("## Where does it lose?");
    workloads::times(page, &groups[0]);
    if let Some(winner) = winner {
        verdict::exceptions(page, winner, &everything.filter(|it| it.row(winner).is_some()));
    }
    trends::densities(&Group::whole(lead)).iter().take(1).for_each(|it| trends::density(page, it));
    costs::summary(page, &everything);
    let caveat = format!(
        " Those inputs are all generated. On real maps the libraries come closer: without landmarks, one wins on `maze512-1-0`. A call that is often faster, the `JumpPoint` of `grid_search_cardinal`, is left out because it can exhaust the memory. {} has the figures.",
        doc("Measuring", "measuring")
    );
    libraries::losses(page, &everything, &caveat);

    page.say("## How sure is that?");
    certainty(
        page,
        &records.iter().copied().chain(ladder.filter(|&it| it != lead)).collect::<Vec<_>>(),
    );
    page.say(format!("The method and our biases are in {}.", doc("Measuring", "measuring")));
}

/// The record with pools of its own for the situations, or else the first.
fn with_situations<'a>(records: &[&'a Record]) -> &'a Record {
    let has_them = |record: &&&Record| record.rows.iter().any(|row| row.input.situation.is_some());
    records.iter().rfind(has_them).unwrap_or(&records[0])
}

/// The second page.
pub(super) fn tables(page: &mut PageDraft<'_>, records: &[&Record], ladder: Option<&Record>) {
    let (lead, whole) = (records[0], Group::whole(records[0]));
    let (groups, densities) = (Group::main(lead), trends::densities(&whole));
    if groups.len() > 1 || densities.len() > 1 {
        page.say("## The other tasks");
    }
    groups.iter().skip(1).for_each(|group| workloads::times(page, group));
    densities.iter().skip(1).for_each(|group| trends::density(page, group));
    trends::size(page, &whole);
    if let Some(record) = ladder {
        page.say("## The ladders");
        Group::whole(record).by_task_and_size().iter().for_each(|it| ladder::table(page, it));
    }
    costs::table(page, &Group::union(&Vec::from_iter(records.iter().map(|it| Group::whole(it)))));
    workloads::work(page, lead);
    libraries::write(page, with_situations(records), lead);
    overheads::recovery(page, &whole);
    for record in records {
        if record.benchmark.known() == Some(Benchmark::Scale) {
            trends::scale(page, &Group::whole(record));
        }
        overheads::parsing(page, &Group::whole(record));
    }
}

/// The winner's idea, and its coverage beside that of the variant that it is best held against.
fn reason(page: &mut PageDraft<'_>, winner: &str, group: &Group<'_>) {
    let kind = |name: &str| group.0[0].row(name)?.solver.known();
    let idea = match kind(winner) {
        Some(BuiltIn::BitPacked) => {
            "keeps a cell as one bit, so one visit to a tile of 32x32 settles many cells at once"
        }
        Some(BuiltIn::Lanes) => "searches 32 cases at once, one in each lane of a vector",
        Some(BuiltIn::Sweep) => "has no queue, and settles a whole diagonal with each visit",
        Some(BuiltIn::Dial) => "visits one cell at a time, and never branches on what a cell holds",
        Some(BuiltIn::Deque) => {
            "visits one cell at a time, and its branches are free where they can be predicted"
        }
        _ => "takes the least time in the geometric mean",
    };
    let others =
        || group.overall().into_iter().map(|(name, ..)| name).filter(|&name| name != winner);
    let is_queue =
        |name: &&str| matches!(kind(name), Some(BuiltIn::Deque | BuiltIn::Dial | BuiltIn::Heap));
    let figures = others().find(is_queue).or(others().next()).and_then(|rival| {
        Some(format!(
            " A search's time is the cells that it covers, times its passes over them, times its time per cell. For {}, {}, and {}.",
            group.title(), group.coverage(winner)?, group.coverage(rival)?
        ))
    });
    page.say(markdown(&format!("{winner} {idea}.{}", figures.unwrap_or_default())));
}

fn certainty(page: &mut PageDraft<'_>, records: &[&Record]) {
    page.say("The solvers ran in short interleaved rounds on one thread, and every answer was checked. A machine's speed drifts, so solvers are compared only within a round, and the times here follow from those ratios. A gap under 5% is a tie. Another processor may rank them otherwise: run `gridbreak race` on your own grids.");
    let rows =
        records[0].rows.iter().filter(|row| row.role == Role::Variant && row.confidence.is_some());
    let widths: Vec<_> = rows
        .map(|row| 50.0 * (row.interval[1] - row.interval[0]) / row.ratio)
        .filter(|&it| it > 0.0)
        .collect();
    if !widths.is_empty() {
        page.say(format!(
            "Where there were enough rounds for a 95% interval, it is typically {:.0}% either way.",
            median(&widths)
        ));
    }
    if records.iter().any(|record| record.was_busy()) {
        page.say("The machine was busy during a run, so its figures deserve less trust.");
    }
    let mut table = Table::new(["record", "date", "rounds", "machine", "build", "commit"], 2..3);
    for Record { benchmark, date, machine, build, rows, .. } in records {
        let flags = if build.flags.is_empty() { "no flags" } else { &build.flags };
        let rounds = crate::text::distinct(rows.iter().map(|row| row.samples_ns.len().to_string()));
        let cells = [
            benchmark.to_string(),
            date.clone(),
            rounds.join(" or "),
            format!("{}, {} cores, {}, {}", machine.cpu, machine.cores, machine.simd, machine.os),
            format!("{}, {}, {flags}", build.compiler, build.profile),
            format!(
                "{}{}",
                build.commit.as_deref().unwrap_or("unknown"),
                if build.dirty { " (dirty)" } else { "" }
            ),
        ];
        table.row(cells.map(|cell| markdown(&cell)));
    }
    page.table(&table);
}
