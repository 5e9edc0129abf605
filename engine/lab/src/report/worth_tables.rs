//! The tables of what the heroes can have or choose, and what each is worth.

use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::sim::EntryNumber;
use roguewright_engine::view::TICKS_PER_SECOND;

use super::table::{Cell, Row, TIME_TO_KILL, Table, mean, percent, row, seconds};
use crate::effects::{Effects, PairEffect};
use crate::statistics::{Confidence, Estimate};
use crate::study::{ArchetypeCounts, Entry, Results, Subject, Uses};
use crate::summary::Measure;

const OFFERED: [&str; 3] = ["offered", "Offered", "How often a reward, a shop, a choice or a room offered it."];
const PICKED: [&str; 3] = ["picked", "Picked", "The share of those offers that the bot took."];
const PLAYS: [&str; 3] = ["plays_per_fight", "Plays per fight", "In the fights in which the heroes had it."];
const DAMAGE: [&str; 3] = ["damage_per_play", "Damage per play", "What it dealt to enemies itself, blocked or not."];
const DAMAGE_RATE: [&str; 3] =
    ["damage_per_second", "Damage a second", "The health that it took from enemies in rooms, while the heroes had it."];
const BY_LOTS: [&str; 3] = [
    "by_lots",
    "By lots alone",
    "The worth before it is sharpened by what the bots have learnt in their trial fights.",
];

pub(super) fn all(results: &Results, effects: &Effects) -> Vec<Table> {
    let tables = Tables { results, effects };
    vec![
        tables.offers(Section::Cards, ["Cards", "Card"]),
        tables.starting_cards(),
        tables.upgrades(),
        tables.offers(Section::Relics, ["Relics", "Relic"]),
        tables.offers(Section::Weapons, ["Weapons", "Weapon"]),
        tables.offers(Section::Items, ["Items", "Item"]),
        tables.options(),
        tables.pairs(),
        tables.archetypes(),
    ]
}

struct Tables<'a> {
    results: &'a Results,
    effects: &'a Effects,
}

fn play_cells(uses: &Uses) -> [Cell; 2] {
    [mean(uses.plays as f64, uses.fights), mean(uses.damage as f64, if uses.damage == 0 { 0 } else { uses.plays })]
}

impl Tables<'_> {
    fn uses(&self, entry: &Entry) -> Uses {
        self.results.counts.uses.get(&entry.base).cloned().unwrap_or_default()
    }

    fn worth(&self, subject: Subject) -> Cell {
        self.effects
            .effect(subject)
            .map_or(Cell::Blank, |effect| Cell::Gain(effect.scaled(self.results.measure.scale())))
    }

    fn worth_column(&self, help: &'static str) -> [&'static str; 3] {
        ["effect", if self.results.measure == Measure::Score { "Worth in score" } else { "Worth in points" }, help]
    }

    /// The cards that some kind of lot has decided on.
    fn cards(&self, subject: fn(EntryNumber) -> Subject) -> impl Iterator<Item = &Entry> {
        self.results
            .catalogue
            .section(Section::Cards)
            .filter(move |card| self.effects.worth(subject(card.base)).is_some())
    }

    fn offers(&self, section: Section, [title, noun]: [&'static str; 2]) -> Table {
        let (results, is_cards) = (self.results, section == Section::Cards);
        let help = "What getting it at an offer adds to the win rate or score, by lot. In colour where that is clear.";
        let columns =
            [["name", noun, ""], OFFERED, PICKED].into_iter().chain([PLAYS, DAMAGE].into_iter().filter(|_| is_cards));
        let strikes =
            results.catalogue.section(section).map(|it| self.uses(it)).any(|uses| uses.ticks > 0 && uses.damage > 0);
        let columns = columns.chain([DAMAGE_RATE, TIME_TO_KILL].into_iter().filter(|_| strikes));
        let is_sharpened = |subject| self.effects.worth(subject) != self.effects.by_lots(subject);
        let has_raw = results.catalogue.section(section).any(|entry| is_sharpened(Subject::Gain(entry.base)));
        let columns = columns.chain(has_raw.then_some(BY_LOTS));
        let columns: Vec<_> = columns.chain(results.has_experiments.then(|| self.worth_column(help))).collect();
        let offer = |entry: &Entry| {
            let uses = self.uses(entry);
            let cells = [Cell::Count(uses.offers), percent(uses.picks, uses.offers)].into_iter();
            let cells = cells.chain(play_cells(&uses).into_iter().filter(|_| is_cards));
            let rate =
                mean(uses.damage as f64 * f64::from(TICKS_PER_SECOND), if uses.damage == 0 { 0 } else { uses.ticks });
            let cells = cells.chain([rate, seconds(&uses.kill_ticks)].into_iter().filter(|_| strikes));
            let gift = || results.counts.gifts.get(&entry.base)?.iter().find_map(|first| first.0);
            let worth = results.has_experiments.then(|| self.worth(Subject::Gain(entry.base)));
            let raw = self.effects.by_lots(Subject::Gain(entry.base));
            let raw = raw.map_or(Cell::Blank, |it| {
                Cell::Uncertain(it.estimate(Confidence::USUAL).scaled(results.measure.scale()))
            });
            row(entry, uses.first_pick.0.or_else(gift), cells.chain(has_raw.then_some(raw)).chain(worth))
        };
        // A hero's deck lies idle in a game that has no battles.
        let is_in_use = !is_cards || results.counts.uses.values().any(|uses| uses.plays > 0);
        let rows = results
            .catalogue
            .section(section)
            .filter(|entry| is_in_use && results.counts.met.contains_key(&entry.base));
        let order = if results.has_experiments { columns.len() - 1 } else { 2 };
        Table::new(section.id(), title, &columns, Some(order), rows.map(offer).collect())
    }

    fn starting_cards(&self) -> Table {
        let help = "What one copy adds. Below 0, the heroes do better if they start without it.";
        let columns = [["name", "Starting card", ""], PLAYS, DAMAGE, self.worth_column(help)];
        let card = |entry: &Entry| {
            row(
                entry,
                None,
                play_cells(&self.uses(entry)).into_iter().chain([self.worth(Subject::Starting(entry.base))]),
            )
        };
        Table::new(
            "starting_cards",
            "Starting cards",
            &columns,
            Some(3),
            self.cards(Subject::Starting).map(card).collect(),
        )
    }

    fn upgrades(&self) -> Table {
        let columns = [
            ["name", "Upgrade of", ""],
            ["upgraded_by_lot", "Upgraded by lot", "How often an experiment upgraded it for nothing."],
            self.worth_column("What upgrading one copy adds."),
        ];
        let given =
            self.results.counts.lots.by(|(subject, _)| matches!(subject, Subject::Upgrade(_)).then_some(*subject));
        let card = |entry: &Entry| {
            let subject = Subject::Upgrade(entry.base);
            row(entry, None, [Cell::Count(given.get(&subject).map_or(0, |sides| sides[1].count)), self.worth(subject)])
        };
        Table::new("upgrades", "Upgrades", &columns, Some(2), self.cards(Subject::Upgrade).map(card).collect())
    }

    fn options(&self) -> Table {
        let results = self.results;
        let columns = [
            ["name", "Event option", ""],
            ["offered", "Offered", "How often it could be chosen."],
            ["picked", "Picked", "The share of those times that the bot chose it."],
            self.worth_column("What choosing it adds, against one of the page's other options at random."),
        ];
        let shown = if results.has_experiments { 4 } else { 3 };
        let option = |(&(page, option), uses): (&(u32, u32), &Uses)| {
            let whole = results.catalogue.pages.get(&page).filter(|whole| whole.labels.len() > 1)?;
            let event = &results.catalogue[whole.event];
            let name = Cell::Text(format!("{}: {}", event.name, whole.labels.get(option as usize)?));
            let cells = [
                name,
                Cell::Count(uses.offers),
                percent(uses.picks, uses.offers),
                self.worth(Subject::Option(page, option)),
            ];
            Some(Row { entry: Some(event.path()), replay_point: uses.first_pick.0, cells: cells[..shown].into() })
        };
        let rows = results.counts.options.iter().filter_map(option).collect();
        Table::new("options", "Event options", &columns[..shown], Some(shown - 1), rows).loose()
    }

    fn pairs(&self) -> Table {
        let columns = [
            ["name", "Pair", "The pairs that name the same things, and those that the bots have found to work."],
            ["together", "Met", "How often an experiment had one and was offered the other."],
            self.worth_column("What either adds where the heroes have the other."),
            ["synergy", "More than alone", "How much more that is than it adds without the other."],
        ];
        // The order is that of what is surely there, or the pairs that are met least would lead by luck.
        let mut pairs: Vec<_> = self.effects.pairs.iter().collect();
        pairs.sort_by(|one, other| other.synergy.usual.low.total_cmp(&one.synergy.usual.low));
        let pair = |pair: &PairEffect| {
            let [one, other] = pair.members.map(|member| &self.results.catalogue[member]);
            let [worth, synergy] =
                [pair.worth, pair.synergy].map(|it| Cell::Gain(it.scaled(self.results.measure.scale())));
            let cells =
                vec![Cell::Text(format!("{} + {}", one.name, other.name)), Cell::Count(pair.lots), worth, synergy];
            Row { entry: Some(one.path()), replay_point: None, cells }
        };
        Table::new("pairs", "Pairs", &columns, None, pairs.into_iter().map(pair).collect()).loose()
    }

    fn archetypes(&self) -> Table {
        /// An archetype with fewer runs than this is left out.
        const FEWEST: u64 = 20;
        let (results, measure) = (self.results, self.results.measure);
        let columns = [
            ["name", "Archetype", "What a deck's cards and relics name most, halfway through the run."],
            ["party", "Hero", ""],
            ["share", "Share of decks", "Of this hero's runs that get halfway."],
            [
                "result",
                measure.label(),
                "Of the runs that get halfway with such a deck. They may differ in more than that.",
            ],
        ];
        let all = results.counts.archetypes.by(|(party, _)| Some(*party));
        let archetype = |(&(party, theme), own): (&(usize, Option<EntryNumber>), &ArchetypeCounts)| {
            let (theme, runs) = (theme.map(|theme| &results.catalogue[theme]), &own.results);
            let result = match measure {
                Measure::WinRate => Estimate::of_share(runs.sum as u64, runs.count, &runs.clusters, Confidence::USUAL),
                Measure::Score => runs.estimate(Confidence::USUAL),
            };
            let whole = all.get(&party)?.results.count;
            let cells = vec![
                Cell::Text(theme.map_or("No theme".into(), |theme| theme.name.clone())),
                Cell::Text(results.party_name(party)),
                percent(runs.count, whole),
                Cell::Uncertain(result.scaled(measure.scale())),
            ];
            let is_told = runs.count >= FEWEST && (theme.is_some() || runs.count < whole);
            is_told.then(|| Row { entry: theme.map(Entry::path), replay_point: own.first_win.0, cells })
        };
        let rows = results.counts.archetypes.iter().filter_map(archetype).collect();
        Table::new("archetypes", "Archetypes", &columns, Some(3), rows).loose()
    }
}
