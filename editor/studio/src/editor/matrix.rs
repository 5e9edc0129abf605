//! Every enemy with every mutation, and the numbers that each such variant has.

use egui::text::LayoutJob;
use egui::{Grid, RichText, ScrollArea, TextFormat, Ui};
use roguewright_engine::Number;
use roguewright_engine::internal::analysis::{Site, entry_name, text};
use roguewright_engine::internal::document::{Json, Section};
use roguewright_ui::controls::{finish, muted};
use roguewright_ui::theme::{self, palette};

use super::context::EditContext;
use super::form::panel;
use crate::requests::Request;
use crate::widgets::dropdown::entry_item;

/// The least and the most that a number can be, if that is known without playing.
fn range(site: &Site<'_>) -> Option<[Number; 2]> {
    let end = |name| text::fixed_number(&site.field(name).filter(|_| site.json().kind() == Some("random"))?);
    text::fixed_number(site).map(|number| [number; 2]).or_else(|| Some([end("from")?, end("to")?]))
}

fn may_carry(enemy: &Site<'_>, mutation: &Site<'_>) -> bool {
    let list = |site: &Site<'_>, field| site.json().get(field).map_or(&[][..], Json::items).to_vec();
    let tags = list(enemy, "tags");
    let only_for = list(mutation, "only_for");
    (only_for.is_empty() || only_for.iter().any(|tag| tags.contains(tag)))
        && !list(mutation, "never_for").iter().any(|tag| tags.contains(tag))
}

/// A line for the enemy's health, and one for each stat that the enemy or the mutation has.
fn figures(enemy: &Site<'_>, mutation: Option<&Site<'_>>) -> Option<String> {
    let health = enemy.field("health")?;
    let extra = mutation.and_then(|mutation| mutation.field("extra_health"));
    let health = match (range(&health), extra.as_ref().map_or(Some([Number::ZERO; 2]), range)) {
        (Some(own), Some(more)) => {
            match [0, 1].map(|end| (own[end].floor().saturating_add(more[end].floor())).max(1)) {
                [least, most] if least == most => most.to_string(),
                [least, most] => format!("{least}–{most}"),
            }
        }
        _ => [health].iter().chain(&extra).map(text::phrase).collect::<Vec<_>>().join(" + "),
    };
    let mut lines = vec![format!("Health {health}")];
    let in_rooms = [
        ("Speed", "build.speed", "extra_speed"),
        ("Contact", "build.contact", "extra_contact"),
        ("Accuracy", "wits.accuracy", "extra_accuracy"),
        ("Points", "score", "extra_score"),
    ];
    let figures: &[_] = if enemy.root.section(Section::Rooms).is_some() { &in_rooms } else { &[] };
    for &(label, own, extra) in figures {
        let own = enemy.nested_field(own)?;
        let more = mutation.and_then(|mutation| mutation.json().get(extra)?.as_number());
        let most = if label == "Accuracy" { 100.into() } else { Number::whole(i64::MAX) };
        let value =
            text::fixed_number(&own).map(|own| (own + more.unwrap_or_default()).clamp(Number::ZERO, most).to_string());
        lines.extend(
            (more.is_some() || !own.is_default() || label == "Speed")
                .then(|| format!("{label} {}", value.unwrap_or_else(|| text::phrase(&own)))),
        );
    }
    for (id, variable) in enemy.root.section(Section::Variables).into_iter().flat_map(Json::fields) {
        let stat = |site: &Site<'_>| site.json().get("stats")?.get(id)?.as_number();
        let own = stat(enemy);
        let more = mutation.and_then(stat);
        let value =
            own.or_else(|| variable.get("starts_at")?.as_number()).unwrap_or_default() + more.unwrap_or_default();
        lines.extend(own.or(more).map(|_| format!("{} {value}", entry_name(variable, id))));
    }
    Some(lines.join("\n"))
}

/// The table on the page of the mutation `shown`. The table has no state.
pub fn show(ui: &mut Ui, cx: &mut EditContext<'_>, shown: &Site<'_>) {
    let entries = |section: Section| {
        cx.root
            .field(section.id())
            .iter()
            .flat_map(Site::children)
            .filter(|entry| !entry.is_left_out())
            .collect::<Vec<_>>()
    };
    let enemies = entries(Section::Enemies);
    let mutations = entries(Section::Mutations);
    let count: usize =
        enemies.iter().map(|enemy| 1 + mutations.iter().filter(|mutation| may_carry(enemy, mutation)).count()).sum();
    panel(ui, &format!("{count} variants"), "The health and stats of each enemy with each mutation.", |ui| {
        ScrollArea::horizontal().show(ui, |ui| {
            Grid::new("variants").striped(true).spacing([16.0, 4.0]).show(ui, |ui| {
                ui.label("");
                ui.label(muted("Plain"));
                for mutation in &mutations {
                    link(ui, cx, mutation);
                }
                ui.end_row();
                for enemy in &enemies {
                    link(ui, cx, enemy);
                    cell(ui, enemy, None, shown);
                    for mutation in &mutations {
                        cell(ui, enemy, Some(mutation), shown);
                    }
                    ui.end_row();
                }
            });
        });
    });
}

fn link(ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>) {
    let Some((section, id)) = entry.path.section().zip(entry.path.field()) else { return };
    let item = entry_item(entry, section, id, ());
    let color = if section == Section::Mutations { item.color } else { palette().text };
    if ui.add(egui::Label::new(RichText::new(item.label).color(color)).extend().sense(egui::Sense::click())).clicked() {
        cx.requests.push(Request::Show(entry.path.clone()));
    }
}

fn cell(ui: &mut Ui, enemy: &Site<'_>, mutation: Option<&Site<'_>>, shown: &Site<'_>) {
    let figures = figures(enemy, mutation).filter(|_| mutation.is_none_or(|mutation| may_carry(enemy, mutation)));
    let is_shown = mutation.is_some_and(|mutation| mutation.path == shown.path);
    let plain = self::figures(enemy, None).unwrap_or_default();
    let mut job = LayoutJob::default();
    for line in figures.as_deref().unwrap_or("–").split_inclusive('\n') {
        let is_changed = figures.is_some() && plain.lines().all(|usual| usual != line.trim_end());
        let color = match (is_shown, is_changed) {
            (true, true) => palette().value.ink,
            (false, true) => palette().text,
            (_, false) => palette().muted,
        };
        job.append(line, 0.0, TextFormat::simple(theme::regular(theme::BODY), color));
    }
    let names =
        mutation.into_iter().chain([enemy]).map(|site| entry_name(site.json(), site.path.field().unwrap_or_default()));
    let name =
        format!("{}: {}", names.collect::<Vec<_>>().join(" "), figures.as_deref().unwrap_or("its filter forbids this"));
    let response = ui.add(egui::Label::new(job).extend());
    finish(ui, response, egui::Role::Cell, &name).on_hover_text(name);
}
