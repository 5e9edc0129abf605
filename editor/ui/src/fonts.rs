//! The fonts that come with the programs, and those that a game brings.

use std::sync::Arc;

use egui::{Context, FontData, FontDefinitions, FontFamily, FontTweak};
use roguewright_engine::internal::skin::Typeface;

/// Each typeface with its name, its file, and the typeface that supplies the letters which it lacks.
const BUNDLED: [(Typeface, &str, &[u8], Option<Typeface>); 7] = [
    (Typeface::Inter, "Inter", include_bytes!("../fonts/Inter-Regular.otf"), None),
    (Typeface::InterBold, "Inter Bold", include_bytes!("../fonts/Inter-SemiBold.otf"), None),
    (Typeface::AlegreyaSans, "Alegreya", include_bytes!("../fonts/AlegreyaSans-Medium.ttf"), Some(Typeface::Inter)),
    (
        Typeface::AlegreyaSansBold,
        "Alegreya Bold",
        include_bytes!("../fonts/AlegreyaSans-ExtraBold.ttf"),
        Some(Typeface::InterBold),
    ),
    (Typeface::Cinzel, "Cinzel", include_bytes!("../fonts/Cinzel-Bold.ttf"), Some(Typeface::AlegreyaSansBold)),
    (Typeface::PatrickHand, "Patrick Hand", include_bytes!("../fonts/PatrickHand-Regular.ttf"), Some(Typeface::Inter)),
    (Typeface::Jersey, "Jersey", include_bytes!("../fonts/Jersey15-Regular.ttf"), Some(Typeface::Inter)),
];

/// Its letters are small for their size, and this makes them as high as those of the others.
const JERSEY_SCALE: f32 = 1.2;

/// A font of a game. It must be known to parse, since egui panics at one that does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameFont {
    pub path: String,
    pub bytes: Arc<[u8]>,
    /// It supplies the letters that the font lacks.
    pub fallback: Typeface,
}

impl GameFont {
    pub fn family(&self) -> FontFamily {
        FontFamily::Name(format!("{} over {:?}", self.path, self.fallback).into())
    }
}

pub fn family(typeface: Typeface) -> FontFamily {
    match BUNDLED.iter().find(|(bundled, ..)| *bundled == typeface && typeface != Typeface::Inter) {
        Some((_, name, ..)) => FontFamily::Name((*name).into()),
        None => FontFamily::Proportional,
    }
}

/// Lucide's icons are a family of their own, because Inter uses some of the same private code points.
pub fn line_icons() -> FontFamily {
    FontFamily::Name("icons".into())
}

/// From the next frame on, there are the bundled fonts and these.
pub fn install(ctx: &Context, game_fonts: &[GameFont]) {
    let mut fonts = FontDefinitions::default();
    let of_egui = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    let mut add = |own: FontFamily, name: &str, data: FontData, fallback: Option<Typeface>| {
        let rest = fallback.and_then(|fallback| fonts.families.get(&family(fallback))).unwrap_or(&of_egui);
        let names = [name.to_owned()].into_iter().chain(rest.iter().cloned()).collect();
        fonts.font_data.insert(name.into(), Arc::new(data));
        fonts.families.insert(own, names);
    };
    for (typeface, name, bytes, fallback) in BUNDLED {
        let tweak =
            FontTweak { scale: if typeface == Typeface::Jersey { JERSEY_SCALE } else { 1.0 }, ..FontTweak::default() };
        add(family(typeface), name, FontData::from_static(bytes).tweak(tweak), fallback);
    }
    add(line_icons(), "Lucide", FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES), None);
    for font in game_fonts {
        add(font.family(), &font.path, FontData::from_owned(font.bytes.to_vec()), Some(font.fallback));
    }
    ctx.set_fonts(fonts);
}
