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
    /// Words with nothing marked.
    #[doc(hidden)]
    pub fn plain(words: &str) -> Self {
        let mut text = Self::default();
        text.words(words);
        text
    }

    /// A keyword that names no entry.
    pub(crate) fn keyword(word: &str) -> Self {
        let mut text = Self::default();
        text.push(word, SpanStyle::Keyword, None);
        text
    }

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

    /// This text with other words in each span that `replace` has some for.
    #[doc(hidden)]
    pub fn replaced(&self, replace: impl Fn(&Span) -> Option<String>) -> Self {
        Self(
            self.0
                .iter()
                .map(|span| Span { text: replace(span).unwrap_or_else(|| span.text.clone()), ..span.clone() })
                .collect(),
        )
    }

    pub(crate) fn capitalized(mut self) -> Self {
        if let Some(first) = self.0.first_mut() {
            first.text = capitalize(&first.text);
        }
        self
    }

    /// Whether it ends as a sentence does, perhaps within quotes.
    pub(crate) fn has_stop(&self) -> bool {
        let last = self.0.last().map_or("", |span| &span.text);
        last.trim_end_matches(['”', '“', '»', '」']).ends_with(['.', '!', '?', '…', '。', '！', '？', '؟'])
    }

    /// The text without the spaces that are left where a part of a message says nothing.
    pub(crate) fn tidied(mut self) -> Self {
        let mut follows_space = true;
        for span in &mut self.0 {
            span.text.retain(|letter| !(std::mem::replace(&mut follows_space, letter == ' ') && letter == ' '));
        }
        self.0.retain(|span| !span.text.is_empty());
        if let Some(last) = self.0.last_mut().filter(|_| follows_space) {
            last.text.pop();
        }
        self.0.retain(|span| !span.text.is_empty());
        self
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.text))
    }
}
