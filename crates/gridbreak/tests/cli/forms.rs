//! Ordinary files give the clean file's answer.

use crate::{printed, run};

/// The answers are 2 and 1, and would be others if a size were read the wrong way round.
const ALGOSPOT: &str = "2\n4 2\n0110\n1110\n1 3\n0\n1\n0\n";
const JAILBREAK: &str = "1\n3 5\n**#**\n*$#$*\n*****\n";
const MATRIX: &str = "0110\n1110\n";
const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.@TG\nOWWS\n";

fn separated(text: &str, separator: &str) -> String {
    let is_row = |line: &str| line.len() > 3 && !line.contains(' ');
    let row = |line: &str| {
        if is_row(line) {
            line.chars().map(String::from).collect::<Vec<_>>().join(separator)
        } else {
            line.into()
        }
    };
    text.lines().map(|line| row(line) + "\n").collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
}

#[test]
fn disguises_change_nothing() {
    for (text, answers) in [(ALGOSPOT, "2\n1\n"), (JAILBREAK, "2\n"), (MATRIX, "2\n"), (MAP, "2\n")]
    {
        let line_ends =
            ["\n", "\r\n", "\r", "  \n", "\t\n", "\n\n", "\n \r\n", "\u{A0}\n", "\u{200B}\n"];
        let indents = ["  ", "\t", "\u{A0}", "\u{200B}"];
        let mut forms: Vec<String> = line_ends.map(|end| text.replace('\n', end)).into();
        forms.extend(
            indents.map(|indent| text.lines().map(|line| format!("{indent}{line}\n")).collect()),
        );
        forms.extend(
            [" ", "\t", ",", ";", ", ", "\u{A0}", "\u{200B}"]
                .map(|separator| separated(text, separator)),
        );
        forms.extend([
            format!("\u{FEFF}{text}"),
            text.trim_end().into(),
            format!("\n\n{text}\n\n"),
            text.replace(' ', "\t"),
            text.replace(' ', "\u{A0}"),
        ]);
        for form in forms
            .into_iter()
            .map(String::into_bytes)
            .chain([utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)])
        {
            assert_eq!(
                printed("solve --door @OTW", &form),
                answers,
                "{:?}",
                String::from_utf8_lossy(&form)
            );
        }
    }
}

#[test]
fn a_count_is_optional() {
    assert_eq!(printed("solve", &ALGOSPOT[2..]), "2\n1\n");
    assert_eq!(printed("solve", &JAILBREAK[2..]), "2\n");
}

#[test]
fn a_title_is_skipped_with_a_note() {
    for title in
        ["Sample Input 1", "예제 입력 1", "[Sample 1]", "Input:", "Type A", "Type 2", "Maze"]
    {
        for text in [JAILBREAK, &JAILBREAK[2..], MAP, MATRIX, "[[0,1,1,0]]", "0,1\n1,1\n"] {
            let run = run("solve --door @OTW", format!("{title}\n{text}"));
            assert_eq!((run.code, run.out.as_str()), (Some(0), "2\n"), "{run:?}");
            assert_eq!(run.err, format!("stdin:1:1: note: skipped the title \"{title}\"\n"));
        }
    }
    assert_eq!(printed("solve", "Sample 1\n2 1\n01\n\nSample 2\n2 1\n00\n"), "1\n0\n");
}

#[test]
fn matrices_are_recognised() {
    let forms = [
        ("[[0,1,1],[1,1,0],[1,1,0]]", "2\n"),
        ("Input: grid = [[0,1,1],[1,1,0],[1,1,0]]\n", "2\n"),
        ("grid =\n[\n  [\n    0,\n    1\n  ],\n  [1, 0],\n]", "1\n"),
        ("[[0 1]\n [1 0]]", "1\n"),
        ("((0, 1), (1, 0))", "1\n"),
        ("(0, 1)\n(1, 0)\n", "1\n"),
        ("A = [0, 1;\n     1, 0];\n", "1\n"),
        ("[0 1\n 1 0]", "1\n"),
        ("{\n  \"name\": \"a, b\",\n  \"grid\": [\n    [0, 1],\n    [1, 0]\n  ]\n}\n", "1\n"),
        ("[[\"$\",\"#\"],[\"*\",\"$\"]]", "0\n"),
        ("\"0\",\"1\"\n\"1\",\"0\"\n", "1\n"),
        ("**#**\n*$#$*\n*****\n", "2\n"),
        (".#\n*.\n", "1\n"),
        ("1 1\n1 1\n", "2\n"),
        ("1 0\n0 1\n", "1\n"),
        ("1\n1\n1\n", "2\n"),
        ("10\n01\n", "1\n"),
        ("0110", "2\n"),
        ("0,1", "1\n"),
    ];
    for (text, answer) in forms {
        assert_eq!(printed("solve", text), answer, "{text:?}");
    }
}

#[test]
fn headers_that_look_like_rows_are_headers() {
    assert_eq!(printed("solve", "1 1\n0\n1 1\n1\n"), "0\n0\n");
    assert_eq!(printed("solve", "1\n1 1\n1\n"), "0\n");
    assert_eq!(printed("solve", "10 1\n0111111110\n"), "8\n");
    assert_eq!(printed("solve", "1,,\n3,1,\n0,1,0\n"), "1\n");
}

#[test]
fn format_settles_a_lone_line() {
    assert_eq!(printed("solve --format matrix", "101"), "1\n");
    assert_eq!(printed("solve --format matrix", "1 1"), "1\n");
}

#[test]
fn maps_take_any_letter_case_and_solid_terrain() {
    assert_eq!(printed("solve", MAP), "-1\n");
    assert_eq!(printed("solve --door @OTW", MAP.to_uppercase()), "2\n");
    assert_eq!(printed("solve --door OTW", MAP), "3\n");
    assert_eq!(printed("solve --door W --from 3,1 --to 2,1 --format movingai", MAP), "1\n");
    assert!(run("solve --solid @", MATRIX).err.contains("listed as solid"));
}

#[test]
fn an_end_on_a_wall_is_named() {
    let run = run("solve --from 1,0 --to 0,1", MAP);
    assert_eq!((run.code, run.out.as_str()), (Some(0), "-1\n"));
    assert!(
        ["start 1,0 is a wall", "goal 0,1 is a wall", "column first"]
            .iter()
            .all(|it| run.err.contains(it)),
        "{run:?}"
    );
}

#[test]
fn a_raster_is_known_in_any_case_and_its_no_data_is_a_wall() {
    let raster = "NCOLS 3\nNRows 2\nXLLCENTER 0.5\nYLLCENTER 0.5\nCELLSIZE 1\nnodata_value 255\n5 255 5\n2 3 4\n";
    for flags in ["", "--format costs", "--format raster", "--skip-rows 6", "--skip-rows 2"] {
        assert_eq!(printed(&format!("solve --to 2,0 {flags}"), raster), "14\n", "{flags}");
    }
}
