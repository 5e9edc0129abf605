//! An edit that a finding proposes, and trying it out in a study of its own.

use roguewright_engine::internal::declare::capitalize;
use roguewright_engine::internal::document::{Json, Path};

use crate::effects::Effects;
use crate::error::LabError;
use crate::levers::Edit;
use crate::series::Series;
use crate::statistics::Confidence;
use crate::study::{Entry, Plan, Players, Results, Study, Subject};
use crate::summary::Measure;
use crate::tunable::game_with;
use crate::wording::{counted, listed};

/// The figure that tells whether a proposal has done its job. The heroes' results are always told too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Watched {
    Worth,
    Deadliness,
    Loops,
    Appearances,
    Results,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    pub entry: Path,
    pub name: String,
    edit: Edit,
    watched: Watched,
    /// The parties of the study that the edit bears on.
    parties: Vec<usize>,
}

impl Proposal {
    /// `party` is the one that the finding is about, if it is about one.
    pub(crate) fn new(
        results: &Results,
        entry: &Entry,
        edit: Option<&Edit>,
        watched: Watched,
        party: Option<usize>,
    ) -> Option<Self> {
        let is_touched = |own: &usize| party.map_or(results.is_open_to(entry, *own), |party| party == *own);
        let parties: Vec<_> = (0..results.parties.len()).filter(is_touched).collect();
        let edit = edit.filter(|_| !parties.is_empty())?.clone();
        Some(Self { entry: entry.path(), name: entry.name.clone(), edit, watched, parties })
    }

    /// As in “Try Doom at cost 2.”
    pub fn sentence(&self) -> String {
        format!("Try {} {}.", self.name, self.edit.words)
    }

    /// The values to set, or with `None` to take away.
    pub fn changes(&self) -> impl Iterator<Item = (Path, Option<Json>)> {
        self.edit.changes()
    }

    /// A study of the edited game, on the first half of the seeds of the one that made the proposal. Its bots go on
    /// from what they have learnt there.
    pub fn trial(&self, study: &Study) -> Result<Study, LabError> {
        let game = game_with(study.version().game(), self.changes()).map_err(|cause| {
            LabError::Refused(format!("{} cannot be tried {}. {cause}", self.name, self.edit.words))
        })?;
        let plan = study.plan();
        let parties = self.parties.iter().filter_map(|party| plan.parties.get(*party).cloned()).collect();
        let series = Series { runs: plan.series.runs.div_ceil(2), ..plan.series.clone() };
        let trial =
            Study::new(&study.version().variant(game), Plan { series, parties, players: Players::One, ..*plan })?;
        Ok(if matches!(self.watched, Watched::Worth | Watched::Loops) { trial.with_experiments() } else { trial })
    }

    /// What a trial has shown, as in “At cost 2, Doom is worth +3.1 ± 2.9 (was +29.4). …”
    pub fn outcome(&self, before: &Results, trial: &Results) -> String {
        let own = |results: &Results, parties: &[usize]| self.figure(results, parties);
        let tried: Vec<_> = (0..trial.parties.len()).collect();
        let was = own(before, &self.parties).map(|(_, value)| format!(" (was {value})")).unwrap_or_default();
        let figure = own(trial, &tried).map(|(words, _)| format!("{words}{was}"));
        let result = |(now, party): (usize, &usize)| {
            let [now, then] = [(trial, now), (before, *party)].map(|(it, party)| it.counts.summaries.get(&party));
            let [now, then] = [now?, then?].map(|summary| trial.measure.figure(summary.estimate(trial.measure)));
            let verb = if trial.measure == Measure::WinRate { "wins" } else { "scores" };
            Some(format!("{} {verb} {now} (was {})", before.party_name(*party), then.split(' ').next()?))
        };
        let results = listed(self.parties.iter().enumerate().filter_map(result));
        let words = capitalize(&self.edit.words);
        match figure {
            _ if results.is_empty() => format!("Trying {} {}…", self.name, self.edit.words),
            Some(figure) => format!("{words}, {figure}. {results}."),
            None => format!("{words}, {results}."),
        }
    }

    /// The watched figure as a clause, and its bare value.
    fn figure(&self, results: &Results, parties: &[usize]) -> Option<(String, String)> {
        let entry = results.catalogue.find(self.entry.section()?, self.entry.field()?)?;
        let (name, counts) = (&self.name, &results.counts);
        let (words, value) = match self.watched {
            Watched::Worth => {
                let effects = Effects::of(results);
                let worth = [Subject::Gain, Subject::Starting].iter().find_map(|it| effects.effect(it(entry.base)))?;
                let worth = results.measure.change(worth.usual);
                (format!("{name} is worth {worth}"), worth)
            }
            Watched::Deadliness => {
                let fights =
                    counts.fights.by(|(place, party)| (*place == entry.base && parties.contains(party)).then_some(()));
                let share = Measure::WinRate.figure(fights.get(&())?.deadliness(Confidence::USUAL));
                (format!("{name} ends {share} of the runs that reach it"), share)
            }
            Watched::Loops => {
                let runs = counts.loops.values().fold(0, |runs: u64, seen| runs.saturating_add(seen.runs));
                (format!("something goes on without end in {}", counted(runs, "run")), runs.to_string())
            }
            Watched::Appearances => {
                let met = counts.met.get(&entry.base).copied().unwrap_or_default();
                let share = format!("{:.1}%", 100.0 * met as f64 / results.runs().max(1) as f64);
                (format!("{name} comes up in {share} of the runs"), share)
            }
            Watched::Results => return None,
        };
        Some((words, value.split(' ').next()?.into()))
    }
}
