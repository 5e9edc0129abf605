//! The settings page.

use egui::{Context, Event, Grid, Slider, Ui};
use roguewright_engine::Game;
use roguewright_engine::internal::document::Section;
use roguewright_engine::view::{KeyName, Keys};
use roguewright_ui::controls::{Button, caption, muted};

use super::Storage;
use super::preferences::Preferences;
use crate::sound;

const ZOOMS: [u16; 4] = [75, 100, 125, 150];
/// How fast a battle plays out, in percent.
const SPEEDS: [(u16, &str); 4] = [(60, "Slow"), (100, "Normal"), (200, "Fast"), (500, "Fastest")];

#[derive(Debug, Default)]
pub struct SettingsPage {
    /// The index of the action that waits for a new key.
    rebinding: Option<usize>,
    /// The settings have changed, and have not been written yet.
    is_unsaved: bool,
}

pub fn apply(preferences: &Preferences, ctx: &Context) {
    sound::set_volumes(preferences.volumes);
    ctx.set_zoom_factor(f32::from(preferences.zoom.clamp(ZOOMS[0], ZOOMS[3])) / 100.0);
}

fn actions(keys: &mut Keys) -> [(&'static str, &mut KeyName); 11] {
    let Keys { up, down, left, right, sprint, fire, interact, switch, ability, pause, restart, .. } = keys;
    [
        ("Up", up),
        ("Down", down),
        ("Left", left),
        ("Right", right),
        ("Sprint", sprint),
        ("Fire", fire),
        ("Talk", interact),
        ("Switch weapon", switch),
        ("Ability or item", ability),
        ("Pause", pause),
        ("Restart", restart),
    ]
}

/// Takes the pressed key out of the input, so that Escape can be bound without closing the page.
fn take_pressed(ui: &Ui) -> Option<KeyName> {
    ui.input_mut(|input| {
        let is_press = |event: &mut Event| matches!(event, Event::Key { pressed: true, .. });
        match input.events.extract_if(.., is_press).last() {
            Some(Event::Key { key, .. }) => serde_json::from_value(key.name().to_lowercase().into()).ok(),
            _ => None,
        }
        .or(input.modifiers.shift.then_some(KeyName::Shift))
    })
}

#[cfg(not(target_arch = "wasm32"))]
fn fullscreen(ui: &mut Ui) {
    let mut is_on = ui.input(|input| input.viewport().fullscreen == Some(true));
    if ui.checkbox(&mut is_on, "Fill the screen").changed() {
        ui.ctx().send_viewport_cmd(egui::ViewportCommand::Fullscreen(is_on));
    }
}

#[cfg(target_arch = "wasm32")]
fn fullscreen(ui: &mut Ui) {
    let mut is_on = crate::browser::is_fullscreen();
    if ui.checkbox(&mut is_on, "Fill the screen").changed() {
        crate::browser::set_fullscreen(is_on);
    }
}

impl SettingsPage {
    pub fn show(&mut self, ui: &mut Ui, storage: &mut Storage, game: &Game) {
        let before = storage.preferences.clone();
        let preferences = &mut storage.preferences;
        Grid::new("settings").min_col_width(110.0).spacing([16.0, 10.0]).show(ui, |ui| {
            ui.spacing_mut().slider_width = 300.0;
            for (name, volume) in
                [("Music", &mut preferences.volumes.music), ("Sounds", &mut preferences.volumes.sounds)]
            {
                let label = ui.label(name);
                ui.add(Slider::new(volume, 0..=100).trailing_fill(true)).labelled_by(label.id);
                ui.end_row();
            }
            ui.label("Battle speed");
            ui.horizontal(|ui| {
                for (speed, name) in SPEEDS {
                    ui.selectable_value(&mut preferences.pace.speed, speed, name);
                }
            });
            ui.end_row();
            ui.label("Motion");
            ui.checkbox(&mut preferences.pace.reduced_motion, "Reduce motion in battles");
            ui.end_row();
            ui.label("Size");
            ui.horizontal(|ui| {
                for zoom in ZOOMS {
                    ui.selectable_value(&mut preferences.zoom, zoom, format!("{zoom}%"));
                }
                ui.add_space(12.0);
                fullscreen(ui);
            });
        });
        if game.entries(Section::Rooms.id()).next().is_some() {
            let mut keys = preferences.keys.clone().unwrap_or_else(|| game.keys().clone());
            self.keys(ui, &mut keys);
            let is_reset =
                preferences.keys.is_some() && ui.add(Button::new("undo-2", "The game's own keys").quiet()).clicked();
            preferences.keys = Some(keys).filter(|keys| keys != game.keys() && !is_reset);
        }
        if *preferences != before {
            apply(preferences, ui.ctx());
            self.is_unsaved = true;
        }
        // Saving waits until a slider has been let go.
        if !ui.input(|input| input.pointer.any_down()) && std::mem::take(&mut self.is_unsaved) {
            storage.save_settings();
        }
    }

    fn keys(&mut self, ui: &mut Ui, keys: &mut Keys) {
        caption(ui, "Keys");
        let mut actions = actions(keys);
        if let Some((place, pressed)) = self.rebinding.and_then(|place| Some((place, take_pressed(ui)?))) {
            // An action that had the key takes the old one, so that none is left without.
            let old = *actions[place].1;
            for (_, key) in actions.iter_mut().filter(|(_, key)| **key == pressed) {
                **key = old;
            }
            *actions[place].1 = pressed;
            self.rebinding = None;
        }
        Grid::new("keys").min_col_width(110.0).spacing([16.0, 4.0]).show(ui, |ui| {
            for (place, (action, key)) in actions.into_iter().enumerate() {
                let text = if self.rebinding == Some(place) { "Press a key".into() } else { key.to_string() };
                ui.label(muted(action));
                if ui.add(Button::new("", &text).named(&format!("Key for {action}")).small()).clicked() {
                    self.rebinding = Some(place);
                }
                if place % 2 == 1 {
                    ui.end_row();
                }
            }
        });
    }
}
