//! One version of a game, with a cache of the ratings that bots have learnt about it.
//!
//! A rating depends only on the game, what is played, its number and the version's source, so the cache changes no
//! result.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::sim::{self, EntryNumber};
use roguewright_engine::{Game, Run, Setup};

use crate::bots::BotKind;
use crate::canonical::CanonicalForm;
use crate::error::LabError;
use crate::learning::Learner;
use crate::ratings::fight::Link;
use crate::ratings::lesson::Lesson;
use crate::ratings::{Ratings, is_open_to};
use crate::seeds::{self, Batch, RatingNumber};
use crate::series::{Series, setup_text};
use crate::workers::{Phase, WorkerPool};

/// So many ratings are kept, so that memory does not grow with the runs.
const MOST_KEPT: usize = 256;

/// What is played, as its [text](setup_text), and the number of a rating. That is `None` for the guess.
type Key = (String, Option<RatingNumber>);
type Cache = VecDeque<(Key, Arc<Ratings>)>;

pub(crate) type Lessons = BTreeMap<(String, RatingNumber), Lesson>;

/// A game and its ratings, each of which is learnt when a bot first needs it. Clones share the ratings.
#[derive(Clone, Debug)]
pub struct Version {
    game: Game,
    form: Arc<OnceLock<CanonicalForm>>,
    ratings: Arc<Mutex<Cache>>,
    source: Source,
}

/// Where a version's ratings come from.
#[derive(Clone, Debug)]
enum Source {
    Usual,
    /// The ratings are learnt with dice that no usual version uses, nor one that is held out under another number.
    HeldOut(u32),
    VariantOf(Arc<Version>),
    /// They were learnt earlier. Those that were not are learnt as usual.
    Stored(Arc<Lessons>),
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

    pub(crate) fn stored(game: Game, lessons: Lessons) -> Self {
        Self { source: Source::Stored(Arc::new(lessons)), ..Self::new(game) }
    }

    /// What has been learnt so far.
    pub(crate) fn lessons(&self) -> Lessons {
        let cache = self.cache();
        let lesson =
            |((setup, number), ratings): &(Key, Arc<Ratings>)| Some(((setup.clone(), (*number)?), Lesson::of(ratings)));
        cache.iter().filter_map(lesson).collect()
    }

    /// The fingerprint of the game, and of another if the ratings come from that one's file.
    pub(crate) fn fingerprints(&self) -> impl Iterator<Item = u64> + use<> {
        let own = self.form().fingerprint;
        let taught = match &self.source {
            Source::VariantOf(original) if matches!(original.source, Source::Stored(_)) => {
                Some(original.form().fingerprint)
            }
            _ => None,
        };
        [own].into_iter().chain(taught)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn form(&self) -> &CanonicalForm {
        self.form.get_or_init(|| CanonicalForm::of(&self.game))
    }

    /// Whether this bot's play depends on the luck of its ratings.
    pub(crate) fn is_rated_by(&self, bot: BotKind) -> bool {
        bot.learns() && Ratings::are_learnt_in(&self.game)
    }

    pub(crate) fn batches(&self, series: &Series) -> impl Iterator<Item = Batch> + use<> {
        seeds::batches(series.setup.seed, series.runs, self.is_rated_by(series.bot))
    }

    /// Makes all the ratings that a series needs, so that playing it can be timed alone.
    pub async fn prepare(&self, series: &Series, workers: &WorkerPool<'_>) -> Result<(), LabError> {
        for rating in self.batches(series).map_while(|batch| batch.rating) {
            self.ratings(&series.setup, rating, workers).await?;
        }
        Ok(())
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.ratings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The setup with its party named, since none stands for the first hero.
    fn spelled_out(&self, setup: &Setup) -> Setup {
        let mut setup = setup.clone();
        setup.seed = 0;
        if setup.party.is_empty() && setup.tutorial.is_none() {
            setup.party.extend(self.game.entries(Section::Heroes.id()).take(1).map(|(id, _)| id.to_owned()));
        }
        setup
    }

    fn known(&self, key: &Key) -> Option<Arc<Ratings>> {
        self.cache().iter().rev().find(|(known, _)| known.1 == key.1 && known.0 == key.0).map(|(_, it)| it.clone())
    }

    fn keep(&self, key: Key, ratings: Ratings) -> Arc<Ratings> {
        let (mut cache, ratings) = (self.cache(), Arc::new(ratings));
        cache.push_back((key, ratings.clone()));
        if cache.len() > MOST_KEPT {
            cache.pop_front();
        }
        ratings
    }

    /// What a bot assumes before it has learnt anything.
    pub(crate) fn guess(&self, setup: &Setup) -> Result<Arc<Ratings>, LabError> {
        let setup = self.spelled_out(setup);
        let key = (setup_text(&setup), None);
        if let Some(known) = self.known(&key) {
            return Ok(known);
        }
        let numbers: HashMap<_, _> = sim::listings(&self.game).map(|entry| (entry.path, entry.number)).collect();
        let mut links = Vec::new();
        for entry in sim::listings(&self.game).filter(|entry| is_open_to(&setup.party, entry)) {
            if matches!(entry.path.section(), Some(Section::Cards | Section::Relics | Section::Weapons)) {
                let lasting =
                    [Section::Statuses, Section::Variables, Section::Resources, Section::Cards, Section::Tags]
                        .map(Some);
                let named = self.form().named_by(entry.path).iter().filter(|path| lasting.contains(&path.section()));
                links.extend(named.filter_map(|path| Some(Link { holding: entry.number, named: *numbers.get(path)? })));
            }
        }
        let guess = Ratings::guessed(&Run::new(&self.game, &setup)?, links);
        Ok(self.keep(key, guess))
    }

    /// One of the independent ratings for this setup, whose seed does not count.
    pub async fn ratings(
        &self,
        setup: &Setup,
        number: RatingNumber,
        workers: &WorkerPool<'_>,
    ) -> Result<Arc<Ratings>, LabError> {
        let setup = &self.spelled_out(setup);
        let (key, guess) = ((setup_text(setup), Some(number)), self.guess(setup)?);
        if let Some(known) = self.known(&key).or_else(|| (!Ratings::are_learnt_in(&self.game)).then(|| guess.clone())) {
            return Ok(known);
        }
        workers.progress.enters(Phase::Rating);
        let learner = Learner { game: &self.game, setup, guess: &guess, dice: number, workers };
        let can_play =
            |original: &Self| Ratings::are_learnt_in(&original.game) && Run::new(&original.game, setup).is_ok();
        let ratings = match &self.source {
            Source::VariantOf(original) if can_play(original) => {
                let theirs = Box::pin(original.ratings(setup, number, workers)).await?;
                self.carry_over(&theirs, original, &learner).await?
            }
            Source::HeldOut(set) => Learner { dice: number ^ u64::from(set + 1) << 56, ..learner }.learn().await?,
            Source::Stored(lessons) if let Some(lesson) = lessons.get(&(key.0.clone(), number)) => {
                lesson.applied(&guess)
            }
            _ => learner.learn().await?,
        };
        Ok(self.keep(key, ratings))
    }

    /// Another version's ratings, with those of the party's cards, relics and statuses that have changed learnt afresh.
    async fn carry_over(&self, theirs: &Ratings, original: &Self, learner: &Learner<'_>) -> Result<Ratings, LabError> {
        let changed = self.form().changed_from(original.form());
        let is_stale = |entry: &sim::Listing<'_>| {
            matches!(entry.path.section(), Some(Section::Cards | Section::Relics | Section::Statuses))
                && is_open_to(&learner.setup.party, entry)
                && changed.contains(&entry.path.first(2))
        };
        let stale: BTreeSet<_> = sim::listings(&self.game).filter(is_stale).map(|entry| entry.number).collect();
        let numbers: HashMap<_, _> = sim::listings(&self.game).map(|entry| (entry.path, entry.number)).collect();
        let counterparts: Vec<_> =
            sim::listings(&original.game).map(|entry| numbers.get(entry.path).copied()).collect();
        let mut ratings = learner.guess.clone();
        ratings.take(theirs, |entry: EntryNumber| *counterparts.get(entry.index())?);
        if stale.is_empty() { Ok(ratings) } else { learner.revise(ratings, stale).await }
    }

    /// What this bot plays the run with this setup by, and all others of its batch.
    pub(crate) async fn ratings_for(
        &self,
        bot: BotKind,
        setup: &Setup,
        workers: &WorkerPool<'_>,
    ) -> Result<Arc<Ratings>, LabError> {
        if bot.learns() { self.ratings(setup, seeds::rating_of(setup.seed), workers).await } else { self.guess(setup) }
    }
}
