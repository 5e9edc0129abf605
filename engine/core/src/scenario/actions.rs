//! The rows of a script that do something.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ScriptNode, Stage, Verdict};
use crate::declare::fields::{Actor, Ref, Steps, Thing, section};
use crate::effects::{Package, Pick};
use crate::run::{Input, Run};
use crate::world::{EntityId, Phase, Scene, SceneKind};

pub fn register(package: Package) -> Package {
    let package =
        package.script::<Play>().script::<EndTurn>().script::<Arrange>().script::<PickCard>().script::<PickThing>();
    package
        .script::<PickOption>()
        .script::<Press>()
        .script::<UseAbility>()
        .script::<Roll>()
        .script::<ShuffleInto>()
        .script::<Reload>()
}

/// Plays a card from a hero's hand, as the player would.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Play a card", extend("kind" = "play", "category" = "Do", "icon" = "play", "sentence" = "Play {card}[? on {target}][?, copy {copy}]"))]
struct Play {
    /// Which card.
    card: Ref<section::Cards>,
    /// Its target, if it takes one and that is not the first there is.
    #[schemars(extend("label" = "On a target"))]
    target: Option<Actor>,
    /// Which of several copies, counted from 1 in the order that the party lists them.
    #[schemars(range(min = 1), extend("label" = "A certain copy"))]
    copy: Option<u32>,
}

impl ScriptNode for Play {
    fn run(&self, stage: &mut Stage<'_>) -> Verdict {
        stage.playing(self.card.id(), self.copy, self.target).map_or_else(Verdict::Stuck, |input| stage.apply(input))
    }
}

/// Ends the heroes' turn, and lets the rest of the round go by.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "End the turn", extend("kind" = "end_turn", "category" = "Do", "icon" = "skip-forward", "sentence" = "End the turn"))]
struct EndTurn {}

impl ScriptNode for EndTurn {
    fn run(&self, stage: &mut Stage<'_>) -> Verdict {
        stage.apply(Input::EndTurn)
    }
}

/// Runs ordinary steps for the first hero, to set things up: give block, apply a status, draw cards.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Run steps", extend("kind" = "arrange", "category" = "Set up", "icon" = "wrench", "synonyms" = "give set status block"))]
#[schemars(extend("sentence" = "Run these steps", "text" = ["{program}"]))]
struct Arrange {
    /// The steps.
    program: Steps,
}

impl ScriptNode for Arrange {
    fn run(&self, stage: &mut Stage<'_>) -> Verdict {
        if stage.run.state.is_paused() {
            return Verdict::Stuck("A prompt is waiting for its answer.".into());
        }
        let env = stage.env();
        stage.act(|cx| cx.call(self.program, env, Vec::new()));
        Verdict::Done
    }
}

fn pick(stage: &mut Stage<'_>, is_wanted: impl Fn(usize, &Pick) -> bool) -> Verdict {
    let Some(prompt) = &stage.run.state.machine.prompt else { return Verdict::Stuck("Nothing is being asked.".into()) };
    let open = prompt.question.options.iter().enumerate().filter(|(index, _)| !prompt.picked.contains(index));
    match open.into_iter().find(|(index, option)| is_wanted(*index, option)) {
        Some((option, _)) => stage.apply(Input::Pick { option: option as u32 }),
        None => Verdict::Stuck("It is not on offer.".into()),
    }
}

/// Answers a prompt with a card.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Pick a card", extend("kind" = "pick_card", "category" = "Answer", "icon" = "mouse-pointer-click", "sentence" = "Pick {card}"))]
struct PickCard {
    /// Which card.
    card: Ref<section::Cards>,
}

impl ScriptNode for PickCard {
    fn run(&self, stage: &mut Stage<'_>) -> Verdict {
        let copies: Vec<_> = (0..stage.world().entities.len())
            .map(|index| stage.is_form_of(self.card.id(), EntityId::at(index)))
            .collect();
        pick(stage, |_, option| {
            *option == Pick::Entry(self.card.id()) || matches!(option, Pick::Thing(thing) if copies[thing.index()])
        })
    }
}

/// Answers a prompt with a fighter, or anything else in play.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Pick someone", extend("kind" = "pick", "category" = "Answer", "icon" = "mouse-pointer-click", "sentence" = "Pick {thing}"))]
struct PickThing {
    /// Who or what.
    thing: Thing,
}

impl ScriptNode for PickThing {
    fn run(&self, stage: &mut Stage<'_>) -> Verdict {
        let wanted = stage.read(|reader| reader.first(self.thing)).map(Pick::Thing);
        pick(stage, |_, option| Some(option) == wanted.as_ref())
    }
}

/// Answers a prompt by the place of an option in it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Pick an option", extend("kind" = "pick_option", "category" = "Answer", "icon" = "list-checks", "sentence" = "Pick option {number}"))]
struct PickOption {
    /// Counted from 1.
    #[schemars(range(min = 1))]
    number: u32,
}

impl ScriptNode for PickOption {
    fn run(&self, stage: &mut Stage<'_>) -> Verdict {
        pick(stage, |index, _| index + 1 == self.number as usize)
    }
}

/// Answers a prompt, leaves a won fight or a scene, crafts a card, or goes on to another fight against the same enemies.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Press a button", extend("kind" = "press", "category" = "Answer", "icon" = "check", "sentence" = "Press {button}"))]
#[schemars(extend("synonyms" = "confirm cancel skip decline next fight continue leave craft"))]
struct Press {
    /// Which button.
    button: Button,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Button {
    Confirm,
    Cancel,
    NextFight,
    Continue,
    Craft,
}

impl ScriptNode for Press {
    fn run(&self, stage: &mut Stage<'_>) -> Verdict {
        match self.button {
            Button::Confirm => stage.apply(Input::Confirm),
            Button::Cancel => stage.apply(Input::Cancel),
            Button::Continue => stage.apply(Input::Continue),
            Button::Craft => stage.apply(Input::Craft),
            Button::NextFight => {
                let is_idle = stage.world().progress.phase == Phase::OutOfFight && stage.world().scene().is_none();
                let fight = Scene::new(SceneKind::Fight, stage.entry);
                stage.act(|cx| cx.world.journey.scenes.insert(0, fight));
                if is_idle { Verdict::Done } else { stage.apply(Input::Continue) }
            }
        }
    }
}

/// Uses one of the abilities on show.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Use an ability", extend("kind" = "use_ability", "category" = "Do", "icon" = "sparkles", "sentence" = "Use ability {number}[? on {target}]"))]
struct UseAbility {
    /// Counted from 1 at the left.
    #[schemars(range(min = 1))]
    number: u32,
    /// Its target, if it takes one and that is not the first there is.
    #[schemars(extend("label" = "On a target"))]
    target: Option<Actor>,
}

impl ScriptNode for UseAbility {
    fn run(&self, stage: &mut Stage<'_>) -> Verdict {
        let Some(ability) = stage.run.view().abilities.into_iter().nth(self.number as usize - 1) else {
            return Verdict::Stuck("There is no such ability.".into());
        };
        let wanted = self.target.map(|target| stage.fighter(target));
        let way = ability.ways.iter().find(|way| wanted.is_none_or(|wanted| way.target == wanted));
        let refusal = || Verdict::Stuck(ability.why_not.clone().unwrap_or("It cannot be aimed there.".into()));
        way.map_or_else(refusal, |way| stage.apply(way.input))
    }
}

/// Decides the next roll, for a chance, a random pick or an enemy's move. Rolls count from 0, and weights take their ranges in order.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Decide the next roll", extend("kind" = "next_roll", "category" = "Set up", "icon" = "dices", "sentence" = "The next roll is {roll}"))]
struct Roll {
    /// A roll too high for its range counts as the highest.
    roll: u32,
}

impl ScriptNode for Roll {
    fn run(&self, stage: &mut Stage<'_>) -> Verdict {
        stage.run.state.dice.script().rolls.push_back(self.roll.into());
        stage.forget_history();
        Verdict::Done
    }
}

/// Decides which cards the next shuffle leaves on top.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Decide the next shuffle", extend("kind" = "next_shuffle", "category" = "Set up", "icon" = "shuffle"))]
#[schemars(extend("sentence" = "The next shuffle puts {cards} on top"))]
struct ShuffleInto {
    /// From the top down.
    cards: Vec<Ref<section::Cards>>,
}

impl ScriptNode for ShuffleInto {
    fn run(&self, stage: &mut Stage<'_>) -> Verdict {
        stage.run.state.dice.script().top_cards = self.cards.iter().map(|card| card.id()).collect();
        stage.forget_history();
        Verdict::Done
    }
}

/// Saves the run, loads it again, and goes on with the loaded one.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Save and load", extend("kind" = "reload", "category" = "Do", "icon" = "save", "sentence" = "Save and load"))]
struct Reload {}

impl ScriptNode for Reload {
    fn run(&self, stage: &mut Stage<'_>) -> Verdict {
        match Run::load(stage.run.game(), &stage.run.save()) {
            Ok(mut loaded) if loaded.run.hash() == stage.run.hash() => {
                std::mem::swap(loaded.run.state.dice.script(), stage.run.state.dice.script());
                stage.run = loaded.run;
                Verdict::Done
            }
            Ok(_) => Verdict::Stuck("A prompt that follows a scripted roll or step cannot be saved.".into()),
            Err(error) => Verdict::Stuck(error.to_string()),
        }
    }
}
