//! What could be typed next in a formula.

use std::sync::Arc;

use super::resolve::result_parts;
use super::syntax::is_word_letter;
use super::{OPERATORS, PROPERTIES, Property, printed_alias};
use crate::analysis::{Site, entry_name};
use crate::declare::{Family, NameKind, Record, Shape};
use crate::document::{Json, Section};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// The word that is offered.
    pub word: String,
    /// The whole formula with that word in place of its unfinished last one.
    pub text: String,
    pub help: String,
}

/// The words that could finish the last one of `text`, with those that start with it first.
pub fn complete(text: &str, site: &Site<'_>) -> Vec<Completion> {
    let stem = text.trim_end_matches(is_word_letter);
    let typed = text[stem.len()..].to_lowercase();
    let words = match stem.strip_suffix('.') {
        None if ends_with_value(stem) => Vec::new(),
        Some(before) => properties(&before[before.trim_end_matches(is_word_letter).len()..], site),
        None => words(site),
    };
    let mut offered: Vec<_> = words.into_iter().filter(|(word, _)| word.to_lowercase().contains(&typed)).collect();
    offered.sort_by_key(|(word, _)| !word.to_lowercase().starts_with(&typed));
    offered.into_iter().map(|(word, help)| Completion { text: format!("{stem}{word}"), word, help }).collect()
}

/// Whether only an operator can follow this text.
fn ends_with_value(text: &str) -> bool {
    let text = text.trim_end();
    let word = &text[text.trim_end_matches(is_word_letter).len()..];
    let is_operator = word == "not" || OPERATORS.iter().any(|operator| operator.symbol == word);
    text.ends_with([')', '"']) || !word.is_empty() && !is_operator
}

fn entries<'a>(site: &Site<'a>, section: Section) -> impl Iterator<Item = (String, String)> + use<'a> {
    site.root
        .section(section)
        .into_iter()
        .flat_map(Json::fields)
        .map(|(id, entry)| (id.to_string(), entry_name(entry, id)))
}

fn value_nodes<'a>(site: &'a Site<'_>) -> impl Iterator<Item = &'a Arc<Record>> {
    let nodes = [Family::Things, Family::Number, Family::Condition, Family::Entry, Family::Location]
        .into_iter()
        .flat_map(|family| site.packages.nodes(family));
    nodes.filter(|node| site.scope.allows(node))
}

fn game_properties(site: &Site<'_>) -> Vec<(String, String)> {
    let of_section = |&Property { section, prefix, .. }: &Property| {
        let most = if prefix.is_empty() { "" } else { "The most " };
        entries(site, section).map(move |(id, name)| (format!("{prefix}{id}"), format!("{most}{name}")))
    };
    PROPERTIES.iter().flat_map(of_section).collect()
}

fn properties(owner: &str, site: &Site<'_>) -> Vec<(String, String)> {
    if owner.is_empty() || owner.starts_with(char::is_alphabetic) {
        let prefixed = |node: &Arc<Record>| {
            Some((node.id.strip_prefix(owner)?.strip_prefix(['_', '.'])?.to_owned(), node.help.clone()))
        };
        if owner == "event" {
            return value_nodes(site).filter_map(prefixed).collect();
        }
        if site.scope.named(owner).is_some_and(|(_, named)| named.kind == NameKind::Result) {
            return result_parts(site)
                .into_iter()
                .chain([("killed".into(), "Whether it killed someone.".into())])
                .collect();
        }
        let readers = value_nodes(site).filter(|node| {
            node.field("of").is_some_and(|of| matches!(of.shape, Shape::Node(_)))
                && node.fields.iter().all(|field| &*field.name == "of" || !field.is_required())
        });
        return game_properties(site)
            .into_iter()
            .chain(readers.map(|node| (node.id.clone(), node.help.clone())))
            .collect();
    }
    Vec::new()
}

fn words(site: &Site<'_>) -> Vec<(String, String)> {
    let names = site.scope.names.iter().map(|named| (named.name.clone(), "Named above.".to_owned()));
    let numbers =
        site.scope.numbers.fields().map(|(name, value)| (name.to_string(), format!("This entry's number, {value}.")));
    let nodes =
        value_nodes(site).filter(|node| !OPERATORS.iter().any(|operator| operator.kind == node.id)).map(|node| {
            let word = match printed_alias(&node.id) {
                Some(alias) => alias.to_owned(),
                None if node.fields.iter().any(|field| field.is_required()) => format!("{}(", node.id),
                None => node.id.replacen("event_", "event.", 1),
            };
            (word, node.help.clone())
        });
    names.chain(numbers).chain(entries(site, Section::Constants)).chain(nodes).chain(game_properties(site)).collect()
}
