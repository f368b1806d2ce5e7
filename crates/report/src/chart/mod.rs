//! SVG charts that follow the reader's light or dark theme. A chart's caption is made from the very
//! marks that it draws, so the two cannot disagree.

mod heat_map;
mod ladder;
mod lines;

use gridbreak_harness::{Record, Role};
use plotters::coord::Shift;
use plotters::prelude::{
    DrawingArea, DrawingAreaErrorKind, IntoDrawingArea, IntoFont, RGBColor, SVGBackend, Text,
    TextStyle,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub(crate) use heat_map::{HeatCell, heat_map, winners};
pub(crate) use ladder::{Rung, ladder};
pub(crate) use lines::{Dot, Lines, Series};

use crate::text::{distinct, plain};

const WIDTH: u32 = 760;
const PAPER: RGBColor = RGBColor(0xFF, 0xFF, 0xFE);
const INK: RGBColor = RGBColor(0x1F, 0x23, 0x28);
const RULE: RGBColor = RGBColor(0xD8, 0xDE, 0xE4);

/// Swaps those three colours in a dark theme. The paper is opaque, so a viewer that ignores this
/// still shows a readable chart on any background.
const DARK_THEME: &str = r##"<style>@media (prefers-color-scheme: dark) {
[fill="#FFFFFE"] { fill: #0D1117 } [fill="#1F2328"] { fill: #E6EDF3 }
[stroke="#1F2328"] { stroke: #E6EDF3 } [stroke="#D8DEE4"] { stroke: #30363D } }</style>"##;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const VARIANTS: [RGBColor; 6] = [
    RGBColor(0xE6, 0x9F, 0x00),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0x00, 0x72, 0xB2),
    RGBColor(0xD5, 0x5E, 0x00),
    RGBColor(0x56, 0xB4, 0xE9),
];
const REFERENCE: RGBColor = RGBColor(0x8C, 0x95, 0x9F);

/// One colour for each variant of a page, and grey for the reference rows.
pub(crate) struct Palette<'a>(Vec<&'a str>);

impl<'a> Palette<'a> {
    pub(crate) fn of(records: &[&'a Record]) -> Self {
        let rows = records.iter().flat_map(|record| &record.rows);
        Self(distinct(rows.filter(|row| row.role == Role::Variant).map(|row| row.solver.as_str())))
    }

    fn colour(&self, solver: &str) -> RGBColor {
        self.0
            .iter()
            .position(|&name| {
                name == solver || solver.split_once('@').is_some_and(|it| it.0 == name)
            })
            .map_or(REFERENCE, |index| VARIANTS[index % VARIANTS.len()])
    }
}

type Plot<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// A chart with this title, drawn by `draw`.
fn chart(title: &str, height: u32, draw: impl FnOnce(&Plot<'_>) -> Drawn) -> String {
    let mut svg = String::new();
    let canvas = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    let drawn = || -> Drawn {
        canvas.fill(&PAPER)?;
        canvas.draw(&Text::new(shortened(title, 80), (16, 22), font(20, INK, HPos::Left)))?;
        draw(&canvas)?;
        canvas.present()
    };
    drawn().expect("drawing into a string does not fail");
    drop(canvas);
    themed(&svg)
}

/// An SVG document with the dark theme, by which it is also known again.
pub(crate) fn themed(svg: &str) -> String {
    svg.replacen('>', &format!(">\n{DARK_THEME}"), 1)
}

/// Round numbers that enclose some `values`, for a logarithmic axis: 1, 2, 5, 10, or only powers of ten for a wide range.
fn round_values(values: impl Iterator<Item = f64> + Clone) -> Vec<f64> {
    let low = values.clone().reduce(f64::min).unwrap_or(1.0);
    let high = values.reduce(f64::max).unwrap_or(1.0);
    let steps: &[f64] = if high / low > 2_000.0 { &[1.0] } else { &[1.0, 2.0, 5.0] };
    let powers = low.log10().floor() as i32 - 1..=high.log10().ceil() as i32 + 1;
    let all: Vec<_> =
        powers.flat_map(|power| steps.iter().map(move |step| step * 10_f64.powi(power))).collect();
    all[all.partition_point(|&it| it < low) - 1..=all.partition_point(|&it| it <= high)].to_vec()
}

fn font(size: u32, colour: RGBColor, anchor: HPos) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&colour).pos(Pos::new(anchor, VPos::Center))
}

/// A label that cannot run into its neighbour.
fn shortened(label: &str, most: usize) -> String {
    let label = plain(label);
    if label.chars().count() <= most {
        label
    } else {
        label.chars().take(most - 1).chain(['…']).collect()
    }
}
