//! Puts messages into the words of a language.
//!
//! The rest of the engine never builds a sentence. It yields a [`Value`], which is usually a message: an id, with typed
//! arguments that may be messages themselves. A [`Language`] renders that by the Fluent message of the same id, and
//! gives a [`Text`] whose keywords and numbers are marked. All grammar is in those messages, whose functions
//! `docs/languages.md` describes.
//!
//! A message is looked for among the game's own for the language, then among those in `languages/`, and last in
//! English. Rendering takes a bounded number of steps, whatever a game's messages say. Nothing here knows of nodes or
//! of play.

mod catalog;
mod guessing;
mod plurals;
mod resolver;
mod text;
mod value;

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

pub use catalog::{BUILT_IN, SourceMessage, source_messages};
pub use plurals::is_known_code;
pub use text::{Span, SpanStyle, Text};
pub use value::{Message, Noun, Value};

use crate::document::{Json, Path, Section};
use crate::number::Number;
use catalog::{Catalog, Definition, Found};
use resolver::Resolver;

/// The language of a game that does not say what it is written in.
pub const ENGLISH: &str = "en";
/// Those languages with a short code whose usual script runs from right to left.
const RIGHT_TO_LEFT: [&str; 8] = ["ar", "ckb", "dv", "fa", "he", "ps", "ur", "yi"];

/// The grammar and the words of one language, as one game has them.
#[derive(Clone, Copy, Debug)]
pub struct Language<'a> {
    code: &'a str,
    /// The messages that the game replaces or supplies, by their ids.
    own: Option<&'a Json>,
    built_in: Option<&'static Catalog>,
    /// The game, whose entries may have grammar of their own.
    root: Option<&'a Json>,
}

/// `pt` of `pt_br`, or of `pt-BR`.
pub fn base_code(code: &str) -> &str {
    code.split(['_', '-', '.']).next().unwrap_or(code)
}

impl<'a> Language<'a> {
    /// The language that the game at `root` is written in.
    pub fn of(root: &'a Json) -> Self {
        Self::in_game(root, root.text("language").filter(|code| !code.is_empty()).unwrap_or(ENGLISH))
    }

    pub fn in_game(root: &'a Json, code: &'a str) -> Self {
        let entry = root.section(Section::Languages).and_then(|languages| languages.get(code));
        Self { own: entry.and_then(|entry| entry.get("messages")), root: Some(root), ..Self::built_in(code) }
    }

    /// A language as the engine has it.
    pub fn built_in(code: &'a str) -> Self {
        Self { code, own: None, root: None, built_in: Catalog::built_in(base_code(code)) }
    }

    pub fn code(self) -> &'a str {
        self.code
    }

    pub fn is_right_to_left(self) -> bool {
        RIGHT_TO_LEFT.contains(&base_code(self.code))
    }

    /// A message of the game's that does not parse counts as missing.
    fn find(self, id: &str) -> Option<Found> {
        let own = self.own.and_then(|own| own.text(id)).and_then(|body| Definition::parse(id, body).ok());
        let built_in = || self.built_in.and_then(|catalog| catalog.get(id)).or_else(|| Catalog::english().get(id));
        own.map(Found::Own).or_else(|| built_in().map(Found::BuiltIn))
    }

    fn entry(self, pointer: &str) -> Option<&'a Json> {
        self.root?.at(&Path::parse(pointer))
    }

    /// Whether the engine has such a message. Every language can then render it, if only in English.
    pub fn knows(id: &str) -> bool {
        Catalog::english().get(id).is_some()
    }

    /// Whether the engine's message has a place for this argument.
    pub fn has_place_for(id: &str, argument: &str) -> bool {
        Catalog::english().get(id).is_some_and(|message| message.variables().contains(argument))
    }

    /// Whether the engine's message has letters of its own in English, and does not only put its arguments together.
    pub fn has_words(id: &str) -> bool {
        Catalog::english().get(id).is_some_and(Definition::has_letters)
    }

    /// The Fluent source of a message as the engine has it in this very language.
    pub fn built_in_source(self, id: &str) -> Option<&'static str> {
        self.built_in?.source(id)
    }

    /// What is wrong with a text as this language's message `id`, if anything is.
    pub fn fault_in(self, id: &str, body: &str) -> Option<String> {
        let own = match Definition::parse(id, body) {
            Ok(own) => own,
            Err(cause) => return Some(cause),
        };
        if let Some(missing) = own.references().into_iter().find(|id| self.find(id).is_none()) {
            return Some(format!("There is no message or helper “{missing}”."));
        }
        // A helper is the language's own, and may take anything.
        if id.starts_with('-') {
            return None;
        }
        let Some(english) = Catalog::english().get(id) else { return Some("The engine has no such message.".into()) };
        let mut known: BTreeSet<_> = catalog::ASKED.into();
        known.extend(Catalog::all().filter_map(|catalog| catalog.get(id)).flat_map(Definition::variables));
        let unknown = own.variables().into_iter().find(|name| !known.contains(name))?;
        let offered: Vec<_> = english.variables().into_iter().map(|name| format!("${name}")).collect();
        Some(if offered.is_empty() {
            format!("There is no placeholder ${unknown}. This message has none.")
        } else {
            format!("There is no placeholder ${unknown}. Use {}.", offered.join(", "))
        })
    }

    /// A placeholder whose value the English message shows, and which this text for it never uses.
    pub fn placeholder_left_out(id: &str, body: &str) -> Option<&'static str> {
        let own = Definition::parse(id, body).ok()?;
        let used = own.variables();
        let is_shown_by_all = |name: &&str| {
            Catalog::all().filter_map(|catalog| catalog.get(id)).all(|message| message.shown().contains(name))
        };
        Catalog::english().get(id)?.shown().into_iter().filter(is_shown_by_all).find(|name| !used.contains(name))
    }

    /// The message that a caption of the default theme stands for, by its English words, such as `Floor {floor}`.
    pub fn caption_message(english: &str) -> Option<&'static str> {
        static CAPTIONS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
            let captions = source_messages(ENGLISH).into_iter().filter(|message| message.id.starts_with("caption-"));
            let written = |id: &'static str| {
                let blanks = Catalog::english().get(id).into_iter().flat_map(Definition::variables);
                let message = blanks.fold(Message::new(id), |message, name| message.with(name, format!("{{{name}}}")));
                (Language::built_in(ENGLISH).words(message), id)
            };
            captions.map(|message| written(message.id)).collect()
        });
        CAPTIONS.get(english).copied()
    }

    pub fn text(self, value: &Value) -> Text {
        Resolver::new(self).render(value).tidied()
    }

    /// A message as plain words.
    pub fn words(self, message: Message) -> String {
        self.text(&message.into()).to_string()
    }

    /// Makes a whole sentence of each value, with its capital and its stop. An empty one is left out.
    pub fn sentences(self, clauses: impl IntoIterator<Item = Value>) -> Text {
        self.paragraph(clauses.into_iter().map(|clause| {
            let text = self.text(&clause).capitalized();
            if text.is_empty() || text.has_stop() { text } else { self.text(&Message::of("sentence", text).into()) }
        }))
    }

    /// Sets sentences one after the other.
    pub fn paragraph(self, sentences: impl IntoIterator<Item = Text>) -> Text {
        let sentences = sentences.into_iter().filter(|sentence| !sentence.is_empty());
        Resolver::new(self).render(&Value::list("joint-sentences", sentences.map(Value::from)))
    }

    /// Picks among the forms of a word that a designer has given: the singular and the plural, or else one for each
    /// of the language's plural categories, in CLDR's order. `None` stands for a number that is not known.
    pub fn form_for(self, number: Option<Number>, forms: &[String]) -> &str {
        plurals::form_for(self.code, number, forms)
    }

    /// The plural of a noun, as it is given or else as the language would form it.
    pub fn plural_of(self, noun: Noun) -> String {
        self.words(Message::of("plural", noun))
    }
}
