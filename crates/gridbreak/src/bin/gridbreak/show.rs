use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstream::AutoStream;
use anyhow::{Context, bail};
use gridbreak::{Case, SimdLevel, Solver, Variant};
use gridbreak_draw::Scene;
use gridbreak_files::{Destination, sealed};

use crate::files;
use crate::input::{Input, ReadFlags, variant_parser, walled_ends};
use crate::output::{self, Outcome, WriteError};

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
    /// Which case to draw, from 1
    #[arg(long, value_name = "K", default_value = "1")]
    case: NonZeroU64,
    /// Show the cost of every cell; for rescue, the three searches and their sum
    #[arg(long)]
    distances: bool,
    /// Show what the solver visited, shaded by order, or for the sweep by how often
    #[arg(long, conflicts_with = "distances")]
    visits: bool,
    /// Write an SVG picture to this file, or with - to standard output
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    /// Let --svg replace any file but the input, and not only a picture that is as gridbreak drew it
    #[arg(long, requires = "svg")]
    force: bool,
    /// The variant that searches; with --visits, list several with commas to see them side by side
    #[arg(long, default_value = Variant::AUTO.name(), value_delimiter = ',', value_parser = variant_parser())]
    solver: Vec<Variant>,
    #[command(flatten)]
    reading: ReadFlags,
}

impl Args {
    pub(crate) fn run(&self, simd: SimdLevel) -> Outcome {
        let input = Input::new(self.file.as_ref());
        let claim = |path| files::claim("--svg", path, &[input], self.force);
        let picture = self.svg.as_deref().map(claim).transpose()?;
        if self.solver.len() > 1 && !self.visits {
            return Err(output::bad_usage(
                "only --visits differs between solvers, so only it takes several",
            ));
        }
        let mut count = 0;
        // The rest is read too: a fault there may mean that this case was not what was intended.
        for case in input.open(self.reading.options())? {
            let case = case.map_err(|error| input.locate(error))?;
            count += 1;
            if count == self.case.get() {
                input.tell_of_walled_ends(count, &walled_ends(&case));
                self.draw(&case, input, simd, picture.as_ref())?;
            }
        }
        if count < self.case.get() {
            bail!("{input}: there is no case {}: the input has {count}", self.case);
        }
        Ok(ExitCode::SUCCESS)
    }

    fn draw(
        &self,
        case: &Case,
        input: Input<'_>,
        simd: SimdLevel,
        picture: Option<&Destination<'_>>,
    ) -> anyhow::Result<()> {
        let mut solvers: Vec<_> =
            self.solver.iter().map(|variant| variant.with_simd(simd).solver()).collect();
        for solver in &mut solvers {
            case.solve(&mut **solver).with_context(|| format!("{input}: case {}", self.case))?;
        }
        let scene = if self.visits {
            let named = self
                .solver
                .iter()
                .zip(&solvers)
                .map(|(variant, solver)| (variant.name(), &**solver as &dyn Solver));
            Scene::visits(case, &named.collect::<Vec<_>>())
                .context("this solver does not trace its visits")?
        } else if self.distances {
            Scene::distances(case, &mut *solvers[0])
                .with_context(|| format!("{input}: cannot show the distances"))?
        } else {
            Scene::answer(case, &mut *solvers[0])?
        };
        let Some(picture) = picture else { return Ok(draw_in_terminal(&scene)?) };
        files::write(picture, |out| out.write_all(sealed(&scene.to_svg()).as_bytes()))?;
        if self.svg.as_deref() != Some(Path::new("-")) {
            print_summary(&scene)?;
        }
        Ok(())
    }
}

fn print_summary(scene: &Scene) -> Result<(), WriteError> {
    output::print(|out| scene.summary().iter().try_for_each(|line| writeln!(out, "{line}")))
}

fn draw_in_terminal(scene: &Scene) -> Result<(), WriteError> {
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
        .map_err(WriteError)
}
