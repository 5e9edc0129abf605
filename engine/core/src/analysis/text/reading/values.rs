//! What some words can be in one field, by the field's shape.

use std::ops::Range;

use super::words::{self, Word};
use super::{MOST_ATTEMPTS, Match, Names, NewEntry, Reader, Setting, cost, works};
use crate::analysis::text::{for_players, phrase};
use crate::analysis::{Site, entry_name, formula, id_from_name, is_identifier};
use crate::declare::{Family, Shape, Slot, Target, TextStyle, capitalize};
use crate::document::{Json, Section};
use crate::number::Number;

const NUMERALS: [&str; 11] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// The most words of an entry's name, and of the name of one that is yet to be made.
const LONGEST_NAME: usize = 8;
const LONGEST_NEW_NAME: usize = 3;
/// In a shorter name, one other letter makes another word.
const SHORTEST_MISSPELT: usize = 5;

fn number(word: &Word) -> Option<Number> {
    let numeral = if word.stem == "a" { Some(1) } else { NUMERALS.iter().position(|it| *it == word.stem) };
    numeral.map(|count| Number::whole(count as i64)).or_else(|| word.stem.parse().ok())
}

impl Reader<'_> {
    /// The values that exactly these words can be in a field. Null stands for leaving the field out.
    pub(super) fn values(&mut self, field: &Site<'_>, span: Range<usize>) -> Vec<Match> {
        let words = &self.words[span.clone()];
        let key = words::key(words);
        let unset = field.field.as_ref().and_then(|field| field.unset.as_deref());
        let only_number = if let [word] = words { number(word) } else { None };
        let plain = |value: Option<Json>| value.map(|value| Match::of(value, 0)).into_iter().collect();
        match &field.shape {
            _ if unset.is_some_and(|unset| words::key_of(unset) == key) => plain(Some(Json::Null)),
            Shape::Whole { .. } | Shape::Decimal => plain(only_number.map(Json::from)),
            Shape::Node(slot) if slot.family == Family::Number && only_number.is_some() => {
                plain(only_number.map(Json::from))
            }
            Shape::Node(slot) => {
                let usual = (slot.family == Family::Things).then(|| usual_things(field, words)).flatten();
                self.node(field, *slot, span).into_iter().chain(usual).min_by_key(|it| it.cost).into_iter().collect()
            }
            Shape::Reference(target) => {
                let worked_out = field.as_node_slot().and_then(|site| match site.shape {
                    Shape::Node(slot) => self.node(&site, slot, span),
                    _ => None,
                });
                self.entries(field, target, words)
                    .into_iter()
                    .chain(worked_out.filter(|it| it.json.as_object().is_some()))
                    .collect()
            }
            Shape::Choice(choices) => {
                let mut ids = choices.iter().map(|choice| (Json::from(&*choice.id), choice));
                let found = ids.find(|(id, choice)| {
                    let names = [&choice.id, &choice.label, &phrase(&field.with_value(id.clone()))];
                    !key.is_empty() && names.into_iter().any(|name| words::key_of(name) == key)
                });
                plain(found.map(|(id, _)| id))
            }
            Shape::Name(kind) => {
                plain(field.scope.names_for(*kind).into_iter().find(|name| words::key_of(name) == key).map(Json::from))
            }
            Shape::NewName => plain(Some(words::clause(words)).filter(|it| is_identifier(it)).map(|it| (*it).into())),
            Shape::Text(TextStyle::Line | TextStyle::Paragraph | TextStyle::Story | TextStyle::Caption) => {
                vec![Match::of((*words::joined(words)).into(), cost::SLIGHT * words.len() as u32)]
            }
            Shape::List(_) => {
                let items = field.new_item(0).map_or_else(Vec::new, |item| self.values(&item, span));
                items.into_iter().map(|item| Match { json: Json::array([item.json.clone()]), ..item }).collect()
            }
            // So many of an entry, as in “2 energy”.
            Shape::Map { keys: Some(target), .. } => {
                let Some((count, name)) = words.split_first().and_then(|(first, rest)| Some((number(first)?, rest)))
                else {
                    return Vec::new();
                };
                let counted = |entry: Match| {
                    Some(Match { json: Json::object([(entry.json.as_str()?, count.into())]), ..entry.clone() })
                };
                self.entries(field, target, name).into_iter().filter_map(counted).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The likeliest node: by one of its sentences, or as a formula.
    fn node(&mut self, field: &Site<'_>, slot: Slot, span: Range<usize>) -> Option<Match> {
        let key = (span.clone(), Setting::of(&field.scope, slot));
        if let Some(known) = self.nodes.get(&key) {
            return known.clone();
        }
        if self.nodes.len() >= MOST_ATTEMPTS {
            return None;
        }
        let field = field.with_value(Json::Null);
        let field = field.as_node_slot().unwrap_or(field);
        let mut found = self.all_nodes(&field, slot, span.clone()).into_iter().next();
        if !slot.family.is_row()
            && found.as_ref().is_none_or(|said| said.cost > 0)
            && let Ok(json) = formula::parse(&words::clause(&self.words[span]), &field)
        {
            // A status's name alone is a number too, but is likelier to mean the status.
            let typed = Match::of(json, if slot.family == Family::Number { cost::MISSING } else { 0 });
            found = Some(typed).filter(|it| works(&field, it)).into_iter().chain(found).min_by_key(|it| it.cost);
        }
        self.nodes.insert(key, found.clone());
        found
    }

    /// The entry with this name. If there is none: the one that may be meant, and a new one.
    fn entries(&mut self, field: &Site<'_>, target: &Target, words: &[Word]) -> Vec<Match> {
        let key = if words.len() <= LONGEST_NAME { words::key(words) } else { String::new() };
        if key.is_empty() {
            return Vec::new();
        }
        let names = self.names(field, target);
        let find = |fits: &dyn Fn(&str) -> bool| {
            names.iter().find(|(_, keys)| keys.iter().any(|name| fits(name))).map(|(id, _)| id.clone())
        };
        if let Some(id) = find(&|name| name == key) {
            return vec![Match::of(id, 0)];
        }
        let is_wordy = |word: &Word| !word.is_small() && word.stem.starts_with(char::is_alphabetic);
        let is_begun = words.last().is_some_and(|word| word.is_last && is_wordy(word));
        let is_misspelt = |name: &str| {
            key.len() >= SHORTEST_MISSPELT
                && name.len().abs_diff(key.len()) <= 1
                && strsim::osa_distance(name, &key) == 1
        };
        let guess = find(&|name| is_begun && name.starts_with(&key)).or_else(|| find(&is_misspelt));
        let guess = guess.map(|id| Match { is_guess: true, ..Match::of(id, cost::GUESS) });

        // Words that name no pile are far likelier to be something else than a pile that is yet to be made.
        let is_name = target.section != Section::Piles && words.len() <= LONGEST_NEW_NAME && words.iter().all(is_wordy);
        let new = is_name.then(|| {
            let name = capitalize(&words::clause(words));
            let id = id_from_name(&name, |id| field.entry(target.section, id).is_some());
            let found = Match::of((*id).into(), cost::NEW_NAME * words.len() as u32);
            Match { new_entries: vec![NewEntry { target: target.clone(), id, name }], ..found }
        });
        guess.into_iter().chain(new).collect()
    }

    fn names(&mut self, field: &Site<'_>, target: &Target) -> Names {
        let named = |(id, entry): (&std::sync::Arc<str>, &Json)| {
            (Json::String(id.clone()), [words::key_of(&entry_name(entry, id)), words::key_of(id)])
        };
        let known = self.names.entry((target.section, target.role.clone()));
        known.or_insert_with(|| field.candidates(target).map(named).collect()).clone()
    }
}

/// The things that a field starts with: in the words of their chip, or in another number, such as “2 cards” where it
/// would have one at random.
fn usual_things(field: &Site<'_>, words: &[Word]) -> Option<Match> {
    let usual = field.with_value(field.starting_value()?);
    if words::key_of(&phrase(&usual)) == words::key(words) {
        return Some(Match::of(usual.json().clone(), 0));
    }
    let (count, nouns) = words.split_first().and_then(|(first, rest)| Some((number(first)?, rest)))?;
    let counted = field.with_value(usual.json().clone().with(usual.record()?.size.as_ref()?, count.into()));
    let said = words::split(&format!("{} {}", phrase(&counted), for_players(&counted)));
    let is_said = |noun: &Word| noun.is_small() || said.iter().any(|word| noun.is(&word.stem));
    Some(Match::of(counted.json().clone(), 0)).filter(|found| nouns.iter().all(is_said) && works(field, found))
}
