//! The player, as someone who has been handed a game meets it.

mod art;
mod devices;
mod input;
mod languages;
mod losses;
mod order;
mod packs;
mod presses;
mod skins;
mod story;
mod windows;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use egui::{Key, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::{By, NodeT, Queryable};
use roguewright_engine::{Game, Packages, Recording, Run};
use roguewright_files::{Bundled, SAMPLES, TEMPLATES};
use roguewright_player::{Player, Storage, sound};
use roguewright_ui::theme;
use serde_json::{Value, json};

/// A window, and the seconds that each of its frames takes.
struct Playing(Harness<'static, Option<Player>>, f32);

fn game(bundled: Bundled, edit: impl FnOnce(&mut Value)) -> Game {
    let mut tree: Value = bundled.text.parse().unwrap();
    tree["id"] = "test".into();
    edit(&mut tree);
    Game::compile(&roguewright_engine::Document::parse(&tree.to_string()).unwrap(), &Packages::standard()).unwrap()
}

/// A run of one fight, which the first card wins, and then a reward with these offers.
fn with_a_reward(offers: Value) -> Game {
    game(TEMPLATES[0], |game| {
        let stops = json!([{ "place": "battle", "floor": 1, "column": 1 }]);
        game["acts"] = json!({ "road": { "maps": ["road"], "ordinary": ["first_fight"] } });
        game["map_rules"] = json!({ "road": { "generator": "drawn", "stops": stops } });
        game["places"] =
            json!({ "battle": { "program": [{ "kind": "fight" }, { "kind": "offer_reward", "reward": "loot" }] } });
        game["rewards"] = json!({ "loot": { "program": offers } });
        game["resources"]["gold"] = json!({ "lasting": true });
        game["heroes"]["hero"]["deck"] = json!({ "strike": 5 });
        game["enemies"]["rat"]["health"] = 1.into();
    })
}

/// A test plays the same runs each time, but no two windows on one folder play the same run.
fn first_seed(folder: &Path) -> u64 {
    static FIRST_SEEDS: Mutex<BTreeMap<PathBuf, u64>> = Mutex::new(BTreeMap::new());
    *FIRST_SEEDS.lock().unwrap().entry(folder.into()).and_modify(|seed| *seed += 100).or_insert(1)
}

impl Playing {
    fn start(game: &Game, folder: &Path) -> Self {
        Self::with_frames_of(0.25, game, folder)
    }

    fn with_frames_of(seconds: f32, game: &Game, folder: &Path) -> Self {
        let builder =
            Harness::builder().with_size([1280.0, 800.0]).with_step_dt(seconds).with_context_setup(theme::install);
        let show =
            |ui: &mut egui::Ui, player: &mut Option<Player>| player.iter_mut().for_each(|player| player.show(ui));
        let mut harness = builder.build_ui_state(show, None);
        let (home, ctx) = (Storage::of(game, folder, folder), harness.ctx.clone());
        *harness.state_mut() =
            Some(Player::new(game.clone(), SAMPLES[0].art(), home, None, &ctx).with_seeds_from(first_seed(folder)));
        harness.run_steps(3);
        Self(harness, seconds)
    }

    /// Long enough for a player to see what is new.
    fn wait(&mut self) -> &mut Self {
        let frames = ((0.75 / self.1).ceil() as usize).max(3);
        for _ in 0..20 {
            // Once the heroes' turn has come, their hand is still to be dealt.
            let was_playing_out = self.is_playing_out();
            self.0.run_steps(frames);
            if !was_playing_out && !self.is_playing_out() {
                break;
            }
        }
        self
    }

    /// Whether the enemies' turn or the end of a fight is still being shown.
    fn is_playing_out(&self) -> bool {
        self.shows("to hurry")
    }

    /// What the program does as its window closes or its page is left.
    fn close(&mut self) {
        self.0.state_mut().as_mut().unwrap().save_run();
    }

    /// The last thing whose name starts like this.
    fn click_like(&mut self, start: &str) -> &mut Self {
        let by = By::new().predicate(|node| node.label().is_some_and(|label| label.starts_with(start)));
        self.0.get_all(by).last().unwrap().click();
        self.0.step();
        self.wait()
    }

    /// That of [`with_a_reward`].
    fn win_the_fight(&mut self) -> &mut Self {
        self.click("New run").click("Go to Battle, floor 1").key(Key::Num1).key(Key::Num1).wait().wait()
    }

    fn click(&mut self, label: &str) -> &mut Self {
        self.0.get_by_role_and_label(Role::Button, label).click();
        self.0.step();
        self.wait()
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.0.key_press(key);
        self.0.step();
        self.wait()
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn buttons(&self) -> Vec<String> {
        self.0.query_all_by_role(Role::Button).filter_map(|button| button.accesskit_node().label()).collect()
    }
}

fn kept(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join("game_test").join(name)).unwrap()
}

/// How many inputs the first run's recording has.
fn inputs(game: &Game, folder: &Path) -> usize {
    Recording::load(game, &kept(folder, "recordings/run-1.recording.json")).unwrap().inputs().count()
}

#[test]
fn a_run_goes_on_after_a_restart_and_its_recording_reproduces_all_of_it() {
    let (game, folder) = (game(TEMPLATES[0], |_| {}), tempfile::tempdir().unwrap());
    let mut first = Playing::start(&game, folder.path());
    assert!(!first.shows("Continue"));
    let before = first.click("New run").key(Key::E).buttons();

    let mut second = Playing::start(&game, folder.path());
    assert_eq!(second.click("Continue").buttons(), before);
    second.key(Key::E).click("Menu").click("Recordings").click_like("Save a copy of run 1");
    let copy = fs::read_to_string(folder.path().join("blank-run-1.recording.json")).unwrap();
    let recording = Recording::load(&game, &copy).unwrap();
    let saved = Run::load(&game, &kept(folder.path(), "save.json")).unwrap().run;
    assert_eq!((recording.inputs().count(), recording.replay(&game).unwrap().hash()), (2, saved.hash()));
}

#[test]
fn a_finished_run_cannot_be_continued_and_a_damaged_save_is_set_aside() {
    let frail = game(TEMPLATES[0], |game| {
        game["heroes"].as_object_mut().unwrap().values_mut().for_each(|it| it["health"] = 1.into())
    });
    let folder = tempfile::tempdir().unwrap();
    Playing::start(&frail, folder.path()).click("New run").key(Key::E).key(Key::E);
    let mut again = Playing::start(&frail, folder.path());
    assert!(!again.shows("Continue") && again.click("Recordings").shows(" fell at "));

    fs::write(folder.path().join("game_test/save.json"), b"{ cut \xff").unwrap();
    let mut again = Playing::start(&frail, folder.path());
    assert!(again.shows("It is not written over"));
    again.click("New run");
    assert_eq!(fs::read(folder.path().join("game_test/save.json.unreadable-1")).unwrap(), b"{ cut \xff");
}

#[test]
fn the_map_of_what_has_been_seen_outlasts_a_restart() {
    let game = game(TEMPLATES[2], |game| {
        game["views"] = json!({ "dark": { "hides": true, "light": 2 } });
        game["theme"] = json!({ "view": "dark" });
    });
    let folder = tempfile::tempdir().unwrap();
    let seen_cells = || {
        let rooms: Value = kept(folder.path(), "seen.json").parse().unwrap();
        let stretches = rooms.as_array().unwrap().iter().map(|room| room["stretches"].as_array().unwrap());
        stretches.flat_map(|lengths| lengths.iter().skip(1).step_by(2)).filter_map(Value::as_u64).sum::<u64>()
    };
    let mut first = Playing::start(&game, folder.path());
    first.click("New run").click("Begin").close();
    let at_the_start = seen_cells();
    first.key(Key::ArrowLeft).key(Key::ArrowLeft).key(Key::ArrowLeft).close();
    let explored = seen_cells();
    Playing::start(&game, folder.path()).click("Continue").click("Begin").close();
    assert!(at_the_start < explored && seen_cells() == explored, "{at_the_start}, {explored}, {}", seen_cells());
}

#[test]
fn a_held_key_ends_one_turn() {
    let folder = tempfile::tempdir().unwrap();
    let mut playing = Playing::start(&game(TEMPLATES[0], |_| {}), folder.path());
    playing.click("New run");
    let mut hold = || {
        playing.0.key_down(Key::E);
        playing.0.run_steps(2);
        kept(folder.path(), "save.json")
    };
    assert_eq!(hold(), hold());
}

#[test]
fn a_key_that_is_bound_anew_lasts_and_swaps_with_the_action_that_had_it() {
    let (game, folder) = (game(TEMPLATES[2], |_| {}), tempfile::tempdir().unwrap());
    Playing::start(&game, folder.path()).click("Settings").click("Key for Up").key(Key::Q);
    let keys = kept(folder.path(), "player.json").parse::<Value>().unwrap()["keys"].take();
    assert_eq!([&keys["up"], &keys["fire"]], ["q", "up"]);
    assert!(Playing::start(&game, folder.path()).click("Settings").shows("The game's own keys"));
}

#[test]
fn an_ability_s_key_can_be_bound_anew_too() {
    let hurt = json!([{ "kind": "damage", "amount": 1, "target": { "kind": "me" } }]);
    let edit = |game: &mut Value| {
        game["heroes"]["scout"]["rules"] =
            json!([{ "kind": "ability", "name": "Hop", "key": "space", "program": hurt }]);
        game["heroes"]["scout"]["health"] = 9.into();
    };
    let (game, folder) = (game(TEMPLATES[2], edit), tempfile::tempdir().unwrap());
    let mut settings = Playing::start(&game, folder.path());
    settings.click("Settings").0.get_by_role_and_label(Role::Button, "Key for Hop").focus();
    settings.wait().click("Key for Hop").key(Key::X);
    assert_eq!(kept(folder.path(), "player.json").parse::<Value>().unwrap()["ability_keys"][0]["to"], "x");
    let mut playing = Playing::start(&game, folder.path());
    assert!(playing.click("New run").click("Begin").key(Key::Space).shows("9/9"));
    assert!(playing.key(Key::X).shows("8/9"));
}

#[test]
fn the_theme_is_heard_and_the_credits_are_shown() {
    let theme = json!({ "title_music": "art/sounds/chase.ogg", "credits": "By us.",
        "sounds": { "hurt": "art/sounds/hurt.wav" } });
    let (game, folder) = (game(TEMPLATES[0], |game| game["theme"] = theme), tempfile::tempdir().unwrap());
    let mut samples = sound::divert();
    // Of the next second.
    let mut is_heard =
        || (0..88_200).filter_map(|_| samples.next()).fold(0.0, |most, sample| sample.abs().max(most)) > 0.01;
    let mut playing = Playing::start(&game, folder.path());
    assert!(is_heard() && playing.click("Credits").shows("By us."));
    playing.click("Back").click("New run");
    // The sounds of the press and of the deal die away, and the title's music has stopped.
    assert!((0..5).any(|_| !is_heard()));
    playing.key(Key::E);
    assert!(is_heard());
}

#[test]
fn a_room_goes_on_at_once_after_a_scene_in_the_middle_of_it() {
    let game = game(TEMPLATES[2], |game| {
        let timer =
            json!({ "kind": "after_seconds", "seconds": 2, "program": [{ "kind": "start_event", "event": "omen" }] });
        game["rules"] = json!([{ "kind": "trigger", "event": "room_entered", "program": [timer] }]);
        game["events"] = json!({ "omen": { "options": [{ "label": "Shrug" }] } });
    });
    let folder = tempfile::tempdir().unwrap();
    let mut playing = Playing::start(&game, folder.path());
    playing.click("New run").click("Begin").wait().wait().wait().click_like("Shrug");
    assert!(playing.shows("with the hero at") && !playing.shows("Ready?") && !playing.shows("Paused"));
}
