//! Every colour and font of the interface.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle,
    vec2,
};

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// The colours of a chip: its text, and what is behind that.
#[derive(Clone, Copy, Debug)]
pub struct Tint {
    pub ink: Color32,
    pub fill: Color32,
}

#[derive(Debug)]
pub struct Palette {
    pub background: Color32,
    pub panel: Color32,
    /// Text boxes.
    pub sunken: Color32,
    /// Menus, tooltips and cards.
    pub raised: Color32,
    pub button: Color32,
    pub hover: Color32,
    pub selected: Color32,
    pub focus: Color32,
    pub line: Color32,
    pub strong_line: Color32,
    pub text: Color32,
    pub bright: Color32,
    pub muted: Color32,
    pub faint: Color32,
    pub accent: Color32,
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
    /// The battlefield, from top to bottom.
    pub sky: [Color32; 3],
    /// Tiles and doors that have no colour of their own.
    pub ground: Color32,
    pub wall: Color32,
    pub hole: Color32,
    pub door: Color32,
}

const DARK: Palette = Palette {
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
    sky: [rgb(0x1b1b27), rgb(0x2d1f21), rgb(0x17171b)],
    ground: rgb(0x272b36),
    wall: rgb(0x565d70),
    hole: rgb(0x08090c),
    door: rgb(0x8a5a33),
};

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

pub fn palette() -> &'static Palette {
    &DARK
}

/// A colour that a designer wrote as `#rrggbb`.
pub fn color_or(written: &str, otherwise: Color32) -> Color32 {
    Color32::from_hex(written).ok().filter(|_| written.len() == 7).unwrap_or(otherwise)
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
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// A family of its own, because Inter uses some of the same private code points.
pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

/// Sets up fonts and style. Call it before the first frame.
pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    let faces: [(&str, FontFamily, &'static [u8]); 3] = [
        ("Inter", FontFamily::Proportional, include_bytes!("../fonts/Inter-Regular.otf")),
        ("Inter SemiBold", bold(BODY).family, include_bytes!("../fonts/Inter-SemiBold.otf")),
        ("Lucide", icons(BODY).family, lucide_icons::LUCIDE_FONT_BYTES),
    ];
    for (name, family, bytes) in faces {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(apply_style);
}

fn apply_style(style: &mut egui::Style) {
    let colors = palette();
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
    visuals.weak_text_color = Some(colors.faint);
    visuals.selection.bg_fill = colors.focus.gamma_multiply(0.6);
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
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, Stroke::new(1.0, line));
        (state.fg_stroke.color, state.corner_radius, state.expansion) = (colors.text, CornerRadius::same(6), 0.0);
    }
}
