//! The words for what a program refers back to: “it”, “this”, the thing of an event, and names.
//!
//! Players never see the names that a designer gives. A name that only the next step uses is put into that step, as in
//! “Upgrade a card”. The latest of any other kind is “that card”, and an earlier one “the first card”.

use std::collections::HashMap;

use super::phraser::{Phraser, noun_of, term};
use super::programs::{count_names, is_open, name_used, substituted};
use crate::analysis::{Named, Origin, Site};
use crate::declare::{Gives, Kinds, NameKind, ThingClass};
use crate::document::{Json, Section};
use crate::language::{Message, Value};

/// Steps that are known to take their cards from a certain pile, which then goes without saying.
const USUAL_PILES: [(&str, &str); 5] = [
    ("discard", "hand"),
    ("exhaust", "hand"),
    ("upgrade", "deck"),
    ("transform", "deck"),
    ("transform_at_random", "deck"),
];

fn word_for(class: ThingClass) -> &'static str {
    match class {
        ThingClass::Card => "card",
        ThingClass::Status => "status",
        ThingClass::Relic => "relic",
        ThingClass::Consumable => "item",
        ThingClass::Offer => "offer",
        ThingClass::Fighter => "fighter",
        ThingClass::Any => "thing",
    }
}

fn word_of(named: &Named) -> &str {
    match named.kind {
        NameKind::Number => "number",
        _ => named.noun.as_deref().unwrap_or(word_for(named.things.class)),
    }
}

fn word_at(things: &Site<'_>) -> String {
    let word = if things.json().kind() == Some("it") { things.scope.item_noun.clone() } else { things.noun() };
    word.as_deref().unwrap_or(word_for(things.things_type().unwrap_or_default().class)).into()
}

/// What one of some things is called: “enemy”, “card”, or the name of a card type.
pub(super) fn head_noun(things: &Site<'_>) -> Value {
    let passed_on = things.record().and_then(|record| match &record.gives {
        Some(Gives::Like(field)) => things.field(field),
        _ => None,
    });
    let tag = things.json().text("tag").map(|id| noun_of(things, Section::Tags, id));
    match (passed_on, tag.filter(|tag| tag.has_key("card_type"))) {
        (Some(inner), _) => head_noun(&inner),
        (_, Some(card_type)) => card_type,
        _ if things.json().kind() == Some("event_thing")
            && things.scope.hook.is_some_and(|hook| hook.has.things == Kinds::PROJECTILE) =>
        {
            term("projectile")
        }
        _ => term(&word_at(things)),
    }
}

impl Phraser<'_> {
    /// Adds what tells a reference from the others that could be meant.
    pub(super) fn referring(self, site: &Site<'_>, message: Message) -> Message {
        let (scope, kind) = (&site.scope, site.json().kind());
        let is_named =
            |word: &str| scope.names.iter().any(|named| named.kind == NameKind::Things && word_of(named) == word);
        match kind {
            Some("it") if self.is_relative => message.called("it-unsaid"),
            Some("it") if self.for_players && is_named(&word_at(site)) => message.called("it-current"),
            Some("event_thing") if self.for_players => {
                let class = site.things_type().unwrap_or_default().class;
                let has_rival = scope.item == Some(class) || is_named(word_for(class));
                if has_rival { message.called("event_thing-first") } else { message }
            }
            Some("event_subject") if scope.affected.is_none() && scope.hook.is_some_and(|hook| hook.has.is_hostile) => {
                message.called("event_subject-victim")
            }
            Some("this") if !matches!(scope.this, ThingClass::Any | ThingClass::Fighter) => {
                message.called(if scope.is_granted { "this-granted" } else { "this-thing" })
            }
            _ => match name_used(site.json()).and_then(|name| scope.named(name)).filter(|_| self.for_players) {
                Some((_, named)) => by_name(site, named, message),
                None => message,
            },
        }
    }

    /// The step `next`, with the words of the step before it in place of the name that that gives.
    pub(super) fn with_name_put_in(self, naming: &Site<'_>, name: &str, next: &Site<'_>) -> Option<Value> {
        let mut uses = HashMap::new();
        count_names(next.json(), &mut uses);
        if is_open(next) || next.json().get("as").is_some() || !uses.contains_key(name) {
            return None;
        }
        let put_in = |field: &str| {
            let meanings = Json::object([(name, naming.json().get(field)?.clone())]);
            Some(self.value(&next.with_value(substituted(next.json(), &meanings))))
        };
        match naming.json().kind()? {
            "name_number" => put_in("value"),
            "name_things" if self.variant(naming, &*naming.record()?).is_none() => put_in("things"),
            "choose" => {
                let is_main = |field: &Site<'_>| {
                    field.json().kind() == Some("named_things") && name_used(field.json()) == Some(name)
                };
                let field = next.children().into_iter().find(is_main)?;
                let choice = self.choice(naming, next.json().kind()?)?;
                Some(Phraser { stand_in: Some((&field.path, &choice)), ..self }.value(next))
            }
            _ => None,
        }
    }

    /// “a card in your hand” or “up to 2 cards”, for what the player chooses for a step of the kind `purpose`.
    fn choice(self, choose: &Site<'_>, purpose: &str) -> Option<Value> {
        let id = match self.variant(choose, &*choose.record()?) {
            Some("order") => return None,
            variant => format!("chosen-{}", variant.unwrap_or("several")),
        };
        let mut from = choose.field("from")?;
        // No one would offer to upgrade a card that cannot be.
        if purpose == "upgrade" && from.json().get("where").and_then(Json::kind) == Some("can_upgrade") {
            from = from.field("from")?;
        }
        let is_usual = |field| from.field(field).is_some_and(|field| field.is_default());
        let pile = from.field("pile").filter(|_| from.json().kind() == Some("pile") && is_usual("of"));
        let is_implied =
            pile.is_some_and(|pile| USUAL_PILES.contains(&(purpose, pile.json().as_str().unwrap_or_default())));
        let noun = head_noun(&from);
        let among = if is_implied {
            Value::from(self.with_fields(Message::new("pile-unsaid"), &from).with("noun", noun.clone()))
                .keyed("counted")
        } else {
            self.value(&from)
        };
        let number = if id.ends_with("one") { "one" } else { "other" };
        Some(
            Value::from(self.with_fields(Message::new(id), choose).with("from", among).with("noun", noun))
                .keyed(number),
        )
    }
}

fn by_name(site: &Site<'_>, named: &Named, message: Message) -> Message {
    let kind = site.json().kind().unwrap_or_default();
    let is_alike = |other: &&Named| {
        other.origin != Origin::Parameter
            && match kind {
                "named_things" => {
                    other.kind != NameKind::Number
                        && (word_of(other), other.things.many) == (word_of(named), named.things.many)
                }
                _ => other.kind == named.kind,
            }
    };
    let alike: Vec<_> = site.scope.names.iter().filter(is_alike).collect();
    // The latest of its kind is “that one”, and the only one that the player has chosen is “the chosen one”.
    let is_only_choice = named.origin == Origin::Chosen
        && named.things.many
        && alike.iter().filter(|it| it.origin == Origin::Chosen).count() == 1;
    let place = alike
        .iter()
        .position(|other| std::ptr::eq(*other, named))
        .filter(|place| place + 1 < alike.len() && !(is_only_choice && kind == "named_things"));
    let message = message.with("place", place.map(|place| place + 1)).with("many", named.things.many);
    match (kind, named.origin) {
        ("result" | "killed", _) => message.called(format!("{kind}-said")),
        (_, Origin::Parameter) => message.called("named-parameter"),
        ("named", _) if site.path.field() == Some("angle") => message.called("named-angle"),
        ("named_things", _) if place.is_some() => message.called("named_things-nth"),
        ("named_things", _) if is_only_choice => message.called("named_things-chosen"),
        _ => message.called(format!("{kind}-said")),
    }
}
