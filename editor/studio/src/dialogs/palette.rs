//! Going to any entry, or running any command, by typing its name.

use egui::Ui;
use roguewright_engine::internal::{Json, Path};

use super::Fate;
use crate::Studio;
use crate::commands::{Command, TABLE};
use crate::editor::dropdown::{Item, Query, entry_item};
use crate::workspace::Request;

pub fn show(ui: &mut Ui, studio: &mut Studio, query: &mut Query) -> Fate {
    let Some(root) = studio.workspace.as_ref().map(|workspace| workspace.root()) else { return Fate::Cancelled };
    let mut items = Vec::new();
    for section in root.packages.sections() {
        let entries = root.root.get(&section.id).into_iter().flat_map(Json::fields);
        items.extend(entries.map(|(id, _)| {
            let item = entry_item(&root, &section.id, id, Request::Show(Path::entry(&section.id, id)));
            Item { detail: section.label.clone(), ..item }
        }));
    }
    let sections = root
        .packages
        .sections()
        .map(|section| Item::new(&section.icon, &section.plural, Request::Show(Path::default().join(&*section.id))));
    items.extend(
        sections
            .chain([Item::new("settings", "Game", Request::Show(Path::default()))])
            .map(|item| Item { detail: "Section".into(), ..item }),
    );
    let commands = TABLE.iter().filter(|row| row.command != Command::Palette && studio.allows(row.command));
    items.extend(
        commands.map(|row| Item {
            detail: row.keys(ui.ctx()),
            ..Item::new(row.icon, row.label, Request::Run(row.command))
        }),
    );

    let keys = query.keys(ui);
    query.text_box(ui, "Search", "Type the name of an entry or a command", ui.available_width());
    let items = query.filter(items);
    match query.list(ui, &items, keys) {
        Some(index) => {
            studio.requests.push(items[index].value.clone());
            Fate::Done
        }
        None if keys.escape => Fate::Cancelled,
        None => Fate::Open,
    }
}
