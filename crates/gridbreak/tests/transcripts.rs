//! Commands with what they print: the fixtures, and every `console` block of the manual.
//!
//! After a change of wording, `TRYCMD=overwrite cargo test --test transcripts` rewrites them.

#[test]
fn every_command_prints_what_its_transcript_shows() {
    // The manual's commands run at the top of the repository, and a `NAME.trycmd` in `NAME.in`.
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    let cases = trycmd::TestCases::new();
    cases.case("crates/gridbreak/tests/fixtures/*.trycmd").case("README.md").case("docs/*.md");
}
