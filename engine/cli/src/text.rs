//! The `text` command.

use std::fmt::Write;

use roguewright_engine::internal::analysis::text::{Live, entry_text, option_text, sentences};
use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::Section;
use roguewright_engine::{Document, Packages};

/// A line for each entry and each upgrade, and for each move, phase and option in them.
pub fn all_rules_text(document: &Document, packages: &Packages) -> String {
    let root = Site::root(document, packages);
    let live = Live::default();
    let mut out = String::new();
    let sections = packages
        .sections()
        .filter(|section| section.id != Section::Scenarios.id())
        .filter_map(|section| root.field(&section.id));
    for entry in sections.flat_map(|section| section.children()) {
        let name = |site: &Site<'_>| entry_name(site.json(), entry.path.field().unwrap_or_default());
        entry.walk(&mut |site| {
            let is_group = matches!(site.shape, Shape::Record(_));
            let label = site.json().text("label").or(site.json().text("name"));
            let line = match label.filter(|_| is_group) {
                _ if is_group && site.field("was").is_some() => Some((name(site), entry_text(site, &live))),
                _ if site.record().is_some_and(|record| record.id == "enemy_phase") => {
                    // The enemy's own moves are its first phase.
                    let number = site.path.index().unwrap_or_default() + 2;
                    // One that only a step begins has no sentence of its own.
                    let text = Some(sentences(site, &live)).filter(|text| !text.is_empty());
                    Some((
                        format!("{}, phase {number}", name(&entry)),
                        text.unwrap_or_else(|| option_text(site, &live)),
                    ))
                }
                Some(label) => Some((format!("{}, {label}", name(&entry)), option_text(site, &live))),
                None => None,
            };
            if let Some((name, text)) = line.filter(|(_, text)| !text.is_empty()) {
                // Writing to a string cannot fail.
                let _ = writeln!(out, "{}\t{name}: {text}", entry.path.field_at(0).unwrap_or_default());
            }
            true
        });
    }
    out
}
