//! The buttons at the end of a row, and its menu.

use egui::{Id, Popup, Role, ScrollArea, SetOpenCommand, Ui};
use roguewright_engine::internal::analysis::Site;
use roguewright_ui::controls::{Button, ListItem, caption};

use super::{Tree, bodies, is_main};
use crate::commands::{Command, ROW_MENU, TABLE};
use crate::editor::context::EditContext;
use crate::editor::value::{ValueEditor, further_fields};
use crate::requests::Request;

/// The room that the tallest menu leaves above and below itself.
const MENU_MARGIN: f32 = 24.0;

impl Tree {
    pub(super) fn row_buttons(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        row: &Site<'_>,
        menu: Id,
        opens_menu: bool,
    ) {
        let button = ui.add(Button::icon("ellipsis", "Row menu").quiet());
        if ui.add(Button::icon("plus", "Add a row below").quiet()).clicked() {
            self.add_after(cx, values, row, "", false);
        }
        let command = if opens_menu {
            Some(SetOpenCommand::Bool(true))
        } else {
            button.clicked().then_some(SetOpenCommand::Toggle)
        };
        if command.is_some() && cx.selection.rows_with(row).len() == 1 {
            cx.selection.select(row.path.clone(), false);
        }
        Popup::menu(&button).id(menu).open_memory(command).align(egui::RectAlign::BOTTOM_END).width(290.0).show(|ui| {
            // A popup offers only the height that it had before, so the scroll area has to insist on more.
            // The area still shrinks to a shorter menu.
            let height = (ui.ctx().content_rect().height() - 2.0 * MENU_MARGIN).max(ListItem::HEIGHT);
            ScrollArea::vertical()
                .min_scrolled_height(height)
                .max_height(height)
                .show(ui, |ui| self.menu(ui, cx, values, row, opens_menu));
        });
    }

    fn menu(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        row: &Site<'_>,
        mut takes_focus: bool,
    ) {
        ui.spacing_mut().item_spacing.y = 0.0;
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
                values.begin(cx, field);
            }
        }
        if !fields.is_empty() {
            ui.add(egui::Separator::default().spacing(9.0));
        }
        for line in TABLE.iter().filter(|line| line.menu == ROW_MENU || line.command == Command::Breakpoint) {
            if super::row_commands::allows(line.command, cx.selection, &cx.root)
                && item(ui, ListItem::new(line.icon, line.label).detail(&line.keys(ui.ctx()))).clicked()
            {
                cx.requests.push(match line.command {
                    // The other rows of the selection do not get a breakpoint.
                    Command::Breakpoint => Request::Breakpoint(row.path.clone()),
                    command => Request::Run(command),
                });
            }
        }
    }

    /// Starts a row after this one. With `fills`, a row that is empty inside is filled first.
    pub(super) fn add_after(
        &mut self,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        row: &Site<'_>,
        typed: &str,
        fills: bool,
    ) {
        let empty_body = bodies(row)
            .into_iter()
            .find(|body| fills && is_main(body) && body.is_default() && body.shape.row_family().is_some());
        let place =
            empty_body.map(|body| (body, 0)).or_else(|| Some((cx.root.at(&row.path.parent())?, row.path.index()? + 1)));
        if let Some((list, index)) = place {
            values.add_item(cx, &list, index, typed);
        }
    }
}
