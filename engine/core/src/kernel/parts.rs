//! The event of a workbench making a card.

use crate::declare::{Kinds, RunParts};
use crate::effects::EventKind;

pub static CRAFTED: EventKind =
    EventKind::new("crafted", "craft {what}", "A workbench has made a card of parts. The amount is how many.")
        .with_card()
        .with_amount()
        .only_to(Kinds::HERO)
        .during(RunParts::SCENE)
        .only_triggers();
