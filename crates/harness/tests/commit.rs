//! The build script runs again after a commit, so that a record names the right one.

#[path = "../build/git.rs"]
mod git;

use std::fs;
use std::path::Path;

fn contents(path: &Path) -> Vec<u8> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| contents(&entry.unwrap().path())).collect(),
        Err(_) => fs::read(path).unwrap(),
    }
}

#[test]
fn a_watched_file_changes_at_each_commit_with_no_reflog() {
    let folder = tempfile::tempdir().unwrap();
    let git = |line: &str| {
        git::run(folder.path(), &line.split(' ').collect::<Vec<_>>()).expect(line);
    };
    let commit = "-c user.name=test -c user.email=test@example.org -c commit.gpgsign=false \
                  commit --allow-empty --no-verify -m empty";
    for line in ["init", "config core.logAllRefUpdates false", commit] {
        git(line);
    }
    for before in ["status", "pack-refs --all", "checkout --detach"] {
        git(before);
        let mut watched = git::files_behind_head(folder.path());
        watched.retain(|path| path.exists());
        let state = || watched.iter().map(|path| contents(path)).collect::<Vec<_>>();
        let old = state();
        git(commit);
        assert_ne!(state(), old, "after {before}");
    }
}
