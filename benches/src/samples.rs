//! The programs in `samples/`, called as their own `main` calls them.

#[allow(dead_code, unreachable_pub, reason = "it is also a program of its own")]
#[path = "../../samples/algospot.rs"]
mod algospot;
#[allow(dead_code, unreachable_pub, reason = "it is also a program of its own")]
#[path = "../../samples/algospot_fast.rs"]
pub(crate) mod algospot_fast;
#[allow(dead_code, unreachable_pub, reason = "it is also a program of its own")]
#[path = "../../samples/jailbreak.rs"]
mod jailbreak;
#[allow(dead_code, unreachable_pub, reason = "it is also a program of its own")]
#[path = "../../samples/jailbreak_fast.rs"]
pub(crate) mod jailbreak_fast;

use gridbreak::Format;

/// Adds the answers to a text that starts with its count of cases.
type Answer = fn(Format, &[u8], &mut Vec<Option<u32>>);

/// The plain programs and the fast ones, by the names of their rows.
pub(crate) const SAMPLES: [(&str, Answer); 2] = [("sample", plain), ("fast-sample", fast)];

fn plain(format: Format, text: &[u8], costs: &mut Vec<Option<u32>>) {
    let mut tokens = str::from_utf8(text).expect("a judge's text is ASCII").split_whitespace();
    let cases = tokens.next().and_then(|count| count.parse().ok()).unwrap_or(0);
    costs.extend((0..cases).map(|_| match format {
        Format::Jailbreak => u32::try_from(jailbreak::answer(&mut tokens)).ok(),
        _ => Some(algospot::answer(&mut tokens)),
    }));
}

fn fast(format: Format, text: &[u8], costs: &mut Vec<Option<u32>>) {
    let (count, mut rest) = text.split_at(text.iter().take_while(|it| it.is_ascii_digit()).count());
    let cases = String::from_utf8_lossy(count).parse().unwrap_or(0);
    costs.extend((0..cases).map(|_| match format {
        Format::Jailbreak => u32::try_from(jailbreak_fast::answer(&mut rest)).ok(),
        _ => u32::try_from(algospot_fast::answer(&mut rest)).ok(),
    }));
}

#[cfg(test)]
#[allow(unreachable_pub, reason = "LeetCode fixes the signature")]
mod tests {
    use gridbreak::{Grid, Size};
    use gridbreak_harness::Textbook;
    use gridbreak_workloads::Workload;

    struct Solution;
    include!("../../samples/leetcode_2290.rs");

    #[test]
    fn the_file_for_leetcode_agrees_with_the_textbook_in_any_shape() {
        let strips =
            (1..=9).flat_map(|side| [2, 7, 40, 100_000 / side].map(|length| (side, length)));
        for (side, length) in strips.chain([(16, 17), (64, 64), (316, 316)]) {
            for size in [Size::new(side, length).unwrap(), Size::new(length, side).unwrap()] {
                for name in ["open", "random-30", "random-50", "random-80", "solid", "maze"] {
                    let cases = name.parse::<Workload>().unwrap().routes(size, 7);
                    for case in cases.take((4000 / size.cells()).clamp(1, 50)) {
                        // A maze's walls become doors, so that its cheapest routes still double back.
                        let cells =
                            Vec::from_iter(case.grid().as_bytes().iter().map(|&it| it.min(1)));
                        let rows = cells
                            .chunks(size.width())
                            .map(|row| row.iter().map(|&it| it.into()).collect());
                        let found = Solution::minimum_obstacles(rows.collect());
                        let grid = Grid::from_bytes(size, cells).unwrap();
                        assert_eq!(
                            Ok(Some(found as u32)),
                            case.query().solve(&mut Textbook, &grid),
                            "{name} at {size}"
                        );
                    }
                }
            }
        }
        let doubles_back = ["00001", "11101", "10001", "10111", "10000"];
        let rows = doubles_back.map(|row| row.bytes().map(|it| i32::from(it - b'0')).collect());
        assert_eq!(Solution::minimum_obstacles(rows.to_vec()), 0);
    }
}
