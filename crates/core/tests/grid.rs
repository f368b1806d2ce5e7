//! Building and editing grids.

use gridbreak_core::{Cell, Error, Grid, Point, Size};

#[test]
fn text_a_slice_and_a_closure_agree() {
    let size = Size::new(3, 2).unwrap();
    let cells = [Cell::Floor, Cell::Door, Cell::Wall, Cell::Door, Cell::Floor, Cell::Floor];
    let grid = Grid::from_slice(size, &cells).unwrap();
    assert_eq!(Grid::from_fn(size, |point| cells[3 * point.y + point.x]), grid);
    assert_eq!("\n .#*\r\n 100\n".parse(), Ok(grid));
}

#[test]
fn mistakes_are_error_values() {
    let mut grid = Grid::filled(Size::new(3, 2).unwrap(), Cell::Floor);
    assert!(matches!(grid.set(Point::new(3, 0), Cell::Door), Err(Error::Outside { .. })));
    assert_eq!(grid.get(Point::new(0, 2)), None);
    assert!(matches!(
        Grid::from_slice(grid.size(), &[Cell::Floor]),
        Err(Error::CellCount { found: 1, .. })
    ));
    let message = |text: &str| text.parse::<Grid>().unwrap_err().to_string();
    assert_eq!(message("..\n.x"), "row 2, column 2: 'x' is not a cell");
    assert_eq!(message("..\n\n.."), "row 2 has 0 cells, but row 1 has 2");
    assert_eq!("".parse::<Grid>(), Err(Error::Empty));
}

#[test]
fn sizes_stop_at_the_limits() {
    assert!(Size::new(1 << 13, 1 << 13).is_ok() && Size::new(1 << 20, 64).is_ok());
    for (width, height) in [(1 << 13, (1 << 13) + 1), ((1 << 20) + 1, 1), (usize::MAX, usize::MAX)]
    {
        assert_eq!(Size::new(width, height), Err(Error::TooLarge));
    }
}

#[test]
fn the_border_lists_each_cell_once() {
    let count = |width, height| Size::new(width, height).unwrap().border().count();
    assert_eq!([count(1, 1), count(1, 5), count(5, 1), count(2, 4), count(5, 4)], [1, 5, 5, 8, 14]);
}

#[test]
fn costs_follow_every_edit() {
    let bytes: Vec<u8> = (0..300).map(|at| [0, 1, Grid::WALL][at % 3]).collect();
    let mut grid = Grid::from_bytes(Size::new(100, 3).unwrap(), bytes.clone()).unwrap();
    let (plain, point) = (grid.clone(), Point::new(99, 2));
    assert_eq!((grid.has_costs(), grid.rows().collect::<Vec<_>>().concat()), (false, bytes));

    grid.set_byte(point, 9).unwrap();
    assert_eq!(
        (grid.has_costs(), grid.get(point), grid.cost(point)),
        (true, Some(Cell::Door), Some(9))
    );
    assert_eq!([8, 9].map(|highest| grid.require_costs_up_to(highest).is_ok()), [false, true]);
    assert_eq!(Grid::from_bytes(grid.size(), grid.as_bytes().to_vec()).as_ref(), Ok(&grid));
    grid.set(point, Cell::Wall).unwrap();
    assert_eq!(grid, plain);
}

#[test]
fn every_grid_parses_back_from_what_it_prints() {
    let bytes = [0, 1, 2, 10, 11, 101, 254, Grid::WALL];
    for (width, height) in [(1, 2), (2, 1)] {
        for pair in bytes.iter().flat_map(|&a| bytes.map(|b| vec![a, b])) {
            let grid = Grid::from_bytes(Size::new(width, height).unwrap(), pair).unwrap();
            assert_eq!(grid.to_string().parse(), Ok(grid));
        }
    }
    let message = "1 2\n3 255".parse::<Grid>().unwrap_err().to_string();
    assert_eq!(message, "row 2, column 2: \"255\" is not a cost from 0 to 254");
}
