//! Turns the value at a site into a message.
//!
//! A node's message has the node's kind as its id, or that and the name of the first variant that applies, as in
//! `gain-self`. Each field is an argument. `programs`, `rules`, `amounts`, `formulas` and `names` add to that what no
//! single field gives. A node that has no message is worded by its [templates](super::templates).

use std::collections::HashMap;

use super::Live;
use crate::analysis::{Site, Voice, entry_name};
use crate::content::Pile;
use crate::declare::fields::Binding;
use crate::declare::{Conditions, Family, Record, Shape, ThingClass, ThingsType};
use crate::document::{Json, Path, Section};
use crate::language::{ENGLISH, Language, Message, Noun, Text, Value};
use crate::number::Number;

/// How values are being put. It is copied, with a change, for a part that is put differently.
#[derive(Clone, Copy)]
pub struct Phraser<'p> {
    pub(super) live: &'p Live,
    /// Designers see the names of numbers, and players their values.
    pub(super) for_players: bool,
    /// Numbers to write as placeholders.
    pub(super) placeholders: Option<&'p HashMap<Path, String>>,
    /// How many lists of rows lie between the sentence and here.
    pub(super) nesting: u8,
    /// How many procedures are being spelled out, one inside the other.
    pub(super) calls: u8,
    /// A place that has other words than its own, such as “a card” for the name of the player's choice.
    pub(super) stand_in: Option<(&'p Path, &'p Value)>,
    /// The condition follows “that”, so it leaves “it” unsaid.
    pub(super) is_relative: bool,
}

/// One of the game's own terms, such as `relic`, which a designer can replace.
pub fn term(word: &str) -> Value {
    Message::new(format!("term-{word}")).into()
}

/// An entry's name as a keyword.
pub fn noun_of(site: &Site<'_>, section: Section, id: &str) -> Value {
    let value = match (site.entry(section, id), Pile::built_in(id).filter(|_| section == Section::Piles)) {
        (_, Some(pile)) => return pile_term(pile),
        (Some(entry), _) => {
            let noun = Value::from(Noun::new(entry_name(entry, id), entry, Some(Path::entry(section, id))));
            entry.text("role").into_iter().fold(noun, |noun, role| noun.keyed(role.to_owned()))
        }
        (None, _) => id.into(),
    };
    value.keyed("entry")
}

/// A pile that every game has. It fits its own id.
pub fn pile_term(pile: Pile) -> Value {
    term(pile.id()).keyed(pile.id())
}

impl<'p> Phraser<'p> {
    pub fn for_players(live: &'p Live) -> Self {
        Self { live, for_players: true, placeholders: None, nesting: 0, calls: 0, stand_in: None, is_relative: false }
    }

    pub fn for_designers(live: &'p Live) -> Self {
        Self { for_players: false, ..Self::for_players(live) }
    }

    /// The editor is in English, whatever the game is in.
    pub fn language<'a>(self, site: &Site<'a>) -> Language<'a> {
        if self.for_players { Language::of(site.root) } else { Language::built_in(ENGLISH) }
    }

    pub fn text(self, site: &Site<'_>) -> Text {
        self.language(site).text(&self.value(site))
    }

    pub(super) fn placeholder(self, site: &Site<'_>) -> Option<&'p String> {
        self.placeholders?.get(&site.path)
    }

    /// The number that players would see here, if it is known without playing.
    pub(super) fn fixed(self, site: &Site<'_>) -> Option<Number> {
        let json = site.json();
        match json.kind().filter(|_| self.for_players) {
            Some("named") => match site.scope.binding(json.text("name")?)? {
                Binding::Fixed(number) => Some(number),
                Binding::Local(slot) => *self.live.locals.get(slot as usize)?,
            },
            Some("constant") => site.entry(Section::Constants, json.text("constant")?)?.get("value")?.as_number(),
            Some("parts_cost") if !self.live.parts.is_empty() => {
                let cost = |part| site.document_root().at(&Path::join(part, "cost").join(json.text("resource")?));
                let costs = self.live.parts.iter().filter_map(|part| cost(part)?.json().as_number());
                Some(costs.fold(Number::ZERO, |sum, cost| sum + cost))
            }
            Some("stacks") => self.live.stacks.map(Number::whole),
            Some("rank") if site.field("of")?.is_default() => self.live.rank.map(Number::whole),
            // What a rank comes to is said as one number.
            Some(operation @ ("add" | "subtract" | "multiply" | "divide")) if self.live.rank.is_some() => {
                let (left, right) = (self.fixed(&site.field("left")?)?, self.fixed(&site.field("right")?)?);
                let exact = match operation {
                    "add" => left + right,
                    "subtract" => left - right,
                    "multiply" => left * right,
                    _ => left.checked_div(right)?,
                };
                Some(if is_counted(site) { exact.floor().into() } else { exact })
            }
            _ => json.as_number(),
        }
    }

    pub fn value(self, site: &Site<'_>) -> Value {
        match self.stand_in.filter(|(path, _)| **path == site.path) {
            Some((_, words)) => words.clone(),
            None => self.own_value(site).keyed_if(site.is_default(), "default"),
        }
    }

    pub(super) fn own_value(self, site: &Site<'_>) -> Value {
        if let Some(name) = self.placeholder(site) {
            return Value::from(format!("{{{name}}}")).keyed("plain");
        }
        if let Some(number) = self.foreseen(site).or_else(|| self.fixed(site).map(Value::from)) {
            return number;
        }
        match (&site.shape, site.json()) {
            (_, Json::Null) => site.field.as_ref().and_then(|field| field.unset.as_deref()).unwrap_or("…").into(),
            (Shape::Flag, Json::Bool(flag)) => {
                Value::from(site.label().to_lowercase()).keyed(if *flag { "yes" } else { "no" })
            }
            (Shape::Node(_), Json::Bool(answer)) => Message::new(if *answer { "always" } else { "never" }).into(),
            (Shape::Reference(target), Json::String(id)) => noun_of(site, target.section, id),
            (Shape::Choice(_), Json::String(id))
                if self.for_players && matches!(site.path.field(), Some("per" | "lasts")) =>
            {
                term(if &**id == "encounter" { "fight" } else { id }).keyed(id.to_string())
            }
            (Shape::Choice(choices), Json::String(id)) => {
                let label = choices.iter().find(|choice| *choice.id == **id).map_or(&**id, |choice| &choice.label);
                Value::from(super::templates::voiced(label, site.scope.voice)).keyed(id.to_string())
            }
            (Shape::Text(_), Json::String(name)) if site.path.field() == Some("name") => Text::keyword(name).into(),
            (Shape::Name(_) | Shape::NewName, Json::String(name)) if self.for_players => name.replace('_', " ").into(),
            (_, Json::String(text)) if self.for_players && site.path.field() == Some("text") => {
                super::with_keys(&site.document_root(), text).into()
            }
            (_, Json::String(text)) => Value::from(&**text),
            (Shape::List(_), Json::Array(_)) if site.shape.is_tree() => self.inline(site, false),
            (Shape::List(_) | Shape::Map { .. }, Json::Array(_) | Json::Object(_)) => self.list(site),
            (_, Json::Object(_)) if let Some(record) = site.record() => self.record(site, &record),
            (_, other) => other.kind().map_or_else(|| other.to_string(), str::to_owned).into(),
        }
    }

    /// Entries, choices, or amounts of entries.
    fn list(self, site: &Site<'_>) -> Value {
        let item = |item: Site<'_>| match (&site.shape, item.path.field()) {
            (Shape::Map { keys: Some(keys), .. }, Some(id)) => {
                let so_many = Message::new("so-many").with("of", noun_of(site, keys.section, id));
                so_many.with("amount", self.value(&item)).into()
            }
            _ => self.value(&item),
        };
        let items: Vec<_> = site.children().into_iter().map(item).collect();
        let is_either = matches!(&site.shape, Shape::List(item) if match &**item {
            Shape::Reference(target) => target.section == Section::Piles,
            shape => matches!(shape, Shape::Choice(_)),
        });
        if items.is_empty() {
            return site.field.as_ref().and_then(|field| field.unset.as_deref()).unwrap_or("none").into();
        }
        let is_hand = matches!(&items[..], [only] if only.has_key("hand"));
        Value::list(if is_either { "joint-or" } else { "joint-and" }, items).keyed_if(is_hand, "hand")
    }

    fn record(self, site: &Site<'_>, record: &Record) -> Value {
        if !self.has_message(record) {
            return self.by_templates(site, record);
        }
        let value = match record.family {
            Some(Family::Rule) => self.rule(site, record),
            Some(Family::Step) => self.step(site, record),
            Some(Family::Number | Family::Condition | Family::Things | Family::Entry | Family::Location) => {
                self.formula(site, record)
            }
            _ => self.message(site, record).into(),
        };
        value.keyed(record.id.clone())
    }

    pub(super) fn has_message(self, record: &Record) -> bool {
        record.wordings.is_empty()
            && record.id != "call"
            && (record.family == Some(Family::Rule) || Language::knows(&record.id))
    }

    /// The name of the first of a record's variants that applies.
    pub(super) fn variant<'r>(self, site: &Site<'_>, record: &'r Record) -> Option<&'r str> {
        record.variants.iter().find(|variant| self.meets(site, &variant.conditions)).map(|variant| &*variant.name)
    }

    /// The message of the record at a site, with its fields as arguments.
    pub(super) fn message(self, site: &Site<'_>, record: &Record) -> Message {
        let id = self.variant(site, record).map_or_else(|| record.id.clone(), |name| format!("{}-{name}", record.id));
        let odds = site.nested_field("condition.percent").filter(|_| id == "if-chance").map(|it| self.value(&it));
        odds.into_iter().fold(self.with_fields(Message::new(id), site), |message, odds| message.with("percent", odds))
    }

    pub(super) fn with_fields(self, message: Message, site: &Site<'_>) -> Message {
        let fields = site.children();
        let is_said = |field: &&Site<'_>| field.field.as_ref().is_some_and(|declared| !declared.private);
        let named = fields.iter().filter(is_said).filter_map(|field| Some((field.path.field()?, field)));
        let message = message.with("voice", voice(site)).with("nested", self.nesting > 0);
        named.fold(message, |message, (name, field)| message.with(name.to_owned(), self.argument(site, field)))
    }

    pub(super) fn meets(self, site: &Site<'_>, conditions: &Conditions) -> bool {
        conditions.0.iter().all(|(name, value)| self.meets_one(site, name, value))
    }

    /// Whether one condition of a variant holds. It is about a field, or about the scope.
    fn meets_one(self, site: &Site<'_>, name: &str, value: &str) -> bool {
        let Some(field) = site.nested_field(name) else {
            return match name {
                "voice" => voice(site).has_key(value),
                "for" => self.for_players == (value == "players"),
                "affected" => site.scope.affected.as_deref() == Some(value),
                "granted" => site.scope.is_granted,
                "sought" => site.scope.sought.is_some_and(|section| section.id() == value),
                "gives" => site.things_type().is_some_and(|things| things.class.id() == value),
                _ => false,
            };
        };
        let is_placeholder = self.placeholder(&field).is_some();
        let number = self.fixed(&field).filter(|_| !is_placeholder);
        match (value, field.json()) {
            ("default", _) => field.is_default(),
            ("worked_out", json) => json.as_object().is_some(),
            ("one_card", _) => field.things_type() == Some(ThingsType::one(ThingClass::Card)),
            ("about_it", _) => super::formulas::is_about_it(&field),
            (_, json) if value.starts_with('@') => site.field(&value[1..]).is_some_and(|other| other.json() == json),
            ("negative", _) => number.is_some_and(|number| number < Number::ZERO),
            ("fixed", _) => number.is_some() || is_placeholder,
            ("staying", json) => json
                .as_str()
                .and_then(|id| site.entry(Section::Projectiles, id))
                .is_some_and(|projectile| projectile.text("motion") == Some("stays")),
            ("shared", json) => json
                .as_str()
                .and_then(|id| site.entry(Section::Variables, id))
                .is_some_and(|variable| variable.flag("shared") || variable.text("lasts") == Some("profile")),
            (_, Json::String(text)) => **text == *value,
            (_, Json::Bool(flag)) => flag.to_string() == value,
            // A number that play has changed is no longer the one that the variant is for.
            (_, json) => {
                json.kind() == Some(value)
                    || number.is_some_and(|number| number.to_string() == value && !self.is_changed(&field, number))
            }
        }
    }
}

/// Whether the number at a site is rounded down before it is used.
fn is_counted(site: &Site<'_>) -> bool {
    let holder = || site.root.at(&site.path.parent())?.kind();
    match site.path.field() {
        Some("amount") => !matches!(holder(), Some("modifier" | "dash")),
        field => matches!(field, Some("count" | "times" | "spread" | "choices")),
    }
}

pub(super) fn voice(site: &Site<'_>) -> Value {
    Value::key(match site.scope.voice {
        Voice::Player => "player",
        Voice::Bearer => "bearer",
        Voice::Enemy => "enemy",
    })
}
