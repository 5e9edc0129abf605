//! Dungeons: laying them out, and proving that they can be finished.
//!
//! A dungeon is a set of chambers on a grid, joined by doors that are the same from both sides. `layout` grows one or
//! reads a drawn one, and `solver` and `spending` prove it; a layout that fails the proof is tried again. Nothing here
//! knows the state of a run.

mod layout;
mod solver;
mod spending;

pub use solver::treasures;

use crate::content::{Compass, DoorState, DungeonRules, MapGenerator};
use crate::declare::fields::{EntryId, ids};
use crate::effects::Compiled;
use crate::genres::{Impossible, PROOF_SEED, impossible};
use crate::space::Door;
use crate::tables::Data;
use crate::world::{Chamber, Dungeon, Generator};

/// A dungeon, and the rooms that the solver walks through to finish it.
pub struct Solved {
    pub dungeon: Dungeon,
    pub route: Vec<usize>,
}

/// Lays out a dungeon that can be finished. `picks` are a scenario's decisions of where things are hidden, each an
/// index among the rooms that may hold one.
pub fn generate(game: &Compiled, rule: EntryId, dice: &mut Generator, picks: &[u32]) -> Result<Solved, Impossible> {
    let Data::Dungeon(rules, generator) = &game[rule].data else {
        return impossible("generator", None, "This is no dungeon.".into());
    };
    if *generator == MapGenerator::OneRoom {
        let Some(room) = rules.start else { return impossible("start", None, "Say which room it is.".into()) };
        return Ok(Solved { dungeon: of_room(game, room.id()), route: vec![0] });
    }
    let is_grown = *generator == MapGenerator::Grown;
    let is_left_to_chance = is_grown || !rules.scattered.is_empty();
    let mut picks = picks.iter();
    let mut tries = 0;
    loop {
        // A fault in the layout itself is the same for every seed.
        let laid_out = if is_grown { layout::grow(game, rules, dice)? } else { Some(layout::drawn(rules)?) };
        let solved = laid_out.map_or_else(
            || impossible("chains", None, "There is no space left for a chain.".into()),
            |mut dungeon| {
                scatter(game, rules, &mut dungeon, |count| {
                    picks.next().map_or_else(|| dice.index(count), |pick| (*pick as usize).min(count - 1))
                })?;
                let field = if is_grown { "chains" } else { "chambers" };
                solver::solve(game, &dungeon)
                    .map(|route| Solved { dungeon, route })
                    .or_else(|reason| impossible(field, None, reason))
            },
        );
        tries += 1;
        match solved {
            Err(_) if is_left_to_chance && tries < rules.tries => {}
            Err(cause) if is_left_to_chance => {
                return Err(Impossible {
                    reason: format!("{} gave no dungeon in {tries} tries. {cause}", game[rule].name),
                    ..cause
                });
            }
            solved => return solved,
        }
    }
}

/// Why the rule cannot be played, if it cannot.
pub fn objection(game: &Compiled, rule: EntryId) -> Option<Impossible> {
    generate(game, rule, &mut Generator::new(PROOF_SEED, 0, "map"), &[]).err()
}

/// Makes a dungeon with the run's dice or, if they give none, the dungeon of [`PROOF_SEED`].
pub fn generate_for_play(game: &Compiled, rule: EntryId, dice: &mut Generator) -> Option<Dungeon> {
    let solved = generate(game, rule, dice, &[])
        .or_else(|_| generate(game, rule, &mut Generator::new(PROOF_SEED, 0, "map"), &[]));
    solved.ok().map(|solved| solved.dungeon)
}

/// The rooms and doors of a dungeon that is drawn by hand, whether or not it can be finished.
pub fn drawing(game: &Compiled, rule: EntryId) -> Option<Dungeon> {
    if let Data::Dungeon(rules, MapGenerator::DrawnDungeon) = &game[rule].data {
        layout::drawn(rules).ok()
    } else {
        None
    }
}

/// A room that is played alone, with its own doors.
pub fn of_room(game: &Compiled, room: EntryId) -> Dungeon {
    let mut chamber = Chamber { room, ..Chamber::default() };
    for placed in game.room(room).iter().flat_map(|room| &room.entry.doors) {
        chamber.doors.retain(|door| door.side != placed.side);
        chamber.doors.push(Door {
            side: placed.side,
            state: placed.state,
            key: placed.key.map(|key| key.id()).filter(|_| placed.state == DoorState::Locked),
        });
    }
    Dungeon { chambers: vec![chamber], heading: Compass::South, ..Dungeon::default() }
}

fn is_final(game: &Compiled, room: EntryId) -> bool {
    game.room(room).is_some_and(|room| room.entry.is_final)
}

/// Hides each of the rule's scattered items in a chamber other than the first and the final ones.
fn scatter(
    game: &Compiled,
    rules: &DungeonRules,
    dungeon: &mut Dungeon,
    mut pick: impl FnMut(usize) -> usize,
) -> Result<(), Impossible> {
    let mut open: Vec<_> =
        dungeon.chambers.iter_mut().skip(1).filter(|chamber| !is_final(game, chamber.room)).collect();
    for (row, item) in ids(&rules.scattered).enumerate() {
        match open.len() {
            0 => {
                return impossible("scattered", Some(row), format!("There is no room to hide {} in.", game[item].name));
            }
            count => open[pick(count)].gifts.push(item),
        }
    }
    Ok(())
}
