//! Whether a change to a JSON Schema breaks those who rely on the old one.

use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// We read it, so all that was valid has to stay valid, and mean the same.
    Read,
    /// We write it, so all that was there has to stay there.
    Written,
}

const PROSE: [&str; 2] = ["title", "description"];

/// The places of the changes that do.
pub fn breaks(old: &Value, new: &Value, side: Side) -> Vec<String> {
    let (Some(before), Some(after)) = (old.as_object(), new.as_object()) else {
        return if old == new { Vec::new() } else { vec![String::new()] };
    };
    if side == Side::Read && is_widened(old, new) {
        return Vec::new();
    }
    let added = after.keys().filter(|key| side == Side::Read && !before.contains_key(*key));
    let keys = before.keys().chain(added).filter(|key| !PROSE.contains(&key.as_str()));
    keys.flat_map(|key| below(key, keyword_breaks(key, &old[key], &new[key], side))).collect()
}

/// Whether what may stand at a place has become one of several alternatives, or a fixed list has become any id.
fn is_widened(old: &Value, new: &Value) -> bool {
    let mut rest = old.clone();
    let default = rest.as_object_mut().and_then(|fields| fields.remove("default")).unwrap_or_default();
    let is_alternative =
        old["anyOf"].is_null() && items(&new["anyOf"]).iter().any(|it| breaks(&rest, it, Side::Read).is_empty());
    let is_id = old["enum"].is_array() && new["$ref"] == "#/$defs/id";
    (is_alternative || is_id) && (default.is_null() || default == new["default"])
}

fn below(key: &str, places: Vec<String>) -> impl Iterator<Item = String> {
    places.into_iter().map(move |place| format!("/{key}{place}"))
}

fn items(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(items) => items,
        single => std::slice::from_ref(single),
    }
}

fn keyword_breaks(keyword: &str, old: &Value, new: &Value, side: Side) -> Vec<String> {
    let holds = |all: &Value, some: &Value| items(some).iter().all(|it| items(all).contains(it));
    let is_kept = match (keyword, side) {
        ("properties" | "$defs", _) => {
            let named = old.as_object().into_iter().flatten();
            return named.flat_map(|(name, schema)| below(name, breaks(schema, &new[name], side))).collect();
        }
        ("default" | "const", _) => old == new || old.is_null() && keyword == "default",
        ("required", Side::Read) | ("type", Side::Written) => holds(old, new),
        ("required", Side::Written) | ("type" | "enum", _) => !old.is_null() && holds(new, old),
        ("minimum" | "maximum", Side::Read) if !old.is_null() => {
            new.is_null() || old == new || (new.as_f64() < old.as_f64()) == (keyword == "minimum")
        }
        ("oneOf" | "anyOf" | "allOf", _) if !old.is_null() => {
            items(old).iter().all(|old| items(new).iter().any(|new| breaks(old, new, side).is_empty()))
        }
        _ => return breaks(old, new, side),
    };
    if is_kept { Vec::new() } else { vec![String::new()] }
}

#[test]
fn growth_is_allowed_and_each_kind_of_narrowing_is_found() {
    let old = json!({ "required": ["a"], "properties": {
        "a": { "type": "integer", "minimum": 0, "default": 1, "description": "A." },
        "title": { "enum": ["x", "y"] },
    } });
    let changed = |place: &str, key: &str, value: Value, side| {
        let mut new = old.clone();
        new.pointer_mut(place).unwrap()[key] = value;
        breaks(&old, &new, side)
    };
    for (place, key, value) in [
        ("/properties", "b", json!({})),
        ("/properties/a", "minimum", json!(-1)),
        ("/properties/a", "description", json!("Better.")),
        ("/properties/title", "enum", json!(["z", "y", "x"])),
        ("", "required", json!([])),
    ] {
        assert_eq!(changed(place, key, value, Side::Read), [""; 0]);
    }
    for (place, key, value, side) in [
        ("/properties", "title", Value::Null, Side::Read),
        ("/properties/a", "minimum", json!(1), Side::Read),
        ("/properties/a", "maximum", json!(9), Side::Read),
        ("/properties/a", "default", json!(2), Side::Read),
        ("/properties/title", "enum", json!(["x"]), Side::Read),
        ("", "required", json!(["a", "title"]), Side::Read),
        ("", "required", json!([]), Side::Written),
        ("/properties/a", "type", json!(["integer", "null"]), Side::Written),
    ] {
        assert_eq!(changed(place, key, value, side), [format!("{place}/{key}")]);
    }
}
