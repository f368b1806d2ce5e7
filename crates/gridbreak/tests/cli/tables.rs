//! Tables with labels, text out of a page or a program, and routes to the outside.

use crate::pastes::{read, refused};
use crate::{printed, run};

const COSTS: &str = "--format costs";
const BOTH: [&str; 2] = ["skipped the header", "skipped the first column"];

#[test]
fn a_header_tells_of_its_index() {
    for text in [
        "p,q\n7,5,9\n3,7,1\n",
        "\tp\tq\nup\t5\t9\ndown\t7\t1\n",
        "\"left side\" \"right side\"\n\"8\" 5 9\n\"3\" 7 1\n",
        "|    | p | q |\n|---:|--:|--:|\n|  0 | 5 | 9 |\n|  1 | 7 | 1 |\n",
    ] {
        read(COSTS, text, "8\n", &BOTH);
    }
    read(COSTS, ",p\n0,10\n1,20\n", "20\n", &BOTH);
    read(COSTS, "p,q,\n5,9,\n7,1,\n", "8\n", &BOTH[..1]);
    for title in ["Floor plan", "Sample Input 1", "\"Floor plan\"", "Floor, east", "Level 1 2"] {
        for grid in ["0 1 1\n1 1 0\n", "0,1,1\n1,1,0\n", "0,1\n1,1\n", "3 2\n011\n110\n"] {
            assert_eq!(
                printed("solve", format!("{title}\n{grid}")),
                "2\n",
                "{title} above {grid:?}"
            );
        }
    }
    read(COSTS, "\tp\n7\t10\n3\t20\n", "20\n", &BOTH);
    refused(COSTS, "p,q,r\n5,9,\n7,1,\n", "an empty field");
}

#[test]
fn each_reading_of_a_doubtful_table_has_its_flags() {
    for (text, readings) in [
        ("0,1,2\n5,5,5\n", [("--skip-rows 1", "10"), ("--skip-rows 0", "8")]),
        ("0,7\n1,9\n2,6\n", [("--skip-columns 1", "15"), ("--skip-columns 0", "9")]),
        ("p,q\n30,5\n20,7\n10,4\n", [("--skip-columns 1", "11"), ("--skip-columns 0", "16")]),
        (
            "Plan\n| 10 | 20 |\n|--|--|\n| 5 | 6 |\n",
            [("--skip-rows 2", "6"), ("--skip-rows 1", "11")],
        ),
        ("3 2\n5 7\n9 9\n4 4\n", [("--skip-rows 1", "17"), ("--skip-rows 0", "22")]),
        ("10\n20\n30\n", [("--separator comma", "50"), ("--separator none", "0")]),
        (
            "  Floor plan\n3 1 1\n1 2 4\n",
            [("--skip-rows 1 --skip-columns 1", "5"), ("--skip-rows 1", "6")],
        ),
        (
            "north, east\n3, 1, 1\n3, 2, 4\n",
            [("--skip-rows 1 --skip-columns 1", "5"), ("--skip-rows 1", "6")],
        ),
    ] {
        for (flags, answer) in readings {
            refused(COSTS, text, flags);
            assert_eq!(
                printed(&format!("solve {COSTS} {flags}"), text).trim(),
                answer,
                "{text:?} {flags}"
            );
        }
    }
    refused("--format costs --skip-columns 1", "id,0,1\n4,5,9\n8,7,1\n", "--skip-rows 1");
    refused("--skip-columns 1", "0110\n", "leaves nothing");
}

#[test]
fn what_only_may_be_a_label_is_cells() {
    read(COSTS, "1,5\n2,7\n3,4\n", "9\n", &[]);
    read(COSTS, "p,q\n1,5\n2,7\n3,4\n9,9\n", "18\n", &BOTH[..1]);
    read(COSTS, "10,\n20,\n30,\n", "50\n", &[]);
    read("--format costs --skip-columns 1", "north,5,9\nsouth,7,1\n", "8\n", &[]);
    read("--format costs --skip-rows 1 --skip-columns 1", "0,1\n1,10\n2,20\n", "20\n", &[]);
    read("", "0,1,1\n1,1,0\n", "2\n", &[]);
}

#[test]
fn one_column_may_have_a_header() {
    read("", "p\n0\n1\n", "1\n", &BOTH[..1]);
    refused(COSTS, "north\n15\n10\n3\n", "if each line is one cost");
}

#[test]
fn one_row_may_have_numbered_labels() {
    read(COSTS, "   0  1  2\n0  5  7  1\n", "8\n", &BOTH);
    // Two numbers may as well be a row that lacks a cell.
    for text in [",0,1\n0,5,7\n", "\t0\t1\n0\t5\t7\n"] {
        refused(COSTS, text, "--skip-rows 1 --skip-columns 1");
        read("--format costs --skip-rows 1 --skip-columns 1", text, "7\n", &[]);
    }
}

#[test]
fn a_bad_first_row_is_not_a_title() {
    for text in [
        "NA NA NA\n1 1 1\n",
        "X,Y,4\n1,1,1\n",
        "N/A\tN/A\t3\n1\t1\t1\n",
        "X X X\n4 4 4\n",
        "#N/A,1\n1,1\n",
        "#REF!,#DIV/0!\n1,1\n",
    ] {
        refused(COSTS, text, "stdin:1:");
    }
    refused("", "# S . #\n# . . #\n", "stdin:1:3:");
    refused("", "S.E\n...\n", "--start and --goal");
}

#[test]
fn markup_changes_nothing() {
    for text in [
        "int g[2][3] = {\n  {0, 1, 1}, // top\n  {1, 1, 0},\n};\n",
        "var g = new int[][]{{0,1,1},{1,1,0}};",
        "grid = [\n  [0, 1, 1],  # top\n  [1, 1, 0],\n]\n",
        "['.', '#', '#']\n['#', '#', '.']\n",
        "rows = [\n '.##',\n '##.',\n]\n",
        "0\t1\t1\t\n1\t1\t0\t\n",
        "0 1 1;\n1 1 0;\n",
        "0 1 1\n# the second row\n1 1 0\n# end\n",
        "```\n3 2\n011\n110\n```\n",
    ] {
        assert_eq!(printed("solve", text), "2\n", "{text:?}");
    }
    refused("", "```\n01\n10\n```\n```\n01\n10\n```\n", "one grid, or two");
}

#[test]
fn a_very_wide_bad_row_is_refused() {
    let (cells, words) = ("1,".repeat(400_000), "wall,".repeat(400_000));
    refused(COSTS, &format!("{cells}{words}\n{cells}{cells}\n"), "\"wall\" is not a cell");
}

#[test]
fn many_labelled_lists_fit_one_line() {
    assert_eq!(printed("solve", "g = [[0,1]]; ".repeat(100_000)), "1\n".repeat(100_000));
}

#[test]
fn the_way_outside_is_printed_drawn_and_raced() {
    let (flags, text) = ("--from 1,1 --to outside", "***\n*.#\n***\n");
    assert!(
        printed(&format!("solve --route --json {flags}"), text)
            .ends_with("\"doors\":[[2,1]],\"routes\":[[[1,1],[2,1]]]}\n")
    );
    assert!(printed(&format!("show {flags}"), text).contains("to the outside: open 1 door"));
    for command in ["show --visits", "show --distances", "race --seconds 0"] {
        printed(&format!("{command} {flags}"), text);
    }
    assert!(run("solve", "1 3\n...\n").err.contains("--from and --to"));
    assert!(run("solve", "1 3\n$..\n").err.contains("--to outside"));
}
