//! What grammar makes of a name whose entry says nothing about it.
//!
//! Each language has some tables, which are messages like any other. A table is a list of `letters>answer`, parted by
//! spaces, in which the first that fits counts.

fn rows(table: &str) -> impl Iterator<Item = (&str, &str)> {
    table.split_whitespace().filter_map(|row| row.split_once('>'))
}

/// The rest of a word before an ending, in either case.
fn before<'w>(word: &'w str, ending: &str) -> Option<&'w str> {
    let (stem, own) = word.split_at_checked(word.len().checked_sub(ending.len())?)?;
    (own.to_lowercase() == ending).then_some(stem)
}

/// The word with the first ending that it has replaced.
pub fn inflected(table: &str, word: &str) -> String {
    let replaced = rows(table).find_map(|(ending, plural)| {
        // What the two endings share is kept as it is written, with any capital.
        let shared: usize =
            ending.chars().zip(plural.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
        let kept = word.get(..before(word, ending)?.len() + shared)?;
        Some(format!("{kept}{}", &plural[shared..]))
    });
    replaced.unwrap_or_else(|| word.into())
}

/// The answer for the first ending that a word has.
pub fn by_ending<'t>(table: &'t str, word: &str) -> Option<&'t str> {
    rows(table).find(|(ending, _)| before(word, ending).is_some()).map(|(_, answer)| answer)
}

/// The answer for the first start that a word has.
pub fn by_start<'t>(table: &'t str, word: &str) -> Option<&'t str> {
    let word = word.trim_start().to_lowercase();
    rows(table).find(|(start, _)| word.starts_with(start)).map(|(_, answer)| answer)
}
