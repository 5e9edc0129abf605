//! Trying inputs on copies of a run, in memory that is used again and again.

use roguewright_engine::Input;
use roguewright_engine::internal::sim::{SimState, StateSummary, VisibleState};

use super::is_undo_or_drop;

/// How many prompts in a row are answered in a simulated state.
const MOST_ANSWERS: usize = 64;

/// Makes `slot` a copy of `source`, in the memory that it has.
pub fn copy<'a>(slot: &'a mut Option<SimState>, source: &SimState) -> &'a mut SimState {
    match slot {
        Some(state) => {
            state.clone_from(source);
            state
        }
        None => slot.insert(source.clone()),
    }
}

/// Makes `slot` an imagined copy of what is seen.
pub fn imagine<'a>(slot: &'a mut Option<SimState>, visible: VisibleState<'_>, seed: u64) -> &'a mut SimState {
    match slot {
        Some(state) => {
            state.reimagine(visible, seed);
            state
        }
        None => slot.insert(SimState::imagine(visible, seed)),
    }
}

/// Answers prompts in the quickest way, and returns how things then stand.
pub fn answer_all(state: &mut SimState, inputs: &mut Vec<Input>) -> StateSummary {
    for _ in 0..MOST_ANSWERS {
        let now = state.visible().summary();
        if !now.is_asking {
            return now;
        }
        state.inputs(inputs);
        if !state.apply(Input::Confirm) && inputs.first().is_none_or(|first| !state.apply(*first)) {
            return now;
        }
    }
    state.visible().summary()
}

/// Leaves the inputs that are worth trying: of two like cards, one.
pub fn keep_distinct(visible: VisibleState<'_>, inputs: &mut Vec<Input>) {
    let are_alike = |one: Input, other: Input| match (one, other) {
        (Input::Play { card: first, .. }, Input::Play { card: second, .. })
        | (Input::Consume { item: first, .. }, Input::Consume { item: second, .. }) => {
            one.target() == other.target() && visible.are_alike([first, second])
        }
        (Input::Pick { option: first }, Input::Pick { option: second }) => {
            let things = visible.offered_thing(first).zip(visible.offered_thing(second));
            things.is_some_and(|things| visible.are_alike(things.into()))
        }
        _ => false,
    };
    let mut kept = 0;
    for place in 0..inputs.len() {
        let input = inputs[place];
        if input != Input::EndTurn && !is_undo_or_drop(&input) && !inputs[..kept].iter().any(|it| are_alike(*it, input))
        {
            inputs[kept] = input;
            kept += 1;
        }
    }
    inputs.truncate(kept);
}
