//! Builds the view of a fighter.

use super::build::Viewer;
use super::*;
use crate::analysis::text::{self, Live};
use crate::choices::{Choice, Source, reading};
use crate::document::Path;
use crate::kernel::{intents, items};
use crate::language::Message;
use crate::world::{Class, Entity, Fighter, Moment};

/// A rule may give any number of item slots, but a frontend has to draw them.
const MOST_SLOTS_SHOWN: i64 = 64;

impl IntentPart {
    pub(in crate::run) fn unknown() -> Self {
        Self { kind: IntentKind::Unknown, icon: "circle-help".into(), amount: None, times: 1 }
    }
}

impl Viewer<'_> {
    fn badges(&self, fighter: &Fighter) -> Vec<Badge> {
        let (game, world) = (self.game, self.world);
        let statuses = fighter.statuses.iter().map(|&status| {
            let Entity { entry, stacks, .. } = world[status];
            self.badge(
                entry,
                Some(stacks.into()),
                self.marked_text(status, &Live { stacks: Some(stacks), ..Live::default() }),
            )
        });
        let root = self.site(&Path::default());
        // A timer in real time is kept behind the scenes. Other delays are shown if the player could read of them.
        let delays = world.delays.iter().filter(|delay| delay.capture.me == Some(fighter.entity));
        let delays = delays.filter(|delay| delay.moment != Moment::Tick).filter_map(|delay| {
            let source = world[delay.capture.this].entry;
            let step = game[delay.program].path.parent();
            let is_known = secrets::is_printed(&step) && !secrets::is_kept_secret(&root, &step);
            let text = || {
                secrets::wording(
                    &root,
                    &self.site(&step),
                    &secrets::remembered(game, &self.site(&step), &delay.capture),
                )
            };
            is_known.then(|| self.badge(source, Some(i64::from(delay.wait).into()), text()))
        });
        let mutations =
            world.belongings(fighter.entity, Class::Mutation).map(|mutation| self.described(world[mutation].entry));
        mutations.chain(statuses).chain(self.marks(fighter.entity)).chain(delays).collect()
    }

    /// A relic or a weapon, with its counter or else its rank.
    pub(super) fn relic(&self, relic: EntityId) -> Badge {
        let entry = self.world[relic].entry;
        let (rank, live) = self.at_rank(entry, self.world.rank(relic));
        let counter = self.variables(relic).next().and_then(|counter| counter.amount);
        self.badge(entry, counter.or(rank), self.marked_text(relic, &live))
    }

    pub(super) fn fighter(&self, fighter: &Fighter) -> FighterView {
        let id = fighter.entity;
        FighterView {
            items: self.world.belongings(id, Class::Item).filter_map(|item| self.item(item)).collect(),
            intent: self.intent(fighter),
            cards: self.world.is_hero(id).then(|| self.cards(id)),
            ..self.bare_fighter(fighter)
        }
    }

    /// A fighter without their items, intent and cards, which take previews.
    pub(super) fn bare_fighter(&self, fighter: &Fighter) -> FighterView {
        let (game, id) = (self.game, fighter.entity);
        let entry = &game[self.world[id].entry];
        let health = game.health.map(|health| self.world.pool(game, id, health)).unwrap_or_default();
        let resources =
            fighter.pools.iter().zip(&game.resources).filter(|(_, declared)| declared.role != ResourceRole::Health);
        let resources = resources.map(|(pool, declared)| ResourceView {
            entry: game[pool.resource].path.to_string(),
            name: game[pool.resource].name.clone(),
            look: game[pool.resource].look.clone(),
            role: declared.role,
            lasting: declared.lasting,
            amount: pool.now,
            max: declared.shown_max(pool.max),
        });
        let mut look = self.world.appearance(game, id).look.clone();
        let colors =
            self.world.belongings(id, Class::Mutation).map(|mutation| &game[self.world[mutation].entry].look.color);
        for color in colors.filter(|color| !color.is_empty()) {
            look.color.clone_from(color);
        }
        let slots = self.world.is_hero(id).then(|| reading(game, self.world, id, |cx| items::slots(cx, id)));
        FighterView {
            id,
            entry: entry.path.to_string(),
            name: self.world.name_of(game, id),
            look,
            side: fighter.side,
            fallen: fighter.fallen,
            health: health.now,
            max_health: health.max,
            resources: resources.collect(),
            badges: self.badges(fighter),
            relics: fighter
                .relics
                .iter()
                .filter(|relic| !self.world[**relic].is_stowed)
                .map(|relic| self.relic(*relic))
                .collect(),
            items: Vec::new(),
            item_slots: slots.unwrap_or_default().clamp(0, MOST_SLOTS_SHOWN) as usize
                + self
                    .world
                    .belongings(id, Class::Item)
                    .filter(|item| !items::takes_slot(game, self.world[*item].entry))
                    .count(),
            cell: Some(fighter.cell).filter(|cell| cell.lane > 0),
            text: self.text(self.world[id].entry, &Live::default()),
            intent: None,
            cards: None,
            piles: self.own_piles(id),
            next_cards: self.next_cards(id),
        }
    }

    pub(super) fn intent(&self, fighter: &Fighter) -> Option<IntentView> {
        let (_, shown) =
            intents::picked(self.game, self.world, fighter.entity).filter(|_| self.run.outcome().is_none())?;
        if !intents::is_shown(self.game, self.world, fighter.entity, shown) {
            return Some(IntentView {
                name: self.game.language().words(Message::new("name-unknown-move")),
                target: None,
                parts: vec![IntentPart::unknown()],
                text: Text::default(),
            });
        }
        let (parts, amounts) = self.run.state.forecast_move(self.game, fighter.entity);
        let text = text::option_text(
            &self.site(&self.game[shown.program].path.parent()),
            &Live { amounts, ..Live::default() },
        );
        Some(IntentView { name: shown.name.clone(), target: fighter.move_state.aim, parts, text })
    }

    pub(super) fn item_face(&self, id: EntityId) -> Badge {
        self.badge(self.world[id].entry, None, self.marked_text(id, &Live::default()))
    }

    fn item(&self, id: EntityId) -> Option<ItemView> {
        let choice = Choice::of(self.game, self.world, Source::Item(id))?;
        let entry = self.world[id].entry;
        let (ways, why_not) = if self.world.is_hero(choice.me) {
            self.ways(&choice, 0, |live| self.text(entry, live))
        } else {
            (Vec::new(), None)
        };
        Some(ItemView {
            id,
            face: self.item_face(id),
            ways,
            why_not,
            can_drop: self.run.why_not(Input::Drop { item: id }).is_none(),
        })
    }
}
