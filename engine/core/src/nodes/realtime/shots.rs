//! Shooting projectiles and areas, and asking about those that are under way.

use super::super::prelude::*;
use crate::content::Movement;
use crate::kernel::shots::{ANGLE, COUNT, ENDED, HIT, STATS, Volley, in_question, launch};
use crate::space::{Angle, CELL, Point, units};
use crate::world::{Class, Shot};

pub fn register(package: Package) -> Package {
    let package = package.event(&HIT).event(&ENDED).value(&COUNT).value(&ANGLE);
    STATS
        .iter()
        .fold(package, |package, (_, value)| package.value(value))
        .step::<Shoot>()
        .step::<TurnShots>()
        .step::<EndShots>()
        .things::<ShotsNear>()
        .number::<Hits>()
        .number::<Generation>()
        .number::<ShotsInFlight>()
}

/// Puts projectiles or areas into the room: shots, swings, beams, pools or marks. Several fan out evenly.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Shoot", extend("kind" = "shoot", "category" = "Rooms", "icon" = "move-up-right"))]
#[schemars(extend("synonyms" = "fire projectile bullet arrow spread ring volley swing beam aura pool telegraph split"))]
#[schemars(extend("sentence" = "Shoot {amount} {projectile} at {at}[? from {from}][? in the direction {angle}][? \
                                {spread} degrees apart]"))]
#[schemars(extend("variants" = [
    "projectile=same_as, for=players => copy",
    "amount=1, projectile=staying, from=worked_out, for=players => put",
    "amount=1 => one",
]))]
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
    projectile: Which<section::Projectiles>,
    /// Whom they are aimed at.
    #[schemars(extend("unset" = "whatever is ahead"))]
    at: Option<Actor>,
    /// The angle between each and the next, in degrees. Four at 90 make a cross.
    #[schemars(extend("default" = 20, "label" = "Degrees apart"))]
    spread: Amount,
    /// Where they start. If a projectile has set this step off, they are its offspring, and go on its way.
    #[schemars(extend("label" = "From somewhere else", "unset" = "where you stand"))]
    from: Option<Location>,
    /// The way that they go, in degrees with the clock from east. If they are aimed at someone, it turns them aside.
    #[schemars(extend("label" = "In a direction"))]
    angle: Option<Amount>,
}

impl Step for Shoot {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let count = cx.amount(self.amount);
        let spread = cx.number(self.spread).floor().rem_euclid(360);
        let parent = self.from.and_then(|_| in_question(cx));
        let own = cx.me().and_then(|me| Some(Located { at: cx.world.body(me)?.at, thing: Some(me) }));
        let origin = self.from.map_or(own, |from| cx.read().location(from));
        let Some((origin, projectile)) = origin.zip(cx.which(self.projectile)) else { return Flow::Done };
        let aimed = self.at.and_then(|at| cx.read().first(at)).and_then(|target| cx.world.body(target));
        // Cell by cell, a shot along a row stays in that row.
        let is_by_cells = cx.game.settings.arena.movement == Movement::Cells;
        let aimed = aimed.map(|target| if is_by_cells { target.at.square().center() } else { target.at } - origin.at);
        let aimed = aimed.filter(|gap| *gap != Point::ZERO).map(|gap| gap.with_length(CELL));
        let ahead = parent.or(cx.me()).and_then(|thing| cx.world.pose(thing)).map(|(_, way)| way.with_length(CELL));
        let east = Angle::of(Number::ZERO).direction();
        let heading = match self.angle {
            Some(degrees) => Angle::of(cx.number(degrees)).turn(aimed.unwrap_or(east)),
            None => aimed.or(ahead).unwrap_or(east),
        };
        launch(cx, Volley { projectile, count, spread, origin, heading, parent });
        Flow::Done
    }
}

/// Sends projectiles another way. Another side's become yours, as when a sword parries them.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Turn projectiles", extend("kind" = "turn_shots", "category" = "Rooms", "icon" = "corner-up-left"))]
#[schemars(extend("sentence" = "Send {shots} in the direction {angle}", "synonyms" = "reflect parry deflect steer"))]
struct TurnShots {
    /// Which projectiles.
    #[schemars(extend("acts_on" = "projectiles", "start" = { "kind": "shots_near" }))]
    shots: Things,
    /// The way that they go, in degrees with the clock from east.
    #[schemars(extend("start" = { "kind": "facing" }))]
    angle: Amount,
}

impl Step for TurnShots {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let (heading, me) = (Angle::of(cx.number(self.angle)).direction(), cx.me());
        let (side, row) = (cx.world.side(me), me.map(|me| cx.world[me].row));
        for &thing in cx.things(self.shots).iter() {
            let Some(shot) = cx.world.shot_mut(thing) else { continue };
            shot.heading = heading;
            if let Some(row) = row.filter(|_| shot.side != side) {
                (shot.side, shot.target, shot.anchor) = (side, None, shot.anchor.and(me));
                let entity = &mut cx.world[thing];
                (entity.owner, entity.source, entity.row) = (me, me, row);
            }
        }
        Flow::Done
    }
}

/// Takes projectiles or areas out of the room. Their steps “When it ends” do not run.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Remove projectiles", extend("kind" = "remove_shots", "category" = "Rooms", "icon" = "circle-off"))]
#[schemars(extend("sentence" = "Remove {shots}", "synonyms" = "destroy block clear bullets"))]
struct EndShots {
    /// Which projectiles.
    #[schemars(extend("acts_on" = "projectiles", "start" = { "kind": "shots_near" }))]
    shots: Things,
}

impl Step for EndShots {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &thing in cx.things(self.shots).iter() {
            cx.world.shot_mut(thing).into_iter().for_each(|shot| shot.range = 0);
        }
        Flow::Done
    }
}

/// The projectiles and areas whose middle is near a place, oldest first.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Projectiles near…", extend("kind" = "shots_near", "category" = "Rooms", "icon" = "move-up-right"))]
#[schemars(extend("gives" = "things", "noun" = "projectile", "synonyms" = "bullets shots"))]
#[schemars(extend("sentence" = "{whose} projectiles within {within} {within|cell|cells} of {of}"))]
struct ShotsNear {
    /// How far it reaches, in cells.
    #[schemars(extend("default" = 2))]
    within: Amount,
    /// What is in the middle.
    #[schemars(extend("default" = { "kind": "place_of" }))]
    of: Location,
    /// Who has shot them.
    whose: Shooters,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Shooters {
    /// Anyone on the other side.
    #[schemars(title = "the opponents'")]
    Opponents,
    /// Anyone on your side.
    #[schemars(title = "your side's")]
    Side,
}

fn under_way<'a>(cx: &Reader<'a>) -> impl Iterator<Item = &'a Shot> + use<'a> {
    cx.world.arena.iter().flat_map(|arena| &arena.shots)
}

impl ThingsNode for ShotsNear {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let (Some(middle), reach) = (cx.location(self.of), units(cx.number(self.within))) else { return };
        let side = cx.world.side(cx.me());
        cx.spend(cx.world.arena.as_ref().map_or(0, |arena| arena.shots.len()) / SCANNED_PER_STEP);
        let is_meant = |shot: &&Shot| (shot.side == side) == (self.whose == Shooters::Side) && !shot.is_spent();
        let near = under_way(cx).filter(is_meant).filter(|shot| (shot.at - middle.at).is_within(reach));
        out.extend(near.map(|shot| shot.entity));
    }
}

/// The projectile that a node asks about.
fn shot_of<'a>(cx: &mut Reader<'a>, of: Thing) -> Option<&'a Shot> {
    cx.first(of).filter(|thing| cx.world[*thing].class == Class::Projectile).and_then(|thing| cx.world.shot(thing))
}

/// How many times a projectile has hit someone, the present hit included. Type it as `this.hits`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "A projectile's hits", extend("kind" = "hits", "category" = "Rooms", "icon" = "target"))]
#[schemars(extend("sentence" = "the hits of {of}", "synonyms" = "chain pierced"))]
struct Hits {
    /// The projectile.
    #[schemars(extend("default" = { "kind": "this" }))]
    of: Thing,
}

impl NumberNode for Hits {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        shot_of(cx, self.of).map_or(0, Shot::hit_count).into()
    }
}

/// 0 for a projectile that a fighter has shot, 1 for its offspring, and so on. It keeps splitting from going on for ever.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "A projectile's generation", extend("kind" = "generation", "category" = "Rooms"))]
#[schemars(extend("icon" = "git-fork", "sentence" = "the generation of {of}", "synonyms" = "split offspring child"))]
struct Generation {
    /// The projectile.
    #[schemars(extend("default" = { "kind": "this" }))]
    of: Thing,
}

impl NumberNode for Generation {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        shot_of(cx, self.of).map_or(0, |shot| i64::from(shot.generation)).into()
    }
}

/// How many projectiles and areas there are in the room, whoever shot them.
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
