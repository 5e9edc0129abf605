//! The dialogs. At most one is open, and none of them holds up a frame.

mod change_many;
mod cookbook;
mod encoding;
mod entries;
mod export;
#[cfg(not(target_arch = "wasm32"))]
mod file;
mod help;
mod import;
mod palette;
mod purpose;
mod recover;
mod table_import;

use std::path::PathBuf;

pub use cookbook::example;
use egui::{Align, Context, Frame, Id, Layout, Modal, Ui};
pub use encoding::{EncodingQuestion, Reading};
pub use purpose::{FileDialogs, Purpose};
use roguewright_engine::internal::document::Path;
use roguewright_files::new_game_id;
use roguewright_ui::controls::Button;
use roguewright_ui::theme;
pub use table_import::TablePreview;

use crate::Studio;
use crate::commands::Command;
use crate::filing::Departure;
use crate::project::{Change, Edit};
use crate::requests::Request;
use crate::saving::{Destination, IfChanged};
use crate::widgets::dropdown::Query;

pub enum Dialog {
    #[cfg(not(target_arch = "wasm32"))]
    File(file::FileRequest),
    Export,
    /// Where an export is to go, and what is in its way.
    ExportOver(PathBuf, String),
    SeparateGame,
    Unsaved(Departure),
    /// The game is about to be left, and no draft stands behind its download.
    DownloadInDoubt(Departure),
    ChangedOnDisk(PathBuf),
    SaveFailed(PathBuf, String),
    Failure(&'static str, String),
    Rename {
        entry: Path,
        id: Query,
    },
    Delete(entries::Deletion),
    /// The name of an entry, and its uses.
    Usages(String, Vec<Path>),
    ChangeMany(Box<change_many::ChangeMany>),
    Palette(palette::Palette),
    Cookbook(Query),
    Import(roguewright_files::Import),
    ImportTable(Box<TablePreview>),
    Encoding(Box<EncodingQuestion>),
    /// The last is on offer.
    Recover(Vec<roguewright_files::LeftDraft>),
    Help(Vec<help::Topic>),
}

/// What has become of a dialog in this frame.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Open,
    Done,
    Cancelled,
}

pub fn show(studio: &mut Studio, ctx: &Context) {
    let Some(mut dialog) = studio.dialog.take() else { return };
    let (id, is_palette) = (
        Id::unique(("dialog", std::mem::discriminant(&dialog))),
        matches!(dialog, Dialog::Palette(_) | Dialog::Cookbook(_)),
    );
    // A tooltip stays for as long as the pointer rests on its control, even under a dialog.
    if ctx.memory(|memory| memory.top_modal_layer().is_none()) {
        ctx.input_mut(|input| input.pointer = Default::default());
    }
    let frame = Frame::popup(&ctx.global_style()).corner_radius(12).inner_margin(if is_palette { 10 } else { 20 });
    let mut modal = Modal::new(id).frame(frame);
    if is_palette {
        modal = modal.area(Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]));
    }
    let shown = modal.show(ctx, |ui| {
        let is_narrow = matches!(
            dialog,
            Dialog::Unsaved(_)
                | Dialog::DownloadInDoubt(_)
                | Dialog::ChangedOnDisk(_)
                | Dialog::SeparateGame
                | Dialog::SaveFailed(..)
                | Dialog::Rename { .. }
                | Dialog::Delete(_)
                | Dialog::Usages(..)
                | Dialog::Recover(_)
        );
        ui.set_width(match dialog {
            _ if is_narrow => 440.0,
            Dialog::ImportTable(_) | Dialog::Encoding(_) => 740.0,
            _ => 600.0,
        });
        ui.spacing_mut().item_spacing.y = 10.0;
        contents(studio, ui, &mut dialog)
    });
    match if shown.inner == Fate::Open && shown.should_close() { Fate::Cancelled } else { shown.inner } {
        Fate::Open => studio.dialog = Some(dialog),
        Fate::Cancelled if !studio.saving.is_unsettled() => studio.saving.then = None,
        Fate::Cancelled | Fate::Done => {}
    }
    if studio.dialog.as_ref().is_none_or(|now| Id::unique(("dialog", std::mem::discriminant(now))) != id) {
        ctx.request_repaint();
    }
}

fn contents(studio: &mut Studio, ui: &mut Ui, dialog: &mut Dialog) -> Fate {
    let picked = match dialog {
        #[cfg(not(target_arch = "wasm32"))]
        Dialog::File(request) => return request.show(ui, studio),
        Dialog::Export => return export::show(ui, studio),
        Dialog::ExportOver(_, files) => ask(ui, "Replace these files?", files, &["Replace them", "Cancel"]),
        Dialog::Rename { entry, id } => return entries::rename(ui, studio, entry, id),
        Dialog::Delete(deletion) => return deletion.show(ui, studio),
        Dialog::Usages(name, places) => return entries::usages(ui, studio, name, places),
        Dialog::ChangeMany(change) => return change.show(ui, studio),
        Dialog::Palette(palette) => return palette.show(ui, studio),
        Dialog::ImportTable(preview) => return preview.show(ui, studio),
        Dialog::Encoding(question) => return question.show(ui, studio),
        Dialog::Cookbook(query) => return cookbook::show(ui, studio, query),
        Dialog::Import(found) => return import::show(ui, studio, found),
        Dialog::Recover(drafts) => return recover::show(ui, studio, drafts),
        Dialog::Help(topics) => return help::show(ui, topics),
        Dialog::SeparateGame => {
            let message = "It gets a permanent id of its own, so that it shares no saves, profiles or recordings with \
                the game that it was copied from. Those that players have made so far stay with that game.";
            ask(ui, "Make it a separate game?", message, &["Give it its own id", "Cancel"])
        }
        Dialog::Unsaved(_) => {
            ask(ui, "Save your changes?", "They will be lost if you do not.", &["Save", "Don't save", "Cancel"])
        }
        Dialog::DownloadInDoubt(_) => {
            let message = "The browser could keep no draft of this game, so your download is its only copy.";
            ask(ui, "Has the download arrived?", message, &["Yes, go on", "Download again", "Cancel"])
        }
        Dialog::ChangedOnDisk(_) => {
            let message = "Another program has changed the file, and you have edits that are not in it. Loading it can be undone.";
            ask(ui, "The file has changed", message, &["Save as…", "Overwrite it", "Load it", "Cancel"])
        }
        Dialog::SaveFailed(_, cause) => ask(ui, "The game has not been saved", cause, &["Retry", "Save as…", "Cancel"]),
        Dialog::Failure(title, cause) => ask(ui, title, cause, &["Close"]),
    };
    match (picked, dialog) {
        (None, _) => return Fate::Open,
        (Some("Save" | "Download again"), Dialog::Unsaved(departure) | Dialog::DownloadInDoubt(departure)) => {
            studio.saving.then = Some(departure.clone());
            studio.requests.push(Request::Run(Command::Save));
        }
        (Some("Don't save" | "Yes, go on"), Dialog::Unsaved(departure) | Dialog::DownloadInDoubt(departure)) => {
            studio.depart_now(departure.clone())
        }
        (Some("Give it its own id"), Dialog::SeparateGame) => {
            let id = Change::Set(Path::default().join("id"), Some(new_game_id().as_str().into()));
            studio.requests.push(Request::Edit(Edit::new("make it a separate game", [id])));
            studio.toast.say("It is a separate game now. Save it, and export it again.");
        }
        (Some("Save as…"), _) => studio.requests.push(Request::Run(Command::SaveAs)),
        (Some("Overwrite it"), Dialog::ChangedOnDisk(file)) => {
            studio.save(Destination::File(file.clone(), IfChanged::Overwrite))
        }
        (Some("Retry"), Dialog::SaveFailed(file, _)) => studio.save(Destination::File(file.clone(), IfChanged::Ask)),
        (Some("Replace them"), Dialog::ExportOver(out, _)) => studio.export_to(out.clone(), true),
        (Some("Load it"), Dialog::ChangedOnDisk(file)) => {
            studio.saving.then = None;
            studio.reload(file);
        }
        _ => return Fate::Cancelled,
    }
    Fate::Done
}

fn title(ui: &mut Ui, text: &str) {
    ui.label(egui::RichText::new(text).font(theme::bold(17.0)));
}

fn ask(ui: &mut Ui, heading: &str, message: &str, answers: &[&'static str]) -> Option<&'static str> {
    title(ui, heading);
    egui::ScrollArea::vertical()
        .max_height((ui.ctx().content_rect().height() - 200.0).clamp(60.0, 360.0))
        .show(ui, |ui| ui.label(message));
    buttons(ui, answers, true)
}

/// The first answer is the one that the dialog is for, and stands at the right.
fn buttons(ui: &mut Ui, answers: &[&'static str], first_is_enabled: bool) -> Option<&'static str> {
    ui.add_space(4.0);
    let shown = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 28.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let clicked = answers.iter().enumerate().filter(|(index, answer)| match index {
                0 => ui.add_enabled(first_is_enabled, Button::new("", answer).primary()).clicked(),
                _ => ui.add(Button::new("", answer)).clicked(),
            });
            clicked.last().map(|(_, answer)| *answer)
        },
    );
    shown.inner
}
