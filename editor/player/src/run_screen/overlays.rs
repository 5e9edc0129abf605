//! The subjects of what lies over a screen: a prompt, a hint, or the end of a fight or of the run.

use egui::{Id, Role, Ui};
use roguewright_engine::internal::skin::{Collection, Command, Fact, Purpose, State};
use roguewright_engine::view::{ArenaView, Choosable, Goods, OptionView, PromptView, TICKS_PER_SECOND};
use roguewright_engine::{HappeningKind, Input, Outcome, Run};

use super::browsing::{self, Browsing};
use super::hud::Hud;
use super::{RunScreen, battle};
use crate::session::Session;
use crate::stage::Presence;
use crate::subject::{Action, Control, Subject, Tip};
use crate::{presenting, skin, words};

/// What picks an option, or takes its pick back.
pub fn toggling(option: u32, view: &OptionView) -> Input {
    if view.picked.is_some() { Input::Unpick { option } } else { Input::Pick { option } }
}

pub fn is_ending(subject: &Subject<'_>) -> bool {
    subject.purpose == Purpose::Ending
}

/// What lies over the screen now, if anything.
pub fn subject<'a>(
    screen: &RunScreen,
    hud: Hud<'a>,
    ui: &Ui,
    session: &'a Session,
    unlocks: &'a [Choosable],
) -> Option<(Subject<'a>, Presence)> {
    let view = hud.view;
    if let Some(browsing) = screen.open.browsing {
        let browsed = match browsing {
            Browsing::Pile(pile) => screen.piles.built_in(hud, pile, &skin::current(ui.ctx()))?,
            Browsing::OwnPile(holder, index) => screen.piles.own(hud, holder, index, &skin::current(ui.ctx()))?,
            Browsing::Map => browsing::map(hud, &[]).offers(Command::Close, true).state(State::Selected, true),
            Browsing::Bag => return None,
            Browsing::Log => browsing::log(hud, session.log()),
            Browsing::Item(id) => browsing::item(hud, hud.hero?.items.iter().find(|item| item.id == id)?),
        };
        return Some((browsed, Presence::Modal));
    }
    // The last blow is seen before anything covers it.
    if screen.showing.playback.is_playing() || session.arena().is_some() && screen.arena.shows_last_blow(ui, session) {
        return None;
    }
    if let Some(over) = session.arena().and_then(|arena| screen.arena.overlay(hud, arena)) {
        return Some((over, Presence::Modal));
    }
    if let Some(asked) = &view.prompt {
        let is_on_field = session.arena().is_none() && view.encounter.is_some() && battle::is_asked_about(view);
        let mut subject = prompt(hud, asked, is_on_field);
        let has_risen = session.latest().iter().any(|line| line.event == Some("level_gained"));
        if let Some(level) = session.arena().and_then(|arena| arena.level.as_ref()).filter(|_| has_risen) {
            subject = subject.fact(Fact::Name, words::about("name-level", level.level));
        }
        return Some((subject, if is_on_field { Presence::Live } else { Presence::Modal }));
    }
    if let Some(outcome) = &view.outcome {
        return Some((ending(hud, outcome, session.run(), session.arena(), unlocks), Presence::Modal));
    }
    if view.fight_is_won {
        let onward = Control::giving(Command::Continue, Some(Input::Continue));
        return Some((hud.screen(Purpose::FightWon).control(Command::Continue, onward), Presence::Modal));
    }
    let hints = session.latest().iter().filter(|line| line.kind == HappeningKind::Hint);
    let hints = hints
        .map(|hint| words::with_keys(&hint.text, screen.keys.as_ref(), &crate::gamepad::frame(ui.ctx())))
        .collect::<Vec<_>>()
        .join("\n");
    let is_due = !hints.is_empty() && !screen.open.hints_are_read && session.arena().is_none();
    is_due.then(|| (hud.bare(Purpose::Hint).fact(Fact::Text, hints).offers(Command::Close, true), Presence::Live))
}

/// With `is_on_field`, the options are not listed, since they are picked where they stand.
fn prompt<'a>(hud: Hud<'a>, prompt: &'a PromptView, is_on_field: bool) -> Subject<'a> {
    let options = || (0..).zip(&prompt.options).filter(|_| !is_on_field);
    let pickable = |item: Subject<'a>, option: u32, view: &OptionView| {
        let item =
            item.maybe(Fact::Key, view.picked.map(|order| order + 1)).state(State::Selected, view.picked.is_some());
        item.choice(Some(Action::Input(toggling(option, view))))
    };
    let goods = options().filter_map(|(option, view)| {
        let goods = view.goods.as_ref()?;
        let (list, item) = presenting::goods(goods)?;
        let is_new = matches!(goods, Goods::Relic(face) | Goods::Weapon(face) if face.amount == Some(1.into()));
        let item = item.maybe(Fact::Note, is_new.then(|| words::say("kind-new"))).state(State::Raised, is_new);
        Some((list, pickable(item, option, view)))
    });
    let labelled = options().filter(|(_, view)| view.goods.is_none()).map(|(option, view)| {
        let label = view.picked.map_or_else(|| view.label.clone(), |order| format!("{}. {}", order + 1, view.label));
        let item = Subject::named(&view.label).fact(Fact::Text, &view.text).labelled(Role::Button, label);
        pickable(item.explained(Tip::Keywords), option, view)
    });
    let picks = prompt.options.iter().filter(|option| option.picked.is_some()).count();
    let screen = if is_on_field { hud.bare(Purpose::Prompt) } else { hud.screen(Purpose::Prompt) };
    let mut subject = presenting::with_goods(screen, goods)
        .list(Collection::Options, labelled)
        .fact(Fact::Name, &prompt.asker)
        .fact(Fact::Text, &prompt.question)
        .fact(Fact::Amount, picks)
        .maybe(Fact::Max, Some(prompt.most).filter(|most| *most > 1))
        .state(State::Aiming, is_on_field)
        .state(State::Empty, prompt.options.is_empty());
    subject.salt = Id::unique((&prompt.asker, prompt.options.len()));
    if prompt.most > 1 || prompt.least == 0 {
        let command =
            if prompt.least + picks == 0 && !prompt.options.is_empty() { Command::Skip } else { Command::Confirm };
        subject = subject.control(command, Control::giving(command, prompt.can_confirm.then_some(Input::Confirm)));
    }
    if prompt.can_cancel {
        subject = subject.control(Command::Cancel, Control::giving(Command::Cancel, Some(Input::Cancel)));
    }
    subject
}

pub fn ending<'a>(
    hud: Hud<'a>,
    outcome: &Outcome,
    run: &Run,
    arena: Option<&ArenaView>,
    unlocks: &'a [Choosable],
) -> Subject<'a> {
    let (view, tally) = (hud.view, run.tally());
    let detail = match (outcome, arena) {
        (Outcome::Victory, _) if tally.fights > 1 || tally.floors > 0 || tally.ticks > 0 => {
            words::say("ending-run-won")
        }
        (Outcome::Victory, _) => words::say("ending-fight-won"),
        (Outcome::Stalled(stall), _) => words::of(stall.message()),
        (_, Some(arena)) if arena.dungeon.chambers.len() == 1 => words::about("ending-in", &arena.room.name),
        _ => words::about("ending-at", run.whereabouts()),
    };
    let seconds = tally.ticks / TICKS_PER_SECOND;
    let rooms = if tally.floors > 1 { tally.floors } else { 0 };
    let counts = match arena {
        Some(_) => [
            (rooms, "figure-rooms"),
            (tally.cards_played, "figure-cards"),
            (seconds / 60, "figure-minutes"),
            (seconds % 60, "figure-seconds"),
        ],
        None => [
            (tally.floors, "figure-floors"),
            (tally.fights, "figure-fights"),
            (tally.turns, "figure-turns"),
            (tally.cards_played, "figure-cards"),
        ],
    };
    let figures = counts
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| Subject::named(words::about(noun, count)).fact(Fact::Amount, count));
    let earned = view.unlocked.iter().map(|unlock| {
        presenting::badge(unlock)
            .labelled(Role::Label, words::about("ending-unlocked", &unlock.name))
            .explained(Tip::None)
            .state(State::Raised, true)
    });
    let ahead = unlocks.iter().filter(|unlock| unlock.locked_by.is_some()).map(presenting::unlock);
    let deck = hud.hero.into_iter().flat_map(|hero| &hero.cards).flat_map(|cards| &cards.deck);
    let relics = hud.hero.into_iter().flat_map(|hero| &hero.relics);
    hud.bare(Purpose::Ending)
        .fact(Fact::Text, detail)
        .state(State::Won, *outcome == Outcome::Victory)
        .state(State::Lost, *outcome == Outcome::Defeat)
        .state(State::Raised, view.score.is_some_and(|score| score > view.best_score))
        .list(Collection::Figures, figures)
        .list(Collection::Unlocks, earned.chain(ahead))
        .list(Collection::Cards, deck.map(|card| presenting::card(&card.face).explained(Tip::Whole)))
        .list(Collection::Relics, relics.map(presenting::badge))
        .offers(Command::NewRun, true)
        .offers(Command::ShowLog, true)
        .offers(Command::Menu, hud.has_menu)
}
