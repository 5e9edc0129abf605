//! Finds what the words of a formula mean at a site.

use super::syntax::Expression;
use super::{ALIASES, PROPERTIES, Property, complete};
use crate::analysis::{Site, closest};
use crate::declare::{Family, NameKind, Shape};
use crate::document::{Json, Section};

type Result<T> = std::result::Result<T, String>;

pub fn resolve(expression: &Expression, site: &Site<'_>) -> Result<Json> {
    let site = &match expression {
        Expression::Word(word) if site.with_value((**word).into()).entry_named().is_some() => site.as_reference(),
        Expression::Word(word) if site.scope.named(word).is_none() && site.packages.node(word).is_none() => {
            site.as_reference()
        }
        Expression::Text(_) => site.as_reference(),
        _ => site.as_node_slot().unwrap_or_else(|| site.clone()),
    };
    let Shape::Node(slot) = site.shape else {
        return match (expression, &site.shape) {
            (Expression::Number(number), Shape::Whole { .. } | Shape::Decimal) => Ok((*number).into()),
            (Expression::Word(word), Shape::Flag) => {
                word.parse::<bool>().map(Json::from).map_err(|_| "Expected true or false.".into())
            }
            (Expression::Word(word) | Expression::Text(word), _) => Ok((**word).into()),
            _ => Err(format!("{} cannot be a formula.", site.subject())),
        };
    };
    let is_place = |kind: &str| site.packages.node(kind).is_some_and(|it| it.family == Some(Family::Location));
    if slot.family == Family::Location
        && !matches!(expression, Expression::Word(kind) | Expression::Call(kind, _) if is_place(kind))
    {
        return call(super::PLACE_OF, [(Some("of"), expression)], site);
    }
    let node = match expression {
        Expression::Number(number) if slot.family == Family::Number => return Ok((*number).into()),
        Expression::Number(_) | Expression::Text(_) => return Err(format!("Expected {} here.", slot.family.noun())),
        Expression::Word(word) => match word.parse::<bool>() {
            Ok(answer) if slot.family == Family::Condition => return Ok(answer.into()),
            _ if slot.family == Family::Condition && matches!(&**word, "always" | "never") => {
                return Ok((word == "always").into());
            }
            _ => word_node(word, slot.family, site)?,
        },
        Expression::Property(owner, name) => property(owner, name, site)?,
        Expression::Call(kind, arguments) => {
            call(kind, arguments.iter().map(|(label, value)| (label.as_deref(), value)), site)?
        }
        Expression::Binary(operator, left, right) => {
            let is = operator.is.map(|is| Expression::Word(is.into()));
            let is = is.as_ref().map(|is| (Some("is"), is));
            call(
                operator.kind,
                [(Some("left"), &**left)].into_iter().chain(is).chain([(Some("right"), &**right)]),
                site,
            )?
        }
    };
    require_family(node.kind().unwrap_or_default(), site)?;
    Ok(node)
}

fn require_family(kind: &str, site: &Site<'_>) -> Result<()> {
    match (site.packages.node(kind).and_then(|record| record.family), &site.shape) {
        (Some(given), Shape::Node(slot)) if given != slot.family => {
            Err(format!("Expected {}, but this is {}.", slot.family.noun(), given.noun()))
        }
        (Some(_), _) => Ok(()),
        (None, _) => Err(unknown(kind, "", site)),
    }
}

fn unknown(word: &str, owner: &str, site: &Site<'_>) -> String {
    let known = complete(owner, site);
    let known = known.iter().map(|each| each.word.trim_end_matches('(')).map(|word| (word, word.to_owned()));
    let hint = closest(word, known).map(|(word, _)| format!(" Did you mean {word}?")).unwrap_or_default();
    format!("Nothing here is called “{word}”.{hint}")
}

fn word_node(word: &str, family: Family, site: &Site<'_>) -> Result<Json> {
    if site.scope.named(word).is_some_and(|(_, named)| named.kind == NameKind::Entry) {
        return Ok(Json::node("named_entry", [("name", word.into())]));
    }
    if site.scope.binding(word).is_some() {
        let is_things = site.scope.named(word).is_some_and(|(_, named)| match named.kind {
            NameKind::Result => family == Family::Things,
            kind => kind == NameKind::Things,
        });
        return Ok(Json::node(if is_things { "named_things" } else { "named" }, [("name", word.into())]));
    }
    if site.entry(Section::Constants, word).is_some() {
        return Ok(Json::node("constant", [("constant", word.into())]));
    }
    let lower = word.to_lowercase();
    let kind = ALIASES.iter().find(|(alias, _)| *alias == lower).map_or(&*lower, |(_, kind)| kind);
    match game_property(&Expression::Word("you".into()), word, site) {
        Some(node) if family == Family::Number => node,
        Some(_) if site.packages.node(kind).is_none() => {
            Err(format!("“{word}” alone is a number. Compare it, as in you.{word} > 0."))
        }
        _ => call(kind, [], site),
    }
}

/// `owner.name`, where the name is one of the game's statuses, resources or variables.
fn game_property(owner: &Expression, name: &str, site: &Site<'_>) -> Option<Result<Json>> {
    let lower = name.to_lowercase();
    [name, &lower].into_iter().find_map(|name| {
        PROPERTIES.iter().find_map(|&Property { kind, field, section, prefix }| {
            let id = name.strip_prefix(prefix).filter(|id| site.entry(section, id).is_some())?;
            Some(call(kind, [(Some(field), &Expression::Word(id.into())), (Some("of"), owner)], site))
        })
    })
}

fn property(owner: &Expression, name: &str, site: &Site<'_>) -> Result<Json> {
    if let Expression::Word(word) = owner {
        if site.scope.named(word).is_some_and(|(_, named)| named.kind == NameKind::Result) {
            let part = Expression::Word(name.into());
            match name {
                "killed" => return call("killed", [(Some("of"), owner)], site),
                _ if result_parts(site).iter().any(|(part, _)| part == name) => {
                    return call("result", [(Some("of"), owner), (Some("part"), &part)], site);
                }
                _ => {}
            }
        }
        let joined = [format!("{word}_{name}"), format!("{word}.{name}")];
        if let Some(kind) = joined.iter().find(|kind| site.packages.node(kind).is_some()) {
            return call(kind, [], site);
        }
    }
    match game_property(owner, name, site) {
        Some(node) => node,
        None if site.packages.node(name).is_some_and(|record| record.field("of").is_some()) => {
            call(name, [(Some("of"), owner)], site)
        }
        None => Err(unknown(name, "you.", site)),
    }
}

/// The id and help of each part of a step's result.
pub fn result_parts(site: &Site<'_>) -> Vec<(String, String)> {
    match site.packages.node("result").and_then(|record| record.field("part")).map(|field| &field.shape) {
        Some(Shape::Choice(parts)) => parts.iter().map(|part| (part.id.clone(), part.help.clone())).collect(),
        _ => Vec::new(),
    }
}

fn call<'e>(
    kind: &str,
    arguments: impl IntoIterator<Item = (Option<&'e str>, &'e Expression)>,
    site: &Site<'_>,
) -> Result<Json> {
    require_family(kind, site)?;
    let mut node = Json::node(kind, []);
    let fields = site.packages.node(kind).map_or(&[][..], |record| &record.fields);
    let usage =
        || format!("Write it as {kind}({}).", fields.iter().map(|field| &*field.name).collect::<Vec<_>>().join(", "));
    for (position, (label, value)) in arguments.into_iter().enumerate() {
        let name = label.or_else(|| fields.get(position).map(|field| &*field.name));
        let Some((name, field)) = name.and_then(|name| Some((name, site.with_value(node.clone()).field(name)?))) else {
            return Err(usage());
        };
        let value = resolve(value, &field)?;
        if !field.with_value(value.clone()).is_default() {
            node = node.with(name, value);
        }
    }
    let is_complete = fields.iter().all(|field| !field.is_required() || node.get(&field.name).is_some());
    if is_complete { Ok(node) } else { Err(usage()) }
}
