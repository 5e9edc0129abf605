//! Nodes about a room as a whole: entering it, its doors, what lies in it, and what its challenge can ask.

use crate::content::{Compass, DoorState, PriceTag};
use crate::kernel::rooms::{CLEARED, ENTERED, FOUND, OPENED, lay_down, priced, set_door};
use crate::kernel::scenes::call_for;

use crate::kernel::draws::draw_from_pool;
use crate::nodes::prelude::*;
use crate::space::Square;
use crate::world::{Pickup, Scene, Side};

pub fn register(package: Package) -> Package {
    package
        .event(&ENTERED)
        .event(&FOUND)
        .event(&CLEARED)
        .event(&OPENED)
        .step::<Drop>()
        .step::<DropFrom>()
        .step::<SetDoors>()
        .step::<EnterRoom>()
        .condition::<NoEnemies>()
        .condition::<AllTaken>()
        .condition::<IsCleared>()
        .condition::<DoorIs>()
        .number::<Pickups>()
}

/// Opens, closes, hides or reveals the room's doors. A closed door of a cleared room opens by itself.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Change doors", extend("kind" = "set_doors", "category" = "Rooms", "icon" = "door-open"))]
#[schemars(extend("synonyms" = "open close lock reveal secret lever"))]
#[schemars(extend("sentence" = "Make {side} door {state}"))]
#[schemars(extend("typed" = ["side=default => Make every door {state}", "Make the {side} door {state}"]))]
struct SetDoors {
    /// The wall that it is in.
    #[schemars(extend("unset" = "every"))]
    side: Option<Compass>,
    /// What it becomes.
    #[schemars(extend("default" = "open"))]
    state: DoorState,
}

impl Step for SetDoors {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for side in Compass::ALL {
            if self.side.is_none_or(|only| only == side) {
                set_door(cx, side, self.state);
            }
        }
        Flow::Done
    }
}

/// Lays an item on the floor of the room. In a battle, the first hero gets it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Drop an item", extend("kind" = "drop", "category" = "Rooms", "icon" = "package-open"))]
#[schemars(extend("synonyms" = "loot pickup spawn heart"))]
#[schemars(extend("sentence" = "Drop {item}[? where {by} {by|stands|stand}][? at x {x}][? y {y}]"))]
struct Drop {
    /// Which item.
    item: Ref<section::Items>,
    /// At whose feet it falls.
    #[schemars(extend("default" = { "kind": "me" }, "label" = "By someone else"))]
    by: Actor,
    /// A fixed column, counted from 0 at the left.
    #[schemars(extend("label" = "At x"))]
    x: Option<Amount>,
    /// A fixed row, counted from 0 at the top.
    #[schemars(extend("label" = "At y"))]
    y: Option<Amount>,
}

impl Step for Drop {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let feet = cx
            .read()
            .first(self.by)
            .and_then(|fighter| cx.world.body(fighter))
            .map(|body| body.at.square())
            .unwrap_or_default();
        let [x, y] = [(self.x, feet.x), (self.y, feet.y)]
            .map(|(given, own)| given.map_or(own.into(), |given| cx.number(given).floor()));
        lay_down(cx, Pickup { entry: self.item.id(), ..Pickup::default() }, Some(Square::at(x, y)));
        Flow::Done
    }
}

/// Lays something from a pool on the floor, as a chest or a boss does. In a battle, the first hero gets it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Drop from a pool", extend("kind" = "drop_from", "category" = "Rooms", "icon" = "boxes"))]
#[schemars(extend("sentence" = "Drop one from {pool} at {at}[? for {price}][? {currency}]"))]
#[schemars(extend("synonyms" = "chest loot pedestal treasure relic weapon"))]
struct DropFrom {
    /// Where it is drawn from. What lies in the room already is left out.
    pool: Ref<section::Pools>,
    /// Where it falls.
    #[schemars(extend("default" = { "kind": "free_spot" }))]
    at: Location,
    #[serde(flatten)]
    tag: PriceTag,
}

impl Step for DropFrom {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(hero) = cx.world.first_standing_hero() else { return Flow::Done };
        let pickups = cx.world.chamber().into_iter().flat_map(|chamber| &chamber.pickups);
        let lying: Vec<_> = pickups.map(|it| it.entry).filter(|entry| cx.game.item(*entry).is_none()).collect();
        let at = cx.read().location(self.at).map(|at| at.at.square());
        for entry in draw_from_pool(cx, self.pool.id(), hero, 1, &lying) {
            let pickup = priced(cx, entry, Some(self.pool.id()), self.tag);
            lay_down(cx, pickup, at);
        }
        Flow::Done
    }
}

/// Plays a room in real time, as at a stop of a branching map. The steps below run once it is cleared or, if it has
/// doors, left.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Enter a room", extend("kind" = "enter_room", "category" = "Run", "icon" = "door-open"))]
#[schemars(extend("scene" = true, "sentence" = "Enter {room}", "synonyms" = "arena real time"))]
struct EnterRoom {
    /// Which room.
    room: Ref<section::Rooms>,
}

impl Step for EnterRoom {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        call_for(cx, Scene::of_dungeon(crate::genres::realtime::dungeons::of_room(cx.game, self.room.id())));
        Flow::Done
    }
}

/// Whether every enemy of the heroes has fallen or left, and no more are to spawn.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "All enemies are dead", extend("kind" = "no_enemies", "category" = "Rooms", "icon" = "skull"))]
#[schemars(extend("sentence" = "every enemy has fallen", "synonyms" = "challenge"))]
struct NoEnemies {}

impl ConditionNode for NoEnemies {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.world.standing().all(|fighter| fighter.side == Side::Heroes)
            && !crate::genres::realtime::arena::spawners::are_at_work(cx.game, cx.world)
    }
}

/// Whether nothing is left on the floor of the room.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "All items are taken", extend("kind" = "all_taken", "category" = "Rooms", "icon" = "package-open"))]
#[schemars(extend("sentence" = "everything has been picked up", "synonyms" = "challenge collected"))]
struct AllTaken {}

impl ConditionNode for AllTaken {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.world.chamber().is_none_or(|chamber| chamber.pickups.is_empty())
    }
}

/// Whether the challenge of this room has been met.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The room is cleared", extend("kind" = "is_cleared", "category" = "Rooms", "icon" = "check"))]
#[schemars(extend("sentence" = "the room is cleared"))]
struct IsCleared {}

impl ConditionNode for IsCleared {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.world.chamber().is_some_and(|chamber| chamber.is_cleared)
    }
}

/// Whether the room has such a door.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "A door is…", extend("kind" = "door_is", "category" = "Rooms", "icon" = "door-closed"))]
#[schemars(extend("sentence" = "the {side} door is {state}"))]
struct DoorIs {
    /// The wall that it is in.
    side: Compass,
    /// What it must be.
    #[schemars(extend("default" = "open"))]
    state: DoorState,
}

impl ConditionNode for DoorIs {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.world.chamber().and_then(|chamber| chamber.door(self.side)).is_some_and(|door| door.state == self.state)
    }
}

/// How many things lie on the floor of the room.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Things on the floor", extend("kind" = "pickups", "category" = "Rooms", "icon" = "package-open"))]
#[schemars(extend("sentence" = "the number of {item} on the floor"))]
struct Pickups {
    /// Only this item.
    #[schemars(extend("unset" = "things"))]
    item: Option<Ref<section::Items>>,
}

impl NumberNode for Pickups {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let all = cx.world.chamber().into_iter().flat_map(|chamber| &chamber.pickups);
        (all.filter(|pickup| self.item.is_none_or(|item| item.id() == pickup.entry)).count() as i64).into()
    }
}
