//! The view of a room in real time. It builds no text, so it can be made for every tick.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::{ActionView, Appearance, DoorView, DungeonView, LevelView, gear};
use crate::choices::reading;
use crate::compile::Game;
use crate::content::{Aim, DoorState, Keys, Movement, Occasion, Passage, Pose, ShotForm, Theme};
use crate::declare::fields::EntryId;
use crate::effects::Compiled;
use crate::kernel::{rooms, weapons};
use crate::language::{Message, Value};
use crate::run::Run;
use crate::space::{Body, Door, Point, Square, Terrain, Zone, ZoneShape};
use crate::world::*;
use crate::world::{Pickup, Shot};

/// How long the reason why a door is shut stays on show.
const BARRED_TICKS: u32 = 90;

/// Places and lengths are in [`CELL`]ths of a cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ArenaView {
    pub room: Arc<Appearance>,
    /// Since the heroes came into the room.
    pub tick: u32,
    pub movement: Movement,
    /// In cells.
    pub width: i32,
    pub height: i32,
    /// For each cell, row by row, its place in `legend`.
    pub tiles: Arc<[u8]>,
    pub legend: Vec<TileView>,
    /// Without the hidden ones.
    pub doors: Vec<DoorView>,
    /// The hero is the first.
    pub bodies: Vec<BodyView>,
    pub shots: Vec<ShotView>,
    pub pickups: Vec<PickupView>,
    /// Swings, beams, auras and pools, and the marks of all that is yet to strike.
    pub areas: Vec<AreaView>,
    /// The hero's weapons that fire on their own timers, and then their abilities.
    pub actions: Vec<ActionView>,
    /// The hero's, in a game that has levels.
    pub level: Option<LevelView>,
    /// The hero has something that the key for abilities could use, now or later.
    pub has_ability: bool,
    /// The hero's, apart from those with timers of their own. The first is wielded.
    pub weapons: Vec<Arc<Appearance>>,
    /// How far the hero walks in a tick, when not sprinting.
    pub hero_pace: i32,
    /// How many ticks it is until the hero can fire.
    pub reloading: u32,
    /// How much health one heart stands for. With 0, health is a bar.
    pub heart: u32,
    pub is_cleared: bool,
    pub score: i64,
    /// How long it is until the room counts as survived, if it ever does.
    pub ticks_left: Option<u32>,
    /// The hero fires all the time.
    pub auto_fire: bool,
    /// The hero's timed statuses and lent mutations.
    pub timers: Vec<TimerView>,
    /// What is missing, if the hero has just run into a door that is shut.
    pub barred: Option<String>,
    /// As much of it as the heroes have seen.
    pub dungeon: DungeonView,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TileView {
    pub appearance: Arc<Appearance>,
    pub passage: Passage,
    /// Something happens to whoever walks onto it.
    pub has_effect: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BodyView {
    pub id: EntityId,
    pub appearance: Arc<Appearance>,
    /// The last mutation that it got, which gives it its colour.
    pub mutation: Option<Arc<Appearance>>,
    pub statuses: Vec<Arc<Appearance>>,
    pub side: Side,
    pub at: Point,
    /// Where the step or the shove that is under way ends.
    pub goal: Option<Point>,
    pub facing: Point,
    pub radius: i32,
    pub pose: Pose,
    pub health: i64,
    pub max_health: i64,
    pub flies: bool,
    pub is_solid: bool,
    pub is_boss: bool,
    /// It is dashing or leaping, and nothing hits it.
    pub is_untouchable: bool,
    /// It is in the middle of a leap.
    pub is_airborne: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ShotView {
    pub id: EntityId,
    pub appearance: Arc<Appearance>,
    /// That of whoever shot it.
    pub side: Side,
    pub at: Point,
    /// How far it goes in a tick.
    pub velocity: Point,
    /// How much further it can go.
    pub range: i32,
    pub radius: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PickupView {
    pub appearance: Arc<Appearance>,
    /// The mutation that it lends, which gives it its colour.
    pub mutation: Option<Arc<Appearance>>,
    pub at: Point,
    /// `None` if it is free.
    pub price: Option<PriceView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PriceView {
    pub currency: Arc<Appearance>,
    pub amount: i64,
    /// The hero could take it now.
    pub is_affordable: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AreaView {
    pub id: EntityId,
    pub appearance: Arc<Appearance>,
    /// That of whoever made it.
    pub side: Side,
    /// It is `shot` only for one that is still a mark.
    pub form: ShotForm,
    /// The middle of a circle, the tip of an arc, or the start of a beam.
    pub at: Point,
    /// The way that it points, one cell long.
    pub direction: Point,
    /// How far a circle or an arc reaches, or half the width of a beam.
    pub radius: i32,
    /// How long a beam is, or how far a shot will fly.
    pub length: i32,
    /// How many degrees wide an arc is.
    pub arc: u32,
    /// How many ticks it has lasted, if that matters to it.
    pub age: u32,
    /// Until that age it is only a mark.
    pub warning: u32,
    /// The age at which it ends, if it has one.
    pub ends_at: Option<u32>,
    /// It can hit the hero.
    pub is_hostile: bool,
}

impl AreaView {
    fn of(game: &Compiled, world: &World, terrain: &Terrain, shot: &Shot) -> Self {
        let (flight, zone) = (&*shot.flight, shot.zone(terrain));
        Self {
            id: shot.entity,
            appearance: game[world[shot.entity].entry].appearance.clone(),
            side: shot.side,
            form: flight.form,
            at: shot.at,
            direction: zone.heading,
            radius: flight.radius,
            length: if let ZoneShape::Strip { length, .. } = zone.shape { length } else { flight.range },
            arc: flight.arc,
            age: shot.age,
            warning: flight.warning,
            ends_at: flight.life.map(|life| flight.warning.saturating_add(life)),
            is_hostile: flight.victims == Aim::Anyone || (flight.victims, shot.side) == (Aim::Enemy, Side::Enemies),
        }
    }

    /// Whether a circle overlaps it, or the path of a shot that is still a mark.
    pub fn touches(&self, centre: Point, radius: i32) -> bool {
        let shape = match self.form {
            ShotForm::Circle => ZoneShape::Circle { radius: self.radius },
            ShotForm::Arc => ZoneShape::arc(self.radius, i64::from(self.arc).into()),
            ShotForm::Shot | ShotForm::Beam => ZoneShape::Strip { length: self.length, half_width: self.radius },
        };
        Zone { at: self.at, heading: self.direction, shape }.touches(centre, radius)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TimerView {
    pub appearance: Arc<Appearance>,
    pub ticks_left: u32,
}

impl TileView {
    pub(super) fn legend(game: &Compiled, tiles: &[Option<EntryId>], kinds: &[Passage]) -> Vec<Self> {
        let view = |(tile, &passage): (&Option<EntryId>, _)| Self {
            appearance: tile.map(|tile| game[tile].appearance.clone()).unwrap_or_default(),
            passage,
            has_effect: tile.and_then(|tile| game.tile(tile)).is_some_and(|tile| !game[tile.program].steps.is_empty()),
        };
        tiles.iter().zip(kinds).map(view).collect()
    }
}

impl ArenaView {
    /// `None` outside the room.
    pub fn tile(&self, at: Square) -> Option<&TileView> {
        let is_inside = (0..self.width).contains(&at.x) && (0..self.height).contains(&at.y);
        self.legend.get(usize::from(*self.tiles.get(is_inside.then_some(at.y * self.width + at.x)? as usize)?))
    }
}

impl Game {
    /// What the player presses in real time.
    pub fn keys(&self) -> &Keys {
        &self.0.settings.keys
    }

    /// How the game looks and sounds as a whole.
    pub fn theme(&self) -> &Theme {
        &self.0.settings.theme
    }
}

impl Run {
    /// The room that the heroes are in, if they are in one. It is quick enough to make for every tick.
    pub fn arena(&self) -> Option<ArenaView> {
        let (game, world) = (&*self.game.0, &self.state.world);
        let (arena, chamber) = world.arena.as_ref().zip(world.chamber()).filter(|_| world.is_in_real_time())?;
        let terrain = &arena.space.terrain;
        let appearance = |entry: EntryId| game[entry].appearance.clone();
        let present = || world.fighters.iter().zip(&arena.space.bodies).filter(|(_, body)| body.is_present);
        let (hero, _) = present().next()?;
        let is_area = |shot: &&Shot| shot.flight.form != ShotForm::Shot || shot.is_warning();
        let under_way = || arena.shots.iter().filter(|shot| !shot.is_spent());
        let shots = under_way().filter(|shot| !is_area(shot)).map(|shot| ShotView {
            id: shot.entity,
            appearance: appearance(world[shot.entity].entry),
            side: shot.side,
            at: shot.at,
            velocity: shot.direction().with_length(if shot.flight.is_flying() { shot.flight.pace } else { 0 }),
            range: shot.range,
            radius: shot.flight.radius,
        });
        let price = |pickup: &Pickup| {
            pickup.currency?;
            reading(game, world, hero.entity, |cx| {
                let (currency, amount) = rooms::price(cx, hero.entity, pickup)?;
                let is_affordable = rooms::can_take(cx, hero.entity, pickup);
                Some(PriceView { currency: appearance(currency), amount, is_affordable })
            })
        };
        let actions = gear::actions(game, world, hero.entity);
        let is_usable = |item| {
            game.item(world[item].entry).is_some_and(|it| matches!(it.usable, Occasion::InFights | Occasion::AtAnyTime))
        };
        let has_ability = actions.iter().any(|it| it.used.is_some() && it.key.is_none())
            || world.belongings(hero.entity, Class::Item).any(is_usable);
        let timers = arena.expiries.iter().filter(|expiry| {
            world[expiry.status].owner == Some(hero.entity) && world[expiry.status].presence == Presence::Here
        });
        let dungeon = DungeonView::seen(game, world, &arena.dungeon);
        Some(ArenaView {
            room: appearance(chamber.room),
            tick: arena.tick,
            movement: game.settings.arena.movement,
            width: terrain.width,
            height: terrain.height,
            tiles: terrain.tiles.clone(),
            legend: TileView::legend(game, &terrain.legend, &terrain.kinds),
            doors: dungeon.chambers.get(dungeon.here)?.doors.clone(),
            bodies: present().map(|(fighter, body)| body_view(game, world, arena.tick, fighter, body)).collect(),
            shots: shots.collect(),
            areas: under_way().filter(is_area).map(|shot| AreaView::of(game, world, terrain, shot)).collect(),
            actions,
            has_ability,
            hero_pace: gear::walking_pace(game, world, hero.entity),
            level: gear::level(game, world, hero.entity),
            pickups: chamber
                .pickups
                .iter()
                .map(|pickup| PickupView {
                    appearance: appearance(pickup.entry),
                    mutation: pickup.mutation.map(appearance),
                    at: pickup.at,
                    price: price(pickup),
                })
                .collect(),
            weapons: world
                .belongings(hero.entity, Class::Weapon)
                .filter(|weapon| !weapons::has_own_timer(game, world, *weapon))
                .map(|weapon| appearance(world[weapon].entry))
                .collect(),
            reloading: world.timers(hero.entity)?.ready_at.saturating_sub(arena.tick),
            heart: game.settings.arena.heart,
            is_cleared: chamber.is_cleared,
            score: world.journey.score,
            ticks_left: crate::genres::realtime::arena::spawners::ticks_left(game, world),
            auto_fire: game.settings.arena.auto_fire,
            timers: timers
                .map(|expiry| TimerView {
                    appearance: appearance(world[expiry.status].entry),
                    ticks_left: expiry.at.saturating_sub(arena.tick),
                })
                .collect(),
            barred: arena
                .barred
                .filter(|_| arena.tick.saturating_sub(arena.barred_at) < BARRED_TICKS)
                .and_then(|side| why_shut(game, world, chamber, chamber.door(side)?)),
            dungeon,
        })
    }
}

fn body_view(game: &Compiled, world: &World, tick: u32, fighter: &Fighter, body: &Body) -> BodyView {
    let id = fighter.entity;
    let appearance = |thing: EntityId| world.appearance(game, thing).clone();
    let health = game.health.map(|health| world.pool(game, id, health)).unwrap_or_default();
    BodyView {
        id,
        appearance: appearance(id),
        mutation: world.belongings(id, Class::Mutation).last().map(appearance),
        statuses: fighter.statuses.iter().copied().map(appearance).collect(),
        side: fighter.side,
        at: body.at,
        goal: body.goal,
        facing: body.facing,
        radius: body.radius,
        pose: if world.timers(id).is_some_and(|timers| tick < timers.acting_until) {
            Pose::Casting
        } else if body.is_moving {
            Pose::Walking
        } else {
            Pose::Standing
        },
        health: health.now,
        max_health: health.max,
        flies: body.flies,
        is_untouchable: body.is_untouchable,
        is_airborne: body.is_airborne,
        is_solid: body.is_solid,
        is_boss: game.body(world[id].entry).is_some_and(|body| body.build.boss),
    }
}

fn why_shut(game: &Compiled, world: &World, chamber: &Chamber, door: &Door) -> Option<String> {
    let challenge =
        game.room(chamber.room).filter(|_| !chamber.is_cleared).map(|room| Value::from(&room.challenge_text));
    let key = door
        .key
        .filter(|key| door.state == DoorState::Locked && !world.is_held(*key))
        .map(|key| Value::from(Message::of("door-key", game.noun(key))));
    let missing = challenge
        .into_iter()
        .chain(key)
        .reduce(|first, second| Message::of("door-both", first).with("with", second).into());
    missing
        .filter(|_| door.state != DoorState::Open)
        .map(|missing| game.language().words(Message::of("door-shut", missing)))
}
