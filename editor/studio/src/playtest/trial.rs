//! Trying out one entry, in a situation that suits it.

use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::internal::timeline::{Detail, Holder, Timeline, Tweak};
use roguewright_engine::view::Pile;
use roguewright_engine::{Document, Number, Setup};

use crate::project::{Change, Project};
use crate::requests::Trial;

/// The id under which what a trial needs is added to a copy of the game.
const TRIAL_ID: &str = "being_tried";
/// The money for trying a shop: enough to buy some things, and not all.
const SHOP_BUDGET: i64 = 300;
/// The cells at which the hero and an enemy that is being tried start, across a room of the default size.
const HERO_X: i64 = 2;
const ENEMY_X: i64 = 11;
const ENEMY_Y: i64 = 5;

/// The changes that let a designer walk around in a room that is cleared as soon as it is entered. Alone, it would be
/// won at once, unless it has a door as it would in a dungeon.
fn keep_open(room: &Site<'_>) -> Vec<(Path, Json)> {
    let is_unset = |field| room.field(field).is_none_or(|field| field.is_default());
    let is_peaceful =
        room.json().flag("challenge") || ["challenge", "enemies", "spawns", "waves"].into_iter().all(is_unset);
    let door = Json::object([("side", "south".into()), ("state", "closed".into())]);
    let doors = is_unset("doors").then(|| (room.path.join("doors"), Json::array([door])));
    doors.into_iter().chain([(room.path.join("final"), Json::Bool(false))]).filter(|_| is_peaceful).collect()
}

impl Trial {
    /// Whether the entry is tried in a fight, unless the designer asks for the whole run.
    pub fn wants_a_fight(&self) -> bool {
        matches!(self.0.section(), Some(Section::Cards | Section::Mutations | Section::Relics | Section::Items))
    }

    /// Whether the entry can be tried in any one of the game's encounters.
    pub fn takes_a_fight(&self) -> bool {
        !matches!(self.0.section(), Some(Section::Rooms | Section::Enemies | Section::MapRules | Section::Tutorials))
    }

    pub fn name(&self, root: &Site<'_>) -> String {
        root.root.at(&self.0).map(|entry| entry_name(entry, self.0.field().unwrap_or_default())).unwrap_or_default()
    }

    /// Changes the setup, and returns a copy of the game that is set up to go with it. `None` if the entry is gone.
    pub fn stage(&self, project: &Project, root: &Site<'_>, setup: &mut Setup) -> Option<Document> {
        let site = root.at(&self.0).filter(|site| site.value.is_some())?;
        let entry = site.json();
        let id = self.0.field()?;
        if let Some(owner) = entry.text("hero").filter(|_| self.wants_a_fight()) {
            setup.party = vec![owner.into()];
        }
        let hero = setup.party.first().and_then(|hero| root.at(&Path::entry(Section::Heroes, hero)));
        let step = |kind, field| Json::node(kind, [(field, id.into())]);
        if !self.takes_a_fight() {
            setup.encounter = None;
            setup.room = None;
            setup.map_rule = None;
            setup.tutorial = None;
        }
        let mut at = |event: &str, steps: Vec<Json>| {
            setup.run_modifiers.push(TRIAL_ID.into());
            let rule = Json::node("trigger", [("event", event.into()), ("program", Json::array(steps))]);
            let modifier = Json::object([("name", "Being tried".into()), ("rules", Json::array([rule]))]);
            vec![(Path::entry(Section::RunModifiers, TRIAL_ID), modifier)]
        };
        // A hero who starts with no weapon would be helpless in a room that is met later.
        let is_armed = hero.as_ref().and_then(|hero| hero.field("weapons")).is_some_and(|held| !held.is_default());
        let gain = |weapon: String| Json::node("gain_weapon", [("weapon", (*weapon).into())]);
        let arsenal = if is_armed { Vec::new() } else { super::playable(root, Section::Weapons).map(gain).collect() };
        let has = |section: Section| super::playable(root, section).next().is_some();
        let is_in_real_time =
            has(Section::Rooms) && (!has(Section::Encounters) || entry.get("build").or(entry.get("wits")).is_some());
        let mut changes = match self.0.section()? {
            Section::Weapons => at("run_start", vec![step("gain_weapon", "weapon")]),
            Section::Rooms => {
                let mut changes = at("run_start", arsenal);
                setup.room = Some(id.into());
                changes.extend(keep_open(&site));
                changes
            }
            Section::Enemies if is_in_real_time => {
                let mut changes = at("run_start", arsenal);
                setup.room = Some(TRIAL_ID.into());
                let enemy = Json::object([("enemy", id.into()), ("x", ENEMY_X.into()), ("y", ENEMY_Y.into())]);
                let room = Json::object([
                    ("name", (*self.name(root)).into()),
                    ("start_x", HERO_X.into()),
                    ("enemies", Json::array([enemy])),
                ]);
                changes.push((Path::entry(Section::Rooms, TRIAL_ID), room));
                changes
            }
            Section::Relics => at("run_start", vec![step("gain_relic", "relic")]),
            Section::Items => at("run_start", vec![step("gain_item", "item")]),
            Section::Events => at("run_start", vec![step("start_event", "event")]),
            Section::Rewards => at("run_start", vec![step("offer_reward", "reward")]),
            Section::Shops => at("run_start", vec![step("open_shop", "shop")]),
            Section::Cards | Section::Mutations => Vec::new(),
            Section::Workbenches => {
                let parts = root
                    .root
                    .section(Section::Cards)
                    .into_iter()
                    .flat_map(Json::fields)
                    .filter(|(_, card)| card.flag("part") && !card.flag("draft"));
                let parts = parts
                    .map(|(part, _)| Json::node("create_card", [("card", (**part).into()), ("to", "deck".into())]));
                at("run_start", parts.chain([step("open_workbench", "workbench")]).collect())
            }
            Section::Enemies => {
                setup.encounter = Some(TRIAL_ID.into());
                let enemies = Json::array([Json::object([("enemy", id.into())])]);
                vec![(
                    Path::entry(Section::Encounters, TRIAL_ID),
                    Json::object([("name", (*self.name(root)).into()), ("enemies", enemies)]),
                )]
            }
            Section::MapRules => {
                setup.map_rule = Some(id.into());
                Vec::new()
            }
            Section::Tutorials => {
                setup.tutorial = Some(id.into());
                Vec::new()
            }
            Section::RunModifiers => {
                setup.run_modifiers.push(id.into());
                Vec::new()
            }
            // Heroes and encounters are played through the setup alone, and the others cannot be tried.
            Section::Heroes
            | Section::Statuses
            | Section::Procedures
            | Section::Encounters
            | Section::Pools
            | Section::Tiles
            | Section::Projectiles
            | Section::DropTables
            | Section::Acts
            | Section::Places
            | Section::Progression
            | Section::Resources
            | Section::Piles
            | Section::Tags
            | Section::Variables
            | Section::Constants
            | Section::Layouts
            | Section::Feedback
            | Section::Animations
            | Section::Styles
            | Section::TileSheets
            | Section::Views
            | Section::Languages
            | Section::Targets
            | Section::Scenarios => Vec::new(),
        };
        // A hero who starts with it would gain nothing, and so would go on wielding another weapon.
        let held = hero.as_ref().and_then(|hero| hero.field(self.0.section()?.id()));
        if let Some(held) = held.filter(|held| held.json().items().contains(&id.into())) {
            let others = held.json().items().iter().filter(|other| other.as_str() != Some(id)).cloned();
            changes.push((held.path.clone(), Json::array(others)));
        }
        let mut document = project.document().clone();
        // A draft is tried as if it were in play.
        Change::Set(self.0.join("draft"), None).apply(&mut document, &project.packages);
        for (path, value) in changes {
            Change::Set(path, Some(value)).apply(&mut document, &project.packages)?;
        }
        Some(document)
    }

    /// Makes the changes by hand that the run needs once it has started.
    pub fn arrange(&self, timeline: &mut Timeline, root: &Site<'_>) -> Result<(), String> {
        let (Some(section), Some(id), Some(entry)) = (self.0.section(), self.0.field(), root.at(&self.0)) else {
            return Ok(());
        };
        let sheet = Timeline::sheet(timeline.run());
        let Some((hero, what)) = sheet.first().zip(timeline.entry(section, id)) else { return Ok(()) };
        let give = |to: &Holder, pile| Tweak::Give { to: to.thing.id, what, pile };
        let afford = |resource: &str, price: Number| {
            let held = hero.figures.iter().find(|figure| figure.entry == Path::entry(Section::Resources, resource))?;
            (held.value < price).then_some(Tweak::Set { of: held.of, what: held.what, to: price })
        };
        let tweaks: Vec<_> = match section {
            Section::Cards => {
                let pile = hero.piles.first().map_or(Pile::Deck, |(pile, _)| *pile);
                let costs = entry.field("cost");
                let costs = costs.iter().flat_map(|costs| costs.json().fields());
                costs
                    .filter_map(|(resource, price)| afford(resource, price.as_number()?))
                    .chain([give(hero, pile)])
                    .collect()
            }
            Section::Mutations => {
                let enemies = sheet.iter().filter(|each| each.thing.entry.section() == Some(Section::Enemies));
                enemies.map(|enemy| give(enemy, Pile::Deck)).collect()
            }
            Section::Shops => {
                entry.json().text("currency").and_then(|coin| afford(coin, SHOP_BUDGET.into())).into_iter().collect()
            }
            _ => Vec::new(),
        };
        for tweak in tweaks {
            timeline.tweak(tweak, Detail::Story)?;
        }
        Ok(())
    }
}
