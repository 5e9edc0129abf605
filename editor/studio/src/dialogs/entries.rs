//! Changing an entry's id, and deleting an entry.

use egui::{Key, Ui};
use roguewright_engine::internal::{Path, entry_name, is_identifier, usages};
use roguewright_player::controls::{ListItem, muted};
use roguewright_player::theme::palette;

use super::{Fate, buttons, title};
use crate::Studio;
use crate::editor::dropdown::Query;
use crate::project::{Change, Edit};
use crate::shell::problems::place;
use crate::workspace::Request;

pub fn rename(ui: &mut Ui, studio: &mut Studio, entry: &Path, id: &mut Query) -> Fate {
    let Some(workspace) = &studio.workspace else { return Fate::Cancelled };
    title(ui, "Change the id");
    ui.label(muted("Formulas and frontends know the entry by its id. Every use of it in this game will follow."));
    id.text_box(ui, "Id", "", ui.available_width());
    let (to, renamed) = (id.text.trim(), entry.parent().join(id.text.trim()));
    let fault = match workspace.root().root.at(&renamed) {
        _ if !is_identifier(to) => Some("An id starts with a letter, and holds only letters, digits and underscores."),
        Some(_) if renamed != *entry => Some("Another entry has this id."),
        _ => None,
    };
    fault.iter().for_each(|fault| drop(ui.colored_label(palette().error.ink, *fault)));
    let entered = fault.is_none() && ui.input(|input| input.key_pressed(Key::Enter));
    match buttons(ui, &["Change", "Cancel"], fault.is_none()).or(entered.then_some("Change")) {
        None => Fate::Open,
        Some("Change") if renamed != *entry => {
            let change = Change::RenameEntry {
                entry: entry.clone(),
                to: to.into(),
                remember: workspace.project.is_published(entry),
            };
            studio.requests.push(Request::Edit(Edit::new("change an id", [change]).showing(renamed)));
            Fate::Done
        }
        Some(_) => Fate::Cancelled,
    }
}

pub fn delete(ui: &mut Ui, studio: &mut Studio, entry: &Path) -> Fate {
    let Some((root, (section, id))) =
        studio.workspace.as_ref().map(|workspace| workspace.root()).zip(entry.field_at(0).zip(entry.field()))
    else {
        return Fate::Cancelled;
    };
    let name = root.entry(section, id).map_or_else(String::new, |json| entry_name(json, id));
    let uses: Vec<_> = usages(&root, section, id).into_iter().filter(|usage| !usage.path.starts_with(entry)).collect();
    let mut fate = Fate::Done;
    if !uses.is_empty() {
        title(ui, &format!("Delete {name}?"));
        ui.label(muted("It is still used in these places, which would then have errors."));
        let shown = egui::ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            uses.iter().filter(|usage| ui.add(ListItem::new("link", &place(&root, &usage.path))).clicked()).last()
        });
        if let Some(usage) = shown.inner {
            studio.requests.push(Request::Show(usage.path.clone()));
            return Fate::Cancelled;
        }
        fate = buttons(ui, &["Delete", "Cancel"], true)
            .map_or(Fate::Open, |answer| if answer == "Delete" { Fate::Done } else { Fate::Cancelled });
    }
    if fate == Fate::Done {
        studio.requests.push(Request::Edit(
            Edit::new(format!("delete {name}"), [Change::Set(entry.clone(), None)]).showing(entry.parent()),
        ));
    }
    fate
}
