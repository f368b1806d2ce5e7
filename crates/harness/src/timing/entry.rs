//! Who takes part in a contest.

use std::fmt;
use std::rc::Rc;

use gridbreak_core::{Grid, Query, Solver};

use crate::controls::dijkstra::Dijkstra;
use crate::pools::pool::grids;
use crate::timing::effort::Effort;
use crate::timing::trial::{Checked, Judge, Trial};
use crate::{Pool, Role, Textbook};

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

    /// Whether its solver takes the costs of every grid in `pool`. If not, it sits the contest out.
    pub fn takes(&self, pool: &Pool) -> bool {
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
    /// How to make it again, unless it was entered once and for all.
    remake: Option<Box<dyn Fn() -> Box<dyn Trial>>>,
    pub(crate) effort: Box<dyn Fn() -> Effort>,
}

impl Entry {
    /// An entry for any code that answers the problem with a given index.
    pub(crate) fn of_code(name: &str, role: Role, trial: Box<dyn Trial>) -> Self {
        let (name, effort) = (name.to_owned(), Box::new(Effort::default));
        Self { name, role, trial, rounds_a_pass: 1, remake: None, effort }
    }

    /// An entry that puts each case of `pool` to what `make` returns, `span` of them at a time.
    pub(crate) fn on_pool<A: Default + 'static, S: FnMut(&Grid, Query, &mut A) + 'static>(
        name: &str,
        role: Role,
        pool: &Pool,
        span: usize,
        judge: Judge<A>,
        make: impl Fn() -> S + 'static,
    ) -> Self {
        let problems = Rc::clone(&pool.problems);
        let remake = move || -> Box<dyn Trial> {
            let (mut search, cases) = (make(), Rc::clone(&problems));
            // A reader would have left the grids in the cache.
            grids(&problems).for_each(fetch);
            let solve =
                move |index: usize, answer: &mut A| search(&cases[index].0, cases[index].1, answer);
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
