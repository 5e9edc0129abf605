//! The standard package. Each file declares some nodes and events, and adds them in `register`.

pub mod actors;
mod arithmetic;
mod asking;
mod board;
pub mod bodies;
pub mod cards;
mod control;
mod deck;
pub mod health;
mod history;
pub mod items;
mod lists;
mod logic;
pub mod moves;
pub mod mutations;
mod odds;
pub mod offers;
pub mod parts;
mod people;
pub mod play;
mod reacting;
pub mod relics;
pub mod renewal;
pub mod resources;
pub mod rooms;
pub mod runs;
pub mod scenes;
mod senses;
mod spoils;
pub mod statuses;
mod timing;
pub mod turns;
pub mod variables;
pub mod weapons;

use crate::packages::Package;
pub use logic::Comparison;

/// The order here is the order of the editor's pickers.
pub fn register(package: Package) -> Package {
    let files = [
        health::register,
        resources::register,
        statuses::register,
        cards::register,
        play::register,
        control::register,
        reacting::register,
        asking::register,
        timing::register,
        variables::register,
        actors::register,
        relics::register,
        items::register,
        deck::register,
        scenes::register,
        offers::register,
        odds::register,
        parts::register,
        mutations::register,
        runs::register,
        board::register,
        bodies::register,
        senses::register,
        weapons::register,
        rooms::register,
        spoils::register,
        turns::register,
        moves::register,
        people::register,
        lists::register,
        history::register,
        logic::register,
        arithmetic::register,
    ];
    files.into_iter().fold(package, |package, register| register(package))
}

/// What nearly every file of nodes uses.
mod prelude {
    pub use schemars::JsonSchema;
    pub use serde::Deserialize;

    pub use crate::Number;
    pub use crate::declare::fields::*;
    pub use crate::declare::{Kinds, RunParts};
    pub use crate::effects::*;
    pub use crate::packages::Package;
    pub use crate::world::EntityId;
}
