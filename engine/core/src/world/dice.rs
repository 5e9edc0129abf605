//! Seeded randomness. The range, shuffle and weighted pick are ours, so no dependency can change them.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;
use xxhash_rust::xxh3::xxh3_64;

use super::{key_of, stored_struct};

/// A deterministic generator.
#[derive(Clone, Debug)]
pub struct Generator {
    pcg: Pcg32,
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
        let weights = weights.iter().map(|weight| (*weight).clamp(0, i64::from(u32::MAX)) as u64);
        let mut roll = self.below(weights.clone().sum());
        weights.into_iter().position(|weight| roll.checked_sub(weight).map(|rest| roll = rest).is_none())
    }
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
#[derive(Clone, Debug)]
pub struct Dice {
    seed: u64,
    place: u32,
    streams: [Generator; 4],
}

impl Dice {
    pub fn new(seed: u64, place: u32) -> Self {
        let stream = |stream: Stream| Generator::new(seed, place, STREAM_NAMES[stream as usize]);
        let streams =
            [stream(Stream::Spawns), stream(Stream::Shuffles), stream(Stream::Moves), stream(Stream::Effects)];
        Self { seed, place, streams }
    }

    pub fn move_to(&mut self, place: u32) {
        if place != self.place {
            *self = Self::new(self.seed, place);
        }
    }

    pub fn reseed(&mut self, seed: u64) {
        *self = Self::new(seed, self.place);
    }

    pub fn stream(&mut self, stream: Stream) -> &mut Generator {
        &mut self.streams[stream as usize]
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
stored_struct!(DicePosition { seed, place, spawns, shuffles, moves, effects });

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
