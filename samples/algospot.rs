//! Baekjoon 1261, "Algospot": the fewest walls to break from the top left to the bottom right.
//!
//! This is a 0-1 breadth-first search. A free step goes to the front of a deque and a paid one to
//! the back, so cells leave it in order of cost. It needs only the standard library:
//! `rustc -O algospot.rs`.

use std::collections::VecDeque;
use std::io::Read;
use std::str::SplitWhitespace;

const INFINITY: u32 = u32::MAX;
const MOVES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// Reads a case, and answers it.
pub fn answer(tokens: &mut SplitWhitespace<'_>) -> u32 {
    // The width comes first.
    let width: usize = tokens.next().unwrap().parse().unwrap();
    let height: usize = tokens.next().unwrap().parse().unwrap();
    let rows: Vec<&[u8]> = tokens.take(height).map(str::as_bytes).collect();

    let mut costs = vec![vec![INFINITY; width]; height];
    let mut deque = VecDeque::new();
    costs[0][0] = 0;
    deque.push_back((0, 0));
    while let Some((x, y)) = deque.pop_front() {
        for &(across, down) in MOVES.iter() {
            // A step off the top or the left wraps round to a huge number.
            let (nx, ny) = ((x as i32 + across) as usize, (y as i32 + down) as usize);
            if nx >= width || ny >= height {
                continue;
            }
            let is_wall = rows[ny][nx] == b'1';
            let cost = costs[y][x] + u32::from(is_wall);
            if cost < costs[ny][nx] {
                costs[ny][nx] = cost;
                if is_wall {
                    deque.push_back((nx, ny));
                } else {
                    deque.push_front((nx, ny));
                }
            }
        }
    }
    costs[height - 1][width - 1]
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    println!("{}", answer(&mut input.split_whitespace()));
}
