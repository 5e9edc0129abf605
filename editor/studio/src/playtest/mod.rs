//! The Playtest tab.

mod keeping;
mod toolbar;
mod trial;

use egui::{CentralPanel, Frame, Margin, Panel, Ui};
pub use keeping::Keepsake;
use roguewright_engine::internal::{Json, Path, Site};
use roguewright_engine::view::Lobby;
use roguewright_engine::{Document, Game, Happening, Profile, Run, Setup, SetupError};
use roguewright_player::controls::{muted, strong};
use roguewright_player::log::LogView;
use roguewright_player::theme::{as_game, palette};
use roguewright_player::{LobbyScreen, Session, Table};
pub use trial::Trial;

use crate::project::Project;
use crate::shell::problems;
use crate::workspace::Request;

pub struct Playtest {
    /// Without its seed and its profile.
    setup: Setup,
    seed: u32,
    trial: Option<Trial>,
    /// The save of the run that a trial has interrupted.
    parked: Option<String>,
    /// What the designer's playtests have earned.
    profile: Profile,
    unlocks_all: bool,
    /// The run that is being played goes into the profile when it ends.
    counts: bool,
    /// A game with a map starts in the lobby, until something has been chosen.
    wants_lobby: bool,
    /// The document that `stage` is of. `None` to start again.
    of: Option<Document>,
    stage: Stage,
    notice: Option<String>,
    lobby: LobbyScreen,
    table: Table,
    log: LogView,
}

enum Stage {
    Lobby(Box<Lobby>),
    Playing(Box<Session>),
    /// With the save of a run that waits for the game to be mended.
    Refused(String, Option<String>),
}

/// The ids of a section's entries that are not drafts.
fn playable<'a>(root: &Site<'a>, section: &str) -> impl Iterator<Item = String> + use<'a> {
    let entries = root.root.get(section).into_iter().flat_map(Json::fields);
    entries.filter(|(_, entry)| !entry.flag("draft")).map(|(id, _)| id.to_string())
}

impl Playtest {
    pub fn new(document: &Document) -> Self {
        let (setup, profile, lobby, table, log) = Default::default();
        let (stage, wants_lobby) = (Stage::Refused(String::new(), None), document.root().get("acts").is_some());
        Self {
            setup,
            seed: 1,
            trial: None,
            parked: None,
            profile,
            unlocks_all: false,
            counts: false,
            wants_lobby,
            of: None,
            stage,
            notice: None,
            lobby,
            table,
            log,
        }
    }

    pub fn set_trial(&mut self, trial: Trial) {
        let id = trial.0.field().map(str::to_owned);
        if self.trial.is_none() {
            self.parked = self.save_if_under_way();
        }
        (self.trial, self.setup.tutorial, self.wants_lobby, self.of) = (None, None, false, None);
        match trial.0.field_at(0) {
            Some("heroes") => (self.setup.party, self.parked) = (id.into_iter().collect(), None),
            Some("encounters") => (self.setup.encounter, self.parked) = (id, None),
            Some("rooms" | "events" | "shops" | "rewards" | "workbenches") => {
                (self.trial, self.setup.encounter) = (Some(trial), None)
            }
            _ => self.trial = Some(trial),
        }
    }

    /// A run on a map is too long to lose to an edit or a trial.
    fn save_if_under_way(&self) -> Option<String> {
        self.session()
            .filter(|session| session.view().floor > 0 && session.view().outcome.is_none())
            .map(|session| session.run().save())
    }

    pub fn ask_for_lobby(&mut self) {
        self.parked = None;
        (self.trial, self.setup.encounter, self.wants_lobby, self.of) = (None, None, true, None);
    }

    pub fn session(&self) -> Option<&Session> {
        if let Stage::Playing(session) = &self.stage { Some(session) } else { None }
    }

    /// Whether anything has come of the entry that is being tried.
    pub fn has_tried(&self) -> bool {
        let is_of_trial =
            |line: &Happening| line.cause.as_ref().is_some_and(|pointer| pointer.contains(trial::TRIAL_ID));
        self.session().is_some_and(|session| session.log().iter().any(is_of_trial))
    }

    pub fn show(&mut self, ui: &mut Ui, project: &Project, requests: &mut Vec<Request>) {
        let root = Site::root(project.document(), &project.packages);
        if self.of.as_ref().is_none_or(|of| !of.root().is_identical(root.root)) {
            self.catch_up(project, &root);
        }
        let side = Frame::new().fill(palette().background).inner_margin(Margin::symmetric(10, 12));
        let log = Panel::right("log")
            .frame(side)
            .default_size(300.0)
            .size_range(180.0..=(ui.available_width() * 0.3).max(180.0));
        log.show(ui, |ui| self.side(ui, requests));
        let bar = Frame::new().fill(palette().background).inner_margin(Margin::symmetric(14, 9));
        let bar = Panel::top("playtest bar").frame(bar).resizable(false);
        let mut restart = bar.show(ui, |ui| ui.horizontal_wrapped(|ui| self.toolbar(ui, &root, requests)).inner).inner;
        CentralPanel::no_frame().frame(Frame::new().fill(palette().background)).show(ui, |ui| match &mut self.stage {
            Stage::Lobby(lobby) => {
                if let Some(setup) = as_game(ui, |ui| self.lobby.show(ui, lobby)) {
                    (self.setup, self.wants_lobby, restart) = (setup, false, true);
                }
            }
            Stage::Playing(session) => {
                let again = as_game(ui, |ui| self.table.show(ui, session));
                if self.counts && session.view().outcome.is_some() {
                    self.profile.absorb(session.run());
                }
                if again {
                    self.wants_lobby = root.root.get("acts").is_some() && self.trial.is_none();
                    (self.seed, restart) = (self.seed.wrapping_add(1), true);
                }
            }
            Stage::Refused(reason, _) => cannot_play(ui, reason, project, requests),
        });
        if restart {
            self.of = None;
            ui.ctx().request_repaint();
        }
    }

    fn enter(&mut self, stage: Stage, project: &Project, notice: Option<String>) {
        (self.stage, self.of, self.notice) = (stage, Some(project.document().clone()), notice);
        (self.table, self.log) = Default::default();
    }

    /// Starts a run, or takes the one that is being played over to the edited game.
    fn catch_up(&mut self, project: &Project, root: &Site<'_>) {
        let is_edited = self.of.is_some();
        let save = match &self.stage {
            _ if !is_edited => self.parked.take_if(|_| self.trial.is_none()),
            Stage::Playing(_) => {
                self.save_if_under_way().filter(|_| self.trial.as_ref().is_none_or(|trial| !trial.is_of_one_room()))
            }
            Stage::Refused(_, save) => save.clone(),
            Stage::Lobby(_) => None,
        };
        let mut setup = self.checked_setup(root);
        let staged = self.trial.as_ref().and_then(|trial| trial.stage(project, root, &mut setup));
        self.trial.take_if(|_| staged.is_none());
        let Ok(game) = Game::compile(staged.as_ref().unwrap_or(project.document()), &project.packages) else {
            return self.enter(
                Stage::Refused("Mend these errors first, or mark their entries as drafts.".into(), save),
                project,
                None,
            );
        };
        let (stage, notice) = match save.map(|save| Run::load(&game, &save)) {
            Some(Ok(loaded)) => {
                let news = if is_edited {
                    "The game has changed, and the run goes on under the new rules."
                } else {
                    "The run goes on from where it was."
                };
                let notice = format!("{news}{}", keeping::losses(&loaded));
                (Stage::Playing(Box::new(Session::resume(loaded.run))), Some(notice))
            }
            Some(Err(error)) => (self.start(&game, setup), Some(format!("{error} The run has started again."))),
            None => {
                let restarts = is_edited && self.session().is_some();
                (
                    self.start(&game, setup),
                    restarts.then(|| "The game has changed, so the run has started again from the same seed.".into()),
                )
            }
        };
        self.enter(stage, project, notice);
    }

    /// The setup, less what the game no longer has.
    fn checked_setup(&mut self, root: &Site<'_>) -> Setup {
        let (has, setup) = (|section, id: &String| playable(root, section).any(|other| other == *id), &mut self.setup);
        setup.party.retain(|id| has("heroes", id));
        setup.party.extend(playable(root, "heroes").take(setup.party.is_empty().into()));
        setup.run_modifiers.retain(|id| has("run_modifiers", id));
        setup.encounter.take_if(|id| !has("encounters", id));
        setup.tutorial.take_if(|id| !has("tutorials", id) || setup.encounter.is_some());
        let mut setup = setup.clone();
        setup.seed = self.seed.into();
        setup
    }

    fn start(&mut self, game: &Game, setup: Setup) -> Stage {
        let profile = Some(self.profile.clone()).filter(|_| !self.unlocks_all);
        if self.wants_lobby && setup.encounter.is_none() {
            return Stage::Lobby(Box::new(game.lobby(profile.as_ref())));
        }
        // A designer may try what is locked, and then the profile has no part in the run.
        let profile = profile.filter(|_| self.trial.is_none() && setup.encounter.is_none());
        let counted = profile.map(|profile| Session::start(game, &setup.clone().with_profile(profile)));
        let counted = counted.filter(|started| !matches!(started, Err(SetupError::Locked { .. })));
        self.counts = counted.is_some();
        match counted.unwrap_or_else(|| Session::start(game, &setup)) {
            Ok(session) => Stage::Playing(Box::new(session)),
            Err(error) => Stage::Refused(error.to_string(), None),
        }
    }

    fn side(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let colors = palette();
        Frame::new().inner_margin(Margin::symmetric(8, 2)).show(ui, |ui| ui.label(strong("Log")));
        if let Some(notice) = &self.notice {
            let frame = Frame::new()
                .fill(colors.panel)
                .stroke((1.0, colors.value.ink.gamma_multiply(0.45)))
                .corner_radius(8)
                .inner_margin(10);
            frame.outer_margin(Margin::symmetric(6, 0)).show(ui, |ui| ui.label(egui::RichText::new(notice).small()));
        }
        let log = if let Stage::Playing(session) = &self.stage { session.log() } else { &[] };
        let wanted =
            self.log.show(ui, log).map(|pointer| match self.trial.as_ref().and_then(|trial| trial.0.field()) {
                Some(id) => pointer.replacen(trial::TRIAL_ID, id, 1),
                None => pointer,
            });
        requests.extend(wanted.map(|pointer| Request::Show(Path::parse(&pointer))));
    }
}

fn cannot_play(ui: &mut Ui, reason: &str, project: &Project, requests: &mut Vec<Request>) {
    Frame::new().inner_margin(28).show(ui, |ui| {
        ui.heading("The game cannot be played yet");
        ui.label(muted(reason));
        ui.add_space(8.0);
        problems::list(ui, project, project.problems().iter().filter(|problem| problem.is_error()), requests);
    });
}
