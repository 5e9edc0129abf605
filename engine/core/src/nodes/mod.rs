//! The standard package: the steps, numbers, conditions and targets that the engine comes with.
//!
//! A node is a thin face on the `kernel`. It declares its fields and its wording, reads them, and calls the kernel to
//! do the work. Each file adds its nodes, and the kernel's events that go with them, in `register`. Nothing else in the
//! engine names a node's struct, just as nothing names those of a host's package.

mod deckbuilder;
mod fighting;
mod general;
mod journey;
mod realtime;

use crate::effects::Package;

/// The order here is the order of the editor's pickers.
pub fn register(package: Package) -> Package {
    let files = [
        fighting::health::register,
        fighting::resources::register,
        fighting::statuses::register,
        deckbuilder::cards::register,
        deckbuilder::play::register,
        general::control::register,
        general::reacting::register,
        general::asking::register,
        general::timing::register,
        general::variables::register,
        fighting::fighters::register,
        journey::relics::register,
        journey::items::register,
        deckbuilder::deck::register,
        journey::scenes::register,
        journey::offers::register,
        journey::laid_out::register,
        journey::odds::register,
        deckbuilder::parts::register,
        fighting::mutations::register,
        journey::runs::register,
        fighting::board::register,
        realtime::bodies::register,
        realtime::senses::register,
        realtime::places::register,
        realtime::zones::register,
        realtime::shots::register,
        realtime::weapons::register,
        realtime::builds::register,
        realtime::rooms::register,
        journey::score::register,
        fighting::turns::register,
        fighting::moves::register,
        general::targets::register,
        general::lists::register,
        general::history::register,
        general::logic::register,
        general::entries::register,
        general::arithmetic::register,
    ];
    files.into_iter().fold(package, |package, register| register(package))
}

/// What nearly every file of nodes uses.
mod prelude {
    pub use schemars::JsonSchema;
    pub use serde::Deserialize;

    pub use crate::declare::fields::*;
    pub use crate::declare::{Kinds, RunParts};
    pub(crate) use crate::effects::*;
    pub use crate::number::Number;
    pub use crate::world::EntityId;

    /// Looking through this many items of a list costs one step of an action's budget.
    pub const SCANNED_PER_STEP: usize = 64;
}
