//! Gaining, losing and reading resources.

use crate::effects::Traced;
use crate::kernel::renewal::{Shift, note_shift};
use crate::kernel::resources::{CREDIT, FELL_SHORT, GAIN, GAINED, LOST, REFILL, RENEWED, SPENT, adjust};
use crate::nodes::prelude::*;
use crate::world::Pool;

pub fn register(package: Package) -> Package {
    package
        .event(&GAINED)
        .event(&LOST)
        .event(&SPENT)
        .event(&RENEWED)
        .event(&FELL_SHORT)
        .value(&GAIN)
        .value(&REFILL)
        .value(&CREDIT)
        .step::<Gain>()
        .step::<Lose>()
        .step::<SetResource>()
        .step::<RaiseMax>()
        .number::<Resource>()
        .number::<ResourceMax>()
}

/// Gives block, energy or any other resource.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Gain a resource", extend("kind" = "gain", "category" = "Resources", "icon" = "shield"))]
#[schemars(extend("gives" = "result actors"))]
#[schemars(extend("sentence" = "{target} {target|gains|gain} {amount} {resource}"))]
#[schemars(extend("synonyms" = "block energy give armour shield mana gold"))]
#[schemars(extend("variants" = [
    "amount=negative, target=me => self-loss",
    "amount=negative => loss",
    "target=me => self",
]))]
#[schemars(extend("typed" = ["target=me => Gain {amount} {resource}"]))]
struct Gain {
    /// How much, before modifiers.
    #[schemars(extend("start" = 5, "sway" = "helps"))]
    amount: Amount,
    /// What is gained.
    #[schemars(extend("start" = "pool"))]
    resource: Which<section::Resources>,
    /// Who gains it.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for Gain {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(resource) = cx.which(self.resource) else { return Flow::Done };
        let amount = cx.amount(self.amount).max(0);
        cx.with_each(self.target, |cx, target| adjust(cx, target, resource, amount));
        Flow::Done
    }
}

/// Takes away some of a resource, down to 0.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Lose a resource", extend("kind" = "lose", "category" = "Resources", "icon" = "shield-minus"))]
#[schemars(extend("gives" = "result actors"))]
#[schemars(extend("sentence" = "{target} {target|loses|lose} {amount} {resource}"))]
#[schemars(extend("synonyms" = "block energy spend drain remove"))]
#[schemars(extend("variants" = [
    "target=me, amount=resource, amount.resource=@resource, amount.of=@target => self-all",
    "amount=resource, amount.resource=@resource, amount.of=@target => all",
    "target=me => self",
]))]
#[schemars(extend("typed" = ["target=me => Lose {amount} {resource}"]))]
struct Lose {
    /// How much.
    #[schemars(extend("sway" = "hurts"))]
    amount: Amount,
    /// What is lost.
    #[schemars(extend("start" = "plain"))]
    resource: Which<section::Resources>,
    /// Who loses it.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for Lose {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(resource) = cx.which(self.resource) else { return Flow::Done };
        let amount = cx.amount(self.amount);
        if amount > 0 {
            for &target in cx.things(self.target).iter() {
                adjust(cx, target, resource, -amount);
            }
        }
        Flow::Done
    }
}

/// Makes a resource exactly this much. No modifier or trigger answers it, and it leaves at least 1 health.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Set a resource", extend("kind" = "set_resource", "category" = "Resources", "icon" = "equal"))]
#[schemars(extend("sentence" = "Set {target's} {resource} to {amount}", "synonyms" = "health block energy"))]
struct SetResource {
    /// The new value.
    amount: Amount,
    /// What is set.
    #[schemars(extend("start" = "pool"))]
    resource: Which<section::Resources>,
    /// Whose it is.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for SetResource {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(resource) = cx.which(self.resource) else { return Flow::Done };
        let amount = cx.amount(self.amount);
        for &target in cx.things(self.target).iter() {
            alter(cx, target, resource, |pool| pool.now = amount);
            note_shift(cx, target, resource, Shift::Set);
        }
        Flow::Done
    }
}

/// Changes the most health someone can have, what a resource refills to, or its cap. It does not heal.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Raise a maximum", extend("kind" = "raise_max", "category" = "Resources", "icon" = "chevrons-up"))]
#[schemars(extend("sentence" = "Raise {target's} maximum {resource} by {amount}", "synonyms" = "max health hp"))]
#[schemars(extend("variants" = ["amount=negative => lower"]))]
struct RaiseMax {
    /// By how much. A negative number lowers it.
    #[schemars(extend("start" = 5, "sway" = "helps"))]
    amount: Amount,
    /// The resource whose maximum changes.
    #[schemars(extend("start" = "health"))]
    resource: Which<section::Resources>,
    /// Whose it is.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for RaiseMax {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(resource) = cx.which(self.resource) else { return Flow::Done };
        let amount = cx.amount(self.amount);
        for &target in cx.things(self.target).iter() {
            let before = cx.world.pool(cx.game, target, resource).max;
            alter(cx, target, resource, |pool| pool.max = pool.max.saturating_add(amount));
            let change = cx.world.pool(cx.game, target, resource).max.saturating_sub(before);
            if change != 0 {
                cx.note(|| Traced::Maximum(target, resource, change));
            }
        }
        Flow::Done
    }
}

/// Changes a pool directly, keeping it within its bounds.
fn alter(cx: &mut Exec<'_>, target: EntityId, resource: EntryId, change: impl FnOnce(&mut Pool)) {
    let is_health = cx.game.health == Some(resource);
    let Some(declared) = cx.game.resource(resource) else { return };
    let least = i64::from(is_health && !cx.world.is_fallen(target));
    if let Some(pool) = cx.world.pool_mut(cx.game, target, resource) {
        change(pool);
        pool.max = pool.max.max(least - declared.base_of_max().unwrap_or_default());
        pool.now = pool.now.clamp(least, declared.ceiling(pool.max));
    }
}

/// How much of a resource someone has. Type it as `target.block`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's resource", extend("kind" = "resource", "category" = "Resources", "icon" = "shield"))]
#[schemars(extend("sentence" = "{of's} {resource}"))]
#[schemars(extend("synonyms" = "health block energy"))]
struct Resource {
    /// What is read.
    #[schemars(extend("start" = "pool"))]
    resource: Which<section::Resources>,
    /// Whose it is.
    #[schemars(extend("start" = { "kind": "me" }))]
    of: Actor,
}

impl NumberNode for Resource {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let Some(resource) = cx.which(self.resource) else { return Number::ZERO };
        cx.first(self.of).map_or(0, |fighter| cx.resource(fighter, resource)).into()
    }
}

/// The most health someone can have, what a resource refills to, or its cap. Type it as `you.max_health`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's maximum", extend("kind" = "resource_max", "category" = "Resources"))]
#[schemars(extend("icon" = "chevrons-up"))]
#[schemars(extend("sentence" = "{of's} maximum {resource}", "synonyms" = "max health hp"))]
struct ResourceMax {
    /// What is read.
    #[schemars(extend("start" = "health"))]
    resource: Which<section::Resources>,
    /// Whose it is.
    #[schemars(extend("start" = { "kind": "me" }))]
    of: Actor,
}

impl NumberNode for ResourceMax {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let Some(resource) = cx.which(self.resource) else { return Number::ZERO };
        let of = cx.first(self.of);
        let maximum =
            |fighter| Some(cx.game.resource(resource)?.maximum(cx.world.pool(cx.game, fighter, resource).max));
        of.and_then(maximum).unwrap_or_default().into()
    }
}
