//! What preparing leaves with a ground, to make later routes faster. `ground/prepare.rs` chooses it and builds it.

mod boundaries;
pub(crate) mod landmarks;
mod table;

use gridbreak_uniform::HubLabels;

use landmarks::Landmarks;

#[derive(Clone, Debug)]
pub(crate) enum Preparation {
    Landmarks(Landmarks),
    Labels(HubLabels),
}

impl Preparation {
    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Landmarks(landmarks) => landmarks.bytes(),
            Self::Labels(labels) => labels.bytes(),
        }
    }
}
