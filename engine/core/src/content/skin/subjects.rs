//! The words for what a layout can know of its subject: a screen, a card, a fighter or an item of a list.
//!
//! The player fills them in from the views, so none of them can give away what is hidden.

use schemars::JsonSchema;
use serde::Deserialize;

/// A text or a number. Those up to `key` are the subject's own, and the rest are the run's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    /// What it is called.
    #[schemars(title = "its name")]
    Name,
    /// Its rules text, its story or its question.
    #[schemars(title = "its text")]
    Text,
    /// A remark, such as why it cannot be chosen, or what has caused a number.
    #[schemars(title = "its note")]
    Note,
    /// The line of story in its look.
    #[schemars(title = "its flavour text")]
    Flavor,
    /// A card's type, or the kind of thing that an offer is.
    #[schemars(title = "its type")]
    Type,
    /// The name of its rarity.
    #[schemars(title = "its rarity")]
    Rarity,
    /// Its health, stacks, cost, count or place in an order.
    #[schemars(title = "its amount")]
    Amount,
    /// The most that its amount can be.
    #[schemars(title = "its maximum")]
    Max,
    /// What it would lose to the card that is being aimed.
    #[schemars(title = "its coming loss")]
    Loss,
    /// How often an intended attack hits, if more than once.
    #[schemars(title = "its number of hits")]
    Times,
    /// The key that works it.
    #[schemars(title = "its key")]
    Key,
    /// The title of the game.
    #[schemars(title = "the game's title")]
    Game,
    /// The name of the hero who is on show.
    #[schemars(title = "the hero's name")]
    Hero,
    /// The name of the present act.
    #[schemars(title = "the act's name")]
    Act,
    /// The number of the present act.
    #[schemars(title = "the act's number")]
    ActNumber,
    /// How many stops have been entered.
    #[schemars(title = "the floor")]
    Floor,
    /// The name of the present fight or room.
    #[schemars(title = "the place's name")]
    Place,
    /// The number of the turn.
    #[schemars(title = "the turn")]
    Turn,
    /// The score, in a game that keeps one.
    #[schemars(title = "the score")]
    Score,
    /// The best score of earlier runs.
    #[schemars(title = "the best score")]
    BestScore,
    /// How long a room has lasted, or has still to be survived.
    #[schemars(title = "the clock")]
    Clock,
}

impl Fact {
    pub fn is_of_the_run(self) -> bool {
        self as u8 > Self::Key as u8
    }
}

/// Something that holds of the subject, or of the screen that it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// The pointer is over it, or it has the keyboard's focus.
    Hovered,
    /// It is being held down.
    Pressed,
    /// It has been picked, or is switched on.
    Selected,
    /// It can be played, taken or pressed now.
    Playable,
    /// It is on offer, but cannot be had now.
    Refused,
    /// It has only just come onto the screen. The items of a list arrive one after another.
    Arriving,
    /// What is being aimed could hit it.
    Targetable,
    /// What is being aimed points at it.
    Targeted,
    /// It is on the heroes' side.
    Friendly,
    /// It has fallen.
    Fallen,
    /// It stands in a cell of a board, where it has little room.
    #[schemars(title = "on a board")]
    OnBoard,
    /// It has something that absorbs damage.
    Shielded,
    /// What is being aimed would kill it.
    Doomed,
    /// Its amount is higher than printed.
    Raised,
    /// Its amount is lower than printed.
    Lowered,
    /// It is a slot with nothing in it, or an offer that has been taken.
    Empty,
    /// It has yet to be unlocked, or to be met.
    Locked,
    /// The heroes have been there. Of a story, it is the ending of an act.
    Visited,
    /// The heroes are there now.
    Current,
    /// The heroes can still get there.
    Reachable,
    /// It is the last stop of a map, room of a dungeon or page of a story, or what a workbench makes.
    Final,
    /// It is an intent to attack.
    Attacking,
    /// It is an intent to defend.
    Defending,
    /// It is an intent to help its own side.
    Helping,
    /// It is an intent to hinder the other side.
    Hindering,
    /// It is a line that stands over others.
    Heading,
    /// It tells of something that has gone wrong.
    Warning,
    /// The run is won.
    Won,
    /// The run is lost.
    Lost,
    /// Play in this room has begun, or a run is under way.
    Begun,
    /// The player cannot act until more has been shown.
    Waiting,
    /// A card, an item or an ability waits for its target.
    Aiming,
    /// Its look has a picture or an animation, and not just an icon.
    Pictured,
    /// The heroes are in a room, in real time.
    #[schemars(title = "in a room")]
    InRoom,
    /// The screen is higher than wide, as a phone's is. It has at least 400 by 700 units.
    #[schemars(title = "on an upright screen")]
    Upright,
    /// The screen is low, as a phone's held sideways is. It has at least 800 by 380 units.
    #[schemars(title = "on a low screen")]
    Compact,
    /// The player last used a finger.
    #[schemars(title = "worked by touch")]
    Touch,
    /// The game's theme sets the colour of its text, its panels or its backdrop.
    #[schemars(title = "in the theme's colours")]
    Recolored,
    /// The game has a picture of its own for behind this screen.
    #[schemars(title = "before a picture")]
    OwnBackground,
    /// The game's theme has a picture for the body of cards.
    #[schemars(title = "in the theme's card frame")]
    OwnCardFrame,
    /// The game's theme has a picture of its name.
    #[schemars(title = "under the theme's logo")]
    OwnLogo,
    /// The card, status or enemy behind this moment has an effect of its own.
    #[schemars(title = "caused by an effect")]
    OwnEffect,
}

/// Several things that a subject has, and that a list can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Collection {
    /// The cards that are on offer, in a pile or being explained.
    Cards,
    /// The relics, items, parts and resources that are on offer.
    Goods,
    /// The sets of offers: what can all be taken, and each choice of one.
    Groups,
    /// What can be chosen: options, services, settings or recordings.
    Options,
    /// The ways to sort or narrow what is on show, or the values of a setting.
    Tabs,
    /// The lines of the log, of a hint or of a list of keys.
    Lines,
    /// The counts of a run or of a profile.
    Figures,
    /// What can be earned, with the progress toward it.
    Unlocks,
    /// The keywords that a tooltip explains.
    Notes,
    /// The heroes of the run, with their health.
    Party,
    /// The resources that the hero keeps from fight to fight.
    Purse,
    /// The hero's items, and their empty slots.
    Items,
    /// The hero's relics.
    Relics,
    /// The run modifiers, the rules of the act and the fight, and the shared variables.
    Rules,
    /// Those who fight on the heroes' side and are on no board. In the lobby, the heroes to choose from.
    Heroes,
    /// Those who fight against them and are on no board.
    Enemies,
    /// The cells of the board.
    Cells,
    /// The fighters who stand on the board.
    #[schemars(title = "fighters on the board")]
    Placed,
    /// The cards in the hero's hand.
    Hand,
    /// The cards on top of the draw pile that the hero may see, the topmost first.
    #[schemars(title = "next cards")]
    NextCards,
    /// What a fighter has to spend in this fight, such as energy.
    Resources,
    /// The abilities that the heroes can use. In a room, the weapons on their own timers come first.
    Abilities,
    /// What it takes to play or choose it.
    Costs,
    /// What it takes to buy it.
    Prices,
    /// A fighter's statuses, mutations, visible variables and piles, or the marks that play has left on a card.
    Badges,
    /// What absorbs damage for a fighter, such as block.
    Shields,
    /// The parts of an enemy's next move.
    Intents,
    /// The stops of the map, with the paths between them.
    Stops,
    /// One stop of each kind that the map has.
    Legend,
    /// The places on a workbench, and last what they make. In the bag, the equipment that is worn.
    Slots,
    /// The recipes of a workbench.
    Recipes,
    /// The run modifiers to choose from.
    #[schemars(title = "run modifiers")]
    Modifiers,
    /// The tutorials to choose from.
    Tutorials,
    /// The hero's health in a room, heart by heart.
    Hearts,
    /// The weapon that the hero wields. In the bag, all of their weapons.
    Weapons,
    /// The hero's level, with their experience as its amount.
    Levels,
    /// The bosses in the room.
    Bosses,
    /// The rooms that have been seen, with their doors.
    #[schemars(title = "rooms of the dungeon")]
    Chambers,
}

/// What a button does. A button is left out while its screen has no use for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Goes on: with the run, past a won fight, or out of a scene.
    Continue,
    /// Closes what lies open, or goes back.
    Close,
    /// Answers with the picks so far, or agrees to a question.
    Confirm,
    /// Answers with no pick, or passes over the rest of a story.
    Skip,
    /// Takes a card or a choice back.
    Cancel,
    /// Shows the page of a story before this one.
    #[schemars(title = "turn back a page")]
    TurnBack,
    /// Ends the turn.
    #[schemars(title = "end the turn")]
    EndTurn,
    /// Shows the hand of the next hero who can still play.
    #[schemars(title = "turn to the next hero")]
    NextHero,
    /// Shows the map.
    #[schemars(title = "show the map")]
    ShowMap,
    /// Shows the deck.
    #[schemars(title = "show the deck")]
    ShowDeck,
    /// Shows the satchel.
    #[schemars(title = "show the satchel")]
    ShowSatchel,
    /// Shows the draw pile.
    #[schemars(title = "show the draw pile")]
    ShowDraw,
    /// Shows the discard pile.
    #[schemars(title = "show the discard pile")]
    ShowDiscard,
    /// Shows the exhaust pile.
    #[schemars(title = "show the exhaust pile")]
    ShowExhaust,
    /// Shows the weapons, relics and equipment, in a room.
    #[schemars(title = "show the bag")]
    ShowBag,
    /// Shows what has happened.
    #[schemars(title = "show the log")]
    ShowLog,
    /// Saves the run, and goes to the title screen.
    #[schemars(title = "go to the title screen")]
    Menu,
    /// Stops real time.
    Pause,
    /// Makes a card of the parts on the workbench.
    Craft,
    /// Uses an item.
    Use,
    /// Throws an item away.
    Drop,
    /// Leads to a new run.
    #[schemars(title = "start a new run")]
    NewRun,
    /// Starts the run that has been set up.
    Start,
    /// Lets several heroes be chosen, or one again.
    #[schemars(title = "take a party")]
    Party,
    /// Shows all that the player has met.
    #[schemars(title = "show the compendium")]
    Compendium,
    /// Shows the player's counters and unlocks.
    #[schemars(title = "show the profile")]
    Profile,
    /// Shows the player's earlier runs.
    #[schemars(title = "show the recordings")]
    Recordings,
    /// Shows the settings.
    #[schemars(title = "show the settings")]
    Settings,
    /// Shows the credits.
    #[schemars(title = "show the credits")]
    Credits,
    /// Closes the window.
    Quit,
    /// Turns a setting down, or makes cards smaller.
    Less,
    /// Turns a setting up, or makes cards larger.
    More,
    /// Goes back to the game's own keys.
    #[schemars(title = "reset the keys")]
    ResetKeys,
}
