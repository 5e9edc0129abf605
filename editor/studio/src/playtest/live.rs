//! A run that is being played, and what can be done to it from outside the game.

use crate::widgets::log::LogView;
use roguewright_engine::internal::document::{DocumentDiff, Path, Renames, Section};
use roguewright_engine::internal::timeline::Timeline;
use roguewright_engine::{Document, Game, Input, Run};
use roguewright_lab::{Bot, ThinkingBot};
use roguewright_player::{DebugStep, Driver, RunScreen, Session};

use super::Playtest;
use crate::commands::{Command, Control};
use crate::requests::Request;

pub struct LiveRun {
    pub session: Session,
    pub run_screen: RunScreen,
    pub log: LogView,
    /// The run is added to the designer's profile when it ends.
    pub counts_for_profile: bool,
    pub notice: Option<Notice>,
    /// Why play goes on under rules that are not the game's.
    pub stale_rules: Option<Notice>,
    /// The row that the editor has last been taken to, with the length of the log then.
    pub shown_halt: Option<(Path, usize)>,
    /// The entries that have been renamed since the rules that the run is played under.
    renames: Renames,
}

#[derive(Clone, Debug)]
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
    /// A button's label, and what it does.
    pub action: Option<(&'static str, Request)>,
}

impl Notice {
    pub fn info(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_warning: false, action: None }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::info(text) }
    }
}

impl LiveRun {
    pub fn new(timeline: Timeline, breakpoints: &[Path], counts_for_profile: bool) -> Box<Self> {
        Box::new(Self {
            session: Session::new(timeline, breakpoints),
            run_screen: RunScreen::default(),
            log: LogView::default(),
            counts_for_profile,
            notice: None,
            stale_rules: None,
            shown_halt: None,
            renames: Renames::default(),
        })
    }

    pub fn note_renames(&mut self, renames: &Renames) {
        self.renames = std::mem::take(&mut self.renames).then(renames);
    }

    /// Whether a version of the game would play by other rules.
    pub fn differs_from(&self, document: &Document) -> bool {
        let changes = DocumentDiff::between(self.session.timeline().rules().document(), document);
        changes
            .paths()
            .any(|path| !path.section().is_some_and(|section| section == Section::Scenarios || section.is_skin()))
    }

    /// Moves the run over to an edited game, which is `None` if it has errors.
    pub fn edit(&mut self, game: Option<&Game>) {
        let is_translated = game.is_some_and(|game| game.language() != self.session.timeline().rules().language());
        let edited = game.map(|game| self.session.edit(game, &self.renames));
        self.stale_rules = match edited {
            Some(Ok(report)) => {
                self.renames = Renames::default();
                self.notice = Some(Notice { is_warning: report.has_losses(), ..Notice::info(report.to_string()) })
                    .filter(|_| report.has_losses() || !is_translated);
                None
            }
            Some(Err(cause)) => Some(Notice::warning(format!(
                "This run does not fit the edited game, so play goes on under the last good rules. {cause}"
            ))),
            None => Some(Notice {
                action: Some(("Show the problems", Request::Run(Command::Problems))),
                ..Notice::warning("The game has errors, so play goes on under the last good rules.")
            }),
        };
    }

    /// Whether the run moves on without the player doing anything.
    pub fn is_going(&self) -> bool {
        self.session.is_driven() || self.run_screen.is_running(&self.session)
    }

    pub fn allows(&self, control: Control) -> bool {
        let session = &self.session;
        let timeline = self.session.timeline();
        let is_halted = session.halted_at().is_some();
        let is_over = timeline.run().outcome().is_some();
        let has_more = timeline.position() < timeline.end() || timeline.run().why_not(idle()).is_none();
        match control {
            Control::Start | Control::Back => is_halted || timeline.position() > 0,
            Control::Forward => is_halted || has_more,
            Control::Over => is_halted,
            Control::Go => is_halted || has_more || session.is_driven(),
            Control::Bot => !is_over,
        }
    }

    pub fn control(&mut self, control: Control) {
        let is_going = self.is_going();
        let session = &mut self.session;
        let position = session.timeline().position();
        let is_halted = session.halted_at().is_some();
        self.run_screen.set_running(false);
        match control {
            Control::Back if is_halted => session.debug_step(DebugStep::Back),
            Control::Forward if is_halted => session.debug_step(DebugStep::Row),
            Control::Go if is_halted => session.debug_step(DebugStep::Breakpoint),
            Control::Over => session.debug_step(DebugStep::Over),
            Control::Start => {
                let mut starts = session.timeline().chapters().iter().map(|chapter| chapter.position);
                let start = starts.rfind(|start| *start < position).unwrap_or_default();
                session.seek(start);
            }
            Control::Back => session.seek(position.saturating_sub(1)),
            Control::Forward => {
                session.driver = Driver::Player;
                if !session.advance() {
                    session.apply(idle());
                }
            }
            Control::Go if is_going => session.driver = Driver::Player,
            Control::Go if position < session.timeline().end() => session.driver = Driver::Replay,
            Control::Go => self.run_screen.set_running(true),
            Control::Bot if matches!(session.driver, Driver::Bot(_)) => session.driver = Driver::Player,
            Control::Bot => {
                let mut bot = ThinkingBot::greedy(position as u64);
                let mut inputs = Vec::new();
                session.driver = Driver::Bot(Box::new(move |run: &Run| {
                    run.inputs(&mut inputs);
                    (!inputs.is_empty()).then(|| bot.choose(run, &inputs))
                }));
            }
        }
    }
}

fn idle() -> Input {
    Input::Tick(Default::default())
}

impl Playtest {
    pub fn allows(&self, control: Control) -> bool {
        matches!(&self.screen, super::Screen::Playing(live) if live.allows(control))
    }

    pub fn control(&mut self, control: Control) {
        self.side.is_editor_in_use &= control != Control::Go;
        if let Some(live) = self.live() {
            live.control(control);
        }
    }
}
