//! `solve --field` and `--nearest`: a number for every cell of one case.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use gridbreak::{Item, Query, Reach, Searcher};
use gridbreak_files::Destination;

use super::Args;
use super::answer::Answer;
use super::array::{EXTENSIONS, Kind};
use crate::files;
use crate::input::InputFile;
use crate::output::{self, CommandResult, bad_usage};

enum Array {
    Field,
    Nearest,
}

impl Args {
    /// Writes the arrays, and then prints the answer unless that would spoil one.
    pub(super) fn write_arrays(&self, searcher: &mut Searcher) -> CommandResult {
        let flag = if self.field.is_some() { "--field" } else { "--nearest" };
        let [input] = InputFile::all(&self.files)[..] else {
            return Err(bad_usage(&format!("{flag} takes one file")));
        };
        let field_file = self.claim("--field", self.field.as_ref(), input)?;
        let nearest_file = self.claim("--nearest", self.nearest.as_ref(), input)?;
        if let (Some(one), Some(other)) = (&field_file, &nearest_file)
            && one.is_same_as(other)
        {
            return Err(bad_usage("--field and --nearest name the same file"));
        }
        let is_printed =
            !field_file.iter().chain(&nearest_file).any(Destination::is_standard_output);
        if !is_printed && (self.route || self.json) {
            return Err(bad_usage(&format!(
                "--route and --json shape the answer, which is not printed if {flag} is"
            )));
        }

        let mut reader = self.reading.open(input, self.reading.has_own_ends())?;
        let item = input.only(&mut reader, flag)?;
        if let Query::Rescue { prisoners: [first, _] } = item.query() {
            bail!(
                "{input}: this case has two prisoners, and a field has one start: choose it, as with --from {first}"
            );
        }
        let name = || input.to_string();
        let with_kind =
            |file| Kind::of(&file, reader.placement()).map(|kind| (file, kind)).with_context(name);
        let field_file = field_file.map(with_kind).transpose()?;
        let nearest_file = nearest_file.map(with_kind).transpose()?;
        let ends = self.reading.ends(&item).with_context(name)?;
        input.tell_of_walled_ends(1, &ends.walled(&item));

        let ground = item.ground()?;
        let reach = Reach { limit: self.limit, ..Reach::default() };
        let (field, nearest) = if nearest_file.is_some() {
            let tree = searcher.tree(&ground, ends.charged(&item), reach).with_context(name)?;
            (tree.field, tree.nearest)
        } else {
            (searcher.field(&ground, ends.charged(&item), reach).with_context(name)?, Vec::new())
        };
        // Neither file takes its place unless both may. A stream cannot be taken back, so it comes last.
        let mut arrays = [(Array::Nearest, nearest_file), (Array::Field, field_file)];
        arrays.sort_by_key(|(_, file)| file.as_ref().is_some_and(|(file, _)| file.is_stream()));
        let mut staged = Vec::new();
        for (array, file) in &arrays {
            let Some((file, kind)) = file else { continue };
            let written = match array {
                Array::Nearest => {
                    kind.stage(file, item.extent(), nearest.iter().map(|&it| it.into()), true)
                }
                Array::Field => {
                    let are_whole = matches!(item, Item::Grid(_));
                    kind.stage(file, item.extent(), field.as_slice().iter().copied(), are_whole)
                }
            };
            staged.push((file, written?));
        }
        for (file, written) in staged {
            files::named(file, written.commit())?;
        }
        if is_printed {
            let answer = match field.nearest(&ends.goals) {
                Some((_, cost)) if !self.route => Answer::of_cost(item.extent(), Some(cost)),
                Some((goal, _)) if ends.goals.len() == 1 => {
                    Answer::of_route(&item, searcher.route_in(&ground, &field, goal)?)
                }
                // The limit is the field's alone, so the answer may lie beyond it.
                _ => self.answer_between_ends(&item, searcher)?,
            };
            output::print(|out| self.write(out, 1, &answer))?;
        }
        Ok(output::status(true))
    }

    fn claim<'a>(
        &self,
        flag: &str,
        path: Option<&'a PathBuf>,
        input: InputFile<'_>,
    ) -> Result<Option<Destination<'a>>> {
        path.map(|path| files::claim(flag, &EXTENSIONS, path, &[input], self.force)).transpose()
    }
}
