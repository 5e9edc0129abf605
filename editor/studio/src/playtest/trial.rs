//! Trying out one entry, in a situation that suits it.

use roguewright_engine::internal::{Json, Path, Site, entry_name, text};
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
            "map_rules" => "Play this map",
            "tutorials" => "Play this tutorial",
            "relics" | "items" | "mutations" | "run_modifiers" | "events" | "rewards" | "shops" | "workbenches" => {
                "Try it"
            }
            _ => return None,
        })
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
        let changes = match self.0.field_at(0)? {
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
                vec![
                    (
                        Path::entry("cards", TRIAL_ID),
                        card.with("text", (*text::own_wording(&root.at(&self.0)?)).into()),
                    ),
                    (copies, 1.into()),
                ]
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
