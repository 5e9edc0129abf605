//! Messages, and the typed values that they take.

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{SpanStyle, Text};
use crate::document::{Json, Path};
use crate::number::Number;

pub type Name = Cow<'static, str>;

/// Something to say. A clone shares what it holds.
#[derive(Clone, Debug, Default)]
pub struct Value {
    pub(super) content: Content,
    /// The variants of a selector that it fits, besides those that follow from its content.
    keys: SmallVec<[Name; 3]>,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Content {
    #[default]
    Nothing,
    /// It fits its own digits, and its plural category.
    Number(Number, SpanStyle),
    /// Like a number, with the categories of ordinals.
    Ordinal(Number),
    Text(Arc<Text>),
    /// It fits its gender, and `vowel` if it starts with that sound.
    Noun(Arc<Noun>),
    /// It fits the gender of its argument `noun`.
    Message(Arc<Message>),
    /// Items, with the id of the message that stands between each two, if any does.
    List(Option<&'static str>, Arc<[Value]>),
}

/// A name, with what grammar has to know of it. The language guesses whatever is left empty.
#[derive(Clone, Debug, Default)]
pub struct Noun {
    pub name: String,
    /// Further forms and facts, by their names: `plural`, `gender` and `onset`, or a case such as `plural-dative`.
    pub(super) forms: Vec<(String, String)>,
    /// The entry that it names, which makes it a keyword.
    pub entry: Option<Path>,
}

/// The id of a Fluent message, and its arguments.
#[derive(Clone, Debug)]
pub struct Message {
    pub(super) id: Name,
    /// The message that takes its place when it is asked for in the form `one` or `many`.
    pub(super) each: Option<Name>,
    pub(super) arguments: Vec<(Name, Value)>,
}

impl Noun {
    /// The name of an entry, with the entry's own `grammar`.
    pub fn new(name: impl Into<String>, entry: &Json, path: Option<Path>) -> Self {
        let given = entry.get("grammar").into_iter().flat_map(Json::fields);
        let forms = given.filter_map(|(name, form)| Some((name.to_string(), form.as_str()?.trim().to_owned())));
        Self { name: name.into(), forms: forms.filter(|(_, form)| !form.is_empty()).collect(), entry: path }
    }

    pub(super) fn form(&self, name: &str) -> Option<&str> {
        self.forms.iter().find(|(own, _)| own == name).map(|(_, form)| &**form)
    }
}

impl Message {
    pub fn new(id: impl Into<Name>) -> Self {
        Self { id: id.into(), each: None, arguments: Vec::new() }
    }

    /// A message about one thing, which it calls `$it`.
    pub fn of(id: impl Into<Name>, it: impl Into<Value>) -> Self {
        Self::new(id).with("it", it)
    }

    /// Gives it an argument, in place of any that it had by that name.
    #[must_use]
    pub fn with(mut self, name: impl Into<Name>, value: impl Into<Value>) -> Self {
        let name = name.into();
        self.arguments.retain(|(own, _)| *own != name);
        self.arguments.push((name, value.into()));
        self
    }

    /// Another message with the same arguments.
    #[must_use]
    pub fn called(self, id: impl Into<Name>) -> Self {
        Self { id: id.into(), ..self }
    }

    /// Names the message that says it of one or of several: “card in your hand” for “your hand”.
    #[must_use]
    pub fn with_each(self, id: impl Into<Name>) -> Self {
        Self { each: Some(id.into()), ..self }
    }

    pub fn argument(&self, name: &str) -> Option<&Value> {
        self.arguments.iter().find(|(own, _)| own == name).map(|(_, value)| value)
    }
}

impl Value {
    fn holding(content: Content) -> Self {
        Self { content, keys: SmallVec::new() }
    }

    /// What is left out. It says nothing, and fits `default`.
    pub fn unset() -> Self {
        Self::key("default")
    }

    /// A value that only picks a variant.
    pub fn key(key: impl Into<Name>) -> Self {
        Self::default().keyed(key)
    }

    pub fn number(number: Number, style: SpanStyle) -> Self {
        Self::holding(Content::Number(number, style))
    }

    /// Items with the message `joint` between them, which is told whether what follows is `$listed` `last`.
    pub fn list(joint: &'static str, items: impl IntoIterator<Item = Self>) -> Self {
        let items: Arc<[_]> = items.into_iter().collect();
        let count = match items.len() {
            0 => "default",
            1 => "one",
            _ => "other",
        };
        Self::holding(Content::List(Some(joint), items)).keyed(count)
    }

    /// Values with nothing between them.
    pub fn run(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::holding(Content::List(None, parts.into_iter().collect()))
    }

    /// Lets it fit one more variant.
    #[must_use]
    pub fn keyed(mut self, key: impl Into<Name>) -> Self {
        self.keys.push(key.into());
        self
    }

    #[must_use]
    pub fn keyed_if(self, fits: bool, key: &'static str) -> Self {
        if fits { self.keyed(key) } else { self }
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.keys.iter().any(|own| own == key)
    }

    /// This value as the `$it` of another message. It fits the variants that it did.
    #[must_use]
    pub fn within(self, outer: Message) -> Self {
        Self { keys: self.keys.clone(), ..outer.with("it", self).into() }
    }

    pub fn as_number(&self) -> Option<Number> {
        if let Content::Number(number, _) = self.content { Some(number) } else { None }
    }

    pub(super) fn as_ordinal(&self) -> Self {
        if let Content::Number(number, _) = self.content {
            Self::holding(Content::Ordinal(number))
        } else {
            self.clone()
        }
    }
}

impl From<Message> for Value {
    fn from(message: Message) -> Self {
        Self::holding(Content::Message(Arc::new(message)))
    }
}

impl From<Noun> for Value {
    fn from(noun: Noun) -> Self {
        Self::holding(Content::Noun(Arc::new(noun)))
    }
}

impl From<Text> for Value {
    fn from(text: Text) -> Self {
        let is_empty = text.is_empty();
        Self::holding(Content::Text(Arc::new(text))).keyed_if(is_empty, "default")
    }
}

/// Words that are shown as they are.
impl From<&str> for Value {
    fn from(words: &str) -> Self {
        Text::plain(words).into()
    }
}

impl From<&String> for Value {
    fn from(words: &String) -> Self {
        words.as_str().into()
    }
}

impl From<String> for Value {
    fn from(words: String) -> Self {
        words.as_str().into()
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::number(number, SpanStyle::Number)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Number::whole(number).into()
    }
}

impl From<u32> for Value {
    fn from(number: u32) -> Self {
        i64::from(number).into()
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        i64::try_from(number).unwrap_or(i64::MAX).into()
    }
}

/// It fits `yes`, or else `no` and `default`.
impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        if flag { Self::key("yes") } else { Self::unset().keyed("no") }
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or_else(Self::unset, Into::into)
    }
}
