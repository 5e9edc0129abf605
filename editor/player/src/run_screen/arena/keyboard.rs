//! Turning keys and a gamepad into the controls of each tick, so that no tap is lost however short it is.

use std::collections::{HashSet, VecDeque};

use egui::{FocusDirection, InputState, Key, PointerButton, Ui, Vec2};
use roguewright_engine::Controls;
use roguewright_engine::view::{ActionView, ArenaView, Compass, KeyName, Keys, Movement};

use super::pointer::direction;
use crate::gamepad::{self, Button, PadAction};

/// Taps beyond this many are the keys being mashed, and would be acted on too late.
const MOST_TAPS: usize = 3;

/// A step that takes longer than this may never end, and taps stop waiting for it.
const LONGEST_STEP_TICKS: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Walk(Compass),
    Aim(Compass),
    /// The ability in this slot.
    Slot(u32),
    Fire,
    Sprint,
    Interact,
    Switch,
    Ability,
}

/// This frame's presses that the screen itself acts on, between ticks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Presses {
    pub pause: bool,
    pub restart: bool,
    pub bag: bool,
    pub interact: bool,
    /// Any key that the hero answers.
    pub any: bool,
}

#[derive(Debug, Default)]
pub struct Keyboard {
    /// The actions whose keys are down, in the order that they went down.
    held: Vec<Action>,
    /// Presses that no tick has had yet.
    taps: VecDeque<Action>,
    /// What the last tick had.
    sent: Vec<Action>,
    /// Shift sends no event, so it is watched from frame to frame.
    was_shifted: bool,
    /// For how long the hero has been on the way to the next cell.
    step_ticks: u32,
    /// The gamepad's stick for walking, and the one for aiming.
    sticks: [Vec2; 2],
}

fn key(name: KeyName) -> Option<Key> {
    Key::from_name(&name.to_string())
}

fn is_down(input: &InputState, places: &HashSet<Key>, name: KeyName) -> bool {
    match name {
        KeyName::Shift => input.modifiers.shift,
        KeyName::RightClick => input.pointer.button_down(PointerButton::Secondary) || input.pointer.secondary_pressed(),
        KeyName::MiddleClick => input.pointer.middle_down() || input.pointer.button_pressed(PointerButton::Middle),
        _ => key(name).is_some_and(|key| places.contains(&key)),
    }
}

/// The gamepad's action for each ability that has a key of its own, with its slot.
pub fn pad_slots(actions: &[ActionView]) -> impl Iterator<Item = (PadAction, u32)> {
    PadAction::SLOTS.into_iter().zip(actions.iter().filter_map(|action| action.slot))
}

fn pad_bindings(pad: &gamepad::Frame, actions: &[ActionView]) -> Vec<(Button, Action)> {
    let fixed = [
        (PadAction::Fire, Action::Fire),
        (PadAction::Sprint, Action::Sprint),
        (PadAction::Interact, Action::Interact),
        (PadAction::Switch, Action::Switch),
        (PadAction::Ability, Action::Ability),
    ];
    let slots = pad_slots(actions).map(|(button, slot)| (button, Action::Slot(slot)));
    let buttons = fixed.into_iter().chain(slots).map(|(own, action)| (pad.settings.button(own), action));
    buttons.chain(Button::CROSS.into_iter().zip(Compass::ALL.map(Action::Walk))).filter(|_| pad.is_direct()).collect()
}

impl Keyboard {
    /// `has_controls` says that something lies over the room whose controls the keyboard has to reach.
    pub fn read(&mut self, ui: &Ui, keys: &Keys, actions: &[ActionView], has_controls: bool) -> Presses {
        if crate::focus::is_keyboard_taken(ui) {
            self.held.clear();
            self.sticks = Default::default();
            return Presses::default();
        }
        // The arrows, Tab and Space are the game's, and not for moving between the window's controls.
        if !has_controls {
            gamepad::set_use(ui.ctx(), gamepad::Use::Direct);
            ui.memory_mut(|memory| {
                memory.move_focus(FocusDirection::None);
                if let Some(id) = memory.focused() {
                    memory.surrender_focus(id);
                }
            });
        }
        let walks = [keys.up, keys.right, keys.down, keys.left].into_iter().zip(Compass::ALL.map(Action::Walk));
        let buttons = [
            (keys.fire, Action::Fire),
            (keys.sprint, Action::Sprint),
            (keys.interact, Action::Interact),
            (keys.switch, Action::Switch),
            (keys.ability, Action::Ability),
        ];
        let slots = actions.iter().filter_map(|action| Some((action.key?, Action::Slot(action.slot?))));
        let mut bound: Vec<_> = walks.chain(buttons).chain(slots).collect();
        // A game that has given one of these keys another use does without it for aiming.
        let aims =
            [keys.aim_up, keys.aim_right, keys.aim_down, keys.aim_left].into_iter().zip(Compass::ALL.map(Action::Aim));
        let is_free =
            |key: KeyName| bound.iter().all(|(taken, _)| *taken != key) && ![keys.pause, keys.restart].contains(&key);
        let (aims, has_bag_key): (Vec<_>, _) = (aims.filter(|(key, _)| is_free(*key)).collect(), is_free(keys.bag));
        bound.extend(aims);
        let (places, pad) = (crate::keys::held(ui.ctx()), gamepad::frame(ui.ctx()));
        let buttons = pad_bindings(&pad, actions);
        let of_pad = |down: &[Button]| Vec::from_iter(buttons.iter().filter(|it| down.contains(&it.0)).map(|it| it.1));
        self.sticks = if pad.is_direct() { pad.sticks } else { Default::default() };
        ui.input(|input| {
            let pressed: Vec<_> = input.events.iter().filter_map(crate::keys::fresh_press).collect();
            let is_newly_shifted = !std::mem::replace(&mut self.was_shifted, input.modifiers.shift) && self.was_shifted;
            let is = |name, down| key(name) == Some(down);
            let shifted = bound.iter().filter(|(name, _)| *name == KeyName::Shift && is_newly_shifted);
            let tapped = pressed.iter().flat_map(|down| bound.iter().filter(move |(name, _)| is(*name, *down)));
            let tapped = tapped.chain(shifted).map(|(_, action)| *action).chain(of_pad(&pad.pressed));
            for action in tapped.clone() {
                self.held.retain(|held| *held != action);
                self.held.push(action);
                if self.taps.len() < MOST_TAPS {
                    self.taps.push_back(action);
                }
            }
            let down = || {
                bound
                    .iter()
                    .filter(|(name, _)| is_down(input, &places, *name))
                    .map(|(_, action)| *action)
                    .chain(of_pad(&pad.held))
            };
            self.held.retain(|held| down().any(|action| action == *held));
            self.held.extend(down().filter(|action| !self.held.contains(action)).collect::<Vec<_>>());
            let was_pressed =
                |name| name == KeyName::Shift && is_newly_shifted || pressed.iter().any(|down| is(name, *down));
            Presses {
                pause: was_pressed(keys.pause) || pad.has_pressed(PadAction::Pause),
                restart: was_pressed(keys.restart),
                bag: has_bag_key && was_pressed(keys.bag) || pad.has_pressed(PadAction::Bag),
                interact: was_pressed(keys.interact) || pad.has_pressed(PadAction::Interact),
                any: tapped.count() > 0 || self.sticks != [Vec2::ZERO; 2],
            }
        })
    }

    /// What is pressed while time stands still is no press once it goes on.
    pub fn forget_taps(&mut self) {
        self.taps.clear();
        self.sent.retain(|action| *action != Action::Interact);
    }

    /// The controls of the next tick.
    pub fn controls(&mut self, arena: &ArenaView) -> Controls {
        let is_by_cells = arena.movement == Movement::Cells;
        let is_in_step = is_by_cells && arena.bodies.first().is_some_and(|hero| hero.goal.is_some());
        self.step_ticks = if is_in_step { self.step_ticks.saturating_add(1) } else { 0 };
        let mut now = self.held.clone();
        // Holding the key that dismissed someone does not address them again.
        if !self.sent.contains(&Action::Interact) {
            now.retain(|action| *action != Action::Interact);
        }
        match self.taps.front().copied() {
            // A tap waits for the step that is under way, so that it is a step of its own
            // and what follows it faces the right way.
            Some(Action::Walk(_)) if is_in_step && self.step_ticks < LONGEST_STEP_TICKS => {
                now.retain(|action| !self.taps.contains(action) || matches!(action, Action::Walk(_)))
            }
            // A button has to come up before it can go down again.
            Some(tap) if self.sent.contains(&tap) && !matches!(tap, Action::Walk(_)) => {
                now.retain(|action| *action != tap)
            }
            Some(_) => now.extend(self.taps.pop_front()),
            None => {}
        }
        let ways = now.iter().filter_map(|action| if let Action::Walk(way) = action { Some(way.step()) } else { None });
        // Cell by cell the latest key wins. Otherwise they add up.
        let walk = ways.fold([0, 0], |sum, step| if is_by_cells { step } else { [sum[0] + step[0], sum[1] + step[1]] });
        let mut controls = Controls::default().walking(walk.map(|part| part.signum() as i8));
        for action in &now {
            match action {
                Action::Aim(way) if is_by_cells => controls.aim = way.step().map(|part| part as i8),
                Action::Aim(way) => {
                    controls.aim = [0, 1].map(|axis| (controls.aim[axis] + way.step()[axis] as i8).signum())
                }
                Action::Slot(slot) => controls.slots |= 1 << slot,
                _ => {}
            }
        }
        let [walk, aim] = self.sticks.map(|stick| (stick != Vec2::ZERO).then(|| direction(stick)));
        (controls.walk, controls.aim) = (walk.unwrap_or(controls.walk), aim.unwrap_or(controls.aim));
        controls.fire = now.contains(&Action::Fire) || controls.aim != [0; 2];
        controls.sprint = now.contains(&Action::Sprint);
        controls.interact = now.contains(&Action::Interact);
        controls.switch = now.contains(&Action::Switch);
        controls.ability = now.contains(&Action::Ability);
        self.sent = now;
        controls
    }
}
