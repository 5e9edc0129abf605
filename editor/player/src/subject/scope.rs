//! A subject at its place on a screen, and what formulas, styles and the choice of a layout make of it.

use egui::{Color32, Id};
use roguewright_engine::Number;
use roguewright_engine::internal::skin::{
    Collection, Fact, Follows, Holder, Paint, Purpose, Sight, SkinCondition, State,
};
use roguewright_engine::view::{FighterView, Theme};
use roguewright_ui::theme::parse_color;

use super::{States, Subject, Value};
use crate::skin::{GameSkin, Layout};

/// What holds for everything on the screen.
#[derive(Clone, Debug, Default)]
pub struct Setting {
    pub states: States,
    pub act_color: Option<Color32>,
    /// The path of the game's picture for behind this screen, or nothing.
    pub background: String,
    /// The layout that an editor shows, with the states to show it in. It is used for all that it can draw.
    pub edited: Option<(Layout, States)>,
}

impl Setting {
    /// The setting of the screens outside a run.
    pub fn of_title(theme: &Theme) -> Self {
        let background = if theme.title_art.is_empty() { &theme.background } else { &theme.title_art };
        Self { background: background.clone(), ..Self::default() }
    }
}

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub skin: &'a GameSkin,
    pub setting: &'a Setting,
    /// The screen, which has the facts of the run.
    pub screen: &'a Subject<'a>,
    pub subject: &'a Subject<'a>,
    /// The fighter who is the subject or has it, or else the hero on show.
    pub owner: Option<&'a FighterView>,
    /// The states that the subject has on the screen, such as being hovered.
    pub passing: States,
    pub id: Id,
    /// How many layouts are being drawn around this one.
    pub depth: u32,
    /// Something around it has an accessible name, so its texts need none.
    pub is_named: bool,
}

impl<'a> Scope<'a> {
    pub fn new(skin: &'a GameSkin, setting: &'a Setting, screen: &'a Subject<'a>, id: Id) -> Self {
        let passing = States::default();
        Self { skin, setting, screen, subject: screen, owner: screen.fighter, passing, id, depth: 0, is_named: false }
    }

    /// The scope of an item of one of the subject's lists. One with a key keeps its id wherever it is in the list.
    #[must_use]
    pub fn item(self, subject: &'a Subject<'a>, index: usize) -> Self {
        Self {
            subject,
            owner: subject.fighter.or(self.owner),
            passing: States::default(),
            id: self.id.with(subject.key.ok_or(index)),
            is_named: self.is_named || !subject.label.is_empty(),
            ..self
        }
    }

    pub fn value(&self, fact: Fact) -> Option<&'a Value<'a>> {
        if fact.is_of_the_run() { self.screen } else { self.subject }.value(fact)
    }

    pub fn allows(&self, condition: Option<&SkinCondition>) -> bool {
        condition.is_none_or(|condition| condition.holds(self))
    }

    /// The layout with this id or, with none, the one that the subject's purpose calls for.
    pub fn layout(&self, id: Option<&str>) -> Option<&'a Layout> {
        let layouts = &self.skin.entries.layouts;
        if let Some(id) = id {
            return layouts.get(id);
        }
        let purpose = Some(self.subject.purpose).filter(|purpose| *purpose != Purpose::Part)?;
        if let Some((edited, _)) = self.setting.edited.as_ref().filter(|(edited, _)| edited.entry.purpose == purpose) {
            return Some(edited);
        }
        let named = self.subject.look.and_then(|look| layouts.get(look.layout.as_ref()?));
        let is_of = |hero: &String| {
            let mut entries = [self.subject.entry].into_iter().chain(self.owner.map(|owner| &*owner.entry));
            entries.any(|entry| self.skin.traits(entry).heroes.contains(hero))
        };
        named.into_iter().chain(self.skin.layouts_for(purpose)).find(|layout| {
            let entry = &layout.entry;
            entry.purpose == purpose
                && entry.tag.as_ref().is_none_or(|tag| self.has_tag(Holder::This, tag))
                && entry.hero.as_ref().is_none_or(is_of)
                && self.allows(entry.condition.as_ref())
        })
    }

    pub fn own_color(&self) -> Option<Color32> {
        parse_color(&self.subject.look?.color)
    }

    pub fn color(&self, paint: &Paint) -> Color32 {
        let Some(style) = self.skin.entries.styles.get(&paint.style) else { return Color32::TRANSPARENT };
        let traits = || self.skin.traits(self.subject.entry);
        let followed = match style.entry.follows {
            Follows::Nothing => None,
            Follows::Own => self.own_color(),
            Follows::Type => parse_color(&traits().type_color).or_else(|| self.own_color()),
            Follows::Rarity => parse_color(&traits().rarity_color),
            Follows::Act => self.setting.act_color,
            of_the_theme => self.skin.theme_color(of_the_theme),
        };
        let color = followed.or_else(|| parse_color(&style.entry.color)).unwrap_or(Color32::WHITE);
        shaded(color, paint.shade as f32 / 100.0).gamma_multiply(paint.opacity as f32 / 100.0)
    }
}

/// A colour mixed with white or, below 0, with black. It also gets deeper as it darkens, where black alone would dull
/// it.
fn shaded(color: Color32, shade: f32) -> Color32 {
    if shade >= 0.0 {
        return color.lerp_to_gamma(Color32::WHITE, shade);
    }
    color.lerp_to_gamma(color * color, (-shade).min(0.5)).lerp_to_gamma(Color32::BLACK, -shade)
}

impl Sight for Scope<'_> {
    fn is(&self, state: State) -> bool {
        self.subject.states.and(self.passing).and(self.setting.states).has(state)
    }

    fn has(&self, fact: Fact) -> bool {
        self.value(fact).is_some()
    }

    fn number(&self, fact: Fact) -> Option<Number> {
        if let Value::Number(number) = self.value(fact)? { Some(*number) } else { None }
    }

    fn length(&self, collection: Collection) -> usize {
        self.subject.items(collection).len()
    }

    fn held(&self, _: Holder, entry: &str) -> Option<[Number; 2]> {
        // A view shows the variables of fighters and of the game, so a card's are those of its hero.
        let fighter = self.owner?;
        if let Some(resource) = fighter.resources.iter().find(|resource| resource.entry == entry) {
            return Some([resource.amount, resource.max.unwrap_or_default()].map(Number::from));
        }
        if self.skin.traits(entry).is_health {
            return Some([fighter.health, fighter.max_health].map(Number::from));
        }
        let own = fighter.badges.iter().filter(|badge| badge.entry == entry).filter_map(|badge| badge.amount);
        let shared = || {
            let rule = self.screen.items(Collection::Rules).iter().find(|rule| rule.entry == entry)?;
            if let Value::Number(number) = rule.value(Fact::Amount)? { Some(*number) } else { None }
        };
        own.reduce(|sum, amount| sum + amount).or_else(shared).map(|amount| [amount, Number::ZERO])
    }

    fn has_tag(&self, holder: Holder, tag: &str) -> bool {
        let entry =
            if holder == Holder::This { Some(self.subject.entry) } else { self.owner.map(|owner| &*owner.entry) };
        entry.is_some_and(|entry| self.skin.traits(entry).tags.iter().any(|own| own == tag))
    }
}
