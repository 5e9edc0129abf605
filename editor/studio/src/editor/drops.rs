//! What a drop table comes to: how often each item falls from a plain enemy, and from a mutant.

use egui::{Grid, Role, Ui};
use roguewright_engine::Number;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Section;
use roguewright_ui::controls::{caption, finish, muted};

use crate::widgets::dropdown::entry_item;

/// For each item and then for nothing at all, the share of plain enemies and of mutants that drop it.
fn odds(table: &Site<'_>) -> Option<Vec<(String, [Number; 2])>> {
    let share = |field| {
        table
            .field(field)?
            .json()
            .as_number()?
            .checked_div(100.into())
            .map(|share| share.clamp(Number::ZERO, Number::ONE))
    };
    let plain = share("chance")?;
    let special = table.json().text("mutation_item");
    let mutant = share("mutant_chance").unwrap_or(plain);
    let mutation = special.and(share("mutation_share")).unwrap_or_default() * mutant;
    let weights: Vec<_> = table
        .json()
        .get("items")
        .into_iter()
        .flat_map(|items| items.fields())
        .filter_map(|(id, weight)| Some((id, weight.as_number()?.max(Number::ZERO))))
        .collect();
    let total = weights.iter().fold(Number::ZERO, |sum, (_, weight)| sum + *weight);
    let name = |id: &str| entry_item(table, Section::Items, id, ()).label;
    let usual = weights.iter().map(|(id, weight)| {
        (name(id), [plain, mutant - mutation].map(|chance| (chance * *weight).checked_div(total).unwrap_or_default()))
    });
    let mut lines: Vec<_> = usual.chain(special.map(|id| (name(id), [Number::ZERO, mutation]))).collect();
    lines.push((
        "Nothing".into(),
        [0, 1].map(|kind| lines.iter().fold(Number::ONE, |rest, (_, shares)| rest - shares[kind])),
    ));
    Some(lines)
}

pub fn show(ui: &mut Ui, table: &Site<'_>) {
    caption(ui, "Of every hundred that fall");
    egui::Frame::new().inner_margin(8).show(ui, |ui| {
        Grid::new("drop odds").striped(true).spacing([14.0, 2.0]).show(ui, |ui| {
            for heading in ["", "Plain", "Mutant"] {
                ui.label(muted(heading).small());
            }
            ui.end_row();
            for (name, shares) in odds(table).unwrap_or_default() {
                ui.label(&name);
                for (share, kind) in shares.into_iter().zip(["a plain enemy", "a mutant"]) {
                    let percent = format!("{}%", Number::from(((share * 1000.into()).round(), 10)));
                    let response = ui.label(&percent);
                    finish(ui, response, Role::Cell, &format!("{name} from {kind}: {percent}"));
                }
                ui.end_row();
            }
        })
    });
}
