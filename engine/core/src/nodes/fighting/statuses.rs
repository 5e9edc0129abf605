//! Applying, removing and reading statuses.

use crate::kernel::statuses::{APPLIED, ENDED, STACKS_APPLIED, STACKS_LOST, WEARING_OFF, losing};
use crate::nodes::prelude::*;
use crate::world::{Class, Entities};

pub fn register(package: Package) -> Package {
    package
        .event(&APPLIED)
        .event(&STACKS_LOST)
        .event(&ENDED)
        .event(&WEARING_OFF)
        .value(&STACKS_APPLIED)
        .step::<ApplyStatus>()
        .step::<RemoveStatus>()
        .step::<SpendStacks>()
        .step::<Dispel>()
        .number::<Stacks>()
        .number::<StatusStacks>()
        .number::<StacksOf>()
        .condition::<HasStatus>()
        .things::<StatusesOf>()
}

/// Gives someone stacks of a status.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Apply a status", extend("kind" = "apply_status", "category" = "Statuses", "icon" = "flame"))]
#[schemars(extend("gives" = "result actors"))]
#[schemars(extend("sentence" = "Apply {amount} {status} to {target}", "synonyms" = "give gain buff debuff inflict"))]
#[schemars(extend("variants" = [
    "amount=negative, target=me => self-loss",
    "amount=negative => loss",
    "target=me => self",
]))]
#[schemars(extend("typed" = ["target=me => Gain {amount} {status}", "Apply {amount} {status}[ to {target}]"]))]
struct ApplyStatus {
    /// How many stacks.
    #[schemars(extend("sway" = "either"))]
    amount: Amount,
    /// What is applied.
    status: Which<section::Statuses>,
    /// Who gets it.
    #[schemars(extend("default" = { "kind": "chosen" }))]
    target: Actors,
}

impl Step for ApplyStatus {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(status) = cx.which(self.status) else { return Flow::Done };
        let amount = cx.amount(self.amount);
        cx.with_each(
            self.target,
            #[inline(always)]
            |cx, target| {
                if amount != 0 {
                    cx.raise(cx.caused(Event::new(&APPLIED, target)).with_topic(status).with_amount(amount));
                }
            },
        );
        Flow::Done
    }
}

/// Takes some or all stacks of a status from someone.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Remove a status", extend("kind" = "remove_status", "category" = "Statuses", "icon" = "eraser"))]
#[schemars(extend("gives" = "result actors"))]
#[schemars(extend("sentence" = "Remove {amount} {status} from {target}", "synonyms" = "cleanse cure consume lose"))]
#[schemars(extend("variants" = ["target=me => self"]))]
#[schemars(extend("typed" = ["target=me => Lose {amount} {status}"]))]
struct RemoveStatus {
    /// How many stacks.
    #[schemars(extend("unset" = "all"))]
    amount: Option<Amount>,
    /// What is removed.
    status: Which<section::Statuses>,
    /// Who loses it.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for RemoveStatus {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(status) = cx.which(self.status) else { return Flow::Done };
        let amount = self.amount.map(|amount| cx.amount(amount));
        for &target in cx.things(self.target).iter() {
            let mut left = amount.unwrap_or(i64::MAX);
            for instance in cx.world.statuses(target, status).collect::<Entities>() {
                let stacks = left.min(cx.world[instance].stacks.saturating_abs());
                left = left.saturating_sub(stacks);
                if stacks > 0 {
                    cx.raise(losing(cx, &STACKS_LOST, instance, Some(stacks)));
                }
            }
        }
        Flow::Done
    }
}

/// Takes stacks from the status that has this rule. With none left, it ends.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Spend stacks of this status", extend("kind" = "spend_stacks", "category" = "Statuses"))]
#[schemars(extend("icon" = "circle-minus"))]
#[schemars(extend("sentence" = "Remove {amount} {amount|stack|stacks}", "synonyms" = "use charge remove consume"))]
#[schemars(extend("needs" = ["status"]))]
struct SpendStacks {
    /// How many stacks.
    #[schemars(extend("unset" = "all", "start" = 1))]
    amount: Option<Amount>,
}

impl Step for SpendStacks {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let amount = self.amount.map(|amount| cx.amount(amount));
        if cx.world[cx.this()].class == Class::Status {
            cx.raise(losing(cx, &STACKS_LOST, cx.this(), amount));
        }
        Flow::Done
    }
}

/// Ends whole statuses, whichever they are: all that are harmful, say, or one at random.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Dispel statuses", extend("kind" = "dispel", "category" = "Statuses", "icon" = "wind"))]
#[schemars(extend("sentence" = "Dispel {statuses}", "synonyms" = "cleanse purge remove"))]
struct Dispel {
    /// The statuses to end.
    statuses: Statuses,
}

impl Step for Dispel {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.statuses).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &instance in cx.things(self.statuses).iter() {
            if cx.world[instance].class == Class::Status {
                cx.raise(losing(cx, &STACKS_LOST, instance, None));
            }
        }
        Flow::Done
    }
}

/// How many stacks the status that has this rule has.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "This status's stacks", extend("kind" = "stacks", "category" = "Statuses", "icon" = "layers-2"))]
#[schemars(extend("needs" = ["status"]))]
#[schemars(extend("sentence" = "its stacks"))]
struct Stacks {}

impl NumberNode for Stacks {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.world[cx.this()].stacks.into()
    }

    fn is_own_stacks(&self) -> bool {
        true
    }
}

/// How many stacks of a status someone has. Type it as `target.burn`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's stacks of a status", extend("kind" = "status_stacks", "category" = "Statuses"))]
#[schemars(extend("icon" = "flame"))]
#[schemars(extend("sentence" = "{of's} {status}"))]
struct StatusStacks {
    /// What is counted.
    status: Which<section::Statuses>,
    /// Who has it.
    of: Actor,
}

impl NumberNode for StatusStacks {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.first(self.of).zip(cx.which(self.status)).map_or(0, |(fighter, status)| cx.stacks(fighter, status)).into()
    }
}

/// The stacks of particular statuses, added up: of all that are harmful, say, or of one that was picked.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The stacks of…", extend("kind" = "stacks_of", "category" = "Statuses", "icon" = "layers-2"))]
#[schemars(extend("sentence" = "the stacks of {statuses}"))]
struct StacksOf {
    /// The statuses.
    statuses: Statuses,
}

impl NumberNode for StacksOf {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.things(self.statuses).iter().fold(Number::ZERO, |sum, status| sum + cx.world[*status].stacks.into())
    }
}

/// Whether someone has any stacks of a status.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Has a status", extend("kind" = "has_status", "category" = "Statuses", "icon" = "flame"))]
#[schemars(extend("sentence" = "{of} {of|has|have} {status}"))]
struct HasStatus {
    /// Who is asked about.
    of: Actor,
    /// What they must have.
    status: Which<section::Statuses>,
}

impl ConditionNode for HasStatus {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        let asked = cx.first(self.of).zip(cx.which(self.status));
        asked.is_some_and(|(fighter, status)| cx.world.statuses(fighter, status).next().is_some())
    }
}

/// The statuses that someone has, oldest first.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's statuses", extend("kind" = "statuses", "category" = "Statuses", "icon" = "flame"))]
#[schemars(extend("gives" = "statuses"))]
#[schemars(extend("sentence" = "{of's}[? {tag}] statuses"))]
struct StatusesOf {
    /// Who has them.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
    /// Only those with this tag.
    #[schemars(extend("label" = "With tag"))]
    tag: Option<Ref<section::Tags>>,
}

impl ThingsNode for StatusesOf {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let statuses = cx
            .first(self.of)
            .and_then(|fighter| cx.world.fighter(fighter))
            .into_iter()
            .flat_map(|fighter| &fighter.statuses);
        out.extend(
            statuses.copied().filter(|status| self.tag.is_none_or(|tag| cx.world.has_tag(cx.game, *status, tag.id()))),
        );
    }
}
