//! Numbers and ranges as people type them and spreadsheets save them, and what only looks like one.

use roguewright_engine::Number;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::{Shape, humanize};
use roguewright_engine::internal::document::Json;

/// What a file suggests that the mark in a number such as 1.500 is. A comma there could always be either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    /// The file may be from where a point groups thousands.
    Unknown,
}

/// What may stand between the two ends of a range. The first is the one that is written: no spreadsheet makes a date of
/// it.
const RANGE_MARKS: [&str; 7] = [" to ", "...", "..", "–", "—", "~", "-"];

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// The fields whose numbers make no sense below zero, and those whose keys each have such a number.
const NEVER_NEGATIVE: [&str; 8] = ["cost", "price", "prices", "health", "weight", "times", "wait", "seconds"];

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())
}

/// `18 to 22`, if this is a roll between two plain numbers.
pub fn range_text(value: &Json) -> Option<String> {
    let [from, to] = ["from", "to"].map(|end| value.get(end).and_then(Json::as_number).and_then(Number::as_whole));
    let (from, to) = from.zip(to).filter(|(from, to)| value.kind() == Some("random") && from < to)?;
    Some(format!("{from}{}{to}", RANGE_MARKS[0]))
}

/// The roll that `24-28` or `24 to 28` stands for. `None` if the text is not two numbers with such a mark between them.
pub fn range(site: &Site<'_>, typed: &str) -> Option<Result<Json, String>> {
    let end = |text: &str| text.trim().replace(',', ".").parse::<Number>().ok();
    let plain = typed.replace('−', "-");
    let (mark, from, to) = RANGE_MARKS.into_iter().find_map(|mark| {
        // The first letter may be a minus sign.
        let (at, _) = plain.match_indices(mark).find(|(at, _)| *at > 0)?;
        Some((mark, end(&plain[..at])?, end(&plain[at + mark.len()..])?))
    })?;
    Some(if !matches!(site.shape, Shape::Node(_)) {
        Err(format!("“{typed}” is a range, but this takes one number."))
    } else if from > to && mark == "-" {
        Err(format!("“{typed}” may be a range or a difference. Write “{to} to {from}”, or {}.", from - to))
    } else if from > to {
        Err(format!("“{typed}” runs backwards. Write “{to} to {from}”."))
    } else if from.as_whole().is_none() || to.as_whole().is_none() || typed.contains(',') {
        Err(format!("“{typed}” should run between two whole numbers, written with digits alone."))
    } else {
        check_sign(site, from).map(|()| Json::node("random", [("from", from.into()), ("to", to.into())]))
    })
}

fn is_month(text: &str) -> bool {
    MONTHS.iter().any(|month| month.eq_ignore_ascii_case(text))
}

/// Whether a whole cell is what a spreadsheet saves once it has made a date of it, such as `03/05/24` or `5-Mar`.
pub fn is_saved_date(text: &str) -> bool {
    ['/', '-', '.'].into_iter().any(|mark| match text.splitn(4, mark).collect::<Vec<_>>()[..] {
        [first, month, last] if is_digits(first) && is_digits(last) => {
            let has_year = matches!((first.len(), last.len()), (1 | 2, 2 | 4) | (4, 2));
            has_year && (is_month(month) || is_digits(month) && month.len() <= 2)
        }
        [day, month] => mark == '-' && is_digits(day) && is_month(month),
        _ => false,
    })
}

/// Refuses what a spreadsheet writes for a date or a time, much of which could pass for arithmetic.
pub fn check_no_date(typed: &str) -> Result<(), String> {
    let is_padded = |part: &str| part.len() > 1 && part.starts_with('0');
    let is_day = |part: &str| part.parse().is_ok_and(|day: u32| (1..=31).contains(&day));
    let is_year = |part: &str| part.parse().is_ok_and(|year: u32| (1900..2100).contains(&year));
    let is_date = |mark: char| {
        let parts: Vec<_> = typed.split(' ').next().unwrap_or_default().trim_end_matches('.').split(mark).collect();
        match parts[..] {
            _ if !parts.iter().all(|part| is_digits(part) || is_month(part)) => false,
            [first, second] if is_month(first) || is_month(second) => is_digits(first) || is_digits(second),
            [first, second] if mark == '/' => {
                !typed.contains(' ') && is_day(first) && (is_day(second) || is_year(second))
            }
            [first, second] if mark == '-' => is_padded(first) || is_padded(second),
            // 1.000.000 is a number.
            [_, second, _] if mark == '.' => second.len() <= 2,
            [_, _] => mark == ':',
            [_, _, _] => true,
            _ => false,
        }
    };
    if ['/', '-', '.', ':'].into_iter().any(is_date) {
        let way_on = "Write a range as “3 to 5”, a division as “3 / 5”, and a decimal as “0.6”.";
        return Err(format!("“{typed}” looks like a date or a time. {way_on}"));
    }
    Ok(())
}

pub fn check_sign(site: &Site<'_>, number: Number) -> Result<(), String> {
    let holder = if site.field.is_some() { site.path.clone() } else { site.path.parent() };
    // A step's field of such a name may be a change, and so be negative.
    let is_in_a_step =
        || site.parent().is_some_and(|row| row.json().kind().is_some()) && holder.field() != Some("times");
    match holder.field().filter(|name| number < Number::ZERO && NEVER_NEGATIVE.contains(name) && !is_in_a_step()) {
        Some(name) => Err(format!("“{}” cannot be below 0, but is {number}.", humanize(name))),
        None => Ok(()),
    }
}

/// Where the point groups thousands, 1.125 is 1125. Nowhere can 1.1250 be taken for that.
pub fn unmistakable(digits: &str) -> String {
    let has_three_places = digits.split_once('.').is_some_and(|(_, places)| places.len() == 3);
    format!("{digits}{}", if has_three_places { "0" } else { "" })
}

/// How a number is written in a game, however a spreadsheet has padded it and whichever mark it has used.
pub fn respelled(typed: &str) -> Option<String> {
    typed.replace(',', ".").parse::<Number>().ok().map(|number| number.to_string())
}

/// A number as any spreadsheet may show it. `None` if the text is something else, such as a formula.
pub fn number(site: &Site<'_>, typed: &str, mark: DecimalMark) -> Option<Result<Number, String>> {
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
        // Both readings fit, as they do for 1,500.
        (Some(whole), Some(decimal)) => {
            let unchanged =
                [&whole, &decimal].into_iter().flatten().find(|read| site.json().as_number() == Some(**read));
            match (unchanged, &whole, &decimal) {
                (Some(number), ..) => Ok(*number),
                (None, Ok(whole), Ok(decimal)) if mark == DecimalMark::Unknown || marks != ["."] => Err(format!(
                    "“{typed}” may be {whole} or {decimal}. Write it as {whole}, or with four decimals as {typed}0."
                )),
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
