//! The values that ease from frame to frame. One that a frame has not asked for is forgotten.

use std::collections::HashMap;

use egui::{Context, Id, Ui};

use crate::playback::Pace;

/// How long after each other the items of a list arrive, in seconds.
const STAGGER: f64 = 0.06;
/// The items after this many arrive together.
const MOST_STAGGERED: usize = 8;
/// How quickly an item goes to its place: all but 5% of the way takes three over this many seconds.
const STIFFNESS: f32 = 17.0;
/// Motion that means nothing is drawn this often in a second.
const IDLE_RATE: f32 = 30.0;

#[derive(Debug)]
pub struct Slot {
    pub values: [f32; 4],
    /// When it was first asked for, in seconds of egui's clock.
    pub since: f64,
    is_used: bool,
}

#[derive(Debug, Default)]
pub struct Memory {
    pub now: f64,
    slots: HashMap<Id, Slot>,
    /// The seconds since the last frame.
    step: f32,
    is_reduced: bool,
    /// Something is not where it is going yet.
    is_moving: bool,
    /// The clock of idle motion, which stands still while no one is watching.
    clock: f64,
    clock_runs: bool,
    clock_was_read: bool,
}

impl Memory {
    pub fn begin_frame(&mut self, ui: &Ui, pace: Pace, is_watched: bool) {
        (self.now, self.step) = ui.input(|input| (input.time, input.stable_dt.min(0.25)));
        self.is_reduced = pace.reduced_motion;
        self.clock_runs = is_watched && !pace.reduced_motion && ui.style().animation_time > 0.0;
        if self.clock_runs {
            self.clock += f64::from(ui.input(|input| input.unstable_dt.min(0.1)));
        }
    }

    /// Returns whether another frame is needed at once.
    pub fn end_frame(&mut self, ctx: &Context) -> bool {
        self.slots.retain(|_, slot| std::mem::take(&mut slot.is_used));
        if std::mem::take(&mut self.clock_was_read) && self.clock_runs {
            ctx.request_repaint_after_secs(1.0 / IDLE_RATE);
        }
        std::mem::take(&mut self.is_moving)
    }

    /// The time for motion that goes on for ever, in seconds.
    pub fn clock(&mut self) -> f64 {
        self.clock_was_read = true;
        self.clock
    }

    pub fn slot(&mut self, id: Id, at_first: [f32; 4]) -> &mut Slot {
        let slot = self.slots.entry(id).or_insert(Slot { values: at_first, since: self.now, is_used: true });
        slot.is_used = true;
        slot
    }

    /// Whether something has been asked about in every frame for so many seconds.
    pub fn has_lasted(&mut self, id: Id, seconds: f64) -> bool {
        let has_lasted = self.now > self.slot(id, [0.0; 4]).since + seconds;
        self.is_moving |= !has_lasted;
        has_lasted
    }

    /// Whether the item at this index of a list has only just appeared.
    pub fn is_arriving(&mut self, id: Id, index: usize) -> bool {
        !self.is_reduced && !self.has_lasted(id.with("arrival"), index.min(MOST_STAGGERED) as f64 * STAGGER)
    }

    /// A value that goes to `goal` at an even speed, by 1 in so many seconds.
    pub fn approach(&mut self, id: Id, goal: f32, seconds: f32) -> f32 {
        let reach = if self.is_reduced { f32::INFINITY } else { self.step / seconds.max(0.001) };
        let value = &mut self.slot(id, [goal; 4]).values[0];
        *value = if (goal - *value).abs() <= reach { goal } else { *value + reach.copysign(goal - *value) };
        let value = *value;
        self.is_moving |= value != goal;
        value
    }

    /// Values that go quickly toward their goals, and slow down as they get near.
    pub fn follow(&mut self, id: Id, goals: [f32; 4]) -> [f32; 4] {
        let share = if self.is_reduced { 1.0 } else { 1.0 - (-STIFFNESS * self.step).exp() };
        let values = &mut self.slot(id, goals).values;
        for (value, goal) in values.iter_mut().zip(goals) {
            *value += (goal - *value) * share;
            if (goal - *value).abs() < 0.002 + goal.abs() * 0.0005 {
                *value = goal;
            }
        }
        let values = *values;
        self.is_moving |= values != goals;
        values
    }
}
