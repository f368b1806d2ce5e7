use assert_cmd::Command;

use crate::{BINARY, printed, run, run_in};

const SHARED_DOOR: &str = "3 5\n**#**\n*$#$*\n*****\n";

fn with_variables(variables: &[(&str, &str)]) -> (String, String) {
    let output = Command::new(BINARY)
        .arg("show")
        .env_remove("NO_COLOR")
        .envs(variables.iter().copied())
        .write_stdin(SHARED_DOOR)
        .output()
        .unwrap();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_route_is_marked_without_colour() {
    let drawing = printed("show", ".#..\n*.*.\n");
    assert!(
        drawing.starts_with("S X o o\n* . * G\n\nS start   G goal   o route   X opened door"),
        "{drawing}"
    );
    assert!(printed("show", SHARED_DOOR).starts_with("* * X * *\n* $ M $ *\n* * * * *\n"));
}

#[test]
fn no_color_is_honoured() {
    assert!(with_variables(&[("CLICOLOR_FORCE", "1")]).0.contains('\x1b'));
    assert!(!with_variables(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]).0.contains('\x1b'));
}

#[test]
fn a_wide_grid_points_to_svg() {
    let (out, err) = with_variables(&[("COLUMNS", "4")]);
    assert!(out.starts_with("Prisoners at") && err.contains("--svg"));
}

#[test]
fn the_arithmetic_is_spelled_out() {
    assert!(
        printed("show --distances", SHARED_DOOR)
            .contains("least at 2,1: 2 (outside) + 1 (first) + 1 (second) - 2 = 2.")
    );
    assert!(
        printed("show --distances fixtures/traps.in/jailbreak-separate-exits.txt", "")
            .contains("in the ring outside: 0 (outside) + 1 (first) + 1 (second) = 2.")
    );
    assert!(
        printed("show --distances fixtures/traps.in/jailbreak-no-way-out.txt", "")
            .ends_with("there is no way.\n")
    );
    assert!(
        printed("show --distances", ".#.\n*#*\n**.\n").contains("0S 1# 1\n*  2# *\n*  *  -G\n")
    );
}

#[test]
fn a_case_is_chosen_by_number() {
    let cases = "2 1\n00\n2 1\n01\n";
    assert!(printed("show --case 2", cases).contains("open 1 door,"));
    assert_eq!(run("show --case 3", cases).err, "stdin: there is no case 3: the input has 2\n");
}

#[test]
fn a_judge_sized_picture_stays_small() {
    for (workload, format, view) in [
        ("maze", "algospot", ""),
        ("random-50", "jailbreak", "--distances"),
        ("solid", "algospot", "--distances"),
    ] {
        let svg = printed(
            &format!("show --svg - {view}"),
            printed(&format!("gen --workload {workload} --format {format}"), ""),
        );
        assert!(svg.starts_with("<svg") && svg.contains("</svg>\n") && svg.len() < 300_000);
    }
}

#[test]
fn a_long_route_is_drawn_as_a_bitmap_over_the_cells() {
    let svg = printed("show --svg -", printed("gen --workload solid --size 200000x2", ""));
    assert!(svg.matches("<image").count() == 2 && svg.len() < 10_000, "{} bytes", svg.len());
}

#[test]
fn a_picture_never_replaces_its_input() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("case"), SHARED_DOOR).unwrap();
    assert_eq!(run_in(folder.path(), "show case --svg ./case", "").code, Some(2));
    std::fs::hard_link(folder.path().join("case"), folder.path().join("link")).unwrap();
    assert_eq!(run_in(folder.path(), "show case --svg link", "").code, Some(2));
    let redirected = std::process::Command::new(BINARY)
        .args(["show", "--svg", "case"])
        .current_dir(&folder)
        .stdin(std::fs::File::open(folder.path().join("case")).unwrap())
        .output();
    assert_eq!(redirected.unwrap().status.code(), Some(2));
    assert_eq!(run_in(folder.path(), "show case --svg case.svg", "").code, Some(0));
    assert_eq!(std::fs::read_to_string(folder.path().join("case")).unwrap(), SHARED_DOOR);
}

#[test]
fn a_fault_after_the_drawn_case_is_still_told() {
    let run = run("show", "3 1\n010\n000\n");
    assert!(
        run.code == Some(1) && run.out.starts_with("S X G\n") && run.err.contains("more rows"),
        "{run:?}"
    );
}

#[test]
fn visits_show_how_the_variants_differ() {
    let row = |solver: &str| {
        printed(&format!("show --visits --solver {solver}"), "..#.\n")
            .lines()
            .nth(1)
            .unwrap()
            .to_owned()
    };
    assert_eq!(["deque", "bitpacked"].map(row), ["1S 2  4# 3G", "1S 1  3# 2G"]);
    assert!(printed("show --visits --solver sweep", "..#.\n").contains("sweep, by how often"));
    assert_eq!(run("show --solver deque,heap", "..#.\n").code, Some(2));
}

#[test]
fn a_picture_holds_what_it_should_show() {
    let svg = printed("show --svg -", ".#\n*.\n");
    let cells =
        svg.lines().filter_map(|line| line.strip_prefix("<path d=\"M")?.split_once("z\" fill=\""));
    let fills: Vec<_> = cells.map(|(_, rest)| &rest[..7]).collect();
    assert_eq!(fills, ["#ffffff", "#b6c2cf", "#161b22", "#ffffff"]);
    // The route, and the door that it opens.
    assert!(svg.contains("d=\"M0 0h1v1\"") && svg.contains("d=\"M1 0h.01\""), "{svg}");

    let svg = printed("show --visits --solver deque,bitpacked --svg -", "..#.\n");
    let cells = svg.lines().filter(|line| line.starts_with("<path") && line.ends_with("</text>"));
    assert_eq!(cells.filter_map(|line| line.chars().nth_back(7)).collect::<String>(), "12431132");
}

#[test]
fn the_visits_name_the_simd_level_at_which_the_kernels_ran() {
    for level in gridbreak::SimdLevel::available() {
        let text = printed(
            &format!("show --visits --solver bitpacked,sweep --simd {level}"),
            "011\n110\n",
        );
        assert_eq!(text.matches(&format!("Its vectors were {level}.")).count(), 2, "{text}");
    }
}

#[test]
fn the_textbook_visits_every_cell_and_each_panel_keeps_its_walls() {
    let grid = "....\n.**.\n.#..\n";
    let textbook = crate::printed("show --visits --solver textbook", grid);
    assert!(
        textbook.contains("textbook made 10 visits, of one cell each, and covered 10 cells"),
        "{textbook}"
    );
    let prison = crate::printed("show --visits --solver textbook", "*#*\n*$*\n*$*\n***\n");
    assert!(prison.contains("covered 3 cells") && prison.contains("3.0 passes"), "{prison}");
    for solver in ["sweep", "bitpacked", "textbook"] {
        let text = crate::printed(&format!("show --visits --solver {solver}"), grid);
        assert!(text.lines().any(|line| line.matches('*').count() == 2), "{text}");
    }
}

#[test]
fn prisoners_who_use_one_exit_do_not_leave_separately() {
    let words = printed("show", "1\n3 4\n****\n$#$*\n****\n");
    assert!(words.contains("leave at 0,1") && !words.contains("separately"), "{words}");
}
