//! Steps that ask the player.

use crate::kernel::speech;
use crate::nodes::prelude::*;
use crate::world::Local;

pub fn register(package: Package) -> Package {
    package.step::<Choose>().step::<Offer>().step::<Say>()
}

/// Lets the player pick cards or fighters, and names the picks for the steps below. At the very top of a card it is
/// asked before paying, and can be cancelled unless it shows a roll or the top of the draw pile.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Ask the player to choose", extend("kind" = "choose", "category" = "Player"))]
#[schemars(extend("icon" = "mouse-pointer-click", "asks" = true))]
#[schemars(extend("sentence" = "Choose {count} from {from}", "gives" = "like from", "size" = "count"))]
#[schemars(extend("synonyms" = "pick select prompt scry look discover"))]
#[schemars(extend("variants" = [
    "all=true, optional=true => any",
    "all=true => order",
    "count=1, optional=true => maybe-one",
    "count=1 => one",
    "optional=true => up-to",
]))]
#[schemars(extend("typed" = ["all=true => Choose an order for {from}"]))]
struct Choose {
    /// What there is to pick from.
    #[schemars(extend("start" = { "kind": "pile" }))]
    from: Things,
    /// How many to pick. They are named in the order picked.
    #[schemars(extend("default" = 1))]
    count: Amount,
    /// They pick every one, which puts them in order. With “or fewer”, they pick any number.
    #[schemars(extend("label" = "All of them"))]
    all: bool,
    /// The player may pick fewer, or none.
    #[schemars(extend("label" = "Or fewer"))]
    optional: bool,
    /// What the player is asked. Without it, they see this step's rules text.
    question: String,
}

impl Step for Choose {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.from).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let answer = cx.ask(|cx| {
            let count = usize::try_from(cx.number(self.count).floor()).unwrap_or_default();
            let most = if self.all { usize::MAX } else { count };
            Question::of_things(&self.question, cx.things(self.from).iter().copied())
                .picking(if self.optional { 0 } else { most }, most)
        });
        let Some(answer) = answer else { return Flow::Again };
        cx.name_things(&answer.things());
        Flow::Done
    }
}

/// Lets the player pick one of several options, and runs its steps.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Offer options", extend("kind" = "offer", "category" = "Player", "icon" = "list-checks"))]
#[schemars(extend("synonyms" = "choose one modal prompt ask"))]
#[schemars(extend("sentence" = "Offer these options"))]
struct Offer {
    /// What the player is asked.
    question: String,
    /// What they may pick.
    #[schemars(extend("start" = [{ "label": "First" }, { "label": "Second" }]))]
    options: Vec<Offered>,
}

/// One thing that the player may pick.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Option", extend("icon" = "circle-dot", "sentence" = "{label}[? if {if}]"))]
#[schemars(extend("kind" = "offered_option"))]
struct Offered {
    /// What its button says.
    #[schemars(extend("start" = "Option"))]
    label: String,
    /// It is offered only while this holds.
    #[serde(rename = "if")]
    #[schemars(extend("label" = "Only if"))]
    condition: Option<Condition>,
    /// What happens.
    program: Steps,
}

impl Step for Offer {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let answer = cx.ask(|cx| {
            let open = self
                .options
                .iter()
                .enumerate()
                .filter(|(_, option)| option.condition.is_none_or(|condition| cx.holds(condition)));
            let open: Vec<_> = open.collect();
            *cx.kept() =
                open.iter().map(|(index, _)| Local { number: (*index as i64).into(), ..Default::default() }).collect();
            let text = if self.question.is_empty() { "Choose one" } else { &self.question };
            let rows = open.iter().map(|(index, _)| *index).collect();
            Question { rows, ..Question::of_labels(text, open.iter().map(|(_, option)| &option.label)) }
        });
        let Some(answer) = answer else { return Flow::Again };
        let picked =
            answer.indices().first().and_then(|index| cx.kept().get(*index).map(|option| option.number.floor()));
        if let Some(option) = picked.and_then(|index| self.options.get(index as usize)) {
            cx.run(option.program);
        }
        Flow::Done
    }
}

/// Has someone say a line. In a battle it is a speech bubble, and play goes on. Anywhere else it waits until the player
/// dismisses it, and a room stands still meanwhile. It is never in rules text.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Say", extend("kind" = "say", "category" = "Player", "icon" = "message-square", "aside" = true))]
#[schemars(extend("synonyms" = "dialogue speak talk line taunt bark bubble"))]
#[schemars(extend("sentence" = "Say {text}"))]
#[schemars(extend("typed" = ["Say “{text}”"]))]
struct Say {
    /// The words.
    #[schemars(extend("start" = "Well met."))]
    text: String,
    /// Whose bubble it is in a battle. As a rule, whoever has this step says it.
    #[schemars(extend("label" = "Spoken by"))]
    speaker: Option<Actor>,
    /// In a battle too it is no bubble, and waits until the player dismisses it.
    #[schemars(extend("label" = "Waits in battles"))]
    waits: bool,
}

impl Step for Say {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        if self.waits || !speech::is_in_battle(cx) {
            let speech = |_: &mut Exec<'_>| Question { is_speech: true, ..Question::of_things(&self.text, []) };
            return if cx.ask(speech).is_some() { Flow::Done } else { Flow::Again };
        }
        let speaker = match self.speaker {
            Some(speaker) => cx.things(speaker).first().copied(),
            None => cx.me().or_else(|| cx.world.heroes().next().map(|hero| hero.entity)),
        };
        if let Some(speaker) = speaker {
            speech::say(cx, speaker, &self.text);
        }
        Flow::Done
    }
}
