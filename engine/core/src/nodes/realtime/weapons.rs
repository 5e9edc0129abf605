//! Weapons, and the keys of abilities.

use crate::kernel::weapons::{ABILITY_COOLDOWN, COOLDOWN, FIRED, GAINED, wielded};
use crate::nodes::prelude::*;
use crate::time::TICKS_PER_SECOND;

pub fn register(package: Package) -> Package {
    package
        .event(&GAINED)
        .event(&FIRED)
        .value(&COOLDOWN)
        .value(&ABILITY_COOLDOWN)
        .step::<GainWeapon>()
        .condition::<Wields>()
        .number::<Charge>()
}

/// Gives a hero a weapon, which they then wield, or its next rank.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Gain a weapon", extend("kind" = "gain_weapon", "category" = "Rooms", "icon" = "wand"))]
#[schemars(extend("sentence" = "{target} {target|gains|gain} {weapon}"))]
#[schemars(extend("variants" = ["target=me => self"]))]
#[schemars(extend("typed" = ["target=me => Gain {weapon}"]))]
struct GainWeapon {
    /// Which weapon.
    weapon: Ref<section::Weapons>,
    /// Who gets it.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for GainWeapon {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &hero in cx.things(self.target).iter() {
            cx.raise(Event::new(&GAINED, hero).with_topic(self.weapon.id()));
        }
        Flow::Done
    }
}

/// Whether a hero has a certain weapon in hand.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Wields a weapon", extend("kind" = "wields", "category" = "Rooms", "icon" = "wand"))]
#[schemars(extend("sentence" = "{of} {of|wields|wield} {weapon}"))]
struct Wields {
    /// Which weapon.
    weapon: Ref<section::Weapons>,
    /// Who is asked about.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
}

impl ConditionNode for Wields {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.first(self.of)
            .and_then(|hero| wielded(cx.game, cx.world, hero))
            .is_some_and(|weapon| cx.world[weapon].entry == self.weapon.id())
    }
}

/// In the steps of an ability with a key of its own, how long that has been down. It suits a charged shot.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Seconds held", extend("kind" = "seconds_held", "category" = "Rooms", "icon" = "battery-charging"))]
#[schemars(extend("sentence" = "the seconds held", "synonyms" = "charge key release"))]
struct Charge {}

impl NumberNode for Charge {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        (cx.world.arena.as_ref().map_or(0, |arena| i64::from(arena.charge)), i64::from(TICKS_PER_SECOND)).into()
    }
}
