//! The fonts for scripts that the player's own fonts lack, and the letters that no font has.
//!
//! Most programs have these fonts [built in](built_in). The web player does not: an export holds those that its game
//! [needs](needed_by), as it holds icons.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::{Document, Problem};
use skrifa::{FontRef, MetadataProvider};

pub(crate) const LICENCE: (&str, &str) = ("script-fonts/LICENSE.txt", include_str!("../fonts/LICENSE.txt"));
const MOST_LETTERS_NAMED: usize = 8;

/// A font's path in an export, the language whose built-in words need it, and the letters that call for it.
type Script = (&'static str, Option<&'static str>, &'static [RangeInclusive<char>]);

const SCRIPTS: [Script; 3] = [
    (
        "script-fonts/MPLUS1p-Medium.ttf",
        Some("ja"),
        &['\u{2e80}'..='\u{9fff}', '\u{f900}'..='\u{faff}', '\u{ff00}'..='\u{ffef}'],
    ),
    ("script-fonts/NotoSansHebrew-Medium.ttf", None, &['\u{590}'..='\u{5ff}', '\u{fb1d}'..='\u{fb4f}']),
    (
        "script-fonts/NotoSansArabic-Medium.ttf",
        None,
        &[
            '\u{600}'..='\u{6ff}',
            '\u{750}'..='\u{77f}',
            '\u{870}'..='\u{8ff}',
            '\u{fb50}'..='\u{fdff}',
            '\u{fe70}'..='\u{fefc}',
        ],
    ),
];

/// The paths that the fonts have in an export.
pub fn paths() -> [&'static str; 3] {
    SCRIPTS.map(|(path, ..)| path)
}

/// Each font with its path. A program that calls this holds 2 MB of them, which the web player must not.
pub fn built_in() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let files: [&[u8]; 3] = [
        include_bytes!("../fonts/MPLUS1p-Medium.ttf"),
        include_bytes!("../fonts/NotoSansHebrew-Medium.ttf"),
        include_bytes!("../fonts/NotoSansArabic-Medium.ttf"),
    ];
    paths().into_iter().zip(files)
}

/// Calls `visit` with each text that has more than ASCII, and a way to get its place. Notes are not for players.
fn each_text<'a>(value: &'a Json, place: &dyn Fn() -> Path, visit: &mut impl FnMut(&'a str, &dyn Fn() -> Path)) {
    if let Some(text) = value.as_str().filter(|text| !text.is_ascii()) {
        visit(text, place);
    }
    for (index, item) in value.items().iter().enumerate() {
        each_text(item, &|| place().join(index), visit);
    }
    for (name, field) in
        value.fields().filter(|(name, _)| !matches!(&***name, "notes" | "source" | "rules_text" | "pack" | "conflicts"))
    {
        each_text(field, &|| place().join(name), visit);
    }
}

/// The paths of the fonts that a game's texts and languages call for.
pub fn needed_by(document: &Document) -> Vec<&'static str> {
    let mut letters = BTreeSet::new();
    each_text(document.root(), &Path::default, &mut |text, _| letters.extend(text.chars()));
    let languages = document.languages();
    let is_spoken = |code| languages.iter().any(|(own, _)| own.split('_').next() == code);
    let needed = SCRIPTS.iter().filter(|(_, code, ranges)| {
        is_spoken(*code) || ranges.iter().any(|range| letters.range(range.clone()).next().is_some())
    });
    needed.map(|(path, ..)| *path).collect()
}

/// A warning for each text with letters that neither the player's fonts nor the game's `own` have.
pub(crate) fn missing_letters(code: &'static str, document: &Document, own: &[Arc<[u8]>]) -> Vec<Problem> {
    // Each of the player's fonts falls back on this one.
    let of_player: [&[u8]; 1] = [include_bytes!("../../../editor/ui/fonts/Inter-Regular.otf")];
    let needed = needed_by(document);
    let scripts = built_in().filter(|(path, _)| needed.contains(path)).map(|(_, bytes)| bytes);
    let files = of_player.into_iter().chain(scripts).chain(own.iter().map(|bytes| &**bytes));
    let fonts: Vec<_> =
        files.filter_map(|bytes| FontRef::from_index(bytes, 0).ok()).map(|font| font.charmap()).collect();
    let is_invisible = |letter: char| {
        letter.is_whitespace()
            || letter.is_control()
            || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
    };
    // Each letter is named once, at its first use.
    let (mut seen, mut problems) = (BTreeSet::new(), Vec::new());
    each_text(document.root(), &Path::default, &mut |text, place| {
        let new = text.chars().filter(|letter| !letter.is_ascii() && !is_invisible(*letter) && seen.insert(*letter));
        let missing: Vec<_> = new.filter(|letter| fonts.iter().all(|font| font.map(*letter).is_none())).collect();
        if !missing.is_empty() {
            let named: Vec<_> =
                missing.iter().take(MOST_LETTERS_NAMED).map(|it| format!("{it} (U+{:04X})", u32::from(*it))).collect();
            let more = if missing.len() > MOST_LETTERS_NAMED { " and more" } else { "" };
            let message = format!(
                "No font has {}{more}, so players would see boxes. Give the language or the theme a font that has.",
                named.join(", ")
            );
            problems.push(Problem::warning(code, &place(), message));
        }
    });
    problems
}
