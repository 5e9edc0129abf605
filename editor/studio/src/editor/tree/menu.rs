//! The buttons at the end of a row, and its menu.

use egui::{Id, Popup, Role, ScrollArea, SetOpenCommand, Ui};
use roguewright_engine::internal::analysis::Site;
use roguewright_ui::controls::{Button, ListItem, caption};

use super::{bodies, is_main};
use crate::commands::{Command, ROW_MENU, TABLE};
use crate::editor::Editor;
use crate::editor::value::further_fields;
use crate::requests::Request;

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
        if command.is_some() && self.state.rows_with(row).len() == 1 {
            self.state.select(row.path.clone(), false);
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
        for line in TABLE.iter().filter(|line| line.menu == ROW_MENU || line.command == Command::Breakpoint) {
            if self.state.allows(line.command, &self.root)
                && item(ui, ListItem::new(line.icon, line.label).detail(&line.keys(ui.ctx()))).clicked()
            {
                self.requests.push(match line.command {
                    // The other rows of the selection do not get one.
                    Command::Breakpoint => Request::Breakpoint(row.path.clone()),
                    command => Request::Run(command),
                });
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
