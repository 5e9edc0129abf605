//! What is printed on a card. It is read from the document, so an unfinished card has a face too.

use super::view::{CardFace, CostView, Look};
use crate::analysis::text::{self, Live};
use crate::analysis::{Site, entry_name};
use crate::content::{Compass, Framing, JoinedTile, LayerLevel, Pose, Theme, TileLayer, Tiling};
use crate::document::{Json, Path, Section};

/// The most poses, and the most frames of each, that an image can hold.
const MOST_POSES: usize = 64;
const MOST_FRAMES: i64 = 64;
/// In frames a second.
const USUAL_FRAME_RATE: u32 = 8;
const HIGHEST_FRAME_RATE: i64 = 60;
/// In percent of the usual size.
const LARGEST_SIZE: i64 = 300;
/// In cells.
const WIDEST_GLOW: i64 = 12;

fn word<T: serde::de::DeserializeOwned>(json: &Json) -> Option<T> {
    serde_json::from_value(json.as_str().into()).ok()
}

impl Look {
    /// How many rows of frames its image has.
    pub fn rows(&self) -> u32 {
        self.poses.len().clamp(1, MOST_POSES) as u32 * if self.facings { 4 } else { 1 }
    }

    /// The row of its image that shows this pose and facing, counted from 0 at the top.
    pub fn row(&self, pose: Pose, facing: Compass) -> u32 {
        let find = |pose| self.poses.iter().take(MOST_POSES).position(|own| *own == pose);
        let pose = find(pose).or_else(|| find(Pose::Standing)).unwrap_or_default() as u32;
        // The rows of a pose face south, west, east and north.
        if self.facings { 4 * pose + [3, 2, 0, 1][facing as usize] } else { pose }
    }

    #[doc(hidden)]
    pub fn of(entry: &Json) -> Self {
        let field = |name| entry.get("look").and_then(|look| look.text(name)).unwrap_or_default().to_owned();
        let look = entry.get("look").unwrap_or(&Json::Null);
        let count = |name, default, most| {
            look.get(name).and_then(Json::as_number).map_or(default, |count| count.floor().clamp(1, most) as u32)
        };
        Self {
            icon: field("icon"),
            color: field("color"),
            shape: look.get("shape").and_then(word).unwrap_or_default(),
            image: field("image"),
            frames: count("frames", 1, MOST_FRAMES),
            frame_rate: count("frame_rate", USUAL_FRAME_RATE, HIGHEST_FRAME_RATE),
            facings: look.flag("facings"),
            poses: look.get("poses").map_or(&[][..], Json::items).iter().filter_map(word).collect(),
            framing: look.get("framing").map(Framing::of).unwrap_or_default(),
            animation: look.text("animation").map(Into::into),
            size: look.get("size").map(|_| count("size", 100, LARGEST_SIZE)),
            mirrored: look.flag("mirrored"),
            model: field("model"),
            glow: look
                .get("glow")
                .and_then(Json::as_number)
                .map_or(0, |cells| cells.floor().clamp(0, WIDEST_GLOW) as u32),
            tiling: look.get("tiling").map(Tiling::of).unwrap_or_default(),
            view: look.text("view").map(Into::into),
            layers: look.get("layers").map_or(&[][..], Json::items).iter().map(TileLayer::of).collect(),
            layout: look.text("layout").map(Into::into),
            feedback: look.text("feedback").map(Into::into),
            sound: field("sound"),
            music: field("music"),
            background: field("background"),
            hint: field("hint"),
            flavor: field("flavor"),
        }
    }
}

fn texts<'a>(holder: &'a Json, list: &str) -> impl Iterator<Item = String> + 'a {
    holder.get(list).map_or(&[][..], Json::items).iter().map(|item| item.as_str().unwrap_or_default().to_owned())
}

impl Tiling {
    fn of(tiling: &Json) -> Self {
        Self {
            sheet: tiling.text("sheet").map(Into::into),
            pattern: tiling.get("pattern").and_then(word).unwrap_or_default(),
            picks: tiling.text("picks").unwrap_or_default().into(),
            joins: texts(tiling, "joins").map(JoinedTile).collect(),
            beneath: tiling.text("beneath").map(Into::into),
        }
    }
}

impl TileLayer {
    fn of(layer: &Json) -> Self {
        Self {
            name: layer.text("name").unwrap_or("Details").into(),
            sheet: layer.text("sheet").unwrap_or_default().into(),
            level: layer.get("level").and_then(word).unwrap_or(LayerLevel::Below),
            rows: texts(layer, "rows").collect(),
        }
    }
}

impl Framing {
    /// Cuts that meet or cross leave a hundredth of the picture.
    fn of(framing: &Json) -> Self {
        let percent = |name, default, most: u32| {
            let written = framing.get(name).and_then(Json::as_number);
            written.map_or(default, |share| share.floor().clamp(0, most.into()) as u32)
        };
        let (left, top) = (percent("left", 0, 99), percent("top", 0, 99));
        Self {
            left,
            top,
            right: percent("right", 0, 99 - left),
            bottom: percent("bottom", 0, 99 - top),
            focus_x: percent("focus_x", 50, 100),
            focus_y: percent("focus_y", 50, 100),
        }
    }
}

impl Theme {
    /// As much of the theme as can be read from a game that may be unfinished, without its cues.
    #[doc(hidden)]
    pub fn of(game: &Json) -> Self {
        fn fill(blank: &mut serde_json::Value, written: &Json) {
            for (name, field) in blank.as_object_mut().into_iter().flatten() {
                match written.get(name) {
                    Some(Json::String(text)) if field.is_string() || field.is_null() => *field = (**text).into(),
                    Some(Json::Bool(flag)) if field.is_boolean() => *field = (*flag).into(),
                    Some(inner) => fill(field, inner),
                    None => {}
                }
            }
        }
        let mut theme = serde_json::to_value(Self::default()).unwrap_or_default();
        if let Some(written) = game.get("theme") {
            fill(&mut theme, written);
        }
        serde_json::from_value(theme).unwrap_or_default()
    }
}

/// The cost at `site`: as written, or with the prices that it has in play.
pub fn costs(site: &Site<'_>, live: &Live, prices: Option<&[i64]>) -> Vec<CostView> {
    let parts = site.children().into_iter().enumerate().map(|(index, part)| {
        let id = part.path.field().unwrap_or_default();
        let resource = site.entry(Section::Resources, id).unwrap_or(&Json::Null);
        let printed = text::number_in(&part, live).map(|number| number.floor());
        let now = prices.and_then(|prices| prices.get(index)).copied();
        let label = match now.or(printed) {
            _ if part.json().kind() == Some("x") => "X".into(),
            Some(price) => price.to_string(),
            None => "?".into(),
        };
        let changed_by = now.zip(printed).map_or(0, |(now, printed)| now.saturating_sub(printed));
        let entry = Path::entry(Section::Resources, id).to_string();
        CostView { entry, name: entry_name(resource, id), look: Look::of(resource), label, changed_by }
    });
    parts.collect()
}

impl CardFace {
    #[doc(hidden)]
    pub fn of(card: &Site<'_>, live: &Live, prices: Option<&[i64]>) -> Self {
        Self::with_text(card, live, prices, text::entry_text(card, live))
    }

    pub(super) fn with_text(card: &Site<'_>, live: &Live, prices: Option<&[i64]>, text: text::Text) -> Self {
        let tag = |field| card.json().text(field).and_then(|id| Some((card.entry(Section::Tags, id)?, id)));
        let mut look = Look::of(card.json());
        if let Some(of_type) = tag("type").map(|(entry, _)| Look::of(entry)) {
            for (own, inherited) in [(&mut look.icon, of_type.icon), (&mut look.color, of_type.color)] {
                if own.is_empty() {
                    *own = inherited;
                }
            }
        }
        Self {
            entry: card.path.to_string(),
            name: entry_name(card.json(), card.path.field().unwrap_or_default()),
            look,
            card_type: tag("type").map(|(entry, id)| entry_name(entry, id)),
            rarity: tag("rarity").map(|(entry, id)| entry_name(entry, id)),
            is_part: card.json().flag("part"),
            costs: card.field("cost").map_or_else(Vec::new, |cost| costs(&cost, live, prices)),
            text,
            marks: Vec::new(),
        }
    }
}
