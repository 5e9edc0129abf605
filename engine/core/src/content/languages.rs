//! The words of a game in one language, and what grammar has to know of a name. No rule reads either.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::declare::fields::Free;

/// A language that players can choose, or the game's own with some of its words replaced. Its id is its code, such as
/// de or pt_br, and its name is what its speakers call it.
#[derive(Debug, JsonSchema)]
#[schemars(title = "Language", extend("section" = "languages", "plural" = "Languages", "icon" = "languages"))]
#[schemars(extend("category" = "Look and feel"))]
#[expect(dead_code, reason = "it only declares the section, which is not compiled")]
pub struct LanguageEntry {
    /// A font for the letters that the game's other fonts lack. Japanese, Hebrew and Arabic need none.
    #[schemars(extend("style" = "font"))]
    font: String,
    /// Fluent messages by their ids, in place of the engine's own.
    #[schemars(extend("show" = "managed"))]
    messages: Option<Free>,
    /// The game's names and texts by their JSON Pointers. Each has its `source` and its `text`, and a name may have
    /// the fields of a grammar.
    #[schemars(extend("show" = "managed"))]
    texts: Option<Free>,
}

/// What sentences have to know of a name. The game's language guesses whatever is left out.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[expect(dead_code, reason = "it declares the fields, whose values are read from the document")]
pub struct Grammar {
    /// The name for several of it.
    #[schemars(extend("verbatim" = true, "unset" = "as usual"))]
    plural: Option<String>,
    /// Which articles and endings go with it, in a language that has genders.
    #[schemars(extend("unset" = "as usual"))]
    gender: Option<Gender>,
    /// The sound that it starts with, which tells “an hour” from “a unicorn”.
    #[schemars(extend("unset" = "as usual", "label" = "Starts with a"))]
    onset: Option<Onset>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Gender {
    Masculine,
    Feminine,
    Neuter,
    Common,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Onset {
    Vowel,
    Consonant,
}
