//! Words for what has no message: the nodes and events of a host's package, the rows that only designers read, and
//! what a designer has worded.
//!
//! These have [`Template`]s, which are in one language. Their values are messages all the same.

use super::phraser::Phraser;
use super::row::procedure_sentence;
use crate::analysis::{Hook, Site, Voice};
use crate::declare::{Piece, Record, Template};
use crate::language::{ENGLISH, Language, Message, Text, Value};

/// Fills a template with `values`, which gives the value of each name. `language` picks among forms.
pub fn fill(template: &Template, language: Language<'_>, values: &impl Fn(&str) -> Value) -> Value {
    Value::run(template.0.iter().map(|piece| match piece {
        Piece::Words(words) => words.into(),
        Piece::Keyword(word) => Text::keyword(word).into(),
        Piece::Field { name, possessive: true } => Message::of("possessive", values(name)).into(),
        Piece::Field { name, possessive: false } => values(name),
        Piece::Form { field, forms } => {
            let value = values(field);
            let is_one = value.has_key("one") || value.has_key("yes");
            language.form_for(value.as_number().or(is_one.then(|| 1.into())), forms).into()
        }
        Piece::Optional { inner, .. } => {
            let is_set = inner.fields().iter().any(|name| *name != "as" && !values(name).has_key("default"));
            if is_set { fill(inner, language, values) } else { Value::unset() }
        }
        Piece::Quantity(inner) => {
            let amount = inner.fields().first().map(|name| values(name));
            let unit = fill(&Template(inner.0.iter().skip(1).cloned().collect()), language, values);
            Message::of("quantity", amount).with("unit", unit).into()
        }
    }))
}

impl Phraser<'_> {
    pub(super) fn by_templates(self, site: &Site<'_>, record: &Record) -> Value {
        if let Some((template, arguments)) = procedure_sentence(site) {
            return self.filled(&template, self.language(site), &arguments);
        }
        let english = Language::built_in(ENGLISH);
        let wording = record.wordings.iter().find(|wording| self.meets(site, &wording.conditions));
        let whole =
            Message::of("as-written", self.filled(wording.map_or(&record.sentence, |it| &it.template), english, site));
        let Some(each) = &record.each else { return whole.into() };
        let [one, many] = ["one", "other"].map(|count| {
            fill(each, english, &|name| {
                if name == Template::COUNT { Value::key(count) } else { self.field(site, name) }
            })
        });
        whole.with("one", one).with("many", many).with_each("as-written-each").into()
    }

    fn filled(self, template: &Template, language: Language<'_>, site: &Site<'_>) -> Value {
        // A field may be named several times, and its rows must be put only once.
        let values: Vec<_> = template
            .fields()
            .into_iter()
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .map(|name| (name, self.field(site, name)))
            .collect();
        fill(template, language, &|name| {
            values.iter().find(|(own, _)| *own == name).map(|(_, value)| value.clone()).into()
        })
    }

    fn field(self, site: &Site<'_>, name: &str) -> Value {
        site.nested_field(name).map_or_else(|| Value::from("…").keyed("default"), |field| self.argument(site, &field))
    }
}

/// An event or a value of a package, from its declared words.
pub fn hook(hook: &Hook, who: Value, what: Value) -> Value {
    let filled = |words: &str| {
        let values = |name: &str| if name == "who" { who.clone() } else { what.clone() };
        fill(&Template::parse(words), Language::built_in(ENGLISH), &values)
    };
    match (hook.event, hook.value) {
        (Some(event), _) if hook.has.subject => Message::new("event-declared")
            .with("who", who.clone())
            .with("plain", filled(event.phrase))
            .with("present", filled(&conjugate(event.phrase, !who.has_key("you"))))
            .into(),
        (event, value) => {
            filled(event.map(|event| event.phrase).or(value.map(|value| value.clause)).unwrap_or_default())
        }
    }
}

/// An event's declared phrase, such as “be hit”, after “you” or, for `third_person`, after “an enemy”.
pub(super) fn conjugate(phrase: &str, third_person: bool) -> String {
    let (verb, rest) = phrase.split_at(phrase.find(' ').unwrap_or(phrase.len()));
    let verb = match (verb, third_person) {
        ("be", true) => "is".into(),
        ("be", false) => "are".into(),
        ("have", true) => "has".into(),
        (_, true) if verb.ends_with(['s', 'h', 'x', 'o']) => format!("{verb}es"),
        (_, true) if verb.ends_with("ly") => format!("{}ies", verb.trim_end_matches('y')),
        (_, true) => format!("{verb}s"),
        _ => verb.into(),
    };
    verb + rest
}

/// The label of a choice that speaks to the player, as its chip reads for a status's bearer or for an enemy.
pub(super) fn voiced(label: &str, voice: Voice) -> &str {
    match (label, voice) {
        ("you", Voice::Bearer) => "the bearer",
        ("you", Voice::Enemy) => "this enemy",
        ("an enemy", Voice::Bearer | Voice::Enemy) => "an opponent",
        ("anyone on your side", Voice::Bearer | Voice::Enemy) => "anyone on its side",
        ("the start of your turn", Voice::Bearer | Voice::Enemy) => "the start of its turn",
        ("the end of your turn", Voice::Bearer | Voice::Enemy) => "the end of its turn",
        _ => label,
    }
}
