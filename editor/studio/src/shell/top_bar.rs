//! The game's title, the menus, and the commands used most.

use egui::{Align, Align2, Layout, Popup, Rect, Role, Sense, Stroke, StrokeKind, Ui, vec2};
use roguewright_ui::controls::{Button, ListItem, caption, finish, strong};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use crate::Studio;
use crate::commands::{Command, MENUS, Row, TABLE};
use crate::requests::Request;

pub fn show(studio: &mut Studio, ui: &mut Ui) {
    let (mut picked, mut reopened) = (None, None);
    let bar = ui.available_rect_before_wrap();
    ui.allocate_ui_with_layout(vec2(bar.width(), 28.0), Layout::left_to_right(Align::Center), |ui| {
        let title = studio.document().map_or("Roguewright", |document| document.title());
        ui.scope(|ui| {
            ui.set_max_width(200.0);
            ui.add(egui::Label::new(strong(title)).truncate())
        });
        ui.add_space(4.0);
        for menu in MENUS {
            Popup::menu(&ui.add(Button::new("", menu).quiet())).width(310.0).show(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for row in TABLE.iter().filter(|row| row.menu == menu) {
                    let (label, keys) = (label(studio, row), row.keys(ui.ctx()));
                    let is_chosen = row.command == Command::Theme(ui.options(|options| options.theme_preference));
                    let icon = if is_chosen { "check" } else { row.icon };
                    let item = ListItem { role: Role::MenuItem, ..ListItem::new(icon, &label).detail(&keys) };
                    picked =
                        picked.or(ui.add_enabled(studio.allows(row.command), item).clicked().then_some(row.command));
                }
                if menu == "File" && !studio.recent.is_empty() {
                    caption(ui, "Recent");
                    reopened = super::start::recent_files(ui, &studio.recent);
                }
            });
        }
        if studio.workspace.is_none() {
            return;
        }
        for row in TABLE.iter().filter(|row| matches!(row.command, Command::Undo | Command::Redo)) {
            let label = label(studio, row);
            let button = Button::icon(row.icon, &label).quiet().color(palette().text);
            picked = picked.or(ui.add_enabled(studio.allows(row.command), button).clicked().then_some(row.command));
        }
        let left = ui.cursor().left();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            picked = picked.or(ui.add(Button::new("play", "Play").primary()).clicked().then_some(Command::Play));
            ui.add_space(6.0);
            picked = picked.or(ui.add(Button::new("upload", "Export")).clicked().then_some(Command::Export));
            let room = Rect::from_x_y_ranges(left + 12.0..=ui.cursor().right() - 12.0, ui.max_rect().y_range());
            picked = picked.or(search_box(ui, room).then_some(Command::Palette));
        });
    });
    reopened.into_iter().for_each(|file| studio.depart(file));
    studio.requests.extend(picked.map(Request::Run));
}

/// Undo and redo say what they would do.
fn label(studio: &Studio, row: &Row) -> String {
    let step = studio.workspace.as_ref().and_then(|workspace| match row.command {
        Command::Undo => workspace.project.history.next_undo(),
        Command::Redo => workspace.project.history.next_redo(),
        _ => None,
    });
    step.map_or_else(|| row.label.into(), |step| format!("{} {step}", row.label))
}

fn search_box(ui: &Ui, room: Rect) -> bool {
    let (colors, painter) = (palette(), ui.painter());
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
