//! What else has to change when a value is picked.

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::{Json, Patch};

use crate::project::{Change, Project, new_entry};

/// The changes that go with giving the field at `site` this value. They follow the change of the field itself.
pub fn changes(site: &Site<'_>, value: &Json, project: &Project) -> Vec<Change> {
    let Some((holder, name)) = site.parent().zip(site.path.field()) else { return Vec::new() };
    let changed = holder.with_value(holder.json().clone().with(name, value.clone()));
    match site.shape {
        // A new event may have no use for the rule's “who”, say.
        Shape::Hook(_) => (changed.dead_pairs().into_iter())
            .filter_map(|pair| Some(Change::Set(holder.path.join(&pair.field), pair.remedy?.value)))
            .collect(),
        Shape::Reference(_) if name == "extends" && site.value.is_none() => become_variant(&changed, project),
        _ => Vec::new(),
    }
}

/// A variant starts as its base: it takes the base's upgrade, and a new one gives up the values that it was made with.
fn become_variant(entry: &Site<'_>, project: &Project) -> Vec<Change> {
    let is_new = project.saved().is_some_and(|saved| saved.root().at(&entry.path).is_none());
    let section = entry.path.section().filter(|_| is_new);
    let fresh = section.and_then(|section| new_entry(&entry.document_root(), section, "", None));
    let fields = fresh.iter().flat_map(|(_, fresh)| fresh.fields());
    let untouched = fields.filter(|(name, value)| &***name != "name" && entry.json().get(name) == Some(value));
    let removals = untouched.map(|(name, _)| Change::Patch(Patch::Remove { path: entry.path.join(name) }));
    let upgrade = entry.base_upgrade().map(|upgrade| Change::Set(entry.path.join("upgrade"), Some(upgrade)));
    removals.chain(upgrade).collect()
}
