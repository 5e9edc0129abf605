//! The words that a game defines for itself: resources, tags, variables, constants, procedures.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Period;
use crate::declare::fields::Steps;
use crate::document::Section;
use crate::number::Number;

/// An amount that heroes and enemies have, such as health, block or energy.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Resource", extend("section" = "resources", "plural" = "Resources", "icon" = "coins"))]
#[schemars(extend("category" = "Words"))]
pub struct ResourceEntry {
    /// What it has to do with damage.
    pub role: ResourceRole,
    /// What happens to it when its owner's turn starts.
    pub each_turn: Renewal,
    /// It cannot rise above what its owner starts with.
    #[schemars(extend("label" = "Capped at its start"))]
    pub capped: bool,
    /// It cannot rise above this, whatever its owner starts with. “Raise a maximum” raises it, unless it refills or builds
    /// up.
    #[schemars(range(min = 1), extend("label" = "Capped at", "unset" = "no number"))]
    #[schemars(extend("only_with" = ["role", ["plain", "pool"]]))]
    pub cap: Option<u32>,
    /// A hero keeps it from fight to fight. Health always is kept.
    #[schemars(extend("label" = "Outlasts the fight"))]
    pub lasting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ResourceRole {
    /// It is gained and spent, and damage leaves it alone.
    #[schemars(title = "something to spend")]
    Plain,
    /// Damage lowers it, and at 0 its owner falls. A game has one such resource.
    Health,
    /// It takes damage before health does. Several do so in the order of the list.
    #[schemars(title = "absorbs damage")]
    Pool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Renewal {
    /// It stays as it is.
    #[schemars(title = "carries over")]
    Keep,
    /// It drops to 0.
    #[schemars(title = "is cleared")]
    Clear,
    /// It is set to what its owner starts with.
    #[schemars(title = "refills")]
    Refill,
    /// What its owner starts with is added to it.
    #[schemars(title = "builds up")]
    Add,
}

/// A word that rules can ask about: a tag, a type of card or a rarity.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Tag", extend("section" = "tags", "plural" = "Tags", "icon" = "tag", "category" = "Words"))]
pub struct TagEntry {
    /// Where it is offered.
    #[schemars(extend("label" = "Used as"))]
    #[expect(dead_code, reason = "it declares the field, whose value is read from the document")]
    pub role: TagRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TagRole {
    /// Anything can carry it.
    Tag,
    /// A card has one type, which gives it its colour.
    CardType,
    /// A card has one rarity.
    Rarity,
}

/// A number that rules keep on a card, a fighter or the game: a counter, or a stat that modifiers change.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Variable", extend("section" = "variables", "plural" = "Variables", "icon" = "hash"))]
#[schemars(extend("category" = "Words"))]
pub struct VariableEntry {
    /// Its value until something changes it.
    #[schemars(extend("default" = 0))]
    pub starts_at: Number,
    /// When it goes back to its starting value.
    #[schemars(extend("label" = "Resets after each", "default" = "encounter"))]
    pub lasts: Period,
    /// There is one for the whole game, and not one on each card or fighter.
    pub shared: bool,
    /// Players see it while they play. Otherwise they are never told its value, and previews leave it out.
    pub visible: bool,
    /// If it lasts as long as the profile, players see it on the Profile page, even if they do not while they play.
    #[schemars(extend("label" = "On the Profile page"))]
    pub on_profile_page: bool,
}

/// A number with a name, set in one place and used in many.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Constant", extend("section" = "constants", "plural" = "Constants", "icon" = "pi"))]
#[schemars(extend("category" = "Words"))]
pub struct ConstantEntry {
    /// The number that it stands for.
    #[schemars(extend("start" = 1))]
    pub value: Number,
}

/// A verb of your own, made of steps. It joins the list of steps, and rules can react to it.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Procedure", extend("section" = "procedures", "plural" = "Procedures", "icon" = "puzzle"))]
#[schemars(extend("category" = "Content"))]
pub struct ProcedureEntry {
    /// How it reads as a step and in rules text, with each parameter in braces: “Drain {amount} from {victim}”.
    #[schemars(extend("style" = "sentence"))]
    pub sentence: String,
    /// What each use of it fills in. Rules see the first number as the amount, and the first fighter as who it happens
    /// to.
    pub parameters: Vec<Parameter>,
    /// What it does, from top to bottom.
    #[schemars(extend("label" = "Steps"))]
    pub program: Steps,
}

/// A blank that each use of a procedure fills in.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Parameter", extend("icon" = "text-cursor-input", "sentence" = "{name} is {type}"))]
pub struct Parameter {
    /// What the procedure's steps and sentence call it.
    #[schemars(extend("style" = "identifier", "start" = "amount"))]
    pub name: String,
    /// What may fill it.
    #[serde(rename = "type")]
    pub parameter_type: ParameterType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ParameterType {
    /// A number or a formula.
    #[schemars(title = "a number")]
    Number,
    /// One hero, ally or enemy.
    #[schemars(title = "one fighter")]
    Actor,
    /// Any number of heroes, allies and enemies.
    #[schemars(title = "fighters")]
    Actors,
    /// One card.
    #[schemars(title = "one card")]
    Card,
    /// Any number of cards.
    Cards,
    /// Any one of the game's statuses.
    #[schemars(title = "a kind of status")]
    StatusKind,
    /// Any one of the game's resources.
    #[schemars(title = "a kind of resource")]
    ResourceKind,
    /// Any one of the game's cards, whether or not a copy is in play.
    #[schemars(title = "a kind of card")]
    CardKind,
    /// Any one of the game's enemies, whether or not it is in the fight.
    #[schemars(title = "a kind of enemy")]
    EnemyKind,
}

impl ParameterType {
    /// The section whose entries fill it, if it takes an entry.
    pub fn section(self) -> Option<Section> {
        match self {
            Self::StatusKind => Some(Section::Statuses),
            Self::ResourceKind => Some(Section::Resources),
            Self::CardKind => Some(Section::Cards),
            Self::EnemyKind => Some(Section::Enemies),
            Self::Number | Self::Actor | Self::Actors | Self::Card | Self::Cards => None,
        }
    }
}

impl ResourceEntry {
    fn own_cap(&self) -> Option<i64> {
        self.cap.filter(|_| self.role != ResourceRole::Health).map(i64::from)
    }

    /// The cap, if a pool's `max` is what has been added to it. For what refills or builds up, `max` is each turn's share.
    pub(crate) fn base_of_max(&self) -> Option<i64> {
        self.own_cap().filter(|_| !matches!(self.each_turn, Renewal::Refill | Renewal::Add))
    }

    /// The maximum that rules read, of a pool with this `max`.
    pub(crate) fn maximum(&self, max: i64) -> i64 {
        max.saturating_add(self.base_of_max().unwrap_or_default())
    }

    /// The most that a pool with this `max` can hold.
    #[inline]
    pub(crate) fn ceiling(&self, max: i64) -> i64 {
        match self.own_cap() {
            Some(_) if self.base_of_max().is_some() => self.maximum(max),
            Some(cap) => cap,
            None if self.capped || self.role == ResourceRole::Health => max,
            None => i64::MAX,
        }
    }

    /// What players see beside the amount of a pool with this `max`: what it refills to, or else its cap.
    pub(crate) fn shown_max(&self, max: i64) -> Option<i64> {
        let is_capped = self.capped || self.cap.is_some() || self.role == ResourceRole::Health;
        if self.each_turn == Renewal::Refill { Some(max) } else { is_capped.then(|| self.ceiling(max)) }
    }

    /// Whether a hero keeps it from fight to fight.
    pub(crate) fn is_kept(&self) -> bool {
        self.lasting || self.role == ResourceRole::Health
    }
}
