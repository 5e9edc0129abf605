//! The list of a section's entries, to the left of the page.

use std::sync::Arc;

use egui::{Key, Modifiers, Popup, ScrollArea, Ui};
use roguewright_engine::Problem;
use roguewright_engine::internal::analysis::{Site, entry_name, whole_entry};
use roguewright_engine::internal::declare::{Record, Shape};
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_ui::controls::{Button, CAPTION_HEIGHT, ListItem, caption};

use super::context::EditContext;
use super::listing::{Listing, Standing};
use super::selection::ENTRY_COMMANDS;
use crate::commands::{self, Command};
use crate::requests::Request;
use crate::widgets::dropdown::entry_item;
use crate::widgets::problems;

enum Line {
    Heading(String),
    Entry(Arc<str>),
}

impl Line {
    fn id(&self) -> Option<&Arc<str>> {
        if let Self::Entry(id) = self { Some(id) } else { None }
    }
}

/// Cards are listed by hero, each group under a line of its own.
fn lines(site: &Site<'_>, section: &Record, ids: &[Arc<str>], is_grouped: bool) -> Vec<Line> {
    let heroes = site.root.section(Section::Heroes).and_then(Json::as_object).filter(|_| is_grouped);
    let hero = |id: &str| heroes?.get_full(whole_entry(site.json(), site.json().get(id)?).text("hero")?);
    let mut entries: Vec<_> = ids.iter().map(|id| (hero(id), id)).collect();
    entries.sort_by_key(|(hero, _)| hero.map_or(usize::MAX, |(place, ..)| place));
    let groups: Vec<_> = entries.chunk_by(|a, b| a.0.map(|hero| hero.0) == b.0.map(|hero| hero.0)).collect();
    let rest = if groups.len() > 1 { "Anyone" } else { &section.plural };
    let lines = groups.iter().flat_map(|members| {
        let title = members[0].0.map_or_else(|| rest.into(), |(_, id, hero)| entry_name(hero, id));
        let entries = members.iter().map(|(_, id)| Line::Entry(Arc::clone(id)));
        [Line::Heading(format!("{title} · {}", members.len()))].into_iter().chain(entries)
    });
    lines.collect()
}

pub fn new_entry_button(ui: &mut Ui, cx: &mut EditContext<'_>, section: &Record) {
    if ui.add(Button::icon("plus", &format!("New {}", section.label.to_lowercase()))).clicked() {
        cx.requests.push(Request::Run(Command::NewEntry));
    }
}

#[derive(Default)]
pub struct EntryList {
    /// Made again whenever the listing changes.
    lines: Vec<Line>,
}

impl EntryList {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, listing: &mut Listing, site: &Site<'_>, page: &Path) {
        let Shape::Section(section) = &site.shape else { return };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            listing.filter_controls(ui, site, ui.available_width() - 94.0);
            if ui.add(Button::icon("table-2", "Show as a table").quiet()).clicked() {
                cx.requests.push(Request::Run(Command::Table));
            }
            new_entry_button(ui, cx, section);
        });

        listing.criteria(ui, site);
        if listing.refresh(site, cx.project) {
            let is_grouped = site.path.section() == Some(Section::Cards) && !listing.filter.is_searching();
            self.lines = lines(site, section, &listing.ids, is_grouped);
        }
        if !listing.picked.is_empty()
            && ui.memory(|memory| memory.focused().is_none())
            && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::A))
        {
            listing.pick_all();
        }

        let lines = &self.lines;
        if lines.is_empty() && site.value.is_some() {
            caption(ui, "Nothing matches");
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut area = ScrollArea::vertical().id_salt(&section.id).auto_shrink(false);
        let last_seen = ui.data(|data| data.get_temp::<(Path, std::ops::Range<usize>)>(ui.scope_id()));
        let unseen = last_seen.filter(|(last, _)| last != page).and_then(|(_, visible)| {
            let shown = lines.iter().position(|line| line.id().map(|id| &**id) == page.field_at(1));
            shown.filter(|index| !visible.contains(index))
        });
        if let Some(index) = unseen {
            area = area.vertical_scroll_offset(
                (index as f32 * (ListItem::HEIGHT + 2.0) - ui.available_height() / 2.0).max(0.0),
            );
        }
        let list_id = ui.scope_id();
        let worst = problems::worst_under(cx.project.problems(), &site.path);
        area.show_rows(ui, ListItem::HEIGHT, lines.len(), |ui, visible| {
            ui.data_mut(|data| data.insert_temp(list_id, (page.clone(), visible.clone())));
            for line in &lines[visible] {
                match line {
                    Line::Entry(id) => self.list_entry(ui, cx, listing, site, (id, worst.get(&**id).copied()), page),
                    Line::Heading(title) => {
                        caption(ui, title);
                        ui.add_space(ListItem::HEIGHT - CAPTION_HEIGHT);
                    }
                }
            }
        });
    }

    fn list_entry(
        &self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        listing: &mut Listing,
        section: &Site<'_>,
        (id, worst): (&Arc<str>, Option<&Problem>),
        page: &Path,
    ) {
        let Some((entry, name)) = section.child(&id.into()).zip(section.path.section()) else { return };
        let item = entry_item(section, name, id, ());
        let standing = Standing::of(section.root, &entry.path);
        let figure = match standing {
            Some(Standing::New) => "New".into(),
            Some(Standing::Changed) => "Changed".into(),
            _ => figure(entry.json()),
        };
        let selected = if listing.picked.is_empty() { entry.path == *page } else { listing.picked.contains(id) };
        let response = ui.add(ListItem {
            icon_color: item.color,
            mark: problems::mark(worst),
            selected,
            is_muted: entry.json().flag("draft") || standing == Some(Standing::Beneath),
            ..ListItem::new(&item.icon, &item.label).detail(&figure)
        });
        let modifiers = ui.input(|input| input.modifiers);
        let order = || self.lines.iter().filter_map(Line::id);
        if response.clicked() && (modifiers.command || modifiers.shift) {
            if listing.picked.is_empty()
                && let Some(shown) = page.field_at(1)
            {
                listing.pick(&shown.into(), Modifiers::NONE, order());
            }
            listing.pick(id, modifiers, order());
            ui.ctx().request_repaint();
        } else if response.clicked() || response.secondary_clicked() && !selected {
            cx.requests.push(Request::Show(entry.path));
        }
        let command = Popup::context_menu(&response).width(290.0).show(|ui| commands::menu(ui, &ENTRY_COMMANDS));
        cx.requests.extend(command.and_then(|shown| shown.inner).map(Request::Run));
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
