//! The eight directions of a step, and the two directions of travel.

use gridbreak_core::Point;

/// The direction of a step. Where steps tie, the one that is listed first wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Left,
    Right,
    Down,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Direction {
    pub(crate) const ALL: [Self; 8] = [
        Self::Up,
        Self::Left,
        Self::Right,
        Self::Down,
        Self::UpLeft,
        Self::UpRight,
        Self::DownLeft,
        Self::DownRight,
    ];

    pub(crate) const STRAIGHT: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// What it adds to the row, and to the column.
    #[inline(always)]
    pub(crate) const fn offset(self) -> [i8; 2] {
        const OFFSETS: [[i8; 2]; 8] =
            [[-1, 0], [0, -1], [0, 1], [1, 0], [-1, -1], [-1, 1], [1, -1], [1, 1]];
        OFFSETS[self as usize]
    }

    #[inline(always)]
    pub(crate) const fn opposite(self) -> Self {
        use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
        const OPPOSITES: [Direction; 8] =
            [Down, Right, Left, Up, DownRight, DownLeft, UpRight, UpLeft];
        OPPOSITES[self as usize]
    }

    #[inline(always)]
    pub(crate) const fn is_diagonal(self) -> bool {
        self as usize >= Self::UpLeft as usize
    }

    #[inline(always)]
    pub(crate) const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The cell one step from `point`. Beyond the top or the left edge, a coordinate is huge.
    #[inline(always)]
    pub(crate) fn from(self, point: Point) -> Point {
        let [down, across] = self.offset();
        Point::new(
            point.x.wrapping_add_signed(across.into()),
            point.y.wrapping_add_signed(down.into()),
        )
    }
}

/// The direction of travel. It matters wherever a step and the step back differ in price.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Travel {
    /// From the starts to each cell, as an ambulance does.
    #[default]
    Away,
    /// From each cell to the starts, as a patient does.
    Toward,
}

impl Travel {
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Away => Self::Toward,
            Self::Toward => Self::Away,
        }
    }

    /// Two things that belong to a search's step, in the order in which the traveller meets them.
    #[inline(always)]
    pub(crate) fn order<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        match self {
            Self::Away => [first, second],
            Self::Toward => [second, first],
        }
    }
}
