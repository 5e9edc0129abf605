//! The rows of a script that check something.

use schemars::JsonSchema;
use serde::Deserialize;

use super::runner::SEED;
use super::{ScenarioRunner, ScriptNode, Verdict};
use crate::content::PileName;
use crate::declare::fields::{Actor, Amount, Condition, EntryId, Ref, ids, section};
use crate::effects::{Package, Pick};
use crate::journey::trade;
use crate::run::view::IntentKind;
use crate::world::Phase;

pub fn register(package: Package) -> Package {
    package
        .script::<Expect>()
        .script::<ExpectThat>()
        .script::<ExpectPile>()
        .script::<ExpectOutcome>()
        .script::<ExpectRefused>()
        .script::<ExpectIntent>()
        .script::<ExpectOffered>()
        .script::<ExpectUpgrades>()
        .script::<ExpectNextRefused>()
        .script::<ExpectOffers>()
        .script::<ExpectPrice>()
        .script::<ExpectMap>()
}

/// Checks a number, such as `target.health`, `you.block` or `enemy(2).burn`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect a number", extend("kind" = "expect", "category" = "Expect", "icon" = "circle-check"))]
#[schemars(extend("synonyms" = "health block check assert"))]
#[schemars(extend("sentence" = "Expect {value} to be {is}"))]
struct Expect {
    /// What is looked at.
    #[schemars(extend("start" = "target.health"))]
    value: Amount,
    /// What it must be.
    is: Amount,
}

impl ScriptNode for Expect {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        runner.read(|reader| Verdict::comparing(reader.number(self.is), reader.number(self.value)))
    }
}

/// Checks that a condition holds.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect a condition", extend("kind" = "expect_that", "category" = "Expect"))]
#[schemars(extend("icon" = "circle-check", "sentence" = "Expect that {condition}"))]
struct ExpectThat {
    /// What must hold.
    #[schemars(extend("start" = { "kind": "alive" }))]
    condition: Condition,
}

impl ScriptNode for ExpectThat {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        Verdict::comparing("yes", if runner.read(|reader| reader.holds(self.condition)) { "yes" } else { "no" })
    }
}

fn names(runner: &ScenarioRunner<'_>, cards: impl IntoIterator<Item = EntryId>) -> String {
    let names: Vec<_> = cards.into_iter().map(|card| runner.game[card].name.as_str()).collect();
    if names.is_empty() { "nothing".into() } else { names.join(", ") }
}

/// Checks the cards of a pile, in order: the draw pile from its top, any other oldest first.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect a pile", extend("kind" = "expect_pile", "category" = "Expect", "icon" = "circle-check"))]
#[schemars(extend("synonyms" = "hand cards discard exhaust"))]
#[schemars(extend("sentence" = "Expect {of's} {pile} to hold {cards}"))]
struct ExpectPile {
    /// Which pile.
    pile: PileName,
    /// What it must hold.
    #[schemars(extend("unset" = "nothing"))]
    cards: Vec<Ref<section::Cards>>,
    /// Whose it is.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
}

impl ScriptNode for ExpectPile {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let world = runner.world();
        let cards = runner
            .fighter(self.of)
            .into_iter()
            .flat_map(|fighter| world.cards_in(fighter, self.pile))
            .map(|card| world[card].entry);
        Verdict::comparing(names(runner, self.cards.iter().map(|card| card.id())), names(runner, cards))
    }
}

/// Checks whether the fight is won, lost or still going on.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect an outcome", extend("kind" = "expect_outcome", "category" = "Expect"))]
#[schemars(extend("icon" = "circle-check", "synonyms" = "victory defeat"))]
#[schemars(extend("sentence" = "Expect the fight to be {outcome}"))]
struct ExpectOutcome {
    /// How it must stand.
    outcome: Standing,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Standing {
    Won,
    Lost,
    Undecided,
}

impl ScriptNode for ExpectOutcome {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let actual = match runner.world().progress.phase {
            Phase::Between | Phase::Won => Standing::Won,
            Phase::Lost => Standing::Lost,
            _ => Standing::Undecided,
        };
        let [expected, actual] = [self.outcome, actual].map(|standing| ["won", "lost", "undecided"][standing as usize]);
        Verdict::comparing(expected, actual)
    }
}

/// Checks that a card in hand cannot be played.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect a refusal", extend("kind" = "expect_refused", "category" = "Expect"))]
#[schemars(extend("icon" = "circle-check", "synonyms" = "unplayable illegal"))]
#[schemars(extend("sentence" = "Expect {card} to be refused[? on {target}]"))]
struct ExpectRefused {
    /// Which card.
    card: Ref<section::Cards>,
    /// Its target, if it takes one and that is not the first there is.
    #[schemars(extend("label" = "On a target"))]
    target: Option<Actor>,
}

impl ScriptNode for ExpectRefused {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        runner
            .playing(self.card.id(), None, self.target)
            .map_or_else(Verdict::Stuck, |input| runner.expect_refused(input))
    }
}

/// Checks the move that an enemy shows, and that looking at it changes nothing.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect an intent", extend("kind" = "expect_intent", "category" = "Expect"))]
#[schemars(extend("icon" = "circle-check", "synonyms" = "move preview forecast"))]
#[schemars(extend("sentence" = "Expect {of} to show {name}[? for {damage} damage]"))]
struct ExpectIntent {
    /// Who shows it.
    #[schemars(extend("default" = { "kind": "chosen" }))]
    of: Actor,
    /// The move's name.
    #[schemars(extend("start" = "Attack"))]
    name: String,
    /// The damage that its first attack must show.
    damage: Option<u32>,
}

impl ScriptNode for ExpectIntent {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let fighter = runner.fighter(self.of);
        let hash = runner.run.hash();
        let intent =
            runner.run.view().fighters.into_iter().find(|view| Some(view.id) == fighter).and_then(|view| view.intent);
        let describe = |name: &str, damage: Option<i64>| {
            damage.filter(|_| self.damage.is_some()).map_or(name.into(), |damage| format!("{name} for {damage}"))
        };
        let actual = match intent {
            _ if runner.run.hash() != hash => "a preview that changed the run".into(),
            Some(intent) => describe(
                &intent.name,
                intent.parts.iter().find(|part| part.kind == IntentKind::Attack).and_then(|part| part.amount),
            ),
            None => "no move".into(),
        };
        Verdict::comparing(describe(&self.name, self.damage.map(i64::from)), actual)
    }
}

/// Checks the cards that the waiting prompt offers, in order.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect a prompt", extend("kind" = "expect_offered", "category" = "Expect"))]
#[schemars(extend("icon" = "circle-check", "sentence" = "Expect to be offered {cards}"))]
struct ExpectOffered {
    /// What must be on offer.
    #[schemars(extend("unset" = "nothing"))]
    cards: Vec<Ref<section::Cards>>,
}

/// The entries that the waiting prompt offers.
fn offered(runner: &ScenarioRunner<'_>) -> Vec<EntryId> {
    let options = runner.run.state.machine.prompt.iter().flat_map(|prompt| &prompt.question.options);
    let entry = |option: &Pick| match option {
        Pick::Thing(thing) => Some(runner.world()[*thing].entry),
        Pick::Entry(entry) => Some(*entry),
        _ => None,
    };
    options.filter_map(entry).collect()
}

impl ScriptNode for ExpectOffered {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        Verdict::comparing(names(runner, ids(&self.cards)), names(runner, offered(runner)))
    }
}

/// Checks the relics and weapons that the waiting prompt offers, in any order.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect a choice of upgrades", extend("kind" = "expect_upgrades", "category" = "Expect"))]
#[schemars(extend("icon" = "circle-check", "sentence" = "Expect a choice of {relics}[? and {weapons}]"))]
struct ExpectUpgrades {
    /// The relics that must be on offer.
    #[schemars(extend("unset" = "no relics"))]
    relics: Vec<Ref<section::Relics>>,
    /// The weapons that must be on offer.
    weapons: Vec<Ref<section::Weapons>>,
}

impl ScriptNode for ExpectUpgrades {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let [wanted, actual] =
            [ids(&self.relics).chain(ids(&self.weapons)).collect(), offered(runner)].map(|mut all| {
                all.sort_unstable_by_key(|entry| entry.0);
                names(runner, all)
            });
        Verdict::comparing(wanted, actual)
    }
}

/// Checks that what the next line tries is not allowed. The scenario goes on with nothing changed.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect the next line to be refused", extend("kind" = "expect_next_refused", "category" = "Expect"))]
#[schemars(extend("icon" = "circle-check"))]
#[schemars(extend("sentence" = "Expect the next line to be refused", "synonyms" = "disabled illegal unaffordable"))]
struct ExpectNextRefused {}

impl ScriptNode for ExpectNextRefused {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        runner.expects_refusal = true;
        Verdict::Done
    }
}

/// Checks what the reward or shop on show still offers, by name and in order: “25 Gold, Flask”.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect offers", extend("kind" = "expect_offers", "category" = "Expect", "icon" = "circle-check"))]
#[schemars(extend("sentence" = "Expect the offers to be {offers}", "synonyms" = "reward shop stock"))]
struct ExpectOffers {
    /// Their names, with commas between them.
    #[schemars(extend("default" = "nothing"))]
    offers: String,
}

impl ScriptNode for ExpectOffers {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let offers = runner.world().scene().into_iter().flat_map(|scene| &scene.offers).filter(|offer| !offer.is_gone);
        let names = offers.map(|offer| match (&runner.game[offer.entry].name, runner.game.resource(offer.entry)) {
            (name, Some(_)) => format!("{} {name}", offer.amount),
            (name, None) => name.clone(),
        });
        let names = names.collect::<Vec<_>>().join(", ");
        Verdict::comparing(&self.offers, if names.is_empty() { "nothing" } else { &names })
    }
}

/// Checks what the shop on show asks for one of its offers.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect a price", extend("kind" = "expect_price", "category" = "Expect", "icon" = "circle-check"))]
#[schemars(extend("sentence" = "Expect offer {number} to cost {price}"))]
struct ExpectPrice {
    /// Counted from 1.
    #[schemars(range(min = 1))]
    number: u32,
    /// What it must cost.
    price: u32,
}

impl ScriptNode for ExpectPrice {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let world = runner.world();
        let price = world
            .scene()
            .and_then(|scene| trade::price(runner.game, world, scene, scene.offers.get(self.number as usize - 1)?));
        Verdict::comparing(self.price, price.map_or("no such offer in a shop".into(), |(_, price)| price.to_string()))
    }
}

/// Checks that a map rule gives a map that keeps its promises, or that it is refused for a certain reason.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect a map", extend("kind" = "expect_map", "category" = "Expect", "icon" = "circle-check"))]
#[schemars(extend("synonyms" = "route promise"))]
#[schemars(extend("sentence" = "Expect {map} to[? have {routes} routes][? be refused, citing {citing}]", "text" = [
    "citing=default, routes=default => Expect {map} to give a map",
]))]
struct ExpectMap {
    /// Which map rule.
    map: Ref<section::MapRules>,
    /// How many routes its map has with seed 1. A dungeon has one.
    #[schemars(range(min = 1), extend("start" = 1))]
    routes: Option<u32>,
    /// Words that its refusal must hold.
    #[schemars(extend("label" = "Be refused, citing"))]
    citing: String,
}

impl ScriptNode for ExpectMap {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let a_map =
            |routes: Option<u128>| routes.map_or("a map".into(), |routes| format!("a map with {routes} routes"));
        let expected = if self.citing.is_empty() {
            a_map(self.routes.map(u128::from))
        } else {
            format!("a refusal that cites {}", self.citing)
        };
        let routes = match runner.game.blueprint(self.map.id()) {
            Some(rule) => rule.sample(SEED).map(|map| map.route_count()),
            None => runner.dungeon(self.map.id()).map(|_| 1),
        };
        let actual = match routes {
            Ok(routes) => a_map(self.routes.map(|_| routes)),
            Err(cause) if self.citing.is_empty() || !cause.reason.contains(&self.citing) => cause.reason,
            _ => format!("a refusal that cites {}", self.citing),
        };
        Verdict::comparing(expected, actual)
    }
}
