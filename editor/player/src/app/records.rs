//! The subjects of the pages about a player's earlier runs.

use egui::Role;
use roguewright_engine::internal::language::Message;
use roguewright_engine::internal::skin::{Collection, Fact, Purpose};
use roguewright_engine::view::Lobby;

use super::preferences::RunEntry;
use crate::subject::{Action, Subject};
use crate::{presenting, words};

/// How many recordings are listed. Older ones are still in their folder.
const MOST_RECORDINGS: usize = 100;

pub fn profile(lobby: &Lobby) -> Subject<'_> {
    let best =
        (lobby.best_score > 0).then(|| Subject::named(words::say("profile-best")).fact(Fact::Amount, lobby.best_score));
    let counters =
        lobby.counters.iter().map(|counter| Subject::named(&counter.name).maybe(Fact::Amount, counter.amount));
    Subject::new(Purpose::Profile)
        .fact(Fact::Amount, lobby.unlocks.iter().filter(|unlock| unlock.locked_by.is_none()).count())
        .maybe(Fact::Max, Some(lobby.unlocks.len()).filter(|count| *count > 0))
        .list(Collection::Figures, best.into_iter().chain(counters))
        .list(Collection::Unlocks, lobby.unlocks.iter().map(presenting::unlock))
}

/// Pressing a run asks for the item whose index is the run's number.
pub fn recordings(runs: &[RunEntry]) -> Subject<'_> {
    let runs = runs.iter().rev().filter(|run| !run.summary.is_empty()).take(MOST_RECORDINGS);
    let options = runs.map(|run| {
        Subject::named(words::about("recording-name", run.number))
            .fact(Fact::Text, &run.summary)
            .labelled(Role::Button, words::of(Message::of("recording-label", run.number).with("summary", &run.summary)))
            .choice(Some(Action::Item(Collection::Options, run.number as usize)))
    });
    Subject::new(Purpose::Recordings).list(Collection::Options, options)
}
