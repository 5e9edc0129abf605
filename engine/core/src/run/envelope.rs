//! What saves, profiles and recordings share: a version, the game that they belong to, and a checksum.

use xxhash_rust::xxh3::xxh3_64;

use super::StateHash;
use crate::document::{Format, Json, ReadError};
use crate::effects::Compiled;

/// Why a save, a profile or a recording cannot be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("The {noun} is damaged: {cause}.")]
    #[non_exhaustive]
    Damaged { noun: &'static str, cause: String },
    #[error("The {noun} belongs to another game, “{title}”.")]
    #[non_exhaustive]
    OtherGame { noun: &'static str, title: String },
    #[error("The {noun} needs the content pack “{pack}”.")]
    #[non_exhaustive]
    NeedsPack { noun: &'static str, pack: String },
    #[error("The save's hero, {0}, is no longer in the game.")]
    HeroGone(String),
}

impl Format {
    pub(super) fn damaged(&self, cause: impl Into<String>) -> LoadError {
        LoadError::Damaged { noun: self.noun, cause: cause.into() }
    }
}

/// A hash of the content that does not depend on the order of fields or on how numbers are spelled, which other tools
/// may change.
pub fn checksum(content: &Json) -> Json {
    fn canonical(json: &Json) -> Json {
        match json {
            Json::Array(items) => Json::array(items.iter().map(canonical)),
            Json::Object(_) => {
                let mut fields: Vec<_> = json.fields().map(|(name, value)| (name.clone(), canonical(value))).collect();
                fields.sort_by(|a, b| a.0.cmp(&b.0));
                Json::object(fields)
            }
            other => other.as_number().map_or_else(|| other.clone(), Json::from),
        }
    }
    (*StateHash(xxh3_64(canonical(content).to_string().as_bytes())).to_string()).into()
}

/// Wraps content in its header and checksum, as JSON text.
pub fn seal(format: &Format, game: &Compiled, content: Json) -> String {
    let settings = &game.settings;
    let of_game = [
        ("id", (*settings.id).into()),
        ("title", (*settings.title).into()),
        ("release", i64::from(settings.release).into()),
    ];
    let names = Json::array(settings.packs.iter().map(|name| (**name).into()));
    let packs = (!settings.packs.is_empty()).then_some(("packs", names));
    format
        .header()
        .with("game", Json::object(of_game.into_iter().chain(packs)))
        .with("checksum", checksum(&content))
        .with("content", content)
        .to_pretty()
}

/// The content of a sealed text, if that is whole and belongs to this game, whichever packs it has.
pub fn unseal(format: &Format, game: &Compiled, text: &str) -> Result<Json, LoadError> {
    content_of(format, game, &format.read(text, &[])?)
}

/// The content of a sealed run, which also needs the packs that it was played with.
pub fn unseal_run(format: &Format, game: &Compiled, text: &str) -> Result<Json, LoadError> {
    let root = format.read(text, &[])?;
    let content = content_of(format, game, &root)?;
    let needed = root.get("game").and_then(|game| game.get("packs")).map_or(&[][..], Json::items);
    let is_missing = |pack: &&str| game.settings.packs.iter().all(|name| name != pack);
    match needed.iter().filter_map(Json::as_str).find(is_missing) {
        Some(pack) => Err(LoadError::NeedsPack { noun: format.noun, pack: pack.into() }),
        None => Ok(content),
    }
}

fn content_of(format: &Format, game: &Compiled, root: &Json) -> Result<Json, LoadError> {
    let of_game = |field| root.get("game").and_then(|game| game.text(field)).unwrap_or_default();
    if of_game("id") != game.settings.id {
        return Err(LoadError::OtherGame { noun: format.noun, title: of_game("title").into() });
    }
    let content = root.get("content").filter(|content| root.get("checksum") == Some(&checksum(content)));
    content.cloned().ok_or_else(|| format.damaged("it does not match its checksum"))
}
