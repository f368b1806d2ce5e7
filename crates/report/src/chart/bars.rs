use plotters::prelude::{Color, Rectangle, Text};
use plotters::style::text_anchor::HPos;

use super::{INK, Palette, WIDTH, chart, font, shortened};
use crate::text::duration;

const LEFT: i32 = 160;
const TOP: i32 = 48;
const ROW: i32 = 30;

/// A bar from zero for each solver's time, with that time at its end.
pub(crate) fn bars(
    title: &str,
    axis: &str,
    times: &[(&str, f64)],
    palette: &Palette<'_>,
) -> String {
    let bottom = TOP + ROW * times.len() as i32;
    let scale = f64::from(WIDTH as i32 - LEFT - 80)
        / times.iter().map(|&(_, time)| time).fold(f64::MIN_POSITIVE, f64::max);
    chart(title, bottom as u32 + 36, |canvas| {
        for (top, &(solver, time)) in (0..).map(|row| TOP + row * ROW).zip(times) {
            let (right, middle) = (LEFT + 1 + (time * scale) as i32, top + ROW / 2 - 2);
            canvas.draw(&Text::new(
                shortened(solver, 18),
                (LEFT - 10, middle),
                font(16, INK, HPos::Right),
            ))?;
            canvas.draw(&Rectangle::new(
                [(LEFT, top), (right, top + ROW - 6)],
                palette.colour(solver).filled(),
            ))?;
            canvas.draw(&Text::new(
                duration(time),
                (right + 8, middle),
                font(16, INK, HPos::Left),
            ))?;
        }
        canvas.draw(&Text::new(shortened(axis, 80), (LEFT, bottom + 14), font(15, INK, HPos::Left)))
    })
}
