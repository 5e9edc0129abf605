//! A swatch that opens a colour picker.

use egui::ecolor::HsvaGamma;
use egui::{
    Color32, DragValue, Id, Mesh, Popup, PopupCloseBehavior, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
};
use roguewright_engine::internal::document::Json;
use roguewright_ui::controls::{finish, muted};
use roguewright_ui::theme::palette;

const PICKER_WIDTH: f32 = 250.0;

/// A colour as a document holds it.
pub fn written(color: Color32) -> Json {
    format!("#{:02x}{:02x}{:02x}", color.r(), color.g(), color.b()).as_str().into()
}

pub fn swatch(ui: &mut Ui, name: &str, color: Color32, side: f32, is_picked: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    let line = if is_picked || response.hovered() {
        Stroke::new(2.0, palette().bright)
    } else {
        Stroke::new(1.0, palette().faint)
    };
    ui.painter().rect(rect, 5, color, line, StrokeKind::Inside);
    finish(ui, response, Role::Button, name)
}

/// A field of colours to point in, with a mark at `now`. Returns the point that is being picked, from 0 to 1 on each
/// axis.
fn field(ui: &mut Ui, name: &str, height: f32, now: Vec2, color_at: impl Fn(Vec2) -> HsvaGamma) -> Option<Vec2> {
    const CELLS: u32 = 12;
    let (rect, response) = ui.allocate_exact_size(Vec2::new(PICKER_WIDTH, height), Sense::CLICK | Sense::DRAG);
    let mut mesh = Mesh::default();
    for (row, column) in (0..=CELLS).flat_map(|row| (0..=CELLS).map(move |column| (row, column))) {
        let (share, corner) = (Vec2::new(column as f32, row as f32) / CELLS as f32, mesh.vertices.len() as u32);
        mesh.colored_vertex(rect.lerp_inside(share), color_at(share).into());
        if row < CELLS && column < CELLS {
            let below = corner + CELLS + 1;
            mesh.indices.extend([corner, corner + 1, below, corner + 1, below, below + 1]);
        }
    }
    ui.painter().add(mesh);
    for (radius, color) in [(7.0, Color32::BLACK), (5.5, Color32::WHITE)] {
        ui.painter().circle_stroke(rect.lerp_inside(now), radius, (1.5, color));
    }
    let pointer = finish(ui, response, Role::Slider, name).interact_pointer_pos()?;
    Some(((pointer - rect.min) / rect.size()).clamp(Vec2::ZERO, Vec2::splat(1.0)))
}

/// The picker itself. Returns the colour if it has been changed in this frame. egui's own needs a font of emoji.
pub fn wheel(ui: &mut Ui, color: Color32) -> Option<Color32> {
    // A grey has no hue, so the one that has led to it is remembered.
    let key = ui.scope_id().with("hue");
    let known = ui.data(|data| data.get_temp::<HsvaGamma>(key)).filter(|known| Color32::from(*known) == color);
    let mut hsv = known.unwrap_or_else(|| color.into());
    let shade_at = move |at: Vec2| HsvaGamma { s: at.x, v: 1.0 - at.y, ..hsv };
    let shade = field(ui, "Strength and brightness", 150.0, Vec2::new(hsv.s, 1.0 - hsv.v), shade_at);
    let hue = field(ui, "Hue", 18.0, Vec2::new(hsv.h, 0.5), |at| HsvaGamma { h: at.x, s: 1.0, v: 1.0, a: 1.0 });
    hsv = shade.map_or(HsvaGamma { h: hue.map_or(hsv.h, |at| at.x), ..hsv }, shade_at);
    ui.data_mut(|data| data.insert_temp(key, hsv));

    let [mut red, mut green, mut blue, _] = if shade.or(hue).is_some() { hsv.into() } else { color }.to_array();
    ui.horizontal(|ui| {
        for (channel, name) in [(&mut red, "Red"), (&mut green, "Green"), (&mut blue, "Blue")] {
            let label = ui.label(muted(name).small());
            ui.add(DragValue::new(channel)).labelled_by(label.id);
        }
    });
    Some(Color32::from_rgb(red, green, blue)).filter(|picked| *picked != color)
}

/// The gesture of all that is changed in a popup, from the click on `opener` that has opened it.
pub fn visit(ui: &Ui, opener: &Response) -> Id {
    let (key, pass, is_opened) = (opener.id.with("visit"), ui.ctx().cumulative_pass_nr(), opener.clicked());
    key.with(ui.data_mut(|data| {
        let opened = data.get_temp_mut_or(key, pass);
        *opened = if is_opened { pass } else { *opened };
        *opened
    }))
}

/// Returns a colour that has just been picked, with the gesture that makes all such picks one undo step.
pub fn picker(ui: &mut Ui, name: &str, color: Color32) -> Option<(Json, Id)> {
    let button = swatch(ui, &format!("Pick the colour of {name}"), color, 26.0, false);
    let popup = Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let gesture = visit(ui, &button);
    Some((written(popup.show(|ui| wheel(ui, color))?.inner?), gesture))
}
