//! The flags that say how to read, and the files that they apply to.

use std::fmt;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridbreak::{Format, Point, ReadError, ReadOptions, Reader, Solid, Symbols, Variant};
use gridbreak_harness::{Dijkstra, Textbook};
use gridbreak_workloads::Workload;
use same_file::Handle;

use crate::output::{bad_usage, shown, tell};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct ReadFlags {
    /// The format of the input
    #[arg(long, default_value = "auto", value_parser = ["auto", "algospot", "jailbreak", "matrix", "movingai", "costs", "square"])]
    format: String,
    /// Where a route starts: column, then row, from 0 [default: the top left]
    #[arg(long, value_name = "X,Y")]
    from: Option<Point>,
    /// Where a route ends, or outside to leave the grid [default: the bottom right]
    #[arg(long, value_name = "X,Y", value_parser = goal)]
    to: Option<Goal>,
    /// Characters to read as walls, such as @OTW in a map
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    solid: Option<String>,
    /// Characters to read as floor, such as ' ' in a maze, or 1 where 0 is the door
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    floor: Option<Symbols>,
    /// Characters to read as doors that cost 1
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    door: Option<Symbols>,
    /// The character that marks where a route starts; its cell is floor unless --door lists it
    #[arg(long, value_name = "CHAR", conflicts_with = "from")]
    start: Option<char>,
    /// The character that marks where a route ends
    #[arg(long, value_name = "CHAR", conflicts_with = "to")]
    goal: Option<char>,
    /// Add the start cell's cost to a route's, as some judges do
    #[arg(long)]
    charge_start: bool,
    /// Drop this many lines from the top, such as a header
    #[arg(long, value_name = "N")]
    skip_rows: Option<u64>,
    /// Drop this many fields from the start of each row, such as an index
    #[arg(long, value_name = "N")]
    skip_columns: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Goal {
    Cell(Point),
    Outside,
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
        self.from.is_some() || self.to.is_some() || self.start.or(self.goal).is_some()
    }

    pub(crate) fn options(&self) -> anyhow::Result<ReadOptions> {
        let solid = self.solid.as_deref().unwrap_or_default();
        // On its own, --solid changes the format's cells, so any other character is likely a slip.
        let is_alone =
            self.floor.is_none() && self.door.is_none() && self.start.or(self.goal).is_none();
        let (solid, hint) = if is_alone {
            (solid.parse(), ". For an alphabet of your own, give --floor too")
        } else {
            (solid.parse::<Symbols>().map(Solid::from), "")
        };
        let solid = solid.map_err(|error| bad_usage(&format!("--solid: {error}{hint}")))?;
        Ok(ReadOptions::new()
            .format(self.format())
            .from(self.from)
            .to(if let Some(Goal::Cell(to)) = self.to { Some(to) } else { None })
            .to_outside(self.to == Some(Goal::Outside))
            .skip_rows(self.skip_rows.unwrap_or(0))
            .skip_columns(self.skip_columns.unwrap_or(0))
            .solid(solid)
            .floor(self.floor.clone().unwrap_or_default())
            .door(self.door.clone().unwrap_or_default())
            .start(self.start)
            .goal(self.goal)
            .charge_start(self.charge_start))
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

pub(crate) fn workload(name: &str) -> Result<Workload, String> {
    name.parse().map_err(|error| {
        let named = Workload::named().map(Workload::name);
        let others: Vec<_> = named.filter(|name| !name.starts_with("random")).collect();
        format!("{error}; there are random-0 to random-100, {}", others.join(", "))
    })
}

/// A file, or standard input. It prints as messages name it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Input<'a>(Option<&'a Path>);

impl<'a> Input<'a> {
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

    /// Whether `path` is this very file, under whatever name.
    pub(crate) fn is(self, path: &Path) -> bool {
        // Opening a pipe to compare it would wait for its other end.
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        handle(path)
            .is_some_and(|other| self.0.map_or_else(|| Handle::stdin().ok(), handle) == Some(other))
    }

    pub(crate) fn open(self, options: ReadOptions) -> anyhow::Result<Reader<Box<dyn Read + Send>>> {
        let bytes: Box<dyn Read + Send> = match self.0 {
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
        };
        let name = self.to_string();
        Ok(Reader::with_options(bytes, options)
            .on_note(move |note| tell(format_args!("{name}:{note}"))))
    }

    /// The error as `file:line:column: cause`.
    pub(crate) fn locate(self, error: ReadError) -> anyhow::Error {
        anyhow!("{self}:{error}")
    }
}

impl fmt::Display for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map_or("stdin".into(), shown))
    }
}
