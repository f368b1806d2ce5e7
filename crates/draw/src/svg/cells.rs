//! The cells of a panel: shapes with numbers while those can be read, and a bitmap beyond that.

use gridbreak_core::{Cell, Grid, Point};

use super::bitmap::{Bitmap, Colour};
use crate::reals::{Reals, short};
use crate::scene::{Panel, costliest_door};

pub(super) const FLOOR: Colour = [0xFF, 0xFF, 0xFF];
pub(super) const DOOR: Colour = [0xB6, 0xC2, 0xCF];
pub(super) const WALL: Colour = [0x16, 0x1B, 0x22];
pub(super) const UNREACHED: Colour = FLOOR;

/// From this many pixels a cell, there is room for a number.
pub(super) const READABLE: f64 = 18.0;
/// A palette holds these three, and then the shades of cost.
const FIXED: [Colour; 3] = [FLOOR, DOOR, WALL];
const SHADES: u32 = 250;

pub(super) fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The shade at `fraction` of the range. The darkest end of viridis is left to the walls.
pub(super) fn shade(fraction: f64) -> Colour {
    colorous::VIRIDIS.eval_continuous(0.2 + 0.8 * fraction).into_array()
}

/// A door at `fraction` of the costliest one's cost: the darker, the costlier.
pub(super) fn door_shade(fraction: f64) -> Colour {
    colorous::BLUES.eval_continuous(0.12 + 0.68 * fraction).into_array()
}

pub(super) fn draw(grid: &Grid, panel: &Panel, reals: Option<&Reals>, scale: f64) -> String {
    // A panel with no costs of its own shows those of the doors, if they differ.
    let costliest = costliest_door(grid).filter(|_| panel.costs.is_none());
    let shade = if costliest.is_some() { door_shade } else { shade };
    let palette: Vec<_> = FIXED
        .into_iter()
        .chain((0..=SHADES).map(|step| shade(f64::from(step) / f64::from(SHADES))))
        .collect();
    let (lowest, highest) =
        panel.range().or(costliest.map(|costliest| (1, costliest))).unwrap_or_default();
    let cost = |point| match &panel.costs {
        Some(costs) => costs.get(point),
        None => grid.cost(point).filter(|&cost| cost > 0 && costliest.is_some()),
    };
    let index = |point| match (grid.get(point), cost(point)) {
        (_, Some(cost)) => {
            FIXED.len() as u8
                + (u64::from(cost - lowest) * u64::from(SHADES)
                    / u64::from((highest - lowest).max(1))) as u8
        }
        (Some(Cell::Wall), _) => 2,
        (Some(Cell::Door), _) if panel.costs.is_none() => 1,
        _ => 0,
    };
    if scale < READABLE {
        return Bitmap::from_fn(grid.size(), scale, index).to_svg(&palette);
    }

    let label = |point: Point| match reals {
        Some(reals) => {
            cost(point).map(|_| short(reals.values[point.y * grid.size().width() + point.x]))
        }
        None => cost(point).map(|cost| cost.to_string()),
    };
    let longest = grid.size().points().filter_map(label).map(|label| label.len()).max();
    let font = (scale * 0.45).min(scale * 1.3 / longest.unwrap_or(1) as f64);
    let mut svg = format!("<g text-anchor=\"middle\" font-size=\"{font:.1}\">\n");
    for point in grid.size().points() {
        let (left, top, fill) =
            (point.x as f64 * scale, point.y as f64 * scale, palette[usize::from(index(point))]);
        svg += &format!(
            "<path d=\"M{left} {top}h{scale}v{scale}h-{scale}z\" fill=\"{}\" stroke=\"#8c959f\" stroke-width=\".4\"/>",
            hex(fill)
        );
        let ink = if fill[1] < 0xA0 { "#fff" } else { "#000" };
        if panel.costs.is_some() && grid.get(point) == Some(Cell::Door) {
            svg += &door_frame(left, top, scale, ink);
        }
        if let Some(cost) = label(point) {
            svg += &format!(
                "<text x=\"{}\" y=\"{:.1}\" fill=\"{ink}\">{cost}</text>",
                left + scale / 2.0,
                top + scale / 2.0 + font * 0.36
            );
        }
        svg.push('\n');
    }
    svg + "</g>\n"
}

/// How a door shows where its colour is taken by its cost.
pub(super) fn door_frame(left: f64, top: f64, scale: f64, ink: &str) -> String {
    let side = scale - 5.0;
    format!(
        "<path d=\"M{} {}h{side}v{side}h-{side}z\" fill=\"none\" stroke=\"{ink}\"/>",
        left + 2.5,
        top + 2.5
    )
}
