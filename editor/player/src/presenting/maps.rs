//! The subjects for the stops of a branching map, and for the rooms of a dungeon.

use egui::{Role, pos2, vec2};
use roguewright_engine::internal::language::Message;
use roguewright_engine::internal::skin::{Fact, State};
use roguewright_engine::view::{DoorState, DungeonView, MapView, StopView};

use crate::subject::{Action, Link, Subject, Tip};
use crate::words;

fn plain_stop(stop: &StopView) -> Subject<'_> {
    Subject::named(&stop.name).of_entry(&stop.place, &stop.look)
}

pub fn stops(map: &MapView) -> Vec<Subject<'_>> {
    let here = map.trail.last().copied();
    let mut is_open: Vec<_> = (0..)
        .zip(&map.stops)
        .map(|(index, stop)| stop.input.is_some() || here.is_none_or(|here| here == index))
        .collect();
    for (index, stop) in map.stops.iter().enumerate() {
        for next in &stop.next {
            is_open[*next] |= is_open[index];
        }
    }
    // Before the first step, the map is opened at its first floor.
    let current = here.unwrap_or_default();
    let subjects = map.stops.iter().enumerate().map(|(index, stop)| {
        let note = words::of(Message::of("stop-floor", stop.floor).with("flavor", stop.flavor.as_ref()));
        let label = Message::new("stop-label")
            .with("open", stop.input.is_some())
            .with("name", &stop.name)
            .with("floor", stop.floor);
        let starts_strand =
            map.stops[..index].iter().all(|before| !before.next.contains(&index) || before.flavor.is_none());
        let boss = map.boss.as_ref().filter(|_| stop.next.is_empty());
        let mut subject = plain_stop(stop)
            .labelled(Role::Button, words::of(label))
            .explained(Tip::Whole)
            .fact(Fact::Note, note)
            .fact(Fact::Amount, stop.floor)
            .maybe(Fact::Type, stop.flavor.as_ref().filter(|_| starts_strand))
            .state(State::Visited, map.trail.contains(&index))
            .state(State::Current, index == current)
            .state(State::Reachable, is_open[index])
            .state(State::Final, stop.next.is_empty());
        if let Some(boss) = boss {
            subject = subject.fact(Fact::Name, &boss.name).fact(Fact::Type, &boss.name);
            subject.label.extend([": ", &boss.name]);
            if !boss.look.icon.is_empty() || !boss.look.image.is_empty() {
                subject = subject.of_entry(&boss.entry, &boss.look);
            }
        }
        subject.spot = pos2(stop.floor as f32, stop.column as f32 / 2.0);
        let link = |&to: &usize| Link {
            to,
            is_walked: map.trail.windows(2).any(|step| step == [index, to]),
            is_open: is_open[index],
        };
        subject.links = stop.next.iter().map(link).collect();
        if stop.input.is_some() { subject.choice(stop.input.map(Action::Input)) } else { subject }
    });
    subjects.collect()
}

/// One stop of each place that the map has.
pub fn legend(map: &MapView) -> Vec<Subject<'_>> {
    let mut kinds: Vec<&StopView> = Vec::new();
    for stop in &map.stops {
        if kinds.iter().all(|known| known.place != stop.place) {
            kinds.push(stop);
        }
    }
    kinds.into_iter().map(plain_stop).collect()
}

/// The rooms that have been seen, and after them each locked door, halfway between its two rooms.
pub fn chambers(dungeon: &DungeonView) -> Vec<Subject<'_>> {
    let rooms = dungeon.chambers.iter().enumerate().map(|(index, chamber)| {
        let known = chamber.room.as_ref().map(|room| Subject::named(&room.name).of_entry(&room.entry, &room.look));
        let mut subject = (known.unwrap_or_default())
            .maybe(Fact::Amount, Some(chamber.treasures.len()).filter(|count| *count > 0))
            .state(State::Visited, chamber.room.is_some())
            .state(State::Current, index == dungeon.here)
            .state(State::Final, chamber.is_final);
        subject.spot = pos2(chamber.at.x as f32, chamber.at.y as f32);
        let behind = chamber.doors.iter().filter_map(|door| dungeon.index_at(chamber.at.beside(door.side)));
        subject.links = behind.map(|to| Link { to, is_walked: true, is_open: true }).collect();
        subject
    });
    let doors = dungeon.chambers.iter().flat_map(|chamber| {
        chamber.doors.iter().filter(|door| door.state == DoorState::Locked).map(|door| {
            let keyed = door.key.as_ref().map(|key| Subject::named(&key.name).of_entry(&key.entry, &key.look));
            let mut subject = keyed.unwrap_or_default().state(State::Locked, true);
            let [x, y] = door.side.step();
            subject.spot = pos2(chamber.at.x as f32, chamber.at.y as f32) + vec2(x as f32, y as f32) / 2.0;
            subject
        })
    });
    rooms.chain(doors).collect()
}
