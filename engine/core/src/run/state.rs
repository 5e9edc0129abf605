//! All that changes in a run, and how an input changes it.

use super::Input;
use crate::battle;
use crate::battle::choices::{Choice, Source};
use crate::content::Pile;
use crate::effects::{Exec, Machine, Pick, Trace};
use crate::game::Compiled;
use crate::world::{Dice, EntityId, Generator, Phase, Side, World};

#[derive(Clone, Debug)]
pub struct State {
    pub world: World,
    pub dice: Dice,
    pub machine: Machine,
    /// The card or ability whose first questions are being asked, and its target.
    pub unpaid: Option<(Source, Option<EntityId>)>,
}

impl State {
    pub fn at_rest(world: World, dice: Dice) -> Self {
        Self { world, dice, machine: Machine::default(), unpaid: None }
    }

    pub fn is_paused(&self) -> bool {
        self.machine.prompt.is_some()
    }

    #[inline]
    pub fn exec<'a>(&'a mut self, game: &'a Compiled, trace: Option<&'a mut Vec<Trace>>) -> Exec<'a> {
        Exec::new(game, (&mut self.world, &mut self.dice, &mut self.machine), trace)
    }

    /// Carries out an input that has been checked. Cancelling is the run's own business.
    #[inline(always)]
    pub fn perform(
        &mut self,
        game: &Compiled,
        input: Input,
        choice: Option<&Choice<'_>>,
        trace: Option<&mut Vec<Trace>>,
    ) {
        if !self.is_paused() {
            self.world.sweep_if_crowded();
            self.world.progress.action = self.world.progress.action.wrapping_add(1);
            self.machine.clear_locals();
            self.machine.start_action(game.settings.limits.steps_per_action);
        }
        let mut unpaid = self.unpaid.take();
        let mut cx = self.exec(game, trace);
        match (input, choice) {
            (Input::Play { target, .. } | Input::Use { target, .. }, Some(choice)) => {
                if choice.ask_first(&mut cx, target) {
                    unpaid = Some((choice.source(), target));
                } else {
                    choice.commit(&mut cx, target);
                }
            }
            (Input::EndTurn, _) => cx.world.progress.phase = Phase::HeroesEnd,
            (Input::Continue, _) => {
                cx.world.progress.place = cx.world.progress.place.saturating_add(1);
                cx.world.progress.phase = Phase::Arrive;
            }
            (Input::Pick { option }, _) => {
                cx.machine.prompt.iter_mut().for_each(|prompt| prompt.picked.push(option as usize));
                // A single pick needs no confirming.
                cx.machine.answer = cx.machine.prompt.take_if(|prompt| prompt.question.most == 1).map(Into::into);
            }
            (Input::Confirm, _) => cx.machine.answer = cx.machine.prompt.take().map(Into::into),
            _ => {}
        }
        if let Some((source, target)) = unpaid.take_if(|_| cx.settle())
            && let Some(choice) = Choice::of(game, cx.world, source)
        {
            choice.commit(&mut cx, target);
        }
        battle::advance(&mut cx);
        self.unpaid = unpaid.filter(|_| self.is_paused());
    }

    /// Runs whatever needs no input: the start of a run, or of a loaded one.
    pub fn resume(&mut self, game: &Compiled, trace: Option<&mut Vec<Trace>>) {
        let waits = matches!(
            self.world.progress.phase,
            Phase::HeroesAct | Phase::Between | Phase::Won | Phase::Lost | Phase::Stalled
        );
        let has_enemies = self.world.standing().any(|actor| actor.side == Side::Enemies);
        // An edit may have taken away the last enemy.
        if !waits || self.world.progress.phase == Phase::HeroesAct && !has_enemies {
            battle::advance(&mut self.exec(game, trace));
        }
    }

    /// Draws afresh all that the player cannot see.
    pub fn reimagine(&mut self, seed: u64) {
        self.dice.reseed(seed);
        let offered = self.machine.prompt.as_ref().map_or(&[][..], |prompt| &prompt.question.options);
        let mut generator = Generator::new(seed, 0, "imagination");
        for piles in &mut self.world.piles {
            let hidden = piles[Pile::Draw].iter_mut().filter(|card| !offered.contains(&Pick::Thing(**card)));
            let mut slots: Vec<_> = hidden.collect();
            // Sorting first means that the true order leaves no trace in the new one.
            let mut cards: Vec<_> = slots.iter().map(|slot| **slot).collect();
            cards.sort_unstable();
            generator.shuffle(&mut cards);
            slots.iter_mut().zip(cards).for_each(|(slot, card)| **slot = card);
        }
    }
}
