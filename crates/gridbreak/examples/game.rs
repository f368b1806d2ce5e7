//! What a game asks: routes across terrain, a door that opens and closes, many routes, a flow field, and wide units.
//!
//! `cargo run --release --example game`

use gridbreak::{Error, Extent, Ground, Point, Reach, Rules, Searcher, Travel, WALL};

/// Floor, walls, mud, and one door.
const LEVEL: [&str; 7] = [
    "......#.....",
    "......+.....",
    "..~~..#.....",
    "..~~..#..#..",
    "..~~..#..#..",
    ".........#..",
    ".........#..",
];
const DOOR: Point = Point::new(6, 1);
const CAMP: Point = Point::new(0, 1);
const GATE: Point = Point::new(10, 1);

/// A ground for units that stand on a square of cells with this `side`, and are named by its top left cell. `mud` is what
/// that costs them.
fn ground_for(side: usize, mud: f64) -> Result<Ground, Error> {
    let cost = |x: usize, y: usize| match LEVEL.get(y).and_then(|row| row.as_bytes().get(x)) {
        Some(b'.' | b'+') => 1.0,
        Some(b'~') => mud,
        _ => WALL,
    };
    let extent = Extent::new(LEVEL[0].len(), LEVEL.len())?;
    // The worst cell under a unit decides. That grows each wall by the unit's size, which is *obstacle inflation*.
    let worst_under = |at: Point| {
        (0..side * side).map(|it| cost(at.x + it % side, at.y + it / side)).fold(0.0, f64::max)
    };
    let costs = (0..extent.cells()).map(|index| worst_under(extent.point(index)));
    Ground::new(extent, costs.collect(), Rules::OCTILE)
}

fn main() -> Result<(), Error> {
    let mut searcher = Searcher::default();

    // Terrain: a walker goes around the mud if that is cheaper.
    let walkers = ground_for(1, 5.0)?;
    if let Some(route) = searcher.route(&walkers, [Point::new(0, 3)], &[Point::new(5, 3)], None)? {
        println!(
            "A walker passes the mud for {:.2}, in {} straight stretches.",
            route.cost,
            route.waypoints().len() - 1
        );
    }

    // To a hovercraft all open cells are alike, so it gets jump point search. An edit changes a few bits.
    let mut hovercraft = ground_for(1, 1.0)?;
    for (state, cost) in [("closed", WALL), ("open", 1.0)] {
        hovercraft.set(DOOR, cost)?;
        let cost = searcher.cost(&hovercraft, [CAMP], &[GATE])?.unwrap_or(WALL);
        println!("With the door {state}, a hovercraft reaches the gate for {cost:.2}.");
    }

    // Many routes on a level that stays as it is.
    searcher.prepare(&hovercraft)?;
    let patrols =
        Vec::from_iter((0..LEVEL.len()).map(|y| [Point::new(0, y), Point::new(11, 6 - y)]));
    let cells: usize = searcher
        .routes(&hovercraft, &patrols)?
        .iter()
        .flatten()
        .map(|route| route.cells.len())
        .sum();
    println!("{} patrols cross {cells} cells.", patrols.len());

    // A flow field: one search toward a goal serves a crowd, wherever its members are.
    let flow =
        searcher.tree(&walkers, [GATE], Reach { travel: Travel::Toward, ..Reach::default() })?;
    let unit = Point::new(4, 4);
    if let Some(route) = flow.route(unit)? {
        println!("A walker at {unit} steps to {}.", route.cells[1]);
    }

    // A cart of 2x2 cells does not fit through the door.
    let cost = searcher.cost(&ground_for(2, 5.0)?, [CAMP], &[GATE])?.unwrap_or(WALL);
    println!("A cart reaches the gate for {cost:.2}.");
    Ok(())
}

#[test]
fn a_wide_unit_takes_the_wide_gap() -> Result<(), Error> {
    let route = |side| Searcher::default().route(&ground_for(side, 5.0)?, [CAMP], &[GATE], None);
    assert!(route(1)?.unwrap().cells.contains(&DOOR));
    assert!(route(2)?.unwrap().cells.contains(&Point::new(6, 5)));
    assert_eq!(route(3)?, None);
    main()
}
