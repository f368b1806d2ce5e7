//! The numbers that a surface takes: extreme ones, those that fit a grid, and those that it refuses.

use gridbreak_core::{Grid, Point, Solver};
use gridbreak_surface::{
    Error, Extent, Field, Ground, Reach, Router, Rules, Slope, Start, Surface, WALL,
};
use proptest::prelude::RngExt;

use crate::sample::{one_of, seeded};
use crate::{even, routers};

#[test]
fn a_cliff_is_costly_but_finite() {
    for cost in [0.0, 1.0] {
        let flat = even(2, cost, Rules::OCTILE).with_spacing(&[1.0], &[1.0]).unwrap();
        let cliff = flat.with_heights(vec![0.0, 1e308, -1e308, 9e3], Slope::Tobler).unwrap();
        for mut router in routers() {
            let mut field = Field::new();
            router.field(&cliff, [Point::new(0, 0)], Reach::default(), &mut field).unwrap();
            assert!(
                field.as_slice()[1..]
                    .iter()
                    .all(|&found| found.is_finite() && found >= cost * 1e200),
                "{field:?}"
            );
        }
    }
}

#[test]
fn a_grid_and_a_surface_give_the_same_costs() {
    let random = &mut seeded();
    let extent = Extent::new(20, 18).unwrap();
    let (from, to) = (Point::new(2, 15), Point::new(17, 3));
    let mut routes = 0;
    for _ in 0..50 {
        let mut number = |_| {
            if random.random_bool(0.2) {
                one_of(random, &[-1.0, f64::NAN])
            } else {
                random.random_range(0..=254_u8).into()
            }
        };
        let mut ground =
            Ground::new(extent, (0..extent.cells()).map(&mut number).collect(), Rules::default())
                .unwrap();
        ground.edit([(from, 3.0), (to, 3.0)]).unwrap();
        let grid = ground.grid().expect("whole costs make a grid").clone();
        // Nothing pays for the start, so this edit changes the kind and no answer.
        ground.set(from, 0.5).unwrap();
        assert_eq!(ground.grid(), None);
        let route =
            Router::default().route(ground.surface().unwrap(), [from], &[to], None).unwrap();
        routes += usize::from(route.is_some());
        assert_eq!(
            route.map(|it| it.cost),
            gridbreak_heap::Heap::new().route(&grid, from, to).unwrap().map(f64::from)
        );
        ground.set(from, 3.0).unwrap();
        assert_eq!(ground.grid(), Some(&grid));
    }
    assert!(routes >= 45, "{routes}");
    let ground =
        |cost| Ground::new(Extent::new(1, 1).unwrap(), vec![cost], Rules::default()).unwrap();
    assert!([255.0, 0.5, 1e16, 254.000_000_1].map(ground).iter().all(|it| it.grid().is_none()));
    assert_eq!(ground(-0.0), Ground::from(".".parse::<Grid>().unwrap()));
}

/// The heuristic decides among routes that tie, so it must not depend on when a question first needed the surface.
#[test]
fn a_grids_surface_has_the_same_heuristic_whenever_it_is_made() {
    let least_prices = |is_made_early: bool| {
        let extent = Extent::new(2, 2).unwrap();
        let mut ground = Ground::new(extent, vec![1.0, 2.0, 2.0, 2.0], Rules::default()).unwrap();
        if is_made_early {
            ground.surface().unwrap();
        }
        ground.set(Point::new(0, 0), 2.0).unwrap();
        ground.surface().unwrap().least_prices()
    };
    assert_eq!(least_prices(true), least_prices(false));
}

#[test]
fn what_cannot_be_searched_is_refused() {
    let (extent, outside) = (Extent::new(2, 2).unwrap(), Point::new(2, 0));
    let square = || even(2, 1.0, Rules::OCTILE);
    assert_eq!(Extent::new(1 << 14, (1 << 14) + 1), Err(Error::SurfaceTooLarge));
    assert_eq!(
        Surface::new(extent, vec![1e308; 4], Rules::default()),
        Err(Error::TooCostly(1e308))
    );
    assert_eq!(square().set(Point::new(0, 0), 1e308), Err(Error::TooCostly(1e308)));
    for length in [0.0, -1.0, 5e-324, WALL] {
        let rules = Rules { diagonal: Some(length), ..Rules::OCTILE };
        assert!(matches!(
            Surface::new(extent, vec![1.0; 4], rules),
            Err(Error::Length("a diagonal", _))
        ));
        assert!(matches!(
            square().with_spacing(&[1.0, length], &[1.0]),
            Err(Error::Length("a step down", _))
        ));
    }
    // An error that held NaN would not equal itself.
    let no_length = square().with_spacing(&[f64::NAN], &[1.0]);
    let no_cost = [Start { point: Point::new(0, 0), cost: f64::NAN }];
    for error in [
        no_length.err(),
        Router::default().route(&square(), no_cost, &[], None).err(),
        Router::default().route(&square(), [outside; 0], &[], Some(f64::NAN)).err(),
    ] {
        assert!(matches!(error, Some(Error::NotANumber(_))), "{error:?}");
    }
    assert_eq!(
        square().with_spacing(&[1.0], &[1.0; 3]),
        Err(Error::SpacingCount { found: 3, rows: 2 })
    );
    for (length, place) in [0.0, -0.0, -1.0, f32::INFINITY].into_iter().zip([0, 5, 10, 15]) {
        let mut lengths = vec![1.0; 16];
        lengths[place] = length;
        assert_eq!(square().with_lengths(lengths), Err(Error::Length("a step", length.into())));
    }
    assert_eq!(square().with_lengths(vec![f32::NAN; 16]), Err(Error::NotANumber("a step")));
    assert!(matches!(square().with_lengths(vec![1.0; 4]), Err(Error::Count { wanted: 16, .. })));
    let spaced = || square().with_spacing(&[1.0], &[1.0]).unwrap();
    assert!(matches!(
        spaced().with_heights(vec![0.0; 3], Slope::Tobler),
        Err(Error::Count { what: "heights", .. })
    ));
    for conflict in [
        square().with_heights(vec![0.0; 4], Slope::Tobler),
        spaced().with_moves(vec![1.0; 36]),
        even(2, 1.0, Rules { diagonal: Some(1.5), ..Rules::OCTILE }).with_spacing(&[1.0], &[1.0]),
    ] {
        assert!(matches!(conflict, Err(Error::Conflict(_))));
    }
    let mut router = Router::default();
    assert_eq!(router.route(&square(), [outside], &[], None).err(), extent.index(outside).err());
    let start = Start { point: Point::new(0, 0), cost: -1.0 };
    assert_eq!(router.route(&square(), [start], &[], None), Err(Error::StartCost(-1.0)));
}
