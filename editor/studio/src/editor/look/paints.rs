//! The chip for a colour in a layout or in feedback: a named colour, lightened, darkened or made clear.

use egui::{Color32, Popup, PopupCloseBehavior, Ui, vec2};
use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_player::skin;
use roguewright_ui::controls::{Button, muted};
use roguewright_ui::theme::{color_or, palette};

use super::inspector::{labelled, slider};
use crate::editor::context::EditContext;
use crate::project::{Change, Edit, new_entry};
use crate::requests::Request;
use crate::widgets::chip::Chip;
use crate::widgets::color;

const POPUP_WIDTH: f32 = 280.0;

pub fn is_paint(field: &Site<'_>) -> bool {
    matches!(&field.shape, Shape::Record(record) if record.field("style").is_some())
}

/// The colour that a style has where it follows nothing but the theme.
pub fn color_of(ui: &Ui, style: &str) -> Color32 {
    let skin = skin::current(ui.ctx());
    let style = skin.entries.styles.get(style).map(|style| &style.entry);
    style.map_or(Color32::TRANSPARENT, |style| {
        skin.theme_color(style.follows).unwrap_or(color_or(&style.color, Color32::WHITE))
    })
}

pub fn described(paint: &Site<'_>) -> Option<String> {
    let id = paint.json().text("style")?;
    let mut words = entry_name(paint.entry(Section::Styles, id).unwrap_or(&Json::Null), id);
    let number = |field| paint.json().get(field).and_then(Json::as_number).map(|number| number.floor());
    words.extend(number("shade").map(|shade| if shade < 0 { ", darker" } else { ", lighter" }));
    words.extend(number("opacity").map(|opacity| format!(" at {opacity}%")));
    Some(words)
}

pub fn chip(ui: &mut Ui, cx: &mut EditContext<'_>, paint: &Site<'_>) {
    let (label, style) = (described(paint), paint.json().text("style"));
    let mut chip = Chip::tinted(label.as_deref().unwrap_or("none"), paint.label(), palette().reference);
    chip.swatch = style.map(|style| color_of(ui, style));
    chip.is_faulty = cx.problems.iter().any(|problem| problem.is_error() && problem.path.starts_with(&paint.path));
    let button = ui.add(chip).on_hover_text(paint.field.as_ref().map_or("", |field| &field.help));
    let gesture = color::visit(ui, &button);
    let popup = Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.width(POPUP_WIDTH).show(|ui| {
        ui.set_width(POPUP_WIDTH);
        named_colors(ui, cx, paint);
        for (name, range) in [("shade", [-100, 100]), ("opacity", [0, 100])] {
            if let Some(field) = paint.field(name).filter(|_| style.is_some()) {
                labelled(ui, field.label(), |ui| {
                    slider(ui, cx, &field, range, 140.0);
                    ui.label(format!("{}%", field.json()));
                });
            }
        }
        // Only a colour of the game's own is changed here, since the default ones are used all over its screens.
        let own = style
            .map(|id| Path::entry(Section::Styles, id))
            .filter(|path| cx.root.root.at(path).is_some_and(|it| it.get("follows").is_none()));
        if let Some((path, id)) = own.zip(style) {
            ui.label(muted("This changes the colour wherever it is used.").small());
            if let Some(picked) = color::wheel(ui, color_of(ui, id)) {
                let change = Change::Set(path.join("color"), Some(color::written(picked)));
                cx.requests.push(Request::Edit(Edit::new("change a colour", [change]).during(gesture)));
            }
        }
        ui.horizontal(|ui| {
            if ui.add(Button::new("plus", "New colour")).clicked()
                && let Some((path, entry)) = new_entry(&cx.root, Section::Styles, "My colour", None)
            {
                let start = style.map_or(palette().accent, |style| color_of(ui, style));
                let using = Json::object([("style", path.field().unwrap_or_default().into())]);
                let changes = [
                    Change::Set(path, Some(entry.with("color", color::written(start)))),
                    Change::Set(paint.path.clone(), Some(using)),
                ];
                cx.requests.push(Request::Edit(Edit::new("add a colour", changes)));
            }
            let way_back = if paint.field.as_ref().is_some_and(|field| field.optional) { "None" } else { "As usual" };
            if !paint.is_default() && ui.add(Button::new("eraser", way_back)).clicked() {
                cx.edit(format!("clear “{}”", paint.label()), Change::Set(paint.path.clone(), None));
                ui.close();
            }
        });
    });
}

fn named_colors(ui: &mut Ui, cx: &mut EditContext<'_>, paint: &Site<'_>) {
    let Some(field) = paint.field("style") else { return };
    let Shape::Reference(styles) = &field.shape else { return };
    let (fixed, following): (Vec<_>, Vec<_>) = field
        .candidates(styles)
        .partition(|(_, style)| !matches!(style.text("follows"), Some("own" | "type" | "rarity" | "act")));
    let mut picked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        for (id, style) in fixed {
            let (name, is_picked) = (entry_name(style, id), field.json().as_str() == Some(id));
            picked = picked.or(color::swatch(ui, &name, color_of(ui, id), 24.0, is_picked)
                .on_hover_text(&name)
                .clicked()
                .then_some(id));
        }
        ui.end_row();
        for (id, style) in following {
            picked = picked.or(ui.add(Button::new("", &entry_name(style, id)).small()).clicked().then_some(id));
        }
    });
    if let Some(id) = picked {
        // A shade has been chosen for the old colour, and would spoil the new one.
        let opacity = paint.json().get("opacity").map(|opacity| ("opacity", opacity.clone()));
        let colored = Json::object([("style", (**id).into())].into_iter().chain(opacity));
        cx.edit(format!("change “{}”", paint.label()), Change::Set(paint.path.clone(), Some(colored)));
    }
}
