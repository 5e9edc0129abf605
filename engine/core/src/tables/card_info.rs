//! What is asked of a card many times in each turn, packed so that the answers for a whole hand lie close together.

use super::{Data, Entry};
use crate::content::{Aim, AtTurnEnd};

#[derive(Clone, Copy, Debug, Default)]
pub struct CardPlayInfo {
    pub price: i64,
    /// The place of the resource that it costs.
    pub resource: u32,
    /// The card can be played for that price, unless it `has_terms`. If not, only a modifier can allow it.
    pub is_playable: bool,
    /// Its cost, requirement or target takes more than this to work out.
    pub has_terms: bool,
    pub is_aimed_at_enemy: bool,
    pub is_innate: bool,
    pub at_turn_end: Option<AtTurnEnd>,
}

impl CardPlayInfo {
    pub fn of(entry: &Entry, first_resource: u32) -> Self {
        let (Data::Card(card), Some(usable)) = (&entry.data, &entry.usable) else { return Self::default() };
        let plain_cost = usable.plain_cost.filter(|_| usable.requires.is_none());
        let plain_cost = plain_cost.filter(|_| usable.aim.is_none_or(|aim| aim == Aim::Enemy));
        let (resource, price) = plain_cost.map_or((0, 0), |(it, price)| (it.0.wrapping_sub(first_resource), price));
        Self {
            price,
            resource,
            is_playable: !usable.unplayable,
            has_terms: !usable.unplayable && plain_cost.is_none(),
            is_aimed_at_enemy: usable.aim.is_some(),
            is_innate: card.innate,
            at_turn_end: Some(card.at_turn_end),
        }
    }
}
