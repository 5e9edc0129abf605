//! Trying out one entry, in a situation that suits it.

use roguewright_engine::internal::{Json, Path, Site, entry_name};
use roguewright_engine::{Document, Setup};

use crate::project::{Change, Project};

/// An entry to try out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial(pub Path);

/// The id under which what a trial needs is added to a copy of the game.
pub const TRIAL_ID: &str = "being_tried";

impl Trial {
    /// What the button says that tries an entry of this section, if one can be.
    pub fn invitation(section: &str) -> Option<&'static str> {
        Some(match section {
            "heroes" => "Play as this hero",
            "cards" => "Try this card",
            "enemies" => "Fight this enemy",
            "encounters" => "Play this fight",
            "rooms" => "Play this room",
            "map_rules" => "Play this map",
            "tutorials" => "Play this tutorial",
            "relics" | "items" | "weapons" | "mutations" | "run_modifiers" | "events" | "rewards" | "shops"
            | "workbenches" => "Try it",
            _ => return None,
        })
    }

    /// Whether it starts again at each edit, so that what is placed in the room shows.
    pub fn is_of_one_room(&self) -> bool {
        matches!(self.0.field_at(0), Some("rooms" | "enemies"))
    }

    /// Whether it can be tried in any one of the game's fights.
    pub fn takes_a_fight(&self) -> bool {
        !matches!(self.0.field_at(0), Some("rooms" | "enemies" | "map_rules" | "tutorials"))
    }

    pub fn name(&self, root: &Site<'_>) -> String {
        root.root.at(&self.0).map(|entry| entry_name(entry, self.0.field().unwrap_or_default())).unwrap_or_default()
    }

    /// Changes the setup, and returns a copy of the game that is set up to go with it. `None` if the entry is gone.
    pub fn stage(&self, project: &Project, root: &Site<'_>, setup: &mut Setup) -> Option<Document> {
        let (entry, id) = (root.root.at(&self.0)?, self.0.field()?);
        let step = |kind, field| Json::node(kind, [(field, id.into())]);
        let mut at = |event: &str, steps: Vec<Json>| {
            setup.run_modifiers.push(TRIAL_ID.into());
            let rule = Json::node("trigger", [("event", event.into()), ("program", Json::array(steps))]);
            let modifier = Json::object([("name", "Being tried".into()), ("rules", Json::array([rule]))]);
            vec![(Path::entry("run_modifiers", TRIAL_ID), modifier)]
        };
        // A hero who starts with no weapon would be helpless in a room that is met later.
        let is_armed = setup
            .party
            .first()
            .and_then(|hero| root.entry("heroes", hero))
            .is_some_and(|hero| hero.get("weapons").is_some());
        let arsenal = super::playable(root, "weapons")
            .filter(|_| !is_armed)
            .map(|weapon| Json::node("gain_weapon", [("weapon", (*weapon).into())]))
            .collect();
        let has = |section| super::playable(root, section).next().is_some();
        let is_in_real_time =
            has("rooms") && (!has("encounters") || entry.get("build").or(entry.get("wits")).is_some());
        let changes = match self.0.field_at(0)? {
            "weapons" => at("run_start", vec![step("gain_weapon", "weapon")]),
            "rooms" => {
                let changes = at("run_start", arsenal);
                setup.room = Some(id.into());
                changes
            }
            "enemies" if is_in_real_time => {
                let mut changes = at("run_start", arsenal);
                (setup.encounter, setup.room) = (None, Some(TRIAL_ID.into()));
                let enemy = Json::object([("enemy", id.into()), ("x", 11.into()), ("y", 5.into())]);
                let room = Json::object([
                    ("name", (*self.name(root)).into()),
                    ("start_x", 2.into()),
                    ("enemies", Json::array([enemy])),
                ]);
                changes.push((Path::entry("rooms", TRIAL_ID), room));
                changes
            }
            "relics" => at("run_start", vec![step("gain_relic", "relic")]),
            "items" => at("run_start", vec![step("gain_item", "item")]),
            "events" => at("run_start", vec![step("start_event", "event")]),
            "rewards" => at("run_start", vec![step("offer_reward", "reward")]),
            "shops" => at("run_start", vec![step("open_shop", "shop")]),
            "mutations" => {
                at("fight_start", vec![step("mutate", "mutation").with("target", Json::node("enemies", []))])
            }
            "workbenches" => {
                let parts = root
                    .root
                    .get("cards")
                    .into_iter()
                    .flat_map(Json::fields)
                    .filter(|(_, card)| card.flag("part") && !card.flag("draft"));
                let parts = parts
                    .map(|(part, _)| Json::node("create_card", [("card", (**part).into()), ("to", "deck".into())]));
                at("run_start", parts.chain([step("open_workbench", "workbench")]).collect())
            }
            "cards" => {
                let owner = entry.text("hero").map(str::to_owned).or(setup.party.first().cloned())?;
                let copies = Path::entry("heroes", &owner).join("deck").join(TRIAL_ID);
                setup.party = vec![owner];
                let card = entry
                    .clone()
                    .with("innate", true.into())
                    .without("draft")
                    .without("was")
                    .without("part")
                    .without("rarity");
                vec![(Path::entry("cards", TRIAL_ID), card), (copies, 1.into())]
            }
            "enemies" => {
                setup.encounter = Some(TRIAL_ID.into());
                let enemies = Json::array([Json::object([("enemy", id.into())])]);
                vec![(
                    Path::entry("encounters", TRIAL_ID),
                    Json::object([("name", (*self.name(root)).into()), ("enemies", enemies)]),
                )]
            }
            section => {
                match section {
                    "map_rules" => (setup.encounter, setup.map_rule) = (None, Some(id.into())),
                    "tutorials" => setup.tutorial = Some(id.into()),
                    _ => setup.run_modifiers.push(id.into()),
                }
                Vec::new()
            }
        };
        // What works only in a fight is tried in one, and not on the map.
        if matches!(self.0.field_at(0)?, "cards" | "mutations")
            && setup.encounter.is_none()
            && root.root.get("acts").is_some()
        {
            setup.encounter = super::playable(root, "encounters").next();
        }
        let mut document = project.document().clone();
        changes.into_iter().try_for_each(|(path, value)| {
            Change::Set(path, Some(value)).apply(&mut document, &project.packages).map(drop)
        })?;
        Some(document)
    }
}
