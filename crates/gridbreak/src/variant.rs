use std::fmt;

use gridbreak_core::{SimdLevel, Solver};

use crate::surface::Method;
use crate::{Auto, BitPacked, Deque, Dial, Heap, Lanes, Sweep};

/// A kind of [`Solver`], with its name.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    name: &'static str,
    summary: &'static str,
    make: fn(SimdLevel) -> Box<dyn Solver + Send>,
    method: Option<Method>,
    simd: Option<SimdLevel>,
}

impl Variant {
    /// The variants that come with this crate. The command line, the tests, the benchmarks and the
    /// results page all follow this one list.
    pub const ALL: &[Self] = &[
        Self::of::<Deque>("deque", "0-1 BFS with a double-ended queue"),
        Self::of::<Heap>("heap", "Dijkstra with a binary heap").on_surfaces(Method::Heap),
        Self::of::<Dial>("dial", "Dial's buckets, with no branch on a cell"),
        Self::new("bitpacked", "BFS on bit planes, in 32x32 SIMD tiles", |level| {
            Box::new(BitPacked::with_simd(level))
        }),
        Self::new("sweep", "vector sweeps over the diagonals, with no queue", |level| {
            Box::new(Sweep::with_simd(level))
        })
        .on_surfaces(Method::Sweep),
        Self::new(
            "lanes",
            "for batches: 32 small cases at once, one in each lane of a vector",
            |level| Box::new(Lanes::with_simd(level)),
        ),
    ];

    /// [`Auto`], which picks among the others, and so is not in [`ALL`](Self::ALL).
    pub const AUTO: Self = Self::new("auto", "picks one of the others for each search", |level| {
        Box::new(Auto::with_simd(level))
    })
    .on_surfaces(Method::Auto);

    /// The variant whose solvers are `S::default()`.
    pub const fn of<S: Solver + Default + Send + 'static>(
        name: &'static str,
        summary: &'static str,
    ) -> Self {
        Self::new(name, summary, |_| Box::new(S::default()))
    }

    const fn new(
        name: &'static str,
        summary: &'static str,
        make: fn(SimdLevel) -> Box<dyn Solver + Send>,
    ) -> Self {
        Self { name, summary, make, method: None, simd: None }
    }

    const fn on_surfaces(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Makes its solvers run their vector kernels, if they have any, at this `level`.
    #[must_use]
    pub fn with_simd(self, level: SimdLevel) -> Self {
        Self { simd: Some(level), ..self }
    }

    /// [`ALL`](Self::ALL), and then [`AUTO`](Self::AUTO).
    pub fn with_auto() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().chain([Self::AUTO])
    }

    /// The one of [`ALL`](Self::ALL) that has this name, or [`AUTO`](Self::AUTO).
    pub fn named(name: &str) -> Option<Self> {
        Self::with_auto().find(|variant| variant.name == name)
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
        (self.make)(self.simd())
    }

    /// How it searches a surface, if it does.
    pub fn method(self) -> Option<Method> {
        self.method
    }

    pub(crate) fn simd(self) -> SimdLevel {
        self.simd.unwrap_or_default()
    }
}

/// [`AUTO`](Variant::AUTO), as on the command line.
impl Default for Variant {
    fn default() -> Self {
        Self::AUTO
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
