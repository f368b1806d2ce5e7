//! What goes on each page, and in which order.

use gridbreak_harness::{Benchmark, BuiltIn, Record, Role, Task, median};

use super::draft::PageDraft;
use super::{batches, costs, ladder, libraries, overheads, trends, verdict, workloads};
use crate::group::Group;
use crate::table::Table;
use crate::text::markdown;
use crate::{headline, problems};

/// A link to a page of the manual. Only a benchmark's page lies at a known place in the repository.
fn doc(lead: &Record, title: &str, file: &str) -> String {
    if lead.benchmark.known().is_some_and(|it| it != Benchmark::Race) {
        format!("[{title}](../../docs/{file}.md)")
    } else {
        format!("gridbreak's `docs/{file}.md`")
    }
}

fn all_of<'a>(records: &[&'a Record]) -> Group<'a> {
    Group::union(&Vec::from_iter(records.iter().map(|it| Group::whole(it))))
}

/// The first page, which answers a reader's four questions. The `runs` are the records as they were given.
pub(super) fn answer(
    page: &mut PageDraft<'_>,
    records: &[&Record],
    ladder: Option<&Record>,
    runs: &[Record],
) {
    let (lead, groups, whole) = (records[0], Group::main(records[0]), Group::whole(records[0]));
    let all = Group::union(&groups).filter(|contest| contest.input().task != Task::Startup);
    let winner = all.overall().first().map(|&(name, ..)| name);

    page.say("## Which do I use?");
    match problems::answer(lead) {
        Some(answer) => page.say(answer),
        None => verdict::advice(page, &groups, &all, &whole),
    }
    trends::densities(&whole).iter().take(1).for_each(|it| trends::density(page, it));
    page.say(problems::table(lead).unwrap_or_else(|| headline::against_control(lead)));
    if problems::kinds(lead).is_some() {
        verdict::chooser(&whole).into_iter().for_each(|advice| page.say(advice));
    }
    verdict::winners(page, &groups, &all);
    page.say(format!(
        "For grids that are not here, see {}.",
        doc(lead, "Choosing a variant", "choosing")
    ));

    page.say("## Why does it win?");
    page.say("A search's time is the cells that it covers, times its passes over them, times its time per cell.");
    match problems::kinds(lead) {
        Some(kinds) => kinds.iter().for_each(|it| reason(page, it.winner, it.title, &it.group)),
        None => {
            winner.into_iter().for_each(|it| reason(page, it, &groups[0].in_words(), &groups[0]))
        }
    }
    workloads::coverage(page, &groups[0]);
    if let Some(record) = ladder {
        page.say("### What each idea is worth");
        page.say(format!(
            "Each rung adds one idea, which {} explains. Our variants follow, at each SIMD level.",
            doc(lead, "The ladder", "ladder")
        ));
        Group::whole(record).by_task_and_size().iter().for_each(|it| ladder::chart(page, it));
    }
    page.say(format!("The algorithms are in {}.", doc(lead, "How they work", "how-they-work")));

    page.say("## Where does it lose?");
    workloads::times(page, &groups[0]);
    workloads::oblongs(page, &whole);
    batches::write(page, &whole);
    if let Some(winner) = winner {
        verdict::exceptions(page, winner, &whole.filter(|it| it.row(winner).is_some()));
    }

    page.say("## How sure is that?");
    certainty(page, &Vec::from_iter(runs));
    page.say(format!("The method and our biases are in {}.", doc(lead, "Measuring", "measuring")));
}

/// Routes on grids beyond the two problems: against outside libraries, and with costs.
pub(super) fn other_routes(page: &mut PageDraft<'_>, records: &[&Record]) {
    let everything = all_of(records);
    if let Some(table) = headline::against_library(with_situations(records)) {
        page.say("## Against outside libraries");
        page.say(table);
        let caveat = format!(
            " Those inputs are all generated. On real maps the libraries come closer: one wins on the maze `maze512-1-0`, and narrowly among small rooms. A call that is often faster, the `JumpPoint` of `grid_search_cardinal`, is left out because it can exhaust the memory. {} has the figures.",
            doc(records[0], "Measuring", "measuring")
        );
        libraries::losses(page, &everything, &caveat);
        verdict::chooser(&all_of(&records[1..])).into_iter().for_each(|advice| page.say(advice));
    }
    costs::summary(page, &everything);
}

/// The record with pools of its own for the situations, or else the first.
fn with_situations<'a>(records: &[&'a Record]) -> &'a Record {
    let has_them = |record: &&&Record| record.rows.iter().any(|row| row.input.situation.is_some());
    records.iter().rfind(has_them).unwrap_or(&records[0])
}

/// The page of full tables.
pub(super) fn tables(page: &mut PageDraft<'_>, records: &[&Record], ladder: Option<&Record>) {
    let (lead, whole) = (records[0], Group::whole(records[0]));
    // The suite's oblong grids have a chart of their own.
    let is_suite = lead.benchmark.known() == Some(Benchmark::Suite);
    let charted = whole.filter(|it| !(is_suite && it.is_oblong()));
    let (groups, densities) = (Group::main(lead), trends::densities(&charted));
    if groups.len() > 1 || densities.len() > 1 {
        page.say("## The other tasks");
    }
    groups.iter().skip(1).for_each(|group| workloads::times(page, group));
    densities.iter().skip(1).for_each(|group| trends::density(page, group));
    trends::size(page, &charted);
    if let Some(record) = ladder {
        page.say("## The ladders");
        Group::whole(record).by_task_and_size().iter().for_each(|it| ladder::table(page, it));
    }
    costs::table(page, &all_of(records));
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
fn reason(page: &mut PageDraft<'_>, winner: &str, title: &str, group: &Group<'_>) {
    let kind = |name: &str| group.0[0].row(name)?.solver.known();
    let others =
        || group.overall().into_iter().map(|(name, ..)| name).filter(|&name| name != winner);
    let is_queue =
        |name: &&str| matches!(kind(name), Some(BuiltIn::Deque | BuiltIn::Dial | BuiltIn::Heap));
    let figures = others().find(is_queue).or(others().next()).and_then(|rival| {
        Some(format!(" Here {}, while {}.", group.coverage(winner)?, group.coverage(rival)?))
    });
    let facts = format!("{winner} {}.{}", problems::idea(winner), figures.unwrap_or_default());
    page.say(format!("**For {},** {}", markdown(title), markdown(&facts)));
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
        let rounds = || rows.iter().map(|row| row.samples_ns.len());
        let [fewest, most] = [rounds().min(), rounds().max()].map(Option::unwrap_or_default);
        let cells = [
            benchmark.to_string(),
            date.clone(),
            if fewest == most { most.to_string() } else { format!("{fewest} to {most}") },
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
