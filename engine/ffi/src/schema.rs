//! The protocol's JSON Schemas, from its Rust types.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use crate::answer::Response;
use crate::protocol::PROTOCOL;
use crate::request::Request;

/// The types that a view shares with the document also say how the studio edits them, which is left out.
const KEYWORDS: [&str; 16] = [
    "$schema",
    "$defs",
    "$ref",
    "description",
    "type",
    "properties",
    "required",
    "additionalProperties",
    "items",
    "minItems",
    "maxItems",
    "enum",
    "const",
    "oneOf",
    "anyOf",
    "allOf",
];

fn tidy(schema: &mut Schema) {
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.retain(|keyword, _| KEYWORDS.contains(&keyword.as_str()));
    if let Some(Value::String(description)) = keywords.get_mut("description") {
        *description = without_links(description);
    }
}

/// Rust's ``[`name`](path)`` and ``[`name`]`` lead nowhere here.
fn without_links(text: &str) -> String {
    let mut pieces = text.split("`](");
    let first = pieces.next().unwrap_or_default().to_owned();
    let text = pieces.fold(first, |text, rest| text + "`" + rest.split_once(')').map_or(rest, |(_, after)| after));
    text.replace("[`", "`").replace("`]", "`").replace('\n', " ")
}

fn generate<T: JsonSchema>(settings: SchemaSettings, noun: &str) -> Value {
    let generator = settings.with_transform(RecursiveTransform(tidy)).into_generator();
    let mut schema = generator.into_root_schema_for::<T>().to_value();
    schema["title"] = format!("A {noun} of Roguewright's protocol {PROTOCOL}").into();
    schema
}

pub fn request_schema() -> Value {
    let mut schema = generate::<Request>(SchemaSettings::draft2020_12().for_deserialize(), "request");
    for method in schema["oneOf"].as_array_mut().into_iter().flatten() {
        method["properties"]["id"] = json!({ "description": "Any value. The response gives it back." });
        method["properties"]["protocol"] =
            json!({ "description": "The version that the frontend was written for.", "type": "integer" });
    }
    schema
}

pub fn response_schema() -> Value {
    generate::<Response>(SchemaSettings::draft2020_12().for_serialize(), "response")
}
