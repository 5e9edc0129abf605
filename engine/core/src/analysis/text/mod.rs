//! Words for a document's trees: rules text for players, and the rows of the editor.
//!
//! The [`Phraser`] turns the values at a site into messages, and a [`Language`] renders those, so no word of rules text
//! is here. `row` keeps a row's values apart so that the editor can make controls of them. `reading` goes the other
//! way, from a typed sentence to its node.
//!
//! Text is always derived, so it cannot disagree with the rules, and two programs that differ never read alike unless
//! the test `truth` lists them. All that it knows of play comes in as a [`Live`].

mod aiming;
mod amounts;
mod arms;
mod formulas;
mod names;
mod phraser;
mod programs;
mod reading;
mod row;
mod rules;
mod templates;
mod wording;

use phraser::Phraser;
use phraser::noun_of;
pub use phraser::pile_term;
pub use reading::{NewEntry, Reading, read};
pub use row::{RowPiece, hook_label, row};
pub(crate) use templates::{fill, hook as declared_words};
pub use wording::{BUILT_IN_KEYWORDS, KEYWORD_SECTIONS, key_name, keyword_entry, placeholders, with_keys};

use super::Site;
use crate::declare::Shape;
use crate::document::{Json, Section};
use crate::language::{Language, Message, Value};
pub use crate::language::{Span, SpanStyle, Text};
use crate::number::Number;
pub use crate::tables::{Foreseen, Live};

/// The health of the fighter on whom a card is tried while it has no target. No card can use it up.
pub(crate) const STAND_IN_HEALTH: i64 = i32::MAX as i64;

/// The rules text of a card, status or other entry.
pub fn entry_text(entry: &Site<'_>, live: &Live) -> Text {
    let parts = |live| {
        let phraser = Phraser::for_players(live);
        arms::around(phraser, entry, own_text(phraser, entry))
    };
    let ranks = entry.json().get("ranks").and_then(Json::as_number).map(Number::floor);
    let language = Language::of(entry.root);
    let Some(ranks) = ranks.filter(|ranks| *ranks > 1 && live.rank.is_none()) else {
        return language.paragraph(parts(live));
    };
    // Out of play, the first and the last rank stand for the formulas. Of the last, only what differs is said.
    let lives = [1, ranks].map(|rank| Live { rank: Some(rank), ..live.clone() });
    let [first, mut last] = lives.each_ref().map(parts);
    last.retain(|part| !first.contains(part));
    let at_last =
        (!last.is_empty()).then(|| Message::of("at-rank", Number::whole(ranks)).with("text", language.paragraph(last)));
    language.paragraph(first.into_iter().chain(at_last.map(|message| language.text(&message.into()))))
}

fn own_text(phraser: Phraser<'_>, entry: &Site<'_>) -> Text {
    let Some(wording) = wording::wording_of(entry) else { return generated(phraser, entry, |_, _| true) };
    // A keyword such as Exhaust is never left unsaid.
    let lower = wording.to_lowercase();
    let is_unsaid = |field: &Site<'_>, said: &Text| {
        !field.shape.is_tree()
            && matches!(said.spans(), [keyword, _] if keyword.style == SpanStyle::Keyword && !lower.contains(&keyword.text.to_lowercase()))
    };
    phraser.language(entry).paragraph([phraser.custom(entry, wording), generated(phraser, entry, is_unsaid)])
}

/// The generated text as custom wording, for a designer to start from.
pub fn starting_wording(entry: &Site<'_>) -> String {
    let live = Live::default();
    let names = placeholders(entry)
        .into_iter()
        .filter(|(_, site)| !site.is_default())
        .map(|(name, site)| (site.path, name))
        .collect();
    let phraser = Phraser { placeholders: Some(&names), ..Phraser::for_players(&live) };
    let marked =
        |span: &Span| if span.style == SpanStyle::Keyword { format!("*{}*", span.text) } else { span.text.clone() };
    generated(phraser, entry, |_, _| true).spans().iter().map(marked).collect()
}

/// One step, rule or list of them, as whole sentences.
pub fn sentences(site: &Site<'_>, live: &Live) -> Text {
    Phraser::for_players(live).sentences(site)
}

/// What an option or a move does. One that does nothing says nothing.
pub fn option_text(option: &Site<'_>, live: &Live) -> Text {
    let phraser = Phraser::for_players(live);
    match wording::wording_of(option) {
        Some(wording) => phraser.custom(option, wording),
        None => option.field("program").map(|program| phraser.sentences(&program)).unwrap_or_default(),
    }
}

/// A value as a player reads it.
pub fn for_players(site: &Site<'_>) -> Text {
    Phraser::for_players(&Live::default()).text(site)
}

/// A value as its chip in the editor reads.
pub fn phrase(site: &Site<'_>) -> String {
    Phraser::for_designers(&Live::default()).text(site).to_string()
}

fn generated(phraser: Phraser<'_>, entry: &Site<'_>, is_wanted: impl Fn(&Site<'_>, &Text) -> bool) -> Text {
    let language = phraser.language(entry);
    // A status is about its rules, and how it wears off is an afterthought; a card's rules come last.
    let mut fields = entry.children();
    let rules_first = entry.path.section() == Some(Section::Statuses);
    fields.retain(|field| !field.is_default());
    fields.sort_by_key(|field| rules_first && field.path.field() != Some("rules"));
    let texts = fields.iter().filter_map(|field| {
        let declared = field.field.as_ref()?;
        let text = match &field.shape {
            // A mutation's stats are differences.
            Shape::Map { .. } if &*declared.name == "stats" && entry.path.section() == Some(Section::Mutations) => {
                language.sentences(field.children().iter().map(|stat| {
                    let variable = noun_of(entry, Section::Variables, stat.path.field().unwrap_or_default());
                    said(phraser, entry, "says-stat".into(), stat).with("of", variable).into()
                }))
            }
            _ if !declared.is_said => return None,
            _ if field.shape.is_tree() => {
                // Custom wording is in place of all rows, which then need not be put at all.
                is_wanted(field, &Text::default()).then(|| phraser.sentences(field))?
            }
            _ => language.sentences([said(phraser, entry, format!("says-{}", declared.name), field).into()]),
        };
        is_wanted(field, &text).then_some(text)
    });
    language.paragraph(texts)
}

/// What one field of an entry adds to its text.
fn said(phraser: Phraser<'_>, entry: &Site<'_>, id: String, field: &Site<'_>) -> Message {
    let is_loss = phraser.fixed(field).is_some_and(|number| number < Number::ZERO);
    let value: Value = phraser.value(field).keyed_if(is_loss, "negative");
    debug_assert!(Language::knows(&id), "{id}");
    Message::of(id, value).with("all", entry.json().flag("decay_all"))
}

/// The number at a site, if it is known without playing.
pub fn fixed_number(site: &Site<'_>) -> Option<Number> {
    number_in(site, &Live::default())
}

/// The number at a site, if what is known of its entry in play settles it.
pub fn number_in(site: &Site<'_>, live: &Live) -> Option<Number> {
    Phraser::for_players(live).fixed(site)
}
