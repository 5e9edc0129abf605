//! The tree by keyboard.

use egui::{Event, Key, Modifiers, Ui};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::parse;

use crate::commands::{self, Command, RowAction};
use crate::editor::Editor;
use crate::editor::value::Subject;
use crate::requests::Request;

pub fn asks_for_menu(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none())
        && ui.input_mut(|input| input.consume_key(Modifiers::SHIFT, Key::Enter))
}

impl Editor<'_> {
    fn clipboard(&mut self, ui: &Ui, row: &Site<'_>) {
        let (copied, cut) = ui.input(|input| (input.events.contains(&Event::Copy), input.events.contains(&Event::Cut)));
        self.requests.extend((copied || cut).then_some(Request::Run(Command::CopyRows)));
        self.requests.extend(cut.then_some(Request::Run(Command::OnRows(RowAction::Delete))));
        self.paste(ui, Some(row));
    }

    /// Pasted rows go after `row` if they fit there, and otherwise at the end of the first tree that takes them.
    fn paste(&mut self, ui: &Ui, row: Option<&Site<'_>>) {
        let pasted = ui.input(|input| {
            input.events.iter().find_map(|event| if let Event::Paste(text) = event { parse(text).ok() } else { None })
        });
        let Some(pasted) = pasted else { return };
        let after = row.and_then(|row| Some((self.root.at(&row.path.parent())?, row.path.index()? + 1)));
        let ends = self.trees.iter().filter_map(|tree| self.root.at(tree)).map(|list| {
            let end = list.json().items().len();
            (list, end)
        });
        let edit = after
            .into_iter()
            .chain(ends)
            .find_map(|(list, index)| super::restructure::paste(&list, index, pasted.items()));
        self.requests.extend(edit.map(Request::Edit));
    }

    pub(in crate::editor) fn tree_keys(&mut self, ui: &Ui) {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let here = self.state.selected.as_ref().and_then(|selected| self.rows.iter().position(|row| row == selected));
        let row = here.and_then(|here| self.root.at(&self.rows[here]));
        if let Some(row) = &row {
            // These come first, because egui lets Alt+Up pass for Up.
            self.requests.extend(commands::pressed_in_tree(ui.ctx()).map(Request::Run));
            self.clipboard(ui, row);
            let grows = [(Key::ArrowUp, -1), (Key::ArrowDown, 1)]
                .into_iter()
                .find(|(key, _)| ui.input_mut(|input| input.consume_key(Modifiers::SHIFT, *key)));
            let next =
                grows.and_then(|(_, step)| Some(row.path.parent().join(row.path.index()?.checked_add_signed(step)?)));
            next.filter(|next| self.rows.contains(next)).into_iter().for_each(|next| self.state.select(next, true));
        }
        let step = isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp));
        if let Some(next) = self.rows.get(here.map_or(0, |here| here.saturating_add_signed(step))).filter(|_| step != 0)
        {
            (self.state.selected, self.state.anchor, self.state.wants_scroll) = (Some(next.clone()), None, true);
            ui.ctx().request_repaint();
        }
        let Some(row) = row else { return self.paste(ui, None) };
        let typed: String = ui.input(|input| {
            input
                .events
                .iter()
                .filter_map(|event| if let Event::Text(text) = event { Some(text.as_str()) } else { None })
                .collect()
        });
        if pressed(Key::Enter) {
            let first = self.slots.iter().find(|slot| slot.starts_with(&row.path)).cloned();
            first.into_iter().for_each(|slot| self.open(Subject::Value(slot)));
        } else if pressed(Key::Escape) {
            self.state.selected = None;
        } else if let Some(fold) = [Key::ArrowLeft, Key::ArrowRight].into_iter().find(|key| pressed(*key)) {
            self.set_folded(&row.path, fold == Key::ArrowLeft);
        } else if pressed(Key::Insert) || typed.starts_with(char::is_alphabetic) && matches!(row.shape, Shape::Node(_))
        {
            self.add_after(&row, &typed, true);
        } else {
            return;
        }
        ui.ctx().request_repaint();
    }
}
