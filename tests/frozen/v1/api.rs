//! A program that is written against the first release of the engine. It has to go on compiling, and is never edited.

use std::error::Error;

use roguewright_engine::extend::{self, *};
use roguewright_engine::view::{ArenaView, Keys, Lobby, Square, Theme, TileView, View};
use roguewright_engine::*;
use schemars::JsonSchema;
use serde::Deserialize;

static TOLL: ValueKind = ValueKind::new("bridge.toll", "toll", "your toll", "What a crossing costs.");
static CROSSED: EventKind = EventKind::new("bridge.crossed", "cross the bridge", "Someone crosses.")
    .with_amount()
    .with_card()
    .logs("{subject} {subject|crosses|cross} for {amount}")
    .lands(|_, event| if event.amount > 0 { Landing::Happened } else { Landing::Nothing });

/// Crosses the bridge.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Cross", extend("kind" = "bridge.cross", "category" = "Bridge", "sentence" = "Let {who} cross for {toll}"))]
struct Cross {
    /// What it costs.
    toll: Amount,
    /// Who crosses.
    who: Actors,
}

impl Step for Cross {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let answer: Option<Answer> = cx.ask(|_| Question::of_labels("Cross?", ["Yes", "No"]).picking(1, 1));
        let Some(answer) = answer else { return Flow::Again };
        let (toll, crossers): (Number, Selection) = (cx.number(self.toll), cx.things(self.who));
        for crosser in crossers.iter().filter(|_| answer.indices() == [0]) {
            let event = Event::new(&CROSSED, *crosser).by(cx.me()).with_thing(cx.this());
            let toll = cx.modify(toll, &[&TOLL], &event);
            cx.raise(event.with_amount(toll));
        }
        Flow::Done
    }
}

/// The width of the river.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Width", extend("kind" = "bridge.width", "category" = "Bridge", "sentence" = "the river's width"))]
struct Width {}

impl NumberNode for Width {
    fn read(&self, _: &mut Reader<'_>) -> Number {
        Number::whole(3)
    }
}

/// What it does not call, it names with its type.
#[expect(unused_variables, clippy::type_complexity, reason = "compiling is the test")]
fn signatures() {
    let f: fn(&Document) -> &str = Document::title;
    let f: fn(&Document, &Packages) -> Result<Document, Invalid> = Document::export;
    let f: fn(&Packages) -> String = Packages::json_schema;
    let f: fn(&Game) -> (&Document, &str, u32, &Keys, &Theme) =
        |it| (it.document(), it.id(), it.release(), it.keys(), it.theme());
    let f: fn(&Game, Option<&Profile>) -> Lobby = Game::lobby;
    let f: fn(&Game, &Setup, &mut dyn Observer) -> Result<Run, SetupError> = Run::new_observed;
    let f: fn(&Run, u64) -> Run = Run::imagine;
    let f: fn(&Run, Input) -> Option<Refused> = Run::why_not;
    let f: fn(&Run) -> (Tally, bool, String, Option<ArenaView>) =
        |it| (it.tally(), it.is_in_real_time(), it.whereabouts(), it.arena());
    let f: fn(&Run) -> Recording = Recording::resuming;
    let f: fn(&mut Recording, Recording) -> bool = Recording::append;
    let f: fn(&Recording, &Game) -> Result<Run, Divergence> = Recording::replay;
    let f: fn(&Game, &str) -> Result<Profile, LoadError> = Profile::load;
    let f: fn(&ArenaView, Square) -> Option<&TileView> = ArenaView::tile;
    let f: fn(&str) -> Result<Input, ParseInputError> = str::parse;
    let f: fn(&str) -> Result<Number, NumberError> = str::parse;
    let f: fn(Number) -> (i64, i64, i64, Option<i64>) = |it| (it.floor(), it.ceil(), it.round(), it.as_whole());
    let f: fn(ReadError) -> (&'static str, String, usize, usize) = |it| (it.code, it.pointer, it.line, it.column);
    let f: fn(&Problem) -> (Severity, &str, String, Option<&str>) =
        |it| (it.severity, it.code, it.pointer(), it.suggestion());
    let f: fn(Stall) -> (Runaway, Vec<String>) = |it| (it.limit, it.chain);
    let f: fn(Happening) -> (HappeningKind, Vec<WorkingLine>, Vec<Impact>) = |it| (it.kind, it.working, it.impacts);
    let f: fn(RowReport) -> Option<Mismatch> = |it| it.mismatch;
    let f: fn(Setup) -> Setup =
        |it| it.with_room("").with_map_rule("").with_tutorial("").with_run_modifier("").with_encounter("");
    let f: fn([i8; 2]) -> Input = |walk| Input::Tick(Controls::default().walking(walk));
    let f: fn(EntityId) -> Input = |card| Input::Play { card, target: None };
    let f: fn(&mut Exec<'_>, Steps) = |cx, steps| cx.run(steps);
    let f: fn(&mut Reader<'_>, Condition, Cards) -> (bool, Option<EntityId>) =
        |cx, is, cards| (cx.holds(is), cx.first(cards));
    let f: fn(&Reader<'_>, Ref<section::Statuses>) -> i64 = |cx, status| cx.stacks(cx.this(), status.id());
    let f: fn(&dyn ConditionNode, &dyn ThingsNode, EntryId, DeclarationError) = |_, _, _, _| ();
    let f: fn(Actor, extend::Card, Consumables, Relic, Relics, Statuses, Thing, Things) = |_, _, _, _, _, _, _, _| ();
}

const GAME: &str = r#"{
  "format": "roguewright", "version": 1, "title": "Bridge",
  "resources": { "health": { "role": "health" } },
  "heroes": { "hero": { "health": 10, "deck": { "push": 1 } } },
  "cards": { "push": { "program": [{ "kind": "bridge.cross", "toll": { "kind": "bridge.width" }, "who": { "kind": "enemies" } }] } },
  "enemies": { "troll": { "health": 3, "rules": [
    { "kind": "trigger", "event": "bridge.crossed", "program": [{ "kind": "lose_health", "amount": { "kind": "event_amount" } }] }
  ] } },
  "encounters": { "bridge": { "enemies": [{ "enemy": "troll" }] } }
}"#;

#[test]
fn it_compiles_and_plays() -> Result<(), Box<dyn Error>> {
    signatures();
    let packages = Packages::standard()
        .with(Package::new("bridge").step::<Cross>().number::<Width>().event(&CROSSED).value(&TOLL))?;
    let document = Document::parse(&Document::parse(GAME)?.to_text())?;
    assert!(!document.check(&packages).iter().any(Problem::is_error));
    let game = Game::compile(&document, &packages)?;
    assert_eq!(game.entries("cards").collect::<Vec<_>>(), [("push", "Push")]);

    let setup = Setup::new(1).with_hero("hero").with_profile(Profile::default());
    let (mut run, mut inputs, mut log) = (Run::new(&game, &setup)?, Vec::new(), Vec::<Happening>::new());
    let (mut recording, view): (_, View) = (Recording::new(&setup, &run), run.view());
    assert_eq!(view.fighters[1].health, 3);
    while run.outcome().is_none() {
        run.inputs(&mut inputs);
        run.apply_observed(inputs[0], &mut log)?;
        recording.push(inputs[0], &run);
    }
    assert!(log.iter().any(|line| line.text.to_string() == "Troll crosses for 3"));

    let (loaded, hash): (Loaded, StateHash) =
        (Run::load(&game, &run.save())?, Recording::load(&game, &recording.save(&game))?.end());
    assert_eq!((loaded.run.outcome(), loaded.run.hash()), (Some(Outcome::Victory), hash));
    let scenario = Scenario::of_hero("hero").hand(["push"]).enemy("troll", 9).end_turn().expect("target.health", 9);
    let report: ScenarioReport = scenario.run(&document, &packages)?;
    assert!(report.passed());
    Ok(())
}
