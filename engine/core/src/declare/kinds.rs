//! The sets in which declarations say what goes with what.
//!
//! An event declares whom it can happen to, what it can be about and when it can happen. A step declares what it can
//! act on. The checker works out the same sets for each place in a document, and refuses a pair whose sets do not meet.

use serde::Deserialize;

use super::ThingClass;

bitflags::bitflags! {
    /// Some kinds of thing in play.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Kinds: u16 {
        const HERO = 1;
        /// Someone who fights by themselves on the heroes' side.
        const ALLY = 1 << 1;
        /// Someone who fights against the heroes.
        const FOE = 1 << 2;
        const CARD = 1 << 3;
        const STATUS = 1 << 4;
        const RELIC = 1 << 5;
        const ITEM = 1 << 6;
        const WEAPON = 1 << 7;
        const MUTATION = 1 << 8;
        const PROJECTILE = 1 << 9;
        /// The game, or an act, an encounter, a room, a tutorial or a run modifier.
        const SETTING = 1 << 10;
/// Something that a reward or a shop has laid out.
const OFFER = 1 << 11;
    }

    /// Some parts of a run.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct RunParts: u8 {
        /// Before the first act.
        const START = 1;
        /// On a map, between one stop and the next.
        const MAP = 1 << 1;
        /// In an event, a shop or a reward, or at a workbench.
        const SCENE = 1 << 2;
        /// As a fight starts, before any card is drawn.
        const ARRIVAL = 1 << 3;
        const BATTLE = 1 << 4;
        const ROOM = 1 << 5;
    }

    /// What a run keeps track of only if some rule of its game asks about it. All of it is part of the state's hash, so
    /// a game that does not ask hashes as if there were no such thing.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Tracked: u8 {
        /// The last moves of each enemy.
        const MOVES = 1;
        /// Each offer as a thing of its own, and the pool that it came from.
        const OFFERS = 1 << 1;
        /// Whether a fight was called for as an ordinary, an elite or a boss fight.
        const TIER = 1 << 2;
    }
}

/// The default is every kind, for a place about which nothing is known.
impl Default for Kinds {
    fn default() -> Self {
        Self::all()
    }
}

impl Default for RunParts {
    fn default() -> Self {
        Self::all()
    }
}

impl Kinds {
    /// Whoever is made from an entry of the section `enemies`.
    pub const SELF_ACTING: Self = Self::ALLY.union(Self::FOE);
    pub const FIGHTERS: Self = Self::HERO.union(Self::SELF_ACTING);
    /// What a fighter has, and whose steps can therefore be the origin of an event.
    pub const BELONGINGS: Self =
        Self::CARD.union(Self::STATUS).union(Self::RELIC).union(Self::ITEM).union(Self::WEAPON).union(Self::MUTATION);
    const HEROES_SIDE: Self = Self::HERO.union(Self::ALLY);

    pub fn of_class(class: ThingClass) -> Self {
        match class {
            ThingClass::Any => Self::all(),
            ThingClass::Fighter => Self::FIGHTERS,
            ThingClass::Card => Self::CARD,
            ThingClass::Status => Self::STATUS,
            ThingClass::Relic => Self::RELIC,
            ThingClass::Consumable => Self::ITEM,
            ThingClass::Offer => Self::OFFER,
        }
    }

    /// Who may be on the same side as one of these fighters.
    pub fn side(self) -> Self {
        let sides = [Self::HEROES_SIDE, Self::FOE].into_iter();
        sides.filter(|side| self.intersects(*side)).fold(Self::empty(), Self::union)
    }

    /// Who may be on the other side.
    pub fn opponents(self) -> Self {
        if self.side() == Self::FIGHTERS { Self::FIGHTERS } else { Self::FIGHTERS.difference(self.side()) }
    }

    /// Who may own one of these. A fighter is their own owner, and a setting speaks for a hero.
    pub fn owners(self) -> Self {
        let heroes_own = Self::CARD.union(Self::SETTING).union(Self::OFFER);
        if self.difference(Self::FIGHTERS).difference(heroes_own).is_empty() {
            self.intersection(Self::FIGHTERS).union(if self.intersects(heroes_own) {
                Self::HERO
            } else {
                Self::empty()
            })
        } else {
            Self::FIGHTERS
        }
    }

    /// What a thing of these kinds is called, as in “this relic”.
    pub fn noun(self) -> &'static str {
        match self {
            Self::HERO => "hero",
            Self::ALLY | Self::FOE | Self::SELF_ACTING => "enemy",
            Self::CARD => "card",
            Self::STATUS => "status",
            Self::RELIC => "relic",
            Self::ITEM => "item",
            Self::WEAPON => "weapon",
            Self::MUTATION => "mutation",
            Self::PROJECTILE => "projectile",
            Self::OFFER => "offer",
            Self::SETTING => "part of the game",
            _ if Self::FIGHTERS.contains(self) => "fighter",
            _ => "thing",
        }
    }
}

/// What a step's field is narrowed to, beyond its type. Declared by the field's attribute `acts_on`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActsOn {
    Heroes,
    /// Enemies and summoned allies.
    SelfActing,
    /// What has steps to repeat: cards, enemies and summoned allies.
    CardsAndSelfActing,
    Projectiles,
}

impl ActsOn {
    pub fn kinds(self) -> Kinds {
        match self {
            Self::Heroes => Kinds::HERO,
            Self::Projectiles => Kinds::PROJECTILE,
            Self::SelfActing => Kinds::SELF_ACTING,
            Self::CardsAndSelfActing => Kinds::CARD.union(Kinds::SELF_ACTING),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Heroes => "heroes",
            Self::Projectiles => "projectiles",
            Self::SelfActing => "enemies and summoned allies",
            Self::CardsAndSelfActing => "cards, enemies and summoned allies",
        }
    }
}

/// What more of a step's amount does to the step's target. Declared by the field's attribute `sway`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sway {
    Helps,
    Hurts,
    /// The effect depends on content, as with the stacks of a status.
    Either,
}

/// Which fighters a node picks from, where that is known. Declared by the node's attribute `among`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Among {
    /// The fighter whose program is running.
    Me,
    /// Whom the card, the ability or the move can be aimed at.
    Target,
    OwnSide,
    Opponents,
    Heroes,
    Foes,
}

/// Which party to an event a rule's "who" is matched against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Subject,
    Source,
}
