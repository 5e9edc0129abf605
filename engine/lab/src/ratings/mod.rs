//! What things are worth to one party in one version of a game, as found by playing it.
//!
//! Scouts play whole runs, and leave a copy of each fight. Each copy is then fought several times, with random cards
//! and relics added. What those do to the health that is lost gives their worth in a deck, alone and in pairs. What the statuses and
//! other features at the start of each turn do to the health that is yet to be lost gives their weight in a fight,
//! and so the worth of playing a card that only sets something up.
//!
//! Only the basic operations on floats are used, in a fixed order, so ratings are the same on every machine.

mod combos;
mod fitting;
mod regression;
mod sparring;
mod weights;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use combos::Combos;
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::document::Path;
use roguewright_engine::internal::sim::{self, EntryNumber, Holding, StateSummary, VisibleState};
use roguewright_engine::{Game, Run, Setup};
use weights::Weights;

use crate::{LabError, WorkerPool};

/// Each round has scouts, and bouts of the fights that they met. The next plays better by what was learnt.
const ROUNDS: [Round; 2] = [Round { scouts: 8, fights: 300 }, Round { scouts: 24, fights: 700 }];
/// The rounds are that long for a party that can have so many cards and relics, or more. For fewer they are shorter
/// in proportion, but no shorter than for the first number.
const WARES: [usize; 2] = [50, 200];
/// A card that saves a tenth of what each fight costs is worth a tenth of this many times the heroes' health.
const HORIZON: f64 = 2.5;
/// The most by which a scout's liking for a card differs from its rating.
const WHIM: f64 = 0.15;
/// The health of the hero for whom the guesses here are written.
const USUAL_HEALTH: f64 = 70.0;

#[derive(Clone, Copy)]
struct Round {
    scouts: usize,
    fights: usize,
}

impl Round {
    fn scaled_to(self, game: &Game, party: &[String]) -> Self {
        let is_ware = |entry: &sim::Listing<'_>| {
            matches!(entry.path.field_at(0), Some("cards" | "relics")) && entry.path.keys().len() == 2
        };
        let wares = sim::listings(game).filter(is_ware).filter(|entry| is_open_to(party, entry)).count();
        let scaled = |full: usize| (full * wares.clamp(WARES[0], WARES[1])).div_ceil(WARES[1]);
        // Half of the scouts draft by whim.
        Self { scouts: scaled(self.scouts).next_multiple_of(2), fights: scaled(self.fights) }
    }
}

fn is_open_to(party: &[String], entry: &sim::Listing<'_>) -> bool {
    entry.hero.is_none_or(|hero| party.iter().any(|member| member == hero))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ratings {
    /// A seventieth of a hero's health.
    pub(crate) unit: f64,
    weights: Weights,
    /// By entry: for a card or a relic, the share of a fight's cost that it saves; for a currency, health for each.
    worths: Vec<f64>,
    combos: Combos,
}

impl Ratings {
    /// What a bot assumes of a game that it has not tried.
    pub(crate) fn guessed(run: &Run) -> Self {
        let start = run.visible().summary();
        let unit = (start.max_health.max(1) / start.heroes.max(1)).max(1) as f64 / USUAL_HEALTH;
        let mut starting = Vec::new();
        run.visible().holdings(|holding| starting.push(holding));
        let mut worths: Vec<_> = sim::listings(run.game())
            .map(|entry| match entry.path.field_at(0) {
                Some("cards") if entry.is_unplayable => -0.1,
                Some("cards") if starting.contains(&Holding::Card(entry.number)) => -0.04,
                Some("cards") => 0.03,
                Some("relics") => 0.08,
                Some("resources") => 0.075 * unit,
                _ => 0.0,
            })
            .collect();
        for (card, upgrade) in sim::listings(run.game()).filter_map(|card| Some((card.number, card.upgrade?))) {
            worths[upgrade.index()] = worths[card.index()] + 0.05;
        }
        Self { unit, weights: Weights::guessed(unit, worths.len()), worths, combos: Combos::none(run.game()) }
    }

    /// In a game without battles they are guessed, and so have no luck.
    pub(crate) fn are_learnt_in(game: &Game) -> bool {
        game.entries("encounters").next().is_some()
    }

    /// Those that are measured with other `dice` are independent of these.
    pub(crate) async fn measure(
        game: &Game,
        party: &[String],
        dice: u32,
        crew: &WorkerPool<'_>,
    ) -> Result<Self, LabError> {
        let setup = party.iter().fold(Setup::new(0), Setup::with_hero);
        let mut ratings = Arc::new(Self::guessed(&Run::new(game, &setup)?));
        if Self::are_learnt_in(game) {
            let (guess, mut earlier) = (ratings.clone(), Vec::new());
            for (number, round) in (dice * ROUNDS.len() as u32 + 1..).zip(ROUNDS) {
                let round = round.scaled_to(game, party);
                let mut sparring = sparring::spar(game, &setup, &ratings, round, number, crew).await?;
                // Each round's decks show what the other's do not.
                sparring.fights.append(&mut earlier);
                ratings = Arc::new(guess.fitted_to(&sparring));
                earlier = sparring.fights;
            }
        }
        Ok(Arc::unwrap_or_clone(ratings))
    }

    /// The same, with some cards liked more and some less.
    fn with_whims(&self, game: &Game, dice: &mut Generator) -> Self {
        let mut whimsical = self.clone();
        for card in sim::listings(game).filter(|it| it.path.field_at(0) == Some("cards") && it.path.keys().len() == 2) {
            let whim = WHIM * (dice.index(201) as f64 / 100.0 - 1.0);
            [card.number].into_iter().chain(card.upgrade).for_each(|it| whimsical.worths[it.index()] += whim);
        }
        whimsical
    }

    /// These ratings of the game `from`, for the game `to`. The party's cards, relics and statuses that
    /// have `changed` are measured.
    pub(crate) async fn carried_over(
        &self,
        [from, to]: [&Game; 2],
        changed: &HashSet<&Path>,
        party: &[String],
        measure: impl Future<Output = Result<Self, LabError>>,
    ) -> Result<Self, LabError> {
        let numbers: HashMap<_, _> = sim::listings(from).map(|entry| (entry.path, entry.number)).collect();
        let counterpart = |entry: sim::Listing<'_>| {
            let is_rated =
                matches!(entry.path.field_at(0), Some("cards" | "relics" | "statuses")) && is_open_to(party, &entry);
            let same =
                numbers.get(entry.path).copied().filter(|_| !is_rated || !changed.contains(&entry.path.first(2)));
            (same, is_rated)
        };
        let counterparts: Vec<_> = sim::listings(to).map(counterpart).collect();
        let mut ratings = match counterparts.iter().any(|(same, is_rated)| same.is_none() && *is_rated) {
            true => measure.await?,
            false => {
                let (unit, entries) = (self.unit, counterparts.len());
                Self {
                    unit,
                    weights: Weights::guessed(unit, entries),
                    worths: vec![0.0; entries],
                    combos: Combos::none(to),
                }
            }
        };
        ratings.unit = self.unit;
        ratings.weights.take_general(&self.weights);
        let mut here = HashMap::new();
        for (number, same) in (0..).zip(counterparts).filter_map(|(number, (same, _))| Some((number, same?))) {
            ratings.worths[number as usize] = self.worths[same.index()];
            ratings.weights.take_own(EntryNumber(number), &self.weights, same);
            here.insert(same, EntryNumber(number));
        }
        ratings.combos.take(&self.combos, &here);
        Ok(ratings)
    }

    /// The share of the health that a fight costs which one more copy of a card or a relic saves.
    fn saving(&self, entry: EntryNumber) -> f64 {
        self.worths.get(entry.index()).copied().unwrap_or_default()
    }

    /// In points of health, for the rest of the run.
    pub(crate) fn deck(&self, cards: &mut [EntryNumber]) -> f64 {
        cards.sort_unstable();
        let alone = cards.chunk_by(PartialEq::eq).map(|copies| match self.saving(copies[0]) {
            good if good > 0.0 => good * combos::strength(copies.len()),
            bad => bad * copies.len() as f64,
        });
        HORIZON * USUAL_HEALTH * self.unit * (alone.sum::<f64>() + self.combos.saving(cards))
    }

    /// In points of health, for the rest of the run.
    pub(crate) fn worth(&self, holding: Holding) -> f64 {
        let scale = HORIZON * USUAL_HEALTH * self.unit;
        match holding {
            Holding::Card(card) => scale * self.saving(card),
            // Bouts cannot show what a relic does between fights, which is mostly good.
            Holding::Relic(relic) => scale * (self.saving(relic) + 0.05),
            Holding::Part => 5.5 * self.unit,
            Holding::Wealth(currency, amount) => self.saving(currency) * amount as f64,
        }
    }

    pub(crate) fn item(&self) -> f64 {
        7.0 * self.unit
    }

    /// How much of a fight is left, from 0 up. What lasts is worth more in a long one.
    pub(crate) fn reach(now: &StateSummary) -> f64 {
        (now.enemy_health.max(0) as f64 / now.max_health.max(1) as f64).sqrt().min(2.5)
    }

    /// Minus the health that the rest of a fight will cost, up to a constant.
    pub(crate) fn prospect(&self, visible: VisibleState<'_>, reach: f64) -> f64 {
        self.weights.sum(visible, reach)
    }
}
