//! The pipeline for lists (filter, sort, take), and what can be asked of a list.

use crate::nodes::prelude::*;

pub fn register(package: Package) -> Package {
    package
        .things::<Filter>()
        .things::<Sorted>()
        .things::<First>()
        .things::<RandomOf>()
        .things::<Except>()
        .things::<After>()
        .number::<Count>()
        .number::<Sum>()
        .number::<Place>()
        .condition::<Any>()
        .condition::<All>()
        .condition::<Includes>()
}

/// Keeps only those that meet a condition.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Only those where…", extend("kind" = "filter", "category" = "Lists", "icon" = "funnel"))]
#[schemars(extend("gives" = "like from"))]
#[schemars(extend("sentence" = "{from} where {where}", "synonyms" = "filter with"))]
#[schemars(extend("variants" = ["for=designers => chip"]))]
struct Filter {
    /// What to pick from.
    #[schemars(extend("start" = { "kind": "enemies" }))]
    from: Things,
    /// What each must meet.
    #[serde(rename = "where")]
    #[schemars(extend("opens" = [{ "item": "from" }]))]
    condition: Condition,
}

impl ThingsNode for Filter {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        out.extend(
            cx.things(self.from).iter().copied().filter(|thing| cx.with_item(*thing, |cx| cx.holds(self.condition))),
        );
    }
}

/// Puts them in order of a number. Equals keep the order that they had.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "In order of…", extend("kind" = "sorted", "category" = "Lists", "icon" = "arrow-down-wide-narrow"))]
#[schemars(extend("gives" = "like from"))]
#[schemars(extend("sentence" = "{from} by {by}, {order}"))]
#[schemars(extend("synonyms" = "sort highest lowest strongest"))]
struct Sorted {
    /// What to put in order.
    #[schemars(extend("start" = { "kind": "enemies" }))]
    from: Things,
    /// The number for each.
    #[schemars(extend("opens" = [{ "item": "from" }]))]
    by: Amount,
    /// Which end comes first.
    order: Order,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Order {
    /// The smallest number comes first.
    LowestFirst,
    /// The largest number comes first.
    HighestFirst,
}

impl ThingsNode for Sorted {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let things = cx.things(self.from);
        let mut keyed: smallvec::SmallVec<[_; 8]> =
            things.iter().map(|&thing| (cx.with_item(thing, |cx| cx.number(self.by)), thing)).collect();
        keyed.sort_by_key(|(key, _)| if self.order == Order::HighestFirst { -*key } else { *key });
        out.extend(keyed.into_iter().map(|(_, thing)| thing));
    }
}

/// Takes some from the start of a list: the top of the draw pile, or the leftmost enemy.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The first of…", extend("kind" = "first", "category" = "Lists", "icon" = "list-start"))]
#[schemars(extend("gives" = "like from", "size" = "count"))]
#[schemars(extend("sentence" = "the first {count} of {from}", "synonyms" = "top take leftmost front last"))]
#[schemars(extend("variants" = ["from=pile, from.pile=draw, from.tag=default, last=false => top", "count=1 => one"]))]
struct First {
    /// What to take from.
    #[schemars(extend("start" = { "kind": "enemies" }))]
    from: Things,
    /// How many.
    #[schemars(extend("default" = 1))]
    count: Amount,
    /// Take them from the end.
    #[schemars(extend("label" = "From the end"))]
    last: bool,
}

fn count(cx: &mut Reader<'_>, amount: Amount, most: usize) -> usize {
    cx.number(amount).floor().clamp(0, most as i64) as usize
}

impl ThingsNode for First {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let things = cx.things(self.from);
        let count = count(cx, self.count, things.len());
        out.extend(things.iter().copied().skip(if self.last { things.len() - count } else { 0 }).take(count));
    }
}

/// Picks some at random, none of them twice.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Some at random from…", extend("kind" = "random_of", "category" = "Lists", "icon" = "dices"))]
#[schemars(extend("gives" = "like from", "size" = "count"))]
#[schemars(extend("sentence" = "{count} at random from {from}"))]
#[schemars(extend("needs" = ["dice"]))]
#[schemars(extend("variants" = ["count=1 => one"]))]
struct RandomOf {
    /// What to pick from.
    #[schemars(extend("start" = { "kind": "enemies" }))]
    from: Things,
    /// How many.
    #[schemars(extend("default" = 1))]
    count: Amount,
}

impl ThingsNode for RandomOf {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let mut things = cx.things(self.from).0;
        for _ in 0..count(cx, self.count, things.len()) {
            out.extend([things.remove(cx.roll(things.len() as u64) as usize)]);
        }
    }
}

/// Leaves some out of a list.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "All but…", extend("kind" = "except", "category" = "Lists", "icon" = "list-minus"))]
#[schemars(extend("gives" = "like from"))]
#[schemars(extend("sentence" = "{from} except {without}"))]
#[schemars(extend("synonyms" = "other without rest"))]
#[schemars(extend("variants" = ["for=players, from=named_things, without=named_things => rest"]))]
#[schemars(extend("typed" = ["from=named_things, without=named_things => the rest"]))]
struct Except {
    /// What to start from.
    #[schemars(extend("start" = { "kind": "enemies" }))]
    from: Things,
    /// What to leave out.
    without: Things,
}

impl ThingsNode for Except {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let (things, without) = (cx.things(self.from), cx.things(self.without));
        out.extend(things.iter().copied().filter(|thing| !without.contains(thing)));
    }
}

/// Those that come after something in a list: the relics to its right, the enemies behind it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Those after…", extend("kind" = "after", "category" = "Lists", "icon" = "list-end"))]
#[schemars(extend("gives" = "like from"))]
#[schemars(extend("sentence" = "{from} after {thing}"))]
#[schemars(extend("synonyms" = "next right behind"))]
struct After {
    /// The list.
    #[schemars(extend("start" = { "kind": "enemies" }))]
    from: Things,
    /// Where to start. If it is not in the list, none come after it.
    thing: Thing,
}

impl ThingsNode for After {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let (things, start) = (cx.things(self.from), cx.first(self.thing));
        out.extend(things.iter().copied().skip_while(|thing| Some(*thing) != start).skip(1));
    }
}

/// How many there are.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The number of…", extend("kind" = "count", "category" = "Lists", "icon" = "tally-5"))]
#[schemars(extend("synonyms" = "count how many size"))]
#[schemars(extend("sentence" = "the number of {of}"))]
struct Count {
    /// What is counted.
    #[schemars(extend("start" = { "kind": "pile" }))]
    of: Things,
}

impl NumberNode for Count {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        (cx.things(self.of).len() as i64).into()
    }
}

/// Adds up a number over a list.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The total of…", extend("kind" = "sum", "category" = "Lists", "icon" = "sigma"))]
#[schemars(extend("sentence" = "the total of {value} over {of}", "synonyms" = "sum"))]
struct Sum {
    /// What to go through.
    #[schemars(extend("start" = { "kind": "enemies" }))]
    of: Things,
    /// The number for each.
    #[schemars(extend("opens" = [{ "item": "of" }]))]
    value: Amount,
}

impl NumberNode for Sum {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.things(self.of)
            .iter()
            .fold(Number::ZERO, |sum, &thing| sum + cx.with_item(thing, |cx| cx.number(self.value)))
    }
}

/// Whether there is at least one, or one that meets a condition.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "There is any…", extend("kind" = "any", "category" = "Lists", "icon" = "list-check"))]
#[schemars(extend("synonyms" = "some exists"))]
#[schemars(extend("sentence" = "there is any of {of}[ where {where}]"))]
#[schemars(extend("variants" = ["where=default, of=named_things, for=players => done", "where=about_it => relative"]))]
#[schemars(extend("typed" = ["where=default, of=named_things => you do"]))]
struct Any {
    /// What to look through.
    #[schemars(extend("start" = { "kind": "enemies" }))]
    of: Things,
    /// What one must meet.
    #[serde(rename = "where")]
    #[schemars(extend("default" = true, "opens" = [{ "item": "of" }]))]
    condition: Condition,
}

impl ConditionNode for Any {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.of).iter().any(|&thing| cx.with_item(thing, |cx| cx.holds(self.condition)))
    }
}

/// Whether every one meets a condition. It holds for an empty list.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "For all…", extend("kind" = "all", "category" = "Lists", "icon" = "list-checks"))]
#[schemars(extend("synonyms" = "every"))]
#[schemars(extend("sentence" = "for all of {of}, {where}"))]
#[schemars(extend("variants" = ["where=about_it => relative"]))]
struct All {
    /// What to look through.
    #[schemars(extend("start" = { "kind": "enemies" }))]
    of: Things,
    /// What each must meet.
    #[serde(rename = "where")]
    #[schemars(extend("opens" = [{ "item": "of" }]))]
    condition: Condition,
}

impl ConditionNode for All {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.of).iter().all(|&thing| cx.with_item(thing, |cx| cx.holds(self.condition)))
    }
}

/// Whether something is the same as another, or is among several.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Is one of…", extend("kind" = "is", "category" = "Lists", "icon" = "equal"))]
#[schemars(extend("synonyms" = "same among includes"))]
#[schemars(extend("sentence" = "{thing} {thing|is|are} {among||one of }{among}"))]
struct Includes {
    /// What is looked for.
    thing: Thing,
    /// What it must be, or be among.
    #[schemars(extend("start" = { "kind": "me" }))]
    among: Things,
}

impl ConditionNode for Includes {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.first(self.thing).is_some_and(|thing| cx.things(self.among).contains(&thing))
    }
}

/// Where something stands in a list, counted from 1, or 0 if it is not in it: a relic's slot, a card's place in hand.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The place of…", extend("kind" = "place", "category" = "Lists", "icon" = "list-ordered"))]
#[schemars(extend("synonyms" = "slot index position"))]
#[schemars(extend("sentence" = "{thing's} place among {among}"))]
struct Place {
    /// What is looked for.
    thing: Thing,
    /// The list.
    #[schemars(extend("start" = { "kind": "enemies" }))]
    among: Things,
}

impl NumberNode for Place {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let (thing, among) = (cx.first(self.thing), cx.things(self.among));
        among.iter().position(|other| Some(*other) == thing).map_or(0, |index| index as i64 + 1).into()
    }
}
