//! Nodes that say who is meant: the target, you, all enemies, the neighbours, and so on.

use crate::content::Aim;
use crate::kernel::play::targets;
use crate::nodes::prelude::*;
use crate::space::CELL;
use crate::world::{Fighter, Side};

/// How near neighbours are in a room: a cell and a half, which takes in the eight cells around.
const NEIGHBOURHOOD: i32 = CELL * 3 / 2;

pub fn register(package: Package) -> Package {
    package
        .things::<Chosen>()
        .things::<Me>()
        .things::<It>()
        .things::<This>()
        .things::<Enemies>()
        .things::<RandomEnemy>()
        .things::<Allies>()
        .things::<OwnSide>()
        .things::<WeakestEnemy>()
        .things::<WeakestAlly>()
        .things::<Everyone>()
        .things::<Party>()
        .things::<Neighbours>()
        .things::<FallenAllies>()
        .things::<Owner>()
        .things::<Source>()
        .things::<NthEnemy>()
        .things::<NthFriend>()
}

/// Declares a node with no fields that gives things.
macro_rules! pick {
    ($(#[$meta:meta])* $name:ident $(as $pronoun:path,)? |$cx:ident| $things:expr) => {
        #[derive(Deserialize, JsonSchema)]
        $(#[$meta])*
        #[schemars(extend("category" = "Who"))]
        struct $name {}

        impl ThingsNode for $name {
            fn read(&self, $cx: &mut Reader<'_>, out: &mut Selection) {
                out.extend($things);
            }

            $(fn pronoun(&self) -> Option<Pronoun> {
                Some($pronoun)
            })?
        }
    };
}

fn weakest(cx: &Reader<'_>, aim: Aim) -> Option<EntityId> {
    targets(cx.world, cx.me(), aim).min_by_key(|fighter| cx.game.health.map(|health| cx.resource(*fighter, health)))
}

pick! {
    /// Whom the player aims the card at, or the enemy its move.
    #[schemars(title = "The target", extend("kind" = "chosen", "among" = "target", "icon" = "crosshair"))]
    #[schemars(extend("gives" = "actor", "needs" = ["target"], "sentence" = "the target"))]
    Chosen as Pronoun::Target, |cx| cx.env.target
}

pick! {
    /// Whoever plays the card, makes the move or has the status.
    #[schemars(title = "You", extend("kind" = "me", "among" = "me", "icon" = "user", "gives" = "actor"))]
    #[schemars(extend("synonyms" = "self bearer owner me itself"))]
    #[schemars(extend("sentence" = "you"))]
    #[schemars(extend("variants" = [
        "voice=bearer => bearer",
        "voice=enemy, for=players => pronoun",
        "voice=enemy => enemy",
    ]))]
    Me as Pronoun::Me, |cx| cx.me()
}

pick! {
    /// The one that “for each” or a filter has come to.
    #[schemars(title = "That one", extend("kind" = "it", "icon" = "corner-down-right", "gives" = "item"))]
    #[schemars(extend("needs" = ["item"], "synonyms" = "it each current"))]
    #[schemars(extend("sentence" = "that one"))]
    #[schemars(extend("variants" = ["gives=thing => thing"]))]
    It |cx| cx.env.item
}

pick! {
    /// The very card, status or fighter that has this rule.
    #[schemars(title = "This card or status", extend("kind" = "this", "icon" = "square-dot", "gives" = "this"))]
    #[schemars(extend("sentence" = "this"))]
    This |cx| [cx.this()]
}

pick! {
    /// Everyone standing on the other side, from left to right. To an enemy, these are the heroes.
    #[schemars(title = "All enemies", extend("kind" = "enemies", "among" = "opponents", "icon" = "skull"))]
    #[schemars(extend("gives" = "actors", "synonyms" = "opponents aoe"))]
    #[schemars(extend("sentence" = "all opponents"))]
    #[schemars(extend("noun" = "enemy"))]
    Enemies |cx| targets(cx.world, cx.me(), Aim::Enemy)
}

pick! {
    /// One of those standing on the other side, picked afresh each time that it is read.
    #[schemars(title = "A random enemy", extend("kind" = "random_enemy", "among" = "opponents", "icon" = "dices"))]
    #[schemars(extend("gives" = "actor", "needs" = ["dice"]))]
    #[schemars(extend("sentence" = "a random opponent"))]
    #[schemars(extend("noun" = "enemy"))]
    RandomEnemy |cx| {
        let (world, me) = (cx.world, cx.me());
        targets(world, me, Aim::Enemy).nth(cx.roll(targets(world, me, Aim::Enemy).count() as u64) as usize)
    }
}

pick! {
    /// Everyone else standing on the same side.
    #[schemars(title = "All other allies", extend("kind" = "allies", "among" = "own_side", "icon" = "users"))]
    #[schemars(extend("gives" = "actors", "sentence" = "all other allies"))]
    #[schemars(extend("noun" = "ally"))]
    Allies |cx| targets(cx.world, cx.me(), Aim::Ally)
}

pick! {
    /// Everyone standing on the same side, you included.
    #[schemars(title = "Your whole side", extend("kind" = "own_side", "among" = "own_side", "icon" = "users"))]
    #[schemars(extend("gives" = "actors", "synonyms" = "party team allies"))]
    #[schemars(extend("sentence" = "all allies"))]
    #[schemars(extend("noun" = "ally"))]
    OwnSide |cx| targets(cx.world, cx.me(), Aim::Side)
}

pick! {
    /// Whoever on the other side has the least health; the leftmost, if several do.
    #[schemars(title = "The weakest enemy", extend("kind" = "weakest_enemy", "among" = "opponents"))]
    #[schemars(extend("icon" = "heart-crack", "gives" = "actor"))]
    #[schemars(extend("sentence" = "the weakest opponent"))]
    #[schemars(extend("noun" = "enemy"))]
    WeakestEnemy |cx| weakest(cx, Aim::Enemy)
}

pick! {
    /// Whoever on your side, you included, has the least health; the leftmost, if several do.
    #[schemars(title = "The weakest ally", extend("kind" = "weakest_ally", "among" = "own_side"))]
    #[schemars(extend("icon" = "heart-crack", "gives" = "actor", "sentence" = "the weakest ally"))]
    #[schemars(extend("noun" = "ally"))]
    WeakestAlly |cx| weakest(cx, Aim::Side)
}

pick! {
    /// Everyone standing, on both sides.
    #[schemars(title = "Everyone", extend("kind" = "everyone", "icon" = "users-round", "gives" = "actors"))]
    #[schemars(extend("sentence" = "all fighters"))]
    Everyone |cx| targets(cx.world, cx.me(), Aim::Anyone)
}

pick! {
    /// Those on your side who have fallen in this fight.
    #[schemars(title = "Fallen allies", extend("kind" = "fallen_allies", "among" = "own_side", "icon" = "ghost"))]
    #[schemars(extend("gives" = "actors", "sentence" = "all fallen allies"))]
    #[schemars(extend("noun" = "ally"))]
    FallenAllies |cx| {
        let (world, side) = (cx.world, cx.world.side(cx.me()));
        world.line.iter().copied().filter(move |id| world.is_fallen(*id) && world.side(Some(*id)) == side)
    }
}

pick! {
    /// Every hero of the run, the fallen included, and none of their allies.
    #[schemars(title = "The party", extend("kind" = "party", "among" = "heroes", "icon" = "users", "gives" = "actors"))]
    #[schemars(extend("sentence" = "the heroes"))]
    #[schemars(extend("noun" = "hero"))]
    Party |cx| cx.world.heroes().map(|hero| hero.entity)
}

/// Those standing next to someone, on their side. It works for the fallen too.
/// On a board they are in the four cells around, and in a room within a cell and a half.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's neighbours", extend("kind" = "neighbors", "category" = "Who"))]
#[schemars(extend("icon" = "move-horizontal", "gives" = "actors"))]
#[schemars(extend("sentence" = "{of's} neighbours"))]
#[schemars(extend("synonyms" = "adjacent next to splash"))]
#[schemars(extend("noun" = "neighbour"))]
struct Neighbours {
    /// Who is in the middle.
    of: Actor,
}

impl ThingsNode for Neighbours {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let Some(middle) = cx.first(self.of) else { return };
        let world = cx.world;
        let Some(fighter) = world.fighter(middle) else { return };
        let is_fellow = |other: &Fighter| !other.fallen && other.side == fighter.side && other.entity != middle;
        if let Some(arena) = &world.arena {
            let Some(at) = arena.space.bodies.get(world[middle].row as usize).map(|body| body.at) else { return };
            let near = world
                .fighters_in_room()
                .filter(|(other, body)| is_fellow(other) && (body.at - at).is_within(NEIGHBOURHOOD));
            out.extend(near.map(|(other, _)| other.entity));
        } else if fighter.cell.is_on_board() {
            let beside = world.fighters.iter().filter(|other| is_fellow(other) && other.cell.is_beside(fighter.cell));
            out.extend(beside.map(|other| other.entity));
        } else if let Some(place) = world.line.iter().position(|id| *id == middle) {
            let is_in_line =
                |id: &&EntityId| world.fighter(**id).is_some_and(|other| is_fellow(other) && !other.cell.is_on_board());
            let (left, right) = (&world.line[..place], &world.line[place + 1..]);
            out.extend([left.iter().rfind(is_in_line), right.iter().find(is_in_line)].into_iter().flatten().copied());
        }
    }
}

/// The fighter who has a card or a status.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The owner", extend("kind" = "owner", "category" = "Who", "icon" = "user", "gives" = "actor"))]
#[schemars(extend("sentence" = "{of's} owner"))]
struct Owner {
    /// The card or status.
    #[schemars(extend("start" = { "kind": "this" }))]
    of: Thing,
}

impl ThingsNode for Owner {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        out.extend(cx.first(self.of).and_then(|thing| cx.world[thing].owner));
    }
}

/// Whoever applied a status, made a card or summoned a fighter.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The giver", extend("kind" = "giver", "category" = "Who", "icon" = "hand", "gives" = "actor"))]
#[schemars(extend("sentence" = "{of's} giver", "synonyms" = "source summoner"))]
struct Source {
    /// The status, card or fighter.
    #[schemars(extend("start" = { "kind": "this" }))]
    of: Thing,
}

impl ThingsNode for Source {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        // A projectile's source may be a weapon. A fighter is their own owner.
        let source = cx.first(self.of).and_then(|thing| cx.world[thing].source);
        out.extend(source.map(|source| cx.world[source].owner.unwrap_or(source)));
    }
}

fn nth_of_side(cx: &mut Reader<'_>, side: Side, place: Amount) -> Option<EntityId> {
    let place = usize::try_from(cx.number(place).floor()).ok()?.checked_sub(1)?;
    cx.world.fighters.iter().filter(|fighter| fighter.side == side).nth(place).map(|fighter| fighter.entity)
}

/// One of the heroes' opponents, by their place in the line. The fallen keep their numbers. Type it as `enemy(2)`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Enemy number…", extend("kind" = "enemy", "among" = "foes", "category" = "Who", "icon" = "skull"))]
#[schemars(extend("gives" = "actor", "sentence" = "enemy {number}"))]
struct NthEnemy {
    /// Counted from 1.
    number: Amount,
}

impl ThingsNode for NthEnemy {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        out.extend(nth_of_side(cx, Side::Enemies, self.number));
    }
}

/// One of the heroes, or after them their allies, by their place in the line. Type it as `friend(2)`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Hero or ally number…", extend("kind" = "friend", "category" = "Who", "icon" = "user"))]
#[schemars(extend("gives" = "actor", "sentence" = "friend {number}"))]
struct NthFriend {
    /// Counted from 1.
    number: Amount,
}

impl ThingsNode for NthFriend {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        out.extend(nth_of_side(cx, Side::Heroes, self.number));
    }
}
