//! Finding what things are worth, by leaving to chance who gets them.
//!
//! An experiment is a run with some hundred lots: for each starting card, for each offer of something that the heroes
//! lack, for some things that could have been offered, for upgrades, and for the options of events. Each lot is drawn independently of all that came before, so the
//! runs in which it fell one way and the other differ in nothing else, however late it came.
//!
//! A lot's outcome is how the run ended, less what was to be expected just before the lot, and less what the luck of
//! later lots was expected to add. Those terms are the same on average on both sides, so
//! they take out noise and add no bias, however wrong the expectations are (control variates).

use std::collections::BTreeSet;

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::sim::{EntryNumber, Holding, Prize, StateSummary, Tweak};
use roguewright_engine::{EntityId, Input, Outcome, Recording, Run};

use super::counts::{PARTS, Stratum, Subject};
use super::{Catalogue, Counts, ReplayPoint};
use crate::bots::is_undo_or_drop;
use crate::clusters::Subtotal;
use crate::count_map::Join;
use crate::ratings::outlook::chance_of;
use crate::ratings::{Belongings, Ratings};
use crate::summary::Measure;

// The chances of lots, in percent. They are such that decks stay like those of a player.
/// What the bot would take.
const WANTED: u32 = 70;
/// All the other lots of a floor together. Many small chances tell more than a few great ones.
const UNWANTED: u32 = 84;
/// A floor is taken to offer this many things that the bot does not want.
const UNWANTED_OFFERS: usize = 2;
const STARTING_CARD_KEPT: u32 = 80;
const UPGRADED: u32 = 16;
/// A floor with offers has lots for so many more cards, and relics, that could have been offered there.
const EXTRAS: [usize; 2] = [4, 1];
/// So many of the relics and weapons that lie in rooms are given as a run starts, on average.
const WARES_GIVEN: usize = 2;
/// The chance to win was learnt from the runs of earlier, weaker ratings. So heroes count as this much stronger.
const PROGRESS: f64 = 0.25;

/// What stays the same in all experiments with one party and its ratings.
pub(super) struct Design<'a> {
    pub catalogue: &'a Catalogue,
    pub ratings: &'a Ratings,
    pub measure: Measure,
    /// The pairs that are worth watching, in both orders, sorted.
    pairs: Vec<[EntryNumber; 2]>,
    /// The cards, and the relics, that are offered whatever the heroes have, from the one that is offered least.
    extras: [Vec<EntryNumber>; 2],
    /// The relics and weapons that pools lay on the floors of rooms.
    wares: Vec<EntryNumber>,
}

impl<'a> Design<'a> {
    pub fn new(catalogue: &'a Catalogue, ratings: &'a Ratings, measure: Measure) -> Self {
        let mut pairs: Vec<_> =
            ratings.pairs_to_watch().flat_map(|[one, other]| [[one, other], [other, one]]).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let facts = |entry: &EntryNumber| ratings.deck.facts[entry.index()];
        let extras = [Section::Cards, Section::Relics].map(|section| {
            let entries = catalogue.section(section).filter(|entry| entry.is_giftable() && !entry.is_conditional);
            let mut extras: Vec<_> = entries.map(|entry| entry.base).filter(|it| facts(it).offer_rate > 0.0).collect();
            extras.sort_by(|one, other| facts(one).offer_rate.total_cmp(&facts(other).offer_rate));
            extras
        });
        let wares = catalogue
            .entries()
            .filter(|entry| entry.lies_in_rooms && entry.is_giftable())
            .map(|entry| entry.base)
            .collect();
        Self { catalogue, ratings, measure, pairs, extras, wares }
    }

    /// How many lots each floor has for extra cards, and for extra relics. A game with little to offer has fewer.
    fn extra_lots(&self) -> [usize; 2] {
        [0, 1].map(|kind| EXTRAS[kind].min(self.extras[kind].len() / 8))
    }

    fn chance_if_unwanted(&self) -> u32 {
        UNWANTED / (UNWANTED_OFFERS + self.extra_lots().iter().sum::<usize>()) as u32
    }

    /// The chance that the heroes would have to win with these belongings. `None` where that is not learnt or not asked.
    fn chance(&self, run: &Run, held: &Belongings) -> Option<f64> {
        let mut standing = self.ratings.standing(&run.visible().summary(), held);
        standing.strength += PROGRESS;
        self.ratings.outlook.odds(standing).filter(|_| self.measure == Measure::WinRate).map(chance_of)
    }

    fn holding(&self, entry: EntryNumber) -> Holding {
        if self.catalogue[entry].section() == Some(Section::Cards) {
            Holding::Card(entry)
        } else {
            Holding::Relic(entry)
        }
    }
}

struct Lot {
    subject: Subject,
    stratum: Stratum,
    is_given: bool,
    /// The chance to win just before it, less all the luck up to and with this lot.
    expected: f64,
    /// What the ratings take it to add to that chance.
    forecast: f64,
    moment: ReplayPoint,
}

pub(super) struct Experiment<'a> {
    design: &'a Design<'a>,
    dice: Generator,
    lots: Vec<Lot>,
    /// By how much luck has been expected to raise the chance to win, so far.
    luck: f64,
    has_begun: bool,
    floor: u32,
    /// The offers of this floor that have been looked at, by group and entry, and those of them that may not be taken.
    seen: BTreeSet<(u32, EntryNumber)>,
    barred: BTreeSet<(u32, EntryNumber)>,
    pages: BTreeSet<u32>,
}

/// A run, where it is, and the recording that its changes by hand go into.
pub(super) struct RunInPlay<'a> {
    pub run: &'a mut Run,
    pub now: &'a mut ReplayPoint,
    pub recording: Option<&'a mut Recording>,
}

impl RunInPlay<'_> {
    fn tweak(&mut self, tweak: Tweak) {
        self.now.position += u32::from(self.run.tweak(tweak, self.recording.as_deref_mut()));
    }

    /// Nothing can be given in a fight, or until a question is answered, as one that a relic asks as it arrives.
    pub fn is_at_rest(&self) -> bool {
        let is_busy = |now: StateSummary| now.is_fighting || now.is_asking;
        !self.run.is_in_real_time() && !is_busy(self.run.visible().summary()) && self.run.outcome().is_none()
    }
}

impl<'a> Experiment<'a> {
    pub fn new(design: &'a Design<'a>, start: ReplayPoint) -> Self {
        Self {
            design,
            dice: Generator::new(start.run_seed(), start.party as u32, "experiment"),
            lots: Vec::new(),
            luck: 0.0,
            has_begun: false,
            floor: u32::MAX,
            seen: BTreeSet::new(),
            barred: BTreeSet::new(),
            pages: BTreeSet::new(),
        }
    }

    fn held(&self, run: &Run) -> Belongings {
        self.design.ratings.deck.belongings(run.visible())
    }

    /// Notes how a lot has fallen. `sides` are the belongings without its subject and with it.
    fn note(&mut self, at: &RunInPlay<'_>, subject: Subject, chance: u32, is_given: bool, sides: [&Belongings; 2]) {
        let [without, with] = sides.map(|held| self.design.chance(at.run, held));
        let act = if without.is_some() { 0 } else { at.run.visible().summary().act };
        let (without, with, share) = (without.unwrap_or(0.0), with.unwrap_or(0.0), f64::from(chance) / 100.0);
        self.luck += (f64::from(is_given) - share) * (with - without);
        let expected = without + share * (with - without) - self.luck;
        let stratum = Stratum { party: at.now.party, chance, act };
        self.lots.push(Lot { subject, stratum, is_given, expected, forecast: with - without, moment: *at.now });
    }

    fn draw(&mut self, at: &RunInPlay<'_>, subject: Subject, chance: u32, sides: [&Belongings; 2]) -> bool {
        let is_given = self.dice.below(100) < chance.into();
        self.note(at, subject, chance, is_given, sides);
        is_given
    }

    /// Draws the lots that are due, and carries out those that change the run by hand. The run must be at rest.
    pub fn draw_lots(&mut self, at: &mut RunInPlay<'_>) {
        if !std::mem::replace(&mut self.has_begun, true) && at.run.tally().fights == 0 {
            self.draw_starting_cards(at);
        }
        if at.run.visible().prizes().next().is_none() {
            return;
        }
        if std::mem::replace(&mut self.floor, at.run.tally().floors) != self.floor {
            self.seen.clear();
            self.barred.clear();
            self.draw_upgrade(at);
            self.draw_extras(at);
        }
        let is_new = |this: &Self, prize: &Prize| {
            this.design.catalogue[prize.entry].is_giftable() && !this.seen.contains(&(prize.group, prize.entry))
        };
        let prizes: Vec<_> = at.run.visible().prizes().filter(|prize| is_new(self, prize)).collect();
        let wanted = self.wanted(at.run, &prizes);
        for prize in prizes {
            if at.is_at_rest() && self.seen.insert((prize.group, prize.entry)) {
                self.draw_prize(at, prize, wanted.contains(&prize));
            }
        }
    }

    fn draw_starting_cards(&mut self, at: &mut RunInPlay<'_>) {
        let mut cards: Vec<_> = at.run.visible().deck().map(|(card, _, entry)| (entry, card)).collect();
        cards.sort_by_key(|(entry, _)| *entry);
        cards.dedup_by_key(|(entry, _)| *entry);
        for (entry, card) in cards {
            let held = self.held(at.run);
            let without = self.design.ratings.deck.exchanged(&held, Some(entry), None);
            let subject = Subject::Starting(self.design.catalogue[entry].base);
            if !self.draw(at, subject, STARTING_CARD_KEPT, [&without, &held]) {
                at.tweak(Tweak::Remove { thing: card });
            }
        }
    }

    /// Each kind of card in the deck is as likely to be the one, however many copies it has.
    fn draw_upgrade(&mut self, at: &mut RunInPlay<'_>) {
        let catalogue = self.design.catalogue;
        let upgradable =
            |(card, hero, entry): (_, _, EntryNumber)| Some((entry, card, hero, catalogue[entry].upgrade?));
        let mut cards: Vec<_> = at.run.visible().deck().filter_map(upgradable).collect();
        cards.sort_by_key(|(entry, ..)| *entry);
        cards.dedup_by_key(|(entry, ..)| *entry);
        let Some(&(entry, card, hero, upgrade)) = cards.get(self.dice.index(cards.len())) else { return };
        let held = self.held(at.run);
        let with = self.design.ratings.deck.exchanged(&held, Some(entry), Some(Holding::Card(upgrade)));
        if self.draw(at, Subject::Upgrade(catalogue[entry].base), UPGRADED, [&held, &with]) {
            at.tweak(Tweak::Remove { thing: card });
            at.tweak(Tweak::gift(hero, upgrade));
        }
    }

    /// The best of each group of free offers, if that is any good.
    fn wanted(&self, run: &Run, prizes: &[Prize]) -> Vec<Prize> {
        let (ratings, held, floor) = (self.design.ratings, self.held(run), run.visible().summary().floor);
        let gain = |prize: &&Prize| {
            let with = ratings.deck.exchanged(&held, None, Some(self.design.holding(prize.entry)));
            ratings.strength(&with, 1, floor) - ratings.strength(&held, 1, floor)
        };
        let best = |group: &[Prize]| {
            let free = group.iter().filter(|prize| prize.price.is_none());
            free.max_by(|one, other| gain(one).total_cmp(&gain(other))).filter(|best| gain(best) > 0.0).copied()
        };
        prizes.chunk_by(|one, next| one.group == next.group).filter_map(best).collect()
    }

    fn draw_prize(&mut self, at: &mut RunInPlay<'_>, prize: Prize, is_wanted: bool) {
        // Half of a shop's goods are left to the bot, which would otherwise have nothing to spend on.
        let is_left = prize.price.is_some() && self.dice.index(2) == 0;
        let chance = if is_wanted { WANTED } else { self.design.chance_if_unwanted() };
        if !is_left && self.draw_gain(at, prize.hero, prize.entry, chance) {
            self.barred.insert((prize.group, prize.entry));
        }
    }

    /// Real offers would leave what is seldom offered without a figure. So the rarer of two is taken.
    fn draw_extras(&mut self, at: &mut RunInPlay<'_>) {
        let (design, floor) = (self.design, at.run.visible().summary().floor);
        let Some(offer) = at.run.visible().prizes().next() else { return };
        let hero = at.run.visible().entry_of(offer.hero).map(|hero| &design.catalogue[hero].id);
        for (extras, count) in design.extras.iter().zip(design.extra_lots()) {
            for _ in 0..count {
                let extra = extras[self.dice.index(extras.len()).min(self.dice.index(extras.len()))];
                let is_own = design.catalogue[extra].hero.as_ref().is_none_or(|owner| Some(owner) == hero);
                if is_own && floor >= design.ratings.deck.facts[extra.index()].first_floor && at.is_at_rest() {
                    self.draw_gain(at, offer.hero, extra, design.chance_if_unwanted());
                }
            }
        }
    }

    /// Gives a card or a relic by lot, unless the heroes have it. Returns whether there was a lot.
    fn draw_gain(&mut self, at: &mut RunInPlay<'_>, hero: EntityId, entry: EntryNumber, chance: u32) -> bool {
        let (design, held) = (self.design, self.held(at.run));
        let base = design.catalogue[entry].base;
        if held.has(base) {
            return false;
        }
        let with = design.ratings.deck.exchanged(&held, None, Some(design.holding(entry)));
        let is_given = self.draw(at, Subject::Gain(base), chance, [&held, &with]);
        let partners = &design.pairs[design.pairs.partition_point(|[own, _]| *own < base)..];
        let own = self.lots.len() - 1;
        for [_, partner] in partners.iter().take_while(|[own, _]| *own == base).filter(|it| held.has(it[1])) {
            self.lots.push(Lot { subject: Subject::Beside([*partner, base]), ..self.lots[own] });
        }
        if is_given {
            at.tweak(Tweak::gift(hero, entry));
        }
        true
    }

    /// Draws the lots that decide on an input, and takes away the inputs that lots have ruled out.
    pub fn restrict(&mut self, at: &RunInPlay<'_>, inputs: &mut Vec<Input>) {
        if !at.is_at_rest() {
            return;
        }
        let visible = at.run.visible();
        if let Some(page) = visible.page().filter(|page| self.pages.insert(*page)) {
            return self.draw_option(at, page, inputs);
        }
        for prize in visible.prizes().filter(|prize| prize.price.is_none() && inputs.contains(&prize.take)) {
            let is_item = self.design.catalogue[prize.entry].section() == Some(Section::Items);
            if is_item && self.seen.insert((prize.group, prize.entry)) {
                let held = self.held(at.run);
                if self.draw(at, Subject::Gain(prize.entry), WANTED, [&held; 2]) {
                    return *inputs = vec![prize.take];
                }
                self.barred.insert((prize.group, prize.entry));
            }
        }
        let barred = visible.prizes().filter(|prize| self.barred.contains(&(prize.group, prize.entry)));
        let barred: Vec<_> = barred.map(|prize| prize.take).collect();
        // The heroes may have to take one of them.
        if inputs.iter().any(|input| !barred.contains(input) && !is_undo_or_drop(input)) {
            inputs.retain(|input| !barred.contains(input));
        }
    }

    /// Draws the lots of real time, which has no rests at which the others could be drawn.
    pub fn draw_in_real_time(&mut self, at: &mut RunInPlay<'_>) {
        if std::mem::replace(&mut self.has_begun, true) {
            return;
        }
        // What is found on the floor is given at the start, a few of them in each run.
        let (wares, hero) = (&self.design.wares, at.run.visible().leader());
        let chance = (100 * WARES_GIVEN / wares.len().max(1)).clamp(1, 30) as u32;
        for (entry, (hero, _)) in wares.iter().zip(hero.into_iter().cycle()) {
            self.draw_gain(at, hero, *entry, chance);
        }
    }

    /// Half of the time, the answer to a choice of things to keep is drawn evenly.
    pub fn draw_pick(&mut self, at: &RunInPlay<'_>, inputs: &mut Vec<Input>) {
        let picks: Vec<_> = at.run.visible().picks().filter(|(input, _)| inputs.contains(input)).collect();
        if picks.len() < 2 || self.dice.index(2) == 0 {
            return;
        }
        let (drawn, held) = (self.dice.index(picks.len()), self.held(at.run));
        for (place, (_, entry)) in picks.iter().enumerate() {
            let subject = Subject::Gain(self.design.catalogue[*entry].base);
            self.note(at, subject, 100 / picks.len() as u32, place == drawn, [&held; 2]);
        }
        *inputs = vec![picks[drawn].0];
    }

    /// Half of the time, the option is drawn evenly from those that can be chosen.
    fn draw_option(&mut self, at: &RunInPlay<'_>, page: u32, inputs: &mut Vec<Input>) {
        let option_of = |input: &Input| if let Input::Choose { option, .. } = input { Some(*option) } else { None };
        let options: BTreeSet<_> = inputs.iter().filter_map(option_of).collect();
        if options.len() < 2 || self.dice.index(2) == 0 {
            return;
        }
        let (drawn, held) = (self.dice.index(options.len()), self.held(at.run));
        for (place, option) in options.iter().enumerate() {
            self.note(at, Subject::Option(page, *option), 100 / options.len() as u32, place == drawn, [&held; 2]);
        }
        inputs.retain(|input| option_of(input) == options.iter().nth(drawn).copied());
    }

    pub fn finish(self, run: &Run, party: usize, counts: &mut Counts) {
        let is_won = run.outcome() == Some(Outcome::Victory);
        let result = self.design.measure.of_run(run);
        counts.experiments.at(party).add(result);
        for pair in self.design.ratings.deck.pairs.iter().filter(|pair| pair.power > 0.0) {
            *counts.beliefs.at(pair.members) += 1;
        }
        for Lot { subject, stratum, is_given, expected, forecast, moment } in self.lots {
            let surprise = PARTS * (result as f64 - self.luck - expected);
            counts.lots.at((subject, stratum))[usize::from(is_given)].add(surprise.round() as i64);
            if forecast != 0.0 && !matches!(subject, Subject::Beside(_)) {
                // A lot counts for as much here as it does in the estimate.
                let weight = u64::from(stratum.chance * (100 - stratum.chance));
                counts.forecasts.at(subject).join(Subtotal(weight, (weight as f64 * PARTS * forecast) as i128));
            }
            if let (Subject::Gain(entry), true) = (subject, is_given) {
                counts.gifts.at(entry)[usize::from(is_won)].see(moment);
            }
        }
    }
}
