//! What a game keeps for its player: settings, the profile, the run that is under way, and recordings.
//!
//! The same game may be open in several windows or browser tabs, which share one storage. What is stored is the truth,
//! and a window only has a copy:
//!
//! - A window writes only what its player has done in it. One that is merely open, or is closed, writes nothing.
//! - Before it writes, it looks again, under a lock. If another window has changed the save or the profile, this one's
//!   run is out of date and is not written. The window takes up what is stored instead.
//! - A best score and unlocks only ever grow, so they are joined. Settings are joined one by one.

use std::path::{Path, PathBuf};

use roguewright_engine::internal::analysis::id_from_name;
use roguewright_engine::internal::language::Message;
use roguewright_engine::{Game, Loaded, Profile, Recording, Run};
use roguewright_files::export::file_stem;
use roguewright_files::{FileError, KeyValueStore, disk};

use super::causes::Cause;
use super::preferences::Preferences;
use super::stored_file::StoredFile;
use crate::room::sight::Seen;
use crate::words;

/// One window's copy of what is stored for a game, and the means to write it back.
pub struct Storage {
    /// In the player's language.
    pub(super) game: Game,
    /// The system's languages, from the most wanted.
    locales: Vec<String>,
    store: KeyValueStore,
    /// Where a recording is put for the player to hand on.
    copies: PathBuf,
    preferences_file: StoredFile,
    profile_file: StoredFile,
    save_file: StoredFile,
    pub(super) preferences: Preferences,
    /// The preferences as they were last read or written.
    stored_preferences: Preferences,
    pub(super) profile: Profile,
    /// The profile as it was last read or written.
    stored_profile: Profile,
    /// Another window has changed the save or the profile since [`Storage::saved_run`] was last called.
    is_outdated: bool,
    /// The last recording could not be written, and the player has been told.
    lacks_recording: bool,
    /// What has last gone wrong, or been done, in a player's words.
    pub(super) notice: Option<String>,
}

/// Why a run has not been saved.
#[derive(Debug)]
pub(super) enum SaveFailure {
    /// Another window has played since this one last looked.
    Outdated,
    Storage(FileError),
}

impl From<FileError> for SaveFailure {
    fn from(error: FileError) -> Self {
        Self::Storage(error)
    }
}

/// A run as it was left, in this window or in another.
pub(super) struct SavedRun {
    pub run: Run,
    /// The run's recording and the number of that, if the recording leads up to the save.
    pub recorded: Option<(u32, Recording)>,
    pub seen: Seen,
}

/// A file's name for a text that a stranger has chosen.
fn safe_name(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
}

fn pack_file(name: &str) -> String {
    format!("packs/{}{}", safe_name(name), roguewright_files::pack::EXTENSION)
}

fn recording_name(number: u32) -> String {
    format!("recordings/run-{number}.recording.json")
}

/// Takes over what only ever grows: the best score and the unlocks.
fn join_records(profile: &mut Profile, other: Profile) {
    profile.best_score = profile.best_score.max(other.best_score);
    profile.unlocks.extend(other.unlocks);
}

/// What `read` makes of a text. If it cannot be read, the notice says so.
fn parse<T, E: Cause>(
    file: &mut StoredFile,
    notice: &mut Option<String>,
    read: impl FnOnce(&str) -> Result<T, E>,
) -> Option<T> {
    let name = file.name.clone();
    let explain =
        |cause: E| *notice = Some(words::of(Message::of("notice-set-aside", cause.message()).with("file", name)));
    file.parse(read)?.map_err(explain).ok()
}

impl Storage {
    /// Reads what is stored for a game. `games` is the folder of all games' saves.
    pub fn of(game: &Game, games: &Path, copies: &Path) -> Self {
        Self::in_locales(game, games, copies, Vec::new())
    }

    /// As [`Storage::of`], on a system with these languages.
    pub fn in_locales(game: &Game, games: &Path, copies: &Path, locales: Vec<String>) -> Self {
        let name = if game.id().is_empty() { game.written().title() } else { game.id() };
        // The id is a stranger's text, which must not choose the folder.
        let folder = id_from_name(&format!("game {}", name.chars().take(60).collect::<String>()), |_| false);
        let mut storage = Self {
            game: game.clone(),
            locales,
            store: KeyValueStore::at(&games.join(folder)),
            copies: copies.into(),
            preferences_file: StoredFile::named("player.json"),
            profile_file: StoredFile::named("profile.json"),
            save_file: StoredFile::named("save.json"),
            preferences: Preferences::default(),
            stored_preferences: Preferences::default(),
            profile: Profile::default(),
            stored_profile: Profile::default(),
            is_outdated: false,
            lacks_recording: false,
            notice: None,
        };
        // Reading the settings may have something to say, and may name another language.
        storage.follow_language();
        let preferences = storage.reload_preferences();
        storage.follow_language();
        if let Err(error) = storage.reload_progress().and(preferences) {
            storage.notice = Some(words::about("notice-unreadable", error.message()));
        }
        storage
    }

    /// Puts the game in the language that the player has chosen, or else in the first of the system's that it has.
    pub(super) fn follow_language(&mut self) {
        let written = self.game.written();
        let wanted =
            self.preferences.language.iter().chain(&self.locales).find_map(|locale| written.language_for(locale));
        if let Some(code) = wanted.filter(|code| code != self.game.language()) {
            self.game = self.game.in_language(&code);
        }
        words::set(self.game.document());
    }

    /// Goes on with the game as it is with these packs, and with the save that belongs to them.
    pub(super) fn switch_game(&mut self, game: Game, mut packs: Vec<&str>) {
        packs.sort_unstable();
        let name =
            if packs.is_empty() { "save.json".into() } else { format!("save-{}.json", safe_name(&packs.join("\n"))) };
        (self.game, self.save_file) = (game, StoredFile::named(name));
        self.follow_language();
        if let Err(error) = self.reload_progress() {
            self.notice = Some(words::about("notice-unreadable", error.message()));
        }
    }

    pub(super) fn read_pack(&self, name: &str) -> Result<String, FileError> {
        self.store.read(&pack_file(name)).map(Option::unwrap_or_default)
    }

    /// Switches a pack on, and keeps its text for later sessions.
    pub(super) fn keep_pack(&mut self, name: &str, text: &str) {
        self.preferences.packs.retain(|other| other != name);
        self.preferences.packs.push(name.into());
        match self.store.write(&pack_file(name), text) {
            Ok(()) => drop(self.preferences.added_packs.insert(name.into())),
            Err(error) => self.notice = Some(words::about("notice-pack-unsaved", error.message())),
        }
        self.save_settings();
    }

    /// The file beside the save that holds the maps of what the hero has seen.
    fn seen_name(&self) -> String {
        self.save_file.name.replacen("save", "seen", 1)
    }

    /// Takes in what other windows have stored. What cannot be read now is reported when it is to be written.
    pub(super) fn refresh(&mut self) {
        self.reload_preferences().ok();
        self.reload_progress().ok();
    }

    /// Whether this window's run is out of date, and [`Storage::saved_run`] has to take its place.
    pub(super) fn is_outdated(&self) -> bool {
        self.is_outdated
    }

    fn reload_preferences(&mut self) -> Result<(), FileError> {
        if self.preferences_file.reload(&self.store)? {
            let read = |text: &str| serde_json::from_str(text);
            let stored = parse(&mut self.preferences_file, &mut self.notice, read).unwrap_or_default();
            self.preferences.merge(&self.stored_preferences, &stored);
            self.stored_preferences = stored;
        }
        Ok(())
    }

    fn reload_progress(&mut self) -> Result<(), FileError> {
        let save = self.save_file.reload(&self.store).map(|has_changed| self.is_outdated |= has_changed);
        if self.profile_file.reload(&self.store)? {
            self.is_outdated = true;
            let read = |text: &str| Profile::load(&self.game, text);
            let stored: Profile = parse(&mut self.profile_file, &mut self.notice, read).unwrap_or_default();
            let own = std::mem::replace(&mut self.profile, stored.clone());
            if own != self.stored_profile {
                join_records(&mut self.profile, own);
            }
            self.stored_profile = stored;
        }
        save
    }

    /// The run that was under way when the storage was last looked at.
    pub(super) fn saved_run(&mut self) -> Option<SavedRun> {
        self.is_outdated = false;
        let Loaded { run, gone, .. } =
            parse(&mut self.save_file, &mut self.notice, |text| Run::load(&self.game, text))?;
        if !gone.is_empty() {
            self.notice = Some(words::say("notice-game-changed"));
        }
        let recorded = self.preferences.runs.last().and_then(|last| {
            let text = self.store.read(&recording_name(last.number)).ok()??;
            Some((last.number, Recording::load(&self.game, &text).ok()?))
        });
        let seen = self.store.read(&self.seen_name()).ok().flatten().and_then(|text| serde_json::from_str(&text).ok());
        let recorded = recorded.filter(|(_, recording)| recording.end() == run.hash());
        Some(SavedRun { recorded, seen: seen.unwrap_or_default(), run })
    }

    /// Writes something. A browser's storage is small, so there the recordings of other runs make way, the oldest
    /// first, and last of all that of the present run, unless that is what is being written.
    fn write_making_room(
        &mut self,
        kept_recording: Option<u32>,
        mut write: impl FnMut(&mut Self) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        loop {
            let Err(error) = write(self) else { return Ok(()) };
            let oldest = self.preferences.runs.first().map(|run| run.number);
            let Some(oldest) = oldest.filter(|oldest| !disk::LASTS && kept_recording != Some(*oldest)) else {
                return Err(error);
            };
            self.store.remove(&recording_name(oldest))?;
            self.preferences.runs.remove(0);
        }
    }

    pub(super) fn save_settings(&mut self) {
        let kept = self.store.lock().and_then(|_lock| self.write_preferences());
        if let Err(error) = kept {
            self.notice = Some(words::about("notice-settings-unsaved", error.message()));
        }
    }

    fn write_preferences(&mut self) -> Result<(), FileError> {
        self.reload_preferences()?;
        if self.preferences != self.stored_preferences {
            self.write_making_room(None, |storage| {
                let text = serde_json::to_string_pretty(&storage.preferences).unwrap_or_default();
                storage.preferences_file.replace(&storage.store, Some(&text))
            })?;
            self.stored_preferences = self.preferences.clone();
        }
        Ok(())
    }

    fn write_profile(&mut self) -> Result<(), FileError> {
        if self.profile != self.stored_profile {
            let text = self.profile.save(&self.game);
            self.write_making_room(None, |storage| storage.profile_file.replace(&storage.store, Some(&text)))?;
            self.stored_profile = self.profile.clone();
        }
        Ok(())
    }

    /// Stores the run, its recording and what it has earned. `number` is the recording's number, and is chosen here
    /// when the run is first stored.
    pub(super) fn save_run(
        &mut self,
        run: &Run,
        recording: &Recording,
        seen: &Seen,
        number: &mut Option<u32>,
        summary: String,
    ) -> Result<(), SaveFailure> {
        let lock = self.store.lock();
        let looked = self.reload_progress();
        if self.is_outdated {
            let mut earned = Profile::default();
            earned.absorb(run);
            join_records(&mut self.profile, earned);
            // If this fails, the profile is written with the next run that is kept.
            if lock.is_ok() && looked.is_ok() {
                self.write_profile().ok();
            }
            return Err(SaveFailure::Outdated);
        }
        // Even with no storage at all, the profile lasts for as long as the window does.
        self.profile.absorb(run);
        let _lock = lock?;
        looked?;
        let noted = self.reload_preferences();
        let number = *number.get_or_insert_with(|| self.free_recording_number());
        self.preferences.note_run(number, summary);

        // The profile comes first, so that the save of a finished run goes only once what it has earned is safe.
        let profile = self.write_profile();
        let save = (run.outcome().is_none() || profile.is_err()).then(|| run.save());
        let saved = self.write_making_room(None, |storage| storage.save_file.replace(&storage.store, save.as_deref()));
        let maps = (save.is_some() && !seen.is_empty()).then(|| serde_json::to_string(seen).unwrap_or_default());
        let saved = saved.and_then(|()| {
            self.write_making_room(None, |storage| match &maps {
                Some(maps) => storage.store.write(&storage.seen_name(), maps),
                None => storage.store.remove(&storage.seen_name()),
            })
        });
        let text = recording.save(&self.game);
        let recorded =
            self.write_making_room(Some(number), |storage| storage.store.write(&recording_name(number), &text));
        let listed = noted.and_then(|()| self.write_preferences());
        profile.and(saved)?;
        let failure = recorded.and(listed).err();
        let is_told = std::mem::replace(&mut self.lacks_recording, failure.is_some());
        if !is_told && let Some(error) = failure {
            self.notice = Some(words::about("notice-recording-unsaved", error.message()));
        }
        Ok(())
    }

    fn free_recording_number(&self) -> u32 {
        let is_free = |number: &u32| !matches!(self.store.read(&recording_name(*number)), Ok(Some(_)));
        let first = self.preferences.runs.last().map_or(1, |last| last.number.saturating_add(1));
        (first..=u32::MAX).find(is_free).unwrap_or(first)
    }

    /// Puts a copy of a recording where the player will find it.
    pub(super) fn export_recording(&mut self, number: u32) {
        let stem = file_stem(self.game.document().title(), |_| false);
        let copy = |text: Option<String>| {
            let Some(text) = text else { return Ok::<_, FileError>(words::say("notice-recording-gone")) };
            let name = |again: u32| format!("{stem}-run-{number}{}.recording.json", "+".repeat(again as usize));
            let mut files = (0..100).map(|again| self.copies.join(name(again)));
            let file =
                files.find(|file| !file.exists()).ok_or(FileError::Exists { path: self.copies.join(name(0)) })?;
            roguewright_files::save_bytes(&file, text)?;
            Ok(words::about("notice-recording-copied", file.display().to_string()))
        };
        let copied = self.store.read(&recording_name(number)).and_then(copy);
        self.notice = Some(copied.unwrap_or_else(|error| words::of(error.message())));
    }
}
