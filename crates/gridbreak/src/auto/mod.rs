//! A solver that picks a variant for each search.

mod pocket;
mod policy;

use gridbreak_bitpacked::BitPacked;
use gridbreak_core::{
    Distances, Error, Grid, Plan, Point, Query, SimdLevel, Solver, Source, Visits, Work,
};
use gridbreak_dial::Dial;
use gridbreak_sweep::Sweep;

use pocket::Pocket;
use policy::{Member, PASSES_AGAINST_DIAL, PASSES_AGAINST_TILES};

/// Picks [`BitPacked`], [`Dial`] or [`Sweep`] for each search, from a look at 48 cells and at the
/// query.
///
/// The search goes to the sweep if all of these hold:
///
/// 1. It will cover most of the grid: its nearest goal is at least three quarters of the width plus
///    the height away, or half of that sum if the grid has costs. For a `field` with no limit, the
///    goal is the corner furthest from its first source.
/// 2. Neither side of the grid is under 8. If doors cost 1, it is not tiny, nor both large and long.
/// 3. Routes are unlikely to wind. If doors cost 1, at least 38 of the cells looked at are doors,
///    and no corridor of floor crosses the middle. If they have costs, at most a quarter are walls.
///
/// Any other search goes to the tiles, or to Dial if the grid has costs.
///
/// A sample sees costs and not shapes, so three guards do not rely on it. A long route on a large
/// grid first looks whether an end is sealed in. Where most cells are floor, Dial gets a short head
/// start. And the sweep gives up once it has spent a budget of passes over the grid.
#[derive(Clone, Debug)]
pub struct Auto(Chooser<Own>);

impl Auto {
    /// A solver that holds no memory yet.
    pub fn new() -> Self {
        Self::with_simd(SimdLevel::default())
    }

    /// A solver whose vector kernels run at this `level`.
    pub fn with_simd(level: SimdLevel) -> Self {
        Self(Chooser(Own {
            pocket: Pocket::default(),
            head_start: Dial::head_start(),
            sweep_of_doors: Sweep::with_simd(level).budget(PASSES_AGAINST_TILES),
            sweep_of_costs: Sweep::with_simd(level).budget(PASSES_AGAINST_DIAL),
            bitpacked: BitPacked::with_simd(level),
            dial: Dial::new(),
        }))
    }
}

impl Default for Auto {
    fn default() -> Self {
        Self::new()
    }
}

gridbreak_core::forward_solver!(Auto);

/// A solver for each [`Member`], in the order in which they are declared.
trait Team {
    fn all(&self) -> [&dyn Solver; 6];
    fn member(&mut self, member: Member) -> &mut dyn Solver;
}

#[derive(Clone, Debug)]
struct Own {
    pocket: Pocket,
    head_start: Dial,
    sweep_of_doors: Sweep,
    sweep_of_costs: Sweep,
    bitpacked: BitPacked,
    dial: Dial,
}

impl Team for Own {
    fn all(&self) -> [&dyn Solver; 6] {
        let Self { pocket, head_start, sweep_of_doors, sweep_of_costs, bitpacked, dial } = self;
        [pocket, head_start, sweep_of_doors, sweep_of_costs, bitpacked, dial]
    }

    #[inline]
    fn member(&mut self, member: Member) -> &mut dyn Solver {
        match member {
            Member::Pocket => &mut self.pocket,
            Member::HeadStart => &mut self.head_start,
            Member::SweepOfDoors => &mut self.sweep_of_doors,
            Member::SweepOfCosts => &mut self.sweep_of_costs,
            Member::BitPacked => &mut self.bitpacked,
            Member::Dial => &mut self.dial,
        }
    }
}

/// The members' counting twins.
impl Team for Vec<&mut dyn Solver> {
    fn all(&self) -> [&dyn Solver; 6] {
        std::array::from_fn(|member| &*self[member] as _)
    }

    fn member(&mut self, member: Member) -> &mut dyn Solver {
        self[member as usize]
    }
}

#[derive(Clone, Debug)]
struct Chooser<T>(T);

impl<T: Team> Chooser<T> {
    /// Runs a `search` that has at least this many `steps` to go, until a member does not give up.
    #[inline]
    fn run<R>(
        &mut self,
        grid: &Grid,
        steps: usize,
        mut search: impl FnMut(&mut dyn Solver) -> Result<R, Error>,
    ) -> Result<R, Error> {
        for &member in policy::members(grid, steps) {
            match search(self.0.member(member)) {
                Err(Error::OverBudget) => {}
                outcome => return outcome,
            }
        }
        unreachable!("the last member has no budget")
    }
}

/// The steps between two points, which are not yet known to be inside the grid.
fn steps(from: Point, to: Point) -> usize {
    from.x.abs_diff(to.x).saturating_add(from.y.abs_diff(to.y))
}

impl<T: Team> Solver for Chooser<T> {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        let last = grid.size().bottom_right();
        let corners = [Point::new(0, 0), Point::new(last.x, 0), Point::new(0, last.y), last];
        let from = sources.first().filter(|_| limit.is_none()).map(|source| source.point());
        let furthest = corners.into_iter().filter_map(|corner| Some(steps(from?, corner))).max();
        self.run(grid, furthest.unwrap_or(0), |solver| {
            solver.field(grid, sources, limit, distances)
        })
    }

    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        self.run(grid, steps(from, to), |solver| solver.route(grid, from, to))
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        self.0.member(Member::BitPacked).rescue(grid, prisoners)
    }

    fn plan_nearest(
        &mut self,
        grid: &Grid,
        from: Point,
        goals: &[Point],
    ) -> Result<Option<Plan>, Error> {
        let nearest = goals.iter().map(|&goal| steps(from, goal)).min();
        self.run(grid, nearest.unwrap_or(0), |solver| solver.plan_nearest(grid, from, goals))
    }

    fn plan_rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<Plan>, Error> {
        self.0.member(Member::BitPacked).plan_rescue(grid, prisoners)
    }

    fn highest_cost(&self) -> u8 {
        Grid::MAX_COST
    }

    /// The visits of the member that answers.
    fn trace(&self, grid: &Grid, query: Query) -> Option<Visits> {
        let members = match query {
            Query::Route { from, to } => policy::members(grid, steps(from, to)),
            Query::Exit { from } => {
                let exits = gridbreak_core::rescue::entrances(grid).map(|it| it.point());
                policy::members(grid, exits.map(|exit| steps(from, exit)).min().unwrap_or(0))
            }
            _ => &[Member::BitPacked],
        };
        members.iter().find_map(|&member| self.0.all()[member as usize].trace(grid, query))
    }

    /// The work of all members together, also of those that gave up.
    fn count_work(&self, run: &mut dyn FnMut(&mut dyn Solver)) -> Option<Work> {
        count_together(&self.0.all(), Vec::new(), run)
    }
}

/// Adds the twin of each of `members` to `twins`, and then lends them all to `run` as one solver.
fn count_together(
    members: &[&dyn Solver],
    mut twins: Vec<&mut dyn Solver>,
    run: &mut dyn FnMut(&mut dyn Solver),
) -> Option<Work> {
    let Some((member, others)) = members.split_first() else {
        run(&mut Chooser(twins));
        return Some(Work::default());
    };
    let mut rest = None;
    let mut work = member.count_work(&mut |twin| {
        let so_far = twins.iter_mut().map(|twin| &mut **twin as &mut dyn Solver);
        rest = count_together(others, so_far.chain([twin as _]).collect(), run);
    })?;
    let rest = rest?;
    work.visits += rest.visits;
    work.pushes += rest.pushes;
    work.flood_steps += rest.flood_steps;
    work.levels += rest.levels;
    work.scratch_bytes += rest.scratch_bytes;
    work.largest_frontier = work.largest_frontier.max(rest.largest_frontier);
    Some(work)
}
