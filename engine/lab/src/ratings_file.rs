//! What the bots have learnt about one version of a game, as a file from which they go on in a later version.
//!
//! It holds that game too, so that what has changed since can be told. It is only a way to save time: one that another
//! version of the program wrote is refused, and learning afresh gives a new one.

use roguewright_engine::{Document, Game, Packages};
use serde::{Deserialize, Serialize};

use crate::error::LabError;
use crate::ratings::lesson::Lesson;
use crate::seeds::RatingNumber;
use crate::version::Version;

/// How each of these files begins.
const OPENING: &str = r#"{"format":"roguewright-ratings","#;
const FORMAT: &str = "roguewright-ratings";
/// It goes up whenever the weights change their meaning or their places.
const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u32,
    game: String,
    ratings: Vec<((String, RatingNumber), Lesson)>,
}

/// Whether this is a file that [`Version::save_ratings`] has made.
pub fn is_ratings(bytes: &[u8]) -> bool {
    bytes.starts_with(OPENING.as_bytes())
}

impl Version {
    pub fn save_ratings(&self) -> String {
        let game = self.game().document().to_text();
        let file =
            File { format: FORMAT.into(), version: VERSION, game, ratings: self.lessons().into_iter().collect() };
        serde_json::to_string(&file).unwrap_or_default() + "\n"
    }

    /// The version that a file was saved from. Later ones are its [variants](Self::variant).
    pub fn load_ratings(text: &str, packages: &Packages) -> Result<Self, LabError> {
        let refusal = |cause: &str| LabError::Refused(format!("{cause} Write one with `--save-ratings`."));
        let damaged = |cause: &dyn std::fmt::Display| refusal(&format!("This file of ratings is damaged: {cause}."));
        match serde_json::from_str::<Header>(text) {
            Ok(header) if header.format == FORMAT && header.version == VERSION => {}
            Ok(header) if header.format == FORMAT => return Err(refusal("Another version of Roguewright wrote it.")),
            Err(error) if text.contains(FORMAT) => return Err(damaged(&error)),
            _ => return Err(refusal("It is not a file of ratings.")),
        }
        let file: File = serde_json::from_str(text).map_err(|error| damaged(&error))?;
        let game = Document::parse(&file.game).ok().and_then(|document| Game::compile(&document, packages).ok());
        let game = game.ok_or_else(|| damaged(&"its game cannot be played"))?;
        Ok(Self::stored(game, file.ratings.into_iter().collect()))
    }
}
