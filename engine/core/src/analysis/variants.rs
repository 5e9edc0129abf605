//! Entries that store only how they differ from another: one that `extends` an entry, and a card's `upgrade`.
//!
//! A [`Site`] holds such an entry whole, so nothing that reads it has to know. Only writing does.

use super::{Site, entry_name};
use crate::declare::{Record, Shape};
use crate::document::{Document, Json, Patch, Path};

/// A longer line of entries that extend each other is taken for a circle.
pub const LONGEST_LINEAGE: usize = 16;

/// What belongs to one entry alone, and is never inherited.
pub const OWN_FIELDS: [&str; 6] = ["extends", "upgrade", "was", "draft", "notes", "rules_text"];
/// Groups that are overridden key by key, and not as a whole.
const MERGED_FIELDS: [&str; 2] = ["numbers", "look"];

fn inheritable(entry: Json) -> Json {
    OWN_FIELDS.iter().fold(entry, |entry, field| entry.without(field))
}

fn overlay(base: Json, own: &Json) -> Json {
    own.fields().fold(base, |whole, (name, value)| match whole.get(name).cloned() {
        Some(group @ Json::Object(_)) if MERGED_FIELDS.contains(&&**name) && value.as_object().is_some() => {
            whole.with(name, value.fields().fold(group, |group, (key, value)| group.with(key, value.clone())))
        }
        _ => whole.with(name, value.clone()),
    })
}

/// The entries that this one extends, nearest first.
pub fn lineage<'a>(section: &'a Json, entry: &'a Json) -> impl Iterator<Item = &'a Json> {
    std::iter::successors(Some(entry), |entry| section.get(entry.text("extends")?)).skip(1).take(LONGEST_LINEAGE)
}

fn inherited(section: &Json, entry: &Json) -> Option<Json> {
    entry.get("extends")?;
    let ancestors: Vec<_> = lineage(section, entry).filter(|base| base.as_object().is_some()).collect();
    (!ancestors.is_empty())
        .then(|| ancestors.into_iter().rfold(Json::empty_object(), |whole, base| inheritable(overlay(whole, base))))
}

/// An entry merged with all that it inherits. `section` is the object that holds it.
pub fn whole_entry(section: &Json, entry: &Json) -> Json {
    inherited(section, entry).map_or_else(|| entry.clone(), |base| overlay(base, entry))
}

/// What an upgrade inherits from its card.
fn before_upgrade(card: &Site<'_>) -> Json {
    let name = entry_name(card.json(), card.path.field_at(1).unwrap_or_default());
    inheritable(card.json().clone()).with("name", (*format!("{name}+")).into())
}

/// An upgrade, given as its `own` fields, merged with its card.
pub fn whole_upgrade(card: &Site<'_>, own: Json) -> Json {
    if own.as_object().is_some() { overlay(before_upgrade(card), &own) } else { own }
}

/// What has to be stored for `whole` to come of `base`.
fn difference(record: &Record, base: &Json, whole: &Json) -> Json {
    let field = |name: &str| record.field(name);
    let empty = Json::empty_object();
    let unset = base.fields().filter(|(name, _)| whole.get(name).is_none()).map(|(name, _)| (name, None));
    let changed = whole.fields().filter(|(name, value)| base.get(name) != Some(value));
    let stored = changed.map(|(name, value)| (name, Some(value))).chain(unset).filter_map(|(name, value)| {
        let group = base.get(name).filter(|_| MERGED_FIELDS.contains(&&**name));
        let stored = match (group, value.unwrap_or(&empty), field(name).map(|field| &field.shape)) {
            (Some(group), value @ Json::Object(_), Some(Shape::Record(record))) => difference(record, group, value),
            (Some(group), value @ Json::Object(_), _) => {
                let differing = value.fields().filter(|(key, value)| group.get(key) != Some(value));
                Json::object(differing.map(|(key, value)| (key.clone(), value.clone())))
            }
            _ => value.cloned().or_else(|| field(name)?.default.clone()).unwrap_or_default(),
        };
        (!MERGED_FIELDS.contains(&&**name) || stored != empty).then(|| (name.clone(), stored))
    });
    Json::object(stored)
}

impl Site<'_> {
    /// The fields in which the variant here differs from its base. `None` if it is no variant.
    pub fn overridden_fields(&self) -> Option<Vec<Self>> {
        let own = self.root.at(&self.path)?;
        let names = own.fields().map(|(name, _)| &**name).filter(|name| !OWN_FIELDS.contains(name));
        (self.path.field() == Some("upgrade") && self.path.keys().len() > 2 || own.get("extends").is_some())
            .then(|| names.filter_map(|name| self.field(name)).collect())
    }

    /// The upgrade that the card here would have if upgrades were inherited: that of its nearest base which has one.
    /// The name is left out, since it is the base's. `None` if the card has an upgrade of its own.
    pub fn base_upgrade(&self) -> Option<Json> {
        let section = self.root.section(self.record()?.section?)?;
        self.field("upgrade").filter(|own| own.value.is_none() && self.path.keys().len() == 2)?;
        let upgrade = lineage(section, self.json()).find_map(|base| base.get("upgrade"))?;
        upgrade.as_object().map(|_| upgrade.clone().without("name"))
    }

    /// The entry or upgrade that `path` is in.
    pub(crate) fn variant_at(&self, path: &Path) -> Option<Self> {
        path.section()?;
        let upgrades = (2..).take_while(|depth| path.field_at(*depth) == Some("upgrade")).count();
        self.document_root().at(&path.first(2 + upgrades)).filter(|variant| variant.path.keys().len() >= 2)
    }

    /// If `path` is inside a variant: makes an edit on the whole of it, and stores only what then differs.
    pub(super) fn edit_variant(
        &self,
        path: &Path,
        edit: impl FnOnce(&Site<'_>, &Path) -> Vec<Patch>,
    ) -> Option<Vec<Patch>> {
        let variant = self.variant_at(path).filter(|variant| variant.path != *path)?;
        let Shape::Record(record) = &variant.shape else { return None };
        let depth = variant.path.keys().len();
        let own = self.root.at(&variant.path)?;
        let base = if depth == 2 {
            inherited(self.root.at(&path.first(1))?, own)?
        } else {
            before_upgrade(&self.at(&variant.path.parent())?)
        };
        if OWN_FIELDS.contains(&path.field_at(depth)?) {
            return None;
        }

        // The variant stands in for its entry in a scratch copy, as a plain one.
        let place = path.first(2);
        let mut scratch = Document::from_root(self.root.clone());
        scratch.apply([Patch::Replace { path: place.clone(), value: inheritable(variant.json().clone()) }])?;
        let inner = place.keys().iter().chain(&path.keys()[depth..]).cloned().collect();
        scratch.apply(edit(&Site::root(&scratch, self.packages), &inner))?;

        let kept = own.fields().filter(|(name, _)| OWN_FIELDS.contains(&&***name));
        let value = kept.fold(difference(record, &base, scratch.root().at(&place)?), |value, (name, field)| {
            value.with(name, field.clone())
        });
        Some(if value == *own { Vec::new() } else { vec![Patch::Replace { path: variant.path, value }] })
    }
}
