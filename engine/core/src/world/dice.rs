//! Seeded randomness. The range, shuffle and weighted pick are ours, so no dependency can change them.

use std::collections::VecDeque;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

use super::{reusing_clone, stored_struct};
use crate::declare::fields::EntryId;
use crate::hash::key_of;
use crate::number::Number;

/// A deterministic generator.
#[derive(Clone, Debug)]
pub struct Generator {
    pcg: Pcg32,
    /// How many 32-bit words it has given. With the seed, that is its whole state.
    drawn: u64,
}

impl Generator {
    /// The stream called `name` at the given place of the run with this seed.
    #[inline]
    pub fn new(seed: u64, place: u32, name: &str) -> Self {
        let words = [seed, place.into(), key_of(name)].map(u64::to_le_bytes);
        Self { pcg: Pcg32::new(xxh3_64(words.as_flattened()), 0), drawn: 0 }
    }

    #[inline]
    fn next(&mut self) -> u32 {
        self.drawn = self.drawn.wrapping_add(1);
        self.pcg.next_u32()
    }

    /// An even pick from `0..bound`. A bound of 0 or 1 gives 0 without a roll.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        match u32::try_from(bound) {
            Ok(0 | 1) => 0,
            Ok(narrow) => self.below_narrow(narrow).into(),
            Err(_) => self.below_wide(bound),
        }
    }

    /// Lemire's method: the high half of a product, rolled again in the rare biased case.
    #[inline]
    fn below_narrow(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.next()) * u64::from(bound);
            if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    #[cold]
    fn below_wide(&mut self, bound: u64) -> u64 {
        loop {
            let roll = (u64::from(self.next()) << 32 | u64::from(self.next())) >> (bound - 1).leading_zeros();
            if roll < bound {
                return roll;
            }
        }
    }

    #[inline]
    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below_narrow(last as u32 + 1) as usize);
        }
    }

    /// The index of a weight, picked in proportion. `None` if no weight is above 0.
    pub fn weighted(&mut self, weights: &[i64]) -> Option<usize> {
        self.weighted_by(weights.iter().copied())
    }

    #[inline]
    fn weighted_by(&mut self, weights: impl Iterator<Item = i64> + Clone) -> Option<usize> {
        let weights = weights.map(|weight| weight.clamp(0, i64::from(u32::MAX)) as u64);
        let mut roll = self.below(weights.clone().sum());
        weights.into_iter().position(|weight| roll.checked_sub(weight).map(|rest| roll = rest).is_none())
    }
}

/// How many rolls of a million come up for a chance in percent.
pub fn millionths(percent: Number) -> u64 {
    (percent * 10_000.into()).floor().clamp(0, 1_000_000) as u64
}

/// What a roll is for. Each has its own generator, so more rolls of one kind leave the others alone.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Spawns,
    Shuffles,
    Moves,
    Effects,
}

const STREAM_NAMES: [&str; 4] = ["spawns", "shuffles", "moves", "effects"];

/// The streams of the place that a run is at.
#[derive(Debug)]
pub struct Dice {
    /// The seed of the run.
    seed: u64,
    /// The stretch of the run that the streams belong to: see [`World::settle_in`](super::World::settle_in).
    place: u32,
    /// One for each [`Stream`].
    streams: [Generator; 4],
    script: Option<Box<Script>>,
}
reusing_clone!(Dice { seed, place, streams, script } lists {});

/// Outcomes that a scenario has decided in advance. They are no part of a save.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// The outcomes of the next rolls, first to last.
    pub rolls: VecDeque<u64>,
    /// What the next shuffle leaves on top, from the top down.
    pub top_cards: Vec<EntryId>,
}

/// Weights are counted in this many parts of 1, so that 0.25 and 0.75 work as well as 1 and 3. A smaller one is one
/// part.
const WEIGHT_SCALE: i64 = 1000;

/// A weight, in [`WEIGHT_SCALE`]ths.
#[derive(Clone, Copy, Debug)]
pub struct Weight(i64);

impl Weight {
    #[inline]
    pub fn of(weight: Number) -> Self {
        Self(match weight.as_whole() {
            Some(whole) => whole.max(0).saturating_mul(WEIGHT_SCALE),
            None => (weight * WEIGHT_SCALE.into()).floor().max((weight > Number::ZERO).into()),
        })
    }
}

impl Dice {
    pub fn new(seed: u64, place: u32) -> Self {
        let stream = |stream: Stream| Generator::new(seed, place, STREAM_NAMES[stream as usize]);
        let streams =
            [stream(Stream::Spawns), stream(Stream::Shuffles), stream(Stream::Moves), stream(Stream::Effects)];
        Self { seed, place, streams, script: None }
    }

    /// Starts the streams of another place afresh. Nothing changes if the dice are there already.
    pub fn move_to(&mut self, place: u32) {
        if place != self.place {
            *self = Self { script: self.script.take(), ..Self::new(self.seed, place) };
        }
    }

    /// A generator of its own, which no roll made in play has moved on.
    pub fn apart(&self, place: u32, name: &str) -> Generator {
        Generator::new(self.seed, place, name)
    }

    pub fn reseed(&mut self, seed: u64) {
        *self = Self::new(seed, self.place);
    }

    pub fn stream(&mut self, stream: Stream) -> &mut Generator {
        &mut self.streams[stream as usize]
    }

    /// Dice whose rolls all come out as their lowest, for as long as any one move would roll.
    pub fn lowest() -> Self {
        const ROLLS: usize = 256;
        let mut dice = Self::new(0, 0);
        dice.script().rolls = [0; ROLLS].into();
        dice
    }

    pub fn script(&mut self) -> &mut Script {
        self.script.get_or_insert_default()
    }

    /// The cards that a scenario wants the present shuffle to leave on top. They wait for a pile that `holds` one of
    /// them.
    pub fn scripted_top_cards(&mut self, holds: impl Fn(EntryId) -> bool) -> Vec<EntryId> {
        let script = self.script.as_mut().filter(|script| script.top_cards.iter().copied().any(holds));
        script.map(|script| std::mem::take(&mut script.top_cards)).unwrap_or_default()
    }

    /// An even pick from `0..bound`, unless a scenario has decided it.
    pub fn roll(&mut self, stream: Stream, bound: u64) -> u64 {
        let scripted = self.script.as_mut().filter(|_| bound > 1).and_then(|script| script.rolls.pop_front());
        scripted.map_or_else(|| self.stream(stream).below(bound), |roll| roll.min(bound - 1))
    }

    /// The index of a weight, picked in proportion unless a scenario has decided the roll.
    pub fn pick(&mut self, stream: Stream, weights: &[Number]) -> Option<usize> {
        self.pick_by(stream, &weights.iter().copied().map(Weight::of).collect::<SmallVec<[_; 16]>>())
    }

    #[inline]
    pub fn pick_by(&mut self, stream: Stream, weights: &[Weight]) -> Option<usize> {
        let weights = weights.iter().map(|weight| weight.0);
        let Some(roll) = self.script.as_mut().filter(|_| weights.len() > 1).and_then(|script| script.rolls.pop_front())
        else {
            return self.stream(stream).weighted_by(weights);
        };
        let mut left = roll as i64 * WEIGHT_SCALE;
        let within = weights.clone().position(|weight| {
            left = left.saturating_sub(weight.max(0));
            left < 0
        });
        within.or_else(|| weights.clone().rposition(|weight| weight > 0))
    }

    /// How many rolls have been made at this place.
    pub fn rolls(&self) -> u64 {
        self.streams.iter().fold(0, |sum, stream| sum.wrapping_add(stream.drawn))
    }

    /// Whether anything but the order of cards has been rolled for at this place.
    pub fn has_rolled_besides_shuffles(&self) -> bool {
        self.rolls() != self.streams[Stream::Shuffles as usize].drawn
    }

    pub fn position(&self) -> DicePosition {
        let [spawns, shuffles, moves, effects] = self.streams.each_ref().map(|stream| stream.drawn);
        DicePosition { seed: self.seed, place: self.place, spawns, shuffles, moves, effects }
    }
}

/// How far each stream has been drawn, which is all that a save needs.
#[derive(Debug, Default)]
pub struct DicePosition {
    seed: u64,
    place: u32,
    spawns: u64,
    shuffles: u64,
    moves: u64,
    effects: u64,
}
stored_struct!(DicePosition {
    "seed": seed, "place": place, "spawns": spawns, "shuffles": shuffles, "moves": moves, "effects": effects,
});

/// As a scenario holds it: `seed place spawns shuffles moves effects`.
impl std::fmt::Display for DicePosition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { seed, place, spawns, shuffles, moves, effects } = self;
        write!(f, "{seed} {place} {spawns} {shuffles} {moves} {effects}")
    }
}

impl DicePosition {
    /// Numbers that are left out at the end are 0, so a seed alone will do.
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers: Vec<u64> = text.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        numbers.resize(numbers.len().max(6), 0);
        let [seed, place, spawns, shuffles, moves, effects] = numbers.try_into().ok()?;
        Some(Self { seed, place: place.try_into().ok()?, spawns, shuffles, moves, effects })
    }

    pub fn place(&self) -> u32 {
        self.place
    }
}

impl From<DicePosition> for Dice {
    fn from(at: DicePosition) -> Self {
        let mut dice = Self::new(at.seed, at.place);
        for (stream, drawn) in dice.streams.iter_mut().zip([at.spawns, at.shuffles, at.moves, at.effects]) {
            stream.pcg.advance(drawn);
            stream.drawn = drawn;
        }
        dice
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every save and recording depends on these values.
    #[test]
    fn known_values() {
        let mut generator = Generator::new(1, 2, "shuffles");
        let rolls = [6, 100, 1 << 40].map(|bound| generator.below(bound));
        let mut cards = [0, 1, 2, 3, 4, 5];
        generator.shuffle(&mut cards);
        let picks = [(); 4].map(|()| generator.weighted(&[50, 0, 30, 20]).unwrap());
        assert_eq!((rolls, cards, picks), ([4, 24, 30_417_204_302], [5, 1, 2, 0, 4, 3], [2, 0, 0, 2]));
    }

    #[test]
    fn weights_are_followed() {
        let mut generator = Generator::new(7, 0, "test");
        let mut counts = [0_i32; 4];
        (0..20_000).for_each(|_| counts[generator.weighted(&[3, 0, 1, -5]).unwrap()] += 1);
        assert!((counts[0] - 15_000).abs() < 250 && counts[1] == 0 && counts[3] == 0, "{counts:?}");
        assert_eq!(generator.weighted(&[0, -1]), None);
    }

    #[test]
    fn a_position_restores_the_streams() {
        let mut dice = Dice::new(9, 3);
        dice.stream(Stream::Moves).shuffle(&mut [0; 30]);
        let mut restored = Dice::from(dice.position());
        assert_eq!(restored.stream(Stream::Moves).below(1 << 30), dice.stream(Stream::Moves).below(1 << 30));
    }
}
