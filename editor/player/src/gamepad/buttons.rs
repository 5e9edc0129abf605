//! A gamepad's buttons, what they are called, and what each of them does.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A button by its place, in the order of a browser's standard mapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Button {
    South, East, West, North,
    LeftBumper, RightBumper, LeftTrigger, RightTrigger,
    Select, Start, LeftStick, RightStick,
    Up, Down, Left, Right,
}

/// Whose marks a pad has on its buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Family {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

impl Family {
    /// By the number of its maker in the register of USB vendors.
    pub(super) fn of_vendor(vendor: u16) -> Self {
        match vendor {
            0x054c => Self::PlayStation,
            0x057e => Self::Nintendo,
            _ => Self::Xbox,
        }
    }
}

impl Button {
    #[rustfmt::skip]
    pub const ALL: [Self; 16] = [
        Self::South, Self::East, Self::West, Self::North,
        Self::LeftBumper, Self::RightBumper, Self::LeftTrigger, Self::RightTrigger,
        Self::Select, Self::Start, Self::LeftStick, Self::RightStick,
        Self::Up, Self::Down, Self::Left, Self::Right,
    ];
    /// The directional pad, clockwise from the top. It always moves, and cannot be bound.
    pub const CROSS: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// What stands for it in a sentence.
    pub fn name(self, family: Family) -> &'static str {
        let names = match family {
            Family::Xbox => ["Ⓐ", "Ⓑ", "Ⓧ", "Ⓨ", "LB", "RB", "LT", "RT", "View", "Menu", "LS", "RS"],
            Family::PlayStation => ["✗", "○", "□", "△", "L1", "R1", "L2", "R2", "Share", "Options", "L3", "R3"],
            Family::Nintendo => ["Ⓑ", "Ⓐ", "Ⓨ", "Ⓧ", "🄻", "🅁", "ZL", "ZR", "−", "+", "LS", "RS"],
        };
        names.into_iter().chain(["↑", "↓", "←", "→"]).nth(self as usize).unwrap_or_default()
    }
}

/// What a button can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum PadAction {
    Confirm, Back, EndTurn, Deck, Map, Log, Menu, Previous, Next,
    Fire, Interact, Ability, Switch, Sprint, Bag, Pause,
    Slot1, Slot2, Slot3, Slot4, Slot5,
}

impl PadAction {
    /// Each action with its usual button, and the id of the message that names it.
    pub(crate) const ALL: [(Self, Button, &str); 21] = [
        (Self::Confirm, Button::South, "pad-confirm"),
        (Self::Back, Button::East, "caption-back"),
        (Self::EndTurn, Button::West, "caption-end-turn"),
        (Self::Deck, Button::North, "pad-deck"),
        (Self::Map, Button::LeftTrigger, "pad-map"),
        (Self::Log, Button::RightTrigger, "caption-log"),
        (Self::Menu, Button::Start, "caption-menu"),
        (Self::Previous, Button::LeftBumper, "pad-previous"),
        (Self::Next, Button::RightBumper, "pad-next"),
        (Self::Fire, Button::RightTrigger, "key-fire"),
        (Self::Interact, Button::South, "key-interact"),
        (Self::Ability, Button::West, "key-ability"),
        (Self::Switch, Button::North, "key-switch"),
        (Self::Sprint, Button::LeftStick, "key-sprint"),
        (Self::Bag, Button::Select, "key-bag"),
        (Self::Pause, Button::Start, "key-pause"),
        (Self::Slot1, Button::East, "pad-slot"),
        (Self::Slot2, Button::RightBumper, "pad-slot"),
        (Self::Slot3, Button::LeftBumper, "pad-slot"),
        (Self::Slot4, Button::LeftTrigger, "pad-slot"),
        (Self::Slot5, Button::RightStick, "pad-slot"),
    ];
    /// For the abilities that have keys of their own, in the order in which the hero has them.
    pub(crate) const SLOTS: [Self; 5] = [Self::Slot1, Self::Slot2, Self::Slot3, Self::Slot4, Self::Slot5];

    /// Actions for rooms share their buttons with those for the other screens.
    pub(crate) fn is_for_rooms(self) -> bool {
        self >= Self::Fire
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PadSettings {
    /// A stick that is pushed less than so many percent of the way counts as let go.
    pub dead_zone: u8,
    /// The buttons that differ from the usual ones.
    pub buttons: BTreeMap<PadAction, Button>,
}

impl Default for PadSettings {
    fn default() -> Self {
        Self { dead_zone: 20, buttons: BTreeMap::new() }
    }
}

impl PadSettings {
    pub fn button(&self, action: PadAction) -> Button {
        self.buttons.get(&action).copied().unwrap_or(PadAction::ALL[action as usize].1)
    }

    /// Any action of the same screens that had the button takes the old one, so that none is left without.
    pub fn bind(&mut self, action: PadAction, button: Button) {
        let old = self.button(action);
        for (other, ..) in PadAction::ALL {
            if other.is_for_rooms() == action.is_for_rooms() && self.button(other) == button {
                self.buttons.insert(other, old);
            }
        }
        self.buttons.insert(action, button);
        self.buttons.retain(|action, button| PadAction::ALL[*action as usize].1 != *button);
    }
}
