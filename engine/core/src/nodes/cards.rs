//! Moving cards between piles, and making new ones.

use super::prelude::*;
use crate::content::{AtTurnEnd, Pile};
use crate::world::{Class, Entity, Position, Presence, Stream, World};

pub fn register(package: Package) -> Package {
    let package = [&DRAWN, &DISCARDED, &EXHAUSTED, &CLEARED, &MOVED, &CREATED, &UPGRADED, &SHUFFLED]
        .into_iter()
        .fold(package, Package::event);
    let package = package.value(&CARDS_PER_TURN).value(&HAND_LIMIT).step::<Draw>().step::<Discard>().step::<Exhaust>();
    package
        .step::<MoveCards>()
        .step::<CreateCard>()
        .step::<CopyCards>()
        .step::<Upgrade>()
        .step::<Shuffle>()
        .things::<PileOf>()
        .condition::<InPile>()
}

const fn movement(id: &'static str, phrase: &'static str, help: &'static str) -> EventKind {
    EventKind::new(id, phrase, help).with_card().only_to(Kinds::HERO).bound_to_owner().lands(arrive)
}

static DRAWN: EventKind = EventKind::new(
    "card_drawn",
    "draw {what}",
    "A card goes from the draw pile to the hand. Before it does, no one knows which.",
)
.with_card()
.only_to(Kinds::HERO)
.known_beforehand(Beforehand::Nothing)
.logs("{subject} {subject|draws|draw} {what}")
.lands(take_top_card);

#[inline(always)]
fn take_top_card(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    let Some(hero) = event.subject else { return Landing::Nothing };
    if is_hand_full(cx, hero) {
        return Landing::Nothing;
    }
    let Some(card) = cx.world.draw(hero).or_else(|| refill_and_draw(cx, hero)) else { return Landing::Nothing };
    (event.thing, event.amount) = (Some(card), 1);
    Landing::Happened
}

#[inline(never)]
fn refill_and_draw(cx: &mut Exec<'_>, hero: EntityId) -> Option<EntityId> {
    if !cx.world.pile(hero, Pile::Discard).is_empty() {
        shuffle(cx, hero, true);
    }
    cx.world.draw(hero)
}

static DISCARDED: EventKind = movement(
    "card_discarded",
    "discard {what}",
    "A step discards a card. Playing it, or ending the turn, does not count.",
)
.logs("{subject} {subject|discards|discard} {what}");

pub static EXHAUSTED: EventKind = movement("card_exhausted", "exhaust {what}", "A card goes to the exhaust pile.")
    .logs("{subject} {subject|exhausts|exhaust} {what}");

static CLEARED: EventKind = movement(
    "card_cleared",
    "discard {what} at turn end",
    "A card left in hand is discarded as the turn ends. Cancel this to retain it.",
)
.during(RunParts::BATTLE)
// What answered the discarding of an earlier card may have moved this one.
.lands(|cx, event| if is_in(cx, event, Pile::Hand) { arrive(cx, event) } else { Landing::Nothing });

fn is_in(cx: &Exec<'_>, event: &Event, pile: Pile) -> bool {
    event.thing.is_some_and(|card| cx.world[card].pile == Some(pile))
}

static MOVED: EventKind =
    movement("card_moved", "move {what}", "A step moves a card to another pile, without drawing or discarding it.")
        .logs("{subject} {subject|moves|move} {what} to the {pile}")
        .lands(|cx, event| {
            let Some(card) = event.thing else { return Landing::Nothing };
            if is_in(cx, event, event.pile) {
                let place = |cx: &Exec<'_>| cx.world.pile(card, event.pile).iter().position(|other| *other == card);
                let before = place(cx);
                place_in_pile(cx, card, event.pile, event.position);
                let has_moved = place(cx) != before;
                event.amount = has_moved.into();
                return if has_moved { Landing::Happened } else { Landing::Nothing };
            }
            cx.world.take_off_benches(card);
            arrive(cx, event)
        });

pub static CREATED: EventKind =
    EventKind::new("card_created", "get {what} added", "A new card is put in one of a hero's piles.")
        .with_card()
        .with_source("whoever added it")
        .only_to(Kinds::HERO)
        .logs("{subject} {subject|gets|get} {what} in the {pile}")
        .lands(|cx, event| {
            let Some((hero, entry)) =
                event.subject.zip(event.topic).filter(|(hero, _)| cx.world.is_hero(*hero) && cx.has_room())
            else {
                return Landing::Nothing;
            };
            let card =
                cx.world.spawn(cx.game, Entity { entry, owner: Some(hero), source: event.source, ..Entity::default() });
            // A copy starts with the variables of what it copies.
            if let Some(original) = event.thing.replace(card) {
                cx.world.copy_variables(cx.game, original, card);
            }
            if event.pile == Pile::Deck {
                event.pile = cx.game.home_of(entry);
            }
            arrive(cx, event)
        });

static UPGRADED: EventKind =
    EventKind::new("card_upgraded", "upgrade {what}", "A card has turned into its upgraded form.")
        .with_card()
        .only_to(Kinds::HERO)
        .only_triggers()
        .logs("{subject} {subject|upgrades|upgrade} a card to {what}");

static SHUFFLED: EventKind = EventKind::new(
    "shuffled",
    "shuffle the draw pile",
    "A draw pile has been shuffled, or refilled from the discard pile.",
)
.only_to(Kinds::HERO)
.only_triggers()
.logs("{subject} {subject|shuffles|shuffle} the draw pile");

static CARDS_PER_TURN: ValueKind = ValueKind::new(
    "cards_per_turn",
    "cards drawn each turn",
    "the number of cards {who} {who|draws|draw} each turn",
    "How many cards are drawn as a turn starts.",
)
.of_heroes()
.during(RunParts::BATTLE);
static HAND_LIMIT: ValueKind =
    ValueKind::new("hand_limit", "hand limit", "{who's} hand limit", "How many cards a hand can hold.")
        .of_heroes()
        .without_uses();

#[inline(always)]
fn is_hand_full(cx: &mut Exec<'_>, hero: EntityId) -> bool {
    let mut limit = i64::from(cx.game.settings.battle.hand_limit);
    if cx.world.listeners.may_hear(HAND_LIMIT.key) {
        limit = modified_hand_limit(cx, hero, limit);
    }
    cx.world.pile(hero, Pile::Hand).len() as i64 >= limit
}

#[inline(never)]
fn modified_hand_limit(cx: &mut Exec<'_>, hero: EntityId, limit: i64) -> i64 {
    cx.read().modified(limit.into(), &[&HAND_LIMIT], &Event::new(&DRAWN, hero)).floor()
}

/// Puts the event's card in the event's pile. What a full hand cannot take is discarded.
#[inline(always)]
pub fn arrive(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    let is_card = |card: &EntityId| cx.world[*card].class == Class::Card && cx.world[*card].presence == Presence::Here;
    let Some(card) = event.thing.filter(is_card) else { return Landing::Nothing };
    let from = cx.world[card].pile;
    if event.pile == Pile::Hand && from != Some(Pile::Hand) && is_hand_full(cx, card) {
        event.pile = Pile::Discard;
    }
    // Only its copy takes part in a fight, so a card that is kept never goes to a fight's pile.
    if from.is_some_and(|from| from == event.pile || from.is_kept() && !event.pile.is_kept()) {
        return Landing::Nothing;
    }
    place_in_pile(cx, card, event.pile, event.position);
    event.amount = 1;
    Landing::Happened
}

#[inline(always)]
fn place_in_pile(cx: &mut Exec<'_>, card: EntityId, pile: Pile, position: Position) {
    cx.world.put(card, pile);
    if let Some(piles) = cx.world.piles_mut(card).filter(|_| position != Position::Top) {
        let cards = &mut piles[pile];
        let place = if position == Position::Random { cx.dice.stream(Stream::Shuffles).index(cards.len()) } else { 0 };
        cards[place..].rotate_right(1);
    }
}

/// The card that a step of a fight acts on when it names this one. For a card of the deck or the satchel, that is its
/// copy in the fight. If it has none yet, one is made at the bottom of the draw pile.
#[inline]
pub fn in_fight(cx: &mut Exec<'_>, card: EntityId) -> Option<EntityId> {
    let Entity { entry, owner, pile, class, presence, .. } = cx.world[card];
    if (class, presence) != (Class::Card, Presence::Here) {
        return None;
    }
    if !pile.is_some_and(Pile::is_kept) {
        return Some(card);
    }
    cx.world.copy_in_fight(card).or_else(|| {
        let copy = Entity { entry, owner, origin: Some(card), ..Entity::default() };
        let copy = cx.has_room().then(|| cx.world.spawn(cx.game, copy))?;
        place_in_pile(cx, copy, Pile::Draw, Position::Bottom);
        Some(copy)
    })
}

/// Sends cards to a pile of the fight, apart from those that are there already.
fn send_all(cx: &mut Exec<'_>, kind: &'static EventKind, cards: Cards, pile: Pile) {
    for &card in cx.things(cards).iter() {
        if let Some(card) = in_fight(cx, card).filter(|card| cx.world[*card].pile != Some(pile)) {
            send(cx, kind, card, pile, Position::Top);
        }
    }
}

/// Leaves the cards on top of a shuffled draw pile that a scenario has decided on, if they are this hero's.
pub fn follow_scripted_shuffle(cx: &mut Exec<'_>, hero: EntityId) {
    let find =
        |world: &World, entry| world.pile(hero, Pile::Draw).iter().copied().find(|card| world[*card].entry == entry);
    for entry in cx.dice.scripted_top_cards(|entry| find(cx.world, entry).is_some()).into_iter().rev() {
        if let Some(card) = find(cx.world, entry) {
            cx.world.put(card, Pile::Draw);
        }
    }
}

fn shuffle(cx: &mut Exec<'_>, hero: EntityId, with_discards: bool) {
    if with_discards {
        cx.world.put_all(hero, Pile::Discard, Pile::Draw);
    }
    if let Some(piles) = cx.world.piles_mut(hero).filter(|piles| !piles[Pile::Draw].is_empty()) {
        cx.dice.stream(Stream::Shuffles).shuffle(&mut piles[Pile::Draw]);
        follow_scripted_shuffle(cx, hero);
        cx.announce(Event::new(&SHUFFLED, hero));
    }
}

fn draw(cx: &mut Exec<'_>, hero: EntityId, count: i64) {
    // More draws than there are cards would do nothing, one event at a time.
    let mut count = count.clamp(0, cx.world.entities.len() as i64) as usize;
    if cx.goes_unnoticed(&DRAWN) && !cx.world.listeners.may_hear(HAND_LIMIT.key) {
        let drawn = cx.world.draw_many(hero, count, cx.game.settings.battle.hand_limit as usize);
        cx.machine.meter.spend(drawn);
        count -= drawn;
    }
    for _ in 0..count {
        cx.raise(Event::new(&DRAWN, hero));
    }
}

/// Draws the hand that a turn starts with.
pub fn draw_hand(cx: &mut Exec<'_>, hero: EntityId) {
    let usual = i64::from(cx.game.settings.battle.cards_per_turn);
    let count = cx.modify_for(usual.into(), &[&CARDS_PER_TURN], || Event::new(&DRAWN, hero));
    cx.use_modifiers();
    draw(cx, hero, count);
}

/// Discards, exhausts or keeps each card in hand, as the turn ends.
#[inline(never)]
pub fn clear_hand(cx: &mut Exec<'_>, hero: EntityId) {
    let (game, hand) = (cx.game, cx.world.pile(hero, Pile::Hand));
    let is_discarded = |card: &EntityId| game.brief(cx.world[*card].entry).at_turn_end == Some(AtTurnEnd::Discard);
    if cx.goes_unnoticed(&CLEARED) && !game.settings.battle.keep_hand && hand.iter().all(is_discarded) {
        cx.machine.meter.spend(hand.len());
        return cx.world.put_all(hero, Pile::Hand, Pile::Discard);
    }
    for &card in crate::world::Entities::from_slice(hand).iter() {
        match game.brief(cx.world[card].entry).at_turn_end {
            Some(AtTurnEnd::Exhaust) => send(cx, &EXHAUSTED, card, Pile::Exhaust, Position::Top),
            Some(AtTurnEnd::Discard) if !cx.game.settings.battle.keep_hand => {
                send(cx, &CLEARED, card, Pile::Discard, Position::Top)
            }
            _ => {}
        }
    }
}

#[inline(always)]
fn send(cx: &mut Exec<'_>, kind: &'static EventKind, card: EntityId, pile: Pile, position: Position) {
    cx.raise(Event { pile, position, ..Event::new(kind, cx.world[card].owner).by(cx.me()).with_thing(card) });
}

/// Takes cards from the top of the draw pile into the hand, shuffling the discard pile in when it runs out.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Draw cards", extend("kind" = "draw", "category" = "Cards", "icon" = "layers", "gives" = "result cards"))]
#[schemars(extend("sentence" = "Draw {amount} {amount|card|cards}[? for {target}]"))]
#[schemars(extend("text" = ["target=me => Draw <{amount} {amount|card|cards}>", "{target} {target|draws|draw} <{amount} {amount|card|cards}>"]))]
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
        cx.things(self.target).iter().for_each(|&hero| draw(cx, hero, count));
        Flow::Done
    }
}

/// Puts cards on the discard pile. To let the player pick them, ask first.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Discard cards", extend("kind" = "discard", "category" = "Cards", "icon" = "archive", "gives" = "result cards"))]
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
#[schemars(title = "Exhaust cards", extend("kind" = "exhaust", "category" = "Cards", "icon" = "flame-kindling", "gives" = "result cards"))]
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
/// A card of the deck or the satchel stays there while its copy moves through a fight.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Move cards", extend("kind" = "move_cards", "category" = "Cards", "icon" = "arrow-right-left", "gives" = "result cards"))]
#[schemars(extend("sentence" = "Put {cards} in the {to}[? {position}]", "synonyms" = "return fetch banish retrieve"))]
#[schemars(extend("text" = [
    "to=draw, position=top => Put {cards} on top of your draw pile",
    "to=draw, position=bottom => Put {cards} at the bottom of your draw pile",
    "to=draw => Shuffle {cards} into your draw pile",
    "to=banish => Banish {cards}",
    "Put {cards} in your {to}",
]))]
struct MoveCards {
    /// Which cards.
    #[schemars(extend("start" = { "kind": "random_of", "from": { "kind": "pile", "pile": "discard" } }))]
    cards: Cards,
    /// Where they go.
    to: Pile,
    /// Where in that pile.
    position: Position,
}

impl Step for MoveCards {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.cards).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let mut cards = cx.things(self.cards).0;

        // The draw pile is listed from its top, so the first card has to be put there last.
        if (self.to, self.position) == (Pile::Draw, Position::Top) {
            cards.reverse();
        }
        for card in cards {
            let moved = match cx.world[card].origin {
                _ if !self.to.is_kept() => in_fight(cx, card),
                // What is kept of a copy is the card that it has come from.
                Some(kept) => Some(kept).filter(|kept| cx.world[*kept].pile != Some(self.to)),
                None => Some(card),
            };
            if let Some(card) = moved {
                send(cx, &MOVED, card, self.to, self.position);
            }
        }
        Flow::Done
    }
}

#[inline(always)]
pub fn create(cx: &mut Exec<'_>, event: Event, pile: Pile, count: i64) {
    let position = if pile == Pile::Draw { Position::Random } else { Position::Top };
    // One more than fits is enough to report the runaway.
    for _ in 0..count.min(i64::from(cx.game.settings.limits.entities) + 1) {
        if cx.world.progress.stall.is_some() {
            return;
        }
        cx.raise(Event { pile, position, ..event.by(cx.me()) });
    }
}

/// Makes new cards. In the deck they last the run; anywhere else, this fight. In the draw pile they are shuffled in.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Add a new card", extend("kind" = "create_card", "category" = "Cards", "icon" = "file-plus", "gives" = "result cards"))]
#[schemars(extend("sentence" = "Add {amount} {card} to {target's} {to}", "synonyms" = "create generate make conjure"))]
#[schemars(extend("text" = [
    "target=chosen, voice=enemy, amount=1 => Add {card} to your {to}",
    "target=chosen, voice=enemy => Add <{amount} {amount|copy|copies} of {card}> to your {to}",
    "amount=1 => Add {card} to {target's} {to}",
    "Add <{amount} {amount|copy|copies} of {card}> to {target's} {to}",
]))]
struct CreateCard {
    /// How many.
    #[schemars(extend("default" = 1))]
    amount: Amount,
    /// Which card.
    card: Ref<section::Cards>,
    /// Where they go.
    to: Pile,
    /// The hero who gets them.
    #[schemars(extend("acts_on" = "heroes", "default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for CreateCard {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let count = cx.amount(self.amount);
        for &hero in cx.things(self.target).iter() {
            create(cx, Event::new(&CREATED, hero).with_topic(self.card.id()), self.to, count);
        }
        Flow::Done
    }
}

/// Makes new cards that are like some that are there, with the same variables.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Copy a card", extend("kind" = "copy_cards", "category" = "Cards", "icon" = "copy", "gives" = "result cards"))]
#[schemars(extend("sentence" = "Add {amount} {amount|copy|copies} of {cards} to your {to}", "synonyms" = "duplicate clone"))]
struct CopyCards {
    /// How many copies of each.
    #[schemars(extend("default" = 1))]
    amount: Amount,
    /// What is copied.
    cards: Cards,
    /// Where the copies go.
    to: Pile,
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
#[schemars(extend("sentence" = "Shuffle {target's} draw pile", "text" = ["with_discards=true => Shuffle {target's} discard pile into the draw pile"]))]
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
        cx.things(self.target).iter().for_each(|&hero| shuffle(cx, hero, self.with_discards));
        Flow::Done
    }
}

/// The cards in a pile: the draw pile from its top, any other oldest first.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The cards in a pile", extend("kind" = "pile", "category" = "Cards", "icon" = "layers", "gives" = "cards"))]
#[schemars(extend("sentence" = "the[? {tag}] cards in {of's} {pile}", "each" = "{other}[{tag} ]{n|card|cards} in {of's} {pile}", "synonyms" = "hand draw discard exhaust deck"))]
#[schemars(extend("text" = ["tag=default => {of's} {pile}"]))]
struct PileOf {
    /// Which pile.
    pile: Pile,
    /// Whose it is.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
    /// Only the cards with this tag, type or rarity.
    #[schemars(extend("label" = "With tag"))]
    tag: Option<Ref<section::Tags>>,
}

impl ThingsNode for PileOf {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let cards = cx.first(self.of).map_or(&[][..], |hero| cx.world.pile(hero, self.pile)).iter().copied();
        // A card that is being considered for play already counts as having left the hand.
        let is_being_played = |card: &EntityId| cx.env.own_action && *card == cx.this() && self.pile == Pile::Hand;
        out.extend(cards.filter(|card| {
            !is_being_played(card) && self.tag.is_none_or(|tag| cx.world.has_tag(cx.game, *card, tag.id()))
        }));
        if self.pile == Pile::Draw {
            out.0.reverse();
        }
    }
}

/// Whether a card is in a certain pile.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Is in a pile", extend("kind" = "in_pile", "category" = "Cards", "icon" = "layers", "sentence" = "{of} is in the {pile}"))]
struct InPile {
    /// The card.
    of: Card,
    /// Where it must be.
    pile: Pile,
}

impl ConditionNode for InPile {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.first(self.of).is_some_and(|card| cx.world[card].pile == Some(self.pile))
    }
}

/// Turns cards into their upgraded forms. One that has none stays as it is.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Upgrade cards", extend("kind" = "upgrade", "category" = "Cards", "icon" = "arrow-big-up-dash", "synonyms" = "improve forge smith"))]
#[schemars(extend("sentence" = "Upgrade {cards}", "text" = ["lasting=true => Upgrade {cards} for the rest of the run"]))]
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
        !cards.iter().flat_map(forms).flatten().any(|card| cx.game[cx.world[card].entry].upgrade.is_some())
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &card in cx.things(self.cards).iter() {
            let before = cx.world[card].entry;
            for copy in [Some(card), cx.world[card].origin.filter(|_| self.lasting)].into_iter().flatten() {
                if let Some(upgraded) = cx.game[cx.world[copy].entry].upgrade {
                    cx.world.transform(cx.game, copy, upgraded);
                }
            }
            if cx.world[card].entry != before {
                cx.announce(Event::new(&UPGRADED, cx.world[card].owner).with_thing(card));
            }
        }
        Flow::Done
    }
}
