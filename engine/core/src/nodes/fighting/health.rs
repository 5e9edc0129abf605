//! Steps that hurt, heal, kill and revive. `kernel::damage` carries them out.

use crate::kernel::damage::{
    ATTACK_DEALT, ATTACK_TAKEN, ATTACKED, DAMAGE_DEALT, DAMAGE_TAKEN, DAMAGED, DEATH, HEALED, HEALING, HEALTH_LOST,
    LETHAL, LOSING_HEALTH, REVIVED, SHIELD_BROKEN, TARGETED, UNBLOCKED, raise_on,
};
use crate::kernel::hit::Hit;
use crate::nodes::prelude::*;

pub fn register(package: Package) -> Package {
    package
        .event(&ATTACKED)
        .event(&DAMAGED)
        .event(&TARGETED)
        .event(&SHIELD_BROKEN)
        .event(&UNBLOCKED)
        .event(&LOSING_HEALTH)
        .event(&LETHAL)
        .event(&HEALTH_LOST)
        .event(&DEATH)
        .event(&HEALED)
        .event(&REVIVED)
        .value(&ATTACK_DEALT)
        .value(&ATTACK_TAKEN)
        .value(&DAMAGE_DEALT)
        .value(&DAMAGE_TAKEN)
        .value(&HEALING)
        .step::<Damage>()
        .step::<LoseHealth>()
        .step::<Heal>()
        .step::<Kill>()
        .step::<Revive>()
}

/// Hurts someone. Modifiers change the amount, block absorbs what it can, and the rest is lost as health.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Deal damage", extend("kind" = "damage", "category" = "Health", "icon" = "sword"))]
#[schemars(extend("gives" = "result actors"))]
#[schemars(extend("sentence" = "Deal {amount} damage to {target}[? {times} {times|time|times}]"))]
#[schemars(extend("synonyms" = "hit attack hurt strike"))]
#[schemars(extend("typed" = [
    "times=stacks => Deal {amount}[ {tag}] damage[ to {target}], once for each stack",
    "times=2 => Deal {amount}[ {tag}] damage[ to {target}] twice",
    "Deal {amount}[ {tag}] damage[ to {target}][ {times} times]",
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
#[schemars(title = "Lose health", extend("kind" = "lose_health", "category" = "Health", "icon" = "heart-crack"))]
#[schemars(extend("gives" = "result actors"))]
#[schemars(extend("sentence" = "{target} {target|loses|lose} {amount} health", "synonyms" = "poison bleed pierce hp"))]
#[schemars(extend("variants" = ["target=me, voice=player => self"]))]
#[schemars(extend("typed" = ["target=me => Lose {amount} health"]))]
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
#[schemars(title = "Heal", extend("kind" = "heal", "category" = "Health", "icon" = "heart-plus"))]
#[schemars(extend("gives" = "result actors"))]
#[schemars(extend("sentence" = "{target} {target|heals|heal} {amount} health"))]
#[schemars(extend("synonyms" = "cure restore regenerate hp"))]
#[schemars(extend("variants" = ["target=me => self"]))]
#[schemars(extend("typed" = [
    "target=me, amount=result => Heal by {amount}",
    "target=me => Heal {amount} health",
    "Restore {amount} health to {target}",
]))]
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
        targets.iter().map(|fighter| cx.world.pool(cx.game, *fighter, health)).all(|pool| pool.now >= pool.max)
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let amount = cx.amount(self.amount);
        raise_on(cx, &HEALED, self.target, amount)
    }
}

/// Fells someone outright, whatever their health.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Kill", extend("kind" = "kill", "category" = "Health", "icon" = "skull", "gives" = "result actors"))]
#[schemars(extend("sentence" = "Kill {target}", "synonyms" = "execute destroy sacrifice die"))]
#[schemars(extend("variants" = ["target=me => self"]))]
#[schemars(extend("typed" = ["target=me => {target} {target|dies|die}"]))]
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
#[schemars(title = "Revive", extend("kind" = "revive", "category" = "Health", "icon" = "heart-pulse"))]
#[schemars(extend("gives" = "result actors"))]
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
        !cx.things(self.target).iter().any(|fighter| cx.world.is_fallen(*fighter))
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let amount = cx.amount(self.amount);
        raise_on(cx, &REVIVED, self.target, amount)
    }
}
