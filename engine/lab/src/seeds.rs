//! Which of many independent ratings each run is played with.
//!
//! Ratings are learnt from a sample of fights, and their luck moves a win rate as far as that of a few hundred runs does.
//! So no study rests on one. The seeds are cut into blocks of a thousand, and those of a block take turns among eight
//! ratings of its own. A run's ratings follow from its seed alone, so threads and shards change no result, and other
//! seeds have other ratings.

use crate::clusters::Cluster;

/// The seeds 1 to 1,000 are the first block.
const BLOCK: u64 = 1000;
pub const RATINGS_IN_A_BLOCK: u64 = 8;
/// Counts are kept apart for this many clusters, which bounds a study's memory. Later ratings join earlier ones.
pub const CLUSTERS: u8 = 32;
/// Each rating first plays so many runs, so that a study soon has some figures from all of them.
const FIRST_RUNS: u64 = 16;

/// One of the independent ratings of a version, from 0 up. Runs that share it share its luck.
pub type RatingNumber = u64;

pub fn rating_of(seed: u64) -> RatingNumber {
    let position = seed.wrapping_sub(1);
    position / BLOCK * RATINGS_IN_A_BLOCK + position % RATINGS_IN_A_BLOCK
}

pub fn cluster_of(number: u64) -> Cluster {
    (number % u64::from(CLUSTERS)) as Cluster
}

/// The first seed of the first block that has none of these runs.
pub fn block_after(first_seed: u64, runs: u64) -> u64 {
    let last_position = first_seed.wrapping_add(runs).wrapping_sub(2);
    (last_position / BLOCK * BLOCK).wrapping_add(BLOCK + 1)
}

/// Evenly spaced seeds that are played alike.
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    /// `None` if the bot needs no ratings.
    pub rating: Option<RatingNumber>,
    pub runs: u64,
    first_seed: u64,
    stride: u64,
}

impl Batch {
    pub fn seed(self, index: u64) -> u64 {
        self.first_seed.wrapping_add(index * self.stride)
    }
}

/// Divides `runs` seeds, from `first_seed` on, into batches that share a rating.
pub fn batches(first_seed: u64, runs: u64, is_rated: bool) -> impl Iterator<Item = Batch> {
    let unrated = (!is_rated).then_some(Batch { rating: None, runs, first_seed, stride: 1 });
    let mut next_seed = first_seed;
    let mut left = if is_rated { runs } else { 0 };
    let blocks = std::iter::from_fn(move || {
        let position = next_seed.wrapping_sub(1);
        // The last block ends early, where the seeds do.
        let to_the_end = (u64::MAX - position).saturating_add(1);
        let start = next_seed;
        let runs = left.min(BLOCK - position % BLOCK).min(to_the_end);
        next_seed = next_seed.wrapping_add(runs);
        left -= runs;
        (runs > 0).then_some((start, runs))
    });
    unrated.into_iter().chain(blocks.flat_map(|(start, runs)| {
        let turns = move |[from, to]: [u64; 2]| {
            (0..RATINGS_IN_A_BLOCK).map(move |turn| {
                let first_seed = start.wrapping_add(turn + from * RATINGS_IN_A_BLOCK);
                let runs = runs.saturating_sub(turn).div_ceil(RATINGS_IN_A_BLOCK).min(to).saturating_sub(from);
                Batch { rating: Some(rating_of(first_seed)), runs, first_seed, stride: RATINGS_IN_A_BLOCK }
            })
        };
        [[0, FIRST_RUNS], [FIRST_RUNS, BLOCK]].into_iter().flat_map(turns).filter(|batch| batch.runs > 0)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_seed_is_played_once_and_with_its_own_ratings_wherever_a_series_starts() {
        for (first, runs) in [(1, 1000), (0, 3), (995, 4321), (u64::MAX - 700, 2000)] {
            let mut played = Vec::new();
            for batch in batches(first, runs, true) {
                played.extend((0..batch.runs).map(|index| (batch.seed(index), batch.rating)));
            }
            played.sort_by_key(|(seed, _)| seed.wrapping_sub(first));
            let seeds = (0..runs).map(|index| first.wrapping_add(index));
            assert!(played.into_iter().eq(seeds.map(|seed| (seed, Some(rating_of(seed))))), "from {first}");
        }
        assert_eq!([1, 8, 9, 1000, 1001, 4000, 4001].map(rating_of), [0, 7, 0, 7, 8, 31, 32]);
        assert_eq!([block_after(1, 1), block_after(1, 1000), block_after(2, 1000)], [1001, 1001, 2001]);
    }
}
