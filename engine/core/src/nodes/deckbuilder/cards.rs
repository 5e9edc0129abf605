//! Nodes that move, make, upgrade and list the cards of a fight.

use crate::content::{Pile, PileName};
use crate::kernel::piles::{
    CARDS_PER_TURN, CARDS_SEEN, CLEARED, CREATED, DISCARDED, DRAWN, EXHAUSTED, HAND_DISCARDED, HAND_DRAWN, HAND_LIMIT,
    MOVED, SHUFFLED, UPGRADED, create, draw, in_fight, send, shuffle,
};
use crate::nodes::prelude::*;
use crate::world::{Class, Entity, Position, Presence};

pub fn register(package: Package) -> Package {
    package
        .event(&DRAWN)
        .event(&DISCARDED)
        .event(&EXHAUSTED)
        .event(&CLEARED)
        .event(&MOVED)
        .event(&CREATED)
        .event(&UPGRADED)
        .event(&SHUFFLED)
        .event(&HAND_DRAWN)
        .event(&HAND_DISCARDED)
        .value(&CARDS_PER_TURN)
        .value(&HAND_LIMIT)
        .value(&CARDS_SEEN)
        .step::<Draw>()
        .step::<Discard>()
        .step::<Exhaust>()
        .step::<MoveCards>()
        .step::<CreateCard>()
        .step::<CopyCards>()
        .step::<Upgrade>()
        .step::<Shuffle>()
        .things::<PileOf>()
        .number::<Upgrades>()
        .condition::<InPile>()
}

/// Sends cards to a pile of the fight, apart from those that are there already.
fn send_all(cx: &mut Exec<'_>, kind: &'static EventKind, cards: Cards, pile: Pile) {
    for &card in cx.things(cards).iter() {
        if let Some(card) = in_fight(cx, card).filter(|card| cx.world[*card].pile != Some(pile)) {
            send(cx, kind, card, pile, Position::Top);
        }
    }
}

/// Takes cards from the top of the draw pile into the hand, shuffling the discard pile in when it runs out.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Draw cards", extend("kind" = "draw", "category" = "Cards", "icon" = "layers"))]
#[schemars(extend("gives" = "result cards"))]
#[schemars(extend("sentence" = "Draw {amount} {amount|card|cards}[? for {target}]"))]
#[schemars(extend("variants" = ["target=me => self"]))]
#[schemars(extend("typed" = [
    "target=me => Draw {amount} {amount|card|cards}",
    "{target} {target|draws|draw} {amount} {amount|card|cards}",
]))]
struct Draw {
    /// How many.
    #[schemars(extend("sway" = "helps"))]
    amount: Amount,
    /// Who draws, from their own pile.
    #[schemars(extend("acts_on" = "heroes", "default" = { "kind": "me" }, "label" = "For someone else"))]
    target: Actors,
}

impl Step for Draw {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let count = cx.amount(self.amount);
        for &hero in cx.things(self.target).iter() {
            draw(cx, hero, count);
        }
        Flow::Done
    }
}

/// Puts cards on the discard pile. To let the player pick them, ask first.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Discard cards", extend("kind" = "discard", "category" = "Cards", "icon" = "archive"))]
#[schemars(extend("gives" = "result cards"))]
#[schemars(extend("sentence" = "Discard {cards}"))]
struct Discard {
    /// Which cards.
    #[schemars(extend("start" = { "kind": "random_of", "from": { "kind": "pile" } }))]
    cards: Cards,
}

impl Step for Discard {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.cards).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        send_all(cx, &DISCARDED, self.cards, Pile::Discard);
        Flow::Done
    }
}

/// Puts cards on the exhaust pile, where they stay for the rest of the fight.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Exhaust cards", extend("kind" = "exhaust", "category" = "Cards", "icon" = "flame-kindling"))]
#[schemars(extend("gives" = "result cards"))]
#[schemars(extend("sentence" = "Exhaust {cards}", "synonyms" = "burn consume"))]
struct Exhaust {
    /// Which cards.
    #[schemars(extend("start" = { "kind": "this" }))]
    cards: Cards,
}

impl Step for Exhaust {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.cards).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        send_all(cx, &EXHAUSTED, self.cards, Pile::Exhaust);
        Flow::Done
    }
}

/// Puts cards in any pile, keeping their order. It does not count as drawing, discarding or exhausting them.
/// A card of the deck, the satchel or another lasting pile stays there while its copy moves through a fight.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Move cards", extend("kind" = "move_cards", "category" = "Cards", "icon" = "arrow-right-left"))]
#[schemars(extend("gives" = "result cards"))]
#[schemars(extend("sentence" = "Put {cards} in the {to}[? {position}][? held by {holder}]"))]
#[schemars(extend("synonyms" = "return fetch banish retrieve steal store stash"))]
#[schemars(extend("variants" = ["to=draw, holder=default => draw", "to=banish, holder=default => banish"]))]
#[schemars(extend("typed" = [
    "to=draw, position=top => Put {cards} on top of your draw pile",
    "to=draw, position=bottom => Put {cards} at the bottom of your draw pile",
    "to=draw => Shuffle {cards} into your draw pile",
    "to=banish => Banish {cards}",
    "holder=default => Put {cards} in your {to}",
    "Put {cards} in {holder's} {to}",
]))]
struct MoveCards {
    /// Which cards.
    #[schemars(extend("start" = { "kind": "random_of", "from": { "kind": "pile", "pile": "discard" } }))]
    cards: Cards,
    /// Where they go.
    to: PileName,
    /// Where in that pile.
    position: Position,
    /// Who holds them there, if it is one of the game's own piles. As a rule their owner does.
    #[schemars(extend("label" = "Held by"))]
    holder: Option<Actor>,
}

impl Step for MoveCards {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.cards).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let mut cards = cx.things(self.cards).0;

        // The draw pile is listed from its top, so the first card has to be put there last.
        if (self.to, self.position) == (PileName::BuiltIn(Pile::Draw), Position::Top) {
            cards.reverse();
        }
        let holder = self.holder.and_then(|holder| cx.read().first(holder));
        for card in cards {
            let moved = match cx.world[card].origin {
                _ if !cx.game.list_of(self.to).is_kept() => in_fight(cx, card),
                // What is kept of a copy is the card that it has come from.
                Some(kept) => Some(kept).filter(|kept| cx.world.pile_of(*kept) != Some(self.to)),
                None => Some(card),
            };
            if let Some(card) = moved {
                let event = Event::new(&MOVED, cx.world[card].owner).by(cx.me()).with_thing(card);
                cx.raise(Event { position: self.position, ..event.bound_for(cx.game, self.to, holder) });
            }
        }
        Flow::Done
    }
}

/// Makes new cards. In the deck they last the run; anywhere else, this fight. In the draw pile they are shuffled in.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Add a new card", extend("kind" = "create_card", "category" = "Cards", "icon" = "file-plus"))]
#[schemars(extend("gives" = "result cards"))]
#[schemars(extend("sentence" = "Add {amount} {card} to {target's} {to}", "synonyms" = "create generate make conjure"))]
#[schemars(extend("variants" = ["target=chosen, voice=enemy => yours"]))]
#[schemars(extend("typed" = [
    "target=chosen, amount=1 => Add {card} to your {to}",
    "target=chosen => Add {amount} {amount|copy|copies} of {card} to your {to}",
    "amount=1 => Add {card} to {target's} {to}",
    "Add {amount} {amount|copy|copies} of {card} to {target's} {to}",
]))]
struct CreateCard {
    /// How many.
    #[schemars(extend("default" = 1))]
    amount: Amount,
    /// Which card.
    card: Which<section::Cards>,
    /// Where they go.
    to: PileName,
    /// The hero who gets them.
    #[schemars(extend("acts_on" = "heroes", "default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for CreateCard {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(card) = cx.which(self.card) else { return Flow::Done };
        let count = cx.amount(self.amount);
        cx.with_each(self.target, |cx, hero| create(cx, Event::new(&CREATED, hero).with_topic(card), self.to, count));
        Flow::Done
    }
}

/// Makes new cards that are like some that are there, with the same variables, granted rules and upgrades.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Copy a card", extend("kind" = "copy_cards", "category" = "Cards", "icon" = "copy"))]
#[schemars(extend("gives" = "result cards"))]
#[schemars(extend("sentence" = "Add {amount} {amount|copy|copies} of {cards} to your {to}"))]
#[schemars(extend("synonyms" = "duplicate clone"))]
struct CopyCards {
    /// How many copies of each.
    #[schemars(extend("default" = 1))]
    amount: Amount,
    /// What is copied.
    cards: Cards,
    /// Where the copies go.
    to: PileName,
}

impl Step for CopyCards {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.cards).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let count = cx.amount(self.amount);
        for &card in cx.things(self.cards).iter() {
            let Entity { owner, entry, class, .. } = cx.world[card];
            if class == Class::Card {
                create(cx, Event::new(&CREATED, owner).with_topic(entry).with_thing(card), self.to, count);
            }
        }
        Flow::Done
    }
}

/// Shuffles the draw pile, with the discard pile or without.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Shuffle", extend("kind" = "shuffle", "category" = "Cards", "icon" = "shuffle"))]
#[schemars(extend("sentence" = "Shuffle {target's} draw pile"))]
#[schemars(extend("variants" = ["with_discards=true => discards"]))]
#[schemars(extend("typed" = ["with_discards=true => Shuffle {target's} discard pile into the draw pile"]))]
struct Shuffle {
    /// Whose pile.
    #[schemars(extend("acts_on" = "heroes", "default" = { "kind": "me" }))]
    target: Actors,
    /// The discard pile is shuffled into it.
    #[schemars(extend("label" = "With the discard pile"))]
    with_discards: bool,
}

impl Step for Shuffle {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &hero in cx.things(self.target).iter() {
            shuffle(cx, hero, self.with_discards);
        }
        Flow::Done
    }
}

/// The cards in a pile: the draw pile from its top, any other oldest first.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The cards in a pile", extend("kind" = "pile", "category" = "Cards", "icon" = "layers"))]
#[schemars(extend("gives" = "cards"))]
#[schemars(extend("sentence" = "the[? {tag}] cards in {of's} {pile}"))]
#[schemars(extend("synonyms" = "hand draw discard exhaust deck"))]
#[schemars(extend("typed" = ["tag=default => {of's} {pile}"]))]
struct PileOf {
    /// Which pile.
    pile: PileName,
    /// Whose it is.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
    /// Only the cards with this tag, type or rarity.
    #[schemars(extend("label" = "With tag"))]
    tag: Option<Ref<section::Tags>>,
}

impl ThingsNode for PileOf {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let cards = cx.first(self.of).into_iter().flat_map(|fighter| cx.world.cards_in(fighter, self.pile));
        // A card that is being considered for play already counts as having left the hand.
        let is_being_played =
            |card: &EntityId| cx.env.own_action && *card == cx.this() && self.pile == PileName::BuiltIn(Pile::Hand);
        out.extend(cards.filter(|card| {
            !is_being_played(card) && self.tag.is_none_or(|tag| cx.world.has_tag(cx.game, *card, tag.id()))
        }));
    }
}

/// Whether a card is in a certain pile.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Is in a pile", extend("kind" = "in_pile", "category" = "Cards", "icon" = "layers"))]
#[schemars(extend("sentence" = "{of} is in the {pile}"))]
struct InPile {
    /// The card.
    of: Card,
    /// Where it must be.
    pile: PileName,
}

impl ConditionNode for InPile {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.first(self.of).is_some_and(|card| cx.world.pile_of(card) == Some(self.pile))
    }
}

/// Turns cards into their upgraded forms. One that has none stays as it is, unless it upgrades without end.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Upgrade cards", extend("kind" = "upgrade", "category" = "Cards", "icon" = "arrow-big-up-dash"))]
#[schemars(extend("synonyms" = "improve forge smith"))]
#[schemars(extend("sentence" = "Upgrade {cards}"))]
#[schemars(extend("typed" = ["lasting=true => Upgrade {cards} for the rest of the run"]))]
struct Upgrade {
    /// Which cards.
    #[schemars(extend("start" = { "kind": "random_of", "from": { "kind": "pile" } }))]
    cards: Cards,
    /// Their cards in the deck are upgraded too.
    #[schemars(extend("label" = "For the whole run"))]
    lasting: bool,
}

impl Step for Upgrade {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        let cards = cx.things(self.cards);
        let forms = |card: &EntityId| [Some(*card), cx.world[*card].origin.filter(|_| self.lasting)];
        !cards.iter().flat_map(forms).flatten().any(|card| cx.world.can_upgrade(cx.game, card))
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &card in cx.things(self.cards).iter() {
            let can_upgrade = cx.world.can_upgrade(cx.game, card)
                && cx.world[card].class == Class::Card
                && cx.world[card].presence == Presence::Here;
            for copy in [Some(card), cx.world[card].origin.filter(|_| self.lasting)].into_iter().flatten() {
                if cx.world[copy].class == Class::Card {
                    cx.world.upgrade(cx.game, copy);
                }
            }
            if can_upgrade {
                cx.announce(Event::new(&UPGRADED, cx.world[card].owner).with_thing(card));
            }
        }
        Flow::Done
    }
}

/// How many times a card has been upgraded. Type it as `this.upgrades`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "A card's upgrades", extend("kind" = "upgrades", "category" = "Cards", "icon" = "arrow-big-up-dash"))]
#[schemars(extend("sentence" = "{of's} upgrades", "synonyms" = "level upgraded"))]
struct Upgrades {
    /// The card.
    of: Card,
}

impl NumberNode for Upgrades {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let card = cx.first(self.of).filter(|card| cx.world[*card].class == Class::Card);
        card.map_or(0, |card| cx.world.upgrades(cx.game, card)).into()
    }
}
