//! Words for a document's trees: rules text for players, and the rows of the editor.
//!
//! Each declaration has templates for its sentence. The [`Writer`] fills them in with the words for the values at a
//! site, and gives a [`Text`] whose keywords and numbers are marked. `clauses` and `quantity` write the parts that no
//! single field gives, and `row` keeps the values apart so that the editor can make controls of them. `reading` goes
//! the other way, from a typed sentence to its node.
//!
//! Text is always derived, so it cannot disagree with the rules. All that it knows of play comes in as a [`Live`].

mod clauses;
mod quantity;
mod reading;
mod row;
mod span;
mod writer;

use std::collections::HashMap;

pub use reading::{NewEntry, Reading, read};
pub use row::{RowPiece, hook_label, row};
pub use span::{Span, SpanStyle, Text};
use writer::Writer;

use super::Site;
use crate::declare::{Family, Piece, Shape, Template};
use crate::document::{Json, Path, Section};
use crate::number::Number;

/// The health of the fighter on whom a card is tried while it has no target. No card can use it up.
pub(crate) const STAND_IN_HEALTH: i64 = i32::MAX as i64;

/// What is known of an entry in play, for its text to show real numbers.
#[derive(Clone, Debug, Default)]
pub struct Live {
    /// The amount that each step would come to, by the step's path.
    pub amounts: HashMap<Path, i64>,
    /// The amounts were tried on a stand-in, since no target has been chosen.
    pub is_unaimed: bool,
    /// The stacks of the status that the text is about.
    pub stacks: Option<i64>,
    /// The parts that a card was made of.
    pub parts: Vec<Path>,
}

/// The rules text of a card, status or other entry.
pub fn entry_text(entry: &Site<'_>, live: &Live) -> Text {
    let mut writer = Writer::for_players(live);
    match entry.json().text("text").filter(|wording| !wording.trim().is_empty()) {
        Some(wording) => {
            custom(&mut writer, entry, wording);
            // A keyword such as Exhaust is never left unsaid.
            let wording = wording.to_lowercase();
            let is_unsaid = |said: &Template| match &said.0[..] {
                [Piece::Keyword(word)] => !wording.contains(&word.to_lowercase()),
                _ => false,
            };
            generated(&mut writer, entry, is_unsaid);
        }
        None => generated(&mut writer, entry, |_| true),
    }
    writer.finish()
}

/// The generated text as custom wording, for a designer to start from.
pub fn starting_wording(entry: &Site<'_>) -> String {
    let live = Live::default();
    let mut writer = Writer::for_players(&live);
    writer.placeholders = placeholders(entry).into_iter().map(|(name, site)| (site.path, name)).collect();
    generated(&mut writer, entry, |_| true);
    let marked =
        |span: &Span| if span.style == SpanStyle::Keyword { format!("*{}*", span.text) } else { span.text.clone() };
    writer.finish().spans().iter().map(marked).collect()
}

/// One step, rule or list of them, as whole sentences.
pub fn sentences(site: &Site<'_>, live: &Live) -> Text {
    let mut writer = Writer::for_players(live);
    writer.sentences(site);
    writer.finish()
}

/// What an option or a move does. One that does nothing says nothing.
pub fn option_text(option: &Site<'_>, live: &Live) -> Text {
    let mut writer = Writer::for_players(live);
    match option.json().text("text").filter(|wording| !wording.trim().is_empty()) {
        Some(wording) => custom(&mut writer, option, wording),
        None => {
            if let Some(program) = option.field("program") {
                writer.sentences(&program);
            }
        }
    }
    writer.finish()
}

/// A value as a player reads it.
pub fn for_players(site: &Site<'_>) -> Text {
    let live = Live::default();
    let mut writer = Writer::for_players(&live);
    writer.value(site);
    writer.finish()
}

/// A value as its chip in the editor reads.
pub fn phrase(site: &Site<'_>) -> String {
    let live = Live::default();
    let mut writer = Writer::for_designers(&live);
    writer.value(site);
    writer.finish().to_string()
}

/// The numbers that an entry's custom wording may name: its named numbers, then each number in
/// a row, called after the row's kind (`damage`, `damage_2`, `damage_times`).
pub fn placeholders<'a>(entry: &Site<'a>) -> Vec<(String, Site<'a>)> {
    let named = entry.field("numbers").iter().flat_map(Site::children).collect::<Vec<_>>();
    let mut found: Vec<_> =
        named.into_iter().map(|site| (site.path.field().unwrap_or_default().to_owned(), site)).collect();
    entry.walk(&mut |site| {
        if site.path.field() == Some("upgrade") && site.path != entry.path {
            return false;
        }
        let Some(record) = site.record().filter(|record| record.family.is_some_and(Family::is_row)) else {
            return true;
        };
        if site.is_left_out() {
            return false;
        }
        let is_number = |field: &Site<'_>| matches!(field.shape, Shape::Node(slot) if slot.family == Family::Number);
        let numbers = site.children().into_iter().filter(is_number);
        for (position, field) in numbers.enumerate() {
            let name = if position == 0 {
                record.id.clone()
            } else {
                format!("{} {}", record.id, field.path.field().unwrap_or_default())
            };
            found.push((super::id_from_name(&name, |name| found.iter().any(|(taken, _)| taken == name)), field));
        }
        true
    });
    found
}

fn generated(writer: &mut Writer<'_>, entry: &Site<'_>, is_wanted: impl Fn(&Template) -> bool) {
    // A status is about its rules, and how it wears off is an afterthought; a card's rules come last.
    let mut fields = entry.children();
    let rules_first = entry.path.section() == Some(Section::Statuses);
    fields.sort_by_key(|field| rules_first && field.path.field() != Some("rules"));
    for field in fields.iter().filter(|field| !field.is_default()) {
        if field.path.field() == Some("stats") && entry.path.section() == Some(Section::Mutations) {
            // A mutation's stats are differences.
            for (stat, name) in field.children().iter().filter_map(|stat| Some((stat, stat.path.field()?))) {
                let name = entry
                    .entry(Section::Variables, name)
                    .map_or(name.into(), |variable| super::entry_name(variable, name));
                writer.sentence(|writer| {
                    writer.form_of("signed", stat);
                    writer.words(&format!(" {name}"));
                });
            }
        }
        let said = match &field.shape {
            Shape::Choice(choices) => choices
                .iter()
                .find(|choice| field.json().as_str() == Some(&choice.id))
                .and_then(|choice| choice.says.as_ref()),
            _ => field.field.as_ref().and_then(|field| field.says.as_ref()),
        };
        match said.filter(|said| is_wanted(said)) {
            Some(_) if field.shape.is_tree() => writer.sentences(field),
            Some(template) => writer.sentence(|writer| writer.template(template, entry)),
            None => {}
        }
    }
}

fn custom(writer: &mut Writer<'_>, entry: &Site<'_>, wording: &str) {
    let numbers = placeholders(entry);
    let number = |name: &str| numbers.iter().find(|(known, _)| known == name).map(|(_, site)| site);
    for piece in Template::parse_plain(wording).0 {
        match piece {
            Piece::Words(words) => writer.words(&words),
            Piece::Keyword(word) => {
                let named = |section| {
                    let mut entries = entry.root.section(section).into_iter().flat_map(Json::fields);
                    entries
                        .find(|(id, entry)| super::entry_name(entry, id) == word)
                        .map(|(id, _)| Path::entry(section, id))
                };
                writer.keyword(&word, named(Section::Statuses).or_else(|| named(Section::Cards)).as_ref());
            }
            Piece::Field { name, .. } => match number(&name) {
                Some(site) => writer.value(site),
                None => writer.words(&format!("{{{name}}}")),
            },
            Piece::Form { field, one, other } => {
                let is_one = number(&field).is_some_and(|site| writer.is_singular(site));
                writer.words(if is_one { &one } else { &other });
            }
            Piece::Optional { .. } | Piece::Quantity(_) => {}
        }
    }
}

/// The number at a site, if it is known without playing.
pub fn fixed_number(site: &Site<'_>) -> Option<Number> {
    number_in(site, &Live::default())
}

/// The number at a site, if what is known of its entry in play settles it.
pub fn number_in(site: &Site<'_>, live: &Live) -> Option<Number> {
    Writer::for_players(live).fixed(site)
}
