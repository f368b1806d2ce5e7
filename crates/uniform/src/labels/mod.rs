//! *Hub labels*. Each corner has a *label*: its distances to a few other corners, its *hubs*. They are chosen so that any two
//! labels share a hub that lies on a shortest route between their corners.
//!
//! ```text
//! corner a    gate 12    well 30    stairs 4
//! corner b    gate 25    well  3    tower  9      From a to b it is the least of 12 + 25 and 30 + 3.
//! ```
//!
//! | file | job |
//! |---|---|
//! | `corners.rs`, `graph.rs` | the corners, and the graph that joins them |
//! | `entry.rs`, `pruned.rs` | the labels, for hubs in a given order |
//! | `order.rs` | that order |
//! | `query.rs` | a route between any two cells |

mod corners;
mod entry;
mod graph;
mod order;
mod pruned;
mod query;

use gridbreak_core::guard;

use crate::{Metric, UniformMap};
use corners::Corners;
use entry::{Entry, Link, MOST_CORNERS, MOST_STEPS};
use graph::Graph;
use pruned::Labelling;
pub use query::LabelSearch;

const MOST_BYTES_FOR_A_CELL: usize = 100;
const BYTES_IN_AN_ENTRY: usize = size_of::<Entry>() + size_of::<Link>();

/// The labels of one map, as it was when they were made.
#[derive(Clone, Debug)]
pub struct HubLabels {
    metric: Metric,
    corners: Corners,
    /// The label of each corner lies from its start up to the next one's.
    starts: Vec<u32>,
    /// A distance, with the number of its hub. A label is in the order of those numbers.
    entries: Vec<Entry>,
    /// For each entry, that of the same hub at the next corner toward it. A hub's own entry links to itself.
    links: Vec<Link>,
}

impl HubLabels {
    /// The labels of a `map`. It is `None` if they would take over 100 bytes a cell, as among many scattered walls; or if
    /// the map has over a million corners, or routes of a quarter of a million steps.
    pub fn new(map: &UniformMap, metric: Metric) -> Option<Self> {
        Self::may_fit(map).then_some(())?;
        let corners = Corners::of(map);
        let graph = Graph::new(map, &corners, metric);
        let mut labelling = Labelling::new(&graph);
        order::add_all_hubs(&mut labelling, most_entries(map))?;

        let mut this =
            Self { metric, corners, starts: vec![0], entries: Vec::new(), links: Vec::new() };
        guard::reserve_exact(&mut this.starts, graph.corners());
        guard::reserve_exact(&mut this.entries, labelling.entries);
        guard::reserve_exact(&mut this.links, labelling.entries);
        for (label, links) in labelling.labels.into_iter().zip(labelling.links) {
            this.entries.extend(label);
            this.links.extend(links);
            this.starts.push(this.entries.len() as u32);
        }
        Some(this)
    }

    /// Whether it is worth trying to make them. That takes one pass over the bits of the `map`.
    pub fn may_fit(map: &UniformMap) -> bool {
        let (extent, corners) = (map.extent(), Self::count(map));
        // A line across the map passes about the root of its islands, and the gaps between those need hubs. Where walls
        // nearly cut a map apart, the mean label has only a third of that root, and elsewhere it has more.
        corners <= MOST_CORNERS
            && extent.width() + extent.height() <= MOST_STEPS
            && corners * corners::islands(map).isqrt() / 3 <= most_entries(map)
    }

    /// How many labels a `map` needs, which is one for each corner.
    pub fn count(map: &UniformMap) -> usize {
        corners::count(map)
    }

    /// The memory that they hold.
    pub fn bytes(&self) -> usize {
        self.corners.bytes()
            + size_of_val(&self.starts[..])
            + self.entries.len() * BYTES_IN_AN_ENTRY
    }

    #[inline]
    fn label(&self, corner: u32) -> &[Entry] {
        &self.entries
            [self.starts[corner as usize] as usize..self.starts[corner as usize + 1] as usize]
    }
}

fn most_entries(map: &UniformMap) -> usize {
    (map.extent().cells().saturating_mul(MOST_BYTES_FOR_A_CELL) / BYTES_IN_AN_ENTRY)
        .min(u32::MAX as usize)
}
