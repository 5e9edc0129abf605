//! The settings page.

use egui::{Context, Event, Role, Ui};
use roguewright_engine::Game;
use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::skin::{Collection, Command, Fact, Purpose, State};
use roguewright_engine::view::KeyName;

use super::Storage;
use super::bindings::Bindings;
use super::preferences::Preferences;
use crate::subject::{Action, Control, Subject};
use crate::words::say;
use crate::{presenting, sound, words};

const ZOOMS: [u16; 4] = [75, 100, 125, 150];
const VOLUME_STEP: i32 = 10;

/// The rows of the page, in their order.
#[derive(Clone, Copy)]
enum SettingRow {
    Music,
    Sounds,
    Speed,
    Motion,
    Size,
    Screen,
    Language,
}

const ROWS: [SettingRow; 7] = [
    SettingRow::Music,
    SettingRow::Sounds,
    SettingRow::Speed,
    SettingRow::Motion,
    SettingRow::Size,
    SettingRow::Screen,
    SettingRow::Language,
];

#[derive(Debug, Default)]
pub struct SettingsPage {
    /// The index of the action that waits for a new key.
    rebinding: Option<usize>,
}

pub fn apply(preferences: &Preferences, ctx: &Context) {
    sound::set_volumes(preferences.volumes);
    ctx.set_zoom_factor(f32::from(preferences.zoom.clamp(ZOOMS[0], ZOOMS[3])) / 100.0);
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
fn is_fullscreen(ui: &Ui) -> bool {
    ui.input(|input| input.viewport().fullscreen == Some(true))
}

#[cfg(not(target_arch = "wasm32"))]
fn set_fullscreen(ui: &Ui, is_on: bool) {
    ui.ctx().send_viewport_cmd(egui::ViewportCommand::Fullscreen(is_on));
}

#[cfg(target_arch = "wasm32")]
fn is_fullscreen(_: &Ui) -> bool {
    crate::browser::is_fullscreen()
}

#[cfg(target_arch = "wasm32")]
fn set_fullscreen(_: &Ui, is_on: bool) {
    crate::browser::set_fullscreen(is_on);
}

fn volume(row: usize, id: &'static str, volume: u8) -> Subject<'static> {
    let name = say(id);
    let step = |command, by: i32, word| {
        let wanted = (i32::from(volume) + by).clamp(0, 100);
        let action = (wanted != i32::from(volume)).then_some(Action::Set(row, wanted));
        Control { action, ..Control::new(command) }.named(words::about(word, &name))
    };
    Subject::named(name.clone())
        .fact(Fact::Amount, u32::from(volume))
        .fact(Fact::Max, 100_u32)
        .control(Command::Less, step(Command::Less, -VOLUME_STEP, "setting-down"))
        .control(Command::More, step(Command::More, VOLUME_STEP, "setting-up"))
}

fn choice<'a>(row: usize, id: &'static str, now: i32, values: &[(i32, String)]) -> Subject<'a> {
    let tabs =
        values.iter().map(|(value, name)| presenting::tab(name.clone(), *value == now, Action::Set(row, *value)));
    Subject::named(say(id)).list(Collection::Tabs, tabs)
}

impl SettingsPage {
    pub fn subject<'a>(&self, ui: &Ui, preferences: &Preferences, game: &Game) -> Subject<'a> {
        let Preferences { volumes, pace, zoom, .. } = *preferences;
        let languages = game.written().languages();
        let shown = ROWS
            .into_iter()
            .enumerate()
            .filter(|(_, kind)| !matches!(kind, SettingRow::Language) || languages.len() > 1);
        let rows = shown.map(|(row, kind)| match kind {
            SettingRow::Language => {
                let now =
                    (0..).zip(&languages).find(|(_, (code, _))| code == game.language()).map_or(0, |(place, _)| place);
                choice(
                    row,
                    "setting-language",
                    now,
                    &(0..).zip(languages.iter().map(|(_, name)| name.clone())).collect::<Vec<_>>(),
                )
            }
            SettingRow::Music => volume(row, "setting-music", volumes.music),
            SettingRow::Sounds => volume(row, "setting-sounds", volumes.sounds),
            SettingRow::Speed => choice(
                row,
                "setting-speed",
                pace.speed.into(),
                &[
                    (60, say("setting-slow")),
                    (100, say("setting-normal")),
                    (200, say("setting-fast")),
                    (500, say("setting-fastest")),
                ],
            ),
            SettingRow::Motion => choice(
                row,
                "setting-motion",
                pace.reduced_motion.into(),
                &[(0, say("setting-full")), (1, say("setting-reduced"))],
            ),
            SettingRow::Size => choice(
                row,
                "setting-size",
                zoom.into(),
                &ZOOMS.map(|zoom| (zoom.into(), words::about("percent", u32::from(zoom)))),
            ),
            SettingRow::Screen => choice(
                row,
                "setting-screen",
                is_fullscreen(ui).into(),
                &[(0, say("setting-window")), (1, say("setting-whole-screen"))],
            ),
        });
        let screen = Subject::new(Purpose::Settings).list(Collection::Options, rows);
        if game.entries(Section::Rooms.id()).next().is_none() {
            return screen;
        }
        let mut bindings = Bindings::of(preferences, game);
        let lines = bindings.lines().into_iter().enumerate().map(|(place, (action, key))| {
            let is_waiting = self.rebinding == Some(place);
            Subject::named(action.clone())
                .fact(Fact::Key, if is_waiting { say("key-waiting") } else { words::key(*key) })
                .labelled(Role::Button, words::about("key-for", action))
                .state(State::Selected, is_waiting)
                .pressable(Action::Item(Collection::Lines, place))
        });
        screen
            .list(Collection::Lines, lines)
            .offers(Command::ResetKeys, preferences.keys.is_some() || !preferences.ability_keys.is_empty())
    }

    /// Gives the action that waits for a key the one that has been pressed. Call it before the page is drawn.
    pub fn listen(&mut self, ui: &Ui, storage: &mut Storage, game: &Game) {
        let Some((place, pressed)) = self.rebinding.and_then(|place| Some((place, take_pressed(ui)?))) else { return };
        let mut bindings = Bindings::of(&storage.preferences, game);
        bindings.bind(place, pressed);
        bindings.store(&mut storage.preferences, game);
        self.rebinding = None;
        storage.save_settings();
    }

    pub fn act(&mut self, action: Action, ui: &Ui, storage: &mut Storage) {
        let preferences = &mut storage.preferences;
        match action {
            Action::Item(Collection::Lines, place) => self.rebinding = Some(place),
            Action::Command(Command::ResetKeys) => (preferences.keys, preferences.ability_keys) = (None, Vec::new()),
            Action::Set(row, value) => match ROWS[row] {
                SettingRow::Music => preferences.volumes.music = value as u8,
                SettingRow::Sounds => preferences.volumes.sounds = value as u8,
                SettingRow::Speed => preferences.pace.speed = value as u16,
                SettingRow::Motion => preferences.pace.reduced_motion = value != 0,
                SettingRow::Size => preferences.zoom = value as u16,
                SettingRow::Screen => set_fullscreen(ui, value != 0),
                SettingRow::Language => {
                    preferences.language =
                        storage.game.written().languages().into_iter().nth(value as usize).map(|(code, _)| code)
                }
            },
            _ => {}
        }
        apply(preferences, ui.ctx());
        storage.save_settings();
    }
}
