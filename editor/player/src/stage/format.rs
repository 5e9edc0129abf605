//! How large a layout's unit is on a screen, and which of the three forms of screen that is.

use egui::{Vec2, vec2};
use roguewright_engine::internal::skin::State;

use crate::subject::States;

/// The room in units that each form is scaled to have.
const WIDE: Vec2 = vec2(1260.0, 760.0);
const COMPACT: Vec2 = vec2(800.0, 380.0);
const UPRIGHT: Vec2 = vec2(400.0, 700.0);
/// The least room of the wide form, which it has if the player asks for a larger interface.
const LEAST_WIDE: Vec2 = vec2(1140.0, 680.0);
/// With a smaller unit than this, the wide form could not be read.
const LEAST_WIDE_UNIT: f32 = 0.58;
/// A screen that is narrower than this, against its height, is upright.
const UPRIGHT_ASPECT: f32 = 0.85;

#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// In points.
    pub unit: f32,
    pub states: States,
}

impl Format {
    /// The format of a screen of so many points. `zoom` is how much larger than usual the player wants things.
    pub fn fitting(size: Vec2, zoom: f32) -> Self {
        let fit = |room: Vec2| (size / room).min_elem().max(0.01);
        let of = |unit, state| Self { unit, states: States::default().with(state, true) };
        if size.x < size.y * UPRIGHT_ASPECT {
            return of(fit(UPRIGHT) * zoom.min(1.0), State::Upright);
        }
        // Points grow with the zoom, so a unit that is fitted to them has to be zoomed again.
        match fit(WIDE) * zoom {
            unit if unit < LEAST_WIDE_UNIT => of(fit(COMPACT) * zoom.min(1.0), State::Compact),
            unit if unit > fit(LEAST_WIDE) * 1.01 => of(unit.min(fit(COMPACT)), State::Compact),
            unit => Self { unit, states: States::default() },
        }
    }
}
