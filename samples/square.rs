//! Baekjoon 4485: the least sum of costs from the top left of a square to its bottom right.
//!
//! This is Dijkstra's algorithm with a binary heap. It needs only the standard library:
//!
//!     rustc -O square.rs

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::Read;

const INFINITY: u32 = u32::MAX;
const MOVES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

fn solve(cells: &[Vec<u32>]) -> u32 {
    let side = cells.len();
    let mut costs = vec![vec![INFINITY; side]; side];
    // The start is charged too.
    let mut heap = BinaryHeap::from([(Reverse(cells[0][0]), 0, 0)]);
    while let Some((Reverse(cost), x, y)) = heap.pop() {
        for &(across, down) in MOVES.iter() {
            // A step off the top or the left wraps round to a huge number.
            let (nx, ny) = ((x as i32 + across) as usize, (y as i32 + down) as usize);
            if nx < side && ny < side && cost + cells[ny][nx] < costs[ny][nx] {
                costs[ny][nx] = cost + cells[ny][nx];
                heap.push((Reverse(costs[ny][nx]), nx, ny));
            }
        }
    }
    costs[side - 1][side - 1]
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<u32>().unwrap());
    for case in 1.. {
        let side = numbers.next().unwrap() as usize;
        if side == 0 {
            break;
        }
        let cells: Vec<Vec<u32>> = (0..side).map(|_| numbers.by_ref().take(side).collect()).collect();
        println!("Problem {case}: {}", solve(&cells));
    }
}
