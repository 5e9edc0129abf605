//! The `text` command.

use std::fmt::Write;

use roguewright_engine::internal::text::{Live, entry_text, sentences};
use roguewright_engine::internal::{Site, entry_name};
use roguewright_engine::{Document, Packages};

pub fn all_rules_text(document: &Document, packages: &Packages) -> String {
    let (root, live, mut out) = (Site::root(document, packages), Live::default(), String::new());
    for entry in
        packages.sections().filter_map(|section| root.field(&section.id)).flat_map(|section| section.children())
    {
        let name = entry_name(entry.json(), entry.path.field().unwrap_or_default());
        let moves = entry.field("moves").iter().flat_map(Site::children).collect::<Vec<_>>();
        let moves = moves
            .iter()
            .map(|each| (format!("{name}, {}", each.json().text("name").unwrap_or("move")), sentences(each, &live)));
        for (name, text) in
            [(name.clone(), entry_text(&entry, &live))].into_iter().chain(moves).filter(|(_, text)| !text.is_empty())
        {
            // Writing to a string cannot fail.
            let _ = writeln!(out, "{}\t{name}: {text}", entry.path.field_at(0).unwrap_or_default());
        }
    }
    out
}
