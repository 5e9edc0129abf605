//! Taking a run over to an edited game, and saying what that has changed.

use std::fmt;

use super::matching::RunMatcher;
use super::track::{ChapterKind, Track};
use crate::analysis::entry_name;
use crate::compile::Game;
use crate::content::Pile;
use crate::declare::fields::EntryId;
use crate::document::{Document, DocumentDiff, Path, Renames, Section};
use crate::run::history::HistoryStep;
use crate::run::recording::Origin;
use crate::run::{Input, Run};
use crate::world::{EntityId, Phase};

/// Longer lists are cut short.
const MOST_NAMED: usize = 4;
/// In a crowd, only so many fighters are compared before and after an edit.
const MOST_COMPARED: usize = 16;

/// What an edit has done to a run. It displays as a few sentences.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EditReport {
    /// The names of the entries that the edit changed or added.
    pub changed: Vec<String>,
    /// The names of the entries that it deleted.
    pub deleted: Vec<String>,
    /// How many steps were played again. `None` if the run went on in place.
    pub replayed: Option<usize>,
    /// How the fighters now stand differently, in words.
    pub differences: Vec<String>,
    /// The first step that could not be played again, and why.
    pub stopped: Option<(String, String)>,
    /// How many steps are no longer on the timeline.
    pub dropped: usize,
    is_in_real_time: bool,
    /// The names of what has been taken out of play.
    pub gone: Vec<String>,
    /// Play resumes from before the input that led to a prompt.
    pub rewound: bool,
}

impl EditReport {
    pub fn has_losses(&self) -> bool {
        self.dropped > 0 || self.rewound || !self.gone.is_empty()
    }
}

fn listed(names: &[String], between: &str) -> String {
    let more = names.len().checked_sub(MOST_NAMED + 1).map(|more| format!("{} more", more + 1));
    names.iter().take(MOST_NAMED).cloned().chain(more).collect::<Vec<_>>().join(between)
}

fn actions(count: usize) -> String {
    format!("{count} action{}", if count == 1 { "" } else { "s" })
}

impl fmt::Display for EditReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.changed.is_empty() && self.deleted.is_empty() {
            return f.write_str("The game is as it was, and so is the run.");
        }
        for (names, verb) in [(&self.changed, "changed"), (&self.deleted, "left the game")] {
            if !names.is_empty() {
                write!(f, "{} {verb}. ", listed(names, if names.len() == 2 { " and " } else { ", " }))?;
            }
        }
        match self.replayed {
            None => f.write_str("Play goes on in place with the new rules")?,
            Some(0) => f.write_str("Play starts with the new rules")?,
            Some(count) => write!(f, "Replayed {} with the new rules", actions(count))?,
        }
        match &self.differences[..] {
            [] => f.write_str(".")?,
            differences => write!(f, ": {}.", listed(differences, "; "))?,
        }
        if let Some((step, reason)) = &self.stopped {
            write!(f, " It stops at “{step}”: {reason}")?;
        }
        if !self.gone.is_empty() {
            write!(f, " Taken out of play: {}.", listed(&self.gone, ", "))?;
        }
        if self.rewound {
            f.write_str(" It resumes from before the last choice.")?;
        }
        if self.dropped > 0 {
            let dropped = actions(self.dropped).replace("action", if self.is_in_real_time { "tick" } else { "action" });
            write!(f, " That drops {dropped} from the end of the timeline.")?;
        }
        if self.has_losses() { f.write_str(" Undo brings it all back, until you play on.") } else { Ok(()) }
    }
}

fn name_at(game: &Game, path: &Path) -> String {
    let section = path.section().and_then(|section| game.0.packages.section(section));
    match (section, path.field_at(1), game.document().root().at(&path.first(2))) {
        (Some(_), Some(id), Some(entry)) => entry_name(entry, id),
        (Some(section), ..) => section.plural.clone(),
        _ => "The game's settings".into(),
    }
}

impl Track {
    /// The track under new rules. `renames` are those since its last game.
    pub(super) fn under(&self, game: &Game, renames: &Renames) -> Result<(Self, EditReport), String> {
        let former = self.last_game();
        let mut report = EditReport { is_in_real_time: self.run.is_in_real_time(), ..EditReport::default() };
        if former.document().root().is_identical(game.document().root()) {
            return Ok((self.clone(), report));
        }
        let is_in = |document: &Document, path: &Path| document.root().at(path).is_some();
        for path in DocumentDiff::between(former.document(), game.document()).paths() {
            let is_setting = path.field_at(0).is_some() && path.section().is_none();
            if is_setting || is_in(game.document(), path) {
                report.changed.push(name_at(game, path));
            } else if !is_in(game.document(), &renames.follow(path)) {
                report.deleted.push(name_at(former, path));
            }
        }
        report.changed.dedup();
        let anchor = self.anchor();
        let mut track = self.restarted(anchor.unwrap_or(self.position), game, renames, &mut report)?;
        match anchor {
            Some(anchor) => self.replay(anchor, &mut track, renames, &mut report),
            None => report.dropped = self.steps.len() - self.position,
        }
        let renames = self.renames_from(self.position).then(renames);
        report.differences = RunMatcher { old: &self.run, new: &track.run, renames: &renames }.differences();
        Ok((track, report))
    }

    /// Where a replay starts: before the present battle began, or at the start if nothing has been played.
    fn anchor(&self) -> Option<usize> {
        if self.steps[..self.position].iter().all(|played| !matches!(played.step, HistoryStep::Input(_))) {
            return Some(0);
        }
        let chapter = Some(self.chapter()).filter(|chapter| chapter.kind == ChapterKind::Battle)?;
        let before = &self.steps[..chapter.position.saturating_sub(1)];
        Some(before.iter().rposition(|step| !step.is_paused).map_or(0, |step| step + 1))
    }

    /// The track up to a position, and from there under the new rules.
    fn restarted(&self, at: usize, game: &Game, renames: &Renames, report: &mut EditReport) -> Result<Self, String> {
        let renames = self.renames_from(at).then(renames);
        if let (0, Origin::Setup(setup)) = (at, &self.origin) {
            let mut setup = setup.clone();
            setup.follow(&renames);
            let run = Run::new(game, &setup).map_err(|error| error.to_string())?;
            return Ok(Self::new(Origin::Setup(setup), run));
        }
        let mut track = self.clone();
        track.seek(at);
        let loaded = track.run.carried_over(game, &renames).map_err(|error| error.to_string())?;
        report.gone = loaded.gone.iter().map(|pointer| name_at(&track.run.game, &Path::parse(pointer))).collect();
        report.gone.dedup();
        report.rewound = loaded.rewound;
        track.push(HistoryStep::edit(&track.run.game, game, renames), None).map(|()| track)
    }

    /// Plays the steps from `anchor` on in both games side by side, so that each can be told what it means in the new.
    fn replay(&self, anchor: usize, track: &mut Self, renames: &Renames, report: &mut EditReport) {
        let mut old = self.run_at(anchor);
        let mut later = self.renames_from(anchor).then(renames);
        let first = track.position;
        let mut shown = first;
        for (index, played) in self.steps.iter().enumerate().skip(anchor) {
            let result = match &played.step {
                HistoryStep::Edit(_) => {
                    later = self.renames_from(index + 1).then(renames);
                    Ok(())
                }
                // Real time is played by eye, and would mean nothing under other rules.
                HistoryStep::Input(Input::Tick(_)) if index >= self.position => Err(None),
                step => match (RunMatcher { old: &old, new: &track.run, renames: &later }).step(step) {
                    Some(counterpart) => track.push(counterpart, None).map_err(Some),
                    None => Err(Some("Its card or its target is no longer there.".into())),
                },
            };
            if let Err(reason) = result {
                let is_over = old.standing() != track.run.standing() && track.run.standing().is_some();
                let reason = reason.map(|reason| if is_over { "The fight is over by then.".into() } else { reason });
                report.stopped = reason.map(|reason| (old.describe(&played.step), reason));
                report.dropped = self.steps.len() - index;
                break;
            }
            old.play(&played.step, None).unwrap_or_default();
            if index < self.position {
                shown = track.position;
            }
        }
        report.replayed = Some(track.position - first);
        if shown != track.position {
            track.seek(shown);
        }
    }
}

impl Run {
    /// How the present fight has ended, if it has.
    pub(super) fn standing(&self) -> Option<&'static str> {
        match self.state.world.progress.phase {
            Phase::Between | Phase::Won => Some("won"),
            Phase::Lost => Some("lost"),
            _ => None,
        }
    }
}

impl RunMatcher<'_> {
    /// How the fighters stand now, where that is not how they stood.
    fn differences(&self) -> Vec<String> {
        let fighters = self.old.state.world.fighters.iter().take(MOST_COMPARED);
        let mut differences: Vec<_> = fighters
            .filter_map(|fighter| Some(self.of_fighter(fighter.entity, self.thing(fighter.entity)?)))
            .flatten()
            .collect();
        if self.old.standing() != self.new.standing() {
            differences.push(format!("the fight is now {}", self.new.standing().unwrap_or("undecided")));
        }
        differences
    }

    fn of_fighter(&self, old: EntityId, new: EntityId) -> Vec<String> {
        let (game, world) = (&*self.new.game.0, &self.new.state.world);
        let (former, past) = (&*self.old.game.0, &self.old.state.world);
        let name = world.name_of(game, new);
        let amount = |run: &Run, fighter, entry: EntryId| match run.game.0.resource(entry) {
            Some(_) => run.state.world.pool(&run.game.0, fighter, entry).now,
            None => run.state.world.stacks(fighter, entry),
        };
        let figures = former.resource_ids().chain(former.section(Section::Statuses)).filter_map(|entry| {
            let counterpart = self.entry(entry)?;
            let (was, now) = (amount(self.old, old, entry), amount(self.new, new, counterpart));
            (was != now).then(|| {
                if game.health == Some(counterpart) {
                    format!("{name} is now at {now}, was {was}")
                } else {
                    format!("{name} now has {now} {}, had {was}", game[counterpart].name)
                }
            })
        });
        let hand = past.pile(old, Pile::Hand).iter().map(|card| self.entry(past[*card].entry));
        let is_same_hand = hand.eq(world.pile(new, Pile::Hand).iter().map(|card| Some(world[*card].entry)));
        figures.chain((!is_same_hand).then(|| format!("{name} holds other cards"))).collect()
    }
}
