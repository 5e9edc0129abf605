//! Learning a party's [`Ratings`] by playing the game.
//!
//! A bot plays some sample runs, and a copy of each of their fights is kept. Each copy is then fought in several
//! trials, with random cards and relics added. What those do to the health that is lost gives their worth in a deck,
//! alone and in pairs. What the statuses and other features at the start of each turn do to the health that is yet to
//! be lost gives their weight in a fight, and so the worth of playing a card that only sets something up.
//!
//! Only the basic operations on floats are used, in a fixed order, so ratings are the same on every machine. The names
//! of the random streams are part of every digest. This module knows nothing of versions or studies.

mod fitting;
mod regression;
mod trials;

use std::sync::Arc;

use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::sim;
use roguewright_engine::{Game, Run, Setup};

use crate::error::LabError;
use crate::ratings::{Ratings, is_open_to};
use crate::workers::WorkerPool;

/// Each round's bot plays by what the round before it has learnt.
const ROUNDS: [Round; 2] = [Round { sample_runs: 8, fights: 300 }, Round { sample_runs: 24, fights: 700 }];
/// The rounds have their full length for a party that can have this many cards and relics, or more.
const ENTRIES_FOR_FULL_ROUND: usize = 200;
/// For fewer cards and relics the rounds are shorter in proportion, but no shorter than for this many.
const ENTRIES_FOR_SHORTEST_ROUND: usize = 50;

/// The size of one round of learning.
#[derive(Clone, Copy)]
struct Round {
    sample_runs: usize,
    /// How many of the sample runs' fights get trials.
    fights: usize,
}

impl Round {
    fn scaled_to(self, game: &Game, party: &[String]) -> Self {
        let is_rated = |entry: &sim::Listing<'_>| {
            matches!(entry.path.section(), Some(Section::Cards | Section::Relics)) && entry.path.keys().len() == 2
        };
        let entries = sim::listings(game).filter(is_rated).filter(|entry| is_open_to(party, entry)).count();
        let entries = entries.clamp(ENTRIES_FOR_SHORTEST_ROUND, ENTRIES_FOR_FULL_ROUND);
        let scaled = |full: usize| (full * entries).div_ceil(ENTRIES_FOR_FULL_ROUND);
        // Half of the sample runs draft by perturbed ratings.
        Self { sample_runs: scaled(self.sample_runs).next_multiple_of(2), fights: scaled(self.fights) }
    }
}

/// Learns ratings for a party. Ratings that are learnt with different `dice` are independent.
pub(crate) async fn learn(
    game: &Game,
    party: &[String],
    dice: u32,
    workers: &WorkerPool<'_>,
) -> Result<Ratings, LabError> {
    let setup = party.iter().fold(Setup::new(0), Setup::with_hero);
    let mut ratings = Arc::new(Ratings::guessed(&Run::new(game, &setup)?));
    if Ratings::are_learnt_in(game) {
        let guess = ratings.clone();
        let mut earlier = Vec::new();
        for (number, round) in (dice * ROUNDS.len() as u32 + 1..).zip(ROUNDS) {
            let round = round.scaled_to(game, party);
            let mut rating_trials = trials::run_trials(game, &setup, &ratings, round, number, workers).await?;
            // Each round's decks show what the other's do not.
            rating_trials.fights.append(&mut earlier);
            ratings = Arc::new(fitting::fit(&guess, &rating_trials));
            earlier = rating_trials.fights;
        }
    }
    Ok(Arc::unwrap_or_clone(ratings))
}
