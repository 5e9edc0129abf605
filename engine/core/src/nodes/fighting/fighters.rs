//! Fighters entering and leaving a fight.

use crate::kernel::damage::raise_on;
use crate::kernel::fighters::{LEFT, Lifespan, SPAWNED, SUMMONED, prepare, set_health};
use crate::nodes::prelude::*;
use crate::world::{Phase, Side, TurnStage};

pub fn register(package: Package) -> Package {
    package.event(&SUMMONED).event(&SPAWNED).event(&LEFT).step::<Summon>().step::<Leave>().step::<EndFight>()
}

/// Brings in someone who fights by themselves. Summoned during the heroes' turn they act this round, and otherwise the next.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Summon", extend("kind" = "summon", "category" = "Fighters", "icon" = "user-plus", "gives" = "result actors"))]
#[schemars(extend("sentence" = "Summon {amount} {enemy}[? with {health} health][? {ahead} {ahead|cell|cells} ahead]", "synonyms" = "spawn minion ally split"))]
#[schemars(extend("text" = ["amount=1, cell=named => Summon {enemy} there[ with <{health} health>]", "amount=1 => Summon {enemy}[ with <{health} health>]", "Summon {amount} × {enemy}[ with <{health} health>]"]))]
struct Summon {
    /// How many.
    #[schemars(extend("default" = 1))]
    amount: Amount,
    /// Who they are. They fight on the summoner's side.
    enemy: Ref<section::Enemies>,
    /// Their starting and maximum health, in place of the usual.
    health: Option<Amount>,
    /// They fight against the summoner.
    #[schemars(extend("label" = "On the other side"))]
    hostile: bool,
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
            if !cx.has_room() {
                return;
            }
            let side =
                if (cx.world.side(cx.me()) == Side::Heroes) != self.hostile { Side::Heroes } else { Side::Enemies };
            let health = self.health.map(|health| cx.amount(health));
            let [lane, cell] = [self.lane, self.cell].map(|given| given.map(|given| cx.number(given).floor()));
            let Some(cell) = cx.world.vacancy(cx.game, side, lane, cell) else { return };
            let fighter = cx.world.spawn_fighter(cx.game, self.enemy.id(), side, cx.me());
            let ahead = crate::space::units(cx.number(self.ahead));
            crate::genres::realtime::arena::rooms::embody_near(cx, fighter, cx.me(), ahead);
            prepare(cx, fighter, Lifespan::Both);
            set_health(cx, fighter, health);
            cx.world.fighter_mut(fighter).into_iter().for_each(|fighter| fighter.cell = cell);
            let in_time = matches!(
                cx.world.progress.phase,
                Phase::Plan | Phase::HeroesStart | Phase::HeroesAct | Phase::HeroesEnd
            );
            if let Some(fighter) = cx.world.fighter_mut(fighter).filter(|_| in_time) {
                fighter.stage = TurnStage::Renew;
            }
            cx.announce(Event::new(&SUMMONED, fighter).by(cx.me()).with_topic(self.enemy.id()).with_amount(1));
        })
    }
}

/// Takes enemies or summoned allies out of the fight. They do not die, so nothing answers a death.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Leave the fight", extend("kind" = "leave", "category" = "Fighters", "icon" = "log-out", "synonyms" = "flee escape remove vanish"))]
#[schemars(extend("sentence" = "{target} {target|leaves|leave} the fight", "text" = ["target=me => Leave the fight", "Remove {target} from the fight"]))]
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
#[schemars(title = "Win or lose the fight", extend("kind" = "end_fight", "category" = "Fighters", "icon" = "flag", "synonyms" = "victory defeat end"))]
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
