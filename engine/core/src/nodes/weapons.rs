//! Weapons, and the projectiles that they and enemies shoot.

use super::bodies::ACTING_TICKS;
use super::prelude::*;
use crate::content::Movement;
use crate::world::{CELL, Class, Entity, Point, Shot, Stream, World, units};

pub fn register(package: Package) -> Package {
    let package = package.event(&GAINED).event(&FIRED).event(&HIT).value(&COOLDOWN);
    package.step::<Shoot>().step::<GainWeapon>().condition::<Wields>().number::<ShotsInFlight>()
}

pub static GAINED: EventKind =
    EventKind::new("weapon_gained", "gain {what}", "A hero gets a weapon that they did not have, and wields it.")
        .with_weapon()
        .known_beforehand(Beforehand::Entry)
        .logs("{subject} {subject|gains|gain} {what}")
        .lands(|cx, event| {
            let is_new = |(hero, weapon): &(EntityId, EntryId)| {
                cx.world.belongings(*hero, Class::Weapon).all(|held| cx.world[held].entry != *weapon)
            };
            let Some((hero, weapon)) = event.subject.zip(event.topic).filter(is_new).filter(|_| cx.has_room()) else {
                return Landing::Nothing;
            };
            event.thing = Some(cx.world.equip(cx.game, hero, weapon, Class::Weapon));
            cx.world.actor_mut(hero).into_iter().for_each(|hero| hero.belongings.rotate_right(1));
            Landing::Happened
        });

pub static FIRED: EventKind = EventKind::new(
    "fired",
    "fire {what}",
    "A hero fires their weapon. Cancel this and shoot something else to change their ammunition.",
)
.with_weapon()
.only_to(Kinds::HERO)
.during(RunParts::ROOM)
.lands(|cx, event| {
    let Some((weapon, declared)) =
        event.thing.and_then(|weapon| Some((weapon, cx.game.weapon(cx.world[weapon].entry)?)))
    else {
        return Landing::Nothing;
    };
    cx.call(declared.program, Env::action(weapon, event.subject, None), Vec::new());
    Landing::Happened
});

static HIT: EventKind =
    EventKind::new("hit_by_shot", "be hit by {what}", "A projectile hits someone. Its steps run as this lands.")
        .seen_by_source("land_shot", "hit someone with {what}")
        .with_source("whoever shot it")
        .with_projectile()
        .with_origins(Kinds::WEAPON)
        .during(RunParts::ROOM)
        .lands(|cx, event| {
            let Some((shot, declared)) =
                event.thing.and_then(|shot| Some((shot, cx.game.projectile(cx.world[shot].entry)?)))
            else {
                return Landing::Nothing;
            };
            // An action stops when its owner falls, but an arrow flies on.
            let own_action = event.source.is_some_and(|shooter| !cx.world.is_fallen(shooter));
            cx.call(declared.program, Env { own_action, ..Env::action(shot, event.source, event.subject) }, Vec::new());
            Landing::Happened
        });

static COOLDOWN: ValueKind = ValueKind::new(
    "cooldown",
    "weapon cooldown",
    "the time between {who's} shots",
    "The seconds that pass before a hero can fire again.",
)
.read_for(&FIRED);

pub fn wielded(world: &World, hero: EntityId) -> Option<EntityId> {
    world.belongings(hero, Class::Weapon).next()
}

/// The wielded weapon goes to the back of the line.
pub fn switch(world: &mut World, hero: EntityId) {
    if let Some((weapon, hero)) = wielded(world, hero).zip(world.actor_mut(hero)) {
        hero.belongings.retain(|thing| *thing != weapon);
        hero.belongings.push(weapon);
    }
}

pub fn fire(cx: &mut Exec<'_>, hero: EntityId) {
    let Some((weapon, declared)) =
        wielded(cx.world, hero).and_then(|weapon| Some((weapon, cx.game.weapon(cx.world[weapon].entry)?)))
    else {
        return;
    };
    let event = Event::new(&FIRED, hero).with_thing(weapon).with_topic(cx.world[weapon].entry);
    let mut reader = cx.read_as(Env::of(weapon, Some(hero)), Stream::Effects);
    let usual = reader.number(declared.cooldown_seconds);
    let seconds = reader.modified(usual, &[&COOLDOWN], &event);
    let now = cx.world.arena.as_ref().map_or(0, |arena| arena.tick);
    if let Some(body) = cx.world.body_mut(hero) {
        body.ready_at = now.saturating_add(body.remainder.wait(seconds));
        body.acting_until = now.saturating_add(ACTING_TICKS);
    }
    cx.count_uses(&COOLDOWN, &event);
    cx.raise(event);
}

pub fn hit(cx: &mut Exec<'_>, shot: EntityId, target: EntityId) {
    cx.raise(
        Event::new(&HIT, target)
            .by(cx.world[shot].owner)
            .with_thing(shot)
            .with_origin(shot)
            .with_topic(cx.world[shot].entry),
    );
}

/// Sends projectiles flying from where you stand in a room. Several fan out evenly.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Shoot", extend("kind" = "shoot", "category" = "Rooms", "icon" = "move-up-right", "synonyms" = "fire projectile bullet arrow spread ring volley"))]
#[schemars(extend("sentence" = "Shoot {amount} {projectile} at {at}[? {spread} degrees apart]", "text" = [
    "amount=1, at=default => Shoot {projectile}",
    "amount=1 => Shoot {projectile} at {at}",
    "at=default => Shoot {amount} × {projectile}, {spread} degrees apart",
    "Shoot {amount} × {projectile} at {at}, {spread} degrees apart",
]))]
struct Shoot {
    /// How many.
    #[schemars(extend("default" = 1))]
    amount: Amount,
    /// What is shot.
    projectile: Ref<section::Projectiles>,
    /// Whom they are aimed at.
    #[schemars(extend("unset" = "whatever is ahead"))]
    at: Option<Actor>,
    /// The angle between each and the next, in degrees. Four at 90 make a cross.
    #[schemars(extend("default" = 20, "label" = "Degrees apart"))]
    spread: Amount,
}

impl Step for Shoot {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let (count, spread, game) = (cx.amount(self.amount), cx.number(self.spread).floor().rem_euclid(360), cx.game);
        let (Some(&body), Some(declared)) =
            (cx.me().and_then(|me| cx.world.body(me)), game.projectile(self.projectile.id()))
        else {
            return Flow::Done;
        };
        let aimed = self.at.and_then(|at| cx.read().first(at)).and_then(|target| cx.world.body(target));
        // Cell by cell, a shot along a row stays in that row.
        let aimed = aimed.map(|target| if game.settings.arena.movement == Movement::Cells { target.at.square().center() } else { target.at } - body.at);
        let middle = aimed.filter(|gap| *gap != Point::ZERO).unwrap_or(body.facing).with_length(CELL);
        // A whole ring has one that flies straight.
        let first = if count.saturating_mul(spread) >= 360 { 0 } else { -spread * (count.max(1) - 1) / 2 };
        // A projectile remembers its weapon only for the rules that ask, since that is part of the state's hash.
        let weapon = cx.world.origins(cx.this()).find(|origin| cx.world[*origin].class == Class::Weapon);
        let source = weapon.filter(|weapon| game.is_sought(cx.world, *weapon)).or(cx.me());
        for index in 0..count {
            if !cx.has_room() {
                break;
            }
            let entity = cx.world.spawn(
                game,
                Entity {
                    entry: self.projectile.id(),
                    class: Class::Projectile,
                    owner: cx.me(),
                    source,
                    ..Entity::default()
                },
            );
            let (side, heading) = (cx.world.side(cx.me()), middle.turned(first + spread * index));
            let shot =
                Shot { entity, side, at: body.at, heading, range: units(declared.range).max(1), ..Shot::default() };
            cx.world.arena.as_mut().into_iter().zip([shot]).for_each(|(arena, shot)| arena.shots.push(shot));
        }
        Flow::Done
    }
}

/// Gives a hero a weapon, which they then wield.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Gain a weapon", extend("kind" = "gain_weapon", "category" = "Rooms", "icon" = "wand"))]
#[schemars(extend("sentence" = "{target} {target|gains|gain} {weapon}", "text" = ["target=me => Gain {weapon}"]))]
struct GainWeapon {
    /// Which weapon.
    weapon: Ref<section::Weapons>,
    /// Who gets it.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for GainWeapon {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        cx.things(self.target)
            .iter()
            .for_each(|&hero| cx.raise(Event::new(&GAINED, hero).with_topic(self.weapon.id())));
        Flow::Done
    }
}

/// Whether a hero has a certain weapon in hand.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Wields a weapon", extend("kind" = "wields", "category" = "Rooms", "icon" = "wand", "sentence" = "{of} {of|wields|wield} {weapon}"))]
struct Wields {
    /// Which weapon.
    weapon: Ref<section::Weapons>,
    /// Who is asked about.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
}

impl ConditionNode for Wields {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.first(self.of)
            .and_then(|hero| wielded(cx.world, hero))
            .is_some_and(|weapon| cx.world[weapon].entry == self.weapon.id())
    }
}

/// How many projectiles are flying in the room, whoever shot them.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Projectiles in flight", extend("kind" = "shots_in_flight", "category" = "Rooms", "icon" = "move-up-right"))]
#[schemars(extend("sentence" = "the projectiles in flight", "each" = "projectile in flight"))]
struct ShotsInFlight {}

impl NumberNode for ShotsInFlight {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.world.arena.as_ref().map_or(0, |arena| arena.shots.len() as i64).into()
    }
}
