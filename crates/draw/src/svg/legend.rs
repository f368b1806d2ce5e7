//! The key to a picture.

use super::cells::{self, hex};
use super::{INK, MARGIN, marks};
use crate::scene::Scene;

/// The width that a colour bar and its labels need.
pub(super) const BAR_ROOM: f64 = 260.0;

pub(super) fn draw(scene: &Scene, scale: f64, baseline: f64) -> String {
    let square = |fill: &str| {
        format!(
            "<rect y=\"-13\" width=\"16\" height=\"16\" fill=\"{fill}\" stroke=\"{INK}\" stroke-width=\".6\"/>"
        )
    };
    let mut entries: Vec<_> =
        scene.kinds_of_pin().map(|pin| (marks::pin(pin, 8.0, -5.0, 8.5), pin.meaning())).collect();
    if !scene.routes.is_empty() {
        entries.push((
            format!("<path d=\"M0 -5h16\" stroke=\"{}\" stroke-width=\"4\"/>", hex(marks::ROUTE)),
            "route",
        ));
        entries
            .extend(scene.reals().is_none().then(|| (square(&hex(marks::OPENED)), "opened door")));
    }
    if let Some(reals) = scene.reals() {
        entries.extend(reals.is_field.then(|| (square(&hex(cells::UNREACHED)), "not reached")));
    } else if !scene.shows_costs() {
        entries.push((square(&hex(cells::FLOOR)), "floor"));
        if !scene.grid.has_costs() {
            entries.push((square(&hex(cells::DOOR)), "door"));
        }
    } else {
        entries.push((square(&hex(cells::UNREACHED)), scene.missing()));
        if scale >= cells::READABLE {
            entries.push((
                square(&hex(cells::shade(0.3))) + &cells::door_frame(0.0, -13.0, 16.0, "#fff"),
                "door",
            ));
        }
    }
    entries.push((square(&hex(cells::WALL)), "wall"));

    let mut left = MARGIN;
    let entry = |(symbol, meaning): (String, &str)| {
        let svg = format!(
            "<g transform=\"translate({left} {baseline})\">{symbol}<text x=\"22\">{meaning}</text></g>\n"
        );
        left += 40.0 + 7.0 * meaning.len() as f64;
        svg
    };
    entries.into_iter().map(entry).collect()
}

/// The shades from the lowest cost to the highest, which is followed by `unit`.
pub(super) fn colour_bar(
    [lowest, highest]: [impl std::fmt::Display; 2],
    steps: u32,
    unit: &str,
    shade: fn(f64) -> super::bitmap::Colour,
    top: f64,
) -> String {
    const WIDTH: f64 = 120.0;
    let steps = steps.min(40);
    let (left, step_width) =
        (10.0 + 8.0 * lowest.to_string().len() as f64, WIDTH / f64::from(steps));
    let swatch = |step: u32| {
        let fill = hex(shade(f64::from(step) / f64::from((steps - 1).max(1))));
        format!(
            "<rect x=\"{:.1}\" y=\"{top}\" width=\"{:.1}\" height=\"14\" fill=\"{fill}\"/>",
            left + step_width * f64::from(step),
            step_width + 0.5
        )
    };
    let (swatches, baseline) = ((0..steps).map(swatch).collect::<String>(), top + 12.0);
    format!(
        "<text y=\"{baseline}\">{lowest}</text>{swatches}<text x=\"{}\" y=\"{baseline}\">{highest} {unit}</text>\n",
        left + WIDTH + 8.0
    )
}
