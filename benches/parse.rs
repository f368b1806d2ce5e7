//! Clean text to grids, beside a plain copy of the same bytes.

use gridbreak::Format;
use gridbreak_benches::{Texts, standard_size, with_criterion};

fn main() -> anyhow::Result<()> {
    with_criterion(
        "parse",
        &[Format::Algospot, Format::Jailbreak]
            .map(|format| Texts { format, cases: 2_000, size: Some(standard_size()) }.parse()),
    )
}
