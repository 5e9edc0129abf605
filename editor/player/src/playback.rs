//! Plays the typed events of an input one by one: it decides when each is shown, and for how long.
//!
//! The run itself never waits. It is at the end of the input from the start, and a [`Playback`] trails it with a shown
//! state. Whoever draws is handed the events that are due, starts the feedback for them, and draws [`Playback::view`]
//! for as long as there is one. These rules hold:
//!
//! - Events are shown in order, and each holds the next back for as long as its feedback says.
//! - Only a battle takes time. Elsewhere all events are due at once.
//! - An input with more than [`MANY_EVENTS`] goes faster in proportion, so that it takes no longer than one with those.
//! - A new input, a rewind or an edit ends what was still playing.
//!
//! This module draws nothing, and is told the time.

use std::collections::VecDeque;
use std::sync::Arc;

use roguewright_engine::view::{PlayEvent, Shown, View};
use serde::{Deserialize, Serialize};

use crate::session::Played;

const MANY_EVENTS: f64 = 100.0;
/// How many times as fast the rest of an input goes once the player has hurried it.
const HURRY: f64 = 8.0;
/// A frame that takes longer, as one with a slow save does, counts as this long, so that no blow goes by unseen.
const LONGEST_FRAME_SECONDS: f64 = 0.25;

/// How a player likes play to be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pace {
    /// In percent of the usual speed.
    pub speed: u16,
    /// Nothing lunges, shakes, slides or flashes. Numbers and outlines only fade.
    pub reduced_motion: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self { speed: 100, reduced_motion: false }
    }
}

impl Pace {
    /// How many times the usual speed it is.
    pub fn rate(self) -> f64 {
        f64::from(self.speed.clamp(25, 1000)) / 100.0
    }
}

#[derive(Debug, Default)]
pub struct Playback {
    /// `None` while the run's own view is on show.
    playing: Option<Playing>,
}

#[derive(Debug)]
struct Playing {
    shown: Shown,
    /// The shown state, with all else that it takes to draw it.
    view: Arc<View>,
    waiting: VecDeque<PlayEvent>,
    is_in_battle: bool,
    /// How much longer the last event holds, in seconds at the usual speed.
    hold: f64,
    /// When `hold` was last counted down.
    counted_at: f64,
    /// How many times as fast it goes because it has many events.
    squeeze: f64,
    is_hurried: bool,
    /// The heroes' present turn is on show, so that they can play on.
    is_ready: bool,
}

impl Playback {
    /// Starts to play an input, in place of any that is playing.
    pub fn start(&mut self, Played { before, events }: Played, now: f64) {
        self.playing = Some(Playing {
            shown: Shown::of(&before),
            is_in_battle: before.encounter.is_some(),
            view: Arc::new(before),
            hold: 0.0,
            counted_at: now,
            squeeze: (events.len() as f64 / MANY_EVENTS).max(1.0),
            waiting: events.into(),
            is_hurried: false,
            is_ready: false,
        });
    }

    /// Jumps to the run's own view. `show` is given each event that had not been shown yet, with the state before it.
    pub fn skip(&mut self, mut show: impl FnMut(&PlayEvent, &Shown)) {
        let Some(Playing { mut shown, waiting, .. }) = self.playing.take() else { return };
        for event in &waiting {
            show(event, &shown);
            shown.advance(event);
        }
    }

    pub fn hurry(&mut self) {
        if let Some(playing) = &mut self.playing {
            playing.is_hurried = true;
        }
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    /// Whether the player may act on what is on show.
    pub fn is_ready(&self) -> bool {
        self.playing.as_ref().is_none_or(|playing| playing.is_ready)
    }

    /// What to draw in place of the run's own view.
    pub fn view(&self) -> Option<Arc<View>> {
        self.playing.as_ref().map(|playing| Arc::clone(&playing.view))
    }

    /// Takes in the events that are due. `show` is given each with the state before it, and says for how many seconds
    /// it holds the next one back. `end` is the run's own view.
    pub fn advance(&mut self, now: f64, pace: Pace, end: &View, mut show: impl FnMut(&PlayEvent, &Shown) -> f64) {
        let Some(playing) = &mut self.playing else { return };
        let rate = pace.rate() * playing.squeeze * if playing.is_hurried { HURRY } else { 1.0 };
        playing.hold -= (now - std::mem::replace(&mut playing.counted_at, now)).min(LONGEST_FRAME_SECONDS) * rate;
        if playing.hold > 0.0 {
            return;
        }
        while playing.hold <= 0.0 {
            let Some(event) = playing.waiting.pop_front() else {
                self.playing = None;
                return;
            };
            if let PlayEvent::PlaceChanged { is_battle, .. } = event {
                playing.is_in_battle = is_battle;
                playing.view = Arc::new(end.clone());
            }
            let seconds = show(&event, &playing.shown);
            playing.shown.advance(&event);
            playing.hold += if playing.is_in_battle { seconds } else { 0.0 };
        }
        playing.compose(end);
    }
}

impl Playing {
    /// Lays the shown state over the view. What can be done comes from the end of the input, which is where the run is.
    fn compose(&mut self, end: &View) {
        let is_new_turn =
            |event: &PlayEvent| matches!(event, PlayEvent::RoundBegan { .. } | PlayEvent::PlaceChanged { .. });
        let goes_on = end.prompt.is_none() && end.outcome.is_none() && !end.fight_is_won;
        self.is_ready = goes_on && !self.waiting.iter().any(is_new_turn);
        let view = Arc::make_mut(&mut self.view);
        let Shown { encounter, turn, score, fighters, badges, board, .. } = self.shown.clone();
        (view.encounter, view.turn, view.score) = (encounter, turn, score);
        (view.fighters, view.badges, view.board) = (fighters, badges, board);
        (view.prompt, view.outcome, view.fight_is_won) = (None, None, false);
        if !self.is_ready {
            for ability in &mut view.abilities {
                ability.ways.clear();
            }
            return;
        }
        view.abilities.clone_from(&end.abilities);
        for hero in &mut view.fighters {
            let Some(at_end) = end.fighters.iter().find(|other| other.id == hero.id) else { continue };
            for card in hero.cards.iter_mut().flat_map(|cards| &mut cards.hand) {
                if let Some(held) = at_end.cards.iter().flat_map(|cards| &cards.hand).find(|held| held.id == card.id) {
                    card.clone_from(held);
                }
            }
            for item in &mut hero.items {
                if let Some(held) = at_end.items.iter().find(|held| held.id == item.id) {
                    item.clone_from(held);
                }
            }
        }
    }
}
