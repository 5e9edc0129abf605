//! Builds a [`View`] from a run.

use super::*;
use crate::analysis::Site;
use crate::analysis::text::{self, Live};
use crate::battle::choices::{Choice, Obstacle, Source, abilities};
use crate::content::Renewal;
use crate::declare::fields::EntryId;
use crate::document::Path;
use crate::effects::{Env, Meter, Pick, Prompt, Reader};
use crate::game::{Compiled, RuleKind};
use crate::nodes::variables;
use crate::run::input::Refusal;
use crate::run::{Run, face};
use crate::world::{Actor, Phase, World};

impl Run {
    /// What the player may see. It previews every card in hand, so keep it until the next input.
    pub fn view(&self) -> View {
        let (game, world) = (&*self.game.0, &self.state.world);
        let viewer = Viewer { run: self, game, world, root: Site::root(&game.document, &game.packages) };
        let progress = &world.progress;
        let encounter = progress.route.get(progress.place as usize).copied().unwrap_or_default();
        let encounter_rules = Some(viewer.badge(encounter, None, viewer.text(encounter, &Live::default())))
            .filter(|badge| !badge.text.is_empty());
        View {
            encounter: game[encounter].name.clone(),
            fight: progress.place as usize + 1,
            fights: progress.route.len(),
            turn: progress.round,
            fighters: world.line.iter().filter_map(|id| world.actor(*id)).map(|actor| viewer.fighter(actor)).collect(),
            badges: encounter_rules
                .filter(|_| game.encounter(encounter).is_some())
                .into_iter()
                .chain(viewer.variables(EntityId::GAME))
                .collect(),
            abilities: abilities(game, world)
                .filter_map(|(number, listener)| viewer.ability(number, Source::Ability(listener)))
                .collect(),
            prompt: self.state.machine.prompt.as_ref().map(|prompt| viewer.prompt(prompt)),
            board: world.board(game).copied(),
            between_fights: progress.phase == Phase::Between,
            outcome: self.outcome(),
        }
    }
}

struct Viewer<'a> {
    run: &'a Run,
    game: &'a Compiled,
    world: &'a World,
    root: Site<'a>,
}

impl<'a> Viewer<'a> {
    /// All that was compiled came from this document, so every path is there.
    fn site(&self, path: &Path) -> Site<'a> {
        self.root.at(path).unwrap_or_else(|| self.root.clone())
    }

    fn text(&self, entry: EntryId, live: &Live) -> Text {
        text::entry_text(&self.site(&self.game[entry].path), live)
    }

    fn badge(&self, entry: EntryId, amount: Option<crate::Number>, text: Text) -> Badge {
        let entry = &self.game[entry];
        Badge { entry: entry.path.to_string(), name: entry.name.clone(), look: entry.look.clone(), amount, text }
    }

    /// The visible variables that a fighter has a value for, or the shared ones of the game.
    fn variables(&self, holder: EntityId) -> impl Iterator<Item = Badge> {
        let (game, world) = (self.game, self.world);
        let is_held = move |id: &EntryId| match game.variable(*id).filter(|variable| variable.visible) {
            None => false,
            Some(variable) if variable.shared || holder == EntityId::GAME => {
                variable.shared && holder == EntityId::GAME
            }
            Some(_) => {
                game[world[holder].entry].stats.iter().any(|(stat, _)| stat == id)
                    || world.variables.iter().any(|set| set.holder == holder && set.variable == *id)
            }
        };
        game.section("variables").filter(is_held).map(move |id| {
            let mut meter = Meter::new(game.settings.limits.steps_per_action);
            let value = variables::read(
                &mut Reader::new(game, world, &mut meter, Env::of(holder, world[holder].owner)),
                holder,
                id,
            );
            self.badge(id, Some(value), Text::default())
        })
    }

    fn badges(&self, actor: &Actor) -> Vec<Badge> {
        let (game, world, plain) = (self.game, self.world, Live::default());
        let statuses = actor.statuses.iter().map(|id| world[*id]).map(|status| {
            self.badge(
                status.entry,
                Some(status.stacks.into()),
                self.text(status.entry, &Live { stacks: Some(status.stacks), ..Live::default() }),
            )
        });
        let grants = world.grants.iter().filter(|grant| grant.holder == actor.entity).filter_map(|grant| {
            let rule = &game[*grant.rules.first()?];
            Some(self.badge(
                rule.entry,
                grant.uses_left.map(|left| i64::from(left).into()),
                text::sentences(&self.site(&rule.path.parent()), &plain),
            ))
        });
        let delays = world.delays.iter().filter(|delay| delay.capture.me == Some(actor.entity)).map(|delay| {
            let text = text::sentences(&self.site(&game[delay.program].path.parent()), &plain);
            self.badge(world[delay.capture.this].entry, Some(i64::from(delay.wait).into()), text)
        });
        statuses.chain(self.variables(actor.entity)).chain(grants).chain(delays).collect()
    }

    /// A relic shows its first visible variable, as a counter.
    fn relic(&self, relic: EntityId) -> Badge {
        let entry = self.world[relic].entry;
        self.badge(
            entry,
            self.variables(relic).next().and_then(|counter| counter.amount),
            self.text(entry, &Live::default()),
        )
    }

    fn fighter(&self, actor: &Actor) -> FighterView {
        let (game, id) = (self.game, actor.entity);
        let entry = &game[self.world[id].entry];
        let health = game.health.map(|health| self.world.pool(game, id, health)).unwrap_or_default();
        let resources =
            actor.pools.iter().zip(&game.resources).filter(|(_, declared)| declared.role != ResourceRole::Health);
        let resources = resources.map(|(pool, declared)| ResourceView {
            name: game[pool.resource].name.clone(),
            look: game[pool.resource].look.clone(),
            role: declared.role,
            amount: pool.now,
            max: (declared.capped || declared.each_turn == Renewal::Refill).then_some(pool.max),
        });
        FighterView {
            id,
            entry: entry.path.to_string(),
            name: self.world.name_of(game, id),
            look: entry.look.clone(),
            side: actor.side,
            fallen: actor.fallen,
            health: health.now,
            max_health: health.max,
            resources: resources.collect(),
            badges: self.badges(actor),
            relics: actor.relics.iter().map(|relic| self.relic(*relic)).collect(),
            cell: Some(actor.cell).filter(|cell| cell.lane > 0),
            text: self.text(self.world[id].entry, &Live::default()),
            intent: self.intent(actor),
            cards: self.world.is_hero(id).then(|| self.cards(id)),
        }
    }

    fn intent(&self, actor: &Actor) -> Option<IntentView> {
        let index = actor.mind.intent.filter(|_| !actor.fallen && self.run.outcome().is_none())?;
        let shown = self.game.enemy(self.world[actor.entity].entry)?.moves.get(index as usize)?;
        if shown.secret {
            let part = IntentPart { kind: IntentKind::Unknown, icon: "circle-help".into(), amount: None, times: 1 };
            return Some(IntentView { name: "Unknown".into(), target: None, parts: vec![part], text: Text::default() });
        }
        let (parts, amounts) = self.run.state.forecast_move(self.game, actor.entity);
        let text = text::sentences(&self.site(&self.game[shown.program].path), &Live { amounts, stacks: None });
        Some(IntentView { name: shown.name.clone(), target: actor.mind.aim, parts, text })
    }

    fn cards(&self, hero: EntityId) -> CardsView {
        let printed = |pile| -> Vec<_> {
            let cards = self.world.pile(hero, pile).iter();
            cards.map(|&id| CardView { id, face: self.face(id), ways: Vec::new(), why_not: None }).collect()
        };
        let mut draw = printed(Pile::Draw);
        draw.sort_by(|a, b| (&a.face.name, a.id).cmp(&(&b.face.name, b.id)));
        let hand = self.world.pile(hero, Pile::Hand).iter().filter_map(|card| self.card_in_hand(*card)).collect();
        CardsView {
            hand,
            draw,
            discard: printed(Pile::Discard),
            exhaust: printed(Pile::Exhaust),
            banish: printed(Pile::Banish),
            deck: printed(Pile::Deck),
        }
    }

    fn face(&self, card: EntityId) -> CardFace {
        CardFace::of(&self.site(&self.game[self.world[card].entry].path), &Live::default(), None)
    }

    fn live(&self, choice: &Choice<'_>, target: Option<EntityId>) -> Live {
        Live { amounts: self.run.state.forecast_choice(self.game, choice, target), stacks: None }
    }

    /// The ways to choose something now, or why there are none.
    fn ways(&self, choice: &Choice<'_>, number: u32, text: impl Fn(&Live) -> Text) -> (Vec<Way>, Option<String>) {
        if self.run.why_not(Input::EndTurn).is_some() {
            return (Vec::new(), None);
        }
        let mut ways = Vec::new();
        choice.each_way(self.world, |target| {
            ways.push(Way {
                input: choice.source().input(number, target),
                target,
                text: text(&self.live(choice, target)),
            });
        });
        let no_target = choice
            .usable
            .aim
            .is_some_and(|aim| crate::nodes::play::targets(self.world, Some(choice.me), aim).next().is_none());
        let obstacle = choice.obstacle(self.world).unwrap_or(if no_target {
            Obstacle::NeedsTarget
        } else {
            Obstacle::Requirement
        });
        let why_not = ways.is_empty().then(|| Refusal::Blocked(obstacle).worded(self.game).reason);
        (ways, why_not)
    }

    fn card_in_hand(&self, id: EntityId) -> Option<CardView> {
        let (choice, site) =
            (Choice::of(self.game, self.world, Source::Card(id))?, self.site(&self.game[self.world[id].entry].path));
        let (ways, why_not) = self.ways(&choice, 0, |live| text::entry_text(&site, live));
        Some(CardView {
            id,
            face: CardFace::of(&site, &self.live(&choice, None), Some(&choice.prices(self.world))),
            ways,
            why_not,
        })
    }

    fn ability(&self, number: u32, source: Source) -> Option<AbilityView> {
        let (choice, Source::Ability(listener)) = (Choice::of(self.game, self.world, source)?, source) else {
            return None;
        };
        let rule = &self.game[listener.rule];
        let RuleKind::Ability { name, .. } = &rule.kind else { return None };
        let site = self.site(&rule.path);
        let (ways, why_not) = self.ways(&choice, number, |live| text::sentences(&site, live));
        Some(AbilityView {
            name: name.clone(),
            look: self.game[rule.entry].look.clone(),
            costs: face::costs(&site.field("cost")?, Some(&choice.prices(self.world))),
            text: text::sentences(&site, &self.live(&choice, None)),
            ways,
            why_not,
        })
    }

    fn prompt(&self, prompt: &Prompt) -> PromptView {
        let name = |thing: EntityId| self.world.name_of(self.game, thing);
        let options = prompt.question.options.iter().enumerate().map(|(index, option)| {
            let picked = prompt.picked.iter().position(|picked| *picked == index);
            match *option {
                Pick::Label(ref label) => OptionView { label: label.clone(), thing: None, card: None, picked },
                Pick::Thing(thing) => {
                    let card = self.game.card(self.world[thing].entry).map(|_| self.face(thing));
                    OptionView { label: name(thing), thing: Some(thing), card, picked }
                }
            }
        });
        let mut question = Text::default();
        match self.game.steps.get(prompt.step as usize).filter(|_| prompt.question.text.is_empty()) {
            Some(step) => question = text::sentences(&self.site(&step.path), &Live::default()),
            None => question.words(&prompt.question.text),
        }
        PromptView {
            asker: name(prompt.this),
            question,
            options: options.collect(),
            least: prompt.question.least,
            most: prompt.question.most,
            can_confirm: self.run.why_not(Input::Confirm).is_none(),
            can_cancel: self.run.why_not(Input::Cancel).is_none(),
        }
    }
}
