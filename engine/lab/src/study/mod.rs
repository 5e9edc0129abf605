//! A study of a game's balance: many runs by each party, watched closely, with experiments and a comparison.
//!
//! Each seed is played once with an `observer`. It may also have some `experiment`s, be played by other players, and be
//! played in a baseline version. All that is kept is exact `counts`; a run is played again from its seed when it is
//! wanted. A study draws no conclusions, which is left to `effects`, `targets` and `findings`.

mod catalogue;
mod counts;
mod experiment;
mod observer;
mod plan;
mod playthrough;
mod probe;
mod real_time;
mod themes;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use catalogue::{Access, Catalogue, Entry};
pub use counts::ReplayPoint;
pub(crate) use counts::{
    ArchetypeCounts, Counts, Ending, FightCounts, FloorCounts, Loop, PARTS, Stratum, Subject, TimeCounts, Uses,
};
use experiment::Design;
use observer::Observer;
pub use plan::{Plan, Players};
use playthrough::Playthrough;
use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::sim::Skill;
use roguewright_engine::{Recording, Run};
use serde::{Deserialize, Serialize};
use themes::Themes;

use crate::bots::{BotConfig, BotKind};
use crate::count_map::Join;
use crate::error::LabError;
use crate::ratings::Ratings;
use crate::seeds::{self, Batch};
use crate::summary::{Measure, Summary};
use crate::target::Target;
use crate::version::Version;
use crate::wording;
use crate::workers::{Phase, WorkerPool};

/// Experiments are shared out evenly among this many seeds in a row. It has no factor in common with the number of
/// ratings that take turns.
const CYCLE: u64 = 7;

/// All that a report needs, without the game. Results for other seeds can be joined to them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    #[serde(rename = "title")]
    pub(crate) title: String,
    #[serde(rename = "bot")]
    pub(crate) bot: BotKind,
    #[serde(rename = "measure")]
    pub(crate) measure: Measure,
    /// Whether whole runs were played, and not one encounter, room, map or tutorial.
    #[serde(rename = "is_whole_game")]
    pub(crate) is_whole_game: bool,
    #[serde(rename = "has_experiments")]
    pub(crate) has_experiments: bool,
    #[serde(rename = "parties")]
    pub(crate) parties: Vec<Vec<String>>,
    #[serde(rename = "catalogue")]
    pub(crate) catalogue: Catalogue,
    #[serde(rename = "counts")]
    pub(crate) counts: Counts,
    /// How many experiments each [cycle](CYCLE) of seeds has. Shards of the first format leave it out.
    #[serde(default, skip_serializing_if = "counts::is_zero")]
    #[serde(rename = "experiments")]
    pub(crate) experiments: u32,
    #[serde(default, skip_serializing_if = "Players::is_one")]
    #[serde(rename = "players")]
    pub(crate) players: Players,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "targets")]
    pub(crate) targets: Vec<Target>,
}

impl Results {
    pub(crate) fn party_name(&self, party: usize) -> String {
        let name = |id: &String| self.catalogue.find(Section::Heroes, id).map(|hero| &*hero.name);
        wording::party_name(self.parties.get(party).into_iter().flatten().filter_map(name))
    }

    /// The entry of a party's first hero.
    pub(crate) fn hero(&self, party: usize) -> Option<&Entry> {
        self.catalogue.find(Section::Heroes, self.parties.get(party)?.first()?)
    }

    /// The runs of one player, if they have played any.
    pub(crate) fn summary(&self, party: usize, player: Skill) -> Option<&Summary> {
        let other = || self.counts.players.get(&(party, player)).map(|counts| &counts.summary);
        // The random bot stands in for the regular player.
        if self.bot.skill().unwrap_or_default() == player { self.counts.summaries.get(&party) } else { other() }
    }

    /// Whether an entry can be offered to a party, as far as that depends on who they are.
    pub(crate) fn is_open_to(&self, entry: &Entry, party: usize) -> bool {
        entry.hero.as_ref().is_none_or(|hero| self.parties.get(party).is_some_and(|heroes| heroes.contains(hero)))
    }

    /// Whether results for other seeds can be joined to these.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let design = |it: &Self| (it.has_experiments, it.experiments, it.players, it.measure);
        design(self) == design(other)
    }

    /// The number of runs by all parties together, without those of experiments and of the baseline.
    pub fn runs(&self) -> u64 {
        self.counts.summaries.values().fold(0, |runs, summary| summary.runs.saturating_add(runs))
    }
}

impl Join for Results {
    fn join(&mut self, other: Self) {
        self.counts.join(other.counts);
    }
}

#[derive(Debug)]
pub struct Study {
    version: Version,
    baseline: Option<Version>,
    plan: Plan,
    /// The results before anything is counted.
    blank: Results,
    counts: Mutex<Counts>,
}

impl Study {
    pub fn new(version: &Version, plan: Plan) -> Result<Self, LabError> {
        let game = version.game();
        let setup = &plan.series.setup;
        (0..plan.parties.len()).try_for_each(|party| Run::new(game, &plan.setup(party, setup.seed)).map(drop))?;
        let blank = Results {
            title: game.document().title().into(),
            bot: plan.series.bot,
            measure: plan.measure,
            is_whole_game: [&setup.encounter, &setup.room, &setup.map_rule, &setup.tutorial] == [&None; 4],
            has_experiments: false,
            parties: plan.parties.clone(),
            catalogue: Catalogue::of(game),
            counts: Counts::default(),
            experiments: 0,
            players: plan.players,
            targets: Target::all_of(game),
        };
        Ok(Self { version: version.clone(), baseline: None, plan, blank, counts: Mutex::default() })
    }

    /// Seeds also have runs in which offers are decided by lot. The more there is to offer, the more they have.
    #[must_use]
    pub fn with_experiments(mut self) -> Self {
        /// A cycle of seeds has one experiment for so many cards and relics of a party, and at least the second.
        const ENTRIES_FOR_EACH: usize = 12;
        const FEWEST: usize = 6;
        let offered = |party: usize| {
            let is_offered = |entry: &&Entry| entry.is_giftable() && entry.access == Access::Drawn;
            self.blank.catalogue.entries().filter(is_offered).filter(|it| self.blank.is_open_to(it, party)).count()
        };
        let most = (0..self.plan.parties.len()).map(offered).max().unwrap_or_default();
        self.blank.experiments = (most / ENTRIES_FOR_EACH).max(FEWEST) as u32;
        self.blank.has_experiments = true;
        self
    }

    /// The study is judged by these, and not by the game's own targets.
    #[must_use]
    pub(crate) fn with_targets(mut self, targets: Vec<Target>) -> Self {
        self.blank.targets = targets;
        self
    }

    /// Each seed is also played in an earlier version of the game, by the parties that can play it.
    /// It should be a [variant](Version::variant) of the study's own, whose figures are then those of a plain study.
    #[must_use]
    pub fn with_baseline(self, earlier: Version) -> Self {
        Self { baseline: Some(earlier), ..self }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn version(&self) -> &Version {
        &self.version
    }

    pub fn baseline(&self) -> Option<&Version> {
        self.baseline.as_ref()
    }

    /// The results so far. This may be called while the study is being conducted.
    pub fn results(&self) -> Results {
        let counts = self.counts().clone();
        Results { counts, ..self.blank.clone() }
    }

    /// Each party's figure so far, as in “Warden 38.1% ± 9.0”. It is quick to make.
    pub fn headline(&self) -> String {
        let measure = self.plan.measure;
        let figure = |(party, summary): (&usize, &Summary)| {
            format!("{} {}", self.blank.party_name(*party), measure.figure(summary.estimate(measure)))
        };
        self.counts().summaries.iter().map(figure).collect::<Vec<_>>().join(", ")
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub async fn conduct(&self, workers: &WorkerPool<'_>) -> Result<(), LabError> {
        let Plan { series, parties, .. } = &self.plan;
        workers.progress.begins(self.plan.total_runs());
        let is_rated = self.baseline.iter().chain([&self.version]).any(|version| version.is_rated_by(series.bot));
        let mut batches = seeds::batches(series.setup.seed, series.runs, is_rated).peekable();
        while batches.peek().is_some() {
            // Batches of different ratings are worked on side by side, since parts of learning use only one thread.
            let some: Vec<_> = batches.by_ref().take(seeds::RATINGS_IN_A_BLOCK as usize).collect();
            let play = async |task: u64| {
                let (batch, party) = (task as usize / parties.len(), task as usize % parties.len());
                self.play_batch(some[batch], party, workers).await
            };
            workers.for_each((some.len() * parties.len()) as u64, play).await?;
        }
        Ok(())
    }

    async fn play_batch(&self, batch: Batch, party: usize, workers: &WorkerPool<'_>) -> Result<(), LabError> {
        let (ratings, earlier) = self.ratings(party, batch.seed(0), workers).await?;
        let design = Design::new(&self.blank.catalogue, &ratings, self.plan.measure);
        let links = ratings.fight.links().iter().copied();
        let themes = Themes::new(&ratings.deck, links.filter(|link| self.blank.catalogue[link.named].is_theme));
        let learnt = Learnt { ratings: &ratings, earlier: earlier.as_ref(), design, themes };
        workers.progress.enters(Phase::Playing);
        let play = async |index| {
            let start = ReplayPoint::of_run(party, batch.seed(index));
            let mut counts = self.play(start, &learnt, workers).await?;
            counts.assign_cluster(batch.rating, start.seed);
            let played = counts.summaries.at(party).clone();
            self.counts().join(counts);
            workers.report(&played);
            Ok(())
        };
        workers.for_each(batch.runs, play).await
    }

    /// The ratings that a seed is played with, in the study's version and, if the party can play that, in the baseline.
    async fn ratings(
        &self,
        party: usize,
        seed: u64,
        workers: &WorkerPool<'_>,
    ) -> Result<(Arc<Ratings>, Option<Arc<Ratings>>), LabError> {
        let (setup, bot) = (self.plan.setup(party, seed), self.plan.series.bot);
        let own = self.version.ratings_for(bot, &setup, workers).await?;
        Ok(match self.baseline.as_ref().filter(|earlier| Run::new(earlier.game(), &setup).is_ok()) {
            Some(earlier) => (own, Some(earlier.ratings_for(bot, &setup, workers).await?)),
            None => (own, None),
        })
    }

    async fn play(
        &self,
        start: ReplayPoint,
        learnt: &Learnt<'_>,
        workers: &WorkerPool<'_>,
    ) -> Result<Counts, LabError> {
        let (mut counts, own) = (Counts::default(), self.plan.series.bot);
        let bot_config = BotConfig::new(own, learnt.ratings);
        let mut plain = Playthrough::new(self, start, &bot_config, &learnt.design)?;
        let mut observer = Observer::new(&learnt.design, &learnt.themes);
        plain.play_out(Some(&mut observer), &mut counts, workers).await;
        // A run that ends early sees no offer, although its experiments may.
        let has_offers = observer.finish(&plain.run, plain.now, &mut counts) || learnt.ratings.has_seen_offers();
        let experiments_before = |place: u64| (place * u64::from(self.blank.experiments) / CYCLE) as u32;
        let place = start.seed % CYCLE;
        for experiment in (0..experiments_before(place + 1) - experiments_before(place)).filter(|_| has_offers) {
            let start = ReplayPoint { is_experiment: true, experiment, ..start };
            Playthrough::new(self, start, &bot_config, &learnt.design)?.play_out(None, &mut counts, workers).await;
        }
        if let Some(change) = self.change(&plain.run, own, start, learnt, workers).await? {
            counts.changes.at(start.party).add(change);
        }
        let others = self.plan.players.beside(own, start.seed).filter(|_| own.skill().is_some());
        for (bot, skill) in others.filter_map(|bot| Some((bot, bot.skill()?))) {
            let run = self.play_plainly(&self.version, &BotConfig::new(bot, learnt.ratings), start, workers).await?;
            let player = counts.players.at((start.party, skill));
            player.summary.add(start.seed, &run);
            if let Some(change) = self.change(&run, bot, start, learnt, workers).await? {
                player.changes.add(change);
            }
        }
        Ok(counts)
    }

    async fn play_plainly(
        &self,
        version: &Version,
        bot_config: &BotConfig,
        start: ReplayPoint,
        workers: &WorkerPool<'_>,
    ) -> Result<Run, LabError> {
        let mut run = Run::new(version.game(), &self.plan.setup(start.party, start.seed))?;
        bot_config.play(&mut run, start.seed, &mut Vec::new(), workers, |_, _| {}).await;
        Ok(run)
    }

    /// How much better a run has gone than the same bot's does in the baseline. `None` if there is none to play.
    async fn change(
        &self,
        run: &Run,
        bot: BotKind,
        start: ReplayPoint,
        learnt: &Learnt<'_>,
        workers: &WorkerPool<'_>,
    ) -> Result<Option<i64>, LabError> {
        let Some((baseline, ratings)) = self.baseline.as_ref().zip(learnt.earlier) else { return Ok(None) };
        if baseline.form().fingerprint == self.version.form().fingerprint {
            return Ok(Some(0));
        }
        let before = self.play_plainly(baseline, &BotConfig::new(bot, ratings), start, workers).await?;
        Ok(Some(self.plan.measure.of_run(run).saturating_sub(self.plan.measure.of_run(&before))))
    }

    /// Plays a run again, and records it. The replay point's position is one in the recording.
    pub async fn record(&self, replay_point: ReplayPoint, workers: &WorkerPool<'_>) -> Result<Recording, LabError> {
        let (setup, bot) = (self.plan.setup(replay_point.party, replay_point.seed), self.plan.series.bot);
        let ratings = self.version.ratings_for(bot, &setup, workers).await?;
        let design = Design::new(&self.blank.catalogue, &ratings, self.plan.measure);
        let start = ReplayPoint { position: 0, is_probe: false, ..replay_point };
        Ok(Playthrough::new(self, start, &BotConfig::new(bot, &ratings), &design)?.record(replay_point, workers).await)
    }
}

/// What the seeds of one batch and party are played with.
struct Learnt<'a> {
    ratings: &'a Arc<Ratings>,
    /// Those of the baseline.
    earlier: Option<&'a Arc<Ratings>>,
    design: Design<'a>,
    themes: Themes,
}
