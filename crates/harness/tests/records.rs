//! A record that a release stored opens whole in every later one.

use gridbreak_harness::Record;

#[test]
fn version_1_opens_whole() {
    let stored = include_str!("version-1.json");
    let written = Record::from_json(stored).unwrap().to_json();
    let [stored, written] =
        [stored, &written].map(|json| serde_json::from_str::<serde_json::Value>(json).unwrap());
    assert_eq!(written, stored);
}
