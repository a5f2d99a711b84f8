//! What a reader says beside its result. Each front end words a remedy in its own way.

use std::fmt;

use super::{Assignment, Choice, PixelScale};

/// A change to the [`ReadOptions`](super::ReadOptions) that may give a better reading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Choosing the walls among these layers.
    Layer(Vec<String>),
    /// Choosing one of these levels.
    Level(Vec<String>),
    /// Saying how pixels become cells, in this way if one is known to fit.
    CellSize(Option<PixelScale>),
    /// Giving symbols their roles, with the likeliest change if there is one.
    Legend(Option<Assignment>),
}

impl Remedy {
    /// Choosing one of the `levels` that were not read.
    pub(super) fn other_levels(levels: &[Choice]) -> Self {
        let others = levels.iter().filter(|level| !level.chosen);
        Self::Level(others.map(|level| level.name.clone()).collect())
    }
}

/// A guess that was made in reading a file, or something that was left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// A sentence, without its capital and full stop.
    pub message: String,
    /// How to have the file read otherwise.
    pub remedy: Option<Remedy>,
    /// Whether another reading is about as likely, so that a person should have a look.
    pub is_doubt: bool,
}

impl Note {
    pub(super) fn new(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            remedy: None,
            is_doubt: false,
        }
    }

    pub(super) fn doubted_if(self, is_doubt: bool) -> Self {
        Self { is_doubt, ..self }
    }

    pub(super) fn with(self, remedy: Remedy) -> Self {
        Self {
            remedy: Some(remedy),
            ..self
        }
    }
}
