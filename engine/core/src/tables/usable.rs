//! What cards, abilities, items and options have in common, worked out once.

use super::Program;
use crate::content::{Ability, AfterPlay, Aim, CardEntry, ItemEntry, MenuOption, Terms};
use crate::declare::fields::{Amount, Computed, Condition, EntryId, Per, Steps, section};

/// The options of a page, or the services of a shop.
pub struct Menu {
    pub path: crate::document::Path,
    pub saved_name: super::SavedName,
    pub options: Vec<(MenuOption, Usable)>,
}

/// The cost, target and program of something that the player can choose.
pub struct Usable {
    pub costs: Per<section::Resources, Amount>,
    /// The whole cost, if that is one printed number: most are, and need no formula read.
    pub plain_cost: Option<(EntryId, i64)>,
    /// Whom it may be aimed at. `None` if it takes no target.
    pub aim: Option<Aim>,
    pub requires: Option<Condition>,
    pub program: Steps,
    pub unplayable: bool,
    pub after_play: AfterPlay,
    /// The tag of an option.
    pub tag: Option<EntryId>,
}

impl Usable {
    pub fn of_card(card: &CardEntry, programs: &[Program]) -> Self {
        let usable = Self::new(&card.cost, card.target, card.requires, card.program, programs);
        Self { unplayable: card.unplayable, after_play: card.after_play, ..usable }
    }

    pub fn of_item(item: &ItemEntry, programs: &[Program]) -> Self {
        Self::new(&Per(Vec::new()), item.target, None, item.program, programs)
    }

    pub fn of_option(option: &MenuOption, programs: &[Program]) -> Self {
        Self {
            aim: None,
            tag: option.tag.map(|tag| tag.id()),
            ..Self::new(&option.cost, Aim::Enemy, option.condition, option.program, programs)
        }
    }

    pub fn of_ability(ability: &Ability, terms: &Terms, programs: &[Program]) -> Self {
        Self::new(&ability.cost, ability.target, terms.condition, ability.program, programs)
    }

    fn new(
        costs: &Per<section::Resources, Amount>,
        aim: Aim,
        requires: Option<Condition>,
        program: Steps,
        programs: &[Program],
    ) -> Self {
        let plain_cost = match costs.0[..] {
            [(resource, Amount(Computed::Fixed(price)))] => Some((resource.id(), price.floor().max(0))),
            _ => None,
        };
        let aim = programs[program.0 as usize].targeted.then_some(aim);
        Self {
            costs: costs.clone(),
            plain_cost,
            aim,
            requires,
            program,
            unplayable: false,
            after_play: AfterPlay::Discard,
            tag: None,
        }
    }
}
