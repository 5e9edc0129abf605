//! Calling for a scene: a fight, a page of an event, a shop, a reward or a workbench.
//!
//! A scene is not played inside its step. It joins the run's list, and so does the rest of the program, so that a run
//! can be saved in any scene with no program under way.

use crate::declare::fields::Steps;
use crate::effects::{Exec, Flow, Step};
use crate::world::{Phase, Scene};

/// Adds a scene to those that follow the present action, or the present fight.
pub fn call_for(cx: &mut Exec<'_>, scene: Scene) {
    if matches!(cx.world.progress.phase, Phase::AwardUnlocks | Phase::Won | Phase::Lost) {
        cx.warn("The run is over, so nothing more can be shown.");
    } else if cx.has_room() {
        cx.world.journey.called.push(scene);
    }
}

/// The rest of a program after a step that may call for a scene. The compiler adds it.
pub struct Afterwards(pub Steps);

impl Step for Afterwards {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        if cx.world.is_in_fight() || cx.world.journey.called.is_empty() {
            cx.run(self.0);
        } else {
            call_for(cx, Scene { steps: Some(self.0), capture: cx.capture(), ..Scene::default() });
        }
        Flow::Done
    }
}
