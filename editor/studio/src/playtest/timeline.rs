//! The bar under the game: stepping, scrubbing and speed.

use egui::{Align, Layout, Popup, Rect, Role, Sense, Ui, pos2, vec2};
use roguewright_engine::internal::timeline::ChapterKind;
use roguewright_engine::view::TICKS_PER_SECOND;
use roguewright_ui::controls::{Button, ListItem, finish, muted, strong};
use roguewright_ui::theme::palette;

use super::live::LiveRun;
use crate::commands::Control;
use crate::widgets::chip::Chip;

const SPEEDS: [(f64, &str); 6] = [(0.1, "0.1×"), (0.25, "0.25×"), (0.5, "0.5×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×")];

impl LiveRun {
    pub fn timeline_bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.set_min_height(28.0);
            ui.spacing_mut().item_spacing.x = 4.0;
            if self.session.halted_at().is_some() {
                return self.halt_bar(ui);
            }
            let is_real_time = self.session.arena().is_some();
            let [back, forward] =
                if is_real_time { ["One tick back", "One tick on"] } else { ["Step back", "Step forward"] };
            let go = if self.is_going() { Button::icon("pause", "Stop here") } else { Button::icon("play", "Play on") };
            self.button(ui, Control::Start, Button::icon("skip-back", "Back to the start of this place").quiet());
            self.button(ui, Control::Back, Button::icon("step-back", back).quiet());
            self.button(ui, Control::Forward, Button::icon("step-forward", forward).quiet());
            self.button(ui, Control::Go, go.quiet());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 10.0;
                self.speed_menu(ui);
                ui.label(muted(self.whereabouts()));
                self.scrubber(ui);
            });
        });
    }

    fn button(&mut self, ui: &mut Ui, control: Control, button: Button<'_>) {
        if ui.add_enabled(self.allows(control), button).clicked() {
            self.control(control);
            ui.ctx().request_repaint();
        }
    }

    fn halt_bar(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 6.0;
        self.button(ui, Control::Back, Button::icon("step-back", "Back one row"));
        self.button(ui, Control::Forward, Button::new("step-forward", "Step"));
        self.button(ui, Control::Over, Button::new("redo-dot", "Step over"));
        self.button(ui, Control::Go, Button::new("play", "Go on").primary());
        ui.add_space(6.0);
        ui.add(egui::Label::new(strong("Stopped before the marked row").color(palette().accent)).truncate());
    }

    fn whereabouts(&self) -> String {
        let position = self.session.timeline().position();
        let end = self.session.timeline().end();
        let second = TICKS_PER_SECOND as usize;
        let time = |ticks: usize| {
            format!("{}:{:02}.{:02}", ticks / second / 60, ticks / second % 60, ticks % second * 100 / second)
        };
        match self.session.arena() {
            Some(_) => format!("{} of {}", time(position), time(end)),
            None => format!("Action {position} of {end}"),
        }
    }

    fn speed_menu(&mut self, ui: &mut Ui) {
        let label = SPEEDS.iter().find(|(speed, _)| *speed == self.session.speed).map_or("", |(_, label)| label);
        let response = ui.add(Chip::tinted(label, "Speed", palette().plain).with_arrow());
        Popup::menu(&response.on_hover_text("The speed of battles, of real time, of the bot and of a replay"))
            .width(110.0)
            .show(|ui| {
                for (speed, label) in SPEEDS {
                    let item = ListItem::new(if speed == self.session.speed { "check" } else { "" }, label);
                    if ui.add(ListItem { role: Role::MenuItem, ..item }).clicked() {
                        self.session.speed = speed;
                    }
                }
            });
    }

    fn scrubber(&mut self, ui: &mut Ui) {
        let colors = palette();
        let timeline = self.session.timeline();
        // The label beside it changes its width, and the bar must not shift under a drag.
        let (area, response) =
            ui.allocate_exact_size(vec2(ui.available_width().max(20.0), 24.0), Sense::click_and_drag());
        let width = ui.data_mut(|data| {
            let width = data.get_temp_mut_or(response.id, area.width());
            *width = if response.dragged() { *width } else { area.width() };
            *width
        });
        let rail = Rect::from_min_size(pos2(area.left() + 8.0, area.center().y - 3.0), vec2(width - 14.0, 6.0));
        let end = timeline.end().max(1) as f32;
        let x = |position: usize| egui::lerp(rail.x_range(), position as f32 / end);
        let position_at = |at: egui::Pos2| (egui::remap_clamp(at.x, rail.x_range(), 0.0..=end)).round() as usize;
        let painter = ui.painter();
        let head = x(timeline.position());
        painter.rect_filled(rail, 3, colors.button);
        painter.rect_filled(rail.with_max_x(head), 3, colors.primary);
        let fights =
            timeline.chapters().iter().filter(|each| matches!(each.kind, ChapterKind::Battle | ChapterKind::Room));
        for chapter in fights.filter(|chapter| chapter.position > 0) {
            painter.vline(x(chapter.position), rail.y_range(), (1.5, colors.background));
        }
        painter.circle_filled(pos2(head, rail.center().y), if response.hovered() { 7.0 } else { 5.5 }, colors.primary);

        let wanted = response.interact_pointer_pos().map(position_at).filter(|at| *at != timeline.position());
        let hovered = response.hover_pos().map(position_at);
        let response = finish(ui, response, Role::Slider, "Timeline");
        if let Some(chapter) = hovered.and_then(|at| timeline.chapters().iter().rfind(|each| each.position <= at)) {
            response.on_hover_text_at_pointer(super::places::title(chapter));
        }
        if let Some(position) = wanted.filter(|position| *position <= timeline.end()) {
            self.session.seek(position);
            ui.ctx().request_repaint();
        }
    }
}
