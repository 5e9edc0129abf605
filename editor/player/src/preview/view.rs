//! A moment in a room of the game, to show a view with.

use egui::{Rect, Ui};
use roguewright_engine::internal::check::rough_game;
use roguewright_engine::internal::document::{Json, Section};
use roguewright_engine::view::{ArenaView, Look, TICKS_PER_SECOND};
use roguewright_engine::{Controls, Document, Input, Packages, Run, Setup};

use crate::feedback::Feedbacks;
use crate::run_screen::arena::ArenaScreen;
use crate::subject::Setting;

/// So long is played, for enemies to come near.
const TICKS: u32 = 7 * TICKS_PER_SECOND;

pub struct ViewExample(ArenaView);

#[derive(Default)]
pub struct ViewPainter(ArenaScreen);

impl ViewExample {
    /// The first room that is shown with a view, or else the first of all. The game must have no errors.
    pub fn new(document: &Document, packages: &Packages, view: &str) -> Option<Self> {
        let rooms = || document.root().section(Section::Rooms).into_iter().flat_map(Json::fields);
        let named = rooms().find(|(_, room)| Look::of(room).view.as_deref() == Some(view));
        let (id, _) = named.or_else(|| rooms().find(|(_, room)| !room.flag("draft")))?;
        let mut run = Run::new(&rough_game(document, packages, &[])?, &Setup::new(1).with_room(&**id)).ok()?;
        let mut arena = run.arena()?;
        for _ in 0..TICKS {
            let Some(later) = run.apply(Input::Tick(Controls::default())).ok().and_then(|()| run.arena()) else {
                break;
            };
            arena = later;
        }
        std::sync::Arc::make_mut(&mut arena.room).look.view = Some(view.into());
        Some(Self(arena))
    }
}

impl ViewPainter {
    pub fn paint(&mut self, ui: &Ui, area: Rect, example: &ViewExample) {
        // The camera leads as it does once the hero has faced one way for a while.
        (0..2 * TICKS_PER_SECOND).for_each(|_| self.0.effects.turn_toward(&example.0));
        self.0.paint(ui, area, &example.0, &mut Feedbacks::default(), &Setting::default());
    }
}
