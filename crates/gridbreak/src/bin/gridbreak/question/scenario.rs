//! `--scenario`: a map, and the queries of the Moving AI benchmark on it.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use gridbreak::surface::{Ground, Rules, Surface};
use gridbreak::{Grid, Point, ReadOptions, read_scenario};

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
        let case = map.only(&mut map.open(options)?, "--scenario")?;
        if case.grid().as_bytes().iter().any(|&cell| cell != Grid::FLOOR && cell != Grid::WALL) {
            bail!(
                "{map}: a scenario's map has only floor and walls, and this one has doors or costs: list them with --floor or --solid"
            );
        }
        let surface =
            Surface::of_map(case.grid(), Rules::OCTILE).with_context(|| map.to_string())?;
        let queries =
            read_scenario(file.bytes()?, case.grid()).map_err(|error| file.locate(error))?;
        Ok(Self { ground: surface.into(), queries })
    }
}
