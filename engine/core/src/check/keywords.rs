//! Advice about the keywords of custom wording, which stand between stars.

use std::collections::{HashMap, HashSet};

use super::IncrementalChecker;
use super::facts::{EntryKey, Facts};
use crate::analysis::text::{BUILT_IN_KEYWORDS, KEYWORD_SECTIONS, keyword_entry};
use crate::analysis::{Site, entry_name};
use crate::document::{Json, Path, Section};
use crate::language::{Language, Message};
use crate::problem::Problem;

/// A word that is no entry's name may be the plural of one, which takes a search of all. Only so many get that.
const MOST_SEARCHES: usize = 50;
/// A card may name a status that a card which it adds gives by way of a procedure, and so on, up to so many entries.
const MOST_FOLLOWED: usize = 200;

/// Warns of each keyword that names nothing, or names an entry that the rules beside it have nothing to do with.
pub(super) fn check(checker: &IncrementalChecker, root: &Site<'_>, problems: &mut Vec<Problem>) {
    if checker.all_facts().all(|facts| facts.keywords.is_empty()) {
        return;
    }
    let language = Language::of(root.root);
    let built_in = BUILT_IN_KEYWORDS.map(|id| language.words(Message::new(format!("keyword-{id}"))).to_lowercase());
    let mut named = HashMap::<String, Vec<EntryKey>>::new();
    for (id, facts) in KEYWORD_SECTIONS.iter().filter_map(|section| checker.sections.get(section)).flatten() {
        named.entry(entry_name(&facts.whole, id)).or_default().push(facts.key);
    }
    for (code, _) in root.root.section(Section::Languages).into_iter().flat_map(Json::fields) {
        check_translations(root.root, code, named.keys(), problems);
    }
    let mut searches = 0..MOST_SEARCHES;
    for facts in checker.all_facts().filter(|facts| !facts.keywords.is_empty()) {
        let used = used_by(checker, facts);
        for (path, word) in facts.keywords.iter().filter(|(_, word)| !built_in.contains(&word.to_lowercase())) {
            let meant = named.entry(word.trim_end_matches('+').into()).or_insert_with(|| {
                searches.next().and_then(|_| keyword_entry(root.root, word)).iter().map(EntryKey::at).collect()
            });
            problems.extend(warning(path, word, meant, &used));
        }
    }
}

/// Warns of each keyword of a translation that does not start with a name of that language. Its ending may be inflected.
fn check_translations<'a>(
    root: &Json,
    code: &str,
    names: impl Iterator<Item = &'a String>,
    problems: &mut Vec<Problem>,
) {
    let path = Path::entry(Section::Languages, code).join("texts");
    let records = || root.at(&path).into_iter().flat_map(Json::fields);
    let of_names = || records().filter(|(pointer, _)| pointer.ends_with("/name")).map(|(_, record)| record);
    let renamed: HashSet<_> = of_names().filter_map(|record| record.text("source")).collect();
    let translated = of_names().flat_map(|record| [record.text("text"), record.text("plural")]).flatten();
    let language = Language::in_game(root, code);
    let built_in = BUILT_IN_KEYWORDS.map(|id| language.words(Message::new(format!("keyword-{id}"))).to_lowercase());
    let kept = names.filter(|name| !renamed.contains(name.as_str())).map(|name| name.to_lowercase());
    let known: HashSet<_> = translated.map(str::to_lowercase).chain(kept).chain(built_in).collect();
    for (pointer, record) in records().filter(|(pointer, _)| pointer.ends_with("/text")) {
        for word in record.text("text").unwrap_or_default().split('*').skip(1).step_by(2) {
            let lower = word.to_lowercase();
            if !(1..=lower.len()).any(|end| lower.get(..end).is_some_and(|start| known.contains(start))) {
                let message = format!("The translation names *{word}*, and nothing is called that in this language.");
                problems.push(Problem::warning("unknown_keyword", &path.join(pointer), message));
            }
        }
    }
}

fn warning(path: &Path, word: &str, meant: &[EntryKey], used: &HashSet<EntryKey>) -> Option<Problem> {
    if meant.is_empty() {
        return Some(Problem::warning(
            "unknown_keyword",
            path,
            format!("The wording names *{word}*, and nothing in the game is called that."),
        ));
    }
    let message = || format!("The wording names *{word}*, and these rules have nothing to do with that.");
    (!meant.iter().any(|key| used.contains(key))).then(|| Problem::warning("unused_keyword", path, message()))
}

/// An entry, what it names, and what those name in turn. Any rule may deal damage, and so has to do with what takes that.
fn used_by(checker: &IncrementalChecker, entry: &Facts) -> HashSet<EntryKey> {
    let resources = checker.sections.get(&Section::Resources).into_iter().flat_map(|all| all.values());
    let damaged = resources.filter(|facts| matches!(facts.whole.text("role"), Some("health" | "pool")));
    let mut used: HashSet<_> = damaged.map(|facts| facts.key).chain([entry.key]).collect();
    let mut open = std::collections::VecDeque::from([entry]);
    for _ in 0..MOST_FOLLOWED {
        let Some(facts) = open.pop_front() else { break };
        for mention in facts.mentions.iter().filter(|mention| !mention.is_left_out && used.insert(mention.key)) {
            open.extend(checker.sections.get(&mention.section).and_then(|entries| entries.get(&mention.id)));
        }
    }
    used
}
