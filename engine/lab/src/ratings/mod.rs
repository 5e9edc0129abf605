//! What one learner takes things to be worth, to one party in one version of a game.
//!
//! Ratings are three values that build on each other: what the rest of a fight will cost (`fight`), how much cheaper
//! a deck makes fights (`deck`), and the chance to win the run with that deck and some health (`outlook`). They start
//! as guesses. This module knows nothing of bots, or of how `learning` improves on the guesses.

pub(crate) mod deck;
pub(crate) mod fight;
pub(crate) mod kinship;
pub(crate) mod lesson;
pub(crate) mod outlook;

pub(crate) use deck::Belongings;
use deck::{DeckValue, EntryFacts, Shared};
use fight::{FightValue, Link};
use kinship::Kinship;
use outlook::{Outlook, Standing};
use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::sim::{self, EntryNumber, Holding, StateSummary};
use roguewright_engine::{Game, Run};

/// The health of the hero for whom the guesses here are written.
pub(crate) const USUAL_HEALTH: f64 = 70.0;

// Guessed powers. That of a starting card is 0.
const UNPLAYABLE_CARD: f64 = -0.15;
const DRAFTED_CARD: f64 = 0.05;
const REPEATED_CARD: f64 = -0.015;
const UPGRADE: f64 = 0.04;
const RELIC: f64 = 0.08;
const COIN: f64 = 0.0004;
/// What every relic is granted beyond its power, for what it may do between fights.
const RELIC_BONUS: f64 = 0.03;
const PART: f64 = 0.025;
const ITEM: f64 = 0.03;

/// Where nothing has been learnt, a unit of strength is worth this in log-odds,
const GUESSED_ODDS_OF_STRENGTH: f64 = 3.0;
/// and the last and the first points of health are worth this for the whole of it.
const GUESSED_ODDS_OF_HEALTH: [f64; 2] = [2.0, 0.5];
/// The health below this share of the maximum is the last.
const HEALTHY: f64 = 0.7;
/// The guess keeps this much of its say once the outlook is learnt, to tell apart what that holds to be sure or hopeless.
const GUESS_SHARE: f64 = 0.1;

pub(crate) fn is_open_to(party: &[String], entry: &sim::Listing<'_>) -> bool {
    entry.hero.is_none_or(|hero| party.iter().any(|member| member == hero))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ratings {
    /// The scale of all guessed amounts of health: a hero's health divided by [`USUAL_HEALTH`].
    pub(crate) unit: f64,
    pub(crate) fight: FightValue,
    pub(crate) deck: DeckValue,
    pub(crate) outlook: Outlook,
}

impl Ratings {
    /// What a bot assumes of a game that it has not tried, from the start of a run of it.
    pub(crate) fn guessed(run: &Run, links: Vec<Link>) -> Self {
        let start = run.visible().summary();
        let unit = (start.max_health.max(1) / start.heroes.max(1)).max(1) as f64 / USUAL_HEALTH;
        let listings = || sim::listings(run.game());
        let mut facts: Vec<_> = listings()
            .map(|entry| EntryFacts {
                base: entry.number,
                is_card: entry.path.section() == Some(Section::Cards) && !entry.is_part,
                is_offered: entry.has_rarity
                    && !entry.is_part
                    && entry.path.keys().len() == 2
                    && entry.path.section() != Some(Section::Items),
                ..EntryFacts::default()
            })
            .collect();
        for (card, upgrade) in listings().filter_map(|card| Some((card.number, card.upgrade?))) {
            facts[upgrade.index()].base = facts[card.index()].base;
        }
        run.visible().holdings(|holding| {
            if let Holding::Card(entry) | Holding::Relic(entry) = holding {
                let base = facts[entry.index()].base;
                facts[base.index()].is_starting = true;
            }
        });
        let mut deck = DeckValue::new(facts);
        for entry in listings() {
            deck.weights[DeckValue::own(entry.number)] = match entry.path.section() {
                Some(Section::Cards) if entry.is_unplayable && deck.base(entry.number) == entry.number => {
                    UNPLAYABLE_CARD
                }
                Some(Section::Resources) => COIN,
                _ => 0.0,
            };
        }
        let guesses = [
            (Shared::Drafted, DRAFTED_CARD),
            (Shared::Repeated, REPEATED_CARD),
            (Shared::Upgraded, UPGRADE),
            (Shared::Relic, RELIC),
        ];
        for (shared, guess) in guesses {
            let column = deck.shared(shared);
            deck.weights[column] = guess;
        }
        Self { unit, fight: FightValue::guessed(unit, deck.facts.len(), links), deck, outlook: Outlook::default() }
    }

    /// Whether ratings are learnt in this game. Without encounters they are guessed, and so have no luck.
    pub(crate) fn are_learnt_in(game: &Game) -> bool {
        game.entries(Section::Encounters.id()).next().is_some()
    }

    /// Takes over the ratings of another version of the game, for the entries that `here` finds in this one.
    pub(crate) fn take(&mut self, other: &Self, here: impl Fn(EntryNumber) -> Option<EntryNumber> + Copy) {
        self.unit = other.unit;
        self.fight.take(&other.fight, here);
        self.deck.take(&other.deck, here);
        self.outlook = other.outlook.renumbered(here);
    }

    pub(crate) fn has_seen_offers(&self) -> bool {
        self.deck.facts.iter().any(|facts| facts.offer_rate > 0.0)
    }

    /// The pairs that have been found to be more than their halves, and those that the document suggests.
    pub(crate) fn pairs_to_watch(&self) -> impl Iterator<Item = [EntryNumber; 2]> {
        let is_offered = |entry: EntryNumber| self.deck.facts[entry.index()].is_offered;
        let kin = Kinship::new(self.fight.links(), is_offered).pairs();
        self.deck.pairs.iter().map(|pair| pair.members).chain(kin)
    }

    /// The power of all the belongings, with what is still to come of them, plus the logarithm of the maximum health.
    pub(crate) fn strength(&self, held: &Belongings, max_health: i64, floor: u32) -> f64 {
        let relics = held.relic_count() as f64;
        let extras = RELIC_BONUS * relics + PART * held.parts as f64 + ITEM * held.items as f64;
        let prospects = self.deck.prospects(held, self.outlook.floors_after(floor));
        self.deck.power(held) + prospects + extras + libm::log(max_health.max(1) as f64)
    }

    pub(crate) fn standing(&self, now: &StateSummary, held: &Belongings) -> Standing {
        let health = now.health as f64 / now.max_health.max(1) as f64;
        Standing { floor: now.floor, health, strength: self.strength(held, now.max_health, now.floor) }
    }

    /// How well a run stands, in log-odds of winning it, up to a constant.
    pub(crate) fn worth(&self, standing: Standing) -> f64 {
        self.worth_with(standing, self.outlook.odds(standing))
    }

    /// The same, where the learnt log-odds are given.
    pub(crate) fn worth_with(&self, Standing { health, strength, .. }: Standing, learnt: Option<f64>) -> f64 {
        let [last, first] = GUESSED_ODDS_OF_HEALTH;
        let guess = GUESSED_ODDS_OF_STRENGTH * strength + first * health + (last - first) * health.min(HEALTHY);
        learnt.map_or(guess, |odds| odds + GUESS_SHARE * guess)
    }
}
