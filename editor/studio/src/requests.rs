//! What a part of the window can ask the application to do.
//!
//! Drawing never changes the game. It pushes a [`Request`], and `app` carries the requests out in order once the frame
//! is drawn. Requests are plain data, and know nothing of who sends them or acts on them.

use roguewright_engine::internal::declare::ArtKind;
use roguewright_engine::internal::document::{Path, Section};
use roguewright_files::translation;
use roguewright_lab::ReplayPoint;

use crate::commands::Command;
use crate::project::Edit;

#[derive(Clone, Debug)]
pub enum Request {
    Edit(Edit),
    /// Takes back what was typed in this gesture.
    Abandon(egui::Id),
    /// Shows a section, an entry, or a place in one. The empty path is the game's settings.
    Show(Path),
    /// Shows a place in the editor beside the game, in the Playtest tab.
    ShowBeside(Path),
    /// Sets or clears a breakpoint on a row.
    Breakpoint(Path),
    Run(Command),
    /// Adds an entry to this section.
    NewEntry(Path),
    /// Asks how to change a column of the table, by its header.
    ChangeColumn(std::sync::Arc<str>),
    /// Asks for a file of this kind, to go into this field.
    ImportArt(Path, ArtKind),
    /// Asks for a file of this kind, to go into all of these fields.
    ReplaceArt(Vec<Path>, ArtKind),
    /// Opens the sound maker, for a sound that goes into this field.
    MakeSound(Path),
    /// Makes an animation of the picture at this path in the game's art, and shows it.
    Slice(String),
    /// Plays a sound file that is not in the game.
    Audition(std::sync::Arc<[u8]>),
    /// Plays the sound at this path in the game's art.
    Listen(String),
    Try(Trial),
    /// Asks where to write a translator's file for the language on show.
    ExportTranslation(translation::Format),
    ImportTranslation,
    /// Plays the game in the language with this code.
    PlayIn(String),
    /// Opens a run of the last study in the Playtest tab.
    Watch(ReplayPoint),
}

/// An entry to try out in the Playtest tab.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial(pub Path);

impl Trial {
    /// What the button says that tries an entry of this section, if one can be.
    pub fn invitation(section: Section) -> Option<&'static str> {
        use Section::*;
        Some(match section {
            Heroes => "Play as this hero",
            Cards => "Try this card",
            Enemies => "Fight this enemy",
            Encounters => "Play this fight",
            Rooms => "Play this room",
            MapRules => "Play this map",
            Tutorials => "Play this tutorial",
            Relics | Items | Weapons | Mutations | RunModifiers | Events | Rewards | Shops | Workbenches => "Try it",
            Statuses | Procedures | Pools | Tiles | Projectiles | DropTables | Acts | Places | Progression
            | Resources | Piles | Tags | Variables | Constants | Layouts | Feedback | Animations | Styles
            | TileSheets | Views | Languages | Scenarios | Targets => {
                return None;
            }
        })
    }
}
