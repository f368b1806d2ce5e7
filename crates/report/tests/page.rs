//! The page of the record that the README names has each chart that it shows, and their captions are true.

use std::fs;
use std::path::{Path, PathBuf};

use gridbreak_report::Page;

fn headline_record() -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let readme = fs::read_to_string(root.join("README.md")).unwrap();
    root.join(readme.split("<!-- headline from ").nth(1).unwrap().split(' ').next().unwrap())
}

/// Each chart of both pages, with its caption.
fn charts() -> Vec<(String, String)> {
    let folder = tempfile::tempdir().unwrap();
    Page::open(&[headline_record()]).unwrap().write(folder.path(), false).unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let pages = ["README.md", "tables.md"].map(read);
    let paragraphs: Vec<_> = pages.iter().flat_map(|page| page.split("\n\n")).collect();
    let chart = |two: &[&str]| {
        (read(two[0].rsplit_once('(').unwrap().1.trim_end_matches(')')), two[1].to_owned())
    };
    paragraphs.windows(2).filter(|two| two[0].starts_with("![")).map(chart).collect()
}

#[test]
fn every_chart_that_a_page_links_to_is_written_with_real_numbers() {
    let charts = charts();
    assert!(!charts.is_empty());
    for (svg, caption) in charts {
        assert!(svg.contains("</svg>") && !svg.contains("NaN"), "{caption}");
    }
}

/// Each element called `name`: its attributes and its text.
fn elements<'a>(svg: &'a str, name: &str) -> Vec<(&'a str, &'a str)> {
    let element = |rest: &'a str| rest.split('<').next()?.split_once('>');
    svg.split(&format!("<{name} "))
        .skip(1)
        .filter_map(element)
        .map(|(it, text)| (it, text.trim()))
        .collect()
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    let mut parts = element.split('"');
    parts
        .find(|part| part.trim() == format!("{name}="))
        .and_then(|_| parts.next())
        .unwrap_or_default()
}

fn number(element: &str, name: &str) -> i32 {
    attribute(element, name).parse().unwrap()
}

#[test]
fn a_heat_maps_caption_counts_its_frames_and_they_hold_the_least_times() {
    let maps: Vec<_> =
        charts().into_iter().filter(|(_, caption)| caption.starts_with("Of ")).collect();
    assert!(maps.len() >= 4);
    for (svg, caption) in maps {
        let (texts, boxes) = (elements(&svg, "text"), elements(&svg, "rect"));
        let is_framed = |text: &str| {
            let holds = |it: &str, axis, length| {
                (0..number(it, length)).contains(&(number(text, axis) - number(it, axis)))
            };
            boxes.iter().any(|(it, _)| {
                attribute(it, "fill") == "none"
                    && holds(it, "x", "width")
                    && holds(it, "y", "height")
            })
        };
        let time = |&(at, text): &(&str, &str)| {
            let (figure, unit) = text.split_once(' ')?;
            let power = ["ns", "µs", "ms"].iter().position(|&it| it == unit)?;
            Some((figure.parse::<f64>().ok()? * 1e3_f64.powi(power as i32), is_framed(at)))
        };
        let times: Vec<_> = texts.iter().filter_map(time).collect();
        let rows: usize = caption.split(' ').nth(1).unwrap().parse().unwrap();
        let mut wins = vec![0; times.len() / rows];
        for row in times.chunks(wins.len()) {
            // The plain programs come last, and do not compete.
            let least = row[..6].iter().map(|it| it.0).fold(f64::MAX, f64::min);
            assert!(row.contains(&(least, true)), "{row:?}");
            if let [only] = (0..row.len()).filter(|&at| row[at].1).collect::<Vec<_>>()[..] {
                wins[only] += 1;
            }
        }
        for ((_, solver), wins) in texts[1..].iter().zip(wins) {
            let said = caption
                .split_once(&format!(" {solver} wins "))
                .and_then(|it| it.1.split([' ', ',', '.']).next());
            assert_eq!(said.unwrap_or("0"), wins.to_string(), "{solver}: {caption}");
        }
    }
}

#[test]
fn a_line_charts_caption_names_its_large_dots_and_they_are_the_best() {
    let charts = charts();
    let charts: Vec<_> = charts
        .iter()
        .filter_map(|(svg, it)| Some((svg, it.strip_prefix("A large dot marks the lead. ")?)))
        .collect();
    assert!(charts.len() >= 6);
    for (svg, caption) in charts {
        let key = |colour: &str| {
            let (swatch, _) = elements(svg, "rect")
                .into_iter()
                .find(|(it, _)| attribute(it, "fill") == colour)
                .unwrap();
            let is_beside = |it: &str| {
                number(it, "x") > number(swatch, "x") && number(it, "y") == number(swatch, "y") + 3
            };
            elements(svg, "text").into_iter().find(|(it, _)| is_beside(it)).unwrap().1
        };
        let mut dots: Vec<_> = elements(svg, "circle").into_iter().map(|(it, _)| it).collect();
        dots.sort_by_key(|dot| number(dot, "cx"));
        let (mut drawn, up_is_better) = (Vec::new(), svg.contains("cases per second"));
        for place in dots.chunk_by(|a, b| number(a, "cx") == number(b, "cx")) {
            let merit = |dot: &&str| number(dot, "cy") * if up_is_better { -1 } else { 1 };
            let large = || place.iter().filter(|dot| number(dot, "r") > 3);
            assert_eq!(large().map(merit).max(), place.iter().map(merit).max(), "{caption}");
            drawn.push(Vec::from_iter(large().map(|dot| key(attribute(dot, "fill")))));
        }
        drawn.dedup();
        let names = |stretch: &'_ str| -> Vec<String> {
            let names = stretch.split_once(", ").unwrap().1.split([' ', ',']);
            let words = names.take_while(|it| !["is", "are"].contains(it));
            words.filter(|it| !["", "and"].contains(it)).map(String::from).collect()
        };
        assert_eq!(Vec::from_iter(caption.split(". ").map(names)), drawn);
    }
}

#[test]
fn the_ranking_gives_each_size_of_batch_its_own_table() {
    let ranking =
        gridbreak_report::ranking(&gridbreak_harness::Record::open(headline_record()).unwrap());
    assert!(ranking.contains("batch at 10x10\n") && ranking.contains("batch at 100x100\n"));
}

#[test]
fn the_ranking_keeps_other_workloads_out_of_the_standard_mean() {
    let ranking =
        gridbreak_report::ranking(&gridbreak_harness::Record::open(headline_record()).unwrap());
    let first = ranking.split("\n\n").next().unwrap();
    assert_eq!((first.lines().count(), first.contains("library")), (2 + 12 + 1, true), "{first}");
}

#[test]
fn the_front_page_leads_to_each_machine() {
    let results = headline_record().ancestors().nth(2).unwrap().to_owned();
    let front = fs::read_to_string(results.join("README.md")).unwrap();
    let links: Vec<_> =
        front.split("](").skip(1).filter_map(|rest| rest.split(')').next()).collect();
    assert!(links.iter().all(|link| results.join(link).exists()), "{links:?}");
    assert!(
        links
            .iter()
            .any(|link| results.join(link) == headline_record().with_file_name("README.md"))
    );
}
