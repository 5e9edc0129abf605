//! The amount of a step or a modifier, as a published card would word it.
//!
//! In play, a formula keeps its rule beside its total: “Deal 14 damage: 2 more for each Burn”, or “Deal damage equal to
//! your Block (14)”.

use super::phraser::Phraser;
use super::{Foreseen, STAND_IN_HEALTH};
use crate::analysis::Site;
use crate::declare::{Family, Record, Shape};
use crate::document::Json;
use crate::language::{Language, Message, SpanStyle, Value};
use crate::number::Number;

/// The fields that can hold a node's amount.
const AMOUNTS: [&str; 2] = ["amount", "by"];

/// An amount as the number that stands in the sentence, and the message that the sentence then goes into.
pub(super) struct Quantity {
    pub leading: Value,
    pub rest: Option<Message>,
}

impl Quantity {
    pub fn around(self, sentence: Value) -> Value {
        self.rest.into_iter().fold(sentence, Value::within)
    }
}

fn reads_target(value: &Site<'_>) -> bool {
    let mut reads = false;
    value.walk(&mut |node| {
        reads |= node.json().kind() == Some("chosen");
        !reads
    });
    reads
}

fn number_against(number: i64, printed: Option<Number>) -> Value {
    let number = Number::whole(number);
    let style = match printed.map(|printed| number.cmp(&printed)) {
        Some(std::cmp::Ordering::Greater) => SpanStyle::Raised,
        Some(std::cmp::Ordering::Less) => SpanStyle::Lowered,
        _ => SpanStyle::Number,
    };
    Value::number(number, style)
}

impl Foreseen {
    fn value(&self, printed: Option<Number>) -> Value {
        let [least, most] = self.bounds().map(|number| number_against(number, printed));
        match self {
            Self::Same(_) => least,
            _ => Value::from(Message::new("between").with("least", least).with("most", most)).keyed("plain"),
        }
    }
}

/// Whether this reads the health, or the maximum health, of whoever `of` is.
fn is_health(number: &Site<'_>, kind: &str, of: &Site<'_>) -> bool {
    let resource = number.field("resource").and_then(|resource| resource.entry_named());
    number.json().kind() == Some(kind)
        && resource.is_some_and(|resource| resource.text("role") == Some("health"))
        && number.field("of").is_some_and(|own| own.json() == of.json())
}

impl<'p> Phraser<'p> {
    /// What a preview has found this to come to, if it is a step's amount.
    fn previewed(self, site: &Site<'_>) -> Option<&'p Foreseen> {
        let is_amount = !self.live.amounts.is_empty() && site.path.field() == Some("amount");
        self.live.amounts.get(&site.path.parent()).filter(|_| is_amount && !site.is_rolled())
    }

    pub(super) fn foreseen(self, site: &Site<'_>) -> Option<Value> {
        Some(self.previewed(site)?.value(self.fixed(site)))
    }

    pub(super) fn is_changed(self, site: &Site<'_>, printed: Number) -> bool {
        self.previewed(site).is_some_and(|foreseen| foreseen.bounds().map(Number::whole) != [printed; 2])
    }

    /// The message of a step, with its amount in the best words that there are for it.
    pub(super) fn step(self, site: &Site<'_>, record: &Record) -> Value {
        if let Some(value) = self.loss_of_health(site, record) {
            return value;
        }
        let mut message = self.message(site, record);
        if record.id == "grant" {
            message = self.granting(site, message);
        }
        let adds = site.field("change").is_none_or(|change| matches!(change.json().as_str(), Some("add" | "subtract")));
        let is_number = |field: &Site<'_>| matches!(field.shape, Shape::Node(slot) if slot.family == Family::Number);
        let amount = AMOUNTS.into_iter().find_map(|name| Some((name, site.field(name).filter(is_number)?)));
        let Some((name, amount)) = amount.filter(|(_, amount)| adds && *amount.json() != Json::Null) else {
            return message.into();
        };
        if let Some(Foreseen::Hits(hits)) = self.previewed(&amount).filter(|_| self.fixed(&amount).is_some()) {
            let hits = hits.iter().map(|hit| number_against(*hit, self.fixed(&amount)));
            return message.called("damage-hits").with("hits", Value::list("joint-hits", hits)).into();
        }
        let quantity = self.quantity(&amount);
        let size = self.fixed(&amount).map(|number| number.max(-number));
        let sentence = message.with(name, quantity.leading.clone()).with("size", size).into();
        quantity.around(sentence)
    }

    /// “Lose 15% of your maximum Health. This cannot kill you.”
    fn loss_of_health(self, step: &Site<'_>, record: &Record) -> Option<Value> {
        let is_loss = record.id == "lose_health";
        let fields = step.field("target").zip(step.field("amount"));
        let (target, amount) = fields.filter(|_| self.for_players && (is_loss || record.id == "heal"))?;
        let is_all_but_one = |number: &Site<'_>| {
            number.json().kind() == Some("subtract")
                && number.field("left").is_some_and(|left| is_health(&left, "resource", &target))
                && number.field("right").and_then(|right| self.fixed(&right)) == Some(Number::ONE)
        };
        if is_loss && amount.json().kind() == Some("min") {
            let (left, right) = (amount.field("left")?, amount.field("right")?);
            let wanted = if is_all_but_one(&right) { left } else { Some(right).filter(|_| is_all_but_one(&left))? };
            let plain = self.step(&step.with_value(step.json().clone().with("amount", wanted.json().clone())), record);
            return Some(plain.within(self.with_fields(Message::new("lose_health-safely"), step)));
        }
        let (_, of) = self.share(&amount).filter(|_| target.json().kind() == Some("me"))?;
        let message = self.with_fields(Message::new(format!("{}-share", record.id)), step);
        let is_of_health = is_health(&of, "resource_max", &target) || is_health(&of, "resource", &target);
        is_of_health.then(|| message.with("amount", self.quantity(&amount).leading).into())
    }

    pub(super) fn quantity(self, amount: &Site<'_>) -> Quantity {
        let is_formula = amount.record().is_some_and(|record| !matches!(&*record.id, "x" | "random"))
            && self.fixed(amount).is_none()
            && self.placeholder(amount).is_none();
        if !is_formula {
            return Quantity { leading: self.value(amount), rest: None };
        }
        // The formula is written out, so its previewed total must not stand in for it.
        let words = |site: &Site<'_>| self.value(&Site { path: site.path.join("written"), ..site.clone() });
        let sum = self.base_and_rest(amount);
        let per_each = match &sum {
            Some((_, sign, rest)) => self.per_each(rest).map(|(factor, counted)| (factor * *sign, counted)),
            None => self.per_each(amount).filter(|(factor, counted)| {
                *factor != Number::ONE || matches!(counted.json().kind(), Some("count" | "stacks" | "history"))
            }),
        };
        // What a stand-in has none of leaves the base, with its owner's modifiers. Any other total on it means nothing.
        let is_base = |total: &Foreseen| sum.is_some() && per_each.is_some() && total.bounds()[1] < STAND_IN_HEALTH;
        let is_meaningful = |total: &&Foreseen| !self.live.is_unaimed || is_base(total) || !reads_target(amount);
        let total = self.previewed(amount).filter(is_meaningful).map(|total| total.value(None));
        let rest = |id: &str| Message::new(format!("amount-{id}{}", if total.is_some() { "-live" } else { "" }));
        let each = |message: Message, (factor, counted): &(Number, Site<'_>)| {
            let size = Number::max(*factor, -*factor);
            message.with("factor", size).with("less", *factor < Number::ZERO).with("each", words(counted))
        };
        let (printed, rest) = match (&sum, &per_each) {
            (Some((base, ..)), Some(per)) => (*base, each(rest("plus-each"), per)),
            (Some((base, sign, other)), None) if *sign == Number::ONE && !self.is_operation_or_share(other) => {
                (*base, rest("plus").with("base", *base).with("rest", self.operand(other)))
            }
            (None, Some(per)) if per.0 > Number::ZERO => (per.0, each(rest("each"), per)),
            _ => {
                let with_total = total.map(|total| Message::new("amount-total").with("total", total));
                return Quantity { leading: with_total.into_iter().fold(words(amount), Value::within), rest: None };
            }
        };
        Quantity { leading: total.unwrap_or_else(|| printed.into()), rest: Some(rest) }
    }

    fn is_operation_or_share(self, site: &Site<'_>) -> bool {
        matches!(site.json().kind(), Some("add" | "subtract" | "multiply" | "divide"))
    }

    /// The known base of a sum or a difference, the sign of the rest, and that rest.
    fn base_and_rest<'a>(self, amount: &Site<'a>) -> Option<(Number, Number, Site<'a>)> {
        match amount.json().kind()? {
            "add" => self.split(amount).map(|(base, rest)| (base, Number::ONE, rest)),
            "subtract" => Some((self.fixed(&amount.field("left")?)?, -Number::ONE, amount.field("right")?)),
            _ => None,
        }
    }

    /// For a number that reads as “2 for each Burn on the target”, the 2 and what is counted.
    fn per_each<'a>(self, amount: &Site<'a>) -> Option<(Number, Site<'a>)> {
        let (factor, counted) = match amount.json().kind()? {
            "multiply" => self.split(amount)?,
            _ => (Number::ONE, amount.clone()),
        };
        let record = counted.record()?;
        let has_words = record.each.is_some() || Language::knows(&format!("{}-each", record.id));
        // “For each time” would misstate a total, and “0.5 for each” is no way to say half.
        let is_count = factor.as_whole().is_some() && counted.json().text("measure") != Some("total");
        (has_words && is_count && self.fixed(&counted).is_none()).then_some((factor, counted))
    }
}
