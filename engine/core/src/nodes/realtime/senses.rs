//! Nodes that read sight, distance, position and time in a room.

use crate::kernel::play::likeliest_target;
use crate::nodes::prelude::*;
use crate::space::{CELL, Point, units};
use crate::time::TICKS_PER_SECOND;

pub fn register(package: Package) -> Package {
    package
        .condition::<Sees>()
        .things::<NearestEnemy>()
        .things::<Nearby>()
        .number::<Distance>()
        .number::<Column>()
        .number::<Row>()
        .number::<Seconds>()
}

fn place(cx: &mut Reader<'_>, of: Actor) -> Option<Point> {
    cx.first(of).and_then(|fighter| cx.world.body(fighter)).map(|body| body.at)
}

/// Whether someone in a room sees another, by their own kind of sight. A hero sees all around, as far as the first
/// wall.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Sees", extend("kind" = "sees", "category" = "Rooms", "icon" = "eye"))]
#[schemars(extend("sentence" = "{of} {of|sees|see} {whom}", "synonyms" = "sight line visible"))]
struct Sees {
    /// Who looks.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
    /// Who is looked for.
    #[schemars(extend("default" = { "kind": "nearest_enemy" }))]
    whom: Actor,
}

impl ConditionNode for Sees {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.first(self.of)
            .zip(cx.first(self.whom))
            .is_some_and(|(fighter, other)| cx.world.sees(cx.game, fighter, other))
    }
}

/// In a room, whoever is nearest on the other side. To an enemy, that is the hero. In a battle it is the leftmost.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The nearest enemy", extend("kind" = "nearest_enemy", "among" = "opponents", "category" = "Who"))]
#[schemars(extend("icon" = "radar", "gives" = "actor", "synonyms" = "closest hero"))]
#[schemars(extend("sentence" = "the nearest opponent"))]
#[schemars(extend("noun" = "enemy"))]
struct NearestEnemy {}

impl ThingsNode for NearestEnemy {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        out.extend(cx.me().and_then(|me| likeliest_target(cx.world, me)));
    }
}

/// Those of a list who are near someone in a room, as for an explosion or an aura.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Those near…", extend("kind" = "nearby", "category" = "Rooms", "icon" = "circle-dashed"))]
#[schemars(extend("gives" = "actors", "synonyms" = "radius area splash explosion around"))]
#[schemars(extend("sentence" = "{from} within {within} {within|cell|cells} of {of}"))]
struct Nearby {
    /// How far it reaches, in cells.
    #[schemars(extend("start" = 2))]
    within: Amount,
    /// Who is in the middle.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
    /// Whom to pick from.
    #[schemars(extend("default" = { "kind": "enemies" }))]
    from: Actors,
}

impl ThingsNode for Nearby {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let (Some(middle), reach) = (place(cx, self.of), units(cx.number(self.within))) else { return };
        out.extend(
            cx.things(self.from)
                .iter()
                .copied()
                .filter(|fighter| cx.world.body(*fighter).is_some_and(|body| (body.at - middle).is_within(reach))),
        );
    }
}

/// How many cells lie between two in a room, as the crow flies. It is 0 if either is not there.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Distance", extend("kind" = "distance", "category" = "Rooms", "icon" = "ruler"))]
#[schemars(extend("sentence" = "{of's} distance to {to}", "synonyms" = "near far range"))]
struct Distance {
    /// The one.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
    /// The other.
    #[schemars(extend("default" = { "kind": "nearest_enemy" }))]
    to: Actor,
}

impl NumberNode for Distance {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let length = place(cx, self.of).zip(place(cx, self.to)).map_or(0, |(from, to)| (to - from).length());
        (i64::from(length), i64::from(CELL)).into()
    }
}

/// The x of the cell that someone is in, counted from 0 at the left of the room. Type it as `you.column`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's column", extend("kind" = "column", "category" = "Rooms", "icon" = "columns-3"))]
#[schemars(extend("sentence" = "{of's} column", "synonyms" = "x position"))]
struct Column {
    /// Who is asked about.
    of: Actor,
}

impl NumberNode for Column {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        place(cx, self.of).map_or(0, |at| i64::from(at.square().x)).into()
    }
}

/// The y of the cell that someone is in, counted from 0 at the top of the room. Type it as `you.row`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's row", extend("kind" = "row", "category" = "Rooms", "icon" = "rows-3"))]
#[schemars(extend("sentence" = "{of's} row", "synonyms" = "y position"))]
struct Row {
    /// Who is asked about.
    of: Actor,
}

impl NumberNode for Row {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        place(cx, self.of).map_or(0, |at| i64::from(at.square().y)).into()
    }
}

/// How long it is since the heroes came into this room.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Seconds in the room", extend("kind" = "seconds", "category" = "Rooms", "icon" = "timer"))]
#[schemars(extend("synonyms" = "time survived clock"))]
#[schemars(extend("sentence" = "the seconds in this room"))]
struct Seconds {}

impl NumberNode for Seconds {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        (cx.world.arena.as_ref().map_or(0, |arena| i64::from(arena.tick)), i64::from(TICKS_PER_SECOND)).into()
    }
}
