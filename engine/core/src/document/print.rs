//! Writes JSON text. The layout depends on structure alone, never on width, so that changing one
//! number changes one line.

use std::fmt::{self, Write};

use super::Json;

/// Values above this depth (the root, a section, an entry) always get a line for each field.
const ENTRY_DEPTH: usize = 3;

impl Json {
    /// The text of a file, with a final newline.
    pub fn to_pretty(&self) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = write(&mut text, self, Some(0));
        text + "\n"
    }
}

impl fmt::Display for Json {
    /// Writes one line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(f, self, None)
    }
}

/// Whether there is a list of objects inside, such as the steps of a program.
fn has_rows(value: &Json) -> bool {
    value.items().iter().any(|item| matches!(item, Json::Object(_) | Json::Array(_)))
        || value.fields().any(|(_, field)| has_rows(field))
}

/// `depth` is the level of indentation, or `None` to keep the value on one line.
fn write(out: &mut impl Write, value: &Json, depth: Option<usize>) -> fmt::Result {
    match value {
        Json::Null => out.write_str("null"),
        Json::Bool(flag) => write!(out, "{flag}"),
        Json::Number(text) => out.write_str(text),
        Json::String(text) => quote(out, text),
        Json::Array(items) => {
            write_items(out, ["[", "", "]"], items.iter().map(|item| (None, item)), depth.filter(|_| has_rows(value)))
        }
        Json::Object(_) => {
            let depth = depth.filter(|depth| *depth < ENTRY_DEPTH || has_rows(value));
            write_items(out, ["{", " ", "}"], named(value), depth)
        }
    }
}

fn unnamed(items: &[Json]) -> impl Iterator<Item = (Option<&str>, &Json)> {
    items.iter().map(|item| (None, item))
}

fn named(object: &Json) -> impl Iterator<Item = (Option<&str>, &Json)> {
    object.fields().map(|(key, item)| (Some(&**key), item))
}

fn write_items<'a>(
    out: &mut impl Write,
    [open, padding, close]: [&str; 3],
    items: impl Iterator<Item = (Option<&'a str>, &'a Json)>,
    depth: Option<usize>,
) -> fmt::Result {
    out.write_str(open)?;
    let mut empty = true;
    for (key, item) in items {
        out.write_str(if empty { "" } else { "," })?;
        match depth {
            Some(depth) => write!(out, "\n{:1$}", "", 2 * (depth + 1))?,
            None => out.write_str(if empty { padding } else { " " })?,
        }
        if let Some(key) = key {
            quote(out, key)?;
            out.write_str(": ")?;
        }
        match (key, depth) {
            // A grid of letters is read as a picture, so each of its rows has a line.
            (Some("grid"), Some(depth)) if item.items().len() > 1 => {
                write_items(out, ["[", "", "]"], unnamed(item.items()), Some(depth + 1))?
            }
            // Each translation has a line, so that two translators' changes can be merged.
            (Some("texts" | "messages"), Some(depth)) if item.as_object().is_some() => {
                write_items(out, ["{", " ", "}"], named(item), Some(depth + 1))?
            }
            _ => write(out, item, depth.map(|depth| depth + 1))?,
        }
        empty = false;
    }
    match depth {
        _ if empty => {}
        Some(depth) => write!(out, "\n{:1$}", "", 2 * depth)?,
        None => out.write_str(padding)?,
    }
    out.write_str(close)
}

fn quote(out: &mut impl Write, text: &str) -> fmt::Result {
    out.write_str(&serde_json::to_string(text).map_err(|_| fmt::Error)?)
}
