//! Steps that bring fighters into a fight, take them out of it, or decide it.

use crate::genres::realtime::arena::placing::embody_near;
use crate::kernel::damage::raise_on;
use crate::kernel::fighters::{LEFT, Lifespan, SPAWNED, SUMMONED, move_in_line, prepare, set_health};
use crate::kernel::speech;
use crate::nodes::prelude::*;
use crate::space::units;
use crate::world::{Phase, Side, TurnStage};

pub fn register(package: Package) -> Package {
    package.event(&SUMMONED).event(&SPAWNED).event(&LEFT).step::<Summon>().step::<Leave>().step::<EndFight>()
}

/// Brings in someone who fights by themselves. Summoned during the heroes' turn they act this round, and otherwise the
/// next.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Summon", extend("kind" = "summon", "category" = "Fighters", "icon" = "user-plus"))]
#[schemars(extend("gives" = "result actors"))]
#[schemars(extend("sentence" = "Summon {amount} {enemy}[? with {health} health][? {ahead} {ahead|cell|cells} ahead]"))]
#[schemars(extend("synonyms" = "spawn minion ally split"))]
#[schemars(extend("variants" = ["amount=1 => one"]))]
#[schemars(extend("typed" = [
    "amount=1, cell=named => Summon {enemy} there[ with {health} health]",
    "amount=1 => Summon {enemy}[ with {health} health]",
    "Summon {amount} × {enemy}[ with {health} health]",
]))]
struct Summon {
    /// How many.
    #[schemars(extend("default" = 1))]
    amount: Amount,
    /// Who they are. They fight on the summoner's side.
    enemy: Which<section::Enemies>,
    /// Their starting and maximum health, in place of the usual.
    health: Option<Amount>,
    /// They fight against the summoner.
    #[schemars(extend("label" = "On the other side"))]
    hostile: bool,
    /// Their place in their side's line and turn order, counted from 1. As a rule they come last.
    #[schemars(extend("label" = "At a place in line"))]
    place: Option<Amount>,
    /// They act in this round even if the heroes' turn is over.
    #[schemars(extend("label" = "Act this round"))]
    acts_now: bool,
    /// Their lane, if there is a board. With no room there, no one comes.
    lane: Option<Amount>,
    /// Their cell, counted from 1 at the front.
    cell: Option<Amount>,
    /// In a room, how many cells ahead of the summoner they appear, or as near to that as there is a free cell.
    #[schemars(extend("default" = 0, "label" = "Cells ahead"))]
    ahead: Amount,
}

impl Step for Summon {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        cx.repeat(self.amount, |cx| {
            let Some(enemy) = cx.which(self.enemy).filter(|_| cx.has_room()) else { return };
            let side =
                if (cx.world.side(cx.me()) == Side::Heroes) != self.hostile { Side::Heroes } else { Side::Enemies };
            let health = self.health.map(|health| cx.amount(health));
            let [lane, cell] = [self.lane, self.cell].map(|given| given.map(|given| cx.number(given).floor()));
            let Some(cell) = cx.world.vacancy(cx.game, side, lane, cell) else { return };
            let fighter = cx.world.spawn_fighter(cx.game, enemy, side, cx.me());
            let ahead = units(cx.number(self.ahead));
            embody_near(cx, fighter, cx.me(), ahead);
            prepare(cx, fighter, Lifespan::Both);
            set_health(cx, fighter, health);
            if let Some(fighter) = cx.world.fighter_mut(fighter) {
                fighter.cell = cell;
            }
            let acts_this_round = matches!(
                cx.world.progress.phase,
                Phase::Plan | Phase::HeroesStart | Phase::HeroesAct | Phase::HeroesEnd
            ) || self.acts_now && cx.world.progress.phase == Phase::OthersAct;
            if acts_this_round && let Some(fighter) = cx.world.fighter_mut(fighter) {
                fighter.stage = TurnStage::Renew;
            }
            if let Some(place) = self.place {
                let place = cx.number(place).floor();
                move_in_line(cx, fighter, place);
            }
            speech::enter(cx, fighter);
            cx.announce(Event::new(&SUMMONED, fighter).by(cx.me()).with_topic(enemy).with_amount(1));
        })
    }
}

/// Takes enemies or summoned allies out of the fight. They do not die, so nothing answers a death.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Leave the fight", extend("kind" = "leave", "category" = "Fighters", "icon" = "log-out"))]
#[schemars(extend("synonyms" = "flee escape remove vanish"))]
#[schemars(extend("sentence" = "{target} {target|leaves|leave} the fight"))]
#[schemars(extend("variants" = ["target=me => self"]))]
#[schemars(extend("typed" = ["target=me => Leave the fight", "Remove {target} from the fight"]))]
struct Leave {
    /// Who leaves.
    #[schemars(extend("acts_on" = "self_acting", "default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for Leave {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        raise_on(cx, &LEFT, self.target, 0)
    }
}

/// Decides the fight once the present action has settled. If both are called for, defeat stands.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Win or lose the fight", extend("kind" = "end_fight", "category" = "Fighters", "icon" = "flag"))]
#[schemars(extend("synonyms" = "victory defeat end"))]
#[schemars(extend("sentence" = "The fight ends in {outcome}"))]
struct EndFight {
    /// How it ends, for the heroes.
    outcome: Ending,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Ending {
    /// The heroes win.
    Victory,
    /// The heroes lose.
    Defeat,
}

impl Step for EndFight {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let verdict = &mut cx.world.progress.verdict;
        *verdict = Some(self.outcome == Ending::Victory && *verdict != Some(false));
        cx.world.may_be_decided = true;
        Flow::Done
    }
}
