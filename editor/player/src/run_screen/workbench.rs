//! The workbench: the parts that lie on it, what they make, and the parts to spare.

use egui::{Id, Rect, Role, Sense, Ui, vec2};
use roguewright_engine::Input;
use roguewright_engine::view::{BenchView, CardFace, RecipeView};
use roguewright_ui::controls::{Button, finish, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::palette;

use crate::card::{self, CardStyle};
use crate::shelf::{self, ShelfItem};

pub fn show(ui: &mut Ui, bench: &BenchView) -> Option<Input> {
    let mut input = None;
    let places = bench.most_parts + 1;
    let scale = (ui.available_width() / places as f32 / (card::SIZE.x + 44.0)).clamp(0.7, 0.95);
    shelf::grid(ui, (card::SIZE + vec2(44.0, 16.0)) * scale, places, |ui, place, cell| {
        let rect = Rect::from_center_size(cell.center(), card::SIZE * scale);
        let is_product = place == bench.most_parts;
        if place > 0 {
            paint::icon(
                ui.painter(),
                cell.left_center(),
                if is_product { "arrow-right" } else { "plus" },
                20.0,
                palette().muted,
            );
        }
        match (bench.fitted.get(place), &bench.product) {
            (_, Some(product)) if is_product => {
                input = input.or(face(ui, rect, product, "Makes", true).then_some(Input::Craft))
            }
            (Some(part), _) if !is_product => {
                input = input.or(face(ui, rect, &part.face, "Take off", false).then_some(part.input))
            }
            _ => shelf::empty_place(ui, rect, if is_product { "hammer" } else { "cog" }),
        }
    });
    input = input.or(ui
        .add_enabled(bench.product.is_some(), Button::new("hammer", "Craft").primary())
        .clicked()
        .then_some(Input::Craft));
    ui.label(muted(match bench.spare.len() + bench.fitted.len() {
        count if count < bench.fewest_parts => {
            format!("A card takes at least {} parts, and you have {count}.", bench.fewest_parts)
        }
        _ => "Click a part to lay it on the bench, or to take it off.".into(),
    }));
    shelf::grid(ui, vec2(290.0, 16.0), bench.recipes.len(), |ui, index, cell| recipe(ui, cell, &bench.recipes[index]));
    let spare =
        bench.spare.iter().map(|part| ShelfItem { why_not: part.why_not.as_deref(), ..ShelfItem::card(&part.face) });
    input = input.or(shelf::show(ui, &spare.collect::<Vec<_>>()).map(|index| bench.spare[index].input));
    input
}

fn recipe(ui: &mut Ui, rect: Rect, recipe: &RecipeView) {
    let words = format!("{}: {}", recipe.makes.name, recipe.parts.join(" + "));
    ui.place(rect, egui::Label::new(muted(words).small()).truncate()).on_hover_ui(|ui| {
        let (rect, _) = ui.allocate_exact_size(card::SIZE + vec2(16.0, 16.0), Sense::hover());
        card::paint(ui.painter(), rect.shrink(8.0), &recipe.makes, CardStyle::default());
    });
}

fn face(ui: &Ui, rect: Rect, face: &CardFace, verb: &str, selected: bool) -> bool {
    let response = ui.interact(rect, Id::unique(("bench", rect.left() as i32, rect.top() as i32)), Sense::click());
    card::paint(
        ui.painter(),
        rect,
        face,
        CardStyle { selected: selected || response.hovered(), ..CardStyle::default() },
    );
    finish(ui, response, Role::Button, &format!("{verb} {}", card::describe(face))).clicked()
}
