//! Looking for a turn that need never end. Bots stop when the enemies are dead, so they would not notice one.

use std::collections::BTreeMap;

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::sim::{EntryNumber, Tweak};
use roguewright_engine::{Input, Recording, Run, Runaway};

use super::{Catalogue, Loop, ReplayPoint};
use crate::bots::is_undo_or_drop;

/// A turn is suspect if one card was played so often in it, or so many cards were.
const REPEATS: u32 = 4;
const PLAYS: u32 = 25;
/// The enemies' health while a suspect turn is tried again.
const PROBE_HEALTH: i64 = 1_000_000;

/// Plays the present turn on a copy of the run. Returns the copy, if that turn passed one of the game's limits.
pub fn try_for_combo(run: &Run, now: ReplayPoint, mut recording: Option<&mut Recording>) -> Option<Run> {
    let dice = || Generator::new(now.seed, now.position, "probe");
    let mut copy = run.clone();
    let plays = play_turn(&mut copy, dice(), None);
    let is_stalled = copy.visible().stall().is_some();
    if !is_stalled && plays.values().all(|times| *times < REPEATS) && plays.values().sum::<u32>() < PLAYS {
        return None;
    }
    copy.clone_from(run);
    if !is_stalled {
        for enemy in run.visible().enemies() {
            copy.tweak(Tweak::health(copy.game(), enemy, PROBE_HEALTH), recording.as_deref_mut());
        }
    }
    play_turn(&mut copy, dice(), recording);
    copy.visible().stall().is_some().then_some(copy)
}

/// Plays whatever has been played most, for as long as anything can be. Returns how often each card was.
fn play_turn(run: &mut Run, mut dice: Generator, mut recording: Option<&mut Recording>) -> BTreeMap<EntryNumber, u32> {
    let start = run.visible().summary();
    let mut plays = BTreeMap::new();
    let mut inputs = Vec::new();
    loop {
        let now = run.visible().summary();
        run.inputs(&mut inputs);
        inputs.retain(|input| !is_undo_or_drop(input) && !matches!(input, Input::EndTurn | Input::Consume { .. }));
        let source = |input: &Input| match *input {
            Input::Play { card: thing, .. } | Input::Use { holder: thing, .. } => run.visible().entry_of(thing),
            _ => None,
        };
        let habit = |input: &&Input| (source(input).and_then(|entry| plays.get(&entry).copied()), dice.below(1 << 16));
        let choice = inputs.iter().max_by_key(habit).copied().filter(|_| now.is_fighting && now.turn == start.turn);
        let Some(input) = choice else { return plays };
        if let Some(entry) = source(&input) {
            *plays.entry(entry).or_default() += 1;
        }
        if run.apply(input).is_err() {
            return plays;
        }
        if let Some(recording) = &mut recording {
            recording.push(input, run);
        }
    }
}

/// What held up a run that has stalled.
pub fn cause(run: &Run, catalogue: &Catalogue) -> Loop {
    let (limit, chain) = run.visible().stall().unwrap_or_default();
    let named = chain.into_iter().filter(|entry| !catalogue[*entry].id.is_empty());
    let mut members: Vec<_> = named.map(|entry| catalogue[entry].base).collect();
    members.sort_unstable();
    members.dedup();
    if members.is_empty() || matches!(limit, Runaway::Turns | Runaway::Seconds | Runaway::History) {
        Loop::Stall(run.visible().battleground())
    } else {
        Loop::Combo(members)
    }
}
