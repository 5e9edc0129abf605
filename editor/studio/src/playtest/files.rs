//! A playtest's files: saves, recordings and profiles.

use std::path::{Path, PathBuf};

use roguewright_engine::internal::timeline::Timeline;
use roguewright_engine::{Divergence, Game, Profile, Recording, Run};
use roguewright_files::{Output, OutputKind, open_with};
use roguewright_player::Driver;

use super::live::{LiveRun, Notice};
use super::{Playtest, Screen};
use crate::commands::PlaytestFile;
use crate::job::Progress;
use crate::project::Project;

/// What the tab can open: the contents of a file, or a run that a study has played.
pub enum Opened {
    Profile(Profile),
    Save(Timeline, Notice),
    Recording(Timeline, Option<Divergence>),
    /// A bot's run, the position to show, and what to say of it.
    StudyRun(Timeline, usize, String),
}

const HAS_ERRORS: &str = "The game has errors. Mend them first.";

impl PlaytestFile {
    /// Reads a file of this kind. A recording is played through, which may take a while.
    pub fn read(self, file: &Path, game: Option<Game>, progress: &Progress) -> Result<Opened, String> {
        let game = &game.ok_or(HAS_ERRORS)?;
        let opened = match self {
            Self::Profile => open_with(file, |text| Profile::load(game, text)).map(Opened::Profile),
            Self::Save => open_with(file, |text| Run::load(game, text)).map(|loaded| {
                let gone =
                    (!loaded.gone.is_empty()).then(|| format!(" Taken out of play: {}.", loaded.gone.join(", ")));
                let rewound = if loaded.rewound { " It resumes from before the last choice." } else { "" };
                let notice =
                    Notice::info(format!("The run goes on from its save.{}{rewound}", gone.unwrap_or_default()));
                Opened::Save(Timeline::resume(loaded.run), notice)
            }),
            Self::Recording => {
                let recording =
                    open_with(file, |text| Recording::load(game, text)).map_err(|error| error.to_string())?;
                let (timeline, divergence) = Timeline::of_recording(game, &recording, progress.goes_on())
                    .map_err(|divergence| divergence.to_string())?;
                Ok(Opened::Recording(timeline, divergence))
            }
        };
        opened.map_err(|error| error.to_string())
    }
}

impl Playtest {
    /// Takes a copy of what is to be saved, and returns the work of writing it.
    pub fn file_writer(
        &self,
        what: PlaytestFile,
        file: PathBuf,
        project: &Project,
    ) -> impl FnOnce() -> Result<(), String> + use<> {
        let profile = self.profile.clone();
        let compile = project.compiler(None);
        let run = self.session().map(|session| session.timeline().run().clone());
        let recording = match self.session() {
            Some(session) if what == PlaytestFile::Recording => Some(session.timeline().recording(project.document())),
            _ => None,
        };
        move || {
            let text = match (what, run, recording) {
                (PlaytestFile::Profile, ..) => profile.save(&compile().ok_or(HAS_ERRORS)?),
                (_, Some(run), Some(recording)) => recording.save(run.game()),
                (_, Some(run), None) => run.save(),
                (_, None, _) => return Err("No run is being played.".into()),
            };
            let kind = match what {
                PlaytestFile::Save => OutputKind::Save,
                PlaytestFile::Recording => OutputKind::Recording,
                PlaytestFile::Profile => OutputKind::Profile,
            };
            // The file dialog has asked about whatever is there.
            Output::new(&file, kind, true).and_then(|output| output.write(text)).map_err(|error| error.to_string())
        }
    }

    pub fn open(&mut self, opened: Opened) {
        let moment = if let Opened::StudyRun(_, position, _) = opened { Some(position) } else { None };
        let (timeline, notice, driver) = match opened {
            Opened::Profile(profile) => {
                self.profile = profile;
                self.unlocks_all = false;
                return self.ask_for_lobby();
            }
            Opened::Save(timeline, notice) => (timeline, notice, Driver::Player),
            Opened::StudyRun(timeline, _, words) => (timeline, Notice::info(words), Driver::Replay),
            Opened::Recording(timeline, None) => {
                (timeline, Notice::info("The recording reproduces. Play at any point to take over."), Driver::Replay)
            }
            Opened::Recording(timeline, Some(divergence)) => {
                (timeline, Notice::warning(format!("{divergence} The timeline ends there.")), Driver::Replay)
            }
        };
        let counts_for_profile = matches!(driver, Driver::Player) && !self.unlocks_all;
        let mut live = LiveRun::new(timeline, self.breakpoints.paths(), counts_for_profile);
        live.notice = Some(notice);
        live.session.driver = driver;
        if let Some(position) = moment {
            live.session.seek(position);
        }
        self.trial = None;
        self.suspended = None;
        self.wants_lobby = false;
        self.pending = None;
        self.screen = Screen::Playing(live);
    }

    pub fn forget_profile(&mut self) {
        self.profile = Profile::default();
        self.ask_for_lobby();
    }
}
