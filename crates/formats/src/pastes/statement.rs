//! What stands between bracketed grids, as LeetCode, Python and NumPy write it.

use crate::cells::legend::Legend;
use crate::text::line::Line;

/// The most characters in a label such as `Input: grid = np.array(`.
const LONGEST_LABEL: usize = 64;
/// The words that start LeetCode's commentary.
const COMMENTARY: [&str; 4] = ["output", "expected", "explanation", "constraints"];

/// The text up to the next bracket, or the end of the line.
#[derive(Debug)]
pub(crate) struct Statement {
    /// In lower case, without white space.
    pub(crate) label: String,
    /// The first name that is given a value, as typed.
    pub(crate) name: Option<String>,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A list opens at this column.
    List(usize),
    /// `grid =`, whose value is on the next line.
    Label,
    /// `k = 2`.
    Parameter,
    /// `Output: 3`, and the like.
    Commentary,
    Other,
}

impl Statement {
    pub(crate) fn of(symbols: impl Iterator<Item = (usize, char)>) -> Self {
        let mut symbols = symbols.peekable();
        let (mut text, mut length) = (String::new(), 0);
        while let Some((_, symbol)) =
            symbols.next_if(|&(_, it)| it != '[' && length < LONGEST_LABEL)
        {
            text.push(symbol);
            length += usize::from(!symbol.is_whitespace());
        }
        let label = text.split_whitespace().collect::<String>().to_lowercase();
        let bracket = symbols.next_if(|&(_, symbol)| symbol == '[').map(|(column, _)| column);
        let after = symbols.map(|(_, symbol)| symbol).find(|symbol| !symbol.is_whitespace());
        let name = text.split_once('=').and_then(|(before, _)| {
            let name =
                before.trim_end().rsplit(|it: char| !it.is_alphanumeric() && it != '_').next();
            name.filter(|name| name.starts_with(char::is_alphabetic)).map(str::to_owned)
        });

        // A call such as `np.array(` is no part of the label's own form.
        let is_name = |symbol: char| symbol.is_alphanumeric() || matches!(symbol, '.' | '_');
        let form = label.strip_suffix('(').map_or(&*label, |call| call.trim_end_matches(is_name));
        let is_assigned = form.starts_with(char::is_alphabetic) && form.ends_with('=');
        // A title such as `[Sample 1]` or `Scores: [1]` opens no list.
        let is_list = match after {
            Some(symbol) if symbol.is_alphabetic() => false,
            _ if form.is_empty() || is_assigned || form == "input:" => true,
            _ => form.ends_with(':') && after == Some('['),
        };
        let kind = match bracket {
            _ if COMMENTARY.iter().any(|word| label.starts_with(word)) => Kind::Commentary,
            _ if name.is_some() && form.matches('=').count() > 1 => Kind::Parameter,
            Some(column) if is_list => Kind::List(column),
            None if is_assigned => Kind::Label,
            _ if name.is_some() => Kind::Parameter,
            _ => Kind::Other,
        };
        Self { label, name, kind }
    }

    /// The kind of statement on the first `line` of a text, whose signs may be cells.
    pub(crate) fn at_top(line: &Line, legend: &Legend) -> Kind {
        let are_cells = legend.has('[') || legend.has('=') && !line.text.contains('[');
        if are_cells || row_in_brackets(line).is_some() {
            Kind::Other
        } else {
            Self::of(line.symbols()).kind
        }
    }

    /// Whether it opens a list, or promises one on the next line.
    pub(crate) fn is_assignment(&self) -> bool {
        matches!(self.kind, Kind::List(_) | Kind::Label)
    }

    /// Why nothing may follow from it, if it is a value beside the grid.
    pub(crate) fn as_parameter(&self) -> Option<String> {
        let name = self.name.as_ref()?;
        Some(format!("`{name}` is a parameter of another problem: only the grid can be read"))
    }
}

/// What is between the brackets, if `line` is one row as a program prints it: `[0, 1]`, or
/// `['.', '#']`. A string of several cells is a row in itself, so a list of those is not.
pub(crate) fn row_in_brackets(line: &Line) -> Option<&str> {
    let row = line.text.trim().trim_end_matches(',').strip_prefix('[')?.strip_suffix(']')?;
    let has_rows =
        row.split(['"', '\'']).skip(1).step_by(2).any(|string| string.chars().count() > 1);
    (!has_rows && !row.contains(['[', ']']) && !row.trim().is_empty()).then_some(row)
}
