//! A value as the text of a cell, and back.

use roguewright_engine::internal::analysis::text::fixed_number;
use roguewright_engine::internal::analysis::{Site, closest, entry_name, formula};
use roguewright_engine::internal::declare::{Shape, Target};
use roguewright_engine::internal::document::Json;

use super::guard::would_be_retyped;
use super::numbers::{self, DecimalMark, number};
use super::places::is_number;

pub fn cell_text(site: &Site<'_>) -> String {
    match (&site.shape, site.json()) {
        (_, Json::Null) => String::new(),
        (Shape::Flag, Json::Bool(flag)) => if *flag { "yes" } else { "no" }.into(),
        (_, value) if let Some(number) = value.as_number() => number.to_string(),
        (Shape::Node(_), value) => numbers::range_text(value).unwrap_or_else(|| formula::print(site)),
        (Shape::List(_), Json::Array(_)) => site.children().iter().map(cell_text).collect::<Vec<_>>().join(", "),
        (_, Json::String(text)) => text.to_string(),
        (_, other) => other.to_string(),
    }
}

/// The value that a text stands for at a site. `None` for an empty one.
pub fn read(site: &Site<'_>, typed: &str, mark: DecimalMark) -> Result<Option<Json>, String> {
    let typed = typed.trim();
    if typed.is_empty() {
        return Ok(None);
    }
    if is_number(&site.shape) {
        numbers::check_no_date(typed)?;
        if let Some(range) = numbers::range(site, typed) {
            return range.map(Some);
        }
        if let Some(number) = number(site, typed, mark).transpose()? {
            numbers::check_sign(site, number)?;
            // `6.0` is no change to a 6.
            return Ok(Some(if site.json().as_number() == Some(number) { site.json().clone() } else { number.into() }));
        }
    }
    Ok(Some(match &site.shape {
        Shape::Flag => flag(typed).ok_or_else(|| format!("“{typed}” should be yes or no."))?.into(),
        Shape::Whole { .. } | Shape::Decimal => return Err(format!("“{typed}” is not a number.")),
        Shape::Node(_) => {
            let value = formula::parse(typed, site).map_err(|cause| format!("“{typed}” cannot be read. {cause}"))?;
            fixed_number(&site.with_value(value.clone())).map_or(Ok(()), |number| numbers::check_sign(site, number))?;
            value
        }
        Shape::Choice(choices) => {
            named(typed, "choice", choices.iter().map(|choice| (&*choice.id, choice.label.clone())))?
        }
        Shape::Reference(target) => reference(site, target, typed)?,
        Shape::List(_) => {
            let item = |word| site.new_item(0).map_or(Ok(None), |item| read(&item, word, mark)).transpose();
            Json::array(typed.split([',', ';']).filter_map(item).collect::<Result<Vec<_>, _>>()?)
        }
        // Spreadsheets differ in how they end the lines of a cell.
        _ => (*typed.replace("\r\n", "\n").replace('\r', "\n")).into(),
    }))
}

/// An entry by its id, its name, or an id that it had before.
fn reference(site: &Site<'_>, target: &Target, typed: &str) -> Result<Json, String> {
    if target.role.is_none() && site.entry(target.section, typed).is_some() {
        return Ok(typed.into());
    }
    let noun = site.packages.section(target.section).map_or("entry".into(), |it| it.label.to_lowercase());
    named(typed, &noun, site.candidates(target).map(|(id, entry)| (&**id, entry_name(entry, id)))).or_else(|fault| {
        let heir = site.candidates(target).find(|(_, entry)| former_ids(entry).any(|former| former == typed));
        heir.map(|(id, _)| Json::String(id.clone())).ok_or(fault)
    })
}

pub fn former_ids(entry: &Json) -> impl Iterator<Item = &str> {
    entry.get("was").into_iter().flat_map(Json::items).filter_map(Json::as_str)
}

/// Whether a cell says what the site has, in these words or in others.
pub fn agrees(site: &Site<'_>, typed: &str, mark: DecimalMark) -> bool {
    let own = cell_text(site);
    // Release 1 guarded fewer texts, so an apostrophe that was taken for a guard may be the text's own.
    let is_same = |own: &str| own.trim() == typed || own.strip_prefix('\'') == Some(typed) && would_be_retyped(typed);
    is_same(&own.replace("\r\n", "\n").replace('\r', "\n")) || reading(site, typed, mark).is_ok_and(|read| read == own)
}

/// How a cell would read once it is imported.
pub fn reading(site: &Site<'_>, typed: &str, mark: DecimalMark) -> Result<String, String> {
    read(site, typed, mark).map(|value| cell_text(&Site { value, ..site.clone() }))
}

fn flag(typed: &str) -> Option<bool> {
    match &*typed.to_lowercase() {
        "yes" | "y" | "true" | "1" | "x" | "wahr" | "vrai" | "verdadero" | "vero" | "истина" => Some(true),
        "no" | "n" | "false" | "0" | "falsch" | "faux" | "falso" | "ложь" => Some(false),
        _ => None,
    }
}

/// The id that is meant by an id or a name, in any case.
fn named<'a>(typed: &str, noun: &str, known: impl Iterator<Item = (&'a str, String)>) -> Result<Json, String> {
    let (known, lower): (Vec<_>, _) = (known.collect(), typed.to_lowercase());
    let alike: Vec<_> =
        known.iter().filter(|(id, name)| id.to_lowercase() == lower || name.to_lowercase() == lower).collect();
    match (known.iter().find(|(id, _)| *id == typed), &alike[..]) {
        (Some((id, _)), _) | (None, [(id, _)]) => Ok((*id).into()),
        (None, [(one, _), (other, _), ..]) => Err(format!("“{typed}” may be {one} or {other}. Write its id.")),
        (None, []) => {
            let hint = closest(typed, known.iter().cloned()).map(|(id, _)| format!(" Did you mean “{id}”?"));
            Err(format!("There is no {noun} “{typed}”.{}", hint.unwrap_or_default()))
        }
    }
}

/// What a value becomes when many are changed at once. `Ok(None)` empties it.
///
/// A number takes `+10%`, `-2`, `*1.5` or `/2`, and stays whole if it was. A list takes `+fire` or `-fire`.
/// Anything else, or what follows `=`, is the new value. What cannot be reckoned with stays as it is.
pub fn adjusted(site: &Site<'_>, typed: &str) -> Result<Option<Json>, String> {
    let mut letters = typed.trim().chars();
    let (operator, operand) = (letters.next().unwrap_or_default(), letters.as_str().trim());
    match (operator, &site.shape) {
        ('=', _) => read(site, operand, DecimalMark::Point),
        ('+' | '-', Shape::List(_)) => {
            let (named, own) = (read(site, operand, DecimalMark::Point)?.unwrap_or_default(), site.json().items());
            let kept = own.iter().filter(|item| operator == '+' || !named.items().contains(item));
            let added = named.items().iter().filter(|item| operator == '+' && !own.contains(item));
            Ok(Some(Json::array(kept.chain(added).cloned())))
        }
        ('+' | '-' | '*' | '×' | '/', shape) if is_number(shape) => {
            let percent = operand.strip_suffix('%').map(str::trim_end);
            let by = number(site, percent.unwrap_or(operand), DecimalMark::Point);
            let by = by.unwrap_or_else(|| Err(format!("“{operator}” needs a number after it.")))?;
            let by = if percent.is_some() { by.checked_div(100.into()).unwrap_or_default() } else { by };
            let Some(now) = site.json().as_number() else { return Ok(site.value.clone()) };
            let step = if percent.is_some() { now * by } else { by };
            let exact = match operator {
                '+' => now + step,
                '-' => now - step,
                '/' => now.checked_div(by).ok_or("Nothing can be divided by 0.")?,
                _ => now * by,
            };
            numbers::check_sign(site, exact)?;
            let was_asked_for = percent.is_none() && matches!(operator, '+' | '-');
            // A named number stands in for one in a program. Other decimals, such as a weight, are meant to be fine.
            let counts = matches!(shape, Shape::Node(_)) || site.path.parent().field() == Some("numbers");
            let is_whole = matches!(shape, Shape::Whole { .. }) || counts && now.as_whole().is_some() && !was_asked_for;
            Ok(Some(if is_whole { exact.round().into() } else { exact.into() }))
        }
        _ => read(site, typed, DecimalMark::Point),
    }
}
