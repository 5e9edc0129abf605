//! A host's own effect, added from outside the engine with no other code changed.

use roguewright_engine::extend::{Actor, Amount, Event, EventKind, Exec, Flow, Landing, Package, Question, Step};
use roguewright_engine::{Document, Game, Input, Packages, Run, Setup};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::window::Window;

static WAGERED: EventKind =
    EventKind::new("casino.wagered", "lose a wager", "Someone has to pay what was staked against them.")
        .with_amount()
        .logs("{subject} {subject|pays|pay} {amount}")
        .lands(|_, event| if event.amount > 0 { Landing::Happened } else { Landing::Nothing });

/// Asks whether to double the stake, which the target then has to pay.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Place a wager", extend("kind" = "casino.wager", "category" = "Casino", "icon" = "dices"))]
#[schemars(extend("sentence" = "Wager {stake} against {target}"))]
struct Wager {
    /// How much is staked.
    #[schemars(extend("start" = 4))]
    stake: Amount,
    /// Who pays.
    #[schemars(extend("default" = { "kind": "chosen" }))]
    target: Actor,
}

impl Step for Wager {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(answer) = cx.ask(|_| Question::of_labels("Double the stake?", ["Keep", "Double"])) else {
            return Flow::Again;
        };
        let stake = cx.amount(self.stake).saturating_mul(if answer.indices() == [1] { 2 } else { 1 });
        let target = cx.read().first(self.target);
        cx.raise(Event::new(&WAGERED, target).by(cx.me()).with_amount(stake));
        Flow::Done
    }
}

fn packages() -> Packages {
    Packages::standard().with(Package::new("casino").step::<Wager>().event(&WAGERED)).unwrap()
}

/// The blank game, in which Strike wagers, and the rat pays one less, in health.
fn game() -> Value {
    let mut game: Value = include_str!("../../../samples/templates/blank.rogue.json").parse().unwrap();
    game["heroes"]["hero"]["deck"] = json!({ "strike": 1 });
    game["cards"]["strike"]["program"] = json!([{ "kind": "casino.wager", "stake": 5 }]);
    game["enemies"]["rat"]["rules"] = json!([
        { "kind": "interceptor", "event": "casino.wagered",
            "program": [{ "kind": "change_amount", "change": "subtract", "by": 1 }] },
        { "kind": "trigger", "event": "casino.wagered",
            "program": [{ "kind": "lose_health", "amount": { "kind": "event_amount" } }] },
    ]);
    game
}

#[test]
fn it_asks_survives_a_save_and_raises_an_event_that_content_intercepts() {
    let game = Game::compile(&Document::parse(&game().to_string()).unwrap(), &packages()).unwrap();
    let mut run = Run::new(&game, &Setup::new(1)).unwrap();
    let view = run.view();
    let card = &view.fighters[0].cards.as_ref().unwrap().hand[0];
    assert_eq!(card.face.text.to_string(), "Wager 5 against the target.");
    assert!(view.fighters[1].text.to_string().starts_with("When Rat would lose a wager, reduce the amount by 1."));

    run.apply(card.ways[0].input).unwrap();
    let mut loaded = Run::load(&game, &run.save()).unwrap().run;
    assert_eq!(
        (loaded.hash(), loaded.view().prompt.unwrap().question.to_string()),
        (run.hash(), "Double the stake?".into())
    );
    let mut log = Vec::new();
    loaded.apply_observed(Input::Pick { option: 1 }, &mut log).unwrap();
    assert_eq!((loaded.view().fighters[1].health, log[0].text.to_string()), (21, "Rat pays 9".into()));
}

#[test]
fn it_is_in_the_schema_of_its_packages_and_of_no_others() {
    let is_valid = |packages: Packages| jsonschema::is_valid(&packages.json_schema().parse().unwrap(), &game());
    assert!(is_valid(packages()) && !is_valid(Packages::standard()));
}

#[test]
fn it_is_in_the_picker_and_plays_in_the_playtest() {
    let mut window = Window::with(packages());
    window.click("Blank").click("Add a step").write("wag").option("Place a wager");
    assert!(window.shows("Stake: 4") && window.shows("Preview of Strike: Deal 6 damage. Wager 4 against the target."));
    assert_eq!(
        window.click("Add a rule").write("lose a wager").options(),
        ["When you lose a wager", "Before you lose a wager"]
    );
    window.key(egui::Key::Escape).click("Try this card").click_like("Strike: ").click_like("Rat, ").click("Double");
    assert!(window.shows("Rat pays 8"));
}

#[test]
fn a_kind_must_carry_its_packages_name() {
    let error = Packages::standard().with(Package::new("arcade").step::<Wager>()).unwrap_err();
    assert_eq!(error.to_string(), "`casino.wager` should be named `arcade.something`");
}
