//! The tree by keyboard.

use egui::{Event, Key, Modifiers, Ui};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::parse;

use super::Tree;
use crate::commands::{self, Command, RowAction};
use crate::editor::context::EditContext;
use crate::editor::story;
use crate::editor::value::{Subject, ValueEditor};
use crate::requests::Request;

pub fn asks_for_menu(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none())
        && ui.input_mut(|input| input.consume_key(Modifiers::SHIFT, Key::Enter))
}

impl Tree {
    fn clipboard(&mut self, ui: &Ui, cx: &mut EditContext<'_>, row: &Site<'_>) {
        let is_copied = ui.input(|input| input.events.contains(&Event::Copy));
        let is_cut = ui.input(|input| input.events.contains(&Event::Cut));
        if is_copied || is_cut {
            cx.requests.push(Request::Run(Command::CopyRows));
        }
        if is_cut {
            cx.requests.push(Request::Run(Command::OnRows(RowAction::Delete)));
        }
        self.paste(ui, cx, Some(row));
    }

    /// Pasted rows go after `row` if they fit there, and otherwise at the end of the first tree that takes them.
    fn paste(&mut self, ui: &Ui, cx: &mut EditContext<'_>, row: Option<&Site<'_>>) {
        let pasted = ui.input(|input| {
            input.events.iter().find_map(|event| if let Event::Paste(text) = event { parse(text).ok() } else { None })
        });
        let Some(pasted) = pasted else { return };
        let after = row.and_then(|row| Some((cx.root.at(&row.path.parent())?, row.path.index()? + 1)));
        let ends = self.lists.iter().filter_map(|tree| cx.root.at(tree)).map(|list| {
            let end = list.json().items().len();
            (list, end)
        });
        let edit = after
            .into_iter()
            .chain(ends)
            .find_map(|(list, index)| super::restructure::paste(&list, index, pasted.items()));
        cx.requests.extend(edit.map(Request::Edit));
    }

    pub fn handle_keys(&mut self, ui: &Ui, cx: &mut EditContext<'_>, values: &mut ValueEditor) {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let here = cx.selection.row().and_then(|selected| self.rows.iter().position(|row| row == selected));
        let row = here.and_then(|here| cx.root.at(&self.rows[here]));
        if let Some(row) = row.as_ref().filter(|_| !cx.is_read_only()) {
            // Commands come first, because egui lets Alt+Up pass for Up.
            cx.requests.extend(commands::pressed_in_tree(ui.ctx()).map(Request::Run));
            self.clipboard(ui, cx, row);
            let grows = [(Key::ArrowUp, -1), (Key::ArrowDown, 1)]
                .into_iter()
                .find(|(key, _)| ui.input_mut(|input| input.consume_key(Modifiers::SHIFT, *key)));
            let next =
                grows.and_then(|(_, step)| Some(row.path.parent().join(row.path.index()?.checked_add_signed(step)?)));
            if let Some(next) = next.filter(|next| self.rows.contains(next)) {
                cx.selection.select(next, true);
            }
        }
        let step = isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp));
        if step != 0
            && let Some(next) = self.rows.get(here.map_or(0, |here| here.saturating_add_signed(step)))
        {
            cx.selection.jump_to(Some(next.clone()));
            ui.ctx().request_repaint();
        }
        if cx.is_read_only() {
            return;
        }
        let Some(row) = row else { return self.paste(ui, cx, None) };
        let typed: String = ui.input(|input| {
            input
                .events
                .iter()
                .filter_map(|event| if let Event::Text(text) = event { Some(text.as_str()) } else { None })
                .collect()
        });
        if pressed(Key::Enter) {
            if let Some(slot) = story::of_row(&row).map(|text| text.path).or_else(|| values.first_slot_in(&row.path)) {
                values.open(Subject::Value(slot));
            }
        } else if pressed(Key::Escape) {
            cx.selection.set(None);
        } else if let Some(fold) = [Key::ArrowLeft, Key::ArrowRight].into_iter().find(|key| pressed(*key)) {
            self.set_folded(&row.path, fold == Key::ArrowLeft);
        } else if pressed(Key::Insert) || typed.starts_with(char::is_alphabetic) && matches!(row.shape, Shape::Node(_))
        {
            self.add_after(cx, values, &row, &typed, true);
        } else {
            return;
        }
        ui.ctx().request_repaint();
    }
}
