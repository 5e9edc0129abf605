//! One version of a game, with a cache of the ratings that bots have learnt about it.
//!
//! A rating depends only on the game, the party, its number and the version's source, so the cache changes no result.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use roguewright_engine::Game;
use roguewright_engine::internal::document::Section;

use crate::bots::{BotConfig, BotKind};
use crate::canonical::CanonicalForm;
use crate::error::LabError;
use crate::learning;
use crate::ratings::Ratings;
use crate::seeds::{self, Batch, MOST_RATINGS, RatingNumber};
use crate::series::Series;
use crate::workers::{Phase, WorkerPool};

type RatingsCache = BTreeMap<(Vec<String>, RatingNumber), Arc<Ratings>>;

/// A game and its ratings, each of which is learnt when a bot first needs it. Clones share the ratings.
#[derive(Clone, Debug)]
pub struct Version {
    game: Game,
    form: Arc<OnceLock<CanonicalForm>>,
    ratings: Arc<Mutex<RatingsCache>>,
    source: Source,
}

/// Where a version's ratings come from.
#[derive(Clone, Debug)]
enum Source {
    Usual,
    /// The ratings are learnt with dice that no usual version uses, nor one that is held out under another number.
    HeldOut(u32),
    VariantOf(Arc<Version>),
}

impl Version {
    pub fn new(game: Game) -> Self {
        Self { game, form: Arc::default(), ratings: Arc::default(), source: Source::Usual }
    }

    /// A version for checking what a study has found: it shares no luck with the ratings that found it.
    pub(crate) fn held_out(game: Game, number: u32) -> Self {
        Self { source: Source::HeldOut(number), ..Self::new(game) }
    }

    /// A game to be compared with this one. Each of its ratings is this one's of the same number, with only what
    /// differs rated afresh. Their luck then mostly cancels, and what is left of it shows in the interval.
    #[must_use]
    pub fn variant(&self, game: Game) -> Self {
        Self { source: Source::VariantOf(Arc::new(self.clone())), ..Self::new(game) }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn form(&self) -> &CanonicalForm {
        self.form.get_or_init(|| CanonicalForm::of(&self.game))
    }

    fn has(&self, party: &[String]) -> bool {
        party.iter().all(|member| self.game.entries(Section::Heroes.id()).any(|(id, _)| id == member))
    }

    /// Whether this bot's play depends on the luck of its ratings.
    pub(crate) fn is_rated_by(&self, bot: BotKind) -> bool {
        bot != BotKind::Random && Ratings::are_learnt_in(&self.game)
    }

    pub(crate) fn batches(&self, series: &Series) -> impl Iterator<Item = Batch> + use<> {
        seeds::batches(series.setup.seed, series.runs, self.is_rated_by(series.bot))
    }

    /// Makes all the ratings that a series needs, so that playing it can be timed alone.
    pub async fn prepare(&self, series: &Series, workers: &WorkerPool<'_>) -> Result<(), LabError> {
        for rating in self.batches(series).map_while(|batch| batch.rating) {
            self.ratings(&series.setup.party, rating, workers).await?;
        }
        Ok(())
    }

    pub async fn ratings(
        &self,
        party: &[String],
        number: RatingNumber,
        workers: &WorkerPool<'_>,
    ) -> Result<Arc<Ratings>, LabError> {
        let cache = || self.ratings.lock().unwrap_or_else(PoisonError::into_inner);
        // No party stands for the first hero.
        let first = self.game.entries(Section::Heroes.id()).take(1).map(|(id, _)| id.to_owned());
        let party: Vec<_> = if party.is_empty() { first.collect() } else { party.to_vec() };
        if let Some(known) = cache().get(&(party.clone(), number)) {
            return Ok(known.clone());
        }
        workers.progress.enters(Phase::Rating);
        let measure = |dice| learning::learn(&self.game, &party, dice, workers);
        let ratings = match &self.source {
            Source::VariantOf(original) if original.has(&party) && Ratings::are_learnt_in(&original.game) => {
                let theirs = Box::pin(original.ratings(&party, number, workers)).await?;
                let changed = self.form().changed_from(original.form());
                theirs.carried_over([&original.game, &self.game], &changed, &party, measure(number.into())).await?
            }
            Source::HeldOut(set) => measure(u32::from(number) + (set + 1) * u32::from(MOST_RATINGS)).await?,
            _ => measure(number.into()).await?,
        };
        Ok(cache().entry((party, number)).or_insert(Arc::new(ratings)).clone())
    }

    /// The bot that plays the run with this seed, and all others of its batch.
    pub(crate) async fn bot_config(
        &self,
        kind: BotKind,
        party: &[String],
        seed: u64,
        workers: &WorkerPool<'_>,
    ) -> Result<BotConfig, LabError> {
        let number = if self.is_rated_by(kind) { seeds::rating_of(seed) } else { 0 };
        Ok(match kind {
            BotKind::Random => BotConfig::Random,
            BotKind::Greedy => BotConfig::Greedy(self.ratings(party, number, workers).await?),
            BotKind::Search => BotConfig::Search(self.ratings(party, number, workers).await?),
        })
    }
}
