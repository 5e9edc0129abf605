//! Checks of the game as a whole: its health resource, whether it has anything to play, inheritance and parameters.

use crate::analysis::variants::{LONGEST_LINEAGE, lineage, whole_entry};
use crate::analysis::{Site, entry_name};
use crate::content::Pile;
use crate::document::{Json, Path, Section};
use crate::problem::Problem;

pub fn check(root: &Site<'_>, problems: &mut Vec<Problem>) {
    let entries = |section| {
        root.root.section(section).into_iter().flat_map(Json::fields).filter(|(_, entry)| !entry.flag("draft"))
    };
    let section_path = |section: Section| Path::default().join(section);

    let mut healths = entries(Section::Resources).filter(|(_, resource)| resource.text("role") == Some("health"));
    let health = healths.next();
    if health.is_none() && entries(Section::Heroes).chain(entries(Section::Enemies)).next().is_some() {
        let message = "No resource is marked as health, so no one can be hurt. Give one the role “health”.";
        problems.push(Problem::error("no_health", &section_path(Section::Resources), message));
    }
    if let Some((health_id, health)) = health {
        let name = entry_name(health, health_id);
        for (id, _) in healths {
            let message = format!("Only one resource can be health, and {name} already is.");
            problems.push(Problem::error("second_health", &Path::entry(Section::Resources, id).join("role"), message));
        }
        for section in [Section::Heroes, Section::Enemies] {
            for (id, _) in entries(section)
                .filter(|(_, fighter)| fighter.get("resources").is_some_and(|all| all.get(health_id).is_some()))
            {
                let path = Path::entry(section, id).join("resources").join(health_id);
                problems.push(Problem::error(
                    "second_health",
                    &path,
                    format!("{name} is set in the field “Health”, not here."),
                ));
            }
        }
    }

    let has_any = |section| entries(section).next().is_some();
    let has_fights = has_any(Section::Encounters) || has_any(Section::Rooms);
    for (section, noun, is_there) in
        [(Section::Heroes, "hero", has_any(Section::Heroes)), (Section::Encounters, "encounter", has_fights)]
    {
        if !is_there {
            let message = format!("The game has no {noun} yet, so it cannot be played.");
            problems.push(Problem::warning("nothing_to_play", &section_path(section), message));
        }
    }
    for (id, encounter) in entries(Section::Encounters) {
        let encounter = whole_entry(root.root.section(Section::Encounters).unwrap_or(&Json::Null), encounter);
        if encounter.get("enemies").is_some_and(|list| *list != Json::array([])) {
            continue;
        }
        let path = Path::entry(Section::Encounters, id).join("enemies");
        problems.push(Problem::warning("no_enemies", &path, "There is no one to fight, so this is won at once."));
    }
    let extensible = root.packages.sections().filter(|record| record.field("extends").is_some());
    for section in extensible.filter_map(|record| record.section) {
        let all = root.root.section(section).unwrap_or(&Json::Null);
        for (id, _) in entries(section).filter(|(_, entry)| lineage(all, entry).count() == LONGEST_LINEAGE) {
            let message = format!("Entries extend each other in a circle, or more than {} deep.", LONGEST_LINEAGE - 1);
            problems.push(Problem::error("extends_itself", &Path::entry(section, id).join("extends"), message));
        }
    }
    for (id, _) in root
        .root
        .section(Section::Piles)
        .into_iter()
        .flat_map(Json::fields)
        .filter(|(id, _)| Pile::built_in(id).is_some())
    {
        let message = format!("Every game has the pile “{id}” already. Give this one another id.");
        problems.push(Problem::error("duplicate_name", &Path::entry(Section::Piles, id), message));
    }
    for (id, procedure) in entries(Section::Procedures) {
        let names: Vec<_> =
            procedure.get("parameters").map_or(&[][..], Json::items).iter().map(|each| each.text("name")).collect();
        for index in
            (0..names.len()).filter(|index| names[*index].is_some() && names[..*index].contains(&names[*index]))
        {
            let path = Path::entry(Section::Procedures, id).join("parameters").join(index).join("name");
            problems.push(Problem::error("duplicate_name", &path, "Another parameter has this name."));
        }
    }
}
