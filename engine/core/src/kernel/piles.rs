//! Moving cards between piles, and making new ones.

use super::turns::moment;
use crate::content::{AtTurnEnd, Pile, PileName};
use crate::declare::fields::EntryId;
use crate::declare::{Kinds, RunParts};
use crate::effects::{Beforehand, Compiled, Env, Event, EventKind, Exec, Landing, Meter, Reader, ValueKind};
use crate::number::Number;
use crate::world::{Class, Entities, Entity, EntityId, Placing, Position, Presence, Stream, World};

const fn movement(id: &'static str, phrase: &'static str, help: &'static str) -> EventKind {
    EventKind::new(id, phrase, help).with_card().only_to(Kinds::HERO).bound_to_owner().lands(arrive)
}

pub static DRAWN: EventKind = EventKind::new(
    "card_drawn",
    "draw {what}",
    "A card goes from the draw pile to the hand. Before it does, no one knows which.",
)
.with_card()
.only_to(Kinds::HERO)
.known_beforehand(Beforehand::Nothing)
.lands(take_top_card);

#[inline(always)]
fn take_top_card(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    let Some(hero) = event.subject else { return Landing::Nothing };
    if is_hand_full(cx, hero) {
        return Landing::Nothing;
    }
    let Some(card) = cx.world.draw(hero).or_else(|| refill_and_draw(cx, hero)) else { return Landing::Nothing };
    event.thing = Some(card);
    event.amount = 1;
    Landing::Happened
}

#[inline(never)]
fn refill_and_draw(cx: &mut Exec<'_>, hero: EntityId) -> Option<EntityId> {
    if !cx.world.pile(hero, Pile::Discard).is_empty() {
        shuffle(cx, hero, true);
    }
    cx.world.draw(hero)
}

pub static DISCARDED: EventKind = movement(
    "card_discarded",
    "discard {what}",
    "A step discards a card. Playing it, or ending the turn, does not count.",
);

pub static EXHAUSTED: EventKind = movement("card_exhausted", "exhaust {what}", "A card goes to the exhaust pile.");

pub static CLEARED: EventKind = movement(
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

pub static MOVED: EventKind =
    movement("card_moved", "move {what}", "A step moves a card to another pile, without drawing or discarding it.")
        .lands(|cx, event| {
            let Some(card) = event.thing else { return Landing::Nothing };
            if is_in(cx, event, event.pile) {
                let place = |cx: &Exec<'_>| {
                    let place = cx.world.pile(card, event.pile).iter().position(|other| *other == card);
                    (place, cx.world.placing(card).map(|placing| (placing.pile, placing.holder)))
                };
                let before = place(cx);
                place_in_pile(cx, card, event.pile, event.position);
                note_placing(cx, card, event);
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
        .lands(make_card);

#[inline(always)]
fn make_card(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    let Some((hero, entry)) =
        event.subject.zip(event.topic).filter(|(hero, _)| cx.world.is_hero(*hero) && cx.has_room())
    else {
        return Landing::Nothing;
    };
    let card = cx.world.spawn(cx.game, Entity { entry, owner: Some(hero), source: event.source, ..Entity::default() });
    // A copy starts with all that play has left on what it copies.
    if let Some(original) = event.thing.replace(card) {
        cx.world.copy_marks(cx.game, original, card);
    }
    if event.pile == Pile::Deck {
        event.pile = cx.game.home_of(entry);
    }
    arrive(cx, event)
}

pub static UPGRADED: EventKind =
    EventKind::new("card_upgraded", "upgrade {what}", "A card has turned into its upgraded form.")
        .with_card()
        .only_to(Kinds::HERO)
        .only_triggers();

pub static SHUFFLED: EventKind = EventKind::new(
    "shuffled",
    "shuffle the draw pile",
    "A draw pile has been shuffled, or refilled from the discard pile.",
)
.only_to(Kinds::HERO)
.only_triggers();

pub static HAND_DRAWN: EventKind = moment(
    "hand_drawn",
    "draw the turn's hand",
    "The cards that a turn starts with have been drawn, and the player is about to act.",
)
.only_to(Kinds::HERO)
.during(RunParts::BATTLE);

pub static HAND_DISCARDED: EventKind = moment(
    "hand_discarded",
    "discard the turn's hand",
    "The turn is over, and only the cards that are retained are still in hand.",
)
.only_to(Kinds::HERO)
.during(RunParts::BATTLE);

pub static CARDS_SEEN: ValueKind = ValueKind::standard(
    "cards_seen",
    "cards seen on the draw pile",
    "How many cards at the top of the draw pile are shown, in their order. It is 0 as a rule.",
)
.of_heroes()
.during(RunParts::BATTLE)
.without_uses();

/// The cards on top of a hero's draw pile that the player sees, the next to be drawn last.
pub fn seen_on_top<'a>(game: &Compiled, world: &'a World, hero: EntityId) -> &'a [EntityId] {
    if !world.listeners.may_hear(CARDS_SEEN.key) || world.arena.is_some() {
        return &[];
    }
    let mut meter = Meter::new(game.settings.limits.steps_per_action);
    let mut reader = Reader::new(game, world, &mut meter, Env::of(hero, Some(hero)));
    let seen = reader.modified(Number::ZERO, &[&CARDS_SEEN], &Event::new(&DRAWN, hero)).floor();
    let pile = world.pile(hero, Pile::Draw);
    &pile[pile.len().saturating_sub(usize::try_from(seen).unwrap_or_default())..]
}

pub static CARDS_PER_TURN: ValueKind =
    ValueKind::standard("cards_per_turn", "cards drawn each turn", "How many cards are drawn as a turn starts.")
        .of_heroes()
        .during(RunParts::BATTLE);

pub static HAND_LIMIT: ValueKind =
    ValueKind::standard("hand_limit", "hand limit", "How many cards a hand can hold.").of_heroes().without_uses();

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
    note_placing(cx, card, event);
    event.amount = 1;
    Landing::Happened
}

/// Notes which of the game's own piles the event has put a card in, if any.
#[inline(always)]
fn note_placing(cx: &mut Exec<'_>, card: EntityId, event: &Event) {
    if event.pile.is_own() {
        let (pile, holder) = event.own_pile;
        // Only a hero is still there after the fight.
        let can_hold =
            cx.world[holder].class == Class::Fighter && (event.pile == Pile::Aside || cx.world.is_hero(holder));
        let holder = if can_hold { holder } else { cx.world[card].owner.unwrap_or(holder) };
        cx.world.set_placing(Placing { card, pile, holder });
    }
}

impl Event {
    /// The event with its card bound for this pile. In one of the game's own, `holder` holds it in place of its owner.
    #[inline]
    pub(crate) fn bound_for(self, game: &Compiled, pile: PileName, holder: Option<EntityId>) -> Self {
        let own = if let PileName::Own(own) = pile { own } else { EntryId::default() };
        Self { pile: game.list_of(pile), own_pile: (own, holder.unwrap_or_default()), ..self }
    }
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
    let Entity { entry, owner, pile, class, presence, stacks, .. } = cx.world[card];
    if (class, presence) != (Class::Card, Presence::Here) {
        return None;
    }
    if !pile.is_some_and(Pile::is_kept) {
        return Some(card);
    }
    cx.world.copy_in_fight(card).or_else(|| {
        let copy = Entity { entry, owner, stacks, origin: Some(card), ..Entity::default() };
        let copy = cx.has_room().then(|| cx.world.spawn(cx.game, copy))?;
        place_in_pile(cx, copy, Pile::Draw, Position::Bottom);
        Some(copy)
    })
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

pub fn shuffle(cx: &mut Exec<'_>, hero: EntityId, with_discards: bool) {
    if with_discards {
        cx.world.put_all(hero, Pile::Discard, Pile::Draw);
    }
    if let Some(piles) = cx.world.piles_mut(hero).filter(|piles| !piles[Pile::Draw].is_empty()) {
        cx.dice.stream(Stream::Shuffles).shuffle(&mut piles[Pile::Draw]);
        follow_scripted_shuffle(cx, hero);
        cx.announce(Event::new(&SHUFFLED, hero));
    }
}

pub fn draw(cx: &mut Exec<'_>, hero: EntityId, count: i64) {
    // More draws than there are cards would do nothing, one event at a time.
    let mut count = count.clamp(0, cx.world.entities.len() as i64) as usize;
    loop {
        if cx.goes_unnoticed(&DRAWN) && !cx.world.listeners.may_hear(HAND_LIMIT.key) {
            let drawn = cx.world.draw_many(hero, count, cx.game.settings.battle.hand_limit as usize);
            cx.machine.meter.spend(drawn);
            count -= drawn;
        }
        let Some(rest) = count.checked_sub(1) else { return };
        // If the draw pile has run out, this fills it again.
        cx.raise(Event::new(&DRAWN, hero));
        count = rest;
    }
}

/// Draws the hand that a turn starts with.
pub(super) fn draw_hand(cx: &mut Exec<'_>, hero: EntityId) {
    let usual = i64::from(cx.game.settings.battle.cards_per_turn);
    let count = cx.modify_for(usual.into(), &[&CARDS_PER_TURN], || Event::new(&DRAWN, hero));
    cx.use_modifiers();
    draw(cx, hero, count);
}

/// Discards, exhausts or keeps each card in hand, as the turn ends.
#[inline(never)]
pub fn clear_hand(cx: &mut Exec<'_>, hero: EntityId) {
    let game = cx.game;
    let hand = cx.world.pile(hero, Pile::Hand);
    let is_discarded = |card: &EntityId| game.play_info(cx.world[*card].entry).at_turn_end == Some(AtTurnEnd::Discard);
    if cx.goes_unnoticed(&CLEARED) && !game.settings.battle.keep_hand && hand.iter().all(is_discarded) {
        cx.machine.meter.spend(hand.len());
        return cx.world.put_all(hero, Pile::Hand, Pile::Discard);
    }
    for &card in Entities::from_slice(hand).iter() {
        match game.play_info(cx.world[card].entry).at_turn_end {
            Some(AtTurnEnd::Exhaust) => send(cx, &EXHAUSTED, card, Pile::Exhaust, Position::Top),
            Some(AtTurnEnd::Discard) if !cx.game.settings.battle.keep_hand => {
                send(cx, &CLEARED, card, Pile::Discard, Position::Top)
            }
            _ => {}
        }
    }
}

#[inline(always)]
pub fn send(cx: &mut Exec<'_>, kind: &'static EventKind, card: EntityId, pile: Pile, position: Position) {
    cx.raise(Event { pile, position, ..Event::new(kind, cx.world[card].owner).by(cx.me()).with_thing(card) });
}

#[inline(always)]
pub fn create(cx: &mut Exec<'_>, event: Event, pile: PileName, count: i64) {
    let event = event.bound_for(cx.game, pile, None);
    let position = if event.pile == Pile::Draw { Position::Random } else { Position::Top };
    // One more than fits is enough to report the runaway.
    for _ in 0..count.min(i64::from(cx.game.settings.limits.entities) + 1) {
        if cx.world.progress.stall.is_some() {
            return;
        }
        cx.raise(Event { position, ..event.by(cx.me()) });
    }
}
