//! The start screen.

use std::sync::LazyLock;

use crate::widgets::portrait;
use egui::{Align2, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, pos2, vec2};
use roguewright_engine::internal::document::{Json, Section};
use roguewright_engine::view::Look;
use roguewright_files::{SAMPLES, TEMPLATES};
use roguewright_ui::controls::{Button, ListItem, caption, finish, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use crate::commands::Command;
use crate::files::PendingClose;
use crate::requests::Request;

const TILES_PER_LINE: usize = 5;
const TILE_GAP: f32 = 16.0;
const MOST_RECENT_SHOWN: usize = 4;

/// A sample or a template to start from.
struct Tile {
    choice: PendingClose,
    title: String,
    description: String,
    contents: String,
    /// The first hero and the strongest enemy.
    looks: [Look; 2],
    art: roguewright_files::Art,
}

static TILES: LazyLock<Vec<Tile>> = LazyLock::new(|| {
    let samples = SAMPLES.map(|sample| (sample, PendingClose::Sample(sample), "Sample"));
    let templates = TEMPLATES.map(|template| (template, PendingClose::Template(template), "Template"));
    let tiles = samples.into_iter().chain(templates).filter_map(|(bundled, choice, kind)| {
        let document = bundled.document().ok()?;
        let entries =
            |section| document.root().section(section).into_iter().flat_map(Json::fields).map(|(_, entry)| entry);
        Some(Tile {
            choice,
            art: bundled.art().with_built_in(),
            title: document.title().into(),
            description: document.root().text("description").unwrap_or_default().into(),
            contents: [Section::Cards, Section::Rooms, Section::Enemies]
                .into_iter()
                .map(|section| (entries(section).count(), section))
                .filter(|(count, _)| *count > 1)
                .take(2)
                .fold(kind.into(), |all, (count, section)| format!("{all} · {count} {section}")),
            looks: [
                entries(Section::Heroes).next(),
                entries(Section::Enemies)
                    .filter(|enemy| enemy.get("look").is_some())
                    .max_by_key(|enemy| enemy.get("health").and_then(Json::as_number)),
            ]
            .map(|entry| entry.map(Look::of).unwrap_or_default())
            .map(|mut look| {
                // An animation is an entry of its game, which is not open, so the look's icon stands in for it.
                look.animation = None;
                look
            }),
        })
    });
    tiles.collect()
});

/// Has the player draw with the art of the bundled games, which the tiles show.
pub fn provide_start_art(ctx: &egui::Context) {
    roguewright_player::art::provide(ctx, |path| TILES.iter().find_map(|tile| tile.art.read(path).ok()));
}

/// Returns the game that the designer has picked, if any.
pub fn show(ui: &mut Ui, recent: &[std::path::PathBuf], requests: &mut Vec<Request>) -> Option<PendingClose> {
    let mut choice = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let room = ui.available_rect_before_wrap();
        let width = (room.width() - 32.0).min(1240.0);
        let column = Rect::from_min_size(
            pos2(room.center().x - width / 2.0, room.top() + (room.height() - 760.0).max(40.0) / 2.5),
            vec2(width, 0.0),
        );
        ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
            ui.label(RichText::new("Roguewright").font(theme::bold(36.0)).color(palette().bright));
            ui.label(
                muted("Build a roguelike without code, play it at once, and export it for any frontend.").size(16.0),
            );
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                if ui.add(Button::new("footprints", "Your first five minutes").primary()).clicked() {
                    choice = Some(PendingClose::Tour);
                }
                if ui.add(Button::new("folder-open", "Open a game…")).clicked() {
                    requests.push(Request::Run(Command::Open));
                }
                ui.label(muted("or drop its file on this window."));
            });
            if !recent.is_empty() {
                caption(ui, "Your games");
                choice = recent_files(ui, &recent[..recent.len().min(MOST_RECENT_SHOWN)]).or(choice.take());
            }
            ui.add_space(6.0);
            caption(ui, "Start from a sample or a template");
            for line in TILES.chunks(TILES_PER_LINE) {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = TILE_GAP;
                    let gaps = TILE_GAP * (TILES_PER_LINE - 1) as f32;
                    for each in line {
                        if tile(ui, each, (width - gaps) / TILES_PER_LINE as f32) {
                            choice = Some(each.choice.clone());
                        }
                    }
                });
            }
        });
    });
    choice
}

pub fn recent_files(ui: &mut Ui, files: &[std::path::PathBuf]) -> Option<PendingClose> {
    let clicked = files.iter().filter(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let folder = file.parent().map(|folder| folder.display().to_string()).unwrap_or_default();
        ui.add(ListItem::new("file-text", &name).detail(&folder)).clicked()
    });
    clicked.last().cloned().map(PendingClose::Open)
}

fn tile(ui: &mut Ui, tile: &Tile, width: f32) -> bool {
    let colors = palette();
    let (rect, response) = ui.allocate_exact_size(vec2(width, 222.0), Sense::click());
    let painter = ui.painter();
    painter.rect(
        rect,
        10,
        colors.panel,
        Stroke::new(1.0, if response.hovered() { colors.accent } else { colors.line }),
        StrokeKind::Inside,
    );
    let art = Rect::from_min_size(rect.min, vec2(width, 106.0)).shrink(10.0);
    painter.rect_filled(art, 6, colors.sunken);
    for (look, side) in tile.looks.iter().zip([-1.0, 1.0]) {
        portrait::portrait(painter, art.center() + vec2(side * art.width() * 0.22, 0.0), 40.0, look, side < 0.0);
    }
    let left = rect.left() + 14.0;
    painter.text(pos2(left, art.bottom() + 12.0), Align2::LEFT_TOP, &tile.title, theme::bold(16.0), colors.text);
    let mut description =
        egui::text::LayoutJob::simple(tile.description.clone(), theme::regular(13.0), colors.muted, width - 28.0);
    description.wrap.max_rows = 3;
    paint::place(painter, pos2(left, art.bottom() + 37.0), Align2::LEFT_TOP, painter.layout_job(description));
    painter.text(
        pos2(left, rect.bottom() - 12.0),
        Align2::LEFT_BOTTOM,
        &tile.contents,
        theme::regular(12.0),
        colors.faint,
    );
    finish(ui, response, Role::Button, &tile.title).clicked()
}
