//! The way back from words to a node: `apply 2 venom to all enemies` becomes that step.
//!
//! Nothing here knows a node by its kind. Each sentence that a node is declared with is a [`Pattern`] of words and
//! fields. The typed words are matched from left to right, each to a word of the pattern or, with its neighbours, to a
//! field whose shape they fit. A designer may leave words out and change their order, and each such liberty has a cost.
//! The cheapest matches are the readings.
//!
//! A field that takes a node is read in the same way, so a condition or a rule's first step can be typed along with its
//! row. The search is bounded whatever is typed.

mod patterns;
mod values;
mod words;

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use patterns::{Part, Pattern, Token};
use words::Word;

use crate::analysis::{Scope, Site};
use crate::declare::{Family, Shape, Slot, Target, ThingClass};
use crate::document::{Json, Section};

/// A longer text is not read as a sentence.
const MOST_WORDS: usize = 24;
const MOST_LETTERS: usize = 200;
/// How many patterns are tried for one row, and how many partial matches of each are kept at each word.
const MOST_PATTERNS: usize = 40;
const MOST_PARTIAL_MATCHES: usize = 8;
/// How many runs of words are tried as a node before the search gives up.
const MOST_ATTEMPTS: usize = 2_000;
const MOST_READINGS: usize = 5;

/// What each liberty costs.
mod cost {
    /// A small word that the pattern lacks, a word that is not finished, or passing over a part of the pattern.
    pub const SLIGHT: u32 = 1;
    /// A word of the pattern that was not typed.
    pub const MISSING: u32 = 2;
    /// Going back in the pattern, or a synonym for its verb.
    pub const LOOSE: u32 = 3;
    /// A name that is only begun, or is one letter off.
    pub const GUESS: u32 = 3;
    /// Each word of a name that the game lacks.
    pub const NEW_NAME: u32 = 8;
    /// A word that has no place in the node.
    pub const UNREAD: u32 = 14;
    /// A reading that costs this much more than the best is still offered.
    pub const MARGIN: u32 = 2;
}

/// One thing that a typed sentence may mean.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The node, with working values for all that was not typed.
    pub node: Json,
    /// The entries that the node names and the game lacks.
    pub new_entries: Vec<NewEntry>,
    /// The typed words that have no place in the node.
    pub unread: Vec<String>,
}

/// An entry that has to be made for a reading to work.
#[derive(Clone, Debug)]
pub struct NewEntry {
    pub target: Target,
    pub id: String,
    pub name: String,
}

/// What a sentence may mean in the slot at `site`, likeliest first. Words that only say which kind of node is wanted,
/// and give it no value, have no reading.
pub fn read(typed: &str, site: &Site<'_>) -> Vec<Reading> {
    let Shape::Node(slot) = site.shape else { return Vec::new() };
    let words = if typed.len() <= MOST_LETTERS { words::split(typed) } else { Vec::new() };
    if !(2..=MOST_WORDS).contains(&words.len()) {
        return Vec::new();
    }
    let mut reader = Reader { words: &words, patterns: HashMap::new(), names: HashMap::new(), nodes: HashMap::new() };
    // A row that changes its kind keeps the values that were not typed. A value is replaced as a whole.
    let site = if slot.family.is_row() { site.clone() } else { site.with_value(Json::Null) };
    let mut found = reader.all_nodes(&site, slot, 0..words.len());
    found.truncate(found.iter().position(|it| !it.has_values).unwrap_or(found.len()));
    let Some(best) = found.first().cloned() else { return Vec::new() };

    // What looks like the start of a name may as well be a new one.
    let is_new = |it: &Match| !it.new_entries.is_empty();
    let best_new = found.iter().find(|it| is_new(it) && it.unread == best.unread);
    let best_new = best_new.filter(|_| best.is_guess || is_new(&best)).map(|it| it.cost);
    let mut readings = Vec::<Reading>::new();
    for found in found {
        let rival = if is_new(&found) { best_new } else { Some(best.cost) };
        if readings.len() < MOST_READINGS && rival.is_some_and(|rival| found.cost <= rival + cost::MARGIN) {
            let node = finished(&site, found.json);
            if readings.iter().all(|known| known.node != node) {
                let unread = found.unread.iter().map(|at| words[*at].typed.clone()).collect();
                readings.push(Reading { node, new_entries: found.new_entries, unread });
            }
        }
    }
    readings
}

/// The node with working values for what it lacks, and with no field that is at its default.
fn finished(site: &Site<'_>, typed: Json) -> Json {
    let mut node = site.changed_kind(typed.clone());
    for field in site.with_value(node.clone()).children() {
        let Some(name) = field.path.field().filter(|name| typed.get(name).is_some()) else { continue };
        if field.shape.row_family().is_some() {
            let rows = field.children().into_iter();
            let rows = rows.map(|row| finished(&row.with_value(Json::Null), row.json().clone()));
            node = node.with(name, Json::array(rows));
        } else if field.is_default() {
            node = node.without(name);
        }
    }
    node
}

/// A value that some of the words have been read as.
#[derive(Clone, Debug, Default)]
struct Match {
    json: Json,
    cost: u32,
    new_entries: Vec<NewEntry>,
    /// The places of the words that were passed over.
    unread: Vec<usize>,
    /// A name in it was not typed in full.
    is_guess: bool,
    /// The words gave the node a value, and not only its kind.
    has_values: bool,
}

impl Match {
    fn of(json: Json, cost: u32) -> Self {
        Self { json, cost, ..Self::default() }
    }
}

/// A pattern that has been matched up to some word.
#[derive(Clone)]
struct Progress {
    found: Match,
    /// A bit for each part of the pattern that has been matched.
    used: u64,
    /// The part that follows the one matched last.
    next: usize,
    /// How much of the cost is for the order of the words.
    leaps: u32,
}

impl Progress {
    fn has(&self, part: usize) -> bool {
        self.used & (1 << part) != 0
    }

    /// Whether any of the words that say which node this is have been matched.
    fn has_named(&self, pattern: &Pattern) -> bool {
        let mut parts = pattern.parts.iter().enumerate();
        parts.any(|(index, part)| self.has(index) && part.is_needed && matches!(part.token, Token::Word(_)))
    }

    /// The parts that the next word may match. A value's words come in order, and only a row's may be shuffled.
    fn next_parts(&self, pattern: &Pattern) -> Range<usize> {
        let count = pattern.parts.len();
        let needed = (self.next..count).find(|index| pattern.parts[*index].is_needed);
        if pattern.is_row() { 0..count } else { self.next..needed.map_or(count, |needed| needed + 1) }
    }

    fn costing(&self, cost: u32) -> Self {
        let mut progress = self.clone();
        progress.found.cost += cost;
        progress
    }

    fn matching(&self, part: usize, cost: u32) -> Self {
        let leap = match part.cmp(&self.next) {
            std::cmp::Ordering::Equal => 0,
            std::cmp::Ordering::Greater => cost::SLIGHT,
            std::cmp::Ordering::Less => cost::LOOSE,
        };
        Self { used: self.used | (1 << part), next: part + 1, leaps: self.leaps + leap, ..self.costing(cost + leap) }
    }

    fn filling(&self, part: usize, pattern: &Pattern, field: &str, value: &Match) -> Self {
        let mut progress = self.matching(part, value.cost);
        let found = &mut progress.found;
        if value.json != Json::Null {
            found.json = pattern.with_field(found.json.clone(), field, value.json.clone());
        }
        found.new_entries.extend_from_slice(&value.new_entries);
        found.unread.extend_from_slice(&value.unread);
        found.is_guess |= value.is_guess;
        found.has_values = true;
        progress
    }
}

/// The id of each entry that a reference may name, with the words that it is typed as.
type Names = Rc<[(Json, [String; 2])]>;

/// All that a node's words depend on in its slot: the type of the slot, and what is in scope there.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Setting {
    family: Family,
    /// The class of the things that the slot takes, and whether it takes several.
    things: (&'static str, bool),
    hook: Option<u64>,
    who: Option<Arc<str>>,
    item: Option<&'static str>,
    this: &'static str,
    has_target_and_dice: [bool; 2],
    sought: Option<Section>,
}

impl Setting {
    fn of(scope: &Scope, slot: Slot) -> Self {
        Self {
            family: slot.family,
            things: (slot.things.class.id(), slot.things.many),
            hook: scope.hook.map(|hook| hook.key ^ hook.role as u64),
            who: scope.who.clone(),
            item: scope.item.map(ThingClass::id),
            this: scope.this.id(),
            has_target_and_dice: [scope.target, scope.dice],
            sought: scope.sought,
        }
    }
}

/// One search, with what it has worked out so far.
struct Reader<'w> {
    words: &'w [Word],
    /// The patterns of each family. Those for things differ by place, since things are called by their part in it.
    patterns: HashMap<(Family, Option<Setting>), Rc<[Pattern]>>,
    names: HashMap<(Section, Option<Arc<str>>), Names>,
    /// The node that each run of words is, if it is one.
    nodes: HashMap<(Range<usize>, Setting), Option<Match>>,
}

impl Reader<'_> {
    /// The nodes that these words can be in the slot at `site`, cheapest first.
    fn all_nodes(&mut self, site: &Site<'_>, slot: Slot, span: Range<usize>) -> Vec<Match> {
        let family = slot.family;
        let key = (
            family,
            matches!(family, Family::Things | Family::Entry | Family::Location).then(|| Setting::of(&site.scope, slot)),
        );
        let patterns = self.patterns.entry(key).or_insert_with(|| patterns::all(site, family).into()).clone();
        let (words, is_at_end) = (&self.words[span.clone()], span.end == self.words.len());
        let likely = patterns.iter().enumerate().filter(|(_, pattern)| site.scope.allows(&pattern.record));
        let mut likely: Vec<_> =
            likely.filter_map(|(order, it)| Some((it.likeness(words, is_at_end)?, order, it))).collect();
        likely.sort_by_key(|(likeness, ..)| std::cmp::Reverse(*likeness));

        let mut found = Vec::new();
        for (_, order, pattern) in likely.into_iter().take(MOST_PATTERNS) {
            let mut matches = self.follow(site, pattern, span.clone());
            matches.retain(|it| family.is_row() || works(site, it));
            // The best, and the best that takes a name for a new one.
            let with_new = matches.iter().skip(1).find(|it| !it.new_entries.is_empty());
            if !matches.is_empty() && (!family.is_row() || site.admits(&pattern.record)) {
                found.extend(matches.first().into_iter().chain(with_new).map(|it| (order, it.clone())));
            }
        }
        found.sort_by_key(|(order, it)| (it.cost, it.has_values, *order));
        found.into_iter().map(|(_, it)| it).collect()
    }

    /// The ways in which these words match one pattern, cheapest first.
    fn follow(&mut self, site: &Site<'_>, pattern: &Pattern, span: Range<usize>) -> Vec<Match> {
        let words = self.words;
        let is_row = pattern.is_row();
        let is_open: Vec<_> = pattern.parts.iter().map(|part| pattern.is_open(part, &words[span.clone()])).collect();
        let mut values = HashMap::<_, Vec<Match>>::new();
        // The partial matches that have got to each word.
        let mut reached = vec![Vec::new(); span.end + 1];
        reached[span.start].push(Progress { found: Match::of(pattern.seed.clone(), 0), used: 0, next: 0, leaps: 0 });
        for at in span.clone() {
            let mut here = std::mem::take(&mut reached[at]);
            here.sort_by_key(|progress: &Progress| progress.found.cost);
            let word = &words[at];
            for progress in here.iter().take(MOST_PARTIAL_MATCHES) {
                for index in progress.next_parts(pattern).filter(|index| !progress.has(*index) && is_open[*index]) {
                    let part = &pattern.parts[index];
                    let name = match &part.token {
                        Token::Field(name) => name,
                        Token::Word(stem) => {
                            let cost = if word.stem == *stem { 0 } else { cost::SLIGHT };
                            reached[at + 1].extend(word.is(stem).then(|| progress.matching(index, cost)));
                            continue;
                        }
                    };
                    // A node inside another has fewer words than that, so the search ends.
                    let can_end = |end: &usize| match part.is_body {
                        true => *end == span.end && progress.has_named(pattern) && progress.found.unread.is_empty(),
                        false => is_row || (at..*end) != span && !(*end == at + 1 && word.is_article()),
                    };
                    for end in (at + 1..=span.end).filter(can_end) {
                        let found = values.entry((index, at, end)).or_insert_with(|| {
                            let field = pattern.field(site, &progress.found.json, name);
                            field.map_or_else(Vec::new, |field| self.values(&field, at..end))
                        });
                        // Any words at all make a name or a text, so those count only in their proper place.
                        let is_free = |value: &Match| !value.new_entries.is_empty() || part.takes_any_words;
                        let is_in_place = pattern.is_in_place(index, progress.next, &words[span.clone()]);
                        let fitting = found.iter().filter(|value| is_in_place || !is_free(value));
                        reached[end].extend(fitting.map(|value| progress.filling(index, pattern, name, value)));
                    }
                }
                let passed = match word {
                    _ if word.is_article() || is_row && word.is_small() => progress.costing(cost::SLIGHT),
                    _ if is_row && at == span.start && pattern.is_known_as(word) => progress.costing(cost::LOOSE),
                    _ if is_row => {
                        let mut passed = progress.costing(cost::UNREAD);
                        passed.found.unread.push(at);
                        passed
                    }
                    _ => continue,
                };
                reached[at + 1].push(passed);
            }
        }
        let ended = std::mem::take(&mut reached[span.end]).into_iter();
        let mut found: Vec<_> = ended.filter_map(|it| conclude(pattern, it, span.end == words.len())).collect();
        found.sort_by_key(|it| (it.cost, it.has_values));
        found.truncate(MOST_PARTIAL_MATCHES);
        found
    }
}

/// Charges for the parts that were left out. `None` if a value lacks one, unless it is a word that is yet to be typed.
fn conclude(pattern: &Pattern, progress: Progress, is_at_end: bool) -> Option<Match> {
    let is_missing = |(index, part): &(usize, &Part)| part.is_needed && !progress.has(*index);
    let mut cost = 0;
    for (index, part) in pattern.parts.iter().enumerate().filter(is_missing) {
        cost += match part.token {
            Token::Word(_) if pattern.is_row() || is_at_end && index >= progress.next => cost::MISSING,
            Token::Field(_) if pattern.is_row() => 0,
            _ => return None,
        };
    }
    let mut found = progress.costing(cost).found;
    if !progress.has_named(pattern) {
        // With no verb, as in “block 8”, the order of the words says nothing of which row is meant.
        found.cost = found.cost - progress.leaps + u32::from(pattern.is_row()) * cost::SLIGHT;
        // Nor is there anything to say that two words are someone and a new name, and not just any two.
        if !pattern.is_row() && !found.new_entries.is_empty() {
            return None;
        }
    }
    (progress.used != 0).then_some(found)
}

/// Whether a value would have no problem at `site`, once its new entries were made.
fn works(site: &Site<'_>, value: &Match) -> bool {
    let problems = site.with_value(value.json.clone()).problems();
    problems.iter().all(|problem| problem.code == "missing_reference" && !value.new_entries.is_empty())
}
