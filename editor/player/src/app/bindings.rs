//! The keys that a player can rebind: those that every game has, and those that a game's abilities bring.

use roguewright_engine::Game;
use roguewright_engine::internal::document::Json;
use roguewright_engine::view::{KeyName, Keys};

use super::preferences::Preferences;
use crate::session::Rebound;
use crate::words::say;

/// The keys as they are bound now.
pub struct Bindings {
    keys: Keys,
    /// Abilities that share a key in the game share a line, under the name of the first.
    abilities: Vec<(String, Rebound)>,
}

fn fixed_actions(keys: &mut Keys) -> [(&'static str, &mut KeyName); 16] {
    [
        ("key-up", &mut keys.up),
        ("key-down", &mut keys.down),
        ("key-left", &mut keys.left),
        ("key-right", &mut keys.right),
        ("key-sprint", &mut keys.sprint),
        ("key-fire", &mut keys.fire),
        ("key-interact", &mut keys.interact),
        ("key-switch", &mut keys.switch),
        ("key-ability", &mut keys.ability),
        ("key-pause", &mut keys.pause),
        ("key-restart", &mut keys.restart),
        ("key-aim-up", &mut keys.aim_up),
        ("key-aim-down", &mut keys.aim_down),
        ("key-aim-left", &mut keys.aim_left),
        ("key-aim-right", &mut keys.aim_right),
        ("key-bag", &mut keys.bag),
    ]
}

fn find_abilities(json: &Json, found: &mut Vec<(String, Rebound)>) {
    let key = json.text("key").filter(|_| json.kind() == Some("ability"));
    if let Some(key) = key.and_then(|key| serde_json::from_value(key.into()).ok())
        && found.iter().all(|(_, known)| known.from != key)
    {
        found.push((
            json.text("name").map_or_else(|| say("key-ability"), str::to_owned),
            Rebound { from: key, to: key },
        ));
    }
    json.fields().map(|(_, child)| child).chain(json.items()).for_each(|child| find_abilities(child, found));
}

impl Bindings {
    pub fn of(preferences: &Preferences, game: &Game) -> Self {
        let mut abilities = Vec::new();
        find_abilities(game.document().root(), &mut abilities);
        for (_, key) in &mut abilities {
            key.to = Rebound::apply(&preferences.ability_keys, key.from);
        }
        Self { keys: preferences.keys.clone().unwrap_or_else(|| game.keys().clone()), abilities }
    }

    /// The name of each action, with its key.
    pub fn lines(&mut self) -> Vec<(String, &mut KeyName)> {
        let fixed = fixed_actions(&mut self.keys).map(|(action, key)| (say(action), key));
        fixed.into_iter().chain(self.abilities.iter_mut().map(|(name, key)| (name.clone(), &mut key.to))).collect()
    }

    /// Gives the action of a line this key. Any action that had it takes the old one, so that none is left without.
    pub fn bind(&mut self, line: usize, pressed: KeyName) {
        let mut lines = self.lines();
        let Some(old) = lines.get(line).map(|(_, key)| **key) else { return };
        lines.iter_mut().filter(|(_, key)| **key == pressed).for_each(|(_, key)| **key = old);
        *lines[line].1 = pressed;
    }

    /// Keeps what differs from the game's own keys.
    pub fn store(self, preferences: &mut Preferences, game: &Game) {
        preferences.keys = Some(self.keys).filter(|keys| keys != game.keys());
        preferences.ability_keys =
            self.abilities.into_iter().map(|(_, key)| key).filter(|key| key.from != key.to).collect();
    }
}
