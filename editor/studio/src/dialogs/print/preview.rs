//! The first sheet of a printout, drawn as the printout itself is, only smaller.

use egui::{Color32, Rect, Role, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, pos2};
use roguewright_files::export::print::{Face, Form, Order};
use roguewright_ui::controls::finish;
use roguewright_ui::theme::palette;

use crate::derived::Derived;
use crate::files::CardSource;
use crate::project::Project;

/// Cards are drawn this many times as large as they are shown, which keeps their small letters smooth.
const OVERSAMPLING: f32 = 2.0;

const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// Some different faces, and the size of each in pixels.
type Key = (Vec<Face>, [usize; 2]);

#[derive(Default)]
pub struct Preview(Derived<Key, Vec<TextureHandle>>);

impl Preview {
    pub fn show(&mut self, ui: &mut Ui, room: Vec2, order: &Order, project: &Project) {
        let (room, response) = ui.allocate_exact_size(room, Sense::hover());
        let paper = Vec2::from(order.sheet.paper.millimetres());
        let scale = (room.size() / paper).min_elem();
        let page = Rect::from_center_size(room.center(), paper * scale);
        let at = |millimetres: [f32; 2]| page.min + Vec2::from(millimetres) * scale;
        let card = Vec2::from(order.sheet.card.millimetres()) * scale;

        let is_pdf = order.form == Form::Pdf;
        let copies =
            order.faces.iter().flat_map(|face| std::iter::repeat_n(face, if is_pdf { face.copies } else { 1 }));
        let on_sheet: Vec<_> =
            copies.take(order.sheet.capacity()).map(|face| Face { copies: 1, ..face.clone() }).collect();
        let mut different = on_sheet.clone();
        different.dedup();
        let size = [card.x, card.y].map(|side| (side * ui.pixels_per_point() * OVERSAMPLING).round() as usize);
        let prepare = || {
            let (source, faces, ctx) = (CardSource::of(project), different.clone(), ui.ctx().clone());
            move || {
                source
                    .pictures(&faces, size)
                    .map_while(Result::ok)
                    .map(|it| ctx.load_texture("card", it, TextureOptions::LINEAR))
                    .collect()
            }
        };
        self.0.get(ui.ctx(), (different.clone(), size), prepare);

        let painter = ui.painter();
        let ground = if is_pdf { Color32::WHITE } else { palette().sunken };
        painter.rect(page, 2, ground, Stroke::new(1.0, palette().strong_line), StrokeKind::Outside);
        for (face, corner) in on_sheet.iter().zip(order.sheet.places()) {
            let place = Rect::from_min_size(at(corner), card);
            // Until the new pictures have come, those of the last choice serve.
            let known = self.0.latest().and_then(|((faces, _), all)| all.get(faces.iter().position(|it| it == face)?));
            match known {
                Some(texture) => painter.image(texture.id(), place, WHOLE, Color32::WHITE),
                None => painter.rect_filled(place.shrink(3.0), 5, palette().faint.gamma_multiply(0.25)),
            };
        }
        for mark in order.sheet.marks().into_iter().filter(|_| is_pdf) {
            painter.line_segment(mark.map(at), Stroke::new(1.0, Color32::BLACK));
        }
        let name = if is_pdf { "The first sheet" } else { "The first files" };
        finish(ui, response, Role::Image, &format!("{name}, with {} of the cards", on_sheet.len()));
    }
}
