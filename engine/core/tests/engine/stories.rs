//! Spoken lines, openings and endings, and the pictures of pages. All are told, and none changes play.

use roguewright_engine::view::PlayEvent;
use roguewright_engine::{Document, Game, HappeningKind, Input, Packages, Run, Setup, Story};
use serde_json::{Value, json};

use crate::fixture::{Fight, block, compile, document, hit, merge, when};

fn say(text: &str) -> Value {
    json!({ "kind": "say", "text": text })
}

/// Plays the first input that there is until the run is over, and tells all of it.
fn played(game: &Game, setup: &Setup) -> (Run, Story) {
    let (mut story, mut inputs) = (Story::default(), Vec::new());
    let mut run = Run::new_observed(game, setup, &mut story).unwrap();
    while run.outcome().is_none() {
        run.inputs(&mut inputs);
        run.apply_observed(inputs[0], &mut story).unwrap();
    }
    (run, story)
}

/// The spoken lines, the moves and the pages, in order.
fn told(story: &Story) -> Vec<String> {
    let words = |event: &PlayEvent| match event {
        PlayEvent::Spoke { text, .. } => vec![text.clone()],
        PlayEvent::MoveBegan { name, .. } => vec![format!("({name})")],
        PlayEvent::StoryBegan { story, .. } => story.pages.iter().map(|page| page.text.clone()).collect(),
        _ => Vec::new(),
    };
    story.events.iter().flat_map(words).collect()
}

fn duel() -> Value {
    json!({ "enemies": { "foe": { "name": "Foe", "moves": [{ "name": "Bite", "program": [hit(10)] }] } } })
}

#[test]
fn lines_are_told_in_order_and_change_no_hash() {
    let mut talkative = duel();
    let bite = json!({ "name": "Bite", "line": "First blood.", "program": [say("Hold still."), hit(10)] });
    merge(&mut talkative, json!({ "enemies": { "foe": { "entry_line": "Who goes there?", "moves": [bite] } } }));
    let [(quiet, _), (run, story)] = [duel(), talkative].map(|it| played(&compile(&document(it)), &Setup::new(1)));
    let lines = ["Who goes there?", "First blood.", "(Bite)", "Hold still.", "(Bite)", "Hold still."];
    assert_eq!((told(&story), run.hash()), (lines.map(String::from).into(), quiet.hash()));

    let line = story.lines.iter().find(|line| line.kind == HappeningKind::Speech).unwrap();
    assert_eq!(line.text.to_string(), "Foe says “Who goes there?”");
    assert_eq!(line.subject, Some(run.view().fighters[1].id));
}

#[test]
fn a_line_is_said_by_whoever_has_it_or_by_its_speaker() {
    let answer = json!({ "kind": "say", "text": "Ow.", "speaker": { "kind": "chosen" } });
    let mut fight = Fight::new(json!({ "cards": { "jab": { "program": [say("Ha!"), hit(1), answer] } } }));
    let (mut story, input) = (Story::default(), fight.card("Jab").ways[0].input);
    fight.0.apply_observed(input, &mut story).unwrap();
    let lines = story.lines.iter().filter(|line| line.kind == HappeningKind::Speech).map(|line| line.text.to_string());
    assert_eq!(lines.collect::<Vec<_>>(), ["You say “Ha!”", "Foe says “Ow.”"]);
    assert!(!fight.0.is_asking());
}

#[test]
fn rules_text_has_neither_a_line_nor_a_row_that_only_says_one() {
    let boast = json!({ "kind": "if", "condition": true, "then": [say("Ha!")] });
    let fight = Fight::new(json!({
        "cards": { "jab": { "program": [say("Ha!"), hit(1), boast] } },
        "enemies": { "foe": {
            "rules": [when("fight_start", json!([say("Hello.")])), when("turn_end", json!([say("Hm."), block(1)]))],
        } },
    }));
    assert_eq!(fight.card("Jab").face.text.to_string(), "Deal 1 damage.");
    let text = fight.fighter(1).text.to_string();
    assert!(text.starts_with("At the end of") && !text.contains("Hm") && !text.contains("nothing"), "{text}");
}

#[test]
fn a_line_of_version_1_still_waits_in_a_battle() {
    let changes = json!({ "version": 1, "cards": { "jab": { "program": [say("Ha!")] } } });
    assert!(Fight::new(changes).play("Jab").0.is_asking());
}

fn pages(texts: &[&str]) -> Value {
    texts.iter().map(|text| json!({ "story": text })).collect()
}

/// Two acts of one fight each, which one card wins.
fn journey() -> Value {
    let act = json!({ "maps": ["road"], "ordinary": ["fight"] });
    json!({
        "cards": { "slay": { "program": [hit(20)] } },
        "places": { "battle": { "program": [{ "kind": "fight" }] } },
        "map_rules": { "road": { "generator": "drawn", "stops": [{ "place": "battle", "floor": 1, "column": 1 }] } },
        "acts": { "east": act, "west": act },
        "tutorials": { "lesson": { "hero": "hero", "map": "road" } },
    })
}

fn narrated(mut game: Value) -> Document {
    let changes = json!({
        "opening": pages(&["Once.\n\nUpon a time.", "Then."]), "victory": pages(&["Won."]), "defeat": pages(&["Lost."]),
        "acts": {
            "east": { "opening": pages(&["Into the east."]), "ending": pages(&["Out of the east."]) },
            "west": { "opening": pages(&["Into the west."]), "ending": pages(&["Out of the west."]) },
        },
    });
    merge(&mut game, changes);
    document(game)
}

#[test]
fn stories_come_in_order_in_an_export_too_and_change_no_hash() {
    let export = narrated(journey()).export(&Packages::standard()).unwrap();
    let (run, story) = played(&compile(&export), &Setup::new(1));
    let acts = ["Into the east.", "Out of the east.", "Into the west.", "Out of the west."];
    assert_eq!(told(&story), [&["Once.\n\nUpon a time.", "Then."][..], &acts, &["Won."]].concat());
    assert_eq!(run.hash(), played(&compile(&document(journey())), &Setup::new(1)).0.hash());
}

#[test]
fn a_defeat_ends_no_act_and_a_lesson_or_a_single_fight_has_no_story() {
    let game = compile(&narrated(journey()));
    for setup in [Setup::new(1).with_tutorial("lesson"), Setup::new(1).with_encounter("fight")] {
        assert_eq!(told(&played(&game, &setup).1), [""; 0]);
    }
    let mut hopeless = journey();
    merge(&mut hopeless, duel());
    hopeless["cards"]["slay"]["program"] = json!([hit(1)]);
    let told = told(&played(&compile(&narrated(hopeless)), &Setup::new(1)).1);
    assert_eq!(told[2..], ["Into the east.", "(Bite)", "(Bite)", "Lost."]);
}

#[test]
fn a_page_has_its_own_picture_or_icon_or_else_that_of_the_page_before() {
    let page = |mut own: Value, next: Option<Value>| {
        merge(&mut own, json!({ "kind": "page", "options": [{ "label": "On", "program": Vec::from_iter(next) }] }));
        own
    };
    let last = page(json!({ "icon": "skull" }), None);
    let second = page(json!({ "picture": "art/hall.png" }), Some(page(json!({}), Some(last))));
    let mut game = journey();
    let event = json!({ "look": { "icon": "key" }, "options": [{ "label": "On", "program": [second] }] });
    merge(&mut game, json!({ "events": { "door": event } }));
    game["places"]["battle"]["program"] = json!([{ "kind": "start_event", "event": "door" }]);
    let mut run = Run::new(&compile(&document(game)), &Setup::new(1)).unwrap();
    run.apply(Input::Travel { stop: 0 }).unwrap();
    for expected in [("key", ""), ("key", "art/hall.png"), ("key", "art/hall.png"), ("skull", "")] {
        let scene = run.view().scene.unwrap();
        assert_eq!((&*scene.look.icon, &*scene.look.image), expected);
        run.apply(scene.options[0].ways[0].input).unwrap();
    }
}
