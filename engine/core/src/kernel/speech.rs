//! Lines that fighters say in a battle. A line is only traced, so no rule hears it and no state holds it.

use crate::effects::{Detail, Exec, Traced};
use crate::world::EntityId;

pub fn is_in_battle(cx: &Exec<'_>) -> bool {
    cx.world.is_in_fight() && !cx.world.is_in_real_time()
}

/// Does nothing outside a battle, or with no words.
#[inline]
pub fn say(cx: &mut Exec<'_>, speaker: EntityId, line: &str) {
    if cx.traces(Detail::Story) && is_in_battle(cx) && !line.trim().is_empty() {
        cx.note(|| Traced::Said(speaker, line.trim().into()));
    }
}

/// Has an enemy or an ally who has just joined say their line for that. Of several of one kind, the first speaks.
pub fn enter(cx: &mut Exec<'_>, fighter: EntityId) {
    let (game, entry) = (cx.game, cx.world[fighter].entry);
    let Some(enemy) = game.enemy(entry).filter(|enemy| !enemy.entry_line.is_empty()) else { return };
    if cx.world.fighters.iter().map(|each| each.entity).find(|each| cx.world[*each].entry == entry) == Some(fighter) {
        say(cx, fighter, &enemy.entry_line);
    }
}

/// Has all who are there as a battle starts say their lines for that.
#[inline]
pub fn enter_all(cx: &mut Exec<'_>) {
    if cx.traces(Detail::Story) {
        for fighter in cx.world.line.clone() {
            enter(cx, fighter);
        }
    }
}
