//! Many pairs of a start and a goal. Those with an end in common share a search.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridbreak_core::{Distances, Point, Source};
use gridbreak_surface::{Error, Extent, Ground, Reach, Route, Travel, WALL, collect};

use super::Searcher;

/// In a maze even a short route may search much of the ground, so this many pairs always share.
const MANY_PAIRS: usize = 16;
/// A thread starts in about the time that a search of this many cells takes.
const CELLS_FOR_A_THREAD: f64 = 50_000.0;

/// Some pairs, by their numbers, and the search that answers them.
enum Job<'a> {
    Alone(usize),
    /// They share their start if the travel is away from it, and their goal if it is toward it.
    Shared(Travel, &'a [usize]),
}

/// A pair as its shared end and its other end.
fn ends([start, goal]: [Point; 2], travel: Travel) -> [Point; 2] {
    if travel == Travel::Away { [start, goal] } else { [goal, start] }
}

/// A guess at the share of a field that the search for one pair takes.
pub(super) fn share([start, goal]: [Point; 2], extent: Extent) -> f64 {
    (start.steps_to(goal).pow(2) as f64 / extent.cells() as f64).min(1.0)
}

impl Searcher {
    /// The least cost for each of some `pairs` of a start and a goal, with infinity for no way. If there are
    /// enough to repay it, the ground is [prepared](Self::prepare) first.
    ///
    /// ```
    /// use gridbreak::surface::Ground;
    /// use gridbreak::{Grid, Point, Searcher};
    ///
    /// let road = Ground::from("1 2 3".parse::<Grid>()?);
    /// let (west, east) = (Point::new(0, 0), Point::new(2, 0));
    /// assert_eq!(Searcher::default().costs(&road, &[[west, east], [east, west]])?, [5.0, 3.0]);
    /// # Ok::<(), gridbreak::surface::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`cost`](Self::cost).
    pub fn costs(&mut self, ground: &Ground, pairs: &[[Point; 2]]) -> Result<Vec<f64>, Error> {
        pairs.as_flattened().iter().try_for_each(|&end| ground.extent().index(end).map(drop))?;
        self.guarded(|this| {
            let mut numbers = collect(0..pairs.len())?;
            let jobs = plan(pairs, &mut numbers, ground.extent())?;
            let alone = jobs.iter().filter_map(|job| {
                if let Job::Alone(number) = job { Some(pairs[*number]) } else { None }
            });
            this.prepare_if_it_pays(ground, alone)?;

            let bits = collect(pairs.iter().map(|_| AtomicU64::new(0)))?;
            let answer = |searcher: &mut Self, job: &Job<'_>| {
                searcher.answer(ground, pairs, job, |number, cost| {
                    bits[number].store(cost.to_bits(), Relaxed)
                })
            };
            this.share_out(ground, pairs, jobs.iter(), answer)?;
            collect(bits.iter().map(|bits| f64::from_bits(bits.load(Relaxed))))
        })
    }

    /// The route for each of some `pairs`.
    ///
    /// # Errors
    /// As [`cost`](Self::cost).
    pub fn routes(
        &mut self,
        ground: &Ground,
        pairs: &[[Point; 2]],
    ) -> Result<Vec<Option<Route>>, Error> {
        self.guarded(|this| {
            let mut routes = collect(pairs.iter().map(|_| None))?;
            this.share_out(
                ground,
                pairs,
                pairs.iter().zip(&mut routes),
                |searcher, (&[start, goal], route)| {
                    *route = searcher.route(ground, [start], &[goal], None)?;
                    Ok(())
                },
            )?;
            Ok(routes)
        })
    }

    /// Does the `jobs` for some `pairs`, on several threads if that is worth it. Each search then has one.
    fn share_out<J>(
        &mut self,
        ground: &Ground,
        pairs: &[[Point; 2]],
        mut jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(&mut Self, J) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let extent = ground.extent();
        let cells = pairs.iter().map(|&pair| 100.0 + share(pair, extent) * extent.cells() as f64);
        if cells.sum::<f64>() < CELLS_FOR_A_THREAD {
            return jobs.try_for_each(|job| work(self, job));
        }
        self.on_threads(jobs, work)
    }

    fn answer(
        &mut self,
        ground: &Ground,
        pairs: &[[Point; 2]],
        job: &Job<'_>,
        note: impl Fn(usize, f64),
    ) -> Result<(), Error> {
        let alone = |this: &mut Self, [start, goal]: [Point; 2]| {
            Ok::<_, Error>(this.cost(ground, [start], &[goal])?.unwrap_or(WALL))
        };
        let (travel, numbers) = match *job {
            Job::Alone(number) => return alone(self, pairs[number]).map(|cost| note(number, cost)),
            Job::Shared(travel, numbers) => (travel, numbers),
        };
        let [hub, _] = ends(pairs[numbers[0]], travel);
        let others = || numbers.iter().map(|&number| (number, ends(pairs[number], travel)[1]));
        // If all are near, a field that goes twice as far as the furthest is likely to reach them all.
        let furthest = numbers
            .iter()
            .map(|&number| pairs[number])
            .max_by_key(|[start, goal]| start.steps_to(*goal));
        let near = furthest.filter(|&pair| share(pair, ground.extent()) < 1.0 / 64.0);
        let limit = near
            .map(|pair| alone(self, pair))
            .transpose()?
            .map(|cost| 2.0 * cost)
            .filter(|&limit| limit != WALL);
        for limit in limit.into_iter().map(Some).chain([None]) {
            let mut has_missed = false;
            self.look_up(ground, hub, Reach { limit, travel }, others(), |number, other, cost| {
                has_missed |= cost == WALL && ground.cost(other).is_some();
                note(number, cost);
            })?;
            if !has_missed {
                break;
            }
        }
        Ok(())
    }

    /// Finds the field of a `hub` in memory that is kept, and notes its cost at some `others`.
    fn look_up(
        &mut self,
        ground: &Ground,
        hub: Point,
        reach: Reach,
        others: impl Iterator<Item = (usize, Point)>,
        mut note: impl FnMut(usize, Point, f64),
    ) -> Result<(), Error> {
        if let Some(grid) = ground.grid() {
            let mut field = self.whole_fields.pop().unwrap_or_default();
            let limit =
                reach.limit.map(|limit| limit as u32).filter(|&limit| limit < Distances::MAX_COST);
            grid.require_costs_up_to(self.solver().highest_cost())?;
            match self.solver().field(grid, &[Source::free(hub)], limit, &mut field) {
                Err(gridbreak_core::Error::Overflow) if self.variant.method().is_some() => {}
                outcome => {
                    outcome?;
                    let entry = |cell| {
                        grid.cost(cell)
                            .filter(|_| reach.travel == Travel::Toward)
                            .map_or(0.0, f64::from)
                    };
                    for (number, other) in others {
                        // Travel toward the hub pays for that in place of the other end.
                        note(
                            number,
                            other,
                            field
                                .get(other)
                                .map_or(WALL, |cost| f64::from(cost) - entry(other) + entry(hub)),
                        );
                    }
                    self.whole_fields.push(field);
                    return Ok(());
                }
            }
        }
        let mut field = std::mem::take(&mut self.real_field);
        let router = self.router_for_fields(ground)?;
        if reach.limit.is_some() {
            router.tile(None);
        }
        router.field(ground.surface()?, [hub], reach, &mut field)?;
        others.for_each(|(number, other)| note(number, other, field.get(other).unwrap_or(WALL)));
        self.real_field = field;
        Ok(())
    }
}

/// Sorts the `numbers` of some `pairs` into jobs. The kind of end that has fewer different cells is shared first.
fn plan<'a>(
    pairs: &[[Point; 2]],
    mut numbers: &'a mut [usize],
    extent: Extent,
) -> Result<Vec<Job<'a>>, Error> {
    let hub = |travel| move |&number: &usize| ends(pairs[number], travel)[0];
    let mut travels = [Travel::Away, Travel::Toward];
    travels.sort_by_cached_key(|&travel| {
        numbers.sort_unstable_by_key(hub(travel));
        numbers.chunk_by(|a, b| hub(travel)(a) == hub(travel)(b)).count()
    });
    let mut jobs = Vec::new();
    jobs.try_reserve(pairs.len())?;
    for travel in travels {
        let have_one_hub = |a: &usize, b: &usize| hub(travel)(a) == hub(travel)(b);
        let is_worth_a_field = |group: &[usize]| {
            group.len() >= MANY_PAIRS
                || group.len() > 1
                    && group.iter().map(|&number| share(pairs[number], extent)).sum::<f64>() >= 1.0
        };
        numbers.sort_unstable_by_key(hub(travel));
        // The groups that share go to the front, and the rest wait for the other end's turn.
        let mut sharing = 0;
        let mut seen = 0;
        while let Some(group) = numbers[seen..].chunk_by(have_one_hub).next() {
            let count = group.len();
            if is_worth_a_field(group) {
                (0..count).for_each(|member| numbers.swap(sharing + member, seen + member));
                sharing += count;
            }
            seen += count;
        }
        let (shared, rest) = std::mem::take(&mut numbers).split_at_mut(sharing);
        jobs.extend(shared.chunk_by(have_one_hub).map(|group| Job::Shared(travel, group)));
        numbers = rest;
    }
    numbers.sort_unstable();
    jobs.extend(numbers.iter().map(|&number| Job::Alone(number)));
    Ok(jobs)
}
