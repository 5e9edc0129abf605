//! What happens between fights: events, shops, rewards and workbenches.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::declare::fields::{Amount, Condition, Copies, MenuId, Per, Ref, Steps, section};

/// A page of story with options to choose from. Rests and treasure are events too.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Event", extend("section" = "events", "plural" = "Events", "icon" = "scroll-text"))]
#[schemars(extend("category" = "World"))]
pub struct EventEntry {
    /// What its first page says. An empty line parts two paragraphs.
    #[schemars(extend("style" = "story"))]
    pub story: String,
    /// What the player may do. The step “Show a page” inside an option leads on to more.
    #[schemars(extend("start" = [{ "label": "Leave" }]))]
    pub options: MenuId,
}

/// One thing that the player may do.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Option", extend("kind" = "option", "icon" = "circle-dot"))]
#[schemars(extend("sentence" = "{label}[? costs {cost}][? if {if}]"))]
pub struct MenuOption {
    /// What its button says.
    #[schemars(extend("start" = "New option"))]
    pub label: String,
    /// What choosing it takes. It is shown disabled to whoever cannot pay.
    pub cost: Per<section::Resources, Amount>,
    /// It is shown disabled unless this holds.
    #[serde(rename = "if")]
    #[schemars(extend("label" = "Only if"))]
    pub condition: Option<Condition>,
    /// A word by which rules can tell that it was chosen, forbid it or reprice it.
    #[schemars(extend("label" = "Tagged"))]
    pub tag: Option<Ref<section::Tags>>,
    /// The page is shown again afterwards. A shop always is.
    #[schemars(extend("label" = "Comes back here"))]
    pub stays: bool,
    /// It can be chosen only once in a visit.
    #[schemars(extend("label" = "Only once"))]
    pub once: bool,
    /// The player is not told what it does.
    #[schemars(extend("label" = "Kept secret"))]
    pub secret: bool,
    /// Your own words for what it does, in place of the generated ones. Placeholders keep their numbers true.
    #[schemars(extend("style" = "wording", "label" = "Custom wording"))]
    pub text: String,
    /// What happens. Any choices at its very top are asked before paying, and can be cancelled.
    pub program: Steps,
}

/// Stock to buy, and services such as removing a card.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Shop", extend("section" = "shops", "plural" = "Shops", "icon" = "store", "category" = "World"))]
pub struct ShopEntry {
    /// What its stock is paid for with: a resource that outlasts the fight.
    #[schemars(extend("label" = "Paid in", "start" = "lasting"))]
    pub currency: Ref<section::Resources>,
    /// What the shopkeeper says.
    #[schemars(extend("style" = "story", "label" = "Greeting"))]
    pub story: String,
    /// “Offer” steps fill the shelves. They run once for each hero.
    #[schemars(extend("said" = true))]
    pub stock: Steps,
    /// Coming back to it in the same room, or at the same stop, finds its stock as it was left.
    #[schemars(extend("label" = "Remembers its stock", "show" = "arena"))]
    pub remembers: bool,
    /// What else can be paid for. The step “Restock” makes a reroll.
    pub services: MenuId,
}

/// Things that the player may take or leave, as after a fight.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Reward", extend("section" = "rewards", "plural" = "Rewards", "icon" = "gift"))]
#[schemars(extend("category" = "World"))]
pub struct RewardEntry {
    /// “Offer” steps lay out the prizes. They run once for each hero.
    #[schemars(extend("label" = "What is offered", "said" = true))]
    pub program: Steps,
}

/// Where a hero joins the parts in their satchel into a card.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Workbench", extend("section" = "workbenches", "plural" = "Workbenches", "icon" = "hammer"))]
#[schemars(extend("category" = "World"))]
pub struct WorkbenchEntry {
    /// The fewest parts that make a card.
    #[schemars(range(min = 1, max = 8), extend("default" = 2, "label" = "Joins from"))]
    pub fewest_parts: u32,
    /// The most parts that make a card.
    #[schemars(range(min = 1, max = 8), extend("default" = 3, "label" = "to", "unit" = "parts"))]
    pub most_parts: u32,
    /// The card that holds the parts when they match no recipe. Give it the step “Run its parts”.
    #[schemars(extend("label" = "Into", "unset" = "recipes only"))]
    pub makes: Option<Ref<section::Cards>>,
    /// What the player is told.
    #[schemars(extend("style" = "story"))]
    pub story: String,
    /// Exact sets of parts, in any order, that make a card of their own.
    pub recipes: Vec<Recipe>,
}

/// An exact set of parts, and the card that it makes.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Recipe", extend("icon" = "scroll", "sentence" = "{makes} is made of {parts}"))]
pub struct Recipe {
    /// The card.
    pub makes: Ref<section::Cards>,
    /// The parts, and how many of each.
    pub parts: Per<section::Cards, Copies>,
}

/// A designer writes a menu as a list of its options.
impl JsonSchema for MenuId {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "MenuId".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "array", "items": generator.subschema_for::<MenuOption>() })
    }
}
