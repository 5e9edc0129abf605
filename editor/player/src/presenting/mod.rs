//! The subjects for the things that many screens show: cards, badges, offers, options and fighters.
//!
//! Each function says what a layout may know of a part of a view, and what its accessible name is. None says how it
//! looks, or what pressing it leads to beyond the input that the view gives.

mod fighters;
mod maps;

use egui::Role;
pub use fighters::{fighter, health, piles, resource};
pub use maps::{chambers, legend, stops};
use roguewright_engine::internal::language::Message;
use roguewright_engine::internal::skin::{Collection, Fact, Purpose, State};
use roguewright_engine::view::{AbilityView, Badge, CardFace, Choosable, CostView, Goods};

use crate::subject::{Subject, Tip};
use crate::words;

/// A card's accessible name.
pub fn describe(face: &CardFace) -> String {
    let marks = face.marks.iter().map(|mark| match mark.amount.filter(|_| mark.text.is_empty()) {
        Some(amount) => format!(" {}: {amount}.", mark.name),
        None => format!(" {}: {}", mark.name, mark.text),
    });
    format!("{}: {}{}", face.name, face.text, marks.collect::<String>())
}

pub fn card(face: &CardFace) -> Subject<'_> {
    Subject::new(Purpose::Card)
        .of_entry(&face.entry, &face.look)
        .labelled(Role::ListBoxOption, describe(face))
        .explained(Tip::Keywords)
        .fact(Fact::Name, &face.name)
        .fact(Fact::Text, &face.text)
        .maybe(Fact::Type, face.card_type.as_ref())
        .maybe(Fact::Rarity, face.rarity.as_ref())
        .list(Collection::Costs, face.costs.iter().map(cost))
        .list(
            Collection::Badges,
            face.marks.iter().map(|mark| badge(mark).labelled(Role::Label, "").explained(Tip::None)),
        )
}

pub fn cost(cost: &CostView) -> Subject<'_> {
    let subject = Subject::named(&cost.name).of_entry(&cost.entry, &cost.look);
    let subject = subject.state(State::Raised, cost.changed_by > 0).state(State::Lowered, cost.changed_by < 0);
    match cost.label.parse::<i64>() {
        Ok(amount) => subject.fact(Fact::Amount, amount),
        Err(_) => subject.fact(Fact::Amount, &cost.label),
    }
}

/// A status, a relic, an item or anything else that has a name, a text and perhaps an amount.
pub fn badge(badge: &Badge) -> Subject<'_> {
    let label = badge.amount.map_or_else(|| badge.name.clone(), |amount| format!("{} {amount}", badge.name));
    Subject::named(&badge.name)
        .of_entry(&badge.entry, &badge.look)
        .labelled(Role::Label, label)
        .explained(Tip::Whole)
        .fact(Fact::Text, &badge.text)
        .maybe(Fact::Amount, badge.amount)
}

/// A badge whose text is on show beside it.
pub fn tile<'a>(face: &'a Badge, kind: String) -> Subject<'a> {
    let title = face.amount.map_or_else(|| face.name.clone(), |amount| format!("{amount} {}", face.name));
    badge(face)
        .labelled(Role::ListBoxOption, format!("{title}: {}", face.text))
        .fact(Fact::Type, kind)
        .explained(Tip::Keywords)
}

/// The tile of a relic or a weapon, whose amount is its rank.
pub fn ranked_tile(face: &Badge, kind: String) -> Subject<'_> {
    let Some(rank) = face.amount else { return tile(face, kind) };
    let name = words::of(Message::of("name-ranked", &face.name).with("rank", rank));
    Subject::named(name.clone())
        .of_entry(&face.entry, &face.look)
        .fact(Fact::Text, &face.text)
        .fact(Fact::Type, kind)
        .labelled(Role::ListBoxOption, format!("{name}: {}", face.text))
        .explained(Tip::Keywords)
}

/// Something on offer, and whether it is among the cards or among the other goods.
pub fn goods(goods: &Goods) -> Option<(Collection, Subject<'_>)> {
    Some(match goods {
        Goods::Card(face) if face.is_part => {
            (Collection::Goods, card(face).list(Collection::Costs, []).fact(Fact::Type, words::say("kind-part")))
        }
        Goods::Card(face) => (Collection::Cards, card(face)),
        Goods::Relic(face) => (Collection::Goods, ranked_tile(face, words::say("kind-relic"))),
        Goods::Weapon(face) => (Collection::Goods, ranked_tile(face, words::say("kind-weapon"))),
        Goods::Item(face) => (Collection::Goods, tile(face, words::say("kind-item"))),
        Goods::Resource(face) => (Collection::Goods, tile(face, String::new())),
        _ => return None,
    })
}

/// Gives a subject its cards and its other goods.
pub fn with_goods<'a>(subject: Subject<'a>, all: impl IntoIterator<Item = (Collection, Subject<'a>)>) -> Subject<'a> {
    let (cards, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|(list, _)| *list == Collection::Cards);
    let items = |list: Vec<(_, _)>| list.into_iter().map(|(_, item)| item);
    subject.list(Collection::Cards, items(cards)).list(Collection::Goods, items(others))
}

/// An ability, an option or a service, before it is known whether it can be chosen.
pub fn ability(ability: &AbilityView) -> Subject<'_> {
    let mut subject =
        Subject::named(&ability.name).fact(Fact::Text, &ability.text).maybe(Fact::Note, ability.why_not.as_ref());
    subject.look = Some(&ability.look);
    subject.list(Collection::Costs, ability.costs.iter().map(cost))
}

/// How an unlock is earned: in the designer's words if there are any.
pub fn unlock_hint(unlock: &Badge) -> String {
    if unlock.look.flavor.is_empty() { unlock.text.to_string() } else { unlock.look.flavor.clone() }
}

pub fn unlock(unlock: &Choosable) -> Subject<'_> {
    let progress = unlock.progress.as_ref().filter(|_| unlock.locked_by.is_some());
    Subject::named(&unlock.face.name)
        .of_entry(&unlock.face.entry, &unlock.face.look)
        .fact(Fact::Text, unlock_hint(&unlock.face))
        .maybe(Fact::Amount, progress.map(|progress| progress.amount))
        .maybe(Fact::Max, progress.map(|progress| progress.goal))
        .state(State::Locked, unlock.locked_by.is_some())
}

/// One of several ways to sort or to set something, of which one is on.
pub fn tab<'a>(name: impl Into<String>, is_on: bool, action: crate::subject::Action) -> Subject<'a> {
    let name = name.into();
    Subject::named(name.clone()).labelled(Role::Button, name).pressable(action).state(State::Selected, is_on)
}
