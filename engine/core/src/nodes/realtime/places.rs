//! Places and directions in a room, as values. A direction is a number of degrees with the clock from east.

use super::super::prelude::*;
use crate::space::{Angle, CELL, Point, Square, units};

/// How many random points are tried in search of free ground, before the nearest to the last is taken.
const TRIES: usize = 16;

pub fn register(package: Package) -> Package {
    package
        .location::<PlaceOf>()
        .location::<At>()
        .location::<Offset>()
        .location::<FreeSpot>()
        .location::<RandomSpot>()
        .number::<Facing>()
        .number::<Direction>()
        .number::<DistanceBetween>()
}

/// Where a fighter or a projectile is. For a relic, a weapon or a status, it is where its owner is.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Where someone is", extend("kind" = "place_of", "category" = "Places", "icon" = "map-pin"))]
#[schemars(extend("sentence" = "{of}", "synonyms" = "position target this"))]
struct PlaceOf {
    /// Who or what is there.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Thing,
}

impl LocationNode for PlaceOf {
    fn read(&self, cx: &mut Reader<'_>) -> Option<Located> {
        let thing = cx.first(self.of)?;
        Some(Located { at: cx.world.pose(thing)?.0, thing: Some(thing) })
    }
}

/// A fixed point of the room. Whole numbers are the middles of cells.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "A point", extend("kind" = "point", "category" = "Places", "icon" = "locate-fixed"))]
#[schemars(extend("sentence" = "x {x} y {y}", "synonyms" = "cell coordinates"))]
struct At {
    /// Counted from 0 at the left.
    x: Amount,
    /// Counted from 0 at the top.
    y: Amount,
}

impl LocationNode for At {
    fn read(&self, cx: &mut Reader<'_>) -> Option<Located> {
        cx.world.arena.as_ref()?;
        let [x, y] = [self.x, self.y].map(|part| units(cx.number(part) + (1, 2).into()));
        Some(Point { x, y }.into())
    }
}

/// A point that is so far from a place, in some direction.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Some way off", extend("kind" = "offset", "category" = "Places", "icon" = "move-diagonal"))]
#[schemars(extend("sentence" = "{distance} {distance|cell|cells} from {from} in the direction {angle}"))]
#[schemars(extend("synonyms" = "ahead behind beside"))]
struct Offset {
    /// How far, in cells. A negative number goes the other way.
    #[schemars(extend("start" = 2))]
    distance: Amount,
    /// Which way, in degrees with the clock from east.
    #[schemars(extend("default" = { "kind": "facing" }))]
    angle: Amount,
    /// Where it is measured from.
    #[schemars(extend("default" = { "kind": "place_of" }))]
    from: Location,
}

/// A point that has been worked out, kept so near the room that no sum of such points overflows.
fn bounded(cx: &Reader<'_>, at: Point) -> Option<Located> {
    let terrain = &cx.world.arena.as_ref()?.space.terrain;
    let [x, y] =
        [(at.x, terrain.width), (at.y, terrain.height)].map(|(part, size)| part.clamp(-CELL, (size + 1) * CELL));
    Some(Point { x, y }.into())
}

impl LocationNode for Offset {
    fn read(&self, cx: &mut Reader<'_>) -> Option<Located> {
        let (from, distance) = (cx.location(self.from)?.at, cx.number(self.distance));
        let way = Angle::of(cx.number(self.angle)).direction();
        bounded(cx, from + way.with_length(units(distance) - units(-distance)))
    }
}

/// The middle of the nearest cell of open ground on which no one stands.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The nearest free spot", extend("kind" = "free_spot", "category" = "Places", "icon" = "square-dashed"))]
#[schemars(extend("sentence" = "the free spot nearest to {near}", "synonyms" = "empty ground"))]
struct FreeSpot {
    /// Where the search starts.
    #[schemars(extend("default" = { "kind": "place_of" }))]
    near: Location,
}

/// Whether a cell is open ground with no one on it, which counts as the work of looking at everyone.
fn free_ground<'a>(cx: &mut Reader<'a>) -> Option<impl Fn(Square) -> bool + use<'a>> {
    let terrain = &cx.world.arena.as_ref()?.space.terrain;
    let mut taken: Vec<_> = cx.world.fighters_in_room().map(|(_, body)| body.at.square()).collect();
    taken.sort_unstable();
    cx.spend(taken.len() / SCANNED_PER_STEP);
    Some(move |at: Square| terrain.is_mainland(at) && taken.binary_search(&at).is_err())
}

fn nearest_free(cx: &Reader<'_>, to: Point, is_free: impl Fn(Square) -> bool) -> Option<Located> {
    Some(cx.world.arena.as_ref()?.space.terrain.nearest(to.square(), is_free)?.center().into())
}

impl LocationNode for FreeSpot {
    fn read(&self, cx: &mut Reader<'_>) -> Option<Located> {
        let (near, is_free) = (cx.location(self.near)?.at, free_ground(cx)?);
        nearest_free(cx, near, is_free)
    }
}

/// A random point of open ground on which no one stands, picked afresh each time that it is read.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "A random free spot", extend("kind" = "random_spot", "category" = "Places", "icon" = "dices"))]
#[schemars(extend("needs" = ["dice"], "synonyms" = "empty ground somewhere"))]
#[schemars(extend("sentence" = "a random free spot within {within} {within|cell|cells} of {near}[? and beyond {beyond}]"))]
struct RandomSpot {
    /// How far away it is at most, in cells.
    #[schemars(extend("default" = 5))]
    within: Amount,
    /// What is in the middle.
    #[schemars(extend("default" = { "kind": "place_of" }))]
    near: Location,
    /// How far away it is at least.
    #[schemars(extend("default" = 0, "label" = "And beyond"))]
    beyond: Amount,
}

impl LocationNode for RandomSpot {
    fn read(&self, cx: &mut Reader<'_>) -> Option<Located> {
        let (middle, is_free) = (cx.location(self.near)?.at, free_ground(cx)?);
        let [least, most] =
            [self.beyond, self.within].map(|distance| u64::from(units(cx.number(distance)).unsigned_abs()).pow(2));
        let mut at = middle;
        for _ in 0..TRIES {
            // Squares of distances are even over the ring's area.
            let distance = (least.min(most) + cx.roll(least.abs_diff(most) + 1)).isqrt() as i32;
            at = middle + Angle::of((cx.roll(360) as i64).into()).direction().with_length(distance);
            if is_free(at.square()) {
                return Some(at.into());
            }
        }
        nearest_free(cx, at, is_free)
    }
}

/// The way that a fighter faces or a projectile goes, in degrees with the clock from east. Type it as `you.facing`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The way someone faces", extend("kind" = "facing", "category" = "Rooms", "icon" = "compass"))]
#[schemars(extend("sentence" = "{of's} facing", "synonyms" = "angle direction heading aim"))]
struct Facing {
    /// Who or what is asked about.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Thing,
}

impl NumberNode for Facing {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.first(self.of).and_then(|thing| cx.world.pose(thing)).map_or(0, |(_, way)| way.degrees()).into()
    }
}

/// From one place to another. It is nothing if either is not there.
fn gap(cx: &mut Reader<'_>, from: Location, to: Location) -> Point {
    cx.location(from).zip(cx.location(to)).map_or(Point::ZERO, |(from, to)| to.at - from.at)
}

/// The way from one place to another, in whole degrees with the clock from east. Type it as `direction(target)`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The direction to…", extend("kind" = "direction", "category" = "Rooms", "icon" = "navigation"))]
#[schemars(extend("sentence" = "the direction from {from} to {to}", "synonyms" = "angle toward aim bearing"))]
struct Direction {
    /// Where it points.
    #[schemars(extend("start" = { "kind": "place_of", "of": { "kind": "nearest_enemy" } }))]
    to: Location,
    /// Where it starts.
    #[schemars(extend("default" = { "kind": "place_of" }))]
    from: Location,
}

impl NumberNode for Direction {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        gap(cx, self.from, self.to).degrees().into()
    }
}

/// How many cells lie between two places, as the crow flies. It is 0 if either is not there.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Distance between places", extend("kind" = "distance_between", "category" = "Rooms"))]
#[schemars(extend("icon" = "ruler", "sentence" = "the distance between {from} and {to}", "synonyms" = "near far"))]
struct DistanceBetween {
    /// The one.
    from: Location,
    /// The other.
    #[schemars(extend("start" = { "kind": "place_of", "of": { "kind": "nearest_enemy" } }))]
    to: Location,
}

impl NumberNode for DistanceBetween {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        (i64::from(gap(cx, self.from, self.to).length()), i64::from(CELL)).into()
    }
}
