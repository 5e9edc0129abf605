//! Lists of whoever is in a circle, an arc, a line or a box, and whoever is nearest to a place.
//!
//! Someone is in a shape as soon as their body touches it, as with areas.

use super::super::prelude::*;
use crate::space::{Angle, Point, Zone, ZoneShape, units};

pub fn register(package: Package) -> Package {
    package.things::<InCircle>().things::<InArc>().things::<InLine>().things::<InBox>().things::<Nearest>()
}

fn pick(cx: &mut Reader<'_>, from: Actors, zone: Zone, out: &mut Selection) {
    let is_in =
        |cx: &Reader<'_>, fighter| cx.world.body(fighter).is_some_and(|body| zone.touches(body.at, body.radius));
    out.extend(cx.things(from).iter().copied().filter(|fighter| is_in(cx, *fighter)));
}

fn east() -> Point {
    Angle::of(Number::ZERO).direction()
}

/// Those who are in a circle round any place.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Those in a circle", extend("kind" = "in_circle", "category" = "Rooms", "icon" = "circle-dashed"))]
#[schemars(extend("gives" = "actors", "synonyms" = "area blast explosion"))]
#[schemars(extend("sentence" = "{from} in a circle of radius {radius} round {of}"))]
struct InCircle {
    /// How far it reaches, in cells.
    #[schemars(extend("start" = 2))]
    radius: Amount,
    /// Its middle.
    #[schemars(extend("default" = { "kind": "place_of" }))]
    of: Location,
    /// Whom to pick from.
    #[schemars(extend("default" = { "kind": "enemies" }))]
    from: Actors,
}

impl ThingsNode for InCircle {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let Some(Located { at, .. }) = cx.location(self.of) else { return };
        let shape = ZoneShape::Circle { radius: units(cx.number(self.radius)) };
        pick(cx, self.from, Zone { at, heading: east(), shape }, out);
    }
}

/// Those who are in a slice of a circle, as for a swing or a breath.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Those in an arc", extend("kind" = "in_arc", "category" = "Rooms", "icon" = "chart-pie"))]
#[schemars(extend("gives" = "actors", "synonyms" = "cone swing breath"))]
#[schemars(extend("sentence" = "{from} in an arc of {degrees} degrees and radius {radius} from {of}[? in the direction {angle}]"))]
struct InArc {
    /// How far it reaches, in cells.
    #[schemars(extend("start" = 2))]
    radius: Amount,
    /// How wide it opens.
    #[schemars(extend("default" = 120))]
    degrees: Amount,
    /// Its tip.
    #[schemars(extend("default" = { "kind": "place_of" }))]
    of: Location,
    /// The way that it points, in degrees with the clock from east.
    #[schemars(extend("default" = { "kind": "facing" }))]
    angle: Amount,
    /// Whom to pick from.
    #[schemars(extend("default" = { "kind": "enemies" }))]
    from: Actors,
}

impl ThingsNode for InArc {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let Some(Located { at, .. }) = cx.location(self.of) else { return };
        let shape = ZoneShape::arc(units(cx.number(self.radius)), cx.number(self.degrees));
        let heading = Angle::of(cx.number(self.angle)).direction();
        pick(cx, self.from, Zone { at, heading, shape }, out);
    }
}

/// Those who are in a straight strip, whatever walls are in its way.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Those in a line", extend("kind" = "in_line", "category" = "Rooms", "icon" = "minus"))]
#[schemars(extend("gives" = "actors", "synonyms" = "beam ray laser"))]
#[schemars(extend("sentence" = "{from} in a line of length {length}[? and width {width}] from {of}[? in the direction {angle}]"))]
struct InLine {
    /// How far it reaches, in cells.
    #[schemars(extend("start" = 5))]
    length: Amount,
    /// How wide it is.
    #[schemars(extend("default" = 0.5))]
    width: Amount,
    /// Where it starts.
    #[schemars(extend("default" = { "kind": "place_of" }))]
    of: Location,
    /// The way that it points, in degrees with the clock from east.
    #[schemars(extend("default" = { "kind": "facing" }))]
    angle: Amount,
    /// Whom to pick from.
    #[schemars(extend("default" = { "kind": "enemies" }))]
    from: Actors,
}

impl ThingsNode for InLine {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let Some(Located { at, .. }) = cx.location(self.of) else { return };
        let [length, width] = [self.length, self.width].map(|size| units(cx.number(size)));
        let heading = Angle::of(cx.number(self.angle)).direction();
        pick(cx, self.from, Zone { at, heading, shape: ZoneShape::Strip { length, half_width: width / 2 } }, out);
    }
}

/// Those who are in a rectangle, whose sides go along the rows and the columns.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Those in a box", extend("kind" = "in_box", "category" = "Rooms", "icon" = "square-dashed"))]
#[schemars(extend("gives" = "actors", "synonyms" = "rectangle square zone"))]
#[schemars(extend("sentence" = "{from} in a box of {width} by {height} round {of}"))]
struct InBox {
    /// From west to east, in cells.
    #[schemars(extend("start" = 3))]
    width: Amount,
    /// From north to south.
    #[schemars(extend("start" = 3))]
    height: Amount,
    /// Its middle.
    #[schemars(extend("default" = { "kind": "place_of" }))]
    of: Location,
    /// Whom to pick from.
    #[schemars(extend("default" = { "kind": "enemies" }))]
    from: Actors,
}

impl ThingsNode for InBox {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let Some(Located { at, .. }) = cx.location(self.of) else { return };
        let [length, height] = [self.width, self.height].map(|size| units(cx.number(size)));
        let (at, shape) = (Point { x: at.x - length / 2, ..at }, ZoneShape::Strip { length, half_width: height / 2 });
        pick(cx, self.from, Zone { at, heading: east(), shape }, out);
    }
}

/// Whoever of a list is nearest to a place.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The nearest to…", extend("kind" = "nearest", "category" = "Rooms", "icon" = "radar"))]
#[schemars(extend("gives" = "actor", "synonyms" = "closest", "sentence" = "the nearest of {from} to {to}"))]
struct Nearest {
    /// The place.
    to: Location,
    /// Whom to pick from.
    #[schemars(extend("default" = { "kind": "enemies" }))]
    from: Actors,
}

impl ThingsNode for Nearest {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let Some(Located { at, .. }) = cx.location(self.to) else { return };
        let all = cx.things(self.from);
        let placed =
            all.iter().filter_map(|fighter| Some(((cx.world.body(*fighter)?.at - at).length_squared(), *fighter)));
        out.extend(placed.min_by_key(|(distance, _)| *distance).map(|(_, fighter)| fighter));
    }
}
