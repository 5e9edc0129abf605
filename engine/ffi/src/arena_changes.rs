//! The room as what has changed since a frontend last asked, in the form of a JSON Merge Patch (RFC 7386).
//!
//! The patched document is the view `arena`, with three differences that keep patches small. Bodies, shots and areas
//! are groups by id, and pickups and actions by their place in the list, since a patch can only replace a list whole.
//! The appearance of a body, a shot, an area or a pickup is a key of the group `looks`. And `hero` is the id of the hero's body.

use std::collections::HashMap;
use std::sync::Arc;

use roguewright_engine::view::{Appearance, ArenaView};
use serde_json::{Map, Value, json};

/// What a frontend has been sent.
#[derive(Default)]
pub(crate) struct Sent {
    /// The document that it holds, without its looks and its tiles.
    room: Value,
    tiles: Option<Arc<[u8]>>,
    /// The key of each appearance, by its address. Holding it keeps that address from being used again.
    looks: HashMap<usize, (Arc<Appearance>, usize)>,
}

/// The patch that turns one document into another. `None` if they are equal.
fn difference(old: &Value, new: &Value) -> Option<Value> {
    let (Value::Object(old), Value::Object(new)) = (old, new) else { return (old != new).then(|| new.clone()) };
    let gone = old.keys().filter(|key| !new.contains_key(*key)).map(|key| (key.clone(), Value::Null));
    let changed = new
        .iter()
        .filter_map(|(key, value)| Some((key.clone(), difference(old.get(key).unwrap_or(&Value::Null), value)?)));
    Some(gone.chain(changed).collect::<Map<_, _>>()).filter(|patch| !patch.is_empty()).map(Value::Object)
}

impl Sent {
    /// The patch from what has been sent to this room.
    pub fn changes(&mut self, mut arena: ArenaView) -> Value {
        let mut new_looks = Map::new();
        let mut key = |appearance: &Arc<Appearance>| {
            let next = self.looks.len();
            let sent = self.looks.entry(Arc::as_ptr(appearance).addr()).or_insert_with(|| {
                new_looks.insert(next.to_string(), json!(appearance));
                (appearance.clone(), next)
            });
            sent.1.to_string()
        };
        let hero = arena.bodies.first().map(|hero| hero.id);
        let bodies = arena.bodies.drain(..).map(|it| {
            let statuses: Vec<_> = it.statuses.iter().map(&mut key).collect();
            let body = json!({
                "appearance": key(&it.appearance), "mutation": it.mutation.as_ref().map(&mut key), "statuses": statuses,
                "side": it.side, "at": it.at, "goal": it.goal, "facing": it.facing, "radius": it.radius, "pose": it.pose,
                "health": it.health, "max_health": it.max_health, "flies": it.flies, "is_solid": it.is_solid,
                "is_boss": it.is_boss, "is_untouchable": it.is_untouchable, "is_airborne": it.is_airborne,
            });
            (it.id.number().to_string(), body)
        });
        let bodies: Map<_, _> = bodies.collect();
        let shots = arena.shots.drain(..).map(|it| {
            let shot = json!({
                "appearance": key(&it.appearance), "side": it.side, "at": it.at, "velocity": it.velocity,
                "range": it.range, "radius": it.radius,
            });
            (it.id.number().to_string(), shot)
        });
        let shots: Map<_, _> = shots.collect();
        let areas = arena.areas.drain(..).map(|it| {
            let area = json!({
                "appearance": key(&it.appearance), "side": it.side, "form": it.form, "at": it.at,
                "direction": it.direction, "radius": it.radius, "length": it.length, "arc": it.arc, "age": it.age,
                "warning": it.warning, "ends_at": it.ends_at, "is_hostile": it.is_hostile,
            });
            (it.id.number().to_string(), area)
        });
        let areas: Map<_, _> = areas.collect();
        let pickups = arena.pickups.drain(..).enumerate().map(|(place, it)| {
            let price = it.price.map(|price| {
                json!({ "currency": key(&price.currency), "amount": price.amount, "is_affordable": price.is_affordable })
            });
            let (appearance, mutation) = (key(&it.appearance), it.mutation.as_ref().map(&mut key));
            (place.to_string(), json!({ "appearance": appearance, "mutation": mutation, "at": it.at, "price": price }))
        });
        let pickups: Map<_, _> = pickups.collect();
        let (tiles, actions) = (std::mem::take(&mut arena.tiles), std::mem::take(&mut arena.actions));
        let mut room = json!(arena);
        room["hero"] = json!(hero);
        let actions =
            actions.into_iter().enumerate().map(|(place, action)| (place.to_string(), json!(action))).collect();
        for (name, group) in
            [("bodies", bodies), ("shots", shots), ("areas", areas), ("pickups", pickups), ("actions", actions)]
        {
            room[name] = group.into();
        }
        let mut patch = difference(&self.room, &room).unwrap_or_else(|| json!({}));
        self.room = room;
        if self.tiles.as_ref().is_none_or(|sent| !Arc::ptr_eq(sent, &tiles)) {
            patch["tiles"] = json!(tiles);
            self.tiles = Some(tiles);
        }
        if !new_looks.is_empty() {
            patch["looks"] = new_looks.into();
        }
        patch
    }
}
