//! Finding an upgrade that is weaker than its card.
//!
//! An upgrade stores only the fields that differ, so it is left behind when its card is made stronger. The two are
//! compared number by number, in proportion: 60 damage that becomes 8 is a loss of 7.5 times, which twice the stacks of
//! a status do not make up for. A step that is lacking has no proportion, and counts only if nothing is gained.
//!
//! Any other difference, such as a lower cost or an added step, may be a fair trade, and then nothing is said.

use crate::analysis::{Site, text};
use crate::declare::{Family, Kinds, Shape, Sway};
use crate::document::{Json, Path};
use crate::number::Number;
use crate::problem::Problem;

/// The fields that may differ with no bearing on play. Named numbers are compared where they are used.
const COSMETIC: [&str; 11] =
    ["name", "look", "text", "rules_text", "numbers", "upgrade", "extends", "was", "draft", "notes", "note"];

/// A warning for each of a card's upgrades that is weaker than the form before it.
pub fn weaker_upgrades(card: &Site<'_>) -> Vec<Problem> {
    let upgrade_of = |form: &Site<'_>| form.json().get("upgrade").is_some();
    let forms = std::iter::successors(Some(card.clone()), |form| upgrade_of(form).then(|| form.field("upgrade"))?);
    let forms: Vec<_> = forms.filter(|form| form.record().is_some()).collect();
    let weaker = forms.windows(2).filter_map(|pair| {
        let mut comparison = Comparison::new();
        comparison.fields(&pair[0], &pair[1]);
        let (path, loss) = comparison.verdict()?;
        let message = format!("The upgrade is weaker than the card that it comes from: {loss}.");
        Some(Problem::warning("weaker_upgrade", &path, message))
    });
    weaker.collect()
}

struct Comparison {
    /// Where the upgrade is first worse, and how.
    first_loss: Option<(Path, String)>,
    /// How many times worse the upgrade is, over all the numbers in which it is worse.
    lost: Number,
    /// How many times better the upgrade is, over all the amounts in which it is better.
    gained: Number,
    /// The upgrade differs in a way that cannot be weighed, and may be for the better.
    may_be_better: bool,
}

impl Comparison {
    fn new() -> Self {
        Self { first_loss: None, lost: Number::ONE, gained: Number::ONE, may_be_better: false }
    }

    /// The loss to report, unless something may make up for it.
    fn verdict(self) -> Option<(Path, String)> {
        let is_made_up_for = self.gained > Number::ONE && self.gained >= self.lost;
        if self.may_be_better || is_made_up_for { None } else { self.first_loss }
    }

    fn lose(&mut self, upgrade: &Site<'_>, how: String) {
        self.first_loss.get_or_insert((upgrade.path.clone(), how));
    }

    /// Compares two cards, or two nodes of one kind.
    fn fields(&mut self, base: &Site<'_>, upgrade: &Site<'_>) {
        let Some(record) = base.record() else { return };
        let has_other_numbers = base.scope.numbers != upgrade.scope.numbers;
        for declared in record.fields.iter().filter(|field| !COSMETIC.contains(&&*field.name)) {
            let (before, after) = (base.json().get(&declared.name), upgrade.json().get(&declared.name));
            if self.may_be_better || before == after && (before.is_none() || !has_other_numbers) {
                continue;
            }
            let Some((before, after)) = base.field(&declared.name).zip(upgrade.field(&declared.name)) else { continue };
            match &*declared.name {
                "cost" => self.costs(&before, &after),
                _ => self.values(&before, &after, declared.sway.and_then(|sway| is_welcome(upgrade, sway))),
            }
        }
    }

    /// Compares two values of one field. `is_more_better` is `None` if that cannot be told.
    fn values(&mut self, base: &Site<'_>, upgrade: &Site<'_>, is_more_better: Option<bool>) {
        let is_number = matches!(base.shape, Shape::Node(slot) if slot.family == Family::Number);
        match is_number.then(|| text::fixed_number(base).zip(text::fixed_number(upgrade))).flatten() {
            Some((before, after)) if before == after => {}
            Some((before, after)) if is_more_better == Some(after < before) => {
                self.lost = self.lost * ratio(before, after).unwrap_or(Number::ONE);
                self.lose(upgrade, format!("it has {after} where the card has {before}"));
            }
            Some((before, after))
                if is_more_better.is_some()
                    && let Some(ratio) = ratio(before, after) =>
            {
                self.gained = self.gained * ratio;
            }
            Some(_) => self.may_be_better = true,
            None if base.shape.row_family().is_some() => self.rows(base, upgrade),
            None if base.record().is_some() && base.json().kind() == upgrade.json().kind() => {
                self.fields(base, upgrade)
            }
            None => self.may_be_better |= base.json() != upgrade.json() || base.shape.is_tree(),
        }
    }

    fn costs(&mut self, base: &Site<'_>, upgrade: &Site<'_>) {
        for (resource, _) in base.json().fields().chain(upgrade.json().fields()) {
            let Some((before, after)) = base.child(&resource.into()).zip(upgrade.child(&resource.into())) else {
                continue;
            };
            let price = |cost: &Site<'_>| {
                if *cost.json() == Json::Null { Some(Number::ZERO) } else { text::fixed_number(cost) }
            };
            match price(&before).zip(price(&after)) {
                Some((was, is)) if is > was => {
                    self.lost = self.lost * ratio(was, is).unwrap_or(Number::ONE);
                    self.lose(&after, format!("it costs {is} where the card costs {was}"));
                }
                Some((was, is)) => self.may_be_better |= is < was,
                None => self.values(&before, &after, None),
            }
        }
    }

    /// Compares two lists. Rows are matched by kind, in order.
    fn rows(&mut self, base: &Site<'_>, upgrade: &Site<'_>) {
        let mut upgraded = upgrade.children().into_iter().filter(|row| !row.is_left_out()).peekable();
        for row in base.children().into_iter().filter(|row| !row.is_left_out()) {
            let sway = || row.record()?.fields.iter().find_map(|field| field.sway);
            match upgraded.next_if(|other| other.json().kind() == row.json().kind()) {
                Some(other) => self.fields(&row, &other),
                None if sway().and_then(|sway| is_welcome(&row, sway)) == Some(true) => {
                    self.lose(upgrade, format!("it lacks the step “{}”", text::phrase(&row)));
                }
                None => self.may_be_better = true,
            }
        }
        self.may_be_better |= upgraded.next().is_some();
    }
}

/// The larger of two numbers over the smaller. `None` unless both are positive.
fn ratio(a: Number, b: Number) -> Option<Number> {
    if a.min(b) > Number::ZERO { a.max(b).checked_div(a.min(b)) } else { None }
}

/// Whether the card's player wants more of a step's amount. `None` if that cannot be told.
fn is_welcome(step: &Site<'_>, sway: Sway) -> Option<bool> {
    let targets = step.field("target")?.kinds();
    let is_on_foes = (targets.side() != Kinds::FIGHTERS).then_some(targets == Kinds::FOE)?;
    // No one would play a card whose only step gives them a status that they do not want.
    let is_whole_program = || {
        let list = step.parent().filter(|list| list.path.field() == Some("program"));
        list.is_some_and(|list| list.depth == 0 && list.json().items().len() == 1)
    };
    match sway {
        Sway::Helps => Some(!is_on_foes),
        Sway::Hurts => Some(is_on_foes),
        Sway::Either => (is_on_foes || is_whole_program()).then_some(true),
    }
}
