//! The buttons at the end of a row, and its menu.

use egui::{Id, Key, KeyboardShortcut, Modifiers, Popup, Role, ScrollArea, SetOpenCommand, Ui};
use roguewright_engine::internal::{Shape, Site};
use roguewright_player::controls::{Button, ListItem, caption};

use super::actions::ACTIONS;
use super::{bodies, is_main};
use crate::editor::Editor;
use crate::editor::value::{Subject, further_fields};
use crate::workspace::Request;

impl Editor<'_> {
    pub(super) fn row_buttons(&mut self, ui: &mut Ui, row: &Site<'_>, menu: Id, opens_menu: bool) {
        let button = ui.add(Button::icon("ellipsis", "Row menu").quiet());
        if ui.add(Button::icon("plus", "Add a row below").quiet()).clicked() {
            self.add_after(row, "", false);
        }
        let command = if opens_menu {
            Some(SetOpenCommand::Bool(true))
        } else {
            button.clicked().then_some(SetOpenCommand::Toggle)
        };
        if command.is_some() && self.rows_with(row).len() == 1 {
            self.select(row.path.clone(), false);
        }
        Popup::menu(&button).id(menu).open_memory(command).align(egui::RectAlign::BOTTOM_END).width(290.0).show(|ui| {
            ScrollArea::vertical()
                .max_height(ui.ctx().content_rect().height() * 0.8)
                .show(ui, |ui| self.menu(ui, row, opens_menu));
        });
    }

    fn menu(&mut self, ui: &mut Ui, row: &Site<'_>, takes_focus: bool) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut takes_focus = takes_focus;
        let mut item = |ui: &mut Ui, item: ListItem<'_>| {
            let response = ui.add(ListItem { role: Role::MenuItem, ..item });
            if std::mem::take(&mut takes_focus) {
                response.request_focus();
            }
            if response.clicked() {
                response.surrender_focus();
                ui.close();
            }
            response
        };
        let fields: Vec<_> = further_fields(row).into_iter().chain(row.field("note")).collect();
        if !fields.is_empty() {
            caption(ui, "Add to this row");
        }
        for field in &fields {
            if item(ui, ListItem::new("plus", field.label()))
                .on_hover_text(field.field.as_ref().map_or("", |field| &field.help))
                .clicked()
            {
                self.begin(field);
            }
        }
        if !fields.is_empty() {
            ui.add(egui::Separator::default().spacing(9.0));
        }
        let rows = self.rows_with(row);
        let is_node = matches!(row.shape, Shape::Node(_));
        if is_node && rows.len() == 1 && item(ui, ListItem::new("replace", "Change kind…")).clicked() {
            self.open(Subject::Value(row.path.clone()));
        }
        if item(
            ui,
            ListItem::new("clipboard-copy", "Copy")
                .detail(&ui.ctx().format_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, Key::C))),
        )
        .clicked()
        {
            self.copy(ui, row);
        }
        if super::probes::can_stop(row) && item(ui, ListItem::new("circle-dot", "Breakpoint").detail("F9")).clicked() {
            self.requests.push(Request::Breakpoint(row.path.clone()));
        }
        for (action, icon, label, shortcut) in ACTIONS {
            let Some(edit) = action.edit(&self.root, &rows) else { continue };
            if item(ui, ListItem::new(icon, label).detail(&ui.ctx().format_shortcut(&shortcut))).clicked() {
                self.requests.push(Request::Edit(edit));
            }
        }
    }

    /// Starts a row after this one. With `fills`, a row that is empty inside is filled first.
    pub(super) fn add_after(&mut self, row: &Site<'_>, typed: &str, fills: bool) {
        let empty_body = bodies(row)
            .into_iter()
            .find(|body| fills && is_main(body) && body.is_default() && body.shape.row_family().is_some());
        let place = empty_body
            .map(|body| (body, 0))
            .or_else(|| Some((self.root.at(&row.path.parent())?, row.path.index()? + 1)));
        place.into_iter().for_each(|(list, index)| self.add_item(&list, index, typed));
    }
}
