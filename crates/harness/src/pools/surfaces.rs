//! Questions on surfaces, with their right answers.

use std::hash::Hasher;
use std::rc::Rc;

use gridbreak_core::words::distinct;
use gridbreak_core::{Point, SimdLevel};
use gridbreak_surface::{Field, Ground, Method, Reach, Route, Router, Start, Surface};

use crate::pools::pool::MOST_FIELD_CELLS;
use crate::timing::effort::Effort;
use crate::timing::entry::Entry;
use crate::timing::trial::{Checked, one_by_one};
use crate::{BuiltIn, Contest, Draw, Input, Origin, Picked, PoolError, Role, Task};

/// Two routes of one length may add up their steps in different orders.
const TOLERANCE: f64 = 1e-9;

/// A route from any start to the nearest goal, or a field from the starts.
#[derive(Clone, Debug)]
pub struct Question {
    /// The ground, which other questions may share.
    pub ground: Rc<Ground>,
    /// Where to start.
    pub starts: Vec<Start>,
    /// Where to stop.
    pub goals: Vec<Point>,
}

impl Question {
    /// From one cell to another.
    pub fn between(ground: &Rc<Ground>, [from, to]: [Point; 2]) -> Self {
        Self { ground: Rc::clone(ground), starts: vec![from.into()], goals: vec![to] }
    }

    /// Its ground as a surface.
    ///
    /// # Panics
    /// If there is no memory for one. The questions of a [`SurfacePool`] have theirs already.
    #[inline]
    pub fn surface(&self) -> &Surface {
        self.ground.surface().expect("a pool has made its surfaces")
    }
}

/// Questions for one task. The plain heap has answered each, once.
#[derive(Clone, Debug)]
pub struct SurfacePool {
    input: Input,
    questions: Rc<[Question]>,
    /// The cost of each route, or every cost of each field. Infinity is unreachable.
    expected: Rc<[Vec<f64>]>,
    tolerance: f64,
}

impl SurfacePool {
    /// A pool for `route`, which always finds the cells too, or for `field`. With a `draw`, each
    /// question gives way to some whose ends are drawn from the `seed`, in the largest open area.
    ///
    /// # Errors
    /// If there is no search to time, or no memory for it.
    pub fn new(
        task: Task,
        (name, origin): (&str, Origin),
        mut questions: Vec<Question>,
        draw: Option<Draw>,
        seed: u64,
    ) -> Result<Self, PoolError> {
        if !matches!(task, Task::Route | Task::Field) {
            return Err(PoolError::Unsuited(task));
        }
        for (number, question) in (1..).zip(&questions) {
            question
                .ground
                .surface()
                .map_err(|error| PoolError::Surface(number, error.to_string()))?;
        }
        if let Some(draw) = draw {
            for (number, question) in (1..).zip(std::mem::take(&mut questions)) {
                let outline = question
                    .surface()
                    .outline()
                    .map_err(|error| PoolError::Refused(number, error))?;
                let routes = draw.on(&outline, true, seed.wrapping_add(number as u64), number)?;
                questions.extend(
                    routes.iter().map(|route| Question::between(&question.ground, route.ends())),
                );
            }
        }
        let first = questions.first().ok_or(PoolError::Empty)?.surface();
        let are_grids = questions.iter().all(|it| it.ground.grid().is_some());
        let cells_of = |question: &Question| question.ground.extent().cells() as u64;
        let cells = questions.iter().map(cells_of).sum();
        if task == Task::Field && cells > MOST_FIELD_CELLS {
            return Err(PoolError::TooManyFields);
        }
        let mut referee = Router::new(Method::Heap, SimdLevel::default());
        let answers = (1..)
            .zip(&questions)
            .map(|(number, question)| answer(task, number, question, &mut referee));
        let expected: Rc<[_]> = answers.collect::<Result<_, _>>()?;
        let shared = || questions.chunk_by(|a, b| Rc::ptr_eq(&a.ground, &b.ground));
        let is_one_size = questions.iter().all(|it| it.ground.extent() == first.extent());
        let input = Input {
            task,
            recovery: task == Task::Route,
            workload: name.into(),
            size: if is_one_size { first.extent().to_string().into() } else { "mixed".into() },
            batch: None,
            bytes: None,
            cases: questions.len() as u64,
            cells,
            no_way: expected.iter().filter(|it| task == Task::Route && it[0].is_infinite()).count()
                as u64,
            seed: (origin == Origin::Generated || draw.is_some()).then_some(seed),
            fingerprint: format!("{:016x}", fingerprint(shared())),
            origin: Some(origin),
            ends: draw.map(|draw| draw.ends),
            distinct_cells: Some(shared().map(|same| cells_of(&same[0])).sum()),
            situation: None,
            rules: (!are_grids).then(|| first.name_of_rules()),
        };
        Ok(Self { input, questions: questions.into(), expected, tolerance: TOLERANCE })
    }

    /// This pool, for an entry whose costs may be off by this `share`.
    #[must_use]
    pub fn tolerating(&self, share: f64) -> Self {
        Self { tolerance: share, ..self.clone() }
    }

    /// What a contest on it is given.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// What is asked.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// Enters a `router` in a `contest` on this pool.
    pub fn enter(&self, contest: &mut Contest, name: &str, role: Role, mut router: Router) {
        // A router that fails leaves no answer, and so a wrong one.
        if self.input.task == Task::Field {
            let search = move |it: &Question, field: &mut Field| {
                if router
                    .field(it.surface(), it.starts.iter().copied(), Reach::default(), field)
                    .is_err()
                {
                    *field = Field::new();
                }
            };
            self.enter_code(contest, name, role, search, |_, field| field.as_slice().to_vec());
        } else {
            let search = move |it: &Question, route: &mut Option<Option<Route>>| {
                *route =
                    router.route(it.surface(), it.starts.iter().copied(), &it.goals, None).ok();
            };
            self.enter_code(contest, name, role, search, |_, route| {
                route.iter().map(cost).collect()
            });
        }
        self.note_picks(contest, name);
    }

    /// If the last entry of a `contest` has the `name` of `auto`, notes which methods that chooses on these surfaces.
    pub fn note_picks(&self, contest: &mut Contest, name: &str) {
        if let (Ok(BuiltIn::Auto), Some(entry)) = (name.parse(), contest.entries.last_mut()) {
            let effort = Effort { picks: self.picks(), ..Effort::default() };
            entry.effort = Box::new(move || effort.clone());
        }
    }

    /// What `auto` chooses for the questions.
    fn picks(&self) -> Vec<Picked> {
        let choice = |it: &Question| match Method::Auto.chosen(it.surface()) {
            _ if self.input.task == Task::Route
                && (it.starts.len(), it.goals.len()) == (1, 1)
                && it.ground.uniform().is_some_and(|map| map.has_diagonals()) =>
            {
                "jump point search"
            }
            Method::Heap => "heap",
            _ => "sweep",
        };
        let choices: Vec<_> = self.questions.iter().map(choice).collect();
        let picked = |chose: &str| Picked {
            chose: chose.into(),
            restarted_with: None,
            searches: choices.iter().filter(|&&it| it == chose).count() as u64,
        };
        distinct(choices.iter().copied()).into_iter().map(picked).collect()
    }

    /// Enters a `search` that leaves its result in a form of its own. Once the clock has stopped,
    /// `costs` turns that into the cost of the route, or of every cell, with infinity if it is unreachable.
    pub fn enter_code<R: Default + 'static>(
        &self,
        contest: &mut Contest,
        name: &str,
        role: Role,
        mut search: impl FnMut(&Question, &mut R) + 'static,
        costs: impl Fn(&Question, &R) -> Vec<f64> + 'static,
    ) {
        let (Self { questions, expected, tolerance, .. }, asked) =
            (self.clone(), Rc::clone(&self.questions));
        let judge = move |index: usize, result: &R| {
            difference(&costs(&questions[index], result), &expected[index], tolerance)
        };
        let solve = move |index: usize, result: &mut R| search(&asked[index], result);
        let span = if self.input.task == Task::Field { 1 } else { 16 };
        let trial = Checked::new(self.questions.len(), span, Rc::new(judge), one_by_one(solve));
        contest.entries.push(Entry::of_code(name, role, Box::new(trial)));
    }
}

fn cost(route: &Option<Route>) -> f64 {
    route.as_ref().map_or(f64::INFINITY, |route| route.cost)
}

fn answer(
    task: Task,
    number: usize,
    question @ Question { starts, goals, .. }: &Question,
    router: &mut Router,
) -> Result<Vec<f64>, PoolError> {
    let surface = question.surface();
    let points = Vec::from_iter(starts.iter().map(|start| start.point));
    for ends in [&points[..], if task == Task::Route { goals } else { &[] }] {
        if let Some(&end) =
            ends.first().filter(|_| ends.iter().all(|&end| surface.cost(end).is_none()))
        {
            return Err(PoolError::OnWall(number, end));
        }
    }
    let mut field = Field::new();
    let costs = match task {
        Task::Field => router
            .field(surface, starts.iter().copied(), Reach::default(), &mut field)
            .map(|()| field.into_parts().0),
        _ => router
            .route(surface, starts.iter().copied(), goals, None)
            .map(|route| vec![cost(&route)]),
    };
    costs.map_err(|error| PoolError::Surface(number, error.to_string()))
}

fn difference(found: &[f64], expected: &[f64], tolerance: f64) -> Option<String> {
    let agree = |a: f64, b: f64| a == b || (a - b).abs() <= tolerance * a.min(b);
    match found.iter().zip(expected).find(|&(&a, &b)| !agree(a, b)) {
        Some((found, expected)) => Some(format!("it says {found}, and the answer is {expected}")),
        None => (found.len() != expected.len()).then(|| "it gave no answer".into()),
    }
}

/// 64-bit FNV-1a over each surface, and the ends of the questions that share it.
fn fingerprint<'a>(shared: impl Iterator<Item = &'a [Question]>) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    for same in shared {
        let ends =
            same.iter().flat_map(|it| it.starts.iter().map(|start| &start.point).chain(&it.goals));
        let numbers = ends
            .flat_map(|end| [end.x as f64, end.y as f64])
            .chain(same[0].surface().costs().iter().copied())
            .chain(
                same[0].surface().heights().into_iter().flat_map(|(_, heights)| heights).copied(),
            )
            .chain(same[0].surface().moves().into_iter().flatten().copied());
        numbers.for_each(|number| hasher.write(&number.to_le_bytes()));
    }
    hasher.finish()
}
