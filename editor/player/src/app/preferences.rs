//! The player's settings, the list of their runs, and what they have met.

use std::collections::BTreeSet;

use roguewright_engine::view::Keys;
use serde::{Deserialize, Deserializer, Serialize};

use crate::gamepad::PadSettings;
use crate::playback::Pace;
use crate::session::Rebound;
use crate::sound::Volumes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    version: u32,
    pub volumes: Volumes,
    /// The size of the interface, in percent.
    pub zoom: u16,
    pub pace: Pace,
    /// The code of the language that the player has chosen. With `None`, it follows the system.
    pub language: Option<String>,
    /// The player's key bindings. With `None`, the game's own apply.
    #[serde(deserialize_with = "stored_keys")]
    pub keys: Option<Keys>,
    /// The keys of abilities that the player has changed.
    #[serde(default)]
    pub ability_keys: Vec<Rebound>,
    pub gamepad: PadSettings,
    /// The names of the content packs that are switched on. Where two clash, the later one wins.
    pub packs: Vec<String>,
    /// The names of the packs that the player has added, whose files are kept beside the saves.
    pub added_packs: BTreeSet<String>,
    /// The runs that have recordings, with the latest last.
    pub runs: Vec<RunEntry>,
    /// JSON Pointers to the entries that the player has met, for the compendium.
    pub met: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunEntry {
    pub number: u32,
    /// How the run went, as in “Warden fell at floor 12 (The Stables)”.
    pub summary: String,
}

/// Reads a player's bindings. Those of release 1 have no keys for aiming or for the bag, and get the usual ones.
fn stored_keys<'de, D: Deserializer<'de>>(stored: D) -> Result<Option<Keys>, D::Error> {
    let Some(mut keys) = Option::<serde_json::Map<_, _>>::deserialize(stored)? else { return Ok(None) };
    for (action, key) in [("aim_up", "i"), ("aim_down", "k"), ("aim_left", "j"), ("aim_right", "l"), ("bag", "b")] {
        keys.entry(action).or_insert(key.into());
    }
    serde_json::from_value(keys.into()).map_err(serde::de::Error::custom)
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            version: 1,
            volumes: Volumes::default(),
            zoom: 100,
            pace: Pace::default(),
            keys: None,
            ability_keys: Vec::new(),
            gamepad: PadSettings::default(),
            packs: Vec::new(),
            added_packs: BTreeSet::new(),
            language: None,
            runs: Vec::new(),
            met: BTreeSet::new(),
        }
    }
}

impl Preferences {
    /// Takes over what another window has stored, except for the settings that this one has changed since `base`.
    pub(super) fn merge(&mut self, base: &Self, stored: &Self) {
        fn follow<T: Clone + PartialEq>(own: &mut T, base: &T, stored: &T) {
            if own == base {
                own.clone_from(stored);
            }
        }
        follow(&mut self.volumes.music, &base.volumes.music, &stored.volumes.music);
        follow(&mut self.volumes.sounds, &base.volumes.sounds, &stored.volumes.sounds);
        follow(&mut self.language, &base.language, &stored.language);
        follow(&mut self.zoom, &base.zoom, &stored.zoom);
        follow(&mut self.pace.speed, &base.pace.speed, &stored.pace.speed);
        follow(&mut self.pace.reduced_motion, &base.pace.reduced_motion, &stored.pace.reduced_motion);
        follow(&mut self.keys, &base.keys, &stored.keys);
        follow(&mut self.ability_keys, &base.ability_keys, &stored.ability_keys);
        follow(&mut self.gamepad, &base.gamepad, &stored.gamepad);
        follow(&mut self.packs, &base.packs, &stored.packs);
        self.added_packs.extend(stored.added_packs.iter().cloned());
        self.runs.clone_from(&stored.runs);
        self.met.extend(stored.met.iter().cloned());
    }

    /// Puts a run at the end of the list, in place of what was said of it before.
    pub(super) fn note_run(&mut self, number: u32, summary: String) {
        self.runs.retain(|run| run.number != number);
        self.runs.push(RunEntry { number, summary });
    }
}
