//! Turns a checked document into a [`Compiled`] game, entry by entry.

use serde_json::Value;

use super::lower::{Lowering, decode};
use super::*;

use crate::analysis::{Site, entry_name};
use crate::world::key_of;

pub fn compile(document: &Document, packages: &Packages) -> Result<Compiled, Invalid> {
    document.require_no_errors(packages)?;
    let root = Site::root(document, packages);
    let mut directory = Directory::default();
    let mut sites = Vec::new();
    for section in packages.sections() {
        let first = sites.len() as u32 + 1;
        sites.extend(root.field(&section.id).iter().flat_map(Site::children).filter(|entry| !entry.is_left_out()));
        directory.sections.push((section.id.clone(), first..sites.len() as u32 + 1));
    }
    for (site, id) in sites.iter().zip((1..).map(EntryId)) {
        directory.ids.insert(site.path.clone(), id);
        for former in site.json().get("was").iter().flat_map(|was| was.items()).filter_map(|id| id.as_str()) {
            directory.ids.entry(site.path.parent().join(former)).or_insert(id);
        }
    }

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
    for site in &sites {
        let fields = lowering.entry(site, EntryId(entries.len() as u32))?;
        if site.path.field_at(0) == Some("resources") {
            resources.push(decode::<ResourceEntry>(site, &fields)?);
        }
        entries.push(entry(site, &fields, &lowering.programs)?);
    }

    upgrades.into_iter().for_each(|(index, upgraded)| entries[index].upgrade = Some(upgraded));

    let Lowering { rules, programs, steps, numbers, conditions, things, scripts, recorded, .. } = lowering;
    let first_resource = directory.sections.iter().find(|(id, _)| id == "resources").map_or(0, |(_, ids)| ids.start);
    let health = resources.iter().position(|resource| resource.role == ResourceRole::Health);
    let absorbing = (0..resources.len()).filter(|index| resources[*index].role == ResourceRole::Pool).collect();
    let renewals = (first_resource..).map(EntryId).zip(resources.iter().map(|resource| resource.each_turn));
    let renewals = renewals.filter(|(_, renewal)| *renewal != Renewal::Keep).collect();
    let mut decays = [false; 4];
    for entry in &entries {
        if let Data::Status(status) = &entry.data {
            decays[status.decay as usize] = true;
        }
    }
    Ok(Compiled {
        decays,
        document: document.clone(),
        packages: packages.clone(),
        health: health.map(|index| EntryId(first_resource + index as u32)),
        settings,
        entries,
        rules,
        programs,
        steps,
        numbers,
        conditions,
        pronouns: things.iter().map(|node| node.pronoun()).collect(),
        things,
        scripts,
        recorded,
        resources,
        absorbing,
        renewals,
        first_resource,
        directory,
    })
}

fn blank_entry(site: &Site<'_>, name: String) -> Entry {
    let (path, key) = (site.path.clone(), key_of(&site.path.to_string()));
    Entry {
        path,
        key,
        name,
        look: Look::default(),
        tags: vec![],
        rules: vec![],
        stats: vec![],
        data: Data::Other,
        usable: None,
        upgrade: None,
    }
}

fn entry(site: &Site<'_>, fields: &Value, programs: &[Program]) -> Result<Entry, Invalid> {
    let mut entry = blank_entry(site, entry_name(site.json(), site.path.field().unwrap_or_default()));
    entry.look = decode::<Presentation>(site, fields)?.look;
    if fields.get("rules").is_some() {
        let Behavior { tags, rules, stats, .. } = decode(site, fields)?;
        entry.tags = tags.into_iter().map(|tag| tag.id()).collect();
        entry.stats = stats.0.into_iter().map(|(variable, value)| (variable.id(), value)).collect();
        entry.rules = rules;
    }
    entry.data = match site.path.field_at(0).unwrap_or_default() {
        "heroes" => Data::Hero(decode(site, fields)?, decode(site, fields)?),
        "enemies" => Data::Enemy(decode(site, fields)?, decode(site, fields)?),
        "cards" => Data::Card(decode(site, fields)?),
        "statuses" => Data::Status(decode(site, fields)?),
        "encounters" => Data::Encounter(decode(site, fields)?),
        "variables" => Data::Variable(decode(site, fields)?),
        "constants" => Data::Constant(decode(site, fields)?),
        "procedures" => Data::Procedure(decode(site, fields)?),
        "scenarios" => Data::Scenario(Box::new(Scenario {
            situation: decode(site, fields)?,
            fight: decode(site, fields)?,
            script: decode(site, fields)?,
        })),
        _ => Data::Other,
    };
    if let Data::Card(card) = &entry.data {
        entry.usable = Some(Usable::of_card(card, programs));
        entry.tags.extend([card.card_type.map(|tag| tag.id()), card.rarity.map(|tag| tag.id())].into_iter().flatten());
    }
    Ok(entry)
}
