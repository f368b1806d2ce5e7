//! Some searches side by side, as a picture that plays in a loop.
//!
//! Time is cut into *frames*. Each panel has a path for the cells that its search visits in a frame, which SMIL shows
//! from then on. So there is no script, and a viewer that cannot animate shows the end.

use std::fmt::Write;
use std::time::Duration;

use gridbreak_core::words::counted;
use gridbreak_core::{Case, Cell, Plan, Point, Size, Tiling, VisitLog};

use super::cells::{WALL, hex};
use super::{INK, LINE, MARGIN, document, marks};
use crate::scene::Scene;
use crate::words::plain_name;

/// The slowest search takes so many frames, and then the end is held for some more.
const FRAMES: usize = 80;
const HELD: usize = 25;
const FRAMES_A_SECOND: f64 = 10.0;
const PANEL: f64 = 256.0;
const JUST_VISITED: &str = "#e69f00";

/// One search to play back.
#[derive(Clone, Copy, Debug)]
pub struct Playback<'a> {
    /// The solver's name.
    pub name: &'a str,
    /// How long the search takes when it is not traced.
    pub time: Duration,
    /// Its visits.
    pub log: &'a VisitLog,
    /// Its tiles, if it has any.
    pub tiling: Option<Tiling>,
}

/// The `searches` of a `case` on one clock, as an SVG document. Each shows the `plan` when it has finished.
pub fn animation(case: &Case, plan: Option<&Plan>, searches: &[Playback<'_>]) -> String {
    let size = case.grid().size();
    let scale = PANEL / size.width().max(size.height()) as f64;
    let (width, height) = (size.width() as f64 * scale, size.height() as f64 * scale);
    let across = if searches.len() == 4 { 2 } else { searches.len().clamp(1, 3) };
    let (step_x, step_y) = (PANEL + MARGIN, height + 2.0 * LINE + MARGIN);
    let slowest = searches.iter().map(|it| it.time).max().unwrap_or_default();

    let cells_of = |kind| runs(size.points().filter(|&it| case.grid().get(it) == Some(kind)));
    let mut body = format!(
        "<defs><g id=\"cells\"><path d=\"{}\" stroke=\"#000\" stroke-opacity=\".25\"/><path d=\"{}\" stroke=\"{}\"/></g>\n\
         <g id=\"ends\">{}</g><g id=\"answer\">{}</g></defs>\n",
        cells_of(Cell::Door),
        cells_of(Cell::Wall),
        hex(WALL),
        marks::draw(&Scene::answer(case, None), scale),
        marks::draw(&Scene::answer(case, plan), scale),
    );
    for (index, search) in searches.iter().enumerate() {
        let left = MARGIN + step_x * (index % across) as f64;
        let top = MARGIN + LINE + 4.0 + step_y * (index / across) as f64;
        let frames =
            (FRAMES as f64 * search.time.div_duration_f64(slowest)).max(1.0).ceil() as usize;
        let at_end = switch("visibility", &[(0, "hidden"), (frames, "visible")]);
        let _ = write!(
            body,
            "<g transform=\"translate({left} {top})\">\n\
             <text y=\"-8\" font-weight=\"bold\">{name}</text>\n\
             <text x=\"{PANEL}\" y=\"-8\" text-anchor=\"end\">{visits} in {time:.1} µs{at_end}</text>\n\
             <g transform=\"scale({scale})\" fill=\"none\">\n{visited}<use href=\"#cells\"/>{tiles}</g>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"none\" stroke=\"#8c959f\"/>\n\
             <use href=\"#ends\"/><use href=\"#answer\">{at_end}</use>\n{bar}</g>\n",
            name = plain_name(search.name),
            visits = counted(search.log.visits().len(), "visit"),
            time = search.time.as_secs_f64() * 1e6,
            visited = visited(size, search.log, frames),
            tiles = search.tiling.map(|it| borders(size, it, scale)).unwrap_or_default(),
            bar = time_bar(frames, height + 6.0),
        );
    }
    let bottom = MARGIN + step_y * searches.len().div_ceil(across) as f64;
    let _ =
        writeln!(body, "<text x=\"{MARGIN}\" y=\"{bottom}\">One clock. Doors are darker.</text>");
    document(MARGIN + step_x * across as f64, (bottom + MARGIN).ceil(), &body)
}

/// A path for each of some `frames`, with the cells that are visited in it.
fn visited(size: Size, log: &VisitLog, frames: usize) -> String {
    let mut svg = String::new();
    for frame in 0..frames {
        let [first, end] = [frame, frame + 1].map(|it| it * log.visits().len() / frames);
        let mut is_visited = vec![false; size.cells()];
        for &group in &log.visits()[first..end] {
            log.group(group).iter().for_each(|&cell| is_visited[cell as usize] = true);
        }
        let path = runs(size.points().zip(is_visited).filter(|it| it.1).map(|it| it.0));
        if !path.is_empty() {
            let shade =
                colorous::BLUES.eval_continuous(0.25 + 0.45 * (frame + 1) as f64 / frames as f64);
            let shade = hex(shade.into_array());
            // Chromium animates a stroke only between colours, and `none` is not one.
            let stages =
                switch("stroke", &[(0, "transparent"), (frame, JUST_VISITED), (frame + 1, &shade)]);
            let _ = writeln!(svg, "<path d=\"{path}\" stroke=\"{shade}\">{stages}</path>");
        }
    }
    svg
}

/// Path data for some `cells` in row order: a line through each run of them, which a stroke of 1 fills.
fn runs(cells: impl Iterator<Item = Point>) -> String {
    let cells = Vec::from_iter(cells);
    let (mut data, mut pen) = (String::new(), None);
    for run in cells.chunk_by(|a, b| b.y == a.y && b.x == a.x + 1) {
        let Point { x, y } = run[0];
        let _ = match pen {
            Some(Point { x: from, y: row }) => {
                write!(data, "m{} {}", x as isize - from as isize, y - row)
            }
            None => write!(data, "M{x} {y}.5"),
        };
        let _ = write!(data, "h{}", run.len());
        pen = Some(Point::new(x + run.len(), y));
    }
    data
}

fn borders(size: Size, Tiling { side, offset }: Tiling, scale: f64) -> String {
    let (width, height) = (size.width(), size.height());
    let upright = (side - offset.x..width).step_by(side).map(|x| format!("M{x} 0v{height}"));
    let level = (side - offset.y..height).step_by(side).map(|y| format!("M0 {y}h{width}"));
    let data: String = upright.chain(level).collect();
    format!("<path d=\"{data}\" stroke=\"{INK}\" stroke-width=\"{:.2}\"/>", 1.5 / scale)
}

/// A bar that grows for so many `frames`. Its length is then the search's time.
fn time_bar(frames: usize, top: f64) -> String {
    let length = PANEL * frames as f64 / FRAMES as f64;
    let growth = animate(
        "width",
        &format!("0;{length};{length}"),
        &format!("0;{};1", moment(frames)),
        "linear",
    );
    format!("<rect y=\"{top}\" width=\"{length}\" height=\"6\" fill=\"{INK}\">{growth}</rect>\n")
}

/// Gives an `attribute` each of some values, from a frame on.
fn switch(attribute: &str, values: &[(usize, &str)]) -> String {
    let (moments, values): (Vec<_>, Vec<_>) =
        values.iter().map(|&(frame, value)| (moment(frame), value)).unzip();
    animate(attribute, &values.join(";"), &moments.join(";"), "discrete")
}

fn animate(attribute: &str, values: &str, moments: &str, mode: &str) -> String {
    let seconds = (FRAMES + HELD) as f64 / FRAMES_A_SECOND;
    format!(
        "<animate attributeName=\"{attribute}\" values=\"{values}\" keyTimes=\"{moments}\" calcMode=\"{mode}\" dur=\"{seconds}s\" repeatCount=\"indefinite\"/>"
    )
}

/// The share of the loop at which a `frame` starts.
fn moment(frame: usize) -> String {
    format!("{:.3}", frame as f64 / (FRAMES + HELD) as f64)
}
