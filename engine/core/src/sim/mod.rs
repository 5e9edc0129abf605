//! What bots and studies need of a run beside its public interface: bare numbers in place of views, and cheap copies.
//!
//! [`VisibleState`] reads a run, [`SimState`] is a copy to try inputs on, [`Starter`] starts many runs, and
//! [`StatsLog`] counts what happens in them. A copy plays by the same rules as the run, but with the draw piles and the
//! dice drawn afresh and no secret variables, so a bot cannot look ahead. Nothing here judges a position: that is
//! the lab's job.

mod features;
mod lots;
mod sim_state;
mod starter;
mod stats_log;
mod tweaks;
mod visible_state;

pub use crate::run::tweak::Tweak;
pub use features::{Aspect, Feature, Holder};
pub use lots::play_by_lot;
use serde::{Deserialize, Serialize};
pub use sim_state::SimState;
pub use starter::Starter;
pub use stats_log::{Note, StatsLog};
pub use visible_state::{Holding, Prize, StateSummary, VisibleState, Waypoint};

use crate::compile::Game;
use crate::declare::fields::EntryId;
use crate::document::Path;

/// An entry's place in one compiled game. An upgrade has one of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntryNumber(pub u32);

impl EntryNumber {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    fn of(id: EntryId) -> Self {
        Self(id.0)
    }

    fn id_in(self, game: &Game) -> Option<EntryId> {
        (self.index() < game.0.entries.len()).then_some(EntryId(self.0))
    }
}

/// What a study needs to know of one entry.
#[derive(Clone, Copy, Debug)]
pub struct Listing<'a> {
    pub number: EntryNumber,
    pub path: &'a Path,
    pub name: &'a str,
    /// The hero to whom alone pools offer it.
    pub hero: Option<&'a str>,
    pub upgrade: Option<EntryNumber>,
    pub is_unplayable: bool,
    pub is_part: bool,
    /// Pools may offer it.
    pub has_rarity: bool,
}

/// Every entry in play, in the order of their numbers. The first is the game itself.
pub fn listings(game: &Game) -> impl Iterator<Item = Listing<'_>> {
    (0..).zip(&game.0.entries).map(|(number, entry)| Listing {
        number: EntryNumber(number),
        path: &entry.path,
        name: &entry.name,
        hero: entry.ware.and_then(|ware| ware.hero).map(|hero| game.0[hero.id()].id()),
        upgrade: entry.upgrade.map(EntryNumber::of),
        is_unplayable: entry.usable.as_ref().is_some_and(|usable| usable.unplayable),
        is_part: game.0.card(EntryId(number)).is_some_and(|card| card.part),
        has_rarity: entry.ware.is_some_and(|ware| ware.rarity.is_some()),
    })
}

/// The labels of the options of each page of an event, and of each shop's services, with the number and the path of
/// that list.
pub fn options(game: &Game) -> impl Iterator<Item = (u32, &Path, Vec<&str>)> {
    (0..).zip(&game.0.menus).map(|(number, menu)| {
        (number, &menu.path, menu.options.iter().map(|(option, _)| option.label.as_str()).collect())
    })
}

pub fn keeps_score(game: &Game) -> bool {
    game.0.keeps_score
}

pub fn packages(game: &Game) -> &crate::effects::Packages {
    &game.0.packages
}

/// What is wrong with the run's tables, which nothing ever should be.
pub fn flaw(run: &crate::run::Run) -> Option<&'static str> {
    run.state.world.check_soundness().err()
}
