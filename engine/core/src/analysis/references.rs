//! Finding and renaming the uses of an entry or a name.

use std::sync::Arc;

use super::{Site, entry_name, formula};
use crate::content::Pile;
use crate::declare::{Shape, TextStyle};
use crate::document::{Json, Patch, Path, Section};
use crate::language::{Language, Noun};

/// One use of an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Usage {
    pub path: Path,
    /// The id is the last key of the path, and not the value there.
    pub is_key: bool,
}

/// The section and id of each entry that the value here names, with the place of the name.
pub fn named_at(site: &Site<'_>) -> Vec<(Section, Arc<str>, Usage)> {
    match (&site.shape, site.json()) {
        (Shape::Reference(target), Json::String(id))
            if target.section == Section::Piles && Pile::built_in(id).is_some() =>
        {
            Vec::new()
        }
        (Shape::Reference(target), Json::String(id)) => {
            vec![(target.section, id.clone(), Usage { path: site.path.clone(), is_key: false })]
        }
        (Shape::Map { keys: Some(target), .. }, map) => map
            .fields()
            .map(|(id, _)| (target.section, id.clone(), Usage { path: site.path.join(id), is_key: true }))
            .collect(),
        _ => Vec::new(),
    }
}

/// Whether a text is anywhere in a value, as a string or as a key.
fn holds_text(value: &Json, text: &str) -> bool {
    value.as_str() == Some(text)
        || value.items().iter().any(|item| holds_text(item, text))
        || value.fields().any(|(key, inner)| **key == *text || holds_text(inner, text))
}

/// Every place where an entry is named.
pub fn usages(root: &Site<'_>, section: Section, id: &str) -> Vec<Usage> {
    let mut found = Vec::new();
    root.walk(&mut |site| {
        let named = named_at(site).into_iter().filter(|(within, named, _)| *within == section && **named == *id);
        found.extend(named.map(|(.., usage)| usage));
        // Looking through plain JSON is far quicker than making a site of each value.
        holds_text(site.json(), id)
    });
    // What a variant inherits is a use in its base.
    found.retain(|usage| root.root.at(&usage.path).is_some());
    found
}

/// The patches that make one use of the entry `from` name the entry `to`. With `None` the use is taken out, and
/// so is a part of a formula, or a row, that cannot do without it.
pub fn redirect(root: &Site<'_>, Usage { path, is_key }: &Usage, from: &str, to: Option<&str>) -> Vec<Patch> {
    if to.is_none()
        && let Some(formula) = formula_around(root, path)
    {
        return take_out_of_formula(root, &formula, path.field().unwrap_or_default(), from);
    }
    // The row that it was in may be gone by now.
    let Some(value) = root.root.at(path).filter(|value| *is_key || value.as_str() == Some(from)) else {
        return Vec::new();
    };
    let parent = path.parent();
    let path = path.clone();
    let beside = root.root.at(&parent).unwrap_or(&Json::Null);
    let is_base = !is_key && path.keys().len() == 3 && path.field() == Some("extends");
    match to.filter(|to| !is_base || parent.field() != Some(to)) {
        // A variant that loses its base keeps what it had from there.
        None if is_base => {
            let whole = root.at(&parent).map(|variant| variant.json().clone().without("extends"));
            whole.map(|value| Patch::Replace { path: parent, value }).into_iter().collect()
        }
        // With its default, a step that names a pile would move cards to the hand instead.
        None if parent.index().is_some()
            && root
                .at(&path)
                .is_some_and(|site| matches!(&site.shape, Shape::Reference(it) if it.section == Section::Piles)) =>
        {
            root.assign(&parent, None)
        }
        None if root.at(&path).and_then(|site| site.field).is_none_or(|field| !field.is_required()) => {
            root.assign(&path, None)
        }
        None if parent.index().is_some() => root.assign(&parent, None),
        None => Vec::new(),
        Some(to) if *is_key => match beside.get(to) {
            None => vec![Patch::Rename { path, to: to.into() }],
            // Two of a card and three of its replacement are five of that.
            Some(theirs) => {
                let sum = theirs.as_number().zip(value.as_number()).map(|(a, b)| a + b);
                let added = sum.map(|sum| Patch::Replace { path: parent.join(to), value: sum.into() });
                added.into_iter().chain([Patch::Remove { path }]).collect()
            }
        },
        Some(to) => vec![Patch::Replace { path, value: to.into() }],
    }
}

fn is_formula(site: &Site<'_>) -> bool {
    matches!(site.shape, Shape::Node(slot) if !slot.family.is_row())
}

/// The whole formula that `path` leads into.
fn formula_around<'a>(root: &Site<'a>, path: &Path) -> Option<Site<'a>> {
    let mut site = root.clone();
    for key in path.parent().keys() {
        site = site.child(key)?;
        if is_formula(&site) {
            return Some(site);
        }
    }
    None
}

/// The patches that take out of a formula each node whose `field` names the entry `id`. All go at once, since taking
/// one out moves the others.
fn take_out_of_formula(root: &Site<'_>, formula: &Site<'_>, field: &str, id: &str) -> Vec<Patch> {
    if let Some(rest) = formula_without(formula, field, id) {
        return if rest == *formula.json() { Vec::new() } else { root.assign(&formula.path, Some(rest)) };
    }
    let row =
        (0..formula.path.keys().len()).rev().map(|depth| formula.path.first(depth)).find(|it| it.index().is_some());
    match row {
        // Without its condition, a row would happen when it was never meant to.
        Some(row) if is_essential(formula) || is_condition(formula) => root.assign(&row, None),
        _ if is_essential(formula) => root.assign(&formula.path, formula.starting_value()),
        _ => root.assign(&formula.path, None),
    }
}

fn is_essential(site: &Site<'_>) -> bool {
    site.field.as_ref().is_some_and(|field| field.is_required())
}

fn is_condition(site: &Site<'_>) -> bool {
    matches!(site.shape, Shape::Node(slot) if slot.family == crate::declare::Family::Condition)
}

/// What is left of a formula without an entry: `6` of `6 + 2 * target.burn`. A constant leaves its number behind.
fn formula_without(site: &Site<'_>, field: &str, id: &str) -> Option<Json> {
    let mut node = site.json().clone();
    if site.depth >= crate::limits::PROGRAM_DEPTH {
        return Some(node);
    }
    for part in site.children().iter().filter(|part| part.value.is_some()) {
        let name = part.path.field().unwrap_or_default();
        let rest = match &part.shape {
            Shape::Reference(target) if name == field && part.json().as_str() == Some(id) => {
                if target.section == Section::Constants {
                    return site.entry(target.section, id)?.get("value").cloned().or(Some(0.into()));
                }
                None
            }
            _ if is_formula(part) => formula_without(part, field, id),
            _ => continue,
        };
        node = match rest {
            Some(rest) => node.with(name, rest),
            None if is_essential(part) || is_condition(part) => {
                return formula_without(&formula::other_term(&site.with_value(node), name)?, field, id);
            }
            None => node.without(name),
        };
    }
    Some(node)
}

/// The patches that give an entry another id everywhere. With `remember`, the old id goes into `was`.
pub fn rename_entry(root: &Site<'_>, section: Section, old: &str, new: &str, remember: bool) -> Vec<Patch> {
    // Inner places first: renaming a key changes the path of all below it.
    let uses = usages(root, section, old).into_iter().rev().map(|Usage { path, is_key }| {
        if is_key { Patch::Rename { path, to: new.into() } } else { Patch::Replace { path, value: new.into() } }
    });
    let mut patches: Vec<_> = uses.collect();
    let path = Path::entry(section, old);
    let former = root.entry(section, old).and_then(|entry| entry.get("was")).map_or(&[][..], Json::items);
    let former = former.iter().filter(|id| id.as_str() != Some(new)).cloned().chain(remember.then(|| old.into()));
    patches.extend(root.assign(&path.join("was"), Some(Json::array(former))));
    patches.extend(moved_translations(root.root, &path, &Path::entry(section, new)));
    patches.push(Patch::Rename { path, to: new.into() });
    patches
}

/// The patches that file the translations of an entry's texts under its new path, in place of any that were left there.
fn moved_translations(root: &Json, from: &Path, to: &Path) -> Vec<Patch> {
    let (from, mut patches) = (format!("{from}/"), Vec::new());
    for (code, language) in root.section(Section::Languages).into_iter().flat_map(Json::fields) {
        let (group, texts) = (Path::entry(Section::Languages, code).join("texts"), language.get("texts"));
        for (pointer, _) in texts.into_iter().flat_map(Json::fields) {
            let Some(moved) = pointer.strip_prefix(&from).map(|rest| format!("{to}/{rest}")) else { continue };
            let is_taken = moved != **pointer && texts.is_some_and(|texts| texts.get(&moved).is_some());
            patches.extend(is_taken.then(|| Patch::Remove { path: group.join(&*moved) }));
            patches.push(Patch::Rename { path: group.join(pointer), to: moved.into() });
        }
    }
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
        if let Some(text) = renamed
            && root.root.at(&site.path).is_some()
        {
            patches.push(Patch::Replace { path: site.path.clone(), value: (*text).into() });
        }
        true
    });
    let is_parameter = entry.path.section() == Some(Section::Procedures) && entry.scope.named(old).is_some();
    if is_parameter && let Some(id) = entry.path.field() {
        let arguments = usages(root, Section::Procedures, id)
            .into_iter()
            .rev()
            .map(|usage| usage.path.parent().join("with").join(old));
        patches.extend(
            arguments.filter(|path| root.root.at(path).is_some()).map(|path| Patch::Rename { path, to: new.into() }),
        );
    }
    patches
}

/// The patches that make custom wording follow an entry that is about to be called `name`. Only the wording of entries
/// that use it follows, since a name that is being typed may be another entry's on the way.
pub fn follow_name(root: &Site<'_>, entry: &Path, name: &str) -> Vec<Patch> {
    let Some(((section, id), written)) = entry.section().zip(entry.field()).zip(root.at(entry)) else {
        return Vec::new();
    };
    let renamed = written.json().clone().with("name", name.replace('*', "").as_str().into());
    let language = Language::of(root.root);
    let [old, new] = [written.json(), &renamed].map(|json| {
        let name = entry_name(json, id);
        [format!("*{name}*"), format!("*{name}+*"), format!("*{}*", language.plural_of(Noun::new(&name, json, None)))]
    });
    let mut wordings = Vec::new();
    find_texts(root.root, &Path::default(), &|text| old.iter().any(|keyword| text.contains(keyword)), &mut wordings);
    let patch = |path: Path| {
        let site = root
            .at(&path)
            .filter(|site| matches!(site.shape, Shape::Text(TextStyle::Wording | TextStyle::Sentence)))?;
        let is_used = needs(root, &path.first(2)).contains(&Path::entry(section, id));
        // What has just been put in must not be replaced again.
        let pieces = site.json().as_str()?.split('*').enumerate().map(|(place, piece)| {
            let form = old.iter().position(|keyword| place % 2 == 1 && keyword.trim_matches('*') == piece);
            form.map_or(piece, |form| new[form].trim_matches('*'))
        });
        is_used.then(|| Patch::Replace { path, value: pieces.collect::<Vec<_>>().join("*").as_str().into() })
    };
    wordings.into_iter().filter_map(patch).collect()
}

fn find_texts(value: &Json, path: &Path, is_sought: &impl Fn(&str) -> bool, found: &mut Vec<Path>) {
    fn holds(value: &Json, is_sought: &impl Fn(&str) -> bool) -> bool {
        value.as_str().is_some_and(is_sought)
            || value.items().iter().chain(value.fields().map(|(_, it)| it)).any(|it| holds(it, is_sought))
    }
    if value.as_str().is_some() {
        return found.push(path.clone());
    }
    for (index, item) in value.items().iter().enumerate().filter(|(_, it)| holds(it, is_sought)) {
        find_texts(item, &path.join(index), is_sought, found);
    }
    for (name, field) in value.fields().filter(|(_, it)| holds(it, is_sought)) {
        find_texts(field, &path.join(name), is_sought, found);
    }
}

/// An entry, and all that it refers to, directly or through others.
pub fn needs(root: &Site<'_>, entry: &Path) -> Vec<Path> {
    let mut found = vec![entry.clone()];
    let mut next = 0;
    while let Some(site) = found.get(next).and_then(|path| root.at(path)) {
        next += 1;
        site.walk(&mut |site| {
            for path in named_at(site).into_iter().map(|(section, id, _)| Path::entry(section, &id)) {
                if !found.contains(&path) {
                    found.push(path);
                }
            }
            true
        });
    }
    found
}
