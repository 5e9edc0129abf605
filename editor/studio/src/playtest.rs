//! The Playtest tab.

use egui::{Align, CentralPanel, DragValue, Frame, Layout, Margin, Panel, Popup, ScrollArea, Ui};
use roguewright_engine::internal::{Json, Path, Site, entry_name, text};
use roguewright_engine::{Document, Game, Setup};
use roguewright_player::controls::{Button, ListItem, muted, strong};
use roguewright_player::log::LogView;
use roguewright_player::theme::palette;
use roguewright_player::{Session, Table};

use crate::editor::chip::Chip;
use crate::project::{Change, Project};
use crate::shell::problems;
use crate::workspace::Request;

/// An entry to try out.
#[derive(Clone, Debug)]
pub enum Trial {
    Hero(String),
    Encounter(String),
    /// One more copy is in the deck, and it is in the first hand.
    Card(String),
    /// It is fought alone.
    Enemy(String),
}

/// The id under which a tried card or enemy is added to a copy of the game.
const TRIAL_ID: &str = "being_tried";

pub struct Playtest {
    hero: Option<String>,
    encounter: Option<String>,
    seed: u32,
    trial: Option<Trial>,
    /// The document that was started, and how that went.
    started: Option<(Document, Result<Session, String>)>,
    notice: Option<&'static str>,
    table: Table,
    log: LogView,
}

impl Default for Playtest {
    fn default() -> Self {
        Self {
            hero: None,
            encounter: None,
            seed: 1,
            trial: None,
            started: None,
            notice: None,
            table: Table::default(),
            log: LogView::default(),
        }
    }
}

impl Playtest {
    pub fn set_trial(&mut self, trial: Trial) {
        self.trial = None;
        match trial {
            Trial::Hero(id) => self.hero = Some(id),
            Trial::Encounter(id) => self.encounter = Some(id),
            Trial::Card(_) | Trial::Enemy(_) => self.trial = Some(trial),
        }
        self.started = None;
    }

    pub fn show(&mut self, ui: &mut Ui, project: &Project, requests: &mut Vec<Request>) {
        let root = Site::root(project.document(), &project.packages);
        if self.started.as_ref().is_none_or(|(started, _)| !started.root().is_identical(root.root)) {
            let was_running = matches!(self.started, Some((_, Ok(_))));
            self.notice =
                was_running.then_some("The game has changed, so the run has started again from the same seed.");
            self.started = Some((project.document().clone(), self.start(project, &root)));
            (self.table, self.log) = Default::default();
        }
        let side = Frame::new().fill(palette().background).inner_margin(Margin::symmetric(10, 12));
        Panel::right("log")
            .frame(side)
            .default_size(300.0)
            .size_range(180.0..=(ui.available_width() * 0.3).max(180.0))
            .show(ui, |ui| self.side(ui, requests));
        let bar = Frame::new().fill(palette().background).inner_margin(Margin::symmetric(14, 9));
        let mut restart = Panel::top("playtest bar")
            .frame(bar)
            .resizable(false)
            .show(ui, |ui| ui.horizontal_wrapped(|ui| self.toolbar(ui, &root)).inner)
            .inner;
        CentralPanel::no_frame().frame(Frame::new().fill(palette().background)).show(ui, |ui| {
            match &mut self.started {
                Some((_, Ok(session))) => {
                    let again = self.table.show(ui, session);
                    (self.seed, restart) = (self.seed.wrapping_add(again.into()), restart || again);
                }
                Some((_, Err(reason))) => cannot_play(ui, reason, project, requests),
                None => {}
            }
        });
        if restart {
            self.started = None;
            ui.ctx().request_repaint();
        }
    }

    fn start(&mut self, project: &Project, root: &Site<'_>) -> Result<Session, String> {
        let playable = |section| {
            root.root
                .get(section)
                .into_iter()
                .flat_map(Json::fields)
                .filter(|(_, entry)| !entry.flag("draft"))
                .map(|(id, _)| id.to_string())
        };
        self.hero = self
            .hero
            .take()
            .filter(|id| playable("heroes").any(|hero| hero == *id))
            .or_else(|| playable("heroes").next());
        self.encounter.take_if(|id| !playable("encounters").any(|encounter| encounter == *id));
        let mut setup = Setup::new(self.seed.into());
        (setup.party, setup.encounter) = (self.hero.iter().cloned().collect(), self.encounter.clone());
        let document = self.staged(project, root, &mut setup);
        self.trial.take_if(|_| document.is_none());
        let game = Game::compile(document.as_ref().unwrap_or(project.document()), &project.packages);
        Session::start(&game.map_err(|_| "Mend these errors first, or mark their entries as drafts.")?, &setup)
            .map_err(|error| error.to_string())
    }

    /// A copy of the game, set up for the card or enemy being tried.
    fn staged(&self, project: &Project, root: &Site<'_>, setup: &mut Setup) -> Option<Document> {
        let changes = match self.trial.as_ref()? {
            Trial::Card(id) => {
                root.entry("cards", id)?;
                let copies = Path::entry("heroes", self.hero.as_ref()?).join("deck").join(TRIAL_ID);
                let card = root.entry("cards", id)?.clone().with("innate", true.into()).without("draft").without("was");
                // Its text stays its own, without the word that puts it in the first hand.
                let card = card.with("text", (*text::own_wording(&root.at(&Path::entry("cards", id))?)).into());
                vec![(Path::entry("cards", TRIAL_ID), card), (copies, 1.into())]
            }
            Trial::Enemy(id) => {
                let name = entry_name(root.entry("enemies", id)?, id);
                setup.encounter = Some(TRIAL_ID.into());
                let enemies = Json::array([Json::object([("enemy", (**id).into())])]);
                vec![(
                    Path::entry("encounters", TRIAL_ID),
                    Json::object([("name", (*name).into()), ("enemies", enemies)]),
                )]
            }
            Trial::Hero(_) | Trial::Encounter(_) => return None,
        };
        let mut document = project.document().clone();
        changes.into_iter().try_for_each(|(path, value)| {
            Change::Set(path, Some(value)).apply(&mut document, &project.packages).map(drop)
        })?;
        Some(document)
    }

    /// Returns whether the run should start again.
    fn toolbar(&mut self, ui: &mut Ui, root: &Site<'_>) -> bool {
        let mut restart = entry_menu(ui, root, "Hero", "heroes", &mut self.hero, None);
        if let Some(Trial::Card(id) | Trial::Enemy(id)) = &self.trial {
            let name = ["cards", "enemies"]
                .iter()
                .find_map(|section| root.entry(section, id))
                .map_or_else(String::new, |entry| entry_name(entry, id));
            if ui
                .add(Button::new("x", &format!("Trying {name}")))
                .on_hover_text("Go back to the game as it is")
                .clicked()
            {
                (self.trial, restart) = (None, true);
            }
        }
        if !matches!(self.trial, Some(Trial::Enemy(_))) {
            restart |= entry_menu(ui, root, "Fight", "encounters", &mut self.encounter, Some("Whole run"));
        }
        let label = ui.label(muted("Seed"));
        restart |= ui
            .add(DragValue::new(&mut self.seed).speed(0.1).update_while_editing(false))
            .labelled_by(label.id)
            .changed();
        if ui.add(Button::icon("dices", "Next seed")).clicked() {
            (self.seed, restart) = (self.seed.wrapping_add(1), true);
        }
        restart |= ui.add(Button::new("rotate-ccw", "Restart")).clicked();
        if let Some((_, Ok(session))) = self.started.as_ref().filter(|_| ui.available_size_before_wrap().x > 120.0) {
            let view = session.view();
            let place = if view.fights > 1 {
                format!("{} · fight {} of {}", view.encounter, view.fight, view.fights)
            } else {
                view.encounter.clone()
            };
            let room = egui::vec2(ui.available_size_before_wrap().x, 27.0);
            ui.allocate_ui_with_layout(room, Layout::right_to_left(Align::Center), |ui| {
                ui.add(egui::Label::new(muted(place)).truncate())
            });
        }
        restart
    }

    fn side(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let colors = palette();
        Frame::new().inner_margin(Margin::symmetric(8, 2)).show(ui, |ui| ui.label(strong("Log")));
        if let Some(notice) = self.notice {
            let frame = Frame::new()
                .fill(colors.panel)
                .stroke((1.0, colors.value.ink.gamma_multiply(0.45)))
                .corner_radius(8)
                .inner_margin(10);
            frame.outer_margin(Margin::symmetric(6, 0)).show(ui, |ui| ui.label(egui::RichText::new(notice).small()));
        }
        let log = if let Some((_, Ok(session))) = &self.started { session.log() } else { &[] };
        let wanted = self.log.show(ui, log).map(|pointer| match &self.trial {
            Some(Trial::Card(id)) => pointer.replacen(TRIAL_ID, id, 1),
            _ => pointer,
        });
        requests.extend(wanted.map(|pointer| Request::Show(Path::parse(&pointer))));
    }
}

/// Returns whether another entry was picked. `none` is what picking no entry is called, if that is allowed.
fn entry_menu(
    ui: &mut Ui,
    root: &Site<'_>,
    name: &str,
    section: &str,
    picked: &mut Option<String>,
    none: Option<&str>,
) -> bool {
    let entries = root.root.get(section).into_iter().flat_map(Json::fields).filter(|(_, entry)| !entry.flag("draft"));
    let entries = entries.map(|(id, entry)| (Some(id.to_string()), entry_name(entry, id)));
    let options: Vec<_> = none.map(|label| (None, label.to_owned())).into_iter().chain(entries).collect();
    let label = options.iter().find(|(id, _)| id == picked).map_or("None", |(_, label)| label);
    let (response, before) = (ui.add(Chip::boxed(label, name).with_arrow()), picked.clone());
    Popup::menu(&response).width(230.0).show(|ui| {
        ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            for (id, label) in &options {
                if ui
                    .add(ListItem {
                        role: egui::Role::MenuItem,
                        ..ListItem::new(if id == picked { "check" } else { "" }, label)
                    })
                    .clicked()
                {
                    picked.clone_from(id);
                }
            }
        });
    });
    before != *picked
}

fn cannot_play(ui: &mut Ui, reason: &str, project: &Project, requests: &mut Vec<Request>) {
    Frame::new().inner_margin(28).show(ui, |ui| {
        ui.heading("The game cannot be played yet");
        ui.label(muted(reason));
        ui.add_space(8.0);
        problems::list(ui, project, project.problems().iter().filter(|problem| problem.is_error()), requests);
    });
}
