//! The start screen.

use std::sync::LazyLock;

use egui::{Align2, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, pos2, vec2};
use roguewright_engine::internal::document::Json;
use roguewright_engine::view::Look;
use roguewright_files::{SAMPLES, TEMPLATES};
use roguewright_player::fighter;
use roguewright_ui::controls::{Button, ListItem, caption, finish, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use crate::Studio;
use crate::commands::Command;
use crate::filing::Departure;
use crate::requests::Request;

struct Tile {
    departure: Departure,
    title: String,
    description: String,
    contents: String,
    /// The first hero and the strongest enemy.
    looks: [Look; 2],
    art: roguewright_files::Art,
}

static TILES: LazyLock<Vec<Tile>> = LazyLock::new(|| {
    let samples = SAMPLES.map(|sample| (sample, Departure::Sample(sample), "Sample"));
    let templates = TEMPLATES.map(|template| (template, Departure::Template(template), "Template"));
    let tiles = samples.into_iter().chain(templates).filter_map(|(bundled, departure, kind)| {
        let document = bundled.document().ok()?;
        let entries = |section| document.root().get(section).into_iter().flat_map(Json::fields).map(|(_, entry)| entry);
        Some(Tile {
            departure,
            art: bundled.art(),
            title: document.title().into(),
            description: document.root().text("description").unwrap_or_default().into(),
            contents: ["cards", "rooms", "enemies"]
                .into_iter()
                .map(|section| (entries(section).count(), section))
                .filter(|(count, _)| *count > 1)
                .take(2)
                .fold(kind.into(), |all, (count, section)| format!("{all} · {count} {section}")),
            looks: [
                entries("heroes").next(),
                entries("enemies")
                    .filter(|enemy| enemy.get("look").is_some())
                    .max_by_key(|enemy| enemy.get("health").and_then(Json::as_number)),
            ]
            .map(|entry| entry.map(Look::of).unwrap_or_default()),
        })
    });
    tiles.collect()
});

pub fn show(studio: &mut Studio, ui: &mut Ui) {
    let mut departure = None;
    if std::mem::take(&mut studio.art_is_stale) {
        roguewright_player::art::provide(ui.ctx(), |path| TILES.iter().find_map(|tile| tile.art.read(path).ok()));
    }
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
                    departure = Some(Departure::Tour);
                }
                if ui.add(Button::new("folder-open", "Open a game…")).clicked() {
                    studio.requests.push(Request::Run(Command::Open));
                }
                ui.label(muted("or drop its file on this window."));
            });
            if !studio.recent.is_empty() {
                caption(ui, "Your games");
                departure = recent_files(ui, &studio.recent[..studio.recent.len().min(4)]).or(departure.take());
            }
            ui.add_space(6.0);
            caption(ui, "Start from a sample or a template");
            for line in TILES.chunks(5) {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 16.0;
                    departure = line
                        .iter()
                        .filter(|each| tile(ui, each, (width - 64.0) / 5.0))
                        .last()
                        .map(|tile| tile.departure.clone())
                        .or(departure.take());
                });
            }
        });
    });
    departure.into_iter().for_each(|departure| studio.depart(departure));
}

pub fn recent_files(ui: &mut Ui, files: &[std::path::PathBuf]) -> Option<Departure> {
    let clicked = files.iter().filter(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let folder = file.parent().map(|folder| folder.display().to_string()).unwrap_or_default();
        ui.add(ListItem::new("file-text", &name).detail(&folder)).clicked()
    });
    clicked.last().cloned().map(Departure::Open)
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
        fighter::portrait(painter, art.center() + vec2(side * art.width() * 0.22, 0.0), 40.0, look, side < 0.0);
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
