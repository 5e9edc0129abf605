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
use crate::language::{Language, Message, Value};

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

/// The icons of [`text::BUILT_IN_KEYWORDS`], in their order.
const ICONS: [&str; 6] = ["flame", "hand", "star", "wind", "door-open", "ban"];
const X_COST: Term = Term::BuiltIn("x", "zap");

/// Something that a text names.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Term {
    Entry(Path),
    /// The id and the icon of a keyword that every game has.
    BuiltIn(&'static str, &'static str),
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
            explainer.add(X_COST);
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

/// Whether a letter joins the next into a word. Japanese and Chinese, which start at this code, have no spaces to tell.
fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() && letter < '\u{2e80}'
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
        let language = Language::of(root.root);
        for (id, icon) in text::BUILT_IN_KEYWORDS.into_iter().zip(ICONS) {
            let forms = Some(format!("forms-{id}"))
                .filter(|forms| Language::knows(forms))
                .map(|forms| language.words(Message::new(forms)));
            let words = [language.words(Message::new(format!("keyword-{id}")))]
                .into_iter()
                .chain(forms.iter().flat_map(|all| all.split(' ')).map(Into::into));
            explainer.names.extend(words.filter(|word| !word.is_empty()).map(|word| (word, Term::BuiltIn(id, icon))));
        }
        explainer.names.push(("X".into(), X_COST));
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
            if !keyword.entry.is_empty() || keyword.look.icon == "wind" {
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
            if start < end || words[..start].ends_with(is_in_word) {
                continue;
            }
            let is_here = |(name, _): &&(String, Term)| {
                let rest = words[start..].strip_prefix(name.as_str());
                rest.is_some_and(|rest| !rest.strip_prefix('s').unwrap_or(rest).starts_with(is_in_word))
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
            Term::BuiltIn(id, icon) => keywords.push(Badge {
                entry: String::new(),
                name: Language::of(self.root.root).words(Message::new(format!("keyword-{id}"))),
                look: Look { icon: (*icon).into(), ..Look::of(&Json::Null) },
                amount: None,
                text: Language::of(self.root.root).text(&Message::new(format!("meaning-{id}")).into()),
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
            if rules.is_empty() {
                Language::of(entry.root).text(&Message::new("meaning-nothing").into())
            } else {
                rules
            }
        }
        Section::Resources => resource_meaning(entry)?,
        Section::Procedures => match entry.field("program").filter(|steps| !secrets::names_hidden_variable(steps)) {
            Some(steps) => text::sentences(&steps, &live),
            None => Text::plain(look.flavor.trim()),
        },
        Section::Tags => Text::plain(look.flavor.trim()),
        _ => return None,
    };
    let name = entry_name(entry.json(), entry.path.field()?);
    (!text.is_empty()).then(|| Badge { entry: entry.path.to_string(), name, look, amount: None, text })
}

/// What a resource does. It is empty for health, and for a currency that is only gained and spent.
fn resource_meaning(resource: &Site<'_>) -> Option<Text> {
    let (role, each_turn) = (resource.field("role")?, resource.field("each_turn")?);
    let (role, each_turn) = (role.json().as_str().filter(|role| *role != "health")?, each_turn.json().as_str()?);
    let absorbs = (role == "pool").then(|| Message::new("meaning-absorbs"));
    let is_told = absorbs.is_some() || matches!(each_turn, "clear" | "refill" | "add");
    let renewal = is_told.then(|| Message::of("meaning-renewal", Value::key(each_turn.to_owned())));
    Some(Language::of(resource.root).sentences(absorbs.into_iter().chain(renewal).map(Value::from)))
}
