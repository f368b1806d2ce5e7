//! The variants as the entrants of a race.

use gridbreak_harness::Entrant;
use gridbreak_lanes::Bundler;

use crate::{SimdLevel, Variant};

/// The entrants for some `variants`, at one SIMD `level`. `auto` is shown and not ranked, unless it
/// is the only one. Among others, `lanes` sits out where Dial would do its work. It may change in any release.
pub fn entrants(variants: &[Variant], level: SimdLevel) -> Vec<Entrant> {
    let entrant = |&variant: &Variant| {
        let make = move || variant.with_simd(level).solver() as _;
        if variant.name() == Variant::AUTO.name() && variants.len() > 1 {
            Entrant::chooser(variant.name(), make)
        } else if variant.name() == "lanes" && variants.len() > 1 {
            Entrant::new(variant.name(), make).only_costs_up_to(Bundler::MOST_CELLS)
        } else {
            Entrant::new(variant.name(), make)
        }
    };
    variants.iter().map(entrant).collect()
}
