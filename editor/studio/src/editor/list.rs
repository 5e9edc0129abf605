//! The entries of a section.

use egui::{Margin, ScrollArea, TextEdit, Ui};
use roguewright_engine::internal::{Json, Path, Shape, Site, entry_name};
use roguewright_player::controls::{Button, CAPTION_HEIGHT, ListItem, caption};

use super::Editor;
use super::dropdown::entry_item;
use crate::commands::Command;
use crate::search::rank;
use crate::shell::problems;
use crate::workspace::Request;

enum Line<'a> {
    Heading(String),
    Entry(&'a str, &'a Json),
}

impl Editor<'_> {
    pub(super) fn list(&mut self, ui: &mut Ui, site: &Site<'_>, page: &Path) {
        let Shape::Section(section) = &site.shape else { return };
        ui.horizontal(|ui| {
            let filter =
                TextEdit::singleline(&mut self.state.filter).hint_text("Filter").margin(Margin::symmetric(10, 5));
            ui.add(filter.desired_width(ui.available_width() - 44.0)).accessible_name("Filter");
            if ui.add(Button::icon("plus", &format!("New {}", section.label.to_lowercase()))).clicked() {
                self.state.filter.clear();
                self.requests.push(Request::Run(Command::NewEntry));
            }
        });
        let entries: Vec<_> = site.json().fields().map(|(id, entry)| (id, entry, entry_name(entry, id))).collect();
        let entries = rank(&self.state.filter, entries, |(id, _, name)| (name, id));
        // Cards are listed by hero, each group under a line of its own.
        let heroes: Vec<_> = site.root.get("heroes").into_iter().flat_map(Json::fields).collect();
        let group = |entry: &Json| {
            heroes
                .iter()
                .position(|(id, _)| entry.text("hero") == Some(id))
                .filter(|_| section.id == "cards" && self.state.filter.is_empty())
        };
        let mut entries = entries;
        entries.sort_by_key(|(_, entry, _)| group(entry).unwrap_or(usize::MAX));
        let groups: Vec<_> = entries.chunk_by(|a, b| group(a.1) == group(b.1)).collect();
        let lines = groups.iter().flat_map(|members| {
            let title = group(members[0].1)
                .map_or(if groups.len() > 1 { "Anyone".into() } else { section.plural.clone() }, |hero| {
                    entry_name(heroes[hero].1, heroes[hero].0)
                });
            [Line::Heading(format!("{title} · {}", members.len()))]
                .into_iter()
                .chain(members.iter().map(|(id, entry, _)| Line::Entry(id, entry)))
        });
        let entries: Vec<_> = lines.collect();
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut area = ScrollArea::vertical().id_salt(&section.id).auto_shrink(false);
        let shown = entries.iter().position(|line| matches!(line, Line::Entry(id, _) if page.field_at(1) == Some(id)));
        let last_seen = ui.data(|data| data.get_temp::<(Path, std::ops::Range<usize>)>(ui.scope_id()));
        if let Some(index) =
            shown.filter(|index| last_seen.is_some_and(|(last, visible)| last != *page && !visible.contains(index)))
        {
            area = area.vertical_scroll_offset(
                (index as f32 * (ListItem::HEIGHT + 2.0) - ui.available_height() / 2.0).max(0.0),
            );
        }
        let list_id = ui.scope_id();
        area.show_rows(ui, ListItem::HEIGHT, entries.len(), |ui, visible| {
            ui.data_mut(|data| data.insert_temp(list_id, (page.clone(), visible.clone())));
            for line in &entries[visible] {
                let (id, entry) = match line {
                    Line::Entry(id, entry) => (id, entry),
                    Line::Heading(title) => {
                        caption(ui, title);
                        ui.add_space(ListItem::HEIGHT - CAPTION_HEIGHT);
                        continue;
                    }
                };
                let item = entry_item(site, &section.id, id, site.path.join(*id));
                let mark = problems::mark(
                    self.project.problems().iter().filter(|problem| problem.path.starts_with(&item.value)),
                );
                let figure = figure(site.child(&(*id).into()).as_ref().map_or(entry, Site::json));
                let line = ListItem {
                    icon_color: item.color,
                    mark,
                    selected: item.value == *page,
                    ..ListItem::new(&item.icon, &item.label).detail(&figure)
                };
                if ui.add(line).clicked() {
                    self.requests.push(Request::Show(item.value));
                }
            }
        });
    }
}

/// The one number that tells entries apart at a glance.
fn figure(entry: &Json) -> String {
    let cost = entry.get("cost").and_then(|cost| cost.fields().next()).map(|(_, amount)| amount);
    match cost.or(entry.get("health")).or(entry.get("value")) {
        _ if entry.flag("draft") => "Draft".into(),
        Some(Json::Number(number)) => number.to_string(),
        Some(node) if node.kind() == Some("x") => "X".into(),
        Some(node) => node
            .get("from")
            .zip(node.get("to"))
            .and_then(|(from, to)| Some(format!("{}–{}", from.as_number()?, to.as_number()?)))
            .unwrap_or_default(),
        None => String::new(),
    }
}
