//! The tree by keyboard.

use egui::{Event, Key, Modifiers, Ui};

use super::actions::ACTIONS;
use crate::editor::Editor;
use crate::editor::value::Subject;
use crate::workspace::Request;

pub fn asks_for_menu(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none())
        && ui.input_mut(|input| input.consume_key(Modifiers::SHIFT, Key::Enter))
}

impl Editor<'_> {
    pub(in crate::editor) fn tree_keys(&mut self, ui: &Ui) {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let here = self.state.selected.as_ref().and_then(|selected| self.rows.iter().position(|row| row == selected));
        let row = here.and_then(|here| self.root.at(&self.rows[here]));
        if let Some(row) = &row {
            // These come first, because egui lets Alt+Up pass for Up.
            let action = ACTIONS
                .iter()
                .find(|(.., shortcut)| ui.input_mut(|input| input.consume_shortcut(shortcut)))
                .map(|(action, ..)| *action);
            let action = action.or_else(|| pressed(Key::Backspace).then_some(super::actions::RowAction::Delete));
            self.requests.extend(action.and_then(|action| action.edit(&self.root, row)).map(Request::Edit));
        }
        let step = isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp));
        if let Some(next) = self.rows.get(here.map_or(0, |here| here.saturating_add_signed(step))).filter(|_| step != 0)
        {
            (self.state.selected, self.state.wants_scroll) = (Some(next.clone()), true);
            ui.ctx().request_repaint();
        }
        let Some(row) = row else { return };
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
        } else if pressed(Key::Insert)
            || typed.starts_with(char::is_alphabetic)
                && matches!(row.shape, roguewright_engine::internal::Shape::Node(_))
        {
            self.add_after(&row, &typed, true);
        } else {
            return;
        }
        ui.ctx().request_repaint();
    }
}
