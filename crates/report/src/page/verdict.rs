//! Which variant to use, by how much it wins, and where it does not.

use gridbreak_harness::{Record, Standing, Task};

use super::Draft;
use crate::group::{Contest, Group, Lead};
use crate::headline;
use crate::table::Table;
use crate::text::{distinct, listed, markdown, times};

pub(super) fn write(page: &mut Draft<'_>, records: &[Record]) {
    let record = &records[0];
    let groups = Group::main(record);
    let all = Group::union(&groups).filter(|contest| contest.input().task != Task::Startup);
    page.say("## Verdict");
    if let Some(&(winner, _, standing)) = all.overall().first() {
        let margin = |group: &Group<'_>| {
            let (rival, ..) = group.overall().into_iter().find(|&(name, ..)| name != winner)?;
            Some(format!(
                "{} as fast as {} on {}",
                times(group.speed(winner, rival)?),
                markdown(rival),
                markdown(&group.title())
            ))
        };
        let margins: Vec<_> = groups.iter().filter_map(margin).collect();
        let caveat = match standing {
            Standing::Wins => "",
            Standing::Ties => " Its lead is within the noise.",
            _ => " The run was too noisy to tell whether it really leads.",
        };
        let margins = if margins.is_empty() {
            String::new()
        } else {
            format!(" Against the best other variant, it is {}.", listed(&margins, "and"))
        };
        page.say(format!("**Use {}.**{margins}{caveat}", markdown(winner)));
        let everything = Group::union(&records.iter().map(Group::whole).collect::<Vec<_>>());
        exceptions(page, winner, &everything.filter(|contest| contest.row(winner).is_some()));
    }
    headline::against_library(record).into_iter().for_each(|table| page.say(table));
    page.say(headline::against_control(record));
    page.say("The fastest variant for each kind of grid, and how many times as fast as the runner-up it is:");
    page.table(&by_kind(&groups, &all));
}

fn exceptions(page: &mut Draft<'_>, winner: &str, whole: &Group<'_>) {
    let standing = |wanted| {
        whole.filter(|contest| contest.row(winner).is_some_and(|row| row.standing == Some(wanted)))
    };
    let (losses, ties) = (standing(Standing::Loses), standing(Standing::Ties));
    let name = |contest: Contest<'_>| markdown(&contest.input().id());
    let loss = |&contest: &Contest<'_>| {
        let ratio = contest.row(winner).map_or(1.0, |row| row.ratio);
        format!(
            "{} ({} the time of {})",
            name(contest),
            times(ratio),
            markdown(&contest.order()[0].solver)
        )
    };
    let sentence = |verb: &str, places: Vec<String>| match places.len() {
        0 => format!("It {verb} on none of the {} inputs.", whole.0.len()),
        count => format!(
            "It {verb} on {count} of the {} inputs: {}.",
            whole.0.len(),
            listed(&places, "and")
        ),
    };
    page.say(sentence("loses", losses.0.iter().map(loss).collect()));
    page.say(sentence("only ties for first", ties.0.into_iter().map(name).collect()));
    let undecided = standing(Standing::Undecided);
    if !undecided.0.is_empty() {
        page.say(sentence("is too noisy to place", undecided.0.into_iter().map(name).collect()));
    }
}

fn by_kind(groups: &[Group<'_>], all: &Group<'_>) -> Table {
    let heading = ["workload".into(), "grid".into()]
        .into_iter()
        .chain(groups.iter().map(|group| markdown(&group.title())));
    let mut table = Table::new(heading, 0..0);
    let cell = |contest: Contest<'_>| {
        let Lead { first, undecided } = contest.lead();
        let names = markdown(&[&first[..], &undecided].concat().join(", "));
        match contest.order().get(1) {
            _ if !undecided.is_empty() => format!("too noisy to tell: {names}"),
            _ if first.len() != 1 => format!("tie: {names}"),
            Some(next) => format!("{names}, {}", times(next.ratio)),
            None => names,
        }
    };
    for (name, workload) in
        distinct(all.0.iter().map(|contest| (contest.name(), contest.workload())))
    {
        let cells = groups.iter().map(|group| {
            group
                .0
                .iter()
                .copied()
                .find(|contest| contest.name() == name)
                .map(cell)
                .unwrap_or_default()
        });
        table.row(
            [markdown(&name), workload.map(|workload| workload.summary()).unwrap_or_default()]
                .into_iter()
                .chain(cells),
        );
    }
    table
}
