//! A record that a release stored opens whole in every later one, however it was saved.

use gridbreak_harness::Record;
use serde_json::Value;

const RACE: &str = include_str!("version-1.json");

#[test]
fn version_1_opens_whole() {
    for stored in [
        RACE,
        include_str!("version-1-suite.json"),
        include_str!("version-1-scale.json"),
        include_str!("version-1-parse.json"),
    ] {
        let written = Record::from_json(stored).unwrap().to_json();
        let [stored, written] =
            [stored, &written].map(|json| serde_json::from_str::<Value>(json).unwrap());
        assert_eq!(written, stored);
    }
}

#[test]
fn a_record_saved_by_powershell_opens() {
    let marked = format!("\u{FEFF}{}", RACE.replace('\n', "\r\n"));
    let utf_16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    for bytes in [marked.clone().into_bytes(), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)] {
        assert_eq!(Record::from_json(bytes).unwrap(), Record::from_json(RACE).unwrap());
    }
}

#[test]
fn rows_of_a_later_kind_are_skipped() {
    for (known, later) in
        [(r#""role":"variant""#, r#""role":"guest""#), (r#""task":"route""#, r#""task":"tour""#)]
    {
        let record = Record::from_json(RACE.replacen(known, later, 1)).unwrap();
        assert_eq!(
            (record.skipped_rows, &record.rows[..]),
            (1, &Record::from_json(RACE).unwrap().rows[1..])
        );
        let error = Record::from_json(RACE.replace(known, later)).unwrap_err();
        assert!(error.to_string().ends_with("no rows that this gridbreak knows"), "{error}");
    }
}

#[test]
fn a_folder_tells_models_and_systems_apart() {
    let mut machine = Record::from_json(RACE).unwrap().machine;
    (machine.cpu, machine.model) = ("AMD EPYC".into(), Some("family 25 model 1".into()));
    assert_eq!(machine.folder(), "amd-epyc-family-25-model-1-2-cores-avx512-linux");
}
