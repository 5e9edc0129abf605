//! Scenarios written in Rust.

use super::ScenarioReport;
use crate::analysis::{Site, formula, id_from_name};
use crate::compile::Game;
use crate::document::{Document, Json, Path, Section};
use crate::effects::Packages;
use crate::number::Number;
use crate::problem::{Invalid, Problem};

/// A scenario, built a line at a time. Cards and enemies are given by id, and values as formulas.
#[derive(Clone, Debug)]
#[must_use]
pub struct Scenario {
    seat: Json,
    enemies: Vec<Json>,
    script: Vec<Json>,
}

fn ids<'a>(ids: impl IntoIterator<Item = &'a str>) -> Json {
    Json::array(ids.into_iter().map(Json::from))
}

impl Scenario {
    /// The hero has no cards until they are given.
    pub fn of_hero(id: &str) -> Self {
        Self { seat: Json::object([("hero", id.into())]), enemies: Vec::new(), script: Vec::new() }
    }

    pub fn hand<'a>(self, cards: impl IntoIterator<Item = &'a str>) -> Self {
        Self { seat: self.seat.with("hand", ids(cards)), ..self }
    }

    /// Fills the draw pile, from its top.
    pub fn draw_pile<'a>(self, cards: impl IntoIterator<Item = &'a str>) -> Self {
        Self { seat: self.seat.with("draw", ids(cards)), ..self }
    }

    pub fn enemy(mut self, id: &str, health: u32) -> Self {
        self.enemies.push(Json::object([("enemy", id.into()), ("health", i64::from(health).into())]));
        self
    }

    fn line<'a>(mut self, kind: &str, fields: impl IntoIterator<Item = (&'a str, Json)>) -> Self {
        self.script.push(Json::node(kind, fields));
        self
    }

    /// Plays a card, on the first target, if it takes one.
    pub fn play(self, card: &str) -> Self {
        self.line("play", [("card", card.into())])
    }

    /// `target` is a formula, such as `enemy(2)`.
    pub fn play_on(self, card: &str, target: &str) -> Self {
        self.line("play", [("card", card.into()), ("target", target.into())])
    }

    pub fn pick_card(self, card: &str) -> Self {
        self.line("pick_card", [("card", card.into())])
    }

    pub fn end_turn(self) -> Self {
        self.line("end_turn", [])
    }

    pub fn next_roll(self, roll: u32) -> Self {
        self.line("next_roll", [("roll", i64::from(roll).into())])
    }

    /// What the next shuffle leaves on top, from the top down.
    pub fn next_shuffle<'a>(self, cards: impl IntoIterator<Item = &'a str>) -> Self {
        self.line("next_shuffle", [("cards", ids(cards))])
    }

    /// `value` is a formula, such as `target.health`.
    pub fn expect(self, value: &str, is: impl Into<Number>) -> Self {
        self.line("expect", [("value", value.into()), ("is", is.into().into())])
    }

    /// Plays the scenario in this game. A mistake in the game or in the scenario is an error.
    pub fn run(self, document: &Document, packages: &Packages) -> Result<ScenarioReport, Invalid> {
        let mut document = document.clone();
        let id = id_from_name("scenario", |id| document.root().at(&Path::entry(Section::Scenarios, id)).is_some());
        let path = Path::entry(Section::Scenarios, &id);
        let entry = [
            ("party", Json::array([self.seat])),
            ("enemies", Json::array(self.enemies)),
            ("script", Json::array(self.script)),
        ];
        document.apply(Site::root(&document, packages).assign(&path, Some(Json::object(entry))));

        document
            .apply(Site::root(&document, packages).at(&path).iter().flat_map(formula::read_all).collect::<Vec<_>>());
        let report = Game::compile(&document, packages)?.run_scenario(&id);
        report.ok_or_else(|| Problem::error("cannot_compile", &path, "The scenario could not be added.").into())
    }
}
