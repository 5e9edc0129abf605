//! Changing what a hero has for good: finding, transforming and destroying cards.

use crate::content::PileName;
use crate::kernel::draws::draw_from_pool;
use crate::kernel::offers::hand_over;
use crate::nodes::prelude::*;
use crate::world::{Class, Presence};

pub fn register(package: Package) -> Package {
    package
        .event(&DESTROYED)
        .event(&TRANSFORMED)
        .step::<GainFrom>()
        .step::<Destroy>()
        .step::<Transform>()
        .step::<TransformAtRandom>()
        .condition::<CanUpgrade>()
}

static DESTROYED: EventKind =
    EventKind::new("card_destroyed", "remove {what} for good", "A card leaves a hero's deck for good.")
        .with_card()
        .only_to(Kinds::HERO)
        .bound_to_owner()
        .lands(|cx, event| {
            let Some(card) = event.thing.filter(|card| is_card(cx, *card)) else { return Landing::Nothing };
            for form in [Some(card), cx.world[card].origin, cx.world.copy_in_fight(card)].into_iter().flatten() {
                cx.world.remove(form);
                cx.world.take_off_benches(form);
            }
            Landing::Happened
        });

static TRANSFORMED: EventKind =
    EventKind::new("card_transformed", "transform a card into {what}", "A card has turned into another.")
        .with_card()
        .only_to(Kinds::HERO)
        .only_triggers();

fn is_card(cx: &Exec<'_>, thing: EntityId) -> bool {
    cx.world[thing].class == Class::Card && cx.world[thing].presence == Presence::Here
}

/// Gives a card, relic or item that is drawn from a pool. The player may be given a choice of several. Its result
/// is the card that it has made, if any.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Gain from a pool", extend("kind" = "gain_from", "category" = "Cards", "icon" = "boxes"))]
#[schemars(extend("synonyms" = "random discover find generate relic item"))]
#[schemars(extend("needs" = ["hero"], "gives" = "result card"))]
#[schemars(extend("sentence" = "Gain one from {pool}[? out of {choices}][? in your {to}]"))]
#[schemars(extend("variants" = ["choices=1 => random"]))]
struct GainFrom {
    /// Where it is drawn from.
    pool: Ref<section::Pools>,
    /// How many the player picks it from.
    #[schemars(extend("default" = 1, "label" = "With a choice"))]
    choices: Amount,
    /// Where a card goes. In the deck it lasts the run; anywhere else, this fight.
    #[schemars(extend("default" = "deck", "label" = "In another pile"))]
    to: PileName,
    /// The player may take none.
    #[schemars(extend("label" = "Or none"))]
    optional: bool,
}

impl Step for GainFrom {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(hero) = cx.me().filter(|me| cx.world.is_hero(*me)) else { return Flow::Done };
        let answer = cx.ask(|cx| {
            let count = cx.number(self.choices).floor();
            let drawn = draw_from_pool(cx, self.pool.id(), hero, count, &[]);
            Question::of_picks(drawn.into_iter().map(Pick::Entry)).picking((!self.optional).into(), 1)
        });
        let Some(answer) = answer else { return Flow::Again };
        if let Some(Pick::Entry(entry)) = answer.first() {
            hand_over(cx, hero, *entry, 1, self.to);
        }
        Flow::Done
    }
}

/// Takes cards out of the run for good, both from the deck and from the fight.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Remove cards for good", extend("kind" = "destroy_cards", "category" = "Cards", "icon" = "trash-2"))]
#[schemars(extend("synonyms" = "destroy purge delete deck"))]
#[schemars(extend("sentence" = "Remove {cards} for good"))]
struct Destroy {
    /// Which cards.
    #[schemars(extend("start" = { "kind": "random_of", "from": { "kind": "pile", "pile": "deck" } }))]
    cards: Cards,
}

impl Step for Destroy {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.cards).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &card in cx.things(self.cards).iter() {
            cx.raise(Event::new(&DESTROYED, cx.world[card].owner).with_thing(card));
        }
        Flow::Done
    }
}

fn transform(cx: &mut Exec<'_>, card: EntityId, into: EntryId) {
    let is_other = cx.world[card].entry != into || cx.world.parts(card).next().is_some();
    if is_card(cx, card) && cx.game.card(into).is_some() && is_other {
        cx.world.card_parts.retain(|fitting| fitting.card != card);
        cx.world.transform(cx.game, card, into);
        cx.world[card].stacks = 0;
        cx.announce(Event::new(&TRANSFORMED, cx.world[card].owner).with_thing(card).with_topic(into));
    }
}

/// Turns cards into a certain other. One in the deck stays so for the run; any other, for this fight.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Transform cards", extend("kind" = "transform", "category" = "Cards", "icon" = "wand-sparkles"))]
#[schemars(extend("sentence" = "Transform {cards} into {into}"))]
struct Transform {
    /// Which cards.
    cards: Cards,
    /// What they become.
    into: Which<section::Cards>,
}

impl Step for Transform {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.cards).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &card in cx.things(self.cards).iter() {
            if let Some(into) = cx.which(self.into) {
                transform(cx, card, into);
            }
        }
        Flow::Done
    }
}

/// Turns each card into a different one that is drawn from a pool.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Transform cards at random", extend("kind" = "transform_at_random", "category" = "Cards"))]
#[schemars(extend("icon" = "wand-sparkles"))]
#[schemars(extend("sentence" = "Transform {cards} at random from {pool}"))]
struct TransformAtRandom {
    /// Which cards.
    cards: Cards,
    /// Where what they become is drawn from.
    pool: Ref<section::Pools>,
}

impl Step for TransformAtRandom {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.cards).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &card in cx.things(self.cards).iter() {
            let (Some(hero), entry) = (cx.world[card].owner, cx.world[card].entry) else { continue };
            for into in draw_from_pool(cx, self.pool.id(), hero, 1, &[entry]) {
                transform(cx, card, into);
            }
        }
        Flow::Done
    }
}

/// Whether a card can be upgraded. Type it as `it.can_upgrade`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Can be upgraded", extend("kind" = "can_upgrade", "category" = "Cards"))]
#[schemars(extend("icon" = "arrow-big-up-dash", "sentence" = "{of} is upgradable"))]
struct CanUpgrade {
    /// The card.
    of: Card,
}

impl ConditionNode for CanUpgrade {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.first(self.of).is_some_and(|card| cx.world.can_upgrade(cx.game, card))
    }
}
