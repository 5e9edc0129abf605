//! The value of a moment in a fight: the health that the rest of the fight will cost.
//!
//! It is a weighted sum of the fight's features. Each weight has a part that holds for any entry and a part of the
//! entry's own, so what is seldom seen is judged like others of its kind. A status also has a weight for each card or
//! relic that names it, which is how a set-up card is worth more beside the card that pays it off.

use roguewright_engine::internal::sim::{Aspect, EntryNumber, Feature, Holder, StateSummary, VisibleState};
use smallvec::SmallVec;

use super::Belongings;

const ASPECTS: usize = Aspect::SpentCard as usize + 1;
/// An enemy's first moves each have a weight.
const MOVES: usize = 8;
/// The weights of one entry. Each kind of feature has two: as such, and for each unit of [`FightFrame::remaining`].
const WIDTH: usize = 2 * 3 * ASPECTS + MOVES;
/// Whatever statuses an enemy has, they remain this share of the threat that they were. Otherwise killing one could
/// seem a loss.
const LEAST_THREAT: f64 = 0.1;
/// Chance may have made an enemy seem harmless, but hurting them is always worth this for each point.
const LEAST_FOR_DAMAGE: f64 = 0.1;
/// After this many rounds damage is worth more with each round, so that no mistaken weight makes a bot wait for ever.
const PATIENT_ROUNDS: u32 = 12;

/// A card or a relic, and an entry that it names, such as a status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub holding: EntryNumber,
    pub named: EntryNumber,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FightValue {
    /// In order.
    links: Vec<Link>,
    entries: usize,
    /// The weights for any entry, then those of each entry, then two for each link: on the heroes' side, and on enemies.
    pub weights: Vec<f64>,
}

/// What holds for all the moments that one choice is between.
#[derive(Clone, Debug, Default)]
pub struct FightFrame {
    /// How much of the fight is left, from 0 up. What lasts is worth more in a long one.
    remaining: f64,
    least_for_damage: f64,
    /// The links of what the heroes hold, each with its first column.
    links: SmallVec<[(EntryNumber, usize); 16]>,
    /// What those add up to for each entry that they name, on the heroes' side and on enemies.
    linked: SmallVec<[(EntryNumber, [f64; 2]); 8]>,
}

impl FightFrame {
    pub fn move_to(&mut self, now: &StateSummary, round: u32) {
        /// The enemies' health, as a multiple of the heroes', in a fight that counts as 1 long, and the most that one counts as.
        const USUAL_FIGHT: f64 = 1.67;
        const LONGEST: f64 = 2.0;
        self.remaining = (now.enemy_health.max(0) as f64 / now.max_health.max(1) as f64 / USUAL_FIGHT).min(LONGEST);
        self.least_for_damage = LEAST_FOR_DAMAGE * (1.0 + 0.5 * f64::from(round.saturating_sub(PATIENT_ROUNDS)));
    }

    fn link_columns(&self, feature: Feature) -> impl Iterator<Item = usize> {
        let side = usize::from(feature.holder == Holder::Enemy);
        self.links.iter().filter(move |(named, _)| *named == feature.entry).map(move |(_, column)| column + side)
    }
}

fn slot(holder: Holder, aspect: Aspect) -> usize {
    2 * (holder as usize * ASPECTS + aspect as usize)
}

fn intent_slot(feature: Feature) -> Option<usize> {
    (feature.amount as usize <= MOVES).then(|| WIDTH - feature.amount as usize)
}

fn table(entry: EntryNumber) -> usize {
    (entry.index() + 1) * WIDTH
}

/// Stacks beyond the first few count for less and less, so that a rare great pile does not seem priceless.
fn measure(amount: i64) -> f64 {
    const KNEE: f64 = 8.0;
    let size = amount.abs() as f64;
    if size <= KNEE { amount as f64 } else { (2.0 * (KNEE * size).sqrt() - KNEE).copysign(amount as f64) }
}

/// Health in the lower half of its maximum, and in the upper. Many enemies change their ways between the two.
fn halves(health: i64, max_health: i64) -> [f64; 2] {
    let lower = health.min(max_health / 2);
    [lower as f64, (health - lower) as f64]
}

impl FightValue {
    pub fn guessed(unit: f64, entries: usize, mut links: Vec<Link>) -> Self {
        use {Aspect::*, Holder::*};
        links.sort_unstable();
        links.dedup();
        let mut weights = vec![0.0; (entries + 1) * WIDTH + 2 * links.len()];
        for (holder, aspect, flat, by_remaining) in [
            (Hero, StatusFromHeroes, -1.0, -0.8),
            (Hero, StatusFromEnemies, 0.4, 0.0),
            (Hero, Pending, -2.0, -0.5),
            (Hero, Stock, -0.5, 0.0),
            (Hero, Shield, -0.5, 0.0),
            (Hero, Fuel, -0.5, 0.0),
            (Hero, Hand, -0.5, 0.0),
            (Ally, Presence, -3.0, 0.0),
            (Ally, StatusFromHeroes, -0.8, 0.0),
            (Enemy, Presence, 4.0, 0.0),
            (Enemy, StatusFromHeroes, -0.8, 0.0),
            (Enemy, StatusFromEnemies, 0.4, 0.0),
            (Enemy, Pending, 1.0, 0.0),
        ] {
            weights[slot(holder, aspect)] = unit * flat;
            weights[slot(holder, aspect) + 1] = unit * by_remaining;
        }
        weights[slot(Ally, Health)..][..2].fill(-0.3);
        weights[slot(Enemy, Health)..][..2].fill(0.5);
        weights[slot(Enemy, Shield)] = 0.3;
        Self { links, entries, weights }
    }

    pub fn links(&self) -> &[Link] {
        &self.links
    }

    fn first_link(&self) -> usize {
        (self.entries + 1) * WIDTH
    }

    /// The entries whose own weight a column is. It has none if it holds for any entry.
    pub fn owners(&self, column: usize) -> [Option<EntryNumber>; 2] {
        match column.checked_sub(self.first_link()).map(|place| self.links[place / 2]) {
            Some(link) => [Some(link.holding), Some(link.named)],
            None => [(column / WIDTH).checked_sub(1).map(|index| EntryNumber(index as u32)), None],
        }
    }

    /// How far the truth may well be from the guess at this column.
    pub fn prior_deviation(&self, column: usize, unit: f64) -> f64 {
        let is = |aspect: Aspect| column % WIDTH / 2 % ASPECTS == aspect as usize;
        let is_general = column < WIDTH;
        if column >= self.first_link() {
            0.3 * unit
        } else if column % WIDTH >= WIDTH - MOVES || is(Aspect::Presence) {
            3.0 * unit
        } else if is(Aspect::Health) {
            // Health is weighed against health, whatever the unit.
            0.15
        } else if is(Aspect::MadeCard) || is(Aspect::SpentCard) {
            0.5 * unit
        } else if is_general {
            0.3 * unit
        } else {
            unit
        }
    }

    /// The frame of a fight that the heroes come to with these belongings.
    pub fn frame(&self, held: &Belongings) -> FightFrame {
        let mut frame = FightFrame::default();
        for holding in held.kinds() {
            let first = self.links.partition_point(|link| link.holding < holding);
            let own = (first..).zip(&self.links[first..]).take_while(|(_, link)| link.holding == holding);
            frame.links.extend(own.map(|(place, link)| (link.named, self.first_link() + 2 * place)));
        }
        frame.links.sort_unstable();
        for links in frame.links.chunk_by(|one, next| one.0 == next.0) {
            let sum = |side: usize| links.iter().map(|(_, column)| self.weights[column + side]).sum();
            frame.linked.push((links[0].0, [sum(0), sum(1)]));
        }
        frame
    }

    /// The columns that a moment fills, and with what. A column may come more than once. The weighted sum of these is
    /// [`Self::cost`], but for that one's bounds.
    pub fn columns(visible: VisibleState<'_>, frame: &FightFrame, mut fill: impl FnMut(usize, f64)) {
        let mut max_health = 0;
        visible.features(|feature| {
            let [first, second] = match (feature.holder, feature.aspect) {
                (_, Aspect::MaxHealth) => return max_health = feature.amount,
                // The heroes' own health is what everything else is measured in.
                (Holder::Hero, Aspect::Health) => return,
                (_, Aspect::Health) => halves(feature.amount, max_health),
                (_, Aspect::Intent) => {
                    return intent_slot(feature).into_iter().for_each(|it| fill(table(feature.entry) + it, 1.0));
                }
                _ => [1.0, frame.remaining].map(|factor| factor * measure(feature.amount)),
            };
            let general = slot(feature.holder, feature.aspect);
            for column in [general, table(feature.entry) + general] {
                fill(column, first);
                fill(column + 1, second);
            }
            frame.link_columns(feature).for_each(|column| fill(column, second));
        });
    }

    #[inline]
    fn weights_of(&self, feature: Feature) -> [f64; 2] {
        let general = slot(feature.holder, feature.aspect);
        let own = table(feature.entry) + general;
        [self.weights[general] + self.weights[own], self.weights[general + 1] + self.weights[own + 1]]
    }

    /// What an enemy's health will cost the heroes.
    #[inline]
    pub fn cost_of_health(&self, health: Feature, max_health: i64, frame: &FightFrame) -> f64 {
        let [lower, upper] = self.weights_of(health).map(|weight| weight.max(frame.least_for_damage));
        let amounts = halves(health.amount, max_health);
        lower * amounts[0] + upper * amounts[1]
    }

    /// The health that the rest of the fight will cost, from the start of a turn.
    pub fn cost(&self, visible: VisibleState<'_>, frame: &FightFrame) -> f64 {
        // `body` is what the present enemy's presence and health cost, and `burden` what their other features do.
        let (mut total, mut body, mut burden, mut max_health) = (0.0, 0.0_f64, 0.0_f64, 0);
        let close = |body: f64, burden: f64| body + burden.max((LEAST_THREAT - 1.0) * body);
        visible.features(
            #[inline(always)]
            |feature| {
                let weighed = || {
                    let [flat, by_remaining] = self.weights_of(feature);
                    let linked = frame.linked.iter().find(|(named, _)| *named == feature.entry);
                    let linked = linked.map_or(0.0, |(_, sides)| sides[usize::from(feature.holder == Holder::Enemy)]);
                    measure(feature.amount) * (flat + frame.remaining * (by_remaining + linked))
                };
                let intent = || intent_slot(feature).map_or(0.0, |slot| self.weights[table(feature.entry) + slot]);
                match (feature.holder, feature.aspect) {
                    (_, Aspect::MaxHealth) => max_health = feature.amount,
                    (Holder::Hero, Aspect::Health) => {}
                    (Holder::Enemy, Aspect::Presence) => {
                        total += close(body, burden);
                        (body, burden) = (weighed().max(0.0), 0.0);
                    }
                    (Holder::Enemy, Aspect::Health) => body += self.cost_of_health(feature, max_health, frame),
                    (Holder::Enemy, Aspect::Intent) => burden += intent(),
                    (Holder::Enemy, _) => burden += weighed(),
                    (_, Aspect::Health) => {
                        let (weights, amounts) = (self.weights_of(feature), halves(feature.amount, max_health));
                        total += weights[0] * amounts[0] + weights[1] * amounts[1];
                    }
                    (_, Aspect::Intent) => total += intent(),
                    _ => total += weighed(),
                }
            },
        );
        total + close(body, burden)
    }

    /// Takes over another game's weights, for the entries that `here` finds in this one.
    pub fn take(&mut self, other: &Self, here: impl Fn(EntryNumber) -> Option<EntryNumber>) {
        self.weights[..WIDTH].copy_from_slice(&other.weights[..WIDTH]);
        for theirs in (0..other.entries as u32).map(EntryNumber) {
            if let Some(own) = here(theirs) {
                self.weights[table(own)..][..WIDTH].copy_from_slice(&other.weights[table(theirs)..][..WIDTH]);
            }
        }
        for (link, weights) in other.links.iter().zip(other.weights[other.first_link()..].chunks(2)) {
            let own = here(link.holding).zip(here(link.named)).map(|(holding, named)| Link { holding, named });
            if let Some(place) = own.and_then(|own| self.links.binary_search(&own).ok()) {
                let column = self.first_link() + 2 * place;
                self.weights[column..][..2].copy_from_slice(weights);
            }
        }
    }
}
