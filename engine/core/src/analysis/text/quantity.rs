//! Amounts that are formulas, worded as a published card would word them.

use super::writer::Writer;
use crate::analysis::Site;
use crate::declare::Template;
use crate::number::Number;

/// A number that reads as "2 for each Burn on the target".
struct PerEach<'a> {
    factor: Number,
    counted: Site<'a>,
    each: Template,
}

impl Writer<'_> {
    /// Writes `{amount} damage`, where the amount may be any formula.
    pub(super) fn quantity(&mut self, template: &Template, site: &Site<'_>) {
        let amount = template.fields().first().and_then(|name| site.field(name));
        let is_formula = |amount: &Site<'_>| {
            amount.record().is_some_and(|record| !matches!(&*record.id, "x" | "random"))
                && self.fixed(amount).is_none()
                && self.previewed(amount).is_none()
                && !self.placeholders.contains_key(&amount.path)
        };
        let Some(amount) = amount.filter(is_formula) else { return self.template(template, site) };
        let with_amount = |number: Number| {
            site.with_value(site.json().clone().with(amount.path.field().unwrap_or_default(), number.into()))
        };

        let sum = if amount.json().kind() == Some("add") { self.split(&amount) } else { None };
        if let Some((base, per)) = sum.as_ref().and_then(|(base, rest)| Some((*base, self.per_each(rest)?))) {
            self.template(template, &with_amount(base));
            self.trailing_clause.words(", plus ");
            self.trailing_clause.push(&per.factor.to_string(), super::SpanStyle::Number, None);
            self.for_each(&per);
        } else if let Some((base, rest)) = sum.filter(|(_, rest)| crate::analysis::formula::operator_of(rest).is_none())
        {
            self.template(template, &with_amount(base));
            let rest = self.capture(|writer| writer.value(&rest));
            self.trailing_clause.words(", plus ");
            self.trailing_clause.append(rest);
        } else if let Some(per) = self.per_each(&amount).filter(|per| {
            per.factor != Number::ONE || matches!(per.counted.json().kind(), Some("count" | "stacks" | "history"))
        }) {
            self.template(template, &with_amount(per.factor));
            self.for_each(&per);
        } else {
            let mut noun =
                self.capture(|writer| writer.template(&Template(template.0.iter().skip(1).cloned().collect()), site));
            if let Some(first) = noun.0.first_mut() {
                first.text = first.text.trim_start().into();
            }
            if noun.is_empty() {
                self.value(&amount);
            } else if amount.json().kind() == Some("event_amount") {
                self.words("that much ");
                self.out.append(noun);
            } else {
                self.out.append(noun);
                self.words(" equal to ");
                self.value(&amount);
            }
        }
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
