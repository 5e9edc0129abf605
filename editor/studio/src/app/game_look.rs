//! Keeping the art and the theme that the player draws with in step with the open game.

use egui::Context;
use roguewright_engine::internal::document::Json;
use roguewright_engine::view;
use roguewright_files::icons::IconSet;

use crate::project::Project;

#[derive(Default)]
pub struct GameLook {
    /// The document's `theme` as the player was last given it.
    theme: Option<Json>,
    is_art_loaded: bool,
}

impl GameLook {
    /// Has the art read afresh in the next frame, since the game or its files may have changed.
    pub fn reload_art(&mut self) {
        self.is_art_loaded = false;
    }

    /// Call it before each frame is drawn. With no project, the art is the start screen's.
    pub fn update(&mut self, project: Option<&mut Project>, ctx: &Context) {
        let is_stale = !std::mem::replace(&mut self.is_art_loaded, true);
        let Some(project) = project else {
            if is_stale {
                crate::shell::provide_start_art(ctx);
            }
            if self.theme.is_some() {
                self.set_theme(&Json::Null, ctx);
            }
            return;
        };
        if is_stale {
            let art = project.art.clone().with_icons(IconSet::built_in());
            roguewright_player::art::provide(ctx, move |path| art.read(path).ok());
            project.look_at_art_again();
        }
        let root = project.document().root();
        if is_stale || self.theme.as_ref() != root.get("theme") {
            self.set_theme(root, ctx);
        }
    }

    fn set_theme(&mut self, root: &Json, ctx: &Context) {
        self.theme = root.get("theme").cloned();
        roguewright_player::skin::set_theme(ctx, view::Theme::of(root));
    }
}
