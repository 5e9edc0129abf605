//! Nodes that ask how far a run has come. This file also registers the kernel's events that mark its course.

use crate::kernel::runs::{
    ACT_END, ACT_START, CHOSE, ENTERED, FREE_TRAVEL, OPENED, OPTION_ALLOWED, RUN_END, RUN_START, RUN_WON, UNLOCKED,
};

use crate::content::Tier;
use crate::document::Section;
use crate::nodes::prelude::*;

pub fn register(package: Package) -> Package {
    package
        .event(&RUN_START)
        .event(&ACT_START)
        .event(&ENTERED)
        .event(&OPENED)
        .event(&CHOSE)
        .event(&ACT_END)
        .event(&RUN_WON)
        .event(&RUN_END)
        .event(&UNLOCKED)
        .value(&FREE_TRAVEL)
        .value(&OPTION_ALLOWED)
        .number::<Floor>()
        .number::<ActFloor>()
        .number::<FloorsCleared>()
        .number::<Act>()
        .number::<PartySize>()
        .condition::<IsUnlocked>()
        .condition::<InFight>()
        .condition::<FightIs>()
        .condition::<BossIs>()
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
    #[schemars(extend("synonyms" = "depth"))]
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
    #[schemars(extend("sentence" = "the floors cleared"))]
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
    #[schemars(extend("sentence" = "the size of the party"))]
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

/// Whether the present fight, or else the last one on this floor, is an ordinary, an elite or a boss fight. One that is
/// played alone goes by the acts that list it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The fight is…", extend("kind" = "fight_is", "category" = "Run", "icon" = "swords", "tracks" = "tier"))]
#[schemars(extend("sentence" = "this is {tier} fight", "synonyms" = "elite boss ordinary"))]
struct FightIs {
    /// What it must have been started as.
    #[schemars(extend("start" = "elite"))]
    tier: Tier,
}

impl ConditionNode for FightIs {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        let (game, world) = (cx.game, cx.world);
        let listed = || {
            let encounter = world.progress.encounter.filter(|entry| game.encounter(*entry).is_some())?;
            let acts = || game.section(Section::Acts).filter_map(|act| game.act(act));
            let is_listed = |tier: &Tier| acts().any(|act| ids(act.encounters(*tier)).any(|it| it == encounter));
            Some([Tier::Boss, Tier::Elite].into_iter().find(is_listed).unwrap_or_default())
        };
        world.journey.tier.or_else(listed) == Some(self.tier)
    }
}

/// Whether the boss of this act is a certain encounter, or one with a certain tag. It holds only in an act that shows
/// its boss ahead.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The boss ahead is…", extend("kind" = "boss_is", "category" = "Run", "icon" = "crown"))]
#[schemars(extend("sentence" = "the boss of this act is {encounter}[? and {tag}]"))]
#[schemars(extend("variants" = ["encounter=default, tag=default => known"]))]
#[schemars(extend("typed" = [
    "encounter=default, tag=default => the boss of this act is known",
    "encounter=default => the boss of this act is {tag}",
]))]
struct BossIs {
    /// The encounter that it must be.
    #[schemars(extend("unset" = "known"))]
    encounter: Option<Ref<section::Encounters>>,
    /// The tag that its encounter must have.
    #[schemars(extend("label" = "With tag"))]
    tag: Option<Ref<section::Tags>>,
}

impl ConditionNode for BossIs {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.world.journey.boss.is_some_and(|boss| {
            self.encounter.is_none_or(|wanted| wanted.id() == boss)
                && self.tag.is_none_or(|tag| cx.game[boss].tags.contains(&tag.id()))
        })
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
