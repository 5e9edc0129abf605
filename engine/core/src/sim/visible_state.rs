//! What the player may see, as bare numbers: far quicker to read than a view.

use super::EntryNumber;
use crate::compile::Game;
use crate::content::{Pile, Renewal, ResourceEntry, ResourceRole};
use crate::effects::{Compiled, Pick};
use crate::hash::key_of;
use crate::journey::{bench, trade};
use crate::run::state::State;
use crate::run::{Input, Run};
use crate::world::{Class, EntityId, Phase, Runaway, SceneKind, Side, UNMIXED, mix};

/// A borrowed look at a run. Like a view, it gives away neither the order of a draw pile nor a future roll.
#[derive(Clone, Copy)]
pub struct VisibleState<'a> {
    pub(super) game: &'a Game,
    pub(super) state: &'a State,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StateSummary {
    /// A fight is under way, and not decided.
    pub is_fighting: bool,
    pub is_asking: bool,
    pub is_lost: bool,
    pub is_stalled: bool,
    pub turn: u32,
    pub floor: u32,
    pub act: u32,
    /// These are sums over the heroes who are standing.
    pub heroes: i64,
    pub health: i64,
    pub max_health: i64,
    pub hand: i64,
    /// What is for spending in this turn, and does not keep.
    pub fuel: i64,
    pub items: i64,
    pub enemy_health: i64,
}

/// Something that a hero keeps from fight to fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holding {
    Card(EntryNumber),
    Relic(EntryNumber),
    Item(EntryNumber),
    Part,
    Wealth(EntryNumber, i64),
}

/// One of the offers of the reward or shop on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prize {
    pub take: Input,
    pub hero: EntityId,
    pub entry: EntryNumber,
    /// Taking one takes away the others of its group.
    pub group: u32,
    /// In a shop, its currency and how much of it.
    pub price: Option<(EntryNumber, i64)>,
}

/// One stop of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waypoint<'a> {
    pub place: EntryNumber,
    /// Counted from 1 on each map.
    pub floor: u32,
    /// The stops that it leads to, by their places in the map's list.
    pub next: &'a [u32],
    pub difficulty: i32,
}

/// Amounts are capped at this, so that sums stay far from overflowing whatever a game's numbers.
const LARGEST_AMOUNT: i64 = 1_000_000_000;

#[inline]
pub(super) fn capped(amount: i64) -> i64 {
    amount.clamp(-LARGEST_AMOUNT, LARGEST_AMOUNT)
}

#[inline]
pub(super) fn is_fuel(resource: &ResourceEntry) -> bool {
    resource.role == ResourceRole::Plain && matches!(resource.each_turn, Renewal::Refill | Renewal::Clear)
}

#[doc(hidden)]
impl Run {
    pub fn visible(&self) -> VisibleState<'_> {
        VisibleState { game: &self.game, state: &self.state }
    }
}

impl<'a> VisibleState<'a> {
    #[inline]
    pub(super) fn compiled(self) -> &'a Compiled {
        &self.game.0
    }

    /// At a workbench, the next input on the way to the best card that can be made there.
    pub fn next_at_bench(self) -> Option<Input> {
        let (world, scene) = (&self.state.world, self.state.world.open_scene()?);
        let wanted = bench::best_parts(self.compiled(), world, scene)?;
        let stray = scene.bench.iter().find(|part| !wanted.contains(part)).map(|&part| Input::Unfit { part });
        let missing = wanted.into_iter().find(|part| !scene.bench.contains(part)).map(|part| Input::Fit { part });
        stray.or(missing).or(Some(Input::Craft))
    }

    pub fn summary(self) -> StateSummary {
        let (game, world) = (self.compiled(), &self.state.world);
        let phase = world.progress.phase;
        let mut summary = StateSummary {
            is_fighting: phase.is_fighting() && phase != Phase::Victory,
            is_asking: self.state.is_paused(),
            is_lost: world.progress.verdict == Some(false),
            is_stalled: phase == Phase::Stalled,
            turn: world.progress.hero_turns,
            floor: world.journey.floor,
            act: world.journey.act_number,
            ..StateSummary::default()
        };
        for (row, fighter) in world.fighters.iter().enumerate().filter(|(_, fighter)| !fighter.fallen) {
            let health =
                game.health.and_then(|id| fighter.pools.get(game.resource_index(id))).copied().unwrap_or_default();
            let Some(piles) = world.piles.get(row) else {
                summary.enemy_health += if fighter.side == Side::Enemies { capped(health.now) } else { 0 };
                continue;
            };
            summary.heroes += 1;
            summary.health += capped(health.now);
            summary.max_health += capped(health.max);
            summary.hand += piles[Pile::Hand].len() as i64;
            summary.items +=
                fighter.belongings.iter().filter(|thing| world[**thing].class == Class::Item).count() as i64;
            for (pool, declared) in fighter.pools.iter().zip(&game.resources) {
                summary.fuel += if is_fuel(declared) { capped(pool.now) } else { 0 };
            }
        }
        summary
    }

    #[inline]
    pub fn is_asking(self) -> bool {
        self.state.is_paused()
    }

    pub fn holdings(self, mut visit: impl FnMut(Holding)) {
        let (game, world) = (self.compiled(), &self.state.world);
        let entry = |thing: &EntityId| EntryNumber::of(world[*thing].entry);
        for (hero, piles) in world.fighters.iter().zip(&world.piles) {
            // A card that is put away for later is not lost.
            for card in piles[Pile::Deck].iter().chain(&piles[Pile::Stored]) {
                visit(Holding::Card(entry(card)));
            }
            for _ in piles[Pile::Satchel].iter() {
                visit(Holding::Part);
            }
            // A weapon counts as a relic, and either counts once for each rank.
            let weapons = hero.belongings.iter().filter(|thing| world[**thing].class == Class::Weapon);
            for relic in hero.relics.iter().chain(weapons) {
                (0..world.rank(*relic)).for_each(|_| visit(Holding::Relic(entry(relic))));
            }
            for item in hero.belongings.iter().filter(|thing| world[**thing].class == Class::Item) {
                visit(Holding::Item(entry(item)));
            }
            for (pool, declared) in hero.pools.iter().zip(&game.resources) {
                if declared.role == ResourceRole::Plain && declared.lasting {
                    visit(Holding::Wealth(EntryNumber::of(pool.resource), capped(pool.now)));
                }
            }
        }
    }

    /// Each card of each hero's deck, with that hero and its entry.
    pub fn deck(self) -> impl Iterator<Item = (EntityId, EntityId, EntryNumber)> + 'a {
        let world = &self.state.world;
        world.fighters.iter().zip(&world.piles).flat_map(move |(hero, piles)| {
            piles[Pile::Deck].iter().map(move |card| (*card, hero.entity, EntryNumber::of(world[*card].entry)))
        })
    }

    /// The stops of the present map, by floor. Each leads only to later ones.
    pub fn stops(self) -> impl DoubleEndedIterator<Item = Waypoint<'a>> + ExactSizeIterator {
        let stops = self.state.world.journey.map.as_ref().map_or(&[][..], |map| &map.stops);
        stops.iter().map(move |stop| Waypoint {
            place: EntryNumber::of(stop.place),
            floor: stop.floor,
            next: &stop.next,
            difficulty: self.compiled().place(stop.place).map_or(0, |place| place.difficulty),
        })
    }

    /// The kind of stop that the heroes are at.
    pub fn place(self) -> Option<EntryNumber> {
        self.state.world.journey.stop().map(|stop| EntryNumber::of(stop.place))
    }

    /// The page of an event that is on show, as in [`options`](super::options).
    pub fn page(self) -> Option<u32> {
        let page = self.state.world.open_scene().filter(|scene| scene.kind == SceneKind::Page);
        Some(page?.menu?.0)
    }

    /// The offers that are still to be had.
    pub fn prizes(self) -> impl Iterator<Item = Prize> + 'a {
        let (game, world) = (self.compiled(), &self.state.world);
        world.open_scene().into_iter().flat_map(move |scene| {
            (0..).zip(&scene.offers).filter(|(_, offer)| !offer.is_gone).map(move |(index, offer)| Prize {
                take: Input::Take { offer: index },
                hero: offer.hero,
                entry: EntryNumber::of(offer.entry),
                group: offer.group,
                price: trade::price(game, world, scene, offer).map(|(coin, price)| (EntryNumber::of(coin), price)),
            })
        })
    }

    /// The entries of which a prompt lets the player pick one to keep, each with its input.
    pub fn picks(self) -> impl Iterator<Item = (Input, EntryNumber)> + 'a {
        let options = self.state.machine.prompt.iter().flat_map(|prompt| (0..).zip(&prompt.question.options));
        options.filter_map(|(option, pick)| match pick {
            Pick::Entry(entry) => Some((Input::Pick { option }, EntryNumber::of(*entry))),
            _ => None,
        })
    }

    /// The relics, the weapons and all that has a price, of what lies in the room.
    pub fn wares(self) -> impl Iterator<Item = EntryNumber> + 'a {
        let (game, pickups) = (self.compiled(), self.state.world.chamber().into_iter().flat_map(|it| &it.pickups));
        let wares = pickups.filter(move |pickup| pickup.currency.is_some() || game.item(pickup.entry).is_none());
        wares.map(|pickup| EntryNumber::of(pickup.entry))
    }

    /// The first hero who stands, and their level.
    pub fn leader(self) -> Option<(EntityId, u32)> {
        self.state.world.heroes().find(|hero| !hero.fallen).map(|hero| (hero.entity, hero.levels + 1))
    }

    /// The encounter that is being fought, or the room that the heroes are in.
    pub fn battleground(self) -> Option<EntryNumber> {
        self.state.world.progress.encounter.map(EntryNumber::of)
    }

    /// The event whose page is on show.
    pub fn event(self) -> Option<EntryNumber> {
        let page = self.state.world.open_scene().filter(|scene| scene.kind == SceneKind::Page);
        page.map(|scene| EntryNumber::of(scene.entry))
    }

    /// The limit that the run has passed, and the entries whose rules were running.
    pub fn stall(self) -> Option<(Runaway, Vec<EntryNumber>)> {
        let stall = self.state.world.progress.stall.as_ref()?;
        Some((stall.limit, stall.chain.iter().copied().map(EntryNumber::of).collect()))
    }

    /// How many fighters, cards, statuses and temporary rules are in play.
    pub fn population(self) -> usize {
        self.state.world.population()
    }

    /// The round of the present fight, from 1.
    pub fn round(self) -> u32 {
        self.state.world.progress.round
    }

    /// The enemies who are standing.
    pub fn enemies(self) -> impl Iterator<Item = EntityId> + 'a {
        self.state.world.standing().filter(|fighter| fighter.side == Side::Enemies).map(|fighter| fighter.entity)
    }

    /// Each hero who is standing, with their health and its maximum.
    pub fn hero_healths(self) -> impl Iterator<Item = (EntityId, i64, i64)> + 'a {
        let (game, world) = (self.compiled(), &self.state.world);
        world.heroes().filter(|hero| !hero.fallen).filter_map(move |hero| {
            let health = world.pool(game, hero.entity, game.health?);
            Some((hero.entity, health.now, health.max))
        })
    }

    pub fn entry_of(self, thing: EntityId) -> Option<EntryNumber> {
        self.state.world.entities.get(thing.index()).map(|thing| EntryNumber::of(thing.entry))
    }

    /// The thing that one of the prompt's options is.
    pub fn offered_thing(self, option: u32) -> Option<EntityId> {
        match self.state.machine.prompt.as_ref()?.question.options.get(option as usize)? {
            Pick::Thing(thing) => Some(*thing),
            _ => None,
        }
    }

    /// Whether it makes no difference which of two cards or items is used.
    pub fn are_alike(self, things: [EntityId; 2]) -> bool {
        let world = &self.state.world;
        let [Some(first), Some(second)] = things.map(|thing| world.entities.get(thing.index())) else { return false };
        let is_either = |id: EntityId| things.contains(&id) || [first.origin, second.origin].contains(&Some(id));
        (first.entry, first.owner, first.pile, first.stacks) == (second.entry, second.owner, second.pile, second.stacks)
            && first.pile.is_none_or(|pile| !pile.is_own())
            && first.class != Class::Fighter
            && !world.variables.iter().any(|set| is_either(set.holder))
            && !world.grants.iter().any(|grant| is_either(grant.holder))
            && !world.card_parts.iter().any(|fitting| is_either(fitting.card))
    }

    /// A value that changes whenever something is rolled or drawn.
    pub fn luck(self) -> (u64, usize) {
        (self.state.dice.rolls(), self.state.world.piles.iter().map(|piles| piles[Pile::Draw].len()).sum())
    }

    /// A hash of the position. Moments of one turn that have the same outline are as good as the same, however they
    /// came about.
    pub fn outline(self) -> u64 {
        const PART: u64 = key_of("part");
        let world = &self.state.world;
        // Parts are added up, so that their order does not count. The shifts only keep their keys apart.
        let mut sum = 0_u64;
        let mut add =
            |what: u64, amount: i64| sum = sum.wrapping_add(mix(mix(UNMIXED, PART, what), PART, amount as u64));
        self.features(|it| add(u64::from(it.entry.0) << 32 | u64::from(it.fighter) << 8 | it.aspect as u64, it.amount));
        for (row, (hero, piles)) in (1_u64..).zip(world.fighters.iter().zip(&world.piles)) {
            for card in piles[Pile::Hand].iter() {
                add(row << 62, world[*card].entry.0.into());
            }
            for pool in hero.pools.iter() {
                add(row << 60 | u64::from(pool.resource.0), pool.now);
            }
            add(row << 58, (hero.belongings.len() + (piles[Pile::Discard].len() << 16)) as i64);
        }
        for pick in self.state.machine.prompt.iter().flat_map(|prompt| &prompt.picked) {
            add(1, *pick as i64);
        }
        sum.wrapping_add(self.state.is_paused().into())
    }
}
