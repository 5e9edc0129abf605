//! The layout of the Balance tab, and its toolbar.

use egui::{Align, CentralPanel, Frame, Layout, Margin, RichText, Role, ScrollArea, Sense, Ui, UiBuilder, vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_lab::{Plan, Tuner};
use roguewright_ui::controls::{self, Button, finish, muted, strong};
use roguewright_ui::theme::{self, palette};

use super::{Balance, Studied, chart, tiles};
use crate::commands::{Command, ReportForm};
use crate::project::Project;
use crate::requests::Request;

const SETTINGS_MENUS: usize = 4;
pub const GAP: f32 = 10.0;

/// A framed area of exactly this size.
pub fn card<T>(ui: &mut Ui, size: egui::Vec2, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let (id, rect) = ui.allocate_space(size);
    ui.painter().rect(rect, 8, palette().panel, (1.0, palette().line), egui::StrokeKind::Inside);
    let inside = UiBuilder::new().id_salt(id).max_rect(rect.shrink2(vec2(13.0, 10.0)));
    let mut ui = ui.new_child(inside.layout(Layout::top_down(Align::Min)));
    ui.shrink_clip_rect(rect.shrink(1.0));
    ui.spacing_mut().item_spacing = vec2(8.0, 6.0);
    contents(&mut ui)
}

/// One of a row of tabs. Returns whether it was clicked.
pub fn tab(ui: &mut Ui, label: &str, is_selected: bool) -> bool {
    let colors = palette();
    let text = ui.painter().layout_no_wrap(label.into(), theme::regular(theme::BODY), egui::Color32::PLACEHOLDER);
    let (rect, response) = ui.allocate_exact_size(vec2(text.size().x + 20.0, 27.0), Sense::click());
    let is_lit = is_selected || response.hovered();
    if is_lit {
        ui.painter().rect_filled(rect, 6, if is_selected { colors.button } else { colors.hover });
    }
    ui.painter().galley(rect.center() - text.size() / 2.0, text, if is_lit { colors.text } else { colors.muted });
    finish(ui, response, Role::Tab, label).clicked()
}

/// A line across the tab that calls for attention.
pub fn banner(ui: &mut Ui, tint: theme::Tint, icon: &str, text: &str) {
    Frame::new().fill(tint.fill).corner_radius(8).inner_margin(Margin::symmetric(12, 4)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal(|ui| {
            controls::icon(ui, icon, tint.ink);
            ui.add(egui::Label::new(RichText::new(text).color(tint.ink)).wrap());
        });
    });
}

impl Balance {
    pub fn show(&mut self, ui: &mut Ui, project: &Project, requests: &mut Vec<Request>) {
        let frame = Frame::new().fill(palette().background).inner_margin(Margin::symmetric(22, 14));
        CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, GAP);
            self.toolbar(ui, project, requests);
            self.progress_bar(ui);
            if let Some(refusal) = &self.refusal {
                banner(ui, palette().error, "triangle-alert", refusal);
            }
            ScrollArea::vertical().id_salt(self.shows_tuning).auto_shrink(false).show(ui, |ui| {
                if self.shows_tuning {
                    self.tuner(ui, project, requests);
                } else if self.studied.is_some() {
                    self.results(ui, project, requests);
                } else {
                    invitation(ui, requests);
                }
            });
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, project: &Project, requests: &mut Vec<Request>) {
        let is_roomy = ui.available_width() > 1040.0;
        ui.horizontal(|ui| {
            ui.set_min_height(30.0);
            ui.heading("Balance");
            ui.spacing_mut().item_spacing.x = 2.0;
            for (label, is_tuning) in [("Study", false), ("Sweep and tune", true)] {
                if tab(ui, label, is_tuning == self.shows_tuning) {
                    self.shows_tuning = is_tuning;
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 8.0;
                let button = if self.is_working() {
                    Some(Button::new("square", "Stop"))
                } else {
                    (!self.shows_tuning).then(|| Button::new("play", "Run").named("Run the study"))
                };
                if button.is_some_and(|button| ui.add(button).clicked()) {
                    requests.push(Request::Run(Command::Study));
                }
                if is_roomy {
                    for place in (0..SETTINGS_MENUS).rev() {
                        self.setting(ui, place, project, requests);
                    }
                }
            });
        });
        if !is_roomy {
            ui.horizontal_wrapped(|ui| {
                for place in 0..SETTINGS_MENUS {
                    self.setting(ui, place, project, requests);
                }
            });
        }
    }

    /// Shows one of the settings' menus, which are numbered from the left.
    fn setting(&mut self, ui: &mut Ui, place: usize, project: &Project, requests: &mut Vec<Request>) {
        match place {
            0 => self.settings.subject_menu(ui, &Site::root(project.document(), &project.packages)),
            1 => self.settings.bot_menu(ui),
            2 => self.settings.runs_menu(
                ui,
                if self.shows_tuning { Tuner::USUAL_RUNS } else { Plan::usual_runs(project.document()) },
            ),
            _ if self.shows_tuning => {}
            _ => self.settings.baseline_menu(ui, requests),
        }
    }

    fn progress_bar(&self, ui: &mut Ui) {
        let (rail, response) = ui.allocate_exact_size(vec2(ui.available_width(), 4.0), Sense::hover());
        let Some(work) = &self.work else {
            ui.painter().hline(rail.x_range(), rail.center().y, (1.0, palette().line));
            return;
        };
        let share = work.share_done();
        let color = palette().primary;
        ui.painter().rect_filled(rail, 0, palette().button);
        ui.painter().rect_filled(rail.with_max_x(egui::lerp(rail.x_range(), share.min(1.0))), 0, color);
        finish(ui, response, Role::ProgressIndicator, "Progress");
    }

    fn results(&mut self, ui: &mut Ui, project: &Project, requests: &mut Vec<Request>) {
        let Some(studied) = &self.studied else { return };
        let bottom = ui.max_rect().bottom();
        if studied.is_stale(project) {
            banner(ui, palette().warning, "history", "Out of date: the game has been edited since. Run it again.");
        }
        tiles::show(ui, studied, self.status().as_deref(), requests);
        let width = ui.available_width();
        let room = bottom - ui.cursor().top() - GAP;
        let is_side_by_side = width > 720.0;
        let height = (room * 0.48).clamp(230.0, 380.0);
        let half = vec2(if is_side_by_side { (width - GAP) / 2.0 } else { width }, height);
        let mut pair = |ui: &mut Ui| {
            card(ui, half, |ui| self.charts(ui));
            card(ui, half, |ui| self.findings(ui, project, requests));
        };
        if is_side_by_side {
            ui.horizontal(pair).inner
        } else {
            pair(ui)
        }
        let rest = vec2(width, (bottom - ui.cursor().top()).max(230.0));
        if let Some(studied) = &self.studied {
            card(ui, rest, |ui| self.table.show(ui, &studied.report, requests));
        }
    }

    fn charts(&mut self, ui: &mut Ui) {
        let Some(Studied { report, .. }) = &self.studied else { return };
        let charts: Vec<_> = [&report.survival].into_iter().chain(&report.health).collect();
        let shown = charts.get(self.chart).unwrap_or(&charts[0]);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            if charts.len() == 1 {
                ui.label(strong(&shown.title));
            }
            for (place, chart) in charts.iter().enumerate().filter(|_| charts.len() > 1) {
                // All of them are by floor, which only the first has to say.
                let title = if place == 0 { &chart.title } else { chart.title.split(',').next().unwrap_or_default() };
                if tab(ui, title, chart == shown) {
                    self.chart = place;
                }
            }
        });
        chart::legend(ui, shown);
        chart::plot(ui, shown, &[], None);
    }
}

fn invitation(ui: &mut Ui, requests: &mut Vec<Request>) {
    ui.add_space((ui.available_height() * 0.25).max(10.0));
    ui.vertical_centered(|ui| {
        ui.set_max_width(460.0);
        let (rect, _) = ui.allocate_exact_size(vec2(44.0, 44.0), Sense::hover());
        roguewright_ui::paint::icon(ui.painter(), rect.center(), "chart-column", 40.0, palette().faint);
        ui.label(strong("Is it balanced?").size(17.0));
        ui.label(muted(
            "Bots learn your game, and play it over and over. See how each hero fares, where runs end, and what each \
             card and relic is worth. They also look for endless combos and for content that never comes up.",
        ));
        if ui.add(Button::new("play", "Let the bot play").primary()).clicked() {
            requests.push(Request::Run(Command::Study));
        }
    });
}

/// Shows the export buttons, at the right end of a row that is laid out from the right.
pub fn export_buttons(ui: &mut Ui, requests: &mut Vec<Request>) {
    ui.spacing_mut().item_spacing.x = 8.0;
    for (form, icon, label) in [(ReportForm::Table, "download", "CSV"), (ReportForm::Page, "file-chart-line", "Report")]
    {
        if ui.add(Button::new(icon, label)).clicked() {
            requests.push(Request::Run(Command::ExportFigures(form)));
        }
    }
}
