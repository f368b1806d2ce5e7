//! What a reader yields: cases on grids alone, or those and cases on surfaces.

use gridbreak_core::{Case, Point, Query};
use gridbreak_surface::{Extent, Ground, Rules, Surface};

use crate::Cause;

/// A case of either kind.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// It has whole costs up to 254, and the default rules.
    Grid(Case),
    /// Anything else.
    Surface(Box<SurfaceCase>),
}

/// A surface, and the route that is asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct SurfaceCase {
    /// The costs and the rules.
    pub surface: Surface,
    /// The two ends, which lie inside. It is never a rescue.
    pub query: Query,
    /// Whether the route pays for the cell that it starts on.
    pub charges_start: bool,
}

impl Item {
    pub(crate) fn new(ground: Ground, query: Query, charges_start: bool) -> Result<Self, Cause> {
        Ok(match ground {
            Ground::Grid(grid) => Self::Grid(Case::new(grid, query)?.charge_start(charges_start)),
            Ground::Surface(_) if matches!(query, Query::Rescue { .. }) => {
                return Err(Cause::NotForRescue("diagonals, means and costs that fit no byte are"));
            }
            Ground::Surface(surface) => {
                query
                    .ends()
                    .into_iter()
                    .try_for_each(|end| surface.extent().index(end).map(drop))?;
                Self::Surface(Box::new(SurfaceCase { surface, query, charges_start }))
            }
        })
    }

    /// Makes a grid a surface, if the `rules` call for one.
    #[inline]
    pub(crate) fn under(self, rules: Rules) -> Result<Self, Cause> {
        match self {
            Self::Grid(case) if rules != Rules::default() => Self::new(
                Ground::of_grid(case.grid().clone(), rules)?,
                case.query(),
                case.charges_start(),
            ),
            item => Ok(item),
        }
    }

    /// The width and the height.
    #[inline]
    pub fn extent(&self) -> Extent {
        match self {
            Self::Grid(case) => case.grid().size().into(),
            Self::Surface(case) => case.surface.extent(),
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

    /// The cost of the cell at `point`, or `None` for a wall and outside.
    pub fn cost(&self, point: Point) -> Option<f64> {
        match self {
            Self::Grid(case) => case.grid().cost(point).map(f64::from),
            Self::Surface(case) => case.surface.cost(point),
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
