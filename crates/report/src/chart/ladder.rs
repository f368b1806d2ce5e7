use plotters::prelude::{Circle, Color, PathElement, Text};
use plotters::style::text_anchor::HPos;

use super::{INK, Palette, RULE, WIDTH, chart, font, round_values, shortened};
use crate::text::{duration, times};

const LEFT: i32 = 160;
const RIGHT: i32 = WIDTH as i32 - 190;
const TOP: i32 = 72;
const ROW: i32 = 28;

/// One row of the chart.
pub(crate) struct Rung<'a> {
    pub(crate) name: &'a str,
    pub(crate) time_ns: f64,
    /// Its speed as a multiple of the best rung before it.
    pub(crate) gain: Option<f64>,
}

/// A dot for each time, on a logarithmic axis, so that equal gains are equal steps to the left.
pub(crate) fn ladder(title: &str, axis: &str, rungs: &[Rung<'_>], palette: &Palette<'_>) -> String {
    let bottom = TOP + ROW * rungs.len() as i32;
    let rules = round_values(rungs.iter().map(|rung| rung.time_ns));
    let (low, high) = (rules[0], rules[rules.len() - 1]);
    let across = |time: f64| LEFT + (f64::from(RIGHT - LEFT) * (time / low).log(high / low)) as i32;
    let columns = [RIGHT + 95, RIGHT + 170];
    chart(title, bottom as u32 + 62, |canvas| {
        let write =
            |text: String, at, anchor| canvas.draw(&Text::new(text, at, font(15, INK, anchor)));
        for (number, &time) in rules.iter().enumerate() {
            canvas.draw(&PathElement::new([(across(time), TOP), (across(time), bottom)], RULE))?;
            if number % rules.len().div_ceil(7) == 0 {
                let label = duration(time).replace(".00 ", " ").replace(".0 ", " ");
                write(label, (across(time), bottom + 14), HPos::Center)?;
            }
        }
        for (heading, right) in ["time", "gain"].into_iter().zip(columns) {
            write(heading.into(), (right, TOP - 12), HPos::Right)?;
        }
        for (middle, rung) in (0..).map(|row| TOP + row * ROW + ROW / 2).zip(rungs) {
            write(shortened(rung.name, 18), (LEFT - 10, middle), HPos::Right)?;
            canvas.draw(&PathElement::new([(LEFT, middle), (RIGHT, middle)], RULE))?;
            canvas.draw(&Circle::new(
                (across(rung.time_ns), middle),
                7,
                palette.colour(rung.name).filled(),
            ))?;
            write(duration(rung.time_ns), (columns[0], middle), HPos::Right)?;
            write(rung.gain.map(times).unwrap_or_default(), (columns[1], middle), HPos::Right)?;
        }
        write(shortened(axis, 90), (LEFT, bottom + 42), HPos::Left)
    })
}
