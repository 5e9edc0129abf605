//! The words of a text layer or a button, with placeholders for facts.

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::{Error, StrDeserializer};

use super::Fact;
use crate::declare::fields::schema;
use crate::declare::{Piece, Template};

/// A text as a designer wrote it, such as `Floor {floor}` or `{amount} {amount|turn|turns}`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "String")]
pub struct Caption(pub Vec<CaptionPiece>);
schema!(Caption, |_| { "type": "string" });

#[derive(Clone, Debug)]
pub enum CaptionPiece {
    Words(String),
    Keyword(String),
    Blank(Blank),
    /// One word if a number is 1, and the other if not.
    Form(Blank, [String; 2]),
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
        let pieces = Template::parse_plain(&text).0.into_iter().filter_map(|piece| match piece {
            Piece::Words(words) => Some(CaptionPiece::Words(words)),
            Piece::Keyword(word) => Some(CaptionPiece::Keyword(word)),
            Piece::Field { name, .. } => Blank::named(&name).map(CaptionPiece::Blank),
            Piece::Form { field, one, other } => Some(CaptionPiece::Form(Blank::named(&field)?, [one, other])),
            Piece::Optional { .. } | Piece::Quantity(_) => None,
        });
        Self(pieces.collect())
    }
}
