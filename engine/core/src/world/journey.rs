//! Where a run stands outside its fights: its map, and the scenes that wait.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Capture, EntityId, MISSING, Offer, Phase, World, reusing_clone, stored_enum, stored_struct};
use crate::content::{MenuOption, Tier};
use crate::declare::fields::{EntryId, MenuId, Steps};
use crate::tables::{Menu, Tables, Usable};

/// The run outside its fights.
#[derive(Debug, Default)]
pub struct Journey {
    /// The act that is being played.
    pub act: Option<EntryId>,
    /// The place of that act in the run, counted from 1.
    pub act_number: u32,
    /// The acts that are still to come.
    pub later_acts: Vec<EntryId>,
    /// The rule that the next map is made by, in place of its act's.
    pub map_rule: Option<EntryId>,
    pub map: Option<Arc<Map>>,
    /// The indices of the stops of this map that have been visited, in order.
    pub trail: Vec<u32>,
    /// How many stops have been entered in the whole run.
    pub floor: u32,
    /// How many of those have been left behind.
    pub floors_cleared: u32,
    /// How many fights have been left behind on this floor.
    pub fights_here: u32,
    /// The tier that the present fight, or the last one on this floor, was called for as, if the game tracks that.
    pub tier: Option<Tier>,
    /// The boss of this act, if that is known ahead.
    pub boss: Option<EntryId>,
    /// A fight has been called for against that boss.
    pub has_met_boss: bool,
    /// What is yet to be played at this stop. The last is on show.
    pub scenes: Vec<Scene>,
    /// The scenes that the present action or fight has called for, in order. They go ahead of the others.
    pub called: Vec<Scene>,
    /// The encounters and events that have been drawn.
    pub seen: Vec<EntryId>,
    /// What the shops that remember their stock were left with, in this act.
    pub stocks: Vec<super::Stock>,
    /// The unlocks that the player has yet to earn.
    pub locked: Vec<EntryId>,
    /// The unlocks that this run has earned.
    pub earned: Vec<EntryId>,
    pub score: i64,
    /// The best score of the player's earlier runs.
    pub best_score: i64,
    /// In a scenario, the run waits when nothing is left to do, and is not won by that.
    pub is_open_ended: bool,
}
reusing_clone!(Journey {
    act, act_number, map_rule, map, floor, floors_cleared, fights_here, scenes, score, best_score, is_open_ended,
    tier, boss, has_met_boss } lists { later_acts, trail, called, seen, locked, earned, stocks });
stored_struct!(Journey {
    "act": act, "act_number": act_number, "later_acts": later_acts, "map_rule": map_rule, "map": map, "trail": trail,
    "floor": floor, "floors_cleared": floors_cleared, "fights_here": fights_here, "scenes": scenes, "called": called,
    "seen": seen, "locked": locked, "earned": earned, "score": score, "best_score": best_score,
    "is_open_ended": is_open_ended, "tier": tier, "boss": boss,
    "has_met_boss": has_met_boss,
    "stocks": stocks,
});
stored_enum!(Tier { Ordinary: ("ordinary", 0), Elite: ("elite", 1), Boss: ("boss", 2) });

/// Stops by floor, and within a floor from left to right. Each leads only to stops of the next floor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    /// The map rule that it was made by.
    pub rule: EntryId,
    pub stops: Vec<Stop>,
}
stored_struct!(Map { "rule": rule, "stops": stops });

/// One point of a map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stop {
    /// The entry that says what kind of stop it is.
    pub place: EntryId,
    /// Counted from 1.
    pub floor: u32,
    /// Neighbours are 2 apart, so that a narrow floor can be centred on a wide one.
    pub column: u32,
    /// The indices of the stops that it leads to.
    pub next: SmallVec<[u32; 4]>,
    /// The flavour of its strand, by its place in the rule's list.
    pub flavor: Option<u32>,
    pub encounter: Option<EntryId>,
    pub event: Option<EntryId>,
}
stored_struct!(Stop {
    "place": place, "floor": floor, "column": column, "next": next, "flavor": flavor, "encounter": encounter,
    "event": event,
});

/// Something that is played outside a fight, or a fight that waits to begin.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub kind: SceneKind,
    pub stage: SceneStage,
    /// The encounter, event, shop, reward or workbench.
    pub entry: EntryId,
    /// The options of a page, or the services of a shop.
    pub menu: Option<MenuId>,
    /// The steps that it has to run.
    pub steps: Option<Steps>,
    /// What it keeps of the program that called for it.
    pub capture: Capture,
    pub offers: Vec<Offer>,
    /// The options that have been chosen in this visit.
    pub chosen: Vec<u32>,
    /// The parts that lie on a workbench, in order.
    pub bench: Vec<EntityId>,
    /// The dungeon that waits to be entered.
    pub dungeon: Option<Box<super::Dungeon>>,
    /// For a paused room: [`World::last_acquired`] as it was paused, which tells its things from later ones.
    pub paused_after: u32,
    /// For a paused room: the room itself, while another fight is played.
    pub aside: Option<super::Aside>,
    /// The options that rules have added, which follow those of `menu`.
    pub added: Vec<AddedMenu>,
    /// For a fight: what it was called for as, if the game tracks that.
    pub tier: Option<Tier>,
}
stored_struct!(Scene {
    "kind": kind, "stage": stage, "entry": entry, "menu": menu, "steps": steps, "capture": capture, "offers": offers,
    "chosen": chosen, "bench": bench, "dungeon": dungeon, "paused_after": paused_after, "aside": aside,
    "added": added, "tier": tier,
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SceneKind {
    /// The rest of a program, which has waited for the scenes above it.
    #[default]
    Steps,
    Fight,
    Page,
    Shop,
    Reward,
    Workbench,
    Dungeon,
    /// The room that the scenes above it were called for in. It goes on once they are over.
    Room,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SceneStage {
    #[default]
    Waiting,
    /// The steps that lay out its offers are running.
    Stocking,
    Open,
    Over,
}
stored_enum!(SceneKind {
    Steps: ("steps", 0),
    Fight: ("fight", 1),
    Page: ("page", 2),
    Shop: ("shop", 3),
    Reward: ("reward", 4),
    Workbench: ("workbench", 5),
    Dungeon: ("dungeon", 6),
    Room: ("room", 7),
});
stored_enum!(SceneStage { Waiting: ("waiting", 0), Stocking: ("stocking", 1), Open: ("open", 2), Over: ("over", 3) });

/// Options that a rule has added to a page or a shop, with what they keep of the program that added them.
#[derive(Clone, Debug, Default)]
pub struct AddedMenu {
    pub menu: MenuId,
    pub capture: Capture,
}
stored_struct!(AddedMenu { "menu": menu, "capture": capture });

/// One option of a scene, with where it is written.
#[derive(Clone, Copy)]
pub struct SceneOption<'game, 'scene> {
    pub menu: &'game Menu,
    pub row: usize,
    pub declared: &'game MenuOption,
    pub usable: &'game Usable,
    pub capture: &'scene Capture,
}

/// One of the parts that a card was made of.
#[derive(Clone, Copy, Debug, Default)]
pub struct CardPart {
    pub card: EntityId,
    pub part: EntryId,
}
stored_struct!(CardPart { "card": card, "part": part });

impl Scene {
    pub fn new(kind: SceneKind, entry: EntryId) -> Self {
        Self { kind, entry, ..Self::default() }
    }

    pub fn of_dungeon(dungeon: super::Dungeon) -> Self {
        Self { kind: SceneKind::Dungeon, dungeon: Some(Box::new(dungeon)), ..Self::default() }
    }

    /// Its own options, and then those that rules have added.
    pub fn options<'game>(&self, game: &'game Tables) -> impl Iterator<Item = SceneOption<'game, '_>> {
        let own = self.menu.map(|menu| (menu, &self.capture));
        own.into_iter().chain(self.added.iter().map(|added| (added.menu, &added.capture))).flat_map(
            |(menu, capture)| {
                let menu = &game[menu];
                let rows = menu.options.iter().enumerate();
                rows.map(move |(row, (declared, usable))| SceneOption { menu, row, declared, usable, capture })
            },
        )
    }

    pub(super) fn entities(&self) -> impl Iterator<Item = EntityId> {
        let captures = [&self.capture].into_iter().chain(self.added.iter().map(|added| &added.capture));
        let held = captures.flat_map(Capture::entities).chain(self.bench.iter().copied());
        held.chain(self.aside.iter().flat_map(super::Aside::ids))
    }
}

impl Journey {
    /// The stop that the heroes are at.
    pub fn stop(&self) -> Option<&Stop> {
        self.map.as_ref()?.stops.get(*self.trail.last()? as usize)
    }

    /// The stops of the next floor, each with whether a path leads there.
    pub fn next_stops(&self) -> impl Iterator<Item = (u32, bool)> {
        let here = self.stop();
        let stops = self.map.iter().flat_map(|map| &map.stops);
        let floor = here.map_or(1, |stop| stop.floor.saturating_add(1));
        let next = (0..).zip(stops).filter(move |(_, stop)| stop.floor == floor);
        next.map(move |(index, _)| (index, here.is_none_or(|here| here.next.contains(&index))))
    }

    /// Whether the run would be over if nothing more were called for.
    pub fn is_at_end(&self) -> bool {
        self.all_scenes().next().is_none() && self.map.is_none() && self.later_acts.is_empty() && !self.is_open_ended
    }

    pub fn all_scenes(&self) -> impl Iterator<Item = &Scene> {
        self.scenes.iter().chain(&self.called)
    }

    /// Drops what the game no longer has. A stop whose place is gone stays on the map, with nothing in it.
    pub(super) fn repair(&mut self) {
        let is_known = |id: &EntryId| id.0 != MISSING;
        for list in [&mut self.later_acts, &mut self.seen, &mut self.locked, &mut self.earned] {
            list.retain(is_known);
        }
        self.act = self.act.filter(is_known);
        self.map_rule = self.map_rule.filter(is_known);
        self.boss = self.boss.filter(is_known);
        self.stocks.retain(|stock| is_known(&stock.shop));
        for stock in &mut self.stocks {
            stock.offers.retain(|offer| is_known(&offer.entry) && offer.pool.as_ref().is_none_or(is_known));
        }
        if let Some(map) = self.map.as_mut().map(Arc::make_mut) {
            map.rule = Some(map.rule).filter(is_known).unwrap_or_default();
            for stop in &mut map.stops {
                stop.place = Some(stop.place).filter(is_known).unwrap_or_default();
                stop.encounter = stop.encounter.filter(is_known);
                stop.event = stop.event.filter(is_known);
            }
        }
        for scenes in [&mut self.scenes, &mut self.called] {
            scenes.retain(|scene| {
                is_known(&scene.entry)
                    && scene.menu.is_none_or(|menu| menu.0 != MISSING)
                    && scene.steps.is_none_or(|steps| steps.0 != MISSING)
            });
            for scene in scenes {
                if let Some(dungeon) = &mut scene.dungeon {
                    dungeon.repair();
                }
                scene.offers.retain(|offer| is_known(&offer.entry));
                scene.added.retain(|added| added.menu.0 != MISSING);
                for capture in scene.added.iter_mut().map(|added| &mut added.capture).chain([&mut scene.capture]) {
                    capture.repair();
                }
            }
        }
    }
}

impl World {
    #[inline]
    pub fn is_in_fight(&self) -> bool {
        self.progress.encounter.is_some()
    }

    /// Whether the heroes are in a room, and no scene has paused it.
    pub fn is_in_real_time(&self) -> bool {
        self.arena.is_some() && self.is_in_fight()
    }

    /// The scene that is on show. Scenes wait while there is a fight.
    pub fn scene(&self) -> Option<&Scene> {
        self.journey.scenes.last().filter(|_| !self.is_in_fight())
    }

    /// The scene that waits for the player.
    pub fn open_scene(&self) -> Option<&Scene> {
        self.scene().filter(|scene| scene.stage == SceneStage::Open && self.progress.phase == Phase::OutOfFight)
    }

    pub fn scene_mut(&mut self) -> Option<&mut Scene> {
        self.journey.scenes.last_mut().filter(|_| self.progress.encounter.is_none())
    }

    /// Takes a card off any workbench that it lies on. Call it when the card leaves the satchel.
    pub fn take_off_benches(&mut self, card: EntityId) {
        for scene in &mut self.journey.scenes {
            scene.bench.retain(|part| *part != card);
        }
    }

    /// The parts that a card was made of, in order.
    pub fn parts(&self, card: EntityId) -> impl Iterator<Item = EntryId> {
        let card = self[card].origin.unwrap_or(card);
        self.card_parts.iter().filter(move |made| made.card == card).map(|made| made.part)
    }
}

/// The dice have this many places on each floor, one for each fight there.
pub const PLACES_PER_FLOOR: u32 = 256;

impl World {
    /// Moves the dice to the present place, and starts the count of inputs afresh. Each stop, and each stretch after a
    /// fight, has dice of its own, so that what is rolled in one cannot change another.
    pub fn settle_in(&mut self, dice: &mut super::Dice) {
        dice.move_to(self.journey.floor.wrapping_mul(PLACES_PER_FLOOR).wrapping_add(self.journey.fights_here));
        self.progress.inputs_this_turn = 0;
    }
}
