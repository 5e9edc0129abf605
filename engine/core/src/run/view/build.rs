//! Builds a [`View`] from a run.

use super::*;
use crate::analysis::Site;
use crate::analysis::text::{self, Live};
use crate::choices::{Choice, Obstacle, Source, abilities};
use crate::declare::fields::EntryId;
use crate::document::Path;
use crate::effects::{Compiled, Pick, Prompt};
use crate::language::Message;
use crate::run::legal::Refusal;
use crate::run::{Run, face};
use crate::tables::{Entry, RuleKind};
use crate::world::{Class, Fighter, Phase, World};

/// Each takes a preview, so the labelled options of a prompt after so many have their printed numbers.
const MOST_PREVIEWED_OPTIONS: usize = 16;

impl Run {
    /// What the player may see. It previews every card in hand, so keep it until the next input.
    pub fn view(&self) -> View {
        let (game, world) = (&*self.game.0, &self.state.world);
        let viewer = Viewer::new(self, world);
        let (progress, journey) = (&world.progress, &world.journey);

        let places = [world.scene().map(|scene| scene.entry), progress.encounter, journey.act];
        let nearest_art = |path: fn(&Look) -> &String, usual: &String| {
            let own = places.iter().flatten().map(|entry| path(&game[*entry].look));
            own.chain([usual]).find(|path| !path.is_empty()).cloned()
        };
        let forms = world.line.iter().filter_map(|fighter| world.form(game, *fighter));
        let phase_music = forms.map(|form| &form.appearance.look.music).find(|music| !music.is_empty()).cloned();
        View {
            background: nearest_art(|look| &look.background, &game.settings.theme.background),
            music: phase_music.or_else(|| nearest_art(|look| &look.music, &game.settings.theme.music)),
            encounter: progress.encounter.map(|encounter| game[encounter].name.clone()),
            place: progress.encounter.map(|encounter| game[encounter].appearance.clone()),
            act: journey
                .act
                .map(|act| Badge { amount: Some(i64::from(journey.act_number).into()), ..viewer.described(act) }),
            floor: journey.floor,
            map: self.map(),
            scene: viewer.scene(),
            turn: progress.round,
            score: viewer.score(),
            best_score: journey.best_score,
            fighters: viewer.line().map(|fighter| viewer.fighter(fighter)).collect(),
            badges: viewer.game_badges(),
            abilities: abilities(game, world)
                .filter_map(|(number, listener)| viewer.ability(number, Source::Ability(listener)))
                .collect(),
            prompt: self.state.machine.prompt.as_ref().map(|prompt| viewer.prompt(prompt)),
            board: world.board(game).copied(),
            fight_is_won: progress.phase == Phase::Between,
            outcome: self.outcome(),
            unlocked: journey.earned.iter().map(|unlock| viewer.described(*unlock)).collect(),
        }
    }

    /// The map alone, which is quicker to make than a whole view.
    pub fn map(&self) -> Option<MapView> {
        let (game, journey) = (&*self.game.0, &self.state.world.journey);
        let map = journey.map.as_ref()?;
        let mut view = game.atlas.view(map, game.blueprint(map.rule));
        view.boss = journey.boss.map(|boss| game.boss_appearance(boss));
        view.trail = journey.trail.iter().map(|stop| *stop as usize).filter(|stop| *stop < view.stops.len()).collect();
        for (stop, _) in journey.next_stops() {
            view.stops[stop as usize].input =
                Some(Input::Travel { stop }).filter(|input| self.state.check(game, *input).is_ok());
        }
        Some(view)
    }
}

pub(super) struct Viewer<'a> {
    pub run: &'a Run,
    pub game: &'a Compiled,
    pub world: &'a World,
    root: Site<'a>,
}

/// Puts a draw pile in an order that says nothing of its true one.
pub(super) fn sort_by_name(cards: &mut [CardView]) {
    cards.sort_by(|a, b| (&a.face.name, a.id).cmp(&(&b.face.name, b.id)));
}

/// The name of a card that has been upgraded past its last form.
fn times_upgraded(name: &str, upgrades: i64) -> String {
    format!("{}+{upgrades}", name.trim_end_matches('+'))
}

impl Badge {
    pub(super) fn of(entry: &Entry, root: &Site<'_>) -> Self {
        let text = root.at(&entry.path).map(|site| text::entry_text(&site, &Live::default())).unwrap_or_default();
        Self { entry: entry.path.to_string(), name: entry.name.clone(), look: entry.look.clone(), amount: None, text }
    }
}

impl<'a> Viewer<'a> {
    /// `world` is the run's own, unless only what needs no preview and no input is asked for.
    pub fn new(run: &'a Run, world: &'a World) -> Self {
        let game = &*run.game.0;
        Self { run, game, world, root: Site::root(&game.document, &game.packages) }
    }

    pub fn score(&self) -> Option<i64> {
        Some(self.world.journey.score).filter(|score| self.game.keeps_score || *score != 0)
    }

    /// The fighters that a view has.
    pub fn line(&self) -> impl Iterator<Item = &'a Fighter> + use<'a> {
        let world = self.world;
        world.line.iter().filter(|id| world.arena.is_none() || world.is_hero(**id)).filter_map(|id| world.fighter(*id))
    }

    pub fn game_badges(&self) -> Vec<Badge> {
        let (game, world) = (self.game, self.world);
        let settings = world
            .settings()
            .map(|setting| world[setting].entry)
            .filter(|entry| game.tutorial(*entry).is_none() && game.room(*entry).is_none());
        let settings = settings
            .filter(|entry| game.encounter(*entry).is_none())
            .chain(world.progress.encounter.filter(|entry| game.encounter(*entry).is_some()));
        let rules = settings.map(|entry| self.described(entry)).filter(|badge| !badge.text.is_empty());
        rules.chain(self.variables(EntityId::GAME)).collect()
    }

    /// All that was compiled came from this document, so every path is there.
    pub fn site(&self, path: &Path) -> Site<'a> {
        self.root.at(path).unwrap_or_else(|| self.root.clone())
    }

    pub fn text(&self, entry: EntryId, live: &Live) -> Text {
        let worded = || text::entry_text(&self.site(&self.game[entry].path), live);
        self.game.texts[entry.0 as usize].get_or_word(live, worded)
    }

    pub fn badge(&self, entry: EntryId, amount: Option<crate::number::Number>, text: Text) -> Badge {
        let entry = &self.game[entry];
        Badge { entry: entry.path.to_string(), name: entry.name.clone(), look: entry.look.clone(), amount, text }
    }

    pub fn cards(&self, hero: EntityId) -> CardsView {
        let hand = self.world.pile(hero, Pile::Hand).iter().filter_map(|card| self.card_in_hand(*card));
        self.cards_with(hero, hand.collect())
    }

    /// A hero's piles, with a hand that has been described already.
    pub fn cards_with(&self, hero: EntityId, hand: Vec<CardView>) -> CardsView {
        let printed = |pile| -> Vec<_> {
            let cards = self.world.pile(hero, pile).iter();
            cards.map(|id| self.card_at_rest(*id)).collect()
        };
        let mut draw = printed(Pile::Draw);
        sort_by_name(&mut draw);

        CardsView {
            hand,
            draw,
            discard: printed(Pile::Discard),
            exhaust: printed(Pile::Exhaust),
            banish: printed(Pile::Banish),
            deck: printed(Pile::Deck),
            satchel: printed(Pile::Satchel),
        }
    }

    pub fn described(&self, entry: EntryId) -> Badge {
        self.badge(entry, None, self.text(entry, &Live::default()))
    }

    pub fn printed_face(&self, card: EntryId) -> CardFace {
        self.fused(card, &[], &Live::default(), None)
    }

    pub fn face(&self, card: EntityId) -> CardFace {
        self.face_with(card, &Live::default(), None)
    }

    /// The face of one copy of a card.
    fn face_with(&self, card: EntityId, live: &Live, prices: Option<&[i64]>) -> CardFace {
        let parts: Vec<_> = self.world.parts(card).collect();
        let upgrades = self.world.upgrades(self.game, card);
        let mut face = self.fused(self.world[card].entry, &parts, live, prices);
        if self.world[card].stacks > 0 {
            face.name = times_upgraded(&face.name, upgrades);
        }
        CardFace { marks: self.marks(card), ..face }
    }

    /// What a card would become if it were upgraded.
    fn upgraded_face(&self, card: EntityId) -> Option<CardFace> {
        let entry = self.world[card].entry;
        if let Some(upgraded) = self.game[entry].upgrade {
            return Some(self.printed_face(upgraded));
        }
        let face = self.world.can_upgrade(self.game, card).then(|| self.printed_face(entry))?;
        Some(CardFace {
            name: times_upgraded(&face.name, self.world.upgrades(self.game, card).saturating_add(1)),
            ..face
        })
    }

    /// The face of a card that is made of these parts, if of any. It has their names and their text.
    pub fn fused(&self, card: EntryId, parts: &[EntryId], live: &Live, prices: Option<&[i64]>) -> CardFace {
        let game = self.game;
        let live = &Live { parts: parts.iter().map(|part| game[*part].path.clone()).collect(), ..live.clone() };
        let mut face = CardFace::with_text(&self.site(&game[card].path), live, prices, self.text(card, live));
        if !parts.is_empty() {
            face.name = parts.iter().map(|part| game[*part].name.as_str()).collect::<Vec<_>>().join(" + ");
        }
        face
    }

    pub fn live(&self, choice: &Choice<'_>) -> Live {
        self.run.state.forecast_choice(self.game, choice)
    }

    /// The ways to choose something now, or why there are none.
    pub fn ways(&self, choice: &Choice<'_>, number: u32, text: impl Fn(&Live) -> Text) -> (Vec<Way>, Option<String>) {
        let is_in_time = match choice.source {
            Source::Card(_) | Source::Ability(_) => self.world.progress.phase == Phase::HeroesAct,
            Source::Item(_) | Source::MenuOption { .. } => {
                matches!(self.world.progress.phase, Phase::HeroesAct | Phase::OutOfFight)
            }
        };
        if !is_in_time || self.run.state.is_paused() {
            return (Vec::new(), None);
        }
        let mut ways = Vec::new();
        choice.each_way(self.world, |target| {
            let (live, losses) = self.run.state.forecast_way(self.game, choice, target);
            ways.push(Way { input: choice.source.input(number, target), target, text: text(&live), losses });
        });
        let no_target = choice
            .aim
            .is_some_and(|aim| crate::kernel::play::targets(self.world, Some(choice.me), aim).next().is_none());
        let obstacle = choice.obstacle(self.world).unwrap_or(if no_target {
            Obstacle::NeedsTarget
        } else {
            Obstacle::Requirement
        });
        let why_not = ways.is_empty().then(|| Refusal::Blocked(obstacle).worded(self.game).reason);
        (ways, why_not)
    }

    /// The face of a card in hand, with the prices and the numbers that it has now.
    pub fn live_face(&self, id: EntityId) -> Option<CardFace> {
        let choice = Choice::of(self.game, self.world, Source::Card(id))?;
        Some(self.face_with(id, &self.live(&choice), Some(&choice.prices(self.world))))
    }

    fn card_in_hand(&self, id: EntityId) -> Option<CardView> {
        let choice = Choice::of(self.game, self.world, Source::Card(id))?;
        let prices = choice.prices(self.world);
        let face = |live: &Live| self.face_with(id, live, Some(&prices));
        let (ways, why_not) = self.ways(&choice, 0, |live| face(live).text);
        Some(CardView { id, face: face(&self.live(&choice)), ways, why_not })
    }

    fn ability(&self, number: u32, source: Source) -> Option<AbilityView> {
        let Source::Ability(listener) = source else { return None };
        let choice = Choice::of(self.game, self.world, source)?;
        let rule = &self.game[listener.rule];
        let RuleKind::Ability { name, .. } = &rule.kind else { return None };
        let site = self.site(&rule.path);
        let (ways, why_not) = self.ways(&choice, number, |live| text::sentences(&site, live));
        Some(AbilityView {
            name: name.clone(),
            look: self.game[rule.entry].look.clone(),
            costs: face::costs(&site.field("cost")?, &Live::default(), Some(&choice.prices(self.world))),
            text: text::sentences(&site, &self.live(&choice)),
            ways,
            why_not,
        })
    }

    /// What the option at `index` of a prompt does, if it is one of those that the asking step has written out.
    fn option_text(&self, prompt: &Prompt, index: usize) -> Option<Text> {
        let row = *prompt.question.rows.get(index)?;
        let options = self.site(&self.game.steps.get(prompt.step as usize)?.path).field("options")?;
        let option = options.children().into_iter().filter(|option| !option.is_left_out()).nth(row)?;
        if secrets::is_left_unsaid(&self.root, &option) {
            return None;
        }
        let is_previewed = index < MOST_PREVIEWED_OPTIONS && !secrets::has_number_passed_in(&option);
        let live = if is_previewed { self.run.state.forecast_pick(self.game, index) } else { Live::default() };
        Some(text::option_text(&option, &live))
    }

    fn prompt(&self, prompt: &Prompt) -> PromptView {
        let name = |thing: EntityId| self.world.name_of(self.game, thing);
        let options = prompt.question.options.iter().enumerate().map(|(index, option)| {
            let picked = prompt.picked.iter().position(|picked| *picked == index);
            let plain = |label: String| OptionView {
                label,
                text: self.option_text(prompt, index).unwrap_or_default(),
                thing: None,
                goods: None,
                upgraded: None,
                cell: None,
                side: None,
                picked,
            };
            match *option {
                Pick::Label(ref label) => plain(label.clone()),
                Pick::Cell(side, at) => OptionView {
                    cell: Some(at),
                    side: Some(side),
                    ..plain(self.game.language().words(Message::of("name-cell", i64::from(at.cell))))
                },
                Pick::Entry(entry) => {
                    OptionView { goods: Some(self.goods(entry, 1)), ..plain(self.game[entry].name.clone()) }
                }
                Pick::Thing(thing) => {
                    let entry = self.world[thing].entry;
                    let goods = match self.world[thing].class {
                        Class::Card => Some(Goods::Card(self.face(thing))),
                        Class::Relic => Some(Goods::Relic(self.relic(thing))),
                        Class::Item => Some(self.goods(entry, 1)),
                        Class::Offer => self.world.offer(thing).map(|(_, offer)| self.goods(entry, offer.amount)),
                        _ => None,
                    };
                    let upgraded = self.upgraded_face(thing);
                    OptionView { thing: Some(thing), goods, upgraded, ..plain(name(thing)) }
                }
            }
        });
        let question = match self.game.steps.get(prompt.step as usize).filter(|_| prompt.question.text.is_empty()) {
            Some(step) => text::sentences(&self.site(&step.path), &Live::default()),
            None => text::with_keys(&self.root, &prompt.question.text),
        };
        PromptView {
            asker: self
                .world
                .scene()
                .filter(|_| prompt.this == EntityId::GAME)
                .map_or_else(|| name(prompt.this), |scene| self.game[scene.entry].name.clone()),
            question,
            options: options.collect(),
            least: prompt.question.least,
            most: prompt.question.most,
            can_confirm: self.run.why_not(Input::Confirm).is_none(),
            can_cancel: self.run.why_not(Input::Cancel).is_none(),
        }
    }
}
