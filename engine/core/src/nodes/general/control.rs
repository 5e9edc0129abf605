//! Steps that decide which other steps run.

use crate::document::Section;
use crate::nodes::prelude::*;
use crate::world::{Local, Stream};

pub fn register(package: Package) -> Package {
    package
        .step::<If>()
        .step::<Repeat>()
        .step::<ForEach>()
        .step::<AtRandom>()
        .step::<RepeatUntil>()
        .step::<Sequence>()
        .step::<Call>()
        .event(&PROCEDURE)
        .step::<Cue>()
}

/// Runs some steps if a condition holds, and others if it does not.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "If", extend("kind" = "if", "category" = "Flow", "icon" = "split"))]
#[schemars(extend("synonyms" = "when condition otherwise else branch"))]
#[schemars(extend("sentence" = "If {condition}"))]
#[schemars(extend("variants" = ["condition=chance, condition.percent=fixed, for=players => chance"]))]
struct If {
    /// What is asked.
    condition: Condition,
    /// What happens if it holds.
    then: Steps,
    /// What happens if it does not.
    #[serde(rename = "else")]
    #[schemars(extend("label" = "Otherwise", "show" = "rare"))]
    otherwise: Steps,
}

impl Step for If {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let holds = cx.holds(self.condition);
        cx.note(|| Traced::Decided(holds));
        cx.run(if holds { self.then } else { self.otherwise });
        Flow::Done
    }
}

/// Runs steps several times over.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Repeat", extend("kind" = "repeat", "category" = "Flow", "icon" = "repeat"))]
#[schemars(extend("synonyms" = "loop times"))]
#[schemars(extend("sentence" = "Repeat {times} {times|time|times}"))]
struct Repeat {
    /// How many times. It is read once, at the start.
    #[schemars(extend("start" = 2))]
    times: Amount,
    /// What is repeated.
    program: Steps,
}

impl Step for Repeat {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        cx.repeat(self.times, |cx| cx.run(self.program))
    }
}

/// Runs steps again and again, asking before each round whether to stop.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Repeat until", extend("kind" = "repeat_until", "category" = "Flow", "icon" = "refresh-cw"))]
#[schemars(extend("synonyms" = "loop while"))]
#[schemars(extend("sentence" = "Repeat until {condition}"))]
struct RepeatUntil {
    /// When to stop.
    condition: Condition,
    /// What is repeated.
    program: Steps,
}

impl Step for RepeatUntil {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        if cx.holds(self.condition) {
            return Flow::Done;
        }
        cx.run(self.program);
        Flow::Again
    }
}

/// Runs steps once for each of some fighters, cards or statuses.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "For each", extend("kind" = "for_each", "category" = "Flow", "icon" = "list-restart"))]
#[schemars(extend("synonyms" = "loop every all"))]
#[schemars(extend("sentence" = "For each of {things}"))]
struct ForEach {
    /// What to go through. It is read once, at the start.
    #[schemars(extend("start" = { "kind": "enemies" }))]
    things: Things,
    /// What happens for each.
    #[schemars(extend("opens" = [{ "item": "things" }]))]
    program: Steps,
}

impl Step for ForEach {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        cx.for_each(self.things, |cx, thing| cx.run_with_item(self.program, thing))
    }
}

/// Runs one of several outcomes, picked by weight.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "At random", extend("kind" = "at_random", "category" = "Flow", "icon" = "dices"))]
#[schemars(extend("synonyms" = "chance roll luck"))]
#[schemars(extend("sentence" = "At random"))]
struct AtRandom {
    /// What may happen.
    #[schemars(extend("start" = [{}, {}]))]
    outcomes: Vec<Outcome>,
}

/// One thing that may happen.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Outcome", extend("icon" = "dice-3", "sentence" = "With weight {weight}"))]
#[schemars(extend("kind" = "outcome"))]
struct Outcome {
    /// An outcome with twice the weight comes twice as often.
    #[schemars(extend("default" = 1))]
    weight: Amount,
    /// What happens.
    program: Steps,
}

impl Step for AtRandom {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let weights: smallvec::SmallVec<[Number; 8]> =
            self.outcomes.iter().map(|outcome| cx.number(outcome.weight)).collect();
        if let Some(picked) = cx.dice.pick(Stream::Effects, &weights) {
            cx.run(self.outcomes[picked].program);
        }
        Flow::Done
    }
}

/// Keeps some steps together, to move, fold or switch off as one.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Group", extend("kind" = "sequence", "category" = "Flow", "icon" = "list"))]
#[schemars(extend("synonyms" = "sequence block"))]
#[schemars(extend("sentence" = "In order"))]
struct Sequence {
    /// The steps.
    program: Steps,
}

impl Step for Sequence {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        cx.run(self.program);
        Flow::Done
    }
}

static PROCEDURE: EventKind =
    EventKind::new("procedure", "be affected by {what}", "One of the game's own procedures runs.")
        .seen_by_source("use_procedure", "use {what}")
        .with_amount()
        .with_source("whoever used it")
        .with_origins(Kinds::BELONGINGS)
        .with_topic_in(Section::Procedures);

/// Runs one of the game's own procedures.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Run a procedure", extend("kind" = "call", "category" = "Procedures", "icon" = "puzzle"))]
#[schemars(extend("sentence" = "Run {procedure}"))]
struct Call {
    /// Which procedure.
    procedure: Ref<section::Procedures>,
    /// A value for each of its parameters.
    #[schemars(extend("show" = "managed"))]
    with: Arguments,
}

impl Step for Call {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        use crate::content::ParameterType as Type;
        let Some(procedure) = cx.game.procedure(self.procedure.id()) else { return Flow::Done };
        let first = |types: &[Type]| {
            procedure.parameters.iter().position(|parameter| types.contains(&parameter.parameter_type))
        };
        let amount = first(&[Type::Number]);
        let subject = first(&[Type::Actor, Type::Actors]);
        if cx.progress() == 0 {
            let arguments: Vec<_> = (self.with.0.iter().zip(&procedure.parameters))
                .map(|(argument, parameter)| match *argument {
                    Argument::Entry(entry) => {
                        let entry =
                            parameter.parameter_type.section().and_then(|section| cx.read().entry(entry, section));
                        Local { entry, ..Local::default() }
                    }
                    Argument::Number(amount) => Local { number: cx.number(amount), ..Local::default() },
                    Argument::Things(things) => Local { things: (*cx.things(things)).into(), ..Local::default() },
                })
                .collect();
            let who = subject.map_or(cx.me(), |index| arguments.get(index)?.things.first().copied());
            let amount = amount.and_then(|index| arguments.get(index)).map_or(0, |argument| argument.number.floor());
            *cx.kept() = arguments;
            cx.advance();
            cx.propose(cx.caused(Event::new(&PROCEDURE, who)).with_topic(self.procedure.id()).with_amount(amount));
            return Flow::Again;
        }
        let mut arguments = std::mem::take(cx.kept());
        let Some(event) = cx.proposal() else { return Flow::Done };
        if event.amount != event.asked
            && let Some(argument) = amount.and_then(|index| arguments.get_mut(index))
        {
            argument.number = event.amount.into();
        }
        if let Some((first, who)) =
            subject.and_then(|index| arguments.get_mut(index)?.things.first_mut()).zip(event.subject)
        {
            *first = who;
        }
        cx.call(procedure.program, cx.env(), arguments);
        cx.announce(event);
        Flow::Done
    }
}

/// Asks the frontend for a sound or a flash. It changes nothing in the game.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Send a cue", extend("kind" = "cue", "category" = "Flow", "icon" = "bell"))]
#[schemars(extend("synonyms" = "sound flash shake animation"))]
#[schemars(extend("sentence" = "Cue {cue}"))]
#[schemars(extend("variants" = ["for=players => unsaid"]))]
struct Cue {
    /// A name that the game's theme gives a sound or a flash, or that your own frontend knows.
    #[schemars(extend("start" = "flash"))]
    #[schemars(extend("verbatim" = true))]
    cue: String,
}

impl Step for Cue {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        cx.note(|| Traced::Cue(self.cue.clone()));
        Flow::Done
    }
}
