//! A scene as an SVG picture, on its own white paper so that it reads on any background.
//!
//! All of its text is written here from numbers, so none needs escaping.

pub(crate) mod animation;
mod bitmap;
mod cells;
mod legend;
mod marks;

use gridbreak_core::Grid;
use gridbreak_core::words::plural;

use crate::reals::short;
use crate::scene::{Panel, PanelKind, Scene};

const MARGIN: f64 = 16.0;
const LINE: f64 = 20.0;
/// The paper is at least this wide, for the legend and the summary.
const NARROWEST: f64 = 720.0;
const INK: &str = "#1f2328";

impl Scene {
    /// The scene as an SVG document. Costs are shaded in viridis, whose lightness rises steadily,
    /// so that it can be read with any colour vision.
    pub fn to_svg(&self) -> String {
        let across = if self.panels.len() > 4 { 3 } else { self.panels.len().clamp(1, 2) };
        let size = self.grid.size();
        let scale =
            pixels_a_cell(size.width().max(size.height()), [900.0, 600.0, 300.0][across - 1]);
        let (width, height) = (size.width() as f64 * scale, size.height() as f64 * scale);
        let title = if self.shows_costs() { LINE + 4.0 } else { 0.0 };
        let colour_bar = if self.shows_numbers() { 2.0 * LINE } else { 0.0 };
        let (step_x, step_y) =
            (width.max(legend::BAR_ROOM) + 2.0 * MARGIN, title + height + colour_bar + MARGIN);

        let mut body = String::new();
        for (index, panel) in self.panels.iter().enumerate() {
            let (left, top) = (
                MARGIN + step_x * (index % across) as f64,
                MARGIN + step_y * (index / across) as f64 + title,
            );
            body += &format!("<g transform=\"translate({left} {top})\">\n");
            if let Some(reals) = self.reals() {
                let steps = if reals.range[0] < reals.range[1] { u32::MAX } else { 1 };
                body += &legend::colour_bar(
                    reals.range.map(short),
                    steps,
                    reals.unit(),
                    cells::shade,
                    height + 10.0,
                );
            } else if let Some(range) = panel.range() {
                let doors = plural(range.1, "door");
                let unit = if matches!(self.numbers, PanelKind::Visits) {
                    ""
                } else if self.grid.has_costs() {
                    "in all"
                } else {
                    &doors
                };
                body += &legend::colour_bar(
                    [range.0, range.1],
                    range.1 - range.0 + 1,
                    unit,
                    cells::shade,
                    height + 10.0,
                );
            } else if let Some(costliest) = self.costliest_door().filter(|_| !self.shows_costs()) {
                body += &legend::colour_bar(
                    [1, costliest],
                    costliest,
                    "to enter",
                    cells::door_shade,
                    height + 10.0,
                );
            }
            if !panel.title.is_empty() {
                body += &format!("<text y=\"-9\" font-weight=\"bold\">{}</text>\n", panel.title);
            }
            body += &cells::draw(&self.grid, panel, self.reals(), scale);
            body += &format!(
                "<rect width=\"{width}\" height=\"{height}\" fill=\"none\" stroke=\"#8c959f\"/>\n"
            );
            body += &marks::draw(self, scale);
            body += "</g>\n";
        }
        let mut baseline = MARGIN + step_y * self.panels.len().div_ceil(across) as f64 + 8.0;
        body += &legend::draw(self, scale, baseline);
        baseline += 8.0;
        for line in self.summary() {
            baseline += LINE;
            body += &format!("<text x=\"{MARGIN}\" y=\"{baseline}\">{line}</text>\n");
        }
        document((step_x * across as f64).max(NARROWEST).ceil(), (baseline + MARGIN).ceil(), &body)
    }
}

fn document(width: f64, height: f64, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"Helvetica, Arial, sans-serif\" font-size=\"14\" fill=\"{INK}\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n"
    )
}

/// The cells of a small grid alone, three pixels each, as an SVG document.
pub fn thumbnail(grid: &Grid) -> String {
    let [width, height] = [grid.size().width(), grid.size().height()].map(|side| 3 * side);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\">\n{}\
         <rect width=\"{width}\" height=\"{height}\" fill=\"none\" stroke=\"#8c959f\"/>\n</svg>\n",
        cells::draw(grid, &Panel { title: String::new(), costs: None }, None, 3.0)
    )
}

/// Whole pixels that about fill `room`; or, for a huge grid, the fraction that browsers can hold.
fn pixels_a_cell(longest_side: usize, room: f64) -> f64 {
    const MOST_PIXELS: f64 = 4096.0;
    let side = longest_side as f64;
    (room / side).round().clamp(1.0, 36.0).min(MOST_PIXELS / side)
}
