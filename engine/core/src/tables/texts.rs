//! What an entry's rules text depends on in play, and the texts that have been worded lately.

use std::collections::{HashMap, VecDeque};
use std::sync::{Mutex, PoisonError};

use crate::document::Path;
use crate::language::Text;
use crate::number::Number;

/// Enough for a card as it is printed, in the hand, and aimed at each enemy of a crowd.
const TEXTS_KEPT: usize = 16;

/// What is known of an entry in play, for its text to show real numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Live {
    /// The amount that each step would come to, by the step's path.
    pub amounts: HashMap<Path, Foreseen>,
    /// The amounts were tried on a stand-in, since no target has been chosen.
    pub is_unaimed: bool,
    /// The stacks of the status that the text is about.
    pub stacks: Option<i64>,
    /// The rank of the relic or the weapon that the text is about.
    pub rank: Option<i64>,
    /// The parts that a card was made of.
    pub parts: Vec<Path>,
    /// The numbers that granted rules or delayed steps remember, by the places of their names.
    pub locals: Vec<Option<Number>>,
}

/// What a step's amount would come to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Foreseen {
    Same(i64),
    /// The hits of one step on one fighter, which differ.
    Hits(Vec<i64>),
    /// It differs from one fighter, or one time, to another.
    Between(i64, i64),
}

impl Foreseen {
    /// The least and the most.
    pub fn bounds(&self) -> [i64; 2] {
        match self {
            Self::Same(amount) => [*amount; 2],
            Self::Hits(hits) => [hits.iter().min(), hits.iter().max()].map(|hit| hit.copied().unwrap_or_default()),
            Self::Between(least, most) => [*least, *most],
        }
    }
}

/// The latest texts of one entry. Wording is most of the work of a view, and few texts change from one input to the next.
#[derive(Default)]
pub struct RecentTexts(Mutex<VecDeque<(Live, Text)>>);

impl RecentTexts {
    /// The text for `live`. It calls `word` only if that is not among the latest.
    pub fn get_or_word(&self, live: &Live, word: impl FnOnce() -> Text) -> Text {
        let recent = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, text)) = recent().iter().find(|(known, _)| known == live) {
            return text.clone();
        }
        let (text, mut recent) = (word(), recent());
        recent.truncate(TEXTS_KEPT - 1);
        recent.push_front((live.clone(), text.clone()));
        text
    }
}
