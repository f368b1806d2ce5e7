//! Doors that cost more than 1, through every command.

use crate::{printed, run};

#[test]
fn a_solver_that_cannot_names_those_that_can_after_the_answers_before() {
    for solver in ["deque", "bitpacked"] {
        for command in ["solve", "solve --route", "show --case 2", "show --case 2 --distances"] {
            let run = run(
                &format!("{command} --solver {solver} --format square"),
                "2\n01\n11\n2\n02\n21\n",
            );
            assert!(
                run.code == Some(1)
                    && run.err.contains("case 2: ")
                    && run.err.contains("heap, dial, sweep and auto"),
                "{run:?}"
            );
            assert_eq!(run.out.is_empty(), command.starts_with("show"));
        }
    }
}

#[test]
fn costs_are_read_in_every_form_of_a_matrix() {
    for text in [
        "1 20 3\n-1 * 4\n",
        "1,20,3\r\n-7,-1,4",
        "\u{FEFF}1\t20\t3\n*\t*\t4\n",
        "\"1\";\"20\";\"3\"\n\n\"-1\";\"*\";\"4\"\n",
        "Input: grid = [[1, 20, 3],\n [-1, -1, 004]]\n",
    ] {
        assert_eq!(printed("solve --format costs", text), "27\n", "{text:?}");
    }
    assert_eq!(printed("solve --format costs --solid 2", "123\n**4\n"), "-1\n");
    assert_eq!(printed("solve --format square", "Sample Input\n1\n12\n1\n7\n"), "12\n7\n");
}

#[test]
fn faults_among_costs_name_their_place_and_cause() {
    for (flags, text, message) in [
        ("--format costs", "1,2\n3,1e999\n", "2:3: the number is too large"),
        ("--format costs", "1,2.5.1\n", "1:3: \"2.5.1\" is not a cell"),
        ("--format costs", "1,,2\n", "1:3: an empty field"),
        ("--format costs", "10 20\n30 40 50\n", "2:7: the row is too long"),
        ("--format costs", "10 20\n30\n", "2:3: the row is too short"),
        ("--format costs", "12\n3x\n", "2:2: unexpected character 'x'"),
        ("--format square", "2\n1 2\n", "3:1: too few rows"),
        (
            "--format square",
            "1\n5\n0\n1\n5\n",
            "4:1: expected the end of the input after the line 0",
        ),
        ("--floor 1 --door 1", "01\n10\n", "1:1: 1 is listed with two meanings"),
        ("--charge-start", "$$\n", "1:1: a charged start is for route"),
    ] {
        let run = run(&format!("solve {flags}"), text);
        assert!(run.err.starts_with(&format!("stdin:{message}")), "{text:?}: {run:?}");
    }
}

#[test]
fn digits_are_never_guessed_to_be_costs() {
    for text in [
        "1163\n1381\n2136\n",
        "0120\n0110\n",
        "3,200,0\n5,0,12\n",
        "9 9 9\n9 9 9\n",
        "3\n4 9 1\n0 8 1\n2 0 6\n",
        "[[2,3],[4,5]]",
    ] {
        let run = run("solve", text);
        assert!(run.out.is_empty() && run.err.contains("--format costs"), "{text:?}: {run:?}");
    }
}

#[test]
fn a_charged_start_is_one_of_the_doors() {
    assert_eq!(
        printed("solve --format costs --charge-start --route", "305\n"),
        "case 1: 2 doors, at a cost of 8\n  doors: 0,0 2,0\n  route: 0,0 1,0 2,0\n"
    );
    assert!(
        printed("show --format costs --charge-start --distances", "305\n").contains("3S 3o 8G")
    );
}

#[test]
fn a_picture_shades_a_door_by_its_cost() {
    assert!(printed("show --format costs", "0930\n0000\n").starts_with("S 9 3 .\n"));
    let svg = printed("show --format costs --svg -", "0930\n0000\n");
    let blue = |cost: &str| {
        let line = svg
            .lines()
            .find(|line| line.starts_with("<path") && line.ends_with(&format!(">{cost}</text>")))
            .unwrap();
        u32::from_str_radix(&line.split("fill=\"#").nth(1).unwrap()[..6], 16).unwrap()
    };
    assert!(blue("9") < blue("3"));
}

#[test]
fn generated_costs_read_back() {
    for (flags, format, cases) in [
        ("--size 1x9", "costs", 1),
        ("--size 40x3", "costs", 1),
        ("--size 20x20 --cases 3 --format square", "square", 3),
    ] {
        for workload in ["costs-254", "terrain"] {
            let text = printed(&format!("gen --workload {workload} {flags}"), "");
            let answers = printed(&format!("solve --format {format}"), text);
            assert!(answers.lines().count() == cases && !answers.contains('-'), "{answers}");
        }
    }
    for flags in ["--format algospot", "--cases 2", "--format square --size 2x3"] {
        assert_eq!(run(&format!("gen --workload costs-9 {flags}"), "").code, Some(2), "{flags}");
    }
}

#[test]
fn a_race_says_who_sits_out() {
    let run = run("race --seconds 0 --format costs", "19\n31\n");
    assert!(
        run.err.contains("deque and bitpacked")
            && run.err.contains(" sit out")
            && run.out.contains("dijkstra")
            && !run.out.contains("deque"),
        "{run:?}"
    );
}
