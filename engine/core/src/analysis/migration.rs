//! The migration of games from format version 1, which accepted rows that could never work.
//!
//! The game has to go on playing as it did, with nothing lost and with its players' saves intact. So each such row is
//! switched off, where `check` goes on naming it. If the row did something all the same, a copy without the dead part
//! takes its place. If it did not, the row below is told the place by which saves know it.
//!
//! In version 1 a spoken line also waited for an input in a battle, where it is now a bubble. Such lines still wait.

use std::sync::Arc;

use super::{Site, size};
use crate::declare::{Family, Need, Shape, ThingClass};
use crate::document::{Document, Json, Key, Path, Section};
use crate::effects::{Packages, SAVED_PLACE};
use crate::limits::PROGRAM_DEPTH;

/// Takes the root of a game from version 1 to version 2.
pub fn to_version_2(root: Json, packages: &Packages) -> Json {
    let has_battles = root.section(Section::Encounters).is_some_and(|all| all.fields().next().is_some());
    switch_off_dead_rows(if has_battles { with_lines_waiting(&root) } else { root }, packages)
}

fn with_lines_waiting(value: &Json) -> Json {
    match value {
        _ if value.kind() == Some("say") => value.clone().with("waits", true.into()),
        Json::Array(items) => Json::array(items.iter().map(with_lines_waiting)),
        Json::Object(_) => Json::object(value.fields().map(|(name, field)| (name.clone(), with_lines_waiting(field)))),
        _ => value.clone(),
    }
}

/// Leaves a game that has no dead rows as it is.
pub fn switch_off_dead_rows(root: Json, packages: &Packages) -> Json {
    let mut document = Document::from_root(root);
    // A variant is mended through its base. Only what is dead in the variant alone is left for the second pass.
    for inherited in [Inherited::Skip, Inherited::Override] {
        let root = Site::root(&document, packages);
        if size::refusal(&root).is_some() {
            break;
        }
        let Some(mended) = mend_game(&root, inherited) else { break };
        document = Document::from_root(mended);
    }
    document.root().clone()
}

/// What to do about a dead row that an entry has from its base.
#[derive(Clone, Copy, PartialEq)]
enum Inherited {
    Skip,
    Override,
}

/// What becomes of the row around a value, in order of severity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum RowChange {
    /// Only rows inside it have changed.
    Stays,
    Replaced,
    SwitchedOff,
}

/// A value with its dead parts taken out.
struct Mended {
    json: Json,
    row: RowChange,
    /// The formulas that have been replaced by 0, each with its place.
    dropped: Vec<(Path, Json)>,
}

/// The game with its dead rows switched off. `None` if nothing is dead.
fn mend_game(root: &Site<'_>, inherited: Inherited) -> Option<Json> {
    let mut game = root.json().clone();
    let mut dropped = Vec::new();
    let mut has_changed = false;
    for field in root.children().into_iter().filter(|field| field.value.is_some()) {
        let mended = if let Shape::Section(_) = field.shape {
            let entries = field.children().into_iter().filter_map(|entry| {
                Some((entry.path.keys().last()?.clone(), mend_entry(&entry, inherited, &mut dropped)?))
            });
            entries.fold(None, |section, (id, entry)| {
                Some(with(section.unwrap_or_else(|| field.json().clone()), &id, entry))
            })
        } else {
            mend(&field).map(|mended| mended.json)
        };
        if let Some((name, mended)) = field.path.field().zip(mended) {
            game = game.with(name, mended);
            has_changed = true;
        }
    }
    if !dropped.is_empty() {
        let rules = game.get("rules").map_or(&[][..], Json::items).iter().cloned();
        let rules = Json::array(rules.chain(dropped.into_iter().map(rule_to_hold)));
        game = game.with("rules", rules);
    }
    has_changed.then_some(game)
}

/// A switched-off rule of the game, to hold a formula that was in no row, such as a card's cost.
fn rule_to_hold((path, formula): (Path, Json)) -> Json {
    let step = Json::node("name_number", [("value", formula), ("as", "former".into())]);
    let note = format!("This was at {path}, where it always came to 0.");
    Json::node(
        "trigger",
        [
            ("event", "turn_start".into()),
            ("program", Json::array([step])),
            ("note", (*note).into()),
            ("off", true.into()),
        ],
    )
}

/// The entry or the upgrade as it is to be written.
fn mend_entry(entry: &Site<'_>, inherited: Inherited, dropped: &mut Vec<(Path, Json)>) -> Option<Json> {
    let written = entry.root.at(&entry.path).filter(|written| written.as_object().is_some() && !entry.is_left_out())?;
    let mut result = None;
    for field in entry.significant_children() {
        let Some(name) = field.path.field() else { continue };
        let value = match name {
            "upgrade" => mend_entry(&field, inherited, dropped),
            _ => mend(&field).map(|mut mended| {
                if written.get(name).is_some() || inherited == Inherited::Override {
                    dropped.append(&mut mended.dropped);
                }
                mended.json
            }),
        };
        if let Some(value) = value {
            let own = result.unwrap_or_else(|| written.clone());
            let is_written = written.get(name).is_some() || inherited == Inherited::Override;
            result = Some(if is_written { own.with(name, value) } else { own });
        }
    }
    result
}

/// `None` if nothing at or below the site is dead.
fn mend(site: &Site<'_>) -> Option<Mended> {
    if site.is_left_out() || site.depth >= PROGRAM_DEPTH {
        return None;
    }
    if site.shape.row_family().is_some() {
        return mend_rows(site).map(|json| Mended { json, row: RowChange::Stays, dropped: Vec::new() });
    }
    let pairs = site.dead_pairs();
    if has_new_unmet_need(site) || pairs.iter().any(|pair| !pair.is_passed_over) {
        let dropped = vec![(site.path.clone(), site.json().clone())];
        return Some(match site.record()?.family? {
            Family::Number => Mended { json: 0.into(), row: RowChange::Replaced, dropped },
            Family::Condition => Mended { json: false.into(), row: RowChange::Replaced, dropped: Vec::new() },
            _ => Mended { json: site.json().clone(), row: RowChange::SwitchedOff, dropped: Vec::new() },
        });
    }
    let mut result =
        (!pairs.is_empty()).then(|| Mended { json: site.remedied(), row: RowChange::Replaced, dropped: Vec::new() });
    let whole = site.with_value(result.as_ref().map_or(site.json(), |mended| &mended.json).clone());
    for child in whole.significant_children() {
        let Some((key, mut inner)) = child.path.keys().last().zip(mend(&child)) else { continue };
        let mut outer =
            result.unwrap_or_else(|| Mended { json: site.json().clone(), row: RowChange::Stays, dropped: Vec::new() });
        outer.dropped.append(&mut inner.dropped);
        result = Some(Mended { json: with(outer.json, key, inner.json), row: outer.row.max(inner.row), ..outer });
    }
    result
}

fn mend_rows(list: &Site<'_>) -> Option<Json> {
    let mut rows = Vec::new();
    let mut has_changed = false;
    // The names that switched-off steps gave to their results.
    let mut lost_names = Vec::new();
    // The place by which saves know the next row in play.
    let mut place = 0_i64;
    let mut follows_gap = false;
    for row in list.children() {
        if row.is_left_out() {
            rows.push(row.json().clone());
            continue;
        }
        let mended = mend(&row);
        let change =
            if uses_any(&row, &lost_names) { Some(RowChange::SwitchedOff) } else { mended.as_ref().map(|it| it.row) };
        has_changed |= change.is_some();
        place = place.max(row.json().get(SAVED_PLACE).and_then(Json::as_number).map_or(0, |least| least.floor()));
        if change >= Some(RowChange::Replaced) {
            rows.push(row.json().clone().with("off", true.into()));
        }
        let name = row.json().text("as").map(str::to_owned);
        if change == Some(RowChange::SwitchedOff) {
            lost_names.extend(name);
            follows_gap = row.record().is_some_and(|record| record.field(SAVED_PLACE).is_some());
        } else {
            lost_names.retain(|lost| Some(lost) != name.as_ref());
            let working = mended.map_or_else(|| row.json().clone(), |mended| mended.json);
            rows.push(if std::mem::take(&mut follows_gap) { working.with(SAVED_PLACE, place.into()) } else { working });
        }
        place = place.saturating_add(1);
    }
    has_changed.then(|| Json::array(rows))
}

/// Whether the node needs something that version 1 took for granted, and that its place lacks.
fn has_new_unmet_need(site: &Site<'_>) -> bool {
    let unmet = site.record().and_then(|record| record.needs.iter().copied().find(|need| !site.scope.has(*need)));
    match unmet {
        Some(Need::Hero | Need::Damage | Need::Redirection) => true,
        Some(Need::Status) => site.scope.this == ThingClass::Any,
        Some(Need::EventThing) => site.scope.hook.is_some_and(|hook| hook.has.thing.is_some()),
        _ => false,
    }
}

fn uses_any(row: &Site<'_>, names: &[String]) -> bool {
    let mut is_used = false;
    row.walk(&mut |site| {
        is_used |= matches!(site.shape, Shape::Name(_)) && names.iter().any(|name| site.json().as_str() == Some(name));
        !names.is_empty() && !site.is_left_out() && site.depth < PROGRAM_DEPTH
    });
    is_used
}

fn with(parent: Json, key: &Key, child: Json) -> Json {
    match (parent, key) {
        (Json::Array(mut items), Key::Index(index)) if *index < items.len() => {
            Arc::make_mut(&mut items)[*index] = child;
            Json::Array(items)
        }
        (parent, Key::Field(name)) => parent.with(name, child),
        (parent, Key::Index(_)) => parent,
    }
}
