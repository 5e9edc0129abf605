//! A playtest's files: saves, recordings and profiles.

use std::path::{Path, PathBuf};

use roguewright_engine::internal::timeline::Timeline;
use roguewright_engine::{Divergence, Game, Profile, Recording, Run};
use roguewright_files::{Output, OutputKind, open_with};
use roguewright_player::Driver;

use super::live::{Live, Notice};
use super::{Playtest, Stage};
use crate::commands::PlaytestFile;
use crate::job::Progress;
use crate::project::Project;

/// What such a file holds, or a study has played.
pub enum Fetched {
    Profile(Profile),
    Save(Timeline, Notice),
    Recording(Timeline, Option<Divergence>),
    /// A bot's run, the position to show, and what to say of it.
    Evidence(Timeline, usize, String),
}

const HAS_ERRORS: &str = "The game has errors. Mend them first.";

impl PlaytestFile {
    /// A recording is played through, which may take a while.
    pub fn read(self, file: &Path, game: Option<Game>, progress: &Progress) -> Result<Fetched, String> {
        let game = &game.ok_or(HAS_ERRORS)?;
        let fetched = match self {
            Self::Profile => open_with(file, |text| Profile::load(game, text)).map(Fetched::Profile),
            Self::Save => open_with(file, |text| Run::load(game, text)).map(|loaded| {
                let gone =
                    (!loaded.gone.is_empty()).then(|| format!(" Taken out of play: {}.", loaded.gone.join(", ")));
                let rewound = if loaded.rewound { " It resumes from before the last choice." } else { "" };
                let notice =
                    Notice::news(format!("The run goes on from its save.{}{rewound}", gone.unwrap_or_default()));
                Fetched::Save(Timeline::resume(loaded.run), notice)
            }),
            Self::Recording => {
                let recording =
                    open_with(file, |text| Recording::load(game, text)).map_err(|error| error.to_string())?;
                let (timeline, divergence) = Timeline::of_recording(game, &recording, progress.goes_on())
                    .map_err(|divergence| divergence.to_string())?;
                Ok(Fetched::Recording(timeline, divergence))
            }
        };
        fetched.map_err(|error| error.to_string())
    }
}

impl Playtest {
    /// The work of writing it, as it is now.
    pub fn writer(
        &self,
        what: PlaytestFile,
        file: PathBuf,
        project: &Project,
    ) -> impl FnOnce() -> Result<(), String> + use<> {
        let (profile, compile) = (self.profile.clone(), project.compiler(None));
        let run = self.session().map(|session| session.timeline().run().clone());
        let recorded = self.session().filter(|_| what == PlaytestFile::Recording);
        let recording = recorded.map(|session| session.timeline().recording(project.document()));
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

    pub fn take_up(&mut self, fetched: Fetched) {
        let moment = if let Fetched::Evidence(_, position, _) = fetched { Some(position) } else { None };
        let (timeline, notice, driver) = match fetched {
            Fetched::Profile(profile) => {
                (self.profile, self.unlocks_all) = (profile, false);
                return self.ask_for_lobby();
            }
            Fetched::Save(timeline, notice) => (timeline, notice, Driver::Player),
            Fetched::Evidence(timeline, _, words) => (timeline, Notice::news(words), Driver::Replay),
            Fetched::Recording(timeline, None) => {
                (timeline, Notice::news("The recording reproduces. Play at any point to take over."), Driver::Replay)
            }
            Fetched::Recording(timeline, Some(divergence)) => {
                (timeline, Notice::warning(format!("{divergence} The timeline ends there.")), Driver::Replay)
            }
        };
        let counts = matches!(driver, Driver::Player) && !self.unlocks_all;
        let mut live = Live::new(timeline, self.breakpoints.paths(), counts);
        (live.notice, live.session.driver) = (Some(notice), driver);
        moment.into_iter().for_each(|position| live.session.seek(position));
        (self.trial, self.parked, self.wants_lobby, self.due, self.stage) =
            (None, None, false, None, Stage::Playing(live));
    }

    pub fn forget_profile(&mut self) {
        self.profile = Profile::default();
        self.ask_for_lobby();
    }
}
