//! Trying out one entry, in a situation that suits it.

use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::internal::timeline::{Detail, Holder, Timeline, Tweak};
use roguewright_engine::view::Pile;
use roguewright_engine::{Document, Number, Setup};

use crate::project::{Change, Project};
use crate::requests::Trial;

/// The id under which what a trial needs is added to a copy of the game.
const TRIAL_ID: &str = "being_tried";
/// Enough to buy some things in a shop, and not all.
const POCKET_MONEY: i64 = 300;

impl Trial {
    /// Whether it is tried in a fight, unless the designer asks for the whole run.
    pub fn wants_a_fight(&self) -> bool {
        matches!(self.0.field_at(0), Some("cards" | "mutations" | "relics" | "items"))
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
        if !self.takes_a_fight() {
            (setup.encounter, setup.room, setup.map_rule, setup.tutorial) = (None, None, None, None);
        }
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
                setup.room = Some(TRIAL_ID.into());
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
            "mutations" => Vec::new(),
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
                entry.text("hero").into_iter().for_each(|owner| setup.party = vec![owner.into()]);
                Vec::new()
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
                    "map_rules" => setup.map_rule = Some(id.into()),
                    "tutorials" => setup.tutorial = Some(id.into()),
                    _ => setup.run_modifiers.push(id.into()),
                }
                Vec::new()
            }
        };
        let mut document = project.document().clone();
        // A draft is tried as if it were in play.
        Change::Set(self.0.join("draft"), None).apply(&mut document, &project.packages);
        changes.into_iter().try_for_each(|(path, value)| {
            Change::Set(path, Some(value)).apply(&mut document, &project.packages).map(drop)
        })?;
        Some(document)
    }

    /// Makes the changes by hand that the run needs once it has started.
    pub fn arrange(&self, timeline: &mut Timeline, root: &Site<'_>) -> Result<(), String> {
        let (Some(section), Some(id), Some(entry)) = (self.0.field_at(0), self.0.field(), root.at(&self.0)) else {
            return Ok(());
        };
        let sheet = Timeline::sheet(timeline.run());
        let Some((hero, what)) = sheet.first().zip(timeline.entry(section, id)) else { return Ok(()) };
        let give = |to: &Holder, pile| Tweak::Give { to: to.thing.id, what, pile };
        let afford = |resource: &str, price: Number| {
            let held = hero.figures.iter().find(|figure| figure.entry == Path::entry("resources", resource))?;
            (held.value < price).then_some(Tweak::Set { of: held.of, what: held.what, to: price })
        };
        let tweaks: Vec<_> = match section {
            "cards" => {
                let (pile, costs) = (hero.piles.first().map_or(Pile::Deck, |(pile, _)| *pile), entry.field("cost"));
                let costs = costs.iter().flat_map(|costs| costs.json().fields());
                costs
                    .filter_map(|(resource, price)| afford(resource, price.as_number()?))
                    .chain([give(hero, pile)])
                    .collect()
            }
            "mutations" => {
                let enemies = sheet.iter().filter(|each| each.thing.entry.field_at(0) == Some("enemies"));
                enemies.map(|enemy| give(enemy, Pile::Deck)).collect()
            }
            "shops" => {
                entry.json().text("currency").and_then(|coin| afford(coin, POCKET_MONEY.into())).into_iter().collect()
            }
            _ => Vec::new(),
        };
        tweaks.into_iter().try_for_each(|tweak| timeline.tweak(tweak, Detail::Story).map(drop))
    }
}
