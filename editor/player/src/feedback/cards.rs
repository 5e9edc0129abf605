//! The cards that are on their way from one pile to another, or are being played.

use roguewright_engine::EntityId;
use roguewright_engine::internal::skin::Command;
use roguewright_engine::view::{CardFace, FighterView, Pile, PlayEvent};

use super::occasion::card_of;
use super::{Anchor, Feedbacks};
use crate::subject::Key;

/// More cards than this are not shown on their way at once.
const MOST_LOOSE: usize = 24;
/// How much smaller a card is as it comes out of a pile.
const IN_A_PILE: f32 = 0.5;

#[derive(Clone, Debug)]
pub struct LooseCard {
    pub id: EntityId,
    pub face: CardFace,
    /// Where its way began. With no size, it has that of its layout.
    pub anchor: Anchor,
    /// It is in a pile again, and goes from the screen once nothing moves it.
    has_landed: bool,
}

impl Feedbacks {
    /// Takes up or lets go of the card that an event moves. `fighters` are those on show just before it.
    pub fn follow_cards(&mut self, event: &PlayEvent, fighters: &[FighterView]) {
        let hero = |id: &EntityId| fighters.iter().find(|fighter| fighter.id == *id);
        match event {
            PlayEvent::CardMoved { card, to: Some(Pile::Hand), .. }
            | PlayEvent::CardMade { card, to: Pile::Hand, .. } => {
                self.loose.retain(|loose| loose.id != *card);
                self.playing.retain(|playing| playing.occasion.it != Some(Key::Thing(*card)));
            }
            PlayEvent::CardMoved { from: Some(Pile::Discard), to: Some(Pile::Draw), .. } => {}
            PlayEvent::CardMoved { card, face, from, to, .. } => self.loosen(*card, face, *from, to.is_some()),
            PlayEvent::CardMade { card, face, .. } | PlayEvent::CardChanged { card, face, pile: Pile::Deck, .. } => {
                self.anchors.remove(&Key::Thing(*card));
                self.loosen(*card, face, None, true);
            }
            PlayEvent::CardRemoved { fighter, card, from, .. } => match card_of(hero(fighter), *card) {
                Some(face) => self.loosen(*card, face, *from, true),
                None => self.land(*card),
            },
            PlayEvent::CardSetAside { card, .. } => self.land(*card),
            _ => {}
        }
    }

    fn land(&mut self, card: EntityId) {
        self.loose.iter_mut().filter(|it| it.id == card).for_each(|it| it.has_landed = true);
    }

    fn loosen(&mut self, id: EntityId, face: &CardFace, from: Option<Pile>, has_landed: bool) {
        if let Some(known) = self.loose.iter_mut().find(|loose| loose.id == id && from.is_none()) {
            known.has_landed = has_landed;
            return;
        }
        let Some(screen) = self.screen else { return };
        let in_pile = |command| {
            let pile = self.anchor(Key::Button(command))?;
            Some(Anchor { size: pile.size / IN_A_PILE, ..pile })
        };
        let start = match from {
            Some(Pile::Hand) => self.anchor(Key::Thing(id)),
            Some(Pile::Draw) => in_pile(Command::ShowDraw),
            Some(Pile::Discard) => in_pile(Command::ShowDiscard),
            _ => None,
        };
        // New cards appear side by side in the middle: one to the right of the first, one to its left, and so on.
        let others = self.loose.iter().filter(|loose| loose.anchor.size == egui::Vec2::ZERO).count() % 5;
        let aside = others.div_ceil(2) as f32 * if others % 2 == 0 { -0.14 } else { 0.14 };
        let middle = screen.lerp_inside(egui::vec2(0.5 + aside, 0.45));
        let anchor = start.unwrap_or(Anchor::at(egui::Rect::from_pos(middle)));
        self.loose.retain(|loose| loose.id != id);
        self.loose.drain(..self.loose.len().saturating_sub(MOST_LOOSE - 1));
        self.loose.push(LooseCard { id, face: face.clone(), anchor, has_landed });
    }

    /// Lets go of the cards that are still being played, once nothing more will happen to them.
    pub fn land_cards(&mut self) {
        for card in &mut self.loose {
            card.has_landed = true;
        }
    }

    pub(super) fn drop_landed_cards(&mut self) {
        let mut loose = std::mem::take(&mut self.loose);
        loose.retain(|card| !card.has_landed || self.is_moving(Key::Thing(card.id)));
        self.loose = loose;
    }

    /// The cards to draw. One that has landed is left out unless something moves it.
    pub fn loose_cards(&self) -> Vec<LooseCard> {
        self.loose.iter().filter(|card| !card.has_landed || self.is_moving(Key::Thing(card.id))).cloned().collect()
    }
}
