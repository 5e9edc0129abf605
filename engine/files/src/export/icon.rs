//! The icon of an exported game: the theme's window icon or, if it has none, a badge with its first hero's icon.

use std::io::{self, Cursor};
use std::sync::Arc;

use image::{ImageFormat, Rgba, RgbaImage, imageops};
use roguewright_engine::Document;
use roguewright_engine::internal::document::{Json, Section};

use crate::disk::Files;
use crate::icons::{self, IconSet};
use crate::picture;

/// Where an export with a player has the game's icon.
pub const ICON_FILE: &str = "game-icons/app/512.png";
/// Phones want this size too.
pub(super) const SMALL_ICON_FILE: &str = "game-icons/app/192.png";
const SIDE: u32 = 512;
const PLAIN_EMBLEM: &str = "game:crossed-swords";
const BADGE: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">
<radialGradient id="plate" cy="0.35" r="0.8"><stop stop-color="#4a3566"/><stop offset="1" stop-color="#151020"/></radialGradient>
<linearGradient id="gold" x2="0" y2="1"><stop stop-color="#ffe9b0"/><stop offset="1" stop-color="#e8952f"/></linearGradient>
<rect x="22" y="22" width="468" height="468" rx="104" fill="url(#plate)" stroke="url(#gold)" stroke-width="12"/>
<g transform="translate(82 82) scale(0.68)">{emblem}</g></svg>"##;

/// A square picture.
pub(super) struct Icon(pub RgbaImage);

impl Icon {
    /// `art` holds the game's pictures.
    pub fn of(document: &Document, art: &Files) -> io::Result<Self> {
        let own = document.root().get("theme").and_then(|theme| art.get(theme.get("window_icon")?.as_str()?));
        let bytes = own.cloned().unwrap_or_else(|| badge(document));
        let picture = picture::decode(&bytes, [1, 1], SIDE, |[width, height]| SIDE as f32 / width.max(height))?;
        let [width, height] = picture.size;
        let decoded = RgbaImage::from_raw(width, height, picture.pixels).ok_or(io::ErrorKind::InvalidData)?;
        let [width, height] = [width, height].map(|side| (side * SIDE / width.max(height)).max(1));
        // A smaller picture is likely to be pixel art, which must stay sharp.
        let fitted = imageops::resize(&decoded, width, height, imageops::FilterType::Nearest);
        let mut square = RgbaImage::new(SIDE, SIDE);
        imageops::replace(&mut square, &fitted, ((SIDE - width) / 2).into(), ((SIDE - height) / 2).into());
        for Rgba([colours @ .., alpha]) in square.pixels_mut() {
            *colours = colours.map(|colour| (u32::from(colour) * 255 / u32::from(*alpha).max(1)).min(255) as u8);
        }
        Ok(Self(square))
    }

    pub fn at(&self, side: u32) -> RgbaImage {
        imageops::thumbnail(&self.0, side, side)
    }

    pub fn png(&self, side: u32) -> io::Result<Arc<[u8]>> {
        let mut png = Cursor::new(Vec::new());
        self.at(side).write_to(&mut png, ImageFormat::Png).map_err(io::Error::other)?;
        Ok(png.into_inner().into())
    }
}

fn badge(document: &Document) -> Arc<[u8]> {
    let heroes = document.root().section(Section::Heroes).into_iter().flat_map(Json::fields);
    let names = heroes.filter_map(|(_, hero)| hero.get("look")?.get("icon")?.as_str());
    let svg = names.chain([PLAIN_EMBLEM]).find_map(|name| IconSet::built_in().read(&icons::path_of(name)?));
    // Each icon of the set is an SVG of one white path.
    let emblem = String::from_utf8_lossy(&svg.unwrap_or_default()).replace("#fff", "url(#gold)");
    BADGE.replace("{emblem}", &emblem).as_bytes().into()
}
