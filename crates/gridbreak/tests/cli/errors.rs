//! Bad input is refused with its place and its cause.

use crate::run;

#[track_caller]
fn refused(flags: &str, input: impl AsRef<[u8]>, place: &str, cause: &str) {
    let run = run(&format!("solve {flags}"), input);
    assert_eq!(run.code, Some(1), "{run:?}");
    assert!(run.err.starts_with(&format!("stdin:{place}: ")) && run.err.contains(cause), "{run:?}");
    assert!(run.err.contains("(case "), "{run:?}");
}

#[test]
fn empty_and_long_fields() {
    refused("", "0,,1\n0,1,1\n", "1:3", "empty field");
    refused("", ",0,1\n0,1,1\n", "1:1", "lacks a cell");
    refused("", ",1\n1,1\n", "1:1", "lacks a cell");
    refused("", "0;1;\n1;0;1\n", "1:5", "empty field");
    refused("", "0\t1\t\n\t1\t0\n", "2:1", "empty field");
    refused("", "0\t\t1\n0\t1\t1\n", "1:3", "empty field");
    refused("", "1\t1\n0\t\n", "2:3", "empty field");
    refused("", "3 1\n\t1\t0\n", "2:5", "empty field");
    refused("", "[[0,,1]]", "1:5", "empty field");
    refused("", "0,10\n1,0\n", "1:3", "longer than one cell");
    refused("", "0 1 1\n0 10\n", "2:3", "longer than one cell");
    refused("", "3 2\n0 1 1\n0 10\n", "3:3", "longer than one cell");
    refused("", "3 2\n0 1 1\n1 10\n", "3:3", "longer than one cell");
    refused("", "0,1,1\n011\n", "2:1", "longer than one cell");
    refused("", "[[10],[11]]", "1:3", "longer than one cell");
    refused("", "\"0,1\",1\n", "1:2", "not a cell");
    refused("", "0,1;1,0\n", "1:1", "not a cell");
}

#[test]
fn text_that_reads_two_ways() {
    refused("", "100", "1:1", "--format matrix");
    refused("", "1 1\n", "1:1", "--format matrix");
    refused("", "011\n110\n\n000\n000\n", "4:1", "uneven");
    refused("", "011\n110\n011\n\n000\n", "5:1", "uneven");
    refused("", "011\n\n110\n000\n", "4:1", "uneven");
    refused("", "01O1\n0101\n0110\n", "1:3", "unexpected character 'O'");
    refused("", "0121\n0101\n", "1:3", "unexpected character '2'");
    refused("", "Four\nlines\nof\nwords\n01\n10\n", "1:1", "no grid follows");
    refused("", "XXXX\n....\n", "1:1", "unexpected character 'X'");
}

#[test]
fn headers_in_the_wrong_order() {
    refused("", "2 4\n0001\n1000\n", "1:1", "this format is width first; these rows fit 4 2");
    refused("", "1\n3 2\n$.#\n.$#\n", "2:1", "this format is height first; these rows fit 2 3");
    refused("", "3 4\n0001\n100\n100\n100\n", "2:4", "too long");
}

#[test]
fn rows_that_do_not_fit() {
    refused("", "3 2\n011\n01\n", "3:3", "too short: it has 2 cells, but the header says 3");
    refused("", "3 2\n011\n0111\n", "3:4", "too long");
    refused("", "011\n01\n", "2:3", "too short");
    refused("", "[[0,1],[1]]", "1:10", "too short");
    refused("", "3 2\n011\n", "3:1", "the input ends after 1 of 2 rows");
    refused("", "3 2\n011\n3 1\n000\n", "3:1", "a header comes after 1 of 2 rows");
    refused("", "3 1\n011\n000\n", "3:1", "more rows than its header says");
    refused("", "type octile\nheight 1\nwidth 1\nmap\n.\n.\n", "6:1", "more rows");
    refused("", "type octile\nheight 1\nmap\n.\n", "3:1", "lacks its height or its width");
}

#[test]
fn foreign_characters_are_escaped() {
    refused("", "3 1\n0\x1b1\n", "2:2", r#"(case 1, at "0\u{1b}1")"#);
    refused("", "3 2\n011\n0..\n", "3:2", "unexpected character '.'");
    refused("--format jailbreak", "1 2\n01\n", "2:1", "unexpected character '0'");
    refused(
        "",
        format!("900 1\n{}x{}\n", "0".repeat(500), "0".repeat(399)),
        "2:501",
        "\"…0000000000000000x000000000000000…\"",
    );
}

#[test]
fn an_excerpt_shows_what_the_file_holds() {
    refused("", r#"{"grid": [[0,x]]}"#, "1:14", r#"at "{"grid": [[0,x]]}""#);
    refused("", "| 0 | 1 |\n| 1 | x |\n", "2:7", r#"at "| 1 | x |""#);
}

#[test]
fn prisoners_and_counts() {
    refused("", "1 3\n...\n", "1:1", "0 prisoners");
    refused("", "$..\n", "1:1", "1 prisoner,");
    refused("", "1 3\n$$$\n", "2:3", "third prisoner");
    refused("", "2\n1 2\n$$\n", "4:1", "fewer cases than the count of 2");
    refused("", "4000000000\n1 2\n$$\n", "4:1", "fewer cases");
    refused("", "1\n1 2\n$$\n1 2\n$$\n", "4:1", "more cases than the count of 1 (case 2");
    refused("", "-2\n1 2\n$$\n", "1:1", "the count is negative");
}

#[test]
fn sizes() {
    refused("", "3 0\n", "1:3", "zero");
    refused("", "-3 2\n011\n", "1:1", "negative");
    refused("", "3 99999999999999999999999\n", "1:3", "overflows");
    refused("", "99999999 99999999\n", "1:1", "too large");
    refused("", "8193 8193\n", "1:1", "too large");
    refused("", "1048577 1\n", "1:1", "too large");
    refused("", "8000 8000\n", "2:1", "after 0 of 8000 rows");
    refused("", "[[]]", "1:3", "at least one row and one column");
}

#[test]
fn inputs_that_are_not_grids() {
    refused("", "", "1:1", "empty");
    refused("", " \n\n", "1:1", "empty");
    refused("", b"\x7fELF\x02\x01\0\0", "1:7", "binary");
    refused("", b"\x89PNG\r\n\x1a\n\0\0", "1:1", "a PNG picture");
    refused("", "[[0,1]", "1:7", "before the brackets close");
    refused("", "[[[0]]]", "1:3", "nest too deeply");
    refused("", "[[0]] ]", "1:7", "after the grid");
}

#[test]
fn end_points() {
    refused("--to 3,0", "3 1\n010\n", "1:1", "3,0 is outside the 3x1 grid");
    refused("--from 0,0", "1 2\n$$\n", "1:1", "has prisoners");
}

#[test]
fn show_and_race_refuse_in_the_same_words() {
    let expected = run("solve", "3 1\n0x0\n").err;
    for command in ["show", "race"] {
        let run = run(command, "3 1\n0x0\n");
        assert_eq!((run.code, &run.err), (Some(1), &expected));
    }
}
