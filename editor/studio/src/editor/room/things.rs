//! What is placed in a room: where each thing is, how it is drawn, and the edits that place and move it.

use egui::{Align2, Painter, Shape, Stroke, Vec2};
use roguewright_engine::internal::analysis::{Site, text, whole_entry};
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::internal::skin::ViewEntry;
use roguewright_engine::view::{Compass, DoorState, Look, Square};
use roguewright_player::room::{self, Projection};
use roguewright_player::sprite::Sprite;
use roguewright_ui::theme::{self, palette};

use crate::project::Change;

/// A kind of thing that is placed in a room. The room lists them in a field named after their section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub section: Section,
    /// The field of a row that says which entry it is.
    pub field: &'static str,
    pub icon: &'static str,
}

pub const KINDS: [Kind; 4] = [
    Kind { section: Section::Enemies, field: "enemy", icon: "skull" },
    Kind { section: Section::Items, field: "item", icon: "flask-conical" },
    Kind { section: Section::Weapons, field: "weapon", icon: "wand" },
    Kind { section: Section::Relics, field: "relic", icon: "gem" },
];

fn whole(row: &Json, field: &str) -> Option<i32> {
    Some(row.get(field)?.as_number()?.floor().clamp(0, 4096) as i32)
}

pub fn square_of(row: &Json) -> Square {
    Square::at(whole(row, "x").unwrap_or_default(), whole(row, "y").unwrap_or_default())
}

pub fn square_fields(at: Square) -> [(&'static str, Json); 2] {
    [("x", i64::from(at.x).into()), ("y", i64::from(at.y).into())]
}

/// Cells from one corner to the other, both included.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub low: Square,
    pub high: Square,
}

impl Area {
    pub fn between(a: Square, b: Square) -> Self {
        Self { low: Square::at(a.x.min(b.x), a.y.min(b.y)), high: Square::at(a.x.max(b.x), a.y.max(b.y)) }
    }

    pub fn cells(self) -> impl Iterator<Item = Square> {
        (self.low.y..=self.high.y).flat_map(move |y| (self.low.x..=self.high.x).map(move |x| Square { x, y }))
    }

    fn size(self) -> [i32; 2] {
        [self.high.x - self.low.x + 1, self.high.y - self.low.y + 1]
    }

    fn contains(self, at: Square) -> bool {
        (self.low.x..=self.high.x).contains(&at.x) && (self.low.y..=self.high.y).contains(&at.y)
    }

    pub fn outline(self, painter: &Painter, view: Projection, color: egui::Color32) {
        let rect = view.rect(self.low).union(view.rect(self.high)).shrink(1.5);
        painter.extend(Shape::dashed_line(
            &[rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()],
            Stroke::new(1.5, color),
            6.0,
            4.0,
        ));
    }
}

/// A row of one of a room's lists.
pub struct Thing<'a> {
    pub row: Site<'a>,
    pub area: Area,
    /// `None` for a door.
    kind: Option<Kind>,
}

pub fn side_name(side: Compass) -> String {
    format!("{side:?}").to_lowercase()
}

pub fn side_of(door: &Json) -> Compass {
    Compass::ALL.into_iter().find(|side| door.text("side") == Some(&side_name(*side))).unwrap_or_default()
}

/// The cell of a door that is so far along a wall, or in its middle.
fn doorway(side: Compass, along: Option<i32>, [width, height]: [i32; 2]) -> Square {
    let [x, y] = [width, height].map(|length| along.map_or(length / 2, |along| along.min(length - 2).max(1)));
    [Square::at(x, 0), Square::at(width - 1, y), Square::at(x, height - 1), Square::at(0, y)][side as usize]
}

/// Everything in a room. Larger things come first, so that smaller ones are drawn on top.
pub fn all<'a>(room: &Site<'a>, size: [i32; 2]) -> Vec<Thing<'a>> {
    let rows = |list| room.field(list).iter().flat_map(Site::children).collect::<Vec<_>>();
    let placed = KINDS
        .into_iter()
        .flat_map(|kind| rows(kind.section.id()).into_iter().map(move |row| (kind, row)))
        .map(|(kind, row)| {
            let low = square_of(row.json());
            let [width, height] = ["width", "height"].map(|field| whole(row.json(), field).unwrap_or(1).max(1));
            // What a shrunken room has left outside is shown at its edge, where it can be picked up.
            let inside = |x: i32, y: i32| Square::at(x.min(size[0] - 1), y.min(size[1] - 1));
            Thing {
                area: Area { low: inside(low.x, low.y), high: inside(low.x + width - 1, low.y + height - 1) },
                row,
                kind: Some(kind),
            }
        });
    let doors = rows("doors").into_iter().map(|row| {
        let at = doorway(side_of(row.json()), whole(row.json(), "at"), size);
        Thing { area: Area::between(at, at), row, kind: None }
    });
    let mut things: Vec<_> = placed.chain(doors).collect();
    things.sort_by_key(|thing| -thing.area.size().iter().product::<i32>());
    things
}

pub fn on_top<'t, 'a>(things: &'t [Thing<'a>], at: Square) -> Option<&'t Thing<'a>> {
    things.iter().rfind(|thing| thing.area.contains(at))
}

impl Thing<'_> {
    pub fn paint(&self, painter: &Painter, view: Projection, shown_with: Option<&ViewEntry>) {
        let row = self.row.json();
        let rect = view.rect(self.area.low).union(view.rect(self.area.high));
        let look = |section, field| {
            let entries = self.row.root.section(section)?;
            Some(Look::of(&whole_entry(entries, entries.get(row.text(field)?)?)))
        };
        let Some(kind) = self.kind else {
            let states = [("locked", DoorState::Locked), ("open", DoorState::Open), ("hidden", DoorState::Hidden)];
            let state = states
                .into_iter()
                .find(|(word, _)| row.text("state") == Some(word))
                .map_or(DoorState::Closed, |(_, state)| state);
            return room::door(painter, rect, shown_with, side_of(row), state, look(Section::Items, "key").as_ref());
        };
        let look = look(kind.section, kind.field).unwrap_or_default();
        let section = format!("/{}", kind.section);
        let sprite = Sprite::of_thing(&look, &section).unwrap_or(room::fighter(&look, &section, row.flag("ally")));
        // A group is drawn in the corner of its area, since the middle is likely to have something else.
        let place = view.rect(self.area.low);
        if self.area.low != self.area.high {
            painter.rect_filled(rect, 0, sprite.ink().gamma_multiply(0.1));
            self.area.outline(painter, view, sprite.ink());
        }
        sprite.paint(painter, place);
        if let Some(count) = self.row.field("count").filter(|count| !count.is_default()) {
            let galley =
                painter.layout_no_wrap(format!("× {}", text::phrase(&count)), theme::bold(12.0), palette().bright);
            let plate = Align2::LEFT_CENTER.anchor_size(place.right_center(), galley.size());
            painter.rect_filled(plate.expand2(Vec2::new(4.0, 1.0)), 4, palette().hole);
            painter.galley(plate.min, galley, palette().bright);
        }
    }

    /// The changes that move the thing by as much as lies between two cells, within a room of this size.
    pub fn moved(&self, from: Square, to: Square, size: [i32; 2]) -> Vec<Change> {
        if self.kind.is_none() {
            let along = if matches!(side_of(self.row.json()), Compass::North | Compass::South) { to.x } else { to.y };
            return vec![Change::Set(self.row.path.join("at"), Some(i64::from(along).into()))];
        }
        let [width, height] = self.area.size();
        let at = Square::at(
            (self.area.low.x + to.x - from.x).min(size[0] - width).max(0),
            (self.area.low.y + to.y - from.y).min(size[1] - height).max(0),
        );
        square_fields(at).map(|(field, value)| Change::Set(self.row.path.join(field), Some(value))).into()
    }
}

fn next_row(room: &Site<'_>, list: &str) -> Path {
    room.path.join(list).join(room.json().get(list).map_or(0, |rows| rows.items().len()))
}

/// The row that places one thing on a cell, or three at random in a larger area.
pub fn place(room: &Site<'_>, kind: Kind, id: &str, area: Area) -> (Path, Change) {
    let [width, height] = area.size();
    let group = [("count", (width * height).min(3)), ("width", width), ("height", height)]
        .into_iter()
        .filter(|(_, value)| *value > 1);
    let fields = [(kind.field, id.into())]
        .into_iter()
        .chain(square_fields(area.low))
        .chain(group.map(|(field, value)| (field, i64::from(value).into())));
    (next_row(room, kind.section.id()), Change::Insert(next_row(room, kind.section.id()), Json::object(fields)))
}

/// The row that has the door of the wall nearest to a cell, and what puts the door there.
pub fn place_door(room: &Site<'_>, at: Square, size: [i32; 2]) -> (Path, Change) {
    let side = Compass::ALL
        .into_iter()
        .min_by_key(|side| [at.y, size[0] - 1 - at.x, size[1] - 1 - at.y, at.x][*side as usize])
        .unwrap_or_default();
    let along = Some(if matches!(side, Compass::North | Compass::South) { at.x } else { at.y })
        .filter(|along| doorway(side, Some(*along), size) != doorway(side, None, size));
    let along = along.map(|along| Json::from(i64::from(along)));
    match room.json().get("doors").and_then(|doors| doors.items().iter().position(|door| side_of(door) == side)) {
        Some(row) => {
            (room.path.join("doors").join(row), Change::Set(room.path.join("doors").join(row).join("at"), along))
        }
        None => {
            let side = (side != Compass::default()).then(|| ("side", (*side_name(side)).into()));
            (
                next_row(room, "doors"),
                Change::Insert(
                    next_row(room, "doors"),
                    Json::object(side.into_iter().chain(along.map(|along| ("at", along)))),
                ),
            )
        }
    }
}

pub fn start(room: &Site<'_>, [width, height]: [i32; 2]) -> Square {
    Square::at(whole(room.json(), "start_x").unwrap_or(width / 2), whole(room.json(), "start_y").unwrap_or(height / 2))
}
