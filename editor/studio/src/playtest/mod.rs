//! The Playtest tab: what is being played, and keeping it in step with the game.
//!
//! [`Playtest`] holds all of the tab's state: the setup, the run on show, a run that a trial has interrupted, the
//! designer's profile and the breakpoints. An edit is only noted when it is made. When the tab is next drawn, the game
//! is compiled in the background and the run is moved over to it; if that fails, play goes on under the last good
//! rules.
//!
//! The tab reads the project and changes it only by requests. It knows nothing of the other tabs, the dialogs or the
//! window. Its caller draws the editor for it, and `app::playtest_actions` does what needs the whole application.

mod asking;
mod breakpoints;
mod capture;
mod files;
mod live;
mod places;
mod screen;
mod side;
mod state;
mod timeline;
mod toolbar;
mod trial;

use breakpoints::Breakpoints;
pub use files::Opened;

use live::{LiveRun, Notice};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Path, Renames, Section};
use roguewright_engine::internal::timeline::Timeline;
use roguewright_engine::view::Lobby;
use roguewright_engine::{Document, Game, Happening, Profile, Setup, SetupError};
use roguewright_player::{LobbyScreen, Session};
pub use side::EditPanel;
use side::Side;

use crate::commands::Control;
use crate::derived::Derived;
use crate::project::{Project, Same, playable};
use crate::requests::Trial;

pub struct Playtest {
    /// How the next run starts, apart from its seed and its profile.
    setup: Setup,
    seed: u32,
    /// The code of the language to play in, unless that is the game's own.
    language: Option<String>,
    trial: Option<Trial>,
    /// The encounter that a trial is played in.
    trial_fight: Option<String>,
    /// The run that a trial has interrupted.
    suspended: Option<Box<LiveRun>>,
    /// What the designer's playtests have earned.
    profile: Profile,
    unlocks_all: bool,
    /// A game with a map starts in the lobby, until something has been chosen.
    wants_lobby: bool,
    /// The document as it was last seen, to tell a rename by.
    seen: Document,
    pending: Option<PendingUpdate>,
    /// The compiled game. Its key is the document and whether the game has errors, which its art may give it.
    compiled: Derived<(Same, bool), Option<Game>>,
    screen: Screen,
    lobby: LobbyScreen,
    side: Side,
    menu: asking::PointerMenu,
    pub breakpoints: Breakpoints,
}

/// What has to be done before the tab is next drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PendingUpdate {
    Start,
    Edit,
}

/// What the middle of the tab shows.
enum Screen {
    /// The game is still being compiled.
    Empty,
    Lobby(Box<Lobby>),
    Playing(Box<LiveRun>),
    /// No run can start, for this reason.
    Refused(String),
}

impl Playtest {
    pub fn new(document: &Document) -> Self {
        Self {
            setup: Setup::default(),
            seed: 1,
            language: None,
            trial: None,
            trial_fight: None,
            suspended: None,
            profile: Profile::default(),
            unlocks_all: false,
            wants_lobby: document.root().section(Section::Acts).is_some(),
            seen: document.clone(),
            pending: Some(PendingUpdate::Start),
            compiled: Derived::default(),
            screen: Screen::Empty,
            lobby: LobbyScreen::default(),
            side: Side::default(),
            menu: asking::PointerMenu::default(),
            breakpoints: Breakpoints::default(),
        }
    }

    /// Keeps ids and breakpoints in step with the game. Call it after each edit, whichever tab is on show.
    pub fn follow(&mut self, document: &Document) {
        if self.seen.root().is_identical(document.root()) {
            return;
        }
        let mut renames = Renames::default();
        renames.notice(&self.seen, document);
        self.breakpoints.follow(&self.seen, document, &renames);
        self.setup.follow(&renames);
        if let Some(trial) = &mut self.trial {
            trial.0 = renames.follow(&trial.0);
        }
        if let Some(id) = &mut self.trial_fight {
            renames.follow_id(Section::Encounters, id);
        }
        let playing = if let Screen::Playing(live) = &mut self.screen { Some(live) } else { None };
        for live in playing.into_iter().chain(&mut self.suspended) {
            live.note_renames(&renames);
        }
        self.seen = document.clone();
        self.pending.get_or_insert(PendingUpdate::Edit);
    }

    pub fn set_trial(&mut self, trial: Trial, root: &Site<'_>) {
        let id = trial.0.field().map(str::to_owned);
        if let (None, Screen::Playing(live)) = (&self.trial, std::mem::replace(&mut self.screen, Screen::Empty)) {
            self.suspended = Some(live).filter(|live| live.session.timeline().end() > 0);
        }
        let first_fight = if trial.wants_a_fight() { playable(root, Section::Encounters).next() } else { None };
        self.trial_fight =
            first_fight.and_then(|first| self.trial_fight.take().or(self.setup.encounter.clone()).or(Some(first)));
        self.trial = None;
        self.setup.tutorial = None;
        self.wants_lobby = false;
        self.pending = Some(PendingUpdate::Start);
        match trial.0.section() {
            Some(Section::Heroes) => {
                self.setup.party = id.into_iter().collect();
                self.suspended = None;
            }
            Some(Section::Encounters) => {
                self.setup.encounter = id;
                self.suspended = None;
            }
            _ => self.trial = Some(trial),
        }
    }

    /// The language that is played in, if it is another than the game's own and the game still has it.
    pub fn language(&self, document: &Document) -> Option<String> {
        self.language.clone().filter(|code| document.languages().iter().skip(1).any(|(other, _)| other == code))
    }

    /// A run that is under way goes on in that language.
    pub fn set_language(&mut self, code: Option<String>) {
        self.language = code;
        self.pending.get_or_insert(PendingUpdate::Edit);
    }

    pub fn ask_for_lobby(&mut self) {
        self.trial = None;
        self.suspended = None;
        self.setup.encounter = None;
        self.wants_lobby = true;
        self.pending = Some(PendingUpdate::Start);
    }

    fn live(&mut self) -> Option<&mut LiveRun> {
        if let Screen::Playing(live) = &mut self.screen { Some(live) } else { None }
    }

    pub fn session(&self) -> Option<&Session> {
        if let Screen::Playing(live) = &self.screen { Some(&live.session) } else { None }
    }

    /// Whether anything has come of the entry that is being tried.
    pub fn has_tried(&self) -> bool {
        self.session().zip(self.trial.as_ref()).is_some_and(|(session, trial)| {
            let is_its =
                |line: &Happening| line.cause.as_ref().is_some_and(|step| Path::parse(step).starts_with(&trial.0));
            session.log().iter().any(is_its)
        })
    }

    /// Starts a run, or takes the one that is being played over to the edited game.
    fn catch_up(&mut self, project: &Project, ctx: &egui::Context) {
        self.follow(project.document());
        let Some(mut pending) = self.pending.take() else { return };
        if self.trial.is_none()
            && let Some(suspended) = self.suspended.take()
        {
            self.screen = Screen::Playing(suspended);
            pending = PendingUpdate::Edit;
        }
        let root = Site::root(project.document(), &project.packages);
        let mut setup = self.checked_setup(&root);
        let staged = self.trial.as_ref().and_then(|trial| trial.stage(project, &root, &mut setup));
        let is_staged = staged.is_some();
        let translate =
            |code: String| staged.as_ref().unwrap_or(project.document()).translated(&project.packages, &code);
        let staged = self.language(project.document()).map(translate).or(staged);
        let document = staged.as_ref().unwrap_or(project.document());
        if let Some(live) = self.live().filter(|live| pending == PendingUpdate::Edit && !live.differs_from(document)) {
            live.stale_rules = None;
            return;
        }
        let Some(game) = self
            .compiled
            .get(ctx, (Same(document.clone()), project.has_errors()), || project.compiler(staged.as_ref()))
            .cloned()
        else {
            self.pending = Some(pending);
            return;
        };
        if let (PendingUpdate::Edit, Some(live)) = (pending, self.live()) {
            return live.edit(game.as_ref());
        }
        if !is_staged {
            self.trial = None;
        }
        self.screen = match game {
            Some(game) => self.start(&game, setup, &root),
            None => Screen::Refused("Mend these errors first, or mark their entries as drafts.".into()),
        };
    }

    /// The setup, less what the game no longer has.
    fn checked_setup(&self, root: &Site<'_>) -> Setup {
        let has = |section: Section, id: &String| playable(root, section).any(|other| other == *id);
        let mut setup = self.setup.clone();
        setup.party.retain(|id| has(Section::Heroes, id));
        if setup.party.is_empty() {
            setup.party.extend(playable(root, Section::Heroes).next());
        }
        setup.run_modifiers.retain(|id| has(Section::RunModifiers, id));
        if self.trial.is_some() {
            setup.encounter.clone_from(&self.trial_fight);
        }
        setup.encounter.take_if(|id| !has(Section::Encounters, id));
        setup.tutorial.take_if(|id| !has(Section::Tutorials, id) || setup.encounter.is_some());
        setup.seed = self.seed.into();
        setup
    }

    fn start(&mut self, game: &Game, setup: Setup, root: &Site<'_>) -> Screen {
        let profile = (!self.unlocks_all).then(|| self.profile.clone());
        if self.wants_lobby && setup.encounter.is_none() {
            return Screen::Lobby(Box::new(game.lobby(profile.as_ref())));
        }
        // A designer may try what is locked, and then the profile has no part in the run.
        let profile = if self.trial.is_none() && setup.encounter.is_none() { profile } else { None };
        let counted = profile.map(|profile| Timeline::start(game, &setup.clone().with_profile(profile)));
        let counted = counted.filter(|started| !matches!(started, Err(SetupError::Locked { .. })));
        let counts_for_profile = counted.is_some();
        let mut timeline = match counted.unwrap_or_else(|| Timeline::start(game, &setup)) {
            Ok(timeline) => timeline,
            Err(error) => return Screen::Refused(error.to_string()),
        };
        let failure = self.trial.as_ref().and_then(|trial| trial.arrange(&mut timeline, root).err());
        let mut live = LiveRun::new(timeline, self.breakpoints.paths(), counts_for_profile);
        live.notice = failure.map(|cause| Notice::warning(format!("The trial could not be set up. {cause}")));
        Screen::Playing(live)
    }
}
