//! A Moving AI `.scen` file: `version 1`, and then a query on each line.

use std::io::Read;

use gridbreak_core::{Grid, Point};

use crate::parse::headers::count;
use crate::text::line::Line;
use crate::text::line_reader::{Fetched, LineReader};
use crate::{Cause, ReadError, ReadOptions};

const QUERY: &str = "a scenario's query: a bucket, the map's name, its width and height, the start's x and y, the goal's x and y, and a length";

/// The start and the goal of each query of a scenario, for this `map`. Only the cells that are out of bounds should be its
/// walls, as a few published queries have an end on trees or water.
///
/// # Errors
/// If a line is no query, is for a map of another size, or has an end outside or on a wall.
pub fn read_scenario(input: impl Read, map: &Grid) -> Result<Vec<[Point; 2]>, ReadError> {
    let (mut lines, mut line) = (LineReader::new(input, ReadOptions::new()), Line::default());
    let mut queries = Vec::new();
    while lines.next(&mut line, true)? == Fetched::Line {
        if !(queries.is_empty() && line.text.trim_start().to_lowercase().starts_with("version")) {
            queries
                .push(query(&line, map).map_err(|error| error.in_case(queries.len() as u64 + 1))?);
        }
    }
    if queries.is_empty() {
        return Err(ReadError::on(&lines.here(), Cause::Expected(QUERY.into())));
    }
    Ok(queries)
}

fn query(line: &Line, grid: &Grid) -> Result<[Point; 2], ReadError> {
    let map = grid.size();
    line.require_whole()?;
    let fields: Vec<_> = line.text.split_whitespace().collect();
    // The map's name may hold spaces, so the fields are counted from the end.
    let [_, _, .., width, height, from_x, from_y, to_x, to_y, _] = fields[..] else {
        return Err(ReadError::on(line, Cause::Expected(QUERY.into())));
    };
    let pair = |x, y, what| -> Result<Point, ReadError> {
        let number = |field| count(line, field, what).map(|it| it.try_into().unwrap_or(usize::MAX));
        Ok(Point::new(number(x)?, number(y)?))
    };
    if pair(width, height, "size")? != Point::new(map.width(), map.height()) {
        let expected = format!(
            "a query on this map, which is {map}, but this one is for a {width}x{height} map"
        );
        return Err(ReadError::at(line, width, Cause::Expected(expected)));
    }
    let end = |name, x, y| {
        let point = pair(x, y, "coordinate")?;
        map.index(point).map_err(|error| ReadError::at(line, x, error.into()))?;
        grid.cost(point)
            .map(|_| point)
            .ok_or_else(|| ReadError::at(line, x, Cause::WalledEnd(name, point)))
    };
    Ok([end("start", from_x, from_y)?, end("goal", to_x, to_y)?])
}
