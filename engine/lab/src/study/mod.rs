//! A study of a game's balance: many runs by each party, watched closely, with experiments and a comparison.

mod catalogue;
mod counts;
mod experiment;
mod observer;
mod playthrough;
mod probe;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use catalogue::{Access, Catalogue, Entry};
pub use counts::ReplayPoint;
pub(crate) use counts::{Battles, Counts, Ending, Loop};
use observer::Observer;
use playthrough::Playthrough;
use roguewright_engine::{Recording, Run, Setup};
use serde::{Deserialize, Serialize};

use crate::bots::Player;
use crate::ledger::Join;
use crate::{BotKind, LabError, Measure, Series, Stage, Version, WorkerPool, panel};

/// The same series of seeds, for each of some parties.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub series: Series,
    pub parties: Vec<Vec<String>>,
    pub measure: Measure,
}

impl Plan {
    /// For the party of the series' setup or, if it names none, for each hero alone.
    pub fn new(version: &Version, series: Series) -> Self {
        let is_given = !series.setup.party.is_empty() || series.setup.tutorial.is_some();
        let alone = version.game().entries("heroes").filter(|_| !is_given).map(|(id, _)| vec![id.to_owned()]);
        let mut parties: Vec<_> = alone.collect();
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
        (setup.party, setup.seed) = (self.parties.get(party).cloned().unwrap_or_default(), seed);
        setup
    }
}

/// All that a report needs, without the game. Results for other seeds can be joined to them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    pub(crate) title: String,
    pub(crate) bot: BotKind,
    pub(crate) measure: Measure,
    /// It was not one encounter, room or map that was played.
    pub(crate) is_whole_game: bool,
    pub(crate) has_experiments: bool,
    pub(crate) parties: Vec<Vec<String>>,
    pub(crate) catalogue: Catalogue,
    pub(crate) counts: Counts,
}

impl Results {
    /// Of all parties together, without those of experiments and of the other version.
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
    /// With no counts.
    blank: Results,
    counts: Mutex<Counts>,
}

impl Study {
    pub fn new(version: &Version, plan: Plan) -> Result<Self, LabError> {
        let (game, setup) = (version.game(), &plan.series.setup);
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

    /// So far. It may be called while the study is being conducted.
    pub fn results(&self) -> Results {
        let counts = self.counts().clone();
        Results { counts, ..self.blank.clone() }
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub async fn conduct(&self, crew: &WorkerPool<'_>) -> Result<(), LabError> {
        let Plan { series, parties, .. } = &self.plan;
        crew.overseer.begins(self.plan.total_runs());
        let is_rated = self.baseline.iter().chain([&self.version]).any(|version| version.is_rated_by(series.bot));
        for batch in panel::batches(series.setup.seed, series.runs, is_rated) {
            let mut players = Vec::new();
            for (party, heroes) in parties.iter().enumerate() {
                let player = self.version.player(series.bot, heroes, batch.seed(0), crew).await?;
                let can_play = |earlier: &&Version| Run::new(earlier.game(), &self.plan.setup(party, 0)).is_ok();
                let earlier = match self.baseline.as_ref().filter(can_play) {
                    Some(earlier) => Some(earlier.player(series.bot, heroes, batch.seed(0), crew).await?),
                    None => None,
                };
                players.push((player, earlier));
            }
            crew.overseer.enters(Stage::Playing);
            crew.for_each(batch.runs.saturating_mul(parties.len() as u64), async |task| {
                let (index, party) = (task / parties.len() as u64, (task % parties.len() as u64) as usize);
                let (player, earlier) = &players[party];
                let start = ReplayPoint::of_run(party, batch.seed(index));
                let mut counts = self.play(start, player, earlier.as_ref(), crew).await?;
                counts.put_in(batch.rating, start.seed);
                let played = counts.summaries.at(party).clone();
                self.counts().join(counts);
                crew.report(&played);
                Ok(())
            })
            .await?;
        }
        Ok(())
    }

    async fn play(
        &self,
        start: ReplayPoint,
        player: &Player,
        earlier: Option<&Player>,
        crew: &WorkerPool<'_>,
    ) -> Result<Counts, LabError> {
        let (mut counts, measure) = (Counts::default(), self.blank.measure);
        let mut plain = Playthrough::new(self, start, player)?;
        let mut observer = Observer::new(&self.blank.catalogue);
        plain.play_out(Some(&mut observer), &mut counts, crew).await;
        let had_offers = observer.finish(&plain.run, plain.now, &mut counts);
        if self.blank.has_experiments && had_offers {
            let mut trial = Playthrough::new(self, ReplayPoint { is_experiment: true, ..start }, player)?;
            trial.play_out(None, &mut counts, crew).await;
        }
        if let Some((baseline, player)) = self.baseline.as_ref().zip(earlier) {
            let mut before = plain.run.clone();
            if baseline.form().fingerprint != self.version.form().fingerprint {
                before = Run::new(baseline.game(), &self.plan.setup(start.party, start.seed))?;
                player.play((&mut before, start.seed), &mut Vec::new(), crew, |_, _| {}).await;
            }
            counts.changes.at(start.party).add(measure.of_run(&plain.run).saturating_sub(measure.of_run(&before)));
        }
        Ok(counts)
    }

    /// Plays a run again. The witness's position is one in the recording.
    pub async fn record(&self, witness: ReplayPoint, crew: &WorkerPool<'_>) -> Result<Recording, LabError> {
        let heroes = self.plan.setup(witness.party, witness.seed).party;
        let player = self.version.player(self.plan.series.bot, &heroes, witness.seed, crew).await?;
        Ok(Playthrough::new(self, ReplayPoint { position: 0, is_probe: false, ..witness }, &player)?
            .record(witness, crew)
            .await)
    }
}
