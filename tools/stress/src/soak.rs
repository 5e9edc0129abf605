//! Playing with the invariants checked at each step.

use std::sync::LazyLock;

use roguewright_engine::internal::analysis::{Site, text};
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::sim::flaw;
use roguewright_engine::{Document, Game, Input, Packages, Run, Setup};
use roguewright_lab::{Bot, RandomBot};
use serde_json::Value;

use crate::mutation::mutate;

pub static PACKAGES: LazyLock<Packages> = LazyLock::new(Packages::standard);

/// How far a run is played, and after how many inputs on average it is also looked at, saved and loaded.
#[derive(Clone, Copy)]
pub struct Depth {
    pub inputs: u64,
    pub inspected_every: u64,
}

/// Lets a bot play, and checks the invariants before each input. Returns the number of inputs that were played.
pub fn play(run: &mut Run, bot: &mut dyn Bot, depth: Depth, seed: u64) -> u64 {
    let mut dice = Generator::new(seed, 0, "soak");
    let mut inputs = Vec::new();
    for played in 0..depth.inputs {
        assert_eq!(flaw(run), None, "after {played} inputs");
        run.inputs(&mut inputs);
        assert_eq!(inputs.is_empty(), run.outcome().is_some(), "after {played} inputs");
        let Some(any) = inputs.get(dice.index(inputs.len())) else { return played };
        assert_eq!(run.why_not(*any), None, "{any} is listed after {played} inputs");
        let input = bot.choose(run, &inputs);
        if dice.below(depth.inspected_every) == 0 {
            inspect(run, input);
        } else {
            run.apply(input).unwrap();
        }
    }
    depth.inputs
}

/// Plays an input beside a twin that has been saved and loaded, is watched, and has had an input refused.
fn inspect(run: &mut Run, input: Input) {
    let mut twin = Run::load(run.game(), &run.save()).unwrap().run;
    assert!(twin.apply(Input::Take { offer: u32::MAX }).is_err());
    assert_eq!(twin.hash(), run.hash(), "a load has changed the run before {input}");
    assert!(twin.view() == run.view() && twin.arena() == run.arena(), "a load has changed the view before {input}");
    assert!(!run.label(input).is_empty());
    run.apply(input).unwrap();
    twin.apply_observed(input, &mut Vec::new()).unwrap();
    assert_eq!(twin.hash(), run.hash(), "a load or an observer has changed what {input} does");
}

/// Does all that the tools do with a document. Returns whether it could be played.
pub fn exercise(document: &Document, seed: u64) -> bool {
    assert_eq!(&Document::parse(&document.to_text()).unwrap(), document);
    let errors: Vec<_> = document.check(&PACKAGES).into_iter().filter(|problem| problem.is_error()).collect();
    // The studio words unfinished entries too.
    let root = Site::root(document, &PACKAGES);
    for entry in PACKAGES.sections().filter_map(|section| root.field(&section.id)).flat_map(|it| it.children()) {
        text::entry_text(&entry, &text::Live::default());
    }
    let game = match Game::compile(document, &PACKAGES) {
        Ok(game) => game,
        Err(invalid) if errors.is_empty() => panic!("the checker has let this through: {invalid}"),
        Err(_) => return false,
    };
    assert_eq!(errors, []);
    let mut dice = Generator::new(seed, 0, "exercise");
    let exported = document.export(&PACKAGES).unwrap();
    let mut any = |section: Section| {
        let ids: Vec<_> = game.entries(section.id()).map(|(id, _)| id.to_owned()).collect();
        ids.get(dice.index(ids.len())).cloned()
    };
    if let Some(id) = any(Section::Scenarios) {
        game.run_scenario(&id).unwrap();
    }
    let whole = any(Section::Heroes).into_iter().fold(Setup::new(seed), Setup::with_hero);
    let parts = [
        any(Section::Encounters).map(|id| whole.clone().with_encounter(id)),
        any(Section::Rooms).map(|id| whole.clone().with_room(id)),
    ];
    let twin = Game::compile(&exported, &PACKAGES).unwrap();
    for setup in parts.into_iter().flatten().chain([whole]) {
        let Ok(mut run) = Run::new(&game, &setup) else { continue };
        let inputs = if run.is_in_real_time() { 400 } else { 80 };
        let depth = Depth { inputs, inspected_every: inputs / 3 };
        let mut exported = Run::new(&twin, &setup).unwrap();
        play(&mut run, &mut RandomBot::new(seed), depth, seed);
        play(&mut exported, &mut RandomBot::new(seed), Depth { inspected_every: u64::MAX, ..depth }, seed);
        assert_eq!(exported.hash(), run.hash(), "the export plays differently");
    }
    true
}

/// One of the games, with up to four changes that may come from any of them.
pub fn mutant(seed: u64, games: &[Value]) -> String {
    let mut dice = Generator::new(seed, 0, "mutant");
    let mut game = games[dice.index(games.len())].clone();
    for _ in 0..=dice.below(4) {
        mutate(&mut game, &games[dice.index(games.len())], &mut dice);
    }
    game.to_string()
}

/// Exercises the mutant that has this seed. Returns whether it could be played.
pub fn mutated_game(seed: u64, games: &[Value]) -> bool {
    Document::parse(&mutant(seed, games)).is_ok_and(|document| exercise(&document, seed))
}
