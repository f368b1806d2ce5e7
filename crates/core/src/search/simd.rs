//! The instruction set at which the vector kernels run.

use std::fmt;
use std::str::FromStr;

use fearless_simd::Level;

use crate::Error;

/// An instruction set that this CPU has, such as `avx2`. The default is its best.
///
/// ```
/// # use gridbreak_core as gridbreak;
/// use gridbreak::SimdLevel;
///
/// let best = SimdLevel::default();
/// assert_eq!(best.name().parse(), Ok(best));
/// assert!("mmx".parse::<SimdLevel>().is_err());
/// ```
#[derive(Clone, Copy)]
pub struct SimdLevel(Level);

impl SimdLevel {
    /// Every level that can run here, best first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        let mut levels = vec![Self(best)];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        levels.extend(
            [
                best.as_avx2().map(Level::Avx2),
                best.as_sse4_2().map(Level::Sse4_2),
                best.as_sse2().map(Level::Sse2),
            ]
            .into_iter()
            .flatten()
            .map(Self),
        );
        levels.dedup();
        // Nothing runs below the level that the compiler was told to assume.
        let lowest = levels.iter().position(|&level| level == Self(Level::baseline()));
        levels.truncate(lowest.map_or(usize::MAX, |lowest| lowest + 1));
        levels
    }

    /// Its name in flags and records: `avx512`, `avx2`, `sse4.2`, `sse2`, `neon` and so on.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "sse4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "sse2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            level if level.is_fallback() => "scalar",
            _ => "other",
        }
    }
}

impl Default for SimdLevel {
    fn default() -> Self {
        Self(Level::new())
    }
}

/// The token with which `fearless_simd` runs a kernel.
impl From<SimdLevel> for Level {
    fn from(level: SimdLevel) -> Self {
        level.0
    }
}

impl From<Level> for SimdLevel {
    fn from(level: Level) -> Self {
        Self(level)
    }
}

impl PartialEq for SimdLevel {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for SimdLevel {}

impl FromStr for SimdLevel {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let levels = Self::available();
        levels.iter().copied().find(|level| level.name() == name).ok_or_else(|| {
            let names: Vec<_> = levels.iter().map(|level| level.name()).collect();
            Error::Syntax(format!(
                "this CPU and this build have no SIMD level {name:?}: they have {}",
                names.join(", ")
            ))
        })
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
