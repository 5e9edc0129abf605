//! Nodes that ask how far a run has come. This file also registers the kernel's events that mark its course.

use crate::kernel::runs::{ACT_END, ACT_START, CHOSE, ENTERED, FREE_TRAVEL, RUN_END, RUN_START, RUN_WON, UNLOCKED};

use crate::nodes::prelude::*;

pub fn register(package: Package) -> Package {
    package
        .event(&RUN_START)
        .event(&ACT_START)
        .event(&ENTERED)
        .event(&CHOSE)
        .event(&ACT_END)
        .event(&RUN_WON)
        .event(&RUN_END)
        .event(&UNLOCKED)
        .value(&FREE_TRAVEL)
        .number::<Floor>()
        .number::<ActFloor>()
        .number::<FloorsCleared>()
        .number::<Act>()
        .number::<PartySize>()
        .condition::<IsUnlocked>()
        .condition::<InFight>()
        .condition::<InTutorial>()
}

/// Declares a number that is read off the world.
macro_rules! count {
    ($(#[$meta:meta])* $name:ident |$world:ident| $value:expr) => {
        #[derive(Deserialize, JsonSchema)]
        $(#[$meta])*
        #[schemars(extend("category" = "Run"))]
        struct $name {}

        impl NumberNode for $name {
            fn read(&self, cx: &mut Reader<'_>) -> Number {
                let $world = cx.world;
                i64::from($value).into()
            }
        }
    };
}

count! {
    /// How many stops have been entered in the whole run, this one included.
    #[schemars(title = "The floor", extend("kind" = "floor", "icon" = "route", "sentence" = "the floor"))]
    #[schemars(extend("each" = "floor reached", "synonyms" = "depth"))]
    Floor |world| world.journey.floor
}

count! {
    /// The floor of the present map, counted from 1.
    #[schemars(title = "The floor in this act", extend("kind" = "act_floor", "icon" = "route"))]
    #[schemars(extend("sentence" = "the floor in this act"))]
    ActFloor |world| world.journey.trail.len() as u32
}

count! {
    /// How many stops have been left behind in the whole run.
    #[schemars(title = "Floors cleared", extend("kind" = "floors_cleared", "icon" = "route"))]
    #[schemars(extend("sentence" = "the floors cleared", "each" = "floor cleared"))]
    FloorsCleared |world| world.journey.floors_cleared
}

count! {
    /// Which act it is, counted from 1.
    #[schemars(title = "The act number", extend("kind" = "act", "icon" = "flag", "sentence" = "the act number"))]
    Act |world| world.journey.act_number
}

count! {
    /// How many heroes the run has, the fallen included.
    #[schemars(title = "The size of the party", extend("kind" = "party_size", "icon" = "users"))]
    #[schemars(extend("sentence" = "the size of the party", "each" = "hero"))]
    PartySize |world| world.hero_count() as u32
}

/// Whether the player has earned an unlock.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Is unlocked", extend("kind" = "is_unlocked", "category" = "Run", "icon" = "trophy"))]
#[schemars(extend("sentence" = "{unlock} is earned"))]
struct IsUnlocked {
    /// Which unlock.
    unlock: Ref<section::Unlocks>,
}

impl ConditionNode for IsUnlocked {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        !cx.world.journey.locked.contains(&self.unlock.id())
    }
}

/// Whether the heroes are in a fight, and not on the map or in a scene.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "In a fight", extend("kind" = "in_fight", "category" = "Run", "icon" = "swords"))]
#[schemars(extend("sentence" = "you are in a fight"))]
struct InFight {}

impl ConditionNode for InFight {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.world.is_in_fight()
    }
}

/// Whether the run is a tutorial, which you may not want to count toward unlocks.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "In a tutorial", extend("kind" = "in_tutorial", "category" = "Run", "icon" = "graduation-cap"))]
#[schemars(extend("sentence" = "this is a tutorial"))]
struct InTutorial {}

impl ConditionNode for InTutorial {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.spend(cx.world.entities.len() / SCANNED_PER_STEP)
            && cx.world.settings().any(|setting| cx.game.tutorial(cx.world[setting].entry).is_some())
    }
}
