//! The game's title, the menus, and the commands used most.

use std::path::PathBuf;

use egui::{Align, Align2, Layout, Popup, Rect, Role, Sense, Stroke, StrokeKind, Ui, vec2};
use roguewright_ui::controls::{Button, ListItem, caption, finish, strong};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use crate::commands::{Command, CommandInfo, MENUS, TABLE};
use crate::files::PendingClose;
use crate::requests::Request;
use crate::workspace::{Workspace, allows};

/// Returns the recent file that the designer has picked, if any.
pub fn show(
    ui: &mut Ui,
    workspace: Option<&Workspace>,
    recent: &[PathBuf],
    requests: &mut Vec<Request>,
) -> Option<PendingClose> {
    let mut picked = None;
    let mut reopened = None;
    let bar = ui.available_rect_before_wrap();
    ui.allocate_ui_with_layout(vec2(bar.width(), 28.0), Layout::left_to_right(Align::Center), |ui| {
        let title = workspace.map_or("Roguewright", |open| open.project.document().title());
        ui.scope(|ui| {
            ui.set_max_width(200.0);
            ui.add(egui::Label::new(strong(title)).truncate())
        });
        ui.add_space(4.0);
        for menu in MENUS {
            Popup::menu(&ui.add(Button::new("", menu).quiet())).width(310.0).show(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for row in TABLE.iter().filter(|row| row.menu == menu) {
                    let label = label(workspace, row);
                    let keys = row.keys(ui.ctx());
                    let is_chosen = row.command == Command::Theme(ui.options(|options| options.theme_preference));
                    let icon = if is_chosen { "check" } else { row.icon };
                    let item = ListItem { role: Role::MenuItem, ..ListItem::new(icon, &label).detail(&keys) };
                    if ui.add_enabled(allows(workspace, row.command), item).clicked() {
                        picked = Some(row.command);
                    }
                }
                if menu == "File" && !recent.is_empty() {
                    caption(ui, "Recent");
                    reopened = super::start::recent_files(ui, recent);
                }
            });
        }
        if workspace.is_none() {
            return;
        }
        for row in TABLE.iter().filter(|row| matches!(row.command, Command::Undo | Command::Redo)) {
            let label = label(workspace, row);
            let button = Button::icon(row.icon, &label).quiet().color(palette().text);
            if ui.add_enabled(allows(workspace, row.command), button).clicked() {
                picked = Some(row.command);
            }
        }
        let left = ui.cursor().left();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add(Button::new("play", "Play").primary()).clicked() {
                picked = Some(Command::Play);
            }
            ui.add_space(6.0);
            if ui.add(Button::new("upload", "Export")).clicked() {
                picked = Some(Command::Export);
            }
            let room = Rect::from_x_y_ranges(left + 12.0..=ui.cursor().right() - 12.0, ui.max_rect().y_range());
            if search_box(ui, room) {
                picked = Some(Command::Palette);
            }
        });
    });
    requests.extend(picked.map(Request::Run));
    reopened
}

/// Undo and redo say what they would do.
fn label(workspace: Option<&Workspace>, row: &CommandInfo) -> String {
    let step = workspace.and_then(|workspace| match row.command {
        Command::Undo => workspace.project.history.next_undo(),
        Command::Redo => workspace.project.history.next_redo(),
        _ => None,
    });
    step.map_or_else(|| row.label.into(), |step| format!("{} {step}", row.label))
}

fn search_box(ui: &Ui, room: Rect) -> bool {
    let colors = palette();
    let painter = ui.painter();
    let rect = Rect::from_center_size(room.center(), vec2(room.width().clamp(140.0, 360.0), 28.0));
    let response =
        finish(ui, ui.interact(rect, egui::Id::unique("search box"), Sense::click()), Role::Button, "Go to anything");
    painter.rect(
        rect,
        6,
        colors.sunken,
        Stroke::new(1.0, if response.hovered() { colors.strong_line } else { colors.line }),
        StrokeKind::Inside,
    );
    paint::icon(painter, rect.left_center() + vec2(17.0, 0.0), "search", 15.0, colors.muted);
    painter.text(
        rect.left_center() + vec2(32.0, 0.0),
        Align2::LEFT_CENTER,
        "Go to anything",
        theme::regular(14.0),
        colors.muted,
    );
    if rect.width() > 210.0 {
        painter.text(
            rect.right_center() - vec2(10.0, 0.0),
            Align2::RIGHT_CENTER,
            Command::Palette.keys(ui.ctx()),
            theme::regular(14.0),
            colors.muted,
        );
    }
    response.clicked()
}
