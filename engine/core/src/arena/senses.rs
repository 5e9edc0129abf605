//! What an actor can see.

use crate::content::{Passage, Sight};
use crate::game::Compiled;
use crate::world::{EntityId, Point, World, units};

/// Whether an actor sees a place. A hero sees all around, as far as the first wall.
pub fn sees_place(
    game: &Compiled,
    entry: crate::declare::fields::EntryId,
    terrain: &crate::world::Terrain,
    from: Point,
    to: Point,
) -> bool {
    let (sight, range) = game.enemy(entry).map_or((Sight::Radius, None), |enemy| (enemy.wits.sight, enemy.wits.range));
    let is_clear = |from, to| terrain.is_clear(from, to, |passage| passage != Passage::Wall);
    let (here, there) = (from.square(), to.square());
    range.is_none_or(|range| (to - from).is_within(units(range)))
        && match sight {
            Sight::Room => true,
            Sight::Radius => is_clear(from, to),
            Sight::Line => (here.x == there.x || here.y == there.y) && is_clear(here.center(), there.center()),
        }
}

pub fn sees(game: &Compiled, world: &World, actor: EntityId, other: EntityId) -> bool {
    let places = world.body(actor).zip(world.body(other)).zip(world.arena.as_ref());
    places.is_some_and(|((from, to), arena)| sees_place(game, world[actor].entry, &arena.terrain, from.at, to.at))
}
