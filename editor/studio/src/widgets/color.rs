//! A swatch that opens a colour picker.

use egui::color_picker::{Alpha, color_picker_color32};
use egui::{Color32, Id, Popup, PopupCloseBehavior, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2};
use roguewright_engine::internal::document::Json;
use roguewright_ui::controls::finish;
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

/// The picker itself. Returns the colour if it has been changed in this frame.
pub fn wheel(ui: &mut Ui, mut color: Color32) -> Option<Color32> {
    ui.spacing_mut().slider_width = PICKER_WIDTH;
    color_picker_color32(ui, &mut color, Alpha::Opaque).then_some(color)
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
