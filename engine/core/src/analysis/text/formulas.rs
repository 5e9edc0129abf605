//! Numbers, conditions and lists of things as messages, with the brackets that keep each reading apart.

use super::names::head_noun;
use super::phraser::{Phraser, noun_of, term};
use super::programs::bracketed;
use crate::analysis::{Site, Voice, entry_name, formula};
use crate::declare::{Family, Record, Shape, ThingClass};
use crate::document::{Json, Section};
use crate::language::{Language, Message, Noun, Value};
use crate::number::Number;

/// Each comparison with the one that holds when it does not.
const OPPOSITES: [(&str, &str); 3] = [("at_least", "less_than"), ("at_most", "more_than"), ("exactly", "not")];
/// A formula in one of these fields ends its clause or has words around it that set it apart.
const SET_APART: [&str; 7] = ["amount", "by", "health", "value", "x", "times", "price"];

fn family(site: &Site<'_>) -> Option<Family> {
    if let Shape::Node(slot) = site.shape { Some(slot.family) } else { None }
}

/// Whether a condition says something of “it”, and so can follow “that”.
pub(super) fn is_about_it(site: &Site<'_>) -> bool {
    let holds_of = |name| site.field(name).is_some_and(|inner| is_about_it(&inner));
    match site.json().kind() {
        Some("not") => {
            holds_of("condition") && !matches!(site.json().get("condition").and_then(Json::kind), Some("and" | "or"))
        }
        Some("and" | "or") => holds_of("left") && holds_of("right"),
        Some("has_tag" | "has_status" | "alive" | "can_upgrade" | "can_play" | "in_pile" | "intends") => {
            let mut others = site.json().fields().filter(|(name, _)| &***name != "of");
            site.json().get("of").and_then(Json::kind) == Some("it") && others.all(|(_, it)| it.as_object().is_none())
        }
        _ => false,
    }
}

impl Phraser<'_> {
    /// Whether a value has a formula or a condition inside it, and so has no clear end.
    fn is_compound(self, site: &Site<'_>) -> bool {
        let is_part = |inner: &Site<'_>| match family(inner) {
            Some(Family::Number) => family(site) == Some(Family::Number) || self.fixed(inner).is_none(),
            Some(Family::Condition) => true,
            _ => self.is_compound(inner),
        };
        self.fixed(site).is_none() && site.children().iter().any(|inner| inner.value.is_some() && is_part(inner))
    }

    /// “half of” and “15% of”, which players read in place of some products and quotients.
    pub(super) fn share<'a>(self, site: &Site<'a>) -> Option<(Number, Site<'a>)> {
        let (left, right) = site.field("left").zip(site.field("right")).filter(|_| self.for_players)?;
        let (share, of) = match (site.json().kind()?, self.fixed(&left), self.fixed(&right)) {
            ("multiply", None, Some(factor)) => (factor, left),
            ("multiply", Some(factor), None) => (factor, right),
            ("divide", None, Some(by)) => {
                let product = self.split(&left).filter(|_| left.json().kind() == Some("multiply"));
                let (factor, of) = product.unwrap_or((Number::ONE, left));
                (factor.checked_div(by)?, of)
            }
            _ => return None,
        };
        let percent = share * 100.into();
        percent.as_whole().filter(|percent| (1..100).contains(percent)).map(|_| (percent, of))
    }

    /// The known operand of a sum or product, and the other one.
    pub(super) fn split<'a>(self, operation: &Site<'a>) -> Option<(Number, Site<'a>)> {
        let (left, right) = (operation.field("left")?, operation.field("right")?);
        self.fixed(&left).map(|known| (known, right.clone())).or_else(|| Some((self.fixed(&right)?, left)))
    }

    fn is_operation(self, site: &Site<'_>) -> bool {
        matches!(site.json().kind(), Some("add" | "subtract" | "multiply" | "divide")) && self.share(site).is_none()
    }

    pub(super) fn operand(self, site: &Site<'_>) -> Value {
        if self.is_compound(site) { bracketed(self.value(site)) } else { self.value(site) }
    }

    fn needs_brackets(self, holder: &Site<'_>, field: &Site<'_>) -> bool {
        let (outer, inner, name) = (holder.json().kind(), field.json().kind(), field.path.field().unwrap_or_default());
        let is_joined = |kind| matches!(kind, Some("and" | "or"));
        match (family(holder), family(field)) {
            _ if inner.is_none() || self.fixed(field).is_some() || self.placeholder(field).is_some() => false,
            (_, Some(Family::Number)) if self.is_operation(holder) && self.is_operation(field) => {
                formula::operator_of(holder).is_some_and(|operator| formula::needs_brackets(operator, field))
            }
            (_, Some(Family::Number)) if outer == Some("compare") => {
                inner == Some("either") || !self.is_operation(field) && name == "left" && self.has_condition(field)
            }
            (Some(Family::Number | Family::Condition), Some(Family::Number)) => self.is_compound(field),
            (_, Some(Family::Number)) => !SET_APART.contains(&name) && !matches!(inner, Some("x" | "random" | "named")),
            (Some(Family::Condition), Some(Family::Condition)) if is_joined(outer) => {
                if is_joined(inner) {
                    inner != outer
                } else {
                    name == "left" && self.has_condition(field)
                }
            }
            (Some(Family::Condition | Family::Number | Family::Things), Some(Family::Condition)) => {
                is_joined(inner) && !(name == "where" && is_about_it(field))
            }
            (Some(Family::Things), Some(Family::Things)) => name != "from" && self.is_compound(field),
            _ => false,
        }
    }

    /// Whether a value ends in a condition, which more conditions could seem to go on with.
    fn has_condition(self, site: &Site<'_>) -> bool {
        let is_plain_not = site.json().kind() == Some("not");
        site.children()
            .iter()
            .filter(|inner| inner.json().as_object().is_some())
            .any(|inner| family(inner) == Some(Family::Condition) && !is_plain_not || self.has_condition(inner))
    }

    /// One field of the record at `holder`.
    pub(super) fn argument(self, holder: &Site<'_>, field: &Site<'_>) -> Value {
        let name = field.path.field().unwrap_or_default();
        let is_relative = match name {
            "where" => is_about_it(field) && (self.for_players || holder.json().kind() != Some("filter")),
            _ => self.is_relative,
        };
        let value = match (&field.shape, holder.json().kind()) {
            (Shape::List(_), Some("at_random")) => self.outcomes(field),
            (Shape::List(_), _) if field.shape.is_tree() => {
                let is_followed = name == "then" && holder.json().get("else").is_some_and(|it| !it.items().is_empty());
                // An option is followed by the next, and only its own list can end in “or”.
                let offers_more =
                    || field.json().items().last().is_some_and(|it| it.get("options").or(it.get("outcomes")).is_some());
                self.inline(field, is_followed || family(holder).is_none() && offers_more())
            }
            (Shape::Reference(target), _) if target.section == Section::Pools && name == "pool" => pool(field),
            _ => Self { is_relative, ..self }.value(field),
        };
        let value = value.keyed_if(name == "where" && is_relative, "relative");
        if self.needs_brackets(holder, field) { bracketed(value) } else { value }
    }

    /// The message of a number, a condition, some things or an entry that is worked out.
    pub(super) fn formula(self, site: &Site<'_>, record: &Record) -> Value {
        if let Some((percent, of)) = self.share(site) {
            let message = Message::of("share", self.operand(&of)).with("percent", percent);
            return Value::from(message).keyed("share");
        }
        if record.id == "not"
            && let Some(negated) = site.field("condition").and_then(|inner| self.negated(&inner))
        {
            return negated;
        }
        let mut message = self.referring(site, self.message(site, record));
        if let Some(hook) = site.scope_hook() {
            message = message.with("happening", self.happening(site, &hook));
        }
        if let Some(section) = site.scope.sought.filter(|_| record.family == Some(Family::Entry)) {
            message = message.with("noun", super::rules::section_term(site, section));
        }
        if record.id == formula::PLACE_OF
            && let Some(of) = site.field("of")
        {
            return self.own_value(&of);
        }
        let each = format!("{}-each", record.id);
        let is_counted = Language::knows(&each) && self.variant(site, record) != Some("rest");
        match record.family {
            Some(Family::Things) => self.things(site, message, is_counted.then_some(each)),
            _ if is_counted => Value::from(message.with_each(each)).keyed("counted"),
            _ => Value::from(message).keyed_if(matches!(&*record.id, "x" | "random"), "plain"),
        }
    }

    fn things(self, site: &Site<'_>, mut message: Message, each: Option<String>) -> Value {
        let kind = site.json().kind();
        message = self.best(site).unwrap_or(message);
        if kind == Some("event_source") {
            let source = site.scope.hook.and_then(|hook| hook.has.source).unwrap_or("the source");
            message = message.with("role", Value::from(source).keyed(source.replace(' ', "_")));
        }
        // A card counts as having left the hand while its own requirement is read.
        let is_usual = |name| site.field(name).is_some_and(|field| field.is_default());
        let is_other = site.path.keys().contains(&"requires".into()) && is_usual("of") && is_usual("pile");
        let is_pronoun = kind == Some("me") && site.scope.voice == Voice::Enemy && self.for_players;
        // The pronoun of an enemy has the gender of its name.
        let own_name = site
            .path
            .section()
            .zip(site.path.field_at(1))
            .filter(|_| is_pronoun)
            .map(|(section, id)| noun_of(site, section, id));
        let message = message.with("noun", own_name.unwrap_or_else(|| head_noun(site))).with("other", is_other);
        let is_counted = each.is_some();
        let message = match each {
            Some(each) => message.with_each(each),
            None => message.clone().with("whole", message).with_each("one-of"),
        };
        let agreement = match kind {
            Some("it") if self.is_relative => "unsaid",
            Some("me") if site.scope.voice == Voice::Player => "you",
            _ if site.things_type().is_some_and(|things| things.many) => "other",
            _ => "one",
        };

        // What has parts of its own is too long to stand before what it owns.
        let is_long = site.json().fields().any(|(_, field)| field.as_object().is_some())
            || kind == Some("this") && matches!(site.scope.this, ThingClass::Any | ThingClass::Fighter);
        Value::from(message)
            .keyed(agreement)
            .keyed_if(is_pronoun, "pronoun")
            .keyed_if(is_counted, "counted")
            .keyed_if(is_long, "long")
    }

    /// “the enemy with the lowest Health”, for the first of some things that are sorted by a number of their own.
    fn best(self, first: &Site<'_>) -> Option<Message> {
        let is_first = first.json().kind() == Some("first")
            && self.for_players
            && !first.json().flag("last")
            && self.fixed(&first.field("count")?) == Some(Number::ONE);
        let sorted = first.field("from").filter(|from| is_first && from.json().kind() == Some("sorted"))?;
        let by = sorted.field("by").filter(|by| by.json().get("of").and_then(Json::kind) == Some("it"))?;
        let measure = match by.json().kind()? {
            "resource" => self.value(&by.field("resource")?),
            "status_stacks" => self.value(&by.field("status")?),
            "variable" => self.value(&by.field("variable")?),
            "cost" => term("cost"),
            "offer_number" if by.field("part")?.json().as_str() == Some("price") => term("price"),
            _ => return None,
        };
        let among = Some(self.value(&sorted.field("from")?)).filter(|among| among.has_key("counted"))?;
        Some(
            Message::new("first-best")
                .with("among", among)
                .with("order", self.value(&sorted.field("order")?))
                .with("measure", measure),
        )
    }

    /// The opposite of a condition, if that can be said without “it is not so that”.
    fn negated(self, condition: &Site<'_>) -> Option<Value> {
        let record = condition.record().filter(|record| self.has_message(record))?;
        match &*record.id {
            "not" => Some(self.value(&condition.field("condition")?)),
            "and" | "or" | "all" | "chance" => None,
            "compare" => {
                let is = condition.field("is")?;
                let pairs = OPPOSITES.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
                let (_, opposite) = pairs.into_iter().find(|(own, _)| is.json().as_str() == Some(own))?;
                Some(self.value(&condition.with_value(condition.json().clone().with("is", opposite.into()))))
            }
            _ => Some(self.referring(condition, self.message(condition, &record)).with("negated", true).into()),
        }
    }
}

/// A pool, which says itself as what it calls one of its things.
fn pool(reference: &Site<'_>) -> Value {
    let id = reference.json().as_str().unwrap_or_default();
    let Some(pool) = reference.entry(Section::Pools, id) else { return noun_of(reference, Section::Pools, id) };
    let holds = pool.text("holds").unwrap_or("cards");
    let noun = match pool.text("noun").filter(|noun| !noun.trim().is_empty()) {
        Some(noun) => Noun::new(noun, pool, None).into(),
        None => term(holds.trim_end_matches('s')),
    };
    // Of two pools that have no word of their own, neither may pass for the other.
    let others = reference.root.section(Section::Pools).into_iter().flat_map(Json::fields);
    let mut namesakes = others
        .filter(|(_, other)| (other.text("holds"), other.text("noun")) == (pool.text("holds"), pool.text("noun")));
    let is_first = namesakes.next().is_some_and(|(first, _)| **first == *id);
    let name = (!is_first).then(|| entry_name(pool, id));
    Message::new("pool").with("noun", noun).with("name", name).into()
}
