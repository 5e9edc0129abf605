//! Why a step or a rule did not run, and what each value came to.

use super::formatter::LogFormatter;
use super::{Happening, HappeningKind, WorkingLine};
use crate::analysis::Site;
use crate::analysis::text::{Text, phrase};
use crate::declare::fields::RuleId;
use crate::document::Path;
use crate::effects::{Detail, ProgramRow, Reading, SkipReason, Trace};
use crate::tables::RuleKind;
use crate::world::{Class, Presence};

/// A longer list is only counted.
const MOST_NAMES: usize = 4;

fn yes_or_no(answer: bool) -> &'static str {
    if answer { "yes" } else { "no" }
}

impl<'a> LogFormatter<'a> {
    pub(super) fn site(&self, path: &Path) -> Option<Site<'a>> {
        Site::root(&self.game.document, &self.game.packages).at(path)
    }

    pub(super) fn remember(&mut self, reading: &'a Reading) {
        let paths = &self.game.value_paths;
        let path = match *reading {
            Reading::Number(node, _) => paths.numbers.get(node as usize),
            Reading::Condition(node, _) => paths.conditions.get(node as usize),
            Reading::Things(node, _) => paths.things.get(node as usize),
            Reading::Entry(node, _) => paths.entries.get(node as usize),
            Reading::Location(node, _) => paths.locations.get(node as usize),
        };
        self.readings.extend(path.map(|path| (path, reading)));
    }

    pub(super) fn reached(&mut self, row: ProgramRow) {
        match row {
            ProgramRow::Step(_) => self.unapplied.clear(),
            ProgramRow::Rule(rule) if self.detail >= Detail::Reasons => {
                let rule = &self.game[rule];
                let verdict = if matches!(rule.kind, RuleKind::Modifier(_)) { "It applied" } else { "It fired" };
                self.verdicts.insert(&rule.path, verdict.into());
            }
            ProgramRow::Rule(_) => {}
        }
    }

    pub(super) fn decided(&mut self, trace: &Trace, answer: bool) {
        if self.detail < Detail::Reasons {
            return;
        }
        let Some(step) = self.game.steps.get(trace.step as usize) else { return };
        let Some(condition) = self.site(&step.path.join("condition")) else { return };
        let text = Text::plain(&format!("If {}: {}", phrase(&condition), yes_or_no(answer)));
        self.add_reason(trace.depth, text, &step.path, self.evidence(&condition));
    }

    pub(super) fn skipped(&mut self, trace: &Trace, rule: RuleId, skip_reason: SkipReason) {
        if self.detail < Detail::Reasons {
            return;
        }
        let (game, rule) = (self.game, &self.game[rule]);
        let condition = self.site(&rule.path).and_then(|rule| rule.field("if"));
        let reason = match skip_reason {
            SkipReason::Who => "the event was someone else's".into(),
            SkipReason::NotThis => "the event was about another thing".into(),
            SkipReason::NotOf(entry) => format!("the event was not about {}", game[entry].name),
            SkipReason::NoTag(tag) => format!("the event had no tag {}", game[tag].name),
            SkipReason::Fallen => "its owner has fallen".into(),
            SkipReason::Misplaced => "its card is not in a pile where it works".into(),
            SkipReason::UsedUp => "it is used up or gone".into(),
            SkipReason::OwnChain => "it set this chain off itself".into(),
            SkipReason::Condition => condition.as_ref().map(|condition| self.failure(condition)).unwrap_or_default(),
        };
        let mut text = if game[rule.entry].path.keys().is_empty() {
            Text::plain("A rule of the game")
        } else {
            self.name(rule.entry)
        };
        if let RuleKind::Modifier(_) = rule.kind {
            text.words(&format!(" does not apply: {reason}"));
            self.unapplied.push(WorkingLine { text, result: String::new(), cause: Some(rule.path.to_string()) });
            self.verdicts.insert(&rule.path, format!("It did not apply: {reason}"));
            return;
        }
        let verdict = format!("It did not fire: {reason}");
        // Most events are no business of most rules. That is said on the rule's own row, and not in the story.
        if matches!(skip_reason, SkipReason::Condition | SkipReason::OwnChain | SkipReason::UsedUp) {
            self.verdicts.insert(&rule.path, verdict);
            text.words(&format!(" does not fire: {reason}"));
            let evidence = condition.filter(|_| skip_reason == SkipReason::Condition).map(|site| self.evidence(&site));
            if self.lines.last().is_none_or(|last| last.text != text) {
                self.add_reason(trace.depth + 1, text, &rule.path, evidence.unwrap_or_default());
            }
        } else {
            self.verdicts.entry(&rule.path).or_insert(verdict);
        }
    }

    fn add_reason(&mut self, depth: u16, text: Text, cause: &Path, working: Vec<WorkingLine>) {
        self.lines.push(Happening {
            kind: HappeningKind::Reason,
            event: None,
            sound: None,
            depth,
            text,
            cause: Some(cause.to_string()),
            working,
            subject: None,
            impacts: vec![],
        });
    }

    fn answer(&self, condition: &Site<'_>) -> bool {
        match self.readings.get(&condition.path) {
            Some(Reading::Condition(_, answer)) => *answer,
            _ => *condition.json() == true.into(),
        }
    }

    /// The part of a condition that made it fail.
    fn failure(&self, condition: &Site<'_>) -> String {
        match (condition.json().kind(), condition.field("left").zip(condition.field("right"))) {
            (Some("and"), Some((left, right))) => self.failure(if self.answer(&left) { &right } else { &left }),
            (Some("or"), Some((left, right))) => format!("{}, and {}", self.failure(&left), self.failure(&right)),
            _ => format!("“{}” does not hold", phrase(condition)),
        }
    }

    /// What the parts of a condition came to, as far as they were read.
    fn evidence(&self, condition: &Site<'_>) -> Vec<WorkingLine> {
        let mut parts = condition.children();
        let stops_at = match condition.json().kind() {
            Some("and") => Some(false),
            Some("or") => Some(true),
            _ => None,
        };
        if parts.first().is_some_and(|first| stops_at == Some(self.answer(first))) {
            parts.truncate(1);
        }
        let lines = parts.iter().flat_map(|part| {
            let line = self.readings.get(&part.path).map(|reading| WorkingLine {
                text: Text::plain(&phrase(part)).capitalized(),
                result: self.value(reading),
                cause: Some(part.path.to_string()),
            });
            let is_condition = matches!(self.readings.get(&part.path), Some(Reading::Condition(..)));
            line.into_iter().chain(if is_condition { self.evidence(part) } else { Vec::new() })
        });
        lines.collect()
    }

    fn value(&self, reading: &Reading) -> String {
        let name = |thing: &crate::world::EntityId| match self.world[*thing] {
            entity if entity.presence == Presence::Free => "something that is gone".into(),
            entity if entity.class == Class::Fighter => self.world.name_of(self.game, *thing),
            entity => self.game[entity.entry].name.clone(),
        };
        match reading {
            Reading::Number(_, number) => number.to_string(),
            Reading::Condition(_, answer) => yes_or_no(*answer).into(),
            Reading::Entry(_, entry) => entry.map_or("none".into(), |entry| self.game[entry].name.clone()),
            Reading::Location(_, at) => {
                at.map_or("nowhere".into(), |at| format!("x {} y {}", at.square().x, at.square().y))
            }
            Reading::Things(_, things) if things.is_empty() => "none".into(),
            Reading::Things(_, things) if things.len() > MOST_NAMES => format!("{} of them", things.len()),
            Reading::Things(_, things) => things.iter().map(name).collect::<Vec<_>>().join(", "),
        }
    }

    pub(super) fn findings(&self) -> Vec<(Path, String)> {
        let readings = self.readings.iter().filter(|_| self.detail >= Detail::Reasons);
        let values = readings.map(|(path, reading)| (*path, self.value(reading)));
        let verdicts = self.verdicts.iter().map(|(path, verdict)| (*path, verdict.clone()));
        values.chain(verdicts).map(|(path, finding)| (path.clone(), finding)).collect()
    }
}
