//! Game icons and pictures, as the textures that the player makes of them.

use std::sync::Arc;

use egui::{Color32, Context, Pos2, RawInput, Rect, Vec2};
use roguewright_engine::view::Look;
use roguewright_files::TEMPLATES;
use roguewright_files::icons::IconSet;
use roguewright_player::sprite::Sprite;
use roguewright_ui::theme;

use super::{Playing, game};
use crate::window::Window;

fn with_art(source: impl Fn(&str) -> Option<Arc<[u8]>> + Send + Sync + 'static) -> Context {
    let ctx = Context::default();
    theme::install(&ctx);
    roguewright_player::art::provide(&ctx, source);
    ctx
}

/// Draws one frame with a sprite of this side, and returns the widths of all textures that have this name.
fn widths_after(ctx: &Context, look: &Look, side: f32, name: &str) -> Vec<usize> {
    let rect = Rect::from_min_size(Pos2::ZERO, Vec2::splat(side));
    let paint = |ui: &mut egui::Ui| Sprite::new(look, "skull", Color32::RED).paint(ui.painter(), rect);
    ctx.run_ui(RawInput::default(), paint).textures_delta.clear();
    let textures = ctx.tex_manager();
    let textures = textures.read();
    textures.allocated().filter(|(_, it)| it.name == name).map(|(_, it)| it.resolution[0]).collect()
}

#[test]
fn a_game_icon_is_rasterised_for_its_size_in_a_cache_that_is_bounded() {
    let (ctx, mut look) = (with_art(|path| IconSet::built_in().read(path)), Look::default());
    look.icon = "game:bat".into();
    let widths = |side| widths_after(&ctx, &look, side, "game:bat");
    assert!(matches!(widths(300.0)[..], [300..380]));
    assert_eq!([widths(301.0).len(), widths(20.0).len()], [1, 2]);
    for icon in &IconSet::built_in().names()[..12] {
        look.icon.clone_from(icon);
        assert_eq!(widths_after(&ctx, &look, 1000.0, icon).len(), 1);
    }
    assert!(widths_after(&ctx, &look, 1000.0, "game:bat").is_empty());
}

#[test]
fn a_game_icon_that_is_missing_gives_way_to_a_line_icon() {
    with_art(|_| None);
    assert_eq!(roguewright_ui::paint::known_icon("game:bat", "skull"), "skull");
}

#[test]
fn a_picture_is_kept_at_the_size_that_it_is_shown_and_pixel_art_as_it_is() {
    let large = br#"<svg xmlns="http://www.w3.org/2000/svg" width="4000" height="4000"><circle r="900"/></svg>"#;
    let (ctx, mut look) = (with_art(|_| Some(large[..].into())), Look::default());
    look.image = "a".into();
    let widths = [100.0, 500.0, 600.0, 100.0].map(|side| widths_after(&ctx, &look, side, "a"));
    assert_eq!(widths, [[256], [650], [650], [650]]);
    let ctx = with_art(|_| TEMPLATES[0].art().read("art/crawler/slime.png").ok());
    look.frames = 4;
    assert_eq!(widths_after(&ctx, &look, 4.0, "a"), widths_after(&ctx, &look, 900.0, "a"));
}

#[test]
fn the_credits_name_the_artists_of_the_icons() {
    let folder = tempfile::tempdir().unwrap();
    assert!(Playing::start(&game(TEMPLATES[0], |_| {}), folder.path()).click("Credits").shows("Lorc, Delapouite"));
}

#[test]
fn the_studio_finds_a_game_icon_by_its_name() {
    let mut window = Window::new();
    window.click("Blank").tab("Enemies").click_like("Icon").write("rock gol").option("Rock golem");
    assert!(window.at("/enemies/rat/look/icon") == "game:rock-golem" && window.shows("No problems"));
    assert!(window.0.ctx.tex_manager().read().allocated().any(|(_, texture)| texture.name == "game:rock-golem"));
}
