//! The kinds of file that a game keeps beside it.

use serde::Deserialize;

/// An icon whose name starts like this is one of game-icons.net. Any other is one of Lucide.
pub const GAME_ICON_PREFIX: &str = "game:";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ArtKind {
    Image,
    Sound,
    Font,
    Model,
}

impl ArtKind {
    pub const ALL: [Self; 4] = [Self::Image, Self::Sound, Self::Font, Self::Model];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Image => "picture",
            Self::Sound => "sound",
            Self::Font => "font",
            Self::Model => "model",
        }
    }

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Image => &["png", "jpg", "jpeg", "webp", "gif", "svg"],
            Self::Sound => &["wav", "ogg", "mp3", "flac"],
            Self::Font => &["ttf", "otf"],
            Self::Model => &["glb"],
        }
    }

    pub fn of_extension(extension: &str) -> Option<Self> {
        let has_it = |kind: &Self| kind.extensions().iter().any(|own| own.eq_ignore_ascii_case(extension));
        Self::ALL.into_iter().find(has_it)
    }

    /// The kind of art that a path names. `None` if the path could lead outside the game's folder on any platform.
    pub fn of_path(path: &str) -> Option<Self> {
        let is_plain = |part: &str| {
            !part.is_empty()
                && !part.ends_with(['.', ' '])
                && !part.contains(|letter: char| letter.is_control() || "\\:".contains(letter))
        };
        if !path.split('/').all(is_plain) {
            return None;
        }
        Self::of_extension(path.rsplit_once('.')?.1)
    }
}
