//! The headline under three seeds, which should agree. Opt-in: `cargo bench --bench seeds`. Nothing
//! is recorded.
//!
//! Each contest runs right beside those of the other seeds, so that the machine's drift is not
//! taken for a seed's doing.

use gridbreak::SimdLevel;
use gridbreak_benches::{headline, race_headline};
use gridbreak_harness::Record;

const SEEDS: [u64; 3] = [1, 2, 3];

fn main() -> anyhow::Result<()> {
    let lineups = SEEDS.map(headline);
    let of_each_seed = |place: usize| lineups.iter().map(move |all| all[place].build(&[]));
    let mut contests: Vec<_> = (0..lineups[0].len()).flat_map(of_each_seed).collect();
    let rows = race_headline(&mut contests)?;
    for seed in SEEDS {
        let own = rows.iter().filter(|row| row.input.seed == Some(seed)).cloned().collect();
        let record = Record::new("suite", SimdLevel::default().name(), own);
        let marks = format!("<!-- headline from seed {seed} --><!-- end of headline -->");
        let table = gridbreak_report::with_headline(&marks, &format!("seed {seed}"), &record);
        println!("{}\n", table.unwrap_or_default());
    }
    Ok(())
}
