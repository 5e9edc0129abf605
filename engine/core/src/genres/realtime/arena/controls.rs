//! What the player holds during one tick.

use crate::space::Point;

/// What the player holds during one tick of an arena. Keys, a pointer, touch and pads all fit.
///
/// A button counts as pressed in the first tick that it is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Controls {
    /// The way to go, with y growing southward. Only its direction counts.
    pub walk: [i8; 2],
    /// The way to face. With none, the hero faces the way that they go.
    pub aim: [i8; 2],
    pub fire: bool,
    pub sprint: bool,
    pub interact: bool,
    pub switch: bool,
    pub ability: bool,
    /// A bit for each ability with a key of its own, by its [`slot`](crate::view::ActionView::slot), lowest first.
    pub slots: u32,
}

impl Controls {
    /// How many abilities can have keys of their own at once.
    pub const SLOTS: u32 = 24;
    /// How many buttons there are besides those.
    const FIXED_BUTTONS: u32 = 5;

    #[must_use]
    pub fn walking(self, walk: [i8; 2]) -> Self {
        Self { walk, ..self }
    }

    /// The buttons as bits, with `fire` the lowest and the slots above the others.
    pub(crate) fn buttons(self) -> u32 {
        let held = [self.fire, self.sprint, self.interact, self.switch, self.ability];
        held.into_iter().rfold(self.slots % (1 << Self::SLOTS), |bits, is_held| bits << 1 | u32::from(is_held))
    }

    pub(crate) fn with_buttons(self, bits: u32) -> Self {
        let [fire, sprint, interact, switch, ability] = std::array::from_fn(|bit| bits >> bit & 1 == 1);
        Self {
            fire,
            sprint,
            interact,
            switch,
            ability,
            slots: (bits >> Self::FIXED_BUTTONS) % (1 << Self::SLOTS),
            ..self
        }
    }
}

impl Point {
    /// A stick's direction, scaled up so that it keeps its angle when it is given another length.
    pub(crate) fn of_stick([x, y]: [i8; 2]) -> Self {
        Self { x: i32::from(x) << 8, y: i32::from(y) << 8 }
    }
}
