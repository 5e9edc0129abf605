//! What the dropdown offers for a typed sentence: the node that it says, as it will be.

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::analysis::text::{self, Live, Reading, RowPiece};
use roguewright_engine::internal::declare::{Target, capitalize};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::view::Text;

use super::offers::{Items, Offer};
use crate::project::new_entry;
use crate::widgets::dropdown::Item;

/// A node with the values that were typed.
#[derive(Clone, Debug)]
pub struct Sentence {
    pub node: Json,
    /// The entries to make along with it.
    pub new_entries: Vec<(Path, Json)>,
    /// As players will read it.
    pub rules_text: Text,
}

pub fn readings(site: &Site<'_>, typed: &str) -> Items {
    let mut items: Items = text::read(typed, site).into_iter().filter_map(|reading| item(site, reading)).collect();
    items.dedup_by(|a, b| a.label == b.label && a.detail == b.detail);
    items
}

/// What one of the entries that a reference may name is called: “status”, or “card type”.
pub fn noun(site: &Site<'_>, target: &Target) -> String {
    let of_section = || Some(site.packages.section(target.section)?.label.to_lowercase());
    target.role.as_ref().map(|role| role.replace('_', " ")).or_else(of_section).unwrap_or_default()
}

fn item(site: &Site<'_>, Reading { node, new_entries: lacking, unread }: Reading) -> Option<Item<Offer>> {
    // The node is put in words in a copy of the game that has its new entries.
    let mut game = site.root.clone();
    let mut new_entries = Vec::new();
    for text::NewEntry { target, id, name } in &lacking {
        let (path, entry) = new_entry(&site.document_root(), target.section, name, target.role.as_deref())?;
        let entries = game.section(target.section).cloned().unwrap_or_else(Json::empty_object);
        game = game.with(target.section.id(), entries.with(id, entry.clone()));
        new_entries.push((path, entry));
    }
    let made = Site { root: &game, ..site.with_value(node.clone()) };
    let record = made.record()?;
    let is_row = record.family?.is_row();

    let new: Vec<_> = lacking.iter().map(|it| format!("the {} “{}”", noun(site, &it.target), it.name)).collect();
    let notes = [
        (!new.is_empty()).then(|| format!("This also makes {}, which the game lacks.", new.join(" and "))),
        (!unread.is_empty()).then(|| format!("There is no place in it for “{}”.", unread.join(" "))),
    ];
    let help = notes.into_iter().flatten().reduce(|all, note| format!("{all} {note}"));
    let detail = match lacking.first() {
        Some(new) => format!("New {}", noun(site, &new.target)),
        None if !unread.is_empty() => "Partly read".into(),
        None => record.category.clone(),
    };
    let label = capitalize(&if is_row { row_label(&made) } else { text::phrase(&made) });
    let sentence = Sentence { node, new_entries, rules_text: text::sentences(&made, &Live::default()) };
    let item = Item::new(&record.icon, &label, Offer::Sentence(sentence));
    Some(Item { detail, ..item.with_help(help.as_ref().unwrap_or(&record.help)) })
}

/// The words of a row, and then those of the first row inside it.
fn row_label(row: &Site<'_>) -> String {
    let pieces = text::row(row).into_iter().map(|(RowPiece::Words(words) | RowPiece::Slot(_, words))| words);
    let words = pieces.collect::<Vec<_>>().join(" ");
    let own = words.split_whitespace().collect::<Vec<_>>().join(" ").replace(" ,", ",").replace(" :", ":");
    let mut bodies = row.children().into_iter().filter(|field| field.shape.row_family().is_some());
    match bodies.find_map(|body| body.children().into_iter().next()) {
        Some(inner) => format!("{own}: {}", row_label(&inner)),
        None => own,
    }
}
