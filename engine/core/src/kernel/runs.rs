//! The events that mark the course of a run.

use super::turns::moment;
use crate::declare::{Kinds, RunParts};
use crate::document::Section;
use crate::effects::{EventKind, ValueKind};

pub static RUN_START: EventKind =
    moment("run_start", "the run starts", "The heroes have their belongings, and have not set out yet.")
        .during(RunParts::START)
        .impersonal();

pub static ACT_START: EventKind = moment("act_start", "an act starts", "A new map has been made.")
    .during(RunParts::MAP)
    .impersonal()
    .with_topic_in(Section::Acts)
    .heading();

pub static ENTERED: EventKind = moment(
    "place_entered",
    "a place is entered",
    "The heroes arrive at a stop, before anything happens there. The amount is its floor.",
)
.during(RunParts::MAP)
.impersonal()
.with_topic_in(Section::Places)
.with_amount()
.heading();

pub static CHOSE: EventKind = EventKind::new(
    "option_chosen",
    "choose an option in {what}",
    "An option or a service has been paid for, and its steps are about to run.",
)
.tagged("option")
.with_topic_in(Section::Events)
.only_to(Kinds::HERO)
.during(RunParts::SCENE)
.only_triggers()
.heading();

pub static OPENED: EventKind = EventKind::new(
    "event_opened",
    "come to {what}",
    "The first page of an event, such as a rest, is about to be shown. “Add options” adds to it.",
)
.with_topic_in(Section::Events)
.only_to(Kinds::HERO)
.during(RunParts::SCENE)
.only_triggers();

pub static OPTION_ALLOWED: ValueKind = ValueKind::standard(
    "option_allowed",
    "whether an option can be chosen",
    "1 as a rule. Set it to 0 to forbid the options of an event, or the options and services with a tag.",
)
.tagged("option")
.with_topic_in(Section::Events)
.of_heroes()
.during(RunParts::SCENE)
.without_uses();

pub static ACT_END: EventKind = moment("act_end", "an act ends", "The last stop of a map has been left behind.")
    .during(RunParts::MAP.union(RunParts::ROOM))
    .impersonal()
    .with_topic_in(Section::Acts);

pub static RUN_WON: EventKind = moment("run_won", "the run is won", "The heroes have come to the end.").impersonal();

pub static RUN_END: EventKind =
    moment("run_end", "the run ends", "The run is won or lost. Unlocks are earned after this.").impersonal();

pub static UNLOCKED: EventKind =
    moment("unlocked", "an unlock is earned", "An unlock's condition holds at the end of a run.")
        .impersonal()
        .with_topic_in(Section::Progression);

pub static FREE_TRAVEL: ValueKind = ValueKind::standard(
    "free_travel",
    "whether paths can be ignored",
    "0 as a rule. Set it to 1 to allow any stop on the next floor. A limit is counted only where no path leads there.",
)
.of_heroes()
.during(RunParts::MAP);
