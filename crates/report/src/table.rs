//! One table, for the terminal or for Markdown.

use unicode_width::UnicodeWidthStr;

pub(crate) struct Table {
    /// The heading, then the rows.
    rows: Vec<Vec<String>>,
    /// The columns that hold numbers, and so align to the right.
    numbers: std::ops::Range<usize>,
}

impl Table {
    pub(crate) fn new<T: Into<String>>(
        heading: impl IntoIterator<Item = T>,
        numbers: std::ops::Range<usize>,
    ) -> Self {
        Self { rows: vec![heading.into_iter().map(Into::into).collect()], numbers }
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }

    pub(crate) fn has_rows(&self) -> bool {
        self.rows.len() > 1
    }

    pub(crate) fn for_terminal(&self) -> String {
        let width = |column: usize| {
            self.rows.iter().filter_map(|row| Some(row.get(column)?.width())).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..self.rows[0].len()).map(width).collect();
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
                let padding = " ".repeat(width - cell.width());
                if self.numbers.contains(&column) {
                    padding + cell
                } else {
                    cell.clone() + &padding
                }
            });
            format!("  {}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
        };
        self.rows.iter().map(line).collect()
    }

    pub(crate) fn for_markdown(&self) -> String {
        let line = |row: &[String]| format!("| {} |\n", row.join(" | "));
        let rule: String = (0..self.rows[0].len())
            .map(|column| if self.numbers.contains(&column) { "|--:" } else { "|---" })
            .collect();
        line(&self.rows[0])
            + &rule
            + "|\n"
            + &self.rows[1..].iter().map(|row| line(row)).collect::<String>()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn wide_characters_line_up() {
        let mut table = super::Table::new(["file", "time"], 1..2);
        table.row(["탈옥.in".into(), "5".into()]);
        assert_eq!(table.for_terminal(), "  file     time\n  탈옥.in     5\n");
    }
}
