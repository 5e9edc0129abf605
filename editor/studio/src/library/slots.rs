//! The fields of a game that can be given a file, an icon or an animation. They are found from the schema.

use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::declare::{ArtKind, Field, Shape, TextStyle};
use roguewright_engine::internal::document::{Json, Path, Section};

use crate::widgets::dropdown::{Item, item_at};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gift {
    File(ArtKind),
    Icon,
    Animation,
}

impl Gift {
    fn fits(self, field: &Field) -> bool {
        match (self, &field.shape) {
            (Self::File(kind), Shape::Text(TextStyle::Art(own))) => kind == *own,
            (Self::Icon, Shape::Text(TextStyle::Icon)) => true,
            (Self::Animation, Shape::Reference(target)) => target.section == Section::Animations,
            _ => false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Slot {
    pub field: Path,
    /// The name of the entry, or of the theme's field.
    pub name: String,
}

/// In the order of the sections and of their fields, and then the theme's.
pub fn all(root: &Site<'_>, gift: Gift) -> Vec<Slot> {
    let mut slots = Vec::new();
    for record in root.packages.sections().filter(|record| record.section != Some(Section::Scenarios)) {
        let section = Path::default().join(&*record.id);
        let names = |fields: &[std::sync::Arc<Field>]| -> Vec<String> {
            let fitting = fields.iter().filter(|field| gift.fits(field) && field.belongs_at(&section));
            fitting.map(|field| field.name.to_string()).collect()
        };
        let of_look = match record.field("look").map(|look| &look.shape) {
            Some(Shape::Record(look)) => names(&look.fields),
            _ => Vec::new(),
        };
        let own = names(&record.fields);
        for (id, entry) in root.root.at(&section).into_iter().flat_map(Json::fields) {
            if record.section == Some(Section::Styles) && entry.text("role") != Some("font") {
                continue;
            }
            let (path, name) = (section.join(id), entry_name(entry, id));
            let upgrade = entry.get("upgrade").map(|_| (path.join("upgrade"), format!("{name}+")));
            for (path, name) in [(path, name)].into_iter().chain(upgrade) {
                let fields = of_look.iter().map(|field| path.join("look").join(field));
                let fields = fields.chain(own.iter().map(|field| path.join(field)));
                slots.extend(fields.map(|field| Slot { field, name: name.clone() }));
            }
        }
    }
    if let Some(theme) = root.field("theme") {
        theme.walk(&mut |site| {
            if site.field.as_ref().is_some_and(|field| gift.fits(field)) {
                slots.push(Slot { field: site.path.clone(), name: site.label().into() });
            }
            matches!(site.shape, Shape::Record(_))
        });
    }
    slots
}

/// Whether the entry that a field is in has not been deleted.
pub fn is_there(root: &Site<'_>, field: &Path) -> bool {
    field.section().is_none() || root.root.at(&field.first(2)).is_some()
}

/// A field as a line of a list: whose it is, and what sort of place.
pub fn item<T>(root: &Site<'_>, field: &Path, value: T) -> Item<T> {
    let item = item_at(root, field, value);
    if field.field_at(0) == Some("theme") {
        let label = root.at(field).map_or_else(String::new, |site| site.label().into());
        return Item { icon: "paintbrush".into(), label, detail: "theme".into(), synonyms: "theme".into(), ..item };
    }
    let Some(record) = field.section().and_then(|section| root.packages.section(section)) else {
        let detail = root.at(&field.first(1)).map_or_else(String::new, |setting| setting.label().to_lowercase());
        return Item { detail, ..item };
    };
    let label = if field.field_at(2) == Some("upgrade") { format!("{}+", item.label) } else { item.label };
    // A look has a second place for a picture, and for a sound.
    let part = field.field().filter(|name| ["background", "music"].contains(name));
    let detail = [record.label.to_lowercase().as_str()].into_iter().chain(part).collect::<Vec<_>>().join(" ");
    Item { label, synonyms: format!("{} {detail}", item.synonyms), detail, ..item }
}

/// The lines of a menu of all fields that can take a gift.
pub fn menu(root: &Site<'_>, gift: Gift) -> Vec<Item<Path>> {
    let mut fields: Vec<_> = all(root, gift).into_iter().map(|slot| slot.field).collect();
    // The theme has few fields, which would be lost behind all the entries.
    fields.sort_by_key(|field| field.section().is_some());
    fields.iter().map(|field| item(root, field, field.clone())).collect()
}
