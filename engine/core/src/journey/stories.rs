//! When openings and endings are due. They are only traced, so no rule hears of them and no state holds them.
//!
//! The game's own are for a whole run, and not for a tutorial or for one fight that is played alone.

use crate::content::StoryKind;
use crate::declare::fields::EntryId;
use crate::document::Section;
use crate::effects::{Detail, Exec, Traced};

fn tell(cx: &mut Exec<'_>, holder: EntryId, kind: StoryKind) {
    let is_tutorial = || cx.world.settings().any(|setting| cx.game.tutorial(cx.world[setting].entry).is_some());
    if cx.traces(Detail::Story) && !is_tutorial() {
        cx.note(|| Traced::Story(holder, kind));
    }
}

/// Call it before anything of the course has been played.
pub fn open_run(cx: &mut Exec<'_>) {
    let journey = &cx.world.journey;
    if !cx.world.is_in_fight() && journey.map_rule.is_none() && journey.scenes.is_empty() {
        tell(cx, EntryId::default(), StoryKind::Opening);
    }
}

pub fn open_act(cx: &mut Exec<'_>, act: EntryId) {
    tell(cx, act, StoryKind::Opening);
}

pub fn close_act(cx: &mut Exec<'_>) {
    if let Some(act) = cx.world.journey.act {
        tell(cx, act, StoryKind::Ending);
    }
}

pub fn close_run(cx: &mut Exec<'_>, is_won: bool) {
    if is_won {
        close_act(cx);
    }
    if cx.world.journey.act.is_some() || cx.game.section(Section::Acts).next().is_none() {
        tell(cx, EntryId::default(), if is_won { StoryKind::Victory } else { StoryKind::Defeat });
    }
}
