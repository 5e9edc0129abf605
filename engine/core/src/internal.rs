//! What only Roguewright's own tools use, by what they use it for.
//!
//! This module only re-exports. It is no part of the supported API, and may change in any release.

/// A document as a tree of JSON, and changing it.
pub mod document {
    pub use crate::document::{
        DocumentDiff, Format, GAME, Json, Key, Patch, Path, Renames, Section, line_and_column, locate, parse,
    };
    pub use crate::problem::Fix;
    pub use crate::run::checksum;
}

/// What may stand where in a document.
pub mod declare {
    pub use crate::declare::{
        ActsOn, ArtKind, Choice, Family, Field, GAME_ICON_PREFIX, HookKind, NameKind, Prominence, Record, Shape,
        Target, TextStyle, ThingClass, capitalize, humanize,
    };
}

/// Walking a document with its declarations, for editing it and for putting it in words.
pub mod analysis {
    pub use crate::analysis::{
        Hook, Site, Usage, closest, entry_name, follow_name, formula, id_from_name, is_identifier, lineage, named_at,
        needs, redirect, rename_entry, rename_name, text, translation, usages, whole_entry,
    };
}

/// Messages, and the languages that put them in words.
pub mod language {
    pub use crate::language::{
        BUILT_IN, ENGLISH, Language, Message, Noun, SourceMessage, Value, base_code, is_known_code, source_messages,
    };
}

/// Checking a game again after each edit, and compiling one that is not quite sound.
pub mod check {
    pub use crate::check::{IncrementalChecker, how_to_use, is_used_by_itself, pool_holds, pool_sections};
    pub use crate::compile::rough_game;
}

/// Maps and rooms, for the editors that draw them.
pub mod levels {
    pub use crate::compile::blueprint;
    pub use crate::content::{GRID_LETTERS, PLAIN_ROOM, makes_rooms};
    pub use crate::genres::{Impossible, PROOF_SEED};
}

/// The seeded generator, which gives the same rolls on every platform.
pub mod dice {
    pub use crate::world::Generator;
}

/// The bounds that no document can raise.
pub mod limits {
    pub use crate::limits::{DOCUMENT_BYTES, ENTRIES, IMAGE_SIDE, JSON_DEPTH, ROOM_SIDE, VALUES};
}

/// What a game's scenarios put to the test.
pub mod scenario {
    pub use crate::scenario::{hashes_traced_and_not, kinds_run};
}

/// What bots and studies see of a run, and cheap copies of it.
pub mod sim {
    pub use crate::content::{Skill, TargetFigure};
    pub use crate::sim::{
        Aspect, EntryNumber, Feature, Holder, Holding, Listing, Note, Prize, SimState, Starter, StateSummary, StatsLog,
        Tweak, VisibleState, Waypoint, flaw, keeps_score, listings, options, packages, play_by_lot,
    };
}

/// A run with its whole past, for the Playtest tab.
pub mod timeline {
    pub use crate::timeline::{
        Chapter, ChapterKind, Detail, EditReport, Figure, Holder, Holding, ProgramRow, Telling, Timeline, Tweak,
    };
}

/// A game's layouts, feedback, animations and styles, for the player to draw with.
pub mod skin {
    pub use crate::content::skin::*;
    pub use crate::skin::{Entries, Named, Skin, Traits, default_root};
}
