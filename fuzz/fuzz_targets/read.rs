//! No text makes the reader panic, it reads the same in two pieces as in one, and on whatever it
//! accepts all variants agree.

#![no_main]

use std::io::Read;

use gridbreak::surface::{Reach, Rules};
use gridbreak::{
    Case, Format, Goal, Heap, Item, Plan, Point, ReadOptions, Reader, Searcher, Separator, Variant,
};

/// Most bytes give the default options, as most users do.
fn options(byte: u8) -> ReadOptions {
    let options = ReadOptions::new().format(Format::ALL.get(usize::from(byte % 16)).copied());
    match byte / 16 {
        0 => options.from(Point::new(1, 0)).to(Goal::Cell(Point::new(0, 1))),
        1 => options.solid("@#1".parse().expect("these are terrain")),
        2 => options.routes_only(true),
        3 => options
            .floor("1".parse().expect("it is terrain"))
            .door("0".parse().expect("it is terrain")),
        4 => options.charge_start(true),
        5 => options.floor(" ".parse().expect("it is printable")).start('A').goal('B'),
        6 => options.door(",é[".parse().expect("they are printable")).goal('2'),
        7 => options.from(Point::new(1, 1)).to(Goal::Outside),
        8 => options.skip_rows(1).skip_columns(1),
        9 => options.skip_rows(0).skip_columns(0),
        10 => options.solid("254,nan".parse().expect("these are numbers")),
        11 => options.separator(Separator::Comma),
        12 => options.cost("#2".parse().expect("they are printable"), 2.5),
        _ => options,
    }
}

/// Chance would seldom hit on a whole `.npy` header, so these `choices` put one before the `cells`.
fn array([kind, height, width]: [u8; 3], cells: &[u8]) -> Vec<u8> {
    const KINDS: [&str; 8] = ["|b1", "|i1", "|u1", ">i2", "<u4", "<f2", ">f4", "<f8"];
    let (order, kind) = (["False", "True"][usize::from(kind / 128)], KINDS[usize::from(kind % 8)]);
    let header =
        format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': ({height}, {width}), }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes(), cells].concat()
}

fn read(input: impl Read, options: ReadOptions) -> Vec<Result<Case, String>> {
    Reader::with_options(input, options)
        .map(|case| case.map_err(|error| error.to_string()))
        .collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [flags, cut, text @ ..] = data else { return };
    let text = &match text {
        [0xFE, kind, height, width, cells @ ..] => array([*kind, *height, *width], cells),
        _ => text.to_vec(),
    }[..];
    let cases = read(text, options(*flags));
    let (head, tail) = text.split_at(text.len().min(usize::from(*cut)));
    assert_eq!(read(head.chain(tail), options(*flags)), cases);
    let rules = if cut % 2 == 0 { Rules::default() } else { Rules::OCTILE };
    for item in Reader::with_options(text, options(*flags)).with_surfaces(rules).flatten() {
        let Item::Surface(case) = item else { continue };
        let [from, to] = case.query.ends();
        let fields = Variant::with_auto().filter(|it| it.method().is_some()).map(|variant| {
            let mut searcher = Searcher::new(variant);
            let field = searcher
                .field(&case.ground, [from], Reach::default())
                .expect("the start is inside");
            let route = searcher.route(&case.ground, [from], &[to], None).expect("so is the goal");
            assert_eq!(route.is_some(), field.get(to).is_some());
            field.into_parts().0
        });
        assert!(Vec::from_iter(fields).windows(2).all(|pair| pair[0] == pair[1]), "{case:?}");
    }
    for case in cases.iter().flatten() {
        let plan = case.plan(&mut Heap::new()).expect("the heap takes any case that is read");
        for variant in Variant::with_auto() {
            let solver = &mut *variant.solver();
            let refusal = case.grid().require_costs_up_to(solver.highest_cost());
            let cost = refusal.clone().map(|()| plan.as_ref().map(Plan::cost));
            assert_eq!(case.solve(solver), cost, "{variant} on {case:?}");
            assert_eq!(case.plan(solver), refusal.map(|()| plan.clone()), "{variant} on {case:?}");
        }
    }
});
