//! Fighters entering and leaving a fight.

use super::health::raise_on;
use super::prelude::*;
use super::statuses::add_stacks;
use crate::content::Renewal;
use crate::world::{Class, Phase, Pool, Side, Stream, TurnStage};

pub fn register(package: Package) -> Package {
    package.event(&SUMMONED).event(&SPAWNED).event(&LEFT).step::<Summon>().step::<Leave>().step::<EndFight>()
}

/// What of an actor is set up: a hero's lasting things once, and the rest for each fight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stretch {
    Run,
    Fight,
    Both,
}

impl Stretch {
    fn covers(self, lasts_the_run: bool) -> bool {
        self == Self::Both || lasts_the_run == (self == Self::Run)
    }
}

/// Gives an actor the resources and statuses that they start with.
pub fn prepare(cx: &mut Exec<'_>, actor: EntityId, stretch: Stretch) {
    let game = cx.game;
    let Some(body) = game.body(cx.world[actor].entry) else { return };

    for (resource, declared) in
        game.resource_ids().zip(&game.resources).filter(|(_, declared)| stretch.covers(declared.is_kept()))
    {
        let given = body.resources.0.iter().find(|(given, _)| given.id() == resource).map(|(_, amount)| *amount);
        let max = match given {
            _ if game.health == Some(resource) => roll(cx, actor, body.health).max(1),
            Some(amount) => roll(cx, actor, amount).max(0),
            None => 0,
        };
        // The heroes' side has its turn before any enemy could test the Block that it starts with.
        let is_early = declared.each_turn == Renewal::Clear
            && cx.world.arena.is_none()
            && [cx.world.side(Some(actor)), cx.world.progress.active_side] == [Side::Heroes; 2];
        if let Some(pool) = cx.world.pool_mut(game, actor, resource) {
            // What builds up gets its first share when the first turn starts.
            let now = if declared.each_turn == Renewal::Add { 0 } else { max };
            *pool = Pool { resource, now, max, early: if is_early { super::renewal::saturated(now) } else { 0 } };
        }
    }
    give_statuses(cx, actor, &body.statuses, stretch);
    if stretch == Stretch::Fight {
        for mutation in cx.world.belongings(actor, Class::Mutation).collect::<crate::world::Entities>() {
            game.mutation(cx.world[mutation].entry)
                .into_iter()
                .for_each(|mutation| give_statuses(cx, actor, &mutation.statuses, stretch));
        }
    }
}

pub fn give_statuses(cx: &mut Exec<'_>, actor: EntityId, statuses: &Per<section::Statuses, Amount>, stretch: Stretch) {
    for &(status, stacks) in &statuses.0 {
        if cx.game.status(status.id()).is_some_and(|status| stretch.covers(status.lasting)) {
            let stacks = roll(cx, actor, stacks);
            add_stacks(cx, actor, status.id(), stacks, Some(actor));
        }
    }
}

/// Reads one of the numbers that an actor starts with.
pub fn roll(cx: &mut Exec<'_>, actor: EntityId, amount: Amount) -> i64 {
    cx.read_as(Env::of(actor, Some(actor)), Stream::Spawns).number(amount).floor()
}

/// Gives a newcomer this starting and maximum health in place of the usual, if there is one.
pub fn set_health(cx: &mut Exec<'_>, actor: EntityId, health: Option<i64>) {
    if let Some((health, pool)) = health
        .zip(cx.game.health)
        .and_then(|(health, id)| Some((health.max(1), cx.world.pool_mut(cx.game, actor, id)?)))
    {
        (pool.now, pool.max) = (health, health);
    }
}

static SUMMONED: EventKind =
    EventKind::new("summoned", "be summoned", "A fighter has joined in the middle of a fight.")
        .seen_by_source("summon", "summon someone")
        .with_source("the summoner")
        .of_newcomer(Kinds::STATUS)
        .only_to(Kinds::SELF_ACTING)
        .with_topic("enemies")
        .only_triggers()
        .logs("{subject} joins the fight");

pub static SPAWNED: EventKind =
    EventKind::new("spawned", "spawn", "An enemy appears in a room where enemies spawn, or is scattered in a cave.")
        .with_topic("enemies")
        .only_to(Kinds::FOE)
        .of_newcomer(Kinds::STATUS.union(Kinds::MUTATION))
        .only_triggers()
        .in_rooms();

static LEFT: EventKind = EventKind::new("left", "leave the fight", "A fighter flees or is removed, without dying.")
    .with_source("whoever caused it")
    .heard_by_fallen()
    .only_to(Kinds::SELF_ACTING)
    .with_origins(Kinds::BELONGINGS)
    .logs("{subject} {subject|leaves|leave} the fight")
    .lands(|cx, event| {
        match event.subject.filter(|actor| !cx.world.is_hero(*actor) && cx.world.line.contains(actor)) {
            Some(actor) => {
                cx.world.remove(actor);
                Landing::Happened
            }
            None => Landing::Nothing,
        }
    });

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
            let actor = cx.world.spawn_actor(cx.game, self.enemy.id(), side, cx.me());
            let ahead = crate::world::units(cx.number(self.ahead));
            crate::arena::rooms::embody_near(cx, actor, cx.me(), ahead);
            prepare(cx, actor, Stretch::Both);
            set_health(cx, actor, health);
            cx.world.actor_mut(actor).into_iter().for_each(|actor| actor.cell = cell);
            let in_time = matches!(
                cx.world.progress.phase,
                Phase::Plan | Phase::HeroesStart | Phase::HeroesAct | Phase::HeroesEnd
            );
            if let Some(actor) = cx.world.actor_mut(actor).filter(|_| in_time) {
                actor.stage = TurnStage::Renew;
            }
            cx.announce(Event::new(&SUMMONED, actor).by(cx.me()).with_topic(self.enemy.id()).with_amount(1));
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
