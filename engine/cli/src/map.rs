//! The `map` command.

use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use indicatif::ProgressIterator;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::internal::levels::{PROOF_SEED, blueprint};
use roguewright_engine::view::{CavePicture, ChamberView, DungeonView, MapView};
use roguewright_engine::{Packages, Run, Setup};
use roguewright_files::OutputKind;
use serde_json::json;

use crate::load::compile;
use crate::overwrite::Overwrite;
use crate::terminal::print;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .rogue.json or game.json file
    game: PathBuf,
    /// The map rule
    #[arg(long, value_name = "ID")]
    rule: String,
    /// The seed of the first map; each further map has the next
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many maps to generate
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroU64,
    /// Draw the first map into this file
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(arguments: &Arguments, packages: &Packages) -> Result<()> {
    let game = compile(&arguments.game, packages)?;
    let id = &arguments.rule;
    let png = arguments.overwrite.optional(arguments.png.as_deref(), OutputKind::Picture)?;
    if game.entries(Section::MapRules.id()).all(|(known, _)| known != id) {
        // Starting a run fails with an error that lists the rules that there are.
        Run::new(&game, &Setup::default().with_map_rule(id))?;
    }
    let rule = Site::root(game.document(), packages).at(&Path::entry(Section::MapRules, id));
    let rule = rule.as_ref().and_then(blueprint);
    let written = game
        .document()
        .root()
        .at(&Path::entry(Section::MapRules, id))
        .filter(|rule| rule.text("generator") == Some("one_room"));
    let cave = |seed| game.plan_cave(written?.text("start")?, seed);
    let sample = |seed| match (&rule, cave(seed), game.plan_dungeon(id, seed)) {
        (_, Some(mut plan), _) => plan
            .pictures
            .pop()
            .filter(|_| plan.fault.is_none())
            .map(Sample::Cave)
            .ok_or_else(|| plan.fault.map(|fault| fault.reason).unwrap_or_default()),
        (Some(rule), ..) => rule.sample(seed).map(Sample::Map).map_err(|fault| fault.reason),
        (.., Some(plan)) => plan.fault.map_or(Ok(Sample::Dungeon(plan.view, plan.route)), |fault| Err(fault.reason)),
        _ => Err("It has errors.".into()),
    };
    let mut first = None;
    let mut failed = 0;
    let mut shapes = HashSet::new();
    // A rule that fails for the seed that proves it would only fail slowly for all the others.
    let mut cause = sample(PROOF_SEED)
        .err()
        .filter(|_| cave(PROOF_SEED).is_none())
        .map(|cause| format!("The map rule “{id}” is impossible. {cause}"));
    let count = if cause.is_some() { 1 } else { arguments.count.get() };
    for seed in (0..count).progress_count(count).map(|index| arguments.seed.wrapping_add(index)) {
        match sample(seed) {
            Ok(map) => {
                shapes.insert(map.shape());
                first.get_or_insert(map);
            }
            Err(failure) => {
                failed += 1;
                cause.get_or_insert_with(|| format!("Seed {seed} gives no map. {failure}"));
            }
        }
    }
    if let Some((file, map)) = png.zip(first.as_ref()) {
        file.write(map.png().context("The map cannot be drawn.")?)?;
    }
    print(&if arguments.json {
        format!("{:#}\n", json!({ "maps": count, "failed": failed, "distinct": shapes.len(), "cause": cause }))
    } else {
        let drawn = first.as_ref().filter(|_| count == 1).map(Sample::text).unwrap_or_default();
        format!(
            "{drawn}{count} {}, {failed} failed, {} distinct\n",
            if count == 1 { "map" } else { "maps" },
            shapes.len()
        )
    })?;
    cause.map_or(Ok(()), |cause| bail!(cause))
}

enum Sample {
    Map(MapView),
    Cave(CavePicture),
    /// A dungeon, with the solver's route.
    Dungeon(DungeonView, Vec<usize>),
}

impl Sample {
    /// A hash that is equal for two samples that have the same places or rooms, joined in the same way.
    fn shape(&self) -> u64 {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        match self {
            Self::Map(map) => {
                hasher.hash_one(map.stops.iter().map(|stop| (&stop.place, stop.floor, &stop.next)).collect::<Vec<_>>())
            }
            Self::Cave(cave) => hasher.hash_one(&cave.tiles),
            Self::Dungeon(dungeon, _) => {
                let sides = |chamber: &ChamberView| chamber.doors.iter().map(|door| 1 << door.side as u8).sum::<u8>();
                let rooms = dungeon.chambers.iter().map(|chamber| {
                    (chamber.at.x, chamber.at.y, chamber.room.as_ref().map(|room| &room.entry), sides(chamber))
                });
                hasher.hash_one(rooms.collect::<BTreeSet<_>>())
            }
        }
    }

    fn png(&self) -> Option<Vec<u8>> {
        match self {
            Self::Map(map) => crate::picture::of_map(map),
            Self::Cave(cave) => crate::picture::of_cave(cave),
            Self::Dungeon(dungeon, _) => crate::picture::of_dungeon(dungeon),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Map(map) => as_text(map),
            Self::Cave(cave) => cave.rows().join("\n") + "\n",
            Self::Dungeon(dungeon, route) => dungeon_text(dungeon, route),
        }
    }
}

/// A line for each room, and one for the solver's route.
fn dungeon_text(dungeon: &DungeonView, route: &[usize]) -> String {
    let rooms = dungeon.chambers.iter().enumerate().map(|(index, chamber)| {
        let doors = chamber.doors.iter().filter_map(|door| {
            let lock = door.key.as_ref().map(|key| format!(" ({})", key.name)).unwrap_or_default();
            Some(format!("{:?} to {}{lock}", door.side, dungeon.index_at(chamber.at.beside(door.side))? + 1))
        });
        let name = chamber.room.as_ref().map_or("", |room| &room.name);
        format!("{:>2}  {name:<22}{}\n", index + 1, doors.collect::<Vec<_>>().join(", "))
    });
    let route: Vec<_> = route.iter().map(|room| (room + 1).to_string()).collect();
    format!("{}Route: {}\n", rooms.collect::<String>(), route.join(" → "))
}

/// A line for each floor, from the last down. After each stop stand the places in the line above that it leads to.
fn as_text(map: &MapView) -> String {
    let place =
        |index: usize| map.stops[..index].iter().filter(|other| other.floor == map.stops[index].floor).count() + 1;
    let floors = map.stops.chunk_by(|a, b| a.floor == b.floor).rev().map(|floor| {
        let stops = floor.iter().map(|stop| {
            let next: Vec<_> = stop.next.iter().map(|next| place(*next).to_string()).collect();
            format!(
                "{:<20}",
                if next.is_empty() { stop.name.clone() } else { format!("{} → {}", stop.name, next.join(",")) }
            )
        });
        format!("{:>2}  {}\n", floor[0].floor, stops.collect::<Vec<_>>().join(" ").trim_end())
    });
    floors.collect()
}
