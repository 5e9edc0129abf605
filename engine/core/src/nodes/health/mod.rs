//! Damage, healing and death.

mod hit;

use self::hit::Hit;
use super::prelude::*;
use crate::world::{Class, Pool};

pub fn register(package: Package) -> Package {
    let events =
        [&ATTACKED, &DAMAGED, &TARGETED, &UNBLOCKED, &LOSING_HEALTH, &LETHAL, &HEALTH_LOST, &DEATH, &HEALED, &REVIVED];
    let values = [&ATTACK_DEALT, &ATTACK_TAKEN, &DAMAGE_DEALT, &DAMAGE_TAKEN, &HEALING];
    let package = values.into_iter().fold(events.into_iter().fold(package, Package::event), Package::value);
    package.step::<Damage>().step::<LoseHealth>().step::<Heal>().step::<Kill>().step::<Revive>()
}

const fn hit(id: &'static str, phrase: &'static str, help: &'static str) -> EventKind {
    EventKind::new(id, phrase, help)
        .with_amount()
        .with_source("the attacker")
        .with_card()
        .with_origins(Kinds::BELONGINGS)
        .of_damage()
}

pub static TARGETED: EventKind = hit(
    "targeted",
    "be the target of damage",
    "Damage is aimed at someone, before any modifier. This is the moment to redirect it.",
)
.only_interceptors()
.lands(|cx, event| {
    if health(cx, event).is_none() {
        return Landing::Nothing;
    }
    let base = event.amount.into();
    if event.attack {
        event.amount = cx.modify(base, &[&ATTACK_DEALT, &ATTACK_TAKEN, &DAMAGE_DEALT, &DAMAGE_TAKEN], event);
        cx.hasten(event, [&TARGETED, &ATTACKED], event.amount, strike)
    } else {
        event.amount = cx.modify(base, &[&DAMAGE_DEALT, &DAMAGE_TAKEN], event);
        Landing::Then(&DAMAGED)
    }
});

static ATTACKED: EventKind = hit("attacked", "be attacked", "One hit of an attack lands, even if it is fully blocked.")
    .seen_by_source("attack", "attack")
    .lands(strike);

#[inline(always)]
fn strike(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    cx.hasten(event, [&ATTACKED, &DAMAGED], event.amount, absorb)
}

pub static DAMAGED: EventKind =
    hit("damaged", "take damage", "Damage of any kind lands, after modifiers and before block absorbs it.")
        .seen_by_source("deal_damage", "deal damage")
        .logs("{subject} {subject|takes|take} {amount} damage")
        .lands(absorb);

#[inline(always)]
fn absorb(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    let game = cx.game;
    let Some(actor) = standing_subject(cx, event).filter(|_| game.health.is_some()) else {
        return Landing::Nothing;
    };
    if event.amount <= 0 {
        // No trigger answers it, but the log and previews still show the 0.
        cx.note(|| Traced::Happened(*event));
        return Landing::Nothing;
    }
    let left = soak_up(game, &mut actor.pools, event.amount);
    event.absorbed = event.amount - left;
    if left > 0 { cx.hasten(event, [&DAMAGED, &UNBLOCKED], left, get_through) } else { Landing::Happened }
}

/// Returns what is left of the damage.
#[inline(always)]
fn soak_up(game: &crate::game::Compiled, pools: &mut [Pool], mut damage: i64) -> i64 {
    for &index in &game.absorbing {
        let pool = &mut pools[index];
        let absorbed = pool.now.min(damage).max(0);
        pool.now -= absorbed;
        damage -= absorbed;
    }
    damage
}

static UNBLOCKED: EventKind =
    hit("unblocked", "take unblocked damage", "Some damage is left after block has absorbed what it can.")
        .seen_by_source("deal_unblocked", "deal unblocked damage")
        .lands(get_through);

#[inline(always)]
fn get_through(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    if event.amount > 0 {
        cx.hasten(event, [&UNBLOCKED, &LOSING_HEALTH], event.amount, threaten)
    } else {
        Landing::Nothing
    }
}

pub static LOSING_HEALTH: EventKind =
    hit("losing_health", "lose health", "Health is about to be lost, to damage or to anything else.")
        .only_interceptors()
        .lands(threaten);

#[inline(always)]
fn threaten(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    match health(cx, event) {
        _ if event.amount <= 0 => Landing::Nothing,
        Some(health) if event.amount >= health.now => Landing::Then(&LETHAL),
        Some(_) => cx.hasten(event, [&LOSING_HEALTH, &HEALTH_LOST], event.amount, wound),
        None => Landing::Nothing,
    }
}

static LETHAL: EventKind =
    hit("lethal", "lose the last health", "A loss of health is about to be fatal. Cancel it to cheat death.")
        .only_interceptors()
        .lands(|_, _| Landing::Then(&HEALTH_LOST));

pub static HEALTH_LOST: EventKind =
    hit("health_lost", "lose health", "Health has been lost, to damage or to anything else.")
        .only_triggers()
        .logs("{subject} {subject|loses|lose} {amount} health")
        .lands(wound);

#[inline(always)]
fn wound(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    let forecast = cx.forecast;
    let Some(health) = health(cx, event).filter(|_| event.amount > 0) else { return Landing::Nothing };
    event.lost = event.amount.min(health.now).max(0);
    event.left_over = event.amount - event.lost;
    event.amount = event.lost;
    health.now -= event.lost;
    if health.now > 0 || forecast { Landing::Happened } else { Landing::Then(&DEATH) }
}

pub static DEATH: EventKind = hit("death", "die", "Someone has fallen. Their own rules still answer this.")
    .seen_by_source("kill", "kill someone")
    .heard_by_fallen()
    .only_triggers()
    .logs("{subject} {subject|falls|fall}")
    .lands(|cx, event| {
        let Some(health) = health(cx, event) else { return Landing::Nothing };
        health.now = 0;
        event.killed = true;
        event.subject.into_iter().for_each(|subject| cx.world.set_fallen(subject, true));
        if let Some(fallen) = event.subject.filter(|_| cx.game.has_spoils) {
            super::spoils::give_up(cx, fallen);
        }
        Landing::Happened
    });

pub static HEALED: EventKind = EventKind::new("healed", "heal", "Health is regained, up to its maximum.")
    .with_amount()
    .with_source("the healer")
    .with_origins(Kinds::BELONGINGS)
    .logs("{subject} {subject|heals|heal} {amount}")
    .lands(|cx, event| {
        let amount = cx.modify(event.amount.into(), &[&HEALING], event);
        let Some(health) = health(cx, event) else { return Landing::Nothing };
        event.amount = amount.min(health.max.saturating_sub(health.now)).max(0);
        event.left_over = amount - event.amount;
        health.now += event.amount;
        if event.amount > 0 { Landing::Happened } else { Landing::Nothing }
    });

static REVIVED: EventKind = EventKind::new("revived", "be revived", "Someone who had fallen stands again.")
    .with_amount()
    .with_source("the reviver")
    .heard_by_fallen()
    .with_origins(Kinds::BELONGINGS)
    .logs("{subject} {subject|rises|rise} with {amount} health")
    .lands(|cx, event| {
        let in_fight = |subject: &EntityId| cx.world.is_fallen(*subject) && cx.world.line.contains(subject);
        let Some(subject) = event.subject.filter(in_fight) else { return Landing::Nothing };
        cx.world.set_fallen(subject, false);
        if let Some(health) = health(cx, event) {
            health.now = event.amount.min(health.max).max(1);
            event.amount = health.now;
        }
        Landing::Happened
    });

static ATTACK_DEALT: ValueKind = ValueKind::new(
    "attack_dealt",
    "attack damage dealt",
    "the attack damage {who} {who|deals|deal}",
    "Each hit of an attack, as the attacker makes it.",
)
.read_for(&TARGETED)
.of_source();
static ATTACK_TAKEN: ValueKind = ValueKind::new(
    "attack_taken",
    "attack damage taken",
    "the attack damage {who} {who|takes|take}",
    "Each hit of an attack, as its target takes it.",
)
.read_for(&TARGETED);
static DAMAGE_DEALT: ValueKind = ValueKind::new(
    "damage_dealt",
    "all damage dealt",
    "all damage {who} {who|deals|deal}",
    "Damage of any kind, as its source deals it.",
)
.read_for(&TARGETED)
.of_source();
static DAMAGE_TAKEN: ValueKind = ValueKind::new(
    "damage_taken",
    "all damage taken",
    "all damage {who} {who|takes|take}",
    "Damage of any kind, as its target takes it.",
)
.read_for(&TARGETED);
static HEALING: ValueKind =
    ValueKind::new("healing", "healing received", "the healing {who} {who|receives|receive}", "Health regained.")
        .read_for(&HEALED);

/// The health of the event's subject, if they are standing.
#[inline(always)]
fn health<'a>(cx: &'a mut Exec<'_>, event: &Event) -> Option<&'a mut Pool> {
    let index = cx.game.resource_index(cx.game.health?);
    standing_subject(cx, event)?.pools.get_mut(index)
}

#[inline(always)]
fn standing_subject<'a>(cx: &'a mut Exec<'_>, event: &Event) -> Option<&'a mut crate::world::Actor> {
    cx.world.actor_mut(event.subject?).filter(|actor| !actor.fallen)
}

/// Raises an event with the same amount for each of some fighters.
pub fn raise_on(cx: &mut Exec<'_>, kind: &'static EventKind, targets: Actors, amount: i64) -> Flow {
    for &target in cx.things(targets).iter() {
        cx.raise(cx.caused(Event::new(kind, target)).with_amount(amount));
    }
    Flow::Done
}

/// Hurts someone. Modifiers change the amount, block absorbs what it can, and the rest is lost as health.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Deal damage", extend("kind" = "damage", "category" = "Health", "icon" = "sword", "gives" = "result actors"))]
#[schemars(extend("sentence" = "Deal {amount} damage to {target}[? {times} {times|time|times}]", "synonyms" = "hit attack hurt strike"))]
#[schemars(extend("text" = [
    "times=stacks => Deal <{amount}[ {tag}] damage>[ to {target}], once for each stack", "times=2 => Deal <{amount}[ {tag}] damage>[ to {target}] twice",
    "Deal <{amount}[ {tag}] damage>[ to {target}][ {times} times]",
]))]
struct Damage {
    /// How much, before modifiers.
    #[schemars(extend("start" = 6, "sway" = "hurts"))]
    amount: Amount,
    /// Who is hurt.
    #[schemars(extend("default" = { "kind": "chosen" }))]
    target: Actors,
    /// How many hits there are. Each is worked out afresh, and its triggers finish before the next.
    #[schemars(extend("default" = 1, "label" = "Number of hits", "sway" = "hurts"))]
    times: Amount,
    /// Whether it is an attack, which modifiers and triggers can tell from other damage.
    #[schemars(extend("label" = "Counts as"))]
    style: Style,
    /// A kind of damage, such as fire, that rules can ask about.
    #[schemars(extend("label" = "Tagged"))]
    tag: Option<Ref<section::Tags>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Style {
    /// Damage from a card, move or ability is an attack. Damage from a trigger is not.
    #[schemars(title = "usual")]
    Usual,
    /// It is an attack wherever it comes from.
    #[schemars(title = "an attack")]
    Attack,
    /// It is no attack wherever it comes from.
    #[schemars(title = "no attack")]
    Plain,
}

impl Step for Damage {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        cx.repeat(self.times, |cx| {
            let amount = cx.amount(self.amount);
            let attack = self.style == Style::Attack || self.style == Style::Usual && cx.env().own_action;
            let hit = Hit { amount, attack, tag: self.tag.map(Ref::id) };
            cx.with_each(self.target, |cx, target| hit.deal(cx, target));
        })
    }
}

/// Takes health away directly. Block does not absorb it, and damage modifiers leave it alone.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Lose health", extend("kind" = "lose_health", "category" = "Health", "icon" = "heart-crack", "gives" = "result actors"))]
#[schemars(extend("sentence" = "{target} {target|loses|lose} {amount} health", "synonyms" = "poison bleed pierce hp"))]
#[schemars(extend("text" = ["target=me, voice=player => Lose <{amount} health>", "{target} {target|loses|lose} <{amount} health>"]))]
struct LoseHealth {
    /// How much.
    #[schemars(extend("start" = 3, "sway" = "hurts"))]
    amount: Amount,
    /// Who loses it.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for LoseHealth {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let amount = cx.amount(self.amount);
        raise_on(cx, &LOSING_HEALTH, self.target, amount)
    }
}

/// Gives health back, up to its maximum. It does not raise the fallen.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Heal", extend("kind" = "heal", "category" = "Health", "icon" = "heart-plus", "gives" = "result actors"))]
#[schemars(extend("sentence" = "{target} {target|heals|heal} {amount} health", "synonyms" = "cure restore regenerate hp"))]
#[schemars(extend("text" = ["target=me, amount=result => Heal by {amount}", "target=me, amount=multiply, amount.right=below_one => Heal by {amount}", "target=me => Heal <{amount} health>", "Restore <{amount} health> to {target}"]))]
struct Heal {
    /// How much.
    #[schemars(extend("start" = 5, "sway" = "helps"))]
    amount: Amount,
    /// Who is healed.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for Heal {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        let Some(health) = cx.game.health else { return true };
        let targets = cx.things(self.target);
        targets.iter().map(|actor| cx.world.pool(cx.game, *actor, health)).all(|pool| pool.now >= pool.max)
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let amount = cx.amount(self.amount);
        raise_on(cx, &HEALED, self.target, amount)
    }
}

/// Fells someone outright, whatever their health.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Kill", extend("kind" = "kill", "category" = "Health", "icon" = "skull", "gives" = "result actors"))]
#[schemars(extend("sentence" = "Kill {target}", "synonyms" = "execute destroy sacrifice die", "text" = ["target=me => {target} {target|dies|die}"]))]
struct Kill {
    /// Who falls.
    #[schemars(extend("default" = { "kind": "chosen" }))]
    target: Actors,
}

impl Step for Kill {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        raise_on(cx, &DEATH, self.target, 0)
    }
}

/// Raises someone who has fallen in this fight.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Revive", extend("kind" = "revive", "category" = "Health", "icon" = "heart-pulse", "gives" = "result actors"))]
#[schemars(extend("sentence" = "Revive {target} with <{amount} health>", "synonyms" = "resurrect raise"))]
struct Revive {
    /// The health that they come back with.
    #[schemars(extend("start" = 10, "sway" = "helps"))]
    amount: Amount,
    /// Who rises.
    #[schemars(extend("start" = { "kind": "fallen_allies" }))]
    target: Actors,
}

impl Step for Revive {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        !cx.things(self.target).iter().any(|actor| cx.world.is_fallen(*actor))
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let amount = cx.amount(self.amount);
        raise_on(cx, &REVIVED, self.target, amount)
    }
}
