//! Asking the player in the middle of a program.

use super::Exec;
use crate::content::Pile;
use crate::declare::fields::EntryId;
use crate::world::{Cell, EntityId, Side, World};

/// One thing that a prompt offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick {
    Thing(EntityId),
    /// A card, relic or item that is not in play yet.
    Entry(EntryId),
    Cell(Side, Cell),
    Label(String),
}

/// What to ask the player.
#[derive(Clone, Debug)]
pub struct Question {
    /// The question's words. If empty, the step's own rules text is shown.
    pub(crate) text: String,
    pub(crate) options: Vec<Pick>,
    /// The fewest options that may be picked.
    pub(crate) least: usize,
    /// The most options that may be picked.
    pub(crate) most: usize,
    /// The prompt asks nothing, and waits to be dismissed.
    pub(crate) is_speech: bool,
    /// For each option, its place among those that are written in the step. Empty unless the step has `options`.
    pub(crate) rows: Vec<usize>,
}

impl Question {
    /// Asks for one of some labelled options.
    pub fn of_labels(text: impl Into<String>, labels: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { text: text.into(), ..Self::of_picks(labels.into_iter().map(|label| Pick::Label(label.into()))) }
    }

    /// Asks for one of some fighters, cards or statuses.
    pub fn of_things(text: impl Into<String>, things: impl IntoIterator<Item = EntityId>) -> Self {
        Self { text: text.into(), ..Self::of_picks(things.into_iter().map(Pick::Thing)) }
    }

    pub(crate) fn of_picks(options: impl IntoIterator<Item = Pick>) -> Self {
        let options = options.into_iter().collect();
        Self { text: String::new(), options, least: 1, most: 1, is_speech: false, rows: Vec::new() }
    }

    /// Asks for between `least` and `most` picks, in order.
    #[must_use]
    pub fn picking(self, least: usize, most: usize) -> Self {
        Self { least, most, ..self }
    }

    /// Whether it is about just the first few cards of a draw pile, which the player then sees as they lie.
    pub(crate) fn shows_top_cards(&self, world: &World) -> bool {
        let Some(Pick::Thing(first)) = self.options.first() else { return false };
        let pile = world.pile(*first, Pile::Draw);
        let from_top = pile.iter().rev().map(|card| Pick::Thing(*card));
        self.options.len() < pile.len() && self.options.iter().zip(from_top).all(|(option, card)| *option == card)
    }

    /// Sorts the options that lie in a draw pile, since searching one must not tell what comes next.
    fn hide_draw_order(&mut self, world: &World) {
        let hidden = |option: &Pick| match *option {
            Pick::Thing(card) if world[card].pile == Some(Pile::Draw) => Some(card),
            _ => None,
        };
        if !self.shows_top_cards(world) {
            let mut cards: Vec<_> = self.options.iter().filter_map(hidden).collect();
            cards.sort_unstable();
            let places = self.options.iter_mut().filter(|option| hidden(option).is_some());
            for (place, card) in places.zip(cards) {
                *place = Pick::Thing(card);
            }
        }
    }
}

/// A question that waits, with the picks made so far.
#[derive(Clone, Debug)]
pub struct Prompt {
    pub question: Question,
    /// Indices into the question's options, in the order picked.
    pub picked: Vec<usize>,
    /// The index of the step that asks.
    pub step: u32,
    /// The thing whose step that is.
    pub this: EntityId,
    /// It offers the options at the top of something that is paid for already, and can be cancelled all the same.
    pub is_refundable: bool,
}

/// What the player picked.
#[derive(Clone, Debug)]
pub struct Answer {
    options: Vec<Pick>,
    picked: Vec<usize>,
}

impl Answer {
    /// The places of the picked options in the question, in the order picked.
    pub fn indices(&self) -> &[usize] {
        &self.picked
    }

    pub(crate) fn first(&self) -> Option<&Pick> {
        self.options.get(*self.picked.first()?)
    }

    /// The picked things, in the order picked.
    pub fn things(&self) -> Vec<EntityId> {
        let picks = self.picked.iter().filter_map(|index| self.options.get(*index));
        picks.filter_map(|pick| if let Pick::Thing(thing) = pick { Some(*thing) } else { None }).collect()
    }
}

impl From<Prompt> for Answer {
    fn from(prompt: Prompt) -> Self {
        Self { options: prompt.question.options, picked: prompt.picked }
    }
}

impl Exec<'_> {
    /// The player's answer. On `None`, return [`Flow::Again`](super::Flow::Again): the run pauses, and
    /// this call gives the answer when the step runs again. `question` is called only to ask.
    pub fn ask(&mut self, question: impl FnOnce(&mut Self) -> Question) -> Option<Answer> {
        if let Some(answer) = self.machine.answer.take() {
            return Some(answer);
        }
        // What this step has already set off settles first.
        if self.is_busy() {
            return None;
        }
        let rolls = self.dice.rolls();
        let mut question = question(self);
        self.machine.has_revealed |= self.dice.rolls() != rolls || question.shows_top_cards(self.world);
        question.hide_draw_order(self.world);
        question.most = question.most.min(question.options.len());
        question.least = question.least.min(question.most);
        let no_choice =
            question.most == 0 || question.options.len() == 1 && question.least == 1 && !self.machine.confirms;
        if no_choice && !question.is_speech || self.forecast {
            if let Some(tracer) = self.trace.as_mut().filter(|_| !no_choice) {
                tracer.first_pick.get_or_insert(tracer.traces.len());
            }
            return Some(Answer { picked: (0..question.least).collect(), options: question.options });
        }
        let (step, this) = (self.block.at, self.this());
        self.machine.prompt = Some(Prompt { question, picked: Vec::new(), step, this, is_refundable: false });
        self.hold();
        None
    }
}
