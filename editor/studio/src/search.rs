//! Ranking things by how well they match what a designer types. Only their words are known here.

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

/// The last and worst tier of matches: the typed letters only occur in order.
const LOOSE_TIER: usize = 5;

/// The items that match `query`, best first. `words` gives an item's label, and other words that it is known by.
pub fn rank<T>(query: &str, items: Vec<T>, words: impl Fn(&T) -> (&str, &str)) -> Vec<T> {
    let query = query.trim();
    if query.is_empty() {
        return items;
    }
    let pattern = |kind| Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, kind);
    let exact = pattern(AtomKind::Substring);
    let fuzzy = pattern(AtomKind::Fuzzy);
    let mut matcher = Matcher::new(Config::DEFAULT);
    let mut buffer = Vec::new();
    let lower = query.to_lowercase();
    let mut ranked = Vec::new();
    for item in items {
        let (label, other) = words(&item);
        let all = format!("{label} {other}").to_lowercase();
        let label = label.to_lowercase();
        let mut matches =
            |pattern: &Pattern, text: &str| pattern.score(Utf32Str::new(text, &mut buffer), &mut matcher).is_some();
        let starts_words =
            |text: &str| lower.split(' ').all(|typed| text.split([' ', '-', '_']).any(|word| word.starts_with(typed)));
        let tiers = [
            label == lower,
            label.starts_with(&lower),
            starts_words(&label),
            starts_words(&all),
            matches(&exact, &label),
            matches(&fuzzy, &label),
        ];
        ranked.extend(tiers.iter().position(|holds| *holds).map(|tier| (tier, item)));
    }
    // Loose matches would only bury good ones.
    let has_good = ranked.iter().any(|(tier, _)| *tier < LOOSE_TIER);
    ranked.retain(|(tier, _)| *tier < LOOSE_TIER || !has_good);
    ranked.sort_by_key(|(tier, _)| *tier);
    ranked.into_iter().map(|(_, item)| item).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_come_before_synonyms_and_loose_matches_come_alone() {
        let items =
            vec![("Lose a resource", "block"), ("Deal damage", "hit"), ("Block party", ""), ("Copy a card", "")];
        let found =
            |query| super::rank(query, items.clone(), |item| *item).into_iter().map(|item| item.0).collect::<Vec<_>>();
        assert_eq!(found("block"), ["Block party", "Lose a resource"]);
        assert_eq!(found("dmg"), ["Deal damage"]);
        assert_eq!(found("co"), ["Copy a card"]);
    }
}
