//! One solver on one pool: the only code that is inside a timed span.

use std::fmt::Debug;
use std::rc::Rc;
use std::time::Duration;

use gridbreak_core::{Distances, Plan};

/// A source of time. Only differences matter.
pub(crate) type Clock<'a> = &'a dyn Fn() -> Duration;

/// What a timed call produces, to be checked once the clock has stopped.
pub trait TimedAnswer: Default + PartialEq + 'static {
    /// Whether it is about as large as its grid, so that only a few fit in the cache.
    const IS_LARGE: bool = false;

    /// How it differs from the `expected` answer, which it does.
    fn difference(&self, expected: &Self) -> String;
}

fn cost(cost: Option<u32>) -> String {
    cost.map_or("no way".into(), |cost| cost.to_string())
}

impl TimedAnswer for Option<u32> {
    fn difference(&self, expected: &Self) -> String {
        format!("it says {}, and the answer is {}", cost(*self), cost(*expected))
    }
}

impl TimedAnswer for Distances {
    const IS_LARGE: bool = true;

    fn difference(&self, expected: &Self) -> String {
        match expected.size().points().find(|&point| self.get(point) != expected.get(point)) {
            Some(point) => {
                format!("at {point} {}", self.get(point).difference(&expected.get(point)))
            }
            None => format!("its field is {}, and the grid is {}", self.size(), expected.size()),
        }
    }
}

impl TimedAnswer for Option<Plan> {
    const IS_LARGE: bool = true;

    fn difference(&self, expected: &Self) -> String {
        let [found, expected] = [self, expected].map(|plan| plan.as_ref().map(Plan::cost));
        if found == expected {
            "its distances lead to another route".into()
        } else {
            found.difference(&expected)
        }
    }
}

/// The answers to a whole text.
impl<T: Debug + PartialEq + 'static> TimedAnswer for Vec<T> {
    fn difference(&self, expected: &Self) -> String {
        let at =
            self.iter().zip(expected).take_while(|(found, expected)| found == expected).count();
        format!("item {} is {:?}, and should be {:?}", at + 1, self.get(at), expected.get(at))
    }
}

/// The index of a problem that was answered wrongly, and how.
pub(crate) type Wrong = (usize, String);

pub(crate) trait Trial {
    /// The number of problems in the pool.
    fn problems(&self) -> usize;

    /// Goes to the problem with this `index`, counting round the pool.
    fn seek(&mut self, index: u64);

    /// Times the next `count` problems, going round the pool.
    fn time(&mut self, count: u64, clock: Clock<'_>) -> Result<Duration, Wrong>;
}

/// Says how the answer to the problem with a given index is wrong, if it is.
pub(crate) type AnswerCheck<A> = Rc<dyn Fn(usize, &A) -> Option<String>>;

/// The judge that wants exactly the `expected` answers.
pub(crate) fn expecting<A: TimedAnswer>(expected: Rc<[A]>) -> AnswerCheck<A> {
    Rc::new(move |index, found| {
        (*found != expected[index]).then(|| found.difference(&expected[index]))
    })
}

/// How many answers to time at once: enough that reading the clock is lost in them, and few enough
/// that they stay cached. The `problems` have this many `cells` in all.
pub(crate) fn span<A: TimedAnswer>(problems: usize, cells: u64) -> usize {
    if A::IS_LARGE { (30_000 * problems as u64 / cells.max(1)).max(1) as usize } else { 1_024 }
}

pub(crate) struct Checked<A, F> {
    problems: usize,
    solve: F,
    judge: AnswerCheck<A>,
    /// The answers of one timed span, which wait here to be checked.
    answers: Vec<A>,
    next: usize,
}

/// Code that answers one problem, as code that answers a run of them from a first index on.
pub(crate) fn one_by_one<A>(mut solve: impl FnMut(usize, &mut A)) -> impl FnMut(usize, &mut [A]) {
    move |first, answers| (first..).zip(answers).for_each(|(index, answer)| solve(index, answer))
}

impl<A: Default, F: FnMut(usize, &mut [A])> Checked<A, F> {
    pub(crate) fn new(problems: usize, span: usize, judge: AnswerCheck<A>, solve: F) -> Self {
        Self { problems, solve, judge, answers: (0..span).map(|_| A::default()).collect(), next: 0 }
    }
}

impl<A, F: FnMut(usize, &mut [A])> Trial for Checked<A, F> {
    fn problems(&self) -> usize {
        self.problems
    }

    fn seek(&mut self, index: u64) {
        self.next = (index % self.problems as u64) as usize;
    }

    fn time(&mut self, mut count: u64, clock: Clock<'_>) -> Result<Duration, Wrong> {
        let (problems, mut total) = (self.problems, Duration::ZERO);
        while count > 0 {
            let span = count.min(self.answers.len() as u64);
            let (answers, first) = (&mut self.answers[..span as usize], self.next);

            let start = clock();
            // A run ends with the pool, so that no batch holds a case twice.
            let mut unanswered = &mut *answers;
            while !unanswered.is_empty() {
                let run;
                (run, unanswered) =
                    unanswered.split_at_mut(unanswered.len().min(problems - self.next));
                (self.solve)(self.next, run);
                self.next =
                    if self.next + run.len() == problems { 0 } else { self.next + run.len() };
            }
            total += clock().saturating_sub(start);

            for (answer, index) in answers.iter().zip((first..).map(|index| index % problems)) {
                if let Some(difference) = (self.judge)(index, answer) {
                    return Err((index, difference));
                }
            }
            count -= span;
        }
        Ok(total)
    }
}

/// A solver gave a wrong answer, which voids the run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{solver} is wrong on case {case} of {input}: {difference}")]
pub struct Disagreement {
    pub(crate) solver: String,
    pub(crate) input: String,
    pub(crate) case: usize,
    pub(crate) difference: String,
}
