//! Text with its keywords and numbers marked.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::declare::capitalize;
use crate::document::Path;

/// Rules text or a line of the log. It displays as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Text(pub(crate) Vec<Span>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Span {
    pub text: String,
    pub style: SpanStyle,
    /// A JSON Pointer to the entry that a keyword names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SpanStyle {
    Plain,
    Keyword,
    Number,
    /// A number that is higher in play than as printed.
    Raised,
    /// A number that is lower in play than as printed.
    Lowered,
}

impl Text {
    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text with the bytes in these ranges marked as raised, to show where it differs from another.
    #[doc(hidden)]
    pub fn highlighted(&self, ranges: &[std::ops::Range<usize>]) -> Self {
        let mut spans = Vec::<Span>::new();
        let mut start = 0;
        for span in &self.0 {
            let letters: Vec<_> = (span.text.char_indices())
                .map(|(at, letter)| (ranges.iter().any(|range| range.contains(&(start + at))), letter))
                .collect();
            spans.extend(letters.chunk_by(|a, b| a.0 == b.0).map(|run| Span {
                text: run.iter().map(|(_, letter)| letter).collect(),
                style: if run[0].0 { SpanStyle::Raised } else { span.style },
                entry: span.entry.clone(),
            }));
            start += span.text.len();
        }
        Self(spans)
    }

    pub(crate) fn push(&mut self, text: &str, style: SpanStyle, entry: Option<&Path>) {
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.style == SpanStyle::Plain && style == SpanStyle::Plain => last.text.push_str(text),
            _ => self.0.push(Span { text: text.into(), style, entry: entry.map(Path::to_string) }),
        }
    }

    pub(crate) fn words(&mut self, text: &str) {
        self.push(text, SpanStyle::Plain, None);
    }

    pub(crate) fn append(&mut self, other: Self) {
        for span in other.0 {
            if span.style == SpanStyle::Plain { self.words(&span.text) } else { self.0.push(span) }
        }
    }

    pub(crate) fn capitalized(mut self) -> Self {
        if let Some(first) = self.0.first_mut() {
            first.text = capitalize(&first.text);
        }
        self
    }

    /// The text as part of a longer sentence. A name keeps its capital.
    pub(crate) fn lowercased(mut self) -> Self {
        if let Some(first) = self.0.first_mut().filter(|first| first.style == SpanStyle::Plain) {
            let mut letters = first.text.chars();
            first.text = letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect();
        }
        self
    }

    /// The text as a part of a longer sentence.
    pub(crate) fn without_stop(mut self) -> Self {
        if let Some(last) = self.0.last_mut()
            && last.text.ends_with('.')
        {
            last.text.pop();
        }
        self.0.retain(|span| !span.text.is_empty());
        self
    }

    pub(crate) fn possessive(self) -> Self {
        let mut text = Self::default();
        match self.to_string().as_str() {
            "you" => text.words("your"),
            "it" | "itself" => text.words("its"),
            words => {
                let ending = if words.ends_with('s') { "'" } else { "'s" };
                text = self;
                text.words(ending);
            }
        }
        text
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.text))
    }
}
