//! Reads what schemars knows of a Rust type into a [`Record`].

use std::sync::Arc;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::*;
use crate::document::{Json, Section};

/// A node or event that is declared wrongly. This is a fault in a program, never in a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DeclarationError(pub(crate) String);

type Result<T> = std::result::Result<T, DeclarationError>;

/// The record that the struct `T` declares.
pub fn reflect<T: JsonSchema>() -> Result<Record> {
    let generator = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true).into_generator();
    record(generator.into_root_schema_for::<T>().as_value())
        .map_err(|DeclarationError(cause)| DeclarationError(format!("{}: {cause}", T::schema_name())))
}

fn attribute<T: DeserializeOwned>(schema: &Value, key: &str) -> Result<Option<T>> {
    let read = |value| T::deserialize(value).map_err(|error| DeclarationError(format!("`{key}`: {error}")));
    schema.get(key).map(read).transpose()
}

fn text(schema: &Value, key: &str) -> Option<String> {
    schema[key].as_str().map(|text| text.replace('\n', " ").replace('`', ""))
}

fn template(schema: &Value, key: &str) -> Option<Template> {
    schema[key].as_str().map(Template::parse)
}

fn record(schema: &Value) -> Result<Record> {
    let required: Vec<String> = attribute(schema, "required")?.unwrap_or_default();
    let properties = schema["properties"].as_object().into_iter().flatten();
    let fields = properties.map(|(name, schema)| field(name, schema, !required.contains(name)).map(Arc::new));
    let lines = |key| attribute::<Vec<String>>(schema, key).map(Option::unwrap_or_default);
    Ok(Record {
        id: text(schema, "kind").or_else(|| text(schema, "section")).unwrap_or_default(),
        label: text(schema, "title").unwrap_or_default(),
        plural: text(schema, "plural").unwrap_or_default(),
        help: text(schema, "description").unwrap_or_default(),
        icon: text(schema, "icon").unwrap_or_default(),
        category: text(schema, "category").unwrap_or_default(),
        family: None,
        section: None,
        fields: fields.collect::<Result<_>>()?,
        sentence: template(schema, "sentence").unwrap_or_default(),
        variants: lines("variants")?.iter().map(|text| Variant::parse(text)).collect(),
        typed: lines("typed")?.iter().map(|text| Wording::parse(text)).collect(),
        wordings: lines("text")?.iter().map(|text| Wording::parse(text)).collect(),
        noun: text(schema, "noun").map(Into::into),
        each: template(schema, "each"),
        synonyms: text(schema, "synonyms").unwrap_or_default(),
        needs: attribute(schema, "needs")?.unwrap_or_default(),
        gives: schema["gives"].as_str().map(gives).transpose()?,
        among: attribute(schema, "among")?,
        size: text(schema, "size"),
        asks: schema["asks"] == true,
        starts_scene: schema["scene"] == true,
        takes_items: schema["takes_items"] == true,
        is_aside: schema["aside"] == true,
        tracks: schema["tracks"].as_str().map(tracked).transpose()?.unwrap_or_default(),
    })
}

fn things(word: &str) -> Result<ThingsType> {
    ThingsType::from_word(word).ok_or_else(|| DeclarationError(format!("`{word}` is no type of thing")))
}

fn tracked(word: &str) -> Result<Tracked> {
    Tracked::from_name(&word.to_uppercase()).ok_or_else(|| DeclarationError(format!("`{word}` cannot be tracked")))
}

fn gives(text: &str) -> Result<Gives> {
    Ok(match text.split_once(' ').unwrap_or((text, "things")) {
        ("number", _) => Gives::Number,
        ("this", _) => Gives::This,
        ("item", _) => Gives::Item,
        ("event_thing", _) => Gives::EventThing,
        ("like", field) => Gives::Like(field.into()),
        ("result", made) => Gives::Result(things(made)?),
        (word, _) => Gives::Things(things(word)?),
    })
}

fn field(name: &str, schema: &Value, optional: bool) -> Result<Field> {
    let shape =
        shape(schema).map_err(|DeclarationError(cause)| DeclarationError(format!("field `{name}`: {cause}")))?;
    let natural_default = match &shape {
        _ if optional => None,
        Shape::Flag => Some(false.into()),
        Shape::Text(_) => Some("".into()),
        Shape::Choice(choices) => choices.first().map(|choice| choice.id.as_str().into()),
        Shape::List(_) => Some(Json::array([])),
        Shape::Map { .. } | Shape::Record(_) | Shape::Arguments(_) => Some(Json::empty_object()),
        _ => None,
    };
    Ok(Field {
        help: text(schema, "description").unwrap_or_default(),
        default: schema.get("default").map(Json::from).or(natural_default),
        optional,
        start: schema.get("start").map(Json::from),
        unit: text(schema, "unit"),
        unset: text(schema, "unset"),
        prominence: attribute(schema, "show")?.unwrap_or_default(),
        opens: attribute(schema, "opens")?.unwrap_or_default(),
        is_said: schema["said"] == true,
        is_verbatim: schema["verbatim"] == true,
        private: schema["private"] == true,
        only_with: attribute(schema, "only_with")?,
        only_in: sections(schema, "only_in")?,
        acts_on: attribute(schema, "acts_on")?,
        sway: attribute(schema, "sway")?,
        is_computable: schema["anyOf"].get(0).unwrap_or(schema)["computable"] == true,
        ..Field::new(name, &text(schema, "label").unwrap_or_else(|| humanize(name)), shape)
    })
}

fn sections(schema: &Value, key: &str) -> Result<Vec<Section>> {
    let ids: Vec<String> = attribute(schema, key)?.unwrap_or_default();
    let section = |id: &String| Section::from_id(id).ok_or_else(|| DeclarationError(format!("`{id}` is no section")));
    ids.iter().map(section).collect()
}

fn target(schema: &Value) -> Option<Target> {
    Some(Target {
        section: Section::from_id(schema["section"].as_str()?)?,
        role: schema["role"].as_str().map(Arc::from),
    })
}

fn shape(schema: &Value) -> Result<Shape> {
    // `Option<T>` is either `T` or null.
    if let Some(inner) = schema["anyOf"].get(0) {
        return shape(inner);
    }
    if schema.get("oneOf").is_some() || schema.get("enum").is_some() {
        return Ok(Shape::Choice(choices(schema).into()));
    }
    if let Some(family) = attribute(schema, "node")? {
        return Ok(Shape::Node(Slot { family, things: things(schema["of"].as_str().unwrap_or("things"))? }));
    }
    if let Some(kind) = attribute(schema, "hook")? {
        return Ok(Shape::Hook(kind));
    }
    if let Some(kind) = attribute(schema, "name")? {
        return Ok(Shape::Name(kind));
    }
    let plain_type = schema["type"].as_str().or_else(|| schema["type"][0].as_str());
    Ok(match schema["shape"].as_str().or(plain_type) {
        Some("reference") => Shape::Reference(target(schema).ok_or_else(|| DeclarationError("no section".into()))?),
        Some("topic") => Shape::Topic,
        Some("arguments") => Shape::Arguments(None),
        Some("decimal") => Shape::Decimal,
        Some("free") => Shape::Free,
        Some("map") => Shape::Map { keys: target(&schema["keys"]), values: Arc::new(shape(&schema["values"])?) },
        Some("boolean") => Shape::Flag,
        Some("string") => Shape::Text(attribute(schema, "style")?.unwrap_or(TextStyle::Line)),
        Some("integer") => Shape::Whole {
            least: schema["minimum"].as_i64().unwrap_or(i32::MIN.into()),
            most: schema["maximum"].as_i64().unwrap_or(i32::MAX.into()),
        },
        Some("array") => Shape::List(Arc::new(shape(&schema["items"])?)),
        Some("object") => Shape::Record(Arc::new(record(schema)?)),
        _ => return Err(DeclarationError("its type cannot stand in a document".into())),
    })
}

fn choices(schema: &Value) -> Vec<Choice> {
    if let Some(variants) = schema["oneOf"].as_array() {
        return variants.iter().flat_map(choices).collect();
    }
    let ids = schema["enum"].as_array().into_iter().flatten().chain(schema.get("const")).filter_map(Value::as_str);
    // Only a lone variant has attributes of its own. Those beside a list of variants describe the whole type.
    let own = if schema.get("const").is_some() { schema } else { &Value::Null };
    ids.map(|id| Choice {
        id: id.into(),
        label: text(own, "title").unwrap_or_else(|| id.replace('_', " ")),
        help: text(own, "description").unwrap_or_default(),
    })
    .collect()
}
