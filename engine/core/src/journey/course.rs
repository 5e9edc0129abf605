//! The stages of a run outside its fights. Each is one action, and all that it sets off settles before the next.

use std::sync::Arc;

use super::{stories, trade};
use crate::content::{ActEntry, Period};
use crate::declare::fields::{EntryId, ids};
use crate::effects::{Env, Event, Exec, Probe};
use crate::genres::deckbuilder::battle;
use crate::genres::realtime::{arena, dungeons};
use crate::kernel::fighters::{Lifespan, prepare};
use crate::kernel::{draws, levels, offers, relics, runs, weapons};
use crate::world::{Class, EntityId, Map, Phase, Scene, SceneKind, SceneStage, Side, Stream};

/// Plays on until the player is needed, or the run is over.
#[inline(always)]
pub fn advance(cx: &mut Exec<'_>) {
    if cx.world.progress.phase.is_fighting() {
        battle::advance(cx);
    }
    if !cx.world.progress.phase.is_fighting() || cx.world.progress.stall.is_some() {
        run_stages(cx);
    }
}

/// Runs stage after stage. They share one budget of steps, so that scenes which keep calling for each other run out of
/// it.
#[inline(never)]
fn run_stages(cx: &mut Exec<'_>) {
    while cx.settle() {
        if cx.world.progress.phase.is_fighting() {
            battle::advance(cx);
            if cx.world.progress.phase.is_fighting() {
                break;
            }
        } else if !battle::finish_action(cx) && !start_next_stage(cx) {
            break;
        }
    }
    if cx.world.progress.stall.is_some() {
        cx.machine.abandon();
        cx.world.progress.phase = Phase::Stalled;
    }
}

/// Runs whatever needs no input: the start of a run, or what an edit has left a loaded one to do.
pub fn resume(cx: &mut Exec<'_>) {
    cx.machine.refill_meter(cx.game);
    let goes_on = match cx.world.progress.phase {
        Phase::HeroesAct => cx.world.standing().all(|fighter| fighter.side == Side::Heroes),
        phase => phase.is_fighting() || start_next_stage(cx),
    };
    if goes_on {
        advance(cx);
    }
}

/// Starts the run's next stage. `false` if there is none until the player acts.
fn start_next_stage(cx: &mut Exec<'_>) -> bool {
    match cx.world.progress.phase {
        Phase::Start => start(cx),
        Phase::Between if cx.world.journey.is_at_end() => end(cx, true),
        Phase::OutOfFight if cx.world.first_standing_hero().is_none() => end(cx, false),
        Phase::OutOfFight => {
            cx.machine.meter.spend(1);
            return levels::gain_due(cx) || play_scene(cx) || move_on(cx);
        }
        Phase::Arena => return arena::run_next_task(cx),
        Phase::Ending => {
            cx.world.progress.phase = Phase::AwardUnlocks;
            stories::close_run(cx, cx.world.progress.verdict == Some(true));
            if cx.world.progress.verdict == Some(true) {
                cx.raise(Event::new(&runs::RUN_WON, None));
            }
            cx.raise(Event::new(&runs::RUN_END, None));
        }
        Phase::AwardUnlocks => award_unlocks(cx),
        _ => return false,
    }
    true
}

pub fn start(cx: &mut Exec<'_>) {
    stories::open_run(cx);
    outfit(cx);
    cx.raise(Event::new(&runs::RUN_START, None));
}

/// Gives the heroes what lasts the run.
pub fn outfit(cx: &mut Exec<'_>) {
    let game = cx.game;
    for row in 0..cx.world.hero_count() {
        let hero = cx.world.fighters[row].entity;
        let Some(entry) = game.hero(cx.world[hero].entry) else { continue };
        for relic in ids(&entry.relics) {
            relics::give(cx.world, game, hero, relic);
        }
        for item in ids(&entry.items) {
            cx.world.equip(game, hero, item, Class::Item);
        }
        for weapon in ids(&entry.weapons) {
            weapons::give(cx.world, game, hero, weapon);
        }
        prepare(cx, hero, Lifespan::Run);
    }
    cx.world.progress.phase = if cx.world.is_in_fight() { Phase::Arrive } else { Phase::OutOfFight };
}

fn end(cx: &mut Exec<'_>, is_won: bool) {
    cx.world.progress.verdict = Some(is_won);
    cx.world.progress.phase = Phase::Ending;
}

/// Earns the next unlock whose condition holds, or else closes the run.
fn award_unlocks(cx: &mut Exec<'_>) {
    let game = cx.game;
    let hero = cx.world.heroes().next().map(|hero| hero.entity);
    let mut reader = cx.read_as(Env::of(EntityId::GAME, hero), Stream::Effects);
    let locked = &reader.world.journey.locked;
    match locked.iter().position(|id| game.unlock(*id).is_some_and(|unlock| reader.holds(unlock.when))) {
        Some(place) => {
            let unlock = cx.world.journey.locked.remove(place);
            cx.world.journey.earned.push(unlock);
            cx.raise(Event::new(&runs::UNLOCKED, None).with_topic(unlock));
        }
        None => {
            cx.world.progress.phase = if cx.world.progress.verdict == Some(true) { Phase::Won } else { Phase::Lost }
        }
    }
}

/// Takes the next stage of the scene on top. `false` if there is none, or it waits for the player.
fn play_scene(cx: &mut Exec<'_>) -> bool {
    arena::pausing::bring_back(cx);
    let journey = &mut cx.world.journey;
    journey.scenes.extend(journey.called.drain(..).rev());
    let is_shown = |kind| !matches!(kind, SceneKind::Steps | SceneKind::Fight | SceneKind::Dungeon | SceneKind::Room);
    let opening = journey.scenes.last().filter(|scene| scene.stage == SceneStage::Waiting && is_shown(scene.kind));
    if let Some(entry) = opening.map(|scene| scene.entry) {
        cx.pass_probe(Probe::Opening(entry));
    }
    let journey = &mut cx.world.journey;
    let Some(scene) = journey.scenes.last_mut() else { return false };
    match (scene.kind, scene.stage) {
        (SceneKind::Steps, _) => {
            if let Some((steps, capture)) = journey.scenes.pop().and_then(|scene| Some((scene.steps?, scene.capture))) {
                cx.call(steps, Env::captured(&capture), capture.locals);
            }
        }
        (SceneKind::Dungeon, _) => {
            if let Some(dungeon) = journey.scenes.pop().and_then(|scene| scene.dungeon) {
                cx.world.set_room_aside(cx.game);
                arena::rooms::enter(cx, *dungeon);
            }
        }
        (SceneKind::Room, _) => {
            journey.scenes.pop();
            arena::pausing::resume(cx);
        }
        (SceneKind::Fight, _) => {
            journey.tier = scene.tier;
            let encounter = journey.scenes.pop().map(|scene| scene.entry);
            cx.world.set_room_aside(cx.game);
            cx.world.progress.encounter = encounter;
            cx.world.progress.phase = Phase::Arrive;
        }
        (SceneKind::Shop | SceneKind::Reward, SceneStage::Waiting) => {
            scene.stage = SceneStage::Stocking;
            let entry = scene.entry;
            if !cx.world.restore_stock(cx.game, entry) {
                stock(cx, entry);
            }
        }
        (SceneKind::Page, SceneStage::Waiting) => {
            scene.stage = SceneStage::Open;
            let (entry, menu, hero) = (scene.entry, scene.menu, scene.capture.me);
            if cx.game.event(entry).is_some_and(|event| Some(event.options) == menu) {
                open_event(cx, entry, hero);
            }
        }
        (_, SceneStage::Waiting | SceneStage::Stocking) => scene.stage = SceneStage::Open,
        (SceneKind::Reward, SceneStage::Open) if scene.offers.iter().all(|offer| offer.is_gone) => {
            scene.stage = SceneStage::Over
        }
        (_, SceneStage::Open) => return false,
        (_, SceneStage::Over) => {
            let scene = journey.scenes.pop().unwrap_or_default();
            if scene.kind == SceneKind::Shop && cx.game.shop(scene.entry).is_some_and(|shop| shop.remembers) {
                cx.world.keep_stock(&scene);
            }
            cx.world.drop_offers(&scene.offers);
        }
    }
    true
}

/// Tells rules that an event is shown: to the one hero whose it is, or else to each.
fn open_event(cx: &mut Exec<'_>, entry: EntryId, whose: Option<EntityId>) {
    for hero in cx.world.standing_heroes().into_iter().filter(|hero| whose.is_none_or(|whose| whose == *hero)) {
        cx.raise(Event::new(&runs::OPENED, hero).with_topic(entry));
    }
}

/// Runs the steps that lay out a shop's or a reward's offers, once for each hero.
fn stock(cx: &mut Exec<'_>, entry: EntryId) {
    let shop = cx.game.shop(entry).map(|shop| (shop.stock, &offers::STOCKED));
    let Some((steps, event)) = shop.or(cx.game.reward(entry).map(|reward| (reward.program, &offers::REWARDED))) else {
        return;
    };
    for hero in cx.world.standing_heroes() {
        cx.call(steps, Env::of(EntityId::GAME, Some(hero)), Vec::new());
        cx.raise(Event::new(event, hero).with_topic(entry));
    }
}

/// Goes on once a stop has nothing left. `false` if the player has to act first.
fn move_on(cx: &mut Exec<'_>) -> bool {
    let journey = &mut cx.world.journey;
    if !journey.scenes.is_empty() {
        return false;
    }
    journey.floors_cleared = journey.floor;
    if journey.next_stops().next().is_some() {
        return false;
    }
    if journey.map.take().is_some() {
        let event = Event { topic: journey.act, ..Event::new(&runs::ACT_END, None) };
        cx.raise(event);
    } else if !journey.later_acts.is_empty() {
        let act = journey.later_acts.remove(0);
        start_act(cx, act);
    } else if journey.is_open_ended {
        return false;
    } else {
        end(cx, true);
    }
    true
}

/// Ends the act before, and makes the map or dungeon of the next. A run on one map rule may have no act, and then
/// `entry` is the game itself.
fn start_act(cx: &mut Exec<'_>, entry: EntryId) {
    stories::close_act(cx);
    let game = cx.game;
    let world = &mut *cx.world;
    if world.journey.act_number > 0 {
        let former = world.settings().find(|setting| Some(world[*setting].entry) == world.journey.act);
        if let Some(setting) = former {
            world.remove(setting);
        }
        world.end_period(game, Period::Act);
    }
    let act = game.act(entry);
    let journey = &mut world.journey;
    let listed =
        || act?.maps.get(cx.dice.apart(journey.floor, "map rule").index(act?.maps.len())).map(|rule| rule.id());
    let rule = journey.map_rule.or_else(listed);
    let dungeon =
        rule.and_then(|rule| dungeons::generate_for_play(game, rule, &mut cx.dice.apart(journey.floor, "map")));
    journey.scenes.extend(dungeon.map(Scene::of_dungeon));
    let map = rule.and_then(|rule| {
        let map = game.blueprint(rule)?.generate_for_play(&mut cx.dice.apart(journey.floor, "map"))?;
        Some(Arc::new(Map { rule, ..map }))
    });
    journey.map = map;
    journey.map_rule = None;
    journey.trail = Vec::new();
    journey.stocks.clear();
    journey.act = act.map(|_| entry);
    journey.act_number = journey.act_number.saturating_add(1);
    (journey.boss, journey.has_met_boss) = (None, false);
    if act.is_some() {
        world.spawn_setting(game, entry);
        if let Some(act) = act.filter(|act| act.shows_boss) {
            draw_boss(cx, act);
        }
        stories::open_act(cx, entry);
        cx.raise(Event::new(&runs::ACT_START, None).with_topic(entry));
    }
}

/// Settles which boss is ahead. A map that is drawn by hand may have done so, for its last stop.
fn draw_boss(cx: &mut Exec<'_>, act: &ActEntry) {
    let fixed = cx.world.journey.map.as_ref().and_then(|map| map.stops.last()?.encounter);
    cx.world.journey.boss = fixed.or_else(|| draws::draw_unseen(cx, ids(&act.boss)));
}

/// Leaves the won fight, or the scene that is on show.
pub fn leave(cx: &mut Exec<'_>) {
    if let Some(scene) = cx.world.scene_mut() {
        scene.stage = SceneStage::Over;
        return trade::pass_over(cx);
    }
    cx.world.clear_fight(cx.game);
    let progress = &mut cx.world.progress;
    let journey = &mut cx.world.journey;
    progress.phase = Phase::OutOfFight;
    progress.verdict = None;
    progress.active_side = Side::Heroes;
    journey.fights_here = journey.fights_here.saturating_add(1);
    cx.world.settle_in(cx.dice);
}
