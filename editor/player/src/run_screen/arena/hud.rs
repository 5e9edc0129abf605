//! The subjects of a room: what is always in sight in it, what someone says, and the pause screen.

use egui::{Id, Role, Ui};
use roguewright_engine::Input;
use roguewright_engine::internal::language::Message;
use roguewright_engine::internal::skin::{Collection, Command, Fact, Purpose, State};
use roguewright_engine::view::{
    ActionView, Appearance, ArenaView, BodyView, FighterView, KeyName, Keys, LevelView, Movement, ResourceView,
    TICKS_PER_SECOND,
};

use super::keyboard::pad_slots;
use super::{ArenaScreen, PlayState};
use crate::gamepad::PadAction;
use crate::run_screen::hud::Hud;
use crate::subject::{Control, Rank, Subject, Tip};
use crate::{presenting, words};

/// More health than this many hearts is a bar.
const MOST_HEARTS: i64 = 12;
const MOST_BOSSES: usize = 3;

impl ArenaScreen {
    pub fn subject<'a>(&self, hud: Hud<'a>, arena: &'a ArenaView, ui: &Ui) -> Subject<'a> {
        let (view, now) = (hud.view, ui.input(|input| input.time));
        let clock = |ticks: u32| format!("{}:{:02}", ticks / TICKS_PER_SECOND / 60, ticks / TICKS_PER_SECOND % 60);
        let is_timed = view.score.is_some() && arena.dungeon.chambers.len() == 1;
        let hint = self
            .hint
            .as_ref()
            .filter(|(_, until)| now < *until || self.state == PlayState::Waiting)
            .map(|(hint, _)| words::with_keys(hint, self.keys.as_ref(), &self.pad));
        let notice = arena
            .barred
            .clone()
            .or(self.ware.as_ref().map(|(_, words)| words.clone()))
            .or(hint)
            .filter(|_| view.prompt.is_none() && view.outcome.is_none());
        let weapons = arena.weapons.first().map(|wielded| {
            Subject::named(&wielded.name)
                .of_entry(&wielded.entry, &wielded.look)
                .labelled(Role::Label, words::about("wielding", &wielded.name))
                .explained(Tip::Whole)
                .maybe(
                    Fact::Key,
                    self.key_for(PadAction::Switch, |keys| keys.switch).filter(|_| arena.weapons.len() > 1),
                )
                .state(State::Playable, arena.reloading == 0)
        });
        let bosses = arena.bodies.iter().filter(|body| body.is_boss).take(MOST_BOSSES).map(|boss| {
            health(boss)
                .labelled(Role::Label, format!("{}  {} / {}", boss.appearance.name, boss.health, boss.max_health))
        });
        let hero = arena.bodies.first();
        let own = hero.and_then(|hero| view.fighters.iter().find(|fighter| fighter.id == hero.id));
        let purse = own.into_iter().flat_map(|own| {
            own.resources
                .iter()
                .filter(|each| {
                    is_in_use(ui.ctx(), each) && arena.level.as_ref().is_none_or(|it| it.resource.entry != each.entry)
                })
                .map(|each| {
                    presenting::resource(own, each).labelled(Role::Label, format!("{} {}", each.amount, each.name))
                })
        });
        let held = own
            .into_iter()
            .flat_map(|own| own.items.iter().map(|item| &item.face).chain(&own.relics).chain(&own.badges));
        let held = held.map(|badge| {
            // What is timed counts its seconds down.
            let timer = arena.timers.iter().find(|timer| timer.appearance.entry == badge.entry);
            let left = timer.map(|timer| seconds(timer.ticks_left));
            presenting::badge(badge).labelled(Role::Label, &badge.name).maybe(Fact::Amount, left)
        });
        let party = hero.map(|hero| {
            let label = words::of(Message::new("health-of").with("amount", hero.health).with("max", hero.max_health));
            health(hero).labelled(Role::Label, label).list(Collection::Hearts, hearts(hero, arena.heart.into()))
        });
        let chambers = presenting::chambers(&arena.dungeon).into_iter().filter(|_| arena.dungeon.chambers.len() > 1);
        let mut screen = hud
            .bare(Purpose::Room)
            .fact(Fact::Place, &arena.room.name)
            .maybe(Fact::Clock, arena.ticks_left.or(is_timed.then_some(arena.tick)).map(clock))
            .maybe(Fact::Text, notice)
            .state(State::Final, arena.ticks_left.is_some())
            .state(State::Locked, arena.barred.is_some())
            .list(Collection::Party, party)
            .list(Collection::Weapons, weapons)
            .list(Collection::Abilities, arena.actions.iter().map(|each| action(each, self.key_of(each, arena))))
            .list(Collection::Levels, arena.level.as_ref().map(level))
            .offers(Command::ShowBag, view.outcome.is_none() && has_bag(own, arena))
            .list(Collection::Purse, purse)
            .list(Collection::Badges, held)
            .list(Collection::Rules, view.badges.iter().filter(|badge| badge.amount.is_some()).map(presenting::badge))
            .list(Collection::Bosses, bosses)
            .list(Collection::Chambers, chambers)
            .offers(Command::Pause, self.is_playing() && view.outcome.is_none());
        screen.look = Some(&arena.room.look);
        screen
    }

    /// What to press for an action, on the device that the player holds.
    fn key_for(&self, action: PadAction, key: impl Fn(&Keys) -> KeyName) -> Option<String> {
        self.pad.name(action).map(str::to_owned).or_else(|| self.keys.as_ref().map(key).map(words::key))
    }

    /// What to press for an ability. A weapon on its own timer has nothing.
    fn key_of(&self, action: &ActionView, arena: &ArenaView) -> Option<String> {
        action.used.as_ref()?;
        let Some(own) = action.key else { return self.key_for(PadAction::Ability, |keys| keys.ability) };
        let button = pad_slots(&arena.actions).find(|(_, slot)| Some(*slot) == action.slot);
        Some(button.and_then(|(button, _)| self.pad.name(button)).map_or_else(|| words::key(own), str::to_owned))
    }

    /// The pause screen's list of controls, for a gamepad.
    fn button_lines<'a>(&self, arena: &ArenaView) -> Vec<Subject<'a>> {
        let sticks = [("key-move", "pad-left-stick"), ("key-aim-keys", "pad-right-stick")];
        let sticks = sticks.into_iter().map(|(action, stick)| (words::say(action), Some(words::say(stick))));
        let fixed = PadAction::ALL
            .into_iter()
            .filter(|(action, ..)| action.is_for_rooms() && !PadAction::SLOTS.contains(action));
        let fixed = fixed.map(|(action, _, name)| (words::say(name), self.pad.name(action).map(str::to_owned)));
        let own = arena.actions.iter().filter(|action| action.key.is_some());
        let own = own.map(|action| (action.appearance.name.clone(), self.key_of(action, arena)));
        sticks.chain(fixed).chain(own).map(|(action, key)| Subject::named(action).maybe(Fact::Key, key)).collect()
    }

    /// What someone says, or the pause screen, if either lies over the room.
    pub fn overlay<'a>(&self, hud: Hud<'a>, arena: &ArenaView) -> Option<Subject<'a>> {
        if let Some(prompt) = &hud.view.prompt {
            let speech = hud
                .bare(Purpose::Speech)
                .fact(Fact::Name, &prompt.asker)
                .fact(Fact::Text, words::with_keys(&prompt.question, self.keys.as_ref(), &self.pad));
            let onward = Control { rank: Rank::Aside, ..Control::giving(Command::Continue, Some(Input::Confirm)) };
            let speech = speech
                .maybe(Fact::Key, self.key_for(PadAction::Interact, |keys| keys.interact))
                .control(Command::Continue, onward);
            return prompt.options.is_empty().then_some(speech);
        }
        let has_begun = self.state == PlayState::Paused;
        (hud.view.outcome.is_none() && (has_begun || self.state == PlayState::Waiting)).then(|| {
            hud.bare(Purpose::Pause)
                .state(State::Begun, has_begun)
                .list(
                    Collection::Lines,
                    if self.pad.is_in_use {
                        self.button_lines(arena)
                    } else {
                        self.keys.iter().flat_map(|keys| key_lines(keys, arena)).collect()
                    },
                )
                .offers(Command::Continue, true)
                .offers(Command::Menu, hud.has_menu)
                .offers(Command::NewRun, has_begun)
        })
    }
}

/// The seconds that a count down shows.
pub fn seconds(ticks: u32) -> u32 {
    ticks.div_ceil(TICKS_PER_SECOND)
}

/// Whether the hero has more than the display of a room shows.
fn has_bag(hero: Option<&FighterView>, arena: &ArenaView) -> bool {
    hero.is_some_and(|hero| !hero.relics.is_empty()) || arena.actions.iter().any(|action| action.used.is_none())
}

/// A weapon on its own timer, or an ability. Its amount is the part of its wait that is left.
fn action<'a>(action: &'a ActionView, key: Option<String>) -> Subject<'a> {
    let Appearance { entry, name, look, .. } = &*action.appearance;
    Subject::named(name)
        .of_entry(entry, look)
        .labelled(Role::Label, name)
        .fact(Fact::Amount, action.wait)
        .fact(Fact::Max, action.cooldown.max(1))
        .maybe(Fact::Key, key)
        .maybe(Fact::Times, (action.rank > 1).then_some(action.rank))
        .state(State::Playable, action.is_ready)
        .state(State::Pressed, action.held > 0)
}

fn level<'a>(level: &LevelView) -> Subject<'a> {
    let name = words::of(Message::of("name-level", level.level));
    Subject::named(name.clone())
        .labelled(Role::Label, name)
        .fact(Fact::Amount, level.experience)
        .fact(Fact::Max, level.cost)
}

fn health(body: &BodyView) -> Subject<'_> {
    let subject = Subject::named(&body.appearance.name).of_entry(&body.appearance.entry, &body.appearance.look);
    subject.fact(Fact::Amount, body.health).fact(Fact::Max, body.max_health)
}

fn hearts<'a>(hero: &BodyView, per_heart: i64) -> impl Iterator<Item = Subject<'a>> {
    let count =
        hero.max_health.saturating_add(per_heart - 1).checked_div(per_heart).filter(|count| *count <= MOST_HEARTS);
    (0..count.unwrap_or_default()).map(move |index| {
        Subject::default()
            .fact(Fact::Amount, hero.health.saturating_sub(index * per_heart).clamp(0, per_heart))
            .fact(Fact::Max, per_heart)
    })
}

fn key_lines<'a>(keys: &Keys, arena: &ArenaView) -> Vec<Subject<'a>> {
    let lines = [
        ("key-move", words::list("joint-commas", [keys.up, keys.left, keys.down, keys.right].map(words::key))),
        ("key-mouse", words::say("key-mouse-how")),
        ("key-aim", words::of(Message::new("key-aim-how").with("free", arena.movement == Movement::Free))),
        (
            "key-aim-keys",
            words::list("joint-commas", [keys.aim_up, keys.aim_left, keys.aim_down, keys.aim_right].map(words::key)),
        ),
        ("key-sprint", words::key(keys.sprint)),
        ("key-fire", words::of(Message::of("key-fire-how", words::key(keys.fire)).with("auto", arena.auto_fire))),
        ("key-switch", words::key(keys.switch)),
        ("key-interact", words::key(keys.interact)),
        ("key-ability", words::key(keys.ability)),
        ("key-bag", words::key(keys.bag)),
        ("key-pause", words::key(keys.pause)),
        ("key-restart", words::key(keys.restart)),
    ];
    let own = arena.actions.iter().filter_map(|action| Some((action.appearance.name.clone(), words::key(action.key?))));
    let lines = lines.into_iter().map(|(action, key)| (words::say(action), key)).chain(own);
    lines.map(|(action, key)| Subject::named(action).fact(Fact::Key, key)).collect()
}

/// Whether to show a resource. One that refills may be meant for battles alone, so it waits until some is spent.
fn is_in_use(ctx: &egui::Context, resource: &ResourceView) -> bool {
    if resource.lasting {
        return true;
    }
    let Some(full) = resource.max else { return resource.amount > 0 };
    ctx.data_mut(|data| {
        let was_spent = data.get_temp_mut_or(Id::unique(("spent in a room", &resource.entry)), false);
        *was_spent |= resource.amount != full;
        *was_spent
    })
}
