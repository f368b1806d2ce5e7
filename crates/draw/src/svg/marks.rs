//! What lies over the cells: routes, opened doors and pins.

use gridbreak_core::Point;

use super::INK;
use super::bitmap::{Bitmap, Colour};
use super::cells::{FLOOR, READABLE, hex};
use crate::scene::{Pin, Scene};

pub(super) const ROUTE: Colour = [0xD5, 0x5E, 0x00];
pub(super) const OPENED: Colour = [0xFF, 0xD2, 0x3F];

/// Path data grows with the route. Beyond this many turns and doors, a bitmap takes its place.
const MOST_SHAPES: usize = 50_000;

pub(super) fn draw(scene: &Scene, scale: f64) -> String {
    // Where cells show numbers, the marks move to their top left corners and shrink.
    let beside_numbers = scene.shows_numbers() && scale >= READABLE;
    let (offset, weight) = if beside_numbers { (0.18, 0.45) } else { (0.5, 1.0) };
    let corners = scene.routes.iter().flat_map(|route| route.windows(3));
    let turns =
        corners.filter(|three| step(three[0], three[1]) != step(three[1], three[2])).count();
    let mut svg = if turns + scene.opened.len() > MOST_SHAPES {
        as_bitmap(scene, scale)
    } else {
        as_paths(scene, scale, offset, weight)
    };
    for &(point, kind) in &scene.pins {
        let [x, y] = [point.x, point.y].map(|at| (at as f64 + offset) * scale);
        svg += &pin(kind, x, y, (scale * 0.36 * weight).max(7.5));
    }
    svg
}

/// Path data for straight lines between some `points`.
fn polyline(points: &[Point]) -> String {
    let pairs: Vec<_> = points.iter().map(|Point { x, y }| format!("{x} {y}")).collect();
    format!("M{}", pairs.join("L"))
}

fn as_bitmap(scene: &Scene, scale: f64) -> String {
    let mut bitmap = Bitmap::overlay(scene.grid.size(), scale);
    scene.routes.iter().flatten().for_each(|&cell| bitmap.paint(cell, 1));
    scene.opened.iter().for_each(|&cell| bitmap.paint(cell, 2));
    bitmap.to_svg(&[FLOOR, ROUTE, OPENED])
}

fn as_paths(scene: &Scene, scale: f64, offset: f64, weight: f64) -> String {
    let stroke = |data: &str, colour: &str, pixels: f64| {
        format!("<path d=\"{data}\" stroke=\"{colour}\" stroke-width=\"{:.3}\"/>\n", pixels / scale)
    };

    let mut svg = format!(
        "<g transform=\"scale({scale}) translate({offset} {offset})\" fill=\"none\" stroke-linecap=\"square\">\n"
    );
    let routes: String = match &scene.waypoints {
        Some(waypoints) => polyline(waypoints),
        None => scene.routes.iter().map(|route| path(route)).collect(),
    };
    let line = (scale * 0.3 * weight).max(2.0);
    if !routes.is_empty() {
        svg += &(stroke(&routes, "#fff", line + 1.5) + &stroke(&routes, &hex(ROUTE), line));
    }
    let (doors, side) = (dots(&scene.opened), (scale * 0.6 * weight).max(4.0));
    if !doors.is_empty() {
        svg += &(stroke(&doors, INK, side + 2.0) + &stroke(&doors, &hex(OPENED), side));
    }
    svg + "</g>\n"
}

pub(super) fn pin(kind: Pin, x: f64, y: f64, radius: f64) -> String {
    let fill = if matches!(kind, Pin::Meeting | Pin::Least) { "#b3006b" } else { "#0050a0" };
    format!(
        "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" fill=\"{fill}\" stroke=\"#fff\" stroke-width=\"1.5\"/>\
         <text x=\"{x:.1}\" y=\"{:.1}\" font-size=\"{:.1}\" font-weight=\"bold\" text-anchor=\"middle\" fill=\"#fff\">{}</text>\n",
        y + radius * 0.5,
        radius * 1.4,
        kind.symbol()
    )
}

fn step(from: Point, to: Point) -> (isize, isize) {
    (to.x as isize - from.x as isize, to.y as isize - from.y as isize)
}

/// Path data with one command for each straight stretch.
fn path(route: &[Point]) -> String {
    let steps: Vec<_> = route.windows(2).map(|pair| step(pair[0], pair[1])).collect();
    let stretches = steps.chunk_by(|a, b| a == b).map(|run| match run[0] {
        (0, down) => format!("v{}", down * run.len() as isize),
        (across, 0) => format!("h{}", across * run.len() as isize),
        (across, down) => format!("l{} {}", across * run.len() as isize, down * run.len() as isize),
    });
    route.iter().take(1).map(|start| format!("M{} {}", start.x, start.y)).chain(stretches).collect()
}

/// Path data with a tiny line at each point, which a square cap turns into a square.
fn dots(points: &[Point]) -> String {
    points.iter().map(|point| format!("M{} {}h.01", point.x, point.y)).collect()
}
