//! Pricing one step at a time.

use gridbreak_core::Point;

use crate::moving::direction::Direction;
use crate::moving::edges::wall_penalty;
use crate::moving::moves;
use crate::numbers::inlined;
use crate::{Surface, Travel, WALL};

impl Surface {
    /// Calls `visit` with each neighbour of an open cell at `point`, its index, and the price of a search's
    /// step to it. The straight steps come first. A step that is blocked may come too, at infinity.
    ///
    /// # Panics
    /// It may, if the point is outside.
    #[inline(always)]
    pub fn for_each_step(
        &self,
        point: Point,
        travel: Travel,
        mut visit: impl FnMut(Point, usize, f64),
    ) {
        if !self.is_plain() {
            for &direction in self.rules.directions() {
                if let Some((next, price)) = self.step(point, direction, travel) {
                    visit(next, next.y * self.extent.width() + next.x, price);
                }
            }
            return;
        }
        // Written out, the eight steps share their tests of the edges and of the corners.
        let (width, height) = (self.extent.width(), self.extent.height());
        let index = point.y * width + point.x;
        let here = self.costs[index];
        let mut step = inlined(
            #[inline(always)]
            |exists: bool, direction: Direction, length| {
                if exists {
                    let next = direction.from(point);
                    let index = next.y * width + next.x;
                    let there = self.costs[index];
                    let price = match travel {
                        Travel::Away => self.rules.step.price(here, there, length),
                        Travel::Toward => {
                            self.rules.step.price(there, here, length) + wall_penalty(there)
                        }
                    };
                    visit(next, index, price);
                }
            },
        );
        let (left, right) = (point.x > 0, point.x + 1 < width);
        let (up, down) = (point.y > 0, point.y + 1 < height);
        step(up, Direction::Up, 1.0);
        step(left, Direction::Left, 1.0);
        step(right, Direction::Right, 1.0);
        step(down, Direction::Down, 1.0);
        let Some(length) = self.rules.diagonal else { return };
        let passes = |beside: usize| self.rules.cuts_corners || self.costs[beside] != WALL;
        let (left, right) = (left && passes(index - 1), right && passes(index + 1));
        let (up, down) = (up && passes(index - width), down && passes(index + width));
        step(up && left, Direction::UpLeft, length);
        step(up && right, Direction::UpRight, length);
        step(down && left, Direction::DownLeft, length);
        step(down && right, Direction::DownRight, length);
    }

    /// Where a search's step in one `direction` leads, and its price; or `None` at an edge or a wall.
    #[inline(always)]
    pub(crate) fn step(
        &self,
        point: Point,
        direction: Direction,
        travel: Travel,
    ) -> Option<(Point, f64)> {
        let next = self.extent.beside(point, direction.offset());
        let crosses_seam = next.x != direction.from(point).x;
        if next.y >= self.extent.height() || crosses_seam && !self.wraps {
            return None;
        }
        let index = |x: usize, y: usize| y * self.extent.width() + x;
        let is_wall = |x, y| self.costs[index(x, y)] == WALL;
        let minds_corners = direction.is_diagonal() && !self.rules.cuts_corners;
        if is_wall(next.x, next.y)
            || minds_corners && (is_wall(next.x, point.y) || is_wall(point.x, next.y))
        {
            return None;
        }
        let [from, to] = travel.order([index(point.x, point.y), index(next.x, next.y)]);
        let length = self.spacing.of_step(self.extent, [point, next], direction);
        let level = self.rules.step.price(self.costs[from], self.costs[to], length);
        let price = if let Some((slope, heights)) = &self.heights {
            slope.prices([level; 2], heights[to] - heights[from], length)[0]
        } else if let Some(stored) = &self.moves {
            let [heading, _] = travel.order([direction, direction.opposite()]);
            moves::price(level, stored.plane(heading)[from])
        } else {
            level
        };
        Some((next, price))
    }
}
