//! A document compiled for play: ids have become indices, and nodes immutable objects.

mod brief;
mod compile;
mod directory;
mod keys;
mod lower;
mod rule;
mod sought;
mod usable;

use std::fmt;
use std::ops::{Index, Range};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

pub use brief::Brief;
pub use compile::{blueprint, compile_unchecked, rough_game};
use directory::Directory;
pub use rule::{ABILITY_HOOK, Hindrance, PlainChange, Rule, RuleKind};
use sought::Sought;
pub use usable::{Menu, Usable};

use crate::content::*;
use crate::declare::fields::{EntryId, MenuId, RuleId, Steps};
use crate::document::{Document, Key, Path};
use crate::effects::{ConditionNode, NumberNode, Pronoun, Step, ThingsNode};
use crate::maps::{Atlas, Blueprint};
use crate::run::scenario::ScriptNode;
use crate::{Invalid, Number, Packages};

/// A game that is ready to play. Clones share one copy, and can be sent to other threads.
#[derive(Clone)]
pub struct Game(pub(crate) Arc<Compiled>);

impl Game {
    /// Checks a document and compiles it. Drafts and switched-off rows are left out.
    pub fn compile(document: &Document, packages: &Packages) -> Result<Self, Invalid> {
        compile::compile(document, packages).map(|compiled| Self(Arc::new(compiled)))
    }

    /// The document that it was compiled from.
    pub fn document(&self) -> &Document {
        &self.0.document
    }

    /// What tells its saves from another game's. It never changes.
    pub fn id(&self) -> &str {
        &self.0.settings.id
    }

    /// Its designer's own count of its releases.
    pub fn release(&self) -> u32 {
        self.0.settings.release
    }

    /// The id and the name of each entry of a section, such as `heroes`, in order.
    pub fn entries(&self, section: &str) -> impl Iterator<Item = (&str, &str)> {
        self.0.section(section).map(|id| (self.0[id].id(), self.0[id].name.as_str()))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.0.settings.title).finish()
    }
}

pub struct Compiled {
    pub document: Document,
    pub packages: Packages,
    pub settings: Settings,
    /// The game itself, then each section's entries in order.
    pub entries: Vec<Entry>,
    /// One for each entry.
    briefs: Vec<Brief>,
    pub rules: Vec<Rule>,
    pub programs: Vec<Program>,
    pub steps: Vec<CompiledStep>,
    pub menus: Vec<Menu>,
    pub numbers: Vec<Box<dyn NumberNode>>,
    pub conditions: Vec<Box<dyn ConditionNode>>,
    pub things: Vec<Box<dyn ThingsNode>>,
    /// For each of `things`, the pronoun that it is, if any.
    pub pronouns: Vec<Option<Pronoun>>,
    pub value_paths: ValuePaths,
    pub scripts: Vec<(Box<dyn ScriptNode>, Path)>,
    pub carvings: Vec<Box<dyn crate::caves::Carving>>,
    /// Some enemy is worth points.
    pub keeps_score: bool,
    /// That, or some enemy may drop something.
    pub has_spoils: bool,
    /// The keys of the events that some formula counts.
    pub recorded: Vec<u64>,
    /// Those that scenarios count. Play does not record them, since an export has no scenarios and must hash alike.
    pub recorded_for_scenarios: Vec<u64>,
    sought_by_rules: Sought,
    sought_by_history: Sought,
    /// For each [`Decay`], whether any status wears off that way.
    pub decays: [bool; 4],
    pub health: Option<EntryId>,
    pub resources: Vec<ResourceEntry>,
    /// The places of the resources that absorb damage.
    pub absorbing: Vec<usize>,
    /// The resources that change as a turn starts, and how.
    pub renewals: Vec<(EntryId, Renewal)>,
    /// The keys that some rule may take away as they unlock a door.
    pub spent_keys: Vec<EntryId>,
    pub unlocks: Vec<EntryId>,
    pub rarities: Vec<EntryId>,
    pub atlas: Atlas,
    first_resource: u32,
    directory: Directory,
}

/// Where each of the game's value nodes is written.
#[derive(Default)]
pub struct ValuePaths {
    pub numbers: Vec<Path>,
    pub conditions: Vec<Path>,
    pub things: Vec<Path>,
}

pub struct Entry {
    pub path: Path,
    pub saved_name: SavedName,
    pub name: String,
    pub look: Look,
    pub appearance: Arc<Appearance>,
    /// With a card's type and rarity.
    pub tags: Vec<EntryId>,
    pub rules: Vec<RuleId>,
    pub stats: Vec<(EntryId, Number)>,
    pub data: Data,
    /// Set for a card or an item.
    pub usable: Option<Usable>,
    pub odds: Option<Odds>,
    pub ware: Option<Ware>,
    /// The unlocks that name it. Any one of them frees it.
    pub locked_by: Vec<EntryId>,
    pub upgrade: Option<EntryId>,
}

impl Entry {
    /// Whether a player who has yet to earn these unlocks can have it.
    pub fn is_available(&self, locked: &[EntryId]) -> bool {
        self.locked_by.is_empty() || self.locked_by.iter().any(|unlock| !locked.contains(unlock))
    }

    pub fn id(&self) -> &str {
        self.path.field().unwrap_or_default()
    }
}

pub enum Data {
    Hero(Body, HeroEntry),
    Enemy(Body, EnemyEntry),
    Card(CardEntry),
    Status(StatusEntry),
    Encounter(EncounterEntry),
    Mutation(MutationEntry),
    Relic,
    Item(ItemEntry),
    Pool(PoolEntry),
    Event(EventEntry),
    Reward(RewardEntry),
    Shop(ShopEntry),
    Workbench(WorkbenchEntry),
    Act(ActEntry),
    MapRule(Box<Blueprint>),
    Dungeon(Box<DungeonRules>, MapGenerator),
    DropTable(DropTableEntry),
    Room(Box<Room>),
    Tile(TileEntry),
    Weapon(WeaponEntry),
    Projectile(ProjectileEntry),
    Place(PlaceEntry),
    RunModifier(RunModifierEntry),
    Unlock(UnlockEntry),
    Tutorial(TutorialEntry),
    Variable(VariableEntry),
    Constant(ConstantEntry),
    Procedure(ProcedureEntry),
    Scenario(Box<Scenario>),
    Other,
}

/// All that it takes to draw an entry. Views share it, so that making one for each tick copies no text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Appearance {
    /// A JSON Pointer to the entry.
    pub entry: String,
    pub name: String,
    pub look: Look,
}

pub struct Room {
    pub entry: RoomEntry,
    /// That of a cave is all ground, until one is made.
    pub terrain: Arc<crate::world::Terrain>,
    /// The enemies that keep coming, each with the time between them.
    pub spawners: Vec<(EntryId, crate::world::Interval)>,
    /// Its challenge, in a player's words.
    pub challenge_text: String,
}

pub struct Scenario {
    pub situation: ScenarioEntry,
    pub fight: EncounterEntry,
    pub script: Script,
}

/// What saves and hashes know an entry or a piece of code by: its path in the export, which has no switched-off rows.
/// So a player's save or recording fits the designer's document too.
pub struct SavedName {
    pub path: Path,
    pub key: u64,
}

impl SavedName {
    fn new(path: Path) -> Self {
        Self { key: crate::world::key_of(&path.to_string()), path }
    }
}

/// A list of steps.
pub struct Program {
    pub path: Path,
    pub saved_name: SavedName,
    pub steps: Range<u32>,
    /// How many steps at its top only ask the player.
    pub choices: u32,
    /// Whether anything in it uses "the target".
    pub targeted: bool,
}

pub struct CompiledStep {
    pub node: Box<dyn Step>,
    /// The local that holds its result, if that has a name.
    pub result: Option<u32>,
    pub entry: EntryId,
    pub path: Path,
    /// A designer wrote it, and not the compiler.
    pub is_row: bool,
}

macro_rules! tables {
    ($($id:ty => $table:ident: $row:ty),*) => {$(
        impl Index<$id> for Compiled {
            type Output = $row;

            #[inline]
            fn index(&self, id: $id) -> &$row {
                &self.$table[id.0 as usize]
            }
        }
    )*};
}
tables!(EntryId => entries: Entry, RuleId => rules: Rule, Steps => programs: Program, MenuId => menus: Menu);

macro_rules! accessors {
    ($($name:ident -> $type:ty: $pattern:pat => $value:expr;)*) => {$(
        #[inline]
        pub fn $name(&self, id: EntryId) -> Option<&$type> {
            if let $pattern = &self[id].data { Some($value) } else { None }
        }
    )*};
}

impl Compiled {
    accessors! {
        body -> Body: Data::Hero(body, _) | Data::Enemy(body, _) => body;
        hero -> HeroEntry: Data::Hero(_, hero) => hero;
        enemy -> EnemyEntry: Data::Enemy(_, enemy) => enemy;
        card -> CardEntry: Data::Card(card) => card;
        status -> StatusEntry: Data::Status(status) => status;

        variable -> VariableEntry: Data::Variable(variable) => variable;
        constant -> ConstantEntry: Data::Constant(constant) => constant;
        procedure -> ProcedureEntry: Data::Procedure(procedure) => procedure;
        mutation -> MutationEntry: Data::Mutation(mutation) => mutation;
        item -> ItemEntry: Data::Item(item) => item;
        pool -> PoolEntry: Data::Pool(pool) => pool;
        event -> EventEntry: Data::Event(event) => event;
        reward -> RewardEntry: Data::Reward(reward) => reward;
        shop -> ShopEntry: Data::Shop(shop) => shop;
        workbench -> WorkbenchEntry: Data::Workbench(workbench) => workbench;
        act -> ActEntry: Data::Act(act) => act;
        blueprint -> Blueprint: Data::MapRule(blueprint) => blueprint;
        room -> Room: Data::Room(room) => room;
        drop_table -> DropTableEntry: Data::DropTable(table) => table;
        tile -> TileEntry: Data::Tile(tile) => tile;
        weapon -> WeaponEntry: Data::Weapon(weapon) => weapon;
        projectile -> ProjectileEntry: Data::Projectile(projectile) => projectile;
        dungeon -> DungeonRules: Data::Dungeon(rules, _) => rules;
        place -> PlaceEntry: Data::Place(place) => place;
        run_modifier -> RunModifierEntry: Data::RunModifier(modifier) => modifier;
        unlock -> UnlockEntry: Data::Unlock(unlock) => unlock;
        tutorial -> TutorialEntry: Data::Tutorial(tutorial) => tutorial;
    }

    #[inline(always)]
    pub fn brief(&self, id: EntryId) -> &Brief {
        &self.briefs[id.0 as usize]
    }

    /// A scenario is played as an encounter of its own.
    pub fn encounter(&self, id: EntryId) -> Option<&EncounterEntry> {
        match &self[id].data {
            Data::Encounter(encounter) => Some(encounter),
            Data::Scenario(scenario) => Some(&scenario.fight),
            _ => None,
        }
    }

    /// Whether an entry is this one, or one of its upgraded forms.
    #[inline]
    pub fn is_form_of(&self, entry: EntryId, base: EntryId) -> bool {
        std::iter::successors(Some(base), |form| self[*form].upgrade).any(|form| form == entry)
    }

    /// The pile in which a hero keeps a card of this entry from fight to fight.
    pub fn home_of(&self, card: EntryId) -> Pile {
        if self.card(card).is_some_and(|card| card.part) { Pile::Satchel } else { Pile::Deck }
    }

    pub fn section(&self, id: &str) -> impl Iterator<Item = EntryId> + use<> {
        self.directory.section(id).map(EntryId)
    }

    pub fn find(&self, section: &str, id: &str) -> Option<EntryId> {
        self.section(section).find(|entry| self[*entry].id() == id)
    }

    /// The entry that has this id now, or had it before a rename.
    pub fn find_renamed(&self, section: &str, id: &str) -> Option<EntryId> {
        self.directory.ids.get(&Path::entry(section, id)).copied()
    }

    /// Where what a save knows by this path is now. `None` if its entry is gone.
    pub fn after_renames(&self, path: &Path) -> Option<Path> {
        let in_entry = path.field_at(0).is_some_and(|field| self.packages.section(field).is_some());
        if !in_entry {
            return Some(path.clone());
        }
        let entry = &self[*self.directory.ids.get(&path.first(2))?];
        Some(entry.path.keys().iter().chain(path.keys().iter().skip(2)).map(Key::clone).collect())
    }

    #[inline]
    pub fn resource_ids(&self) -> impl Iterator<Item = EntryId> + use<> {
        (self.first_resource..self.first_resource + self.resources.len() as u32).map(EntryId)
    }

    #[inline]
    pub fn resource_index(&self, id: EntryId) -> usize {
        id.0.wrapping_sub(self.first_resource) as usize
    }

    #[inline]
    pub fn resource(&self, id: EntryId) -> Option<&ResourceEntry> {
        self.resources.get(self.resource_index(id))
    }
}
