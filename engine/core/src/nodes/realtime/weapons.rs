//! Weapons, and the projectiles that they and enemies shoot.

use crate::content::Movement;
use crate::kernel::weapons::{COOLDOWN, FIRED, GAINED, HIT, wielded};
use crate::nodes::prelude::*;
use crate::space::{CELL, Point, units};
use crate::world::{Class, Entity, Shot};

pub fn register(package: Package) -> Package {
    package
        .event(&GAINED)
        .event(&FIRED)
        .event(&HIT)
        .value(&COOLDOWN)
        .step::<Shoot>()
        .step::<GainWeapon>()
        .condition::<Wields>()
        .number::<ShotsInFlight>()
}

/// Sends projectiles flying from where you stand in a room. Several fan out evenly.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Shoot", extend("kind" = "shoot", "category" = "Rooms", "icon" = "move-up-right"))]
#[schemars(extend("synonyms" = "fire projectile bullet arrow spread ring volley"))]
#[schemars(extend("sentence" = "Shoot {amount} {projectile} at {at}[? {spread} degrees apart]"))]
#[schemars(extend("variants" = ["amount=1 => one"]))]
#[schemars(extend("typed" = [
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
        let count = cx.amount(self.amount);
        let spread = cx.number(self.spread).floor().rem_euclid(360);
        let game = cx.game;
        let (Some(&body), Some(declared)) =
            (cx.me().and_then(|me| cx.world.body(me)), game.projectile(self.projectile.id()))
        else {
            return Flow::Done;
        };
        let aimed = self.at.and_then(|at| cx.read().first(at)).and_then(|target| cx.world.body(target));
        // Cell by cell, a shot along a row stays in that row.
        let is_by_cells = game.settings.arena.movement == Movement::Cells;
        let aimed = aimed.map(|target| if is_by_cells { target.at.square().center() } else { target.at } - body.at);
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
            let side = cx.world.side(cx.me());
            let heading = middle.turned(first + spread * index);
            let shot =
                Shot { entity, side, at: body.at, heading, range: units(declared.range).max(1), ..Shot::default() };
            if let Some(arena) = &mut cx.world.arena {
                arena.shots.push(shot);
            }
        }
        Flow::Done
    }
}

/// Gives a hero a weapon, which they then wield.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Gain a weapon", extend("kind" = "gain_weapon", "category" = "Rooms", "icon" = "wand"))]
#[schemars(extend("sentence" = "{target} {target|gains|gain} {weapon}"))]
#[schemars(extend("variants" = ["target=me => self"]))]
#[schemars(extend("typed" = ["target=me => Gain {weapon}"]))]
struct GainWeapon {
    /// Which weapon.
    weapon: Ref<section::Weapons>,
    /// Who gets it.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for GainWeapon {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &hero in cx.things(self.target).iter() {
            cx.raise(Event::new(&GAINED, hero).with_topic(self.weapon.id()));
        }
        Flow::Done
    }
}

/// Whether a hero has a certain weapon in hand.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Wields a weapon", extend("kind" = "wields", "category" = "Rooms", "icon" = "wand"))]
#[schemars(extend("sentence" = "{of} {of|wields|wield} {weapon}"))]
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
#[schemars(title = "Projectiles in flight", extend("kind" = "shots_in_flight", "category" = "Rooms"))]
#[schemars(extend("icon" = "move-up-right"))]
#[schemars(extend("sentence" = "the projectiles in flight"))]
struct ShotsInFlight {}

impl NumberNode for ShotsInFlight {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.world.arena.as_ref().map_or(0, |arena| arena.shots.len() as i64).into()
    }
}
