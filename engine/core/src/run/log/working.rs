//! How a number was reached.

use super::WorkingLine;
use super::formatter::{LogFormatter, is};
use crate::analysis::formula;
use crate::document::Path;
use crate::effects::{CompiledStep, Detail, Event, Reading, Working};
use crate::kernel::damage;
use crate::language::{Message, Value};
use crate::number::Number;
use crate::run::view::secrets;

pub(super) struct Worked<'a> {
    event: &'a Event,
    base: Number,
    /// One line for each modifier.
    lines: Vec<WorkingLine>,
    /// The amount of one of the modifiers must not be told.
    has_secret: bool,
}

impl<'a> LogFormatter<'a> {
    pub(super) fn work_out(&mut self, event: &'a Event, base: Number, modifiers: &[Working]) -> Worked<'a> {
        let applied = modifiers.iter().map(|Working { rule, change, amount, result, .. }| {
            let change = serde_json::to_value(change).unwrap_or_default();
            let rule = &self.game[*rule];
            let words =
                Message::new("working-change").with("cause", self.name(rule.entry)).with("amount", amount.to_string());
            let text = self
                .game
                .language()
                .text(&words.with("change", Value::key(change.as_str().unwrap_or_default().to_owned())).into());
            WorkingLine { text, result: result.to_string(), cause: Some(rule.path.to_string()) }
        });
        let mut lines: Vec<_> = applied.collect();
        lines.append(&mut self.unapplied);
        let has_secret = modifiers.iter().any(|modifier| self.has_secret_amount(&self.game[modifier.rule].path));
        Worked { event, base, lines, has_secret }
    }

    /// Whether the amount of a step or a modifier could tell a player the value of a hidden variable.
    fn has_secret_amount(&self, row: &Path) -> bool {
        let is_secret = |amount| secrets::may_come_from_hidden(self.game, &amount);
        self.is_for_player() && self.site(&row.join("amount")).is_some_and(is_secret)
    }

    /// The working of an event, which is empty for a number that is just as it was written. A player is not shown how a
    /// hidden variable went into it.
    pub(super) fn working(&mut self, event: &Event) -> Vec<WorkingLine> {
        let is_its = |of: &mut Worked<'_>| (of.event.subject, of.event.cause.step) == (event.subject, event.cause.step);
        let worked = self.worked.take_if(is_its);
        let Some(step) = self.game.steps.get(event.cause.step as usize) else { return Vec::new() };
        let worked = worked.filter(|it| !it.has_secret && (it.lines.is_empty() || !self.has_secret_amount(&step.path)));
        let (base, mut lines) = worked.map_or((event.amount.into(), Vec::new()), |worked| (worked.base, worked.lines));
        if is(event, &damage::DAMAGED) && event.absorbed > 0 {
            let language = self.game.language();
            let text = language.text(&Message::of("working-blocked", event.absorbed).into());
            let lost = event.amount - event.absorbed;
            lines.push(WorkingLine { text, result: language.words(Message::of("working-lost", lost)), cause: None });
        }
        let formula = self.formula(step).filter(|_| event.kind.has.amount);
        if !lines.is_empty() || formula.is_some() {
            let mut text = self.name(step.entry);
            if let Some((formula, _)) = &formula {
                text.words(&format!(": {formula}"));
            }
            let result = formula.filter(|_| lines.is_empty()).map_or(base, |(_, result)| result).to_string();
            lines.insert(0, WorkingLine { text, result, cause: Some(step.path.to_string()) });
        }
        lines
    }

    /// How a step's amount was read, if it is more than a number, and what it came to.
    fn formula(&self, step: &CompiledStep) -> Option<(String, Number)> {
        let number = |path: &_| match self.readings.get(path)? {
            Reading::Number(_, number) => Some(*number),
            _ => None,
        };
        let path = (self.detail >= Detail::Working).then(|| step.path.join("amount"))?;
        let (result, amount) = (number(&path)?, self.site(&path)?);
        let arithmetic = formula::print_worked(&amount, &|part| number(&part.path));
        Some((arithmetic.unwrap_or_else(|| crate::analysis::text::phrase(&amount)), result))
    }
}
