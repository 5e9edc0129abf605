//! What is played, by which bot, how often, and what that is compared with.

use egui::{DragValue, Grid, Popup, PopupCloseBehavior, Role, ScrollArea, Ui};
use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::declare::capitalize;
use roguewright_engine::internal::document::Section;
use roguewright_engine::{Game, Setup};
use roguewright_lab::{BotKind, Measure, Plan, Players, Series, USUAL_MARGIN, Version, counted};
use roguewright_ui::controls::{ListItem, caption, muted};

use crate::commands::Command;
use crate::project::playable;
use crate::requests::Request;
use crate::widgets::chip::Chip;
use crate::widgets::dropdown::{entry_item, footnote};

const MOST_RUNS: u64 = 10_000_000;
/// What can be played in place of the whole run: its section, and a caption.
const PLACES: [(Section, &str); 3] =
    [(Section::MapRules, "One map"), (Section::Encounters, "One fight"), (Section::Rooms, "One room")];

pub enum Baseline {
    Nothing,
    LastSave,
    /// Another game, with the name of its file.
    File(String, Game),
}

impl Baseline {
    pub fn name(&self) -> &str {
        match self {
            Self::Nothing => "nothing",
            Self::LastSave => "last save",
            Self::File(name, _) => name,
        }
    }
}

pub struct Settings {
    pub bot: BotKind,
    /// Whether the other two players play too.
    players: Players,
    /// After an edit, the bots learn only what has changed.
    pub keeps_ratings: bool,
    /// How many runs each party plays, if not the usual number.
    runs: Option<u64>,
    first_seed: u32,
    /// The ids of the heroes who play together. With none, each hero plays alone.
    party: Vec<String>,
    /// A section of [`PLACES`], and an id.
    place: Option<(Section, String)>,
    run_modifiers: Vec<String>,
    pub has_experiments: bool,
    /// Runs are judged by their win rate even if the game keeps a score.
    pub is_by_win_rate: bool,
    /// A card or relic counts as useless if its effect is surely within so many points.
    pub margin: f64,
    pub baseline: Baseline,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            bot: BotKind::Greedy,
            players: Players::Sampled,
            keeps_ratings: false,
            runs: None,
            first_seed: 1,
            party: Vec::new(),
            place: None,
            run_modifiers: Vec::new(),
            has_experiments: true,
            is_by_win_rate: false,
            margin: USUAL_MARGIN,
            baseline: Baseline::LastSave,
        }
    }
}

fn choice(ui: &mut Ui, label: &str, is_chosen: bool) -> egui::Response {
    ui.add(ListItem { role: Role::MenuItem, ..ListItem::new(if is_chosen { "check" } else { "" }, label) })
}

fn switch(list: &mut Vec<String>, id: String) {
    match list.iter().position(|listed| *listed == id) {
        Some(place) => drop(list.remove(place)),
        None => list.push(id),
    }
}

impl Settings {
    /// The plan for these settings, less what the game no longer has.
    pub fn plan(&self, version: &Version, usual_runs: u64) -> Plan {
        let has = |section: Section, id: &String| version.game().entries(section.id()).any(|(other, _)| other == id);
        let place = |wanted| self.place.clone().filter(|(section, id)| *section == wanted && has(wanted, id));
        let mut setup = Setup::new(self.first_seed.into());
        setup.party = self.party.iter().filter(|id| has(Section::Heroes, id)).cloned().collect();
        setup.run_modifiers = self.run_modifiers.iter().filter(|id| has(Section::RunModifiers, id)).cloned().collect();
        [setup.map_rule, setup.encounter, setup.room] = PLACES.map(|(section, _)| place(section).map(|(_, id)| id));
        let plan = Plan::new(version, Series { setup, runs: self.runs.unwrap_or(usual_runs), bot: self.bot });
        Plan {
            measure: if self.is_by_win_rate { Measure::WinRate } else { plan.measure },
            players: self.players,
            ..plan
        }
    }

    pub fn set_runs(&mut self, runs: u64) {
        self.runs = Some(runs.min(MOST_RUNS));
    }

    pub fn subject_menu(&mut self, ui: &mut Ui, root: &Site<'_>) {
        let name = |section: Section, id: &String| root.entry(section, id).map(|entry| entry_name(entry, id));
        let party: Vec<_> = self.party.iter().filter_map(|id| name(Section::Heroes, id)).collect();
        let who = match party[..] {
            [] => "Each hero".into(),
            [_] | [_, _] => party.join(" and "),
            _ => format!("Party of {}", party.len()),
        };
        let place = self.place.as_ref().and_then(|(section, id)| name(*section, id));
        let modifiers = self.run_modifiers.iter().filter_map(|id| name(Section::RunModifiers, id)).count();
        let modifiers = (modifiers > 0).then(|| counted(modifiers as u64, "modifier"));
        let label = [who].into_iter().chain(place).chain(modifiers).collect::<Vec<_>>().join(" · ");
        let chip = ui.add(Chip::boxed(&label, "What is played").with_arrow());
        Popup::menu(&chip).width(270.0).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().max_height(ui.ctx().content_rect().height() * 0.7);
            area.show(ui, |ui| self.subjects(ui, root));
        });
    }

    fn subjects(&mut self, ui: &mut Ui, root: &Site<'_>) {
        let list = |ui: &mut Ui, section: Section, title: &str, is_chosen: &dyn Fn(&String) -> bool| {
            let mut ids = playable(root, section).peekable();
            if ids.peek().is_some() && !title.is_empty() {
                caption(ui, title);
            }
            ids.filter(|id| choice(ui, &entry_item(root, section, id, ()).label, is_chosen(id)).clicked()).last()
        };
        caption(ui, "Who plays");
        if choice(ui, "Each hero alone", self.party.is_empty()).clicked() {
            self.party.clear();
        }
        if let Some(hero) = list(ui, Section::Heroes, "", &|id| self.party.contains(id)) {
            switch(&mut self.party, hero);
        }
        if let Some(modifier) = list(ui, Section::RunModifiers, "Run modifiers", &|id| self.run_modifiers.contains(id))
        {
            switch(&mut self.run_modifiers, modifier);
        }
        caption(ui, "What is played");
        if choice(ui, "The whole run", self.place.is_none()).clicked() {
            self.place = None;
        }
        for (section, title) in PLACES {
            let is_chosen = |id: &String| self.place.as_ref().is_some_and(|it| it.0 == section && it.1 == *id);
            if let Some(id) = list(ui, section, title, &is_chosen) {
                self.place = Some((section, id));
                ui.close();
            }
        }
    }

    pub fn bot_menu(&mut self, ui: &mut Ui) {
        let chip = ui.add(Chip::boxed(&capitalize(self.bot.title()), "Who plays").with_arrow());
        Popup::menu(&chip).width(300.0).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            caption(ui, "Whose runs fill the tables");
            for bot in BotKind::ALL {
                if choice(ui, &capitalize(bot.title()), bot == self.bot).on_hover_text(bot.help()).clicked() {
                    self.bot = bot;
                    ui.close();
                }
            }
            caption(ui, "The other two players");
            let labels = ["Do not play", "Play some of the seeds", "Play all of them, which is slow"];
            for (players, label) in [Players::One, Players::Sampled, Players::All].into_iter().zip(labels) {
                if choice(ui, label, players == self.players).clicked() {
                    self.players = players;
                }
            }
            caption(ui, "After an edit");
            for (keeps_ratings, label) in [(false, "Learn the game afresh"), (true, "Learn only what has changed")] {
                if choice(ui, label, keeps_ratings == self.keeps_ratings).clicked() {
                    self.keeps_ratings = keeps_ratings;
                }
            }
            footnote(ui, muted("That is quicker, but the bots keep their old opinion of everything else.").small());
        });
    }

    pub fn runs_menu(&mut self, ui: &mut Ui, usual_runs: u64) {
        let mut runs = self.runs.unwrap_or(usual_runs);
        let chip = ui.add(Chip::boxed(&counted(runs, "run"), "How many").with_arrow());
        Popup::menu(&chip).width(290.0).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for offered in [100, 300, 1000, 3000, 10_000] {
                if choice(ui, &counted(offered, "run"), offered == runs).clicked() {
                    runs = offered;
                    ui.close();
                }
            }
            ui.add(egui::Separator::default().spacing(9.0));
            let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 4));
            frame.show(ui, |ui| Grid::new("runs").spacing([12.0, 6.0]).show(ui, |ui| self.run_fields(ui, &mut runs)));
            self.is_by_win_rate ^= choice(ui, "Judge by win rate, never by score", self.is_by_win_rate).clicked();
            self.has_experiments ^= choice(ui, "Measure what things are worth", self.has_experiments).clicked();
            let note = "Further runs give and withhold cards, relics, items and upgrades by lot. That takes about \
                twice as long.";
            footnote(ui, muted(note).small());
        });
        if runs != self.runs.unwrap_or(usual_runs) {
            self.set_runs(runs);
        }
    }

    fn run_fields(&mut self, ui: &mut Ui, runs: &mut u64) {
        // A menu's style takes their boxes away.
        ui.reset_style();
        let fields = [
            ("Runs for each hero", DragValue::new(runs).range(1..=MOST_RUNS).speed(10)),
            ("First seed", DragValue::new(&mut self.first_seed).speed(0.1)),
            (
                "Useless within",
                DragValue::new(&mut self.margin).range(0.1..=50.0).speed(0.05).prefix("± ").suffix(" points"),
            ),
        ];
        for (label, field) in fields {
            let label = ui.label(muted(label));
            ui.add(field).labelled_by(label.id);
            ui.end_row();
        }
    }

    pub fn baseline_menu(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let label = format!("Compare with {}", self.baseline.name());
        Popup::menu(&ui.add(Chip::boxed(&label, "Comparison").with_arrow())).width(200.0).show(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (label, baseline) in [("Nothing", Baseline::Nothing), ("Last save", Baseline::LastSave)] {
                if choice(ui, label, baseline.name() == self.baseline.name()).clicked() {
                    self.baseline = baseline;
                }
            }
            if choice(ui, "Another file…", matches!(self.baseline, Baseline::File(..))).clicked() {
                requests.push(Request::Run(Command::CompareWithFile));
            }
        });
    }
}
