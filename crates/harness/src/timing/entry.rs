//! Who takes part in a contest.

use std::fmt;
use std::rc::Rc;

use gridbreak_core::{Grid, Solver};

use crate::controls::dijkstra::Dijkstra;
use crate::pools::pool::{PoolCase, grids};
use crate::timing::effort::Effort;
use crate::timing::trial::{AnswerCheck, Checked, Trial};
use crate::{Pool, Role, Textbook};

/// A solver that can be entered in contests, each of which makes its own.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    role: Role,
    make: Rc<dyn Fn() -> Box<dyn Solver>>,
    /// If it searches by itself only for costs and fields, the most cells on which it does.
    own_cells: Option<usize>,
}

impl Entrant {
    /// A variant called `name`.
    pub fn new(name: &str, make: impl Fn() -> Box<dyn Solver> + 'static) -> Self {
        Self { name: name.to_owned(), role: Role::Variant, make: Rc::new(make), own_cells: None }
    }

    /// The control, [`Textbook`].
    pub fn control() -> Self {
        Self { role: Role::Control, ..Self::new("textbook", || Box::new(Textbook)) }
    }

    /// A solver that only picks among the variants. It is shown, and not ranked.
    pub fn chooser(name: &str, make: impl Fn() -> Box<dyn Solver> + 'static) -> Self {
        Self { role: Role::Chooser, ..Self::new(name, make) }
    }

    /// The control for `pool`: [`Textbook`], or where doors have costs a plain Dijkstra.
    pub fn control_for(pool: &Pool) -> Self {
        let dijkstra =
            || Self { role: Role::Control, ..Self::new("dijkstra", || Box::new(Dijkstra)) };
        Some(Self::control()).filter(|control| control.takes(pool)).unwrap_or_else(dijkstra)
    }

    /// Has it sit out where its solver hands every case to another: for plans, and above so many `cells`.
    #[must_use]
    pub fn only_costs_up_to(self, cells: usize) -> Self {
        Self { own_cells: Some(cells), ..self }
    }

    /// Whether it takes part in a contest on `pool`.
    pub fn takes(&self, pool: &Pool) -> bool {
        let fewest_cells = grids(&pool.problems).map(|grid| grid.size().cells()).min().unwrap_or(0);
        self.searches(fewest_cells, pool.input.recovery) && self.takes_costs(pool)
    }

    /// Whether its own search would answer a case of so many `cells`, with or without `recovery`.
    pub fn searches(&self, cells: usize, recovery: bool) -> bool {
        self.own_cells.is_none_or(|most| cells <= most && !recovery)
    }

    /// Whether its solver takes the costs of every grid in `pool`.
    pub fn takes_costs(&self, pool: &Pool) -> bool {
        let mut costly = grids(&pool.problems).filter(|grid| grid.has_costs());
        costly.all(|grid| grid.require_costs_up_to(self.solver().highest_cost()).is_ok())
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Why it takes part.
    pub fn role(&self) -> Role {
        self.role
    }

    /// A new solver.
    pub fn solver(&self) -> Box<dyn Solver> {
        (self.make)()
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant")
            .field("name", &self.name)
            .field("role", &self.role)
            .finish_non_exhaustive()
    }
}

/// One competitor in one contest.
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) role: Role,
    pub(crate) trial: Box<dyn Trial>,
    /// The rounds over which it spreads one pass of the pool.
    pub(crate) rounds_a_pass: u64,
    /// What it took to prepare its input, if it did.
    pub(crate) preparing_ns: Option<f64>,
    /// How to make it again, unless it was entered once and for all.
    remake: Option<Box<dyn Fn() -> Box<dyn Trial>>>,
    pub(crate) effort: Box<dyn Fn() -> Effort>,
}

impl Entry {
    /// An entry for any code that answers the problem with a given index.
    pub(crate) fn of_code(name: &str, role: Role, trial: Box<dyn Trial>) -> Self {
        let (name, effort) = (name.to_owned(), Box::new(Effort::default));
        Self { name, role, trial, rounds_a_pass: 1, preparing_ns: None, remake: None, effort }
    }

    /// An entry that puts the cases of `pool` to what `make` returns, `span` of them at a time.
    pub(crate) fn on_pool<A: Default + 'static, S: FnMut(&[PoolCase], &mut [A]) + 'static>(
        name: &str,
        role: Role,
        pool: &Pool,
        span: usize,
        judge: AnswerCheck<A>,
        make: impl Fn() -> S + 'static,
    ) -> Self {
        let problems = Rc::clone(&pool.problems);
        let remake = move || -> Box<dyn Trial> {
            let (mut search, cases) = (make(), Rc::clone(&problems));
            // A reader would have left the grids in the cache.
            grids(&problems).for_each(fetch);
            let solve = move |first: usize, answers: &mut [A]| {
                search(&cases[first..][..answers.len()], answers)
            };
            Box::new(Checked::new(problems.len(), span, Rc::clone(&judge), solve))
        };
        let first = Self::of_code(name, role, remake());
        Self { remake: Some(Box::new(remake)), ..first }
    }

    /// Swaps in a new solver, made while the old one still holds its memory.
    pub(crate) fn renew(&mut self) {
        if let Some(remake) = &self.remake {
            self.trial = remake();
        }
    }
}

fn fetch(grid: &Grid) {
    const CACHE_LINE: usize = 64;
    std::hint::black_box(grid.as_bytes().iter().step_by(CACHE_LINE).max().copied());
}
