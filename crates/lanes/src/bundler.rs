//! Sorting a batch into bundles.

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
    /// The jobs that fit a lane, each after a key that is the same or near for those that can share a bundle.
    order: Vec<(Key, usize)>,
}

/// What is known of a bundle before it is searched.
#[derive(Clone, Copy, Debug)]
pub struct Outline<'a> {
    /// Its jobs, all of one task.
    pub jobs: &'a [Job<'a>],
    /// The cells of a grid that holds the largest.
    pub cells: usize,
    /// Whether their fields are wanted.
    pub are_fields: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    is_rescue: bool,
    width_class: u16,
    height: u16,
}

impl Key {
    /// `None` for a job that is too large or of another task, or that is to be refused.
    #[inline]
    fn of(Job { grid, query }: Job<'_>, are_fields: bool) -> Option<Self> {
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
        })
    }
}

impl Bundler {
    /// The most cells of a case that it takes.
    pub const MOST_CELLS: usize = MOST_CELLS;

    /// A bundler whose vectors run at this `level`. It holds no memory yet.
    pub fn with_simd(level: SimdLevel) -> Self {
        Self { simd: level.into(), bundle: Bundle::default(), order: Vec::new() }
    }

    /// Puts the answers that it finds into their places in what is `wanted`, and makes `left` the indices of the
    /// other `jobs`, in order. A bundle is searched if it `pays`.
    pub fn answer(
        &mut self,
        jobs: &[Job<'_>],
        wanted: &mut Wanted<'_>,
        left: &mut Vec<usize>,
        mut pays: impl FnMut(Outline<'_>) -> bool,
    ) {
        let are_fields = matches!(wanted, Wanted::Fields(_));
        let Self { simd, bundle, order } = self;
        left.clear();
        order.clear();
        for (index, &job) in jobs.iter().enumerate() {
            match Key::of(job, are_fields) {
                Some(key) => order.push((key, index)),
                None => left.push(index),
            }
        }
        if !order.is_sorted() {
            order.sort_unstable();
        }
        let mut waiting = &order[..];
        while let Some(&(key, first)) = waiting.first() {
            let mut gathered = [jobs[first]; LANES];
            let mut count = 0;
            let (mut width, mut height) = (0, 0);
            for &(other, index) in waiting.iter().take(LANES) {
                let size = jobs[index].grid.size();
                if other.is_rescue != key.is_rescue
                    || size.width().max(width) * size.height().max(height) > MOST_CELLS
                {
                    break;
                }
                width = width.max(size.width());
                height = height.max(size.height());
                gathered[count] = jobs[index];
                count += 1;
            }
            let members;
            (members, waiting) = waiting.split_at(count);
            let jobs = &gathered[..count];
            let mut is_answered = [false; LANES];
            if pays(Outline { jobs, cells: width * height, are_fields }) {
                guard::checkpoint();
                match wanted {
                    Wanted::Fields(fields) => bundle.fields(*simd, jobs, |lane, write| {
                        write(&mut fields[members[lane].1]);
                        is_answered[lane] = true;
                    }),
                    Wanted::Costs(costs) => {
                        let found = if key.is_rescue {
                            bundle.rescues(*simd, jobs)
                        } else {
                            bundle.routes(*simd, jobs)
                        };
                        for (lane, &(_, index)) in members.iter().enumerate() {
                            is_answered[lane] =
                                found.answer(lane).map(|cost| costs[index] = cost).is_some();
                        }
                    }
                }
            }
            left.extend(
                members
                    .iter()
                    .zip(is_answered)
                    .filter(|&(_, is_answered)| !is_answered)
                    .map(|(&(_, index), _)| index),
            );
        }
        left.sort_unstable();
    }
}
