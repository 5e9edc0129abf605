//! The events that mark the course of a run, and what can be asked about it.

use super::prelude::*;
use super::turns::moment;

pub fn register(package: Package) -> Package {
    let events = [&RUN_START, &ACT_START, &ENTERED, &CHOSE, &ACT_END, &RUN_WON, &RUN_END, &UNLOCKED];
    let package = events.into_iter().fold(package, Package::event).value(&FREE_TRAVEL);
    let package =
        package.number::<Floor>().number::<ActFloor>().number::<FloorsCleared>().number::<Act>().number::<PartySize>();
    package.condition::<IsUnlocked>().condition::<InFight>().condition::<InTutorial>()
}

pub static RUN_START: EventKind = moment(
    "run_start",
    "the run starts",
    "At the start of the run",
    "The heroes have their belongings, and have not set out yet.",
)
.during(RunParts::START)
.impersonal();

pub static ACT_START: EventKind =
    moment("act_start", "an act starts", "At the start of {what}", "A new map has been made.")
        .during(RunParts::MAP)
        .impersonal()
        .with_topic("acts")
        .heads("{what}");

pub static ENTERED: EventKind = moment(
    "place_entered",
    "a place is entered",
    "When you enter {what}",
    "The heroes arrive at a stop, before anything happens there. The amount is its floor.",
)
.during(RunParts::MAP)
.impersonal()
.with_topic("places")
.with_amount()
.heads("Floor {amount}: {what}");

pub static CHOSE: EventKind = EventKind::new(
    "option_chosen",
    "choose an option in {what}",
    "An option or a service has been paid for, and its steps are about to run.",
)
.with_topic("events")
.only_to(Kinds::HERO)
.during(RunParts::SCENE)
.only_triggers()
.heads("{subject} {subject|chooses|choose} “{move}”");

pub static ACT_END: EventKind =
    moment("act_end", "an act ends", "At the end of {what}", "The last stop of a map has been left behind.")
        .during(RunParts::MAP.union(RunParts::ROOM))
        .impersonal()
        .with_topic("acts");

pub static RUN_WON: EventKind =
    moment("run_won", "the run is won", "When the run is won", "The heroes have come to the end.").impersonal();

pub static RUN_END: EventKind = moment(
    "run_end",
    "the run ends",
    "At the end of the run",
    "The run is won or lost. Unlocks are earned after this.",
)
.impersonal();

pub static UNLOCKED: EventKind = moment(
    "unlocked",
    "an unlock is earned",
    "When you earn {what}",
    "An unlock's condition holds at the end of a run.",
)
.impersonal()
.with_topic("progression")
.logs("Unlocked: {what}");

pub static FREE_TRAVEL: ValueKind = ValueKind::new(
    "free_travel",
    "whether paths can be ignored",
    "whether {who} can travel to any stop on the next floor",
    "0 as a rule. Set it to 1 to allow any stop on the next floor. A limit is counted only where no path leads there.",
)
.of_heroes()
.during(RunParts::MAP);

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
    #[schemars(title = "The floor", extend("kind" = "floor", "icon" = "route", "sentence" = "the floor", "each" = "floor reached", "synonyms" = "depth"))]
    Floor |world| world.journey.floor
}

count! {
    /// The floor of the present map, counted from 1.
    #[schemars(title = "The floor in this act", extend("kind" = "act_floor", "icon" = "route", "sentence" = "the floor in this act"))]
    ActFloor |world| world.journey.trail.len() as u32
}

count! {
    /// How many stops have been left behind in the whole run.
    #[schemars(title = "Floors cleared", extend("kind" = "floors_cleared", "icon" = "route", "sentence" = "the floors cleared", "each" = "floor cleared"))]
    FloorsCleared |world| world.journey.floors_cleared
}

count! {
    /// Which act it is, counted from 1.
    #[schemars(title = "The act number", extend("kind" = "act", "icon" = "flag", "sentence" = "the act number"))]
    Act |world| world.journey.act_number
}

count! {
    /// How many heroes the run has, the fallen included.
    #[schemars(title = "The size of the party", extend("kind" = "party_size", "icon" = "users", "sentence" = "the size of the party", "each" = "hero"))]
    PartySize |world| world.piles.len() as u32
}

/// Whether the player has earned an unlock.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Is unlocked", extend("kind" = "is_unlocked", "category" = "Run", "icon" = "trophy", "sentence" = "{unlock} is earned"))]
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
#[schemars(title = "In a fight", extend("kind" = "in_fight", "category" = "Run", "icon" = "swords", "sentence" = "you are in a fight"))]
struct InFight {}

impl ConditionNode for InFight {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.world.is_in_fight()
    }
}

/// Whether the run is a tutorial, which you may not want to count toward unlocks.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "In a tutorial", extend("kind" = "in_tutorial", "category" = "Run", "icon" = "graduation-cap", "sentence" = "this is a tutorial"))]
struct InTutorial {}

impl ConditionNode for InTutorial {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.spend(cx.world.entities.len() / 64)
            && cx.world.settings().any(|setting| cx.game.tutorial(cx.world[setting].entry).is_some())
    }
}
