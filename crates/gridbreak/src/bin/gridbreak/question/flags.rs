//! The flags that say how to move, and the parsers of numbers that flags take.

use std::path::PathBuf;

use gridbreak::Symbols;
use gridbreak::surface::{Lengths, Rules, Step};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Moving", group = clap::ArgGroup::new("diagonals").multiple(true))]
pub(crate) struct RuleFlags {
    /// Step to eight neighbours. A diagonal step costs √2 times a straight one, or LENGTH times
    #[arg(long, value_name = "LENGTH", num_args = 0..=1, require_equals = true, default_missing_value = "1.4142135623730951", value_parser = length, group = "diagonals")]
    diagonal: Option<f64>,
    /// Move in any direction, for true distances and straight routes. With eight neighbours a distance is up to 8% too long
    #[arg(long, group = "diagonals")]
    any_angle: bool,
    /// Let a diagonal step pass a wall; otherwise both cells beside it must be open
    #[arg(long, requires = "diagonals")]
    cut_corners: bool,
    /// What a step costs [default: enter]
    #[arg(long, value_enum)]
    step: Option<Price>,
    /// Answer each query of this Moving AI .scen file, by that benchmark's rules: open cells cost 1, diagonals √2, and no corner is cut
    #[arg(long, value_name = "FILE", conflicts_with_all = ["diagonal", "any_angle", "cut_corners", "step", "from", "to", "start", "goal", "door", "cost", "charge_start"])]
    pub(crate) scenario: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Price {
    /// The cost of the cell entered
    Enter,
    /// The mean of both cells, as in GIS
    Mean,
}

impl RuleFlags {
    pub(crate) fn rules(&self) -> Rules {
        let step = if self.step == Some(Price::Mean) { Step::Mean } else { Step::Enter };
        Rules {
            diagonal: self.diagonal,
            cuts_corners: self.cut_corners,
            step,
            any_angle: self.any_angle,
        }
    }
}

pub(crate) fn cost(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().parse().ok().filter(|cost: &f64| *cost >= 0.0 && cost.is_finite());
    number.ok_or("a cost is a number from 0 up, such as 5 or 0.25")
}

fn length(text: &str) -> Result<f64, &'static str> {
    if ["4", "8"].contains(&text.trim()) {
        return Err(
            "this is a diagonal's length, and not a count of neighbours: pass --diagonal alone for eight, and leave it out for four; for that length, add .0",
        );
    }
    cost(text)
        .ok()
        .filter(|length| (Lengths::SHORTEST..=Lengths::LONGEST).contains(length))
        .ok_or("a length is a number above 0, from 1e-150 to 1e150, such as 1 or 1.5")
}

/// `CHARS=N`, where the characters may include `=`.
pub(crate) fn symbols_and_cost(text: &str) -> Result<(Symbols, f64), String> {
    let (symbols, number) = text
        .rsplit_once('=')
        .filter(|(symbols, _)| !symbols.is_empty())
        .ok_or("write the characters, = and their cost, as in ~=5")?;
    Ok((symbols.parse().map_err(|error| format!("{error}"))?, cost(number)?))
}
