//! The panel that prompts, endings and menu pages are shown on. It dims what is behind it, and takes its clicks.

use egui::{Align, Frame, Id, Layout, Rect, Sense, Stroke, Ui, UiBuilder};
use roguewright_ui::theme::palette;

/// A panel in the middle of the dimmed `screen`, as wide as its contents would like.
pub fn sheet<T>(ui: &mut Ui, screen: Rect, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let colors = palette();
    let id = Id::unique("sheet");
    ui.painter().rect_filled(screen, 0, colors.background.gamma_multiply(0.6));
    ui.interact(screen, id, Sense::CLICK | Sense::DRAG);
    let width = (width + 44.0).max(380.0).min(screen.width() - 24.0);
    // The panel's height is known only once it has been drawn.
    let height = ui.data(|data| data.get_temp::<f32>(id)).unwrap_or(200.0);
    let top = (screen.center().y - height / 2.0).max(screen.top() + 8.0);
    let area = Rect::from_x_y_ranges(
        screen.center().x - width / 2.0..=screen.center().x + width / 2.0,
        top..=top + screen.height(),
    );
    let mut ui = ui.new_child(UiBuilder::new().max_rect(area).layout(Layout::top_down(Align::Center)));
    ui.spacing_mut().item_spacing.y = 10.0;
    let shown = Frame::new()
        .fill(colors.panel)
        .stroke(Stroke::new(1.0, colors.strong_line))
        .corner_radius(12)
        .inner_margin(18)
        .show(&mut ui, contents);
    if (shown.response.rect.height() - height).abs() > 1.0 {
        ui.data_mut(|data| data.insert_temp(id, shown.response.rect.height()));
        ui.ctx().request_discard("the sheet's height has changed");
    }
    shown.inner
}
