//! The fonts that come with the programs, and those that a game brings.

use std::sync::Arc;

use egui::{Context, FontData, FontDefinitions, FontFamily, FontTweak, Id};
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

/// The letters of Japanese, Hebrew and Arabic are large for their size, and would dwarf the digits among them.
const SCRIPT_SCALE: f32 = 0.9;

/// A font of a game. It must be known to parse, since egui panics at one that does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameFont {
    pub path: String,
    pub bytes: Arc<[u8]>,
    /// It supplies the letters that the font lacks. With none, this font supplies those that all others lack.
    pub fallback: Option<Typeface>,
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

/// The fonts of scripts that the bundled ones lack, by their names.
#[derive(Clone, Default)]
struct Scripts(Vec<(String, Arc<FontData>)>);

/// Installs the bundled fonts, with these for the letters that they lack. Later installs keep them.
pub fn install_with_scripts<'a>(ctx: &Context, scripts: impl IntoIterator<Item = (&'a str, FontData)>) {
    let scripts = Scripts(
        scripts
            .into_iter()
            .map(|(name, data)| {
                (name.into(), Arc::new(data.tweak(FontTweak { scale: SCRIPT_SCALE, ..FontTweak::default() })))
            })
            .collect(),
    );
    ctx.data_mut(|data| data.insert_temp(Id::NULL, scripts));
    install(ctx, &[]);
}

/// From the next frame on, there are the bundled fonts and these.
pub fn install(ctx: &Context, game_fonts: &[GameFont]) {
    let mut fonts = FontDefinitions::empty();
    let mut add = |own: FontFamily, name: &str, data: FontData, fallback: Option<Typeface>| {
        let rest = fallback.and_then(|fallback| fonts.families.get(&family(fallback))).map_or(&[][..], Vec::as_slice);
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
    // egui's own fonts would add 320 KB to the web player's download, and nothing here needs letters of one width.
    add(FontFamily::Monospace, BUNDLED[0].1, FontData::from_static(BUNDLED[0].2), None);
    for font in game_fonts.iter().filter(|font| font.fallback.is_some()) {
        add(font.family(), &font.path, FontData::from_owned(font.bytes.to_vec()), font.fallback);
    }
    let own = game_fonts.iter().filter(|font| font.fallback.is_none());
    let own = own.map(|font| (font.path.clone(), Arc::new(FontData::from_owned(font.bytes.to_vec()))));
    for (name, data) in own.chain(ctx.data(|data| data.get_temp::<Scripts>(Id::NULL)).unwrap_or_default().0) {
        fonts.families.values_mut().for_each(|names| names.push(name.clone()));
        fonts.font_data.insert(name, data);
    }
    ctx.add_plugin(crate::bidi::RightToLeft);
    ctx.set_fonts(fonts);
}
