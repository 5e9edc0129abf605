//! Matching a file to the field that it is meant for, by its name and its folders.
//!
//! A name is taken as words, whatever its case, accents and separators. The longest run of them that spells the name or
//! the id of an entry wins. The other words and the folders are hints, such as "cards" or "background", which decide
//! between entries of one name. A match is only a guess if some word is left unexplained, if a hint speaks against it,
//! if another entry fits as well, or if the spelling is merely close.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use nucleo_matcher::chars::normalize;
use roguewright_engine::internal::analysis::{Site, closest};
use roguewright_engine::internal::document::Path;

use super::slots::{self, Gift};

/// Words that artists add to a name, and that say nothing of what it is for.
const FILLER: &str = "art artwork asset audio big copy default draft edit export fin final font full fx hd hi icon \
    illustration image img large lo main new old pic picture portrait px res rev sfx sheet small sound sprite \
    spritesheet anim animation thumb ui v ver wip x";
/// Other words for what the schema calls by the first.
const SYNONYMS: [(&str, &str); 7] = [
    ("background", "bg backdrop scenery"),
    ("music", "bgm song track"),
    ("enemy", "monster mob boss foe"),
    ("hero", "character player"),
    ("item", "potion"),
    ("relic", "artifact artefact"),
    ("status", "buff debuff"),
];
/// No more words of a name are looked at.
const MOST_WORDS: usize = 16;

/// The words of a name, in lower case and without accents. A number is a word, and so is a plus sign.
fn words(name: &str) -> Vec<String> {
    let is_accent = |letter: &char| ('\u{300}'..='\u{36f}').contains(letter);
    // In "strike@2x", the number is not that of a second Strike.
    let name = ["@2x", "@3x", "@4x"].iter().fold(name.to_owned(), |name, density| name.replace(density, " "));
    let mut spaced = String::new();
    let mut last = ' ';
    for letter in name.replace('+', " plus ").replace('&', " and ").chars().filter(|it| !is_accent(it)) {
        if last.is_lowercase() && letter.is_uppercase() || last.is_numeric() != letter.is_numeric() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().map(normalize).filter(|letter| !"'’".contains(*letter)));
        last = letter;
    }
    let words = spaced.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.take(MOST_WORDS).map(|word| if word.starts_with("upgrade") { "plus" } else { word }.into()).collect()
}

/// A word as a hint: in the singular, and as the schema has it.
fn hint(word: &str) -> String {
    let endings = [
        ("ies", "y"),
        ("oes", "o"),
        ("ches", "ch"),
        ("uses", "us"),
        ("sses", "ss"),
        ("us", "us"),
        ("ss", "ss"),
        ("s", ""),
    ];
    let singular = endings.iter().find_map(|(many, one)| Some(format!("{}{one}", word.strip_suffix(many)?)));
    let word = singular.unwrap_or(word.into());
    let synonym = SYNONYMS.iter().find(|(_, others)| others.split(' ').any(|other| other == word));
    synonym.map_or(word, |(usual, _)| (*usual).into())
}

fn is_filler(word: &str) -> bool {
    word.chars().all(char::is_numeric) || FILLER.split(' ').any(|filler| filler == word || filler == hint(word))
}

/// Where a file can go.
struct Candidate {
    fields: Vec<Path>,
    hints: Vec<String>,
}

/// A greater one is a better match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    is_explained: bool,
    /// How many letters of the file's name spell the entry's.
    letters: usize,
    hints: usize,
}

#[derive(Clone, Debug)]
pub struct Match {
    /// One, or all that name a file which is missing.
    pub fields: Vec<Path>,
    pub is_guess: bool,
    pub score: Score,
}

/// The places for one sort of file.
pub struct Matcher {
    candidates: Vec<Candidate>,
    /// The candidates that each name stands for, with its words run together. The likeliest comes first.
    by_name: HashMap<String, Vec<usize>>,
    hints: HashSet<String>,
}

impl Matcher {
    /// `missing` has the path of each file that the game lacks, with the fields that name it.
    pub fn new<'a>(root: &Site<'_>, gift: Gift, missing: impl Iterator<Item = (&'a str, &'a [Path])>) -> Self {
        let mut matcher = Self { candidates: Vec::new(), by_name: HashMap::new(), hints: HashSet::new() };
        for (path, fields) in missing {
            let name = path.rsplit('/').next().and_then(|name| name.rsplit_once('.')).unwrap_or_default().0;
            matcher.add(&[name], fields.into());
        }
        for slot in slots::all(root, gift) {
            let id = slot.field.field_at(1).filter(|_| slot.field.section().is_some());
            let id = match id {
                Some(id) if slot.field.field_at(2) == Some("upgrade") => format!("{id}+"),
                id => id.or(slot.field.field()).unwrap_or_default().into(),
            };
            matcher.add(&[&slot.name, &id], vec![slot.field.clone()]);
        }
        matcher
    }

    fn add(&mut self, names: &[&str], fields: Vec<Path>) {
        let Some(field) = fields.first() else { return };
        let hints = [field.field_at(0), field.field()].into_iter().flatten().flat_map(words).map(|word| hint(&word));
        let hints: Vec<_> = hints.filter(|word| !is_filler(word)).collect();
        self.hints.extend(hints.iter().cloned());
        for name in names {
            let known = self.by_name.entry(words(name).concat()).or_default();
            if known.last() != Some(&self.candidates.len()) {
                known.push(self.candidates.len());
            }
        }
        self.candidates.push(Candidate { fields, hints });
    }

    /// `folders` are those that the file is in, the innermost last. `name` has no ending.
    pub fn find(&self, folders: &[String], name: &str) -> Option<Match> {
        // A file such as "Cinder Lash/final.png" is named by its folder.
        let own = words(name);
        let in_folder = || {
            let (folder, outer) = folders.split_last().filter(|_| own.iter().all(|word| self.is_known(word)))?;
            self.find_words(outer, &[words(folder), own.clone()].concat())
        };
        in_folder().filter(|found| !found.is_guess).or_else(|| self.find_words(folders, &own))
    }

    fn is_known(&self, word: &str) -> bool {
        is_filler(word) || self.hints.contains(&hint(word))
    }

    fn find_words(&self, folders: &[String], own: &[String]) -> Option<Match> {
        let of_folders: Vec<_> = folders.iter().flat_map(|folder| words(folder)).collect();
        let runs = (0..own.len()).flat_map(|start| (start + 1..=own.len()).map(move |end| start..end));
        let mut found = Vec::new();
        for run in runs {
            let (name, others) = (own[run.clone()].concat(), [&own[..run.start], &own[run.end..]].concat());
            let Some(candidates) = self.by_name.get(&name) else { continue };
            let is_explained = others.iter().all(|word| self.is_known(word));
            let hints = self.hints_among(others.iter().chain(&of_folders));
            found.extend(candidates.iter().map(|candidate| {
                let agreeing = self.candidates[*candidate].hints.iter().filter(|own| hints.contains(*own)).count();
                let score = Score { is_explained, letters: name.chars().count(), hints: agreeing };
                (score, Reverse(*candidate), agreeing == 0 && !hints.is_empty())
            }));
        }
        found.sort_by_key(|found| Reverse(*found));
        let exact = found.first().map(|&(score, Reverse(best), is_contradicted)| {
            let fields = &self.candidates[best].fields;
            let is_rival = |other: &Candidate| !fields.iter().any(|own| own.parent() == other.fields[0].parent());
            let has_rival = found.iter().any(|other| other.0 == score && is_rival(&self.candidates[other.1.0]));
            Match { fields: fields.clone(), is_guess: !score.is_explained || is_contradicted || has_rival, score }
        });
        exact.clone().filter(|found| found.score.is_explained).or_else(|| self.misspelt(own)).or(exact)
    }

    fn hints_among<'a>(&self, words: impl Iterator<Item = &'a String>) -> HashSet<String> {
        words.map(|word| hint(word)).filter(|word| self.hints.contains(word)).collect()
    }

    /// A name that begins alike and has about as many letters, nearly all of them the same.
    fn misspelt(&self, own: &[String]) -> Option<Match> {
        let typed: String = own.iter().filter(|word| !self.is_known(word)).map(String::as_str).collect();
        let is_near = |name: &&String| {
            let foreign = |a: &str, b: &str| a.chars().filter(|letter| !b.contains(*letter)).count();
            name.len() >= 5
                && name.chars().next() == typed.chars().next()
                && name.len().abs_diff(typed.len()) <= 1
                && foreign(name, &typed) + foreign(&typed, name) <= 2
        };
        let mut near: Vec<_> = self.by_name.keys().filter(is_near).collect();
        near.sort();
        let (name, _) = closest(&typed, near.into_iter().map(|name| (name.as_str(), String::new())))?;
        let fields = self.candidates[*self.by_name.get(name)?.first()?].fields.clone();
        Some(Match { fields, is_guess: true, score: Score { letters: name.len(), ..Score::default() } })
    }
}

#[cfg(test)]
mod tests {
    use roguewright_engine::internal::declare::ArtKind;
    use roguewright_engine::{Document, Packages};

    use super::*;

    const GAME: &str = r#"{ "format": "roguewright", "version": 1, "title": "T",
        "cards": { "lash": { "name": "Cinder Lash", "upgrade": {} }, "burn": {}, "strike": {}, "strike_2": {},
            "epee": { "name": "King's Épée" }, "fire": { "name": "火の玉" } },
        "statuses": { "burn": {} }, "enemies": { "rat": {} }, "acts": { "caves": {} } }"#;

    /// The field that a file goes to, with a question mark if that is a guess.
    fn found(file: &str) -> String {
        let (game, packages) = (Document::parse(GAME).unwrap(), Packages::standard());
        let lost = [Path::parse("/theme/card_frame")];
        let missing = [("art/Old border.jpg", &lost[..])].into_iter();
        let matcher = Matcher::new(&Site::root(&game, &packages), Gift::File(ArtKind::Image), missing);
        let mut folders: Vec<String> = file.split('/').map(Into::into).collect();
        let name = folders.pop().unwrap();
        let Some(found) = matcher.find(&folders, &name) else { return String::new() };
        format!("{}{}", found.fields[0], if found.is_guess { "?" } else { "" }).replace("/look/image", "")
    }

    #[test]
    fn a_name_is_recognised_however_it_is_written() {
        let names = "Cinder Lash|cinder_lash|card-cinder-lash@2x|CinderLash|CINDERLASH|012 Cinder  Lash (1)|lash|\
            cinder lash final v2 - Copy|Cinder Lash/art|cards/cinder.lash_512x512";
        for name in names.split('|') {
            assert_eq!(found(name), "/cards/lash", "{name}");
        }
        for name in ["kings epee", "King’s E\u{301}pe\u{301}e", "KING'S ÉPÉE"] {
            assert_eq!(found(name), "/cards/epee", "{name}");
        }
        assert_eq!(found("火の玉"), "/cards/fire");
    }

    #[test]
    fn hints_decide_and_doubt_is_told() {
        for (file, field) in [
            ("burn", "/cards/burn?"),
            ("Statuses/burn", "/statuses/burn"),
            ("debuff_burn", "/statuses/burn"),
            ("cards/rat", "/enemies/rat?"),
            ("monsters/rat", "/enemies/rat"),
            ("Cinder Lash+", "/cards/lash/upgrade"),
            ("cinder_lash_upgraded", "/cards/lash/upgrade"),
            ("strike 2", "/cards/strike_2"),
            ("strike@2x", "/cards/strike"),
            ("caves", "/acts/caves"),
            ("backgrounds/caves", "/acts/caves/look/background"),
            ("caves_bg", "/acts/caves/look/background"),
            ("logo", "/theme/logo"),
            ("old_border", "/theme/card_frame"),
            ("frost strike", "/cards/strike?"),
            ("cindr lash", "/cards/lash?"),
            ("pirate", ""),
            ("IMG_0042", ""),
        ] {
            assert_eq!(found(file), field, "{file}");
        }
    }
}
