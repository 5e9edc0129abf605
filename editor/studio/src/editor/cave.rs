//! A cave, with a picture after each of its steps. It is made afresh at each edit.

use egui::{
    Align2, Color32, ColorImage, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui,
    pos2, vec2,
};
use roguewright_engine::Game;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::view::{CavePicture, Passage};
use roguewright_ui::controls::{self, finish, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, Palette, palette};

use super::context::EditContext;
use super::generated::{Generated, PictureKey, Seed};
use crate::project::{Change, Edit};

const THUMBNAIL: egui::Vec2 = vec2(92.0, 78.0);

#[derive(Default)]
pub struct CavePainter {
    pictures: Generated<Pictures>,
}

#[derive(Default)]
struct Pictures {
    /// The picture after each step, with how much of it is floor, in percent.
    pictures: Vec<(TextureHandle, usize)>,
    complaint: Option<String>,
}

fn steps<'a>(room: &Site<'a>) -> Vec<Site<'a>> {
    room.field("cave").iter().flat_map(Site::children).filter(|step| !step.is_left_out()).collect()
}

/// The cave that a room is, or that a map rule plays alone.
pub fn shown_by<'a>(entry: &Site<'a>) -> Option<Site<'a>> {
    let room = match entry.json().text("generator") {
        Some("one_room") => entry.document_root().at(&Path::entry(Section::Rooms, entry.json().text("start")?))?,
        _ => entry.clone(),
    };
    Some(room).filter(|room| !steps(room).is_empty())
}

/// Steps that give a usable cave, to start from.
pub fn first_steps(room: &Site<'_>) -> Edit {
    let step = |kind, field, value: i64| Json::node(kind, [(field, value.into())]);
    let steps = [
        step("fill_at_random", "percent", 45),
        step("smooth", "times", 4),
        step("remove_regions", "size", 20),
        Json::node("join_regions", []),
    ];
    Edit::new("make a room a cave", [Change::Set(room.path.join("cave"), Some(Json::array(steps)))])
}

pub fn first_building_steps(room: &Site<'_>) -> Edit {
    let steps = ["dig_rooms", "dig_corridors"].map(|kind| Json::node(kind, []));
    Edit::new("generate rooms and corridors", [Change::Set(room.path.join("cave"), Some(Json::array(steps)))])
}

/// One pixel for each cell. Floor is dark and rock is light, as in play, whatever their tiles look like.
/// Other tiles are tinted.
fn image(picture: &CavePicture, palette: &Palette) -> ColorImage {
    let colors = picture.legend.iter().enumerate().map(|(place, tile)| {
        let plain = if tile.passage == Passage::Ground { palette.ground } else { palette.faint };
        let unset = if tile.passage == Passage::Hole { palette.hole } else { plain };
        if place < 2 { plain } else { plain.lerp_to_gamma(theme::color_or(&tile.appearance.look.color, unset), 0.6) }
    });
    let colors: Vec<_> = colors.collect();
    let mut pixels: Vec<_> =
        picture.tiles.iter().map(|tile| colors.get(usize::from(*tile)).copied().unwrap_or_default()).collect();
    for (thing, at) in &picture.things {
        if let Some(pixel) = pixels.get_mut(at.y as usize * picture.width + at.x as usize) {
            *pixel = theme::color_or(&thing.look.color, palette.accent);
        }
    }
    ColorImage::new([picture.width, picture.tiles.len() / picture.width], pixels)
}

fn paint_fitted(ui: &Ui, area: Rect, texture: &TextureHandle) -> Rect {
    let rect = Rect::from_center_size(
        area.center(),
        texture.resolution_vec2() * (area.size() / texture.resolution_vec2()).min_elem().max(0.0),
    );
    ui.painter().image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    rect
}

impl Pictures {
    fn of(game: Option<Game>, key: &PictureKey, ctx: &egui::Context, palette: &Palette) -> Self {
        let plan = game.and_then(|game| game.plan_cave(key.entry.field()?, key.seed.into()));
        let pictures = plan.iter().flat_map(|plan| &plan.pictures).map(|picture| {
            let floor = picture
                .tiles
                .iter()
                .filter(|tile| picture.legend[usize::from(**tile)].passage == Passage::Ground)
                .count();
            (
                ctx.load_texture("cave", image(picture, palette), TextureOptions::NEAREST),
                100 * floor / picture.tiles.len(),
            )
        });
        let pictures = pictures.collect();
        let complaint = plan.map_or(Some("Mend the game's errors to see the cave.".into()), |plan| {
            plan.fault.map(|fault| fault.reason)
        });
        Self { pictures, complaint }
    }
}

impl CavePainter {
    /// The large picture is of the step whose row is selected, or else of the finished cave.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, seed: &mut Seed, room: &Site<'_>) {
        let steps = steps(room);
        let chosen = steps.iter().position(|step| cx.selection.row() == Some(&step.path));
        let key = PictureKey::new(ui, cx, &room.path, *seed);
        let made = self.pictures.of(ui, key.clone(), || {
            let compile = cx.project.rough_compiler();
            let ctx = ui.ctx().clone();
            let palette = palette();
            move || Pictures::of(compile(), &key, &ctx, palette)
        });
        let made = made.unwrap_or_default();
        // A panel shrinks to what is in it.
        ui.take_available_space();
        let shown = chosen.unwrap_or(steps.len()).min(made.pictures.len().saturating_sub(1));
        let label = |index: usize| {
            steps
                .get(index)
                .and_then(Site::record)
                .map_or("Finished".into(), |step| format!("{}. {}", index + 1, step.label))
        };
        ui.horizontal(|ui| {
            seed.show(ui);
            self.pictures.show_progress(ui);
            match (&made.complaint, made.pictures.get(shown)) {
                (Some(complaint), _) => {
                    controls::icon(ui, "triangle-alert", palette().warning.ink);
                    ui.colored_label(palette().warning.ink, complaint);
                }
                (None, Some((_, floor))) => {
                    ui.label(muted(format!("{} · {floor}% floor", label(shown))));
                }
                (None, None) => {}
            }
        });
        let (large, _) = ui.allocate_exact_size(
            (ui.available_size() - vec2(0.0, THUMBNAIL.y + 12.0)).max(vec2(1.0, 1.0)),
            Sense::hover(),
        );
        if let Some((texture, _)) = made.pictures.get(shown) {
            ui.painter().rect_stroke(
                paint_fitted(ui, large, texture),
                0,
                Stroke::new(1.0, palette().strong_line),
                StrokeKind::Outside,
            );
        }
        ScrollArea::horizontal().show(ui, |ui| {
            ui.horizontal(|ui| {
                for (index, (texture, _)) in made.pictures.iter().enumerate() {
                    let (rect, response) = ui.allocate_exact_size(THUMBNAIL, Sense::click());
                    let edge = if index == shown {
                        Stroke::new(2.0, palette().accent)
                    } else {
                        Stroke::new(1.0, palette().line)
                    };
                    ui.painter().rect_stroke(
                        paint_fitted(ui, rect.with_max_y(rect.bottom() - 18.0).shrink(2.0), texture),
                        0,
                        edge,
                        StrokeKind::Outside,
                    );
                    paint::place(
                        ui.painter(),
                        rect.center_bottom(),
                        Align2::CENTER_BOTTOM,
                        paint::line(ui.painter(), &label(index), theme::regular(11.0), palette().muted, rect.width()),
                    );
                    if finish(ui, response, Role::Button, &format!("Picture {}", label(index)))
                        .on_hover_text(label(index))
                        .clicked()
                    {
                        cx.selection.set(steps.get(index).map(|step| step.path.clone()));
                        ui.ctx().request_repaint();
                    }
                }
            })
        });
    }
}
