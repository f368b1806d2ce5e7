//! Who takes part in a contest.

use std::fmt;
use std::rc::Rc;

use gridbreak_core::{Grid, Solver, Work, raw};

use crate::pool::Problem;
use crate::trial::{Checked, Trial};
use crate::{Answer, Pool, Role, Textbook};

/// A solver that can be entered in contests, each of which makes its own.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    role: Role,
    make: Rc<dyn Fn() -> Box<dyn Solver>>,
}

impl Entrant {
    /// A variant called `name`.
    pub fn new(name: &str, make: impl Fn() -> Box<dyn Solver> + 'static) -> Self {
        Self { name: name.to_owned(), role: Role::Variant, make: Rc::new(make) }
    }

    /// The control, [`Textbook`].
    pub fn control() -> Self {
        Self { role: Role::Control, ..Self::new("textbook", || Box::new(Textbook)) }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is a variant or the control.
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
    /// For a [`Solver`], how to make it again. Other code is entered once and for all.
    source: Option<Box<dyn Remake>>,
}

impl Entry {
    /// An entry for any code that answers the problem with a given index.
    pub(crate) fn of_code(name: &str, role: Role, trial: impl Trial + 'static) -> Self {
        Self { name: name.to_owned(), role, trial: Box::new(trial), source: None }
    }

    /// An entry that puts each problem of `pool` to a solver through `ask`.
    pub(crate) fn of_solver<A: Answer>(
        entrant: &Entrant,
        pool: &Pool,
        expected: Rc<[A]>,
        ask: impl Fn(&mut dyn Solver, &Problem, &mut A) + Copy + 'static,
    ) -> Self {
        let source = Asking { entrant: entrant.clone(), pool: pool.clone(), expected, ask };
        Self {
            name: entrant.name.clone(),
            role: entrant.role,
            trial: source.trial(),
            source: Some(Box::new(source)),
        }
    }

    /// Swaps in a new solver, made while the old one still holds its memory, and brings the
    /// grids into the cache, where a reader would have left them.
    pub(crate) fn renew(&mut self) {
        if let Some(source) = &self.source {
            self.trial = source.trial();
            source.pool().cases().for_each(|(grid, _)| fetch(grid));
        }
    }

    pub(crate) fn count_work(&self) -> Option<Work> {
        self.source.as_ref()?.count_work()
    }
}

fn fetch(grid: &Grid) {
    const CACHE_LINE: usize = 64;
    std::hint::black_box(raw::codes(grid).iter().step_by(CACHE_LINE).max().copied());
}

trait Remake {
    fn pool(&self) -> &Pool;
    fn trial(&self) -> Box<dyn Trial>;
    fn count_work(&self) -> Option<Work>;
}

/// An entrant, a pool, and the question that is put to the one about the other.
struct Asking<A, F> {
    entrant: Entrant,
    pool: Pool,
    expected: Rc<[A]>,
    ask: F,
}

impl<A: Answer, F: Fn(&mut dyn Solver, &Problem, &mut A) + Copy + 'static> Remake for Asking<A, F> {
    fn pool(&self) -> &Pool {
        &self.pool
    }

    fn trial(&self) -> Box<dyn Trial> {
        let (mut solver, problems, ask) =
            (self.entrant.solver(), Rc::clone(&self.pool.problems), self.ask);
        let solve = move |index: usize, answer: &mut A| ask(&mut *solver, &problems[index], answer);
        Box::new(Checked::new(Rc::clone(&self.expected), self.pool.input.cells, solve))
    }

    fn count_work(&self) -> Option<Work> {
        let mut answer = A::default();
        self.entrant.solver().count_work(&mut |twin| {
            self.pool.problems.iter().for_each(|problem| (self.ask)(twin, problem, &mut answer))
        })
    }
}
