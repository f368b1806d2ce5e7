use std::fmt;

use gridbreak_core::Solver;

/// A kind of [`Solver`], with its name.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    name: &'static str,
    summary: &'static str,
    make: fn() -> Box<dyn Solver + Send>,
}

const BITPACKED: Variant = Variant::of::<gridbreak_bitpacked::BitPacked>(
    "bitpacked",
    "BFS on bit planes, in 32x32 SIMD tiles",
);

impl Variant {
    /// The variants that come with this crate. The command line, the tests, the benchmarks and the
    /// results page all follow this one list.
    pub const ALL: &[Self] = &[
        Self::of::<gridbreak_deque::Deque>("deque", "0-1 BFS with a double-ended queue"),
        Self::of::<gridbreak_heap::Heap>("heap", "Dijkstra with a binary heap"),
        Self::of::<gridbreak_dial::Dial>("dial", "Dial's buckets, with no branch on a cell"),
        BITPACKED,
        Self::of::<gridbreak_sweep::Sweep>(
            "sweep",
            "vector sweeps over the diagonals, with no queue",
        ),
    ];

    /// [`Auto`](crate::Auto), which picks among the others, and so is not in [`ALL`](Self::ALL).
    pub const AUTO: Self =
        Self::of::<crate::Auto>("auto", "picks one of the others for each search");

    /// The variant whose solvers are `S::default()`.
    pub const fn of<S: Solver + Default + Send + 'static>(
        name: &'static str,
        summary: &'static str,
    ) -> Self {
        Self { name, summary, make: || Box::new(S::default()) }
    }

    /// The one of [`ALL`](Self::ALL) that has this name, or [`AUTO`](Self::AUTO).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().chain([Self::AUTO]).find(|variant| variant.name == name)
    }

    /// The name that flags and records use.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// How it works, in a line.
    pub fn summary(self) -> &'static str {
        self.summary
    }

    /// A new solver.
    pub fn solver(self) -> Box<dyn Solver + Send> {
        (self.make)()
    }
}

/// `bitpacked`, the fastest on most grids whose doors cost 1.
impl Default for Variant {
    fn default() -> Self {
        BITPACKED
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
