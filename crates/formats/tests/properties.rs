//! Seeded properties of the reader.

use std::io::{self, Read, Write};

use gridbreak_core::{Case, Cell, Grid, Point, Query, Size};
use gridbreak_formats::{ReadOptions, Reader, write_algospot, write_jailbreak};
use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use proptest::{prop_assert_eq, proptest};

/// Hands out its bytes in reads of the given sizes, over and over.
struct Chunks<'a>(&'a [u8], std::iter::Cycle<std::vec::IntoIter<usize>>);

impl Read for Chunks<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = self.1.next().unwrap().min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

type Outcome = Vec<Result<Case, String>>;

fn read_whole(text: &[u8]) -> Outcome {
    Reader::new(text).map(|case| case.map_err(|error| error.to_string())).collect()
}

fn read_in_chunks(text: &[u8], sizes: Vec<usize>) -> Outcome {
    let (mut reader, mut batch, mut all) =
        (Reader::new(Chunks(text, sizes.into_iter().cycle())), Vec::new(), Vec::new());
    loop {
        match reader.read_batch(&mut batch) {
            Ok(()) if batch.is_empty() => return all,
            Ok(()) => all.extend(batch.iter().cloned().map(Ok)),
            Err(error) => all.push(Err(error.to_string())),
        }
    }
}

fn case(is_rescue: bool) -> impl Strategy<Value = Case> {
    let cells = if is_rescue {
        vec![Cell::Floor, Cell::Door, Cell::Wall]
    } else {
        vec![Cell::Floor, Cell::Door]
    };
    let widths = proptest::prop_oneof![1..=3_usize, 1..=40_usize];
    (widths, 1..=12_usize, vec(select(cells), 40 * 12), any::<[usize; 2]>()).prop_map(
        move |(width, height, cells, picks)| {
            let size = Size::new(width, height + usize::from(is_rescue && width == 1)).unwrap();
            let mut grid = Grid::from_slice(size, &cells[..size.cells()]).unwrap();
            if !is_rescue {
                return Case::new(grid, Query::corner_to_corner(size)).unwrap();
            }
            let first = picks[0] % (size.cells() - 1);
            let prisoners = [first, first + 1 + picks[1] % (size.cells() - first - 1)]
                .map(|index| Point::new(index % width, index / width));
            prisoners.iter().for_each(|&prisoner| grid.set(prisoner, Cell::Floor).unwrap());
            Case::new(grid, Query::Rescue { prisoners }).unwrap()
        },
    )
}

fn cases() -> impl Strategy<Value = Vec<Case>> {
    any::<bool>().prop_flat_map(|is_rescue| vec(case(is_rescue), 1..4))
}

/// The header of a case, and then its rows.
fn lines(case: &Case) -> Vec<String> {
    let mut text = Vec::new();
    match case.query() {
        Query::Rescue { prisoners } => write_jailbreak(&mut text, case.grid(), prisoners).unwrap(),
        _ => write_algospot(&mut text, case.grid()).unwrap(),
    }
    String::from_utf8(text).unwrap().lines().map(String::from).collect()
}

#[derive(Clone, Debug)]
struct Disguise {
    separator: &'static str,
    indent: &'static str,
    trailer: &'static str,
    line_end: &'static str,
    ends_in_newline: bool,
    encoding: u8,
}

fn disguise() -> impl Strategy<Value = Disguise> {
    let padding = || select(vec!["", "", "  ", "\t", "\u{A0}", "\u{200B}"]);
    let separator = select(vec!["", "", " ", "\t", ",", ";", " , ", "\u{200B}"]);
    let line_end = select(vec!["\n", "\r\n", "\r", "\n\n", "\r\n \r\n"]);
    (separator, padding(), padding(), line_end, any::<bool>(), 0..5_u8)
        .prop_filter("a tab at the edge of tab-separated cells is a blank cell", |it| {
            it.0 != "\t" || (it.1 != "\t" && it.2 != "\t")
        })
        .prop_map(|(separator, indent, trailer, line_end, ends_in_newline, encoding)| Disguise {
            separator,
            indent,
            trailer,
            line_end,
            ends_in_newline,
            encoding,
        })
}

impl Disguise {
    fn row(&self, row: &str) -> String {
        row.chars().map(String::from).collect::<Vec<_>>().join(self.separator)
    }

    fn bytes(&self, lines: impl IntoIterator<Item = String>) -> Vec<u8> {
        let lines: Vec<_> = lines
            .into_iter()
            .map(|line| format!("{}{line}{}", self.indent, self.trailer))
            .collect();
        let text =
            lines.join(self.line_end) + if self.ends_in_newline { self.line_end } else { "" };
        let marked = format!("\u{FEFF}{text}");
        match self.encoding {
            0 => marked.into_bytes(),
            1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    }

    fn judge(&self, cases: &[Case], has_title: bool, has_count: bool) -> Vec<u8> {
        let top = [
            has_title.then(|| "예제 입력 1".to_owned()),
            has_count.then(|| cases.len().to_string()),
        ];
        let body = cases
            .iter()
            .flat_map(|case| lines(case).into_iter().enumerate())
            .map(|(index, line)| if index == 0 { line } else { self.row(&line) });
        self.bytes(top.into_iter().flatten().chain(body))
    }
}

proptest! {
    #![proptest_config(Config { cases: 2_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn disguised_cases_read_back(cases in cases(), disguise in disguise(), top in any::<[bool; 2]>(), sizes in vec(1..40_usize, 1..5)) {
        let text = disguise.judge(&cases, top[0], top[1]);
        let expected: Outcome = cases.into_iter().map(Ok).collect();
        prop_assert_eq!(&read_whole(&text), &expected);
        prop_assert_eq!(&read_in_chunks(&text, sizes), &expected);
    }

    #[test]
    fn a_disguised_matrix_reads_back_or_names_the_flag(cases in cases(), disguise in disguise(), in_brackets in any::<bool>()) {
        let rows = &lines(&cases[0])[1..];
        let text = if in_brackets {
            let list = |row: &String| format!("[{}],", Disguise { separator: ",", ..disguise.clone() }.row(row));
            disguise.bytes(["Input: grid = [".into()].into_iter().chain(rows.iter().map(list)).chain(["]".into()]))
        } else {
            disguise.bytes(rows.iter().map(|row| disguise.row(row)))
        };
        match &read_whole(&text)[..] {
            [Err(error)] if rows.len() == 1 && !in_brackets && error.contains("lone line") => {}
            outcome => prop_assert_eq!(outcome, &[Ok(cases[0].clone())]),
        }
    }

    #[test]
    fn a_table_reads_back_without_its_labels(
        case in case(false).prop_filter("labels need a 2", |case| case.grid().size().width() > 2),
        disguise in disguise(),
        (separator, point) in (select(vec![",", ";", "\t", "  "]), select(vec!["", ".", ".0", ".000e+00"])),
        [has_title, has_header, has_index, has_empty_rows] in any::<[bool; 4]>(),
    ) {
        let (width, has_index) = (case.grid().size().width(), has_header && has_index);
        let row = |label: String, fields: Vec<String>| {
            has_index.then_some(label).into_iter().chain(fields).collect::<Vec<_>>().join(separator)
        };
        let empty = has_empty_rows.then(|| separator.repeat(width));
        let header = has_header.then(|| row(String::new(), (0..width).map(|x| x.to_string()).collect()));
        let top = [empty.clone(), has_title.then(|| format!("Type A{separator}")), empty.clone(), header];
        let rows = lines(&case).into_iter().skip(1).enumerate();
        let rows = rows.map(|(y, cells)| row(y.to_string(), cells.chars().map(|cell| format!("{cell}{point}")).collect()));
        let unpadded = Disguise { indent: "", trailer: "", ..disguise };
        let text = unpadded.bytes(top.into_iter().flatten().chain(rows).chain(empty));
        // A lone 0, 1, 2 might as well be costs.
        let is_in_doubt = has_header && !has_index && width == 3;
        match &read_whole(&text)[..] {
            [Err(error)] if is_in_doubt && error.contains("or 2 a cost") => {}
            outcome => prop_assert_eq!(outcome, &[Ok(case)]),
        }
    }

    #[test]
    fn pasted_lists_read_back_a_case_each(
        cases in cases(),
        disguise in disguise(),
        (before, between, after) in select(vec![
            ("", ",", ""),
            ("", "\n", ""),
            ("array(", ",\n", ",\ndtype=uint8)"),
            ("Example 1:\nInput: grid = ", ",", "\nOutput: 1\nExplanation: x = 1 in\n[[0]]"),
        ]),
        sizes in vec(1..40_usize, 1..5),
    ) {
        let list = |case: &Case| {
            let cells = Disguise { separator: ", ", ..disguise.clone() };
            let rows: Vec<_> = lines(case)[1..].iter().map(|row| format!("[{}]", cells.row(row))).collect();
            format!("{before}[{}]{after}\n", rows.join(between))
        };
        let text = disguise.bytes(cases.iter().map(list).collect::<String>().lines().map(String::from));
        let expected: Outcome = cases.into_iter().map(Ok).collect();
        prop_assert_eq!(&read_whole(&text), &expected);
        prop_assert_eq!(&read_in_chunks(&text, sizes), &expected);
    }

    #[test]
    fn a_legend_reads_back(
        case in case(false).prop_filter("a lone row may be a count", |case| case.grid().size().height() > 1),
        disguise in disguise(),
        [floor, door] in select(vec![[" ", "#"], ["1", "0"], ["o", "x"], ["·", "█"]]),
        pick in any::<usize>(),
    ) {
        let (mut grid, size) = (case.grid().clone(), case.grid().size());
        let from = size.points().nth(pick % size.cells()).unwrap();
        grid.set(from, Cell::Floor).unwrap();
        let symbol = |point| if point == from { "A" } else if grid.get(point) == Some(Cell::Door) { door } else { floor };
        let rows = (0..size.height()).map(|y| (0..size.width()).map(|x| symbol(Point::new(x, y))).collect());
        let text = Disguise { indent: "", trailer: "", line_end: "\r\n", ..disguise }.bytes(rows);
        let options = ReadOptions::new().floor(floor.parse()?).door(door.parse()?).start('A');
        let read: Vec<_> = Reader::with_options(&text[..], options).collect::<Result<_, _>>()?;
        prop_assert_eq!(read, [Case::new(grid, Query::Route { from, to: size.bottom_right() })?]);
    }

    #[test]
    fn damaged_text_reads_the_same_in_chunks_of_any_size(
        cases in cases(),
        disguise in disguise(),
        damage in vec((any::<usize>(), select(b"01.#$ ,\t\r\n[]x9-\xFF".to_vec())), 0..4),
        sizes in vec(1..40_usize, 1..5),
    ) {
        let mut text = disguise.judge(&cases, false, true);
        for (place, byte) in damage {
            let place = place % text.len();
            text[place] = byte;
        }
        prop_assert_eq!(read_in_chunks(&text, sizes), read_whole(&text));
    }
}

#[test]
fn allocations_do_not_grow_with_the_cases() {
    let allocations = |cases| {
        let mut text = Vec::new();
        for _ in 0..cases {
            write!(text, "100 100\n{}", format!("{}\n", "01".repeat(50)).repeat(100)).unwrap();
        }
        let read = || {
            let (mut reader, mut batch, mut count) = (Reader::new(&text[..]), Vec::new(), 0);
            while reader.read_batch(&mut batch).is_ok() && !batch.is_empty() {
                count += batch.len();
            }
            assert_eq!(count, cases);
        };
        allocation_counter::measure(read).count_total
    };
    assert_eq!(allocations(3_000), allocations(1_000));
}

#[test]
fn a_header_or_a_count_reserves_nothing() {
    for text in [
        "8000 8000\n",
        "8000 8000\n0",
        "4000000000\n1 1\n0\n",
        "type octile\nheight 8000\nwidth 8000\nmap\n",
    ] {
        let memory = allocation_counter::measure(|| {
            assert!(read_whole(text.as_bytes()).last().unwrap().is_err())
        });
        assert!(memory.bytes_max < 100_000, "{text:?} took {memory:?}");
    }
}

#[test]
fn a_list_may_be_longer_than_any_line() {
    let row = format!("[{}1]", "0,\u{A0}".repeat(1_499));
    let text = format!("[{}]", vec![row; 1_500].join(","));
    assert!(text.len() > 8 << 20);
    let expected = Grid::from_fn(Size::new(1_500, 1_500).unwrap(), |point| {
        if point.x == 1_499 { Cell::Door } else { Cell::Floor }
    });
    assert!(matches!(&read_whole(text.as_bytes())[..], [Ok(case)] if *case.grid() == expected));
}

#[test]
fn a_line_may_be_exactly_as_long_as_the_limit() {
    for (length, end) in
        [8 << 20, (8 << 20) + 1].into_iter().flat_map(|it| [(it, ""), (it, "\r\n")])
    {
        let text = format!("1 1\n0{}{end}", " ".repeat(length - 1));
        assert_eq!(
            read_whole(text.as_bytes())[0].is_ok(),
            length == 8 << 20,
            "{length} and {end:?}"
        );
    }
}
