//! Steering with a pointer or a finger: holding it down walks toward it, and a click walks there by the shortest path.

use egui::{Pos2, Response, Ui, Vec2};
use pathfinding::prelude::astar;
use roguewright_engine::Controls;
use roguewright_engine::view::{ArenaView, BodyView, CELL, DoorState, KeyName, Movement, Passage, Square};

use super::lens::Lens;
use crate::room::in_cells;

/// A pointer that has moved less than so many points was only nudged.
const NUDGE: f32 = 24.0;
/// The lengths of the two kinds of step between cells, in tenths of a cell.
const STRAIGHT_COST: u32 = 10;
const DIAGONAL_COST: u32 = 14;

#[derive(Debug, Default)]
pub struct Pointer {
    /// Where the pointer was when time last stood still.
    left_at: Option<Pos2>,
    /// The pointer has been moved or pressed in play. Until then it aims at nothing, so that the keys alone will do.
    is_in_use: bool,
    /// From the hero to the pointer, in cells, while it is over the room.
    offset: Option<Vec2>,
    is_held: bool,
    fires: bool,
    /// The cells that are left to walk through. The next is the last.
    route: Vec<Square>,
    /// The tick of the last controls, which starts again in another room.
    tick: u32,
}

/// A direction as the controls hold it: a vector of length 100.
pub fn direction(way: Vec2) -> [i8; 2] {
    let way = way.normalized() * 100.0;
    [way.x.round() as i8, way.y.round() as i8]
}

/// The cells on the way to `goal`, with the next one last. Free movement takes diagonals that cut no corner.
fn shortest_path(arena: &ArenaView, hero: &BodyView, goal: Square) -> Option<Vec<Square>> {
    let solid: Vec<_> = arena.bodies.iter().skip(1).filter(|body| body.is_solid).map(|body| body.at.square()).collect();
    let is_open = |at: Square| match arena.doors.iter().find(|door| door.at == at) {
        _ if at != goal && solid.contains(&at) => false,
        Some(door) => door.state == DoorState::Open && at == goal,
        None => arena
            .tile(at)
            .is_some_and(|tile| tile.passage == Passage::Ground || hero.flies && tile.passage == Passage::Hole),
    };
    let steps = |&(x, y): &(i32, i32)| {
        let ways = (-1..=1)
            .flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)))
            .filter(|(dx, dy)| dx * dy == 0 || arena.movement == Movement::Free);
        let open = ways.filter(move |(dx, dy)| {
            [(*dx, *dy), (*dx, 0), (0, *dy)].iter().all(|(dx, dy)| is_open(Square { x: x + dx, y: y + dy }))
        });
        open.map(move |(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { STRAIGHT_COST } else { DIAGONAL_COST }))
            .collect::<Vec<_>>()
    };
    let start = hero.goal.unwrap_or(hero.at).square();
    let estimate = |&(x, y): &(i32, i32)| STRAIGHT_COST * x.abs_diff(goal.x).max(y.abs_diff(goal.y));
    let (path, _) =
        is_open(goal).then(|| astar(&(start.x, start.y), steps, estimate, |at| *at == (goal.x, goal.y)))??;
    Some(path.into_iter().skip(1).rev().map(|(x, y)| Square { x, y }).collect())
}

impl Pointer {
    /// `room` is the room as it has just been drawn.
    pub fn read(&mut self, ui: &Ui, room: &Response, lens: &Lens, arena: &ArenaView, is_playing: bool) {
        let Some(hero) = arena.bodies.first() else { return };
        let place = room.interact_pointer_pos().or(room.hover_pos());
        self.offset = place.map(|place| lens.ground(place) - in_cells(hero.at));
        let [walks, fires] = ui.input(|input| {
            [input.pointer.primary_down(), input.pointer.secondary_down()]
                .map(|is_down| is_down && room.is_pointer_button_down_on())
        });
        self.is_held = walks;
        let is_taken = arena.actions.iter().any(|action| action.key == Some(KeyName::RightClick));
        self.fires = (fires || room.secondary_clicked()) && !is_taken;
        if is_playing {
            let has_moved = |place: Pos2| self.left_at.is_none_or(|then| then.distance(place) > NUDGE);
            self.is_in_use |= self.is_held || self.fires || place.is_some_and(has_moved);
        } else {
            self.left_at = ui.input(|input| input.pointer.latest_pos());
        }
        match place {
            Some(place) if room.clicked() => {
                let at = lens.ground(place).floor();
                self.route = shortest_path(arena, hero, Square::at(at.x as i64, at.y as i64)).unwrap_or_default()
            }
            _ if self.is_held => self.route.clear(),
            _ => {}
        }
    }

    /// Where a click has sent the hero.
    pub fn destination(&self) -> Option<Square> {
        self.route.first().copied()
    }

    /// Adds the pointer's say to that of the keys, which go first. Moving freely by keys, the hero faces the pointer.
    pub fn steer(&mut self, arena: &ArenaView, mut controls: Controls) -> Controls {
        let Some(hero) = arena.bodies.first() else { return controls };
        if controls.walk != [0; 2] || arena.tick < std::mem::replace(&mut self.tick, arena.tick) {
            self.route.clear();
        }
        let here = hero.goal.unwrap_or(hero.at);
        self.route.pop_if(|next| (next.center() - here).is_within(CELL / 3));
        let toward = self.offset.filter(|offset| self.is_in_use && offset.length() > 0.5);
        match (self.route.last(), toward) {
            (Some(next), _) => controls.walk = direction(in_cells(next.center() - here)),
            (None, Some(toward)) if self.is_held && controls.walk == [0; 2] => controls.walk = direction(toward),
            (None, Some(toward)) if controls.aim == [0; 2] && (arena.movement == Movement::Free || self.fires) => {
                controls.aim = direction(toward)
            }
            _ => {}
        }
        controls.fire |= self.fires;
        controls
    }
}
