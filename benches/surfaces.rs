//! Real costs, diagonal steps, slopes and landmarks. Opt-in: `cargo bench --bench surfaces`.

use gridbreak_benches::{surfaces, without_criterion};

fn main() -> anyhow::Result<()> {
    without_criterion("surfaces", &surfaces::lineups(), 5)
}
