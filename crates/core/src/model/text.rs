//! A grid as a literal: a symbol for each cell, or a number if doors have costs.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{Error, Grid, Size};

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let rows = text.trim().lines().map(str::trim);
        let has_numbers = rows.clone().next().is_some_and(|row| row.contains([' ', ',']));
        let (mut bytes, mut width, mut height) = (Vec::new(), 0, 0);
        for row in rows {
            height += 1;
            let before = bytes.len();
            let read = if has_numbers { read_numbers } else { read_symbols };
            read(row, &mut bytes).map_err(|cause| {
                Error::Syntax(format!("row {height}, column {}: {cause}", bytes.len() - before + 1))
            })?;
            let cells = bytes.len() - before;
            if height == 1 {
                width = cells;
            } else if cells != width {
                return Err(Error::Syntax(format!(
                    "row {height} has {cells} cells, but row 1 has {width}"
                )));
            }
        }
        Self::from_bytes(Size::new(width, height)?, bytes)
    }
}

fn read_symbols(row: &str, bytes: &mut Vec<u8>) -> Result<(), String> {
    for symbol in row.chars() {
        bytes.push(match symbol {
            '.' | '0' => Grid::FLOOR,
            '#' | '1' => Grid::DOOR,
            '*' => Grid::WALL,
            _ => return Err(format!("{symbol:?} is not a cell")),
        });
    }
    Ok(())
}

fn read_numbers(row: &str, bytes: &mut Vec<u8>) -> Result<(), String> {
    for field in row.split([' ', ',']).filter(|field| !field.is_empty()) {
        bytes.push(match field.parse() {
            Ok(cost @ ..=Grid::MAX_COST) => cost,
            _ if field == "*" => Grid::WALL,
            _ => return Err(format!("{field:?} is not a cost from 0 to {}", Grid::MAX_COST)),
        });
    }
    Ok(())
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows() {
            for (column, &byte) in row.iter().enumerate() {
                if self.has_costs() && column > 0 {
                    f.write_char(' ')?;
                }
                match byte {
                    Self::WALL => f.write_char('*'),
                    cost if self.has_costs() => write!(f, "{cost}"),
                    Self::FLOOR => f.write_char('.'),
                    _ => f.write_char('#'),
                }?;
            }
            // With nothing beside it, a 10 would be read as a door and floor.
            f.write_str(if self.has_costs() && row.len() == 1 { ",\n" } else { "\n" })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {}\n{self}", self.size())
    }
}
