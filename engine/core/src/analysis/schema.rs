//! The published JSON Schema, written from the declarations.

use serde_json::{Map, Value, json};

use crate::declare::{Family, Field, Record, Shape};
use crate::document::GAME;
use crate::effects::Packages;

/// An ASCII letter or anything beyond ASCII, then the same, digits and underscores.
const ID_PATTERN: &str = "^[^\\x00-\\x40\\x5b-\\x60\\x7b-\\x7f][^\\x00-\\x2f\\x3a-\\x40\\x5b-\\x5e\\x60\\x7b-\\x7f]*$";

pub fn json_schema(packages: &Packages) -> Value {
    let mut definitions = Map::new();
    definitions.insert("id".into(), json!({ "type": "string", "pattern": ID_PATTERN }));
    for family in Family::ALL {
        let kinds: Vec<_> = packages.nodes(family).map(|node| &node.id).collect();
        // Branching on `kind` lets a validator name the faulty field, and keeps its work linear.
        let branches = kinds.iter().map(|kind| {
            let is_kind = json!({ "required": ["kind"], "properties": { "kind": { "const": kind } } });
            json!({ "if": is_kind, "then": reference(&format!("node_{kind}")) })
        });
        let literal = match family {
            Family::Number => json!(["object", "number"]),
            Family::Condition => json!(["object", "boolean"]),
            _ => json!("object"),
        };
        let branches: Vec<_> = branches.collect();
        let node = json!({ "required": ["kind"], "properties": { "kind": { "enum": kinds } }, "allOf": branches });
        definitions.insert(family.id().into(), json!({ "type": literal, "if": { "type": "object" }, "then": node }));
        for node in packages.nodes(family) {
            let schema = record(packages, node, vec![("kind", json!({ "const": node.id }))]);
            definitions.insert(format!("node_{}", node.id), schema);
        }
    }
    let header = vec![("format", json!({ "const": GAME.name })), ("version", json!({ "const": GAME.version }))];
    let mut root = record(packages, packages.root(), header);
    root["properties"]["$schema"] = json!({ "type": "string" });
    root["title"] = json!("Roguewright game");
    root["$defs"] = definitions.into();
    extended(json!({ "$schema": "https://json-schema.org/draft/2020-12/schema" }), root)
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

/// `schema` with those keys of `more` that are not empty.
fn extended(mut schema: Value, more: Value) -> Value {
    if let (Value::Object(schema), Value::Object(more)) = (&mut schema, more) {
        schema.extend(more.into_iter().filter(|(_, value)| !value.is_null() && *value != ""));
    }
    schema
}

fn record(packages: &Packages, record: &Record, fixed: Vec<(&str, Value)>) -> Value {
    let required = record.fields.iter().filter(|field| field.is_required()).map(|field| &*field.name);
    let required: Vec<_> = fixed.iter().map(|(name, _)| *name).chain(required).collect();
    let fields = record.fields.iter().map(|declared| (&*declared.name, field(packages, declared)));
    let properties: Map<_, _> =
        fixed.into_iter().chain(fields).map(|(name, schema)| (name.to_owned(), schema)).collect();
    let schema = json!({
        "title": record.label,
        "description": record.help,
        "type": "object",
        "required": (!required.is_empty()).then_some(required),
        "additionalProperties": false,
        "properties": properties,
    });
    extended(json!({}), schema)
}

fn field(packages: &Packages, field: &Field) -> Value {
    let mut schema = shape(packages, &field.shape);
    if field.is_computable {
        schema = json!({ "anyOf": [schema, reference(Family::Entry.id())] });
    }
    schema = extended(schema, json!({ "title": field.label, "description": field.help }));
    if field.optional {
        schema = json!({ "anyOf": [schema, { "type": "null" }] });
    }
    if let Some(default) = &field.default {
        schema["default"] = serde_json::from_str(&default.to_string()).unwrap_or_default();
    }
    schema
}

fn shape(packages: &Packages, of: &Shape) -> Value {
    let map = |values| json!({ "type": "object", "propertyNames": reference("id"), "additionalProperties": values });
    match of {
        Shape::Flag => json!({ "type": "boolean" }),
        Shape::Whole { least, most } => json!({ "type": "integer", "minimum": least, "maximum": most }),
        Shape::Decimal => json!({ "type": "number" }),
        Shape::Text(_) => json!({ "type": "string" }),
        Shape::Choice(choices) => json!({ "enum": choices.iter().map(|choice| &choice.id).collect::<Vec<_>>() }),
        Shape::Reference(target) => extended(reference("id"), json!({ "x-section": target.section.id() })),
        Shape::Topic | Shape::NewName | Shape::Name(_) => reference("id"),
        Shape::Hook(kind) => json!({ "enum": packages.hooks(*kind).into_iter().map(|(_, id)| id).collect::<Vec<_>>() }),
        Shape::Node(slot) => reference(slot.family.id()),
        Shape::List(item) => json!({ "type": "array", "items": shape(packages, item) }),
        Shape::Map { values, .. } => map(shape(packages, values)),
        Shape::Record(group) => record(packages, group, Vec::new()),
        Shape::Section(entry) => {
            let mut schema = record(packages, entry, Vec::new());
            // An entry that extends another may leave out what it inherits.
            if entry.field("extends").is_some()
                && let Some(required) = schema.as_object_mut().and_then(|schema| schema.shift_remove("required"))
            {
                schema["anyOf"] = json!([{ "required": required }, { "required": ["extends"] }]);
            }
            map(schema)
        }
        Shape::Arguments(_) => map(json!({ "anyOf": (["number", "things", "entry", "id"].map(reference)) })),
        Shape::Upgrade => json!({ "type": "object" }),
        Shape::Free => json!({}),
    }
}

impl Packages {
    /// The JSON Schema of documents that use these packages, as text.
    pub fn json_schema(&self) -> String {
        format!("{:#}\n", json_schema(self))
    }
}
