//! A page while it is being written.

use crate::chart::Palette;
use crate::table::Table;
use crate::text::markdown;

pub(super) struct PageDraft<'a> {
    pub(super) markdown: String,
    pub(super) charts: Vec<(String, String)>,
    pub(super) palette: Palette<'a>,
}

impl PageDraft<'_> {
    /// Adds a heading or a paragraph.
    pub(super) fn say(&mut self, block: impl AsRef<str>) {
        self.markdown.extend([block.as_ref().trim_end(), "\n\n"]);
    }

    pub(super) fn table(&mut self, table: &Table) {
        self.say(table.for_markdown());
    }

    /// Adds a chart, and under it a sentence on what it shows.
    pub(super) fn chart(&mut self, subject: &str, svg: String, finding: &str) {
        let image = self.image(subject, svg);
        self.say(image);
        self.say(markdown(finding));
    }

    /// Keeps a picture in a file named after its `subject`, and returns the Markdown that shows it.
    pub(super) fn image(&mut self, subject: &str, svg: String) -> String {
        let words: Vec<_> = subject
            .split(|symbol: char| !symbol.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let mut name: String = words.join("-").to_lowercase().chars().take(80).collect();
        while self.charts.iter().any(|(taken, _)| *taken == format!("{name}.svg")) {
            name.push('_');
        }
        self.charts.push((format!("{name}.svg"), svg));
        format!("![{}]({name}.svg)", markdown(subject))
    }
}
