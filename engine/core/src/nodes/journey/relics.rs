//! Gaining, losing and arranging relics.

use crate::kernel::relics::{CHANGED, GAINED};
use crate::nodes::prelude::*;
use crate::world::{Class, Presence};

pub fn register(package: Package) -> Package {
    package
        .event(&GAINED)
        .event(&CHANGED)
        .step::<GainRelic>()
        .step::<LoseRelics>()
        .step::<MoveRelic>()
        .things::<RelicsOf>()
}

/// Gives someone a relic, which a hero keeps for the rest of the run.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Gain a relic", extend("kind" = "gain_relic", "category" = "Relics", "icon" = "gem"))]
#[schemars(extend("sentence" = "{target} {target|gains|gain} {relic}"))]
#[schemars(extend("variants" = ["target=me => self"]))]
#[schemars(extend("typed" = ["target=me => Gain {relic}"]))]
struct GainRelic {
    /// Which relic.
    relic: Which<section::Relics>,
    /// Who gets it.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for GainRelic {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(relic) = cx.which(self.relic) else { return Flow::Done };
        for &target in cx.things(self.target).iter() {
            cx.raise(Event::new(&GAINED, target).with_topic(relic));
        }
        Flow::Done
    }
}

/// Takes relics away for good, as when one is used up.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Lose a relic", extend("kind" = "lose_relics", "category" = "Relics", "icon" = "gem"))]
#[schemars(extend("sentence" = "Lose {relics}", "synonyms" = "consume destroy remove"))]
struct LoseRelics {
    /// Which relics.
    relics: Relics,
}

impl Step for LoseRelics {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.relics).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &relic in cx.things(self.relics).iter() {
            if cx.world[relic].class == Class::Relic && cx.world[relic].presence == Presence::Here {
                cx.world.remove(relic);
                cx.announce(Event::new(&CHANGED, cx.world[relic].owner).with_thing(relic));
            }
        }
        Flow::Done
    }
}

/// Moves a relic within its owner's row. Relics work in the order of their slots.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Move a relic", extend("kind" = "move_relic", "category" = "Relics", "icon" = "arrow-right-left"))]
#[schemars(extend("sentence" = "Move {relic} to slot {slot}", "synonyms" = "reorder arrange"))]
struct MoveRelic {
    /// Which relic.
    #[schemars(extend("start" = { "kind": "first", "from": { "kind": "relics" } }))]
    relic: Relic,
    /// Its new place, counted from 1 at the left.
    slot: Amount,
}

impl Step for MoveRelic {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let (Some(relic), slot) = (cx.read().first(self.relic), cx.number(self.slot).floor()) else {
            return Flow::Done;
        };
        let Some(relics) = cx.world.fighter_mut(relic).map(|fighter| &mut fighter.relics) else { return Flow::Done };
        let Some(place) = relics.iter().position(|other| *other == relic) else { return Flow::Done };
        let new_place = slot.clamp(1, relics.len() as i64) as usize - 1;
        if new_place != place {
            relics.remove(place);
            relics.insert(new_place, relic);
            cx.announce(Event::new(&CHANGED, cx.world[relic].owner).with_thing(relic));
        }
        Flow::Done
    }
}

/// The relics that someone has, from left to right.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's relics", extend("kind" = "relics", "category" = "Relics", "icon" = "gem"))]
#[schemars(extend("gives" = "relics"))]
#[schemars(extend("sentence" = "{of's} relics"))]
struct RelicsOf {
    /// Who has them.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
}

impl ThingsNode for RelicsOf {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        out.extend(
            cx.first(self.of)
                .and_then(|fighter| cx.world.fighter(fighter))
                .into_iter()
                .flat_map(|fighter| fighter.relics.iter().copied()),
        );
    }
}
