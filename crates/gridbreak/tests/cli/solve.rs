use std::fs;

use gridbreak::Variant;

use crate::{printed, run, run_in, tests};

#[test]
fn every_variant_agrees_on_the_traps_and_the_costs() {
    let transcripts = ["traps", "costs"].map(|name| {
        (name, fs::read_to_string(tests().join(format!("fixtures/{name}.trycmd"))).unwrap())
    });
    for (name, transcript) in transcripts {
        let folder = tests().join(format!("fixtures/{name}.in"));
        let commands: Vec<_> =
            transcript.lines().filter_map(|it| it.strip_prefix("$ gridbreak ")).collect();
        assert!(commands.len() >= 6);
        for command in commands {
            let solve =
                |variant: Variant| run_in(&folder, &format!("{command} --solver {variant}"), "");
            let expected = solve(Variant::AUTO).out;
            for &variant in
                Variant::ALL.iter().filter(|it| name == "traps" || it.solver().highest_cost() > 1)
            {
                assert_eq!(solve(variant).out, expected, "{variant}: {command}");
            }
        }
    }
}

#[test]
fn json_is_an_object_a_line() {
    let text = "2\n3 5\n**#**\n*$#$*\n*****\n3 5\n*****\n#$*$*\n*****\n";
    assert_eq!(
        printed("solve --json", text),
        "{\"case\":1,\"width\":5,\"height\":3,\"cost\":2}\n{\"case\":2,\"width\":5,\"height\":3,\"cost\":null}\n"
    );
    let routes = printed("solve --json --route", text);
    let routes: Vec<_> = routes.lines().collect();
    assert!(routes[0].ends_with(
        r#""cost":2,"doors":[[2,1],[2,0]],"routes":[[[1,1],[2,1],[2,0]],[[3,1],[2,1],[2,0]]]}"#
    ));
    assert!(routes[1].ends_with(r#""cost":null,"doors":[],"routes":[]}"#));
}

#[test]
fn routes_read_as_text() {
    assert_eq!(
        printed("solve --route", "3 1\n010\n"),
        "case 1: 1 door\n  doors: 1,0\n  route: 0,0 1,0 2,0\n"
    );
    assert_eq!(printed("solve --route", ".*.\n"), "case 1: no way\n");
    assert_eq!(
        printed("solve --route", "$$\n"),
        "case 1: 0 doors\n  doors: none\n  they leave separately\n  prisoner 1: 0,0\n  prisoner 2: 1,0\n"
    );
    assert!(
        printed("solve --route fixtures/traps.in/jailbreak-meet-on-a-door.txt", "")
            .contains("they meet at 2,1\n")
    );
}

#[test]
fn the_start_is_free_and_the_goal_is_charged() {
    assert_eq!(printed("solve --from 1,0 --to 3,0", "4 1\n0100\n"), "0\n");
    assert_eq!(printed("solve --from 3,0 --to 1,0", "4 1\n0100\n"), "1\n");
}

#[test]
fn answers_before_a_bad_case_are_printed_at_any_thread_count() {
    let good = printed("gen --size 40x40 --cases 900", "");
    let expected = printed("solve --threads 1 --solver deque", &good);
    assert_eq!(expected.lines().count(), 900);
    for threads in [1, 2, 7] {
        let run = run(
            &format!("solve --threads {threads}"),
            good.replacen("900", "901", 1) + "2 1\n0x\n",
        );
        assert_eq!((run.code, &run.out), (Some(1), &expected));
        assert!(
            run.err.starts_with("stdin:36903:2: ") && run.err.contains("case 901"),
            "{}",
            run.err
        );
    }
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let run = run(
        "solve fixtures/traps.in/jailbreak-no-way-out.txt missing fixtures - fixtures/traps.in/algospot-one-cell.txt",
        "2 1\n0\n",
    );
    assert_eq!((run.code, run.out.as_str()), (Some(1), "-1\n0\n"));
    let errors: Vec<_> = run.err.lines().collect();
    assert_eq!(
        errors[..2],
        ["missing: there is no such file", "fixtures: this is a folder, not a file"]
    );
    assert!(errors[2].starts_with("stdin:"));
}

#[test]
fn bad_usage_is_status_2() {
    for arguments in [
        "",
        "solve --solver x",
        "solve --threads 0",
        "solve --from 1",
        "gen --size 0x3",
        "gen --cases 0",
        "gen --size 1x1 --format jailbreak",
        "race --task field --route",
        "race --task rescue --queries 3",
        "compare a b --fail-above nan",
    ] {
        assert_eq!(run(arguments, "").code, Some(2), "{arguments}");
    }
}

#[test]
fn every_command_has_an_example() {
    for command in ["solve", "show", "check", "race", "gen", "report", "compare", "list"] {
        let help = printed(&format!("{command} --help"), "");
        assert!(help.split_once("Example:").unwrap().1.contains(&format!("gridbreak {command}")));
    }
}
