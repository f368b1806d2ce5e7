//! Tells the crate how it is being built, for the records that it writes.

#[path = "build/git.rs"]
mod git;

use std::env;
use std::path::Path;
use std::process::Command;

/// What a measurement depends on, from this crate's folder. Results and docs are not among it.
const SOURCES: [&str; 4] = ["..", "../../benches", "../../Cargo.toml", "../../Cargo.lock"];

fn main() {
    let variable = |name| env::var(name).unwrap_or_default();
    let export = |name: &str, value: &str| println!("cargo::rustc-env=GRIDBREAK_{name}={value}");
    export(
        "COMPILER",
        &git::output(Command::new(variable("RUSTC")).arg("--version")).unwrap_or_default(),
    );
    export("PROFILE", &variable("PROFILE"));
    export("OPT_LEVEL", &variable("OPT_LEVEL"));

    // A record is meant to be shared, so a flag that holds a path stays out of it.
    let flags = variable("CARGO_ENCODED_RUSTFLAGS");
    let flags: Vec<_> = flags
        .split('\x1f')
        .map(|flag| if flag.contains(['/', '\\']) { "<path>" } else { flag })
        .collect();
    export("FLAGS", &flags.join(" "));

    println!("cargo::rerun-if-changed=build.rs");
    let (commit, is_dirty) = commit().unwrap_or_default();
    export("COMMIT", &commit);
    export("DIRTY", &is_dirty.to_string());
}

/// The commit and whether the sources differ from it, unless this is a copy outside the repository.
fn commit() -> Option<(String, bool)> {
    let here = Path::new(".");
    git::run(here, &["ls-files", "--full-name", "build.rs"])
        .filter(|path| path == "crates/harness/build.rs")?;
    let sources = SOURCES.into_iter().map(Into::into);
    for path in sources.chain(git::files_behind_head(here)).filter(|path| path.exists()) {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    let changes = git::run(here, &[&["status", "--porcelain", "--"], &SOURCES[..]].concat())?;
    Some((git::run(here, &["rev-parse", "--short=12", "HEAD"])?, !changes.is_empty()))
}
