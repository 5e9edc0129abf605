//! Learning a party's [`Ratings`] by self-play.
//!
//! A learner works in rounds, and in each its bot plays by what the rounds before have learnt. It plays some whole runs
//! (`samples`), and fights their fights again with random cards and relics added (`trials`). From all the fights come
//! the value of a moment in one (`fight_value`) and the power of a deck (`deck_value`), and from the runs the chance to
//! win (`backup`). It stops once two halves of what it has seen, each fitted alone, agree on the cards.
//!
//! Work is counted in inputs and never in time. Floats meet only the basic operations and `libm`, in a fixed order, so
//! ratings are the same on every machine. This module knows nothing of versions or studies.

mod backup;
mod deck_value;
mod fight_value;
mod merits;
mod pairs;
mod records;
mod regression;
mod samples;
mod trials;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::ratings::kinship::Kinship;
use records::FightRecord;
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::sim::{self, EntryNumber, Holding, SimState};
use roguewright_engine::{Game, Run, Setup};
use samples::SampleRun;
use trials::{GiftPool, TRIALS};

use crate::error::LabError;
use crate::ratings::deck::DeckValue;
use crate::ratings::{Ratings, is_open_to};
use crate::statistics::correlation;
use crate::workers::WorkerPool;

/// The work of each round, in inputs for each card and relic that the party can have.
const ROUNDS: [u64; 5] = [60, 140, 220, 230, 230];
/// After this many rounds, a learner stops if its two halves agree.
const FEWEST_ROUNDS: usize = 3;
/// They agree if their powers of the cards and relics have this correlation.
const AGREEMENT: f64 = 0.8;
/// A party with fewer cards and relics is given the work for this many.
const FEWEST_ENTRIES: u64 = 18;
/// The share of a round's work that goes into whole runs, and the most that does, as in [`ROUNDS`].
const SAMPLE_SHARE: f64 = 0.35;
const MOST_SAMPLED_ENTRIES: u64 = 300;
/// The runs that are played first, to see how much work one is.
const FIRST_RUNS: usize = 2;
const MOST_RUNS: usize = 2000;
/// So many runs of a round keep copies of their fights for trials.
const RUNS_FOR_TRIALS: usize = 40;
/// The sample runs' seeds are far from those of any study, so that the bots have not seen the runs that they are judged
/// by.
const FIRST_SEED: u64 = 1 << 62;

/// Which entries' ratings may change.
pub enum Freedom {
    All,
    /// Only these are rated afresh. An upgrade is listed beside its card.
    Only(BTreeSet<EntryNumber>),
}

impl Freedom {
    fn frees(&self, owners: [Option<EntryNumber>; 2]) -> bool {
        match self {
            Self::All => true,
            Self::Only(free) => owners.iter().flatten().any(|owner| free.contains(owner)),
        }
    }

    /// A column's guess, its deviation and its start as they are or, if it may not change, held at its start.
    fn prior(&self, owners: [Option<EntryNumber>; 2], free @ [_, deviation, start]: [f64; 3]) -> [f64; 3] {
        if self.frees(owners) { free } else { [start, deviation * 1e-4, start] }
    }
}

/// What one round has played.
struct Round {
    samples: Vec<SampleRun>,
    trials: Vec<Vec<FightRecord>>,
}

pub(crate) struct Learner<'a> {
    pub game: &'a Game,
    /// What is played. Its seed is not used.
    pub setup: &'a Setup,
    /// What is assumed where the play shows nothing.
    pub guess: &'a Ratings,
    /// Learners with different dice are independent.
    pub dice: u64,
    pub workers: &'a WorkerPool<'a>,
}

impl Learner<'_> {
    pub async fn learn(&self) -> Result<Ratings, LabError> {
        let entries = self.on_offer().count() as u64;
        let mut ratings = Arc::new(self.guess.clone());
        let (mut rounds, mut suspects) = (Vec::new(), self.kinship().pairs());
        // Nothing is known yet, so the closest kin are all tried about as often.
        suspects.truncate(2 * pairs::most_suspects(entries as usize));
        suspects.extend(suspects.clone().into_iter().rev());
        for (number, work) in ROUNDS.into_iter().enumerate() {
            rounds.push(self.play(&ratings, number, [work, entries], suspects, &Freedom::All).await?);
            // The first round's bot only guessed, and later ones play another game.
            let recent = &rounds[usize::from(number >= 2)..];
            suspects = self.fit(Arc::make_mut(&mut ratings), recent, &Freedom::All).await;
            if (FEWEST_ROUNDS..ROUNDS.len()).contains(&(number + 1)) && self.agreement(&ratings, recent) >= AGREEMENT {
                break;
            }
        }
        Ok(Arc::unwrap_or_clone(ratings))
    }

    /// Rates some entries afresh, and keeps the opinion of all the others.
    pub async fn revise(&self, ratings: Ratings, changed: BTreeSet<EntryNumber>) -> Result<Ratings, LabError> {
        /// Each changed entry gets the work of this many in a whole learning, since it is not among many others.
        const CARE: u64 = 6;
        let entries = (CARE * changed.len() as u64).min(self.on_offer().count() as u64);
        let (mut ratings, freedom) = (Arc::new(ratings), Freedom::Only(changed));
        let (mut rounds, mut suspects) = (Vec::new(), Vec::new());
        for (number, work) in ROUNDS.into_iter().enumerate().skip(1).take(2) {
            rounds.push(self.play(&ratings, number, [work, entries], suspects, &freedom).await?);
            suspects = self.fit(Arc::make_mut(&mut ratings), &rounds, &freedom).await;
        }
        Ok(Arc::unwrap_or_clone(ratings))
    }

    fn kinship(&self) -> Kinship {
        let offered: BTreeSet<_> = self.on_offer().map(|entry| entry.number).collect();
        Kinship::new(self.guess.fight.links(), |entry| offered.contains(&entry))
    }

    /// The cards and relics that pools may offer to the party.
    fn on_offer(&self) -> impl Iterator<Item = sim::Listing<'_>> {
        self.rated().filter(|entry| entry.has_rarity)
    }

    fn rated(&self) -> impl Iterator<Item = sim::Listing<'_>> {
        sim::listings(self.game).filter(|entry| {
            matches!(entry.path.section(), Some(Section::Cards | Section::Relics | Section::Weapons))
                && entry.path.keys().len() == 2
                && !entry.is_part
                && is_open_to(&self.setup.party, entry)
        })
    }

    /// Plays one round, with so much work for each of so many entries.
    async fn play(
        &self,
        ratings: &Arc<Ratings>,
        number: usize,
        [work, entries]: [u64; 2],
        suspects: Vec<[EntryNumber; 2]>,
        freedom: &Freedom,
    ) -> Result<Round, LabError> {
        let first_seed = FIRST_SEED + Generator::new(self.dice, number as u32, "samples").below(FIRST_SEED);
        let sample = async |index: usize| {
            let mut setup = self.setup.clone();
            setup.seed = first_seed + index as u64;
            let run = Run::new(self.game, &setup)?;
            Ok(samples::play(run, ratings, setup.seed, index < RUNS_FOR_TRIALS, self.workers).await)
        };
        let mut samples = self.workers.map(FIRST_RUNS, sample).await?;
        let has_offers = samples.iter().any(|sample| !sample.prizes.is_empty());
        let entries = if has_offers { entries.max(FEWEST_ENTRIES) } else { work_for_one_deck(&samples) };
        let share = if has_offers { SAMPLE_SHARE } else { 1.0 };
        let for_runs = share * (work * entries.min(MOST_SAMPLED_ENTRIES)) as f64;
        let each = samples.iter().map(|sample| sample.steps).sum::<u64>() / FIRST_RUNS as u64 + 1;
        let more = (for_runs as usize / each as usize).min(MOST_RUNS).saturating_sub(FIRST_RUNS);
        samples.extend(self.workers.map(more, async |index| sample(FIRST_RUNS + index).await).await?);

        let pool = GiftPool { is_first_round: number == 0, ..self.gift_pool(&samples, suspects, freedom) };
        let for_trials = if pool.is_empty() || !has_offers { 0.0 } else { (1.0 - share) * (work * entries) as f64 };
        let chosen = choose_fights(&samples, for_trials);
        let rematches = async |index: usize| {
            let mut dice = Generator::new(first_seed, index as u32, "trials");
            Ok(trials::rematches(chosen[index], &pool, ratings, &mut dice))
        };
        let trials = self.workers.map(chosen.len(), rematches).await?;
        samples.iter_mut().flat_map(|sample| &mut sample.fights).for_each(|(_, start)| *start = None);
        Ok(Round { samples, trials })
    }

    fn gift_pool(&self, samples: &[SampleRun], pairs: Vec<[EntryNumber; 2]>, freedom: &Freedom) -> GiftPool {
        let offered = samples.iter().flat_map(|sample| &sample.prizes).map(|(prize, _)| prize.entry);
        let offered: BTreeSet<_> = offered.collect();
        // An entry with a rarity may be offered, although no sample run happened to see it.
        let is_had = |entry: &sim::Listing<'_>| {
            let facts = self.guess.deck.facts[entry.number.index()];
            entry.has_rarity || offered.contains(&entry.number) || facts.is_starting && facts.is_card
        };
        let entries: Vec<_> = self.rated().filter(is_had).collect();
        let is_changed = |entry: &&sim::Listing<'_>| matches!(freedom, Freedom::Only(it) if it.contains(&entry.number));
        let changed: Vec<_> = entries.iter().filter(is_changed).collect();
        // What has changed makes up about a fifth of the gifts.
        let more = changed.iter().copied().cycle().take(entries.len() / 4);
        let mut pool = GiftPool { pairs, ..GiftPool::default() };
        for entry in entries.iter().chain(more) {
            match entry.path.section() {
                Some(Section::Cards) => pool.cards.push((entry.number, entry.upgrade)),
                _ => pool.relics.push(entry.number),
            }
        }
        pool
    }

    /// Fits the ratings to some rounds. Returns the pairs that should be tried more often.
    async fn fit(&self, ratings: &mut Ratings, rounds: &[Round], freedom: &Freedom) -> Vec<[EntryNumber; 2]> {
        let fights = fights_of(rounds);
        if fights.is_empty() {
            return Vec::new();
        }
        let samples: Vec<_> = rounds.iter().flat_map(|round| &round.samples).collect();
        let prizes = || samples.iter().flat_map(|sample| &sample.prizes);
        let floors = samples.iter().map(|sample| sample.legs.len()).sum::<usize>().max(1);
        let mut offers = BTreeMap::<EntryNumber, (f64, u32)>::new();
        for &(prize, floor) in prizes() {
            let (count, first_floor) = offers.entry(ratings.deck.base(prize.entry)).or_insert((0.0, floor));
            (*count, *first_floor) = (*count + 1.0, floor.min(*first_floor));
        }
        for (entry, (count, first_floor)) in offers.into_iter().filter(|(entry, _)| freedom.frees([Some(*entry), None]))
        {
            let facts = &mut ratings.deck.facts[entry.index()];
            (facts.offer_rate, facts.first_floor) = (count / floors as f64, first_floor);
        }

        let records: Vec<_> = fights.iter().copied().flatten().collect();
        fight_value::fit(ratings, self.guess, &records, freedom);
        self.workers.end_slice().await;
        if prizes().next().is_none() {
            return Vec::new();
        }
        let suspects = deck_value::fit(ratings, self.guess, &fights, freedom, &self.kinship());
        self.workers.end_slice().await;
        if let Freedom::All = freedom {
            let holdings: BTreeMap<_, _> = self.rated().map(|entry| (entry.number, holding(&entry))).collect();
            let good =
                |(prize, _): &(sim::Prize, u32)| Some((*holdings.get(&prize.entry)?, prize.price?.0, prize.price?.1));
            deck_value::fit_currencies(&mut ratings.deck, prizes().filter_map(good));
            ratings.outlook = backup::outlook(ratings, &samples);
        }
        suspects
    }

    /// The correlation between the powers that each half of the fights gives to the cards and relics on offer.
    fn agreement(&self, ratings: &Ratings, rounds: &[Round]) -> f64 {
        let fights = fights_of(rounds);
        let offered: Vec<_> = self.on_offer().map(|entry| DeckValue::own(entry.number)).collect();
        if offered.len() < 3 || rounds.iter().all(|round| round.trials.len() < 2) {
            // With nothing to compare, all the rounds are played.
            return 0.0;
        }
        let [one, other] = [0, 1].map(|half| {
            let mut alone = Ratings { deck: self.guess.deck.clone(), ..ratings.clone() };
            let own: Vec<_> = fights.iter().copied().skip(half).step_by(2).collect();
            deck_value::fit(&mut alone, self.guess, &own, &Freedom::All, &Kinship::default());
            offered.iter().map(|column| alone.deck.weights[*column]).collect::<Vec<_>>()
        });
        correlation(&one, &other)
    }
}

fn holding(entry: &sim::Listing<'_>) -> Holding {
    if entry.path.section() == Some(Section::Cards) {
        Holding::Card(entry.number)
    } else {
        Holding::Relic(entry.number)
    }
}

/// Where nothing is offered, all the work goes into how to fight. It is that for so many entries: the more weights the
/// fights have, the more.
fn work_for_one_deck(samples: &[SampleRun]) -> u64 {
    const MOST: u64 = 140;
    let turns = samples.iter().flat_map(|sample| &sample.fights).flat_map(|(record, _)| record.turns.iter());
    let columns = turns.flatten().map(|(column, _)| column).collect::<BTreeSet<_>>().len() as u64;
    (columns * columns / 23).clamp(FEWEST_ENTRIES / 2, MOST)
}

/// The trials of each fight, and each fight of a sample run alone.
fn fights_of(rounds: &[Round]) -> Vec<&[FightRecord]> {
    let sampled = rounds.iter().flat_map(|round| &round.samples).flat_map(|sample| &sample.fights);
    let trials = rounds.iter().flat_map(|round| &round.trials).map(Vec::as_slice);
    sampled.map(|(record, _)| std::slice::from_ref(record)).chain(trials).collect()
}

/// Fights for about this much work in trials. The dearer an encounter is, the more often it is among them.
fn choose_fights(samples: &[SampleRun], work: f64) -> Vec<&SimState> {
    /// About so many inputs are made in a turn.
    const INPUTS_PER_TURN: f64 = 4.0;
    let all = || samples.iter().flat_map(|sample| &sample.fights);
    let usual = fight_value::usual_costs(all().map(|(record, _)| record));
    let kept = || all().filter_map(|(record, start)| Some((record, start.as_ref()?)));
    let weight = |record: &FightRecord| usual[&record.encounter].sqrt();
    let turns: f64 = kept().map(|(record, _)| weight(record) * (1 + record.costs.len()) as f64).sum();
    let scale = work / (TRIALS as f64 * INPUTS_PER_TURN * turns);
    let (mut chosen, mut due) = (Vec::new(), 0.5);
    for (record, start) in kept() {
        due += scale * weight(record);
        chosen.extend(std::iter::repeat_n(start, due as usize));
        due = due.fract();
    }
    chosen
}
