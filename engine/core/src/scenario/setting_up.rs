//! The rows of a script that change the run as the State panel does, with no rule answering.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ScenarioRunner, ScriptNode, Verdict};
use crate::content::{Pile, PileName};
use crate::declare::fields::{Actor, EntryId, Ref, ids, section};
use crate::effects::Package;
use crate::number::Number;
use crate::run::tweak::Tweak;
use crate::world::{DicePosition, EntityId, PLACES_PER_FLOOR};

pub fn register(package: Package) -> Package {
    package
        .script::<PutResource>()
        .script::<PutStatus>()
        .script::<PutVariable>()
        .script::<PutCard>()
        .script::<TakeAway>()
        .script::<OutfitCard>()
        .script::<SetDice>()
}

impl ScenarioRunner<'_> {
    fn tweak(&mut self, tweak: Option<Tweak>) -> Verdict {
        let Some(tweak) = tweak else { return Verdict::Stuck("It is not there.".into()) };
        if let Some(reason) = self.run.state.why_not_tweak(self.game, tweak) {
            return Verdict::Stuck(reason.into());
        }
        self.act(|cx| tweak.carry_out(cx));
        Verdict::Done
    }

    fn put(&mut self, of: Option<EntityId>, what: EntryId, to: Number) -> Verdict {
        self.tweak(of.map(|of| Tweak::Set { of, what, to }))
    }

    /// The first of someone's relics, items, weapons or mutations that is of this entry.
    fn belonging(&self, of: Actor, entry: EntryId) -> Option<EntityId> {
        let fighter = self.world().fighter(self.fighter(of)?)?;
        fighter.relics.iter().chain(&fighter.belongings).copied().find(|thing| self.world()[*thing].entry == entry)
    }
}

/// Sets someone's health or another resource. No rule answers it, unless they fall.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Set a resource by hand", extend("kind" = "put_resource", "category" = "Set up", "icon" = "heart"))]
#[schemars(extend("sentence" = "Set {of's} {resource} to {to}", "synonyms" = "health gold energy block"))]
struct PutResource {
    /// Which resource.
    resource: Ref<section::Resources>,
    /// How much there is of it.
    to: Number,
    /// Whose it is.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
}

impl ScriptNode for PutResource {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        runner.put(runner.fighter(self.of), self.resource.id(), self.to)
    }
}

/// Sets the stacks of a status. No rule answers it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Set a status by hand", extend("kind" = "put_status", "category" = "Set up", "icon" = "flame"))]
#[schemars(extend("sentence" = "Set {of's} {status} to {to}"))]
struct PutStatus {
    /// Which status.
    status: Ref<section::Statuses>,
    /// How many stacks it has.
    to: Number,
    /// Whose it is.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
}

impl ScriptNode for PutStatus {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        runner.put(runner.fighter(self.of), self.status.id(), self.to)
    }
}

/// Sets a variable. No rule answers it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Set a variable by hand", extend("kind" = "put_variable", "category" = "Set up"))]
#[schemars(extend("icon" = "variable"))]
#[schemars(extend("sentence" = "Set {of's} {variable}[? on {relic}] to {to}"))]
struct PutVariable {
    /// Which variable.
    variable: Ref<section::Variables>,
    /// Its value.
    to: Number,
    /// Whose it is, unless it is shared.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
    /// The relic of theirs that has it.
    #[schemars(extend("label" = "On a relic"))]
    relic: Option<Ref<section::Relics>>,
}

impl ScriptNode for PutVariable {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let holder = self.relic.map_or(runner.fighter(self.of), |relic| runner.belonging(self.of, relic.id()));
        runner.put(holder, self.variable.id(), self.to)
    }
}

/// Moves a card from one pile to the top of another, or out of the game. No rule answers it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Move a card by hand", extend("kind" = "put_card", "category" = "Set up", "icon" = "layers"))]
#[schemars(extend("sentence" = "Take {card} from {of's} {from}[? to the {to}]"))]
struct PutCard {
    /// Which card.
    card: Ref<section::Cards>,
    /// Where it is.
    from: PileName,
    /// Where it goes.
    #[schemars(extend("label" = "To another pile"))]
    to: Option<Pile>,
    /// Whose it is.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
}

impl ScriptNode for PutCard {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let mut pile =
            runner.fighter(self.of).map(|fighter| runner.world().cards_in(fighter, self.from)).unwrap_or_default();
        if self.from == PileName::BuiltIn(Pile::Draw) {
            pile.reverse();
        }
        let card = pile.iter().copied().find(|card| runner.is_form_of(self.card.id(), *card));
        runner.tweak(card.map(|card| self.to.map_or(Tweak::Remove { thing: card }, |pile| Tweak::Move { card, pile })))
    }
}

/// Takes a relic, an item, a weapon or a mutation away. No rule answers it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Take something away by hand", extend("kind" = "take_away", "category" = "Set up"))]
#[schemars(extend("icon" = "trash-2"))]
#[schemars(extend("sentence" = "Take[? {relic}][? {item}][? {weapon}][? {mutation}] from {of}"))]
struct TakeAway {
    /// A relic.
    relic: Option<Ref<section::Relics>>,
    /// An item.
    item: Option<Ref<section::Items>>,
    /// A weapon.
    weapon: Option<Ref<section::Weapons>>,
    /// A mutation.
    mutation: Option<Ref<section::Mutations>>,
    /// Who has it.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
}

impl ScriptNode for TakeAway {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let named =
            [self.relic.map(Ref::id), self.item.map(Ref::id), self.weapon.map(Ref::id), self.mutation.map(Ref::id)];
        let mut verdicts = named
            .into_iter()
            .flatten()
            .map(|entry| runner.tweak(runner.belonging(self.of, entry).map(|thing| Tweak::Remove { thing })));
        verdicts.find(|verdict| !matches!(verdict, Verdict::Done)).unwrap_or(Verdict::Done)
    }
}

/// Makes a card of the deck an upgraded or a crafted one, for the fights that follow.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Upgrade a card of the deck", extend("kind" = "outfit_card", "category" = "Set up"))]
#[schemars(extend("icon" = "hammer"))]
#[schemars(extend("sentence" = "Card {number} of {of's} deck has {upgrades} {upgrades|upgrade|upgrades}[? and is made \
    of {parts}]"))]
struct OutfitCard {
    /// Counted from 1.
    #[schemars(range(min = 1))]
    number: u32,
    /// How many times it is upgraded.
    #[schemars(range(max = 1000), extend("default" = 1))]
    upgrades: u32,
    /// The parts that it is made of.
    #[schemars(extend("label" = "Made of parts"))]
    parts: Vec<Ref<section::Cards>>,
    /// Whose it is.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
}

impl ScriptNode for OutfitCard {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let deck = runner.fighter(self.of).map_or(&[][..], |hero| runner.world().pile(hero, Pile::Deck));
        let Some(&card) = deck.get(self.number as usize - 1) else {
            return Verdict::Stuck("There is no such card.".into());
        };
        let (game, world) = (runner.game, &mut runner.run.state.world);
        if !(0..self.upgrades).all(|_| world.upgrade(game, card)) {
            return Verdict::Stuck("It has no such upgrade.".into());
        }
        world.add_parts(game, card, &ids(&self.parts).collect::<Vec<_>>());
        runner.forget_history();
        Verdict::Done
    }
}

/// Makes all shuffles and rolls go as they did in a playtest. “Save as scenario” writes it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Set the dice", extend("kind" = "set_dice", "category" = "Set up", "icon" = "dices"))]
#[schemars(extend("sentence" = "The dice stand at {dice}", "synonyms" = "seed"))]
struct SetDice {
    /// A seed. After it may come the place in the run, and how far each of four streams has been drawn.
    #[schemars(extend("start" = "1"))]
    dice: String,
}

impl ScriptNode for SetDice {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let Some(position) = DicePosition::parse(&self.dice) else {
            return Verdict::Stuck("The dice take up to six whole numbers, with spaces between them.".into());
        };
        let state = &mut runner.run.state;
        state.world.journey.fights_here = position.place() % PLACES_PER_FLOOR;
        state.dice = position.into();
        runner.forget_history();
        Verdict::Done
    }
}
