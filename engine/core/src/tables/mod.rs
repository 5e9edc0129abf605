//! A game's content as flat tables, in which ids have become indices.
//!
//! This is the half of a compiled game that is plain data: entries, rules, programs and what can be known of them ahead
//! of play. The other half, the nodes that the interpreter runs, is in `effects::Compiled`. Nothing here changes during
//! a run, and nothing here knows of one.

mod card_info;
mod directory;
mod maps;
mod phases;
mod rule;
mod sought;
mod texts;
mod usable;

use std::ops::{Index, Range};
use std::sync::Arc;

pub use card_info::CardPlayInfo;
pub use directory::Directory;
pub use maps::{Atlas, Blueprint, PlaceFacts};
pub use phases::Form;
pub use rule::{ABILITY_HOOK, AbilitySlot, PlainChange, Rule, RuleKind};
use schemars::JsonSchema;
use serde::Serialize;
pub use sought::Sought;
pub use texts::{Foreseen, Live, RecentTexts};
pub use usable::{Menu, Usable};

use crate::content::*;
use crate::declare::Tracked;
use crate::declare::fields::{EntryId, MenuId, RuleId, Steps};
use crate::document::{Document, Json, Key, Path, Section};
use crate::language::{Language, Noun, Value};
use crate::number::Number;

/// The content of one game. It is indexed by the ids of entries, rules, programs and menus.
pub struct Tables {
    pub document: Document,

    pub settings: Settings,
    /// The game itself, then each section's entries in order.
    pub entries: Vec<Entry>,
    /// One for each entry.
    pub play_infos: Vec<CardPlayInfo>,
    pub rules: Vec<Rule>,
    pub programs: Vec<Program>,

    pub menus: Vec<Menu>,

    /// Some enemy is worth points.
    pub keeps_score: bool,
    /// Some enemy is worth points, or may drop something.
    pub has_loot: bool,
    /// Some enemy has phases.
    pub has_phases: bool,
    /// What some rule asks about, of all that a run need not keep track of.
    pub tracked: Tracked,
    /// The keys of the events that some formula counts.
    pub recorded: Vec<u64>,
    /// The keys of the events that scenarios count. Play does not record them, since an export has no scenarios and
    /// must hash alike.
    pub recorded_for_scenarios: Vec<u64>,
    /// The origins of events that the filters of rules can recognise.
    pub sought_by_rules: Sought,
    /// The origins of events that counts of past events can recognise.
    pub sought_by_history: Sought,
    /// A bit for each [`Decay`] by which some status wears off.
    pub decays: u8,
    /// The resource that is health, if the game has one.
    pub health: Option<EntryId>,
    pub resources: Vec<ResourceEntry>,
    /// The places of the resources that absorb damage.
    pub absorbing: Vec<usize>,
    /// The resources that change as a turn starts, how they do, and the most that can come of it.
    pub renewals: Vec<(EntryId, Renewal, i64)>,
    /// The keys that some rule may take away as they unlock a door.
    pub spent_keys: Vec<EntryId>,
    /// The hidden variables that luck may reach, so that no player could work them out.
    pub secret_variables: Vec<EntryId>,
    pub unlocks: Vec<EntryId>,
    pub rarities: Vec<EntryId>,
    pub atlas: Atlas,
    /// The index in `entries` of the first resource. The others follow it.
    pub first_resource: u32,
    pub directory: Directory,
}

/// One entry of the game, or the upgraded form of one.
pub struct Entry {
    pub path: Path,
    pub saved_name: SavedName,
    pub name: String,
    pub look: Look,
    pub appearance: Arc<Appearance>,
    /// Its tags, including a card's type and rarity.
    pub tags: Vec<EntryId>,
    pub rules: Vec<RuleId>,
    /// The starting values that it gives to variables.
    pub stats: Vec<(EntryId, Number)>,
    pub data: Data,
    /// Set for a card or an item.
    pub usable: Option<Usable>,
    pub odds: Option<Odds>,
    pub ware: Option<Ware>,
    /// The unlocks that name it. Any one of them frees it.
    pub locked_by: Vec<EntryId>,
    /// The entry of its upgraded form.
    pub upgrade: Option<EntryId>,
    /// For an upgraded form, the card before any upgrade and how many it has had.
    pub base: Option<(EntryId, u32)>,
    /// For an enemy with phases, what it is like in each, from the first.
    pub forms: Vec<Form>,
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

/// The part of an entry that depends on its section.
pub enum Data {
    Hero(Body, HeroEntry),
    Enemy(Body, EnemyEntry),
    Card(CardEntry),
    Status(StatusEntry),
    Encounter(EncounterEntry),
    Mutation(MutationEntry),
    Relic(RelicEntry),
    Item(ItemEntry),
    Pool(PoolEntry),
    Pile(PileEntry),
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
    /// The room's tiles. A cave's are all ground, until one is generated.
    pub terrain: Arc<crate::space::Terrain>,
    /// The enemies that keep coming, each with the time between them.
    pub spawners: Vec<(EntryId, crate::time::Interval)>,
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
    pub fn new(path: Path) -> Self {
        Self { key: crate::hash::key_of(&path.to_string()), path }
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

macro_rules! tables {
    ($($id:ty => $table:ident: $row:ty),*) => {$(
        impl Index<$id> for Tables {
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

impl Tables {
    /// The language of the game's texts.
    pub fn language(&self) -> Language<'_> {
        Language::of(self.document.root())
    }

    /// An entry's name, as a keyword with its grammar.
    pub fn noun(&self, entry: EntryId) -> Value {
        let Entry { name, path, .. } = &self[entry];
        Value::from(Noun::new(name, self.document.root().at(path).unwrap_or(&Json::Null), Some(path.clone())))
            .keyed("entry")
    }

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
        relic -> RelicEntry: Data::Relic(relic) => relic;
        pool -> PoolEntry: Data::Pool(pool) => pool;
        pile -> PileEntry: Data::Pile(pile) => pile;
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
    pub fn play_info(&self, id: EntryId) -> &CardPlayInfo {
        &self.play_infos[id.0 as usize]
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

    /// The highest rank that a relic or a weapon can have.
    pub fn ranks(&self, entry: EntryId) -> i64 {
        self.relic(entry).map(|it| it.ranks).or(self.weapon(entry).map(|it| it.ranks)).map_or(1, i64::from)
    }

    /// The entry itself or, for an upgraded form, the card before any upgrade.
    pub fn base_of(&self, entry: EntryId) -> EntryId {
        self[entry].base.map_or(entry, |(base, _)| base)
    }

    /// The name and the look of an encounter, as a map shows it. One with no icon or picture has that of its first enemy.
    pub fn boss_appearance(&self, encounter: EntryId) -> Arc<Appearance> {
        let own = &self[encounter].appearance;
        let first = self.encounter(encounter).and_then(|it| it.enemies.iter().find(|placed| !placed.ally));
        match first.filter(|_| own.look.icon.is_empty() && own.look.image.is_empty()) {
            Some(first) => Arc::new(Appearance { look: self[first.enemy.id()].look.clone(), ..Appearance::clone(own) }),
            None => own.clone(),
        }
    }

    /// The list of a hero's that has the cards of a pile.
    #[inline]
    pub fn list_of(&self, pile: PileName) -> Pile {
        match pile {
            PileName::BuiltIn(pile) => pile,
            PileName::Own(own) if self.pile(own).is_some_and(|pile| pile.lasting) => Pile::Stored,
            PileName::Own(_) => Pile::Aside,
        }
    }

    /// The pile in which a hero keeps a card of this entry from fight to fight.
    pub fn home_of(&self, card: EntryId) -> Pile {
        if self.card(card).is_some_and(|card| card.part) { Pile::Satchel } else { Pile::Deck }
    }

    /// Whether any status wears off at this moment.
    #[inline]
    pub fn has_decay(&self, moment: Decay) -> bool {
        self.decays & 1 << moment as u8 != 0
    }

    /// The entries of a section, in order.
    pub fn section(&self, section: Section) -> impl Iterator<Item = EntryId> + use<> {
        self.directory.section(section).map(EntryId)
    }

    pub fn find(&self, section: Section, id: &str) -> Option<EntryId> {
        self.section(section).find(|entry| self[*entry].id() == id)
    }

    /// The entry that has this id now, or had it before a rename.
    pub fn find_renamed(&self, section: Section, id: &str) -> Option<EntryId> {
        self.directory.ids.get(&Path::entry(section, id)).copied()
    }

    /// The entry, or the upgraded form of one, that saves know by this path.
    pub fn entry_saved_as(&self, path: &Path) -> Option<EntryId> {
        let path = self.after_renames(path)?;
        self.entries.iter().position(|entry| entry.saved_name.path == path).map(|index| EntryId(index as u32))
    }

    /// Where what a save knows by this path is now. `None` if its entry is gone.
    pub fn after_renames(&self, path: &Path) -> Option<Path> {
        if path.section().is_none() {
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
