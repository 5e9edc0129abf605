//! One version of a game, with what the bots have learnt about it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use roguewright_engine::Game;

use crate::bots::Player;
use crate::form::Form;
use crate::panel::{self, Batch, MOST_RATINGS, RatingNumber};
use crate::{BotKind, LabError, Ratings, Series, Stage, WorkerPool};

type Shelf = BTreeMap<(Vec<String>, RatingNumber), Arc<Ratings>>;

/// Clones share their ratings. Each of a party's is made when a bot first needs it.
#[derive(Clone, Debug)]
pub struct Version {
    game: Game,
    form: Arc<OnceLock<Form>>,
    ratings: Arc<Mutex<Shelf>>,
    source: Source,
}

/// Where a version's ratings come from.
#[derive(Clone, Debug)]
enum Source {
    Usual,
    /// They are learnt with dice that no usual version uses, nor one that is held out under another number.
    HeldOut(u32),
    VariantOf(Arc<Version>),
}

impl Version {
    pub fn new(game: Game) -> Self {
        Self { game, form: Arc::default(), ratings: Arc::default(), source: Source::Usual }
    }

    /// For checking what a study has found: it shares no luck with the ratings that found it.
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

    pub(crate) fn form(&self) -> &Form {
        self.form.get_or_init(|| Form::of(&self.game))
    }

    fn has(&self, party: &[String]) -> bool {
        party.iter().all(|member| self.game.entries("heroes").any(|(id, _)| id == member))
    }

    /// Whether this bot's play depends on the luck of its ratings.
    pub(crate) fn is_rated_by(&self, bot: BotKind) -> bool {
        bot != BotKind::Random && Ratings::are_learnt_in(&self.game)
    }

    pub(crate) fn batches(&self, series: &Series) -> impl Iterator<Item = Batch> + use<> {
        panel::batches(series.setup.seed, series.runs, self.is_rated_by(series.bot))
    }

    /// Makes all the ratings that a series needs, so that playing it can be timed alone.
    pub async fn prepare(&self, series: &Series, crew: &WorkerPool<'_>) -> Result<(), LabError> {
        for rating in self.batches(series).map_while(|batch| batch.rating) {
            self.ratings(&series.setup.party, rating, crew).await?;
        }
        Ok(())
    }

    pub async fn ratings(
        &self,
        party: &[String],
        number: RatingNumber,
        crew: &WorkerPool<'_>,
    ) -> Result<Arc<Ratings>, LabError> {
        let shelf = || self.ratings.lock().unwrap_or_else(PoisonError::into_inner);
        // No party stands for the first hero.
        let first = self.game.entries("heroes").take(1).map(|(id, _)| id.to_owned());
        let party: Vec<_> = if party.is_empty() { first.collect() } else { party.to_vec() };
        if let Some(known) = shelf().get(&(party.clone(), number)) {
            return Ok(known.clone());
        }
        crew.overseer.enters(Stage::Rating);
        let measure = |dice| Ratings::measure(&self.game, &party, dice, crew);
        let ratings = match &self.source {
            Source::VariantOf(original) if original.has(&party) && Ratings::are_learnt_in(&original.game) => {
                let theirs = Box::pin(original.ratings(&party, number, crew)).await?;
                let changed = self.form().changed_from(original.form());
                theirs.carried_over([&original.game, &self.game], &changed, &party, measure(number.into())).await?
            }
            Source::HeldOut(set) => measure(u32::from(number) + (set + 1) * u32::from(MOST_RATINGS)).await?,
            _ => measure(number.into()).await?,
        };
        Ok(shelf().entry((party, number)).or_insert(Arc::new(ratings)).clone())
    }

    /// Who plays the run with this seed, and all others of its batch.
    pub(crate) async fn player(
        &self,
        kind: BotKind,
        party: &[String],
        seed: u64,
        crew: &WorkerPool<'_>,
    ) -> Result<Player, LabError> {
        let number = if self.is_rated_by(kind) { panel::rating_of(seed) } else { 0 };
        Ok(match kind {
            BotKind::Random => Player::Random,
            BotKind::Greedy => Player::Greedy(self.ratings(party, number, crew).await?),
            BotKind::Search => Player::Search(self.ratings(party, number, crew).await?),
        })
    }
}
