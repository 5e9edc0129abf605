//! What can be done with several entries at once.

use egui::Ui;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::Record;
use roguewright_engine::internal::document::Section;
use roguewright_ui::controls::{Button, muted};

use super::context::EditContext;
use super::listing::Listing;
use crate::commands::Command;
use crate::requests::Request;
use crate::widgets::dropdown::item_at;

pub const ENTRY_COMMANDS: [Command; 6] = [
    Command::DuplicateEntry,
    Command::RenameEntry,
    Command::FindUsages,
    Command::Draft,
    Command::Tag,
    Command::DeleteEntry,
];

const MOST_NAMED: usize = 40;

/// "1 card", "3 enemies".
pub fn counted(count: usize, section: &Record) -> String {
    format!("{count} {}", if count == 1 { &section.label } else { &section.plural }.to_lowercase())
}

/// The page that stands in for an entry's while several are picked.
pub fn page(ui: &mut Ui, cx: &mut EditContext<'_>, listing: &mut Listing, site: &Site<'_>, section: &Record) {
    ui.heading(format!("{} selected", counted(listing.picked.len(), section)));
    let picked = listing.ids.iter().filter(|id| listing.picked.contains(*id));
    let names: Vec<_> = picked.take(MOST_NAMED).map(|id| item_at(site, &site.path.join(id), ()).label).collect();
    ui.label(muted(names.join(", ") + if listing.picked.len() > MOST_NAMED { ", …" } else { "" }));
    ui.add_space(8.0);
    ui.horizontal_wrapped(|ui| buttons(ui, cx, listing, site, section));
    ui.add_space(8.0);
    let ctrl = crate::commands::command_key(ui.ctx());
    let hint = format!("{ctrl}+click picks one more, Shift+click a range, and {ctrl}+A all that are listed.");
    ui.label(muted(hint).small());
}

pub fn buttons(ui: &mut Ui, cx: &mut EditContext<'_>, listing: &mut Listing, site: &Site<'_>, section: &Record) {
    let are_drafts = listing.picked.iter().all(|id| site.json().get(id).is_some_and(|it| it.flag("draft")));
    let buttons = [
        (Command::ChangeMany, "list-checks", "Change…"),
        (Command::Tag, "tag", "Tags…"),
        (Command::DuplicateEntry, "copy", "Duplicate"),
        (Command::Draft, "pencil-line", if are_drafts { "Put in play" } else { "Make drafts" }),
        (Command::Print, "printer", "Print…"),
        (Command::DeleteEntry, "trash-2", "Delete…"),
    ];
    for (command, icon, label) in buttons {
        let applies = match command {
            Command::Tag => section.field("tags").is_some(),
            Command::Print => section.section == Some(Section::Cards),
            _ => true,
        };
        if applies && ui.add(Button::new(icon, label)).clicked() {
            cx.requests.push(Request::Run(command));
        }
    }
    if ui.add(Button::new("x", "Select none").quiet()).clicked() {
        listing.picked.clear();
        ui.ctx().request_repaint();
    }
}
