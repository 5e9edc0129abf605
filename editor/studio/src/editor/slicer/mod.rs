//! The painter of an animation: its sheet under a grid, on which the frames of a clip are picked.
//!
//! The selected clip is the one whose row is selected on the page, or was last. `preview` plays it, and gives the
//! animation to heroes and enemies. Both draw the animation as the player has read it.

mod preview;
mod sheet;

use std::sync::Arc;

use egui::{DragValue, Ui};
use roguewright_engine::internal::analysis::{Site, id_from_name};
use roguewright_engine::internal::document::{Json, Key, Path};
use roguewright_engine::internal::skin::{AnimationEntry, Named};
use roguewright_player::{art, skin};
use roguewright_ui::controls::{Button, handle, muted};
use roguewright_ui::theme::palette;

use super::context::EditContext;
use crate::project::art::whole;
use crate::project::{Change, Edit};
use crate::requests::Request;
use crate::widgets::dropdown::{Item, search_menu};

const MOST_IN_A_LINE: u32 = 256;
/// The clips that the player and the default theme ask for.
const KNOWN_CLIPS: [(&str, &str); 5] = [
    ("idle", "Shown while nothing else is, if it is the first clip."),
    ("walk", "Shown while it moves in a room."),
    ("attack", "Shown when it attacks."),
    ("hurt", "Shown when it is hit."),
    ("die", "Shown when it falls."),
];

#[derive(Default)]
pub struct Slicer {
    /// The place of the selected clip.
    clip: usize,
    /// The frame at which the pick that is going on has begun.
    anchor: Option<u32>,
    /// The sheet and its grid, as they were last drawn.
    drawn: Option<(String, [u32; 2])>,
}

/// `None` also if a clip has been left out for an error, since the others are then not in the places of their rows.
fn animation(ui: &Ui, entry: &Site<'_>) -> Option<Arc<Named<AnimationEntry>>> {
    let named = skin::current(ui.ctx()).entries.animations.get(entry.path.field()?).cloned();
    named.filter(|named| named.entry.clips.len() == entry.json().get("clips").map_or(0, |clips| clips.items().len()))
}

impl Slicer {
    fn follow_selection(&mut self, cx: &EditContext<'_>, entry: &Path, animation: &AnimationEntry) {
        let row = cx.selection.row().filter(|row| row.starts_with(&entry.join("clips")));
        if let Some(Key::Index(clip)) = row.and_then(|row| row.keys().get(3)) {
            self.clip = *clip;
        }
        self.clip = self.clip.min(animation.clips.len().saturating_sub(1));
    }

    /// Fills `ui`.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>) {
        let Some(named) = animation(ui, entry) else {
            return note(ui, "The sheet is shown once the animation has no errors, and is no draft.");
        };
        let animation = &named.entry;
        self.follow_selection(cx, &entry.path, animation);
        let now = (animation.image.clone(), [animation.columns, animation.rows]);
        if let Some((sheet, grid)) = self.drawn.replace(now.clone()).filter(|drawn| drawn.0 == now.0 && *drawn != now) {
            art::forget_grid(ui.ctx(), &sheet, grid);
        }
        if animation.image.is_empty() {
            return ask_for_sheet(ui, cx, entry);
        }
        ui.horizontal_wrapped(|ui| {
            grid_fields(ui, cx, entry, animation);
            ui.separator();
            self.clip_tabs(ui, cx, entry, animation);
        });
        self.sheet(ui, cx, &entry.path, animation);
    }

    fn clip_tabs(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>, animation: &AnimationEntry) {
        let clips = entry.path.join("clips");
        for (place, clip) in animation.clips.iter().enumerate() {
            if ui.selectable_label(place == self.clip, &clip.name).clicked() {
                self.clip = place;
                cx.selection.set(Some(clips.join(place)));
            }
        }
        let names = || {
            let unused = KNOWN_CLIPS.iter().filter(|(name, _)| animation.clip(name).is_none());
            let known = unused.map(|(name, help)| Item::new("clapperboard", name, (*name).to_owned()).with_help(help));
            let other = id_from_name("clip", |name| animation.clip(name).is_some());
            known.chain([Item::new("plus", "Another", other).with_help("Feedback can ask for any name.")]).collect()
        };
        if let Some(name) = search_menu(&ui.add(Button::new("plus", "New clip").quiet()), 240.0, names) {
            // It starts on the frame after the last that any clip has.
            let after = animation.clips.iter().map(|clip| clip.first + clip.frames).max().unwrap_or(1);
            let first = after.min(animation.columns * animation.rows);
            let clip = Json::object([("name", (*name).into()), ("first", whole(first))]);
            let row = clips.join(animation.clips.len());
            cx.requests.push(Request::Edit(Edit::new("add a clip", [Change::Insert(row.clone(), clip)]).showing(row)));
        }
    }
}

fn note(ui: &mut Ui, text: &str) {
    ui.centered_and_justified(|ui| ui.label(muted(text)));
}

fn ask_for_sheet(ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>) {
    let (room, _) = ui.allocate_exact_size(ui.available_size(), egui::Sense::hover());
    ui.painter().rect_filled(room, 9, palette().sunken);
    ui.new_child(egui::UiBuilder::new().max_rect(room.shrink(12.0))).vertical_centered(|ui| {
        ui.add_space((room.height() / 2.0 - 50.0).max(0.0));
        ui.label(muted("Pick a sheet below, or drop a picture or a file of Aseprite on the window."));
        if ui.add(Button::new("file-input", "Import a sheet…").primary()).clicked() {
            let picture = roguewright_engine::internal::declare::ArtKind::Image;
            cx.requests.push(Request::ImportArt(entry.path.join("image"), picture));
        }
    });
}

fn grid_fields(ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>, animation: &AnimationEntry) {
    let fields = [("columns", "Columns of the grid", animation.columns), ("rows", "Rows of the grid", animation.rows)];
    for (place, (field, name, mut count)) in fields.into_iter().enumerate() {
        ui.label(muted(["Grid", "×"][place]));
        let value = DragValue::new(&mut count).range(1..=MOST_IN_A_LINE).speed(0.05).update_while_editing(false);
        let response = ui.add(value).accessible_name(name).on_hover_text(name);
        let gesture = handle::gesture(ui, &response);
        if response.changed() {
            let edit = Edit::new("change a grid", [Change::Set(entry.path.join(field), Some(whole(count)))]);
            cx.requests.push(Request::Edit(edit.during(gesture)));
        }
    }
}
