//! The skin of the open game: its layouts, feedback, animations and styles over the default theme's, and its theme.
//!
//! It is kept in the egui context, where any screen can ask for it, and is replaced whenever the game is edited. It
//! says which layouts and feedback could be used for something, and what colour or font a style stands for.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{Color32, Context, FontFamily, Id, Painter};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Section};
use roguewright_engine::internal::skin::{
    FeedbackEntry, Follows, LayoutEntry, Moment, Named, Purpose, Skin, StyleRole, Traits, Typeface, ViewEntry,
};
use roguewright_engine::view::{Explanation, Look, Text, Theme, ThemeColors};
use roguewright_engine::{Document, Packages};
use roguewright_ui::fonts::{self, GameFont};
use roguewright_ui::theme::{self, DARK, LIGHT, Palette};

use crate::art;
use crate::canvas::text::{Fitted, Fitter, Limits, Words};

pub type Layout = Arc<Named<LayoutEntry>>;
pub type Feedback = Arc<Named<FeedbackEntry>>;

pub struct GameSkin {
    pub entries: Skin,
    pub theme: Theme,
    /// The theme's few colours, with the others mixed from them.
    palette: Palette,
    document: Document,
    packages: Packages,
    /// For each purpose and each moment, in the order in which they are tried. A copy of a default entry keeps that
    /// entry's turn, so that it hides none that asks more.
    layouts: HashMap<Purpose, Vec<Layout>>,
    feedback: HashMap<Moment, Vec<Feedback>>,
    /// By the id of the style.
    families: HashMap<Arc<str>, FontFamily>,
    fonts: Vec<GameFont>,
    /// The pass from which egui has `fonts`. Before that, it would panic at their families.
    fonts_arrive: u64,
    fitter: Arc<Mutex<Fitter>>,
    traits: Mutex<HashMap<String, Arc<Traits>>>,
}

fn id() -> Id {
    Id::unique("skin")
}

/// From now on, everything is drawn in the skin of this game. Its art must have been [provided](art::provide).
pub fn set(ctx: &Context, document: &Document, packages: &Packages) -> Arc<GameSkin> {
    crate::words::set(document);
    let earlier = ctx.data(|data| data.get_temp::<Arc<GameSkin>>(id()));
    let skin = Arc::new(GameSkin::new(ctx, document, packages, earlier.as_deref()));
    if earlier.is_none_or(|earlier| earlier.theme.colors != skin.theme.colors) {
        theme::set_game_colors(skin.palette.clone());
    }
    ctx.data_mut(|data| data.insert_temp(id(), skin.clone()));
    skin
}

/// From now on, everything is drawn in the default theme.
pub fn reset(ctx: &Context) -> Arc<GameSkin> {
    set(ctx, &Document::from_root(Json::empty_object()), &Packages::standard())
}

pub fn current(ctx: &Context) -> Arc<GameSkin> {
    ctx.data(|data| data.get_temp(id())).unwrap_or_else(|| reset(ctx))
}

impl std::fmt::Debug for GameSkin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("GameSkin").finish_non_exhaustive()
    }
}

impl GameSkin {
    /// A skin to show beside that of the open game. It must name no font file.
    pub fn apart(ctx: &Context, document: &Document, packages: &Packages) -> Arc<Self> {
        Arc::new(Self::new(ctx, document, packages, None))
    }

    fn new(ctx: &Context, document: &Document, packages: &Packages, earlier: Option<&Self>) -> Self {
        let nothing = Skin::default();
        let entries = Skin::of(&Site::root(document, packages), earlier.map_or(&nothing, |earlier| &earlier.entries));
        let theme = Theme::of(document.root());

        let mut layouts = HashMap::<_, Vec<_>>::new();
        for layout in entries.layouts.iter().filter(|layout| !layout.entry.only_named) {
            layouts.entry(layout.entry.purpose).or_default().push(layout.clone());
        }
        for layouts in layouts.values_mut() {
            layouts.sort_by_key(|layout| {
                let LayoutEntry { tag, hero, condition, .. } = &layout.entry;
                (
                    entries.layouts.has_default(&layout.id),
                    Reverse(count([tag.is_some(), hero.is_some(), condition.is_some()])),
                )
            });
        }
        let mut feedback = HashMap::<_, Vec<_>>::new();
        for each in entries.feedback.iter().filter(|it| entries.feedback.is_current(it) && !it.entry.only_named) {
            feedback.entry(each.entry.on).or_default().push(each.clone());
        }
        for feedback in feedback.values_mut() {
            feedback.sort_by_key(|each| {
                let FeedbackEntry { tag, who, condition, cue, .. } = &each.entry;
                let is_for_some = *who != roguewright_engine::internal::skin::Whom::Anyone;
                (
                    entries.feedback.has_default(&each.id),
                    Reverse(count([tag.is_some(), is_for_some, condition.is_some(), !cue.is_empty()])),
                )
            });
        }

        let (families, mut fonts) = families(ctx, &entries, &theme);
        let languages = document.root().section(Section::Languages).into_iter().flat_map(Json::fields);
        let of_languages = languages.filter_map(|(_, language)| language.text("font"));
        fonts.extend(of_languages.filter_map(|path| {
            Some(GameFont { bytes: art::read_font(ctx, path)?, path: path.into(), fallback: None })
        }));
        let same_fonts = earlier.filter(|earlier| earlier.fonts == fonts);
        let needs_installing = same_fonts.is_none() && (earlier.is_some() || !fonts.is_empty());
        if needs_installing {
            fonts::install(ctx, &fonts);
            ctx.request_repaint();
        }
        let arrival = if needs_installing { ctx.cumulative_pass_nr() + 1 } else { 0 };
        Self {
            palette: mix(&theme.colors),
            entries,
            theme,
            document: document.clone(),
            packages: packages.clone(),
            layouts,
            feedback,
            families,
            fonts,
            fonts_arrive: same_fonts.map_or(arrival, |earlier| earlier.fonts_arrive),
            fitter: same_fonts.map(|earlier| earlier.fitter.clone()).unwrap_or_default(),
            traits: Mutex::default(),
        }
    }

    /// The view that a room is shown with, if it is not plainly flat and bright.
    pub fn view_of(&self, room: &Look) -> Option<&ViewEntry> {
        Some(&self.entries.views.get(room.view.as_ref().or(self.theme.view.as_ref())?)?.entry)
    }

    pub fn layouts_for(&self, purpose: Purpose) -> &[Layout] {
        self.layouts.get(&purpose).map_or(&[], Vec::as_slice)
    }

    pub fn feedback_for(&self, moment: Moment) -> &[Feedback] {
        self.feedback.get(&moment).map_or(&[], Vec::as_slice)
    }

    /// Those of the entry at a JSON Pointer.
    pub fn traits(&self, entry: &str) -> Arc<Traits> {
        let mut known = self.traits.lock();
        if let Some(traits) = known.get(entry) {
            return traits.clone();
        }
        let traits = Arc::new(Traits::of(&Site::root(&self.document, &self.packages), entry));
        known.insert(entry.into(), traits.clone());
        traits
    }

    /// The keywords and cards behind an entry or, where there is none, behind a text.
    pub fn explain(&self, entry: &str, text: &Text) -> Explanation {
        if entry.is_empty() {
            self.document.explain_text(&self.packages, text)
        } else {
            self.document.explain(&self.packages, entry)
        }
    }

    /// Whether the theme sets a colour that the default theme's dark scenery might not go with.
    pub fn is_recolored(&self) -> bool {
        let ThemeColors { text, panel, backdrop, .. } = &self.theme.colors;
        [text, panel, backdrop].into_iter().any(|color| theme::parse_color(color).is_some())
    }

    /// The colour that the theme gives to the styles which follow it.
    pub fn theme_color(&self, follows: Follows) -> Option<Color32> {
        let has_accent = || self.is_recolored() || theme::parse_color(&self.theme.colors.accent).is_some();
        let colors = &self.palette;
        match follows {
            Follows::Accent => has_accent().then_some(colors.accent),
            Follows::OnAccent => {
                has_accent().then(|| if is_light(colors.accent) { DARK.on_accent } else { DARK.bright })
            }
            _ if !self.is_recolored() => None,
            Follows::Text => Some(colors.text),
            Follows::Panel => Some(colors.panel),
            Follows::Backdrop => Some(colors.background),
            Follows::Good => Some(colors.value.ink),
            Follows::Bad => Some(colors.error.ink),
            _ => None,
        }
    }

    pub fn family(&self, ctx: &Context, style: &str) -> FontFamily {
        let family = self.families.get(style).filter(|_| ctx.cumulative_pass_nr() >= self.fonts_arrive);
        family.cloned().unwrap_or(FontFamily::Proportional)
    }

    pub(crate) fn fit(&self, painter: &Painter, words: &Words, limits: Limits) -> Arc<Fitted> {
        self.fitter.lock().fit(painter, words, limits)
    }
}

fn count<const N: usize>(conditions: [bool; N]) -> usize {
    conditions.into_iter().filter(|is_set| *is_set).count()
}

/// The family of each style that is a font, and the game's files behind them.
fn families(ctx: &Context, skin: &Skin, theme: &Theme) -> (HashMap<Arc<str>, FontFamily>, Vec<GameFont>) {
    let mut files = Vec::<GameFont>::new();
    let mut load = |path: &String, fallback: Typeface| {
        if let Some(known) = files.iter().find(|font| font.path == *path && font.fallback == Some(fallback)) {
            return Some(known.family());
        }
        let bytes = art::read_font(ctx, path)?;
        files.push(GameFont { path: path.clone(), bytes, fallback: Some(fallback) });
        files.last().map(GameFont::family)
    };
    let styles =
        skin.styles.iter().filter(|style| skin.styles.is_current(style) && style.entry.role == StyleRole::Font);
    let families = styles.map(|style| {
        let of_theme = match style.entry.follows {
            Follows::Font => vec![&theme.font],
            Follows::HeadingFont => vec![&theme.heading_font, &theme.font],
            _ => Vec::new(),
        };
        let own = of_theme.into_iter().chain([&style.entry.font]).find_map(|path| load(path, style.entry.typeface));
        (style.id.clone(), own.unwrap_or_else(|| fonts::family(style.entry.typeface)))
    });
    (families.collect(), files)
}

fn is_light(color: Color32) -> bool {
    egui::Rgba::from(color).intensity() > 0.25
}

/// A whole palette from a designer's few colours.
fn mix(written: &ThemeColors) -> Palette {
    let [accent, text, panel, backdrop] =
        [&written.accent, &written.text, &written.panel, &written.backdrop].map(|color| theme::parse_color(color));

    let mut colors = if panel.or(backdrop).is_some_and(is_light) { LIGHT } else { DARK };
    if let Some(accent) = accent {
        colors.accent = accent;
        colors.primary = accent;
        colors.keyword = accent.lerp_to_gamma(colors.bright, 0.3);
    }
    if let Some(backdrop) = backdrop {
        colors.background = backdrop;
        colors.sunken = backdrop.lerp_to_gamma(colors.sunken, 0.5);
    }
    colors.text = text.unwrap_or(colors.text);
    colors.panel = panel.unwrap_or(colors.panel);
    if text.or(panel).is_some() {
        let [raised, hover, button, selected, strong_line, faint, muted] =
            [0.05, 0.06, 0.1, 0.14, 0.18, 0.5, 0.65].map(|share| colors.panel.lerp_to_gamma(colors.text, share));
        let bright = colors.text.lerp_to_gamma(colors.bright, 0.6);
        return Palette { raised, hover, button, selected, line: button, strong_line, faint, muted, bright, ..colors };
    }
    colors
}
