//! What the one renderer makes of a game's layouts and feedback.

use egui::{Context, Pos2, RawInput, Rect, vec2};
use roguewright_engine::internal::skin::{Moment, Purpose};
use roguewright_engine::{Document, Game, Packages, Setup};
use roguewright_files::{Art, Bundled, SAMPLES, TEMPLATES, THEMES};
use roguewright_player::preview::{Audit, Device, Examples, Flaw, Picture, Showing};
use roguewright_player::{Pace, RunScreen, Session, skin};
use roguewright_ui::theme;
use serde_json::{Value, json};

use super::game;

fn document(bundled: Bundled, edit: impl FnOnce(&mut Value)) -> Document {
    game(bundled, edit).document().clone()
}

/// Each flaw of each screen on each device, with the layout that has it.
fn flaws(document: &Document) -> Vec<(String, Device, Flaw)> {
    let packages = Packages::standard();
    let (examples, audit) =
        (Examples::of(document, &packages, &[]).unwrap(), Audit::new(document, &packages, Art::default()));
    let found =
        audit.cases(&examples).into_iter().flat_map(|(example, device)| audit.findings(&examples, &example, device));
    let mut flaws: Vec<_> =
        found.map(|it| (it.layer.layout.id.to_string(), it.device, it.layer.flaw.unwrap())).collect();
    flaws.dedup();
    flaws
}

#[test]
fn every_screen_of_the_samples_can_be_read_and_worked_on_a_phone_and_on_a_desktop() {
    for sample in &SAMPLES[..3] {
        assert_eq!(flaws(&sample.document().unwrap()), [], "{}", sample.id);
    }
}

#[test]
fn so_can_each_theme_that_a_game_can_start_from() {
    for starter in THEMES {
        let fields: Value = starter.text.parse().unwrap();
        let dressed = document(TEMPLATES[1], |game| {
            for field in ["theme", "layouts", "feedback", "styles"].into_iter().filter(|it| !fields[it].is_null()) {
                game[field] = fields[field].clone();
            }
        });
        assert_eq!(dressed.check(&Packages::standard()), [], "{}", starter.id);
        assert_eq!(flaws(&dressed), [], "{}", starter.id);
    }
}

#[test]
fn the_default_card_face_holds_what_the_studio_takes_for_granted_and_no_essay() {
    let cut_off = |name: &str, text: String| {
        let card = json!({ "name": name, "text": text, "cost": { "energy": 1 } });
        flaws(&document(TEMPLATES[0], |game| game["cards"]["strike"] = card))
            .iter()
            .any(|(layout, ..)| layout == "card")
    };
    assert!(!cut_off("Wham Mammoth Whammer", "Whenever *Warmth* wanes, draw. ".repeat(6)));
    assert!(cut_off("Strike", "Whenever *Warmth* wanes, draw. ".repeat(20)));
}

#[test]
fn text_that_is_cut_off_or_faint_and_a_button_off_a_phones_screen_are_found() {
    let layers = json!([
        { "kind": "box", "color": { "style": "white" } },
        { "kind": "text", "text": "Pale", "top": 0, "height": 40, "color": { "style": "parchment" } },
        { "kind": "text", "text": "Far too long", "width": 20, "height": 12, "color": { "style": "black" } },
        { "kind": "button", "does": "continue", "text": "Go", "left": 500, "bottom": 0, "width": 100, "height": 40 },
        { "kind": "button", "does": "new_run", "text": "New", "left": 0, "bottom": 0, "width": 100, "height": 40 },
    ]);
    let found =
        flaws(&document(TEMPLATES[0], |game| game["layouts"] = json!({ "own": { "for": "title", "layers": layers } })));
    let on = |device| found.iter().filter(move |(_, own, _)| *own == device).map(|(.., flaw)| flaw).collect::<Vec<_>>();
    assert!(matches!(on(Device::Desktop)[..], [Flaw::Faint(_, 1.2..1.6), Flaw::Cut(_)]), "{found:?}");
    assert!(matches!(on(Device::Phone)[..], [Flaw::Faint(..), Flaw::Cut(_), Flaw::OutOfReach]), "{found:?}");
}

fn context_for(document: &Document) -> Context {
    let ctx = Context::default();
    theme::install(&ctx);
    skin::set(&ctx, document, &Packages::standard());
    ctx
}

/// The ids of the layouts that draw each example for this purpose, in the order of drawing.
fn layouts_drawn(document: &Document, purpose: Purpose) -> Vec<(String, Vec<String>)> {
    let (ctx, examples) = (context_for(document), Examples::of(document, &Packages::standard(), &[]).unwrap());
    let draw = |example| {
        let (showing, mut ids) = (Showing::plain(&examples, example, Device::Desktop), Vec::new());
        let frame = |ui: &mut egui::Ui| {
            let mut picture = Picture::default();
            let trace = picture.show(ui, Rect::from_min_size(Pos2::ZERO, showing.size()), showing);
            ids = trace.iter().filter(|it| it.path.is_empty()).map(|it| it.layout.id.to_string()).collect();
        };
        ctx.run_ui(RawInput::default(), frame).textures_delta.clear();
        (example.name.clone(), ids)
    };
    examples.for_purpose(purpose).iter().map(draw).collect()
}

#[test]
fn a_card_has_the_layout_that_it_names_or_else_the_one_that_asks_most_of_it() {
    let document = document(TEMPLATES[0], |game| {
        game["tags"]["fire"] = json!({});
        game["heroes"]["hero"]["deck"] = json!({ "plain": 1 });
        game["cards"] = json!({
            "plain": {}, "hot": { "tags": ["fire"] }, "mine": { "tags": ["fire"], "hero": "hero" },
            "odd": { "tags": ["fire"], "look": { "layout": "special" } },
        });
        game["layouts"] = json!({
            "fiery": { "for": "card", "tag": "fire" },
            "heroic": { "for": "card", "tag": "fire", "hero": "hero" },
            "special": { "for": "card", "only_named": true },
        });
    });
    let faces: Vec<_> = layouts_drawn(&document, Purpose::Card).into_iter().map(|(_, ids)| ids[0].clone()).collect();
    assert_eq!(faces, ["card", "fiery", "heroic", "special"]);
}

#[test]
fn layouts_that_multiply_without_end_still_let_a_frame_end() {
    let document = document(TEMPLATES[0], |game| {
        for level in 0..12 {
            let inner = json!({ "kind": "part", "layout": format!("level_{}", level + 1) });
            game["layouts"][format!("level_{level}")] = json!({ "layers": vec![inner; 30] });
        }
        game["layouts"]["level_12"] = json!({});
        game["layouts"]["level_0"]["for"] = "backdrop".into();
    });
    let drawn = &layouts_drawn(&document, Purpose::Backdrop)[0].1;
    assert!((1000..=200_000).contains(&drawn.len()), "{}", drawn.len());
}

/// A run screen that is stepped by hand, in a battle against one rat.
struct Battle {
    ctx: Context,
    session: Session,
    screen: RunScreen,
    time: f64,
}

impl Battle {
    fn after_a_strike(game: &Game, pace: Pace) -> Self {
        let session = Session::start(game, &Setup::new(1)).unwrap();
        let mut battle = Self { ctx: context_for(game.document()), session, screen: RunScreen::default(), time: 0.0 };
        battle.screen.pace = pace;
        battle.play(4.0);
        let hand = &battle.session.view().fighters[0].cards.as_ref().unwrap().hand;
        assert!(battle.session.apply(hand[0].ways[0].input));
        battle
    }

    /// Each text that is painted in so many seconds, with where it is.
    fn play(&mut self, seconds: f64) -> Vec<(String, Pos2)> {
        let mut texts = Vec::new();
        for _ in 0..(seconds * 20.0) as u32 {
            self.time += 0.05;
            let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)));
            let input = RawInput { screen_rect, time: Some(self.time), predicted_dt: 0.05, ..RawInput::default() };
            let mut output = self.ctx.run_ui(input, |ui| _ = self.screen.show(ui, &mut self.session));
            output.textures_delta.clear();
            texts.extend(output.shapes.into_iter().filter_map(|painted| match painted.shape {
                egui::Shape::Text(text) if text.override_text_color.is_none() => {
                    Some((text.galley.text().to_owned(), text.pos))
                }
                _ => None,
            }));
        }
        texts
    }
}

fn strikes_only(edit: impl FnOnce(&mut Value)) -> Game {
    game(TEMPLATES[0], |game| {
        game["heroes"]["hero"]["deck"] = json!({ "strike": 5 });
        edit(game);
    })
}

#[test]
fn a_cards_own_feedback_takes_the_place_of_the_usual_unless_it_plays_beside_it() {
    let seen = |adds: bool| {
        let game = strikes_only(|game| {
            game["layouts"]["pow"] = json!({ "layers": [{ "kind": "text", "text": "Pow {amount}" }] });
            let beats = json!([{ "kind": "overlay", "layout": "pow", "on": "target" }]);
            game["feedback"]["pow"] = json!({ "only_named": true, "adds": adds, "beats": beats });
            game["cards"]["strike"]["look"]["feedback"] = "pow".into();
        });
        let texts = Battle::after_a_strike(&game, Pace::default()).play(2.0);
        ["Pow 6", "6"].map(|wanted| texts.iter().any(|(text, _)| text == wanted))
    };
    assert_eq!([false, true].map(seen), [[true, false], [true, true]]);
}

#[test]
fn a_copy_of_default_feedback_hides_none_that_asks_more() {
    let copied = |game: &mut Value| game["feedback"]["hit"] = json!({ "beats": [] });
    let skin = skin::current(&context_for(&document(TEMPLATES[0], copied)));
    let order: Vec<_> = skin.feedback_for(Moment::Hurt).iter().map(|feedback| &*feedback.id).collect();
    assert!(order.contains(&"wound") && order.last() == Some(&"hit"), "{order:?}");
}

#[test]
fn with_reduced_motion_a_number_is_shown_and_does_not_move() {
    let travel = |reduced_motion| {
        let texts = Battle::after_a_strike(&strikes_only(|_| {}), Pace { reduced_motion, ..Pace::default() }).play(2.0);
        let places: Vec<_> = texts.into_iter().filter(|(text, _)| text == "6").map(|(_, at)| at).collect();
        assert!(places.len() > 5);
        Rect::from_points(&places).height()
    };
    assert!(travel(false) > 20.0 && travel(true) == 0.0);
}
