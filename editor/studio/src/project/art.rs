//! The changes that give an entry a picture or an animation, and that make an animation of a sheet.

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::internal::skin::{Clip, FrameOrder};
use roguewright_files::aseprite::Slicing;
use roguewright_files::picture::Size;

use super::{Change, Project};
use roguewright_engine::internal::declare::humanize;

/// In pixels. The first that divides a picture is taken for the size of its tiles.
const USUAL_TILE_SIDES: [u32; 3] = [16, 24, 8];
/// The fields of a look that say how its picture is cut up, and so mean nothing for another picture.
const CUTS: [&str; 5] = ["frames", "frame_rate", "facings", "poses", "framing"];
/// How many squares in a row make a picture a strip of frames.
const STRIP_FRAMES: std::ops::RangeInclusive<u32> = 2..=64;
/// A picture that is higher, in pixels, is taken for a wide painting and not for a strip.
const HIGHEST_STRIP: u32 = 128;

/// Whether this is the field of a look that names its own picture.
pub fn is_look_picture(field: &Path) -> bool {
    field.field() == Some("image") && field.parent().field() == Some("look")
}

/// Puts a file, an icon or an animation's id into a field. `size` is that of a picture.
///
/// A look's new picture takes the place of its animation. It is cut up like the old one if it has the same proportions,
/// or if the old one is missing.
pub fn giving(project: &Project, field: &Path, value: &str, size: Option<Size>) -> Vec<Change> {
    let mut changes = vec![Change::Set(field.clone(), Some(value.into()))];
    let Some([width, height]) = size.filter(|_| is_look_picture(field)) else { return changes };
    let look = field.parent();
    if field.section() == Some(Section::Tiles) && width != height {
        return as_tile_sheet(project.document().root(), &look, value, [width, height]);
    }
    let old = Site::root(project.document(), &project.packages).at(field).and_then(|old| old.value);
    let old_size = old.as_ref().and_then(Json::as_str).map(|old| project.art.size_of(old));
    if old_size != Some(None) {
        changes.push(Change::Set(look.join("animation"), None));
    }
    let is_alike = |old: Size| u64::from(old[0]) * u64::from(height) == u64::from(old[1]) * u64::from(width);
    if !old_size.is_some_and(|old| old.is_none_or(is_alike)) {
        changes.extend(CUTS.map(|name| Change::Set(look.join(name), None)));
        let is_illustration =
            height > HIGHEST_STRIP || matches!(field.section(), Some(Section::Cards | Section::Events));
        let is_strip = !is_illustration && width % height == 0;
        if is_strip && STRIP_FRAMES.contains(&(width / height)) {
            changes.push(Change::Set(look.join("frames"), Some(whole(width / height))));
        }
    }
    changes
}

/// A picture for a tile that is not square holds several. It becomes a tile sheet, whose first tile is picked.
fn as_tile_sheet(root: &Json, look: &Path, picture: &str, [width, height]: Size) -> Vec<Change> {
    let stem = std::path::Path::new(picture).file_stem().unwrap_or_default().to_string_lossy();
    let (id, name) = super::free_name(&humanize(&stem), |id| root.at(&Path::entry(Section::TileSheets, id)).is_some());
    let fits = |side: &u32| width.is_multiple_of(*side) && height.is_multiple_of(*side);
    let side = whole(USUAL_TILE_SIDES.into_iter().find(fits).unwrap_or(width.min(height).min(1024)));
    let sheet =
        [("name", (*name).into()), ("image", picture.into()), ("tile_width", side.clone()), ("tile_height", side)];
    let tiling = Json::object([("sheet", (*id).into()), ("picks", "1".into())]);
    vec![
        Change::Set(Path::entry(Section::TileSheets, &id), Some(Json::object(sheet))),
        Change::Set(look.join("tiling"), Some(tiling)),
    ]
}

pub fn whole(number: u32) -> Json {
    i64::from(number).into()
}

/// Makes the animation at `entry` one of this sheet. If there is one already, it keeps its name, scale and feet.
pub fn slicing(root: &Json, entry: &Path, name: &str, sheet: &str, Slicing { grid, clips }: &Slicing) -> Vec<Change> {
    let new = root.at(entry).is_none().then(|| Change::Set(entry.clone(), Some(Json::object([("name", name.into())]))));
    let clips = Json::array(clips.iter().map(written));
    let fields = [("image", sheet.into()), ("columns", whole(grid[0])), ("rows", whole(grid[1])), ("clips", clips)];
    new.into_iter().chain(fields.map(|(name, value)| Change::Set(entry.join(name), Some(value)))).collect()
}

fn written(clip: &Clip) -> Json {
    let order = match clip.order {
        FrameOrder::Forwards => None,
        FrameOrder::Backwards => Some("backwards"),
        FrameOrder::ThereAndBack => Some("there_and_back"),
        FrameOrder::BackAndThere => Some("back_and_there"),
    };
    let durations = (!clip.durations.is_empty()).then(|| Json::array(clip.durations.iter().copied().map(whole)));
    let fields = [
        ("name", Some((*clip.name).into())),
        ("first", Some(whole(clip.first))),
        ("frames", Some(whole(clip.frames))),
        ("rate", Some(whole(clip.rate))),
        ("order", order.map(Json::from)),
        ("durations", durations),
    ];
    Json::object(fields.into_iter().filter_map(|(name, value)| Some((name, value?))))
}
