//! The form that says which numbers are swept or tuned, over which ranges, and toward what.

use egui::{DragValue, Popup, Role, Ui};
use roguewright_engine::Number;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Path, Section};
use roguewright_lab::{Measure, RangedNumber, TunableNumber, Tuner, counted, float};
use roguewright_ui::controls::{Button, ListItem, muted};

use super::QueuedWork;
use super::tuning::Goal;
use crate::project::playable;
use crate::widgets::chip::Chip;
use crate::widgets::dropdown::{Item, entry_item, item_at, search_menu};

pub struct TuningForm {
    /// It is never empty.
    rows: Vec<NumberRow>,
    /// How many values a sweep tries.
    pub steps: u32,
    /// Whether a tuning aims at the game's own targets, if it has any.
    prefers_targets: bool,
    /// Otherwise it aims at this win rate in percent, or this score.
    result: f64,
}

#[derive(Default)]
struct NumberRow {
    /// An entry, or the empty path for the game's own numbers.
    owner: Option<Path>,
    number: Option<Path>,
    range: [f64; 2],
}

impl Default for TuningForm {
    fn default() -> Self {
        Self { rows: vec![NumberRow::default()], steps: 7, prefers_targets: true, result: 50.0 }
    }
}

fn tunables(owner: &Path, root: &Site<'_>) -> Vec<TunableNumber> {
    root.at(owner).filter(|site| site.value.is_some()).map(|site| TunableNumber::all_in(&site)).unwrap_or_default()
}

fn owners(root: &Site<'_>) -> Vec<Item<Path>> {
    let mut items = Vec::new();
    for record in root.packages.sections().filter(|record| record.category != "Try") {
        let Some(section) = record.section else { continue };
        for id in playable(root, section) {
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

impl NumberRow {
    /// Chooses the first number at or under `place`, or else the first of its entry.
    fn aim_near(&mut self, place: &Path, root: &Site<'_>) {
        let is_in_entry = place.section().is_some();
        let owner = place.first(if is_in_entry { 2 } else { 0 });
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
    fn show(&mut self, ui: &mut Ui, root: &Site<'_>) -> Option<RangedNumber> {
        let owner = self.owner.clone().filter(|owner| root.root.at(owner).is_some());
        let item = owner.as_ref().map(|owner| item_at(root, owner, ()));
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
        Some(RangedNumber { range: self.range.map(|end| tunable.nearest(end)), number: tunable })
    }
}

impl TuningForm {
    /// Makes the number at or near `place` the only one.
    pub fn aim_near(&mut self, place: &Path, root: &Site<'_>) {
        // Targets and scenarios have numbers too, but no run depends on those.
        let is_played = |section| !matches!(section, Section::Targets | Section::Scenarios | Section::Languages);
        if place.section().is_none_or(|section| is_played(section) && place.keys().len() >= 2) {
            self.rows.truncate(1);
            self.rows[0].aim_near(place, root);
        }
    }

    /// Shows a row for each number. Returns those that are chosen, each once.
    pub fn numbers(&mut self, ui: &mut Ui, root: &Site<'_>) -> Vec<RangedNumber> {
        let (mut numbers, mut removed, count) = (Vec::<RangedNumber>::new(), None, self.rows.len());
        for (place, row) in self.rows.iter_mut().enumerate() {
            let show = |ui: &mut Ui| {
                ui.set_row_height(28.0);
                let chosen = row.show(ui, root);
                numbers.extend(chosen.filter(|new| numbers.iter().all(|old| old.number.path != new.number.path)));
                if count > 1 && ui.add(Button::icon("x", &format!("Remove number {}", place + 1)).quiet()).clicked() {
                    removed = Some(place);
                }
            };
            ui.push_id(place, |ui| ui.horizontal_wrapped(show));
        }
        if let Some(place) = removed {
            self.rows.remove(place);
        }
        numbers
    }

    /// Shows the buttons that start the work. Returns it, if one is clicked.
    pub fn start_row(
        &mut self,
        ui: &mut Ui,
        root: &Site<'_>,
        numbers: Vec<RangedNumber>,
        measure: Measure,
    ) -> Option<QueuedWork> {
        ui.set_row_height(28.0);
        if ui.add_enabled(self.rows.len() < Tuner::MOST_NUMBERS, Button::new("plus", "Another number")).clicked() {
            self.rows.push(NumberRow::default());
        }
        ui.add_space(24.0);
        let sweep = ui.add_enabled(numbers.len() == 1, Button::new("chart-line", "Sweep"));
        let wants_sweep = sweep.on_disabled_hover_text("A sweep takes one number.").clicked();
        field(ui, "at", DragValue::new(&mut self.steps).range(2..=50).speed(0.1).suffix(" values"));
        ui.add_space(24.0);
        let wants_tuning = ui.add(Button::new("crosshair", "Tune")).clicked();
        let goal = self.goal(ui, playable(root, Section::Targets).count(), measure);
        (wants_sweep || wants_tuning).then(|| QueuedWork::Sweep(numbers, wants_tuning.then_some(goal)))
    }

    fn goal(&mut self, ui: &mut Ui, targets: usize, measure: Measure) -> Goal {
        let plain = format!("a {} for each hero", measure.label().to_lowercase());
        if targets > 0 {
            let own = format!("the game's {}", counted(targets as u64, "target"));
            ui.label(muted("toward"));
            let chip = ui.add(Chip::boxed(if self.prefers_targets { &own } else { &plain }, "Goal").with_arrow());
            Popup::menu(&chip).width(240.0).show(|ui| {
                for (prefers_targets, label) in [(true, &own), (false, &plain)] {
                    let icon = if prefers_targets == self.prefers_targets { "check" } else { "" };
                    if ui.add(ListItem { role: Role::MenuItem, ..ListItem::new(icon, label) }).clicked() {
                        self.prefers_targets = prefers_targets;
                    }
                }
            });
            if self.prefers_targets {
                return Goal::Targets;
            }
        }
        let label = if targets > 0 { "of".into() } else { format!("toward {plain} of") };
        let result = DragValue::new(&mut self.result).max_decimals(1);
        match measure {
            Measure::WinRate => field(ui, &label, result.range(0.0..=100.0).speed(0.2).suffix("%")),
            Measure::Score => field(ui, &label, result.range(-1e12..=1e12)),
        }
        Goal::Result(Number::whole((self.result * 10.0).round() as i64).checked_div(10.into()).unwrap_or_default())
    }
}
