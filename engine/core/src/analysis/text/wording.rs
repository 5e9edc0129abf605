//! Custom wording: a designer's own text for an entry, a move or an option, with placeholders for its numbers.

use super::phraser::Phraser;
use crate::analysis::{Site, entry_name, id_from_name};
use crate::declare::{Family, Piece, Shape, Template, capitalize};
use crate::document::{Json, Path, Section};
use crate::language::{Language, Message, Noun, SpanStyle, Text, Value};

/// The keywords that every game has. Each has the messages `keyword-…` and `meaning-…`.
pub const BUILT_IN_KEYWORDS: [&str; 6] = ["exhaust", "retain", "innate", "fleeting", "banish", "unplayable"];

/// The sections whose entries a keyword can name, in the order in which they are tried.
pub const KEYWORD_SECTIONS: [Section; 13] = {
    use Section::{
        Cards, Enemies, Heroes, Items, Mutations, Piles, Procedures, Projectiles, Relics, Resources, Statuses, Tags,
        Variables,
    };
    [
        Statuses,
        Resources,
        Procedures,
        Tags,
        Cards,
        Enemies,
        Relics,
        Items,
        Piles,
        Variables,
        Projectiles,
        Heroes,
        Mutations,
    ]
};

/// What has custom wording, if this has.
pub fn wording_of<'s>(site: &'s Site<'_>) -> Option<&'s str> {
    site.json().text("text").filter(|wording| !wording.trim().is_empty())
}

/// The entry that a word between stars names: by its name, the plural of that, or the name of its upgrade.
pub fn keyword_entry(root: &Json, word: &str) -> Option<Path> {
    let (language, word) = (Language::of(root), word.trim_end_matches('+'));
    let entries = || {
        let of =
            |section| root.section(section).into_iter().flat_map(Json::fields).map(move |(id, it)| (section, id, it));
        KEYWORD_SECTIONS.into_iter().flat_map(of)
    };
    let is_called =
        |entry: &Json, id: &str| entry.text("name").map_or_else(|| entry_name(entry, id) == word, |it| it == word);
    let is_plural = |entry: &Json, id: &str| {
        let name = entry_name(entry, id);
        let may_be = entry.get("grammar").is_some() || name.chars().take(2).eq(word.chars().take(2));
        may_be && language.plural_of(Noun::new(name, entry, None)) == word
    };
    let found =
        entries().find(|(_, id, it)| is_called(it, id)).or_else(|| entries().find(|(_, id, it)| is_plural(it, id)));
    found.map(|(section, id, _)| Path::entry(section, id))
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
            found.push((id_from_name(&name, |name| found.iter().any(|(taken, _)| taken == name)), field));
        }
        true
    });
    found
}

/// What a key of the keyboard is called, by its id.
pub fn key_name(language: Language<'_>, id: &str) -> String {
    language.words(Message::of("key-name", Value::from(capitalize(id)).keyed(id.to_owned())))
}

/// A hint or a spoken line, in which an action in braces, such as `{fire}`, becomes the game's key for it. That span
/// points at the binding, so that a frontend can put the player's own key in its place.
pub fn with_keys(root: &Site<'_>, words: &str) -> Text {
    let (mut text, mut rest) = (Text::default(), words);
    while let Some((before, after)) = rest.split_once('{') {
        text.words(before);
        let binding =
            after.split_once('}').and_then(|(action, after)| Some((root.field("keys")?.field(action)?, after)));
        rest = match binding {
            Some((key, after)) => {
                let name = key_name(Language::of(root.root), key.json().as_str().unwrap_or_default());
                text.push(&name, SpanStyle::Keyword, Some(&key.path));
                after
            }
            None => {
                text.words("{");
                after
            }
        };
    }
    text.words(rest);
    text
}

impl Phraser<'_> {
    pub(super) fn custom(self, entry: &Site<'_>, wording: &str) -> Text {
        let (template, language) = (Template::parse_plain(wording), self.language(entry));
        let numbers = if template.fields().is_empty() { Vec::new() } else { placeholders(entry) };
        let number = |name: &str| numbers.iter().find(|(known, _)| known == name).map(|(_, site)| self.value(site));
        let mut text = Text::default();
        for piece in template.0 {
            match piece {
                Piece::Words(words) => text.words(&words),
                Piece::Keyword(word) => text.push(&word, SpanStyle::Keyword, keyword_entry(entry.root, &word).as_ref()),
                Piece::Field { name, .. } => {
                    text.append(language.text(&number(&name).unwrap_or_else(|| format!("{{{name}}}").into())));
                }
                Piece::Form { field, forms } => {
                    text.words(language.form_for(number(&field).as_ref().and_then(Value::as_number), &forms));
                }
                Piece::Optional { .. } | Piece::Quantity(_) => {}
            }
        }
        text
    }
}
