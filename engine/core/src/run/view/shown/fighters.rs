//! Finds how one fighter has changed since they were last looked at.

use super::describer::Describer;
use super::piles::ToldPiles;
use super::{BadgeList, Cause, PlayEvent};
use crate::effects::Compiled;
use crate::hash::key_of;
use crate::kernel::piles::seen_on_top;
use crate::run::view::{Badge, FighterView, Pile, ResourceRole, secrets};
use crate::world::{EntityId, Fighter, Phase, World, mix};

/// One look at the world.
pub struct Moment<'a> {
    pub game: &'a Compiled,
    pub world: &'a World,
    /// Whom the event that has just landed happened to, and why.
    pub cause: Option<(Option<EntityId>, Cause)>,
    /// The input is over, so whatever follows from modifiers is worked out again too.
    pub is_last: bool,
}

impl Moment<'_> {
    /// What changes for anyone but the event's subject has changed unannounced, for another reason.
    fn cause_for(&self, fighter: Option<EntityId>) -> Option<Cause> {
        self.cause.as_ref().filter(|(subject, _)| *subject == fighter).map(|(_, cause)| cause.clone())
    }
}

/// Fingerprints of what badges are made from: one for each row of the fighters, and a last one for the game.
/// Wording badges is slow, so it is done only when a fingerprint has changed.
pub fn stamps(game: &Compiled, world: &World) -> Vec<u64> {
    const KEY: u64 = key_of("badge");
    let mut stamps = vec![0; world.fighters.len() + 1];
    let mut add = |holder: EntityId, which: u32, amount: i64| {
        let stamp = &mut stamps[(world[holder].row as usize).min(world.fighters.len())];
        *stamp = mix(mix(*stamp, KEY, u64::from(which) + 1), KEY, amount as u64);
    };
    for fighter in &world.fighters {
        for &thing in fighter.statuses.iter().chain(&fighter.relics).chain(&fighter.belongings) {
            add(fighter.entity, world[thing].acquired, world[thing].stacks);
        }
        add(fighter.entity, fighter.move_state.phase, 0);
        for card in seen_on_top(game, world, fighter.entity).iter().filter(|_| world.is_hero(fighter.entity)) {
            add(fighter.entity, card.number(), world[*card].entry.0.into());
        }
    }
    for set in world.variables.iter().filter(|set| !secrets::is_hidden_variable(game, set.variable)) {
        add(set.holder, set.holder.number(), set.value.floor());
    }
    for grant in &world.grants {
        add(grant.holder, grant.acquired, grant.uses_left.unwrap_or_default().into());
    }
    for placing in world.placed() {
        add(
            placing.holder,
            placing.card.number(),
            i64::from(placing.pile.0) << 32 | i64::from(world[placing.card].entry.0),
        );
    }
    for delay in &world.delays {
        add(delay.capture.me.unwrap_or_default(), 0, delay.wait.into());
    }
    stamps
}

/// What an intent is previewed from, besides modifiers.
type Plan = Option<(u32, Option<EntityId>)>;

fn plan(fighter: &Fighter) -> Plan {
    fighter.move_state.intent.filter(|_| !fighter.fallen).map(|index| (index, fighter.move_state.aim))
}

/// A fighter, as they have been told so far.
#[derive(Debug)]
pub struct ToldFighter {
    /// It has no cards.
    pub view: FighterView,
    /// Only a hero has them.
    piles: Option<ToldPiles>,
    stamp: u64,
    plan: Plan,
}

impl ToldFighter {
    pub fn of(describer: &mut Describer, world: &World, fighter: &Fighter, stamps: &[u64]) -> Self {
        let id = fighter.entity;
        Self {
            view: describer.fighter_with_intent(world, fighter),
            piles: world.is_hero(id).then(|| ToldPiles::of(describer, world, id)),
            stamp: stamps[world[id].row as usize],
            plan: plan(fighter),
        }
    }

    /// The fighter with their cards. Nothing may have changed since they were last told of.
    pub fn whole(&self, describer: &Describer, world: &World) -> FighterView {
        FighterView { cards: self.piles.as_ref().map(|piles| piles.view(describer, world)), ..self.view.clone() }
    }

    /// Tells how they have changed. Returns whether their statuses, relics or other badges may have.
    pub fn update(
        &mut self,
        describer: &mut Describer,
        now: &Moment<'_>,
        stamps: &[u64],
        events: &mut Vec<PlayEvent>,
    ) -> bool {
        let (world, id) = (now.world, self.view.id);
        let Some(fighter) = world.fighter(id) else { return false };
        if let Some(piles) = &mut self.piles {
            piles.update(describer, world, events);
            if now.is_last {
                piles.update_faces(describer, world, events);
            }
        }
        let was_fallen = std::mem::replace(&mut self.view.fallen, fighter.fallen);
        if was_fallen && !fighter.fallen {
            events.push(PlayEvent::FighterRose { fighter: id });
        }
        self.update_resources(now, fighter, events);
        if fighter.fallen && !was_fallen {
            events.push(PlayEvent::FighterFell { fighter: id });
        }
        let stamp = stamps[world[id].row as usize];
        let has_new_stamp = std::mem::replace(&mut self.stamp, stamp) != stamp;
        if has_new_stamp || now.is_last {
            self.update_belongings(describer.fighter(world, fighter), now, events);
        }
        if std::mem::replace(&mut self.plan, plan(fighter)) != self.plan || now.is_last {
            self.update_intent(describer, world, fighter, events);
        }
        has_new_stamp
    }

    /// Previews their intent again in the middle of an input. That of a move which has begun stays as it was.
    pub fn catch_up_intent(&mut self, describer: &mut Describer, world: &World, events: &mut Vec<PlayEvent>) {
        if let Some(fighter) = world.fighter(self.view.id).filter(|fighter| fighter.move_state.making.is_none())
            && describer.can_spare_previews(1)
        {
            self.update_intent(describer, world, fighter, events);
        }
    }

    /// Previews the cards in their hand again in the middle of an input, unless the turn is ending.
    pub fn catch_up_hand(&mut self, describer: &mut Describer, world: &World, events: &mut Vec<PlayEvent>) {
        if let Some(piles) = &mut self.piles
            && world.progress.phase != Phase::HeroesEnd
            && describer.can_spare_previews(world.pile(self.view.id, Pile::Hand).len())
        {
            piles.update_faces(describer, world, events);
        }
    }

    fn update_intent(
        &mut self,
        describer: &mut Describer,
        world: &World,
        fighter: &Fighter,
        events: &mut Vec<PlayEvent>,
    ) {
        let intent = match self.plan {
            Some(_) => describer.previewer(world).map(|viewer| viewer.intent(fighter)),
            None => Some(None),
        };
        if let Some(intent) = intent.filter(|intent| *intent != self.view.intent) {
            self.view.intent.clone_from(&intent);
            events.push(PlayEvent::IntentChanged { fighter: fighter.entity, intent });
        }
    }

    fn update_resources(&mut self, now: &Moment<'_>, fighter: &Fighter, events: &mut Vec<PlayEvent>) {
        let FighterView { id, health, max_health, resources, .. } = &mut self.view;
        let mut others = resources.iter_mut();
        for (pool, declared) in fighter.pools.iter().zip(&now.game.resources) {
            let (amount, max) = match declared.role {
                ResourceRole::Health if now.game.health == Some(pool.resource) => {
                    (&mut *health, Some(&mut *max_health))
                }
                ResourceRole::Health => continue,
                _ => match others.next() {
                    Some(resource) => (&mut resource.amount, resource.max.as_mut()),
                    None => continue,
                },
            };
            let before = std::mem::replace(amount, pool.now);
            let shown_max = if declared.role == ResourceRole::Health {
                pool.max
            } else {
                declared.shown_max(pool.max).unwrap_or_default()
            };
            let max_before = max.map(|max| std::mem::replace(max, shown_max));
            let max = max_before.map(|_| shown_max);
            if (before, max_before) != (pool.now, max) {
                let entry = &now.game[pool.resource];
                events.push(PlayEvent::ResourceChanged {
                    fighter: *id,
                    entry: entry.path.to_string(),
                    name: entry.name.clone(),
                    role: declared.role,
                    before,
                    after: pool.now,
                    max,
                    cause: now.cause_for(Some(*id)),
                });
            }
        }
    }

    fn update_belongings(&mut self, new: FighterView, now: &Moment<'_>, events: &mut Vec<PlayEvent>) {
        let (old, fighter) = (&self.view, new.id);
        let traits = |it: &FighterView| (it.entry.clone(), it.name.clone(), it.look.clone(), it.text.clone());
        if traits(old) != traits(&new) || old.item_slots != new.item_slots {
            let ((entry, name, look, text), item_slots) = (traits(&new), new.item_slots);
            events.push(PlayEvent::FighterChanged { fighter, entry, name, look: look.into(), text, item_slots });
        }
        tell_badges(now, (Some(fighter), BadgeList::Badges), &old.badges, &new.badges, events);
        tell_badges(now, (Some(fighter), BadgeList::Relics), &old.relics, &new.relics, events);
        let mut gained = Vec::new();
        for (place, before, after) in differences(&old.items, &new.items, |a, b| a.id == b.id) {
            events.extend(before.map(|item| PlayEvent::ItemLost { fighter, item: item.id }));
            gained.extend(after.map(|item| PlayEvent::ItemGained { fighter, place, item: item.clone().into() }));
        }
        events.append(&mut gained);
        if (&old.piles, &old.next_cards) != (&new.piles, &new.next_cards) {
            events.push(PlayEvent::PilesChanged {
                fighter,
                piles: new.piles.clone(),
                next_cards: new.next_cards.clone(),
            });
        }
        self.view = FighterView { intent: self.view.intent.take(), ..new };
    }
}

pub fn tell_badges(
    now: &Moment<'_>,
    (fighter, list): (Option<EntityId>, BadgeList),
    old: &[Badge],
    new: &[Badge],
    events: &mut Vec<PlayEvent>,
) {
    for (place, before, after) in differences(old, new, |a, b| a.entry == b.entry) {
        let [before, after] = [before, after].map(|badge| badge.cloned().map(Box::new));
        events.push(PlayEvent::BadgeChanged { fighter, list, place, before, after, cause: now.cause_for(fighter) });
    }
}

/// The steps that turn one short list into another: at an index, what is taken out and what is put in.
fn differences<'a, T: PartialEq>(
    old: &'a [T],
    new: &'a [T],
    is_same_thing: impl Fn(&T, &T) -> bool,
) -> Vec<(usize, Option<&'a T>, Option<&'a T>)> {
    let (mut steps, mut read, mut place) = (Vec::new(), 0, 0);
    while read < old.len() || place < new.len() {
        let (before, after) = match (old.get(read), new.get(place)) {
            (Some(before), Some(after)) if is_same_thing(before, after) => (Some(before), Some(after)),
            (Some(before), _) if !new[place..].iter().any(|later| is_same_thing(before, later)) => (Some(before), None),
            (_, after) => (None, after),
        };
        if before != after {
            steps.push((place, before, after));
        }
        read += usize::from(before.is_some());
        place += usize::from(after.is_some());
    }
    steps
}
