//! Warnings about a game that plays, but has something in it that never will.

use std::collections::{HashMap, HashSet};

use foldhash::fast::RandomState;

use super::IncrementalChecker;
use super::facts::{EntryKey, Facts, Mention, MentionKind};
use crate::analysis::{Site, entry_name};
use crate::content::Goods;
use crate::content::skin::default_theme;
use crate::document::{Json, Patch, Path, Section};
use crate::number::Number;
use crate::problem::{Fix, Problem};

/// What would bring an entry of this section into play.
pub fn how_to_use(section: Section) -> &'static str {
    match section {
        Section::Cards => "Add it to a hero's starting deck, or give it a rarity that a pool offers.",
        Section::Relics | Section::Items => "Give it to a hero, or give it a rarity that a pool offers.",
        Section::Statuses => "Add the step “Apply a status” to a card or a move.",
        Section::Enemies => "Add it to an encounter, or place it in a room.",
        Section::Encounters | Section::Events | Section::MapRules => "Add it to an act.",
        Section::Places => "Add it to a map rule.",
        Section::Shops | Section::Rewards | Section::Workbenches => "Add a step for it to a place.",
        Section::Pools => "Offer from it in a reward or a shop.",
        Section::Procedures => "Add it as a step, like any other.",
        Section::Rooms => "Add it to a map rule that makes a dungeon.",
        Section::DropTables => "Name it under Game › Runs, or on an enemy.",
        Section::Tiles => "Paint a room with it.",
        Section::Weapons => "Give it to a hero, place it in a room, or let a pool offer it.",
        Section::Projectiles => "Add the step “Shoot” to a weapon or a move.",
        Section::Piles => "Add the step “Move cards” to a card or a rule.",
        Section::Tags => "Give it to a card, or to any other entry.",
        Section::Layouts => "Say what it draws, or name it in another layout or in an entry's look.",
        Section::Feedback => "Name it in the look of a card, a status or an enemy.",
        Section::Animations => "Name it in the look of a hero or an enemy, or in feedback.",
        Section::TileSheets => "Pick a tile from it, or paint a layer of a room with it.",
        Section::Views => "Name it on the Theme page, or in the look of a room.",
        Section::Styles => "Use it as a colour or a font in a layout.",
        Section::Heroes
        | Section::Mutations
        | Section::Acts
        | Section::RunModifiers
        | Section::Progression
        | Section::Tutorials
        | Section::Resources
        | Section::Variables
        | Section::Constants
        | Section::Languages
        | Section::Targets
        | Section::Scenarios => "Use it in a step or a formula.",
    }
}

/// Whether a pool can offer an entry of this section.
pub fn pool_holds(pool: &Json, section: Section, entry: &Json) -> bool {
    let goods = Goods::of(pool);
    let has = |tag: &str| {
        let tags = entry.get("tags").map_or(&[][..], Json::items).iter();
        tags.chain(entry.get("type")).chain(entry.get("rarity")).any(|own| own.as_str() == Some(tag))
    };
    let mut rarities = pool.get("rarities").into_iter().flat_map(Json::fields).peekable();
    goods.sections().contains(&section)
        && entry.flag("part") == (goods == Goods::Parts)
        && (rarities.peek().is_none() || rarities.any(|(rarity, _)| has(rarity)))
        && pool.get("tags").map_or(&[][..], Json::items).iter().filter_map(Json::as_str).all(has)
}

/// Whether the game uses an entry although nothing names it.
pub fn is_used_by_itself(root: &Json, section: Section, entry: &Json) -> bool {
    let in_play =
        |section| root.section(section).into_iter().flat_map(Json::fields).filter(|(_, it)| !it.flag("draft"));
    match section {
        Section::Heroes
        | Section::Acts
        | Section::MapRules
        | Section::Tutorials
        | Section::Progression
        | Section::RunModifiers
        | Section::Mutations
        | Section::Languages
        | Section::Targets
        | Section::Scenarios => true,
        Section::Cards | Section::Relics | Section::Items | Section::Weapons => {
            in_play(Section::Pools).any(|(_, pool)| pool_holds(pool, section, entry))
        }
        Section::Enemies => entry.get("spawning").is_some_and(|spawning| spawning.get("every_seconds").is_some()),
        Section::Encounters | Section::Rooms => in_play(Section::Acts).next().is_none(),
        Section::Resources => matches!(entry.text("role"), Some("health" | "pool")),
        Section::Layouts => entry.text("for").is_some_and(|purpose| purpose != "part") && !entry.flag("only_named"),
        Section::Feedback => !entry.flag("only_named"),
        Section::Animations
        | Section::Styles
        | Section::TileSheets
        | Section::Views
        | Section::Statuses
        | Section::Procedures
        | Section::Events
        | Section::Rewards
        | Section::Shops
        | Section::Workbenches
        | Section::Pools
        | Section::Tiles
        | Section::Projectiles
        | Section::DropTables
        | Section::Places
        | Section::Piles
        | Section::Tags
        | Section::Variables
        | Section::Constants => false,
    }
}

/// How the rest of the game provides one entry.
#[derive(Clone, Copy, Default)]
struct Supply {
    /// Something may bring the entry into play.
    is_given: bool,
    /// The most of a resource that anyone starts with.
    most_at_start: Number,
}

struct Adviser<'a> {
    root: &'a Site<'a>,
    checker: &'a IncrementalChecker,
    /// The supply of each entry that something else names.
    named: HashMap<EntryKey, Supply, RandomState>,
}

/// Adds all advice to `problems`. The checker must be up to date.
pub(super) fn give(checker: &IncrementalChecker, root: &Site<'_>, problems: &mut Vec<Problem>) {
    let mut adviser = Adviser { root, checker, named: HashMap::default() };
    let mut demands = Vec::new();
    for facts in checker.all_facts() {
        for mention in facts.mentions.iter().filter(|mention| !mention.is_left_out) {
            if mention.key != facts.key {
                adviser.note(mention);
            }
            if matches!(mention.kind, MentionKind::Costs(_) | MentionKind::Awaits) {
                demands.push(mention);
            }
        }
    }
    for facts in checker.all_facts() {
        problems.extend_from_slice(&facts.advice);
        problems.extend(adviser.rules_on_empty_sections(facts));
    }
    problems.extend(demands.into_iter().filter_map(|mention| match mention.kind {
        MentionKind::Costs(Some(amount)) => adviser.unpayable(mention, amount),
        MentionKind::Awaits => adviser.awaited_but_never_given(mention),
        _ => None,
    }));
    checker.price_warnings(root, problems);
    adviser.entries(problems);
}

impl<'a> Adviser<'a> {
    fn note(&mut self, Mention { key, kind, .. }: &Mention) {
        let supply = self.named.entry(*key).or_default();
        match *kind {
            MentionKind::Gives | MentionKind::StartsWith(None) => supply.is_given = true,
            MentionKind::StartsWith(Some(amount)) => supply.most_at_start = supply.most_at_start.max(amount),
            MentionKind::Reads | MentionKind::Awaits | MentionKind::Costs(_) => {}
        }
    }

    /// The entry that is named, if the game has it.
    fn subject(&self, Mention { key, section, id, .. }: &'a Mention) -> Option<(&'a Json, Supply)> {
        let entry = &self.checker.sections.get(section)?.get(id)?.whole;
        Some((entry, self.named.get(key).copied().unwrap_or_default()))
    }

    fn unpayable(&self, mention: &'a Mention, amount: Number) -> Option<Problem> {
        let supply = self.named.get(&mention.key);
        let most = supply.map_or(Number::ZERO, |supply| supply.most_at_start);
        if amount <= most {
            return None;
        }
        let (resource, supply) = self.subject(mention)?;
        let builds_up = resource.text("each_turn") == Some("add") && most > Number::ZERO;
        let is_capped = resource.flag("capped") && resource.get("cap").is_none();
        let can_rise = !is_capped && (supply.is_given || builds_up);
        if can_rise || resource.text("role") == Some("health") {
            return None;
        }
        let name = entry_name(resource, &mention.id);
        let path = &mention.usage.path;
        let message = match most {
            Number::ZERO => format!("No one can pay this: no one starts with any {name}, and nothing gives it."),
            _ => format!("No one can pay this: no one ever has more than {most} {name}."),
        };
        let lower =
            Fix { label: format!("Make it {most}."), patch: Patch::Replace { path: path.clone(), value: most.into() } };
        self.root.root.at(path)?;
        Some(Problem::warning("unpayable_cost", path, message).fixed_by((most > Number::ZERO).then_some(lower)))
    }

    fn awaited_but_never_given(&self, mention: &'a Mention) -> Option<Problem> {
        let (entry, supply) = self.subject(mention)?;
        let section = mention.section;
        // Resources and variables are there from the start, and a rule may read them.
        let is_there = matches!(section, Section::Resources | Section::Variables)
            || is_used_by_itself(self.root.root, section, entry);
        let is_its_own = mention.usage.path.starts_with(&Path::entry(section, &mention.id));
        if supply.is_given || is_there || is_its_own || self.root.root.at(&mention.usage.path).is_none() {
            return None;
        }
        let name = entry_name(entry, &mention.id);
        let lack = if section == Section::Tags { "carries" } else { "brings into play" };
        let message = format!("This rule can never fire: it waits for {name}, which nothing {lack}.");
        Some(Problem::warning("never_fires", &mention.usage.path, message))
    }

    fn rules_on_empty_sections(&self, facts: &'a Facts) -> impl Iterator<Item = Problem> {
        facts.listeners.iter().filter_map(|(rule, section)| {
            if self.checker.sections.get(section)?.values().any(|facts| !facts.is_draft) {
                return None;
            }
            let plural = &self.root.packages.section(*section)?.plural;
            let message = format!("This rule can never fire: the game has no {}.", plural.to_lowercase());
            Some(Problem::warning("never_fires", rule, message))
        })
    }

    fn entries(&self, problems: &mut Vec<Problem>) {
        for (&section, entries) in &self.checker.sections {
            let mut names = HashSet::with_capacity_and_hasher(entries.len(), RandomState::default());
            for (id, facts) in entries.iter().filter(|(_, facts)| !facts.is_draft) {
                if !facts.is_used_by_itself.get_or_init(|| is_used_by_itself(self.root.root, section, &facts.whole))
                    && !self.named.contains_key(&facts.key)
                    && !replaces_a_default(section, id)
                {
                    problems.push(unused(section, id, &facts.whole));
                }
                // A variant may well go by the name of its base.
                if facts.name.is_some_and(|name| !facts.is_variant && !names.insert(name)) {
                    let message = "Another entry of this section has the same name.";
                    problems.push(Problem::warning("same_name", &Path::entry(section, id).join("name"), message));
                }
            }
        }
    }
}

/// Whether the entry takes the place of one that the default theme uses.
fn replaces_a_default(section: Section, id: &str) -> bool {
    default_theme().section(section).is_some_and(|entries| entries.get(id).is_some())
}

fn unused(section: Section, id: &str, entry: &Json) -> Problem {
    let path = Path::entry(section, id);
    let message = format!("Nothing uses this yet. {}", how_to_use(section));
    let patch = Patch::Insert { path: path.join("draft"), value: true.into(), position: None };
    let can_be_set = entry.as_object().is_some_and(|fields| !fields.contains_key("draft"));
    Problem::warning("unused", &path, message)
        .fixed_by(can_be_set.then(|| Fix { label: "Make it a draft.".into(), patch }))
}

/// The sections that a pool draws from.
pub fn pool_sections(pool: &Json) -> &'static [Section] {
    Goods::of(pool).sections()
}
