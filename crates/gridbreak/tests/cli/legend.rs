//! Grids in an alphabet of the user's own.

use crate::{Finished, run_with, tests};

/// Solves with `flags` that are parted by `|`, so that one may be a space.
fn solve(flags: &str, input: &str) -> Finished {
    run_with(&tests(), ["solve"].into_iter().chain(flags.split_terminator('|')), input)
}

#[test]
fn a_legend_gives_characters_their_meaning() {
    for (flags, text, answer) in [
        ("--floor| |--door|#", " # \n   \n## \n", "0"),
        ("--floor| |--door|#", "\u{A0}#\u{A0}\r\n###\r\n", "2"),
        ("--floor| |--door|#", "[[\" \", \"#\"], [\"#\", \" \"]]", "1"),
        (
            "--floor| |--solid|-+|--door|D|--start|s|--goal|g",
            "My house\n+---+\ngD s+\n+---+\n",
            "1",
        ),
        ("--floor|░|--door|█", "░██░\n████\n", "3"),
        ("--floor|a|--door|b", "abba\nbbbb\n", "3"),
        ("--floor|,|--door|;", ",;,\n,,,\n", "0"),
        ("--solid|#", "##0\n#01\n", "-1"),
        ("--start|2|--goal|3", "3110\n1112\n", "2"),
        ("--start|S|--goal|G|--door|G", "S#G\n", "2"),
        ("--goal|G", "2 3\n.#G\n***\n", "1"),
        ("--start|S|--goal|G|--door|@", "type octile\nheight 1\nwidth 4\nmap\nG@.S\n", "1"),
        ("--format|costs|--start|S|--goal|E", "E 20 S\n", "20"),
        ("--start|S", "[[\"1\",\"S\"]]\n[[\"S\",\"1\"]]\n", "0\n1"),
        ("--format|costs|--solid|254,nan", "1 254\n2 nan\n5 4\n", "11"),
        ("--format|costs|--solid|25", "125\n134\n", "8"),
        ("--floor|254|--solid|255|--door|205", "254,255\n205,254\n", "1"),
        ("--floor|$", "$#$\n", "1"),
    ] {
        let run = solve(flags, text);
        assert_eq!(run.out.trim(), answer, "{flags} on {text:?}: {run:?}");
    }
    let wide = format!("{0}\n{0}\n{0}\n", " x#".repeat(20));
    assert_eq!(solve("--floor| x", &wide).out, "20\n");
}

#[test]
fn a_mark_must_stand_exactly_once() {
    for (flags, text, message) in [
        ("--start|A|--goal|B", "A..\n", "1:1: no cell holds 'B', the mark of the goal"),
        ("--start|A", "A..\n...\n...\n.A.\n", "4:2: a second 'A'"),
        ("--goal|.", "#.#\n###\n###\n#.#\n", "4:2: a second '.'"),
        ("--start|A|--goal|A", "A..\n", "1:1: 'A' marks both"),
        ("--start|A", "A$$\n", "1:1: a start and a goal are for route"),
    ] {
        let run = solve(flags, text);
        assert!(run.code == Some(1) && run.err.starts_with(&format!("stdin:{message}")), "{run:?}");
    }
    assert_eq!(solve("--start|A|--from|0,0", "A.\n").code, Some(2));
}

#[test]
fn spaces_that_may_be_floor_are_never_passed_over_in_silence() {
    for text in
        ["#  #\n# # \n", " ###\n### \n", "###\n# #\n", "# #\n###\n", "2 3\n$ $\n###\n", "+-+ +\n"]
    {
        let run = solve("", text);
        assert!(run.code == Some(1) && run.err.contains("--floor ' '"), "{text:?}: {run:?}");
    }
    assert!(solve("", "# #\n# #\n").err.contains("--floor ' '"));
    assert_eq!(solve("--separator|space", "# #\n# #\n").out, "2\n");
    assert_eq!(solve("", ". #\n#  .\n").err, "");
}
