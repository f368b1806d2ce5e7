use plotters::prelude::{BLACK, Color, RGBColor, Rectangle, Text, WHITE};
use plotters::style::text_anchor::HPos;

use gridbreak_core::words::counted;

use super::{INK, Palette, WIDTH, chart, font, shortened};
use crate::text::listed;

const LEFT: i32 = 160;
const TOP: i32 = 80;
const ROW: i32 = 28;

pub(crate) struct HeatCell {
    pub(crate) label: String,
    /// How dark it is, from 0 to 1.
    pub(crate) depth: f64,
    /// Whether it leads its row, alone or not. It is then framed.
    pub(crate) leads: bool,
}

/// A sentence that counts the framed squares.
pub(crate) fn winners(solvers: &[&str], rows: &[(String, Vec<Option<HeatCell>>)]) -> String {
    let mut wins = vec![0; solvers.len()];
    for (_, squares) in rows {
        let leaders = (0..).zip(squares).filter(|(_, it)| it.as_ref().is_some_and(|it| it.leads));
        if let [(only, _)] = leaders.collect::<Vec<(usize, _)>>()[..] {
            wins[only] += 1;
        }
    }
    let shared = rows.len() - wins.iter().sum::<usize>();
    let mut shares: Vec<_> = wins.into_iter().zip(solvers).filter(|&(wins, _)| wins > 0).collect();
    shares.sort_by_key(|&(wins, _)| std::cmp::Reverse(wins));
    let shares =
        Vec::from_iter(shares.into_iter().map(|(wins, solver)| format!("{solver} wins {wins}")));
    let ties = match shared {
        0 => String::new(),
        1 => " One has no clear winner.".into(),
        _ => format!(" The other {shared} have no clear winner."),
    };
    if shares.is_empty() {
        return "No row has a clear winner.".into();
    }
    format!("Of {}, {}.{ties}", counted(rows.len(), "row"), listed(&shares, "and"))
}

/// A row for each workload and a column for each solver.
pub(crate) fn heat_map(
    title: &str,
    caption: &str,
    solvers: &[&str],
    rows: &[(String, Vec<Option<HeatCell>>)],
    palette: &Palette<'_>,
) -> String {
    let bottom = TOP + ROW * rows.len() as i32;
    let width = (WIDTH as i32 - LEFT - 16) / solvers.len().max(1) as i32;
    chart(title, bottom as u32 + 40, |canvas| {
        for (left, solver) in (0..).map(|column| LEFT + column * width).zip(solvers) {
            canvas.draw(&Text::new(
                shortened(solver, 14),
                (left + width / 2, TOP - 22),
                font(16, INK, HPos::Center),
            ))?;
            canvas.draw(&Rectangle::new(
                [(left, TOP - 9), (left + width - 2, TOP - 4)],
                palette.colour(solver).filled(),
            ))?;
        }
        for (top, (name, squares)) in (0..).map(|row| TOP + row * ROW).zip(rows) {
            canvas.draw(&Text::new(
                shortened(name, 20),
                (LEFT - 10, top + ROW / 2),
                font(16, INK, HPos::Right),
            ))?;
            for (left, square) in (0..).map(|column| LEFT + column * width).zip(squares) {
                let Some(HeatCell { label, depth, leads }) = square else { continue };
                let depth = depth.clamp(0.0, 1.0);
                let shade = colorous::PURPLES.eval_continuous(0.05 + 0.9 * depth);
                canvas.draw(&Rectangle::new(
                    [(left, top), (left + width - 2, top + ROW - 2)],
                    RGBColor(shade.r, shade.g, shade.b).filled(),
                ))?;
                if *leads {
                    canvas.draw(&Rectangle::new(
                        [(left + 1, top + 1), (left + width - 3, top + ROW - 3)],
                        INK.stroke_width(2),
                    ))?;
                }
                let ink = if depth > 0.6 { WHITE } else { BLACK };
                canvas.draw(&Text::new(
                    label.as_str(),
                    (left + width / 2, top + ROW / 2),
                    font(15, ink, HPos::Center),
                ))?;
            }
        }
        canvas.draw(&Text::new(caption, (LEFT, bottom + 18), font(15, INK, HPos::Left)))
    })
}
