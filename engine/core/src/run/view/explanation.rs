//! What a tooltip adds to a text: the meaning of each keyword in it, the cards that it names, and a card's upgrade.
//!
//! An explanation follows the words that a player reads, and not the rules behind them, so it gives away nothing that
//! custom wording leaves unsaid. A word counts if it is marked with its entry, or if it is the name of a status, a
//! resource, a procedure or a tag. All is read from the document, so an unfinished game can be explained too.

use schemars::JsonSchema;
use serde::Serialize;

use super::compendium::entry_path;
use super::{Badge, CardFace, Look, Text, secrets};
use crate::analysis::text::{self, Live};
use crate::analysis::{Site, entry_name, needs};
use crate::document::{Document, Json, Path, Section};
use crate::effects::Packages;

/// More than so many would not fit beside a card.
const MOST_KEYWORDS: usize = 8;
const MOST_CARDS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Explanation {
    /// Those of the text in order, and then those that they name. A built-in keyword has an empty `entry`.
    pub keywords: Vec<Badge>,
    /// The other cards that the text or its keywords name.
    pub cards: Vec<CardFace>,
    /// What a card becomes when it is upgraded.
    pub upgrade: Option<CardFace>,
}

/// A keyword that every game has.
#[derive(Debug, PartialEq, Eq)]
struct BuiltIn {
    name: &'static str,
    /// The words of a text that call for it.
    words: &'static [&'static str],
    icon: &'static str,
    meaning: &'static str,
}

const X_COST: BuiltIn =
    BuiltIn { name: "X cost", words: &["X"], icon: "zap", meaning: "Spends all that you have. X is the amount spent." };

const BUILT_IN: [BuiltIn; 7] = [
    BuiltIn {
        name: "Exhaust",
        words: &["Exhaust", "exhaust", "exhausts", "exhausted"],
        icon: "flame",
        meaning: "An exhausted card is set aside for the rest of the fight.",
    },
    BuiltIn { name: "Retain", words: &["Retain"], icon: "hand", meaning: "Stays in your hand when your turn ends." },
    BuiltIn {
        name: "Innate",
        words: &["Innate"],
        icon: "star",
        meaning: "Starts each fight on top of your draw pile.",
    },
    BuiltIn {
        name: "Fleeting",
        words: &["Fleeting"],
        icon: "wind",
        meaning: "Is exhausted if it is still in your hand when your turn ends.",
    },
    BuiltIn {
        name: "Banish",
        words: &["Banish", "banish"],
        icon: "door-open",
        meaning: "A banished card leaves the fight, and sets off nothing that exhausting it would.",
    },
    BuiltIn { name: "Unplayable", words: &["Unplayable"], icon: "ban", meaning: "Cannot be played from your hand." },
    X_COST,
];

/// Something that a text names.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Term {
    Entry(Path),
    BuiltIn(&'static BuiltIn),
}

impl Document {
    /// Explains the printed text of a card, an upgraded card, a relic, an item, a status, a hero or an enemy. `entry`
    /// is the JSON Pointer that its face or badge has. For any other pointer the explanation is empty.
    pub fn explain(&self, packages: &Packages, entry: &str) -> Explanation {
        use Section::{Cards, Enemies, Heroes, Items, Relics, Statuses};
        let root = Site::root(self, packages);
        let is_explained =
            |path: &Path| matches!(path.section(), Some(Cards | Relics | Items | Statuses | Heroes | Enemies));
        let Some(site) = entry_path(entry).filter(is_explained).and_then(|path| existing(&root, &path)) else {
            return Explanation::default();
        };
        let mut explainer = Explainer::new(&root);
        explainer.seen.push(Term::Entry(site.path.clone()));
        // Any word might be some card's name, so unmarked words are taken only for cards that the entry refers to.
        explainer.learn_names(needs(&root, &site.path).into_iter().filter(|path| path.section() == Some(Cards)));
        if site.json().get("cost").is_some_and(|cost| cost.fields().any(|(_, price)| price.kind() == Some("x"))) {
            explainer.add(Term::BuiltIn(&X_COST));
        }
        let upgrade = existing(&root, &site.path.join("upgrade")).map(|upgraded| printed(&upgraded));
        Explanation { upgrade, ..explainer.explain(&text::entry_text(&site, &Live::default())) }
    }

    /// Explains any text of this game, such as an intent or an event's option.
    pub fn explain_text(&self, packages: &Packages, text: &Text) -> Explanation {
        Explainer::new(&Site::root(self, packages)).explain(text)
    }
}

fn existing<'a>(root: &Site<'a>, path: &Path) -> Option<Site<'a>> {
    root.at(path).filter(|site| site.json().as_object().is_some())
}

fn printed(card: &Site<'_>) -> CardFace {
    CardFace::of(card, &Live::default(), None)
}

fn sentence(words: &str) -> Text {
    let mut text = Text::default();
    text.words(words);
    text
}

/// Gathers one explanation.
struct Explainer<'a> {
    root: Site<'a>,
    /// What unmarked words may stand for. Of two with the same name, the first is meant.
    names: Vec<(String, Term)>,
    seen: Vec<Term>,
    found: Explanation,
}

impl<'a> Explainer<'a> {
    fn new(root: &Site<'a>) -> Self {
        let mut explainer =
            Self { root: root.clone(), names: Vec::new(), seen: Vec::new(), found: Explanation::default() };
        for built_in in &BUILT_IN {
            explainer.names.extend(built_in.words.iter().map(|word| ((*word).into(), Term::BuiltIn(built_in))));
        }
        for section in [Section::Statuses, Section::Resources, Section::Procedures, Section::Tags] {
            let entries = root.root.section(section).into_iter().flat_map(Json::fields);
            let entries = entries.filter(|(_, entry)| !entry.flag("draft"));
            explainer.learn_names(entries.map(|(id, _)| Path::entry(section, id)));
        }
        explainer
    }

    fn learn_names(&mut self, entries: impl Iterator<Item = Path>) {
        let named = |path: Path| Some((entry_name(self.root.root.at(&path)?, path.field()?), Term::Entry(path)));
        self.names.extend(entries.filter_map(named));
    }

    fn explain(mut self, text: &Text) -> Explanation {
        self.read(text);
        let mut next = 0;
        while let Some(keyword) = self.found.keywords.get(next) {
            next += 1;
            // Of the built-in keywords, only Fleeting rests on another.
            if !keyword.entry.is_empty() || keyword.name == "Fleeting" {
                self.read(&keyword.text.clone());
            }
        }
        self.found
    }

    /// Adds all that a text names, from left to right.
    fn read(&mut self, text: &Text) {
        for span in text.spans() {
            let marked = span.entry.as_deref().and_then(entry_path);
            for term in marked.map_or_else(|| self.named_in(&span.text), |path| vec![Term::Entry(path)]) {
                self.add(term);
            }
        }
    }

    /// What has its name, or that name's plural, among some words. Where names overlap, the longest is meant.
    fn named_in(&self, words: &str) -> Vec<Term> {
        let (mut terms, mut end) = (Vec::new(), 0);
        for (start, _) in words.char_indices() {
            if start < end || words[..start].ends_with(char::is_alphanumeric) {
                continue;
            }
            let is_here = |(name, _): &&(String, Term)| {
                let rest = words[start..].strip_prefix(name.as_str());
                rest.is_some_and(|rest| !rest.strip_prefix('s').unwrap_or(rest).starts_with(char::is_alphanumeric))
            };
            if let Some((name, term)) = self.names.iter().rev().filter(is_here).max_by_key(|(name, _)| name.len()) {
                terms.push(term.clone());
                end = start + name.len();
            }
        }
        terms
    }

    fn add(&mut self, term: Term) {
        if self.seen.contains(&term) {
            return;
        }
        let Explanation { keywords, cards, .. } = &mut self.found;
        match &term {
            Term::Entry(path) if path.section() == Some(Section::Cards) => {
                if cards.len() < MOST_CARDS {
                    cards.extend(existing(&self.root, path).map(|card| printed(&card)));
                }
            }
            _ if keywords.len() >= MOST_KEYWORDS => {}
            Term::Entry(path) => keywords.extend(existing(&self.root, path).and_then(|entry| keyword(&entry))),
            Term::BuiltIn(BuiltIn { name, icon, meaning, .. }) => keywords.push(Badge {
                entry: String::new(),
                name: (*name).into(),
                look: Look { icon: (*icon).into(), ..Look::of(&Json::Null) },
                amount: None,
                text: sentence(meaning),
            }),
        }
        self.seen.push(term);
    }
}

/// An entry as a keyword. `None` if there is nothing to say of it.
fn keyword(entry: &Site<'_>) -> Option<Badge> {
    let (look, live) = (Look::of(entry.json()), Live::default());
    let text = match entry.path.section()? {
        Section::Statuses => {
            let rules = text::entry_text(entry, &live);
            if rules.is_empty() { sentence("Does nothing by itself.") } else { rules }
        }
        Section::Resources => sentence(&resource_meaning(entry)?),
        Section::Procedures => match entry.field("program").filter(|steps| !secrets::names_hidden_variable(steps)) {
            Some(steps) => text::sentences(&steps, &live),
            None => sentence(look.flavor.trim()),
        },
        Section::Tags => sentence(look.flavor.trim()),
        _ => return None,
    };
    let name = entry_name(entry.json(), entry.path.field()?);
    (!text.is_empty()).then(|| Badge { entry: entry.path.to_string(), name, look, amount: None, text })
}

/// What a resource does. It is empty for health, and for a currency that is only gained and spent.
fn resource_meaning(resource: &Site<'_>) -> Option<String> {
    let role = match resource.field("role")?.json().as_str()? {
        "health" => return None,
        "pool" => Some("Absorbs damage before health does."),
        _ => None,
    };
    let renewal = match resource.field("each_turn")?.json().as_str()? {
        "clear" => Some("What is left is lost at the start of its owner's turn."),
        "refill" => Some("Refills at the start of its owner's turn."),
        "add" => Some("Builds up at the start of its owner's turn."),
        _ => role.map(|_| "Carries over from turn to turn."),
    };
    Some(role.into_iter().chain(renewal).collect::<Vec<_>>().join(" "))
}
