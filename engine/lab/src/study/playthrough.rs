//! One run of a study. It goes the same way whether it is counted or recorded.

use roguewright_engine::internal::sim::{Note, StatsLog};
use roguewright_engine::{Input, Recording, Run, Setup};

use super::experiment::{Design, Experiment, RunInPlay};
use super::observer::Observer;
use super::{Counts, ReplayPoint, Study, probe};
use crate::bots::{Bot, BotConfig};
use crate::error::LabError;
use crate::workers::WorkerPool;

/// One turn in this many is tried for a combo. A deck that has one lasts for many turns.
const PROBE_STRIDE: u64 = 4;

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
    pub fn new(
        study: &'a Study,
        start: ReplayPoint,
        bot_config: &BotConfig,
        design: &'a Design<'a>,
    ) -> Result<Self, LabError> {
        let setup = study.plan.setup(start.party, start.run_seed());
        let experiment = start.is_experiment.then(|| Experiment::new(design, start));
        let run = Run::new(study.version.game(), &setup)?;
        let bot = bot_config.bot(setup.seed);
        Ok(Self { study, setup, run, now: start, bot, experiment, inputs: Vec::new() })
    }

    /// The bot's next input. `None` once the run is over.
    fn choose(&mut self, recording: Option<&mut Recording>) -> Option<Input> {
        let mut at = RunInPlay { run: &mut self.run, now: &mut self.now, recording };
        if let Some(experiment) = self.experiment.as_mut().filter(|_| at.run.is_in_real_time()) {
            experiment.draw_in_real_time(&mut at);
            at.run.inputs(&mut self.inputs);
            experiment.draw_pick(&at, &mut self.inputs);
            return (!self.inputs.is_empty()).then(|| self.bot.choose(&self.run, &self.inputs));
        }
        let mut experiment = self.experiment.as_mut().filter(|_| at.is_at_rest());
        if let Some(experiment) = &mut experiment {
            experiment.draw_lots(&mut at);
        }
        at.run.inputs(&mut self.inputs);
        if let Some(experiment) = experiment {
            experiment.restrict(&at, &mut self.inputs);
        }
        (!self.inputs.is_empty()).then(|| self.bot.choose(&self.run, &self.inputs))
    }

    pub async fn play_out(
        &mut self,
        mut observer: Option<&mut Observer<'_>>,
        counts: &mut Counts,
        workers: &WorkerPool<'_>,
    ) {
        let catalogue = &self.study.blank.catalogue;
        let mut probed = None;
        let mut stats_log = StatsLog::default();
        let mut notes = Vec::<Note>::new();
        // Where the last turn, or the last room, began.
        let mut segment_start = self.now;
        loop {
            let now = self.run.visible().summary();
            if !now.is_asking && !now.is_stalled && probed.replace((now.floor, now.turn)) != Some((now.floor, now.turn))
            {
                segment_start = self.now;
                if now.is_fighting
                    && (u64::from(now.turn) + self.now.seed % PROBE_STRIDE).is_multiple_of(PROBE_STRIDE)
                    && let Some(found) = probe::try_for_combo(&self.run, self.now, None)
                {
                    counts.note_loop(probe::cause(&found, catalogue), ReplayPoint { is_probe: true, ..self.now });
                }
            }
            let Some(input) = self.choose(None) else { break };
            let applied = match &mut observer {
                Some(observer) => {
                    observer.before(&self.run, input, &self.inputs, self.now, counts);
                    let applied = stats_log.apply(&mut self.run, input, |note| notes.push(note));
                    observer.after(&self.run, &mut notes, self.now, counts);
                    applied
                }
                None => self.run.apply(input),
            };
            if applied.is_err() {
                break;
            }
            self.now.position += 1;
            workers.end_slice().await;
        }
        if self.run.visible().stall().is_some() {
            counts.note_loop(probe::cause(&self.run, catalogue), segment_start);
        }
        if let Some(experiment) = self.experiment.take() {
            experiment.finish(&self.run, self.now.party, counts);
        }
    }

    pub async fn record(mut self, replay_point: ReplayPoint, workers: &WorkerPool<'_>) -> Recording {
        let mut recording = Recording::new(&self.setup, &self.run);
        while !(replay_point.is_probe && self.now.position >= replay_point.position) {
            let Some(input) = self.choose(Some(&mut recording)).filter(|input| self.run.apply(*input).is_ok()) else {
                return recording;
            };
            recording.push(input, &self.run);
            self.now.position += 1;
            workers.end_slice().await;
        }
        probe::try_for_combo(&self.run, self.now, Some(&mut recording));
        recording
    }
}
