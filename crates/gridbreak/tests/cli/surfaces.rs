//! Real costs, diagonals, many ends and scenarios.

use std::fs;

use crate::arrays::{floats, npy};
use crate::{printed, run, run_in};

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";

#[test]
fn every_form_of_a_surface_gives_the_same_field() {
    let raster = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value 3.4028234663852886e+38\n";
    let forms: [(_, Vec<u8>); 8] = [
        ("--format costs", "1,-0.5,300\n2,0.25,4\n".into()),
        ("--format costs --solid nan", "1\tnan\t300\n2\t0.25\t4\n".into()),
        ("--format costs", "1,0;-1;300\n2;0,25;4\n".into()),
        ("--format costs", "[[1, inf, 3e2], [2, 0.25, 4]]".into()),
        (
            "--cost a=1 --cost b=2 --cost ==0.25 --cost d=4 --cost e=300 --solid x",
            "axe\nb=d\n".into(),
        ),
        ("", format!("{raster}1 3.4028235e38 300\n2 0.25 4\n").into()),
        ("", format!("{raster}1 nan 300\n2 0.25 4\n").into()),
        ("", npy("<f8", "True", "2, 3", &floats(&[1.0, 2.0, f64::NAN, 0.25, 300.0, 4.0]))),
    ];
    for (flags, input) in forms {
        assert_eq!(
            printed(&format!("solve --field - {flags}"), input),
            "0,-1,306.25\n2,2.25,6.25\n"
        );
    }
}

#[test]
fn a_field_is_an_array_of_float64_and_a_route_has_no_doors() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "solve --format costs --field out.npy --to 1,0 --route";
    assert_eq!(
        run_in(folder.path(), flags, "1,0.5,*\n").out,
        "case 1: 1 step, at a cost of 0.5\n  route: 0,0 1,0\n"
    );
    assert_eq!(
        fs::read(folder.path().join("out.npy")).unwrap(),
        npy("<f8", "False", "1, 3", &floats(&[0.0, 0.5, -1.0]))
    );
    assert_eq!(
        printed("solve --format costs --route --json", "1,300\n"),
        "{\"case\":1,\"width\":2,\"height\":1,\"cost\":300,\"routes\":[[[0,0],[1,0]]]}\n"
    );
    assert_eq!(printed("solve --format costs", "1,3e-20\n"), "3e-20\n");
}

#[test]
fn any_angle_gives_a_true_distance_and_a_straight_route() {
    let lawn = format!("{}1\n", "1,".repeat(120)).repeat(51);
    for flags in ["--any-angle", "--any-angle --cut-corners --step mean --solver heap"] {
        let json = printed(&format!("solve --format costs --route --json {flags}"), &lawn);
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        assert!((130.0..130.9).contains(&json["cost"].as_f64().unwrap()));
        assert_eq!(json["waypoints"], serde_json::json!([[0, 0], [120, 50]]));
        assert_eq!(json["routes"][0].as_array().unwrap().len(), 121);
    }
    assert!(printed("show --format costs --any-angle --svg -", &lawn).contains("M0 0L120 50"));
    assert_eq!(run("solve --format costs --any-angle --diagonal=1.5", &lawn).code, Some(1));
}

#[test]
fn many_ends_and_a_limit_mean_the_same_on_a_grid_as_on_a_surface() {
    let grid = printed("gen --workload costs-9 --size 12x9", "");
    // A diagonal so long is never taken, and makes the grid a surface.
    for charge in ["", "--charge-start"] {
        for question in [
            "--to 11,0 --to 5,8",
            "--to outside --to 4,4",
            "--field -",
            "--field - --limit 7.5",
            "--field - --limit 0",
        ] {
            let flags = format!(
                "solve --format costs --from 3,3 --from 8,5 --from 6,2 {charge} {question}"
            );
            let expected = printed(&format!("{flags} --diagonal=100"), &grid);
            for solver in ["heap", "dial", "sweep", "auto"] {
                assert_eq!(
                    printed(&format!("{flags} --solver {solver}"), &grid),
                    expected,
                    "{flags}"
                );
            }
            if !question.contains("field") {
                let json = printed(&format!("{flags} --route --json"), &grid);
                assert!(json.contains(&format!("\"cost\":{},", expected.trim())), "{json}");
            }
        }
    }
}

#[test]
fn a_scenarios_end_on_trees_or_water_has_no_route() {
    let folder = tempfile::tempdir().unwrap();
    let queries = "version 1\n0 m 4 2 0 0 1 0 1\n0 m 4 2 0 0 3 0 5\n0 m 4 2 2 0 0 0 2\n";
    fs::write(folder.path().join("s.scen"), queries).unwrap();
    let map = "type octile\nheight 2\nwidth 4\nmap\n.TW.\n....\n";
    let run = run_in(folder.path(), "solve --scenario s.scen", map);
    assert_eq!((run.code, run.out.as_str()), (Some(0), "-1\n5\n-1\n"));
    assert!(
        run.err.contains("goal 1,0 is a wall") && run.err.contains("start 2,0 is a wall"),
        "{run:?}"
    );
    assert_eq!(run_in(folder.path(), "race --seconds 1 --scenario s.scen", map).code, Some(0));
}

#[test]
fn a_scenario_is_answered_in_order_and_checked_against_its_map() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |scenario: &str, command: &str| {
        fs::write(folder.path().join("s.scen"), format!("version 1\r\n{scenario}")).unwrap();
        run_in(folder.path(), &format!("{command} --scenario s.scen"), MAP)
    };
    let queries = "0\tmy map\t3\t2\t0\t0\t2\t0\t4\r\n0 m 3 2 0 0 0 0 0\r\n";
    assert_eq!(solve(&queries.repeat(50), "solve --threads 3").out, "4\n0\n".repeat(50));
    assert!(solve(queries, "show").out.contains("walk 4 steps, at a cost of 4"));
    for (line, cause) in [
        ("0 m 4 2 0 0 1 1 2", "s.scen:2:5: "),
        ("0 m 3 2 0 0 3 1 2", "outside"),
        ("0 m 3 2 0 0 1 0 0", "belongs to another"),
        ("0 m 3 2 1 0 0 0 0", "belongs to another"),
        ("0 0 1 1", "a bucket"),
        ("", "a bucket"),
    ] {
        let run = solve(line, "solve");
        assert!(run.code == Some(1) && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn what_has_no_effect_or_cannot_be_done_is_refused() {
    let (surface, prison) = ("1,0.5\n2,3\n", "$#$\n");
    for (flags, input, cause) in [
        ("solve --cut-corners", MAP, "--diagonal"),
        ("solve --limit 3", MAP, "--field"),
        ("solve --field - --limit -1", MAP, "from 0 up"),
        ("show --limit 3", MAP, "--distances"),
        ("solve --diagonal=0", MAP, "above 0"),
        ("solve --cost 5", MAP, "their cost"),
        ("solve --scenario s --diagonal", MAP, "cannot be used with"),
        ("solve --scenario s", ".#\n", "has doors or costs"),
        ("solve --to 0,0 --to 9,9", MAP, "9,9 is outside"),
        ("solve --diagonal", prison, "prisoners"),
        ("show --distances --limit 1", prison, "prisoners"),
        ("solve --format costs --solver dial", surface, "use heap, sweep or auto"),
        ("show --format costs --visits --solver dial", surface, "use heap, sweep or auto"),
        ("show --visits --to 0,0 --to 1,0", MAP, "one start and one goal"),
        ("solve --field - --route", MAP, "--route"),
        ("solve --field - --json", MAP, "--json"),
        ("race --format costs --per-case", surface, "this is a surface"),
        ("race --format costs --solver dial", surface, "only heap, sweep and auto"),
        ("race --to 0,1 --to 1,1 --per-case", MAP, "several ends"),
        ("solve --diagonal=8", MAP, "count of neighbours"),
        ("solve --diagonal=5e-324", MAP, "1e-150"),
        ("solve --format costs", "1,nan\n", "pass --solid nan"),
        ("solve --format costs", "1,1e999\n", "could overflow"),
        ("solve --format costs", "1.234;0,5\n", "--decimal"),
        ("solve --format costs", "\"1163\"\n\"1381\"\n", "--separator"),
        ("solve --format costs", "305\n412\n777\n900\n", "--separator"),
        ("gen --workload noise --cases 2", "", "one to a file"),
    ] {
        let run = run(flags, input);
        assert!(matches!(run.code, Some(1 | 2)) && run.err.contains(cause), "{flags}: {run:?}");
    }
}

#[test]
fn a_surface_is_drawn_and_raced() {
    let flags = "show --format costs --diagonal=1.5";
    let text = printed(flags, "1,9\n9,0.5\n");
    assert!(text.starts_with("The cost of each cell\n1S 9\n9  1G\n"), "{text}");
    let picture = printed(&format!("{flags} --distances --svg -"), "1,9\n9,0.5\n");
    assert!(picture.contains("M0 0l1 1") && picture.contains(">0.75</text>"), "{picture}");

    let folder = tempfile::tempdir().unwrap();
    let record = printed(
        "race --workload hills,cave --size 400x400 --diagonal --near 9 --queries 2 --seconds 0 --json",
        "",
    );
    fs::write(folder.path().join("race.json"), record).unwrap();
    assert_eq!(run_in(folder.path(), "report race.json --out page", "").code, Some(0));
    let page = fs::read_to_string(folder.path().join("page/README.md")).unwrap();
    assert!(
        page.contains("with diagonals") && page.contains("| task | time of heap | sweep | auto |"),
        "{page}"
    );
}

#[test]
fn the_visits_on_a_surface_show_what_landmarks_save() {
    let hills = printed("gen --workload hills --size 150x120", "");
    let folder = tempfile::tempdir().unwrap();
    let flags = "show --format costs --diagonal --visits --solver heap,sweep --svg visits.svg";
    let summary = crate::run_in(folder.path(), flags, &hills).out;
    let cells = |name: &str| -> u32 {
        let line = summary.lines().find_map(|line| line.strip_prefix(name)).expect(&summary);
        line.split(' ').next().unwrap().replace(',', "").parse().unwrap()
    };
    assert!(cells("heap reached ") <= cells("sweep reached "), "{summary}");
    assert!(2 * cells("auto with landmarks reached ") < cells("sweep reached "), "{summary}");
    let picture = std::fs::read_to_string(folder.path().join("visits.svg")).unwrap();
    assert_eq!(picture.matches(", by order").count(), 3);

    // With so many goals the search uses no landmarks, so no panel may claim that it did.
    let outside =
        crate::run_in(folder.path(), &format!("{flags} --from 70,60 --to outside"), &hills).out;
    assert!(outside.contains("sweep reached") && !outside.contains("landmarks"), "{outside}");

    let row = printed("show --format costs --visits --to 1,0", "0.5,0.5,*,0.5\n");
    assert!(row.contains("auto reached 2 cells: 50% of the surface."), "{row}");
}
