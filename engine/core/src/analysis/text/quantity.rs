//! Amounts that are formulas, worded as a published card would word them.
//!
//! In play, a formula keeps its rule beside its total: "Deal 14 damage: 2 more for each Burn", or "Deal damage equal to
//! your Block (14)".

use super::writer::Writer;
use super::{STAND_IN_HEALTH, SpanStyle};
use crate::analysis::Site;
use crate::declare::Template;
use crate::number::Number;

/// A number that reads as "2 for each Burn on the target".
struct PerEach<'a> {
    factor: Number,
    counted: Site<'a>,
    each: Template,
}

/// The shapes of formula that have words of their own.
enum Formula<'a> {
    BasePlusEach(Number, PerEach<'a>),
    BasePlus(Number, Site<'a>),
    Each(PerEach<'a>),
    Other,
}

/// Whether a value asks about "the target".
fn reads_target(value: &Site<'_>) -> bool {
    let mut reads = false;
    value.walk(&mut |node| {
        reads |= node.json().kind() == Some("chosen");
        !reads
    });
    reads
}

impl Writer<'_> {
    /// Writes `{amount} damage`, where the amount may be any formula.
    pub(super) fn quantity(&mut self, template: &Template, site: &Site<'_>) {
        let amount = template.fields().first().and_then(|name| site.field(name));
        let is_formula = |amount: &Site<'_>| {
            amount.record().is_some_and(|record| !matches!(&*record.id, "x" | "random"))
                && self.fixed(amount).is_none()
                && !self.placeholders.contains_key(&amount.path)
        };
        let Some(amount) = amount.filter(is_formula) else { return self.template(template, site) };
        let formula = self.formula(&amount);
        // What a stand-in has none of leaves the base, with its owner's modifiers. Any other total on it means nothing.
        let is_base = |total: &i64| matches!(formula, Formula::BasePlusEach(..)) && *total < STAND_IN_HEALTH;
        let is_meaningful = |total: &i64| !self.live.is_unaimed || is_base(total) || !reads_target(&amount);
        let total = self.previewed(&amount).filter(is_meaningful);

        let outer = std::mem::replace(&mut self.ignores_preview, true);
        let with_amount = |number: Number| {
            site.with_value(site.json().clone().with(amount.path.field().unwrap_or_default(), number.into()))
        };
        let leading = |printed: Number| with_amount(total.map_or(printed, Number::whole));
        match formula {
            Formula::BasePlusEach(base, per) => {
                self.template(template, &leading(base));
                match total {
                    None => self.trailing_number(", plus ", per.factor, ""),
                    Some(_) if per.factor < Number::ZERO => self.trailing_number(": ", -per.factor, " less"),
                    Some(_) => self.trailing_number(": ", per.factor, " more"),
                }
                self.for_each(&per);
            }
            Formula::BasePlus(base, rest) => {
                self.template(template, &leading(base));
                let rest = self.capture(|writer| writer.value(&rest));
                match total {
                    None => self.trailing_clause.words(", plus "),
                    Some(_) => self.trailing_number(": ", base, " plus "),
                }
                self.trailing_clause.append(rest);
            }
            Formula::Each(per) => {
                self.template(template, &leading(per.factor));
                if total.is_some() {
                    self.trailing_number(": ", per.factor, "");
                }
                self.for_each(&per);
            }
            Formula::Other => {
                self.equal_to(template, site, &amount);
                if let Some(total) = total {
                    self.words(" (");
                    self.out.push(&total.to_string(), SpanStyle::Number, None);
                    self.words(")");
                }
            }
        }
        self.ignores_preview = outer;
    }

    fn formula<'a>(&self, amount: &Site<'a>) -> Formula<'a> {
        if let Some((base, rest)) = amount.json().kind().filter(|kind| *kind == "add").and_then(|_| self.split(amount))
        {
            if let Some(per) = self.per_each(&rest) {
                return Formula::BasePlusEach(base, per);
            }
            if crate::analysis::formula::operator_of(&rest).is_none() {
                return Formula::BasePlus(base, rest);
            }
        }
        let reads_well = |per: &PerEach<'_>| {
            per.factor != Number::ONE || matches!(per.counted.json().kind(), Some("count" | "stacks" | "history"))
        };
        self.per_each(amount).filter(reads_well).map_or(Formula::Other, Formula::Each)
    }

    /// Writes "damage equal to your Block".
    fn equal_to(&mut self, template: &Template, site: &Site<'_>, amount: &Site<'_>) {
        let mut noun =
            self.capture(|writer| writer.template(&Template(template.0.iter().skip(1).cloned().collect()), site));
        if let Some(first) = noun.0.first_mut() {
            first.text = first.text.trim_start().into();
        }
        if noun.is_empty() {
            self.value(amount);
        } else if amount.json().kind() == Some("event_amount") {
            self.words("that much ");
            self.out.append(noun);
        } else {
            self.out.append(noun);
            self.words(" equal to ");
            self.value(amount);
        }
    }

    fn trailing_number(&mut self, before: &str, number: Number, after: &str) {
        self.trailing_clause.words(before);
        self.trailing_clause.push(&number.to_string(), SpanStyle::Number, None);
        self.trailing_clause.words(after);
    }

    /// The known operand of a sum or product, and the other one.
    fn split<'a>(&self, operation: &Site<'a>) -> Option<(Number, Site<'a>)> {
        let (left, right) = (operation.field("left")?, operation.field("right")?);
        self.fixed(&left).map(|known| (known, right.clone())).or_else(|| Some((self.fixed(&right)?, left)))
    }

    fn per_each<'a>(&self, amount: &Site<'a>) -> Option<PerEach<'a>> {
        let (factor, counted) = match amount.json().kind()? {
            "multiply" => self.split(amount)?,
            _ => (Number::ONE, amount.clone()),
        };
        // “For each time” would misstate a total, and “0.5 for each” is no way to say half.
        if factor.as_whole().is_none() || counted.json().text("measure") == Some("total") {
            return None;
        }
        Some(PerEach { factor, each: counted.record()?.each.clone()?, counted })
    }

    fn for_each(&mut self, per: &PerEach<'_>) {
        let outer = std::mem::take(&mut self.is_plural);
        let each = self.capture(|writer| writer.template(&per.each, &per.counted));
        self.is_plural = outer;
        self.trailing_clause.words(" for each ");
        self.trailing_clause.append(each);
    }
}
