//! Finding and renaming the uses of an entry or a name.

use super::Site;
use crate::declare::Shape;
use crate::document::{Json, Patch, Path};

/// One use of an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Usage {
    pub path: Path,
    /// The id is the last key of the path, and not the value there.
    pub is_key: bool,
}

pub fn usages(root: &Site<'_>, section: &str, id: &str) -> Vec<Usage> {
    let mut found = Vec::new();
    root.walk(&mut |site| {
        match &site.shape {
            Shape::Reference(target) if &*target.section == section && site.json().as_str() == Some(id) => {
                found.push(Usage { path: site.path.clone(), is_key: false });
            }
            Shape::Map { keys: Some(target), .. } if &*target.section == section && site.json().get(id).is_some() => {
                found.push(Usage { path: site.path.join(id), is_key: true });
            }
            _ => {}
        }
        site.value.is_some()
    });
    // What a variant inherits is a use in its base.
    found.retain(|usage| root.root.at(&usage.path).is_some());
    found
}

/// The patches that give an entry another id everywhere. With `remember`, the old id goes into `was`.
pub fn rename_entry(root: &Site<'_>, section: &str, old: &str, new: &str, remember: bool) -> Vec<Patch> {
    // Inner places first: renaming a key changes the path of all below it.
    let uses = usages(root, section, old).into_iter().rev().map(|Usage { path, is_key }| match is_key {
        true => Patch::Rename { path, to: new.into() },
        false => Patch::Replace { path, value: new.into() },
    });
    let mut patches: Vec<_> = uses.collect();
    let path = Path::entry(section, old);
    let former = root.entry(section, old).and_then(|entry| entry.get("was")).map_or(&[][..], Json::items);
    let former = former.iter().filter(|id| id.as_str() != Some(new)).cloned().chain(remember.then(|| old.into()));
    patches.extend(root.assign(&path.join("was"), Some(Json::array(former))));
    patches.push(Patch::Rename { path, to: new.into() });
    patches
}

/// The patches that make the formulas, wording and calls of an entry follow a renamed name.
pub fn rename_name(root: &Site<'_>, entry: &Site<'_>, old: &str, new: &str) -> Vec<Patch> {
    use crate::declare::TextStyle::{Sentence, Wording};
    let mut patches = Vec::new();
    entry.walk(&mut |site| {
        let renamed = match (&site.shape, site.value.as_ref().and_then(Json::as_str)) {
            (Shape::Name(_), Some(name)) if name == old => Some(new.to_owned()),
            (Shape::Text(Wording | Sentence), Some(text)) => {
                let replace = |text: String, end| text.replace(&format!("{{{old}{end}"), &format!("{{{new}{end}"));
                Some(["}", "|", "'s}"].into_iter().fold(text.to_owned(), replace)).filter(|renamed| renamed != text)
            }
            _ => None,
        };
        patches.extend(
            renamed
                .filter(|_| root.root.at(&site.path).is_some())
                .map(|text| Patch::Replace { path: site.path.clone(), value: (*text).into() }),
        );
        true
    });
    let is_parameter = entry.path.field_at(0) == Some("procedures") && entry.scope.named(old).is_some();
    if let Some(id) = entry.path.field().filter(|_| is_parameter) {
        let arguments =
            usages(root, "procedures", id).into_iter().rev().map(|usage| usage.path.parent().join("with").join(old));
        patches.extend(
            arguments.filter(|path| root.root.at(path).is_some()).map(|path| Patch::Rename { path, to: new.into() }),
        );
    }
    patches
}

/// An entry, and all that it refers to, near or far.
pub fn needs(root: &Site<'_>, entry: &Path) -> Vec<Path> {
    let (mut found, mut next) = (vec![entry.clone()], 0);
    while let Some(site) = found.get(next).and_then(|path| root.at(path)) {
        next += 1;
        site.walk(&mut |site| {
            let named: Vec<_> = match &site.shape {
                Shape::Reference(target) => {
                    site.json().as_str().map(|id| Path::entry(&target.section, id)).into_iter().collect()
                }
                Shape::Map { keys: Some(target), .. } => {
                    site.json().fields().map(|(id, _)| Path::entry(&target.section, id)).collect()
                }
                _ => Vec::new(),
            };
            for path in named {
                found.extend(Some(path).filter(|path| !found.contains(path)));
            }
            true
        });
    }
    found
}
