//! Variables, constants, and names for values and results.

use crate::content::Change;
use crate::kernel::variables::{CHANGED, VARIABLE, read};
use crate::nodes::prelude::*;
use crate::world::Local;

pub fn register(package: Package) -> Package {
    package
        .event(&CHANGED)
        .value(&VARIABLE)
        .step::<ChangeVariable>()
        .step::<NameNumber>()
        .step::<NameThings>()
        .number::<Named>()
        .number::<ResultPart>()
        .number::<Variable>()
        .number::<Constant>()
        .condition::<Killed>()
        .things::<NamedThings>()
}

/// Adds to a counter or stat, or sets it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Change a variable", extend("kind" = "change_variable", "category" = "Variables", "icon" = "hash"))]
#[schemars(extend("synonyms" = "counter add set stat increase"))]
#[schemars(extend("sentence" = "Change {of's} {variable}: {change} {by}"))]
#[schemars(extend("variants" = ["variable=shared => shared"]))]
#[schemars(extend("typed" = [
    "change=add => Increase {of's} {variable} by {by}",
    "change=subtract => Reduce {of's} {variable} by {by}",
    "change=multiply => Multiply {of's} {variable} by {by}",
    "change=set => Set {of's} {variable} to {by}",
    "Make {of's} {variable} {change} {by}",
]))]
struct ChangeVariable {
    /// Which variable.
    variable: Ref<section::Variables>,
    /// The cards or fighters that keep it. A shared variable is the same on all.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Things,
    /// How it changes.
    change: Change,
    /// By how much.
    by: Amount,
}

impl Step for ChangeVariable {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let (by, variable) = (cx.number(self.by), self.variable.id());
        for &holder in cx.things(self.of).iter() {
            let before = cx.world.variable(cx.game, holder, variable);
            let value = self.change.apply(before, by);
            cx.world.set_variable(cx.game, holder, variable, value);
            if value == before {
                continue;
            }
            cx.announce(
                Event::new(&CHANGED, cx.world[holder].owner.or(cx.me()))
                    .with_thing(holder)
                    .with_topic(variable)
                    .with_amount(value.floor()),
            );
        }
        Flow::Done
    }
}

/// Works out a number now, and names it for the steps below.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Name a number", extend("kind" = "name_number", "category" = "Variables", "icon" = "bookmark"))]
#[schemars(extend("gives" = "number"))]
#[schemars(extend("sentence" = "Remember {value} as {as}", "synonyms" = "let remember store"))]
struct NameNumber {
    /// The number.
    value: Amount,
}

impl Step for NameNumber {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let value = cx.number(self.value);
        cx.name_number(value);
        Flow::Done
    }
}

/// Picks out fighters, cards or statuses now, and names them for the steps below.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Name a target", extend("kind" = "name_things", "category" = "Variables", "icon" = "bookmark"))]
#[schemars(extend("gives" = "like things"))]
#[schemars(extend("sentence" = "Remember {things} as {as}"))]
#[schemars(extend("synonyms" = "let remember lock"))]
#[schemars(extend("variants" = ["things.from.pile=draw => look"]))]
#[schemars(extend("typed" = ["Pick {things}"]))]
struct NameThings {
    /// What is named.
    #[schemars(extend("start" = { "kind": "random_enemy" }))]
    things: Things,
}

impl Step for NameThings {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let things = cx.things(self.things);
        cx.name_things(&things);
        Flow::Done
    }
}

/// One of this entry's named numbers, a parameter, or a number named by a step above.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "A named number", extend("kind" = "named", "category" = "Variables", "icon" = "bookmark"))]
#[schemars(extend("sentence" = "{name}"))]
struct Named {
    /// Its name.
    name: NumberName,
}

impl NumberNode for Named {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        match self.name.0 {
            Binding::Fixed(number) => number,
            local @ Binding::Local(_) => cx.local(local).map_or(Number::ZERO, |local| local.number),
        }
    }
}

/// What a step above picked, named, made or affected.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Something named above", extend("kind" = "named_things", "category" = "Variables"))]
#[schemars(extend("icon" = "bookmark", "gives" = "like name"))]
#[schemars(extend("sentence" = "{name}", "synonyms" = "picked chosen"))]
struct NamedThings {
    /// Its name.
    name: ThingsName,
}

impl ThingsNode for NamedThings {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        out.extend(cx.local(self.name.0).into_iter().flat_map(|local| local.things.iter().copied()));
    }
}

/// A part of what a step above did, added up over its targets. Type it as `hit.lost`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Part of a step's result", extend("kind" = "result", "category" = "Variables", "icon" = "bookmark"))]
#[schemars(extend("sentence" = "{part} by {of}"))]
#[schemars(extend("typed" = ["{part}"]))]
struct ResultPart {
    /// The name that the step gave its result.
    of: ResultName,
    /// Which part.
    #[schemars(extend("default" = "lost"))]
    part: Part,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Part {
    /// The amount before modifiers.
    #[schemars(title = "the amount asked")]
    Asked,
    /// What block and other pools took.
    #[schemars(title = "the damage blocked")]
    Absorbed,
    /// The health, resource or stacks that were really lost.
    #[schemars(title = "the amount lost")]
    Lost,
    /// What did not fit: overkill, or healing past the maximum.
    #[schemars(title = "the excess")]
    LeftOver,
}

impl NumberNode for ResultPart {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let part = |result: &Local| [result.asked, result.absorbed, result.lost, result.left_over][self.part as usize];
        cx.local(self.of.0).map_or(0, part).into()
    }
}

/// Whether a step above killed someone. Type it as `hit.killed`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "A step killed", extend("kind" = "killed", "category" = "Variables", "icon" = "skull"))]
#[schemars(extend("synonyms" = "fatal dies"))]
#[schemars(extend("sentence" = "{of} killed"))]
struct Killed {
    /// The name that the step gave its result.
    of: ResultName,
}

impl ConditionNode for Killed {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.local(self.of.0).is_some_and(|result| result.killed)
    }
}

/// A counter or stat, after modifiers. Type it as `this.charge`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "A variable", extend("kind" = "variable", "category" = "Variables", "icon" = "hash"))]
#[schemars(extend("sentence" = "{of's} {variable}", "synonyms" = "counter stat"))]
#[schemars(extend("variants" = ["for=players, variable=shared => shared"]))]
struct Variable {
    /// Which variable.
    variable: Ref<section::Variables>,
    /// The card or fighter that keeps it.
    #[schemars(extend("start" = { "kind": "me" }))]
    of: Thing,
}

impl NumberNode for Variable {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.first(self.of).map_or(Number::ZERO, |holder| read(cx, holder, self.variable.id()))
    }
}

/// One of the game's constants.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "A constant", extend("kind" = "constant", "category" = "Variables", "icon" = "pi"))]
#[schemars(extend("sentence" = "{constant}"))]
struct Constant {
    /// Which constant.
    constant: Ref<section::Constants>,
}

impl NumberNode for Constant {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.game.constant(self.constant.id()).map_or(Number::ZERO, |constant| constant.value)
    }
}
