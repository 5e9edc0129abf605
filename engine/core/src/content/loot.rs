//! What heroes collect, and the pools that it is drawn from.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Aim;
use crate::declare::fields::{Amount, Condition, Per, Ref, Steps, section};
use crate::document::{Json, Section};
use crate::number::Number;

/// What anything that is drawn at random has.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Odds {
    /// With twice the weight, it is drawn twice as often as the others that it is drawn among.
    #[schemars(extend("default" = 1, "show" = "rare"))]
    pub weight: Amount,
    /// It is drawn at random only while this holds, as in `act_floor > 3`.
    #[schemars(extend("show" = "rare", "label" = "Drawn only if", "unset" = "always"))]
    pub drawn_if: Option<Condition>,
}

/// What cards, relics, items and weapons have as things to be won or bought.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Ware {
    /// How rare it is. Pools draw by it, and rules can ask about it as they would about a tag.
    pub rarity: Option<Ref<section::Rarities>>,
    /// The one hero to whom pools offer it.
    #[schemars(extend("unset" = "any hero", "label" = "For"))]
    pub hero: Option<Ref<section::Heroes>>,
    /// What shops ask for it.
    #[schemars(extend("show" = "rare", "unset" = "as its pool says", "opens" = ["dice"]))]
    pub price: Option<Amount>,
}

/// Something that a hero keeps for the whole run, and that gives them rules.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Relic", extend("section" = "relics", "plural" = "Relics", "icon" = "gem", "category" = "Content"))]
pub struct RelicEntry {
    /// Gaining it again raises its rank, up to this, and pools offer it until then. Formulas read that as `rank`.
    #[schemars(range(min = 1, max = 99), extend("default" = 1, "show" = "arena"))]
    pub ranks: u32,
    /// It is equipment: a hero wears one relic of this slot at a time. The others lie in the bag, and do nothing.
    #[schemars(extend("label" = "Worn as", "unset" = "always in force", "show" = "arena", "said" = true))]
    pub slot: Option<Ref<section::Tags>>,
}

/// A consumable: it takes a slot, costs nothing to use, and is then gone. Its rules work while it is held.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Item", extend("section" = "items", "plural" = "Items", "icon" = "flask-conical"))]
#[schemars(extend("category" = "Content"))]
pub struct ItemEntry {
    /// When the player may use it.
    #[schemars(extend("said" = true))]
    pub usable: Occasion,
    /// Whom the player may choose. They are asked only if a step uses “the target”.
    #[schemars(extend("only_with" = ["usable", ["in_fights", "at_any_time"]]))]
    pub target: Aim,
    /// If a mutant has dropped it, whoever gets it has that mutation for so long, drawbacks included. In a battle, it
    /// lasts the fight.
    #[schemars(extend("show" = "arena", "label" = "Lends a mutant's mutation for", "unit" = "seconds"))]
    #[schemars(extend("unset" = "no time"))]
    #[schemars(extend("said" = true))]
    pub mutation_seconds: Option<Number>,
    /// No magnet draws it, so the hero has to walk to it, as to a chest.
    #[schemars(extend("show" = "arena", "label" = "Stays where it lies", "only_with" = ["usable", ["at_once"]]))]
    pub heavy: bool,
    /// What happens when it is used, from top to bottom.
    #[schemars(extend("label" = "When used", "opens" = ["target", { "victim_if": ["usable", "at_once"] }]))]
    #[schemars(extend("said" = true))]
    pub program: Steps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    /// On the heroes' turn.
    InFights,
    /// On the heroes' turn, and between fights.
    AtAnyTime,
    /// As soon as it is gained or picked up. It takes no slot.
    AtOnce,
    /// It is held, to open doors, and takes no slot.
    #[schemars(title = "as a key")]
    Key,
    /// Only its rules do anything.
    Never,
}

/// The cards, relics, items or weapons that rewards, shops and events draw from. It holds every one that fits, so new ones join
/// by themselves.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Pool", extend("section" = "pools", "plural" = "Pools", "icon" = "boxes", "category" = "World"))]
pub struct PoolEntry {
    /// What it holds. A hero is never offered another hero's, a locked one, or a relic or a weapon that they have at its last rank.
    pub holds: Goods,
    /// What rules text calls one of them, such as “curse”.
    #[schemars(extend("label" = "One is called"))]
    pub noun: String,
    /// Only those that carry every one of these tags or types.
    #[schemars(extend("label" = "With tags", "unset" = "any"))]
    pub tags: Vec<Ref<section::Tags>>,
    /// The weight of each rarity. One is drawn first, and then something of that rarity. With none, rarity is ignored.
    #[schemars(extend("label" = "Rarity weights", "unset" = "rarity is ignored"))]
    pub rarities: Per<section::Rarities, Amount>,
    /// What shops ask for each rarity, where a thing has no price of its own.
    #[schemars(extend("label" = "Prices in shops", "unset" = "free", "opens" = ["dice"]))]
    pub prices: Per<section::Rarities, Amount>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Goods {
    /// Cards that are not parts.
    Cards,
    /// Relics.
    Relics,
    /// Consumables.
    Items,
    /// Cards that are marked as parts for a workbench.
    Parts,
    /// Weapons.
    Weapons,
    /// Both, as a new level may offer.
    #[schemars(title = "relics and weapons")]
    Upgrades,
}

impl Goods {
    pub fn sections(self) -> &'static [Section] {
        match self {
            Self::Cards | Self::Parts => &[Section::Cards],
            Self::Relics => &[Section::Relics],
            Self::Items => &[Section::Items],
            Self::Weapons => &[Section::Weapons],
            Self::Upgrades => &[Section::Relics, Section::Weapons],
        }
    }

    /// What a pool holds, as its entry is written.
    pub fn of(pool: &Json) -> Self {
        serde_json::from_value(pool.text("holds").into()).unwrap_or(Self::Cards)
    }
}
