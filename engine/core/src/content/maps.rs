//! The way through a run: acts, their maps, and the places on those.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::declare::fields::{Amount, Copies, Per, Ref, Steps, section};
use crate::document::Json;

/// One map of a run, with the fights and events that are met on it. A run plays every act in order.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Act", extend("section" = "acts", "plural" = "Acts", "icon" = "flag", "category" = "Run"))]
pub struct ActEntry {
    /// The rules that its map is made by. Of several, one is picked at random.
    #[schemars(extend("label" = "Map"))]
    pub maps: Vec<Ref<section::MapRules>>,
    /// How many in a hundred of its enemies carry a random mutation.
    #[schemars(extend("default" = 0, "label" = "Mutated enemies", "unit" = "%"))]
    pub mutation_chance: Amount,
    /// The encounters of its ordinary fights. None comes twice until all that can have come.
    #[schemars(extend("label" = "Ordinary fights", "show" = "wide"))]
    pub ordinary: Vec<Ref<section::Encounters>>,
    /// The encounters of its elite fights.
    #[schemars(extend("label" = "Elite fights", "show" = "wide"))]
    pub elite: Vec<Ref<section::Encounters>>,
    /// The encounters of its boss fights.
    #[schemars(extend("label" = "Boss fights", "show" = "wide"))]
    pub boss: Vec<Ref<section::Encounters>>,
    /// Its boss is drawn as the act starts, and the map names it.
    #[schemars(extend("label" = "Show the boss ahead", "start" = true))]
    pub shows_boss: bool,
    /// The events that may be met. None comes twice until all that can have come.
    #[schemars(extend("show" = "wide"))]
    pub events: Vec<Ref<section::Events>>,
    /// The pages that are shown before its map.
    pub opening: Vec<super::StoryPage>,
    /// The pages that are shown once the heroes have come through it.
    pub ending: Vec<super::StoryPage>,
}

impl ActEntry {
    pub fn encounters(&self, tier: Tier) -> &[Ref<section::Encounters>] {
        match tier {
            Tier::Ordinary => &self.ordinary,
            Tier::Elite => &self.elite,
            Tier::Boss => &self.boss,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tier {
    /// One of the act's ordinary fights.
    #[default]
    #[schemars(title = "an ordinary")]
    Ordinary,
    /// One of the act's elite fights.
    #[schemars(title = "an elite")]
    Elite,
    /// One of the act's boss fights.
    #[schemars(title = "a boss")]
    Boss,
}

/// A kind of stop on a map, such as a fight, a shop or a rest.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Place", extend("section" = "places", "plural" = "Places", "icon" = "map-pin", "category" = "Run"))]
pub struct PlaceEntry {
    /// How hard it is beside other places. Strategic maps add this up along each route, and bots avoid it when hurt.
    #[schemars(range(min = -100, max = 100), extend("default" = 0))]
    pub difficulty: i32,
    /// What happens there, from top to bottom: a fight and then a reward, say.
    #[schemars(extend("label" = "On arrival", "said" = true, "start" = [{ "kind": "fight" }]))]
    pub program: Steps,
}

/// How a branching map or a dungeon is made: generated from a seed, or drawn by hand.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Map rule", extend("section" = "map_rules", "plural" = "Map rules", "icon" = "route"))]
#[schemars(extend("category" = "Run"))]
pub struct MapRuleEntry {
    /// How it is made.
    pub generator: MapGenerator,
    /// How many stops each route has. The last floor has just one.
    #[schemars(range(min = 2, max = 64), extend("default" = 12, "only_with" = ["generator", GENERATED]))]
    pub floors: u32,
    /// The fewest stops side by side.
    #[schemars(range(min = 1, max = 8), extend("default" = 2, "label" = "Width from"))]
    #[schemars(extend("only_with" = ["generator", GENERATED]))]
    pub narrowest: u32,
    /// The most stops side by side.
    #[schemars(range(min = 1, max = 8), extend("default" = 4, "label" = "to", "only_with" = ["generator", GENERATED]))]
    pub widest: u32,
    /// The place on the last floor, such as the boss.
    #[schemars(extend("label" = "Ends at", "unset" = "any place", "only_with" = ["generator", GENERATED]))]
    pub goal: Option<Ref<section::Places>>,
    /// The fewest stops in a strand, between a fork and the next.
    #[schemars(range(min = 1, max = 16), extend("default" = 2, "label" = "Strands from"))]
    #[schemars(extend("only_with" = ["generator", ["strategic"]]))]
    pub shortest_strand: u32,
    /// The most stops in a strand.
    #[schemars(range(min = 1, max = 16), extend("default" = 4, "label" = "to", "unit" = "stops"))]
    #[schemars(extend("only_with" = ["generator", ["strategic"]]))]
    pub longest_strand: u32,
    /// The difficulties of the places on the easiest route add up to at least this.
    #[schemars(extend("unset" = "anything", "label" = "Easiest route at least"))]
    #[schemars(extend("only_with" = ["generator", ["strategic"]]))]
    pub least_difficulty: Option<u32>,
    /// The places that fill the map, how often, and on which floors.
    #[schemars(extend("only_with" = ["generator", GENERATED]))]
    pub places: Vec<PlaceOdds>,
    /// Floors on which every stop is the same place.
    #[schemars(extend("label" = "Fixed floors", "only_with" = ["generator", GENERATED]))]
    pub fixed: Vec<FixedFloor>,
    /// What holds of every route from the first floor to the last.
    #[schemars(extend("only_with" = ["generator", ["rule_based", "strategic", "drawn"]]))]
    pub promises: Vec<Promise>,
    /// The strands of a fork each have a different one of these.
    #[schemars(extend("only_with" = ["generator", ["strategic"]]))]
    #[schemars(extend("label" = "Flavours"))]
    pub flavors: Vec<Flavor>,
    /// The stops of the map. Draw them on the map; a row's menu fixes the encounter or event that is met there.
    #[schemars(extend("only_with" = ["generator", ["drawn"]]))]
    pub stops: Vec<DrawnStop>,
}

const GENERATED: [&str; 3] = ["layered", "rule_based", "strategic"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MapGenerator {
    /// Floors of random width, with places by weight.
    Layered,
    /// Layered, and keeping promises about every route.
    #[schemars(title = "rule-based")]
    RuleBased,
    /// Strands that split and merge, each with a flavour, so that every fork is a real choice.
    Strategic,
    /// The same map every time.
    #[schemars(title = "drawn by hand")]
    Drawn,
    /// Rooms that grow outward from a centre, with chains of rooms and locked doors.
    #[schemars(title = "grown dungeon")]
    Grown,
    /// Rooms that are the same every time.
    #[schemars(title = "dungeon drawn by hand")]
    DrawnDungeon,
    /// A single room is the whole level, as a cave to survive in is.
    #[schemars(title = "one room or cave")]
    OneRoom,
}

/// Whether a map rule makes rooms, and not a branching map.
pub fn makes_rooms(rule: &Json) -> bool {
    matches!(rule.text("generator"), Some("grown" | "drawn_dungeon" | "one_room"))
}

/// How often a place comes, and where it may.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Place", extend("icon" = "map-pin"))]
#[schemars(extend("sentence" = "{place} with weight {weight}[? from floor {from}][? up to floor {until}]"))]
pub struct PlaceOdds {
    /// Which place.
    pub place: Ref<section::Places>,
    /// With twice the weight it comes twice as often. With 0 it comes only where a promise or a flavour needs it.
    #[schemars(range(max = 1_000_000), extend("default" = 1))]
    pub weight: u32,
    /// The earliest floor that it may be on.
    #[schemars(range(min = 1), extend("default" = 1, "label" = "Earliest floor"))]
    pub from: u32,
    /// The last floor that it may be on.
    #[schemars(range(min = 1), extend("label" = "Last floor"))]
    pub until: Option<u32>,
}

/// A floor on which every stop is the same place.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Fixed floor", extend("icon" = "pin", "sentence" = "Floor {floor} is all {place}"))]
pub struct FixedFloor {
    /// Counted from 1.
    #[schemars(range(min = 1))]
    pub floor: u32,
    /// Which place.
    pub place: Ref<section::Places>,
}

/// Something that holds of every route.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Promise", extend("icon" = "shield-check"))]
#[schemars(extend("sentence" = "Every route has {place} {rule} {count} {count|time|times}"))]
pub struct Promise {
    /// Which place.
    pub place: Ref<section::Places>,
    /// How it is counted.
    pub rule: Bound,
    /// How many times.
    #[schemars(range(max = 64), extend("default" = 1))]
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    /// No route has fewer.
    AtLeast,
    /// No route has more.
    AtMost,
    /// No route has more than so many running. With 1, it never comes twice running.
    #[schemars(title = "in a row at most")]
    InARow,
}

/// What one strand of a fork is about.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Flavour", extend("icon" = "git-fork", "sentence" = "{name} has at least {budget}"))]
pub struct Flavor {
    /// What the map calls such a strand.
    #[schemars(extend("start" = "New flavour"))]
    pub name: String,
    /// The places that every such strand has. The rest of it is filled by weight.
    pub budget: Per<section::Places, Copies>,
}

/// One stop of a map that is drawn by hand.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Stop", extend("icon" = "map-pin"))]
#[schemars(extend("sentence" = "{place} on floor {floor} column {column}[? leads to {to}]"))]
pub struct DrawnStop {
    /// Which place.
    pub place: Ref<section::Places>,
    /// Counted from 1.
    #[schemars(range(min = 1, max = 64))]
    pub floor: u32,
    /// Counted from 1 at the left.
    #[schemars(range(min = 1, max = 8))]
    pub column: u32,
    /// The columns of the stops on the next floor that it leads to.
    #[schemars(extend("label" = "Leads to column"))]
    pub to: Vec<u32>,
    /// What this one stop is called, in place of its place's name.
    pub name: String,
    /// The encounter that is met here, in place of one from the act.
    pub encounter: Option<Ref<section::Encounters>>,
    /// The event that is met here, in place of one from the act.
    pub event: Option<Ref<section::Events>>,
}
