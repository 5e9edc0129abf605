//! What is said over a room: dialogue, passing notices, and the pause screen.

use egui::{Align, Frame, Grid, Layout, Margin, Rect, RichText, Stroke, Ui, UiBuilder, vec2};
use roguewright_engine::view::{ArenaView, Keys, Movement, PromptView};
use roguewright_ui::controls::{self, Button, muted, strong};
use roguewright_ui::theme::{self, palette};

use crate::sheet::sheet;

const WIDTH: f32 = 560.0;

/// A box at the foot of the room.
fn banner<T>(ui: &mut Ui, floor: Rect, height: f32, edge: egui::Color32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let area = floor.shrink2(vec2(((floor.width() - WIDTH) / 2.0).max(12.0), 0.0));
    // The banner grows with its words, so it is placed by the height that it had last.
    let id = ui.scope_id().with("banner");
    let height = ui.data(|data| data.get_temp(id)).unwrap_or(height);
    let mut ui = ui.new_child(
        UiBuilder::new().max_rect(area.with_min_y(area.bottom() - height - 10.0)).layout(Layout::top_down(Align::Min)),
    );
    let frame = Frame::new()
        .fill(palette().panel.gamma_multiply(0.95))
        .stroke(Stroke::new(1.5, edge))
        .corner_radius(10)
        .inner_margin(Margin::symmetric(14, 9));
    let shown = frame.show(&mut ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    });
    if (shown.response.rect.height() - height).abs() > 1.0 {
        ui.data_mut(|data| data.insert_temp(id, shown.response.rect.height()));
        ui.ctx().request_discard("the banner's height has changed");
    }
    shown.inner
}

pub fn notice(ui: &mut Ui, floor: Rect, text: &str, is_barred: bool) {
    let (icon, color) = if is_barred { ("lock", palette().muted) } else { ("lightbulb", palette().accent) };
    banner(ui, floor, 44.0, color, |ui| {
        ui.horizontal_wrapped(|ui| {
            controls::icon(ui, icon, color);
            ui.label(text);
        })
    });
}

/// Shows what a character says. Returns whether the button to go on was clicked.
pub fn speech(ui: &mut Ui, floor: Rect, prompt: &PromptView, keys: &Keys) -> bool {
    banner(ui, floor, 110.0, palette().target.ink, |ui| {
        ui.label(strong(&prompt.asker).color(palette().target.ink));
        ui.label(RichText::new(prompt.question.to_string()).size(15.0));
        let label = format!("Press {} to go on", keys.interact);
        ui.with_layout(Layout::top_down(Align::Max), |ui| ui.add(Button::new("", &label).quiet().small()).clicked())
            .inner
    })
}

pub enum PauseChoice {
    Resume,
    Restart,
}

/// Shows the pause screen, which lists the keys. Before the game has begun, it waits for any of them.
pub fn pause(ui: &mut Ui, floor: Rect, keys: &Keys, arena: &ArenaView, has_begun: bool) -> Option<PauseChoice> {
    sheet(ui, floor, 0.0, |ui| {
        ui.label(
            RichText::new(if has_begun { "Paused" } else { "Ready?" }).font(theme::bold(28.0)).color(palette().accent),
        );
        let lines = [
            ("Move", format!("{}, {}, {}, {}", keys.up, keys.left, keys.down, keys.right)),
            ("Or by mouse", "Hold the button, or click".into()),
            ("Aim", if arena.movement == Movement::Free { "As you move, or point" } else { "As you move" }.into()),
            ("Sprint", keys.sprint.to_string()),
            ("Fire", if arena.auto_fire { "By itself".into() } else { format!("{}, or right button", keys.fire) }),
            ("Switch weapon", keys.switch.to_string()),
            ("Talk", keys.interact.to_string()),
            ("Ability or item", keys.ability.to_string()),
            ("Pause", keys.pause.to_string()),
            ("Restart", keys.restart.to_string()),
        ];
        ui.horizontal(|ui| {
            ui.add_space(36.0);
            Grid::new("keys").spacing([24.0, 0.0]).show(ui, |ui| {
                for (action, key) in lines {
                    ui.label(muted(action));
                    ui.label(strong(key));
                    ui.end_row();
                }
            });
        });
        let goes_on = ui.add(Button::new("play", if has_begun { "Go on" } else { "Begin" }).primary()).clicked();
        let restarts = has_begun && ui.add(Button::new("rotate-ccw", "Start again").quiet()).clicked();
        (goes_on || controls::is_entered(ui))
            .then_some(PauseChoice::Resume)
            .or(restarts.then_some(PauseChoice::Restart))
    })
}
