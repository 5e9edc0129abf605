//! Nodes that play or repeat a card, and that read what one costs.

use crate::choices::{Choice, Source};
use crate::content::{AfterPlay, Aim};
use crate::kernel::piles::in_fight;
use crate::kernel::play::{
    COST, PLAYABLE, PLAYED, RESOLVED, Repricing, aim_and_after_play, price, replay, resolve, targets,
};
use crate::nodes::prelude::*;
use crate::world::{Class, Entities};

pub fn register(package: Package) -> Package {
    package
        .event(&PLAYED)
        .event(&RESOLVED)
        .value(&COST)
        .value(&PLAYABLE)
        .value(&CARD_AMOUNTS)
        .step::<PlayCards>()
        .step::<Rerun>()
        .number::<Cost>()
        .number::<PrintedCost>()
        .number::<X>()
        .condition::<CanPlay>()
}

/// The target given, or else a random one that the card could be aimed at.
fn aim(cx: &mut Exec<'_>, card: EntityId, given: Option<Actor>) -> Option<EntityId> {
    let aim = aim_and_after_play(cx.game, cx.world, card, cx.game[cx.world[card].entry].usable.as_ref()?).0?;
    given.and_then(|given| cx.read().first(given)).or_else(|| {
        let options: Entities = targets(cx.world, cx.me(), aim).collect();
        options.get(cx.read().roll(options.len() as u64) as usize).copied()
    })
}

/// Plays cards for free, wherever they are and whatever they require. They count as played.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Play a card for free", extend("kind" = "play_cards", "category" = "Cards", "icon" = "play"))]
#[schemars(extend("sentence" = "Play {cards} for free[? on {target}][? with X as {x}]"))]
#[schemars(extend("typed" = ["then=default => Play {cards} for free[ on {target}][ with X as {x}]"]))]
struct PlayCards {
    /// Which cards.
    #[schemars(extend("start" = { "kind": "first", "from": { "kind": "pile", "pile": "draw" } }))]
    cards: Cards,
    /// Their target, if they need one. It is picked at random unless you say otherwise.
    #[schemars(extend("label" = "On a target"))]
    target: Option<Actor>,
    /// Where they go afterwards, in place of where they usually do.
    then: Option<AfterPlay>,
    /// What X stands for.
    #[schemars(extend("default" = 0, "label" = "With X as"))]
    x: Amount,
}

impl Step for PlayCards {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.cards).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        cx.for_each(self.cards, |cx, card| {
            // A card that is in no pile is being played already.
            let Some(card) = in_fight(cx, card).filter(|card| cx.world[*card].pile.is_some()) else { return };
            let entity = cx.world[card];
            let Some(declared) = cx.game[entity.entry].usable.as_ref() else { return };
            let after = self.then.unwrap_or(aim_and_after_play(cx.game, cx.world, card, declared).1);
            let target = aim(cx, card, self.target);
            let env = Env { x: cx.number(self.x).floor(), ..Env::action(card, entity.owner, target) };
            cx.world.lift(card);
            resolve(cx, env, after, |cx| cx.call(declared.program, env, Vec::new()));
        })
    }
}

/// Runs a card's steps, or a fighter's last move, once more as your own. Nothing is paid, and as a rule nothing counts
/// as played.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Repeat a card or move", extend("kind" = "rerun", "category" = "Cards", "icon" = "repeat-2"))]
#[schemars(extend("synonyms" = "echo again copy mimic double replay twice"))]
#[schemars(extend(
    "sentence" = "Repeat the effect of {of}[? on {target}][? with X as {x}][? with amounts times {scale}]"
))]
#[schemars(extend("variants" = [
    "shown=true => shown",
    "as_played=true, target=event_source, x=event_amount => echo",
    "as_played=true => played",
    "target=event_source, x=event_amount => same",
]))]
#[schemars(extend("typed" = [
    "as_played=true, target=event_source, x=event_amount, scale=1 => Play {of} again",
    "as_played=true => Play {of} again[ on {target}][ with X as {x}][ with amounts times {scale}]",
    "target=event_source, x=event_amount, scale=1 => Repeat the effect of {of}, with the same target and X",
]))]
struct Rerun {
    /// A card, or a fighter whose last move is repeated.
    #[schemars(extend("acts_on" = "cards_and_self_acting"))]
    of: Thing,
    /// Its target, if it needs one. It is picked at random unless you say otherwise.
    #[schemars(extend("label" = "On a target"))]
    target: Option<Actor>,
    /// What X stands for.
    #[schemars(extend("default" = 0, "label" = "With X as"))]
    x: Amount,
    /// Multiplies each amount of damage, block, stacks and cards, which is then rounded down.
    #[schemars(extend("default" = 1, "label" = "With amounts scaled"))]
    scale: Amount,
    /// A card counts as played once more, and rules answer that. It stays where it is.
    #[schemars(extend("label" = "Counts as played"))]
    as_played: bool,
    /// Of a fighter, it takes the move that they show, and not their last.
    #[schemars(extend("label" = "The move that is shown"))]
    shown: bool,
}

impl Step for Rerun {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(thing) = cx.read().first(self.of) else { return Flow::Done };
        let (game, entry) = (cx.game, cx.world[thing].entry);
        let (program, target) = if let Some(card) = game.card(entry) {
            (card.program, aim(cx, thing, self.target))
        } else if let Some(last) = cx.world.fighter(thing).and_then(|fighter| {
            let moves = &fighter.move_state;
            game.enemy(entry)?.moves.get(if self.shown { moves.intent } else { moves.last }? as usize)
        }) {
            let given = self.target.and_then(|target| cx.read().first(target)).or(cx.env().target);
            (last.program, given.or_else(|| targets(cx.world, cx.me(), Aim::Enemy).next()))
        } else {
            return Flow::Done;
        };
        let mut env = Env::action(thing, cx.me(), target);
        env.x = cx.number(self.x).floor();
        env.scale = cx.number(self.scale) * cx.env().scale;
        if self.as_played && game.card(entry).is_some() {
            replay(cx, program, env);
        } else {
            cx.call(program, env, Vec::new());
        }
        Flow::Done
    }
}

/// What a card would cost now, all resources together. Type it as `it.cost`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "A card's cost", extend("kind" = "cost", "category" = "Cards", "icon" = "coins"))]
#[schemars(extend("sentence" = "{of's} cost"))]
struct Cost {
    /// The card.
    of: Card,
}

impl NumberNode for Cost {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let Some((card, declared)) =
            cx.first(self.of).and_then(|card| Some((card, cx.game.card(cx.world[card].entry)?)))
        else {
            return Number::ZERO;
        };
        let total = |cx: &mut Reader<'_>| {
            declared.cost.0.iter().fold(Number::ZERO, |sum, cost| sum + price(cx, *cost, Repricing::OF_CARD).into())
        };
        cx.nested(Env::of(card, cx.world[card].owner), total).unwrap_or_default()
    }
}

/// What a card costs as it is written, all resources together, whatever rules have changed. X counts as 0. Type it as
/// `it.printed_cost`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "A card's printed cost", extend("kind" = "printed_cost", "category" = "Cards", "icon" = "coins"))]
#[schemars(extend("sentence" = "{of's} printed cost", "synonyms" = "base original"))]
struct PrintedCost {
    /// The card.
    of: Card,
}

impl NumberNode for PrintedCost {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let Some((card, declared)) =
            cx.first(self.of).and_then(|card| Some((card, cx.game.card(cx.world[card].entry)?)))
        else {
            return Number::ZERO;
        };
        let total = |cx: &mut Reader<'_>| {
            declared.cost.0.iter().fold(Number::ZERO, |sum, (_, amount)| sum + cx.number(*amount).floor().max(0).into())
        };
        cx.nested(Env::of(card, cx.world[card].owner), total).unwrap_or_default()
    }
}

/// Whether a card could be paid for and played now, if it were in hand. Type it as `it.can_play`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Can be played", extend("kind" = "can_play", "category" = "Cards", "icon" = "play"))]
#[schemars(extend("sentence" = "{of} is playable", "synonyms" = "afford"))]
struct CanPlay {
    /// The card.
    of: Card,
}

impl ConditionNode for CanPlay {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        let card = cx.first(self.of).filter(|card| cx.world[*card].class == Class::Card);
        card.and_then(|card| Choice::of(cx.game, cx.world, Source::Card(card))).is_some_and(|it| it.could_be_played(cx))
    }
}

/// As a cost, all that there is of the resource. In the card's steps, how much was paid.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "X", extend("kind" = "x", "category" = "Cards", "icon" = "x", "sentence" = "X"))]
#[schemars(extend("synonyms" = "paid spent all energy"))]
struct X {}

impl NumberNode for X {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.env.x.into()
    }

    fn is_x(&self) -> bool {
        true
    }
}
