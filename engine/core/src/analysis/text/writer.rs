//! Fills templates with the words for values.

use std::collections::HashMap;

use super::{Live, SpanStyle, Text};
use crate::analysis::{Site, Voice, entry_name, formula};
use crate::content::Pile;
use crate::declare::fields::Binding;
use crate::declare::{Family, Piece, Shape, Template, ThingClass, ThingsType};
use crate::document::{Json, Path, Section};
use crate::number::Number;

/// A procedure may call itself, so spelling one out has to stop somewhere.
const DEEPEST_CALL: u8 = 2;

/// Builds one [`Text`], a piece at a time.
pub struct Writer<'a> {
    pub(super) live: &'a Live,
    /// Designers see the names of numbers, and players their values.
    pub(super) for_players: bool,
    /// Numbers to write as placeholders.
    pub(super) placeholders: HashMap<Path, String>,
    pub(super) out: Text,
    /// What a quantity leaves for the end of its sentence: ", plus 2 for each…".
    pub(super) trailing_clause: Text,
    /// The things being described are several, and not one.
    pub(super) is_plural: bool,
    /// A formula is being written out, so its previewed total must not stand in for it.
    pub(super) ignores_preview: bool,
    /// How many procedures are being spelled out, one inside the other.
    calls: u8,
}

impl<'a> Writer<'a> {
    pub fn for_players(live: &'a Live) -> Self {
        Self {
            live,
            for_players: true,
            placeholders: HashMap::new(),
            out: Text::default(),
            trailing_clause: Text::default(),
            is_plural: false,
            ignores_preview: false,
            calls: 0,
        }
    }

    pub fn for_designers(live: &'a Live) -> Self {
        Self { for_players: false, ..Self::for_players(live) }
    }

    pub fn finish(self) -> Text {
        self.out
    }

    pub fn words(&mut self, words: &str) {
        self.out.words(words);
    }

    pub fn keyword(&mut self, word: &str, entry: Option<&Path>) {
        self.out.push(word, SpanStyle::Keyword, entry);
    }

    /// What `write` would add, kept apart.
    pub(super) fn capture(&mut self, write: impl FnOnce(&mut Self)) -> Text {
        let outer = std::mem::take(&mut self.out);
        write(self);
        std::mem::replace(&mut self.out, outer)
    }

    pub fn sentence(&mut self, write: impl FnOnce(&mut Self)) {
        let sentence = self.capture(write).capitalized();
        if !sentence.is_empty() {
            let ended = sentence.to_string().trim_end_matches('”').ends_with(['.', '!', '?']);
            self.words(if self.out.is_empty() { "" } else { " " });
            self.out.append(sentence);
            self.words(if ended { "" } else { "." });
        }
    }

    pub fn sentences(&mut self, site: &Site<'_>) {
        let rows = if matches!(site.shape, Shape::List(_)) { site.children() } else { vec![site.clone()] };
        for row in rows.iter().filter(|row| !row.is_left_out()) {
            self.sentence(|writer| writer.value(row));
        }
    }

    /// The number that players would see here, if it is known without playing.
    pub(super) fn fixed(&self, site: &Site<'_>) -> Option<Number> {
        let json = site.json();
        if !self.for_players {
            return json.as_number();
        }
        match json.kind() {
            Some("named") => match site.scope.binding(json.text("name")?)? {
                Binding::Fixed(number) => Some(number),
                Binding::Local(_) => None,
            },
            Some("constant") => site.entry(Section::Constants, json.text("constant")?)?.get("value")?.as_number(),
            Some("parts_cost") if !self.live.parts.is_empty() => {
                let cost = |part| site.document_root().at(&Path::join(part, "cost").join(json.text("resource")?));
                Some(
                    self.live
                        .parts
                        .iter()
                        .filter_map(|part| cost(part)?.json().as_number())
                        .fold(Number::ZERO, |sum, cost| sum + cost),
                )
            }
            Some("stacks") => self.live.stacks.map(Number::whole),
            _ => json.as_number(),
        }
    }

    /// The number that this would come to in play, if it is a step's amount and has been previewed.
    pub(super) fn previewed(&self, site: &Site<'_>) -> Option<i64> {
        if self.ignores_preview || site.path.field() != Some("amount") {
            return None;
        }
        let amount = self.live.amounts.get(&site.path.parent())?;
        (!site.is_rolled()).then_some(*amount)
    }

    /// Whether words that agree with this value take their form for one.
    pub fn is_singular(&mut self, site: &Site<'_>) -> bool {
        match &site.shape {
            Shape::Flag => *site.json() == Json::Bool(true),
            Shape::Choice(_) => self.capture(|writer| writer.value(site)).to_string() != "you",
            Shape::Node(slot) if slot.family == Family::Things => {
                let is_you = site.json().kind() == Some("me") && site.scope.voice == Voice::Player;
                !is_you && !site.things_type().is_some_and(|things| things.many)
            }
            _ => self.previewed(site).map(Number::whole).or_else(|| self.fixed(site)) == Some(Number::ONE),
        }
    }

    pub fn value(&mut self, site: &Site<'_>) {
        if let Some(name) = self.placeholders.get(&site.path) {
            return self.out.words(&format!("{{{name}}}"));
        }
        let printed = self.fixed(site);
        if let Some(number) = self.previewed(site).map(Number::whole).or(printed) {
            let style = match printed.map(|printed| number.cmp(&printed)) {
                Some(std::cmp::Ordering::Greater) => SpanStyle::Raised,
                Some(std::cmp::Ordering::Less) => SpanStyle::Lowered,
                _ => SpanStyle::Number,
            };
            return self.out.push(&number.to_string(), style, None);
        }
        let unset = || site.field.as_ref().and_then(|field| field.unset.as_deref());
        match (&site.shape, site.json()) {
            (_, Json::Null) => self.words(unset().unwrap_or("…")),
            (Shape::Flag, Json::Bool(_)) => self.words(&site.label().to_lowercase()),
            (Shape::Node(_), Json::Bool(answer)) => self.words(if *answer { "always" } else { "never" }),
            (Shape::Reference(target), Json::String(id)) => self.entry(site, target.section, id),
            (Shape::Choice(choices), Json::String(id)) => {
                let label = choices.iter().find(|choice| *choice.id == **id).map_or(&**id, |choice| &choice.label);
                self.words(voiced(label, site.scope.voice));
            }
            (Shape::Text(_), Json::String(text)) if site.path.field() == Some("name") => self.keyword(text, None),
            (Shape::Name(_) | Shape::NewName, Json::String(name)) if self.for_players => {
                self.words(&name.replace('_', " "))
            }
            (_, Json::String(text)) => self.words(text),
            (Shape::List(_) | Shape::Map { .. }, Json::Array(_) | Json::Object(_)) => self.list(site, unset()),
            (_, Json::Object(_)) if site.record().is_some() => self.record(site),
            (_, other) => self.words(other.kind().map_or_else(|| other.to_string(), str::to_owned).as_str()),
        }
    }

    fn entry(&mut self, site: &Site<'_>, section: Section, id: &str) {
        match site.entry(section, id) {
            Some(entry) if section == Section::Piles && Pile::built_in(id).is_some() => {
                self.words(&entry_name(entry, id))
            }
            Some(entry) => self.keyword(&entry_name(entry, id), Some(&Path::entry(section, id))),
            None => self.words(id),
        }
    }

    fn list(&mut self, site: &Site<'_>, unset: Option<&str>) {
        let items = site.children().into_iter().filter(|item| !item.is_left_out());
        let items = items.map(|item| {
            let text = self.capture(|writer| {
                writer.value(&item);
                if let (Shape::Map { keys: Some(keys), .. }, Some(id)) = (&site.shape, item.path.field()) {
                    writer.words(" ");
                    writer.entry(site, keys.section, id);
                }
            });
            (
                if site.shape.is_tree() { text.lowercased() } else { text },
                item.children().iter().any(|field| field.shape.is_tree()),
            )
        });
        let items: Vec<_> = items.filter(|(item, _)| !item.is_empty()).collect();
        let count = items.len();
        let is_program = site.shape.row_family() == Some(Family::Step);
        if count == 0 {
            self.words(if is_program { "do nothing" } else { unset.unwrap_or("none") });
        }
        let last_joint = match &site.shape {
            Shape::List(item) if matches!(**item, Shape::Record(_) | Shape::Choice(_)) => {
                if site.shape.is_tree() {
                    "; or "
                } else {
                    " or "
                }
            }
            Shape::List(item) if matches!(&**item, Shape::Reference(target) if target.section == Section::Piles) => {
                " or "
            }
            _ if site.shape.row_family() == Some(Family::Rule) => "; and ",
            _ => " and ",
        };
        let mut follows_clause = false;
        for (index, (item, has_clause)) in items.into_iter().enumerate() {
            self.words(match index {
                0 => "",
                // With a plain "and", a step would seem to belong to the If before it.
                _ if is_program && (follows_clause || has_clause) => {
                    if follows_clause {
                        ". Then "
                    } else {
                        ". "
                    }
                }
                _ if index + 1 == count => last_joint,
                _ if last_joint.starts_with(';') => "; ",
                _ => ", ",
            });
            self.out.append(if is_program && index > 0 && has_clause && !follows_clause {
                item.capitalized()
            } else {
                item
            });
            follows_clause = has_clause;
        }
    }

    fn record(&mut self, site: &Site<'_>) {
        let Some(record) = site.record().filter(|_| !self.leaves_out(site)) else { return };
        if record.id == "run_parts" && !self.live.parts.is_empty() {
            let live = Live { parts: Vec::new(), ..self.live.clone() };
            let parts = self.live.parts.iter().filter_map(|part| site.document_root().at(part));
            for part in parts {
                self.sentence(|writer| writer.out.append(super::entry_text(&part, &live)));
            }
            return;
        }
        if self.for_players
            && self.calls < DEEPEST_CALL
            && let Some(steps) = super::row::spelled_out(site)
        {
            self.calls += 1;
            self.value(&steps);
            self.calls -= 1;
            return;
        }
        if let Some((template, arguments)) = super::row::procedure_sentence(site) {
            return self.template(&template, &arguments);
        }
        let applies = |wording: &&crate::declare::Wording| {
            wording.conditions.iter().all(|(name, value)| self.meets(site, name, value))
        };
        let template = record.wordings.iter().find(applies).map_or(&record.sentence, |wording| &wording.template);
        let outer = std::mem::take(&mut self.trailing_clause);
        self.template(template, site);
        let trailing_clause = std::mem::replace(&mut self.trailing_clause, outer);
        self.out.append(trailing_clause);
    }

    /// Whether a row, or a list of steps, holds only what players are not told of.
    fn leaves_out(&self, site: &Site<'_>) -> bool {
        self.for_players && is_only_asides(site)
    }

    /// Whether a wording's condition holds. It is about a field, or about the scope.
    fn meets(&self, site: &Site<'_>, name: &str, value: &str) -> bool {
        let Some(field) = site.nested_field(name) else {
            return match name {
                "voice" => match site.scope.voice {
                    Voice::Player => value == "player",
                    Voice::Bearer => value == "bearer",
                    Voice::Enemy => value == "enemy",
                },
                "for" => self.for_players == (value == "players"),
                "affected" => site.scope.affected.as_deref() == Some(value),
                "granted" => site.scope.is_granted,
                "sought" => site.scope.sought.is_some_and(|section| section.id() == value),
                "gives" => site.things_type().is_some_and(|things| things.class.id() == value),
                _ => false,
            };
        };
        let number = self.fixed(&field).filter(|_| !self.placeholders.contains_key(&field.path));
        match (value, field.json()) {
            ("default", _) => field.is_default(),
            ("worked_out", json) => json.as_object().is_some(),
            ("one_card", _) => field.things_type() == Some(ThingsType::one(ThingClass::Card)),
            ("about_it", _) => super::clauses::is_about_it(&field),
            (_, json) if value.starts_with('@') => site.field(&value[1..]).is_some_and(|other| other.json() == json),
            ("negative", _) => number.is_some_and(|number| number < Number::ZERO),
            ("fixed", _) => number.is_some() || self.placeholders.contains_key(&field.path),
            ("shared", json) => json
                .as_str()
                .and_then(|id| site.entry(Section::Variables, id))
                .is_some_and(|variable| variable.flag("shared") || variable.text("lasts") == Some("profile")),
            ("above_one", _) => number.is_some_and(|number| number > Number::ONE && number < 2.into()),
            ("below_one", _) => number.is_some_and(|number| number < Number::ONE && number >= Number::ZERO),
            (_, Json::String(text)) => **text == *value,
            (_, Json::Bool(flag)) => flag.to_string() == value,
            (_, json) => json.kind() == Some(value) || number.is_some_and(|number| number.to_string() == value),
        }
    }

    pub fn template(&mut self, template: &Template, site: &Site<'_>) {
        for piece in &template.0 {
            match piece {
                Piece::Words(words) => self.words(words),
                Piece::Keyword(word) => self.keyword(word, None),
                Piece::Field { name, possessive } => {
                    let text = self.capture(|writer| writer.field(site, name));
                    self.out.append(if *possessive { text.possessive() } else { text });
                }
                Piece::Form { field, one, other } => {
                    let is_one = match site.nested_field(field) {
                        Some(field) => self.is_singular(&field),
                        None => field == Template::COUNT && !self.is_plural,
                    };
                    self.words(if is_one { one } else { other });
                }
                Piece::Optional { inner, .. } => {
                    let is_set = |name: &&str| {
                        *name != "as"
                            && site.field(name).is_some_and(|field| !field.is_default() && !self.leaves_out(&field))
                    };
                    if inner.fields().iter().any(is_set) {
                        // What a quantity has left to say belongs to its own clause.
                        if let Some(Piece::Words(words)) = inner.0.first()
                            && (words.starts_with('.') || words.starts_with(" if "))
                        {
                            self.out.append(std::mem::take(&mut self.trailing_clause));
                        }
                        self.template(inner, site);
                    }
                }
                Piece::Quantity(inner) => self.quantity(inner, site),
            }
        }
    }

    fn field(&mut self, site: &Site<'_>, name: &str) {
        let Some(field) = site.nested_field(name) else { return self.derived(site, name) };
        let is_operation =
            !name.contains('.') && formula::operator_of(&field).is_some() && field.shape.row_family().is_none();
        let brackets =
            is_operation && formula::operator_of(site).is_some_and(|parent| formula::needs_brackets(parent, &field));
        self.words(if brackets { "(" } else { "" });
        self.value(&field);
        self.words(if brackets { ")" } else { "" });
    }
}

/// Whether this is an aside such as a spoken line, or a list, a trigger or a step of flow that holds nothing else.
fn is_only_asides(site: &Site<'_>) -> bool {
    let inside = |rows: Vec<Site<'_>>| !rows.is_empty() && rows.iter().all(is_only_asides);
    if site.shape.row_family().is_some() {
        return inside(site.children().into_iter().filter(|row| !row.is_left_out()).collect());
    }
    site.record().is_some_and(|record| {
        let only_runs_rows = record.category == "Flow" || matches!(&*record.id, "trigger" | "interceptor");
        let bodies = || site.children().into_iter().filter(|field| field.shape.is_tree() && !field.is_default());
        record.is_aside || only_runs_rows && inside(bodies().collect())
    })
}

/// A choice that speaks to the player, as it reads of a status's bearer or of an enemy.
fn voiced(label: &str, voice: Voice) -> &str {
    match (label, voice) {
        ("you", Voice::Bearer) => "the bearer",
        ("you", Voice::Enemy) => "this enemy",
        ("an enemy", Voice::Bearer | Voice::Enemy) => "an opponent",
        ("anyone on your side", Voice::Bearer | Voice::Enemy) => "anyone on its side",
        ("the start of your turn", Voice::Bearer | Voice::Enemy) => "the start of its turn",
        ("the end of your turn", Voice::Bearer | Voice::Enemy) => "the end of its turn",
        _ => label,
    }
}
