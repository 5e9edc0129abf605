//! A game's own names and texts in other languages.
//!
//! A language keeps each translation under the JSON Pointer of its text, together with the source that it was made
//! from. So a translation is found again when its row has moved, and is known to be out of date when the source has
//! changed. One that is out of date may no longer be true, so players get the source until it is renewed.
//!
//! Translating puts other words into a copy of the document, and changes nothing else. No rule reads words, so the copy
//! plays exactly as the original does.

mod faults;

use std::collections::HashMap;

pub use faults::{fault_in_grammar, fault_in_text, problems};

use super::{Site, entry_name};
use crate::content::skin::Caption;
use crate::declare::{Prominence, Shape, TextStyle};
use crate::document::{Document, Json, Patch, Path, Section};
use crate::effects::Packages;
use crate::language::{BUILT_IN, Language, base_code};

/// The fields of a translated name that become its entry's `grammar`.
pub const GRAMMAR: [&str; 3] = ["plural", "gender", "onset"];

/// Something that a designer has written for players to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceText {
    pub path: Path,
    pub words: String,
    /// Sentences use it as a noun, so it has a grammar.
    pub is_noun: bool,
}

/// What a language has for one text.
#[derive(Clone, Copy, Debug)]
pub enum Translation<'a> {
    Missing,
    /// It was made from another source.
    Outdated(&'a Json),
    Current(&'a Json),
}

impl<'a> Translation<'a> {
    /// Its `source`, its `text` and its grammar.
    pub fn record(self) -> Option<&'a Json> {
        match self {
            Self::Missing => None,
            Self::Outdated(record) | Self::Current(record) => Some(record),
        }
    }
}

/// Whether players can read the names of a section's entries.
fn has_public_names(section: Section) -> bool {
    use Section::{Constants, DropTables, MapRules, Tiles};
    section.is_compiled() && !matches!(section, Constants | DropTables | MapRules | Tiles)
}

/// All that there is to translate, in the order of the document. What a variant inherits is translated in its base.
pub fn source_texts(root: &Site<'_>) -> Vec<SourceText> {
    let mut texts = Vec::new();
    gather(root, &mut texts);
    texts
}

fn gather(site: &Site<'_>, texts: &mut Vec<SourceText>) {
    let is_unread = site.field.as_ref().is_some_and(|it| {
        it.private || it.is_verbatim || it.prominence == Prominence::Managed && site.path.field() != Some("upgrade")
    });
    let section = site.path.section();
    if is_unread || site.is_left_out() || section == Some(Section::Languages) {
        return;
    }
    let (field, depth) = (site.path.field(), site.path.keys().len());
    let is_entry_name = field == Some("name") && section.is_some() && depth == 3;
    let written = site.root.at(&site.path).and_then(Json::as_str);
    let words = match site.shape {
        _ if field == Some("name")
            && section.is_some_and(|section| section.is_skin() || is_entry_name && !has_public_names(section)) =>
        {
            return;
        }
        _ if is_entry_name && site.json().as_str().is_none_or(|name| name.trim().is_empty()) => {
            Some(entry_name(&Json::Null, site.path.field_at(1).unwrap_or_default()))
        }
        Shape::Text(TextStyle::Caption) => {
            written.filter(|it| Caption::from((*it).to_owned()).message.is_none()).map(Into::into)
        }
        Shape::Text(
            TextStyle::Line | TextStyle::Paragraph | TextStyle::Story | TextStyle::Wording | TextStyle::Sentence,
        ) => written.map(Into::into),
        _ if site.value.is_none() => return,
        _ => return site.children().iter().for_each(|child| gather(child, texts)),
    };
    // A pool is called by the word for one of its things.
    let is_noun = if section == Some(Section::Pools) { field == Some("noun") } else { is_entry_name };
    texts.extend(words.filter(|words| has_letters(words)).map(|words| SourceText {
        path: site.path.clone(),
        words,
        is_noun,
    }));
}

/// Whether there is a word outside its placeholders.
fn has_letters(words: &str) -> bool {
    words.contains('|') || words.split(['{', '}']).step_by(2).any(|outside| outside.contains(char::is_alphabetic))
}

/// The translations of one language.
pub struct Translations<'a> {
    records: &'a Json,
    /// The pointers of those that were made from each source.
    by_source: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Translations<'a> {
    pub fn of(root: &'a Json, code: &str) -> Self {
        let records =
            root.section(Section::Languages).and_then(|all| all.get(code)?.get("texts")).unwrap_or(&Json::Null);
        let mut by_source = HashMap::<_, Vec<_>>::new();
        for (pointer, record) in records.fields().filter(|(_, record)| is_filled(record)) {
            by_source.entry(record.text("source").unwrap_or_default()).or_default().push(&**pointer);
        }
        Self { records, by_source }
    }

    /// The one at the text's own place or else, for the same source, one of the same entry or any other.
    pub fn find(&self, text: &SourceText) -> Translation<'a> {
        /// A source that is everywhere must not make each search a long one.
        const MOST_COMPARED: usize = 64;
        let own = self.records.get(&text.path.to_string()).filter(|record| is_filled(record));
        let moved = || {
            let pointers = self.by_source.get(&*text.words)?;
            let entry = format!("{}/", text.path.first(2));
            self.records
                .get(pointers.iter().take(MOST_COMPARED).find(|it| it.starts_with(&entry)).or(pointers.first())?)
        };
        match own.filter(|own| own.text("source") == Some(&text.words)).or_else(moved) {
            Some(record) => Translation::Current(record),
            None => own.map_or(Translation::Missing, Translation::Outdated),
        }
    }
}

fn is_filled(record: &Json) -> bool {
    record.text("text").is_some_and(|text| !text.trim().is_empty())
}

impl Document {
    /// The code and the name of each language that players can choose. The first is the one that it is written in.
    pub fn languages(&self) -> Vec<(String, String)> {
        let (own, entries) =
            (Language::of(self.root()).code(), self.root().section(Section::Languages).unwrap_or(&Json::Null));
        let others =
            entries.fields().filter(|(code, entry)| ***code != *own && !entry.flag("draft")).map(|(code, _)| &**code);
        let named = |code: &str| {
            let written = entries.get(code).and_then(|entry| entry.text("name")).filter(|name| !name.trim().is_empty());
            let built_in = BUILT_IN.iter().find(|(known, _)| *known == code).map(|(_, name)| *name);
            (code.to_owned(), written.or(built_in).unwrap_or(code).to_owned())
        };
        [own].into_iter().chain(others).map(named).collect()
    }

    /// The code of the game's language that suits a locale such as `de-AT` or `pt_BR.UTF-8`, if it has one.
    pub fn language_for(&self, locale: &str) -> Option<String> {
        let wanted = locale.split('.').next().unwrap_or_default().replace('-', "_").to_lowercase();
        let codes = || self.languages().into_iter().map(|(code, _)| code);
        let base = base_code(&wanted);
        codes()
            .find(|code| *code == wanted)
            .or_else(|| codes().find(|code| code == base))
            .or_else(|| codes().find(|code| base_code(code) == base))
    }

    /// The same game in the words of another language. What has no current translation stays as it is.
    #[must_use]
    pub fn translated(&self, packages: &Packages, code: &str) -> Self {
        if Language::of(self.root()).code() == code {
            return self.clone();
        }
        let translations = Translations::of(self.root(), code);
        let mut game = Self::from_root(self.root().clone().with("language", code.into()));
        for text in source_texts(&Site::root(self, packages)) {
            let Translation::Current(record) = translations.find(&text) else { continue };
            set(&mut game, text.path.clone(), record.get("text").cloned().unwrap_or_default());
            if text.is_noun {
                let given = GRAMMAR.into_iter().filter_map(|field| Some((field, record.get(field)?.clone())));
                set(&mut game, text.path.parent().join("grammar"), Json::object(given));
            }
        }
        game
    }
}

fn set(game: &mut Document, path: Path, value: Json) {
    let is_there = game.root().at(&path).is_some();
    game.apply([if is_there { Patch::Replace { path, value } } else { Patch::Insert { path, value, position: None } }]);
}
