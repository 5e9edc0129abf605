//! Conditions that every genre uses: comparisons, tags, chance, and joining other conditions.

use crate::content::Comparison;
use crate::nodes::prelude::*;

pub fn register(package: Package) -> Package {
    package
        .condition::<Compare>()
        .condition::<HasTag>()
        .condition::<Chance>()
        .condition::<IsStanding>()
        .condition::<And>()
        .condition::<Or>()
        .condition::<Not>()
}

/// Compares two numbers. Type it with `<`, `<=`, `=`, `!=`, `>=` or `>`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Compare two numbers", extend("kind" = "compare", "category" = "Logic", "icon" = "equal-not"))]
#[schemars(extend("synonyms" = "more less than equal at least"))]
#[schemars(extend("sentence" = "{left} is {is} {right}"))]
#[schemars(extend("variants" = [
    "for=designers => chip",
    "left=stacks => stacks",
    "left=status_stacks, right=fixed => status",
    "left=count, right=fixed => count",
    "left=history, left.measure=times, is=at_least, right=1, left.like=default => happened",
    "left=history, left.measure=times, is=more_than, right=0, left.like=default => happened",
    "left=history, left.measure=times, is=less_than, right=1, left.like=default => never",
    "left=history, left.measure=times, is=exactly, right=0, left.like=default => never",
    "left=turn, is=exactly, right=fixed => turn",
]))]
#[schemars(extend("typed" = [
    "is=not => {left} is not {right}",
    "left=stacks => this has {is} {right} {right|stack|stacks}",
]))]
struct Compare {
    /// The first number.
    #[schemars(extend("start" = { "kind": "turn" }))]
    left: Amount,
    /// How it must stand to the second.
    is: Comparison,
    /// The second number.
    right: Amount,
}

impl ConditionNode for Compare {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        self.is.holds(cx.number(self.left).cmp(&cx.number(self.right)))
    }
}

/// Whether a card, status or fighter carries a tag. A card's type and rarity count as tags.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Has a tag or type", extend("kind" = "has_tag", "category" = "Logic", "icon" = "tag"))]
#[schemars(extend("synonyms" = "is type attack skill rarity"))]
#[schemars(extend("sentence" = "{of} {of|is|are} {tag}"))]
struct HasTag {
    /// What is asked about.
    #[schemars(extend("start" = { "kind": "event_thing" }))]
    of: Thing,
    /// What it must carry.
    tag: Ref<section::Tags>,
}

impl ConditionNode for HasTag {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.first(self.of).is_some_and(|thing| cx.world.has_tag(cx.game, thing, self.tag.id()))
    }
}

/// Holds some of the time, by a fresh roll.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "By chance", extend("kind" = "chance", "category" = "Logic", "icon" = "dices", "needs" = ["dice"]))]
#[schemars(extend("synonyms" = "random percent luck"))]
#[schemars(extend("sentence" = "a {percent}% chance comes up"))]
#[schemars(extend("variants" = ["percent=fixed => fixed"]))]
struct Chance {
    /// How often, out of 100.
    #[schemars(extend("start" = 50))]
    percent: Amount,
}

impl ConditionNode for Chance {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        let (top, bottom): (i64, i64) = cx.number(self.percent).into();
        i128::from(cx.roll(bottom.unsigned_abs().saturating_mul(100))) < top.into()
    }
}

/// Whether a fighter is still in the fight and has not fallen.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Is alive", extend("kind" = "alive", "category" = "Logic", "icon" = "heart"))]
#[schemars(extend("sentence" = "{of} {of|is|are} alive", "synonyms" = "standing dead"))]
struct IsStanding {
    /// Who is asked about.
    of: Actor,
}

impl ConditionNode for IsStanding {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.first(self.of).and_then(|fighter| cx.world.fighter(fighter)).is_some_and(|fighter| !fighter.fallen)
    }
}

/// Holds if both do.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Both", extend("kind" = "and", "category" = "Logic", "icon" = "ampersand"))]
#[schemars(extend("sentence" = "{left} and {right}", "synonyms" = "and"))]
struct And {
    /// The first condition.
    left: Condition,
    /// The second, which is read only if the first holds.
    right: Condition,
}

impl ConditionNode for And {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.holds(self.left) && cx.holds(self.right)
    }
}

/// Holds if either does.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Either", extend("kind" = "or", "category" = "Logic", "icon" = "git-fork"))]
#[schemars(extend("sentence" = "{left} or {right}", "synonyms" = "or"))]
struct Or {
    /// The first condition.
    left: Condition,
    /// The second, which is read only if the first fails.
    right: Condition,
}

impl ConditionNode for Or {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.holds(self.left) || cx.holds(self.right)
    }
}

/// Holds if another condition does not.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Not", extend("kind" = "not", "category" = "Logic", "icon" = "ban", "sentence" = "not {condition}"))]
#[schemars(extend("synonyms" = "unless"))]
struct Not {
    /// What must not hold.
    condition: Condition,
}

impl ConditionNode for Not {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        !cx.holds(self.condition)
    }
}
