//! The page for sweeping a number and for tuning several, and what they have found.

use egui::{Align, Layout, Ui, vec2};
use roguewright_engine::Number;
use roguewright_engine::internal::analysis::Site;
use roguewright_lab::{Measure, Phrase, RangedNumber, Reading, Target, Tuner, Tuning, float};
use roguewright_ui::controls::{Button, muted, strong};
use roguewright_ui::theme::palette;

use super::applying::Application;
use super::screen::{GAP, banner, card, export_buttons};
use super::table::TableView;
use super::work::{Update, Work};
use super::{Balance, Games, are_same, chart, findings};
use crate::project::Project;
use crate::requests::Request;
use crate::widgets::dropdown::{Item, search_menu};

/// What a tuning aims at.
#[derive(Clone, Copy)]
pub enum Goal {
    /// A win rate in percent, or a score, for each hero.
    Result(Number),
    Targets,
}

/// A sweep or a tuning, as far as it has got.
pub struct Sweep {
    pub tuner: Tuner,
    pub readings: Vec<Reading>,
    /// A sweep has none.
    goal: Option<Goal>,
    pub tuning: Option<Tuning>,
    table: TableView,
}

impl Sweep {
    fn application<'a>(&'a self, values: &[Number], project: &'a Project) -> Application<'a> {
        let name = match &self.tuner.numbers[..] {
            [only] => format!("tune {}", only.number.owner),
            numbers => format!("tune {} numbers", numbers.len()),
        };
        Application { name, changes: self.tuner.changes(values), studied: &self.tuner.version, project }
    }

    /// Lets any value of a sweep be applied.
    fn value_menu(&self, ui: &mut Ui, project: &Project) -> Option<Request> {
        let (measure, number) = (self.tuner.plan.measure, &self.tuner.numbers.first()?.number);
        let item = |reading: &Reading| {
            let figures: Vec<_> =
                reading.summaries.iter().take(3).map(|it| measure.figure(it.estimate(measure))).collect();
            Item { detail: figures.join(", "), ..Item::new("hash", &reading.values[0].to_string(), reading.values[0]) }
        };
        let is_there = Site::root(project.document(), &project.packages)
            .at(&number.path)
            .is_some_and(|it| it.json().as_number().is_some());
        let button = ui.add_enabled(is_there, Button::new("check", "Apply…"));
        let value = search_menu(&button, 400.0, || self.readings.iter().map(item).collect())?;
        Some(Application { changes: vec![number.change(value)], ..self.application(&[], project) }.request())
    }

    pub fn finding(&self) -> Option<Vec<Phrase>> {
        let tuning = self.tuning.as_ref()?;
        let moves = self.tuner.moves(tuning).into_iter();
        let moves = moves.flat_map(|(path, text)| [Phrase { text, entry: Some(path) }, ". ".to_owned().into()]);
        Some(
            ["Tuning: ".to_owned().into()]
                .into_iter()
                .chain(moves)
                .chain([self.tuner.verdict(tuning).into()])
                .collect(),
        )
    }

    fn head(&self, ui: &mut Ui, project: &Project, requests: &mut Vec<Request>) {
        export_buttons(ui, requests);
        requests.extend(match (&self.tuning, self.goal) {
            (Some(tuning), _) => (self.application(&tuning.fresh.values, project))
                .button(ui, |button| if tuning.is_confirmed { button.primary() } else { button }),
            (None, None) => self.value_menu(ui, project),
            (None, Some(_)) => None,
        });
        let method = match self.tuner.numbers.len() {
            1 => "Each value is played on the same seeds. The dashed line is where it was.",
            _ => "Each number is first tried at both ends of its range, and then all are moved together.",
        };
        ui.vertical(|ui| match self.finding() {
            Some(phrases) => findings::sentence(ui, &phrases, requests),
            None => drop(ui.label(muted(method))),
        });
    }

    fn chart(&self, ui: &mut Ui) {
        let mut verticals = Vec::new();
        if let [only] = &self.tuner.numbers[..] {
            verticals.push((float(only.number.value), palette().muted));
            verticals.extend(self.tuning.as_ref().map(|tuning| (float(tuning.fresh.values[0]), palette().accent)));
        }
        let level = if let Some(Goal::Result(result)) = self.goal { Some(float(result)) } else { None };
        let chart = self.tuner.chart(&self.readings);
        ui.label(strong(&chart.title));
        chart::legend(ui, &chart);
        chart::plot(ui, &chart, &verticals, level);
    }
}

impl Balance {
    pub(super) fn tuner(&mut self, ui: &mut Ui, project: &Project, requests: &mut Vec<Request>) {
        let root = Site::root(project.document(), &project.packages);
        let bottom = ui.max_rect().bottom();
        let numbers = self.form.numbers(ui, &root);
        if numbers.is_empty() {
            let invitation =
                "Choose any number of the game, such as a boss's health, to see what it does to the win rate.";
            ui.label(muted(invitation));
            return;
        }
        self.games(project, ui.ctx());
        let game = self.compiled.latest().and_then(|(_, games)| games.now.as_ref());
        let measure = game.filter(|_| !self.settings.is_by_win_rate).map_or(Measure::WinRate, Measure::of);
        let started = ui.add_enabled_ui(!self.is_working(), |ui| {
            ui.horizontal_wrapped(|ui| self.form.start_row(ui, &root, numbers, measure)).inner
        });
        if started.inner.is_some() {
            self.queued = started.inner;
            ui.ctx().request_repaint();
        }
        let Some(sweep) = &mut self.sweep else { return };
        let is_applied =
            sweep.tuning.as_ref().is_some_and(|it| sweep.application(&it.fresh.values, project).is_applied());
        if !is_applied && !are_same(sweep.tuner.version.game().document(), project.document()) {
            banner(ui, palette().warning, "history", "Out of date: the game has been edited since.");
        }
        let table = sweep.tuning.as_ref().and_then(Tuning::table);
        let room = vec2(ui.available_width(), bottom - ui.cursor().top());
        let height = if table.is_some() { room.y / 2.0 } else { room.y }.max(280.0);
        card(ui, vec2(room.x, height), |ui| {
            let layout = Layout::right_to_left(Align::Min);
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), layout, |ui| sweep.head(ui, project, requests));
            sweep.chart(ui);
        });
        if let Some(table) = table {
            card(ui, vec2(room.x, (room.y - height - GAP).max(230.0)), |ui| {
                sweep.table.grid(ui, &table, None, requests)
            });
        }
    }

    pub(super) fn start_sweep(
        &mut self,
        numbers: Vec<RangedNumber>,
        goal: Option<Goal>,
        (games, project): (Games, &Project),
        ctx: &egui::Context,
    ) -> Result<(), String> {
        let (version, _) = self.versions(games, project)?;
        let values: Vec<_> =
            numbers.iter().take(1).flat_map(|it| it.number.spread(it.range, self.form.steps)).collect();
        let tuner = Tuner { plan: self.settings.plan(&version, Tuner::USUAL_RUNS), version, numbers };
        let readings = if goal.is_some() { tuner.most_readings() } else { values.len() };
        let most_runs = tuner.plan.total_runs().saturating_mul(readings as u64);
        self.sweep =
            Some(Sweep { tuner: tuner.clone(), readings: Vec::new(), goal, tuning: None, table: TableView::default() });
        self.work = Some(Work::start(ctx, Some(most_runs), async move |reporter| {
            let worker_pool = reporter.worker_pool()?;
            let send = |reading| reporter.send(Update::Reading(reading));
            let targets = match goal {
                None => return tuner.sweep(&values, &worker_pool, send).await,
                Some(Goal::Result(result)) => vec![tuner.exactly(result)],
                Some(Goal::Targets) => Target::all_of(tuner.version.game()),
            };
            tuner.tune(&targets, &worker_pool, send).await.map(|tuning| reporter.send(Update::Tuning(tuning)))
        }));
        Ok(())
    }
}
