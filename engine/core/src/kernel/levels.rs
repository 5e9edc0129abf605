//! Experience, and the levels that it pays for.

use crate::declare::{Kinds, RunParts};
use crate::effects::{Env, Event, EventKind, Exec, Reader};
use crate::world::{EntityId, Stream};

pub static GAINED: EventKind =
    EventKind::new("level_gained", "gain a level", "A hero has paid for their next level. The amount is that level.")
        .with_amount()
        .only_to(Kinds::HERO)
        .during(RunParts::ROOM.union(RunParts::SCENE))
        .only_triggers();

/// What a hero's next level takes, which is at least 1. `cx` must read as that hero.
pub fn cost(cx: &mut Reader<'_>) -> i64 {
    cx.number(cx.game.settings.levels.cost).floor().max(1)
}

/// Gives one level to the first hero who can pay for it. `false` if none can.
pub fn gain_due(cx: &mut Exec<'_>) -> bool {
    let (game, levels) = (cx.game, &cx.game.settings.levels);
    let Some(experience) = levels.experience.map(|resource| resource.id()) else { return false };
    for hero in cx.world.standing_heroes() {
        let env = Env::of(EntityId::GAME, Some(hero));
        let cost = cost(&mut cx.read_as(env, Stream::Effects));
        let Some(pool) = cx.world.pool_mut(game, hero, experience).filter(|pool| pool.now >= cost) else { continue };
        pool.now -= cost;
        let Some(fighter) = cx.world.fighter_mut(hero) else { continue };
        fighter.levels = fighter.levels.saturating_add(1);
        let level = i64::from(fighter.levels) + 1;
        cx.raise(Event::new(&GAINED, hero).with_amount(level));
        cx.call(levels.program, env, Vec::new());
        return true;
    }
    false
}
