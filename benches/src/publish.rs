//! Where records go.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridbreak_files::{Destination, is_sealed};
use gridbreak_harness::Record;
use gridbreak_report::{Page, with_gains, with_headline};

/// The root of a checkout. The paths that its methods return are relative to it.
pub(crate) struct Repository(PathBuf);

impl Repository {
    pub(crate) fn this_one() -> Self {
        Self(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))
    }

    /// Keeps `record` under a name of its own, in a folder that git ignores.
    pub(crate) fn keep(&self, record: &Record) -> Result<String> {
        let stem = format!("results/runs/{}-{}", record.date.replace(':', ""), record.benchmark);
        let mut path = format!("{stem}.json");
        for copy in 2.. {
            if !self.0.join(&path).exists() {
                break;
            }
            path = format!("{stem}-{copy}.json");
        }
        self.write(&path, &record.to_json())?;
        Ok(path)
    }

    /// Makes `record` its benchmark's own for its machine, and rebuilds that machine's page. If
    /// the README's headline or the ladder's gains name that record, they are rewritten too.
    pub(crate) fn publish(&self, record: &Record) -> Result<String> {
        let folder = format!("results/{}", record.machine.folder());
        let path = format!("{folder}/{}.json", record.benchmark);
        self.write(&path, &record.to_json())?;
        let text = |page: &str| std::fs::read_to_string(self.0.join(page)).unwrap_or_default();
        if let Some(readme) = with_headline(&text("README.md"), &path, record) {
            self.write("README.md", &readme)?;
        }
        if let Some(ladder) = with_gains(&text("docs/ladder.md"), &path, record) {
            self.write("docs/ladder.md", &ladder)?;
        }
        let page = Page::open(&[self.0.join(&path)])?.write(&self.0.join(&folder), false)?;
        let tables = std::fs::read_to_string(page.with_file_name("tables.md"))?;
        remove_unused_charts(&self.0.join(&folder), &(std::fs::read_to_string(page)? + &tables))?;
        Ok(format!("{folder}/README.md"))
    }

    /// To replace its record and the headline is what a benchmark is run for.
    fn write(&self, path: &str, contents: &str) -> Result<()> {
        Destination::new(&self.0.join(path))
            .force(true)
            .write_text(contents)
            .context(path.to_owned())
    }
}

/// Removes the charts of an old page, unless they have been edited.
fn remove_unused_charts(folder: &Path, page: &str) -> std::io::Result<()> {
    for entry in std::fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".svg")
            && !page.contains(&format!("({name})"))
            && is_sealed(&folder.join(&name))
        {
            std::fs::remove_file(folder.join(name))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use gridbreak_harness::{Contest, Grids, Pool, Race, Record, Task};

    use super::Repository;

    fn record() -> Record {
        let pool = Pool::new(
            Task::Route,
            Grids::Generated {
                workload: "maze".parse().unwrap(),
                size: "5x5".parse().unwrap(),
                count: 2,
            },
            None,
            1,
        )
        .unwrap();
        let rows =
            Race::new().rounds(1).run(&mut [Contest::new(&pool, &crate::entrants())]).unwrap();
        Record::new("suite", "none", rows)
    }

    #[test]
    fn a_kept_record_is_never_replaced() {
        let (root, record) = (tempfile::tempdir().unwrap(), record());
        let repository = Repository(root.path().into());
        let paths = [(); 2].map(|()| repository.keep(&record).unwrap());
        assert_ne!(paths[0], paths[1]);
        for path in paths {
            assert_eq!(Record::open(root.path().join(path)).unwrap(), record);
        }
    }

    #[test]
    fn a_new_page_leaves_no_old_chart() {
        let (root, record) = (tempfile::tempdir().unwrap(), record());
        let repository = Repository(root.path().into());
        let page = root.path().join(repository.publish(&record).unwrap());
        fs::write(page.with_file_name("old.svg"), gridbreak_files::sealed("<svg/>")).unwrap();
        fs::write(page.with_file_name("mine.svg"), "<svg/>").unwrap();
        repository.publish(&record).unwrap();
        assert!(
            !page.with_file_name("old.svg").exists() && page.with_file_name("mine.svg").exists()
        );
        assert!(page.with_file_name("times-for-routes-at-5x5.svg").exists());
    }

    #[test]
    fn the_headline_follows_only_the_record_that_it_names() {
        let (root, record) = (tempfile::tempdir().unwrap(), record());
        let (repository, readme) = (Repository(root.path().into()), root.path().join("README.md"));
        for (folder, is_rewritten) in
            [("another-machine".into(), false), (record.machine.folder(), true)]
        {
            fs::write(&readme, format!("above\n<!-- headline from results/{folder}/suite.json -->\nstale\n<!-- end of headline -->\nbelow\n")).unwrap();
            let page = repository.publish(&record).unwrap();
            assert!(
                fs::read_to_string(root.path().join(page)).unwrap().contains("## Which do I use?")
            );
            let text = fs::read_to_string(&readme).unwrap();
            assert_eq!(
                (text.contains("stale"), text.contains("bitpacked")),
                (!is_rewritten, is_rewritten)
            );
            assert!(text.starts_with("above\n") && text.ends_with("below\n"));
        }
    }
}
