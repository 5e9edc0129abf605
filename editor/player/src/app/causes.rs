//! Why something has failed, as messages that a game can translate and replace.
//!
//! The errors' own texts are English, and are written for designers. A player is told the file and the kind of cause.

use std::io::{self, ErrorKind};
use std::path::Path;

use roguewright_engine::internal::language::Message;
use roguewright_engine::{LoadError, Problem, ReadError, SetupError};
use roguewright_files::FileError;
use roguewright_files::pack::PackError;

pub(super) trait Cause {
    /// One or two whole sentences.
    fn message(&self) -> Message;
}

impl Cause for io::Error {
    fn message(&self) -> Message {
        Message::new(match self.kind() {
            ErrorKind::NotFound => "cause-missing",
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "cause-forbidden",
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "cause-full",
            ErrorKind::TimedOut | ErrorKind::ResourceBusy => "cause-busy",
            ErrorKind::FileTooLarge => "cause-too-large",
            ErrorKind::InvalidData => "cause-not-text",
            ErrorKind::AlreadyExists | ErrorKind::IsADirectory | ErrorKind::NotADirectory => "cause-in-the-way",
            _ => return self.raw_os_error().map_or(Message::new("cause-unknown"), with_system_code),
        })
    }
}

fn with_system_code(code: i32) -> Message {
    Message::of("cause-system", code.to_string())
}

impl Cause for FileError {
    fn message(&self) -> Message {
        let of_file = |id, path: &Path, cause| Message::of(id, cause).with("file", path.display().to_string());
        match self {
            Self::Read { path, cause } => of_file("cause-reading", path, cause.message()),
            Self::Write { path, cause } => of_file("cause-writing", path, cause.message()),
            Self::Exists { path } => of_file("cause-writing", path, Message::new("cause-in-the-way")),
            Self::TooLarge { path, .. } => of_file("cause-writing", path, Message::new("cause-too-large")),
            // The others come of opening and exporting games, which no player does.
            _ => Message::new("cause-unknown"),
        }
    }
}

impl Cause for ReadError {
    fn message(&self) -> Message {
        match self.code {
            "newer_version" => Message::new("cause-newer"),
            "wrong_format" => Message::new("cause-other-kind"),
            "too_large" => Message::new("cause-too-large"),
            _ => Message::of("cause-damaged-line", self.line),
        }
    }
}

impl Cause for serde_json::Error {
    fn message(&self) -> Message {
        Message::of("cause-damaged-line", self.line())
    }
}

impl Cause for LoadError {
    fn message(&self) -> Message {
        match self {
            Self::Unreadable(cause) => cause.message(),
            Self::OtherGame { title, .. } => Message::of("cause-other-game", title),
            Self::NeedsPack { pack, .. } => Message::of("cause-needs-pack", pack),
            Self::HeroGone(hero) => Message::of("cause-hero-gone", hero),
            _ => Message::new("cause-damaged"),
        }
    }
}

impl Cause for PackError {
    fn message(&self) -> Message {
        match self {
            Self::Unreadable(cause) => cause.message(),
            Self::Newer => Message::new("cause-newer"),
            Self::BadField(_) | Self::BadFile(_) => Message::new("cause-damaged"),
        }
    }
}

/// An error that a pack would give the game.
impl Cause for Problem {
    fn message(&self) -> Message {
        let id = if self.code == "missing_reference" { "cause-pack-lacks" } else { "cause-pack-fault" };
        Message::of(id, self.path.to_string())
    }
}

impl Cause for SetupError {
    fn message(&self) -> Message {
        match self {
            Self::Locked { name, .. } => Message::of("cause-locked", name),
            Self::ImpossibleMap { .. } => Message::new("cause-no-map"),
            Self::PartyTooLarge { .. } | Self::DeckTooLarge { .. } => Message::new("cause-party-too-large"),
            _ => Message::new("cause-nothing-to-play"),
        }
    }
}
