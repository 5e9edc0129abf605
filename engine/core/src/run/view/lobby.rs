//! What a player chooses from before a run.

use schemars::JsonSchema;
use serde::Serialize;

use super::Badge;
use crate::analysis::Site;
use crate::compile::Game;
use crate::declare::fields::{EntryId, ids};
use crate::document::Section;
use crate::run::Profile;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Lobby {
    pub title: String,
    pub description: String,
    /// How many heroes may be taken on one run.
    pub party_size: usize,
    pub best_score: i64,
    pub heroes: Vec<Choosable>,
    pub run_modifiers: Vec<Choosable>,
    pub tutorials: Vec<Choosable>,
    /// All that can be earned. One that has yet to be is locked by itself.
    pub unlocks: Vec<Choosable>,
    /// The variables that last from run to run and are not hidden, each with its value as its amount.
    pub counters: Vec<Badge>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Choosable {
    /// What a [`Setup`](crate::run::Setup) calls it.
    pub id: String,
    /// A hero's amount is their health, if that is a plain number.
    pub face: Badge,
    /// The relics and items that a hero starts with.
    pub belongings: Vec<Badge>,
    /// The unlock that it waits for.
    pub locked_by: Option<Badge>,
}

impl Game {
    /// What a player with this profile can choose. With none, nothing is locked.
    pub fn lobby(&self, profile: Option<&Profile>) -> Lobby {
        let game = &*self.0;
        let root = Site::root(&game.document, &game.packages);
        let locked = profile.map(|profile| profile.locked(game)).unwrap_or_default();
        let badge = |id: EntryId| Badge::of(&game[id], &root);
        let choosable = |id: EntryId| {
            let health =
                root.at(&game[id].path).and_then(|entry| crate::analysis::text::fixed_number(&entry.field("health")?));
            Choosable {
                id: game[id].id().into(),
                face: Badge { amount: health, ..badge(id) },
                belongings: game
                    .hero(id)
                    .iter()
                    .flat_map(|hero| ids(&hero.relics).chain(ids(&hero.items)).chain(ids(&hero.weapons)))
                    .map(badge)
                    .collect(),
                locked_by: game[id].locked_by.first().copied().filter(|_| !game[id].is_available(&locked)).map(badge),
            }
        };
        let [heroes, run_modifiers, tutorials] = [Section::Heroes, Section::RunModifiers, Section::Tutorials]
            .map(|section| game.section(section).map(choosable).collect());
        let unlock = |id: &EntryId| Choosable { locked_by: locked.contains(id).then(|| badge(*id)), ..choosable(*id) };
        let counter = |(id, value)| Badge { amount: Some(value), ..badge(id) };
        let is_shown = |(id, _): &(EntryId, _)| game.variable(*id).is_some_and(|it| it.visible || it.on_profile_page);
        let settings = &game.settings;
        Lobby {
            title: settings.title.clone(),
            description: settings.description.clone(),
            party_size: settings.run.party_size as usize,
            best_score: profile.map_or(0, |profile| profile.best_score),
            heroes,
            run_modifiers,
            tutorials,
            unlocks: game.unlocks.iter().map(unlock).collect(),
            counters: profile.iter().flat_map(|profile| profile.values(game)).filter(is_shown).map(counter).collect(),
        }
    }
}
