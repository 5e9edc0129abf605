//! The checks of a skin that take several entries to see.

use std::collections::HashSet;

use serde::de::DeserializeOwned;

use crate::analysis::{Site, entry_name};
use crate::content::skin::{Collection, Command, Purpose};
use crate::declare::Shape;
use crate::document::{Json, Path, Section};
use crate::number::Number;
use crate::problem::Problem;

pub fn check(root: &Site<'_>, problems: &mut Vec<Problem>) {
    named_layouts(root, problems);
    for section in Section::SKIN {
        let entries = root.root.section(section).into_iter().flat_map(Json::fields);
        for (id, entry) in entries.filter(|(_, entry)| !entry.flag("draft")) {
            let path = Path::entry(section, id);
            match section {
                Section::Layouts => layout(root, id, entry, problems),
                Section::Animations => clips(&path, entry, problems),
                _ => {}
            }
            references(root, entry, &|| path.clone(), problems);
        }
    }
}

/// Finds each look that names a layout which could never draw its entry.
fn named_layouts(root: &Site<'_>, problems: &mut Vec<Problem>) {
    for section in root.packages.sections().filter_map(|record| record.section) {
        let purposes = Purpose::open_to(section);
        for (id, entry) in
            root.root.section(section).filter(|_| !purposes.is_empty()).into_iter().flat_map(Json::fields)
        {
            let named = entry.get("look").and_then(|look| look.text("layout")).filter(|_| !entry.flag("draft"));
            let Some((name, layout)) = named.and_then(|id| Some((id, root.entry(Section::Layouts, id)?))) else {
                continue;
            };
            if !purposes.contains(&Purpose::of(layout)) {
                let message = format!("The layout {} draws something else, and not this.", entry_name(layout, name));
                problems.push(Problem::error(
                    "wrong_role",
                    &Path::entry(section, id).join("look").join("layout"),
                    message,
                ));
            }
        }
    }
}

fn word<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_value(text.into()).ok()
}

/// Adds the layers of a layout or a box that are switched on, with all inside them.
fn gather_layers<'a>(holder: &'a Json, found: &mut Vec<&'a Json>) {
    for layer in holder.get("layers").map_or(&[][..], Json::items).iter().filter(|layer| !layer.flag("off")) {
        found.push(layer);
        gather_layers(layer, found);
    }
}

/// Finds a layout that draws itself, and a screen that a player could not get past.
fn layout(root: &Site<'_>, id: &str, entry: &Json, problems: &mut Vec<Problem>) {
    let path = Path::entry(Section::Layouts, id);
    let purpose = Purpose::of(entry);
    // These are all the layers that show this layout's own subject.
    let mut layers = Vec::new();
    gather_layers(entry, &mut layers);
    let (mut seen, mut next) = (HashSet::new(), 0);
    while let Some(layer) = layers.get(next).copied() {
        next += 1;
        let is_itself = match layer.text("layout") {
            _ if layer.kind() != Some("part") => false,
            None => matches!(purpose, Purpose::Card | Purpose::Fighter),
            Some(part) => {
                if seen.insert(part) {
                    gather_layers(root.entry(Section::Layouts, part).unwrap_or(&Json::Null), &mut layers);
                }
                part == id
            }
        };
        if is_itself {
            return problems.push(Problem::error("draws_itself", &path, "This layout draws itself, without end."));
        }
    }

    let (lists, commands) = purpose.needs();
    let mut missing = lacking::<Collection>(root, &layers, ["list", "of"], lists, "a list of");
    missing.extend(lacking::<Command>(root, &layers, ["button", "does"], commands, "a button to"));
    if purpose == Purpose::Room && !layers.iter().any(|layer| layer.kind() == Some("room_view")) {
        missing.push("the layer “The room”".into());
    }
    if !missing.is_empty() {
        let message = format!("A player could not get past this screen. It needs {}.", missing.join(", "));
        problems.push(Problem::error("missing_control", &path.join("layers"), message));
    }
}

/// Words for each of `needed` that no layer of this kind has in this field.
fn lacking<T: DeserializeOwned + PartialEq>(
    root: &Site<'_>,
    layers: &[&Json],
    [kind, field]: [&str; 2],
    needed: &[T],
    lead: &str,
) -> Vec<String> {
    let Some(declared) = root.packages.node(kind).and_then(|node| node.field(field)) else { return Vec::new() };
    let Shape::Choice(choices) = &declared.shape else { return Vec::new() };
    let has = |id: &str| {
        let of_kind = layers.iter().filter(|layer| layer.kind() == Some(kind));
        of_kind.filter_map(|layer| layer.get(field).or(declared.default.as_ref())).any(|it| it.as_str() == Some(id))
    };
    let wanted = choices.iter().filter(|choice| word(&choice.id).is_some_and(|it| needed.contains(&it)));
    wanted.filter(|choice| !has(&choice.id)).map(|choice| format!("{lead} “{}”", choice.label)).collect()
}

fn clips(path: &Path, animation: &Json, problems: &mut Vec<Problem>) {
    let count = |holder: &Json, field| holder.get(field).and_then(Json::as_number).map_or(1, Number::floor);
    let frames = count(animation, "columns").saturating_mul(count(animation, "rows"));
    for (index, clip) in animation.get("clips").map_or(&[][..], Json::items).iter().enumerate() {
        let last = count(clip, "first").saturating_add(count(clip, "frames")).saturating_sub(1);
        if last > frames {
            let message = format!("This clip ends at frame {last}, but the sheet has only {frames}.");
            problems.push(Problem::error("out_of_range", &path.join("clips").join(index), message));
        }
    }
}

/// Finds each use of a hidden variable, of a font as a colour, and of a colour as a font.
fn references(root: &Site<'_>, value: &Json, path: &dyn Fn() -> Path, problems: &mut Vec<Problem>) {
    if value.flag("off") {
        return;
    }
    for (index, item) in value.items().iter().enumerate() {
        references(root, item, &|| path().join(index), problems);
    }
    for (field, inner) in value.fields() {
        let named = |section| inner.as_str().and_then(|id| Some((root.entry(section, id)?, id)));
        let is_font = |style: &Json| style.text("role") == Some("font");
        let fault = match &**field {
            "variable" => named(Section::Variables)
                .filter(|(variable, _)| !variable.flag("visible"))
                .map(|found| (found, "is hidden from players, so it cannot be shown")),
            "style" => named(Section::Styles).filter(|it| is_font(it.0)).map(|it| (it, "is a font, and not a colour")),
            "font" | "bold" => {
                named(Section::Styles).filter(|it| !is_font(it.0)).map(|it| (it, "is a colour, and not a font"))
            }
            _ => None,
        };
        if let Some(((entry, id), fault)) = fault {
            let message = format!("{} {fault}.", entry_name(entry, id));
            problems.push(Problem::error("wrong_role", &path().join(field), message));
        }
        references(root, inner, &|| path().join(field), problems);
    }
}
