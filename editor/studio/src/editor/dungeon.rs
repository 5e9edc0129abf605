//! A map rule's dungeon: grown afresh at each edit, with its locks, keys and the solver's route, or drawn by hand.

use std::sync::Arc;

use crate::widgets::dungeon::{self, Cells};
use egui::{Align, Layout, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::view::{Compass, DungeonPlan, Square};
use roguewright_ui::controls::{self, Button, ListItem, caption, finish, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::palette;

use super::context::EditContext;
use super::generated::{Generated, PictureKey, Seed};
use super::room::{side_name, side_of, square_fields, square_of};
use crate::project::{Change, Edit};
use crate::requests::Request;
use crate::widgets::dropdown::{brush_menu, entry_item};

const HIGHEST_CELL: f32 = 104.0;
/// The places across and down of a drawing that has no room yet, and the most that any has.
const EMPTY_DRAWING: [i32; 2] = [7, 5];
const LARGEST_DRAWING: i32 = 32;

#[derive(Default)]
pub struct DungeonPainter {
    /// The room that a new chamber gets.
    brush: Option<String>,
    /// `None` while the game has errors.
    plan: Generated<Option<DungeonPlan>>,
}

pub fn is_dungeon(rule: &Site<'_>) -> bool {
    roguewright_engine::internal::levels::makes_rooms(rule.json()) && super::cave::shown_by(rule).is_none()
}

fn rows<'a>(rule: &'a Site<'_>, list: &str) -> &'a [Json] {
    rule.json().get(list).map_or(&[], Json::items)
}

/// The two rooms that a row of the list of doors joins.
fn ends(door: &Json) -> [Square; 2] {
    [square_of(door), square_of(door).beside(side_of(door))]
}

fn new_door(from: Square, side: Compass) -> Json {
    Json::object(
        square_fields(from)
            .into_iter()
            .chain((side != Compass::default()).then(|| ("side", (*side_name(side)).into()))),
    )
}

/// The corners of what is on show: the rooms and, in a drawing, the places around them where another can be added.
fn corners(plan: &DungeonPlan, is_drawn: bool) -> [Square; 2] {
    let all = || plan.view.chambers.iter().map(|chamber| chamber.at);
    let corner = |pick: fn(i32, i32) -> i32| all().reduce(|a, b| Square::at(pick(a.x, b.x), pick(a.y, b.y)));
    let Some((low, high)) = corner(i32::min).zip(corner(i32::max)) else {
        return [Square::at(0, 0), Square::at(EMPTY_DRAWING[0] - 1, EMPTY_DRAWING[1] - 1)];
    };
    let moved = |at: Square, by: i32| {
        let [x, y] = [at.x, at.y].map(|place| (place + by).clamp(0, LARGEST_DRAWING - 1));
        Square::at(x, y)
    };
    if is_drawn { [moved(low, -1), moved(high, 1)] } else { [low, high] }
}

impl DungeonPainter {
    fn dungeon_plan(
        &mut self,
        ui: &Ui,
        cx: &EditContext<'_>,
        seed: Seed,
        rule: &Site<'_>,
    ) -> Option<Arc<Option<DungeonPlan>>> {
        let key = PictureKey::new(ui, cx, &rule.path, seed);
        self.plan.of(ui, key.clone(), || {
            let compile = cx.project.rough_compiler();
            move || compile()?.plan_dungeon(key.entry.field()?, key.seed.into())
        })
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, seed: &mut Seed, rule: &Site<'_>) {
        let is_drawn = rule.json().text("generator") == Some("drawn_dungeon");
        ui.horizontal(|ui| if is_drawn { self.room_brush(ui, cx, rule) } else { seed.show(ui) });
        let made = self.dungeon_plan(ui, cx, *seed, rule);
        let plan = made.as_deref().and_then(Option::as_ref);
        let (icon, color, verdict) = match plan.map(|plan| &plan.fault) {
            _ if made.is_none() => ("", palette().muted, ""),
            Some(None) => {
                ("circle-check", palette().value.ink, "It can be finished. The dashed line is the solver's route.")
            }
            Some(Some(fault)) => ("triangle-alert", palette().warning.ink, &*fault.reason),
            None => ("triangle-alert", palette().warning.ink, "Mend the game's errors to see the dungeon."),
        };
        ui.horizontal(|ui| {
            self.plan.show_progress(ui);
            controls::icon(ui, icon, color);
            ui.add(egui::Label::new(egui::RichText::new(verdict).color(color)).truncate());
        });
        let (area, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        if let Some(plan) = plan {
            let corners = corners(plan, is_drawn);
            let view = Cells::fitting(area, corners, HIGHEST_CELL);
            self.chambers(ui, cx, rule, plan, view, is_drawn);
            if is_drawn {
                self.free_places(ui, cx, rule, view, corners);
            }
        }
    }

    fn selected_row(&self, cx: &EditContext<'_>, rule: &Site<'_>, list: &str) -> Option<usize> {
        cx.selection
            .row()
            .filter(|row| row.parent() == rule.path.join(list))?
            .index()
            .filter(|row| *row < rows(rule, list).len())
    }

    fn chambers(
        &mut self,
        ui: &Ui,
        cx: &mut EditContext<'_>,
        rule: &Site<'_>,
        plan: &DungeonPlan,
        view: Cells,
        is_drawn: bool,
    ) {
        let chambers = &plan.view.chambers;
        // Going and coming back keep to their own sides, as on a road.
        for leg in plan.route.windows(2).map(|pair| [0, 1].map(|end| view.rect(chambers[pair[end]].at).center())) {
            let aside = (leg[1] - leg[0]).normalized().rot90() * view.unit() * -0.22;
            ui.painter().extend(Shape::dashed_line(
                &leg.map(|end| end + aside),
                Stroke::new(2.0, palette().value.ink),
                5.0,
                3.0,
            ));
        }
        dungeon::paint(ui.painter(), view, &plan.view, self.selected_row(cx, rule, "chambers").filter(|_| is_drawn));
        for (index, chamber, room) in
            chambers.iter().enumerate().filter_map(|(index, chamber)| Some((index, chamber, chamber.room.as_ref()?)))
        {
            let rect = view.chamber(chamber.at);
            if index == 0 {
                paint::icon(ui.painter(), rect.min + Vec2::splat(10.0), "flag", 12.0, palette().value.ink);
            }
            let held = chamber.treasures.iter().map(|thing| format!("\n{}", thing.name)).collect::<String>();
            let response = ui.interact(rect, ui.scope_id().with(("chamber", index)), Sense::click());
            if finish(ui, response, Role::Button, &format!("{} at {} {}", room.name, chamber.at.x, chamber.at.y))
                .on_hover_text(room.name.clone() + &held)
                .clicked()
            {
                if is_drawn {
                    // The picture may be of an earlier version, with its rooms in other rows.
                    let row = rows(rule, "chambers").iter().position(|row| square_of(row) == chamber.at);
                    cx.selection.set(row.map(|row| rule.path.join("chambers").join(row)));
                } else {
                    cx.requests.push(Request::Show(Path::parse(&room.entry)));
                }
            }
        }
    }

    /// The places where a room can be added, and the walls where a door can be.
    fn free_places(
        &mut self,
        ui: &Ui,
        cx: &mut EditContext<'_>,
        rule: &Site<'_>,
        view: Cells,
        [low, high]: [Square; 2],
    ) {
        let taken: Vec<_> = rows(rule, "chambers").iter().map(square_of).collect();
        for at in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Square::at(x, y))) {
            if !taken.contains(&at) {
                let response = ui.interact(
                    view.rect(at).shrink(view.unit() * 0.2),
                    ui.scope_id().with((at.x, at.y)),
                    Sense::click(),
                );
                let color = if response.hovered() { palette().accent } else { palette().line };
                ui.painter().rect_stroke(response.rect, 6, Stroke::new(1.0, color), StrokeKind::Inside);
                paint::icon(ui.painter(), response.rect.center(), "plus", 14.0, color);
                if finish(ui, response, Role::Button, &format!("Add a room at {} {}", at.x, at.y)).clicked() {
                    self.add_chamber(cx, rule, at, &taken);
                }
                continue;
            }
            for side in [Compass::East, Compass::South].into_iter().filter(|side| taken.contains(&at.beside(*side))) {
                let rect = Rect::from_center_size(
                    view.rect(at).center().lerp(view.rect(at.beside(side)).center(), 0.5),
                    Vec2::splat(view.unit() * 0.34),
                );
                let response = ui.interact(rect, ui.scope_id().with((at.x, at.y, side as u8)), Sense::click());
                if response.hovered() {
                    ui.painter().circle_stroke(rect.center(), rect.width() / 2.0, Stroke::new(1.5, palette().accent));
                }
                let help = "Click to go round: closed, locked, open, hidden, no door.";
                if finish(ui, response, Role::Button, &format!("The {} door of {} {}", side_name(side), at.x, at.y))
                    .on_hover_text(help)
                    .clicked()
                {
                    self.next_door(cx, rule, at, side);
                }
            }
        }
    }

    /// Adds a chamber with a door to the selected chamber if that is a neighbour, and otherwise to any neighbour.
    fn add_chamber(&mut self, cx: &mut EditContext<'_>, rule: &Site<'_>, at: Square, taken: &[Square]) {
        let Some(room) = self.brush.as_deref() else { return };
        let row = rule.path.join("chambers").join(taken.len());
        let chamber =
            Change::Insert(row.clone(), Json::object([("room", room.into())].into_iter().chain(square_fields(at))));
        let neighbours =
            self.selected_row(cx, rule, "chambers").map(|row| &taken[row]).into_iter().chain(taken.iter().rev());
        let side =
            neighbours.filter_map(|other| Compass::ALL.into_iter().find(|side| at.beside(*side) == *other)).next();
        let door = side
            .map(|side| Change::Insert(rule.path.join("doors").join(rows(rule, "doors").len()), new_door(at, side)));
        cx.requests.push(Request::Edit(Edit::new("add a room", [chamber].into_iter().chain(door))));
        cx.selection.set(Some(row));
    }

    fn next_door(&mut self, cx: &mut EditContext<'_>, rule: &Site<'_>, at: Square, side: Compass) {
        let doors = rows(rule, "doors");
        let row = doors.iter().position(|door| ends(door).contains(&at) && ends(door).contains(&at.beside(side)));
        let path = rule.path.join("doors").join(row.unwrap_or(doors.len()));
        let items = || {
            rule.root.section(Section::Items).into_iter().flat_map(Json::fields).filter(|(_, item)| !item.flag("draft"))
        };
        let key = items()
            .find(|(_, item)| item.text("usable") == Some("key"))
            .or(items().next())
            .map(|(id, _)| Json::String(id.clone()));
        let set = |state: &str, key| {
            vec![Change::Set(path.join("state"), Some(state.into())), Change::Set(path.join("key"), key)]
        };
        let changes = match row.map(|row| doors[row].text("state").unwrap_or("closed")) {
            None => vec![Change::Insert(path.clone(), new_door(at, side))],
            Some("closed") if key.is_some() => set("locked", key),
            Some("closed" | "locked") => set("open", None),
            Some("open") => set("hidden", None),
            Some(_) => vec![Change::Set(path.clone(), None)],
        };
        cx.requests.push(Request::Edit(Edit::new("change a door", changes).showing(path)));
    }

    fn room_brush(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, rule: &Site<'_>) {
        let Some(brush) = brush_menu(ui, rule, Section::Rooms, "Draw with", &mut self.brush) else { return };
        if let Some(row) = self.selected_row(cx, rule, "chambers") {
            let path = rule.path.join("chambers").join(row);
            let at = square_of(&rows(rule, "chambers")[row]);
            if ui.add(Button::icon("paintbrush", &format!("Make the room {}", brush.label))).clicked() {
                cx.edit("change a room", Change::Set(path.join("room"), Some((*brush.value).into())));
            }
            if ui.add(Button::icon("trash-2", "Remove the room")).clicked() {
                let doors = rows(rule, "doors").iter().enumerate().rev().filter(|(_, door)| ends(door).contains(&at));
                let paths = doors.map(|(row, _)| rule.path.join("doors").join(row)).chain([path]);
                cx.requests.push(Request::Edit(
                    Edit::new("remove a room", paths.map(|path| Change::Set(path, None))).showing(rule.path.clone()),
                ));
            }
        }
        let hint = muted("Click a place to add a room, or a door to change it.").small();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(egui::Label::new(hint).truncate()));
    }

    /// The rooms of the solver's route, in the order that it first comes to them.
    pub fn solution(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, seed: Seed, rule: &Site<'_>) {
        if !is_dungeon(rule) {
            return;
        }
        let made = self.dungeon_plan(ui, cx, seed, rule).unwrap_or_default();
        let Some(plan) = Option::as_ref(&made).filter(|plan| !plan.route.is_empty()) else { return };
        caption(ui, &format!("The route passes {}", roguewright_lab::counted(plan.route.len() as u64 - 1, "door")));
        ui.spacing_mut().item_spacing.y = 0.0;
        let firsts = plan
            .route
            .iter()
            .enumerate()
            .filter(|(step, room)| !plan.route[..*step].contains(room))
            .map(|(_, room)| &plan.view.chambers[*room]);
        for (chamber, room) in firsts.filter_map(|chamber| Some((chamber, Path::parse(&chamber.room.as_ref()?.entry))))
        {
            let item = entry_item(rule, Section::Rooms, room.field().unwrap_or_default(), ());
            let line = ListItem::new(&item.icon, &item.label)
                .detail(chamber.treasures.first().map_or("", |thing| &thing.name));
            if ui.add(ListItem { role: Role::Link, icon_color: item.color, ..line }).clicked() {
                cx.requests.push(Request::Show(room));
            }
        }
    }
}
