//! Keeping the art and the skin that the player draws with in step with the open game.

use egui::Context;
use roguewright_player::skin;

use crate::project::Project;

#[derive(Default)]
pub struct GameLook {
    /// The revision of the game that the player was last given.
    revision: Option<u64>,
    /// The language that it was given in, unless that was its own.
    language: Option<String>,
    is_art_loaded: bool,
    /// The revision of the game's art when that was last loaded.
    art_revision: u64,
}

impl GameLook {
    /// Has the art read afresh in the next frame, since the game or its files may have changed.
    pub fn reload_art(&mut self) {
        self.is_art_loaded = false;
    }

    /// Call it before each frame is drawn. With no project, the art is the start screen's.
    pub fn update(&mut self, project: Option<&mut Project>, language: Option<String>, ctx: &Context) {
        let is_stale = !std::mem::replace(&mut self.is_art_loaded, true);
        let Some(project) = project else {
            if is_stale {
                crate::shell::provide_start_art(ctx);
            }
            if self.revision.take().is_some() {
                skin::reset(ctx);
            }
            return;
        };
        let is_stale = is_stale || self.art_revision != project.art_revision();
        if is_stale {
            let art = project.art.clone().with_built_in();
            roguewright_player::art::provide(ctx, move |path| art.read(path).ok());
            project.look_at_art_again();
            self.art_revision = project.art_revision();
        }
        if self.revision.replace(project.revision()) != Some(project.revision())
            || is_stale
            || self.language != language
        {
            let translated = language.as_ref().map(|code| project.document().translated(&project.packages, code));
            skin::set(ctx, translated.as_ref().unwrap_or(project.document()), &project.packages);
            self.language = language;
        }
    }
}
