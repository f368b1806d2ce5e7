//! The header of a Moving AI map: `type octile`, `height H`, `width W`, `map`.

use std::io::Read;

use gridbreak_core::Size;

use crate::cells::numbers::Numbers;
use crate::text::line::Line;
use crate::text::line_reader::{Fetched, LineReader};
use crate::{Note, ReadError};

/// How the names of the types start whose cells are not squares.
const OTHER_SHAPES: [&str; 3] = ["hex", "tri", "voxel"];

/// The words of a line in lower case, as far as a header could go.
fn words(line: &Line) -> Vec<String> {
    const LONGEST: usize = 1 << 10;
    let symbols = line.symbols().map(|(_, symbol)| symbol.to_ascii_lowercase());
    let text: String = symbols.skip_while(|symbol| symbol.is_whitespace()).take(LONGEST).collect();
    text.split_whitespace().take(3).map(str::to_owned).collect()
}

/// Whether the next lines are a map's header. A title such as `Type A` has no header line of
/// another kind under it.
pub(crate) fn opens(lines: &mut LineReader<impl Read>) -> Result<bool, ReadError> {
    let mut name = |ahead| {
        let words = lines.peek(ahead)?.map(words).unwrap_or_default();
        Ok(match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["type", "octile"] => Some(("type", true)),
            [word, _] => {
                ["type", "height", "width"].into_iter().find(|&it| it == word).zip(Some(false))
            }
            ["map"] if ahead > 0 => Some(("map", false)),
            _ => None,
        })
    };
    Ok(match name(0)? {
        Some((first, is_certain)) => {
            is_certain || name(1)?.is_some_and(|(second, _)| second != first)
        }
        None => false,
    })
}

/// Reads up to `map`. Returns the size, and the line that completed it.
pub(crate) fn read(
    lines: &mut LineReader<impl Read>,
    note: &mut dyn FnMut(Note),
) -> Result<(Size, Line), ReadError> {
    let (mut has_type, mut width, mut height, mut sized) = (false, None, None, None);
    loop {
        let mut line = Line::default();
        if lines.next(&mut line, true)? == Fetched::End {
            return Err(ReadError::on(&lines.here(), "the input ends inside the map's header"));
        }
        line.require_whole()?;
        let words = words(&line);
        let side = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["type", shape] if OTHER_SHAPES.iter().any(|other| shape.starts_with(other)) => {
                let cause = "this map's cells are not squares: only square maps can be read";
                return Err(ReadError::on(&line, cause));
            }
            ["type", shape] if !has_type => {
                if shape != "octile" {
                    note(Note::new(
                        &line,
                        "the type is not octile, but the cells are read as squares".into(),
                    ));
                }
                has_type = true;
                continue;
            }
            ["width", _] if width.is_none() => &mut width,
            ["height", _] if height.is_none() => &mut height,
            ["map"] => {
                return sized.ok_or_else(|| {
                    ReadError::on(&line, "the map's header lacks its height or its width")
                });
            }
            _ => {
                return Err(ReadError::on(
                    &line,
                    "expected a map's header: \"type octile\", \"height H\", \"width W\" and \"map\", each once",
                ));
            }
        };
        let after_name = line
            .symbols()
            .skip_while(|(_, symbol)| symbol.is_whitespace())
            .skip_while(|(_, symbol)| !symbol.is_whitespace());
        let Numbers::One(number) = Numbers::among(after_name) else {
            return Err(ReadError::on(
                &line,
                format!("the map's {} is not a whole number", words[0]),
            ));
        };
        *side = Some(number.side(&line)?);
        if let (Some(width), Some(height)) = (width, height) {
            let size = Size::new(width, height)
                .map_err(|error| ReadError::on(&line, error.to_string()))?;
            sized = Some((size, line));
        }
    }
}
