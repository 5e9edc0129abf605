//! Every colour and font of the interface.
//!
//! There are three palettes: dark, light and the game's own. One is current on each thread, and [`palette`] gives it,
//! so that a painter needs no context. Other modules take their colours from here or from what a designer has written.

use std::cell::Cell;

use egui::{Color32, Context, CornerRadius, FontId, Margin, Shadow, Stroke, TextStyle, Theme, Ui, vec2};
use roguewright_engine::internal::skin::Typeface;

use crate::fonts;

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// The colours of a chip: its text, and what is behind that.
#[derive(Clone, Copy, Debug)]
pub struct Tint {
    pub ink: Color32,
    pub fill: Color32,
}

#[derive(Clone, Debug)]
pub struct Palette {
    pub background: Color32,
    pub panel: Color32,
    /// The background of text boxes.
    pub sunken: Color32,
    /// The background of menus, tooltips and cards.
    pub raised: Color32,
    pub button: Color32,
    pub hover: Color32,
    pub selected: Color32,
    pub focus: Color32,
    pub line: Color32,
    pub strong_line: Color32,
    pub text: Color32,
    /// What stands out most from the background.
    pub bright: Color32,
    pub muted: Color32,
    pub faint: Color32,
    pub accent: Color32,
    /// The background of the one button that matters most.
    pub primary: Color32,
    pub on_accent: Color32,
    pub keyword: Color32,
    pub value: Tint,
    pub target: Tint,
    pub reference: Tint,
    pub plain: Tint,
    pub error: Tint,
    pub warning: Tint,
    pub health: Tint,
    pub hero: Color32,
    pub enemy: Color32,
    pub shadow: Color32,

    /// Tiles and doors that have no colour of their own.
    pub ground: Color32,
    pub wall: Color32,
    pub hole: Color32,
    pub door: Color32,
}

pub const DARK: Palette = Palette {
    background: rgb(0x15171c),
    panel: rgb(0x1a1d23),
    sunken: rgb(0x111317),
    raised: rgb(0x22262f),
    button: rgb(0x2b303a),
    hover: rgb(0x242932),
    selected: rgb(0x2b3342),
    focus: rgb(0x4a74b0),
    line: rgb(0x2a2e37),
    strong_line: rgb(0x3b414e),
    text: rgb(0xdfe3ea),
    bright: rgb(0xffffff),
    muted: rgb(0x929bab),
    faint: rgb(0x737c8d),
    accent: rgb(0xe8a33d),
    primary: rgb(0xe8a33d),
    on_accent: rgb(0x1d1507),
    keyword: rgb(0xf0c274),
    value: Tint { ink: rgb(0x86e0b3), fill: rgb(0x1e3a31) },
    target: Tint { ink: rgb(0x92bdf7), fill: rgb(0x21344f) },
    reference: Tint { ink: rgb(0xcfaef7), fill: rgb(0x3a2a50) },
    plain: Tint { ink: rgb(0xdfe3ea), fill: rgb(0x2b303a) },
    error: Tint { ink: rgb(0xff9b9b), fill: rgb(0x4a2327) },
    warning: Tint { ink: rgb(0xf0c274), fill: rgb(0x433418) },
    health: Tint { ink: rgb(0xc9444d), fill: rgb(0x38181c) },
    hero: rgb(0xd98a2b),
    enemy: rgb(0xb8434b),
    shadow: Color32::from_black_alpha(110),

    ground: rgb(0x272b36),
    wall: rgb(0x565d70),
    hole: rgb(0x08090c),
    door: rgb(0x8a5a33),
};

pub const LIGHT: Palette = Palette {
    background: rgb(0xf4f5f8),
    panel: rgb(0xfdfdfe),
    sunken: rgb(0xffffff),
    raised: rgb(0xffffff),
    button: rgb(0xe3e6ec),
    hover: rgb(0xeceef3),
    selected: rgb(0xdbe4f4),
    focus: rgb(0x4a7fce),
    line: rgb(0xdadde5),
    strong_line: rgb(0xc2c7d2),
    text: rgb(0x1f242e),
    bright: rgb(0x0b0d12),
    muted: rgb(0x555e6e),
    faint: rgb(0x687182),
    accent: rgb(0x9a5800),
    keyword: rgb(0x8a5200),
    value: Tint { ink: rgb(0x0d6339), fill: rgb(0xd8f1e3) },
    target: Tint { ink: rgb(0x1a529f), fill: rgb(0xdce9fc) },
    reference: Tint { ink: rgb(0x6530a8), fill: rgb(0xece0fb) },
    plain: Tint { ink: rgb(0x1f242e), fill: rgb(0xe3e6ec) },
    error: Tint { ink: rgb(0xab1c26), fill: rgb(0xfce0e1) },
    warning: Tint { ink: rgb(0x7d4e00), fill: rgb(0xfbecc9) },
    shadow: Color32::from_black_alpha(45),

    ..DARK
};

thread_local! {
    /// Painters have no context to ask, and each window is drawn on one thread.
    static PALETTE: Cell<&'static Palette> = const { Cell::new(&DARK) };
    static GAME_PALETTE: Cell<&'static Palette> = const { Cell::new(&DARK) };
}

/// The colours that a designer is offered for an entry.
pub const SWATCHES: [(&str, &str); 12] = [
    ("Red", "#c0484f"),
    ("Coral", "#f08a6a"),
    ("Amber", "#d98a2b"),
    ("Gold", "#e8c15a"),
    ("Green", "#3f9d5c"),
    ("Mint", "#5fcf97"),
    ("Teal", "#3aa39a"),
    ("Sky", "#8fb8f0"),
    ("Blue", "#3f7fc4"),
    ("Violet", "#8d5fd3"),
    ("Lilac", "#b48cf2"),
    ("Grey", "#6b7280"),
];

/// The colours to paint with now: the chosen theme's, or the game's while [`GameColors`] is held.
pub fn palette() -> &'static Palette {
    PALETTE.get()
}

fn palette_of(theme: Theme) -> &'static Palette {
    if theme == Theme::Dark { &DARK } else { &LIGHT }
}

/// Takes up the theme that has been chosen. Call it as each frame starts.
pub fn follow(ctx: &Context) {
    PALETTE.set(palette_of(ctx.theme()));
}

/// A guard that makes [`palette`] give the game's colours, which are the same in either theme, until it is dropped.
#[must_use]
pub struct GameColors(&'static Palette);

impl GameColors {
    pub fn hold() -> Self {
        Self(PALETTE.replace(GAME_PALETTE.get()))
    }
}

impl Drop for GameColors {
    fn drop(&mut self) {
        PALETTE.set(self.0);
    }
}

/// Shows a part of the game in its own colours, with its controls and tooltips.
pub fn as_game<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let _colors = GameColors::hold();
    let chosen = ui.ctx().options(|options| options.theme_preference);
    let usual = ui.ctx().style_of(Theme::Dark);
    let mut style = egui::Style::clone(&usual);
    apply_style(&mut style, palette());
    // Popups take their style from the context.
    ui.ctx().set_theme(Theme::Dark);
    ui.ctx().set_style_of(Theme::Dark, style.clone());
    let shown = ui.scope_builder(egui::UiBuilder::new().style(style), contents);
    ui.ctx().set_style_of(Theme::Dark, usual);
    ui.ctx().set_theme(chosen);
    shown.inner
}

/// Sets the colours that [`GameColors`] stands for.
pub fn set_game_colors(colors: Palette) {
    // A palette is a few hundred bytes, and changes only when a designer changes the theme.
    GAME_PALETTE.set(Box::leak(Box::new(colors)));
}

/// A colour that a designer wrote as `#rrggbb`.
pub fn parse_color(written: &str) -> Option<Color32> {
    if written.len() == "#rrggbb".len() { Color32::from_hex(written).ok() } else { None }
}

pub fn color_or(written: &str, otherwise: Color32) -> Color32 {
    parse_color(written).unwrap_or(otherwise)
}

impl Tint {
    /// A chip in a designer's colour, readable whatever that is.
    pub fn of(color: Color32) -> Self {
        Self { ink: color.lerp_to_gamma(palette().bright, 0.3), fill: palette().background.lerp_to_gamma(color, 0.24) }
    }
}

pub const BODY: f32 = 14.0;
pub const SMALL: f32 = 12.5;

pub fn regular(size: f32) -> FontId {
    FontId::new(size, fonts::family(Typeface::Inter))
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, fonts::family(Typeface::InterBold))
}

/// The icon font. It is a family of its own, because Inter uses some of the same private code points.
pub fn icons(size: f32) -> FontId {
    FontId::new(size, fonts::line_icons())
}

/// Sets up fonts and style. Call it before the first frame.
pub fn install(ctx: &Context) {
    fonts::install(ctx, &[]);
    for theme in [Theme::Dark, Theme::Light] {
        ctx.style_mut_of(theme, |style| apply_style(style, palette_of(theme)));
    }
}

fn apply_style(style: &mut egui::Style, colors: &Palette) {
    let sizes = [
        (TextStyle::Body, regular(BODY)),
        (TextStyle::Button, regular(BODY)),
        (TextStyle::Small, regular(SMALL)),
        (TextStyle::Heading, bold(21.0)),
    ];
    style.text_styles.extend(sizes);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;
    style.spacing.item_spacing = vec2(8.0, 6.0);
    style.spacing.button_padding = vec2(8.0, 4.0);
    style.spacing.interact_size = vec2(24.0, 24.0);
    style.spacing.menu_margin = Margin::same(6);
    style.spacing.tooltip_width = 300.0;

    let visuals = &mut style.visuals;
    visuals.panel_fill = colors.background;
    visuals.window_fill = colors.raised;
    visuals.window_stroke = Stroke::new(1.0, colors.strong_line);
    visuals.extreme_bg_color = colors.sunken;
    visuals.faint_bg_color = colors.panel;
    visuals.weak_text_color = Some(colors.faint);
    visuals.selection.bg_fill = colors.background.lerp_to_gamma(colors.focus, 0.45);
    visuals.selection.stroke = Stroke::new(1.0, colors.target.ink);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.popup_shadow = Shadow { offset: [0, 8], blur: 24, spread: 0, color: colors.shadow };
    // A blinking cursor would keep an idle window repainting.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, colors.panel, colors.line),
        (&mut widgets.inactive, colors.button, colors.line),
        (&mut widgets.hovered, colors.selected, colors.strong_line),
        (&mut widgets.active, colors.selected, colors.focus),
        (&mut widgets.open, colors.selected, colors.strong_line),
    ];
    for (state, fill, line) in states {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = Stroke::new(1.0, line);
        state.fg_stroke.color = colors.text;
        state.corner_radius = CornerRadius::same(6);
        state.expansion = 0.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As WCAG defines it.
    fn contrast(a: Color32, b: Color32) -> f32 {
        let [a, b] = [a, b].map(egui::Rgba::from).map(|it| 0.2126 * it.r() + 0.7152 * it.g() + 0.0722 * it.b() + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn text_can_be_read_in_both_themes() {
        for colors in [&DARK, &LIGHT] {
            let tints = [colors.value, colors.target, colors.reference, colors.plain, colors.error, colors.warning];
            let inks =
                [colors.text, colors.muted, colors.accent, colors.keyword].into_iter().chain(tints.map(|it| it.ink));
            let pairs = inks.flat_map(|ink| [colors.background, colors.panel, colors.raised].map(|fill| (ink, fill)));
            for (ink, fill) in
                pairs.chain(tints.map(|it| (it.ink, it.fill))).chain([(colors.on_accent, colors.primary)])
            {
                assert!(contrast(ink, fill) >= 4.5, "{ink:?} on {fill:?}");
            }
        }
    }
}
