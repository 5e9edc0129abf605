//! What a player can do, and whether they may.

use super::state::State;
use crate::battle::choices::{Choice, Obstacle, Source, abilities, each_play};
use crate::effects::Prompt;
use crate::game::{ABILITY_HOOK, Compiled};
use crate::world::{EntityId, Phase};

/// One thing that the player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// Plays a card from a hero's hand. `target` is set if, and only if, the card takes one.
    Play {
        card: EntityId,
        target: Option<EntityId>,
    },
    /// Uses one of the abilities of a hero, card or status.
    Use {
        holder: EntityId,
        ability: u32,
        target: Option<EntityId>,
    },
    EndTurn,
    /// Picks an option of the prompt, by its place in the list.
    Pick {
        option: u32,
    },
    /// Answers the prompt with the picks made so far.
    Confirm,
    /// Takes back the card or ability that is asking, before it has been paid for.
    Cancel,
    /// Goes on to the next fight.
    Continue,
}

/// An input that was not allowed. The run is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
#[non_exhaustive]
pub struct Refused {
    /// In a player's words.
    pub reason: String,
}

/// Why an input is not allowed, before words are put to it.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    NotNow,
    NoSuchThing,
    Blocked(Obstacle),
    AlreadyPicked,
    TooFewPicks(usize),
    TooManyPicks(usize),
}

impl Refusal {
    #[cold]
    pub fn worded(self, game: &Compiled) -> Refused {
        let reason = match self {
            Self::NotNow => "That cannot be done now.".into(),
            Self::NoSuchThing => "There is no such card, ability or option.".into(),
            Self::AlreadyPicked => "That has been picked already.".into(),
            Self::TooFewPicks(least) => format!("Pick at least {least}."),
            Self::TooManyPicks(most) => format!("Pick at most {most}."),
            Self::Blocked(Obstacle::NotInHand) => "That card is not in hand.".into(),
            Self::Blocked(Obstacle::Fallen) => "Its owner has fallen.".into(),
            Self::Blocked(Obstacle::Unplayable) => "This card cannot be played.".into(),
            Self::Blocked(Obstacle::UsedUp) => "It has been used as often as it may be.".into(),
            Self::Blocked(Obstacle::TooCostly(resource)) => format!("Not enough {}.", game[resource].name),
            Self::Blocked(Obstacle::Requirement) => "Its requirement is not met.".into(),
            Self::Blocked(Obstacle::NeedsTarget) => "It needs a target.".into(),
            Self::Blocked(Obstacle::WrongTarget) => "It cannot be aimed there.".into(),
        };
        Refused { reason }
    }
}

impl Source {
    pub(super) fn input(self, ability: u32, target: Option<EntityId>) -> Input {
        match self {
            Self::Card(card) => Input::Play { card, target },
            Self::Ability(listener) => Input::Use { holder: listener.holder, ability, target },
        }
    }
}

impl State {
    #[inline]
    pub fn inputs(&self, game: &Compiled, out: &mut Vec<Input>) {
        out.clear();
        match (&self.machine.prompt, self.world.progress.phase) {
            (Some(prompt), _) => self.add_answers(game, prompt, out),
            (None, Phase::HeroesAct) => {
                each_play(game, &self.world, |card, target| out.push(Input::Play { card, target }));
                if self.world.listeners.may_hear(ABILITY_HOOK) {
                    self.add_abilities(game, out);
                }
                out.push(Input::EndTurn);
            }
            (None, Phase::Between) => out.push(Input::Continue),
            (None, _) => {}
        }
    }

    #[inline(never)]
    fn add_answers(&self, game: &Compiled, prompt: &Prompt, out: &mut Vec<Input>) {
        let picks = (0..prompt.question.options.len() as u32).map(|option| Input::Pick { option });
        out.extend(picks.chain([Input::Confirm, Input::Cancel]).filter(|input| self.check(game, *input).is_ok()));
    }

    #[inline(never)]
    fn add_abilities(&self, game: &Compiled, out: &mut Vec<Input>) {
        for (number, listener) in abilities(game, &self.world) {
            if let Some(choice) = Choice::of(game, &self.world, Source::Ability(listener)) {
                choice.each_way(&self.world, |target| out.push(choice.source().input(number, target)));
            }
        }
    }

    /// Whether an input is allowed, and the card or ability that it chooses.
    #[inline(always)]
    pub fn check<'a>(&self, game: &'a Compiled, input: Input) -> Result<Option<Choice<'a>>, Refusal> {
        let world = &self.world;
        let (source, target) = match (input, &self.machine.prompt, world.progress.phase) {
            (Input::Play { card, target }, None, Phase::HeroesAct) => {
                ((card.index() < world.entities.len() && world.is_hero(card)).then_some(Source::Card(card)), target)
            }
            (Input::Use { holder, ability, target }, None, Phase::HeroesAct) => {
                let found =
                    abilities(game, world).find(|(number, listener)| listener.holder == holder && *number == ability);
                (found.map(|(_, listener)| Source::Ability(listener)), target)
            }
            (Input::EndTurn, None, Phase::HeroesAct) | (Input::Continue, None, Phase::Between) => return Ok(None),
            (Input::Cancel, Some(_), _) if self.unpaid.is_some() => return Ok(None),
            (Input::Pick { option }, Some(prompt), _) => {
                return match option as usize {
                    option if option >= prompt.question.options.len() => Err(Refusal::NoSuchThing),
                    option if prompt.picked.contains(&option) => Err(Refusal::AlreadyPicked),
                    _ if prompt.picked.len() >= prompt.question.most => {
                        Err(Refusal::TooManyPicks(prompt.question.most))
                    }
                    _ => Ok(None),
                };
            }
            (Input::Confirm, Some(prompt), _) if prompt.picked.len() >= prompt.question.least => return Ok(None),
            (Input::Confirm, Some(prompt), _) => return Err(Refusal::TooFewPicks(prompt.question.least)),
            _ => return Err(Refusal::NotNow),
        };
        let choice = source.and_then(|source| Choice::of(game, world, source)).ok_or(Refusal::NoSuchThing)?;
        choice.obstacle_at(world, target).map_or(Ok(Some(choice)), |obstacle| Err(Refusal::Blocked(obstacle)))
    }
}
