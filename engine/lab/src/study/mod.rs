//! A study of a game's balance: many runs by each party, watched closely, with experiments and a comparison.
//!
//! Each seed is played once with an `observer`, maybe again as an `experiment`, and maybe in a baseline version. All
//! that is kept is exact `counts`; a run is played again from its seed when it is wanted. A study draws no conclusions,
//! which is left to `effects` and `findings`.

mod catalogue;
mod counts;
mod experiment;
mod observer;
mod playthrough;
mod probe;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use catalogue::{Access, Catalogue, Entry};
pub use counts::ReplayPoint;
pub(crate) use counts::{Counts, Ending, FightCounts, Loop};
use observer::Observer;
use playthrough::Playthrough;
use roguewright_engine::internal::document::Section;
use roguewright_engine::{Recording, Run, Setup};
use serde::{Deserialize, Serialize};

use crate::bots::{BotConfig, BotKind};
use crate::count_map::Join;
use crate::error::LabError;
use crate::seeds;
use crate::series::Series;
use crate::summary::Measure;
use crate::version::Version;
use crate::wording;
use crate::workers::{Phase, WorkerPool};

/// What a study plays: one series of seeds, for each of some parties.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub series: Series,
    pub parties: Vec<Vec<String>>,
    pub measure: Measure,
}

impl Plan {
    /// A plan for the party of the series' setup or, if it names none, for each hero alone.
    pub fn new(version: &Version, series: Series) -> Self {
        let is_given = !series.setup.party.is_empty() || series.setup.tutorial.is_some();
        let mut parties = Vec::new();
        if !is_given {
            parties.extend(version.game().entries(Section::Heroes.id()).map(|(id, _)| vec![id.to_owned()]));
        }
        if parties.is_empty() {
            parties.push(series.setup.party.clone());
        }
        Self { series, parties, measure: Measure::of(version.game()) }
    }

    pub fn total_runs(&self) -> u64 {
        self.series.runs.saturating_mul(self.parties.len() as u64)
    }

    pub(crate) fn setup(&self, party: usize, seed: u64) -> Setup {
        let mut setup = self.series.setup.clone();
        setup.party = self.parties.get(party).cloned().unwrap_or_default();
        setup.seed = seed;
        setup
    }
}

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
}

impl Results {
    pub(crate) fn party_name(&self, party: usize) -> String {
        let name =
            |id: &String| self.catalogue.section(Section::Heroes).find(|hero| hero.id == *id).map(|hero| &*hero.name);
        wording::party_name(self.parties.get(party).into_iter().flatten().filter_map(name))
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
        };
        Ok(Self { version: version.clone(), baseline: None, plan, blank, counts: Mutex::default() })
    }

    /// Each seed is played once more, with cards and relics given and withheld by lot.
    #[must_use]
    pub fn with_experiments(mut self) -> Self {
        self.blank.has_experiments = true;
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

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub async fn conduct(&self, workers: &WorkerPool<'_>) -> Result<(), LabError> {
        let Plan { series, parties, .. } = &self.plan;
        workers.progress.begins(self.plan.total_runs());
        let is_rated = self.baseline.iter().chain([&self.version]).any(|version| version.is_rated_by(series.bot));
        for batch in seeds::batches(series.setup.seed, series.runs, is_rated) {
            let mut bot_configs = Vec::new();
            for (party, heroes) in parties.iter().enumerate() {
                let bot_config = self.version.bot_config(series.bot, heroes, batch.seed(0), workers).await?;
                let can_play = |earlier: &&Version| Run::new(earlier.game(), &self.plan.setup(party, 0)).is_ok();
                let earlier = match self.baseline.as_ref().filter(can_play) {
                    Some(earlier) => Some(earlier.bot_config(series.bot, heroes, batch.seed(0), workers).await?),
                    None => None,
                };
                bot_configs.push((bot_config, earlier));
            }
            workers.progress.enters(Phase::Playing);
            workers
                .for_each(batch.runs.saturating_mul(parties.len() as u64), async |task| {
                    let index = task / parties.len() as u64;
                    let party = (task % parties.len() as u64) as usize;
                    let (bot_config, earlier) = &bot_configs[party];
                    let start = ReplayPoint::of_run(party, batch.seed(index));
                    let mut counts = self.play(start, bot_config, earlier.as_ref(), workers).await?;
                    counts.assign_cluster(batch.rating, start.seed);
                    let played = counts.summaries.at(party).clone();
                    self.counts().join(counts);
                    workers.report(&played);
                    Ok(())
                })
                .await?;
        }
        Ok(())
    }

    async fn play(
        &self,
        start: ReplayPoint,
        bot_config: &BotConfig,
        earlier: Option<&BotConfig>,
        workers: &WorkerPool<'_>,
    ) -> Result<Counts, LabError> {
        let mut counts = Counts::default();
        let measure = self.blank.measure;
        let mut plain = Playthrough::new(self, start, bot_config)?;
        let mut observer = Observer::new(&self.blank.catalogue);
        plain.play_out(Some(&mut observer), &mut counts, workers).await;
        let had_offers = observer.finish(&plain.run, plain.now, &mut counts);
        if self.blank.has_experiments && had_offers {
            let mut trial = Playthrough::new(self, ReplayPoint { is_experiment: true, ..start }, bot_config)?;
            trial.play_out(None, &mut counts, workers).await;
        }
        if let Some((baseline, bot_config)) = self.baseline.as_ref().zip(earlier) {
            let mut before = plain.run.clone();
            if baseline.form().fingerprint != self.version.form().fingerprint {
                before = Run::new(baseline.game(), &self.plan.setup(start.party, start.seed))?;
                bot_config.play(&mut before, start.seed, &mut Vec::new(), workers, |_, _| {}).await;
            }
            counts.changes.at(start.party).add(measure.of_run(&plain.run).saturating_sub(measure.of_run(&before)));
        }
        Ok(counts)
    }

    /// Plays a run again, and records it. The replay point's position is one in the recording.
    pub async fn record(&self, replay_point: ReplayPoint, workers: &WorkerPool<'_>) -> Result<Recording, LabError> {
        let heroes = self.plan.setup(replay_point.party, replay_point.seed).party;
        let bot_config = self.version.bot_config(self.plan.series.bot, &heroes, replay_point.seed, workers).await?;
        Ok(Playthrough::new(self, ReplayPoint { position: 0, is_probe: false, ..replay_point }, &bot_config)?
            .record(replay_point, workers)
            .await)
    }
}
