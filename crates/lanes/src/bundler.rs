//! Sorting a batch into bundles.
//!
//! A bundle is padded to its largest case, so the jobs are sorted by task and size, and each run of up to 32 is one.

use fearless_simd::Level as Instructions;
use gridbreak_core::{Job, Query, SimdLevel, Wanted, guard};

use crate::bundle::Bundle;
use crate::kernel::LANES;
use crate::policy::{MOST_CELLS, WIDTH_CLASS};

/// Answers those jobs of a batch that suit the lanes, and leaves the rest to its caller.
#[derive(Clone, Debug)]
pub struct Bundler {
    simd: Instructions,
    bundle: Bundle,
    /// The jobs that fit a lane, in the order in which they are bundled.
    queue: Vec<Queued>,
}

/// What is known of a bundle before it is searched.
#[derive(Clone, Copy, Debug)]
pub struct BundleSummary<'a> {
    /// Its jobs, all of one task.
    pub jobs: &'a [Job<'a>],
    /// The cells of a grid that holds the largest.
    pub cells: usize,
    /// Whether their fields are wanted.
    pub are_fields: bool,
}

/// A job that fits a lane. The order of the fields is that of the sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    is_rescue: bool,
    width_class: u16,
    height: u16,
    /// Its index in the batch.
    index: usize,
}

impl Queued {
    /// `None` for a job that is too large or of another task, or that is to be refused.
    #[inline]
    fn new(index: usize, Job { grid, query }: Job<'_>, are_fields: bool) -> Option<Self> {
        let size = grid.size();
        let is_rescue = match query {
            Query::Route { .. } => false,
            Query::Rescue { .. } if !are_fields && !grid.has_costs() => true,
            _ => return None,
        };
        let is_inside =
            query.ends().iter().all(|end| end.x < size.width() && end.y < size.height());
        (is_inside && size.cells() <= MOST_CELLS).then_some(Self {
            is_rescue,
            width_class: size.width().div_ceil(WIDTH_CLASS) as u16,
            height: size.height() as u16,
            index,
        })
    }
}

impl Bundler {
    /// The most cells of a case that it takes.
    pub const MOST_CELLS: usize = MOST_CELLS;

    /// A bundler whose vectors run at this `level`. It holds no memory yet.
    pub fn with_simd(level: SimdLevel) -> Self {
        Self { simd: level.into(), bundle: Bundle::default(), queue: Vec::new() }
    }

    /// Puts the answers that it finds into their places in what is `wanted`, and makes `unanswered` the indices of the
    /// other `jobs`, in order. A bundle is searched only if it `pays`.
    pub fn answer(
        &mut self,
        jobs: &[Job<'_>],
        wanted: &mut Wanted<'_>,
        unanswered: &mut Vec<usize>,
        mut pays: impl FnMut(BundleSummary<'_>) -> bool,
    ) {
        let are_fields = matches!(wanted, Wanted::Fields(_));
        unanswered.clear();
        self.queue.clear();
        for (index, &job) in jobs.iter().enumerate() {
            match Queued::new(index, job, are_fields) {
                Some(queued) => self.queue.push(queued),
                None => unanswered.push(index),
            }
        }
        if !self.queue.is_sorted() {
            self.queue.sort_unstable();
        }

        let mut waiting = &self.queue[..];
        while !waiting.is_empty() {
            let (count, cells) = next_bundle(jobs, waiting);
            let members = &waiting[..count];
            waiting = &waiting[count..];

            let mut bundled = [jobs[members[0].index]; LANES];
            for (lane, member) in members.iter().enumerate() {
                bundled[lane] = jobs[member.index];
            }
            let bundled = &bundled[..count];
            let mut is_answered = [false; LANES];
            if pays(BundleSummary { jobs: bundled, cells, are_fields }) {
                is_answered = search(&mut self.bundle, self.simd, bundled, members, wanted);
            }
            for (member, is_answered) in members.iter().zip(is_answered) {
                if !is_answered {
                    unanswered.push(member.index);
                }
            }
        }
        unanswered.sort_unstable();
    }
}

/// How many of the first `waiting` jobs go into one bundle, and the cells of a grid that holds each of them. That is
/// at least one job, and as many as have the same task and fit.
#[inline]
fn next_bundle(jobs: &[Job<'_>], waiting: &[Queued]) -> (usize, usize) {
    let mut count = 0;
    let mut width = 0;
    let mut height = 0;
    for queued in waiting.iter().take(LANES) {
        let size = jobs[queued.index].grid.size();
        let cells_with_it = size.width().max(width) * size.height().max(height);
        if queued.is_rescue != waiting[0].is_rescue || cells_with_it > MOST_CELLS {
            break;
        }
        count += 1;
        width = width.max(size.width());
        height = height.max(size.height());
    }
    (count, width * height)
}

/// Searches the `jobs` of one bundle, which are these `members` of the batch. Returns, for each lane, whether it has
/// put an answer into what is `wanted`.
fn search(
    bundle: &mut Bundle,
    simd: Instructions,
    jobs: &[Job<'_>],
    members: &[Queued],
    wanted: &mut Wanted<'_>,
) -> [bool; LANES] {
    guard::checkpoint();
    let mut is_answered = [false; LANES];
    match wanted {
        Wanted::Fields(fields) => bundle.fields(simd, jobs, |lane, write| {
            write(&mut fields[members[lane].index]);
            is_answered[lane] = true;
        }),
        Wanted::Costs(costs) => {
            let found = if members[0].is_rescue {
                bundle.rescues(simd, jobs)
            } else {
                bundle.routes(simd, jobs)
            };
            for (lane, member) in members.iter().enumerate() {
                if let Some(cost) = found.answer(lane) {
                    costs[member.index] = cost;
                    is_answered[lane] = true;
                }
            }
        }
    }
    is_answered
}
