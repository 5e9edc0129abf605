//! Renders a value by the patterns of Fluent messages.

use fluent_syntax::ast::{CallArguments, Expression, InlineExpression, Pattern, PatternElement, VariantKey};
use fluent_syntax::unicode::unescape_unicode_to_string;

use super::catalog::helper_id;
use super::value::{Content, Name};
use super::{Language, Message, Noun, SpanStyle, Text, Value, guessing, plurals};
use crate::number::Number;

/// Any other function is a helper of the language.
pub(super) const FUNCTIONS: [&str; 7] = ["FORM", "HEAD", "ONLY", "PART", "KEYWORD", "ORDINAL", "CAPITAL"];

/// A game's messages may call each other in a circle, or double at each step. Past these bounds, the rest is “…”.
const MOST_DEPTH: u32 = 400;
const MOST_STEPS: u32 = 400_000;
const MOST_BYTES: usize = 1 << 22;

const PLURAL_CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
const GENDERS: [&str; 4] = ["masculine", "feminine", "neuter", "common"];
/// A message with such an id is a noun, whose attributes are its forms.
const TERM: &str = "term-";

type Arguments = [(Name, Value)];

/// The variables of a pattern. A helper sees those of its caller too.
#[derive(Clone, Copy, Default)]
struct Frame<'f> {
    own: &'f Arguments,
    /// The form in which the message has been asked for, such as its case.
    asked: &'f Arguments,
    caller: Option<&'f Frame<'f>>,
}

impl<'f> Frame<'f> {
    fn frames(&'f self) -> impl Iterator<Item = &'f Frame<'f>> {
        std::iter::successors(Some(self), |frame| frame.caller)
    }

    fn get(&'f self, name: &str) -> Option<&'f Value> {
        self.frames().find_map(|frame| find(frame.own, name).or_else(|| find(frame.asked, name)))
    }
}

fn find<'v>(arguments: &'v Arguments, name: &str) -> Option<&'v Value> {
    arguments.iter().find(|(own, _)| own == name).map(|(_, value)| value)
}

pub struct Resolver<'a> {
    language: Language<'a>,
    depth: u32,
    steps: u32,
    bytes: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(language: Language<'a>) -> Self {
        Self { language, depth: 0, steps: 0, bytes: 0 }
    }

    pub fn render(&mut self, value: &Value) -> Text {
        self.rendered(value, &[])
    }

    fn rendered(&mut self, value: &Value, asked: &Arguments) -> Text {
        let mut out = Text::default();
        self.value(value, asked, &mut out);
        out
    }

    fn push(&mut self, words: &str, style: SpanStyle, noun: Option<&Noun>, out: &mut Text) {
        self.bytes += words.len();
        out.push(words, style, noun.and_then(|noun| noun.entry.as_ref()));
    }

    fn value(&mut self, value: &Value, asked: &Arguments, out: &mut Text) {
        match &value.content {
            Content::Nothing => {}
            Content::Number(number, style) => self.number(*number, *style, out),
            Content::Ordinal(number) => self.number(*number, SpanStyle::Number, out),
            Content::Text(_) if self.bytes > MOST_BYTES => out.words("…"),
            Content::Text(text) => {
                self.bytes += text.spans().iter().map(|span| span.text.len() + 1).sum::<usize>();
                out.append(Text::clone(text));
            }
            Content::Noun(noun) => self.noun(noun, asked, out),
            Content::Message(message) if message.id.starts_with(TERM) => {
                let noun = self.term(&message.id);
                self.noun(&noun, asked, out);
            }
            Content::Message(message) => {
                let is_each = find(asked, "form").is_some_and(|form| form.has_key("one") || form.has_key("many"));
                let id = message.each.as_ref().filter(|_| is_each).unwrap_or(&message.id);
                self.message(id, None, Frame { own: &message.arguments, asked, caller: None }, out);
            }
            Content::List(joint, items) => self.list(*joint, items, asked, out),
        }
    }

    fn number(&mut self, number: Number, style: SpanStyle, out: &mut Text) {
        let digits = number.to_string();
        let digits = if digits.contains('.') { digits.replace('.', &self.table("decimal-mark")) } else { digits };
        self.push(&digits, style, None, out);
    }

    /// Each item but the last is told that it is `$listed` `within`.
    fn list(&mut self, joint: Option<&str>, items: &[Value], asked: &Arguments, out: &mut Text) {
        let place = |key| [(Name::from("listed"), Value::key(key))];
        let within: Vec<_> = place("within").into_iter().chain(asked.iter().cloned()).collect();
        for (index, item) in items.iter().enumerate() {
            let is_last = index + 1 == items.len();
            if let Some(joint) = joint.filter(|_| index > 0) {
                let own = place(if is_last { "last" } else { "within" });
                self.message(joint, None, Frame { own: &own, ..Frame::default() }, out);
            }
            self.value(item, if is_last || joint.is_none() { asked } else { &within }, out);
        }
    }

    fn message(&mut self, id: &str, attribute: Option<&str>, frame: Frame<'_>, out: &mut Text) {
        let Some(definition) = self.language.find(id) else { return out.words(&format!("{{{id}}}")) };
        let named = |name| definition.attributes.iter().find(|it| it.id.name == name).map(|it| &it.value);
        if let Some(pattern) = attribute.map_or(Some(&definition.pattern), named) {
            self.pattern(pattern, &frame, out);
        }
    }

    /// A message with no arguments, as plain words.
    fn table(&mut self, id: &str) -> String {
        self.render(&Message::new(id.to_owned()).into()).to_string()
    }

    fn term(&mut self, id: &str) -> Noun {
        let Some(definition) = self.language.find(id) else { return Noun { name: id.into(), ..Noun::default() } };
        let mut words = |attribute: Option<&str>| {
            let mut out = Text::default();
            self.message(id, attribute, Frame::default(), &mut out);
            out.to_string()
        };
        let forms = definition.attributes.iter().map(|it| (it.id.name.clone(), words(Some(&it.id.name)))).collect();
        Noun { forms, name: words(None), entry: None }
    }

    fn noun(&mut self, noun: &Noun, asked: &Arguments, out: &mut Text) {
        let is_plural = find(asked, "form").is_some_and(|form| form.has_key("many"));
        let case = find(asked, "case").map(|case| self.render(case).to_string());
        let declined =
            case.as_ref().and_then(|case| noun.form(&if is_plural { format!("plural-{case}") } else { case.clone() }));
        let mut words = match declined.or(noun.form("plural").filter(|_| is_plural)) {
            Some(given) => given.into(),
            None if is_plural => guessing::inflected(&self.table("guess-plural"), &noun.name),
            None => noun.name.clone(),
        };
        let table = match (case.as_deref().filter(|_| declined.is_none()), is_plural) {
            (Some("dative"), true) => Some("guess-plural-dative"),
            (Some("genitive"), false) if self.gender(&noun.clone().into()).as_deref() != Some("feminine") => {
                Some("guess-genitive")
            }
            _ => None,
        };
        if let Some(table) = table {
            words = guessing::inflected(&self.table(table), &words);
        }
        let style = if noun.entry.is_some() { SpanStyle::Keyword } else { SpanStyle::Plain };
        self.push(&words, style, Some(noun), out);
    }

    fn pattern(&mut self, pattern: &Pattern<String>, frame: &Frame<'_>, out: &mut Text) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.push(value, SpanStyle::Plain, None, out),
                PatternElement::Placeable { expression } => self.expression(expression, frame, out),
            }
        }
    }

    /// Does some work one level deeper. `None` if a bound has been passed.
    fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.steps += 1;
        if self.depth >= MOST_DEPTH || self.steps > MOST_STEPS || self.bytes > MOST_BYTES {
            return None;
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        Some(result)
    }

    fn expression(&mut self, expression: &Expression<String>, frame: &Frame<'_>, out: &mut Text) {
        if self.deeper(|resolver| resolver.write(expression, frame, out)).is_none() {
            out.words("…");
        }
    }

    fn inline(&mut self, inline: &InlineExpression<String>, frame: &Frame<'_>) -> Value {
        self.deeper(|resolver| resolver.evaluate(inline, frame)).unwrap_or_else(|| "…".into())
    }

    fn write(&mut self, expression: &Expression<String>, frame: &Frame<'_>, out: &mut Text) {
        match expression {
            Expression::Inline(InlineExpression::VariableReference { id }) => match frame.get(&id.name) {
                Some(value) => self.value(value, &[], out),
                None => out.words(&format!("{{${}}}", id.name)),
            },
            Expression::Inline(inline) => {
                let value = self.inline(inline, frame);
                self.value(&value, &[], out);
            }
            Expression::Select { selector, variants } => {
                let selector = self.inline(selector, frame);
                let fitting = variants.iter().filter(|it| !it.default).find(|it| self.fits(&selector, &it.key));
                if let Some(variant) = fitting.or_else(|| variants.iter().find(|variant| variant.default)) {
                    self.pattern(&variant.value, frame, out);
                }
            }
        }
    }

    fn fits(&mut self, value: &Value, key: &VariantKey<String>) -> bool {
        let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) = key;
        let is_category = |number, is_ordinal| {
            PLURAL_CATEGORIES.contains(&&**key) && plurals::category(self.language.code, number, is_ordinal) == key
        };
        match &value.content {
            _ if value.has_key(key) => true,
            Content::Number(number, _) if key == "negative" => *number < Number::ZERO,
            Content::Number(number, _) => key.parse() == Ok(*number) || key == "plain" || is_category(*number, false),
            Content::Ordinal(number) => key.parse() == Ok(*number) || key == "plain" || is_category(*number, true),
            _ if key == "vowel" => self.onset(value).as_deref() == Some(key),
            _ if GENDERS.contains(&&**key) => self.gender(value).as_deref() == Some(key),
            _ => false,
        }
    }

    /// The noun that a value is, or that it has as its head.
    fn noun_of(&mut self, value: &Value) -> Option<Noun> {
        match &value.content {
            Content::Noun(noun) => Some(Noun::clone(noun)),
            Content::Message(message) if message.id.starts_with(TERM) => Some(self.term(&message.id)),
            Content::Message(message) => self.noun_of(message.argument("noun").or(message.argument("it"))?),
            _ => None,
        }
    }

    fn gender(&mut self, value: &Value) -> Option<String> {
        let noun = self.noun_of(value)?;
        let given = noun.form("gender").map(str::to_owned);
        given.or_else(|| guessing::by_ending(&self.table("guess-gender"), &noun.name).map(str::to_owned))
    }

    /// What the first word starts with. An entry may say, if it is that word.
    fn onset(&mut self, value: &Value) -> Option<String> {
        let words = self.render(value);
        let first = words.spans().first()?;
        let entry = first.entry.as_deref().and_then(|pointer| self.language.entry(pointer));
        let given = entry.and_then(|entry| entry.get("grammar")?.text("onset")).map(str::to_owned);
        let given = given.or_else(|| {
            self.noun_of(value).filter(|noun| first.text.starts_with(&noun.name))?.form("onset").map(str::to_owned)
        });
        given.or_else(|| guessing::by_start(&self.table("guess-onset"), &first.text).map(str::to_owned))
    }

    fn evaluate(&mut self, inline: &InlineExpression<String>, frame: &Frame<'_>) -> Value {
        let mut out = Text::default();
        match inline {
            InlineExpression::VariableReference { id } => return frame.get(&id.name).cloned().into(),
            InlineExpression::StringLiteral { value } => {
                return Value::from(&*unescape_unicode_to_string(value)).keyed(value.clone());
            }
            InlineExpression::NumberLiteral { value } => return value.parse::<Number>().ok().into(),
            InlineExpression::MessageReference { id, attribute: None } if id.name.starts_with(TERM) => {
                return Message::new(id.name.clone()).into();
            }
            InlineExpression::FunctionReference { id, arguments } => return self.call(&id.name, arguments, frame),
            InlineExpression::MessageReference { id, attribute } => {
                let frame = Frame { caller: Some(frame), ..Frame::default() };
                self.message(&id.name, attribute.as_ref().map(|it| &*it.name), frame, &mut out);
            }
            InlineExpression::TermReference { id, attribute, arguments } => {
                let own = arguments.as_ref().map(|arguments| self.named(arguments, frame)).unwrap_or_default();
                let (id, frame) = (format!("-{}", id.name), Frame { own: &own, ..Frame::default() });
                self.message(&id, attribute.as_ref().map(|it| &*it.name), frame, &mut out);
                let key = out.to_string();
                return Value::from(out).keyed(key);
            }
            InlineExpression::Placeable { expression } => self.expression(expression, frame, &mut out),
        }
        out.into()
    }

    fn named(&mut self, arguments: &CallArguments<String>, frame: &Frame<'_>) -> Vec<(Name, Value)> {
        arguments.named.iter().map(|it| (it.name.name.clone().into(), self.inline(&it.value, frame))).collect()
    }

    fn call(&mut self, function: &str, arguments: &CallArguments<String>, frame: &Frame<'_>) -> Value {
        let mut asked = self.named(arguments, frame);
        let given: Vec<_> = arguments.positional.iter().take(2).map(|it| self.inline(it, frame)).collect();
        let [it, with] = [0, 1].map(|place| Value::from(given.get(place).cloned()));
        match function {
            "FORM" => self.rendered(&it, &asked).into(),
            "HEAD" => {
                asked.extend(frame.frames().flat_map(|frame| frame.asked).cloned());
                self.rendered(&it, &asked).into()
            }
            "ONLY" if it.has_key("default") => Value::unset(),
            "ONLY" => {
                let [before, after] = ["before", "after"].map(|name| Value::from(find(&asked, name).cloned()));
                self.rendered(&Value::run([before, it, after]), &asked).into()
            }
            "PART" => match &it.content {
                Content::Message(message) => message.argument(&self.render(&with).to_string()).cloned().into(),
                _ => Value::unset(),
            },
            "KEYWORD" => Text::keyword(&self.render(&it).to_string()).into(),
            "ORDINAL" => it.as_ordinal(),
            "CAPITAL" => self.render(&it).capitalized().into(),
            helper => {
                let (own, mut out) = ([("it".into(), it), ("with".into(), with)], Text::default());
                self.message(
                    &helper_id(helper),
                    None,
                    Frame { own: &own, asked: &asked, caller: Some(frame) },
                    &mut out,
                );
                out.into()
            }
        }
    }
}
