//! Sweeping and tuning one number.

use egui::{Align, DragValue, Layout, Ui, vec2};
use roguewright_engine::Number;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Path};
use roguewright_lab::{Measure, Phrase, Reading, TunableNumber, Tuner, Tuning, float};
use roguewright_ui::controls::{Button, muted};
use roguewright_ui::theme::palette;

use super::screen::{banner, card, export_buttons};
use super::work::{Update, Work};
use super::{Balance, Games, QueuedWork, are_same, chart, findings};
use crate::project::{Change, Edit, Project};
use crate::requests::Request;
use crate::widgets::chip::Chip;
use crate::widgets::dropdown::{Item, entry_item, search_menu};

pub struct TuningForm {
    /// An entry, or the empty path for the game's own numbers.
    owner: Option<Path>,
    number: Option<Path>,
    range: [f64; 2],
    /// How many values a sweep tries.
    steps: u32,
    /// The target of a tuning: a win rate in percent, or a score.
    target: f64,
}

impl Default for TuningForm {
    fn default() -> Self {
        Self { owner: None, number: None, range: [0.0; 2], steps: 7, target: 50.0 }
    }
}

/// A sweep or a tuning, as far as it has got.
pub struct Sweep {
    pub tuner: Tuner,
    pub readings: Vec<Reading>,
    /// The tuning's target: a win rate in percent, or a score. A sweep has none.
    target: Option<f64>,
    pub tuning: Option<Tuning>,
}

impl Sweep {
    /// Returns the value of a sweep that is to be applied.
    fn value_menu(&self, ui: &mut Ui) -> Option<Number> {
        let measure = self.tuner.measure();
        let item = |reading: &Reading| Item {
            detail: measure.figure(reading.estimate(measure)),
            ..Item::new("hash", &reading.value.to_string(), reading.value)
        };
        search_menu(&ui.add(Button::new("check", "Apply…")), 220.0, || self.readings.iter().map(item).collect())
    }

    pub fn finding(&self) -> Option<Vec<Phrase>> {
        let tunable = &self.tuner.tunable;
        let verdict = self.tuner.verdict(self.tuning.as_ref()?);
        let owner = Phrase { text: tunable.owner.clone(), entry: Some(tunable.path.clone()) };
        Some(vec!["Tuning ".to_owned().into(), owner, format!(": {verdict}").into()])
    }
}

fn tunables(owner: &Path, root: &Site<'_>) -> Vec<TunableNumber> {
    root.at(owner).filter(|site| site.value.is_some()).map(|site| TunableNumber::all_in(&site)).unwrap_or_default()
}

fn owners(root: &Site<'_>) -> Vec<Item<Path>> {
    let mut items = Vec::new();
    for record in root.packages.sections().filter(|record| record.category != "Try") {
        let Some(section) = record.section else { continue };
        for id in crate::project::playable(root, section) {
            let item = entry_item(root, section, &id, Path::entry(section, &id));
            items.push(Item { detail: record.label.clone(), ..item });
        }
    }
    items.push(Item::new("settings", "Game", Path::default()));
    items
}

fn picker<T>(ui: &mut Ui, chip: Chip<'_>, items: impl FnOnce() -> Vec<Item<T>>) -> Option<T> {
    search_menu(&ui.add(chip.with_arrow()), 400.0, items)
}

fn field(ui: &mut Ui, label: &str, field: DragValue<'_>) {
    let label = ui.label(muted(label));
    ui.add(field).labelled_by(label.id);
}

impl TuningForm {
    /// Chooses the first number at or under `place`, or else the first of its entry.
    pub fn aim_near(&mut self, place: &Path, root: &Site<'_>) {
        let is_in_entry = place.section().is_some();
        let owner = place.first(if is_in_entry { 2 } else { 0 });
        if is_in_entry && owner.keys().len() < 2 {
            return;
        }
        let tunables = tunables(&owner, root);
        self.owner = Some(owner);
        self.number = None;
        if let Some(it) = tunables.iter().find(|tunable| tunable.path.starts_with(place)).or(tunables.first()) {
            self.aim(it);
        }
    }

    fn aim(&mut self, tunable: &TunableNumber) {
        self.number = Some(tunable.path.clone());
        self.range = tunable.usual_range().map(float);
    }

    /// Returns the number that is chosen.
    fn number_row(&mut self, ui: &mut Ui, root: &Site<'_>) -> Option<TunableNumber> {
        let owner = self.owner.clone().filter(|owner| root.root.at(owner).is_some());
        let item = owner.as_ref().map(|owner| match owner.section().zip(owner.field_at(1)) {
            Some((section, id)) => entry_item(root, section, id, ()),
            None => Item::new("settings", "Game", ()),
        });
        let mut chip = Chip::boxed(item.as_ref().map_or("Choose an entry", |item| &item.label), "Entry");
        chip.icon = item.as_ref().map(|item| (&*item.icon, item.color));
        chip.is_blank = item.is_none();
        if let Some(picked) = picker(ui, chip, || owners(root)) {
            self.aim_near(&picked, root);
        }
        let owner = owner?;
        let tunable = self.number.as_ref().and_then(|path| TunableNumber::at(&root.at(path)?));
        let item = |tunable: TunableNumber| Item {
            detail: tunable.value.to_string(),
            ..Item::new("hash", &tunable.label.clone(), tunable)
        };
        let chip = Chip::boxed(tunable.as_ref().map_or("Choose a number", |tunable| &tunable.label), "Number");
        if let Some(picked) = picker(ui, chip, || tunables(&owner, root).into_iter().map(item).collect()) {
            self.aim(&picked);
        }
        let tunable = tunable?;
        ui.label(muted(format!("is {} now.", tunable.value)));
        for (label, end) in ["Try it from", "to"].into_iter().zip(&mut self.range) {
            let (speed, decimals) = if tunable.is_whole { (0.2, 0) } else { (0.01, 2) };
            field(ui, label, DragValue::new(end).range(-1e12..=1e12).speed(speed).max_decimals(decimals));
            if !ui.ctx().egui_is_using_pointer() {
                *end = float(tunable.nearest(*end));
            }
        }
        Some(tunable)
    }
}

impl Balance {
    pub(super) fn tuner(&mut self, ui: &mut Ui, project: &Project, requests: &mut Vec<Request>) {
        let root = Site::root(project.document(), &project.packages);
        let bottom = ui.max_rect().bottom();
        let tunable = ui.horizontal_wrapped(|ui| {
            ui.set_row_height(28.0);
            self.form.number_row(ui, &root)
        });
        let Some(tunable) = tunable.inner else {
            ui.label(muted(
                "Choose any number of the game, such as a boss's health, to see what it does to the win rate.",
            ));
            return;
        };
        ui.add_enabled_ui(!self.is_working(), |ui| ui.horizontal_wrapped(|ui| self.start_row(ui, tunable, project)));
        let Some(sweep) = &self.sweep else { return };
        let now = root.at(&sweep.tuner.tunable.path).and_then(|site| site.json().as_number());
        let tuning = sweep.tuning.as_ref();
        let is_applied = tuning.is_some_and(|tuning| Some(tuning.value) == now);
        if !is_applied && !are_same(sweep.tuner.version.game().document(), project.document()) {
            banner(ui, palette().warning, "history", "Out of date: the game has been edited since.");
        }
        card(ui, vec2(ui.available_width(), (bottom - ui.cursor().top()).max(280.0)), |ui| {
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), Layout::right_to_left(Align::Min), |ui| {
                export_buttons(ui, requests);
                let picked = match tuning {
                    _ if now.is_none() => None,
                    Some(tuning) => {
                        let label = if is_applied { "Applied".into() } else { format!("Apply {}", tuning.value) };
                        let button = Button::new("check", &label);
                        let button = if tuning.is_confirmed { button.primary() } else { button };
                        ui.add_enabled(!is_applied, button).clicked().then_some(tuning.value)
                    }
                    None if sweep.target.is_none() => sweep.value_menu(ui),
                    None => None,
                };
                if let Some(value) = picked {
                    let change = Change::Set(sweep.tuner.tunable.path.clone(), Some(Json::from(value)));
                    requests.push(Request::Edit(Edit::new(format!("tune {}", sweep.tuner.tunable.owner), [change])));
                }
                ui.vertical(|ui| match sweep.finding() {
                    Some(phrases) => findings::sentence(ui, &phrases, requests),
                    None => drop(
                        ui.label(muted("Each value is played on the same seeds. The dashed line is where it was.")),
                    ),
                });
            });
            let old = (float(sweep.tuner.tunable.value), palette().muted);
            let verticals: Vec<_> =
                [old].into_iter().chain(tuning.map(|it| (float(it.value), palette().accent))).collect();
            chart::show(ui, &sweep.tuner.chart(&sweep.readings), &verticals, sweep.target);
        });
    }

    fn start_row(&mut self, ui: &mut Ui, tunable: TunableNumber, project: &Project) {
        ui.set_row_height(28.0);
        let wants_sweep = ui.add(Button::new("chart-line", "Sweep")).clicked();
        field(ui, "at", DragValue::new(&mut self.form.steps).range(2..=50).speed(0.1).suffix(" values"));
        ui.add_space(24.0);
        let wants_tuning = ui.add(Button::new("crosshair", "Tune")).clicked();
        self.games(project, ui.ctx());
        let game = self.compiled.latest().and_then(|(_, games)| games.now.as_ref());
        let measure = match game {
            Some(game) if !self.settings.is_by_win_rate => Measure::of(game),
            _ => Measure::WinRate,
        };
        let target = DragValue::new(&mut self.form.target).max_decimals(1);
        match measure {
            Measure::WinRate => field(ui, "toward a win rate of", target.range(0.0..=100.0).speed(0.2).suffix("%")),
            Measure::Score => field(ui, "toward a score of", target.range(-1e12..=1e12)),
        }
        if wants_sweep || wants_tuning {
            self.queued = Some(QueuedWork::Sweep(tunable, wants_tuning.then_some(self.form.target)));
            ui.ctx().request_repaint();
        }
    }

    pub(super) fn start_sweep(
        &mut self,
        tunable: TunableNumber,
        target: Option<f64>,
        (games, project): (Games, &Project),
        ctx: &egui::Context,
    ) -> Result<(), String> {
        let (version, _) = self.versions(games, project)?;
        let range = self.form.range.map(|end| tunable.nearest(end));
        let values = tunable.spread(range, self.form.steps);
        let tuner = Tuner { plan: self.settings.plan(&version), version, tunable };
        let readings = if target.is_some() { Tuner::MOST_READINGS } else { values.len() };
        let most_runs = tuner.plan.total_runs().saturating_mul(readings as u64);
        self.sweep = Some(Sweep { tuner: tuner.clone(), readings: Vec::new(), target, tuning: None });
        self.work = Some(Work::start(ctx, Some(most_runs), async move |reporter| {
            let worker_pool = reporter.worker_pool()?;
            let send = |reading| reporter.send(Update::Reading(reading));
            let Some(target) = target else { return tuner.sweep(&values, &worker_pool, send).await };
            tuner
                .tune(target / tuner.measure().scale(), range, &worker_pool, send)
                .await
                .map(|it| reporter.send(Update::Tuning(it)))
        }));
        Ok(())
    }
}
