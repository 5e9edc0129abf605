//! What a hero fights with in a room: weapons, abilities with their keys, experience, and the bag.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::build::Viewer;
use super::{Appearance, Badge, Goods};
use crate::analysis::text::Live;
use crate::choices::{Source, reading};
use crate::content::{KeyAction, KeyName};
use crate::declare::fields::EntryId;
use crate::effects::Compiled;
use crate::genres::realtime::arena::abilities::{keyed, ready, slot_of, unkeyed};
use crate::kernel::{bodies, levels, weapons};
use crate::number::Number;
use crate::run::{Input, Run};
use crate::tables::RuleKind;
use crate::time::pace;
use crate::world::{Class, EntityId, Listener, World};

/// One slot of a room's display: a weapon that fires on its own timer, or an ability.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ActionView {
    /// The weapon, or what has the ability, with the ability's own name and icon.
    pub appearance: Arc<Appearance>,
    /// `None` for a weapon.
    pub used: Option<KeyAction>,
    /// Its own key. An ability without one is used by the key for abilities.
    pub key: Option<KeyName>,
    /// For an ability with its own key, its bit in the controls' `slots`, counted from 0.
    pub slot: Option<u32>,
    pub rank: i64,
    /// How many ticks it has yet to wait, and how many the whole wait is.
    pub wait: u32,
    pub cooldown: u32,
    /// How many ticks its key has been down.
    pub held: u32,
    /// It could be used now.
    pub is_ready: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LevelView {
    pub level: i64,
    /// The resource that is experience.
    pub resource: Arc<Appearance>,
    pub experience: i64,
    /// What the next level takes.
    pub cost: i64,
}

/// All that the hero in front has gathered.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BagView {
    /// Each with its rank as its amount, if it has several.
    pub weapons: Vec<Badge>,
    /// The relics that are no equipment.
    pub relics: Vec<Badge>,
    /// Slot by slot.
    pub equipment: Vec<EquipmentView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EquipmentView {
    pub face: Badge,
    /// The name of its slot.
    pub slot: String,
    pub is_worn: bool,
    /// What puts it on, if that can be done now.
    pub input: Option<Input>,
}

pub(super) fn level(game: &Compiled, world: &World, hero: EntityId) -> Option<LevelView> {
    let resource = game.settings.levels.experience?.id();
    Some(LevelView {
        resource: game[resource].appearance.clone(),
        experience: world.pool(game, hero, resource).now,
        level: i64::from(world.fighter(hero)?.levels) + 1,
        cost: reading(game, world, hero, levels::cost),
    })
}

pub(super) fn walking_pace(game: &Compiled, world: &World, hero: EntityId) -> i32 {
    pace(reading(game, world, hero, |cx| bodies::speed(cx, hero)))
}

pub(super) fn actions(game: &Compiled, world: &World, hero: EntityId) -> Vec<ActionView> {
    let Some(arena) = &world.arena else { return Vec::new() };
    let of_thing = |thing: EntityId, acquired, rule| ActionView {
        appearance: game[world[thing].entry].appearance.clone(),
        used: None,
        key: None,
        slot: None,
        rank: world.rank(thing),
        wait: arena.wait_of(acquired, rule),
        cooldown: arena.cooldown(acquired, rule).map_or(0, |cooldown| cooldown.length),
        held: 0,
        is_ready: arena.wait_of(acquired, rule) == 0,
    };
    let of_ability = |(listener, slot): (Listener, Option<u32>)| {
        let (RuleKind::Ability { name, .. }, Some(declared)) = (&game[listener.rule].kind, slot_of(game, listener))
        else {
            return None;
        };
        let own = of_thing(listener.holder, listener.acquired, Some(listener.rule));
        let look = own.appearance.look.clone().illustrated("", declared.icon.as_deref().unwrap_or_default(), "");
        Some(ActionView {
            appearance: Arc::new(Appearance { entry: own.appearance.entry.clone(), name: name.clone(), look }),
            used: Some(declared.used),
            key: declared.key,
            slot,
            held: slot.and_then(|slot| arena.holds.get(slot as usize)).copied().unwrap_or_default(),
            is_ready: ready(game, world, hero, Source::Ability(listener)).is_some(),
            ..own
        })
    };
    let timed = world.belongings(hero, Class::Weapon).filter(|weapon| weapons::has_own_timer(game, world, *weapon));
    let mut timed: Vec<_> = timed.collect();
    timed.sort_by_key(|weapon| world[*weapon].acquired);
    let abilities =
        keyed(game, world, hero).zip((0..).map(Some)).chain(unkeyed(game, world, hero).map(|it| (it, None)));
    timed.into_iter().map(|it| of_thing(it, world[it].acquired, None)).chain(abilities.filter_map(of_ability)).collect()
}

impl Viewer<'_> {
    /// What is known of a relic or a weapon at some rank.
    pub(super) fn at_rank(&self, entry: EntryId, rank: i64) -> (Option<Number>, Live) {
        let has_ranks = self.game.ranks(entry) > 1;
        (has_ranks.then(|| rank.into()), Live { rank: has_ranks.then_some(rank), ..Live::default() })
    }
}

impl Run {
    /// What lies at this place in the list of a room's pickups, with its rules text.
    pub fn pickup(&self, index: usize) -> Option<Goods> {
        let world = &self.state.world;
        Some(Viewer::new(self, world).goods(world.chamber()?.pickups.get(index)?.entry, 1))
    }

    /// The weapons, relics and equipment of the first hero who stands.
    pub fn bag(&self) -> BagView {
        let viewer = Viewer::new(self, &self.state.world);
        let (game, world) = (viewer.game, viewer.world);
        let Some(hero) = world.first_standing_hero().and_then(|hero| world.fighter(hero)) else {
            return BagView::default();
        };
        let slot_of = |relic: &EntityId| game.relic(world[*relic].entry)?.slot.map(|slot| slot.id());
        let mut equipment: Vec<_> = hero.relics.iter().filter_map(|relic| Some((slot_of(relic)?, *relic))).collect();
        equipment.sort_by_key(|(slot, _)| slot.0);
        let piece = |(slot, relic): (EntryId, EntityId)| EquipmentView {
            face: viewer.relic(relic),
            slot: game[slot].name.clone(),
            is_worn: !world[relic].is_stowed,
            input: Some(Input::Wear { relic }).filter(|input| self.why_not(*input).is_none()),
        };
        BagView {
            weapons: world.belongings(hero.entity, Class::Weapon).map(|weapon| viewer.relic(weapon)).collect(),
            relics: hero.relics.iter().filter(|it| slot_of(it).is_none()).map(|relic| viewer.relic(*relic)).collect(),
            equipment: equipment.into_iter().map(piece).collect(),
        }
    }
}
