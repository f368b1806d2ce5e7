//! Baekjoon 9376, "Jailbreak": the fewest doors to open so that two prisoners both get out.
//!
//! The opened doors join three places: each prisoner, and the outside. So search from all three,
//! and try every cell as the one where their ways meet. It needs only the standard library:
//! `rustc -O jailbreak.rs`.

use std::collections::VecDeque;
use std::io::Read;
use std::str::SplitWhitespace;

const INFINITY: i32 = i32::MAX;
const MOVES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// The fewest doors from `start` to every cell, by 0-1 breadth-first search: floor goes to the
/// front of the deque and a door to the back, so cells leave it in order of cost.
fn search(map: &[Vec<u8>], start: (usize, usize)) -> Vec<Vec<i32>> {
    let mut costs = vec![vec![INFINITY; map[0].len()]; map.len()];
    let mut deque = VecDeque::new();
    costs[start.1][start.0] = 0;
    deque.push_back(start);
    while let Some((x, y)) = deque.pop_front() {
        for &(across, down) in MOVES.iter() {
            // A step off the top or the left wraps round to a huge number.
            let (nx, ny) = ((x as i32 + across) as usize, (y as i32 + down) as usize);
            if ny >= map.len() || nx >= map[0].len() || map[ny][nx] == b'*' {
                continue;
            }
            let is_door = map[ny][nx] == b'#';
            let cost = costs[y][x] + i32::from(is_door);
            if cost < costs[ny][nx] {
                costs[ny][nx] = cost;
                if is_door {
                    deque.push_back((nx, ny));
                } else {
                    deque.push_front((nx, ny));
                }
            }
        }
    }
    costs
}

fn solve(map: &[Vec<u8>]) -> i32 {
    let cells = || (0..map.len()).flat_map(|y| (0..map[0].len()).map(move |x| (x, y)));
    let prisoners: Vec<_> = cells().filter(|&(x, y)| map[y][x] == b'$').collect();
    let outside = search(map, (0, 0));
    let first = search(map, prisoners[0]);
    let second = search(map, prisoners[1]);
    let mut best = INFINITY;
    for (x, y) in cells() {
        let legs = [outside[y][x], first[y][x], second[y][x]];
        // Walls and sealed pockets are no place to meet.
        if !legs.contains(&INFINITY) {
            // All three searches paid for a door here, and it is opened only once.
            let shared = if map[y][x] == b'#' { 2 } else { 0 };
            best = best.min(legs.iter().sum::<i32>() - shared);
        }
    }
    best
}

/// Reads a case, and answers it.
pub fn answer(tokens: &mut SplitWhitespace<'_>) -> i32 {
    // The height comes first.
    let height: usize = tokens.next().unwrap().parse().unwrap();
    let width: usize = tokens.next().unwrap().parse().unwrap();
    // A ring of floor stands for the outside, where the prisoners meet if they leave apart.
    let mut map = vec![vec![b'.'; width + 2]; height + 2];
    for row in &mut map[1..=height] {
        row[1..=width].copy_from_slice(tokens.next().unwrap().as_bytes());
    }
    solve(&map)
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut tokens = input.split_whitespace();
    let cases: usize = tokens.next().unwrap().parse().unwrap();
    for _ in 0..cases {
        println!("{}", answer(&mut tokens));
    }
}
