//! Keeping text in a CSV file from being retyped.
//!
//! CSV has no types, so a spreadsheet program takes whatever it can for a number, a date, a truth value or a formula,
//! and saves it as that. Such text gets an apostrophe before it. So does a formula after a semicolon, a tab or a line
//! break, since a program that is set to another separator starts a new cell there. Text that has apostrophes in those
//! places already gets one more, which makes the guard reversible.

const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
const SEPARATORS: [char; 4] = [';', '\t', '\n', '\r'];

/// A date, a time or a sum of money has no more words than this.
const MOST_WORDS: usize = 4;
/// The name of a month is cut to no more letters than this.
const SHORT_WORD: usize = 4;
/// Exponents, parts of a time, and currencies that are written in letters.
const UNITS: &str =
    "e t h am pm de kr zł kč ft r rs tl lei usd eur gbp chf р руб грн г 年 月 日 時 时 分 秒 円 元 년 월 일";

/// How the months and days begin, in the languages that most spreadsheets are set to.
const CALENDAR: &str = "jan jän ene gen sty led янв січ oca tam feb fév fev lut úno фев лют şub hel mar mär maa bře \
    мар бер apr avr abr kwi dub апр кві nis huh may mai mag maj mei kvě мая май тра tou jun jui giu cze čer июн чер \
    haz kes jul lug lip июл лип tem hei aug aoû ago sie srp авг сер ağu elo sep set wrz zář сен вер eyl syy oct okt \
    ott out paź říj окт жов eki lok nov lis ноя лис kas dec déc dez dic gru pro дек гру ara jou mon tue wed thu fri \
    sat sun";

const TRUTHS: &str = "true false wahr falsch vrai faux verdadero falso vero verdadeiro waar onwaar sant falskt usann \
    sann sand falsk tosi epätosi prawda fałsz pravda nepravda igaz hamis doğru yanlış истина ложь";

/// Whether this is what a spreadsheet shows, and saves, for a formula that has failed.
pub fn is_error_value(text: &str) -> bool {
    let is_shout =
        |name: &str| !name.is_empty() && !name.contains(|letter: char| letter == ' ' || letter.is_lowercase());
    let is_named = text.strip_prefix('#').and_then(|rest| rest.strip_suffix(['!', '?'])).is_some_and(is_shout);
    let is_numbered = text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok());
    is_named || is_numbered || ["#N/A", "#NV", "#N/D", "#Н/Д"].contains(&text)
}

fn starts_formula(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS)
}

/// This errs on the side of the guard, since each program and each language reads other things as numbers.
fn may_be_a_number_or_date(text: &str) -> bool {
    // An id with an underscore is safe, and so is a colour.
    let is_safe = text.contains('_') || text.starts_with('#');
    if is_safe || !text.contains(char::is_numeric) {
        return false;
    }
    let lower = text.to_lowercase();
    let words: Vec<_> = lower.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    // In whatever language: "5 marca", and "5. Mrz 24".
    let may_be_a_month = |word: &str| {
        let is_short = word.chars().count() <= SHORT_WORD && text.contains([' ', '.', '-', '/']);
        word != "to" && (is_short || words.len() == 1 && text.starts_with(char::is_numeric))
    };
    let is_unit = |word: &&str| {
        UNITS.split(' ').any(|unit| unit == *word)
            || CALENDAR.split_whitespace().any(|start| word.starts_with(start))
            || may_be_a_month(word)
    };
    words.len() <= MOST_WORDS && words.iter().all(is_unit)
}

pub fn would_be_retyped(text: &str) -> bool {
    let text = text.trim_start_matches('\'').trim();
    let is_truth = !text.contains(' ') && {
        let lower = text.to_lowercase();
        TRUTHS.split_whitespace().any(|truth| truth == lower)
    };
    starts_formula(text) || is_truth || is_error_value(text) || may_be_a_number_or_date(text)
}

/// The parts of a text that could each end up as a cell, with whether each needs a guard.
fn parts(text: &str) -> impl Iterator<Item = (&str, bool)> {
    // The first is judged by itself, so that guarding a later one makes no difference to it.
    let needs_guard = |index, part| if index == 0 { would_be_retyped(part) } else { starts_formula(part) };
    text.split_inclusive(SEPARATORS).enumerate().map(move |(index, part)| (part, needs_guard(index, part)))
}

pub fn guarded(text: &str) -> String {
    parts(text).flat_map(|(part, needs_guard)| [if needs_guard { "'" } else { "" }, part]).collect()
}

pub fn unguarded(text: &str) -> String {
    if !text.contains('\'') {
        return text.into();
    }
    parts(text).map(|(part, needs_guard)| part.strip_prefix('\'').filter(|_| needs_guard).unwrap_or(part)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_spreadsheet_would_retype_is_guarded() {
        for text in [
            "50%",
            "1e5",
            "Mar 5",
            "5 March",
            "sept2",
            "5. Mrz",
            "5 sausio",
            "3月5日",
            "1/2",
            "007",
            "1.50",
            "12:30 pm",
            "$5",
            "5 zł",
            "(5)",
            "1,000",
            "TRUE",
            "falsch",
            "#N/A",
            "#REF!",
            "=1+1",
            " =1",
            "+2 strength",
            "-x",
            "@home",
            "'=quoted",
        ] {
            assert_eq!(guarded(text), format!("'{text}"));
        }
        assert_eq!(guarded("x;=1+1"), "x;'=1+1");
        assert_eq!(guarded("a\t@b\n- c; d"), "a\t'@b\n'- c; d");
    }

    #[test]
    fn ordinary_text_is_left_alone() {
        for text in
            ["Strike", "Strike 2", "strike_2", "act1", "'tis", "#c9444d", "18 to 22", "Deal 6 damage; draw.", "May", ""]
        {
            assert_eq!(guarded(text), text);
            assert_eq!(unguarded(text), text);
        }
    }

    #[test]
    fn every_short_text_of_awkward_letters_comes_back() {
        let letters = ["'", "=", ";", "\n", " ", "\"", "5", "x"];
        let mut texts = vec![String::new()];
        for _ in 0..5 {
            texts = texts.iter().flat_map(|text| letters.map(|letter| format!("{text}{letter}"))).collect();
            for text in &texts {
                assert_eq!(unguarded(&guarded(text)), *text);
            }
        }
    }
}
