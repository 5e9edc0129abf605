//! Drawing that egui has no shape for: icons, glows, gradients and marked-up text.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Galley, Mesh, Painter, Pos2, Rect, TextFormat, Vec2};
use lucide_icons::Icon;
use roguewright_engine::view::{SpanStyle, Text};

use crate::game_icons::{self, Style};
use crate::theme::{self, palette};

/// `name` if there is such an icon, and else `otherwise`.
pub fn known_icon<'a>(name: &'a str, otherwise: &'a str) -> &'a str {
    if game_icons::has(name) || find_line_icon(name).is_some() { name } else { otherwise }
}

/// The names of Lucide's icons.
pub fn icon_names() -> impl Iterator<Item = String> {
    ('\u{e000}'..='\u{f8ff}').filter_map(|code| Icon::try_from(code).ok()).map(|icon| icon.to_string())
}

/// The letter of the icon font that draws one of Lucide's icons.
pub fn line_icon(name: &str) -> char {
    find_line_icon(name).unwrap_or(Icon::CircleDashed).into()
}

/// Lucide compares a name with each of its own in turn, so what it answers is remembered.
fn find_line_icon(name: &str) -> Option<Icon> {
    const MOST_REMEMBERED: usize = 4096;
    thread_local! {
        static FOUND: RefCell<HashMap<String, Option<Icon>>> = RefCell::default();
    }
    FOUND.with_borrow_mut(|found| match found.get(name) {
        Some(icon) => *icon,
        None => {
            if found.len() >= MOST_REMEMBERED {
                found.clear();
            }
            *found.entry(name.into()).or_insert(Icon::try_from(name).ok())
        }
    })
}

/// Paints an icon of either set as a sign among text. `size` is that of the text.
pub fn icon(painter: &Painter, center: Pos2, name: &str, size: f32, color: Color32) {
    // A game icon has more detail than a line icon, and needs more room for it. An outline would drown a dark one.
    let is_shaded = size >= 17.0 && color.intensity() > 0.35;
    if game_icons::paint(painter, center, name, size * 1.2, color, if is_shaded { Style::Shaded } else { Style::Flat })
    {
        return;
    }
    let glyph = line_icon(name);
    // The font draws its icons a little above the middle of the line.
    painter.text(center + Vec2::new(0.0, size * 0.06), Align2::CENTER_CENTER, glyph, theme::icons(size), color);
}

/// A soft ellipse of light that fades to nothing, or to the painter's clip.
pub fn glow(painter: &Painter, center: Pos2, radius: Vec2, color: Color32) {
    const SPOKES: u32 = 40;
    const RINGS: [(f32, f32); 5] = [(0.0, 0.95), (0.3, 0.75), (0.6, 0.4), (0.85, 0.12), (1.0, 0.0)];
    let mut mesh = Mesh::default();
    for (ring, (reach, strength)) in (0..).zip(RINGS) {
        for spoke in 0..SPOKES {
            let direction = Vec2::angled(spoke as f32 / SPOKES as f32 * std::f32::consts::TAU);
            mesh.colored_vertex(center + direction * radius * reach, color.gamma_multiply(strength));
            if ring > 0 {
                let here = ring * SPOKES + spoke;
                let next = ring * SPOKES + (spoke + 1) % SPOKES;
                mesh.add_triangle(here, next, here - SPOKES);
                mesh.add_triangle(next, next - SPOKES, here - SPOKES);
            }
        }
    }
    painter.add(mesh);
}

/// Fills `rect` with the colours from top to bottom.
pub fn gradient(painter: &Painter, rect: Rect, colors: &[Color32]) {
    let mut mesh = Mesh::default();
    for (band, color) in (0..).zip(colors) {
        let y = egui::lerp(rect.y_range(), band as f32 / (colors.len() - 1).max(1) as f32);
        mesh.colored_vertex(Pos2::new(rect.left(), y), *color);
        mesh.colored_vertex(Pos2::new(rect.right(), y), *color);
        if band > 0 {
            mesh.add_triangle(2 * band - 2, 2 * band - 1, 2 * band);
            mesh.add_triangle(2 * band - 1, 2 * band, 2 * band + 1);
        }
    }
    painter.add(mesh);
}

/// One line, cut short with an ellipsis if it is wider than `width`.
pub fn line(painter: &Painter, text: &str, font: FontId, color: Color32, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
    painter.layout_job(job)
}

/// Draws a galley with the given point of it at `at`.
pub fn place(painter: &Painter, at: Pos2, anchor: Align2, galley: Arc<Galley>) -> Rect {
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, palette().text);
    rect
}

/// Rules text, with its keywords and changed numbers standing out.
pub fn rules_text(text: &Text, size: f32) -> LayoutJob {
    let colors = palette();
    let mut job = LayoutJob::default();
    for span in text.spans() {
        let (font, color) = match span.style {
            SpanStyle::Keyword => (theme::bold(size), colors.keyword),
            SpanStyle::Raised => (theme::bold(size), colors.value.ink),
            SpanStyle::Lowered => (theme::bold(size), colors.error.ink),
            _ => (theme::regular(size), colors.text),
        };
        job.append(
            &span.text,
            0.0,
            TextFormat { line_height: Some((size * 1.28).round()), ..TextFormat::simple(font, color) },
        );
    }
    job
}
