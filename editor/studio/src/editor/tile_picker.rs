//! The panel above a tile or a tile sheet, in which tiles are picked from the sheet.

use egui::{Color32, Rect, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::ArtKind;
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::view::{Look, Neighbours, Passage, SheetTile, TilePattern};
use roguewright_player::room::tiles::{AROUND, Floor, Tile};
use roguewright_player::room::{Projection, Sheet};
use roguewright_ui::controls::{Button, finish, muted};
use roguewright_ui::theme::palette;

use super::context::EditContext;
use crate::project::{Change, Edit, new_entry};
use crate::requests::Request;
use crate::widgets::sheet;

/// A patch that has each kind of edge and of corner, to show the picks with.
const PATCH: [&str; 7] =
    ["..........", ".####..#..", ".####.###.", ".##.#..#..", ".####.....", ".#....##.#", ".........."];
/// Each pattern with its id and its button.
const PATTERNS: [(TilePattern, &str, &str); 4] = [
    (TilePattern::Variants, "variants", "Variants"),
    (TilePattern::Frames, "frames", "Animated"),
    (TilePattern::Edges, "edges", "16 edges"),
    (TilePattern::Corners, "corners", "47 with corners"),
];
const SLOT: f32 = 32.0;

#[derive(Default)]
pub struct TilePicker {
    /// The tile on show, and the place in its guide that the next pick fills.
    slot: (Option<Path>, usize),
}

/// Whether an entry is a tile sheet, or a tile that is picked from one.
pub fn suits(entry: &Site<'_>) -> bool {
    entry.path.keys().len() == 2
        && match entry.path.section() {
            Some(Section::Tiles) => Look::of(entry.json()).tiling.sheet.is_some(),
            section => section == Some(Section::TileSheets),
        }
}

fn line(numbers: &[u32]) -> Json {
    (*SheetTile::line(&numbers.iter().copied().map(SheetTile::plain).collect::<Vec<_>>())).into()
}

impl TilePicker {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>) {
        if entry.path.section() == Some(Section::TileSheets) {
            return show_sheet(ui, cx, entry);
        }
        let look = Look::of(entry.json());
        let Some(sheet) = look.tiling.sheet.as_ref().and_then(|id| Sheet::of(ui.ctx(), id)) else {
            return drop(ui.label(muted("Its sheet has no picture yet.")));
        };
        if self.slot.0.as_ref() != Some(&entry.path) {
            self.slot = (Some(entry.path.clone()), 0);
        }
        let (tiling, cases): (_, Vec<_>) =
            (entry.path.join("look").join("tiling"), look.tiling.pattern.cases().collect());
        let mut picks: Vec<_> = SheetTile::all_in(&look.tiling.picks).map(|tile| tile.number).collect();
        ui.horizontal_wrapped(|ui| {
            for (pattern, id, label) in PATTERNS {
                let button = Button::new("", label).small();
                if ui.add(if pattern == look.tiling.pattern { button.primary() } else { button }).clicked() {
                    cx.edit("change a tile's pattern", Change::Set(tiling.join("pattern"), Some(id.into())));
                    self.slot.1 = 0;
                }
            }
            ui.label(muted(match cases.is_empty() {
                true => "Click a tile of the sheet to pick it or to drop it, or drag over several.",
                false => "Click the tile that looks like the outlined guide, or drag over a set that is in the guide's order.",
            }).small());
        });
        ui.add_space(4.0);
        let area = ui.available_rect_before_wrap();
        let (left, right) = area.split_left_right_at_fraction(0.5);
        let picked =
            sheet::show(&mut ui.new_child(UiBuilder::new().max_rect(left.shrink2(vec2(4.0, 0.0)))), &sheet, &picks);
        ui.scope_builder(UiBuilder::new().max_rect(right), |ui| {
            self.guide(ui, &sheet, &cases, &picks);
            patch(ui, ui.available_rect_before_wrap().shrink(4.0), entry, &look);
        });
        ui.allocate_rect(area, Sense::hover());
        match picked[..] {
            [] => return,
            [one] if cases.is_empty() && picks.contains(&one) => picks.retain(|pick| *pick != one),
            [one] if cases.is_empty() => picks.push(one),
            _ if cases.is_empty() => picks = picked,
            _ => {
                picks.resize(cases.len(), 0);
                picks.iter_mut().skip(self.slot.1).zip(&picked).for_each(|(pick, new)| *pick = *new);
                self.slot.1 = (self.slot.1 + picked.len()).min(cases.len()) % cases.len();
            }
        }
        cx.edit("pick tiles", Change::Set(tiling.join("picks"), Some(line(&picks))));
    }

    /// A slot for each case, with its pick or else a sketch of the neighbours that it joins.
    fn guide(&mut self, ui: &mut Ui, sheet: &Sheet, cases: &[Neighbours], picks: &[u32]) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            for (place, case) in cases.iter().enumerate() {
                let (rect, response) = ui.allocate_exact_size(Vec2::splat(SLOT), Sense::click());
                let piece = picks.get(place).and_then(|pick| sheet.still(SheetTile::plain(*pick)));
                match piece.filter(|_| place != self.slot.1 && !response.hovered()) {
                    Some(piece) => piece.paint(ui.painter(), rect, Color32::WHITE),
                    None => sketch(ui, rect, *case, cases.len() < 47),
                }
                if place == self.slot.1 {
                    ui.painter().rect_stroke(rect, 0, Stroke::new(2.0, palette().accent), StrokeKind::Outside);
                }
                if finish(ui, response, Role::Button, &format!("Guide {}", place + 1)).clicked() {
                    self.slot.1 = place;
                }
            }
        });
    }
}

/// A cell in nine parts, of which the middle and those toward the neighbours that join it are light.
fn sketch(ui: &Ui, rect: Rect, case: Neighbours, fills_corners: bool) {
    let joins = |bit: usize| case >> (bit % 8) & 1 == 1;
    let is_light = |bit: &usize| joins(*bit) || fills_corners && bit % 2 == 1 && joins(bit - 1) && joins(bit + 1);
    ui.painter().rect_filled(rect, 0, palette().sunken);
    for [x, y] in (0..8).filter(is_light).map(|bit| AROUND[bit]).chain([[0, 0]]) {
        let middle = rect.center() + vec2(x as f32, y as f32) * rect.width() / 3.0;
        ui.painter().rect_filled(Rect::from_center_size(middle, rect.size() / 3.0), 0, palette().muted);
    }
}

fn patch(ui: &Ui, area: Rect, entry: &Site<'_>, look: &Look) {
    let (around, size) = (Look::default(), [PATCH[0].len() as i32, PATCH.len() as i32]);
    let legend = vec![
        Tile { id: "", look: &around, passage: Passage::Ground },
        Tile { id: entry.path.field().unwrap_or_default(), look, passage: Passage::Ground },
    ];
    let place = |at: roguewright_engine::view::Square| {
        Some(usize::from(*PATCH.get(usize::try_from(at.y).ok()?)?.as_bytes().get(usize::try_from(at.x).ok()?)? == b'#'))
    };
    // It moves while it is pointed at, so that a page at rest costs nothing.
    let seconds = if ui.rect_contains_pointer(area) {
        ui.ctx().request_repaint();
        ui.input(|input| input.time) as f32
    } else {
        0.0
    };
    if area.is_positive() {
        Floor::new(ui.ctx(), size, legend, place, seconds)
            .paint(&ui.painter_at(area), Projection::fitting(area, size, 40.0));
    }
}

fn show_sheet(ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>) {
    let id = entry.path.field().unwrap_or_default();
    let Some(sheet) = Sheet::of(ui.ctx(), id) else {
        if ui.add(Button::new("file-input", "Import a sheet…").primary()).clicked() {
            cx.requests.push(Request::ImportArt(entry.path.join("image"), ArtKind::Image));
        }
        return;
    };
    let [columns, rows] = sheet.grid;
    ui.label(
        muted(format!("{columns} by {rows} tiles. Click one, or drag over several, to make a new tile of it.")).small(),
    );
    let picked = sheet::show(ui, &sheet, &[]);
    let new = (!picked.is_empty()).then(|| new_entry(&cx.root, Section::Tiles, "New tile", None)).flatten();
    if let Some((path, tile)) = new {
        let pattern =
            PATTERNS.iter().find(|(pattern, ..)| pattern.cases().count() == picked.len()).unwrap_or(&PATTERNS[0]);
        let tiling = Json::object([("sheet", id.into()), ("pattern", pattern.1.into()), ("picks", line(&picked))]);
        let change = Change::Set(path.clone(), Some(tile.with("look", Json::object([("tiling", tiling)]))));
        cx.requests.push(Request::Edit(Edit::new("make a tile", [change]).showing(path)));
    }
}
