//! What things are worth to one party in one version of a game.
//!
//! Ratings hold the worth of each card, relic and currency, that of pairs of cards (`combos`), and the weight of each
//! feature of a fight (`weights`). They start as guesses. This module knows nothing of bots, or of how `learning`
//! improves on the guesses.

pub(crate) mod combos;
pub(crate) mod weights;

use std::collections::{HashMap, HashSet};

use combos::Combos;

use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::internal::sim::{self, EntryNumber, Holding, StateSummary, VisibleState};
use roguewright_engine::{Game, Run};
use weights::Weights;

use crate::error::LabError;

/// A card that saves a tenth of what each fight costs is worth a tenth of this many times the heroes' health.
const HORIZON: f64 = 2.5;

/// The health of the hero for whom the guesses here are written.
pub(crate) const USUAL_HEALTH: f64 = 70.0;

// The guessed savings, as shares of a fight's cost.
const UNPLAYABLE_CARD_GUESS: f64 = -0.1;
const STARTING_CARD_GUESS: f64 = -0.04;
const CARD_GUESS: f64 = 0.03;
const UPGRADE_GUESS: f64 = 0.05;
const RELIC_GUESS: f64 = 0.08;
/// What is added to every relic's saving, for what it does between fights.
const RELIC_BONUS: f64 = 0.05;

// Worths in multiples of `Ratings::unit`.
const COIN_GUESS: f64 = 0.075;
const PART_WORTH: f64 = 5.5;
const ITEM_WORTH: f64 = 7.0;

pub(crate) fn is_open_to(party: &[String], entry: &sim::Listing<'_>) -> bool {
    entry.hero.is_none_or(|hero| party.iter().any(|member| member == hero))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ratings {
    /// The scale of all guessed worths: a hero's health divided by [`USUAL_HEALTH`].
    pub(crate) unit: f64,
    pub(crate) weights: Weights,
    /// By entry: for a card or a relic, the share of a fight's cost that it saves; for a currency, health for each.
    pub(crate) worths: Vec<f64>,
    pub(crate) combos: Combos,
}

impl Ratings {
    /// What a bot assumes of a game that it has not tried.
    pub(crate) fn guessed(run: &Run) -> Self {
        let start = run.visible().summary();
        let unit = (start.max_health.max(1) / start.heroes.max(1)).max(1) as f64 / USUAL_HEALTH;
        let mut starting = Vec::new();
        run.visible().holdings(|holding| starting.push(holding));
        let mut worths: Vec<_> = sim::listings(run.game())
            .map(|entry| match entry.path.section() {
                Some(Section::Cards) if entry.is_unplayable => UNPLAYABLE_CARD_GUESS,
                Some(Section::Cards) if starting.contains(&Holding::Card(entry.number)) => STARTING_CARD_GUESS,
                Some(Section::Cards) => CARD_GUESS,
                Some(Section::Relics) => RELIC_GUESS,
                Some(Section::Resources) => COIN_GUESS * unit,
                _ => 0.0,
            })
            .collect();
        for (card, upgrade) in sim::listings(run.game()).filter_map(|card| Some((card.number, card.upgrade?))) {
            worths[upgrade.index()] = worths[card.index()] + UPGRADE_GUESS;
        }
        Self { unit, weights: Weights::guessed(unit, worths.len()), worths, combos: Combos::none(run.game()) }
    }

    /// Whether ratings are learnt in this game. Without encounters they are guessed, and so have no luck.
    pub(crate) fn are_learnt_in(game: &Game) -> bool {
        game.entries(Section::Encounters.id()).next().is_some()
    }

    /// Carries these ratings of the game `from` over to the game `to`. Those of the party's cards, relics and statuses
    /// that have `changed` are taken from `measure` instead.
    pub(crate) async fn carried_over(
        &self,
        [from, to]: [&Game; 2],
        changed: &HashSet<&Path>,
        party: &[String],
        measure: impl Future<Output = Result<Self, LabError>>,
    ) -> Result<Self, LabError> {
        let numbers: HashMap<_, _> = sim::listings(from).map(|entry| (entry.path, entry.number)).collect();
        let counterpart = |entry: sim::Listing<'_>| {
            let is_rated = matches!(entry.path.section(), Some(Section::Cards | Section::Relics | Section::Statuses))
                && is_open_to(party, &entry);
            let same =
                numbers.get(entry.path).copied().filter(|_| !is_rated || !changed.contains(&entry.path.first(2)));
            (same, is_rated)
        };
        let counterparts: Vec<_> = sim::listings(to).map(counterpart).collect();
        let mut ratings = if counterparts.iter().any(|(same, is_rated)| same.is_none() && *is_rated) {
            measure.await?
        } else {
            let unit = self.unit;
            let entries = counterparts.len();
            Self {
                unit,
                weights: Weights::guessed(unit, entries),
                worths: vec![0.0; entries],
                combos: Combos::none(to),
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

    /// The worth of a deck for the rest of the run, in points of health.
    pub(crate) fn deck(&self, cards: &mut [EntryNumber]) -> f64 {
        cards.sort_unstable();
        let alone = cards.chunk_by(PartialEq::eq).map(|copies| match self.saving(copies[0]) {
            good if good > 0.0 => good * combos::strength(copies.len()),
            bad => bad * copies.len() as f64,
        });
        HORIZON * USUAL_HEALTH * self.unit * (alone.sum::<f64>() + self.combos.saving(cards))
    }

    /// The worth of one holding for the rest of the run, in points of health.
    pub(crate) fn worth(&self, holding: Holding) -> f64 {
        let scale = HORIZON * USUAL_HEALTH * self.unit;
        match holding {
            Holding::Card(card) => scale * self.saving(card),
            // Trials cannot show what a relic does between fights, which is mostly good.
            Holding::Relic(relic) => scale * (self.saving(relic) + RELIC_BONUS),
            Holding::Part => PART_WORTH * self.unit,
            Holding::Wealth(currency, amount) => self.saving(currency) * amount as f64,
        }
    }

    pub(crate) fn item(&self) -> f64 {
        ITEM_WORTH * self.unit
    }

    /// How much of a fight is left, from 0 up. What lasts is worth more in a long one.
    pub(crate) fn fight_remaining(now: &StateSummary) -> f64 {
        (now.enemy_health.max(0) as f64 / now.max_health.max(1) as f64).sqrt().min(2.5)
    }

    /// Minus the health that the rest of a fight will cost, up to a constant.
    pub(crate) fn rest_of_fight(&self, visible: VisibleState<'_>, fight_remaining: f64) -> f64 {
        self.weights.sum(visible, fight_remaining)
    }
}
