//! Sticks and buttons for fingers. They appear once the screen has been touched, for whatever the hero can do.
//!
//! A finger that lands anywhere else is the pointer's, and walks the hero there.

use egui::{Align2, Event, Pos2, Rect, Role, Sense, Stroke, TouchId, TouchPhase, Ui, Vec2, vec2};
use roguewright_engine::Controls;
use roguewright_engine::view::{ArenaView, CELL, Side};
use roguewright_ui::theme::{self, palette};
use roguewright_ui::{controls, paint};

use super::pointer::direction;
use crate::sprite::Sprite;
use crate::words::say;

// In points.
const STICK_RADIUS: f32 = 52.0;
const BUTTON_RADIUS: f32 = 27.0;
const MARGIN: f32 = 16.0;
/// A stick that is pushed less than this share of the way counts as let go.
const DEAD_ZONE: f32 = 0.22;
/// The button for talking appears when a friend is this near.
const TALKING_DISTANCE: i32 = 3 * CELL;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pad {
    Walk,
    /// It fires while it is touched, and aims when it is pushed.
    Aim,
    Interact,
    Switch,
    Ability,
    Slot(u32),
}

impl Pad {
    fn name(self, arena: &ArenaView) -> String {
        match self {
            Self::Walk => say("key-move"),
            Self::Aim => say("key-aim-keys"),
            Self::Interact => say("key-interact"),
            Self::Switch => say("key-switch"),
            Self::Ability => say("key-ability"),
            Self::Slot(slot) => {
                let action = arena.actions.iter().find(|action| action.slot == Some(slot));
                action.map(|action| action.appearance.name.clone()).unwrap_or_default()
            }
        }
    }

    fn radius(self) -> f32 {
        if matches!(self, Self::Walk | Self::Aim) { STICK_RADIUS } else { BUTTON_RADIUS }
    }
}

#[derive(Debug)]
struct Finger {
    id: TouchId,
    pad: Pad,
    /// The middle of its pad, and where the finger is now.
    middle: Pos2,
    at: Pos2,
    /// It is kept for one tick after it has been lifted, so that no tap is lost.
    is_lifted: bool,
}

#[derive(Debug, Default)]
pub struct Touch {
    /// The screen has been touched since a key was last pressed.
    is_in_use: bool,
    fingers: Vec<Finger>,
}

/// The pads that the hero has a use for, and where they are. Buttons stack up from the right stick, in columns.
fn pads(area: Rect, arena: &ArenaView) -> Vec<(Pad, Pos2)> {
    let inner = area.shrink(MARGIN);
    let mut pads = vec![(Pad::Walk, inner.left_bottom() + vec2(STICK_RADIUS, -STICK_RADIUS))];
    let has_aim = !arena.weapons.is_empty();
    pads.extend(has_aim.then_some((Pad::Aim, inner.right_bottom() - Vec2::splat(STICK_RADIUS))));
    let is_near_friend = arena.bodies.split_first().is_some_and(|(hero, others)| {
        others.iter().any(|body| body.side == Side::Heroes && (body.at - hero.at).is_within(TALKING_DISTANCE))
    });
    let fixed =
        [(arena.has_ability, Pad::Ability), (arena.weapons.len() > 1, Pad::Switch), (is_near_friend, Pad::Interact)];
    let slots = arena.actions.iter().filter_map(|action| action.slot).map(Pad::Slot);
    let buttons = slots.chain(fixed.into_iter().filter(|(is_of_use, _)| *is_of_use).map(|(_, pad)| pad));
    let pitch = 2.0 * BUTTON_RADIUS + 8.0;
    let first = inner.right_bottom()
        - Vec2::splat(BUTTON_RADIUS)
        - Vec2::Y * if has_aim { 2.0 * STICK_RADIUS + 10.0 } else { 0.0 };
    let rows = (((first.y - inner.top() - BUTTON_RADIUS) / pitch) as usize + 1).min(3);
    pads.extend(
        buttons
            .enumerate()
            .map(|(place, pad)| (pad, first - vec2((place / rows) as f32, (place % rows) as f32) * pitch)),
    );
    pads
}

impl Finger {
    /// How far its stick is pushed, up to a length of 1.
    fn push(&self) -> Vec2 {
        let push = (self.at - self.middle) / STICK_RADIUS;
        if push.length() > 1.0 { push.normalized() } else { push }
    }
}

impl Touch {
    /// Whether a finger is on a pad, or has just left one.
    pub fn is_busy(&self) -> bool {
        !self.fingers.is_empty()
    }

    pub fn read(&mut self, ui: &Ui, area: Rect, arena: &ArenaView, is_playing: bool) {
        let pads = pads(area, arena);
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Key { pressed: true, .. } => self.is_in_use = false,
                Event::Touch { id, phase: TouchPhase::Start, pos, .. } => {
                    let under = pads.iter().find(|(pad, middle)| middle.distance(pos) <= pad.radius() + 4.0);
                    let finger = |&(pad, middle)| Finger { id, pad, middle, at: pos, is_lifted: false };
                    self.fingers.extend(under.filter(|_| self.is_in_use && is_playing).map(finger));
                    self.is_in_use = true;
                }
                Event::Touch { id, phase, pos, .. } => {
                    for finger in self.fingers.iter_mut().filter(|finger| finger.id == id && !finger.is_lifted) {
                        (finger.at, finger.is_lifted) = (pos, phase != TouchPhase::Move);
                    }
                }
                _ => {}
            }
        }
        // Whatever has covered the room may have taken the lifting of a finger too.
        if !is_playing {
            self.fingers.clear();
        }
    }

    /// Adds the fingers' say to that of the keys.
    pub fn steer(&mut self, mut controls: Controls) -> Controls {
        for finger in &self.fingers {
            let pushed = Some(finger.push()).filter(|push| push.length() > DEAD_ZONE).map(direction);
            match finger.pad {
                Pad::Walk => controls.walk = pushed.unwrap_or(controls.walk),
                Pad::Aim => (controls.aim, controls.fire) = (pushed.unwrap_or(controls.aim), true),
                Pad::Interact => controls.interact = true,
                Pad::Switch => controls.switch = true,
                Pad::Ability => controls.ability = true,
                Pad::Slot(slot) => controls.slots |= 1 << slot,
            }
        }
        self.fingers.retain(|finger| !finger.is_lifted);
        controls
    }

    pub fn paint(&self, ui: &Ui, area: Rect, arena: &ArenaView) {
        let (painter, colors) = (&ui.painter_at(area), palette());
        for (pad, middle) in pads(area, arena).into_iter().filter(|_| self.is_in_use) {
            let bounds = Rect::from_center_size(middle, Vec2::splat(2.0 * pad.radius()));
            let response = ui.interact(bounds, ui.scope_id().with(format!("{pad:?}")), Sense::hover());
            controls::finish(ui, response, Role::Button, &pad.name(arena));
            let finger = self.fingers.iter().find(|finger| finger.pad == pad);
            let ink = colors.bright.gamma_multiply(if finger.is_some() { 0.9 } else { 0.55 });
            painter.circle(middle, pad.radius(), colors.hole.gamma_multiply(0.5), Stroke::new(2.0, ink));
            let knob = middle + finger.filter(|_| pad.radius() == STICK_RADIUS).map_or(Vec2::ZERO, Finger::push) * 30.0;
            let icon = match pad {
                Pad::Walk => "move",
                Pad::Aim => "crosshair",
                Pad::Interact => "message-circle",
                Pad::Switch => "repeat",
                Pad::Ability => "sparkles",
                Pad::Slot(slot) => {
                    let Some(action) = arena.actions.iter().find(|action| action.slot == Some(slot)) else { continue };
                    let mut painter = painter.clone();
                    painter.multiply_opacity(if action.is_ready { 1.0 } else { 0.3 });
                    Sprite::of(&action.appearance).paint(&painter, Rect::from_center_size(middle, Vec2::splat(34.0)));
                    ""
                }
            };
            let waiting =
                arena.actions.iter().find(|action| action.slot.map(Pad::Slot) == Some(pad) && action.wait > 0);
            if let Some(action) = waiting {
                let seconds = super::hud::seconds(action.wait).to_string();
                painter.text(middle, Align2::CENTER_CENTER, seconds, theme::bold(20.0), colors.bright);
            } else if !icon.is_empty() {
                paint::icon(painter, knob, icon, 26.0, ink);
            }
        }
    }
}
