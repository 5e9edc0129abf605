//! What can be learnt from one entry alone.

use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::upgrades::weaker_upgrades;
use crate::analysis::{Scope, Site, Usage, named_at, text, whole_entry};
use crate::content::Comparison;
use crate::declare::{Family, Kinds, Piece, Prominence, Shape, Template, TextStyle};
use crate::document::{Json, Patch, Path, Section};
use crate::number::Number;
use crate::problem::{Fix, Problem};

/// The problems of one entry or setting, and what checks of the whole game need to know about it.
#[derive(Debug, Default)]
pub struct Facts {
    /// The entry, merged with its base.
    pub whole: Json,
    /// This field and the next three are copied out of the entry, since looking into each of thousands of entries at
    /// every edit is slow.
    pub key: EntryKey,
    /// A hash of the entry's name.
    pub name: Option<u64>,
    pub is_draft: bool,
    pub is_variant: bool,
    /// Whether the game uses the entry although nothing names it. Cleared when pools or acts change.
    pub is_used_by_itself: OnceLock<bool>,
    /// The problems of the entry's single values.
    pub faults: Vec<Problem>,
    pub advice: Vec<Problem>,
    pub mentions: Vec<Mention>,
    /// Each rule whose event needs an entry of some section, with that section.
    pub listeners: Vec<(Path, Section)>,
    /// One of the entry's rules answers the unlocking of doors, and so may bear on any dungeon.
    pub answers_doors: bool,
    /// The steps that stock a shop and name no price.
    pub unpriced_offers: Vec<Path>,
    /// The words between stars in its custom wording, each with the place of that.
    pub keywords: Vec<(Path, String)>,
}

/// Stands for a section and an id, and is compared without reading either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EntryKey(u64);

impl EntryKey {
    pub fn new(section: Section, id: &str) -> Self {
        Self::of_keys(section.id(), id)
    }

    fn of_keys(first: &str, second: &str) -> Self {
        Self(xxh3_64_with_seed(second.as_bytes(), xxh3_64(first.as_bytes())))
    }

    /// The key of the entry that a path leads into.
    pub fn at(path: &Path) -> Self {
        Self::of_keys(path.field_at(0).unwrap_or_default(), path.field_at(1).unwrap_or_default())
    }
}

/// One place that names an entry.
#[derive(Debug)]
pub struct Mention {
    pub key: EntryKey,
    pub section: Section,
    pub id: Arc<str>,
    pub usage: Usage,
    pub kind: MentionKind,
    /// The mention is in a draft, or in a row that is switched off.
    pub is_left_out: bool,
}

/// What a mention does with the entry that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MentionKind {
    /// The mention may bring the entry into play.
    Gives,
    Reads,
    /// A rule answers only this entry.
    Awaits,
    /// Something costs this resource: so much, if the amount is fixed.
    Costs(Option<Number>),
    /// A fighter starts with this resource: so much, if the amount is fixed.
    StartsWith(Option<Number>),
}

impl Facts {
    pub fn of(site: &Site<'_>) -> Self {
        let whole = site.json().clone();
        let mut facts = Self {
            key: EntryKey::at(&site.path),
            name: whole.text("name").map(|name| xxh3_64(name.as_bytes())),
            is_draft: whole.flag("draft"),
            is_variant: whole.get("extends").is_some(),
            faults: site.problems(),
            whole,
            ..Self::default()
        };
        facts.gather(site, None, false);
        if facts.faults.is_empty() && !facts.is_draft && site.path.section() == Some(Section::Cards) {
            facts.advice.extend(weaker_upgrades(site));
        }
        facts
    }

    /// Whether the facts describe this entry as it is now. Default facts describe no entry.
    pub fn describe(&self, section: &Json, entry: &Json) -> bool {
        self.whole != Json::Null
            && if self.is_variant {
                self.whole.is_identical(&whole_entry(section, entry))
            } else {
                self.whole.is_identical(entry)
            }
    }

    /// `within` is the family of the nearest node around the site.
    fn gather(&mut self, site: &Site<'_>, within: Option<Family>, is_left_out: bool) {
        if site.value.is_none() {
            return;
        }
        let is_left_out = is_left_out || site.is_left_out();
        for (section, id, usage) in named_at(site) {
            let amount = || text::fixed_number(&site.child(&(&id).into())?);
            let kind = match (within, site.path.field()) {
                _ if site.scope.is_skin => MentionKind::Reads,
                (_, Some("cost")) if usage.is_key => MentionKind::Costs(amount()),
                (None, Some("resources")) if usage.is_key => MentionKind::StartsWith(amount()),
                (Some(Family::Rule), _) if section == Section::Piles => MentionKind::Reads,
                (Some(Family::Rule), _) => MentionKind::Awaits,
                (Some(Family::Number | Family::Condition | Family::Things | Family::Entry | Family::Location), _) => {
                    MentionKind::Reads
                }
                _ => MentionKind::Gives,
            };
            self.mentions.push(Mention { key: EntryKey::new(section, &id), section, id, usage, kind, is_left_out });
        }
        let family = if let Shape::Node(slot) = site.shape { Some(slot.family) } else { None };
        if !is_left_out && site.root.at(&site.path).is_some() {
            self.inspect(site, family);
        }
        for child in &site.significant_children() {
            self.gather(child, family.or(within), is_left_out);
        }
    }

    /// Notes the advice and the facts that come from one value which is in play.
    fn inspect(&mut self, site: &Site<'_>, family: Option<Family>) {
        if let (Shape::Text(TextStyle::Wording), Some(wording), false) =
            (&site.shape, site.json().as_str(), self.is_draft)
        {
            let keywords = Template::parse_plain(wording).0.into_iter().filter_map(|piece| {
                if let Piece::Keyword(word) = piece { Some((site.path.clone(), word)) } else { None }
            });
            self.keywords.extend(keywords);
        }
        if matches!(family, Some(Family::Step | Family::Rule)) {
            self.advice.extend(empty_block(site).into_iter().chain(works_only_for_enemies(site)));
        }
        match family {
            Some(Family::Step) if is_unpriced_offer(site) => self.unpriced_offers.push(site.path.clone()),
            Some(Family::Rule) => {
                // An event whose phrase does not name its topic, such as damage, can do without one.
                let kind = site.scope_hook().and_then(|hook| Some(hook.event?.kind));
                let needed = kind.and_then(|kind| {
                    let topic = if kind.phrase.contains("{what}") { kind.has.topic } else { None };
                    kind.setting.or(topic)
                });
                self.listeners.extend(needed.map(|section| (site.path.clone(), section)));
                self.answers_doors |= kind.is_some_and(|kind| kind.key == crate::kernel::rooms::OPENED.key);
            }
            Some(Family::Condition) if is_gate(site) && fixed_truth(site) == Some(false) => {
                let fix =
                    Fix { label: "Remove the condition.".into(), patch: Patch::Remove { path: site.path.clone() } };
                let message = "This condition never holds, so nothing here will happen.";
                let is_optional = site.field.as_ref().is_some_and(|field| !field.is_required());
                self.advice
                    .push(Problem::warning("never_fires", &site.path, message).fixed_by(is_optional.then_some(fix)));
            }
            _ => {}
        }
    }
}

/// A row that is there only to hold other rows, and holds none that is in play.
fn empty_block(row: &Site<'_>) -> Option<Problem> {
    fn holds_rows(site: &Site<'_>) -> bool {
        match site.shape.row_family() {
            Some(_) => site.children().iter().any(|row| !row.is_left_out()),
            None => site
                .significant_children()
                .iter()
                .filter(|child| !matches!(child.shape, Shape::Node(_)))
                .any(holds_rows),
        }
    }
    // A page says something even with no options, and a modifier works with no steps.
    let record = row.record().filter(|record| !record.starts_scene)?;
    record.fields.iter().find(|field| field.shape.is_tree() && field.prominence != Prominence::Rare)?;
    let message = "There is nothing inside this, so it does nothing.";
    (!holds_rows(row)).then(|| Problem::warning("empty_block", &row.path, message))
}

/// A step can give a relic, an item or a weapon to an enemy, so such a row is no error. But it seldom is meant.
fn works_only_for_enemies(row: &Site<'_>) -> Option<Problem> {
    let holder = row.scope.holder;
    if !(Kinds::RELIC | Kinds::ITEM | Kinds::WEAPON).contains(holder) {
        return None;
    }
    let as_heroes = Site { scope: Scope { me: Kinds::HERO, ..row.scope.clone() }, ..row.clone() };
    let pair = as_heroes.dead_pairs().into_iter().next()?;
    if !row.dead_pairs().is_empty() {
        return None;
    }
    let message = format!("{} It works only while an enemy holds the {}.", pair.message, holder.noun());
    Some(Problem::warning("never_fires", &row.path.join(&pair.field), message))
}

fn is_unpriced_offer(step: &Site<'_>) -> bool {
    let is_stock = step.path.section() == Some(Section::Shops) && step.path.field_at(2) == Some("stock")
        || step.scope.hook.is_some_and(|hook| hook.key == crate::kernel::offers::STOCKED.key);
    is_stock && step.field("price").is_some_and(|price| price.is_default())
}

/// Whether something happens only if the condition here holds.
fn is_gate(site: &Site<'_>) -> bool {
    site.path.field() == Some("if") || site.root.at(&site.path.parent()).and_then(Json::kind) == Some("if")
}

/// Whether the condition here holds, if that is known without playing.
fn fixed_truth(site: &Site<'_>) -> Option<bool> {
    let operand = |name| fixed_truth(&site.field(name)?);
    match (site.json(), site.json().kind()) {
        (Json::Bool(holds), _) => Some(*holds),
        (_, Some("not")) => operand("condition").map(|holds| !holds),
        (_, Some(kind @ ("and" | "or"))) => {
            let decisive = kind == "or";
            let sides = ["left", "right"].map(operand);
            if sides.contains(&Some(decisive)) { Some(decisive) } else { sides[0].and(sides[1]) }
        }
        (_, Some("compare")) => {
            let [left, right] = ["left", "right"].map(|side| text::fixed_number(&site.field(side)?));
            let is = serde_json::from_value::<Comparison>(site.field("is")?.json().as_str()?.into());
            Some(is.ok()?.holds(left?.cmp(&right?)))
        }
        _ => None,
    }
}
