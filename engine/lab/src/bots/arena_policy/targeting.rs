//! Whom to shoot at, and with what. It learns which weapon does nothing to whom by watching their health.

use std::collections::BTreeMap;

use roguewright_engine::Controls;
use roguewright_engine::view::{AreaView, ArenaView, BodyView, CELL, Movement, Passage, Point, ShotForm};

use super::direction;

/// The bot shoots at nothing further off than this, whatever its weapon.
const RANGE: i32 = 9 * CELL;
/// So many shots in a row that hurt no one of a kind mean that the weapon cannot.
const FUTILE_SHOTS: u32 = 3;

#[derive(Debug, Default)]
pub struct Targeting {
    /// By weapon and kind of enemy, the shots since one of them was last hurt.
    wasted: BTreeMap<(String, String), u32>,
    /// The weapon and the kind last aimed at, with the health of all of that kind and the reloading at that time.
    last: Option<((String, String), i64, u32)>,
    /// By weapon, how far its shots have been seen to go.
    ranges: BTreeMap<String, i32>,
}

/// Whether a shot from a place could reach an enemy.
pub fn can_hit(view: &ArenaView, from: Point, enemy: &BodyView, range: i32) -> bool {
    let gap = enemy.at - from;
    let is_in_line = view.movement == Movement::Free || gap.x.abs().min(gap.y.abs()) <= enemy.radius;
    let is_open = |distance| {
        view.tile((from + gap.with_length(distance)).square()).is_some_and(|tile| tile.passage != Passage::Wall)
    };
    is_in_line && gap.is_within(range) && (0..gap.length()).step_by(CELL as usize / 3).all(is_open)
}

fn health_of_kind(enemies: &[&BodyView], kind: &str) -> i64 {
    enemies.iter().filter(|enemy| enemy.appearance.entry == kind).fold(0, |sum, enemy| sum.saturating_add(enemy.health))
}

impl Targeting {
    /// The range of the weapon in hand.
    pub fn range(&self, view: &ArenaView) -> i32 {
        let known = view.weapons.first().and_then(|weapon| self.ranges.get(&weapon.entry));
        known.map_or(RANGE, |range| (*range).clamp(CELL, RANGE))
    }

    fn watch_shots(&mut self, view: &ArenaView, hero: &BodyView) {
        let own = view.shots.iter().filter(|shot| shot.side == hero.side);
        let swings = view.areas.iter().filter(|area| area.side == hero.side && area.form != ShotForm::Circle);
        let reach = |area: &AreaView| if area.form == ShotForm::Arc { area.radius } else { area.length };
        let furthest = own.map(|shot| (shot.at - hero.at).length().saturating_add(shot.range)).max();
        let furthest = furthest.or(swings.map(reach).max());
        if let Some((weapon, furthest)) = view.weapons.first().zip(furthest) {
            self.ranges.insert(weapon.entry.clone(), furthest);
        }
    }

    /// The aim, and whether to fire or to switch. `held` is what was decided last.
    pub fn aim(&mut self, view: &ArenaView, hero: &BodyView, enemies: &[&BodyView], held: Controls) -> Controls {
        if let Some((pair, health, reloading)) = self.last.take() {
            let is_hurt = health_of_kind(enemies, &pair.1) < health;
            let wasted = self.wasted.entry(pair).or_default();
            *wasted = if is_hurt { 0 } else { *wasted + u32::from(held.fire && view.reloading > reloading) };
        }
        self.watch_shots(view, hero);
        let range = self.range(view);
        let mut near: Vec<_> = enemies.iter().filter(|enemy| (enemy.at - hero.at).is_within(range)).collect();
        near.sort_by_key(|enemy| (enemy.at - hero.at).length_squared());
        let mut controls = Controls::default();
        let Some(target) = near.into_iter().find(|enemy| can_hit(view, hero.at, enemy, range)) else { return controls };
        let gap = target.at - hero.at;
        controls.aim = direction(gap.compass().filter(|_| view.movement == Movement::Cells).map_or(gap, Point::from));
        let Some(weapon) = view.weapons.first() else { return controls };
        let kind = &target.appearance.entry;
        let wasted = |weapon: &str| {
            self.wasted.get(&(weapon.to_owned(), kind.clone())).copied().unwrap_or_default() / FUTILE_SHOTS
        };
        controls.fire = view.weapons.iter().all(|other| wasted(&other.entry) >= wasted(&weapon.entry));
        controls.switch = !controls.fire && !held.switch;
        self.last = Some(((weapon.entry.clone(), kind.clone()), health_of_kind(enemies, kind), view.reloading));
        controls
    }
}
