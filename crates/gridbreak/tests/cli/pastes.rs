//! What people's tools write: LeetCode, NumPy, pandas and spreadsheets.

use crate::run;

/// Checks the answers, and that the notes on standard error are exactly as many, with these words.
#[track_caller]
pub(crate) fn read(flags: &str, input: &str, answers: &str, notes: &[&str]) {
    let run = run(&format!("solve {flags}"), input);
    assert_eq!((run.code, run.out.as_str()), (Some(0), answers), "{run:?}");
    assert_eq!(run.err.lines().count(), notes.len(), "{run:?}");
    assert!(run.err.lines().zip(notes).all(|(line, note)| line.contains(note)), "{run:?}");
}

#[track_caller]
pub(crate) fn refused(flags: &str, input: &str, cause: &str) {
    let run = run(&format!("solve {flags}"), input);
    assert!(run.code == Some(1) && run.out.is_empty() && run.err.contains(cause), "{run:?}");
}

#[test]
fn a_page_of_examples_gives_a_case_for_each() {
    let page = "Example 1:\n\nInput: grid = [[0,1,1],[1,1,0]]\nOutput: 2\nExplanation: before, it is\n\
        [[0,1,1],\n [1,1,0]]\nand cost = 2.\nExample 2:\nInput: grid = [[0,1,0]] Output: 1\n\
        Constraints:\nm == grid.length\n1 <= m, n <= 105\ngrid[0][0] == 0\n";
    let lines = [1, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]
        .map(|line| format!("stdin:{line}:1: note: skipped"));
    read("", page, "2\n1\n", &lines.each_ref().map(String::as_str));
    read(
        "",
        "Input\ngrid =\n[[0,1]]\nOutput\n1\ngrid =\n[[0]]\n",
        "1\n0\n",
        &["Input", "Output", "\"1\""],
    );
    read("", "[[0,1]]\nOutput: 1\n[[0]]\n", "1\n0\n", &["Output: 1"]);
    read("", "Case 1: [[0,1]]\nSecond try\nb = [[1,0]]; [[0]]", "1\n0\n0\n", &["Second try"]);
    assert!(run("solve", "[[0]] Output: 0 Input: grid = [[1]]").err.contains("start a new line"));
}

#[test]
fn a_further_parameter_is_refused_before_any_answer() {
    for text in [
        "Input: grid = [[0,1]], k = 2\nOutput: 1",
        "Input: k = 2, grid = [[0,1]]",
        "k = 2\ngrid = [[0,1]]",
        "Input: k = 2\n[[0,1]]",
        "grid =\n[[0,1]]\nk =\n2\n",
        "k =\n2\ngrid =\n[[0,1]]\n",
        "maze = [[0,1]], k = [0,1]",
        "grid = [[0,1]]\nk =",
        "{\"grid\": [[0,1]], \"k\": 2}",
    ] {
        refused("", text, "`k` is a parameter of another problem");
    }
    refused("", "[[0,1]]\n2\n", "2:1: a value beside the grid is a parameter");
}

#[test]
fn a_fault_in_a_later_grid_comes_after_the_answers_before_it() {
    let run = run("solve", "[[0,1]]\n[[0]]\ngrid = [[0,x]]\n");
    assert!(
        run.out == "1\n0\n" && run.err.contains("'x'") && run.err.contains("(case 3"),
        "{run:?}"
    );
}

#[test]
fn whole_numbers_may_be_written_as_floats() {
    for text in [
        "0.0\n1.0\n1.00\n",
        "-0.0;1.;1e+00\n",
        "3 1\n0.0 1.0 1.0\n",
        "g = np.array([[0., 1., 1.]],\n  dtype=np.dtype('f4'))",
        "tensor([[0., 1., 1.]])",
    ] {
        read("", text, "2\n", &[]);
    }
    read("--format costs", "1.0e+00 2.54e+02\n-1.0 12.\n", "266\n", &[]);
    read("--format costs", "12.0\n30.0\n", "30\n", &[]);
    read("--floor 1 --door 0", "1.0,0.0,0.0\n", "2\n", &[]);
    refused("", "2.0,1.0\n", "--format costs");
    refused("", "0.0,10.0\n", "--format costs");
    refused("--format costs", "1,1e+999\n", "too large");
}

#[test]
fn a_header_and_an_index_are_skipped_with_a_note() {
    let both = ["skipped the header", "skipped the first column"];
    read("", ",0,1\n0,0,1\n1,1,1\n", "2\n", &both);
    read("", "\t0\t1\t2\n0\t0\t1\t1\n", "2\n", &both);
    read("", "\"\";\"0\";\"1\";\"2\"\n\"0\";\".\";\"#\";\"#\"\n", "2\n", &both);
    read("", "     0    1    2\n0  0.0  1.0  1.0\n", "2\n", &both);
    read("--format costs", ",0\n0,12\n1,30\n", "30\n", &both);
    read("", "0,1,2,3\n0,1,1,0\n", "2\n", &both[..1]);
    read("", "0,0,1\n1,1,1\n2,1,0\n3,1,0\n", "2\n", &both[1..]);
    refused("", "0,1,2\n0,1,1\n", "or 2 a cost");
    refused("", "0,0,1\n1,1,1\n2,1,0\n", "or 2 a cost");
    read("", ",0,1,2\n0,0,1,1\n2,0,1,1\n", "2\n", &both);
    refused("", "0,1,2\n0,1\n", "--skip-rows 1");
    read("", ",a,b\n0,0,1\n1,1,1\n", "2\n", &both);
}

#[test]
fn a_first_row_with_words_in_one_cell_is_not_a_title() {
    refused("", "about 0,1,1\n1,1,0\n", "1:1: \"about 0\" is not a cell");
    refused("--format costs", "4\tunknown\t1\n12\t3\t9\n", "1:3: \"unknown\" is not a cell");
    refused("", "Start at 0,0\n0,1\n", "--skip-rows 1");
}

#[test]
fn a_comment_above_costs_is_skipped() {
    read("--format costs", "# Saved 2018-06-06\n4 7\n", "7\n", &["skipped the comments"]);
}

#[test]
fn empty_rows_are_skipped_around_a_grid_and_refused_inside_it() {
    for mark in [",", ";", "\t"] {
        let with = |text: &str| text.replace(',', mark);
        let notes =
            ["1:1: note: skipped 2 empty rows", "title", "4:1: note: skipped 1 empty row", "7:1"];
        read("", &with(",,\n,,\nPlan,,\n,,\n0,1,1\n1,1,0\n,,\n"), "2\n", &notes);
        read(
            "",
            &with(",,\n3,1,\n,,\n0,1,0\n,,\n3,1,\n0,0,0\n,,\n"),
            "1\n0\n",
            &["1:1", "3:1", "5:1", "8:1"],
        );
        refused("", &with("0,1,1\n,,\n1,1,0\n"), "2:1: an empty field");
        refused("", &with("3,2,\n0,1,1\n,,\n1,1,0\n"), "3:1: an empty field");
    }
    read("", "011\n\t\n110\n", "2\n", &[]);
}

#[test]
fn what_cannot_be_read_is_named() {
    for text in [
        "[[0 1]\n ...\n [1 0]]",
        "[['.' ... '#']]",
        "    0  1  ...  98  99\n0  0  1  ...  0  1",
        "0 1 1\n...\n",
    ] {
        refused("", text, "cells were left out");
    }
    for text in ["[[True, False]]", "TRUE,FALSE\nFALSE,TRUE\n", "array([[ True]])", "false\ntrue\n"]
    {
        refused("", text, "true and false");
    }
    refused("--format costs", "nan nan 1\n1 1 1\n", "1:1: a cell is missing");
    refused("", "version 1.0\n0 maps/a.map 4 3 0 0 3 2 3.82\n", "scenario");
    refused("", "Type Triangles\nheight 1\nwidth 1\nmap\n.\n", "only square maps");
    read("--door @", "type tile\nheight 1\nwidth 2\nmap\n.@\n", "1\n", &["read as squares"]);
}
