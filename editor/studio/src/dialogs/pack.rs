//! Starting a content pack, and changing the name or the base of one.

use egui::{Role, TextEdit, Ui};
use roguewright_engine::Document;
use roguewright_engine::internal::document::{Patch, Path};
use roguewright_files::pack;
use roguewright_ui::controls::{Button, muted};

use super::{Answer, DialogResult, buttons, title};
use crate::files::Purpose;
use crate::project::{Change, Edit};
use crate::requests::Request;

pub(super) fn show(ui: &mut Ui, game: &Document, name: &mut String) -> DialogResult {
    let is_pack = pack::name_of(game).is_some();
    title(ui, if is_pack { "This content pack" } else { "Start a content pack" });
    ui.label(format!(
        "A pack adds to {} and changes it, and players switch it on in the game's settings. You edit it with the game \
         beneath it, and save it in a file of its own. The game's file stays as it is.",
        game.title()
    ));
    ui.label(muted("Players see this name, and their saves know the pack by it."));
    let typed = ui.add(TextEdit::singleline(name).char_limit(pack::MOST_NAME_LETTERS).desired_width(f32::INFINITY));
    typed.widget_info(|| egui::WidgetInfo::labeled(Role::TextInput, true, "The pack's name"));
    if ui.memory(|memory| memory.focused().is_none()) && name.is_empty() {
        typed.request_focus();
    }
    if is_pack && ui.add(Button::new("git-merge", "Move it onto a newer version of the game…").small()).clicked() {
        return Answer::AskForFile(Purpose::PackBase).into();
    }
    match buttons(ui, &[if is_pack { "Rename" } else { "Start the pack" }, "Cancel"], !name.trim().is_empty()) {
        Some("Cancel") => DialogResult::Cancelled,
        Some("Rename") => {
            let rename = Patch::Replace { path: Path::parse("/pack/name"), value: name.trim().into() };
            Request::Edit(Edit::new("rename the pack", [Change::Patch(rename)])).into()
        }
        Some(_) => Answer::StartPack(name.trim().into()).into(),
        None => DialogResult::Open,
    }
}
