//! Noticing that a ground is a uniform map, and keeping that up to date through edits.
//!
//! What is found depends only on the costs as they are, and not on when it was first asked. So no question changes the
//! method that a later one gets.

use gridbreak_core::{Extent, Grid, Point, guard};
use gridbreak_uniform::{Metric, UniformMap};

use super::Ground;
use crate::uniform::UniformGround;
use crate::{Rules, WALL};

#[derive(Clone, Debug)]
pub(super) enum Uniformity {
    /// Its rules or its shape rule that out.
    Never,
    /// These two cells differ in cost, or are free. It cannot be uniform until one of them is edited.
    Uneven([Point; 2]),
    /// It was uniform once. Since then some `others` may have got another cost, and `even` cells still have the old one.
    Mapped { ground: Box<UniformGround>, even: usize, others: usize },
}

impl Ground {
    /// It as a *uniform map*, if it is one now. All its open cells then have the same cost, above 0. It has four
    /// neighbours, or a diagonal from 1 to 2 that cuts no corner; and no spacing, slopes, moves, wrapping or any angle.
    ///
    /// The first call takes a pass over the costs, and a byte or two a cell. Like a search, it halts if there is no memory.
    #[inline]
    pub fn uniform(&self) -> Option<&UniformGround> {
        let uniformity = self.uniformity.get().unwrap_or_else(|| {
            // If another thread is quicker, its result is the same.
            let found = Uniformity::of(self).unwrap_or(Uniformity::Never);
            self.uniformity.get_or_init(|| found)
        });
        match uniformity {
            Uniformity::Mapped { ground, others: 0, .. } => Some(ground),
            _ => None,
        }
    }

    /// Takes in that the cost at `point` has changed.
    #[inline]
    pub(super) fn update_uniformity(&mut self, point: Point, old: f64, new: f64) {
        let is_still_known = match self.uniformity.get_mut() {
            None | Some(Uniformity::Never) => true,
            Some(Uniformity::Uneven(cells)) => !cells.contains(&point),
            Some(Uniformity::Mapped { ground, even, others }) => {
                let is_other = |cost| usize::from(cost != WALL && cost != ground.price);
                *others = *others + is_other(new) - is_other(old);
                *even = *even + usize::from(new == ground.price) - usize::from(old == ground.price);
                ground.set(point, new != WALL);
                // With none of the old cost left, the others may all be alike.
                *even > 0
            }
        };
        if !is_still_known {
            self.uniformity.take();
        }
    }
}

impl Uniformity {
    #[cold]
    fn of(ground: &Ground) -> Option<Self> {
        let extent = ground.extent();
        if let Some(grid) = &ground.grid {
            return Self::of_cells(extent, grid.as_bytes(), Grid::WALL, Rules::default(), false);
        }
        let surface = ground.surface.get().filter(|it| it.is_plain() && !it.rules().any_angle)?;
        Self::of_cells(extent, surface.costs(), WALL, surface.rules(), surface.has_had_one_cost())
    }

    fn of_cells<T>(
        extent: Extent,
        cells: &[T],
        wall: T,
        rules: Rules,
        are_known_even: bool,
    ) -> Option<Self>
    where
        T: Copy + PartialEq + Into<f64>,
    {
        let metric = Metric::new(rules.diagonal)
            .filter(|_| rules.diagonal.is_none() || !rules.cuts_corners)?;
        let first = cells.iter().position(|&cell| cell != wall);
        let price = first.map_or(1.0, |first| cells[first].into());
        if let Some(first) = first {
            let other = match are_known_even {
                _ if !price.is_normal() => Some(first),
                true => None,
                false => position(cells, |cell| (cell != wall) & (cell != cells[first])),
            };
            if let Some(other) = other {
                return Some(Self::Uneven([first, other].map(|index| extent.point(index))));
            }
        }
        let map = UniformMap::new(extent, cells, |&cell| cell != wall)?;
        let floor = match rules.diagonal {
            Some(_) => None,
            None => {
                guard::require_memory::<u8>(cells.len());
                let bytes =
                    cells.iter().map(|&cell| if cell == wall { Grid::WALL } else { Grid::FLOOR });
                Some(Grid::from_bytes(extent.size()?, bytes.collect()).ok()?)
            }
        };
        let even = map.open_cells();
        Some(Self::Mapped {
            ground: Box::new(UniformGround { map, floor, metric, price }),
            even,
            others: 0,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        if let Self::Mapped { ground, .. } = self { ground.bytes() } else { 0 }
    }
}

/// As `Iterator::position`. With no exit inside a chunk, the loop becomes vectors.
fn position<T: Copy>(cells: &[T], is_wanted: impl Fn(T) -> bool) -> Option<usize> {
    const CHUNK: usize = 256;
    let start = CHUNK
        * cells
            .chunks(CHUNK)
            .position(|chunk| chunk.iter().fold(false, |any, &cell| any | is_wanted(cell)))?;
    Some(start + cells[start..].iter().position(|&cell| is_wanted(cell))?)
}
