//! The selected clip in motion, with its feet to drag, and the heroes and enemies that can be given the animation.

use egui::{Color32, CursorIcon, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::internal::skin::AnimationEntry;
use roguewright_player::art;
use roguewright_ui::controls::picture::{chequer, fitted};
use roguewright_ui::controls::{Button, ListItem, caption, finish, handle, muted};
use roguewright_ui::theme::palette;

use super::{Slicer, animation};
use crate::editor::context::EditContext;
use crate::editor::sprite_sheet::Playing;
use crate::project::art::whole;
use crate::project::{Change, Edit, playable};
use crate::requests::Request;
use crate::widgets::dropdown::{Item, entry_item, search_menu};

/// So many heroes and enemies have a line of their own. The others are in a menu.
const MOST_LISTED: usize = 6;
/// A clip is drawn this often in a second, which no rate exceeds.
const PACE: u32 = 60;

impl Slicer {
    pub fn preview(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>) {
        let Some(named) = animation(ui, entry) else { return };
        self.follow_selection(cx, &entry.path, &named.entry);
        self.playing(ui, cx, &entry.path, &named.entry);
        ui.scope(|ui| takers(ui, cx, entry, &named.id));
    }

    fn playing(&self, ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Path, animation: &AnimationEntry) {
        let side = ui.available_width().min(ui.ctx().content_rect().height() * 0.3);
        let grid = [animation.columns, animation.rows];
        let Some((texture, size)) = art::sheet(ui.ctx(), &animation.image, grid, Vec2::splat(side)) else { return };
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), side), Sense::hover());
        let (rect, clip) = (fitted(size, room.shrink(14.0)), animation.clips.get(self.clip));
        let playing = Playing::of(ui, (entry, cx.project.revision(), self.clip));
        let frame = clip.map_or(0, |clip| clip.frame_at((f64::from(playing.seconds) * 1e6) as u64, true));
        let share = vec2(1.0 / grid[0] as f32, 1.0 / grid[1] as f32);
        let corner = pos2((frame % grid[0]) as f32 * share.x, (frame / grid[0] % grid[1]) as f32 * share.y);
        let painter = ui.painter();
        painter.rect_filled(room, 9, palette().sunken);
        chequer(painter, rect);
        painter.image(texture, rect, Rect::from_min_size(corner, share).shrink2(share * 0.001), Color32::WHITE);
        painter.rect_stroke(rect, 0, (1.0, palette().strong_line), StrokeKind::Outside);

        let feet = [animation.anchor_x, animation.anchor_y];
        let at = rect.lerp_inside(vec2(feet[0] as f32, feet[1] as f32) / 100.0);
        painter.hline(room.x_range().shrink(6.0), at.y, Stroke::new(1.0, palette().primary));
        painter.circle(at, 5.0, palette().primary, (1.5, palette().on_accent));
        let response = ui.interact(rect.expand(8.0), egui::Id::unique("feet"), Sense::drag());
        let (gesture, steps) = (handle::gesture(ui, &response), handle::arrows(ui, &response));
        let moved = [0, 1].map(|axis| match response.interact_pointer_pos() {
            Some(pointer) => (((pointer - rect.min) / rect.size())[axis] * 100.0).round() as u32,
            None => feet[axis].saturating_add_signed(steps[axis]),
        });
        let moved = moved.map(|percent| percent.min(100));
        if moved != feet {
            let fields = [("anchor_x", moved[0]), ("anchor_y", moved[1])];
            let changes = fields.map(|(field, percent)| Change::Set(entry.join(field), Some(whole(percent))));
            cx.requests.push(Request::Edit(Edit::new("move the feet", changes).during(gesture)));
        }
        let is_hovered = finish(ui, response, Role::Slider, "Feet").on_hover_cursor(CursorIcon::Crosshair).hovered();
        let Some(clip) = clip else { return };
        ui.vertical_centered(|ui| {
            ui.label(muted("The dot marks its feet.").small());
            let label = format!("Play “{}”", clip.name);
            if ui.add(Button::new("play", &label)).clicked() {
                Playing::restart(ui);
            }
        });
        if clip.frames > 1 {
            playing.go_on(ui, is_hovered, if clip.durations.is_empty() { (clip.rate * 2).min(PACE) } else { PACE });
        }
    }
}

fn takers(ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>, id: &str) {
    let root = cx.root.clone();
    let of_section = |section: Section| {
        let (root, noun) =
            (&root, root.packages.section(section).map(|it| it.label.to_lowercase()).unwrap_or_default());
        playable(root, section).map(move |taker| {
            let field = Path::entry(section, &taker).join("look").join("animation");
            Item { detail: noun.clone(), ..entry_item(root, section, &taker, field) }
        })
    };
    let lacks_it = |item: &Item<Path>| root.root.at(&item.value).and_then(|own| own.as_str()) != Some(id);
    let all = || [Section::Heroes, Section::Enemies].into_iter().flat_map(of_section).filter(lacks_it).collect();
    let mut listed: Vec<Item<Path>> = all();
    if listed.is_empty() {
        return;
    }
    // Those that have its sheet for a picture, or that it is named after, come first.
    let name = entry_name(entry.json(), id).to_lowercase();
    listed.sort_by_cached_key(|item| {
        let has_sheet = root.root.at(&item.value.parent().join("image")) == entry.json().get("image");
        !(has_sheet || name.contains(&item.label.to_lowercase()) || item.label.to_lowercase().contains(&name))
    });

    caption(ui, "Give it to");
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut picked = None;
    for item in listed.iter().take(MOST_LISTED) {
        let line = ListItem { icon_color: item.color, ..ListItem::new(&item.icon, &item.label).detail(&item.detail) };
        picked = ui.add(line).clicked().then(|| item.value.clone()).or(picked);
    }
    if listed.len() > MOST_LISTED {
        picked = search_menu(&ui.add(ListItem::new("search", "Another…")), 260.0, all).or(picked);
    }
    if let Some(field) = picked {
        cx.edit("give an animation", Change::Set(field, Some(id.into())));
    }
}
