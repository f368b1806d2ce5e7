//! The manual's table of doubts is run, and its links are followed. Its `console` blocks are transcripts.

use std::fs;
use std::path::PathBuf;

use crate::{printed, run, tests};

fn path(name: &str) -> PathBuf {
    tests().join("../../..").join(name)
}

fn page(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

/// Each page by its path, with its lines joined.
fn pages() -> Vec<(String, String)> {
    let names = fs::read_dir(path("docs"))
        .unwrap()
        .map(|it| format!("docs/{}", it.unwrap().file_name().display()));
    let names = names.filter(|name| name.ends_with(".md")).chain(["README.md".into()]);
    names.map(|name| (name.clone(), page(&name).replace('\n', " "))).collect()
}

/// For each row of the table of doubts, the flags and the texts that raise it.
const DOUBTS: [(&str, &[&str]); 10] = [
    ("--format costs", &["0,1,2\n5,5,7\n9,1,4\n", "1,2,3,4\n5,5,7,7\n9,1,4,4\n"]),
    ("--format costs", &["2,3\n5,5\n9,1\n7,4\n"]),
    ("", &["|1|0|\n|-|-|\n|0|1|\n|1|0|\n"]),
    ("--format costs", &["0,5,9\n1,5,1\n2,7,4\n", "1,5,9\n2,5,1\n3,7,4\n4,7,4\n"]),
    ("--format costs", &["y,a,b\n10,5,9\n20,5,1\n30,7,4\n", "y,a,b\n5,5,9\n6,5,1\n"]),
    ("", &["0,1,2\n0,0,1\n1,1,0\n", "0,0,1\n1,0,1\n2,1,0\n"]),
    ("--format costs", &[",10,20\n7,5,9\n4,5,1\n", " a b\n7 5 9\n4 5 1\n"]),
    ("--format costs", &["10\n20\n30\n"]),
    ("", &["# # #\n# # #\n"]),
    ("", &["100\n", "1 1\n"]),
];

#[test]
fn each_doubt_is_refused_with_the_flags_that_its_row_names() {
    let formats = page("docs/formats.md");
    let (_, table) = formats.split_once("| if it is | if it is not |\n").unwrap();
    let rows: Vec<_> = table.lines().skip(1).take_while(|line| !line.is_empty()).collect();
    assert_eq!(rows.len(), DOUBTS.len());
    for (row, (format, texts)) in rows.into_iter().zip(DOUBTS) {
        for text in texts {
            let refusal = run(&format!("solve {format}"), text);
            assert_eq!(refusal.code, Some(1), "{row}: {refusal:?}");
            for reading in row.split('|').skip(3).filter(|cell| cell.contains('`')) {
                let mut choices = reading.split('`').skip(1).step_by(2);
                let flags = choices.find(|&flags| refusal.err.contains(flags));
                let flags = flags.unwrap_or_else(|| panic!("{reading} is not in {refusal:?}"));
                let arguments = format!("solve {format} {}", flags.replace("' '", "_"));
                let arguments =
                    arguments.split_whitespace().map(|it| if it == "_" { " " } else { it });
                let settled = crate::run_with(&tests(), arguments, text);
                assert!(
                    !settled.err.contains(flags),
                    "{flags} does not settle {text:?}: {settled:?}"
                );
            }
        }
    }
}

#[test]
fn values_decide_a_reading_only_in_a_grid_of_doors() {
    let rows = "0,1,1,1\n1,1,1,0\n";
    let labelled = format!("0,1,2,3\n{rows}");
    assert_eq!(printed("solve --field -", &labelled), printed("solve --field -", rows));
    assert_eq!(run("solve --format costs", &labelled).code, Some(1));
}

#[test]
fn every_link_leads_to_a_file() {
    for (name, text) in pages() {
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let is_local = !link.is_empty() && !link.contains("://");
            assert!(!is_local || path(&name).with_file_name(link).exists(), "{name}: {link}");
        }
    }
}
