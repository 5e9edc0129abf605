//! Reads JSON text. serde_json cannot do this job: it drops one of two equal keys, turns
//! decimals into floats and has no way to find where a path is in the text.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::{Json, Key, Object, Path, ReadError};
use crate::limits;

pub fn parse(text: &str) -> Result<Json, ReadError> {
    Parser::new(text, None).whole()
}

/// Where the values at these paths stand in `text`, as bytes. A field's range starts at its key.
/// What is missing has no place of its own, so the nearest value that holds it stands in.
pub fn locate(text: &str, paths: &[&Path]) -> Vec<Option<Range<usize>>> {
    let lineage = |path: &'_ Path| (0..=path.keys().len()).rev();
    let mut places: Places =
        paths.iter().flat_map(|path| lineage(path).map(|depth| (path.keys()[..depth].to_vec(), None))).collect();
    // A text that cannot be read still yields the places before its fault.
    let _ = Parser::new(text, Some(&mut places)).whole();
    paths.iter().map(|path| lineage(path).find_map(|depth| places.get(&path.keys()[..depth])?.clone())).collect()
}

type Places = HashMap<Vec<Key>, Option<Range<usize>>, foldhash::fast::RandomState>;

/// The line and column of a byte offset, both counted from 1.
pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let line_start = before.rfind('\n').map_or(0, |at| at + 1);
    (before.matches('\n').count() + 1, before[line_start..].trim_start_matches('\u{feff}').chars().count() + 1)
}

struct Parser<'a> {
    text: &'a str,
    /// The offset of the next byte to read.
    at: usize,
    /// The path of the value that is being read.
    keys: Vec<Key>,
    /// How many values have been read.
    values: usize,
    /// The paths to locate. Each gets its range once its value has been read.
    places: Option<&'a mut Places>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, places: Option<&'a mut Places>) -> Self {
        let at = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
        Self { text, at, keys: Vec::new(), values: 0, places }
    }

    fn whole(mut self) -> Result<Json, ReadError> {
        if self.text.len() > limits::DOCUMENT_BYTES {
            return Err(self.error("too_large", "The file is larger than the limit of 64 MiB."));
        }
        if self.peek().is_none() {
            return Err(self.error("empty_file", "The file is empty."));
        }
        let value = self.value(self.at)?;
        match self.peek() {
            None => Ok(value),
            Some(_) => Err(self.unexpected("the end of the file")),
        }
    }

    fn error(&self, code: &'static str, message: impl Into<String>) -> ReadError {
        ReadError::new(code, message, self.keys.iter().cloned().collect(), self.text, self.at)
    }

    fn unexpected(&self, expected: &str) -> ReadError {
        let rest = &self.text[self.at..];
        let Some(found) = rest.chars().next() else {
            let message = format!("The file ends where {expected} should follow. It may have been cut short.");
            return self.error("truncated", message);
        };
        let message = if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|mark| rest.starts_with(mark)) {
            "A merge conflict has been left in the file here. Resolve it first.".into()
        } else if rest.starts_with("//") || rest.starts_with("/*") {
            "JSON has no comments. Remove this one, or move it into a “notes” field.".into()
        } else if matches!(found, '}' | ']') && self.text[..self.at].trim_end().ends_with(',') {
            format!("There is a comma too many before this “{found}”.")
        } else if matches!(found, '\'' | '“' | '”' | '‘' | '’') {
            format!("Expected {expected}, but found {found}. JSON needs straight double quotes.")
        } else {
            format!("Expected {expected}, but found “{}”.", found.escape_debug())
        };
        self.error("syntax", message)
    }

    /// The next byte that is not white space.
    fn peek(&mut self) -> Option<u8> {
        let bytes = self.text.as_bytes();
        while matches!(bytes.get(self.at), Some(b' ' | b'\t' | b'\r' | b'\n')) {
            self.at += 1;
        }
        bytes.get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn value(&mut self, start: usize) -> Result<Json, ReadError> {
        if self.keys.len() > limits::JSON_DEPTH {
            return Err(self.error("too_deep", format!("The file nests deeper than {} levels.", limits::JSON_DEPTH)));
        }
        self.values += 1;
        if self.values > limits::VALUES {
            return Err(
                self.error("too_large", format!("The file holds more than the limit of {} values.", limits::VALUES))
            );
        }
        let value = match self.peek() {
            Some(b'{') => self.object()?,
            Some(b'[') => self.array()?,
            Some(b'"') => Json::String(self.string()?),
            _ => self.word()?,
        };
        if let Some(place) = self.places.as_mut().and_then(|places| places.get_mut(&self.keys)) {
            *place = Some(start..self.at);
        }
        Ok(value)
    }

    /// Calls `item` for each item of the object or array that opens here.
    fn items(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result<(), ReadError>) -> Result<(), ReadError> {
        self.at += 1;
        if self.eat(close) {
            return Ok(());
        }
        loop {
            self.peek();
            item(self)?;
            self.keys.pop();
            if self.eat(close) {
                return Ok(());
            }
            if !self.eat(b',') {
                return Err(self.unexpected(&format!("a comma or “{}”", char::from(close))));
            }
        }
    }

    fn object(&mut self) -> Result<Json, ReadError> {
        let mut fields = Object::default();
        let mut starts = Vec::new();
        self.items(b'}', |parser| {
            if parser.peek() != Some(b'"') {
                return Err(parser.unexpected("a name in double quotes"));
            }
            let start = parser.at;
            let key = parser.string()?;
            parser.keys.push((&key).into());
            if let Some(earlier) = fields.get_index_of(&key) {
                parser.at = start;
                let line = line_and_column(parser.text, starts[earlier]).0;
                let message = format!("“{key}” appears twice: here and on line {line}. Rename or remove one of them.");
                return Err(parser.error("duplicate_key", message));
            }
            if !parser.eat(b':') {
                return Err(parser.unexpected("a colon"));
            }
            starts.push(start);
            fields.insert(key, parser.value(start)?);
            Ok(())
        })?;
        Ok(Json::Object(Arc::new(fields)))
    }

    fn array(&mut self) -> Result<Json, ReadError> {
        let mut items = Vec::new();
        self.items(b']', |parser| {
            parser.keys.push(items.len().into());
            items.push(parser.value(parser.at)?);
            Ok(())
        })?;
        Ok(Json::Array(Arc::new(items)))
    }

    fn string(&mut self) -> Result<Arc<str>, ReadError> {
        let (bytes, start) = (self.text.as_bytes(), self.at);
        let mut end = start + 1;
        let mut plain = true;
        loop {
            match bytes.get(end) {
                Some(b'"') => break,
                Some(b'\\') => {
                    end += 2;
                    plain = false;
                }
                Some(b'\n' | b'\r') => return Err(self.error("syntax", "This text has no closing quote on its line.")),
                Some(byte) => {
                    end += 1;
                    plain &= *byte >= b' ';
                }
                None => {
                    self.at = self.text.len();
                    return Err(self.unexpected("a closing quote"));
                }
            }
        }
        let text = if plain {
            self.text[start + 1..end].into()
        } else {
            let message = "This text has a tab or a backslash that JSON cannot read. Write them as \\t and \\\\.";
            serde_json::from_str::<String>(&self.text[start..=end]).map_err(|_| self.error("syntax", message))?.into()
        };
        self.at = end + 1;
        Ok(text)
    }

    /// Reads a number, `true`, `false` or `null`.
    fn word(&mut self) -> Result<Json, ReadError> {
        let rest = &self.text[self.at..];
        let Some(length) = rest.find(|c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c)).or_else(|| {
            // A bare word may end the text only if it is all there is.
            self.keys.is_empty().then_some(rest.len())
        }) else {
            self.at = self.text.len();
            return Err(self.unexpected("the rest of a value"));
        };
        let value = match &rest[..length] {
            "" => return Err(self.unexpected("a value")),
            "null" => Json::Null,
            "true" => Json::Bool(true),
            "false" => Json::Bool(false),
            word if serde_json::from_str::<serde::de::IgnoredAny>(word).is_ok() => Json::Number(word.into()),
            word => {
                let message = format!("“{word}” is not a JSON value. If it is text, put it in double quotes.");
                return Err(self.error("syntax", message));
            }
        };
        self.at += length;
        Ok(value)
    }
}
