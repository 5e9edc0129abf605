//! The words that a game defines for itself: resources, tags, variables, constants, procedures.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Period;
use crate::declare::fields::Steps;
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
    pub capped: bool,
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
}

impl ResourceEntry {
    /// Whether a hero keeps it from fight to fight.
    pub(crate) fn is_kept(&self) -> bool {
        self.lasting || self.role == ResourceRole::Health
    }
}
