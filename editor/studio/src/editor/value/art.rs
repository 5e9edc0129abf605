//! What the dropdown offers for an icon, a picture, a sound or a font.

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::{ArtKind, GAME_ICON_PREFIX, capitalize};
use roguewright_files::icons::IconSet;
use roguewright_ui::paint::icon_names;
use roguewright_ui::theme::palette;

use super::offers::{Items, Offer, matching};
use crate::project::Project;
use crate::requests::Request;
use crate::widgets::dropdown::Item;

/// Game icons that suit most games, ahead of the thousands of others.
const LIKELY_ICONS: &str = "broadsword crossed-swords round-shield flame snowflake-1 lightning-arc drop \
    skull-crossed-bones hearts sparkles crystal-wand battle-axe bow-arrow unlit-bomb ghost scarab-beetle rat bat \
    wolf-head rock-golem dragon-head wizard-face crown cut-diamond round-potion two-coins";

/// The game icons, and then the line icons.
pub fn icons() -> Items {
    let item = |icon: &str| {
        let (name, set) = icon.strip_prefix(GAME_ICON_PREFIX).map_or((icon, "Line icon"), |name| (name, ""));
        let item = Item::new(icon, &capitalize(&name.replace('-', " ")), Offer::Value(icon.into()));
        Item { detail: set.into(), synonyms: icon.into(), color: palette().text, ..item }
    };
    let likely: Vec<_> = LIKELY_ICONS.split(' ').map(|name| format!("{GAME_ICON_PREFIX}{name}")).collect();
    let others = IconSet::built_in().names().iter().filter(|icon| !likely.contains(icon));
    likely.iter().chain(others).map(|icon| item(icon)).chain(icon_names().map(|icon| item(&icon))).collect()
}

pub fn files(site: &Site<'_>, kind: ArtKind, query: &str, project: &Project) -> Items {
    let icon = ["image", "music", "type", "box"][kind as usize];
    let present = site.json().as_str().unwrap_or_default();
    let import = Offer::Request(Request::ImportArt(site.path.clone(), kind));
    let listen = (kind == ArtKind::Sound && !present.is_empty())
        .then(|| Item::new("volume-2", "Listen", Offer::Request(Request::Listen(present.into()))));
    let make = (kind == ArtKind::Sound)
        .then(|| Item::new("audio-waveform", "Make a sound…", Offer::Request(Request::MakeSound(site.path.clone()))));
    let mut known = project.art.at_hand(project.document(), &project.packages);
    known.extend(project.stored_art.iter().map(String::as_str));
    let known = known.into_iter().filter(|path| ArtKind::of_path(path) == Some(kind)).map(|path| {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        Item {
            detail: folder.into(),
            ..Item::new(if path == present { "check" } else { icon }, name, Offer::Value(path.into()))
        }
    });
    let first =
        [Item::new("file-input", &format!("Import a {}…", kind.noun()), import)].into_iter().chain(listen).chain(make);
    matching(query, first.chain(known).collect())
}
