//! What the run screen shares with the window around it: the keyboard, and which entry is under the pointer.
//!
//! Both are kept in the egui context, so that neither side has to know the other.

use egui::{Context, Id, Key, Rect, Ui};

/// Says whether this frame's keys are meant for something beside the run screen.
pub fn lend_keyboard(ctx: &Context, is_lent: bool) {
    ctx.data_mut(|data| data.insert_temp(Id::unique("keyboard is lent"), is_lent));
}

pub(crate) fn is_keyboard_lent(ui: &Ui) -> bool {
    ui.data(|data| data.get_temp(Id::unique("keyboard is lent"))).unwrap_or_default()
}

/// Whether a text box, a menu, a dialog or an editor has the keyboard.
pub(crate) fn is_keyboard_taken(ui: &Ui) -> bool {
    ui.ctx().text_edit_focused()
        || egui::Popup::is_any_open(ui.ctx())
        || ui.memory(|memory| memory.top_modal_layer().is_some())
        || is_keyboard_lent(ui)
}

/// Takes the focus back if an arrow key has moved it out of the game and into the window around it.
pub(crate) fn keep_arrows_within(ui: &Ui, game: Rect) {
    let is_within = |id: &Id| ui.ctx().read_response(*id).is_some_and(|it| game.contains(it.rect.center()));
    let memo = Id::unique("focus before an arrow");
    let before = ui.data_mut(|data| data.remove_temp::<Option<Id>>(memo)).flatten();
    if let Some(before) = before.filter(|_| ui.memory(|memory| memory.focused()).is_some_and(|id| !is_within(&id))) {
        ui.memory_mut(|memory| memory.request_focus(before));
    }
    let arrows = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
    if ui.input(|input| arrows.into_iter().any(|key| input.key_pressed(key))) {
        let focused = ui.memory(|memory| memory.focused()).filter(is_within);
        ui.data_mut(|data| data.insert_temp(memo, focused));
        ui.ctx().request_repaint();
    }
}

/// Notes that an entry is drawn here. What is drawn later lies on top.
pub(crate) fn mark_entry(ui: &Ui, rect: Rect, entry: &str) {
    if ui.rect_contains_pointer(rect) {
        ui.data_mut(|data| data.insert_temp(Id::unique("pointed entry"), entry.to_owned()));
    }
}

/// A JSON Pointer to the entry that has been drawn under the pointer since this was last asked.
pub(crate) fn take_pointed(ui: &Ui) -> Option<String> {
    ui.data_mut(|data| data.remove_temp(Id::unique("pointed entry")))
}
