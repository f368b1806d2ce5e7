//! What a reader yields: cases on grids alone, or those and cases on surfaces.

use std::borrow::Cow;

use gridbreak_core::{Case, Point, Query, guard};
use gridbreak_surface::{Error, Extent, Ground, Rules, Start};

use crate::Cause;

/// A case of either kind.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// It has whole costs up to 254, and the default rules.
    Grid(Case),
    /// Anything else.
    Surface(Box<SurfaceCase>),
}

/// Ground that is no grid, and the route that is asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct SurfaceCase {
    /// The costs and the rules.
    pub ground: Ground,
    /// The two ends, which lie inside. It is never a rescue.
    pub query: Query,
    /// Whether the route pays for the cell that it starts on.
    pub charges_start: bool,
}

impl Item {
    pub(crate) fn new(ground: Ground, query: Query, charges_start: bool) -> Result<Self, Cause> {
        Ok(match ground.into_grid() {
            Ok(grid) => Self::Grid(Case::new(grid, query)?.charge_start(charges_start)),
            Err(_) if matches!(query, Query::Rescue { .. }) => {
                return Err(Cause::NotForRescue(
                    "diagonals, means, fractions and costs above 254 are",
                ));
            }
            Err(ground) => {
                query
                    .ends()
                    .into_iter()
                    .try_for_each(|end| ground.extent().index(end).map(drop))?;
                Self::Surface(Box::new(SurfaceCase { ground, query, charges_start }))
            }
        })
    }

    /// Makes a grid a surface, if the `rules` call for one.
    #[cold]
    pub(crate) fn under(self, rules: Rules) -> Result<Self, Cause> {
        match self {
            Self::Grid(case) => Self::new(
                Ground::of_grid(case.grid().clone(), rules)?,
                case.query(),
                case.charges_start(),
            ),
            item => Ok(item),
        }
    }

    /// Its costs and its rules, for a searcher. A grid is copied.
    ///
    /// # Errors
    /// If there is no memory.
    pub fn ground(&self) -> Result<Cow<'_, Ground>, Error> {
        Ok(match self {
            Self::Grid(case) => {
                guard::try_allocate::<u8>(self.cells())?;
                Cow::Owned(case.grid().clone().into())
            }
            Self::Surface(case) => Cow::Borrowed(&case.ground),
        })
    }

    /// Its case, if it is a grid.
    #[inline]
    pub fn as_case(&self) -> Option<&Case> {
        if let Self::Grid(case) = self { Some(case) } else { None }
    }

    /// A start at `point`, which costs that cell if a route [pays for it](Self::charges_start).
    pub fn start_at(&self, point: Point) -> Start {
        let cost = if self.charges_start() { self.cost(point).unwrap_or(0.0) } else { 0.0 };
        Start { point, cost }
    }

    /// The width and the height.
    #[inline]
    pub fn extent(&self) -> Extent {
        match self {
            Self::Grid(case) => case.grid().size().into(),
            Self::Surface(case) => case.ground.extent(),
        }
    }

    /// What is asked.
    #[inline]
    pub fn query(&self) -> Query {
        match self {
            Self::Grid(case) => case.query(),
            Self::Surface(case) => case.query,
        }
    }

    /// Whether a route pays for the cell that it starts on.
    pub fn charges_start(&self) -> bool {
        match self {
            Self::Grid(case) => case.charges_start(),
            Self::Surface(case) => case.charges_start,
        }
    }

    /// The cost of the cell at `point`, or `None` for a wall and outside.
    pub fn cost(&self, point: Point) -> Option<f64> {
        match self {
            Self::Grid(case) => case.grid().cost(point).map(f64::from),
            Self::Surface(case) => case.ground.cost(point),
        }
    }
}

/// A [`Case`] or an [`Item`].
pub trait Readable: Into<Item> + Send {
    /// The `item` as this type, if it can be one.
    fn of(item: Item) -> Option<Self>;

    /// How many cells it has.
    fn cells(&self) -> usize;
}

impl From<Case> for Item {
    #[inline]
    fn from(case: Case) -> Self {
        Self::Grid(case)
    }
}

impl Readable for Case {
    #[inline]
    fn of(item: Item) -> Option<Self> {
        if let Item::Grid(case) = item { Some(case) } else { None }
    }

    fn cells(&self) -> usize {
        self.grid().size().cells()
    }
}

impl Readable for Item {
    #[inline]
    fn of(item: Item) -> Option<Self> {
        Some(item)
    }

    fn cells(&self) -> usize {
        self.extent().cells()
    }
}
