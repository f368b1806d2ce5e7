//! The sentences that go with a drawing.

use gridbreak_core::words::counted;
use gridbreak_core::{Case, Cell, Plan, Point, Query};

pub(crate) fn answer(case: &Case, plan: Option<&Plan>) -> Vec<String> {
    let [first, second] = case.query().ends();
    let is_rescue = matches!(case.query(), Query::Rescue { .. });
    let subject = if is_rescue {
        format!("Prisoners at {first} and {second}")
    } else if let Query::Exit { .. } = case.query() {
        format!("From {first} to the outside")
    } else {
        format!("From {first} to {second}")
    };
    let Some(plan) = plan else {
        return vec![format!("{subject}: there is no way.")];
    };
    let mut doors = counted(plan.doors().len(), "door");
    if case.grid().has_costs() {
        doors += &format!(" at a cost of {}", plan.cost());
    }
    // A pin hides the door under it, so the words have to tell.
    let if_door =
        |point| if case.grid().get(point) == Some(Cell::Door) { ", an opened door," } else { "" };
    if !is_rescue {
        let last = plan.routes()[0].last();
        let goal = match case.query() {
            Query::Exit { .. } => format!(" Leave at {}.", last.unwrap_or(&first)),
            _ if plan.doors().last() == last => " The goal is one of the doors.".into(),
            _ => String::new(),
        };
        return vec![format!(
            "{subject}: open {doors}, and walk {}.{goal}",
            counted(plan.routes()[0].len() - 1, "step")
        )];
    }
    let exits: Vec<_> = plan.routes().iter().filter_map(|route| route.last()).collect();
    let way = match plan.meeting() {
        Some(meeting) => format!(
            "They meet at {meeting}{} and leave together at {}.",
            if_door(meeting),
            exits[0]
        ),
        None if exits[0] == exits[1] => {
            format!("They share no door, and both leave at {}.", exits[0])
        }
        None => format!("They leave separately, at {} and at {}.", exits[0], exits[1]),
    };
    vec![format!("{subject}: open {doors}."), way]
}

/// The sum at the least cell: the `meeting` cell, or the ring if there is none.
pub(crate) fn arithmetic(
    meeting: Option<Point>,
    [outside, first, second]: [u32; 3],
    is_door: bool,
) -> Vec<String> {
    let place = meeting.map_or("in the ring outside".into(), |meeting| format!("at {meeting}"));
    let (less, total) = if is_door {
        (" - 2", outside + first + second - 2)
    } else {
        ("", outside + first + second)
    };
    let reason = match (meeting, is_door) {
        (None, _) => "Leaving separately is meeting outside, so the same sum covers it.",
        (_, true) => "All three searches paid for this door, but it is opened once: hence the 2.",
        (_, false) => "This cell is floor, so no search paid for it and nothing is taken off.",
    };
    vec![
        "The opened doors join three places, so each cell is priced as the point where three ways meet.".into(),
        format!("The sum is least {place}: {outside} (outside) + {first} (first) + {second} (second){less} = {total}."),
        reason.into(),
    ]
}

/// A solver's name goes into a picture, so it is cut down to what needs no escaping.
pub(crate) fn plain_name(name: &str) -> String {
    name.chars().filter(|&symbol| symbol.is_alphanumeric() || " -_".contains(symbol)).collect()
}
