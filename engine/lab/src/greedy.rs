//! A bot that tries each input on an imagined copy of the run, and takes the one that leaves it best off.
//!
//! It sees only what a player could, and knows no content by name: it counts health, stacks, cards
//! and belongings. In a fight, an input is judged by how things would stand if the turn ended after it.

use roguewright_engine::internal::{Generator, Glance};
use roguewright_engine::view::MapView;
use roguewright_engine::{Input, Outcome, Run};

use crate::Bot;
use crate::bot::is_regret;
use crate::pilot::{Pilot, Temper};

/// After so many inputs in one turn or at one stop, it is going round in circles, and moves on.
const PATIENCE: u32 = 100;
/// How many prompts in a row it answers in its imagination.
const MOST_ANSWERS: usize = 64;
/// One point of a hero's health in a fight. All other worths are in the same unit.
const HEALTH: i64 = 20;
const ITEM: i64 = 9 * HEALTH;
const DECISIVE: i64 = 1 << 40;

#[derive(Debug)]
pub struct GreedyBot {
    dice: Generator,
    /// The turn and floor of the last choice, and how many choices there have been at them.
    moment: ((u32, u32), u32),
    pilot: Pilot,
}

impl GreedyBot {
    pub fn new(seed: u64) -> Self {
        Self {
            dice: Generator::new(seed, 0, "greedy bot"),
            moment: Default::default(),
            pilot: Pilot::new(Temper::Careful),
        }
    }

    /// The input with the highest score, and that score. Ties are broken at random.
    fn best(
        &mut self,
        inputs: impl Iterator<Item = Input>,
        mut score: impl FnMut(Input) -> i64,
    ) -> Option<(i64, Input)> {
        let scored = inputs.map(|input| (score(input), self.dice.below(1 << 16), input));
        scored.max_by_key(|(score, luck, _)| (*score, *luck)).map(|(score, _, input)| (score, input))
    }

    fn fight(&mut self, imagined: &Run, now: &Glance, inputs: &[Input]) -> Input {
        let idle = judge(imagined.clone(), now, 0);
        let plays = inputs.iter().copied().filter(|input| *input != Input::EndTurn);
        let best = self.best(plays, |input| {
            let after = tried(imagined, input);
            let spent = (now.fuel - after.glance().fuel).clamp(0, 9);
            let replaced = if matches!(input, Input::Play { .. }) && now.fuel > spent { HEALTH } else { 0 };
            let gain = judge(after, now, 0) - idle + replaced;
            // What gains the most for its cost comes first, so what is free does.
            if gain < 0 { gain } else { 4 * gain / (1 + 2 * spent) }
        });
        best.filter(|(gain, _)| *gain >= 0).map_or(Input::EndTurn, |(_, input)| input)
    }
}

impl Bot for GreedyBot {
    fn choose(&mut self, run: &Run, inputs: &[Input]) -> Input {
        if let [Input::Tick(_)] = inputs {
            return self.pilot.steer(run, &mut self.dice);
        }
        let (now, first) = (run.glance(), inputs[0]);
        let inputs: Vec<_> = inputs.iter().copied().filter(|input| !is_regret(input)).collect();
        let find = |is_wanted: fn(&Input) -> bool| inputs.iter().copied().find(is_wanted);
        let (moment, choices) = self.moment;
        self.moment = ((now.turn, now.floor), if moment == (now.turn, now.floor) { choices + 1 } else { 0 });
        if self.moment.1 > PATIENCE || inputs.len() <= 1 {
            let way_out = find(|input| matches!(input, Input::EndTurn | Input::Continue | Input::Confirm));
            return way_out.or(inputs.get(self.dice.index(inputs.len())).copied()).unwrap_or(first);
        }
        if let Some(craft) = find(|input| matches!(input, Input::Craft | Input::Fit { .. })) {
            return craft;
        }
        let imagined = run.imagine(self.dice.below(u64::MAX));
        if now.is_fighting && !now.is_asking {
            return self.fight(&imagined, &now, &inputs);
        }
        let others = inputs.iter().copied().filter(|input| !matches!(input, Input::Travel { .. }));
        let best = self.best(others, |input| match input {
            Input::Continue => worth_abroad(&now, &now),
            _ => judge(tried(&imagined, input), &now, u8::from(!now.is_asking)) - 1,
        });
        let map = run.map().filter(|_| find(|input| matches!(input, Input::Travel { .. })).is_some());
        match map.filter(|_| best.is_none_or(|(worth, _)| worth < worth_abroad(&now, &now))) {
            Some(map) => {
                let appeals = appeals(&map, is_healthy(&now));
                let ways = map.stops.iter().filter_map(|stop| stop.input);
                self.best(ways, |input| if let Input::Travel { stop } = input { appeals[stop as usize] } else { 0 })
            }
            None => best,
        }
        .map_or(first, |(_, input)| input)
    }
}

fn tried(run: &Run, input: Input) -> Run {
    let mut copy = run.clone();
    // A refused input leaves the copy as it is, and is judged as doing nothing.
    let _ = copy.apply(input);
    copy
}

/// Answers prompts in the quickest way.
fn answer_all(run: &mut Run) {
    let mut inputs = Vec::new();
    for _ in 0..MOST_ANSWERS {
        if !run.glance().is_asking {
            return;
        }
        run.inputs(&mut inputs);
        if run.apply(Input::Confirm).is_err() && inputs.first().is_none_or(|first| run.apply(*first).is_err()) {
            return;
        }
    }
}

/// How well off the heroes are after an input. Up to `care` prompts get their best answer, and the rest any.
fn judge(mut run: Run, before: &Glance, care: u8) -> i64 {
    if care > 0 && run.glance().is_asking {
        let mut inputs = Vec::new();
        run.inputs(&mut inputs);
        let answers = inputs.into_iter().filter(|input| !is_regret(input));
        return answers.map(|input| judge(tried(&run, input), before, care - 1)).max().unwrap_or_default();
    }
    answer_all(&mut run);
    let now = run.glance();
    let worth = if before.is_fighting {
        if now.is_fighting && now.turn == before.turn && run.apply(Input::EndTurn).is_ok() {
            answer_all(&mut run);
        }
        // Cards and fuel are worth something only while there is the other to go with them.
        let prospects =
            HEALTH * ((now.hand - before.hand) * now.fuel.min(1) + 2 * (now.fuel - before.fuel).clamp(0, now.hand));
        worth_in_fight(&run.glance()) + if now.turn == before.turn { prospects } else { 0 }
    } else {
        worth_abroad(&now, before)
    };
    match run.outcome() {
        None | Some(Outcome::Victory) => worth,
        Some(Outcome::Defeat) => worth - DECISIVE,
        Some(_) => worth - 2 * DECISIVE,
    }
}

fn worth_in_fight(now: &Glance) -> i64 {
    let (heroes, allies, enemies) = (now.heroes, now.allies, now.enemies);
    let lasting = HEALTH * (heroes.health + heroes.max_health + 30 * heroes.standing) + ITEM * now.items + now.wealth;
    if !now.is_fighting && heroes.standing > 0 {
        return lasting + DECISIVE / 2;
    }
    lasting + 8 * allies.health + 60 * allies.standing - 12 * enemies.health - 80 * enemies.standing
        + 40 * heroes.stacks_from_heroes
        + 16 * (enemies.stacks_from_heroes + allies.stacks_from_heroes)
        - 8 * (heroes.stacks_from_enemies + enemies.stacks_from_enemies)
        + 50 * now.pending
}

fn is_healthy(now: &Glance) -> bool {
    10 * now.heroes.health >= 7 * now.heroes.max_health
}

fn worth_abroad(now: &Glance, before: &Glance) -> i64 {
    let heroes = now.heroes;
    // The last points of health are the dearest, and the first new cards the most welcome.
    let health = 8 * heroes.health + 24 * heroes.health.min(before.heroes.max_health * 7 / 10) + 24 * heroes.max_health;
    let found = 170 * now.found_cards.min(10 * heroes.standing) + 100 * now.found_cards.min(16 * heroes.standing)
        - 90 * now.found_cards;
    let deck =
        found + 60 * now.rarity + 230 * now.upgraded_cards - 170 * now.starting_cards - 400 * now.unplayable_cards;
    let promised = if before.prizes == 0 { 200 * now.prizes } else { 0 };
    let fight = match now.is_fighting {
        false => 0,
        true if is_healthy(before) => 150,
        true => -400,
    };
    let belongings = 3 * now.wealth / 2 + 600 * now.relics + ITEM * now.items + 110 * now.parts;
    health + deck + promised + fight + belongings + 2000 * heroes.standing
}

/// How much each stop draws the bot, with the best route that goes on from it. Danger draws it only while it is healthy.
fn appeals(map: &MapView, is_healthy: bool) -> Vec<i64> {
    let mut appeals = vec![0; map.stops.len()];
    for (index, stop) in map.stops.iter().enumerate().rev() {
        let onward = stop.next.iter().map(|next| appeals[*next]).max().unwrap_or_default();
        appeals[index] = stop.difficulty.clamp(-3, 3) * if is_healthy { 20 } else { -100 } + onward * 2 / 3;
    }
    appeals
}
