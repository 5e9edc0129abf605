//! The settings page.

use egui::{Context, Event, Role, Ui};
use roguewright_engine::Game;
use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::skin::{Collection, Command, Fact, Purpose, State};
use roguewright_engine::view::KeyName;
use roguewright_files::pack::Pack;

use super::Storage;
use super::bindings::Bindings;
use super::preferences::Preferences;
use crate::gamepad::{self, Button, PadAction};
use crate::subject::{Action, Control, Subject};
use crate::words::say;
use crate::{presenting, sound, words};

const ZOOMS: [u16; 4] = [75, 100, 125, 150];
const DEAD_ZONES: [u8; 4] = [10, 20, 30, 45];
/// The lines of the gamepad's buttons are numbered from here, past those of the keys.
const FIRST_BUTTON_LINE: usize = 1 << 20;
/// What the player presses to add a content pack.
pub const ADD_PACK: Action = Action::Set(SettingRow::AddPack as usize, 0);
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
    DeadZone,
    /// The rows of the packs come after it.
    AddPack,
}

const ROWS: [SettingRow; 9] = [
    SettingRow::Music,
    SettingRow::Sounds,
    SettingRow::Speed,
    SettingRow::Motion,
    SettingRow::Size,
    SettingRow::Screen,
    SettingRow::Language,
    SettingRow::DeadZone,
    SettingRow::AddPack,
];

#[derive(Debug, Default)]
pub struct SettingsPage {
    /// The index of the action that waits for a new key.
    rebinding: Option<usize>,
}

pub fn apply(preferences: &Preferences, ctx: &Context) {
    sound::set_volumes(preferences.volumes);
    gamepad::configure(ctx, &preferences.gamepad);
    ctx.set_zoom_factor(f32::from(preferences.zoom.clamp(ZOOMS[0], ZOOMS[3])) / 100.0);
}

/// Takes the pressed key out of the input, so that Escape can be bound without closing the page.
fn take_pressed(ui: &Ui) -> Option<KeyName> {
    ui.input_mut(|input| {
        let is_press = |event: &mut Event| matches!(event, Event::Key { pressed: true, .. });
        let place = input.events.extract_if(.., is_press).last().as_ref().and_then(crate::keys::place);
        place
            .and_then(|key| serde_json::from_value(key.name().to_lowercase().into()).ok())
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
    named_choice(row, say(id), now, values)
}

fn named_choice<'a>(row: usize, name: String, now: i32, values: &[(i32, String)]) -> Subject<'a> {
    let tabs =
        values.iter().map(|(value, name)| presenting::tab(name.clone(), *value == now, Action::Set(row, *value)));
    Subject::named(name).list(Collection::Tabs, tabs)
}

impl SettingsPage {
    pub fn subject<'a>(&self, ui: &Ui, preferences: &Preferences, game: &Game, packs: &[Pack]) -> Subject<'a> {
        let pad = gamepad::frame(ui.ctx());
        let Preferences { volumes, pace, zoom, .. } = *preferences;
        let languages = game.written().languages();
        let shown = ROWS.into_iter().enumerate().filter(|(_, kind)| match kind {
            SettingRow::Language => languages.len() > 1,
            SettingRow::DeadZone => pad.family.is_some(),
            _ => true,
        });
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
            SettingRow::DeadZone => choice(
                row,
                "setting-dead-zone",
                preferences.gamepad.dead_zone.into(),
                &DEAD_ZONES.map(|size| (size.into(), words::about("percent", u32::from(size)))),
            ),
            SettingRow::AddPack => choice(row, "setting-packs", -1, &[(0, say("setting-add-pack"))]),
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
        let pack_rows = packs.iter().enumerate().map(|(place, pack)| {
            let is_on = preferences.packs.contains(&pack.name);
            let values = [(0, say("setting-off")), (1, say("setting-on"))];
            named_choice(ROWS.len() + place, pack.name.clone(), is_on.into(), &values)
        });
        let screen = Subject::new(Purpose::Settings).list(Collection::Options, rows.chain(pack_rows));
        let has = |section: Section| game.entries(section.id()).next().is_some();
        let mut lines = Vec::new();
        if has(Section::Rooms) && !pad.is_in_use {
            let mut bindings = Bindings::of(preferences, game);
            let keys = bindings.lines().into_iter().enumerate();
            lines.extend(keys.map(|(place, (action, key))| self.line(place, action, words::key(*key))));
        }
        if let Some(family) = pad.family {
            let is_of_use = |action: PadAction| match action {
                PadAction::EndTurn | PadAction::Deck => has(Section::Cards),
                _ => !action.is_for_rooms() || has(Section::Rooms),
            };
            lines.extend(PadAction::ALL.into_iter().filter(|(action, ..)| is_of_use(*action)).map(
                |(action, _, name)| {
                    let slot =
                        PadAction::SLOTS.iter().position(|slot| *slot == action).map_or(0, |place| place as u32 + 1);
                    let button = preferences.gamepad.button(action).name(family);
                    self.line(FIRST_BUTTON_LINE + action as usize, words::about(name, slot), button.into())
                },
            ));
        }
        if lines.is_empty() {
            return screen;
        }
        let is_changed = preferences.keys.is_some()
            || !preferences.ability_keys.is_empty()
            || !preferences.gamepad.buttons.is_empty();
        screen.list(Collection::Lines, lines).offers(Command::ResetKeys, is_changed)
    }

    /// An action with the key or the button that it is bound to.
    fn line<'a>(&self, place: usize, action: String, key: String) -> Subject<'a> {
        let is_waiting = self.rebinding == Some(place);
        let [waiting, label] =
            if place < FIRST_BUTTON_LINE { ["key-waiting", "key-for"] } else { ["pad-waiting", "pad-for"] };
        Subject::named(action.clone())
            .fact(Fact::Key, if is_waiting { say(waiting) } else { key })
            .labelled(Role::Button, words::about(label, action))
            .state(State::Selected, is_waiting)
            .pressable(Action::Item(Collection::Lines, place))
    }

    /// Gives the action that waits for a key or a button the one that has been pressed. Call it before the page is drawn.
    pub fn listen(&mut self, ui: &Ui, storage: &mut Storage, game: &Game) {
        let Some(place) = self.rebinding else { return };
        let pad = gamepad::frame(ui.ctx());
        let button = pad.pressed.first().filter(|_| pad.is_direct());
        match (place.checked_sub(FIRST_BUTTON_LINE), button) {
            // The directional pad cannot be bound, and so is the way out.
            (Some(_), Some(button)) if Button::CROSS.contains(button) => {}
            (Some(action), Some(button)) => storage.preferences.gamepad.bind(PadAction::ALL[action].0, *button),
            (Some(_), None) => return gamepad::set_use(ui.ctx(), gamepad::Use::Direct),
            (None, _) => {
                let Some(pressed) = take_pressed(ui) else { return };
                let mut bindings = Bindings::of(&storage.preferences, game);
                bindings.bind(place, pressed);
                bindings.store(&mut storage.preferences, game);
            }
        }
        self.rebinding = None;
        apply(&storage.preferences, ui.ctx());
        storage.save_settings();
    }

    pub fn act(&mut self, action: Action, ui: &Ui, storage: &mut Storage, packs: &[Pack]) {
        let preferences = &mut storage.preferences;
        match action {
            Action::Item(Collection::Lines, place) => self.rebinding = Some(place),
            Action::Command(Command::ResetKeys) => {
                (preferences.keys, preferences.ability_keys) = (None, Vec::new());
                preferences.gamepad.buttons.clear();
            }
            Action::Set(row, value) if row >= ROWS.len() => {
                let Some(pack) = packs.get(row - ROWS.len()) else { return };
                preferences.packs.retain(|name| *name != pack.name);
                preferences.packs.extend((value != 0).then(|| pack.name.clone()));
            }
            Action::Set(row, value) => match ROWS[row] {
                SettingRow::Music => preferences.volumes.music = value as u8,
                SettingRow::Sounds => preferences.volumes.sounds = value as u8,
                SettingRow::Speed => preferences.pace.speed = value as u16,
                SettingRow::Motion => preferences.pace.reduced_motion = value != 0,
                SettingRow::Size => preferences.zoom = value as u16,
                SettingRow::DeadZone => preferences.gamepad.dead_zone = value as u8,
                SettingRow::AddPack => {}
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
