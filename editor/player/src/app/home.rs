//! What a game keeps for its player: settings, the profile, the run that is under way, and recordings.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use roguewright_engine::internal::id_from_name;
use roguewright_engine::view::Keys;
use roguewright_engine::{Game, LoadError, Loaded, Profile, Recording, Run};
use roguewright_files::{FileError, Locker, disk};
use serde::{Deserialize, Serialize};

use crate::sound::Volumes;

const NOTES: &str = "player.json";
const PROFILE: &str = "profile.json";
const SAVE: &str = "save.json";

/// The player's settings, and the list of their runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    version: u32,
    pub volumes: Volumes,
    /// In percent.
    pub zoom: u16,
    /// With none, the game's own.
    pub keys: Option<Keys>,
    /// The latest comes last.
    pub runs: Vec<RunNote>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunNote {
    pub number: u32,
    /// As in “Warden: lost at floor 12 (The Stables)”.
    pub summary: String,
}

impl Default for Notes {
    fn default() -> Self {
        Self { version: 1, volumes: Volumes::default(), zoom: 100, keys: None, runs: Vec::new() }
    }
}

pub struct Home {
    game: Game,
    locker: Locker,
    /// Where a recording is put for the player to hand on.
    copies: PathBuf,
    pub(super) notes: Notes,
    pub(super) profile: Profile,
    /// What has last gone wrong, or been done, in a player's words.
    pub(super) notice: Option<String>,
    /// The files that could be neither read nor moved aside, and so are left alone.
    untouchable: Vec<&'static str>,
    /// Writing it has failed.
    is_profile_behind: bool,
}

fn recording_name(number: u32) -> String {
    format!("recordings/run-{number}.recording.json")
}

impl Home {
    /// `games` is where all games keep what is theirs.
    pub fn of(game: &Game, games: &Path, copies: &Path) -> Self {
        let name = if game.id().is_empty() { game.document().title() } else { game.id() };
        // The id is a stranger's text, which must not choose the folder.
        let folder = id_from_name(&format!("game {}", name.chars().take(60).collect::<String>()), |_| false);
        let (locker, notes, profile) = (Locker::at(&games.join(folder)), Notes::default(), Profile::default());
        let (copies, notice, untouchable) = (copies.into(), None, Vec::new());
        let mut home =
            Self { game: game.clone(), locker, copies, notes, profile, notice, untouchable, is_profile_behind: false };
        let notes =
            |text: &str| serde_json::from_str(text).map_err(|error| format!("The settings are damaged: {error}."));
        home.notes = home.load(NOTES, notes).unwrap_or_default();
        home.profile = home.load(PROFILE, |text| Profile::load(game, text)).unwrap_or_default();
        home
    }

    /// What cannot be read is moved aside, where nothing will be written over it.
    fn load<T, E: Display>(&mut self, name: &'static str, read: impl FnOnce(&str) -> Result<T, E>) -> Option<T> {
        self.untouchable.retain(|known| *known != name);
        let fault = match self.locker.read(name) {
            Ok(None) => return None,
            Ok(Some(text)) => match read(&text) {
                Ok(loaded) => return Some(loaded),
                Err(cause) => self.set_aside(name, &text).map(|aside| format!("{cause} It has been kept as {aside}.")),
            },
            Err(error) => Err(error),
        };
        self.notice = Some(fault.unwrap_or_else(|error| {
            self.untouchable.push(name);
            format!("{error} Until that is mended, {name} is left as it is.")
        }));
        None
    }

    fn set_aside(&self, name: &str, text: &str) -> Result<String, FileError> {
        let mut names = (1..).map(|number| format!("{name}.unreadable-{number}"));
        let aside = names.find(|aside| !matches!(self.locker.read(aside), Ok(Some(_)))).unwrap_or_default();
        self.locker.write(&aside, text)?;
        self.locker.remove(name);
        Ok(aside)
    }

    /// Returns whether it has been written. A browser's storage is small, so there recordings make way, the oldest first.
    fn write(&mut self, name: &str, text: &str) -> bool {
        while !self.untouchable.contains(&name) {
            let Err(error) = self.locker.write(name, text) else { return true };
            // The present run's own recording gives way to all but itself.
            let spared = usize::from(self.notes.runs.last().is_some_and(|last| recording_name(last.number) == name));
            if disk::LASTS || self.notes.runs.len() <= spared {
                self.notice = Some(error.to_string());
                break;
            }
            self.locker.remove(&recording_name(self.notes.runs.remove(0).number));
        }
        false
    }

    pub(super) fn keep_notes(&mut self) {
        self.write(NOTES, &serde_json::to_string_pretty(&self.notes).unwrap_or_default());
    }

    /// The run that is under way, and its recording so far if that leads up to it.
    pub(super) fn saved_run(&mut self) -> Option<(Run, Option<Recording>)> {
        let game = self.game.clone();
        let Loaded { run, gone, .. } = self.load::<_, LoadError>(SAVE, |text| Run::load(&game, text))?;
        if !gone.is_empty() {
            self.notice = Some("The game has changed since your save, and some things in it are gone.".into());
        }
        let text = self.notes.runs.last().and_then(|last| self.locker.read(&recording_name(last.number)).ok()?);
        let recording = text.and_then(|text| Recording::load(&game, &text).ok()).filter(|it| it.end() == run.hash());
        Some((run, recording))
    }

    /// What is kept from now on is of another run.
    pub(super) fn begin_run(&mut self) {
        let is_free = |number: &u32| matches!(self.locker.read(&recording_name(*number)), Ok(None) | Err(_));
        let first = self.notes.runs.last().map_or(1, |last| last.number.saturating_add(1));
        let number = (first..=u32::MAX).find(is_free).unwrap_or(first);
        self.notes.runs.push(RunNote { number, summary: String::new() });
    }

    /// The profile comes first and the save last, so that whatever is cut short, no progress is lost.
    pub(super) fn keep_run(&mut self, run: &Run, recording: &Recording, summary: String) {
        let before = self.profile.clone();
        self.profile.absorb(run);
        self.is_profile_behind =
            (self.is_profile_behind || self.profile != before) && !self.write(PROFILE, &self.profile.save(&self.game));
        if let Some(note) = self.notes.runs.last_mut() {
            let (name, is_news) = (recording_name(note.number), note.summary != summary);
            note.summary = summary;
            self.write(&name, &recording.save(&self.game));
            if is_news {
                self.keep_notes();
            }
        }
        // What a finished run has earned can be had again from its save.
        if run.outcome().is_none() || self.is_profile_behind {
            self.write(SAVE, &run.save());
        } else if !self.untouchable.contains(&SAVE) {
            self.locker.remove(SAVE);
        }
    }

    /// Puts a copy of a recording where the player will find it.
    pub(super) fn hand_over(&mut self, number: u32) {
        let stem = id_from_name(self.game.document().title(), |_| false);
        let copy = |text: Option<String>| {
            let Some(text) = text else { return Ok::<_, FileError>("That recording is no longer there.".into()) };
            let name = |again: u32| format!("{stem}-run-{number}{}.recording.json", "+".repeat(again as usize));
            let mut files = (0..100).map(|again| self.copies.join(name(again)));
            let file =
                files.find(|file| !file.exists()).ok_or(FileError::Exists { path: self.copies.join(name(0)) })?;
            roguewright_files::save_bytes(&file, text)?;
            Ok(format!("Saved as {}. Send that file to the game's designer.", file.display()))
        };
        let copied = self.locker.read(&recording_name(number)).and_then(copy);
        self.notice = Some(copied.unwrap_or_else(|error| error.to_string()));
    }
}
