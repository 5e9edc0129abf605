//! The subjects for a fighter and for what they have.

use egui::Role;
use roguewright_engine::internal::language::Message;
use roguewright_engine::internal::skin::{Collection, Fact, Purpose, State};
use roguewright_engine::view::{FighterView, IntentKind, IntentView, ResourceRole, ResourceView, Side};

use super::badge;
use crate::subject::{Action, Key, Subject, Tip};
use crate::{room, words};

const PILE_ICON: &str = "layers";
/// A pile's tooltip names no more of its cards than this.
const MOST_NAMED_CARDS: usize = 6;

/// A fighter with their health, and nothing that they have.
pub fn health(fighter: &FighterView) -> Subject<'_> {
    let mut subject = Subject::named(&fighter.name)
        .of_entry(&fighter.entry, &fighter.look)
        .fact(Fact::Amount, fighter.health)
        .fact(Fact::Max, fighter.max_health)
        .state(State::Friendly, fighter.side == Side::Heroes)
        .state(State::Fallen, fighter.fallen);
    subject.fighter = Some(fighter);
    subject
}

/// A fighter in a battle. `all` are those in it.
pub fn fighter<'a>(fighter: &'a FighterView, all: &'a [FighterView]) -> Subject<'a> {
    let held = |role| fighter.resources.iter().filter(move |each| each.role == role && each.amount > 0);
    let shields = || held(ResourceRole::Pool).map(|each| resource(fighter, each));
    // A hero's other resources are shown beside their hand.
    let others = held(ResourceRole::Plain).filter(|_| fighter.cards.is_none()).map(|each| resource(fighter, each));
    let badges = fighter.badges.iter().map(|each| badge(each).keyed(Key::held(fighter.id, &each.entry)));
    let intents = fighter.intent.iter().flat_map(|intent| {
        let opponents = || all.iter().filter(|other| other.side != fighter.side && !other.fallen);
        let is_attack = intent.parts.iter().any(|part| part.kind == IntentKind::Attack);
        let victim =
            opponents().find(|other| Some(other.id) == intent.target).filter(|_| is_attack && opponents().count() > 1);
        intent_parts(intent, victim.map(|victim| &*victim.name))
    });
    let mut subject = health(fighter)
        .keyed(Key::Thing(fighter.id))
        .labelled(
            Role::Button,
            words::of(
                Message::new("fighter-health")
                    .with("name", &fighter.name)
                    .with("amount", fighter.health)
                    .with("max", fighter.max_health),
            ),
        )
        .explained(Tip::Whole)
        .fact(Fact::Text, &fighter.text)
        .maybe(Fact::Note, fighter.intent.as_ref().map(|intent| words::about("intent-next", intent.text.clone())))
        .state(State::Shielded, shields().next().is_some())
        .list(Collection::Shields, shields())
        .list(Collection::Badges, others.chain(badges).chain(piles(fighter)).filter(|_| !fighter.fallen))
        .list(Collection::Intents, intents);
    subject.purpose = Purpose::Fighter;
    if fighter.side == Side::Heroes && !room::is_hero(&fighter.entry) {
        subject.icon = room::FRIEND_ICON;
    }
    subject
}

/// The game's own piles that a fighter holds. One whose cards may be seen opens when it is pressed.
pub fn piles(holder: &FighterView) -> impl Iterator<Item = Subject<'_>> {
    holder.piles.iter().enumerate().map(|(index, pile)| {
        let names: Vec<_> = pile.cards.iter().take(MOST_NAMED_CARDS).map(|card| &*card.face.name).collect();
        let mut subject = Subject::named(&pile.name)
            .of_entry(&pile.entry, &pile.look)
            .keyed(Key::held(holder.id, &pile.entry))
            .labelled(Role::Button, format!("{} {}", pile.name, pile.count))
            .explained(Tip::Whole)
            .fact(Fact::Amount, pile.count)
            .fact(Fact::Note, names.join(", ") + if pile.cards.len() > MOST_NAMED_CARDS { ", …" } else { "" });
        subject.icon = PILE_ICON;
        if pile.cards.is_empty() { subject } else { subject.pressable(Action::ShowPile(holder.id, index)) }
    })
}

pub fn resource<'a>(holder: &FighterView, resource: &'a ResourceView) -> Subject<'a> {
    let amount = resource.max.map_or_else(|| resource.amount.to_string(), |max| format!("{}/{max}", resource.amount));
    Subject::named(&resource.name)
        .of_entry(&resource.entry, &resource.look)
        .keyed(Key::held(holder.id, &resource.entry))
        .labelled(Role::Label, format!("{amount} {}", resource.name))
        .explained(Tip::Whole)
        .fact(Fact::Amount, resource.amount)
        .maybe(Fact::Max, resource.max)
        .state(State::Empty, resource.amount == 0)
}

/// The parts of an enemy's next move. `victim` names its target, where there is more than one to choose from.
fn intent_parts<'a>(intent: &'a IntentView, victim: Option<&'a str>) -> Vec<Subject<'a>> {
    let name = victim.map_or_else(
        || intent.name.clone(),
        |victim| words::of(Message::of("intent-aimed", &intent.name).with("victim", victim.to_string())),
    );
    let whole =
        Subject::named(words::about("intent-title", &name)).fact(Fact::Text, &intent.text).explained(Tip::Whole);
    let label = words::of(Message::new("intent-label").with("name", &name).with("text", intent.text.clone()));
    if intent.parts.is_empty() {
        return vec![whole.state(State::Empty, true).labelled(Role::Label, label)];
    }
    let parts = intent.parts.iter().map(|part| {
        let mut subject = (whole.clone().labelled(Role::Label, &label))
            .maybe(Fact::Amount, part.amount)
            .maybe(Fact::Times, Some(part.times).filter(|times| *times > 1))
            .maybe(Fact::Type, victim.filter(|_| part.kind == IntentKind::Attack))
            .state(State::Attacking, part.kind == IntentKind::Attack)
            .state(State::Defending, part.kind == IntentKind::Defend)
            .state(State::Helping, part.kind == IntentKind::Help)
            .state(State::Hindering, part.kind == IntentKind::Hinder);
        subject.icon = &part.icon;
        subject
    });
    parts.collect()
}
