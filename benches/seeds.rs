//! The headline under three seeds, which should agree. Opt-in: `cargo bench --bench seeds`. Nothing
//! is recorded.

use gridbreak::SimdLevel;
use gridbreak_benches::{headline, race_headline};
use gridbreak_harness::Record;

fn main() -> anyhow::Result<()> {
    for seed in 1..=3 {
        let mut contests: Vec<_> = headline(seed).iter().map(|lineup| lineup.build(&[])).collect();
        let record =
            Record::new("suite", SimdLevel::default().name(), race_headline(&mut contests)?);
        let marks = format!("<!-- headline from seed {seed} --><!-- end of headline -->");
        let table = gridbreak_report::with_headline(&marks, &format!("seed {seed}"), &record);
        println!("{}\n", table.unwrap_or_default());
    }
    Ok(())
}
