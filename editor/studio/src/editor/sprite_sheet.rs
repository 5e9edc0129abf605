//! A sprite sheet in motion: each of its poses, in each facing.

use egui::{Id, Rect, Role, Sense, Ui, Vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::view::{Compass, Look, Pose};
use roguewright_player::sprite::Sprite;
use roguewright_ui::controls::{finish, muted};
use roguewright_ui::theme::palette;

/// How long a sheet plays after it is opened or changed. Later it plays only under the pointer, so that an idle
/// window rests.
const PLAYS_FOR_SECONDS: f32 = 6.0;
const FRAME_SIDE: f32 = 48.0;

/// The clock of the one sheet that is on show.
pub struct Playing {
    /// Since it began.
    pub seconds: f32,
}

impl Playing {
    fn id() -> Id {
        Id::unique("sheet")
    }

    /// It begins again whenever `subject` is another.
    pub fn of(ui: &Ui, subject: impl std::hash::Hash + std::fmt::Debug) -> Self {
        let (now, subject) = (ui.input(|input| input.time), Id::unique(subject));
        let known = ui.data(|data| data.get_temp::<(Id, f64)>(Self::id())).filter(|(known, _)| *known == subject);
        let since = known.map_or(now, |(_, since)| since);
        ui.data_mut(|data| data.insert_temp(Self::id(), (subject, since)));
        Self { seconds: (now - since) as f32 }
    }

    pub fn restart(ui: &Ui) {
        ui.data_mut(|data| data.remove::<(Id, f64)>(Self::id()));
        ui.ctx().request_repaint();
    }

    /// Asks for the next of `rate` frames in a second, unless it is time to rest.
    pub fn go_on(&self, ui: &Ui, is_hovered: bool, rate: u32) {
        if is_hovered || self.seconds < PLAYS_FOR_SECONDS {
            ui.ctx().request_repaint_after_secs(1.0 / rate as f32);
        }
    }
}

pub fn show(ui: &mut Ui, entry: &Site<'_>, revision: u64) {
    let look = Look::of(entry.json());
    if look.animation.is_some() || look.image.is_empty() || look.frames * look.rows() == 1 {
        return;
    }
    let playing = Playing::of(ui, (&entry.path, revision));
    let facings = [Compass::South, Compass::West, Compass::East, Compass::North];
    let facings = &facings[..if look.facings { 4 } else { 1 }];
    let poses = if look.poses.is_empty() { &[Pose::Standing] } else { &look.poses[..] };
    for &pose in poses.iter().take(8) {
        let size = FRAME_SIDE.min(ui.available_width() / facings.len() as f32);
        let (rect, response) = ui.allocate_exact_size(Vec2::new(size * facings.len() as f32, size), Sense::hover());
        ui.painter().rect_filled(rect, 6, palette().ground);
        for (place, &facing) in facings.iter().enumerate() {
            let sprite = Sprite { pose, facing, ..Sprite::new(&look, "", palette().text).at(playing.seconds) };
            sprite
                .paint(ui.painter(), Rect::from_min_size(rect.min + Vec2::X * size * place as f32, Vec2::splat(size)));
        }
        let response = finish(ui, response, Role::Image, &format!("Animation of {pose:?}"));
        playing.go_on(ui, response.hovered(), look.frame_rate);
        if poses.len() > 1 {
            ui.label(muted(format!("{pose:?}")).small());
        }
    }
}
