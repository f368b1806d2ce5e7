//! `show`: choosing the case, and where its picture goes. `answer.rs` and `visits.rs` make the two kinds of scene.

mod answer;
mod visits;

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstream::AutoStream;
use anyhow::{Context, Result, bail};
use gridbreak::{Item, Query, Searcher, SimdLevel, SurfaceCase, Variant};
use gridbreak_draw::Scene;
use gridbreak_files::{Destination, sealed};

use crate::files;
use crate::input::{InputFile, ReadFlags, variant_parser};
use crate::output::{self, CommandResult, StdoutError};
use crate::question::flags;
use crate::question::scenario::Scenario;

/// Output to a file or a pipe has no width. This many columns are taken to be easy to read.
const USUAL_COLUMNS: usize = 120;

/// Draw the answer to one case, in the terminal or as a picture
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gridbreak gen --workload mixed --size 9x7 --format jailbreak | gridbreak show --distances"
)]
pub(crate) struct Args {
    /// The file to read; none, or -, means standard input
    file: Option<PathBuf>,
    /// Which case, or which query of a scenario, to draw, from 1
    #[arg(long, value_name = "K", default_value = "1")]
    case: NonZeroU64,
    /// Show the cost of every cell; for rescue, the three searches and their sum
    #[arg(long)]
    distances: bool,
    /// With --distances, stop at this cost; a cell of exactly this cost is reached
    #[arg(long, value_name = "COST", requires = "distances", allow_negative_numbers = true, value_parser = flags::cost)]
    limit: Option<f64>,
    /// Show what the solver visited, shaded by order, or for the sweep by how often; on a surface, also with landmarks
    #[arg(long, conflicts_with = "distances")]
    visits: bool,
    /// With --visits and --svg: play the searches in a loop, on one clock that follows their measured times
    #[arg(long, requires_all = ["visits", "svg"])]
    animate: bool,
    /// Write an SVG picture to this file, or with - to standard output
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    /// Let --svg replace any file but the input, and not only a picture that is as gridbreak drew it
    #[arg(long, requires = "svg")]
    force: bool,
    /// The variant that searches; with --visits, list several with commas to see them side by side [default: auto; with --animate, the six of play]
    #[arg(long, value_delimiter = ',', value_parser = variant_parser())]
    solver: Vec<Variant>,
    #[command(flatten)]
    reading: ReadFlags,
}

impl Args {
    pub(crate) fn run(&self, simd: SimdLevel) -> CommandResult {
        let input = InputFile::new(self.file.as_ref());
        let scenario = self.reading.moving.scenario.as_ref();
        let mut sources = vec![input];
        sources.extend(scenario.map(|path| InputFile::new(Some(path))));
        let claim = |path| files::claim("--svg", &["svg"], path, &sources, self.force);
        let picture = self.svg.as_deref().map(claim).transpose()?;
        if self.solver.len() > 1 && !self.visits {
            return Err(output::bad_usage(
                "only --visits differs between solvers, so only it takes several",
            ));
        }

        let draw = |item: &Item| self.draw(item, input, simd, picture.as_ref());
        let count = match scenario {
            Some(path) => {
                self.draw_query(Scenario::open(path, &[input], self.reading.options())?, draw)?
            }
            None => self.draw_case(input, draw)?,
        };
        if count < self.case.get() {
            bail!("{input}: there is no case {}: the input has {count}", self.case);
        }
        Ok(ExitCode::SUCCESS)
    }

    fn variants(&self) -> &[Variant] {
        if self.solver.is_empty() { &[Variant::AUTO] } else { &self.solver }
    }

    /// Draws the chosen query of a scenario, if there is one, and returns how many it has.
    fn draw_query(
        &self,
        Scenario { ground, queries }: Scenario,
        draw: impl Fn(&Item) -> Result<()>,
    ) -> Result<u64> {
        let index = usize::try_from(self.case.get() - 1).unwrap_or(usize::MAX);
        if let Some(&[from, to]) = queries.get(index) {
            let case =
                SurfaceCase { ground, query: Query::Route { from, to }, charges_start: false };
            draw(&Item::Surface(Box::new(case)))?;
        }
        Ok(queries.len() as u64)
    }

    /// Draws the chosen case of an `input`, if there is one, and returns how many it has.
    fn draw_case(&self, input: InputFile<'_>, draw: impl Fn(&Item) -> Result<()>) -> Result<u64> {
        let mut count = 0;
        // The rest is read too: a fault there may mean that this case was not what was intended.
        for item in self.reading.open(input, false)? {
            let item = item.map_err(|error| input.locate(error))?;
            count += 1;
            if count == self.case.get() {
                draw(&item)?;
            }
        }
        Ok(count)
    }

    fn draw(
        &self,
        item: &Item,
        input: InputFile<'_>,
        simd: SimdLevel,
        picture: Option<&Destination<'_>>,
    ) -> Result<()> {
        input.tell_of_walled_ends(self.case.get(), &self.reading.walled_ends(item));
        let place = || format!("{input}: case {}", self.case);
        if let (true, Some(picture)) = (self.animate, picture) {
            let svg = self.animation(item, simd).with_context(place)?;
            return files::write(picture, |out| out.write_all(sealed(&svg).as_bytes()));
        }
        let scene = if self.visits {
            self.scene_of_visits(item, simd)
        } else {
            self.scene_of_answer(item, &mut Searcher::new(self.variants()[0].with_simd(simd)))
        };
        let scene = scene.with_context(place)?;
        let Some(picture) = picture else { return Ok(draw_in_terminal(&scene)?) };
        files::write(picture, |out| out.write_all(sealed(&scene.to_svg()).as_bytes()))?;
        if self.svg.as_deref() != Some(Path::new("-")) {
            print_summary(&scene)?;
        }
        Ok(())
    }
}

fn print_summary(scene: &Scene) -> Result<(), StdoutError> {
    output::print(|out| scene.summary().iter().try_for_each(|line| writeln!(out, "{line}")))
}

fn draw_in_terminal(scene: &Scene) -> Result<(), StdoutError> {
    let terminal =
        terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
    let (columns, needed) =
        (terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()), scene.columns());
    if let Some(columns) = columns.filter(|&columns| needed > columns) {
        output::tell(format_args!(
            "The drawing needs {needed} columns, and the terminal has {columns}: use --svg OUT for a picture."
        ));
        return print_summary(scene);
    }
    if columns.is_none() && needed > USUAL_COLUMNS {
        output::tell(format_args!(
            "The drawing is {needed} columns wide: --svg OUT gives a picture."
        ));
    }
    // `AutoStream` takes the colours out for NO_COLOR, and where the output is no terminal.
    let mut out = io::BufWriter::new(AutoStream::auto(io::stdout().lock()));
    scene
        .write_text(&mut out, columns.unwrap_or(USUAL_COLUMNS))
        .and_then(|()| out.flush())
        .map_err(StdoutError)
}
