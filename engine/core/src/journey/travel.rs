//! Going from one stop of a map to the next.

use crate::choices::{Obstacle, reading};
use crate::effects::{Compiled, Event, Exec};
use crate::kernel::runs::{ENTERED, FREE_TRAVEL};
use crate::number::Number;
use crate::world::{Capture, EntityId, Scene, World};

/// The first hero whose rules let the party leave the paths.
fn pathfinder(game: &Compiled, world: &World) -> Option<EntityId> {
    world.standing_heroes().into_iter().find(|hero| {
        reading(game, world, *hero, |cx| cx.modified(Number::ZERO, &[&FREE_TRAVEL], &Event::new(&ENTERED, *hero)))
            >= Number::ONE
    })
}

/// Why the party cannot go to a stop, if it cannot.
pub fn obstacle(game: &Compiled, world: &World, stop: u32) -> Option<Obstacle> {
    match world.journey.next_stops().find(|(next, _)| *next == stop) {
        Some((_, has_path)) if has_path || pathfinder(game, world).is_some() => None,
        _ => Some(Obstacle::NoPath),
    }
}

/// Takes the party to a stop, and queues the steps of its place.
pub fn go(cx: &mut Exec<'_>, stop: u32) {
    if cx.world.journey.next_stops().any(|next| next == (stop, false)) {
        cx.modify(Number::ZERO, &[&FREE_TRAVEL], &Event::new(&ENTERED, pathfinder(cx.game, cx.world)));
        cx.use_modifiers();
    }
    let me = cx.world.first_standing_hero();
    let journey = &mut cx.world.journey;
    journey.trail.push(stop);
    journey.floor = journey.floor.saturating_add(1);
    journey.fights_here = 0;
    journey.tier = None;
    let Some((entry, place)) = journey.stop().and_then(|stop| Some((stop.place, cx.game.place(stop.place)?))) else {
        return;
    };
    journey.scenes.push(Scene {
        steps: Some(place.program),
        capture: Capture { me, ..Capture::default() },
        ..Scene::default()
    });
    let floor = journey.floor;
    cx.world.settle_in(cx.dice);
    cx.raise(Event::new(&ENTERED, None).with_topic(entry).with_amount(floor.into()));
}
