//! A playtest's files: saves, recordings and profiles.

use std::path::Path;

use roguewright_engine::{Game, Loaded, Profile, Run};
use roguewright_files::{open_with, save_beside};
use roguewright_player::Session;

use super::{Playtest, Stage};
use crate::project::Project;

/// A kind of file that the Playtest tab reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keepsake {
    Save,
    Recording,
    Profile,
}

fn compile(project: &Project) -> Result<Game, String> {
    Game::compile(project.document(), &project.packages).map_err(|_| "The game has errors. Mend them first.".into())
}

/// What an edit to the game has done to a loaded run, as sentences that follow another.
pub fn losses(loaded: &Loaded) -> String {
    let gone =
        if loaded.gone.is_empty() { String::new() } else { format!(" Taken out of play: {}.", loaded.gone.join(", ")) };
    gone + if loaded.rewound { " It resumes from before the last choice." } else { "" }
}

impl Playtest {
    pub fn write(&self, what: Keepsake, file: &Path, project: &Project) -> Result<(), String> {
        let text = match (what, self.session()) {
            (Keepsake::Profile, _) => self.profile.save(&compile(project)?),
            (Keepsake::Save, Some(session)) => session.run().save(),
            (Keepsake::Recording, Some(session)) => session.recording().save(session.run().game()),
            (_, None) => return Err("No run is being played.".into()),
        };
        save_beside(file, &text).map_err(|error| error.to_string())
    }

    /// A recording is played through, and goes on from its end. On a failure nothing changes.
    pub fn read(&mut self, what: Keepsake, file: &Path, project: &Project) -> Result<(), String> {
        let game = compile(project)?;
        let (run, notice) = match what {
            Keepsake::Profile => {
                self.profile = open_with(file, |text| Profile::load(&game, text)).map_err(|error| error.to_string())?;
                self.unlocks_all = false;
                self.ask_for_lobby();
                return Ok(());
            }
            Keepsake::Save => {
                let loaded = open_with(file, |text| Run::load(&game, text)).map_err(|error| error.to_string())?;
                let notice = format!("The run goes on from its save.{}", losses(&loaded));
                (loaded.run, notice)
            }
            Keepsake::Recording => {
                let recording = open_with(file, |text| roguewright_engine::Recording::load(&game, text))
                    .map_err(|error| error.to_string())?;
                (
                    recording.replay(&game).map_err(|error| error.to_string())?,
                    "The recording reproduces. This is its end.".into(),
                )
            }
        };
        (self.trial, self.wants_lobby, self.counts) = (None, false, what == Keepsake::Save && !self.unlocks_all);
        self.enter(Stage::Playing(Box::new(Session::resume(run))), project, Some(notice));
        Ok(())
    }

    pub fn forget_profile(&mut self) {
        self.profile = Profile::default();
        self.ask_for_lobby();
    }
}
