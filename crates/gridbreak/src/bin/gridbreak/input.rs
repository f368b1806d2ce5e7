//! The flags that say how to read, and the files that they apply to.

use std::fmt;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridbreak::{
    Decimal, Format, Goal, Item, Point, Query, ReadError, ReadOptions, Readable, Reader, Separator,
    Setting, Symbols, Variant,
};
use gridbreak_harness::{Dijkstra, Textbook};
use gridbreak_workloads::{Relief, Workload};

use crate::output::{shown, tell};
use crate::question::Endpoints;
use crate::question::flags::{RuleFlags, symbols_and_cost};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct ReadFlags {
    /// The format of the input
    #[arg(long, default_value = "auto", value_parser = ["auto", "algospot", "jailbreak", "matrix", "movingai", "costs", "square", "raster"])]
    format: String,
    /// Where a route starts: column, then row, from 0; repeat it to start from any of several [default: the top left]
    #[arg(long, value_name = "X,Y")]
    from: Vec<Point>,
    /// Where a route ends, or outside to leave the grid; repeat it to end at the nearest of several [default: the bottom right]
    #[arg(long, value_name = "X,Y", value_parser = goal)]
    to: Vec<Goal>,
    /// What to read as walls: characters, or numbers such as 254,255,nan
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    solid: Option<Symbols>,
    /// Characters or numbers to read as floor, such as ' ' in a maze, or 1 where 0 is the door
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    floor: Option<Symbols>,
    /// Characters or numbers to read as doors that cost 1, such as @OTW in a map
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    door: Option<Symbols>,
    /// Characters or numbers, and what their cells cost, such as ~=5; repeat it for each cost
    #[arg(long, value_name = "CHARS=N", allow_hyphen_values = true, value_parser = symbols_and_cost)]
    cost: Vec<(Symbols, f64)>,
    /// The character that marks where a route starts; its cell is floor unless --door lists it
    #[arg(long, value_name = "CHAR", conflicts_with = "from")]
    start: Option<char>,
    /// The character that marks where a route ends
    #[arg(long, value_name = "CHAR", conflicts_with = "to")]
    goal: Option<char>,
    /// Add the start cell's cost to a route's, as the format square always does
    #[arg(long)]
    charge_start: bool,
    /// Drop this many lines from the top, such as a header; 0 says that the first row is cells
    #[arg(long, value_name = "N")]
    skip_rows: Option<u64>,
    /// Drop this many fields from the start of each row, such as an index; 0 says that the first column is cells
    #[arg(long, value_name = "N")]
    skip_columns: Option<usize>,
    /// What stands between the cells of a row; with none, each character is a cell [default: as in the first row]
    #[arg(long, value_name = "KIND", value_parser = separator_parser())]
    separator: Option<Separator>,
    /// The decimal mark of costs; the other one may then group thousands [default: a point, or among semicolons and in a raster whichever comes first]
    #[arg(long, value_name = "MARK", value_parser = decimal_parser())]
    decimal: Option<Decimal>,
    #[command(flatten)]
    pub(crate) moving: RuleFlags,
}

const SEPARATORS: [(&str, Separator); 6] = [
    ("none", Separator::None),
    ("space", Separator::Space),
    ("comma", Separator::Comma),
    ("semicolon", Separator::Semicolon),
    ("tab", Separator::Tab),
    ("bar", Separator::Bar),
];

fn separator_parser() -> impl TypedValueParser<Value = Separator> {
    let named = |name: String| {
        SEPARATORS.into_iter().find(|it| it.0 == name).map_or(Separator::None, |it| it.1)
    };
    PossibleValuesParser::new(SEPARATORS.map(|(name, _)| name)).map(named)
}

fn decimal_parser() -> impl TypedValueParser<Value = Decimal> {
    PossibleValuesParser::new(["point", "comma"])
        .map(|name| if name == "point" { Decimal::Point } else { Decimal::Comma })
}

/// The flags that make a `setting`.
fn flags_for(setting: Setting) -> String {
    match setting {
        Setting::Format(format) => format!("--format {format}"),
        Setting::Separator(separator) => {
            let name = SEPARATORS.into_iter().find(|it| it.1 == separator).map_or("", |it| it.0);
            format!("--separator {name}")
        }
        Setting::Decimal(Decimal::Point) => "--decimal point".into(),
        Setting::Decimal(Decimal::Comma) => "--decimal comma".into(),
        Setting::SkipRows(rows) => format!("--skip-rows {rows}"),
        Setting::SkipColumns(columns) => format!("--skip-columns {columns}"),
        Setting::SkipLabels(rows) => format!("--skip-rows {rows} --skip-columns 1"),
        Setting::SpacesAreFloor => "--floor ' '".into(),
        Setting::Legend => {
            "--floor, --door, --solid or --cost, or --start and --goal for the marks of the two ends".into()
        }
        Setting::Solid => "it to --solid".into(),
        Setting::NanIsSolid => "--solid nan".into(),
        Setting::Ends => "--from and --to, or --start and --goal".into(),
        Setting::LeadOut => "--start '$' --to outside".into(),
    }
}

fn goal(text: &str) -> Result<Goal, String> {
    if text.eq_ignore_ascii_case("outside") {
        return Ok(Goal::Outside);
    }
    text.parse().map(Goal::Cell).map_err(|error| format!("{error}; or say outside"))
}

impl ReadFlags {
    /// `None` for `auto`.
    pub(crate) fn format(&self) -> Option<Format> {
        self.format.parse().ok()
    }

    pub(crate) fn has_own_ends(&self) -> bool {
        !self.from.is_empty() || !self.to.is_empty() || self.start.or(self.goal).is_some()
    }

    /// Whether there are more ends than a case has room for.
    pub(crate) fn has_many_ends(&self) -> bool {
        self.from.len().max(self.to.len()) > 1
    }

    pub(crate) fn ends(&self, item: &Item) -> Result<Endpoints, gridbreak::Error> {
        Endpoints::new(item, &self.from, &self.to)
    }

    /// The ends of the route of an `item` that are on walls, with their names.
    pub(crate) fn walled_ends(&self, item: &Item) -> Vec<(&'static str, Point)> {
        let is_route = !matches!(item.query(), Query::Rescue { .. });
        self.ends(item).ok().filter(|_| is_route).map(|ends| ends.walled(item)).unwrap_or_default()
    }

    /// The grids and surfaces of an `input`. With `routes_only`, prisoners are floor.
    pub(crate) fn open(
        &self,
        input: InputFile<'_>,
        routes_only: bool,
    ) -> anyhow::Result<Reader<ByteStream, Item>> {
        Ok(input.open(self.options().routes_only(routes_only))?.with_surfaces(self.moving.rules()))
    }

    pub(crate) fn options(&self) -> ReadOptions {
        let with_cost = |options: ReadOptions, (symbols, cost)| options.cost(symbols, cost);
        self.cost
            .iter()
            .cloned()
            .fold(ReadOptions::new(), with_cost)
            .format(self.format())
            .from(self.from.first().copied())
            .to(self.to.first().copied())
            .separator(self.separator)
            .decimal(self.decimal)
            .skip_rows(self.skip_rows)
            .skip_columns(self.skip_columns)
            .solid(self.solid.clone().unwrap_or_default())
            .floor(self.floor.clone().unwrap_or_default())
            .door(self.door.clone().unwrap_or_default())
            .start(self.start)
            .goal(self.goal)
            .charge_start(self.charge_start)
    }
}

/// The controls of a race between programs. `--solver` takes them, and does not list them.
pub(crate) const DIJKSTRA: Variant =
    Variant::of::<Dijkstra>("dijkstra", "the tutorials' program for costs");
pub(crate) const TEXTBOOK: Variant = Variant::of::<Textbook>("textbook", "the tutorials' program");

pub(crate) fn variant_parser() -> impl TypedValueParser<Value = Variant> {
    parser_of_variants(&[TEXTBOOK, DIJKSTRA])
}

/// Takes only the variants that `list` names.
pub(crate) fn listed_variant_parser() -> impl TypedValueParser<Value = Variant> {
    parser_of_variants(&[])
}

fn parser_of_variants(hidden: &'static [Variant]) -> impl TypedValueParser<Value = Variant> {
    let all = move || Variant::with_auto().chain(hidden.iter().copied());
    let value =
        |it: Variant| PossibleValue::new(it.name()).hide(Variant::named(it.name()).is_none());
    PossibleValuesParser::new(all().map(value))
        .map(move |name| all().find(|it| it.name() == name).unwrap_or_default())
}

/// What `--workload` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Generator {
    Grids(Workload),
    Surface(Relief),
}

pub(crate) fn generator(name: &str) -> Result<Generator, String> {
    if let Some(relief) = Relief::ALL.into_iter().find(|relief| relief.name() == name) {
        return Ok(Generator::Surface(relief));
    }
    name.parse().map(Generator::Grids).map_err(|error| {
        let named = Workload::named().map(Workload::name).chain(Relief::ALL.map(Relief::name));
        let others: Vec<_> = named.filter(|name| !name.starts_with("random")).collect();
        format!("{error}; there are random-0 to random-100, {}", others.join(", "))
    })
}

pub(crate) type ByteStream = Box<dyn Read + Send>;

/// A file, or standard input. It prints as messages name it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InputFile<'a>(Option<&'a Path>);

impl<'a> InputFile<'a> {
    pub(crate) fn new(path: Option<&'a PathBuf>) -> Self {
        Self(path.map(PathBuf::as_path).filter(|path| path.as_os_str() != "-"))
    }

    /// The inputs that `files` name: standard input if there are none.
    pub(crate) fn all(files: &'a [PathBuf]) -> Vec<Self> {
        if files.is_empty() {
            vec![Self(None)]
        } else {
            files.iter().map(|path| Self::new(Some(path))).collect()
        }
    }

    /// Its name without its folder, as a record that may be shared gives it.
    pub(crate) fn file_name(self) -> String {
        self.0
            .and_then(Path::file_name)
            .map_or("stdin".into(), |name| name.to_string_lossy().into_owned())
    }

    /// `None` for standard input.
    pub(crate) fn path(self) -> Option<&'a Path> {
        self.0
    }

    pub(crate) fn tell_of_walled_ends(self, case: u64, ends: &[(&str, Point)]) {
        for (end, point) in ends {
            tell(format_args!(
                "{self}: note: case {case} has no way, because its {end} {point} is a wall; points are column first, then row, from 0"
            ));
        }
    }

    pub(crate) fn bytes(self) -> anyhow::Result<ByteStream> {
        Ok(match self.0 {
            None => {
                if io::stdin().is_terminal() {
                    let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                    tell(format_args!(
                        "Reading standard input: paste the cases, and end with {keys}."
                    ));
                }
                Box::new(io::stdin())
            }
            Some(path) if path.is_dir() => bail!("{self}: this is a folder, not a file"),
            Some(path) => match File::open(path) {
                Ok(file) => Box::new(file),
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    bail!("{self}: there is no such file")
                }
                Err(error) => bail!("{self}: cannot open: {error}"),
            },
        })
    }

    /// The one case of a `reader`, which is what this `flag` needs.
    pub(crate) fn only<T: Readable>(
        self,
        reader: &mut Reader<ByteStream, T>,
        flag: &str,
    ) -> anyhow::Result<T> {
        let mut next = || reader.next().transpose().map_err(|error| self.locate(error));
        let (Some(case), None) = (next()?, next()?) else {
            bail!("{self}: {flag} needs an input of exactly one case")
        };
        Ok(case)
    }

    pub(crate) fn open(self, options: ReadOptions) -> anyhow::Result<Reader<ByteStream>> {
        Ok(self.reader(self.bytes()?, options))
    }

    /// A reader of its `bytes`, which tells the user its notes.
    pub(crate) fn reader(self, bytes: ByteStream, options: ReadOptions) -> Reader<ByteStream> {
        let name = self.to_string();
        Reader::with_options(bytes, options)
            .on_note(move |note| tell(format_args!("{name}:{note}")))
    }

    /// The error as `file:line:column: cause`.
    pub(crate) fn locate(self, error: ReadError) -> anyhow::Error {
        anyhow!("{self}:{}", error.explain(|setting| format!("pass {}", flags_for(setting))))
    }
}

impl fmt::Display for InputFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map_or("stdin".into(), shown))
    }
}
