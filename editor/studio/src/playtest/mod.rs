//! The Playtest tab: what is being played, and keeping it in step with the game.

mod breakpoints;
mod capture;
mod keeping;
mod live;
mod places;
mod screen;
mod side;
mod state;
mod timeline;
mod toolbar;
mod trial;

use breakpoints::Breakpoints;
pub use keeping::Fetched;

use live::{Live, Notice};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Path, Renames};
use roguewright_engine::internal::timeline::Timeline;
use roguewright_engine::view::Lobby;
use roguewright_engine::{Document, Game, Happening, Profile, Setup, SetupError};
use roguewright_player::{LobbyScreen, Session};
pub use screen::show;
use side::Side;

use crate::commands::Control;
use crate::derived::Derived;
use crate::project::{Project, Same, playable};
use crate::requests::Trial;

pub struct Playtest {
    /// Without its seed and its profile.
    setup: Setup,
    seed: u32,
    trial: Option<Trial>,
    /// The encounter that a trial is played in.
    trial_fight: Option<String>,
    /// The run that a trial has interrupted.
    parked: Option<Box<Live>>,
    /// What the designer's playtests have earned.
    profile: Profile,
    unlocks_all: bool,
    /// A game with a map starts in the lobby, until something has been chosen.
    wants_lobby: bool,
    /// The document as it was last seen, to tell a rename by.
    seen: Document,
    due: Option<Due>,
    /// With whether the game has errors, which its art may give it.
    compiled: Derived<(Same, bool), Option<Game>>,
    stage: Stage,
    lobby: LobbyScreen,
    side: Side,
    pub breakpoints: Breakpoints,
}

/// What has to be done before the tab is next drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Due {
    Start,
    Edit,
}

enum Stage {
    /// The game is still being compiled.
    Empty,
    Lobby(Box<Lobby>),
    Playing(Box<Live>),
    Refused(String),
}

impl Playtest {
    pub fn new(document: &Document) -> Self {
        let (setup, profile, lobby, side, breakpoints) = Default::default();
        Self {
            setup,
            seed: 1,
            trial: None,
            trial_fight: None,
            parked: None,
            profile,
            unlocks_all: false,
            wants_lobby: document.root().get("acts").is_some(),
            seen: document.clone(),
            due: Some(Due::Start),
            compiled: Derived::default(),
            stage: Stage::Empty,
            lobby,
            side,
            breakpoints,
        }
    }

    /// Is told of the game after each edit, whichever tab is on show.
    pub fn follow(&mut self, document: &Document) {
        if self.seen.root().is_identical(document.root()) {
            return;
        }
        let mut renames = Renames::default();
        renames.notice(&self.seen, document);
        self.breakpoints.follow(&self.seen, document, &renames);
        self.setup.follow(&renames);
        self.trial.iter_mut().for_each(|trial| trial.0 = renames.follow(&trial.0));
        self.trial_fight.iter_mut().for_each(|id| renames.follow_id("encounters", id));
        let playing = if let Stage::Playing(live) = &mut self.stage { Some(live) } else { None };
        playing.into_iter().chain(&mut self.parked).for_each(|live| live.note_renames(&renames));
        self.seen = document.clone();
        self.due.get_or_insert(Due::Edit);
    }

    pub fn set_trial(&mut self, trial: Trial, root: &Site<'_>) {
        let id = trial.0.field().map(str::to_owned);
        if let (None, Stage::Playing(live)) = (&self.trial, std::mem::replace(&mut self.stage, Stage::Empty)) {
            self.parked = Some(live).filter(|live| live.session.timeline().end() > 0);
        }
        let first_fight = playable(root, "encounters").next().filter(|_| trial.wants_a_fight());
        self.trial_fight =
            first_fight.and_then(|first| self.trial_fight.take().or(self.setup.encounter.clone()).or(Some(first)));
        (self.trial, self.setup.tutorial, self.wants_lobby, self.due) = (None, None, false, Some(Due::Start));
        match trial.0.field_at(0) {
            Some("heroes") => (self.setup.party, self.parked) = (id.into_iter().collect(), None),
            Some("encounters") => (self.setup.encounter, self.parked) = (id, None),
            _ => self.trial = Some(trial),
        }
    }

    pub fn ask_for_lobby(&mut self) {
        (self.trial, self.parked, self.setup.encounter) = (None, None, None);
        (self.wants_lobby, self.due) = (true, Some(Due::Start));
    }

    fn live(&mut self) -> Option<&mut Live> {
        if let Stage::Playing(live) = &mut self.stage { Some(live) } else { None }
    }

    pub fn session(&self) -> Option<&Session> {
        if let Stage::Playing(live) = &self.stage { Some(&live.session) } else { None }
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
        let Some(mut due) = self.due.take() else { return };
        if let Some(parked) = self.parked.take_if(|_| self.trial.is_none()) {
            (self.stage, due) = (Stage::Playing(parked), Due::Edit);
        }
        let root = Site::root(project.document(), &project.packages);
        let mut setup = self.checked_setup(&root);
        let staged = self.trial.as_ref().and_then(|trial| trial.stage(project, &root, &mut setup));
        let document = staged.as_ref().unwrap_or(project.document());
        if let Some(live) = self.live().filter(|live| due == Due::Edit && !live.differs_from(document)) {
            return live.lag = None;
        }
        let Some(game) = self
            .compiled
            .get(ctx, (Same(document.clone()), project.has_errors()), || project.compiler(staged.as_ref()))
            .cloned()
        else {
            return self.due = Some(due);
        };
        if let (Due::Edit, Some(live)) = (due, self.live()) {
            return live.edit(game.as_ref());
        }
        self.trial.take_if(|_| staged.is_none());
        self.stage = match game {
            Some(game) => self.start(&game, setup, &root),
            None => Stage::Refused("Mend these errors first, or mark their entries as drafts.".into()),
        };
    }

    /// The setup, less what the game no longer has.
    fn checked_setup(&self, root: &Site<'_>) -> Setup {
        let has = |section, id: &String| playable(root, section).any(|other| other == *id);
        let mut setup = self.setup.clone();
        setup.party.retain(|id| has("heroes", id));
        setup.party.extend(playable(root, "heroes").take(setup.party.is_empty().into()));
        setup.run_modifiers.retain(|id| has("run_modifiers", id));
        if self.trial.is_some() {
            setup.encounter.clone_from(&self.trial_fight);
        }
        setup.encounter.take_if(|id| !has("encounters", id));
        setup.tutorial.take_if(|id| !has("tutorials", id) || setup.encounter.is_some());
        setup.seed = self.seed.into();
        setup
    }

    fn start(&mut self, game: &Game, setup: Setup, root: &Site<'_>) -> Stage {
        let profile = Some(self.profile.clone()).filter(|_| !self.unlocks_all);
        if self.wants_lobby && setup.encounter.is_none() {
            return Stage::Lobby(Box::new(game.lobby(profile.as_ref())));
        }
        // A designer may try what is locked, and then the profile has no part in the run.
        let profile = profile.filter(|_| self.trial.is_none() && setup.encounter.is_none());
        let counted = profile.map(|profile| Timeline::start(game, &setup.clone().with_profile(profile)));
        let counted = counted.filter(|started| !matches!(started, Err(SetupError::Locked { .. })));
        let counts = counted.is_some();
        let mut timeline = match counted.unwrap_or_else(|| Timeline::start(game, &setup)) {
            Ok(timeline) => timeline,
            Err(error) => return Stage::Refused(error.to_string()),
        };
        let failure = self.trial.as_ref().and_then(|trial| trial.arrange(&mut timeline, root).err());
        let mut live = Live::new(timeline, self.breakpoints.paths(), counts);
        live.notice = failure.map(|cause| Notice::warning(format!("The trial could not be set up. {cause}")));
        Stage::Playing(live)
    }
}
