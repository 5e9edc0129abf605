//! Checks that look at more than one value.

use crate::analysis::variants::{LONGEST_LINEAGE, lineage, whole_entry};
use crate::analysis::{Site, entry_name};
use crate::document::{Json, Path};
use crate::problem::Problem;

pub fn check(root: &Site<'_>, problems: &mut Vec<Problem>) {
    let entries =
        |section| root.root.get(section).into_iter().flat_map(Json::fields).filter(|(_, entry)| !entry.flag("draft"));
    let section_path = |section| Path::default().join(section);

    let mut healths = entries("resources").filter(|(_, resource)| resource.text("role") == Some("health"));
    let health = healths.next();
    if health.is_none() && entries("heroes").chain(entries("enemies")).next().is_some() {
        let message = "No resource is marked as health, so no one can be hurt. Give one the role “health”.";
        problems.push(Problem::error("no_health", &section_path("resources"), message));
    }
    if let Some((health_id, health)) = health {
        let name = entry_name(health, health_id);
        for (id, _) in healths {
            let message = format!("Only one resource can be health, and {name} already is.");
            problems.push(Problem::error("second_health", &Path::entry("resources", id).join("role"), message));
        }
        for section in ["heroes", "enemies"] {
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

    for (section, noun) in [("heroes", "hero"), ("encounters", "encounter")] {
        if entries(section).chain(entries("rooms").filter(|_| section == "encounters")).next().is_none() {
            let message = format!("The game has no {noun} yet, so it cannot be played.");
            problems.push(Problem::warning("nothing_to_play", &section_path(section), message));
        }
    }
    for (id, fight) in entries("encounters") {
        let fight = whole_entry(root.root.get("encounters").unwrap_or(&Json::Null), fight);
        if fight.get("enemies").is_some_and(|list| *list != Json::array([])) {
            continue;
        }
        let path = Path::entry("encounters", id).join("enemies");
        problems.push(Problem::warning("no_enemies", &path, "There is no one to fight, so this is won at once."));
    }
    for section in root.packages.sections().filter(|section| section.field("extends").is_some()) {
        let all = root.root.get(&section.id).unwrap_or(&Json::Null);
        for (id, _) in entries(&section.id).filter(|(_, entry)| lineage(all, entry).count() == LONGEST_LINEAGE) {
            let message = format!("Entries extend each other in a circle, or more than {} deep.", LONGEST_LINEAGE - 1);
            problems.push(Problem::error("extends_itself", &Path::entry(&section.id, id).join("extends"), message));
        }
    }
    for (id, procedure) in entries("procedures") {
        let names: Vec<_> =
            procedure.get("parameters").map_or(&[][..], Json::items).iter().map(|each| each.text("name")).collect();
        for index in
            (0..names.len()).filter(|index| names[*index].is_some() && names[..*index].contains(&names[*index]))
        {
            let path = Path::entry("procedures", id).join("parameters").join(index).join("name");
            problems.push(Problem::error("duplicate_name", &path, "Another parameter has this name."));
        }
    }
}
