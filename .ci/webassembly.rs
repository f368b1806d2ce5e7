//! What `.ci/cross` runs in WebAssembly, which has no threads and no clock: every method against the heap.

use gridbreak::{Error, Extent, Ground, Point, Reach, Rules, Searcher, Variant, WALL};

const SIDE: usize = 90;
const ENDS: [Point; 2] = [Point::new(0, 0), Point::new(SIDE - 1, SIDE - 1)];

/// Cells that are drawn from a `palette`, with open ends.
fn ground(palette: &[f64], rules: Rules) -> Result<Ground, Error> {
    let mut state = 2_u64;
    let mut draw = |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        palette[(state >> 33) as usize % palette.len()]
    };
    let costs = (0..SIDE * SIDE).map(&mut draw).collect();
    let mut ground = Ground::new(Extent::new(SIDE, SIDE)?, costs, rules)?;
    ground.edit(ENDS.map(|end| (end, palette[0])))?;
    Ok(ground)
}

fn assert_all_agree(ground: &Ground, variants: &[Variant]) -> Result<(), Error> {
    let [start, goal] = ENDS;
    let mut heap = Searcher::new(Variant::named("heap").expect("it is a variant"));
    let expected = heap.field(ground, [start], Reach::default())?;
    let least = expected.get(goal).expect("the goal is reachable");
    for &variant in variants {
        let mut searcher = Searcher::new(variant);
        let field = searcher.field(ground, [start], Reach::default())?;
        assert_eq!(field.as_slice(), expected.as_slice());
        for _ in ["unprepared", "prepared"] {
            let route = searcher.route(ground, [start], &[goal], None)?;
            assert!(route.is_some_and(|route| (route.cost - least).abs() < 1e-9));
            searcher.prepare(ground)?;
        }
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let all: Vec<_> = Variant::with_auto().collect();
    assert_all_agree(&ground(&[0.0, 1.0], Rules::default())?, &all)?;
    for rules in [Rules::default(), Rules::OCTILE, Rules::ANY_ANGLE] {
        assert_all_agree(&ground(&[0.5, 1.0, 7.25], rules)?, &[Variant::AUTO])?;
        let map = [[1.0; 11].as_slice(), &[WALL]].concat();
        assert_all_agree(&ground(&map, rules)?, &[Variant::AUTO])?;
    }
    Ok(())
}
