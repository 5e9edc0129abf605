//! What a hero grows by: levels, the ranks of relics and weapons, and equipment.

use super::super::prelude::*;
use crate::kernel::{levels, relics};
use crate::world::Class;

pub fn register(package: Package) -> Package {
    package.event(&levels::GAINED).step::<Wear>().number::<Level>().number::<Rank>().condition::<IsWorn>()
}

/// A hero's level, counted from 1. The game's settings say what levels cost.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's level", extend("kind" = "level", "category" = "Rooms", "icon" = "chevrons-up"))]
#[schemars(extend("sentence" = "{of's} level", "synonyms" = "experience xp"))]
struct Level {
    /// Who is asked about.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
}

impl NumberNode for Level {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let fighter = cx.first(self.of).and_then(|fighter| cx.world.fighter(fighter));
        (1 + fighter.map_or(0, |fighter| i64::from(fighter.levels))).into()
    }
}

/// The rank of a relic or a weapon, counted from 1. A projectile has the rank of what shot it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Its rank", extend("kind" = "rank", "category" = "Relics", "icon" = "chevrons-up"))]
#[schemars(extend("sentence" = "the rank of {of}", "synonyms" = "upgrade level tier"))]
struct Rank {
    /// The relic, weapon or projectile.
    #[schemars(extend("default" = { "kind": "this" }))]
    of: Thing,
}

impl NumberNode for Rank {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.first(self.of).map_or(0, |thing| cx.world.rank(thing)).into()
    }
}

/// Takes a piece of equipment out of the bag and puts it on, in place of whatever was worn in its slot.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Wear equipment", extend("kind" = "wear", "category" = "Relics", "icon" = "shirt"))]
#[schemars(extend("sentence" = "Wear {relic}", "synonyms" = "equip armour bag swap"))]
struct Wear {
    /// Which of your relics.
    relic: Ref<section::Relics>,
}

impl Step for Wear {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        if let Some(relic) = cx.me().and_then(|me| cx.world.owned(me, self.relic.id())) {
            relics::wear(cx, relic);
        }
        Flow::Done
    }
}

/// Whether someone has a relic, and it is not in their bag.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Wears a relic", extend("kind" = "wears", "category" = "Relics", "icon" = "shirt"))]
#[schemars(extend("sentence" = "{of} {of|wears|wear} {relic}", "synonyms" = "equipped has"))]
struct IsWorn {
    /// Which relic.
    relic: Ref<section::Relics>,
    /// Who is asked about.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
}

impl ConditionNode for IsWorn {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        let relics = cx.first(self.of).and_then(|fighter| cx.world.fighter(fighter)).map_or(&[][..], |it| &it.relics);
        let is_it =
            |relic: &EntityId| cx.world[*relic].entry == self.relic.id() && cx.world[*relic].class == Class::Relic;
        relics.iter().any(|relic| is_it(relic) && !cx.world[*relic].is_stowed)
    }
}
