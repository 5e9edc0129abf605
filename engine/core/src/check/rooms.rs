//! Checks of rooms, and of the dungeons that are made of them.

use super::runs::{entries, impossible_map, played_rules};
use crate::analysis::Site;
use crate::compile::compile_unchecked;
use crate::content::{GRID_LETTERS, makes_rooms};
use crate::document::{Document, Json, Path, Section};
use crate::effects::Packages;
use crate::genres::realtime::{caves, dungeons};
use crate::limits;
use crate::problem::Problem;

/// The side of the smallest room, in cells: one of floor between two walls.
const LEAST_SIDE: usize = 3;

pub fn check(root: &Site<'_>, problems: &mut Vec<Problem>) {
    for room in entries(root, Section::Rooms) {
        problems.extend(grid_fault(&room).map(|message| Problem::error("bad_grid", &room.path.join("grid"), message)));
        if !is_cave(&room) {
            placements(&room, problems);
        }
    }
    shared_keys(root, problems);
    problems.extend(capped_experience(root));
    let doors = [Section::Rooms, Section::MapRules]
        .into_iter()
        .flat_map(|section| entries(root, section))
        .filter_map(|entry| entry.field("doors"));
    for door in doors
        .flat_map(|doors| doors.children())
        .filter(|door| door.json().text("state") == Some("locked") && door.json().text("key").is_none())
    {
        problems.push(Problem::error("missing_value", &door.path.join("key"), "A locked door needs a key."));
    }
}

/// The caves, and the map rules of the dungeons that are played.
pub fn layouts(root: &Site<'_>) -> Vec<Path> {
    let dungeons = played_rules(root).into_iter().filter(|rule| makes_rooms(rule.json()));
    entries(root, Section::Rooms).into_iter().filter(is_cave).chain(dungeons).map(|layout| layout.path).collect()
}

/// Why any of these layouts cannot be made. They depend on rooms, tiles and items, so all else must be sound.
pub fn layout_errors(document: &Document, packages: &Packages, layouts: &[Path]) -> Vec<Problem> {
    if layouts.is_empty() {
        return Vec::new();
    }
    let Ok(game) = compile_unchecked(document, packages) else { return Vec::new() };
    let objection = |layout: &Path| {
        let section = layout.section()?;
        let judge = if section == Section::Rooms { caves::objection } else { dungeons::objection };
        Some(impossible_map(layout, judge(&game, game.find(section, layout.field()?)?)?))
    };
    layouts.iter().filter_map(objection).collect()
}

fn is_cave(room: &Site<'_>) -> bool {
    room.field("cave").is_some_and(|steps| steps.children().iter().any(|step| !step.is_left_out()))
}

/// Warns of two controls that are bound to one key of the keyboard.
fn shared_keys(root: &Site<'_>, problems: &mut Vec<Problem>) {
    let keys: Vec<_> = root.field("keys").iter().flat_map(Site::children).collect();
    for key in keys.iter().filter(|key| !key.is_default()) {
        if let Some(other) = keys.iter().find(|other| other.path != key.path && other.json() == key.json()) {
            problems.push(Problem::warning("shared_key", &key.path, format!("“{}” has the same key.", other.label())));
        }
    }
    // Aiming and the bag give way to an ability.
    let is_kept = |key: &&Site<'_>| key.path.field().is_some_and(|name| name != "bag" && !name.starts_with("aim_"));
    for hero in entries(root, Section::Heroes) {
        let rules = hero.field("rules").into_iter().flat_map(|rules| rules.children());
        let mut taken: Vec<_> =
            keys.iter().filter(is_kept).map(|key| (key.json().clone(), key.label().to_string())).collect();
        for (rule, key) in rules.filter_map(|rule| rule.json().get("key").cloned().map(|key| (rule, key))) {
            if let Some((_, other)) = taken.iter().find(|(other, _)| *other == key) {
                problems.push(Problem::warning(
                    "shared_key",
                    &rule.path.join("key"),
                    format!("“{other}” has the same key."),
                ));
            }
            taken.push((key, rule.json().text("name").unwrap_or_default().to_owned()));
        }
    }
}

fn capped_experience(root: &Site<'_>) -> Option<Problem> {
    let named = root.field("levels")?.field("experience")?;
    let resource = root.entry(Section::Resources, named.json().as_str()?)?;
    let message = "This resource is capped, so a level that costs more than its cap is never reached.";
    (resource.flag("capped") || resource.get("cap").is_some_and(|cap| cap.as_number().is_some()))
        .then(|| Problem::warning("capped_experience", &named.path, message))
}

fn rows<'a>(room: &'a Site<'_>) -> Vec<&'a str> {
    room.json().get("grid").map_or(&[][..], Json::items).iter().filter_map(Json::as_str).collect()
}

fn grid_fault(room: &Site<'_>) -> Option<String> {
    let rows = rows(room);
    let tiles = room.json().get("legend").map_or(0, |legend| legend.items().len());
    let width = rows.first().map_or(0, |row| row.len());
    let letters = &GRID_LETTERS[..tiles.min(GRID_LETTERS.len())];
    let stray = || {
        rows.iter().enumerate().find_map(|(y, row)| {
            row.chars().enumerate().find(|(_, letter)| !letters.contains(*letter)).map(|(x, letter)| (x, y, letter))
        })
    };
    if width.max(rows.len()) > limits::ROOM_SIDE {
        Some(format!("A room can be at most {0} by {0} cells.", limits::ROOM_SIDE))
    } else if let Some((x, y, letter)) = stray() {
        Some(format!("The letter “{letter}” at {x}, {y} stands for no tile of the room's legend."))
    } else if width.min(rows.len()) < LEAST_SIDE && !rows.is_empty() {
        Some(format!("A room must be at least {LEAST_SIDE} by {LEAST_SIDE} cells."))
    } else {
        rows.iter()
            .position(|row| row.len() != width)
            .map(|y| format!("Row {y} has {} cells, but the first has {width}.", rows[y].len()))
    }
}

fn placements(room: &Site<'_>, problems: &mut Vec<Problem>) {
    let rows = rows(room);
    let legend = room.json().get("legend").map_or(&[][..], Json::items);
    let passage = |x: usize, y: usize| {
        let tile = legend.get(GRID_LETTERS.find(rows.get(y)?.chars().nth(x)?)?)?;
        Some(room.entry(Section::Tiles, tile.as_str()?)?.text("passage").unwrap_or("ground"))
    };
    for placed in ["enemies", "items", "weapons", "relics", "wares"]
        .into_iter()
        .filter_map(|list| room.field(list))
        .flat_map(|list| list.children())
    {
        let read = |name| usize::try_from(placed.field(name)?.json().as_number()?.floor()).ok();
        let is_one_cell = read("width") == Some(1) && read("height") == Some(1);
        if !is_one_cell {
            continue;
        }
        let Some((x, y)) = read("x").zip(read("y")) else { continue };
        if !rows.is_empty() && matches!(passage(x, y), None | Some("wall")) {
            let what = placed.children().first().map(crate::analysis::text::phrase).unwrap_or_default();
            let message = format!("{what} is in a wall or outside the room, so it is put on the nearest free cell.");
            problems.push(Problem::warning("in_a_wall", &placed.path, message));
        }
    }
}
