//! What a translator works on: a game's texts and the engine's messages, each beside its translation.
//!
//! A [`Unit`] is one such pair. The studio's page shows them, `po` and `sheet` turn them into files and back, and an
//! [`Import`] says what a file that has come back would change. Nothing here changes a game.

mod import;
mod po;
mod sheet;

use std::path::Path as FilePath;

pub use import::{Import, ImportError};
use roguewright_engine::internal::analysis::translation::{self, Translation, Translations, fault_in_text};
use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::document::{Json, Patch, Path, Section};
use roguewright_engine::internal::language::{self, ENGLISH, Language};
use roguewright_engine::{Document, Packages};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Po,
    Workbook,
}

impl Format {
    pub fn of(file: &FilePath) -> Self {
        if file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("xlsx")) {
            Self::Workbook
        } else {
            Self::Po
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Missing,
    /// Its source has changed since.
    Outdated,
    Translated,
    /// A message that the game leaves as the engine has it.
    BuiltIn,
}

/// What a translator has written for one unit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wording {
    pub text: String,
    /// For a noun: its plural, its gender and the sound that it starts with. Each may be empty.
    pub grammar: [String; 3],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    /// The JSON Pointer of a text, or the id of a message.
    pub key: String,
    /// Where players meet it.
    pub context: String,
    pub source: String,
    pub wording: Wording,
    pub status: Status,
    pub is_noun: bool,
}

impl Wording {
    /// The wording that a language has stored: the record of a text, or a message.
    pub fn of(stored: &Json) -> Self {
        let field = |name| stored.text(name).unwrap_or_default().to_owned();
        Self {
            text: stored.as_str().map_or_else(|| field("text"), Into::into),
            grammar: translation::GRAMMAR.map(field),
        }
    }
}

impl Unit {
    pub fn is_message(&self) -> bool {
        !self.key.starts_with('/')
    }

    /// Where a language keeps it.
    pub fn path(&self, code: &str) -> Path {
        Path::entry(Section::Languages, code)
            .join(if self.is_message() { "messages" } else { "texts" })
            .join(&*self.key)
    }

    /// What would be wrong with this wording for it.
    pub fn fault(&self, game: &Json, code: &str, wording: &Wording) -> Option<String> {
        if !self.is_message() {
            let faulty = translation::fault_in_grammar(&wording.grammar);
            return fault_in_text(&self.source, &wording.text).or(faulty);
        }
        let left_out = || {
            Language::placeholder_left_out(&self.key, &wording.text)
                .map(|name| format!("The placeholder ${name} is left out."))
        };
        Language::in_game(game, code).fault_in(&self.key, &wording.text).or_else(left_out)
    }

    /// What a language would store for this wording. An empty one is not stored.
    pub fn stored(&self, wording: &Wording) -> Option<Json> {
        let grammar = translation::GRAMMAR.into_iter().zip(&wording.grammar).filter(|(_, given)| !given.is_empty());
        let fields = [("source", &self.source), ("text", &wording.text)].into_iter().chain(grammar);
        let record = || Json::object(fields.map(|(name, value)| (name, value.as_str().into())));
        (!wording.text.is_empty()).then(|| if self.is_message() { wording.text.as_str().into() } else { record() })
    }
}

/// The patch that stores values at the [paths](Unit::path) of units, or takes them away. The language is added if the
/// game lacks it.
pub fn storing(game: &Json, code: &str, values: impl IntoIterator<Item = (Path, Option<Json>)>) -> Patch {
    let mut languages = game.section(Section::Languages).cloned().unwrap_or_else(Json::empty_object);
    let mut entry = languages.get(code).cloned().unwrap_or_else(|| new_language(code));
    for (path, value) in values {
        let (group, key) = (path.field_at(2).unwrap_or_default(), path.field().unwrap_or_default());
        let held =
            entry.get(group).cloned().filter(|held| held.as_object().is_some()).unwrap_or_else(Json::empty_object);
        // The group is let go of first, so that it is changed in place.
        entry = entry.with(group, Json::Null);
        entry = entry.with(
            group,
            match value {
                Some(value) => held.with(key, value),
                None => held.without(key),
            },
        );
    }
    languages = languages.with(code, entry);
    let path = Path::default().join(Section::Languages);
    if game.at(&path).is_some() {
        Patch::Replace { path, value: languages }
    } else {
        Patch::Insert { path, value: languages, position: None }
    }
}

/// Some widely spoken languages, each with its code, its English name and what its speakers call it.
pub const COMMON: [(&str, &str, &str); 20] = [
    ("en", "English", "English"),
    ("de", "German", "Deutsch"),
    ("ja", "Japanese", "日本語"),
    ("ar", "Arabic", "العربية"),
    ("zh", "Chinese", "中文"),
    ("cs", "Czech", "Čeština"),
    ("nl", "Dutch", "Nederlands"),
    ("fi", "Finnish", "Suomi"),
    ("fr", "French", "Français"),
    ("el", "Greek", "Ελληνικά"),
    ("he", "Hebrew", "עברית"),
    ("it", "Italian", "Italiano"),
    ("ko", "Korean", "한국어"),
    ("pl", "Polish", "Polski"),
    ("pt_br", "Portuguese (Brazil)", "Português"),
    ("ru", "Russian", "Русский"),
    ("es", "Spanish", "Español"),
    ("sv", "Swedish", "Svenska"),
    ("tr", "Turkish", "Türkçe"),
    ("uk", "Ukrainian", "Українська"),
];

/// The entry of a language with nothing translated.
pub fn new_language(code: &str) -> Json {
    let name = COMMON.iter().find(|(known, ..)| *known == code).map_or(code, |(.., name)| name);
    Json::object([("name", name.into())])
}

/// The game's texts, unless it is written in this language, and then the engine's messages.
pub fn units(document: &Document, packages: &Packages, code: &str) -> Vec<Unit> {
    let root = Site::root(document, packages);
    let translations = Translations::of(root.root, code);
    let texts = if Language::of(root.root).code() == code { Vec::new() } else { translation::source_texts(&root) };
    let texts = texts.into_iter().map(|text| {
        let found = translations.find(&text);
        let status = match found {
            Translation::Missing => Status::Missing,
            Translation::Outdated(_) => Status::Outdated,
            Translation::Current(_) => Status::Translated,
        };
        let (context, wording) = (context(&root, &text.path), found.record().map(Wording::of).unwrap_or_default());
        Unit { key: text.path.to_string(), context, source: text.words, wording, status, is_noun: text.is_noun }
    });
    texts.chain(messages(root.root, code)).collect()
}

/// “Card Strike › Custom wording”.
fn context(root: &Site<'_>, path: &Path) -> String {
    let entry = path.section().zip(path.field_at(1)).and_then(|(section, id)| {
        Some(format!("{} {}", root.packages.section(section)?.label, entry_name(root.entry(section, id)?, id)))
    });
    let field = path.keys().len() - usize::from(path.index().is_some());
    let depths = (if entry.is_some() { 3 } else { 1 }..=field).filter(|depth| {
        *depth == field || path.field_at(depth - 1).is_some_and(|it| !matches!(it, "program" | "look" | "layers"))
    });
    let labels = depths.filter_map(|depth| Some(root.at(&path.first(depth))?.name()));
    entry.into_iter().chain(labels).collect::<Vec<_>>().join(" › ")
}

fn messages<'a>(game: &'a Json, code: &'a str) -> impl Iterator<Item = Unit> + 'a {
    let (language, own) = (Language::built_in(code), game.at(&Path::entry(Section::Languages, code).join("messages")));
    // Each language has helpers of its own. One that the engine lacks starts from those of English.
    let of_language = Some(language::source_messages(language::base_code(code))).filter(|all| !all.is_empty());
    let helpers = of_language
        .unwrap_or_else(|| language::source_messages(ENGLISH))
        .into_iter()
        .filter(|it| it.id.starts_with('-'));
    let all = language::source_messages(ENGLISH).into_iter().filter(|it| !it.id.starts_with('-')).chain(helpers);
    // What the game has reworded in its own language is the source for every other, whose built-in words no longer fit.
    let written_in = Language::of(game).code();
    let reworded =
        game.at(&Path::entry(Section::Languages, written_in).join("messages")).filter(|_| written_in != code);
    let known = all.map(move |message| {
        let reworded = reworded.and_then(|all| all.text(message.id)).filter(|_| !message.id.starts_with('-'));
        let (text, status) = match (own.and_then(|own| own.text(message.id)), language.built_in_source(message.id)) {
            (Some(own), _) => (own, Status::Translated),
            (None, _) if reworded.is_some() => ("", Status::Missing),
            (None, Some(built_in)) => (built_in, Status::BuiltIn),
            (None, None) if Language::has_words(message.id) && !message.id.starts_with('-') => ("", Status::Missing),
            (None, None) => (&*message.body, Status::BuiltIn),
        };
        let context =
            format!("{} › {}. {}", message.group, message.id, message.note).trim_end_matches(['.', ' ']).into();
        let wording = Wording { text: text.into(), ..Wording::default() };
        Unit {
            key: message.id.into(),
            context,
            source: reworded.map_or(message.body, Into::into),
            wording,
            status,
            is_noun: false,
        }
    });
    let added = own
        .into_iter()
        .flat_map(Json::fields)
        .filter(move |(id, _)| !Language::knows(id) && language.built_in_source(id).is_none());
    known.chain(added.map(|(id, body)| Unit::helper(id, Wording::of(body))))
}

impl Unit {
    /// A helper that a game adds to its language.
    pub fn helper(id: &str, wording: Wording) -> Self {
        Self {
            key: id.into(),
            context: format!("Helpers › {id}"),
            source: id.into(),
            wording,
            status: Status::Translated,
            is_noun: false,
        }
    }
}

/// A file for a translator. The messages that the engine has in this language are in it only `with_built_in`.
pub fn export(
    document: &Document,
    packages: &Packages,
    code: &str,
    format: Format,
    with_built_in: bool,
) -> Result<Vec<u8>, String> {
    let mut units = units(document, packages, code);
    let has_grammar = Language::built_in(code).built_in_source("sentence").is_some();
    units.retain(|unit| with_built_in || !has_grammar || unit.status != Status::BuiltIn);
    match format {
        Format::Po => Ok(po::write(document.title(), code, &units).into()),
        Format::Workbook => sheet::write(code, &units).map_err(|cause| cause.to_string()),
    }
}
