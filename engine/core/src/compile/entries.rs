//! Turns a checked document into a [`Compiled`] game, entry by entry.

use std::sync::Arc;

use serde_json::Value;

use super::Game;
use super::lower::{Lowering, decode, mismatch};
use crate::analysis::{Site, entry_name, named_at, text};
use crate::content::*;
use crate::declare::fields::{Computed, EntryId, ids};
use crate::document::{Document, Json, Section};
use crate::effects::{Compiled, Packages};
use crate::number::Number;
use crate::problem::{Invalid, Problem};
use crate::space::Terrain;
use crate::tables::{
    Appearance, Atlas, Blueprint, CardPlayInfo, Data, Directory, Entry, Form, PlaceFacts, Program, Room, SavedName,
    Scenario, Tables, Usable,
};
use crate::time::Interval;

/// The bound on a place's difficulty, either side of 0. A map rule may be compiled before its places are checked.
const MAX_DIFFICULTY: i64 = 100;

/// A game whose only errors are maps that cannot be made, for an editor to show those as far as they go.
/// With no errors at all it can be played. It has no scenarios, which are slow to compile.
pub fn rough_game(document: &Document, packages: &Packages, problems: &[Problem]) -> Option<Game> {
    let is_sound = problems.iter().all(|problem| !problem.is_error() || problem.code == "impossible_map");
    if !is_sound {
        return None;
    }
    let directory = Directory::of_sections(document.root(), |section| section != Section::Scenarios);
    compile_entries(document, packages, directory).ok().map(|game| Game(Arc::new(game)))
}

/// Compiles a whole game. The document must have passed the checker.
pub fn compile_unchecked(document: &Document, packages: &Packages) -> Result<Compiled, Invalid> {
    compile_entries(document, packages, Directory::of(document.root()))
}

fn compile_entries(document: &Document, packages: &Packages, directory: Directory) -> Result<Compiled, Invalid> {
    let root = Site::root(document, packages);
    let mut sites: Vec<_> = directory.paths.iter().filter_map(|path| root.at(path)).collect();
    // Upgrades are entries of their own, outside every section.
    let mut upgrades = Vec::new();
    let mut index = 0;
    while let Some(site) = sites.get(index) {
        index += 1;
        if let Some(upgrade) = site.field("upgrade").filter(|upgrade| upgrade.value.is_some()) {
            sites.push(upgrade);
            upgrades.push((index, EntryId(sites.len() as u32)));
        }
    }

    let mut lowering = Lowering::new(packages, &directory.ids);
    let settings: Settings = decode(&root, &lowering.entry(&root, EntryId::default())?)?;
    let mut entries = vec![Entry { rules: settings.rules.clone(), ..blank_entry(&root, settings.title.clone()) }];
    let mut resources = Vec::new();
    let atlas = atlas(root.root, &directory);
    for site in &sites {
        let fields = lowering.entry(site, EntryId(entries.len() as u32))?;
        if site.path.section() == Some(Section::Resources) {
            resources.push(decode::<ResourceEntry>(site, &fields)?);
        }
        entries.push(entry(site, &fields, &lowering.programs, &atlas)?);
    }

    for (index, upgraded) in upgrades {
        entries[index].upgrade = Some(upgraded);
        let (base, depth) = entries[index].base.unwrap_or((EntryId(index as u32), 0));
        entries[upgraded.0 as usize].base = Some((base, depth + 1));
    }

    link_rooms(&mut entries, &directory);
    let unlocks: Vec<_> = directory.section(Section::Progression).map(EntryId).collect();
    link_unlocks(&mut entries, &unlocks);

    let Lowering {
        rules,
        programs,
        steps,
        menus,
        numbers,
        conditions,
        things,
        entry_nodes,
        locations,
        tracked,
        value_paths,
        outside_nodes,
        recorded,
        recorded_for_scenarios,
        sought_by_rules,
        sought_by_history,
        ..
    } = lowering;
    let is_rarity = |tag: &EntryId| {
        root.root.at(&entries[tag.0 as usize].path).is_some_and(|tag| tag.text("role") == Some("rarity"))
    };
    let rarities = directory.section(Section::Tags).map(EntryId).filter(is_rarity).collect();
    let first_resource = directory.section(Section::Resources).start;
    let health = resources.iter().position(|resource| resource.role == ResourceRole::Health);
    let absorbing = (0..resources.len()).filter(|index| resources[*index].role == ResourceRole::Pool).collect();
    // What builds up by its cap, and cannot pass it, is refilled.
    let renewals =
        (first_resource..).map(EntryId).zip(&resources).filter_map(|(id, resource)| match resource.each_turn {
            Renewal::Keep => None,
            Renewal::Add if resource.capped && resource.cap.is_none() => Some((id, Renewal::Refill, i64::MAX)),
            renewal => Some((id, renewal, resource.ceiling(i64::MAX))),
        });
    let renewals = renewals.collect();
    let keeps_score = entries.iter().any(
        |entry| matches!(&entry.data, Data::Enemy(_, enemy) if !matches!(enemy.score.0, Computed::Fixed(Number::ZERO))),
    );
    let mut decays = 0;
    for entry in &entries {
        if let Data::Status(status) = &entry.data {
            decays |= 1 << status.decay as u8;
        }
    }
    let tables = Tables {
        spent_keys: super::keys::spent_keys(&root, &rules, &entries, directory.section(Section::Items).map(EntryId)),
        secret_variables: super::secrets::secret_variables(&root, &entries),
        decays,
        document: document.clone(),
        tracked,
        has_phases: entries.iter().any(|entry| !entry.forms.is_empty()),

        health: health.map(|index| EntryId(first_resource + index as u32)),
        settings,
        play_infos: entries.iter().map(|entry| CardPlayInfo::of(entry, first_resource)).collect(),
        entries,
        rules,
        programs,
        menus,
        unlocks,
        rarities,
        atlas,

        keeps_score,
        has_loot: keeps_score || !directory.section(Section::DropTables).is_empty(),
        recorded,
        recorded_for_scenarios,
        sought_by_rules,
        sought_by_history,
        resources,
        absorbing,
        renewals,
        first_resource,
        directory,
    };
    let pronouns = things.iter().map(|node| node.pronoun()).collect();
    Ok(Compiled {
        texts: tables.entries.iter().map(|_| Default::default()).collect(),
        tables,
        untranslated: None,
        packages: packages.clone(),
        steps,
        numbers,
        conditions,
        things,
        entry_nodes,
        locations,
        pronouns,
        value_paths,
        outside_nodes,
    })
}

/// Gives each room what depends on other entries: its terrain, and the enemies that spawn in it.
fn link_rooms(entries: &mut [Entry], directory: &Directory) {
    for room in directory.section(Section::Rooms).map(|index| index as usize) {
        let passage = |tile: EntryId| {
            if let Data::Tile(tile) = &entries[tile.0 as usize].data { tile.passage } else { Passage::Wall }
        };
        let Data::Room(declared) = &entries[room].data else { continue };
        let declared = &declared.entry;
        let terrain = Terrain::of(declared, passage);
        let spawners = directory.section(Section::Enemies).filter_map(|enemy| {
            let Entry { data: Data::Enemy(_, kind), tags, .. } = &entries[enemy as usize] else { return None };
            let is_wanted = declared.spawn_tags.is_empty() || ids(&declared.spawn_tags).any(|tag| tags.contains(&tag));
            if !is_wanted {
                return None;
            }
            Some((EntryId(enemy), Interval::of(kind.spawning.every_seconds?)))
        });
        let spawners = if declared.spawns { spawners.collect() } else { Vec::new() };
        if let Data::Room(room) = &mut entries[room].data {
            room.terrain = Arc::new(terrain);
            room.spawners = spawners;
        }
    }
}

/// Notes in each locked entry which unlocks name it.
fn link_unlocks(entries: &mut [Entry], unlocks: &[EntryId]) {
    for &id in unlocks {
        let Data::Unlock(unlock) = &entries[id.0 as usize].data else { continue };
        let named = ids(&unlock.heroes).chain(ids(&unlock.cards)).chain(ids(&unlock.relics)).chain(ids(&unlock.items));
        for locked in named.chain(ids(&unlock.run_modifiers)).collect::<Vec<_>>() {
            entries[locked.0 as usize].locked_by.push(id);
        }
    }
}

fn blank_entry(site: &Site<'_>, name: String) -> Entry {
    Entry {
        appearance: Arc::default(),
        path: site.path.clone(),
        saved_name: SavedName::new(site.path.clone()),
        name,
        look: Look::default(),
        tags: vec![],
        rules: vec![],
        stats: vec![],
        data: Data::Other,
        usable: None,
        odds: None,
        ware: None,
        locked_by: vec![],
        upgrade: None,
        base: None,
        forms: Vec::new(),
    }
}

fn entry(site: &Site<'_>, fields: &Value, programs: &[Program], atlas: &Atlas) -> Result<Entry, Invalid> {
    let mut entry = blank_entry(site, entry_name(site.json(), site.path.field().unwrap_or_default()));
    entry.look = decode::<Presentation>(site, fields)?.look;
    entry.appearance =
        Arc::new(Appearance { entry: entry.path.to_string(), name: entry.name.clone(), look: entry.look.clone() });
    if let Some(tags) = fields.get("tags") {
        entry.tags = decode(site, tags)?;
    }
    if fields.get("rules").is_some() {
        let Behavior { rules, stats, .. } = decode(site, fields)?;
        entry.stats = stats.0.into_iter().map(|(variable, value)| (variable.id(), value)).collect();
        entry.rules = rules;
    }
    let section = site.path.section().ok_or_else(|| mismatch(site, "it is in no section"))?;
    entry.data = match section {
        Section::Heroes => Data::Hero(decode(site, fields)?, decode(site, fields)?),
        Section::Enemies => {
            let mut enemy = decode(site, fields)?;
            entry.forms = Form::all_of(&mut enemy, &entry.appearance);
            Data::Enemy(decode(site, fields)?, enemy)
        }
        Section::Piles => Data::Pile(decode(site, fields)?),
        Section::Cards => Data::Card(decode(site, fields)?),
        Section::Statuses => Data::Status(decode(site, fields)?),
        Section::Encounters => Data::Encounter(decode(site, fields)?),
        Section::Mutations => Data::Mutation(decode(site, fields)?),
        Section::Relics => Data::Relic(decode(site, fields)?),
        Section::Items => Data::Item(decode(site, fields)?),
        Section::Pools => Data::Pool(decode(site, fields)?),
        Section::Events => Data::Event(decode(site, fields)?),
        Section::Rewards => Data::Reward(decode(site, fields)?),
        Section::Shops => Data::Shop(decode(site, fields)?),
        Section::Workbenches => Data::Workbench(decode(site, fields)?),
        Section::Acts => Data::Act(decode(site, fields)?),
        Section::Rooms => {
            let challenge_text =
                site.field("challenge").map(|challenge| text::for_players(&challenge).to_string()).unwrap_or_default();
            Data::Room(Box::new(Room {
                entry: decode(site, fields)?,
                terrain: Arc::default(),
                spawners: Vec::new(),
                challenge_text,
            }))
        }
        Section::DropTables => Data::DropTable(decode(site, fields)?),
        Section::Tiles => Data::Tile(decode(site, fields)?),
        Section::Weapons => Data::Weapon(decode(site, fields)?),
        Section::Projectiles => Data::Projectile(decode(site, fields)?),
        Section::MapRules if makes_rooms(site.json()) => {
            Data::Dungeon(Box::new(decode(site, fields)?), decode(site, &fields["generator"])?)
        }
        Section::MapRules => Data::MapRule(Box::new(Blueprint { rules: decode(site, fields)?, places: atlas.clone() })),
        Section::Places => Data::Place(decode(site, fields)?),
        Section::RunModifiers => Data::RunModifier(decode(site, fields)?),
        Section::Progression => Data::Unlock(decode(site, fields)?),
        Section::Tutorials => Data::Tutorial(decode(site, fields)?),
        Section::Variables => Data::Variable(decode(site, fields)?),
        Section::Constants => Data::Constant(decode(site, fields)?),
        Section::Procedures => Data::Procedure(decode(site, fields)?),
        Section::Scenarios => Data::Scenario(Box::new(Scenario {
            situation: decode(site, fields)?,
            fight: decode(site, fields)?,
            script: decode(site, fields)?,
        })),
        Section::Resources
        | Section::Tags
        | Section::Layouts
        | Section::Feedback
        | Section::Animations
        | Section::Styles
        | Section::TileSheets
        | Section::Views
        | Section::Languages
        | Section::Targets => Data::Other,
    };
    match &entry.data {
        Data::Card(card) => {
            entry.usable = Some(Usable::of_card(card, programs));
            entry.tags.extend(card.card_type.map(|tag| tag.id()));
        }
        Data::Item(item) => entry.usable = Some(Usable::of_item(item, programs)),
        Data::Tutorial(tutorial) => entry.rules.clone_from(&tutorial.hints),
        _ => {}
    }
    entry.odds = fields.get("drawn_if").map(|_| decode(site, fields)).transpose()?;
    entry.ware = fields.get("rarity").map(|_| decode(site, fields)).transpose()?;
    entry.tags.extend(entry.ware.and_then(|ware| ware.rarity).map(|tag| tag.id()));
    Ok(entry)
}

/// Compiles one map rule alone, so that it can be checked and drawn whatever else is wrong with the game.
/// `None` while it has errors of its own.
pub fn blueprint(rule: &Site<'_>) -> Option<Blueprint> {
    if makes_rooms(rule.json()) || !rule.problems().iter().all(|problem| problem.code == "bad_color") {
        return None;
    }
    let mut named = vec![Section::Places];
    rule.walk(&mut |site| {
        named.extend(named_at(site).into_iter().map(|(section, ..)| section));
        true
    });
    let directory = Directory::of_sections(rule.root, |section| named.contains(&section));
    let fields = Lowering::new(rule.packages, &directory.ids).entry(rule, EntryId::default()).ok()?;
    Some(Blueprint { rules: decode(rule, &fields).ok()?, places: atlas(rule.root, &directory) })
}

fn atlas(root: &Json, directory: &Directory) -> Atlas {
    let places = directory.section(Section::Places).map(EntryId).filter_map(|id| {
        let path = directory.path(id)?;
        let place = root.at(path)?;
        let difficulty = place.get("difficulty").and_then(|value| value.as_number()).map_or(0, Number::floor);
        let name = entry_name(place, path.field()?);
        let look = Look::of(place);
        let difficulty = difficulty.clamp(-MAX_DIFFICULTY, MAX_DIFFICULTY);
        Some(PlaceFacts { id, pointer: path.to_string(), name, look, difficulty })
    });
    Atlas(places.collect())
}
