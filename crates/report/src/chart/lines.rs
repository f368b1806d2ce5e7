use plotters::prelude::{
    BindKeyPoints, ChartBuilder, Circle, Color, IntoFont, IntoLogRange, LineSeries, Rectangle, Text,
};
use plotters::style::text_anchor::HPos;

use super::{INK, Palette, RULE, chart, font, round_values, shortened};
use crate::text::{count, distinct, listed};

pub(crate) struct Series<'a> {
    pub(crate) solver: &'a str,
    pub(crate) points: Vec<Dot>,
}

#[derive(Clone, Copy)]
pub(crate) struct Dot {
    pub(crate) place: i32,
    pub(crate) value: f64,
    /// Whether it leads at its place, alone or not. It is then drawn larger.
    pub(crate) leads: bool,
}

/// A line for each solver, against a logarithmic vertical axis.
pub(crate) struct Lines<'a> {
    pub(crate) title: String,
    pub(crate) across: &'a str,
    pub(crate) up: &'a str,
    /// The labelled places on the horizontal axis.
    pub(crate) ticks: Vec<(i32, String)>,
    pub(crate) series: Vec<Series<'a>>,
    /// A place that gets an upright line, and its label.
    pub(crate) mark: Option<(i32, &'a str)>,
}

impl Lines<'_> {
    /// A sentence on the large dots, a stretch at a time: "From 0 to 70, a is fastest. At 90, a and b are level."
    pub(crate) fn leaders(&self, label: impl Fn(i32) -> String) -> String {
        let mut places =
            distinct(self.series.iter().flat_map(|it| &it.points).map(|dot| dot.place));
        places.sort_unstable();
        let at = |place: i32| {
            let leads =
                |it: &&Series<'_>| it.points.iter().any(|dot| dot.place == place && dot.leads);
            (
                self.series.iter().filter(leads).map(|it| it.solver.to_owned()).collect::<Vec<_>>(),
                label(place),
            )
        };
        let stretch = |run: &[(Vec<String>, String)]| {
            let place = match run {
                [(_, first), .., (_, last)] => format!("From {first} to {last}"),
                _ => format!("At {}", run[0].1),
            };
            let verb = if run[0].0.len() > 1 { "are level" } else { "is fastest" };
            format!("{place}, {} {verb}.", listed(&run[0].0, "and"))
        };
        let leads: Vec<_> = places.into_iter().map(at).collect();
        let stretches: Vec<_> = leads.chunk_by(|a, b| a.0 == b.0).map(stretch).collect();
        format!("A large dot marks the lead. {}", stretches.join(" "))
    }
    pub(crate) fn draw(&self, palette: &Palette<'_>) -> String {
        // In hundredths of a tick, to leave a margin at both ends.
        let places: Vec<_> = self.ticks.iter().map(|(place, _)| 100 * place).collect();
        let (first, last) =
            (places.iter().min().copied().unwrap_or(0), places.iter().max().copied().unwrap_or(0));
        let margin = ((last - first) / 20).max(1);
        let rules = round_values(self.series.iter().flat_map(|it| &it.points).map(|dot| dot.value));
        let (low, high) = (rules[0], rules[rules.len() - 1]);
        chart(&self.title, 380, |canvas| {
            let mut plot = ChartBuilder::on(canvas)
                .margin_top(48)
                .margin_left(12)
                .margin_right(140)
                .margin_bottom(8)
                .x_label_area_size(48)
                .y_label_area_size(84)
                .build_cartesian_2d(
                    (first - margin..last + margin).with_key_points(places),
                    (low..high).log_scale().with_key_points(rules),
                )?;
            let tick = |place: &i32| {
                self.ticks
                    .iter()
                    .find(|(at, _)| 100 * at == *place)
                    .map(|(_, label)| shortened(label, 12))
                    .unwrap_or_default()
            };
            plot.configure_mesh()
                .x_desc(self.across)
                .y_desc(self.up)
                .x_label_formatter(&tick)
                .y_label_formatter(&|&value| {
                    if value < 1.0 {
                        format!("{}", (value * 1e6).round() / 1e6)
                    } else {
                        count(value)
                    }
                })
                .label_style(("sans-serif", 15).into_font().color(&INK))
                .axis_style(INK)
                .bold_line_style(RULE)
                .light_line_style(RULE)
                .draw()?;
            if let Some((place, label)) = self.mark {
                let ends = [(100 * place, low), (100 * place, high)];
                plot.draw_series(LineSeries::new(ends, INK))?;
                let (left, bottom) = plot.backend_coord(&ends[0]);
                canvas.draw(&Text::new(
                    label,
                    (left + 6, bottom - 12),
                    font(15, INK, HPos::Left),
                ))?;
            }
            for (row, Series { solver, points }) in (0..).zip(&self.series) {
                let (colour, at) =
                    (palette.colour(solver), |dot: &Dot| (100 * dot.place, dot.value));
                plot.draw_series(LineSeries::new(points.iter().map(at), colour.stroke_width(2)))?;
                plot.draw_series(points.iter().map(|dot| {
                    Circle::new(at(dot), if dot.leads { 6 } else { 3 }, colour.filled())
                }))?;
                let middle = 60 + 24 * row;
                canvas.draw(&Rectangle::new(
                    [(636, middle - 3), (654, middle + 3)],
                    colour.filled(),
                ))?;
                canvas.draw(&Text::new(
                    shortened(solver, 12),
                    (662, middle),
                    font(16, INK, HPos::Left),
                ))?;
            }
            Ok(())
        })
    }
}
