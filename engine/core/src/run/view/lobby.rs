//! What a player chooses from before a run.

use schemars::JsonSchema;
use serde::Serialize;

use super::Badge;
use crate::analysis::{Site, text};
use crate::compile::Game;
use crate::content::Period;
use crate::declare::fields::{EntryId, ids};
use crate::document::Section;
use crate::effects::Compiled;
use crate::number::Number;
use crate::run::{Profile, Run};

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
    /// How far an unlock has come, if it waits for the best score or for a counter that the player may see.
    pub progress: Option<Progress>,
}

/// How far a counter has come. The amount may be past the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Progress {
    pub amount: i64,
    pub goal: i64,
}

impl Game {
    /// What a player with this profile can choose. With none, nothing is locked.
    pub fn lobby(&self, profile: Option<&Profile>) -> Lobby {
        let game = &*self.0;
        let standing = Standing::of(game, profile);
        let [heroes, run_modifiers, tutorials] = [Section::Heroes, Section::RunModifiers, Section::Tutorials]
            .map(|section| game.section(section).map(|id| standing.choosable(id)).collect());
        let counters = standing.counters.iter().filter(|(id, _)| is_shown_counter(game, *id));
        let settings = &game.settings;
        Lobby {
            title: settings.title.clone(),
            description: settings.description.clone(),
            party_size: settings.run.party_size as usize,
            best_score: standing.best_score,
            heroes,
            run_modifiers,
            tutorials,
            unlocks: standing.unlocks(),
            counters: counters.map(|(id, value)| Badge { amount: Some(*value), ..standing.badge(*id) }).collect(),
        }
    }
}

impl Run {
    /// The lobby's unlocks as they stand in this run, with its counters and its score so far.
    pub fn unlocks(&self) -> Vec<Choosable> {
        let journey = &self.state.world.journey;
        let mut profile = Profile { best_score: journey.best_score, ..Profile::default() };
        profile.absorb(self);
        Standing { locked: journey.locked.clone(), ..Standing::of(&self.game.0, Some(&profile)) }.unlocks()
    }
}

fn is_shown_counter(game: &Compiled, id: EntryId) -> bool {
    game.variable(id).is_some_and(|it| it.lasts == Period::Profile && (it.visible || it.on_profile_page))
}

/// What a player has achieved in a game.
struct Standing<'a> {
    game: &'a Compiled,
    root: Site<'a>,
    /// The unlocks that have yet to be earned.
    locked: Vec<EntryId>,
    counters: Vec<(EntryId, Number)>,
    best_score: i64,
}

impl<'a> Standing<'a> {
    fn of(game: &'a Compiled, profile: Option<&Profile>) -> Self {
        Self {
            game,
            root: Site::root(&game.document, &game.packages),
            locked: profile.map(|profile| profile.locked(game)).unwrap_or_default(),
            counters: profile.map(|profile| profile.values(game)).unwrap_or_default(),
            best_score: profile.map_or(0, |profile| profile.best_score),
        }
    }

    fn badge(&self, id: EntryId) -> Badge {
        Badge::of(&self.game[id], &self.root)
    }

    fn choosable(&self, id: EntryId) -> Choosable {
        let (entry, hero) = (&self.game[id], self.game.hero(id));
        let health = self.root.at(&entry.path).and_then(|entry| text::fixed_number(&entry.field("health")?));
        let belongings =
            hero.iter().flat_map(|hero| ids(&hero.relics).chain(ids(&hero.items)).chain(ids(&hero.weapons)));
        let awaited = entry.locked_by.first().filter(|_| !entry.is_available(&self.locked));
        Choosable {
            id: entry.id().into(),
            face: Badge { amount: health, ..self.badge(id) },
            belongings: belongings.map(|id| self.badge(id)).collect(),
            locked_by: awaited.map(|unlock| self.badge(*unlock)),
            progress: None,
        }
    }

    fn unlocks(&self) -> Vec<Choosable> {
        let unlock = |&id: &EntryId| Choosable {
            locked_by: self.locked.contains(&id).then(|| self.badge(id)),
            progress: self.progress(id),
            ..self.choosable(id)
        };
        self.game.unlocks.iter().map(unlock).collect()
    }

    /// For an unlock that is earned once a counter has risen to a fixed number.
    fn progress(&self, unlock: EntryId) -> Option<Progress> {
        let when = self.root.at(&self.game[unlock].path)?.field("when");
        let when = when.filter(|when| when.json().kind() == Some("compare"))?;
        let (left, right) = (when.field("left")?, when.field("right")?);
        let is_turned = text::fixed_number(&left).is_some();
        let (counter, bound) = if is_turned { (right, left) } else { (left, right) };
        let bound = text::fixed_number(&bound)?;
        let goal = match (when.field("is")?.json().as_str()?, is_turned) {
            ("at_least", false) | ("at_most", true) | ("exactly", _) => bound.ceil(),
            ("more_than", false) | ("less_than", true) => bound.floor().saturating_add(1),
            _ => return None,
        };
        Some(Progress { amount: self.count(&counter)?, goal })
    }

    /// The value of a node that reads the best score, or a counter that the player may see.
    fn count(&self, node: &Site<'_>) -> Option<i64> {
        match node.json().kind()? {
            "best_score" => Some(self.best_score),
            "variable" => {
                let id = self.game.find(Section::Variables, node.json().text("variable")?)?;
                let declared = self.game.variable(id).filter(|_| is_shown_counter(self.game, id))?;
                let counted = self.counters.iter().find(|(counter, _)| *counter == id);
                Some(counted.map_or(declared.starts_at, |(_, value)| *value).floor())
            }
            _ => None,
        }
    }
}
