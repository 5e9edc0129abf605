//! Openings and endings: which are waiting to be read, and the subject of a page.
//!
//! The run knows nothing of this. It has gone on already, and the story only covers it until the last page is turned.

use std::collections::{HashSet, VecDeque};

use egui::{Id, Key, Modifiers, Ui};
use roguewright_engine::internal::skin::{Command, Fact, Purpose, State};
use roguewright_engine::view::{StoryKind, StoryView};

use crate::focus;
use crate::subject::{Control, Rank, Subject};

#[derive(Debug, Default)]
pub struct Reading {
    /// The first is on show.
    waiting: VecDeque<StoryView>,
    /// The pages of that story which have been turned.
    page: usize,
    /// The stories that have come up. None comes twice, however often a run is wound back past it.
    told: HashSet<(String, StoryKind)>,
}

impl Reading {
    pub fn add(&mut self, story: &StoryView) {
        if self.told.insert((story.entry.clone(), story.kind)) {
            self.waiting.push_back(story.clone());
        }
    }

    pub fn is_due(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn skip_all(&mut self) {
        self.waiting.clear();
        self.page = 0;
    }

    pub fn subject(&self) -> Option<Subject<'_>> {
        subject(self.waiting.front()?, self.page)
    }

    pub fn act(&mut self, command: Command) {
        let pages = self.waiting.front().map_or(0, |story| story.pages.len());
        match command {
            Command::Continue if self.page + 1 < pages => self.page += 1,
            Command::Continue => {
                self.waiting.pop_front();
                self.page = 0;
            }
            Command::TurnBack => self.page = self.page.saturating_sub(1),
            Command::Skip => self.skip_all(),
            _ => {}
        }
    }
}

/// What a key asks for. Enter and Space are left to a button that has the focus.
pub fn key_command(ui: &Ui) -> Option<Command> {
    let is_free = ui.memory(|memory| memory.focused().is_none());
    let always = [(Key::Escape, Command::Skip), (Key::Backspace, Command::TurnBack)];
    let onward = [Key::Enter, Key::Space].map(|key| (key, Command::Continue)).into_iter().filter(|_| is_free);
    let mut bound = always.into_iter().chain(onward).filter(|_| !focus::is_keyboard_taken(ui));
    let (_, command) = bound.find(|(key, _)| ui.input_mut(|input| input.consume_key(Modifiers::NONE, *key)))?;
    Some(command)
}

/// The page at this index. `None` if the story has no such page.
pub fn subject(story: &StoryView, index: usize) -> Option<Subject<'_>> {
    let (page, pages) = (story.pages.get(index)?, story.pages.len());
    let mut screen = (Subject::new(Purpose::Story).of_entry(&story.entry, &page.look))
        .fact(Fact::Name, if page.title.is_empty() { &story.name } else { &page.title })
        .fact(Fact::Text, &page.text)
        .fact(Fact::Amount, index + 1)
        .maybe(Fact::Max, Some(pages).filter(|pages| *pages > 1))
        .maybe(Fact::Act, story.act.map(|_| &story.name))
        .maybe(Fact::ActNumber, story.act)
        .state(State::Final, index + 1 == pages)
        .state(State::Visited, story.kind == StoryKind::Ending)
        .state(State::Won, story.kind == StoryKind::Victory)
        .state(State::Lost, story.kind == StoryKind::Defeat)
        .control(Command::Continue, Control { rank: Rank::Choice, ..Control::new(Command::Continue) })
        .offers(Command::TurnBack, index > 0)
        .offers(Command::Skip, true);
    screen.salt = Id::unique(&page.source);
    Some(screen)
}
