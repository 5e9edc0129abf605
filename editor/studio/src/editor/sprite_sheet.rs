//! A sprite sheet in motion: each of its poses, in each facing.

use egui::{Id, Rect, Role, Sense, Ui, Vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::view::{Compass, Look, Pose};
use roguewright_player::sprite::Sprite;
use roguewright_ui::controls::{finish, muted};
use roguewright_ui::theme::palette;

/// How long a sheet plays after it is opened or changed. Later it plays only under the pointer, so that an idle
/// window rests.
const PLAYS_FOR_SECONDS: f64 = 6.0;
const FRAME_SIDE: f32 = 48.0;

pub fn show(ui: &mut Ui, entry: &Site<'_>, revision: u64) {
    let look = Look::of(entry.json());
    if look.image.is_empty() || look.frames * look.rows() == 1 {
        return;
    }
    let now = ui.input(|input| input.time);
    let id = Id::unique("sheet");
    let shown = Id::unique((&entry.path, revision));
    let (_, since) =
        ui.data(|data| data.get_temp::<(Id, f64)>(id)).filter(|(known, _)| *known == shown).unwrap_or((shown, now));
    ui.data_mut(|data| data.insert_temp(id, (shown, since)));
    let facings = [Compass::South, Compass::West, Compass::East, Compass::North];
    let facings = &facings[..if look.facings { 4 } else { 1 }];
    let poses = if look.poses.is_empty() { &[Pose::Standing] } else { &look.poses[..] };
    for &pose in poses.iter().take(8) {
        let size = FRAME_SIDE.min(ui.available_width() / facings.len() as f32);
        let (rect, response) = ui.allocate_exact_size(Vec2::new(size * facings.len() as f32, size), Sense::hover());
        ui.painter().rect_filled(rect, 6, palette().ground);
        for (place, &facing) in facings.iter().enumerate() {
            let sprite = Sprite { pose, facing, ..Sprite::new(&look, "", palette().text).at((now - since) as f32) };
            sprite
                .paint(ui.painter(), Rect::from_min_size(rect.min + Vec2::X * size * place as f32, Vec2::splat(size)));
        }
        if finish(ui, response, Role::Image, &format!("Animation of {pose:?}")).hovered()
            || now - since < PLAYS_FOR_SECONDS
        {
            ui.ctx().request_repaint_after_secs(1.0 / look.frame_rate as f32);
        }
        if poses.len() > 1 {
            ui.label(muted(format!("{pose:?}")).small());
        }
    }
}
