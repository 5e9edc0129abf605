//! The player in other languages.

use egui::{Context, Id, RawInput, Rect, Shape, pos2};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::analysis::translation::source_texts;
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::language::{ENGLISH, source_messages};
use roguewright_engine::internal::timeline::Timeline;
use roguewright_engine::{Document, Setup};
use roguewright_files::icons;
use roguewright_player::{RunScreen, Session, art, skin};

use super::*;

/// A text with only its placeholders, which start with `start`, left.
fn blotted(text: &str, start: char, put: impl Fn(&str) -> String) -> String {
    let names = text
        .split(start)
        .skip(1)
        .filter_map(|rest| rest.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').next());
    names.map(put).fold("§".into(), |text, placeholder| text + " " + &placeholder)
}

/// A game in a language without letters. Each message and each text keeps its placeholders, so any word that is fixed
/// in code shows.
fn in_pseudo_language(bundled: Bundled) -> Game {
    let document = Document::parse(bundled.text).unwrap();
    let messages =
        source_messages(ENGLISH).into_iter().filter(|it| !it.id.starts_with('-') && !it.id.starts_with("guess-"));
    // The names of keys and the ids of choices come in as arguments that only pick a variant.
    let shown = |name: &str, body: &str| {
        if body.contains(&format!("{{ ${name} }}")) { format!("{{ ${name} }}") } else { String::new() }
    };
    let mut messages: Value =
        messages.map(|it| (it.id, blotted(&it.body, '$', |name| shown(name, &it.body)))).collect();
    (messages["key-name"], messages["guess-plural"]) = ("§".into(), ">".into());
    let texts = source_texts(&Site::root(&document, &Packages::standard())).into_iter().map(|text| {
        (
            text.path.to_string(),
            json!({ "source": text.words, "text": blotted(&text.words, '{', |name| format!("{{{name}}}")) }),
        )
    });
    let language = json!({ "name": "§", "messages": messages, "texts": texts.collect::<Value>() });
    game(bundled, |game| game["languages"] = json!({ "qaa": language, "en": { "name": "§§" } })).in_language("qaa")
}

fn drawn_texts(shape: &Shape, found: &mut Vec<String>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| drawn_texts(shape, found)),
        Shape::Text(text) => found.push(text.galley.job.text.clone()),
        _ => {}
    }
}

#[track_caller]
fn assert_no_word_is_drawn(output: &egui::FullOutput) {
    let mut texts = Vec::new();
    output.shapes.iter().for_each(|clipped| drawn_texts(&clipped.shape, &mut texts));
    assert!(texts.iter().any(|text| text.contains('§')));
    // The names of people, of a licence and of a file are the same in every language.
    let names = [icons::ARTISTS, icons::SOURCE, icons::LICENCE, "save.json player.json any.json"].join(" ");
    let words = texts.iter().flat_map(|text| text.split('§')).flat_map(str::split_whitespace);
    let mut texts: Vec<_> = words.filter(|word| !names.contains(word)).collect();
    texts.retain(|text| text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic)));
    assert_eq!(texts, [""; 0]);
}

#[test]
fn no_word_of_a_run_is_fixed_in_code() {
    for bundled in [SAMPLES[0], TEMPLATES[1], TEMPLATES[2], TEMPLATES[3]] {
        let (game, ctx, mut dice) = (in_pseudo_language(bundled), Context::default(), Generator::new(1, 0, "inputs"));
        theme::install(&ctx);
        skin::set(&ctx, game.document(), &Packages::standard());
        let mut session = Session::for_player(Timeline::start(&game, &Setup::new(1)).unwrap());
        let (mut screen, mut inputs) = (RunScreen::default(), Vec::new());
        for frame in 0..if session.arena().is_some() { 4 } else { 260 } {
            let input = RawInput {
                time: Some(f64::from(frame) * 0.7),
                screen_rect: Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1280.0, 800.0))),
                ..RawInput::default()
            };
            let escape = egui::Event::Key {
                key: Key::Escape,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: Default::default(),
            };
            let input = RawInput { events: (frame == 3).then_some(escape).into_iter().collect(), ..input };
            let mut output = ctx.run_ui(input, |ui| _ = screen.show(ui, &mut session));
            output.textures_delta.clear();
            if frame > 1 {
                assert_no_word_is_drawn(&output);
                session.run().inputs(&mut inputs);
                inputs.get(dice.index(inputs.len().max(1))).map(|input| session.apply(*input));
            }
        }
        let told: String = session
            .log()
            .iter()
            .filter(|line| line.kind != roguewright_engine::HappeningKind::Cue)
            .map(|line| line.text.to_string())
            .collect();
        assert_eq!(told.find(|letter: char| letter.is_ascii_alphabetic()), None, "{told}");
    }
}

#[test]
fn no_word_of_a_menu_is_fixed_in_code() {
    let (game, folder) = (in_pseudo_language(TEMPLATES[2]), tempfile::tempdir().unwrap());
    let mut playing = Playing::start(&game, folder.path());
    let pages = playing.buttons().len();
    assert!(pages > 5);
    // The last is Quit.
    for page in (0..pages - 1).rev() {
        playing.0.query_all_by_role(Role::Button).nth(page).unwrap().click();
        assert_no_word_is_drawn(playing.wait().0.output());
        assert_no_word_is_drawn(playing.key(Key::Escape).0.output());
    }
}

#[test]
fn no_word_of_a_notice_about_a_file_is_fixed_in_code() {
    let game = in_pseudo_language(TEMPLATES[0]);
    let newer = r#"{ "format": "roguewright-save", "version": 999 }"#;
    for (file, text) in [("save.json", "{ cut"), ("save.json", newer), ("player.json", "["), ("any.json", "{}")] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game_test").join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        let mut playing = Playing::start(&game, folder.path());
        let ctx = playing.0.ctx.clone();
        if file == "any.json" {
            playing.0.state_mut().as_mut().unwrap().add_pack(Ok(path), &ctx);
        }
        assert!(playing.wait().shows(file), "{text}");
        assert_no_word_is_drawn(playing.0.output());
    }
}

#[test]
fn a_save_that_cannot_be_written_is_explained_in_the_players_language() {
    let (game, folder) = (game(TEMPLATES[1], |_| {}).in_language("de"), tempfile::tempdir().unwrap());
    fs::create_dir_all(folder.path().join("game_test/save.json")).unwrap();
    assert!(Playing::start(&game, folder.path()).shows("save.json lässt sich nicht lesen. Eine andere Datei"));
}

#[test]
fn the_language_follows_the_system_and_changes_in_mid_run() {
    let (game, folder) = (game(TEMPLATES[1], |_| {}), tempfile::tempdir().unwrap());
    let mut playing = Playing::start(&game, folder.path());
    art::install_all_fonts(&playing.0.ctx);
    let on_system = |playing: &mut Playing, locales: &[&str]| {
        let storage =
            Storage::in_locales(&game, folder.path(), folder.path(), locales.iter().map(|it| (*it).into()).collect());
        *playing.0.state_mut() =
            Some(Player::new(game.clone(), SAMPLES[0].art(), storage, None, &playing.0.ctx).with_seeds_from(1));
        playing.wait();
    };
    on_system(&mut playing, &["fr-FR", "de-AT"]);
    playing.click("Neuer Lauf");
    if playing.shows("Lauf beginnen") {
        playing.click("Lauf beginnen");
    }
    playing.key(Key::Escape).click_like("Gehe zu");
    assert!(playing.shows("Zug beenden") && playing.shows("Schaden"));
    playing.click("Menü").click("Einstellungen").click_like("日本語").click("戻る").click("続ける");
    assert!(playing.shows("ターン終了") && playing.shows("ダメージ"));
    playing.key(Key::E).close();
    assert_eq!(inputs(&game, folder.path()), 2);
    on_system(&mut playing, &["de"]);
    assert!(playing.shows("続ける"));
}

/// The letters of a label from left to right, as they are drawn.
fn drawn(text: &str) -> String {
    let ctx = Context::default();
    art::install_all_fonts(&ctx);
    let mut output = ctx.run_ui(RawInput::default(), |ui| _ = ui.push_id(Id::NULL, |ui| ui.label(text)));
    output.textures_delta.clear();
    let galley = output
        .shapes
        .iter()
        .find_map(|it| if let Shape::Text(text) = &it.shape { Some(&text.galley) } else { None })
        .unwrap();
    let mut glyphs: Vec<_> = galley.rows[0].glyphs.iter().filter(|glyph| glyph.advance_width > 0.0).collect();
    glyphs.sort_by(|a, b| a.pos.x.total_cmp(&b.pos.x));
    glyphs.iter().map(|glyph| glyph.chr).collect()
}

#[test]
fn hebrew_and_arabic_run_from_right_to_left() {
    let backwards = |text: &str| text.chars().rev().collect::<String>();
    assert_eq!(drawn("מכה חזקה 12"), format!("12 {}", backwards("מכה חזקה")));
    assert_eq!(drawn("ضربة واسعة ١٢"), format!("١٢ {}", backwards("ضربة واسعة")));
    assert_eq!(drawn("Play מכה חזקה now"), format!("Play {} now", backwards("מכה חזקה")));
}
