//! A value as the text of a cell, and back.

use roguewright_engine::Number;
use roguewright_engine::internal::{Json, Shape, Site, closest, entry_name, formula};

use super::places::is_number;

/// What a file's other cells suggest that a mark between digits is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

pub fn cell_text(site: &Site<'_>) -> String {
    match (&site.shape, site.json()) {
        (_, Json::Null) => String::new(),
        (Shape::Flag, Json::Bool(flag)) => if *flag { "yes" } else { "no" }.into(),
        (Shape::Node(_), _) => formula::print(site),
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
    if let Some(number) = is_number(&site.shape).then(|| number(site, typed, mark)).flatten() {
        // `6.0` is no change to a 6.
        return number.map(|number| {
            Some(if site.json().as_number() == Some(number) { site.json().clone() } else { number.into() })
        });
    }
    Ok(Some(match &site.shape {
        Shape::Flag => flag(typed).ok_or_else(|| format!("“{typed}” should be yes or no."))?.into(),
        Shape::Whole { .. } | Shape::Decimal => return Err(format!("“{typed}” is not a number.")),
        Shape::Node(_) => formula::parse(typed, site).map_err(|cause| format!("“{typed}” cannot be read. {cause}"))?,
        Shape::Choice(choices) => {
            named(typed, "choice", choices.iter().map(|choice| (&*choice.id, choice.label.clone())))?
        }
        Shape::Reference(target) => {
            let noun = site.packages.section(&target.section).map_or("entry".into(), |it| it.label.to_lowercase());
            named(typed, &noun, site.candidates(target).map(|(id, entry)| (&**id, entry_name(entry, id))))?
        }
        Shape::List(_) => {
            let item = |word| site.new_item(0).map_or(Ok(None), |item| read(&item, word, mark)).transpose();
            Json::array(typed.split([',', ';']).filter_map(item).collect::<Result<Vec<_>, _>>()?)
        }
        _ => typed.into(),
    }))
}

fn flag(typed: &str) -> Option<bool> {
    match &*typed.to_lowercase() {
        "yes" | "y" | "true" | "1" | "x" => Some(true),
        "no" | "n" | "false" | "0" => Some(false),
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

/// A number as any spreadsheet may show it. `None` if the text is something else, such as a formula.
fn number(site: &Site<'_>, typed: &str, mark: DecimalMark) -> Option<Result<Number, String>> {
    let is_percent =
        site.field.as_ref().and_then(|field| field.unit.as_deref()).is_some_and(|unit| unit.starts_with('%'));
    let text = typed.strip_suffix('%').filter(|_| is_percent).unwrap_or(typed).trim_end().replace('−', "-");
    let (sign, text) = text.strip_prefix('-').map_or(("", text.trim_start_matches('+')), |rest| ("-", rest));
    if let Some(plain) = without_exponent(text) {
        return Some(format!("{sign}{plain}").parse().map_err(|cause| format!("“{typed}” {cause}.")));
    }
    let is_mark = |letter: char| ".,'’ \u{a0}\u{202f}".contains(letter);
    let (groups, marks): (Vec<_>, Vec<_>) = (text.split(is_mark).collect(), text.matches(is_mark).collect());
    if !text.contains(|letter: char| letter.is_ascii_digit())
        || !groups.concat().bytes().all(|digit| digit.is_ascii_digit())
    {
        return None;
    }
    let are_thousands = |groups: &[&str]| match groups {
        [_] => true,
        [first, rest @ ..] => {
            (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.iter().all(|group| group.len() == 3)
        }
        [] => false,
    };
    let all_alike = |marks: &[&str]| marks.iter().all(|each| *each == marks[0]);
    let whole = (are_thousands(&groups) && all_alike(&marks)).then(|| groups.concat());
    let decimal = marks.split_last().zip(groups.split_last()).and_then(|((last, others), (fraction, before))| {
        let fits = [".", ","].contains(last) && !others.contains(last) && all_alike(others) && are_thousands(before);
        fits.then(|| format!("0{}.{fraction}0", before.concat()))
    });
    let parsed = |digits: String| {
        let digits = digits.trim_start_matches('0');
        let digits = if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits };
        let zero = if digits.starts_with(|letter: char| letter.is_ascii_digit()) { "" } else { "0" };
        format!("{sign}{zero}{digits}").parse::<Number>().map_err(|cause| format!("“{typed}” {cause}."))
    };
    Some(match (whole.map(parsed), decimal.map(parsed)) {
        (None, None) => Err(format!("“{typed}” is not a number.")),
        (Some(only), None) | (None, Some(only)) => only,
        // Such as 1,500.
        (Some(whole), Some(decimal)) => {
            let is_usual = marks == [if mark == DecimalMark::Comma { "," } else { "." }];
            let unchanged =
                [&whole, &decimal].into_iter().flatten().find(|read| site.json().as_number() == Some(**read));
            match (unchanged, &whole, &decimal) {
                (Some(number), ..) => Ok(*number),
                (None, Ok(whole), Ok(decimal)) if !is_usual => {
                    Err(format!("“{typed}” may be {whole} or {decimal}. Write it as one of those."))
                }
                _ => decimal,
            }
        }
    })
}

/// `1,5E+02` as `150`: what a column in scientific format holds.
fn without_exponent(text: &str) -> Option<f64> {
    let is_scientific = text.starts_with(|letter: char| letter.is_ascii_digit()) && text.contains(['e', 'E']);
    text.replace(',', ".").parse().ok().filter(|number: &f64| is_scientific && number.is_finite())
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
            let was_asked_for = percent.is_none() && matches!(operator, '+' | '-');
            // A named number stands in for one in a program. Other decimals, such as a weight, are meant to be fine.
            let counts = matches!(shape, Shape::Node(_)) || site.path.parent().field() == Some("numbers");
            let is_whole = matches!(shape, Shape::Whole { .. }) || counts && now.as_whole().is_some() && !was_asked_for;
            Ok(Some(if is_whole { exact.round().into() } else { exact.into() }))
        }
        _ => read(site, typed, DecimalMark::Point),
    }
}
