//! Lists of rows as sentences, and as parts of one.
//!
//! A row that has rows of its own, such as an If, is *open*: a reader takes all that follows in the sentence to be
//! inside it. So that no step seems to belong where it does not, an open row that is not the last of its list is
//! closed. In the outermost list of a sentence a semicolon does that, and anywhere deeper it stands in brackets.

use std::collections::HashMap;

use super::Live;
use super::phraser::Phraser;
use crate::analysis::Site;
use crate::declare::{Family, Record, Shape};
use crate::document::Json;
use crate::language::{Language, Message, Text, Value};
use crate::number::Number;

/// A procedure may call itself, so spelling one out has to stop somewhere.
const DEEPEST_CALL: u8 = 2;

/// The words for one row, or for a few that are said as one.
pub(super) struct Clause {
    pub value: Value,
    pub is_open: bool,
}

impl Phraser<'_> {
    /// One row or a list of them, each as a sentence.
    pub fn sentences(self, site: &Site<'_>) -> Text {
        let is_rows = matches!(site.shape, Shape::List(_));
        let clauses = self.clauses(if is_rows { site.children() } else { vec![site.clone()] });
        self.language(site).sentences(clauses.into_iter().map(|clause| clause.value))
    }

    /// A list of rows within a sentence. If it `is_followed` by more of the row that holds it, its last row is closed too.
    pub(super) fn inline(self, list: &Site<'_>, is_followed: bool) -> Value {
        let family = list.shape.row_family();
        // What follows a rule can only be a rule, so a lone one leaves the semicolon to its steps.
        let is_lone_rule = family == Some(Family::Rule) && list.json().items().len() == 1;
        let inner = Self { nesting: self.nesting.saturating_add((!is_lone_rule).into()), stand_in: None, ..self };
        let clauses = inner.clauses(list.children());
        let Some(last) = clauses.len().checked_sub(1) else {
            return Value::from(Message::new("do-nothing")).keyed("default");
        };
        let has_semicolons = family.is_none() || self.nesting == 0 && clauses.iter().any(|clause| clause.is_open);
        let joint = match family {
            None => "joint-options",
            _ if !has_semicolons => "joint-steps",
            Some(Family::Rule) => "joint-rules",
            Some(_) => "joint-then",
        };
        let closed = |(index, Clause { value, is_open }): (usize, Clause)| {
            let is_closed = if index == last { is_followed } else { !has_semicolons };
            if is_open && is_closed { bracketed(value) } else { value }
        };
        Value::list(joint, clauses.into_iter().enumerate().map(closed))
    }

    fn clauses(self, rows: Vec<Site<'_>>) -> Vec<Clause> {
        let rows: Vec<_> = rows.into_iter().filter(|row| !row.is_left_out() && !self.leaves_out(row)).collect();
        let mut uses = HashMap::new();
        if self.for_players && rows.iter().any(|row| row.json().get("as").is_some()) {
            rows.iter().for_each(|row| count_names(row.json(), &mut uses));
        }
        let (mut clauses, mut rest) = (Vec::new(), &rows[..]);
        while let Some(row) = rest.first() {
            let named_once = row.json().text("as").filter(|name| uses.get(name) == Some(&1));
            let merged = named_once.zip(rest.get(1)).and_then(|(name, next)| self.with_name_put_in(row, name, next));
            let (count, said) = match merged.map(|value| (2, value)).or_else(|| self.aiming(rest)) {
                Some((count, value)) => (count, vec![Clause { value, is_open: false }]),
                None => self.repeated(rest).unwrap_or_else(|| (1, self.row(row))),
            };
            clauses.extend(said);
            rest = &rest[count..];
        }
        clauses
    }

    fn row(self, row: &Site<'_>) -> Vec<Clause> {
        match row.json().kind().filter(|_| self.for_players) {
            Some("sequence") if let Some(steps) = row.field("program") => self.clauses(steps.children()),
            Some("call") if let Some(steps) = spelled_out(row).filter(|_| self.calls < DEEPEST_CALL) => {
                Self { calls: self.calls + 1, ..self }.clauses(steps.children())
            }
            Some("run_parts") if !self.live.parts.is_empty() => {
                let live = Live { parts: Vec::new(), ..self.live.clone() };
                let parts = self.live.parts.iter().filter_map(|part| row.document_root().at(part));
                parts.map(|part| Clause { value: super::entry_text(&part, &live).into(), is_open: false }).collect()
            }
            _ => vec![Clause { value: self.value(row), is_open: is_open(row) }],
        }
    }

    /// Says at once the steps at the head of `rows` that are alike, if there is a message for several of them.
    fn repeated(self, rows: &[Site<'_>]) -> Option<(usize, Vec<Clause>)> {
        let first = rows.first()?;
        let id = format!("{}-repeated", first.json().kind()?);
        let alike = rows.iter().take_while(|row| Language::knows(&id) && row.json() == first.json()).count();
        let value = (alike > 1).then(|| self.with_fields(Message::new(id), first).with("count", alike))?.into();
        Some((alike, vec![Clause { value, is_open: false }]))
    }

    /// Whether players are not told of a row.
    pub(super) fn leaves_out(self, row: &Site<'_>) -> bool {
        self.for_players && row.record().is_some_and(|record| self.is_aside(row, &record))
    }

    /// Whether this is an aside such as a spoken line, or a trigger or a step of flow that holds nothing else.
    fn is_aside(self, row: &Site<'_>, record: &Record) -> bool {
        if record.is_aside || self.variant(row, record) == Some("unsaid") {
            return true;
        }
        let only_runs_rows = record.category == "Flow" || matches!(&*record.id, "trigger" | "interceptor" | "outcome");
        only_runs_rows && {
            let bodies = row.children().into_iter().filter(|field| field.shape.is_tree());
            let mut rows = bodies.flat_map(|body| body.children()).filter(|row| !row.is_left_out()).peekable();
            rows.peek().is_some() && rows.all(|row| self.leaves_out(&row))
        }
    }

    /// The outcomes of a step “At random”, with their odds where those are not even.
    pub(super) fn outcomes(self, list: &Site<'_>) -> Value {
        let outcomes: Vec<_> = list.children().into_iter().filter(|row| !row.is_left_out()).collect();
        let weights: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.field("weight")).collect();
        let fixed: Option<Vec<_>> = weights.iter().map(|weight| self.fixed(weight)).collect();
        let is_even = fixed.as_ref().is_some_and(|all| all.iter().all(|weight| *weight == all[0]));
        let total = fixed.map(|all| all.into_iter().fold(Number::ZERO, |sum, weight| sum + weight));
        let inner = Self { nesting: self.nesting.saturating_add(1), ..self };
        let outcome = |(outcome, weight): (&Site<'_>, &Site<'_>)| {
            let message = inner.with_fields(Message::new("outcome"), outcome);
            let share = self.fixed(weight).zip(total).and_then(|(own, total)| (own * 100.into()).checked_div(total));
            match (share.and_then(Number::as_whole), total) {
                _ if is_even => message,
                (Some(percent), _) => message.called("outcome-percent").with("percent", percent),
                (_, Some(total)) => message.called("outcome-odds").with("total", total),
                _ => message.called("outcome-weighted"),
            }
            .into()
        };
        Value::list("joint-options", outcomes.iter().zip(&weights).map(outcome))
    }
}

pub(super) fn bracketed(value: Value) -> Value {
    value.within(Message::new("bracketed"))
}

pub(super) fn is_open(row: &Site<'_>) -> bool {
    row.record().is_some_and(|record| {
        record.family.is_some_and(Family::is_row)
            && (record.family == Some(Family::Rule) || record.fields.iter().any(|field| field.shape.is_tree()))
    })
}

/// The name that a node uses, if it uses one.
pub(super) fn name_used(node: &Json) -> Option<&str> {
    match node.kind()? {
        "named" | "named_things" | "named_entry" => node.text("name"),
        "result" | "killed" => node.text("of"),
        _ => None,
    }
}

pub(super) fn count_names<'j>(value: &'j Json, uses: &mut HashMap<&'j str, usize>) {
    if let Some(name) = name_used(value) {
        *uses.entry(name).or_default() += 1;
    }
    for inner in value.items().iter().chain(value.fields().map(|(_, field)| field)) {
        count_names(inner, uses);
    }
}

/// A value with what these names stand for in place of their uses.
pub(super) fn substituted(value: &Json, meanings: &Json) -> Json {
    match (name_used(value).and_then(|name| meanings.get(name)), value) {
        (Some(meaning), _) => meaning.clone(),
        (None, Json::Array(items)) => Json::array(items.iter().map(|item| substituted(item, meanings))),
        (None, Json::Object(_)) => {
            Json::object(value.fields().map(|(name, field)| (name.clone(), substituted(field, meanings))))
        }
        (None, other) => other.clone(),
    }
}

/// For a call of a procedure that has no sentence: its steps, with the arguments in place of its parameters.
fn spelled_out<'a>(call: &Site<'a>) -> Option<Site<'a>> {
    let is_unworded = |procedure: &Json| procedure.text("sentence").is_none_or(|sentence| sentence.trim().is_empty());
    let (_, procedure) = call.procedure().filter(|(_, procedure)| is_unworded(procedure))?;
    let steps = substituted(procedure.get("program")?, call.field("with")?.json());
    Some(Site { shape: Shape::List(call.shape.clone().into()), ..call.with_value(steps) })
}
