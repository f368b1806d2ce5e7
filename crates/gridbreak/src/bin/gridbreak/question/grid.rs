//! Many ends, and a limit, on a grid.
//!
//! A solver's sources are free. Where starts are charged, those of one cost share a search.

use std::collections::BTreeMap;

use gridbreak::{Case, Distances, Error, Plan, Point, Query, Solver, Source};

use super::Ends;

fn by_charge(case: &Case, starts: &[Point]) -> BTreeMap<u32, Vec<Point>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &start in starts {
        let charge = case.grid().cost(start).filter(|_| case.charges_start());
        groups.entry(charge.unwrap_or(0)).or_default().push(start);
    }
    groups
}

pub(crate) fn cost(
    case: &Case,
    ends: &Ends,
    solver: &mut dyn Solver,
) -> Result<Option<u32>, Error> {
    let mut costs = Vec::new();
    for (charge, starts) in by_charge(case, &ends.starts) {
        costs.extend(solver.nearest(case.grid(), &starts, &ends.goals)?.map(|cost| cost + charge));
    }
    Ok(costs.into_iter().min())
}

pub(crate) fn plan(
    case: &Case,
    ends: &Ends,
    solver: &mut dyn Solver,
) -> Result<Option<Plan>, Error> {
    if case.charges_start() {
        narrowed(case, ends, solver)?.plan(solver)
    } else {
        solver.plan(case.grid(), &ends.starts, &ends.goals)
    }
}

/// The `case` between the start and the goal that are nearest to each other, if any are joined.
pub(crate) fn narrowed(case: &Case, ends: &Ends, solver: &mut dyn Solver) -> Result<Case, Error> {
    let mut found = Vec::new();
    for (charge, starts) in by_charge(case, &ends.starts) {
        found.extend(solver.plan(case.grid(), &starts, &ends.goals)?.map(|plan| {
            let route = &plan.routes()[0];
            (plan.cost() + charge, Query::Route { from: route[0], to: route[route.len() - 1] })
        }));
    }
    let query =
        found.into_iter().min_by_key(|&(cost, _)| cost).map_or(case.query(), |(_, query)| query);
    Ok(Case::new(case.grid().clone(), query)?.charge_start(case.charges_start()))
}

pub(crate) fn field(
    case: &Case,
    starts: &[Point],
    limit: Option<f64>,
    solver: &mut dyn Solver,
) -> Result<Distances, Error> {
    case.grid().require_costs_up_to(solver.highest_cost())?;
    let (limit, mut least) = (limit.map(|limit| limit as u32), None::<Distances>);
    for (charge, starts) in by_charge(case, starts) {
        let (sources, mut field) =
            (Vec::from_iter(starts.into_iter().map(Source::free)), Distances::new());
        solver.field(
            case.grid(),
            &sources,
            limit.map(|limit| limit.saturating_sub(charge)),
            &mut field,
        )?;
        if charge > 0 {
            let (size, free) = (field.size(), field.as_slice().to_vec());
            let earlier = least.as_ref().map(Distances::as_slice);
            for (index, (cost, free)) in field.overwrite(size).iter_mut().zip(free).enumerate() {
                let charged = free
                    .checked_add(charge)
                    .filter(|&cost| limit.is_none_or(|limit| cost <= limit));
                *cost = charged
                    .unwrap_or(Distances::UNREACHED)
                    .min(earlier.map_or(u32::MAX, |it| it[index]));
            }
        }
        least = Some(field);
    }
    Ok(least.unwrap_or_default())
}
