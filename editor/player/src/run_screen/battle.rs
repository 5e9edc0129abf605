//! The subject of a battle: the fighters, the board, and the hand with all that goes with it.

use egui::{Rect, Role, Ui, pos2};
use roguewright_engine::Input;
use roguewright_engine::internal::analysis::text;
use roguewright_engine::internal::language::Message;
use roguewright_engine::internal::skin::{Collection, Command, Fact, Purpose, State};
use roguewright_engine::view::{
    Board, CardView, CardsView, Cell, FighterView, OptionView, Pile, ResourceRole, Side, View, Way,
};

use super::hud::Hud;
use super::{RunScreen, overlays};
use crate::subject::{Action, Control, Key, Rank, Subject, Tip};
use crate::{presenting, words};

/// Whether the prompt offers only fighters who are standing, or cells, which are picked where they are.
pub fn is_asked_about(view: &View) -> bool {
    let is_on_field = |option: &OptionView| {
        option.cell.is_some() || view.fighters.iter().any(|fighter| Some(fighter.id) == option.thing && !fighter.fallen)
    };
    view.prompt.as_ref().is_some_and(|prompt| !prompt.options.is_empty() && prompt.options.iter().all(is_on_field))
}

/// What picks the option that is meant, or takes that pick back.
fn answer(view: &View, is_meant: impl Fn(&OptionView) -> bool) -> Option<Input> {
    let (option, found) = (0..).zip(&view.prompt.as_ref()?.options).find(|(_, option)| is_meant(option))?;
    Some(overlays::toggling(option, found))
}

/// The two halves of a board face each other, so cell 1 of each lies in the middle.
fn spot(side: Side, lane: u32, cell: u32) -> egui::Pos2 {
    pos2(if side == Side::Heroes { -(cell as f32) } else { cell as f32 - 1.0 }, lane as f32)
}

fn cells(view: &View, board: Board) -> impl Iterator<Item = Subject<'_>> {
    let places = (1..=board.lanes).flat_map(move |lane| (1..=board.cells).map(move |cell| (lane, cell)));
    let places = places.flat_map(|place| [Side::Heroes, Side::Enemies].map(|side| (side, place)));
    places.map(move |(side, (lane, cell))| {
        let name =
            if board.lanes > 1 && board.cells > 1 { format!("{lane}·{cell}") } else { lane.max(cell).to_string() };
        let mut subject = Subject::named(name).state(State::Friendly, side == Side::Heroes);
        subject.spot = spot(side, lane, cell);
        let is_here = |at: Cell| (at.lane, at.cell) == (lane, cell);
        match answer(view, |option| option.side == Some(side) && option.cell.is_some_and(is_here)) {
            Some(pick) => subject
                .labelled(Role::Button, words::about("name-cell", i64::from(cell)))
                .choice(Some(Action::Input(pick)))
                .state(State::Targetable, true),
            None => subject,
        }
    })
}

/// A card on top of the draw pile. It is drawn too small to read, so its tooltip says all.
fn next_card(card: &CardView) -> Subject<'_> {
    presenting::card(&card.face).labelled(Role::Label, words::about("next-card", &card.face.name)).explained(Tip::Whole)
}

impl RunScreen {
    pub(super) fn battle<'a>(&self, hud: Hud<'a>, ui: &Ui) -> Subject<'a> {
        let view = hud.view;
        let hand = hud.hero.and_then(|hero| hero.cards.as_ref()).map_or(&[][..], |cards| &cards.hand);
        // With the pointer on a card that takes no choice of target, its losses are shown before it is picked.
        let hovered = hand.iter().find(|card| self.touched.hovered == Some(Key::Thing(card.id)));
        let ways = self.aiming.as_ref().map(|aiming| &aiming.ways).or(hovered.map(|card| &card.ways));
        let way = ways.and_then(|ways| self.likely_way(ways));
        // A fallen enemy makes way for the others once its fall has been seen.
        let feedback = &self.showing.stage.feedback;
        let shown = view
            .fighters
            .iter()
            .filter(|each| !each.fallen || each.cards.is_some() || feedback.is_moving(Key::Thing(each.id)));
        let subjects = |is_meant: &dyn Fn(&FighterView) -> bool| -> Vec<_> {
            shown.clone().filter(|each| is_meant(each)).map(|each| self.fighter(hud, each, way)).collect()
        };
        let is_placed = |each: &FighterView| view.board.is_some() && each.cell.is_some();
        let mut screen = hud
            .screen(Purpose::Battle)
            .state(State::Waiting, !self.showing.playback.is_ready())
            .list(Collection::Heroes, subjects(&|each| each.side == Side::Heroes && !is_placed(each)))
            .list(Collection::Enemies, subjects(&|each| each.side == Side::Enemies && !is_placed(each)))
            .list(Collection::Placed, subjects(&is_placed))
            .list(Collection::Cells, view.board.into_iter().flat_map(|board| cells(view, board)))
            .offers(Command::Cancel, self.aiming.is_some());
        screen.salt = egui::Id::unique((&view.encounter, view.floor));
        screen.look = view.place.as_ref().map(|place| &place.look);
        screen.span = view.board.map(|board| {
            Rect::from_two_pos(spot(Side::Heroes, 1, board.cells), spot(Side::Enemies, board.lanes, board.cells))
        });
        match hud.hero.and_then(|hero| Some((hero, hero.cards.as_ref()?))) {
            Some((hero, cards)) => self.with_hand(screen, hud, hero, cards, ui),
            None => screen,
        }
    }

    /// The only way, or that to the target which is pointed at.
    fn likely_way<'w>(&self, ways: &'w [Way]) -> Option<&'w Way> {
        ways.iter()
            .find(|way| ways.len() == 1 || way.target.is_some() && way.target.map(Key::Thing) == self.touched.pointed)
    }

    fn fighter<'a>(&self, hud: Hud<'a>, fighter: &'a FighterView, way: Option<&Way>) -> Subject<'a> {
        let is_meant = |option: &OptionView| {
            option.thing == Some(fighter.id)
                || option.side == Some(fighter.side) && fighter.cell.is_some() && option.cell == fighter.cell
        };
        let answer = answer(hud.view, is_meant);
        let aimed = self.aiming.as_ref().and_then(|aiming| aiming.way_to(Some(fighter.id)));
        let loss =
            way.into_iter().flat_map(|way| &way.losses).find(|loss| loss.fighter == fighter.id && loss.health > 0);
        let mut subject = presenting::fighter(fighter, &hud.view.fighters)
            .maybe(Fact::Loss, loss.map(|loss| loss.health))
            .state(State::OnBoard, hud.view.board.is_some() && fighter.cell.is_some())
            .state(State::Doomed, loss.is_some_and(|loss| loss.health >= fighter.health))
            .state(State::Selected, matches!(answer, Some(Input::Unpick { .. })));
        subject.spot = fighter.cell.map_or(subject.spot, |at| spot(fighter.side, at.lane, at.cell));
        match aimed.map(|way| way.input).or(answer) {
            Some(input) => {
                let is_pointed = self.touched.pointed == subject.key;
                subject
                    .choice(Some(Action::Input(input)))
                    .state(State::Targetable, true)
                    .state(State::Targeted, is_pointed)
            }
            None if fighter.cards.is_some() && hud.heroes().count() > 1 => {
                subject.pressable(Action::ShowHero(fighter.id))
            }
            None => subject,
        }
    }

    fn with_hand<'a>(
        &self,
        screen: Subject<'a>,
        hud: Hud<'a>,
        hero: &'a FighterView,
        cards: &'a CardsView,
        ui: &Ui,
    ) -> Subject<'a> {
        let (view, playback) = (hud.view, &self.showing.playback);
        // An empty resource is shown only if it is the main one, or something in hand asks for it.
        let plain = || hero.resources.iter().filter(|each| each.role == ResourceRole::Plain && !each.lasting);
        let main = plain().find(|each| each.max.is_some_and(|max| max > 0)).map(|each| &each.entry);
        let is_asked_for =
            |entry: &str| cards.hand.iter().flat_map(|card| &card.face.costs).any(|it| it.entry == entry);
        let resources =
            plain().filter(|each| each.amount != 0 || Some(&each.entry) == main || is_asked_for(&each.entry));
        let abilities = view.abilities.iter().enumerate().map(|(index, ability)| {
            let costs: String = ability.costs.iter().map(|cost| format!(" · {} {}", cost.label, cost.name)).collect();
            presenting::ability(ability)
                .labelled(Role::Button, format!("{}{costs}", ability.name))
                .keyed(Key::held(hero.id, &format!("ability {index}")))
                .explained(Tip::Whole)
                .choice((!ability.ways.is_empty()).then_some(Action::Item(Collection::Abilities, index)))
        });
        let mut screen = screen
            .list(Collection::Hand, cards.hand.iter().enumerate().map(|(index, card)| self.card(card, index, ui)))
            .list(Collection::NextCards, hero.next_cards.iter().map(next_card))
            .list(Collection::Resources, resources.map(|each| presenting::resource(hero, each)))
            .list(Collection::Abilities, abilities);
        let piles = [
            (Command::ShowDraw, Pile::Draw, &cards.draw),
            (Command::ShowDiscard, Pile::Discard, &cards.discard),
            (Command::ShowExhaust, Pile::Exhaust, &cards.exhaust),
        ];
        for (command, pile, held) in
            piles.into_iter().filter(|(_, pile, held)| *pile != Pile::Exhaust || !held.is_empty())
        {
            let control = Control { amount: Some(held.len()), ..Control::new(command) };
            screen = screen.control(
                command,
                control.named(words::named(Message::of("your-pile", text::pile_term(pile)), held.len())),
            );
        }

        // A party shares its turn, so each hand that can be played is shown before that ends.
        let can_play =
            |each: &&FighterView| each.cards.iter().flat_map(|cards| &cards.hand).any(|card| !card.ways.is_empty());
        let next = view.fighters.iter().skip_while(|each| each.id != hero.id).skip(1).find(can_play);
        let (command, action) = next.map_or((Command::EndTurn, Action::Input(Input::EndTurn)), |next| {
            (Command::NextHero, Action::ShowHero(next.id))
        });
        let is_free = playback.is_ready() && view.prompt.is_none() && view.outcome.is_none() && !view.fight_is_won;
        // The focus waits for the hand that is still being dealt.
        let rank = if playback.is_playing() { Rank::Aside } else { Rank::WayOn };
        let is_on = is_free && !playback.is_playing() && !can_play(&hero);
        screen.control(command, Control { action: is_free.then_some(action), rank, is_on, ..Control::new(command) })
    }

    fn card<'a>(&self, card: &'a CardView, index: usize, ui: &Ui) -> Subject<'a> {
        let aiming = self.aiming.as_ref().filter(|aiming| aiming.key == Key::Thing(card.id));
        // With one target only, or one that is pointed at, the card says what it would do to them.
        let way = self.likely_way(&card.ways).filter(|_| aiming.is_some() || card.ways.len() == 1);
        let mut subject = presenting::card(&card.face)
            .keyed(Key::Thing(card.id))
            .maybe(Fact::Text, way.map(|way| &way.text))
            .maybe(Fact::Note, card.why_not.as_ref())
            .maybe(Fact::Key, (index < 10).then_some((index + 1) % 10))
            .state(State::Selected, aiming.is_some())
            .state(State::Aiming, aiming.is_some_and(|aiming| aiming.has_targets()));
        (subject.role, subject.can_be_dragged) = (Role::Button, true);
        subject.held_at = aiming.and_then(|aiming| aiming.held_at(ui));
        if card.ways.is_empty() {
            // A card that only waits for its turn is not refused.
            subject.state(State::Refused, card.why_not.is_some())
        } else {
            subject.choice(Some(Action::Item(Collection::Hand, index)))
        }
    }
}
