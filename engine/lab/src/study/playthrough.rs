//! One run of a study. It goes the same way whether it is counted or recorded.

use roguewright_engine::internal::sim::{Note, StatsLog};
use roguewright_engine::{Input, Recording, Run, Setup};

use super::experiment::Experiment;
use super::observer::Observer;
use super::{Counts, ReplayPoint, Study, probe};
use crate::bots::Player;
use crate::{Bot, LabError, WorkerPool};

pub(super) struct Playthrough<'a> {
    study: &'a Study,
    setup: Setup,
    pub run: Run,
    pub now: ReplayPoint,
    bot: Box<dyn Bot>,
    experiment: Option<Experiment<'a>>,
    inputs: Vec<Input>,
}

impl<'a> Playthrough<'a> {
    pub fn new(study: &'a Study, start: ReplayPoint, player: &Player) -> Result<Self, LabError> {
        let setup = study.plan.setup(start.party, start.seed);
        let experiment = start.is_experiment.then(|| Experiment::new(&study.blank.catalogue, start));
        let (run, bot) = (Run::new(study.version.game(), &setup)?, player.bot(start.seed));
        Ok(Self { study, setup, run, now: start, bot, experiment, inputs: Vec::new() })
    }

    /// `None` once the run is over.
    fn choose(&mut self, recording: Option<&mut Recording>) -> Option<Input> {
        if let Some(experiment) = &mut self.experiment {
            experiment.draw_lots(&mut self.run, &mut self.now, recording);
        }
        self.run.inputs(&mut self.inputs);
        if let Some(experiment) = &self.experiment {
            experiment.withhold(&self.run, &mut self.inputs);
        }
        (!self.inputs.is_empty()).then(|| self.bot.choose(&self.run, &self.inputs))
    }

    pub async fn play_out(
        &mut self,
        mut observer: Option<&mut Observer<'_>>,
        counts: &mut Counts,
        crew: &WorkerPool<'_>,
    ) {
        let (catalogue, mut probed) = (&self.study.blank.catalogue, None);
        let (mut chronicle, mut notes) = (StatsLog::default(), Vec::<Note>::new());
        // Where the last turn, or the last room, began.
        let mut chapter = self.now;
        loop {
            let now = self.run.visible().summary();
            if !now.is_asking && !now.is_stalled && probed.replace((now.floor, now.turn)) != Some((now.floor, now.turn))
            {
                chapter = self.now;
                if let Some(found) = now.is_fighting.then(|| probe::try_for_combo(&self.run, self.now, None)).flatten()
                {
                    counts.sight(probe::cause(&found, catalogue), ReplayPoint { is_probe: true, ..self.now });
                }
            }
            let Some(input) = self.choose(None) else { break };
            let applied = match &mut observer {
                Some(observer) => {
                    observer.before(&self.run, input, self.now, counts);
                    let applied = chronicle.apply(&mut self.run, input, |note| notes.push(note));
                    observer.after(&self.run, &mut notes, self.now, counts);
                    applied
                }
                None => self.run.apply(input),
            };
            if applied.is_err() {
                break;
            }
            self.now.position += 1;
            crew.end_slice().await;
        }
        if self.run.visible().stall().is_some() {
            counts.sight(probe::cause(&self.run, catalogue), chapter);
        }
        if let Some(experiment) = self.experiment.take() {
            experiment.finish(&self.run, self.study.blank.measure, counts);
        }
    }

    pub async fn record(mut self, witness: ReplayPoint, crew: &WorkerPool<'_>) -> Recording {
        let mut recording = Recording::new(&self.setup, &self.run);
        while !(witness.is_probe && self.now.position >= witness.position) {
            let Some(input) = self.choose(Some(&mut recording)).filter(|input| self.run.apply(*input).is_ok()) else {
                return recording;
            };
            recording.push(input, &self.run);
            self.now.position += 1;
            crew.end_slice().await;
        }
        probe::try_for_combo(&self.run, self.now, Some(&mut recording));
        recording
    }
}
