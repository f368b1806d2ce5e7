//! Rung 7: search from both ends. Two small searches cover less ground than one large one.
//!
//! If one end takes a cell that the other has closed, that is a route which costs both their levels
//! together. While either is at level 0 they alternate in short expansions. After that each finishes a whole level at
//! a time. Either way no cheaper route exists, or they would have met before.

use gridbreak::{Grid, Point};

/// The cells that an end takes in a short expansion.
const SHORT_EXPANSION: usize = 64;

/// One search, as in the rung before.
struct End {
    cells: Vec<u8>,
    now: Vec<u32>,
    later: Vec<u32>,
    in_now: usize,
    in_later: usize,
    level: u32,
    /// The steps to its four neighbours. The last leads toward the far corner, and is taken first.
    steps: [isize; 4],
}

impl End {
    fn new(mut cells: Vec<u8>, start: usize, is_door: bool, steps: [isize; 4]) -> Self {
        cells[start] = Grid::WALL;
        let (mut now, mut later) = (vec![0; cells.len()], vec![0; cells.len()]);
        (now[0], later[0]) = (start as u32, start as u32);
        Self {
            cells,
            now,
            later,
            in_now: (!is_door).into(),
            in_later: is_door.into(),
            level: 0,
            steps,
        }
    }

    /// Takes up to `most` cells of its level, and says whether it met the `other` end.
    fn meets(&mut self, other: &Self, mut most: usize) -> bool {
        let (cells, now, later) = (&mut self.cells[..], &mut self.now[..], &mut self.later[..]);
        let (mut in_now, mut in_later) = (self.in_now, self.in_later);
        while in_now > 0 && most > 0 {
            (in_now, most) = (in_now - 1, most - 1);
            let cell = now[in_now] as usize;
            if other.cells[cell] == Grid::WALL {
                return true;
            }
            for next in self.steps.map(|step| cell.wrapping_add_signed(step)) {
                let byte = std::mem::replace(&mut cells[next], Grid::WALL);
                (now[in_now], later[in_later]) = (next as u32, next as u32);
                in_now += usize::from(byte == Grid::FLOOR);
                in_later += usize::from(byte == Grid::DOOR);
            }
        }
        (self.in_now, self.in_later) = (in_now, in_later);
        false
    }

    fn rise(&mut self) {
        std::mem::swap(&mut self.now, &mut self.later);
        (self.in_now, self.in_later, self.level) = (self.in_later, 0, self.level + 1);
    }
}

pub(super) fn cost(grid: &Grid, from: Point, to: Point) -> Option<u32> {
    let stride = grid.size().width() + 1;
    let mut cells = vec![Grid::WALL; stride * (grid.size().height() + 2)];
    for (row, framed) in grid.rows().zip(cells[stride..].chunks_mut(stride)) {
        framed[..row.len()].copy_from_slice(row);
    }
    let [start, goal] = [from, to].map(|end| (end.y + 1) * stride + end.x);
    // A door at the goal is charged, and one at the start is not.
    let is_door = cells[goal] == Grid::DOOR;
    let steps = [-(stride as isize), -1, 1, stride as isize];
    let mut one = End::new(cells.clone(), start, false, steps);
    let mut two = End::new(cells, goal, is_door, steps.map(|step| -step));
    let (mut this, mut other) = (&mut one, &mut two);
    loop {
        let is_short = this.level == 0 || other.level == 0;
        if this.meets(other, if is_short { SHORT_EXPANSION } else { usize::MAX }) {
            // After whole levels, the other end has yet to begin its level.
            return Some(this.level + other.level - u32::from(!is_short));
        } else if this.in_now == 0 && this.in_later == 0 {
            return None;
        } else if this.in_now == 0 {
            this.rise();
        }
        if is_short || other.in_now < this.in_now {
            (this, other) = (other, this);
        }
    }
}
