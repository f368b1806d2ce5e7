//! Random costs in every dialect read back as the same grid, or are refused.

use gridbreak_core::{Grid, Size};
use gridbreak_formats::{Format, ReadOptions, Reader};
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any};
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use proptest::{prop_assert_eq, prop_oneof};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Header {
    None,
    Words,
    QuotedWords,
    Numbered,
    QuotedNumbers,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Index {
    None,
    Numbered { first: usize, step: usize },
    Words,
    Quoted,
}

#[derive(Clone, Debug)]
struct Table {
    above: &'static str,
    header: Header,
    /// What stands above an index, if anything does.
    corner: Option<&'static str>,
    index: Index,
    /// What stands before a row, between its fields, and after it.
    row: [&'static str; 3],
}

fn grids() -> impl Strategy<Value = Grid> {
    let costs = prop_oneof![Just(2_u8), Just(9), Just(254)]
        .prop_flat_map(|highest| vec(prop_oneof![9 => 0..=highest, 1 => Just(Grid::WALL)], 36));
    (2..=6_usize, 2..=6_usize, costs).prop_map(|(width, height, costs)| {
        Grid::from_bytes(Size::new(width, height).unwrap(), costs[..width * height].into()).unwrap()
    })
}

fn fields(grid: &Grid, point: &str, wall: &str) -> Vec<Vec<String>> {
    let field =
        |&cost: &u8| if cost == Grid::WALL { wall.into() } else { format!("{cost}{point}") };
    grid.rows().map(|row| row.iter().map(field).collect()).collect()
}

fn tables() -> impl Strategy<Value = Table> {
    let numbered = (0..4_usize, select(&[1, 1, 10][..]))
        .prop_map(|(first, step)| Index::Numbered { first, step });
    (
        select(&["", "", "My map\n", "Sample Input 1\n", "# 3 4\n", "// saved\n", "A =\n\n"][..]),
        select(
            &[
                Header::None,
                Header::Words,
                Header::QuotedWords,
                Header::Numbered,
                Header::QuotedNumbers,
            ][..],
        ),
        select(&[None, Some(""), Some("id")][..]),
        prop_oneof![Just(Index::None), numbered, Just(Index::Words), Just(Index::Quoted)],
        select(
            &[
                ["", ",", ""],
                ["", ", ", ""],
                ["", ";", ";"],
                ["", "\t", ""],
                ["", " ", ""],
                ["| ", " | ", " |"],
                ["[", ", ", "]"],
            ][..],
        ),
    )
        .prop_map(|(above, header, corner, index, row)| Table {
            above,
            header,
            corner,
            index,
            row,
        })
}

impl Table {
    fn write(&self, rows: Vec<Vec<String>>) -> String {
        let [before, between, after] = self.row;
        let name = |x: usize| match self.header {
            Header::None => None,
            Header::Words => Some(format!("c{x}")),
            Header::QuotedWords => Some(format!("\"column {x}\"")),
            Header::Numbered => Some(x.to_string()),
            Header::QuotedNumbers => Some(format!("\"{}\"", 10 * x + 10)),
        };
        let label = |y: usize| match self.index {
            Index::None => None,
            Index::Numbered { first, step } => Some((first + y * step).to_string()),
            Index::Words => Some(format!("row{y}")),
            Index::Quoted => Some(format!("\"{}\"", y + 1)),
        };
        let names: Option<Vec<_>> = (0..rows[0].len()).map(name).collect();
        let corner = self.corner.filter(|_| self.index != Index::None).map(String::from);
        let header = names.map(|names| (corner, names));
        let lines = header.into_iter().chain((0..).map(label).zip(rows));
        let line = |(first, rest): (Option<String>, Vec<String>)| {
            format!(
                "{before}{}{after}\n",
                Vec::from_iter(first.into_iter().chain(rest)).join(between)
            )
        };
        self.above.to_owned() + &lines.map(line).collect::<String>()
    }

    /// Whether the text could as well be another grid with fewer labels, and nothing in it tells.
    fn hides_its_labels(&self, size: Size) -> bool {
        let has_corner = match self.corner {
            Some("") => self.row[1] != " ",
            Some(_) => false,
            // Between spaces, a header that is one short and not lined up is a title.
            None => {
                self.row[1] != " "
                    || matches!(self.header, Header::QuotedWords | Header::QuotedNumbers)
            }
        };
        let hides_index = match self.index {
            Index::Numbered { first: 0, step: 1 } if size.height() > 2 => false,
            Index::Numbered { .. } if self.header == Header::None => true,
            Index::Numbered { step, .. } => {
                !has_corner && (self.corner != Some("id") || step > 1 && size.height() < 3)
            }
            _ => false,
        };
        hides_index
            || self.header == Header::Numbered && size.width() < 3 && self.index == Index::None
    }
}

/// The grid, or `None` for a refusal.
fn read(text: &str) -> Option<Grid> {
    let cases = Reader::with_options(text.as_bytes(), ReadOptions::new().format(Format::Costs));
    let cases: Vec<_> = cases.collect::<Result<_, _>>().ok()?;
    assert_eq!(cases.len(), 1, "{text}");
    Some(cases[0].grid().clone())
}

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

fn spellings() -> impl Strategy<Value = (&'static str, &'static str)> {
    (select(&["", "", ".0", ".000e+00"][..]), select(&["-1", "inf", "*"][..]))
}

#[test]
fn a_table_is_never_read_as_another_grid() {
    let (cases, accepted) = (20_000, std::cell::Cell::new(0));
    let input = (grids(), tables(), spellings())
        .prop_filter("nothing tells", |(grid, table, _)| !table.hides_its_labels(grid.size()));
    let outcome = runner(cases).run(&input, |(grid, table, (point, wall))| {
        let text = table.write(fields(&grid, point, wall));
        if let Some(found) = read(&text) {
            prop_assert_eq!(found, grid, "{}", text);
            accepted.set(accepted.get() + 1);
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(accepted.get() > cases / 2, "only {} of {cases} were read", accepted.get());
}

#[test]
fn brackets_and_rasters_raise_no_doubt() {
    // What stands before the grid, before a row, between cells, after a row, between rows, and after the grid.
    let lists = select(
        &[
            ["[", "[", ",", "]", ",", "]"],
            ["array([", "[", ", ", "]", ",\n       ", "], dtype=uint8)"],
            ["[", "[", " ", "]", "\n ", "]"],
            ["cost = [", "(", ", ", ")", ", ", "]"],
            ["int g[6][6] = {\n", "{", ", ", "}", ",\n", "\n};"],
            ["A = [", "", " ", "", "; ", "];"],
            ["{\"grid\": [", "[", ",", "]", ",", "]}"],
        ][..],
    );
    let input = (grids(), lists, spellings(), any::<bool>());
    let outcome = runner(3_000).run(
        &input,
        |(grid, [open, before, comma, after, between, close], (point, wall), is_raster)| {
            let rows = |wall| fields(&grid, point, wall).into_iter();
            let text = if is_raster {
                let (width, height) = (grid.size().width(), grid.size().height());
                let rows: String = rows("9999").map(|row| row.join(" ") + "\n").collect();
                format!("ncols {width}\nnrows {height}\ncellsize 1\nNODATA_value 9999\n{rows}")
            } else {
                let rows = rows(if wall == "*" { "-1" } else { wall })
                    .map(|row| format!("{before}{}{after}", row.join(comma)));
                format!("{open}{}{close}", Vec::from_iter(rows).join(between))
            };
            prop_assert_eq!(read(&text), Some(grid), "{}", text);
            Ok(())
        },
    );
    outcome.unwrap();
}
