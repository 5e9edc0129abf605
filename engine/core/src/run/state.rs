//! All that changes in a run, and how an input changes it.

use smallvec::SmallVec;

use super::Input;
use crate::choices::{Choice, Source};
use crate::content::Pile;
use crate::effects::{Compiled, Exec, Machine, Pick, Tracer};
use crate::journey;
use crate::journey::{bench, trade, travel};
use crate::kernel::intents;
use crate::kernel::piles::seen_on_top;
use crate::world::{Dice, Entities, EntityId, Generator, Phase, Task, World, reusing_clone};

#[derive(Debug)]
pub struct State {
    pub world: World,
    pub dice: Dice,
    pub machine: Machine,
    /// The choice whose first questions are being asked, and its target.
    pub unpaid: Option<(Source, Option<EntityId>)>,
}
reusing_clone!(State { world, dice, machine, unpaid } lists {});

impl State {
    /// A state in which no program is running.
    pub fn at_rest(world: World, dice: Dice) -> Self {
        Self { world, dice, machine: Machine::default(), unpaid: None }
    }

    /// Whether a program waits for the answer to a prompt.
    pub fn is_paused(&self) -> bool {
        self.machine.prompt.is_some()
    }

    #[inline]
    pub fn exec<'a>(&'a mut self, game: &'a Compiled, trace: Option<&'a mut Tracer>) -> Exec<'a> {
        Exec::new(game, (&mut self.world, &mut self.dice, &mut self.machine), trace)
    }

    /// Carries out an input that has been checked. Cancelling is the run's own business.
    #[inline(always)]
    pub fn perform(&mut self, game: &Compiled, input: Input, choice: Option<Choice<'_>>, trace: Option<&mut Tracer>) {
        let is_paused = self.is_paused();
        let State { world, dice, machine, unpaid } = self;
        let mut cx = Exec::new(game, (world, dice, machine), trace);
        if !is_paused {
            cx.world.sweep_if_crowded();
            cx.machine.clear_locals();
            cx.start_action();
        }
        match (input, choice) {
            (_, Some(choice)) => {
                let target = input.target();
                if choice.ask_first(&mut cx, target) {
                    *unpaid = Some((choice.source, target));
                } else {
                    choice.commit_in_line(&mut cx, target);
                }
            }
            (Input::EndTurn, _) => cx.world.progress.phase = Phase::HeroesEnd,
            _ => carry_out(&mut cx, input),
        }
        if unpaid.is_some() {
            pay_once_answered(&mut cx, unpaid);
        }
        journey::advance(&mut cx);
    }

    /// Runs whatever needs no input: the start of a run, or of a loaded one.
    pub fn resume(&mut self, game: &Compiled, trace: Option<&mut Tracer>) {
        journey::resume(&mut self.exec(game, trace));
    }

    /// Draws afresh all that the player cannot see.
    pub fn reimagine(&mut self, game: &Compiled, seed: u64) {
        self.dice.reseed(seed);
        let question = self.machine.prompt.as_ref().map(|prompt| &prompt.question);
        let offered = question.filter(|it| it.shows_top_cards(&self.world)).map_or(&[][..], |it| &it.options);
        let mut generator = Generator::new(seed, 0, "imagination");
        for row in 0..self.world.hero_count() {
            let seen = Entities::from(seen_on_top(game, &self.world, self.world.fighters[row].entity));
            let piles = &mut self.world.piles[row];
            let is_hidden = |card: &EntityId| !offered.contains(&Pick::Thing(*card)) && !seen.contains(card);
            // Sorting first means that the true order leaves no trace in the new one.
            let mut cards: SmallVec<[_; 64]> = piles[Pile::Draw].iter().copied().filter(is_hidden).collect();
            cards.sort_unstable();
            generator.shuffle(&mut cards);
            for (slot, card) in piles[Pile::Draw].iter_mut().filter(|card| is_hidden(card)).zip(cards) {
                *slot = card;
            }
        }
        intents::guess_secrets(game, &mut self.world, &mut generator);
    }
}

/// Pays for a choice and runs it, once its first questions have all been answered.
#[cold]
fn pay_once_answered(cx: &mut Exec<'_>, unpaid: &mut Option<(Source, Option<EntityId>)>) {
    if let Some((source, target)) = unpaid.take_if(|_| cx.settle())
        && let Some(choice) = Choice::of(cx.game, cx.world, source)
    {
        choice.commit(cx, target);
    }
    if cx.world.progress.stall.is_some() {
        *unpaid = None;
    }
}

/// Carries out an input that chooses no card, ability, item or option.
#[inline(never)]
fn carry_out(cx: &mut Exec<'_>, input: Input) {
    let (prompt, scene) = (cx.machine.prompt.as_mut(), cx.world.scene_mut());
    match (input, prompt, scene) {
        (Input::Pick { option }, Some(prompt), _) => {
            prompt.picked.push(option as usize);
            // A single pick needs no confirming.
            cx.machine.answer = cx.machine.prompt.take_if(|prompt| prompt.question.most == 1).map(Into::into);
        }
        (Input::Unpick { option }, Some(prompt), _) => prompt.picked.retain(|picked| *picked != option as usize),
        (Input::Confirm, ..) => cx.machine.answer = cx.machine.prompt.take().map(Into::into),
        (Input::Continue, ..) => journey::leave(cx),
        (Input::Travel { stop }, ..) => travel::go(cx, stop),
        (Input::Take { offer }, ..) => trade::take(cx, offer as usize),
        (Input::Drop { item }, ..) => cx.world.remove(item),
        (Input::Fit { part }, _, Some(scene)) => scene.bench.push(part),
        (Input::Unfit { part }, _, Some(scene)) => scene.bench.retain(|fitted| *fitted != part),
        (Input::Craft, ..) => bench::craft(cx),
        (Input::Wear { relic }, ..) => {
            crate::kernel::relics::wear(cx, relic);
            // Its rules may have changed what a room waits for, or called for a scene.
            let is_in_real_time = cx.world.is_in_real_time();
            cx.world
                .arena
                .iter_mut()
                .filter(|_| is_in_real_time)
                .for_each(|arena| arena.agenda.push_back(Task::Review));
        }
        (Input::Tick(controls), ..) => crate::genres::realtime::arena::tick(cx, controls),
        _ => {}
    }
}
