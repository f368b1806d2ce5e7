//! Races on a clock that only the solvers move, and the reports made from them.

use std::cell::{Cell, RefCell};
use std::fs;
use std::rc::Rc;
use std::time::Duration;

use gridbreak_core::{Distances, Error, Grid, Point, Solver, Source};
use gridbreak_harness::{
    Contest, Coverage, Disagreement, Entrant, Grids, Pool, Race, Record, RecordError, Standing,
    Task, Textbook,
};
use gridbreak_report::{Comparison, Page, advice, ranking};

/// Answers like the textbook, takes a set time for each search, and may get one case wrong.
#[derive(Clone)]
struct Scripted {
    name: &'static str,
    microseconds: u64,
    wrong_on: Option<Grid>,
    clock: Rc<Cell<Duration>>,
    calls: Rc<RefCell<Vec<&'static str>>>,
}

impl Solver for Scripted {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        self.clock.set(self.clock.get() + Duration::from_micros(self.microseconds));
        self.calls.borrow_mut().push(self.name);
        Textbook.field(grid, sources, limit, distances)?;
        if self.wrong_on.as_ref() == Some(grid) {
            distances.set(Point::new(5, 5), 99)?;
        }
        Ok(())
    }
}

fn pool(task: Task, seed: u64) -> Pool {
    Pool::new(
        task,
        Grids::Generated {
            workload: "random-50".parse().unwrap(),
            size: "6x6".parse().unwrap(),
            count: 4,
        },
        None,
        seed,
    )
    .unwrap()
}

/// Races the scripted variants and a scripted control. Returns the order of their searches too.
fn race(
    pool: &Pool,
    variants: &[(&'static str, u64)],
    control: u64,
    wrong_on: Option<&Grid>,
) -> Result<(Record, Vec<&'static str>), Disagreement> {
    let base = Scripted {
        name: "",
        microseconds: 0,
        wrong_on: None,
        clock: Rc::default(),
        calls: Rc::default(),
    };
    let entrant = |&(name, microseconds): &(&'static str, u64)| {
        let solver = Scripted {
            name,
            microseconds,
            wrong_on: wrong_on.filter(|_| name == "wrong").cloned(),
            ..base.clone()
        };
        let make = move || Box::new(solver.clone()) as _;
        if name == "auto" { Entrant::chooser(name, make) } else { Entrant::new(name, make) }
    };
    let mut contest =
        Contest::without_control(pool, &variants.iter().map(entrant).collect::<Vec<_>>());
    let clock = Rc::clone(&base.clock);
    contest.enter(
        "textbook",
        gridbreak_harness::Role::Control,
        Rc::new([None; 4]),
        move |_, _: &mut Option<u32>| clock.set(clock.get() + Duration::from_micros(control)),
    );
    let clock = Rc::clone(&base.clock);
    let rows = Race::new().rounds(5).clock(move || clock.get()).run(&mut [contest])?;
    Ok((Record::new("race", "none", rows), base.calls.take()))
}

fn record(variants: &[(&'static str, u64)], control: u64) -> Record {
    race(&pool(Task::Route, 1), variants, control, None).unwrap().0
}

#[test]
fn a_wrong_solver_is_named_with_its_case() {
    for (task, difference) in [(Task::Route, "it says 99"), (Task::Field, "at 5,5 it says 99")] {
        let pool = pool(task, 1);
        let error =
            race(&pool, &[("right", 100), ("wrong", 1)], 500, Some(pool.case(2).unwrap().0))
                .unwrap_err();
        assert!(
            error.to_string().starts_with(&format!(
                "wrong is wrong on case 3 of {task}/random-50/6x6: {difference}"
            )),
            "{error}"
        );
    }
}

#[test]
fn ratios_are_over_the_fastest_variant() {
    let record = record(&[("slow", 125), ("fast", 100)], 50);
    let rows: Vec<_> =
        record.rows.iter().map(|row| (row.median_ns, row.ratio, row.standing)).collect();
    assert_eq!(
        rows,
        [
            (125e3, 1.25, Some(Standing::Loses)),
            (100e3, 1.0, Some(Standing::Wins)),
            (50e3, 0.5, None)
        ]
    );
    assert_eq!(
        advice(&record),
        "Use fast: on this input it is 1.25 times as fast as the next best, slow."
    );
}

#[test]
fn a_gap_within_the_noise_is_a_tie() {
    let record = record(&[("a", 103), ("b", 100), ("c", 200)], 500);
    assert_eq!(advice(&record), "Use b, or equally a: on this input they tie within the noise.");
}

#[test]
fn a_wide_interval_is_too_noisy_to_tell_and_not_a_tie() {
    let mut record = record(&[("a", 178), ("b", 100)], 500);
    record.rows[0].samples_ns = vec![178e3, 28e3, 333e3, 170e3, 190e3];
    record.rows[..2].iter_mut().for_each(|row| row.standing = Some(Standing::Undecided));
    assert!(
        advice(&record)
            .starts_with("Use b for now: it led, but this run was too noisy to tell it from a.")
    );
    assert!(ranking(&record).contains("too noisy to tell") && !ranking(&record).contains("ties"));
}

#[test]
fn the_order_rotates() {
    let (_, calls) =
        race(&pool(Task::Route, 1), &[("a", 9_000), ("b", 9_000), ("c", 9_000)], 9_000, None)
            .unwrap();
    // After one pass each to calibrate. The control has a sample too, and leaves no name.
    assert_eq!(calls.into_iter().step_by(4).skip(3).collect::<String>(), "abcbcacababcabc");
}

#[test]
fn compare_catches_a_slowed_solver_on_a_machine_that_sped_up() {
    let (old, new) =
        (record(&[("a", 200), ("b", 400)], 1_000), record(&[("a", 130), ("b", 200)], 500));
    let comparison = Comparison::new(&old, &new).unwrap();
    assert_eq!(comparison.worst_slowdown().map(f64::round), Some(30.0));
    let report = comparison.to_string();
    assert!(
        report.contains("6x6/a  slower")
            && report.contains("1 got slower, 0 got faster, and 1 stayed"),
        "{report}"
    );
    assert!(report.contains("the control itself moved on 1 of 1 inputs"), "{report}");
    assert!(!Comparison::new(&old, &old).unwrap().to_string().contains("moved"));
    assert_eq!(Comparison::new(&new, &old).unwrap().worst_slowdown(), None);
}

#[test]
fn compare_tells_of_other_machines_inputs_and_work() {
    let counted = |record: &Record, visits: u32| {
        let work = format!(
            r#""work":{{"visits":{visits},"pushes":1,"largest_frontier":1,"flood_steps":0,"levels":1,"scratch_bytes":1}}"#
        );
        Record::from_json(record.to_json().replacen(r#""work":null"#, &work, 1)).unwrap()
    };
    let old = counted(&record(&[("a", 100)], 500), 10);
    let mut new = counted(&record(&[("a", 100)], 500), 2_000);
    let other_cases = race(&pool(Task::Route, 2), &[("a", 100)], 500, None).unwrap().0;
    assert!(Comparison::new(&old, &other_cases).is_err());
    let other_solver = Comparison::new(&old, &record(&[("b", 100)], 500)).unwrap_err();
    assert!(other_solver.to_string().contains("share their inputs"), "{other_solver}");
    new.rows.extend(other_cases.rows);
    new.machine.cpu = "another".into();
    let report = Comparison::new(&old, &new).unwrap().to_string();
    for expected in ["different machines", "different inputs", "visits 10 to 2,000"] {
        assert!(report.contains(expected), "{report}");
    }
    assert!(
        Comparison::new(&old, &race(&pool(Task::Field, 1), &[("a", 100)], 500, None).unwrap().0)
            .is_err()
    );
}

#[test]
fn a_record_survives_json_and_damage_is_named() {
    let record = record(&[("a", 100)], 500);
    let json = record.to_json();
    assert_eq!(Record::from_json(&json).unwrap(), record);
    for (good, bad) in [
        ("\"cases\":4", "\"cases\":0"),
        ("[100000.0,", "[-1,"),
        ("[100000.0,", "["),
        ("\"variant\"", "\"library\""),
        ("\"rows\"", "\"cols\""),
    ] {
        assert!(json.contains(good));
        assert!(
            matches!(Record::from_json(json.replace(good, bad)), Err(RecordError::Damaged(_))),
            "{bad}"
        );
    }
}

#[test]
fn a_name_stays_text_in_the_terminal_the_page_and_the_charts() {
    let mut record = record(&[("a", 100), ("b", 200)], 500);
    record.rows.iter_mut().for_each(|row| row.input.workload = "<i>|&\x1b".into());
    assert!(ranking(&record).contains(r"<i>|&\u{1b}"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("record.json");
    fs::write(&path, record.to_json()).unwrap();
    Page::open(&[path]).unwrap().write(&folder.path().join("page"), false).unwrap();
    for file in fs::read_dir(folder.path().join("page")).unwrap() {
        let path = file.unwrap().path();
        // This record has nothing for the second page.
        let (text, is_empty) = (fs::read_to_string(&path).unwrap(), path.ends_with("tables.md"));
        assert!(
            (is_empty || text.contains("&lt;i&gt;"))
                && !text.contains("<i>")
                && !text.contains('\x1b'),
            "{text}"
        );
    }
}

#[test]
fn a_win_is_explained_in_cells() {
    let mut record = record(&[("fast", 36), ("slow", 144)], 500);
    record.rows[0].coverage = Some(Coverage { share: 1.0, passes: 4.0 });
    record.rows[1].coverage = Some(Coverage { share: 0.5, passes: 1.0 });
    assert!(advice(&record).ends_with(
        "(fast covers 100% of the grid 4.00 times over, at 250 ns per cell; slow covers 50% of the grid once, at 8.00 µs per cell)."
    ), "{}", advice(&record));
    assert!(ranking(&record).contains("100%    4.00    250 ns"), "{}", ranking(&record));
}

#[test]
fn auto_is_advised_if_it_keeps_up() {
    let advice = |auto| advice(&record(&[("dial", 100), ("sweep", 102), ("auto", auto)], 500));
    assert!(advice(50).starts_with("Use auto: it is 2.00 times as fast as the fastest variant."));
    assert!(advice(103).starts_with("Use auto: it keeps up"));
    assert!(
        advice(150).starts_with("Use dial")
            && advice(150).ends_with("auto takes 1.50 times as long as dial.")
    );
}

/// `count` inputs, on each of which the solvers take these times.
fn many(count: usize, times: &[(&'static str, u64)]) -> Record {
    let mut all = record(times, 500);
    let rows = std::mem::take(&mut all.rows);
    for (number, mut row) in
        (0..count).flat_map(|number| rows.iter().map(move |it| (number, it.clone())))
    {
        row.input.workload = format!("file-{number}").into();
        all.rows.push(row);
    }
    all
}

#[test]
fn auto_gets_the_same_test_of_noise_as_the_variants() {
    for count in [1, 2, 9] {
        let mut record = many(count, &[("dial", 100), ("sweep", 200), ("auto", 50)]);
        assert!(!advice(&record).contains("too noisy"));
        record
            .rows
            .iter_mut()
            .filter(|row| row.solver == "auto")
            .for_each(|row| row.interval = [0.17, 2.14]);
        let advice = advice(&record);
        assert!(
            advice.lines().last().unwrap().contains("too noisy") && !advice.contains("se auto:"),
            "{advice}"
        );
    }
}

#[test]
fn many_inputs_get_a_summary_and_their_details_apart() {
    let record = many(9, &[("dial", 100), ("sweep", 200)]);
    let tables = |text: String| text.matches("time per case").count();
    assert_eq!((tables(ranking(&record)), tables(gridbreak_report::details(&record))), (0, 9));
    assert_eq!(advice(&record).lines().count(), 2);
}

#[test]
fn the_verdict_on_a_race_of_processes_is_about_the_users_program() {
    for (time, words) in [
        (300, "3.00 times as long as dial"),
        (101, "ties with dial"),
        (50, "2.00 times as fast as dial"),
    ] {
        let mut record =
            record(&[("dial", 100), ("sweep", 200), ("auto", 100), ("./mine", time)], 600);
        record.rows.iter_mut().for_each(|row| row.input.task = Task::Program);
        let advice = advice(&record);
        assert!(
            advice.starts_with("./mine") && advice.contains(words) && advice.contains("textbook"),
            "{advice}"
        );
    }
}

#[test]
fn each_input_gets_its_own_verdict() {
    let [mut all, others @ ..] = [("a", 100), ("b", 400), ("c", 400)].map(|(file, dial)| {
        let mut record = record(&[("dial", dial), ("sweep", 200)], 500);
        record.rows.iter_mut().for_each(|row| row.input.workload = file.into());
        record
    });
    all.rows.extend(others.into_iter().flat_map(|record| record.rows));
    let advice = advice(&all);
    let starts = [
        "For route on a at 6x6, use dial:",
        "For route on b at 6x6, use sweep:",
        "For route on c at 6x6, use sweep:",
        "Use sweep if one solver must serve all 3 inputs:",
    ];
    assert!(advice.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{advice}");
    assert!(advice.ends_with("at worst 2.00 times, for route on a at 6x6."), "{advice}");
}

#[test]
fn compare_blames_no_row_for_what_only_the_control_did() {
    let report = Comparison::new(&record(&[("a", 142)], 400), &record(&[("a", 142)], 600))
        .unwrap()
        .to_string();
    let words = |start: &str| {
        let line = report.lines().find(|line| line.trim_start().starts_with(start)).unwrap();
        line.split_whitespace().skip(1).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(words("route/"), "undecided 142 µs 142 µs +50.0% -33.3%");
    assert_eq!(words("a "), "-33.3% -33.3% to +0.00% 1 no clear change");
}
