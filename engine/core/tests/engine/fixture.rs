//! Small games, written as what differs from one plain game.

use roguewright_engine::internal::analysis::{Site, formula};
use roguewright_engine::view::{CardView, FighterView};
use roguewright_engine::{Document, Game, Input, Packages, Run, Setup};
use serde_json::{Value, json};

pub const COOKBOOK: &str = include_str!("../../../../samples/cookbook.rogue.json");
pub const TEMPLATE: &str = include_str!("../../../../samples/templates/deckbuilder.rogue.json");
pub const CRAWLER: &str = include_str!("../../../../samples/crawler.rogue.json");
pub const SURVIVAL: &str = include_str!("../../../../samples/survival.rogue.json");
pub const HYBRID: &str = include_str!("../../../../samples/hybrid.rogue.json");
pub const SAMPLES: [&str; 10] = [
    include_str!("../../../../samples/deckbuilder.rogue.json"),
    include_str!("../../../../samples/reference.rogue.json"),
    include_str!("../../../../samples/templates/blank.rogue.json"),
    COOKBOOK,
    TEMPLATE,
    CRAWLER,
    include_str!("../../../../samples/templates/crawler.rogue.json"),
    SURVIVAL,
    HYBRID,
    include_str!("../../../../samples/templates/survival.rogue.json"),
];

pub fn merge(base: &mut Value, changes: Value) {
    match (base, changes) {
        (Value::Object(base), Value::Object(changes)) => {
            for (key, value) in changes {
                merge(base.entry(key).or_insert(Value::Null), value);
            }
        }
        (base, value) => *base = value,
    }
}

/// A hero with 20 health who draws the whole deck, against a foe with 20 who does nothing.
/// Unless a deck is given, it holds one of each card.
pub fn document(changes: Value) -> Document {
    let mut game = json!({
        "format": "roguewright", "version": 2, "title": "Test", "battle": { "cards_per_turn": 10 },
        "heroes": { "hero": { "health": 20, "resources": { "energy": 3 } } },
        "enemies": { "foe": { "health": 20 } },
        "encounters": { "fight": { "enemies": [{ "enemy": "foe" }] } },
        "resources": {
            "health": { "role": "health" },
            "block": { "role": "pool", "each_turn": "clear" },
            "energy": { "each_turn": "refill" },
        },
    });
    merge(&mut game, changes);
    if let Some(cards) = game["cards"].as_object().filter(|_| game["heroes"]["hero"]["deck"].is_null()) {
        game["heroes"]["hero"]["deck"] = cards.keys().map(|id| (id.clone(), json!(1))).collect();
    }
    Document::parse(&game.to_string()).unwrap()
}

/// A sample with some changes.
pub fn edited(sample: &str, changes: Value) -> Document {
    let mut game = sample.parse().unwrap();
    merge(&mut game, changes);
    Document::parse(&game.to_string()).unwrap()
}

pub fn compile(document: &Document) -> Game {
    Game::compile(document, &Packages::standard()).unwrap_or_else(|invalid| panic!("{invalid}"))
}

/// The plain game with these changes, in which values may be typed as formulas.
pub fn with_formulas(changes: Value) -> Document {
    let (mut document, packages) = (document(changes), Packages::standard());
    document.apply(formula::read_all(&Site::root(&document, &packages)));
    document
}

/// Plays a scenario in the plain game with these changes, and fails unless it passes. It has the foe, unless it says
/// otherwise.
#[track_caller]
pub fn assert_scenario(mut changes: Value, mut scenario: Value) {
    if scenario["enemies"].is_null() && scenario["room"].is_null() {
        scenario["enemies"] = json!([{ "enemy": "foe" }]);
    }
    merge(&mut changes, json!({ "scenarios": { "test": scenario } }));
    let report = compile(&with_formulas(changes)).run_scenario("test").unwrap();
    let failed: Vec<_> = report.rows.iter().filter(|row| row.mismatch.is_some()).collect();
    assert!(report.passed(), "{:?} {failed:#?}", report.fault);
}

/// A line of a scenario that runs these steps.
pub fn arrange(program: Value) -> Value {
    json!({ "kind": "arrange", "program": program })
}

/// A line of a scenario. `value` is a formula.
pub fn expect(value: &str, is: i64) -> Value {
    json!({ "kind": "expect", "value": value, "is": is })
}

pub fn expect_pile(pile: &str, cards: &[&str]) -> Value {
    json!({ "kind": "expect_pile", "pile": pile, "cards": cards })
}

pub fn play(card: &str) -> Value {
    json!({ "kind": "play", "card": card })
}

pub fn wait(seconds: f64) -> Value {
    json!({ "kind": "wait", "seconds": seconds })
}

pub fn when(event: &str, program: Value) -> Value {
    json!({ "kind": "trigger", "event": event, "program": program })
}

pub fn before(event: &str, program: Value) -> Value {
    json!({ "kind": "interceptor", "event": event, "program": program })
}

/// A step that adds 1 to the score, which makes a counter that needs no declaring.
pub fn tally() -> Value {
    json!({ "kind": "add_score", "amount": 1 })
}

pub fn hit(amount: i64) -> Value {
    json!({ "kind": "damage", "amount": amount })
}

pub fn block(amount: i64) -> Value {
    json!({ "kind": "gain", "amount": amount, "resource": "block" })
}

/// A node with no fields.
pub fn the(kind: &str) -> Value {
    json!({ "kind": kind })
}

pub struct Fight(pub Run);

impl Fight {
    pub fn new(changes: Value) -> Self {
        Self(Run::new(&compile(&document(changes)), &Setup::new(1)).unwrap())
    }

    /// The hero is 0, and the enemies follow.
    pub fn fighter(&self, place: usize) -> FighterView {
        self.0.view().fighters.swap_remove(place)
    }

    pub fn healths(&self) -> Vec<i64> {
        self.0.view().fighters.iter().map(|fighter| fighter.health).collect()
    }

    pub fn resource(&self, place: usize, name: &str) -> i64 {
        self.fighter(place).resources.iter().find(|resource| resource.name == name).unwrap().amount
    }

    pub fn badges(&self, place: usize) -> Vec<String> {
        self.fighter(place)
            .badges
            .iter()
            .map(|badge| format!("{} {}", badge.name, badge.amount.unwrap_or_default()))
            .collect()
    }

    /// Sorted by name.
    pub fn hand(&self) -> Vec<String> {
        let mut names: Vec<_> = self.fighter(0).cards.unwrap().hand.into_iter().map(|card| card.face.name).collect();
        names.sort();
        names
    }

    pub fn card(&self, name: &str) -> CardView {
        self.fighter(0)
            .cards
            .unwrap()
            .hand
            .into_iter()
            .find(|card| card.face.name == name)
            .unwrap_or_else(|| panic!("no {name} in hand"))
    }

    /// On the first target, if it takes one.
    pub fn play(&mut self, name: &str) -> &mut Self {
        let card = self.card(name);
        self.apply(card.ways.first().unwrap_or_else(|| panic!("{name}: {:?}", card.why_not)).input)
    }

    pub fn pick(&mut self, label: &str) -> &mut Self {
        let option = self.0.view().prompt.unwrap().options.iter().position(|option| option.label == label).unwrap();
        self.apply(Input::Pick { option: option as u32 })
    }

    pub fn end_turn(&mut self) -> &mut Self {
        self.apply(Input::EndTurn)
    }

    pub fn apply(&mut self, input: Input) -> &mut Self {
        self.0.apply(input).unwrap();
        self
    }

    pub fn save_and_load(&mut self) -> &mut Self {
        let loaded = Run::load(self.0.game(), &self.0.save()).unwrap();
        assert_eq!((loaded.run.hash(), loaded.rewound), (self.0.hash(), false));
        self.0 = loaded.run;
        self
    }
}
