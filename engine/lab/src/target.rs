//! The ranges that a designer means a game's figures to stay in, as its section `targets` declares them.
//! Holding a study's results against them is left to `verdicts`.

use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::sim::{self, Skill, TargetFigure};
use roguewright_engine::{Game, Number};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::summary::Measure;
use crate::tunable::float;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    /// Empty for one that is not an entry of the game.
    #[serde(rename = "id")]
    pub id: String,
    #[serde(rename = "name")]
    pub name: String,
    #[serde(rename = "figure")]
    pub figure: TargetFigure,
    #[serde(rename = "hero")]
    pub hero: Option<String>,
    #[serde(rename = "player")]
    pub player: Skill,
    /// The id of the encounter or the card that it is about.
    #[serde(rename = "about")]
    pub about: Option<String>,
    #[serde(rename = "floor")]
    pub floor: u32,
    #[serde(rename = "least")]
    pub least: Option<Number>,
    #[serde(rename = "most")]
    pub most: Option<Number>,
}

impl Target {
    /// The game's own targets, without drafts.
    pub fn all_of(game: &Game) -> Vec<Self> {
        let section = Site::root(game.document(), sim::packages(game)).field(Section::Targets.id());
        section
            .iter()
            .flat_map(Site::children)
            .filter(|entry| !entry.is_left_out())
            .map(|entry| Self::at(&entry))
            .collect()
    }

    fn at(entry: &Site<'_>) -> Self {
        fn choice<T: DeserializeOwned + Default>(id: Option<&str>) -> T {
            id.and_then(|id| serde_json::from_value(id.into()).ok()).unwrap_or_default()
        }
        let (json, id) = (entry.json(), entry.path.field().unwrap_or_default());
        let number = |field| entry.field(field)?.json().as_number();
        let figure = choice(json.text("figure"));
        let has_player = matches!(figure, TargetFigure::WinRate | TargetFigure::Score | TargetFigure::Gap);
        Self {
            id: id.into(),
            name: entry_name(json, id),
            figure,
            hero: json.text("hero").map(Into::into),
            player: choice(json.text("player").filter(|_| has_player)),
            about: json.text(if figure == TargetFigure::Worth { "card" } else { "encounter" }).map(Into::into),
            floor: number("floor").map_or(0, |floor| floor.floor() as u32),
            least: number("least").filter(|_| figure != TargetFigure::Gap),
            most: number("most"),
        }
    }

    /// That each party has exactly this win rate in percent, or this score.
    pub(crate) fn exactly(measure: Measure, player: Skill, value: Number) -> Self {
        let figure = if measure == Measure::WinRate { TargetFigure::WinRate } else { TargetFigure::Score };
        Self { name: measure.label().into(), figure, player, least: Some(value), most: Some(value), ..Self::default() }
    }

    /// Whether its figure is a percentage.
    pub fn is_share(&self) -> bool {
        !matches!(self.figure, TargetFigure::Score | TargetFigure::Gap | TargetFigure::Worth)
    }

    /// The least and the most that a reading may be. A gap may go either way.
    pub fn range(&self) -> [f64; 2] {
        let most = self.most.map_or(f64::INFINITY, float);
        [if self.figure == TargetFigure::Gap { -most } else { self.least.map_or(f64::NEG_INFINITY, float) }, most]
    }

    /// Its range in words, as in “30 to 60%”.
    pub fn limits(&self) -> String {
        let unit = if self.is_share() { "%" } else { "" };
        let words = match (self.least, self.most) {
            (Some(least), Some(most)) if least == most => format!("{most}{unit}"),
            (Some(least), Some(most)) => format!("{least} to {most}{unit}"),
            (Some(least), None) => format!("at least {least}{unit}"),
            (None, Some(most)) => format!("at most {most}{unit}"),
            (None, None) => "anything".into(),
        };
        words.replace('-', "−")
    }
}
