use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstream::AutoStream;
use anyhow::{Context, bail};
use gridbreak::surface::{self, Field, Method, Reach, Route, Router};
use gridbreak::{
    Case, Distances, Error, Item, Query, Searcher, SimdLevel, Solver, SurfaceCase, Variant,
};
use gridbreak_draw::Scene;
use gridbreak_files::{Destination, sealed};

use crate::files;
use crate::input::{Input, ReadFlags, variant_parser};
use crate::output::{self, Outcome, WriteError};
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
        let scenario = self.reading.moving.scenario.as_ref();
        let sources =
            Vec::from_iter([input].into_iter().chain(scenario.map(|path| Input::new(Some(path)))));
        let claim = |path| files::claim("--svg", &["svg"], path, &sources, self.force);
        let picture = self.svg.as_deref().map(claim).transpose()?;
        if self.solver.len() > 1 && !self.visits {
            return Err(output::bad_usage(
                "only --visits differs between solvers, so only it takes several",
            ));
        }
        let mut count = 0;
        if let Some(path) = scenario {
            let Scenario { ground, queries } =
                Scenario::open(path, &[input], self.reading.options())?;
            count = queries.len() as u64;
            if let Some((&[from, to], _)) =
                queries.iter().zip(1..).find(|&(_, number)| number == self.case.get())
            {
                let case =
                    SurfaceCase { ground, query: Query::Route { from, to }, charges_start: false };
                self.draw(&Item::Surface(Box::new(case)), input, simd, picture.as_ref())?;
            }
        } else {
            // The rest is read too: a fault there may mean that this case was not what was intended.
            for item in self.reading.open(input, false)? {
                let item = item.map_err(|error| input.locate(error))?;
                count += 1;
                if count == self.case.get() {
                    self.draw(&item, input, simd, picture.as_ref())?;
                }
            }
        }
        if count < self.case.get() {
            bail!("{input}: there is no case {}: the input has {count}", self.case);
        }
        Ok(ExitCode::SUCCESS)
    }

    fn draw(
        &self,
        item: &Item,
        input: Input<'_>,
        simd: SimdLevel,
        picture: Option<&Destination<'_>>,
    ) -> anyhow::Result<()> {
        input.tell_of_walled_ends(self.case.get(), &self.reading.walled_ends(item));
        let variant = self.solver[0].with_simd(simd);
        let scene = match item {
            Item::Grid(case)
                if !self.reading.has_many_ends()
                    && self.limit.is_none()
                    && case.solve(&mut *variant.solver()) != Err(Error::Overflow) =>
            {
                self.of_case(case, input, simd)?
            }
            Item::Surface(_) if self.visits => self
                .of_visits_on_surface(item, simd)
                .with_context(|| format!("{input}: case {}", self.case))?,
            _ => self
                .of_ends(item, variant)
                .with_context(|| format!("{input}: case {}", self.case))?,
        };
        let Some(picture) = picture else { return Ok(draw_in_terminal(&scene)?) };
        files::write(picture, |out| out.write_all(sealed(&scene.to_svg()).as_bytes()))?;
        if self.svg.as_deref() != Some(Path::new("-")) {
            print_summary(&scene)?;
        }
        Ok(())
    }

    /// Each solver's search, and then that of `auto` with landmarks.
    fn of_visits_on_surface(&self, item: &Item, simd: SimdLevel) -> anyhow::Result<Scene> {
        let ends = self.reading.ends(item)?;
        let ground = item.ground()?;
        let surface = ground.surface()?;
        let searched = |name: &str, mut router: Router| -> anyhow::Result<_> {
            router.route(surface, ends.charged(item), &ends.goals, None)?;
            Ok((name.to_owned(), router))
        };
        let mut routers = Vec::new();
        for variant in &self.solver {
            let router = variant
                .with_simd(simd)
                .router()
                .ok_or(surface::Error::OnlyGrids(variant.name()))?;
            routers.push(searched(variant.name(), router)?);
        }
        let mut router = Router::new(Method::Auto, simd);
        router.prepare(surface)?;
        if surface.has_landmarks() {
            routers.push(searched("auto with landmarks", router)?);
        }
        let scene =
            Scene::visits_on_surface(surface, &routers).context("it is too large to draw")?;
        Ok(scene.with_ends(&ends.starts, &ends.named_goals))
    }

    /// For a surface, or a grid with many ends or a limit.
    fn of_ends(&self, item: &Item, variant: Variant) -> anyhow::Result<Scene> {
        if self.visits {
            bail!("on a grid, --visits traces a search between one start and one goal");
        } else if let Query::Rescue { .. } = item.query() {
            bail!("--limit is for a route's field, but this case has prisoners to rescue");
        }
        let ends = self.reading.ends(item)?;
        let ground = item.ground()?;
        let mut searcher = Searcher::new(variant);
        let route = searcher.route(&ground, ends.charged(item), &ends.goals, None)?;
        let reach = Reach { limit: self.limit, ..Reach::default() };
        let field = self
            .distances
            .then(|| searcher.field(&ground, ends.charged(item), reach))
            .transpose()?;
        // A grid's picture has doors and whole numbers, if its costs fit those.
        let whole_field = field.as_ref().map(Field::to_distances);
        let fits = route.as_ref().is_none_or(|route| route.cost <= f64::from(Distances::MAX_COST));
        let scene = match (item, whole_field) {
            (Item::Grid(case), whole_field @ (None | Some(Some(_)))) if fits => {
                let query = route.map_or(case.query(), |Route { cells, .. }| Query::Route {
                    from: cells[0],
                    to: cells[cells.len() - 1],
                });
                let nearest =
                    Case::new(case.grid().clone(), query)?.charge_start(case.charges_start());
                let scene = Scene::answer(&nearest, searcher.solver())?;
                match whole_field.flatten() {
                    Some(field) => scene.with_field(field, &ends.starts),
                    None => scene,
                }
            }
            _ => Scene::of_surface(ground.surface()?, route, field.as_ref())
                .context("it is too large to draw")?,
        };
        Ok(scene.with_ends(&ends.starts, &ends.named_goals))
    }

    fn of_case(&self, case: &Case, input: Input<'_>, simd: SimdLevel) -> anyhow::Result<Scene> {
        let mut solvers: Vec<_> =
            self.solver.iter().map(|variant| variant.with_simd(simd).solver()).collect();
        for solver in &mut solvers {
            case.solve(&mut **solver).with_context(|| format!("{input}: case {}", self.case))?;
        }
        Ok(if self.visits {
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
        })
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
