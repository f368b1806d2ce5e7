//! A row as fields. Each is a slice of its line, so an error about it knows its column.

use crate::cells::number;
use crate::text::quoting::held_length;
use crate::{Decimal, ReadOptions};

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// Nothing: the row is *bare*, and each character is a cell.
    None,
    /// Any run of white space.
    Space,
    /// `,`
    Comma,
    /// `;`
    Semicolon,
    /// One tab.
    Tab,
    /// `|`, as in a Markdown table.
    Bar,
}

impl Separator {
    /// The character that ends a field, where two in a row leave an empty one.
    pub(crate) fn mark(self) -> Option<char> {
        match self {
            Self::None | Self::Space => None,
            Self::Comma => Some(','),
            Self::Semicolon => Some(';'),
            Self::Tab => Some('\t'),
            Self::Bar => Some('|'),
        }
    }

    /// The separator of the row in `text`.
    pub(crate) fn of(text: &str, options: &ReadOptions) -> Self {
        if let Some(separator) = options.separator {
            return separator;
        }
        let legend = &options.legend;
        let wrapped = in_brackets(text).filter(|_| !legend.has('[') && !legend.has('('));
        let body = wrapped.unwrap_or(text).trim_end_matches([' ', '\t', ',', ';']).trim_start();
        if body.starts_with('|') && !legend.has('|') {
            return Self::Bar;
        }
        let parts_fields = |separator: &Self| {
            let symbol = separator.mark().unwrap_or(' ');
            let row = SeparatedRow { text: body, separator: *separator, is_open: false };
            // Tabs among spaces are only more white space.
            let is_spaced =
                |it: TextField<'_>| it.text.contains(' ') && !it.text.contains(char::is_alphabetic);
            body.contains(symbol)
                && !legend.has(symbol)
                && row.fields().nth(1).is_some()
                && (symbol != '\t' || !row.fields().any(is_spaced))
        };
        let commas_are_in_numbers = options.decimal == Some(Decimal::Comma) && !body.contains('"')
            || options.has_costs() && body.contains('\t') && body.split('\t').all(is_whole_field);
        let is_decimal = |kind: &Self| *kind == Self::Comma && commas_are_in_numbers;
        let kinds = [Self::Semicolon, Self::Comma, Self::Tab, Self::Space];
        kinds.into_iter().filter(|kind| !is_decimal(kind)).find(parts_fields).unwrap_or_else(|| {
            // A lone field is one cell if it is a number that cannot be a run of digits.
            let field = TextField::new(body);
            let is_set_off = field.is_quoted || body.len() < text.trim().len();
            let is_digits = field.text.bytes().all(|byte| byte.is_ascii_digit());
            let is_number = field.text.contains(|it: char| it.is_ascii_digit() || it == 'f')
                && number::parse_with(field.text, options.decimal.unwrap_or(Decimal::Point))
                    .is_some()
                && (!is_digits || options.has_costs() && is_set_off);
            match text.trim_end().ends_with(';') {
                _ if !is_number && wrapped.is_none() => Self::None,
                false if options.decimal != Some(Decimal::Comma) => Self::Comma,
                _ => Self::Semicolon,
            }
        })
    }
}

/// Whether a `field` has no comma, or is one number with its commas inside.
fn is_whole_field(field: &str) -> bool {
    let field = field.trim();
    !field.contains(',')
        || !field.starts_with(',')
            && !field.ends_with(',')
            && number::parse_loosely(field).is_some()
}

/// What is between the brackets, if `text` is one row as a program prints it: `[0, 1]`, or
/// `('.', '#')`. A string of several cells is a row in itself, so a list of those is not.
pub(crate) fn in_brackets(text: &str) -> Option<&str> {
    let has_rows =
        |row: &&str| row.split(['"', '\'']).skip(1).step_by(2).any(|it| it.chars().count() > 1);
    unwrapped(text).filter(|row| !has_rows(row))
}

/// What is between the brackets, if `text` is one list with none inside it.
fn unwrapped(text: &str) -> Option<&str> {
    let row = text.trim().strip_prefix(['[', '(', '{'])?;
    let row = row.trim_end_matches([',', ';']).strip_suffix([']', ')', '}'])?;
    let is_nested = row.contains(['[', ']', '{', ';']) || row.trim_start().starts_with('(');
    (!is_nested && !row.trim().is_empty()).then_some(row)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TextField<'a> {
    /// Without its padding and its quotes.
    pub(crate) text: &'a str,
    pub(crate) is_quoted: bool,
}

impl<'a> TextField<'a> {
    #[inline]
    pub(crate) fn new(padded: &'a str) -> Self {
        // One space alone may be a cell.
        let text = if padded.len() == 1 { padded } else { padded.trim_ascii() };
        match text.as_bytes() {
            [open @ (b'"' | b'\''), .., close] if open == close => {
                Self { text: &text[1..text.len() - 1], is_quoted: true }
            }
            _ => Self { text, is_quoted: false },
        }
    }

    pub(crate) fn is_blank(self) -> bool {
        self.text.trim().is_empty()
    }
}

/// A row whose cells are separated, without the brackets or bars around it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeparatedRow<'a> {
    text: &'a str,
    separator: Separator,
    /// Whether its separator also follows the last field, where it may stand for an empty one.
    pub(crate) is_open: bool,
}

impl<'a> SeparatedRow<'a> {
    pub(crate) fn new(text: &'a str, separator: Separator) -> Self {
        let mark = separator.mark();
        let is_padding = |it: char| it.is_whitespace() && Some(it) != mark;
        let body = text.trim_matches(is_padding);
        let (text, is_open) = match (unwrapped(body), mark.and_then(|it| body.strip_suffix(it))) {
            (Some(inside), _) => (inside.trim().trim_end_matches(','), false),
            (_, Some(rest)) if separator == Separator::Bar => {
                (rest.strip_prefix('|').unwrap_or(rest), false)
            }
            (_, Some(rest)) => (rest, true),
            _ => (body.strip_suffix([',', ';']).map_or(body, str::trim_end), false),
        };
        Self { text, separator, is_open }
    }

    /// Its fields. One that starts with a quote runs to the quote that closes it, as in RFC 4180, and
    /// one that starts with a bracket to the next closing one. Neither means anything inside a field.
    #[inline]
    pub(crate) fn fields(self) -> impl Iterator<Item = TextField<'a>> + Clone {
        let mark = self.separator.mark().map(|mark| mark as u8);
        let mut rest = Some(self.text);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let held = held_length(text.as_bytes(), mark);
            let parts = |byte: u8| mark.map_or(byte.is_ascii_whitespace(), |mark| byte == mark);
            let end =
                text.as_bytes()[held..].iter().position(|&byte| parts(byte)).map(|end| held + end);
            rest = end.map(|end| &text[end + 1..]);
            if mark.is_none() {
                rest = rest.map(str::trim_ascii_start);
            }
            Some(TextField::new(&text[..end.unwrap_or(text.len())]))
        })
    }
}

/// The cells of a bare row, without the padding and the quotes that the legend does not claim.
pub(crate) fn bare<'a>(text: &'a str, options: &ReadOptions) -> &'a str {
    let is_padding = |it: char| it.is_whitespace() && !options.legend.has(it);
    let is_trailer = |it: char| is_padding(it) || ",;".contains(it) && !options.legend.has(it);
    let text = text.trim_start_matches(is_padding).trim_end_matches(is_trailer);
    let field = TextField::new(text);
    if field.is_quoted && !text.starts_with(|it| options.legend.has(it)) {
        field.text
    } else {
        text
    }
}

/// Whether `text` is the line under a Markdown table's header.
pub(crate) fn is_rule(text: &str) -> bool {
    text.contains("--") && text.chars().all(|symbol| "|-: ".contains(symbol))
        || text.contains("|-") && text.chars().all(|symbol| "|-:".contains(symbol))
}
