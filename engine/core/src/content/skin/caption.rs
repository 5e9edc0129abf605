//! The words of a text layer or a button, with placeholders for facts.

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::{Error, StrDeserializer};

use super::Fact;
use crate::declare::fields::schema;
use crate::declare::{Piece, Template};
use crate::language::Language;

/// A text as a designer wrote it, such as `Floor {floor}` or `{amount} {amount|turn|turns}`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "String")]
pub struct Caption {
    pub pieces: Vec<CaptionPiece>,
    /// If these are words of the default theme: the message that says them in any language, and its arguments.
    pub message: Option<(&'static str, Vec<(String, Blank)>)>,
}
schema!(Caption, |_| { "type": "string" });

#[derive(Clone, Debug)]
pub enum CaptionPiece {
    Words(String),
    Keyword(String),
    Blank(Blank),
    /// The form of a word that goes with a number.
    Form(Blank, Vec<String>),
}

/// What a placeholder stands for.
#[derive(Clone, Copy, Debug)]
pub enum Blank {
    Fact(Fact),
    /// The layer's own formula.
    Number,
}

impl Blank {
    pub fn named(name: &str) -> Option<Self> {
        let word: StrDeserializer<'_, Error> = name.into_deserializer();
        if name == "number" { Some(Self::Number) } else { Fact::deserialize(word).ok().map(Self::Fact) }
    }
}

impl From<String> for Caption {
    fn from(text: String) -> Self {
        let template = Template::parse_plain(&text);
        let blanks =
            || template.fields().into_iter().filter_map(|name| Some((name.to_owned(), Blank::named(name)?))).collect();
        // The message has forms of its own, and is found by the last.
        let in_the_plural: String = template
            .0
            .iter()
            .map(|piece| match piece {
                Piece::Words(words) => words.clone(),
                Piece::Form { forms, .. } => forms.last().cloned().unwrap_or_default(),
                Piece::Field { name, .. } => format!("{{{name}}}"),
                _ => "*".into(),
            })
            .collect();
        let message = Language::caption_message(&in_the_plural).map(|id| (id, blanks()));
        let pieces = template.0.into_iter().filter_map(|piece| match piece {
            Piece::Words(words) => Some(CaptionPiece::Words(words)),
            Piece::Keyword(word) => Some(CaptionPiece::Keyword(word)),
            Piece::Field { name, .. } => Blank::named(&name).map(CaptionPiece::Blank),
            Piece::Form { field, forms } => Some(CaptionPiece::Form(Blank::named(&field)?, forms)),
            Piece::Optional { .. } | Piece::Quantity(_) => None,
        });
        Self { pieces: pieces.collect(), message }
    }
}
