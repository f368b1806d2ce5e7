//! A scene as text. Every mark has its own symbol, so colour only helps.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use gridbreak_core::{Cell, Distances, Point};

use crate::reals::short;
use crate::scene::{Panel, PanelKind, Scene};

const DIM: Style = Style::new().dimmed();
const ROUTE: (char, Style) = ('o', AnsiColor::Cyan.on_default().bold());
const OPENED: (char, Style) = ('X', AnsiColor::Yellow.on_default().bold().invert());
const PIN: Style = AnsiColor::Magenta.on_default().bold().invert();

impl Scene {
    /// The columns that [`write_text`](Self::write_text) needs for the grid.
    pub fn columns(&self) -> usize {
        self.grid.size().width() * if self.shows_costs() { self.digits() + 2 } else { 1 }
    }

    /// Writes the drawing, its legend and the summary, with ANSI colours.
    ///
    /// If there are `columns` to spare, it spaces the cells out so that they look square.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_text(&self, out: &mut impl Write, columns: usize) -> io::Result<()> {
        let (size, marks, digits) = (self.grid.size(), self.marks(), self.digits());
        let costliest = self.costliest_door();
        let gap = if self.shows_costs() || 2 * size.width() <= columns { " " } else { "" };
        for panel in &self.panels {
            let ninths = self.is_in_ninths().then(|| in_ninths(panel));
            let panel = ninths.as_ref().unwrap_or(panel);
            if !panel.title.is_empty() {
                writeln!(out, "{}", panel.title)?;
            }
            for (y, marks) in marks.chunks(size.width()).enumerate() {
                let cells = marks
                    .iter()
                    .enumerate()
                    .map(|(x, &mark)| self.cell(panel, Point::new(x, y), mark, digits, costliest));
                writeln!(out, "{}", cells.collect::<Vec<_>>().join(gap).trim_end())?;
            }
            writeln!(out)?;
        }
        writeln!(out, "{}", self.legend())?;
        self.summary().iter().try_for_each(|line| writeln!(out, "{line}"))
    }

    fn is_in_ninths(&self) -> bool {
        !matches!(self.numbers, PanelKind::Costs)
    }

    fn digits(&self) -> usize {
        if self.is_in_ninths() {
            return 1;
        }
        self.panels
            .iter()
            .filter_map(Panel::range)
            .map(|(_, highest)| highest.to_string().len())
            .max()
            .unwrap_or(1)
    }

    /// The symbol that each cell is marked with, row by row.
    fn marks(&self) -> Vec<Option<char>> {
        let size = self.grid.size();
        let routes = self.routes.iter().flatten().map(|&point| (point, ROUTE.0));
        let opened = self.opened.iter().map(|&point| (point, OPENED.0));
        let pins = self.pins.iter().map(|&(point, pin)| (point, pin.symbol()));
        let mut marks = vec![None; size.cells()];
        for (point, symbol) in routes.chain(opened).chain(pins) {
            marks[point.y * size.width() + point.x] = Some(symbol);
        }
        marks
    }

    fn cell(
        &self,
        panel: &Panel,
        point: Point,
        mark: Option<char>,
        digits: usize,
        costliest: Option<u32>,
    ) -> String {
        let cell = self.grid.get(point);
        let style = match mark {
            Some(symbol) => [ROUTE, OPENED]
                .into_iter()
                .find(|&(other, _)| other == symbol)
                .map_or(PIN, |(_, style)| style),
            None if cell == Some(Cell::Wall) => DIM,
            None => Style::new(),
        };
        let text: String = match (&panel.costs, cell) {
            (None, Some(Cell::Floor)) => mark.unwrap_or('.').into(),
            (None, Some(Cell::Door)) => {
                mark.unwrap_or_else(|| door(self.grid.cost(point), costliest)).into()
            }
            (None, _) => mark.unwrap_or('*').into(),
            (Some(costs), _) => {
                let missing = if cell == Some(Cell::Wall) { "*" } else { "-" };
                let cost = costs.get(point).map_or(missing.into(), |cost| cost.to_string());
                format!(
                    "{cost:>digits$}{}",
                    mark.unwrap_or(if cell == Some(Cell::Door) { '#' } else { ' ' })
                )
            }
        };
        // Padding stays outside the style, where the end of a line can be trimmed.
        let ink = text.trim_end();
        format!("{style}{ink}{style:#}{}", &text[ink.len()..])
    }

    fn legend(&self) -> String {
        let entry = |(symbol, style): (char, Style), meaning: &str| {
            format!("{style}{symbol}{style:#} {meaning}")
        };
        let mut entries: Vec<_> =
            self.kinds_of_pin().map(|pin| entry((pin.symbol(), PIN), pin.meaning())).collect();
        entries.extend(self.routes.first().map(|_| entry(ROUTE, "route")));
        if let Some(reals) = self.reals() {
            let [low, high] = reals.range.map(short);
            entries.extend([
                format!("1-9 from {low} to {high} {}", reals.unit()),
                entry(('*', DIM), "wall"),
            ]);
            entries.extend(reals.is_field.then(|| "- not reached".into()));
            return entries.join("   ");
        }
        entries.extend(self.routes.first().map(|_| entry(OPENED, "opened door")));
        entries.extend([
            match self.costliest_door().filter(|_| !self.shows_costs()) {
                None => "# door".into(),
                Some(costliest @ ..=9) => format!("1-{costliest} a door's cost"),
                Some(costliest) => format!("1-9 a door's cost, in ninths of {costliest}"),
            },
            entry(('*', DIM), "wall"),
            if self.shows_costs() { format!("- {}", self.missing()) } else { ". floor".into() },
        ]);
        entries.extend(
            self.is_in_ninths()
                .then(|| "1-9 from first to last, or from least to most often".into()),
        );
        entries.join("   ")
    }
}

/// A door: `#` where all cost 1, and otherwise its cost, scaled down to one digit if need be.
fn door(cost: Option<u32>, costliest: Option<u32>) -> char {
    let digit = cost.zip(costliest).map(|(cost, costliest)| (9 * cost).div_ceil(costliest.max(9)));
    digit.and_then(|digit| char::from_digit(digit, 10)).unwrap_or('#')
}

/// The panel with its numbers scaled down to one digit.
fn in_ninths(panel: &Panel) -> Panel {
    let (mut scaled, highest) =
        (panel.clone(), panel.range().map_or(9, |(_, highest)| highest.max(9)));
    if let Some(costs) = &mut scaled.costs {
        let numbers = costs
            .overwrite(costs.size())
            .iter_mut()
            .filter(|number| **number != Distances::UNREACHED);
        numbers
            .for_each(|number| *number = (9 * u64::from(*number)).div_ceil(highest.into()) as u32);
    }
    scaled
}
