//! Turns typed events into the moments that feedback is written for.

use std::collections::HashMap;

use roguewright_engine::internal::skin::Moment;
use roguewright_engine::view::{BadgeList, CardFace, Cause, FighterView, Look, Pile, PlayEvent, ResourceRole, Side};
use roguewright_engine::{EntityId, Outcome};

use crate::subject::Key;

/// One moment as it has happened.
#[derive(Clone, Debug)]
pub struct Occasion {
    pub moment: Moment,
    pub target: Option<EntityId>,
    pub source: Option<EntityId>,
    /// The card, status, relic or resource that it is about.
    pub it: Option<Key>,
    pub is_friendly: bool,
    pub name: String,
    /// What is said, or nothing.
    pub line: String,
    pub amount: Option<i64>,
    /// A JSON Pointer to the entry that it is about, or nothing.
    pub entry: String,
    /// A JSON Pointer to the entry that has caused it, or nothing.
    pub cause: String,
    /// The look to draw it in, where that is not its entry's.
    pub look: Option<Box<Look>>,
}

impl Occasion {
    pub fn new(moment: Moment) -> Self {
        Self {
            moment,
            target: None,
            source: None,
            it: None,
            is_friendly: true,
            name: String::new(),
            line: String::new(),
            amount: None,
            entry: String::new(),
            cause: String::new(),
            look: None,
        }
    }

    pub fn of_card(moment: Moment, hero: EntityId, card: EntityId, face: &CardFace) -> Self {
        let about = Self::new(moment).to(hero).about(&face.entry, &face.name);
        Self { source: Some(hero), it: Some(Key::Thing(card)), ..about }
    }

    #[must_use]
    pub fn to(self, target: EntityId) -> Self {
        Self { target: Some(target), ..self }
    }

    #[must_use]
    pub fn about(self, entry: &str, name: &str) -> Self {
        Self { entry: entry.into(), name: name.into(), ..self }
    }

    #[must_use]
    pub fn by(self, amount: i64) -> Self {
        Self { amount: Some(amount), ..self }
    }

    fn held(moment: Moment, holder: EntityId, entry: &str, name: &str) -> Self {
        Self { it: Some(Key::held(holder, entry)), ..Self::new(moment).to(holder).about(entry, name) }
    }

    fn because(self, cause: Option<&Cause>) -> Self {
        let entry = cause.and_then(|cause| cause.entry.clone()).unwrap_or_default();
        Self { source: cause.and_then(|cause| cause.by), cause: entry, ..self }
    }
}

/// Reads events in their order, and remembers what a later one does not say again.
#[derive(Debug, Default)]
pub struct Narrator {
    is_enemies_turn: bool,
    /// The faces of the cards that are being played.
    faces: HashMap<EntityId, CardFace>,
    /// The entry of the card, relic, status or enemy whose steps are running.
    acting: String,
}

impl Narrator {
    /// `fighters` are those on show just before the event.
    pub fn read(&mut self, event: &PlayEvent, fighters: &[FighterView]) -> Vec<Occasion> {
        let find = |id: EntityId| fighters.iter().find(|fighter| fighter.id == id);
        let mut occasions = self.occasions(event, &find);
        for occasion in &mut occasions {
            let is_enemy = occasion.target.and_then(find).is_some_and(|fighter| fighter.side == Side::Enemies);
            occasion.is_friendly &= !is_enemy;
        }
        occasions
    }

    fn occasions<'a>(
        &mut self,
        event: &PlayEvent,
        find: &dyn Fn(EntityId) -> Option<&'a FighterView>,
    ) -> Vec<Occasion> {
        let of_fighter = |moment, fighter: &FighterView| Occasion {
            is_friendly: fighter.side == Side::Heroes,
            ..Occasion::new(moment).to(fighter.id).about(&fighter.entry, &fighter.name)
        };
        let one = match event {
            PlayEvent::PlaceChanged { shown, is_battle, .. } => {
                *self = Self::default();
                let name = shown.encounter.as_deref().filter(|_| *is_battle);
                name.map(|name| Occasion::new(Moment::FightBegan).about("", name))
            }
            PlayEvent::RoundBegan { round, .. } => {
                self.is_enemies_turn = false;
                Some(Occasion::new(Moment::HeroesTurn).by((*round).into()))
            }
            PlayEvent::TurnBegan { fighter, .. } => {
                let is_enemy = find(*fighter).is_some_and(|fighter| fighter.side == Side::Enemies);
                let is_first = is_enemy && !std::mem::replace(&mut self.is_enemies_turn, true);
                is_first.then(|| Occasion::new(Moment::EnemiesTurn).to(*fighter))
            }
            PlayEvent::FightWon => Some(Occasion::new(Moment::FightWon)),
            PlayEvent::RunEnded { outcome, .. } => {
                Some(Occasion::new(if *outcome == Outcome::Victory { Moment::Victory } else { Moment::Defeat }))
            }
            PlayEvent::CardPlayed { fighter, card, target, .. } => {
                let hand = find(*fighter).into_iter().flat_map(|hero| &hero.cards).flat_map(|cards| &cards.hand);
                let held = || hand.into_iter().find(|held| held.id == *card).map(|held| &held.face);
                self.faces.get(card).or_else(held).map(|face| {
                    self.acting.clone_from(&face.entry);
                    Occasion::of_card(Moment::CardPlayed, *fighter, *card, face).to(target.unwrap_or(*fighter))
                })
            }
            PlayEvent::ItemUsed { fighter, name, .. } => {
                let held = find(*fighter).and_then(|hero| hero.items.iter().find(|item| item.face.name == *name));
                self.acting = held.map(|item| item.face.entry.clone()).unwrap_or_default();
                Some(Occasion::new(Moment::ItemUsed).to(*fighter).about(&self.acting, name))
            }
            PlayEvent::MoveBegan { fighter, name, .. } => find(*fighter).map(|fighter| {
                self.acting.clone_from(&fighter.entry);
                Occasion { name: name.clone(), ..of_fighter(Moment::Move, fighter) }
            }),
            PlayEvent::AttackBegan { attacker, target, amount, .. } => {
                let attack = Occasion::new(Moment::Attack).to(*target).by(*amount);
                Some(Occasion { source: *attacker, cause: self.acting.clone(), ..attack })
            }
            PlayEvent::Fired { fighter, entry, name, .. } => Some(Occasion::held(Moment::Fired, *fighter, entry, name)),
            PlayEvent::Spoke { fighter, text, .. } => {
                find(*fighter).map(|fighter| Occasion { line: text.clone(), ..of_fighter(Moment::Spoke, fighter) })
            }
            PlayEvent::Prevented { fighter, .. } => Some(Occasion::new(Moment::Prevented).to(*fighter)),
            PlayEvent::Shuffled { fighter, .. } => Some(Occasion::new(Moment::Shuffled).to(*fighter)),
            PlayEvent::PhaseChanged { fighter, phase, .. } => {
                find(*fighter).map(|it| of_fighter(Moment::PhaseBegan, it).by(*phase))
            }
            PlayEvent::CardSetAside { fighter, card, holder, .. } => {
                let face = self.faces.remove(card);
                face.map(|face| {
                    Occasion::of_card(Moment::CardSetAside, *fighter, *card, &face).to(holder.unwrap_or(*fighter))
                })
            }
            PlayEvent::FighterCame { fighter, .. } => Some(of_fighter(Moment::Came, fighter)),
            PlayEvent::FighterRose { fighter, .. } => find(*fighter).map(|it| of_fighter(Moment::Came, it)),
            PlayEvent::FighterFell { fighter, .. } => find(*fighter).map(|it| of_fighter(Moment::Fell, it)),
            PlayEvent::FighterLeft { fighter, .. } => {
                find(*fighter).filter(|it| !it.fallen).map(|it| of_fighter(Moment::Left, it))
            }
            PlayEvent::ResourceChanged { fighter, entry, name, role, before, after, cause, .. } => {
                let changed = |moment| {
                    let amount = after.saturating_sub(*before).saturating_abs();
                    Occasion::held(moment, *fighter, entry, name).by(amount).because(cause.as_ref())
                };
                let event = cause.as_ref().map(|cause| cause.event);
                return resource_moments(*role, [*before, *after], event).iter().copied().map(changed).collect();
            }
            PlayEvent::BadgeChanged { fighter: Some(fighter), list, before, after: Some(after), cause, .. } => {
                let [old, new] =
                    [before.as_ref(), Some(after)].map(|it| it.and_then(|it| it.amount).unwrap_or_default());
                let held = |moment| Occasion::held(moment, *fighter, &after.entry, &after.name).because(cause.as_ref());
                let is_applied = new != old && cause.as_ref().is_some_and(|cause| cause.event == "status_applied");
                match list {
                    BadgeList::Relics => before.is_none().then(|| held(Moment::Acquired)),
                    _ => is_applied.then(|| held(Moment::StatusGained).by((new - old).floor())),
                }
            }
            PlayEvent::ItemGained { fighter, item, .. } => {
                Some(Occasion::held(Moment::Acquired, *fighter, &item.face.entry, &item.face.name))
            }
            PlayEvent::CardMade { fighter, card, face, to, .. } => {
                Some(Occasion::of_card(arrival(None, *to), *fighter, *card, face))
            }
            PlayEvent::CardMoved { card, face, to: None, .. } => {
                self.faces.insert(*card, (**face).clone());
                None
            }
            PlayEvent::CardMoved { fighter, card, face, from, to: Some(to), .. } => {
                self.faces.remove(card);
                // A shuffle has a moment of its own, and a card that stays in its pile goes nowhere.
                let is_seen = *from != Some(*to) && (*from, *to) != (Some(Pile::Discard), Pile::Draw);
                is_seen.then(|| Occasion::of_card(arrival(*from, *to), *fighter, *card, face))
            }
            PlayEvent::CardChanged { fighter, card, face, .. } => {
                let was = card_of(find(*fighter), *card).filter(|was| was.entry != face.entry);
                was.map(|_| Occasion::of_card(Moment::CardChanged, *fighter, *card, face))
            }
            PlayEvent::CardRemoved { fighter, card, from, .. } => {
                let is_seen = matches!(from, Some(Pile::Hand | Pile::Deck));
                let face =
                    self.faces.remove(card).or_else(|| card_of(find(*fighter), *card).filter(|_| is_seen).cloned());
                face.map(|face| Occasion::of_card(Moment::CardExhausted, *fighter, *card, &face))
            }
            _ => None,
        };
        one.into_iter().collect()
    }
}

/// The face of a card in a hero's hand or deck.
pub fn card_of(hero: Option<&FighterView>, card: EntityId) -> Option<&CardFace> {
    let cards = hero?.cards.as_ref()?;
    cards.hand.iter().chain(&cards.deck).find(|held| held.id == card).map(|held| &held.face)
}

fn arrival(from: Option<Pile>, to: Pile) -> Moment {
    match to {
        Pile::Hand if from == Some(Pile::Draw) => Moment::CardDrawn,
        Pile::Hand => Moment::CardGained,
        Pile::Draw => Moment::CardReturned,
        Pile::Discard => Moment::CardDiscarded,
        Pile::Deck | Pile::Satchel => Moment::CardAdded,
        _ => Moment::CardExhausted,
    }
}

/// `event` is the id of the rules' event that has changed the resource.
fn resource_moments(role: ResourceRole, [before, after]: [i64; 2], event: Option<&str>) -> &'static [Moment] {
    match (role, after > before, event) {
        _ if before == after => &[],
        (ResourceRole::Health, false, _) => &[Moment::Hurt],
        (ResourceRole::Health, true, _) => &[Moment::Healed],
        (_, _, None | Some("resource_renewed")) => &[],
        (_, false, Some("damaged")) if after == 0 => &[Moment::Blocked, Moment::ShieldBroken],
        (_, false, Some("damaged")) => &[Moment::Blocked],
        (ResourceRole::Pool, true, _) => &[Moment::Shielded],
        (_, true, _) => &[Moment::Gained],
        (_, false, _) => &[Moment::Lost],
    }
}
