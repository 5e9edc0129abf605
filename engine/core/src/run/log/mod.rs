//! The story of a run: puts words to what the interpreter traced.
//!
//! Each input leaves a list of traces, which the formatter turns into [`Happening`]s once the input is over. The
//! trace's detail decides how much is told, and at the lowest no hidden variable is given away. Nothing here changes
//! the run,
//! and nothing knows how a frontend shows a line.

mod formatter;
mod reasons;
mod sounds;
mod working;

use schemars::JsonSchema;
use serde::Serialize;

use formatter::LogFormatter;

use super::Run;
use super::view::StoryView;
use super::view::{PlayEvent, Recorder};
use crate::analysis::Site;
use crate::analysis::text::Text;
use crate::document::Path;
use crate::effects::{Compiled, Detail, ProgramRow, Trace, Traced, Tracer};
use crate::world::{EntityId, World};

/// A listener that is told what happens in a run.
pub trait Observer {
    fn observe(&mut self, happening: Happening);

    /// The list that typed events are added to. With `None`, which is the default, none are worked out.
    fn typed_events(&mut self) -> Option<&mut Vec<PlayEvent>> {
        None
    }
}

/// An observer that keeps what happens both in words and as typed events.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Story {
    pub lines: Vec<Happening>,
    pub events: Vec<PlayEvent>,
}

impl Observer for Story {
    fn observe(&mut self, happening: Happening) {
        self.lines.push(happening);
    }

    fn typed_events(&mut self) -> Option<&mut Vec<PlayEvent>> {
        Some(&mut self.events)
    }
}

impl Observer for Vec<Happening> {
    fn observe(&mut self, happening: Happening) {
        self.push(happening);
    }
}

/// One line of the story of a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Happening {
    pub kind: HappeningKind,
    /// The id of the event, if it is one.
    pub event: Option<&'static str>,
    /// 0 for the turn's own course, 1 for the steps of a card or move, and more for what those set off.
    pub depth: u16,
    pub text: Text,
    /// A JSON Pointer to the step that caused it.
    pub cause: Option<String>,
    /// How its number was reached, if anything changed that.
    pub working: Vec<WorkingLine>,
    pub subject: Option<EntityId>,
    pub impacts: Vec<Impact>,
    /// The path of the sound that a cue asks for.
    pub sound: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HappeningKind {
    /// A new turn, or the end of the fight.
    Heading,
    /// A card, move or ability, whose effects follow.
    Action,
    Effect,
    /// An interceptor cancelled it.
    Prevented,
    /// Something that the designer probably did not mean.
    Warning,
    /// Something to tell the player, as a tutorial does.
    Hint,
    /// A request for a sound or a flash. Its text is the name of the designer's cue, or of the moment that has a sound.
    Cue,
    /// A line that the subject says in a battle.
    Speech,
    /// Why a step or a rule did or did not run. Only the studio asks for these.
    Reason,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WorkingLine {
    pub text: Text,
    /// The number after this line.
    pub result: String,
    /// A JSON Pointer to the step or rule behind it.
    pub cause: Option<String>,
}

/// A change to the subject that is worth showing on them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Impact {
    #[non_exhaustive]
    Hurt { amount: i64 },
    #[non_exhaustive]
    Blocked { amount: i64 },
    #[non_exhaustive]
    Healed { amount: i64 },
    /// Of a resource or a status, to whose `entry` it has a JSON Pointer.
    #[non_exhaustive]
    Gained { entry: String, name: String, amount: i64 },
}

/// All that can be said of one input.
#[derive(Clone, Debug, Default)]
pub struct Telling {
    pub lines: Vec<Happening>,
    /// The rows that were reached, in order, each with how many programs deep it is.
    pub rows: Vec<(ProgramRow, u16)>,
    /// What each value last came to, and what last became of each rule.
    pub findings: Vec<(Path, String)>,
    /// The typed events, if they were asked for.
    pub events: Option<Vec<PlayEvent>>,
    /// The typed events of its spoken lines and its stories, which are there even if no others were asked for.
    pub asides: Vec<PlayEvent>,
}

impl Telling {
    /// `run` is as the traced input has left it. If a probe has found its moment, the story ends there.
    pub fn of(run: &Run, tracer: &Tracer) -> Self {
        let mut formatter = LogFormatter::new(&run.game.0, &run.state.world, tracer.detail);
        let told = tracer.snapshot.as_ref().map_or(tracer.traces.len(), |snapshot| snapshot.traced);
        let (past, coming) = tracer.traces.split_at(told);
        for trace in past {
            formatter.read(trace);
        }
        if coming.is_empty()
            && let Some(outcome) = run.outcome()
        {
            formatter.add_ending_sound(&outcome);
        }
        // A row that is about to run shows what it is going to read.
        let read_next = coming.iter().take_while(|trace| !matches!(trace.what, Traced::Reached(_)));
        for trace in read_next.filter(|trace| matches!(trace.what, Traced::Read(_))) {
            formatter.read(trace);
        }
        let rows = tracer.traces.iter().filter_map(|trace| match trace.what {
            Traced::Reached(row) => Some((row, trace.depth)),
            _ => None,
        });
        let asides = past.iter().filter_map(|trace| aside_of(&run.game.0, trace)).collect();
        Self { findings: formatter.findings(), lines: formatter.lines, rows: rows.collect(), events: None, asides }
    }
}

/// Gives an observer the lines of one traced input.
pub fn tell(run: &Run, tracer: &Tracer, observer: &mut dyn Observer) {
    for line in Telling::of(run, tracer).lines {
        observer.observe(line);
    }
}

/// Gives an observer the typed events of one watched input.
pub(super) fn tell_events(run: &Run, mut tracer: Tracer, observer: &mut dyn Observer) {
    if let Some(list) = observer.typed_events() {
        list.extend(Recorder::finish(&mut tracer, run).unwrap_or_default());
    }
}

/// The typed event for the trace of a spoken line, or of a story that has pages.
pub(super) fn aside_of(game: &Compiled, trace: &Trace) -> Option<PlayEvent> {
    match &trace.what {
        Traced::Said(speaker, line) => Some(PlayEvent::Spoke { fighter: *speaker, text: line.clone() }),
        Traced::Story(holder, kind) => {
            let holder = Site::root(&game.document, &game.packages).at(&game[*holder].path)?;
            Some(PlayEvent::StoryBegan { story: StoryView::of(&holder, *kind)?.into() })
        }
        _ => None,
    }
}

/// The cue that the story has for one trace, if any.
pub(super) fn cue_of(game: &Compiled, world: &World, trace: &Trace) -> Option<Happening> {
    let mut formatter = LogFormatter::new(game, world, Detail::Story);
    match &trace.what {
        Traced::Cue(name) => formatter.cue(trace, name),
        Traced::Happened(event) => formatter.add_sound(trace, event),
        _ => {}
    }
    formatter.lines.pop()
}

/// The cue that the story has for the end of a run, if any.
pub(super) fn ending_cue(run: &Run) -> Option<Happening> {
    let mut formatter = LogFormatter::new(&run.game.0, &run.state.world, Detail::Story);
    formatter.add_ending_sound(&run.outcome()?);
    formatter.lines.pop()
}
