//! Reads the entries of a skin into their declared types.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Entries, Named};
use crate::analysis::{Site, text};
use crate::content::skin::default_theme;
use crate::declare::Shape;
use crate::document::{Json, Section};
use crate::number::Number;
use crate::problem::Problem;

pub fn entries<T: DeserializeOwned>(
    root: &Site<'_>,
    section: Section,
    earlier: &Entries<T>,
    defaults: &Entries<T>,
) -> Entries<T> {
    let is_default = std::ptr::eq(root.root, default_theme());
    let list = root.field(section.id());
    let own = list.iter().flat_map(|list| list.json().fields()).filter_map(|(id, written)| {
        if let Some(known) = earlier.get(id).filter(|known| !known.is_default && known.written.is_identical(written)) {
            return Some(known.clone());
        }
        let entry = T::deserialize(&lowered(&list.as_ref()?.child(&id.into())?, !is_default)?).ok()?;
        Some(Arc::new(Named { id: id.clone(), is_default, entry, written: written.clone() }))
    });
    let all: Vec<_> = own.chain(defaults.iter().cloned()).collect();
    let places = all.iter().enumerate().rev().map(|(place, entry)| (entry.id.clone(), place)).collect();
    Entries { all, places }
}

/// A value with its defaults filled in. `None` if it is left out or, where it `is_checked`, has an error.
/// The items of a list fail one by one.
fn lowered(site: &Site<'_>, is_checked: bool) -> Option<Value> {
    if site.is_left_out() || is_checked && site.value.is_some() && site.own_problems().iter().any(Problem::is_error) {
        return None;
    }
    Some(match (&site.shape, site.json()) {
        (_, Json::Null) => return site.field.as_ref().is_some_and(|field| field.optional).then_some(Value::Null),
        (_, Json::Bool(flag)) => (*flag).into(),
        (_, Json::String(text)) => (**text).into(),
        (Shape::Whole { .. }, number) => number.as_number().map(Number::floor).into(),
        (_, number @ Json::Number(_)) => json!(number.as_number()),
        (_, Json::Array(_)) => site.children().iter().filter_map(|item| lowered(item, is_checked)).collect(),
        (_, node) if node.kind() == Some("constant") => json!(text::fixed_number(site)?),
        (_, group) => {
            let mut fields = json!({ "kind": group.kind(), "index": site.path.index() });
            for field in site.children() {
                fields[field.path.field()?] = lowered(&field, is_checked)?;
            }
            fields
        }
    })
}
