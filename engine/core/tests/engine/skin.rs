//! Layouts, feedback, animations and styles: what `check` makes of them, and that the rules never read them.

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::skin::{Skin, default_theme};
use roguewright_engine::{Document, Packages, Run, Setup};
use serde_json::{Value, json};

use crate::fixture::{TEMPLATE, compile, edited, with_formulas};

/// The default theme's sections, as a game would hold them.
fn default_sections() -> Value {
    let theme: Value = default_theme().to_string().parse().unwrap();
    Section::SKIN.map(|section| (section.id(), theme[section.id()].clone())).into_iter().collect()
}

fn errors(changes: Value) -> Vec<(&'static str, String)> {
    let problems = with_formulas(changes).check(&Packages::standard());
    problems.iter().filter(|problem| problem.is_error()).map(|it| (it.code, it.path.to_string())).collect()
}

fn skin_of(document: &Document) -> Skin {
    Skin::of(&Site::root(document, &Packages::standard()), &Skin::default())
}

#[test]
fn the_default_theme_has_no_problem_as_a_games_own_and_all_of_it_is_read() {
    let document = edited(TEMPLATE, default_sections());
    assert_eq!(document.check(&Packages::standard()), []);

    let skin = skin_of(&edited(TEMPLATE, json!({})));
    let written = |section| default_theme().section(section).unwrap().fields().count();
    assert_eq!(skin.layouts.iter().filter(|it| it.is_default).count(), written(Section::Layouts));
    assert_eq!(skin.feedback.iter().filter(|it| it.is_default).count(), written(Section::Feedback));
    assert_eq!(skin.styles.iter().filter(|it| it.is_default).count(), written(Section::Styles));
}

#[test]
fn a_skin_changes_no_hash() {
    let hashes = |document: Document| {
        let (mut run, mut inputs) = (Run::new(&compile(&document), &Setup::new(3)).unwrap(), Vec::new());
        let mut step = |turn: usize| {
            run.inputs(&mut inputs);
            run.apply(*inputs.get(turn % inputs.len().max(1))?).ok()?;
            Some(run.hash())
        };
        (0..60).map_while(&mut step).collect::<Vec<_>>()
    };
    let plain = hashes(edited(TEMPLATE, json!({})));
    assert!(plain.len() > 20);
    assert_eq!(hashes(edited(TEMPLATE, default_sections())), plain);
}

#[test]
fn a_layout_that_draws_itself_is_refused() {
    let part = |layout| json!({ "layers": [{ "kind": "box", "layers": [{ "kind": "part", "layout": layout }] }] });
    let found = errors(json!({ "layouts": { "a": part("b"), "b": part("a") } }));
    assert_eq!(found, [("draws_itself", "/layouts/a".into()), ("draws_itself", "/layouts/b".into())]);
}

#[test]
fn a_screen_that_a_player_could_not_get_past_is_refused() {
    let title = |layers| json!({ "layouts": { "mine": { "for": "title", "layers": layers } } });
    let [go_on, start] = ["continue", "new_run"].map(|does| json!({ "kind": "button", "does": does }));
    assert_eq!(errors(title(json!([go_on]))), [("missing_control", "/layouts/mine/layers".into())]);
    assert_eq!(errors(title(json!([go_on, { "kind": "box", "layers": [start] }]))), []);
}

#[test]
fn a_layout_cannot_show_what_is_hidden_or_roll_dice() {
    let showing = |formula: &str| {
        let layers = json!([{ "kind": "text", "text": "{number}", "number": formula }]);
        let variables = json!({ "secret": {}, "known": { "visible": true } });
        errors(json!({ "variables": variables, "layouts": { "mine": { "layers": layers } } })).len()
    };
    assert_eq!(["you.known + shown(amount)", "you.secret", "random(1, 6)"].map(showing), [0, 1, 1]);
}

#[test]
fn a_clip_past_the_end_of_its_sheet_and_a_font_used_as_a_colour_are_refused() {
    let sheet = json!({ "columns": 4, "clips": [{ "name": "idle", "first": 2, "frames": 4 }] });
    assert_eq!(errors(json!({ "animations": { "a": sheet } })), [("out_of_range", "/animations/a/clips/0".into())]);
    let layout = json!({ "layers": [{ "kind": "box", "color": { "style": "heading" } }] });
    assert_eq!(
        errors(json!({ "layouts": { "a": layout } })),
        [("wrong_role", "/layouts/a/layers/0/color/style".into())]
    );
}

#[test]
fn a_layer_with_an_error_is_left_out_and_the_rest_is_still_drawn() {
    let layers = json!([{ "kind": "box", "corners": "round" }, { "kind": "box", "off": true }, { "kind": "box" }]);
    let skin = skin_of(&edited(TEMPLATE, json!({ "layouts": { "mine": { "layers": layers } } })));
    let kept: Vec<_> = skin.layouts.get("mine").unwrap().entry.layers.iter().map(|layer| layer.index).collect();
    assert_eq!(kept, [2]);
}

#[test]
fn a_look_can_name_only_a_layout_that_draws_its_kind_of_entry() {
    let naming = |layout: &str| errors(json!({ "enemies": { "foe": { "look": { "layout": layout } } } }));
    assert_eq!(naming("fighter"), []);
    assert_eq!(naming("card"), [("wrong_role", "/enemies/foe/look/layout".into())]);
}
