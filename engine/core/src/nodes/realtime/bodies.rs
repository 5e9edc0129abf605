//! Nodes that steer, turn and displace the fighters in a room, and that read their speed and contact damage.

use crate::content::{Compass, Gait};
use crate::kernel::bodies::{ADDRESSED, BUMPED, CONTACT, DASHED, KNOCKED, MAGNET, SPEED, TOUCHED, contact, speed};
use crate::nodes::prelude::*;
use crate::space::{Angle, Body, CELL, Point, Square, units};
use crate::time::ticks;

pub fn register(package: Package) -> Package {
    package
        .event(&TOUCHED)
        .event(&BUMPED)
        .event(&ADDRESSED)
        .event(&KNOCKED)
        .event(&DASHED)
        .value(&MAGNET)
        .value(&SPEED)
        .value(&CONTACT)
        .step::<Steer>()
        .step::<Face>()
        .step::<KnockBack>()
        .step::<Teleport>()
        .step::<Dash>()
        .step::<Leap>()
        .number::<Speed>()
        .number::<Contact>()
}

fn read_of(cx: &mut Reader<'_>, of: Actor, read: fn(&mut Reader<'_>, EntityId) -> Number) -> Number {
    let Some(fighter) = cx.first(of) else { return Number::ZERO };
    let env = Env { target: cx.world.nearest_opponent(fighter), ..Env::of(fighter, Some(fighter)) };
    cx.nested(env, |cx| read(cx, fighter)).unwrap_or_default()
}

/// How many cells a second someone moves in a room. Type it as `target.speed`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's speed", extend("kind" = "speed", "category" = "Rooms", "icon" = "gauge"))]
#[schemars(extend("sentence" = "{of's} speed"))]
struct Speed {
    /// Who is asked about.
    of: Actor,
}

impl NumberNode for Speed {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        read_of(cx, self.of, speed)
    }
}

/// What someone deals by touch. Type it as `target.contact`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's contact damage", extend("kind" = "contact", "category" = "Rooms", "icon" = "hand"))]
#[schemars(extend("sentence" = "{of's} contact damage"))]
struct Contact {
    /// Who is asked about.
    of: Actor,
}

impl NumberNode for Contact {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        read_of(cx, self.of, contact)
    }
}

/// Changes how an enemy or a friend gets about, until the next such step.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Chase, flee or wander", extend("kind" = "steer", "category" = "Rooms", "icon" = "footprints"))]
#[schemars(extend("synonyms" = "move stop stand charge keep distance kite"))]
#[schemars(extend("sentence" = "From now on {target} {gait}[? keeping {distance} {distance|cell|cells} away]"))]
#[schemars(extend("variants" = ["target=me => self"]))]
struct Steer {
    /// Who is steered. Heroes go their own way.
    #[schemars(extend("acts_on" = "self_acting", "default" = { "kind": "me" }))]
    target: Actors,
    /// How they move.
    gait: Gait,
    /// A chaser comes no nearer than this, and backs off to keep it so.
    #[schemars(extend("default" = 0, "label" = "Keeping its distance"))]
    distance: Amount,
}

impl Step for Steer {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let distance = units(cx.number(self.distance));
        for &fighter in cx.things(self.target).iter() {
            if let Some(body) = cx.world.body_mut(fighter) {
                body.gait = self.gait;
                body.kept_distance = distance;
            }
        }
        Flow::Done
    }
}

/// Changes the way that someone faces. Whoever goes straight ahead then goes that way.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Turn to face", extend("kind" = "face", "category" = "Rooms", "icon" = "compass"))]
#[schemars(extend("synonyms" = "reverse bounce rotate look direction"))]
#[schemars(extend("sentence" = "{target} {target|turns|turn} {way}"))]
#[schemars(extend("variants" = ["target=me => self"]))]
#[schemars(extend("typed" = ["target=me => Turn {way}"]))]
struct Face {
    /// Who turns.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
    /// Which way.
    way: Turn,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Turn {
    /// The way that they came.
    Back,
    /// A quarter turn against the clock.
    Left,
    /// A quarter turn with the clock.
    Right,
    /// One of the four directions.
    AtRandom,
    /// To whoever is nearest on the other side.
    #[schemars(title = "to the nearest opponent")]
    ToOpponent,
    /// Up the screen.
    North,
    /// To the right.
    East,
    /// Down the screen.
    South,
    /// To the left.
    West,
}

impl Step for Face {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &fighter in cx.things(self.target).iter() {
            let Some(&body) = cx.world.body(fighter) else { continue };
            let opponent = || {
                Some(cx.world.body(cx.world.nearest_opponent(fighter)?)?.at - body.at).filter(|gap| *gap != Point::ZERO)
            };
            let facing = match self.way {
                Turn::Back => -body.facing,
                Turn::Left => body.facing.turned(-90),
                Turn::Right => body.facing.turned(90),
                Turn::ToOpponent => opponent().map_or(body.facing, |gap| gap.with_length(CELL)),
                Turn::AtRandom => Compass::ALL[cx.read().roll(4) as usize].into(),
                Turn::North => Compass::North.into(),
                Turn::East => Compass::East.into(),
                Turn::South => Compass::South.into(),
                Turn::West => Compass::West.into(),
            };
            if let Some(body) = cx.world.body_mut(fighter) {
                body.facing = facing;
            }
        }
        Flow::Done
    }
}

/// Sends someone sliding until a wall or a hole stops them: the way that the projectile flew, or else away from whoever
/// did it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Knock back", extend("kind" = "knock_back", "category" = "Rooms", "icon" = "chevrons-right"))]
#[schemars(extend("synonyms" = "push shove displace pull recoil"))]
#[schemars(extend("sentence" = "Knock {target} back {amount} {amount|cell|cells}"))]
struct KnockBack {
    /// Who slides.
    #[schemars(extend("default" = { "kind": "chosen" }))]
    target: Actors,
    /// How far. A negative number pulls.
    amount: Amount,
}

impl Step for KnockBack {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let amount = cx.amount(self.amount);
        let cause = cx.read().event().copied();
        let thing = crate::kernel::shots::in_question(cx);
        for &fighter in cx.things(self.target).iter() {
            if cx.world.body(fighter).is_none() {
                continue;
            }
            let source = cx.me().filter(|me| *me != fighter).or(cause.and_then(|cause| cause.source));
            cx.raise(Event { thing, ..cx.caused(Event::new(&KNOCKED, fighter)).by(source).with_amount(amount) });
        }
        Flow::Done
    }
}

/// Puts someone on another cell of the room at once, or as near to it as there is ground.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Teleport", extend("kind" = "teleport", "category" = "Rooms", "icon" = "locate"))]
#[schemars(extend("synonyms" = "blink move warp"))]
#[schemars(extend("sentence" = "Teleport {target} to x {x} y {y}[? or at {to}]"))]
#[schemars(extend("variants" = ["to=worked_out => place", "x=default, y=default => random"]))]
#[schemars(extend("typed" = ["x=default, y=default => Teleport {target} at random"]))]
struct Teleport {
    /// Who is moved.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
    /// Counted from 0 at the left.
    #[schemars(extend("unset" = "at random"))]
    x: Option<Amount>,
    /// Counted from 0 at the top.
    #[schemars(extend("unset" = "at random"))]
    y: Option<Amount>,
    /// A place to go to. An x or a y that is given goes before it.
    #[schemars(extend("label" = "To a place"))]
    to: Option<Location>,
}

impl Step for Teleport {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(terrain) = cx.world.arena.as_ref().map(|arena| arena.space.terrain.clone()) else { return Flow::Done };
        for &fighter in cx.things(self.target).iter() {
            let to = self.to.map(|to| cx.read().location(to).map(|to| to.at.square()));
            if to == Some(None) {
                continue;
            }
            let to = to.flatten();
            let mut read = |given: Option<Amount>, placed: Option<i32>, size: i32| match (given, placed) {
                (Some(given), _) => cx.number(given).floor(),
                (None, Some(placed)) => placed.into(),
                (None, None) => cx.read().roll(size as u64) as i64,
            };
            let wanted = Square::at(
                read(self.x, to.map(|to| to.x), terrain.width),
                read(self.y, to.map(|to| to.y), terrain.height),
            );
            if let Some((at, body)) =
                terrain.nearest(wanted, |at| terrain.is_mainland(at)).zip(cx.world.body_mut(fighter))
            {
                body.at = at.center();
                body.goal = None;
            }
        }
        Flow::Done
    }
}

/// Sets the speed at which a body gets to the end of its shove in so many seconds.
fn hurry(body: &mut Body, seconds: Number) {
    let length = body.goal.map_or(0, |goal| (goal - body.at).length());
    body.dash_pace = length / ticks(seconds).min(i32::MAX as u32) as i32 + 2;
}

/// Sends someone rushing until a wall or a hole stops them: the way that they are walking, or else that they face.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Dash", extend("kind" = "dash", "category" = "Rooms", "icon" = "wind"))]
#[schemars(extend("synonyms" = "dodge roll charge rush lunge"))]
#[schemars(extend("sentence" = "{target} {target|dashes|dash} {amount} {amount|cell|cells}[? in the direction {angle}]"))]
#[schemars(extend("variants" = ["target=me => self"], "typed" = ["target=me => Dash {amount} {amount|cell|cells}"]))]
struct Dash {
    /// Who dashes.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
    /// How far.
    #[schemars(extend("start" = 3))]
    amount: Amount,
    /// Another way to go, in degrees with the clock from east.
    #[schemars(extend("label" = "In a direction"))]
    angle: Option<Amount>,
    /// How long it takes.
    #[schemars(extend("default" = 0.2, "label" = "In seconds"))]
    seconds: Amount,
    /// Meanwhile no projectile hits them, and they touch no one.
    #[schemars(extend("label" = "Untouchable"))]
    untouchable: bool,
}

impl Step for Dash {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let (distance, seconds) = (units(cx.number(self.amount)), cx.number(self.seconds));
        let given = self.angle.map(|degrees| Angle::of(cx.number(degrees)).direction());
        for &fighter in cx.things(self.target).iter() {
            let Some(body) = cx.world.body(fighter).filter(|body| !body.is_airborne).copied() else { continue };
            let (row, is_hero) = (cx.world[fighter].row as usize, cx.world.is_hero(fighter));
            let Some(arena) = &mut cx.world.arena else { break };
            let steered = Some(arena.steering).filter(|way| is_hero && *way != Point::ZERO);
            arena.space.shove(cx.game.settings.arena.movement, row, given.or(steered).unwrap_or(body.facing), distance);
            hurry(&mut arena.space.bodies[row], seconds);
            arena.space.bodies[row].is_untouchable = self.untouchable;
            cx.announce(Event::new(&DASHED, fighter));
        }
        Flow::Done
    }
}

/// Sends someone through the air to a place, or the ground nearest to it. They pass over walls, and nothing hits them.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Leap", extend("kind" = "leap", "category" = "Rooms", "icon" = "rabbit"))]
#[schemars(extend("sentence" = "{target} {target|leaps|leap} to {to}", "synonyms" = "jump pounce hop slam"))]
#[schemars(extend("variants" = ["target=me => self"], "typed" = ["target=me => Leap to {to}"]))]
struct Leap {
    /// Who leaps.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
    /// Where they land.
    #[schemars(extend("start" = { "kind": "offset", "distance": 3 }))]
    to: Location,
    /// How long they are in the air.
    #[schemars(extend("default" = 0.6, "label" = "In seconds"))]
    seconds: Amount,
}

impl Step for Leap {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let (to, seconds) = (cx.read().location(self.to), cx.number(self.seconds));
        let terrain = cx.world.arena.as_ref().map(|arena| &arena.space.terrain);
        let ground = to.zip(terrain).and_then(|(to, it)| it.nearest(to.at.square(), |at| it.is_mainland(at)));
        for &fighter in cx.things(self.target).iter() {
            let Some((ground, body)) = ground.zip(cx.world.body_mut(fighter)) else { continue };
            *body =
                Body { goal: Some(ground.center()), is_shoved: true, is_untouchable: true, is_airborne: true, ..*body };
            hurry(body, seconds);
            cx.announce(Event::new(&DASHED, fighter));
        }
        Flow::Done
    }
}
