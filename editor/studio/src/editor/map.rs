//! A map rule's map: redrawn at each edit, stepped through seeds, or drawn by hand.

use std::sync::Arc;

use crate::widgets::map::{self, Grid, Mode};
use egui::{Align, Layout, Role, ScrollArea, Sense, Stroke, Ui};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::internal::levels::{Impossible, blueprint};
use roguewright_engine::view::MapView;
use roguewright_ui::controls::{self, Button, ListItem, caption, finish, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::palette;

use super::context::EditContext;
use super::generated::{Generated, PictureKey, Seed};
use crate::project::{Change, Edit};
use crate::requests::Request;
use crate::widgets::dropdown::{brush_menu, entry_item};

#[derive(Default)]
pub struct MapPainter {
    /// The place that a new stop gets.
    brush: Option<String>,
    sample: Generated<MapSample>,
}

/// What a map rule gave. Both fields are `None` while the rule has errors, and an unfinished drawing has both.
#[derive(Default)]
struct MapSample {
    map: Option<MapView>,
    fault: Option<Impossible>,
}

fn is_drawn(rule: &Site<'_>) -> bool {
    rule.json().text("generator") == Some("drawn")
}

/// A stop's floor and column, as they are written.
fn spot_of(stop: &Json) -> (u32, u32) {
    let read = |field| {
        stop.get(field)
            .and_then(Json::as_number)
            .and_then(|number| u32::try_from(number.floor()).ok())
            .unwrap_or_default()
    };
    (read("floor"), read("column"))
}

fn number(value: u32) -> Json {
    i64::from(value).into()
}

impl MapPainter {
    fn current_sample(&mut self, ui: &Ui, cx: &EditContext<'_>, seed: Seed, rule: &Site<'_>) -> Option<Arc<MapSample>> {
        let key = PictureKey::new(ui, cx, &rule.path, seed);
        let seed = key.seed;
        self.sample.of(ui, key, || {
            let blueprint = blueprint(rule);
            move || {
                blueprint.map_or_else(MapSample::default, |rule| match rule.sample(seed.into()) {
                    Ok(map) => MapSample { map: Some(map), fault: None },
                    Err(fault) => MapSample { map: rule.drawing(), fault: Some(fault) },
                })
            }
        })
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, seed: &mut Seed, rule: &Site<'_>) {
        ui.horizontal(|ui| {
            self.sample.show_progress(ui);
            if is_drawn(rule) { self.brush(ui, cx, rule) } else { seed.show(ui) }
        });
        let Some(sample) = self.current_sample(ui, cx, *seed, rule) else { return ui.take_available_space() };
        let complaint = sample
            .fault
            .as_ref()
            .map(|fault| &*fault.reason)
            .or(sample.map.is_none().then_some("Mend the errors below to see the map."));
        if let Some(complaint) = complaint {
            ui.horizontal_wrapped(|ui| {
                controls::icon(ui, "triangle-alert", palette().warning.ink);
                ui.colored_label(palette().warning.ink, complaint);
            });
        }
        ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| match &sample.map {
            Some(view) if is_drawn(rule) => self.drawing(ui, cx, rule, view),
            Some(view) => {
                let grid = Grid::fitting(ui, view);
                map::show(ui, grid, view, Mode::Shown);
            }
            None => {}
        });
    }

    /// The row of the selected stop, and what is written there.
    fn selected_stop<'s>(&self, cx: &EditContext<'_>, rule: &'s Site<'_>) -> Option<(usize, &'s Json)> {
        let row = cx.selection.row().filter(|row| row.parent() == rule.path.join("stops"))?.index()?;
        Some((row, rule.json().get("stops")?.items().get(row)?))
    }

    fn brush(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, rule: &Site<'_>) {
        let Some(brush) = brush_menu(ui, rule, Section::Places, "Draw with", &mut self.brush) else { return };
        let selected = self.selected_stop(cx, rule);
        if let Some((row, _)) = selected {
            let path = rule.path.join("stops").join(row);
            if ui.add(Button::icon("paintbrush", &format!("Make the stop {}", brush.label))).clicked() {
                cx.edit("change a stop", Change::Set(path.join("place"), Some((*brush.value).into())));
            }
            if ui.add(Button::icon("trash-2", "Remove the stop")).clicked() {
                cx.requests.extend(removal(rule, row).map(Request::Edit));
            }
        }
        let hint = if selected.is_some() {
            "Click on the next floor to join, part or add."
        } else {
            "Click a spot to add a stop, or a stop to select it."
        };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(egui::Label::new(muted(hint).small()).truncate())
        });
    }

    fn drawing(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, rule: &Site<'_>, view: &MapView) {
        let stops = rule.json().get("stops").map_or(&[][..], Json::items);
        let row_at = |spot| stops.iter().position(|stop| spot_of(stop) == spot);
        let spots: Vec<_> = view.stops.iter().map(|stop| (stop.floor, stop.column / 2 + 1)).collect();
        // There is always an empty floor and an empty column to grow into.
        let floors = (spots.iter().map(|spot| spot.0).max().unwrap_or_default() + 1).clamp(6, 64);
        let columns = (spots.iter().map(|spot| spot.1).max().unwrap_or_default() + 1).clamp(3, 8);
        let grid = Grid::allocate(ui, floors, 2 * (columns - 1));
        let selected = self.selected_stop(cx, rule);
        let mut clicked = None;
        for (floor, column) in (1..=floors)
            .flat_map(|floor| (1..=columns).map(move |column| (floor, column)))
            .filter(|spot| !spots.contains(spot))
        {
            let response =
                ui.interact(grid.spot(floor, 2 * (column - 1)), ui.scope_id().with((floor, column)), Sense::click());
            let color = if response.hovered() { palette().accent } else { palette().strong_line };
            ui.painter().circle_stroke(response.rect.center(), grid.radius * 0.7, Stroke::new(1.0, color));
            paint::icon(ui.painter(), response.rect.center(), "plus", grid.radius * 0.7, color);
            if finish(ui, response, Role::Button, &format!("Add a stop on floor {floor}, column {column}")).clicked() {
                clicked = Some((floor, column));
            }
        }
        let shown = spots.iter().position(|spot| selected.is_some_and(|(_, stop)| spot_of(stop) == *spot));
        let Some((floor, column)) =
            map::show(ui, grid, view, Mode::Edited(shown)).map(|index| spots[index]).or(clicked)
        else {
            return;
        };
        let list = rule.path.join("stops");
        let row = row_at((floor, column));
        let mut changes = Vec::new();
        if let Some((from, stop)) = selected.filter(|(_, stop)| spot_of(stop).0 + 1 == floor) {
            let joins = row.is_none() || !leads_to(stop, column);
            changes.push(path_change(&list.join(from), stop, column, joins));
        }
        if row.is_none()
            && let Some(place) = self.brush.as_deref()
        {
            let stop = Json::object([("place", place.into()), ("floor", number(floor)), ("column", number(column))]);
            changes.push(Change::Insert(list.join(stops.len()), stop));
        }
        let is_deselected = row.is_some() && row == selected.map(|(row, _)| row);
        cx.selection.set((!is_deselected).then(|| list.join(row.unwrap_or(stops.len()))));
        cx.requests.push(Request::Edit(Edit::new(if row.is_none() { "add a stop" } else { "change a path" }, changes)));
    }

    /// The least and the most that any route has of each place.
    pub fn routes(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, seed: Seed, rule: &Site<'_>) {
        let sample = self.current_sample(ui, cx, seed, rule);
        let Some(MapSample { map: Some(view), fault: None }) = sample.as_deref() else { return };
        caption(
            ui,
            &match view.route_count() {
                1 => "The one route has".into(),
                count => format!("Each of {count} routes has"),
            },
        );
        ui.spacing_mut().item_spacing.y = 0.0;
        for figures in view.route_figures() {
            let range = if figures.least == figures.most {
                figures.most.to_string()
            } else {
                format!("{} to {}", figures.least, figures.most)
            };
            let stop = figures.like.map(|stop| &view.stops[stop]);
            let place = stop.map(|stop| Path::parse(&stop.place));
            let item = place.as_ref().and_then(|place| Some(entry_item(rule, Section::Places, place.field()?, ())));
            let line = item.as_ref().map_or(ListItem::new("gauge", "Difficulty"), |item| ListItem {
                icon_color: item.color,
                ..ListItem::new(&item.icon, &item.label)
            });

            if ui.add(ListItem { role: Role::Link, ..line.detail(&range) }).clicked() {
                cx.requests.extend(place.map(Request::Show));
            }
        }
    }
}

fn leads_to(stop: &Json, column: u32) -> bool {
    stop.get("to").is_some_and(|to| to.items().contains(&number(column)))
}

/// Joins a stop to a column of the next floor, or parts it from that.
fn path_change(path: &Path, stop: &Json, column: u32, joins: bool) -> Change {
    let others = stop.get("to").map_or(&[][..], Json::items).iter().filter(|other| **other != number(column)).cloned();
    let mut to: Vec<_> = others.chain(joins.then(|| number(column))).collect();
    to.sort_by_key(Json::as_number);
    Change::Set(path.join("to"), Some(Json::array(to)))
}

/// Takes a stop away, with the paths that lead to it.
fn removal(rule: &Site<'_>, row: usize) -> Option<Edit> {
    let list = rule.path.join("stops");
    let stops = rule.json().get("stops")?.items();
    let (floor, column) = spot_of(stops.get(row)?);
    let before = stops.iter().enumerate().filter(|(_, stop)| spot_of(stop).0 + 1 == floor && leads_to(stop, column));
    let partings = before.map(|(index, stop)| path_change(&list.join(index), stop, column, false));
    Some(Edit::new("remove a stop", partings.chain([Change::Set(list.join(row), None)])).showing(rule.path.clone()))
}
