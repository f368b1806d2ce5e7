//! Drawn surfaces under every combination of the rules, and an oracle that shares no code with the methods.

use std::collections::VecDeque;
use std::f64::consts::SQRT_2;

use gridbreak_core::Point;
use gridbreak_surface::{Extent, Route, Rules, Slope, Start, Step, Surface, Travel, WALL};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub(crate) fn seeded() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::ChaCha)
}

pub(crate) fn one_of<T: Copy>(random: &mut TestRng, items: &[T]) -> T {
    items[random.random_range(0..items.len())]
}

/// What a step's price depends on, besides its cells' costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Extra {
    Diagonal(f64),
    Spacing { varies: Varies, slope: Option<Slope> },
    Moves,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Varies {
    Nowhere,
    ByRow,
    ByCell,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Combination {
    pub(crate) rules: Rules,
    pub(crate) extra: Extra,
    pub(crate) wraps: bool,
}

pub(crate) fn combinations() -> Vec<Combination> {
    let slopes = [None, Some(Slope::Tobler), Some(Slope::RWalk)];
    let spacings = slopes.into_iter().flat_map(|slope| {
        [Varies::Nowhere, Varies::ByRow, Varies::ByCell]
            .map(|varies| Extra::Spacing { varies, slope })
    });
    let mut all = Vec::new();
    for extra in [SQRT_2, 1.0, 0.3, 2.5]
        .map(Extra::Diagonal)
        .into_iter()
        .chain(spacings)
        .chain([Extra::Moves])
    {
        let length = match extra {
            Extra::Diagonal(length) => length,
            Extra::Spacing { .. } => SQRT_2,
            Extra::Moves => 1.0,
        };
        for (diagonal, cuts_corners) in [(Some(length), false), (Some(length), true), (None, false)]
        {
            for (step, wraps) in
                [Step::Enter, Step::Mean].into_iter().flat_map(|step| [(step, false), (step, true)])
            {
                if diagonal.is_some() || length == SQRT_2 {
                    all.push(Combination {
                        rules: Rules { diagonal, cuts_corners, step, any_angle: false },
                        extra,
                        wraps,
                    });
                }
            }
        }
    }
    all
}

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) how: Combination,
    pub(crate) extent: Extent,
    pub(crate) costs: Vec<f64>,
    pub(crate) palette: &'static [f64],
    /// The lengths down and across.
    spacing: [Vec<f64>; 2],
    /// Four planes of lengths, or none.
    lengths: Vec<f32>,
    heights: Vec<f64>,
    moves: Vec<f64>,
    pub(crate) starts: Vec<Start>,
    pub(crate) goals: Vec<Point>,
}

const PALETTES: [&[f64]; 7] = [
    &[1.0],
    &[0.0],
    &[0.0, 0.0, 0.0, 1.0],
    &[1.0, 1.0, 1.0, 1e17],
    &[0.1, 0.7, 1.3, 9.99, 250.0],
    &[0.5, 1.0, 2.0, 3.0],
    &[1e-300, 1e-17, 1.0],
];

impl Sample {
    pub(crate) fn draw(random: &mut TestRng, how: Combination) -> Self {
        let sides = [1, 2, 3, 4, 6, 14, 15, 16, 17, 30, 31, 32, 46, 47];
        let extent = Extent::new(one_of(random, &sides), one_of(random, &sides)).unwrap();
        let palette = one_of(random, &PALETTES);
        let walls = one_of(random, &[0.0, 0.06, 0.25, 0.4]);
        let mut numbers = |count: usize, palette: &[f64], share: f64, rare: f64| -> Vec<f64> {
            (0..count)
                .map(|_| if random.random_bool(share) { rare } else { one_of(random, palette) })
                .collect()
        };
        let costs = numbers(extent.cells(), palette, walls, WALL);
        let rows = if matches!(how.extra, Extra::Spacing { varies: Varies::ByRow, .. }) {
            extent.height()
        } else {
            1
        };
        let spacing = [(); 2].map(|()| numbers(rows, &[0.5, 10.0, 20.0, 33.3], 0.0, 0.0));
        let heights =
            numbers(extent.cells(), &[-4.0, 0.0, 0.0, 0.1, 1.5, 9.0], walls / 8.0, f64::NAN);
        let moves = numbers(9 * extent.cells(), &[0.0, 1.0, 0.3, 7.0], walls, -1.0);
        let planes =
            if matches!(how.extra, Extra::Spacing { varies: Varies::ByCell, .. }) { 4 } else { 0 };
        let lengths = numbers(planes * extent.cells(), &[0.5, 10.0, 20.0, 33.3], 0.0, 0.0);
        let mut sample = Self {
            how,
            extent,
            costs,
            palette,
            spacing,
            lengths: lengths.into_iter().map(|length| length as f32).collect(),
            heights,
            moves,
            starts: Vec::new(),
            goals: Vec::new(),
        };
        for _ in 0..random.random_range(1..4) {
            let start =
                Start { point: sample.point(random), cost: one_of(random, &[0.0, 0.0, 0.0, 2.5]) };
            sample.starts.push(start);
        }
        sample.goals = (0..random.random_range(1..4)).map(|_| sample.point(random)).collect();
        sample
    }

    /// If its lengths differ by cell, makes them those of parallelograms with this `shear`, each of its drawn size.
    pub(crate) fn make_cells_parallelograms(&mut self, shear: f32) {
        let cells = self.lengths.len() / 4;
        let steps = [shear.hypot(1.0), 1.0, (1.0 + shear).hypot(1.0), (1.0 - shear).hypot(1.0)];
        let sizes = self.lengths[..cells].to_vec();
        self.lengths =
            steps.iter().flat_map(|step| sizes.iter().map(move |it| it * step)).collect();
    }

    pub(crate) fn point(&self, random: &mut TestRng) -> Point {
        self.extent.point(random.random_range(0..self.extent.cells()))
    }

    pub(crate) fn index(&self, point: Point) -> usize {
        point.y * self.extent.width() + point.x
    }

    pub(crate) fn surface(&self) -> Surface {
        let mut surface = Surface::new(self.extent, self.costs.clone(), self.how.rules).unwrap();
        if let Extra::Spacing { slope, .. } = self.how.extra {
            surface = if self.lengths.is_empty() {
                surface.with_spacing(&self.spacing[0], &self.spacing[1]).unwrap()
            } else {
                surface.with_lengths(self.lengths.clone()).unwrap()
            };
            if let Some(slope) = slope {
                surface = surface.with_heights(self.heights.clone(), slope).unwrap();
            }
        } else if self.how.extra == Extra::Moves {
            surface = surface.with_moves(self.moves.clone()).unwrap();
        }
        if self.how.wraps { surface.wrapping() } else { surface }
    }

    /// Whether the oracle rounds just as the methods do.
    pub(crate) fn is_exact(&self) -> bool {
        !matches!(self.how.extra, Extra::Spacing { .. })
    }

    fn at(&self, point: Point) -> f64 {
        let has_slope = matches!(self.how.extra, Extra::Spacing { slope: Some(_), .. });
        if has_slope && self.heights[self.index(point)].is_nan() {
            WALL
        } else {
            self.costs[self.index(point)]
        }
    }

    /// The cell so far down and across from another, if there is one.
    pub(crate) fn beside(&self, from: Point, [down, across]: [isize; 2]) -> Option<Point> {
        let x = from.x as isize + across;
        let x = if self.how.wraps { x.rem_euclid(self.extent.width() as isize) } else { x };
        Some(Point::new(x as usize, from.y.wrapping_add_signed(down)))
            .filter(|&to| self.extent.index(to).is_ok())
    }

    /// What it costs to travel one step, or infinity.
    fn price(&self, from: Point, [down, across]: [isize; 2]) -> f64 {
        let rules = self.how.rules;
        let Some(to) = self.beside(from, [down, across]) else { return WALL };
        let is_diagonal = down != 0 && across != 0;
        let is_clear = rules.cuts_corners
            || self.at(Point::new(from.x, to.y)).max(self.at(Point::new(to.x, from.y))) < WALL;
        if self.at(from).max(self.at(to)) == WALL
            || is_diagonal && !(is_clear && rules.diagonal.is_some())
        {
            return WALL;
        }
        let cost = if rules.step == Step::Mean {
            (self.at(from) + self.at(to)) / 2.0
        } else {
            self.at(to)
        };
        match self.how.extra {
            Extra::Diagonal(length) => cost * if is_diagonal { length } else { 1.0 },
            Extra::Moves => match self.moves
                [(3 * (1 + down) + 1 + across) as usize * self.costs.len() + self.index(from)]
            {
                ..0.0 => WALL,
                price => cost * price,
            },
            Extra::Spacing { slope, .. } => {
                let length = self.length(from, to, [down, across]);
                let rise = self.heights[self.index(to)] - self.heights[self.index(from)];
                match slope {
                    None => cost * length,
                    Some(Slope::Tobler) => {
                        cost * length * 0.6 * (3.5 * (rise / length + 0.05).abs()).exp()
                    }
                    Some(Slope::RWalk) if rise >= 0.0 => cost * length + 0.72 * length + 6.0 * rise,
                    Some(Slope::RWalk) if rise / length < -0.2125 => {
                        cost * length + 0.72 * length - 1.9998 * rise
                    }
                    Some(Slope::RWalk) => cost * length + 0.72 * length + 1.9998 * rise,
                }
            }
        }
    }

    fn length(&self, from: Point, to: Point, [down, across]: [isize; 2]) -> f64 {
        if self.lengths.is_empty() {
            let mean = |all: &Vec<f64>| (all[from.y % all.len()] + all[to.y % all.len()]) / 2.0;
            let [tall, wide] = self.spacing.each_ref().map(mean);
            return (tall * down as f64).hypot(wide * across as f64);
        }
        match [[1, 0], [0, 1], [1, 1], [1, -1]].iter().position(|&it| it == [down, across]) {
            Some(plane) => self.lengths[plane * self.costs.len() + self.index(to)].into(),
            None => self.length(to, from, [-down, -across]),
        }
    }

    /// Each neighbour, and the price of a search's step to it.
    pub(crate) fn steps(&self, from: Point, travel: Travel) -> impl Iterator<Item = (Point, f64)> {
        (0..9).filter(|&at| at != 4).filter_map(move |at| {
            let [down, across] = [at / 3 - 1, at % 3 - 1];
            let to = self.beside(from, [down, across])?;
            Some((
                to,
                if travel == Travel::Away {
                    self.price(from, [down, across])
                } else {
                    self.price(to, [-down, -across])
                },
            ))
        })
    }

    /// Lowers cells from their neighbours, cheapest first, until none changes.
    pub(crate) fn oracle(&self, travel: Travel) -> Vec<f64> {
        let mut field = vec![WALL; self.costs.len()];
        let mut lowered = VecDeque::new();
        let mut offers: Vec<_> = self
            .starts
            .iter()
            .filter(|it| self.at(it.point) < WALL)
            .map(|it| (it.point, it.cost))
            .collect();
        loop {
            for (to, cost) in offers.drain(..) {
                if cost < field[self.index(to)] {
                    field[self.index(to)] = cost;
                    lowered.retain(|&other| other != to);
                    lowered.insert(
                        lowered.partition_point(|&other| field[self.index(other)] <= cost),
                        to,
                    );
                }
            }
            let Some(from) = lowered.pop_front() else { return field };
            offers.extend(
                self.steps(from, travel).map(|(to, price)| (to, field[self.index(from)] + price)),
            );
        }
    }

    /// Walks a `route` that should cost `least`, between a start and one of `goals`.
    pub(crate) fn check(&self, travel: Travel, route: Option<Route>, goals: &[Point], least: f64) {
        let Some(Route { cost, mut cells, .. }) = route else {
            return assert_eq!(least, WALL, "{:?}", self.how);
        };
        if travel == Travel::Toward {
            cells.reverse();
        }
        let first = self
            .starts
            .iter()
            .filter(|start| start.point == cells[0])
            .map(|start| start.cost)
            .fold(WALL, f64::min);
        let price = |step: &[Point]| {
            self.steps(step[0], travel)
                .filter(|it| it.0 == step[1])
                .map(|it| it.1)
                .fold(WALL, f64::min)
        };
        let sum = cells.windows(2).fold(first, |sum, step| sum + price(step));
        assert!(
            if self.is_exact() { sum == cost } else { is_close(sum, cost) },
            "{cost} for steps of {sum}: {:?}",
            self.how
        );
        assert!(
            goals.contains(&cells[cells.len() - 1]) && is_close(cost, least),
            "{cost} for {least}: {:?}",
            self.how
        );
        cells.sort();
        assert!(cells.windows(2).all(|pair| pair[0] != pair[1]), "a cell is visited twice");
    }
}

pub(crate) fn is_close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-11 * a.min(b)
}
