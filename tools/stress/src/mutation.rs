//! Random changes to JSON that mostly keep its shape, and so get past the parser and the checker.

use roguewright_engine::internal::dice::Generator;
use serde_json::{Value, json};

const EXTREMES: [i64; 14] =
    [0, 1, 2, 3, -1, 7, 64, 1000, 100_000, i32::MAX as i64, i32::MIN as i64, u32::MAX as i64, i64::MAX, i64::MIN + 1];

/// A value, with the name of the field that it or its list is in.
struct Place<'a> {
    pointer: String,
    field: &'a str,
    value: &'a Value,
}

fn gather<'a>(value: &'a Value, pointer: &str, field: &'a str, places: &mut Vec<Place<'a>>) {
    let mut visit = |key: &str, field, value| {
        let pointer = format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"));
        gather(value, &pointer, field, places);
        places.push(Place { pointer, field, value });
    };
    match value {
        // Looks take no part in play.
        Value::Object(fields) => {
            for (key, field) in fields.iter().filter(|(key, _)| *key != "look") {
                visit(key, key, field);
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                visit(&index.to_string(), field, item);
            }
        }
        _ => {}
    }
}

fn places(root: &Value) -> Vec<Place<'_>> {
    let mut places = Vec::new();
    gather(root, "", "", &mut places);
    places
}

fn pick<'a, T>(items: impl Iterator<Item = &'a T>, dice: &mut Generator) -> Option<&'a T> {
    let items: Vec<_> = items.collect();
    items.get(dice.index(items.len())).copied()
}

/// Makes one change. What is put in is taken from a like place of `root` or of `donor`.
pub fn mutate(root: &mut Value, donor: &Value, dice: &mut Generator) -> Option<()> {
    let own = places(root);
    let given = places(donor);
    let place = pick(own.iter(), dice)?;
    let is_alike = |other: &&Place<'_>| other.field == place.field && other.value.is_array() == place.value.is_array();
    let other = pick(own.iter().chain(&given).filter(is_alike), dice)?.value;
    let mut value = place.value.clone();
    match (&mut value, dice.below(4)) {
        (Value::Number(_), 0) => value = json!(EXTREMES[dice.index(EXTREMES.len())]),
        (Value::Number(number), 1) => value = json!(number.as_f64()? * [0.001, 0.5, -1.0, 30.0][dice.index(4)]),
        (Value::Number(number), 2) => value = json!(number.as_i64()?.saturating_add(dice.below(5) as i64 - 2)),
        (Value::Bool(flag), _) => *flag ^= true,
        (Value::Array(items), 0) if !items.is_empty() => drop(items.remove(dice.index(items.len()))),
        (Value::Array(items), 1) => dice.shuffle(items),
        (Value::Array(items), 2) => {
            items.insert(dice.index(items.len() + 1), pick(other.as_array()?.iter(), dice)?.clone())
        }
        (Value::Object(fields), 0) => drop(fields.shift_remove(&pick(fields.keys(), dice)?.clone())),
        (Value::Object(fields), 1 | 2) => {
            let is_kin = |it: &&Place<'_>| it.value.get("kind") == fields.get("kind") && it.value.is_object();
            let kin = pick(
                own.iter().chain(&given).filter(is_kin).filter(|it| fields.contains_key("kind") || is_alike(it)),
                dice,
            )?;
            let key = pick(kin.value.as_object()?.keys(), dice)?;
            fields.insert(key.clone(), kin.value[key].clone());
        }
        _ => value = other.clone(),
    }
    let pointer = place.pointer.clone();
    *root.pointer_mut(&pointer)? = value;
    Some(())
}

/// Mutates the text of some JSON, for a fuzzer. `None` if the text is not JSON.
pub fn mutate_text(text: &[u8], seed: u64) -> Option<Vec<u8>> {
    let mut root = serde_json::from_slice(text).ok()?;
    let mut dice = Generator::new(seed, 0, "mutation");
    for _ in 0..=dice.below(3) {
        mutate(&mut root, &Value::Null, &mut dice);
    }
    Some(root.to_string().into())
}
