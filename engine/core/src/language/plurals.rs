//! The plural categories of numbers, from CLDR.

use icu_locale_core::Locale;
use icu_plurals::{PluralCategory, PluralOperands, PluralRules};

use crate::number::Number;

fn locale(code: &str) -> Option<Locale> {
    code.replace('_', "-").parse().ok()
}

/// Whether a code has the form of a language's, such as `de` or `pt_br`.
pub fn is_known_code(code: &str) -> bool {
    locale(code).is_some()
}

fn rules(code: &str, is_ordinal: bool) -> Option<PluralRules> {
    let preferences = locale(code)?.into();
    if is_ordinal { PluralRules::try_new_ordinal(preferences) } else { PluralRules::try_new_cardinal(preferences) }.ok()
}

fn category_in(rules: &PluralRules, number: Number) -> PluralCategory {
    let whole = number.as_whole().map(|whole| PluralOperands::from(whole.unsigned_abs()));
    whole.map_or(PluralCategory::Other, |whole| rules.category_for(whole))
}

/// A number that is not whole counts as `other`.
pub(super) fn category(code: &str, number: Number, is_ordinal: bool) -> &'static str {
    match rules(code, is_ordinal).map(|rules| category_in(&rules, number)) {
        Some(PluralCategory::Zero) => "zero",
        Some(PluralCategory::One) => "one",
        Some(PluralCategory::Two) => "two",
        Some(PluralCategory::Few) => "few",
        Some(PluralCategory::Many) => "many",
        Some(PluralCategory::Other) | None => "other",
    }
}

pub(super) fn form_for<'f>(code: &str, number: Option<Number>, forms: &'f [String]) -> &'f str {
    let place = rules(code, false).zip(number).and_then(|(rules, number)| {
        let category = category_in(&rules, number);
        if forms.len() == 2 {
            (category == PluralCategory::One).then_some(0)
        } else {
            rules.categories().position(|each| each == category)
        }
    });
    place.and_then(|place| forms.get(place)).or(forms.last()).map_or("", String::as_str)
}
