//! `--scenario`: a map, and the queries of the Moving AI benchmark on it.

use std::io::{Cursor, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use gridbreak::surface::{Ground, Rules, Surface};
use gridbreak::{Cell, Format, Grid, Point, ReadOptions, Reader, read_scenario};

use crate::input::InputFile;

pub(crate) struct Scenario {
    pub(crate) ground: Ground,
    pub(crate) queries: Vec<[Point; 2]>,
}

impl Scenario {
    pub(crate) fn open(
        path: &PathBuf,
        maps: &[InputFile<'_>],
        options: ReadOptions,
    ) -> Result<Self> {
        let file = InputFile::new(Some(path));
        let [map] = *maps else {
            bail!("{file}: a scenario is for one map, and {} are named", maps.len())
        };
        if map.path().is_none() && file.path().is_none() {
            bail!("the map and the scenario cannot both come from standard input");
        }
        let mut text = Vec::new();
        map.bytes()?.read_to_end(&mut text).with_context(|| map.to_string())?;
        let case =
            map.only(&mut map.reader(Box::new(Cursor::new(text.clone())), options), "--scenario")?;
        if case.grid().as_bytes().iter().any(|&cell| cell != Grid::FLOOR && cell != Grid::WALL) {
            bail!(
                "{map}: a scenario's map has only floor and walls, and this one has doors or costs: list them with --floor or --solid"
            );
        }
        let surface =
            Surface::of_map(case.grid(), Rules::OCTILE).with_context(|| map.to_string())?;
        let bounds = bounds(case.grid(), &text)?;
        let queries = read_scenario(file.bytes()?, &bounds).map_err(|error| file.locate(error))?;
        Ok(Self { ground: surface.into(), queries })
    }

    /// Says of each query that has an end on a wall why it has no route. It is one of this `file`.
    pub(crate) fn tell_of_walled_ends(&self, file: InputFile<'_>) {
        for (number, &[start, goal]) in (1..).zip(&self.queries) {
            let ends = [("start", start), ("goal", goal)].into_iter();
            file.tell_of_walled_ends(
                number,
                &Vec::from_iter(ends.filter(|&(_, end)| self.ground.cost(end).is_none())),
            );
        }
    }
}

/// A `map` with only those walls that are out of bounds. If its `text` is in Moving AI's letters, trees and water are not.
fn bounds(map: &Grid, text: &[u8]) -> Result<Grid> {
    let options = ReadOptions::new().format(Format::MovingAi).floor("TW".parse()?);
    let Some(Ok(lettered)) = Reader::with_options(text, options).next() else {
        return Ok(map.clone());
    };
    let is_inside = |point| map.cost(point).or(lettered.grid().cost(point)).is_some();
    Ok(Grid::from_fn(map.size(), |point| if is_inside(point) { Cell::Floor } else { Cell::Wall }))
}
