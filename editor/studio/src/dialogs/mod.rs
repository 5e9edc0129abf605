//! The dialogs. At most one is open, and none of them holds up a frame.
//!
//! A dialog owns what has been typed or chosen in it, reads the workspace, and changes nothing outside itself but the
//! export plan. What the designer decides comes back as an [`Answer`], which `app` carries out.

mod change_many;
mod cookbook;
mod encoding;
mod entries;
mod export;
#[cfg(not(target_arch = "wasm32"))]
mod file;
mod help;
mod import;
mod pack;
mod palette;
mod print;
mod question;
mod recover;
mod table_import;
mod task;
mod versions;

use std::path::PathBuf;

pub use cookbook::example;
use egui::{Align, Context, Frame, Id, Layout, Modal, Ui};
pub use encoding::{EncodingQuestion, Reading};
#[cfg(not(target_arch = "wasm32"))]
pub use file::FileRequest;
pub use help::manual_page;
use roguewright_engine::internal::document::Path;
use roguewright_files::export::print::Order;
use roguewright_files::table::Choices;
use roguewright_files::{Encoding, LeftDraft};
use roguewright_ui::controls::Button;
use roguewright_ui::theme;
pub use table_import::TablePreview;
pub use task::{Task, show_closing};
pub use versions::{ChangeList, ConflictList};

use crate::files::sheets::Source;
use crate::files::{Destination, Exporting, PendingClose, Purpose};
use crate::project::Edit;
use crate::requests::Request;
use crate::widgets::dropdown::Query;
use crate::workspace::Workspace;

const NARROW: f32 = 440.0;
const MEDIUM: f32 = 600.0;
const WIDE: f32 = 740.0;

pub enum Dialog {
    #[cfg(not(target_arch = "wasm32"))]
    File(FileRequest),
    Export,
    /// Where an export is to go, and what is in its way.
    ExportOver(PathBuf, String),
    Print(Box<print::PrintChoices>),
    /// The folder that cards are to go into, and what is in their way.
    PrintOver(PathBuf, String),
    SeparateGame,
    Changes(ChangeList),
    Conflicts(ConflictList),
    /// The name that is being typed for a content pack.
    Pack(String),
    Unsaved(PendingClose),
    /// The game is about to be closed, and no draft stands behind its download.
    DownloadInDoubt(PendingClose),
    ChangedOnDisk(PathBuf),
    /// The file, and why it has not been written.
    SaveFailed(PathBuf, String),
    /// A title, and the cause.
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
    /// The maps of Tiled and the projects of LDtk that a folder has.
    WhichLevel(Vec<PathBuf>),
    ImportTable(Box<TablePreview>),
    Encoding(Box<EncodingQuestion>),
    /// The drafts to offer, starting from the last.
    Recover(Vec<LeftDraft>),
    Help(Vec<help::Topic>),
}

/// What has become of a dialog in this frame.
pub enum DialogResult {
    Open,
    /// Closed, with nothing to do.
    Dismissed,
    /// Closed, and whatever was waiting for the dialog is called off.
    Cancelled,
    Answered(Box<Answer>),
}

/// What the designer has decided in a dialog.
pub enum Answer {
    Request(Request),
    /// An edit, if there is one to make, and what to tell the designer.
    Announce(Option<Edit>, String),
    ShowProblems,
    AskForFile(Purpose),
    FileChosen(Purpose, PathBuf),
    /// Exports the game to a place of no consequence, and starts it.
    TryExport,
    /// Opens the manual at a link such as `rules.md#formulas`.
    ReadManual(&'static str),
    /// Goes on to a new content pack of this name.
    StartPack(String),
    #[cfg(not(target_arch = "wasm32"))]
    BuildPlayer(roguewright_files::export::PlayerKind),
    /// Several files for the library.
    #[cfg(not(target_arch = "wasm32"))]
    ArtChosen(Vec<PathBuf>),
    ReadAs(Reading, PathBuf, Encoding),
    Save(Destination),
    SaveAndClose(PendingClose),
    CloseUnsaved(PendingClose),
    /// Gives up the unsaved edits for what is in this file.
    Reload(PathBuf),
    /// Exports to this place, replacing what is in the way.
    ExportOver(PathBuf),
    /// Asks where these cards are to go.
    Print(Order),
    /// Puts the cards into this folder, replacing what is in the way.
    PrintOver(PathBuf),
    ImportTable(Source, Choices),
    Recover(LeftDraft),
    /// A draft to delete, and those that are still to be offered.
    DiscardDraft(LeftDraft, Vec<LeftDraft>),
}

impl From<Answer> for DialogResult {
    fn from(answer: Answer) -> Self {
        Self::Answered(Box::new(answer))
    }
}

impl From<Request> for DialogResult {
    fn from(request: Request) -> Self {
        Answer::Request(request).into()
    }
}

impl Dialog {
    pub fn show(&mut self, ctx: &Context, workspace: Option<&Workspace>, exporting: &mut Exporting) -> DialogResult {
        let id = Id::unique(("dialog", std::mem::discriminant(self)));
        let is_search = matches!(self, Self::Palette(_) | Self::Cookbook(_));
        // A tooltip stays for as long as the pointer rests on its control, even under a dialog.
        if ctx.memory(|memory| memory.top_modal_layer().is_none()) {
            ctx.input_mut(|input| input.pointer = Default::default());
        }
        let frame = Frame::popup(&ctx.global_style()).corner_radius(12).inner_margin(if is_search { 10 } else { 20 });
        let mut modal = Modal::new(id).frame(frame);
        if is_search {
            modal = modal.area(Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]));
        }
        let shown = modal.show(ctx, |ui| {
            ui.set_width(self.width());
            ui.spacing_mut().item_spacing.y = 10.0;
            self.contents(ui, workspace, exporting)
        });
        let is_stray_click = self.holds_work() && shown.backdrop_response.clicked();
        if matches!(shown.inner, DialogResult::Open) && !is_stray_click && shown.should_close() {
            return DialogResult::Cancelled;
        }
        shown.inner
    }

    /// Whether closing it would lose choices or typed work. If so, only its buttons and Escape close it. The words of a
    /// search do not count.
    fn holds_work(&self) -> bool {
        match self {
            #[cfg(not(target_arch = "wasm32"))]
            Self::File(_) => true,
            Self::Export
            | Self::Conflicts(_)
            | Self::Pack(_)
            | Self::Print(_)
            | Self::Rename { .. }
            | Self::Delete(_)
            | Self::ChangeMany(_)
            | Self::Import(_)
            | Self::ImportTable(_)
            | Self::Encoding(_) => true,
            Self::ExportOver(..)
            | Self::PrintOver(..)
            | Self::SeparateGame
            | Self::Unsaved(_)
            | Self::DownloadInDoubt(_)
            | Self::ChangedOnDisk(_)
            | Self::SaveFailed(..)
            | Self::Failure(..)
            | Self::Usages(..)
            | Self::WhichLevel(_)
            | Self::Changes(_)
            | Self::Palette(_)
            | Self::Cookbook(_)
            | Self::Recover(_)
            | Self::Help(_) => false,
        }
    }

    fn width(&self) -> f32 {
        match self {
            Self::Unsaved(_)
            | Self::DownloadInDoubt(_)
            | Self::ChangedOnDisk(_)
            | Self::SeparateGame
            | Self::SaveFailed(..)
            | Self::Rename { .. }
            | Self::Delete(_)
            | Self::Usages(..)
            | Self::Recover(_) => NARROW,
            Self::ImportTable(_) | Self::Encoding(_) | Self::Print(_) | Self::Changes(_) | Self::Conflicts(_) => WIDE,
            _ => MEDIUM,
        }
    }

    fn contents(&mut self, ui: &mut Ui, workspace: Option<&Workspace>, exporting: &mut Exporting) -> DialogResult {
        match (self, workspace) {
            #[cfg(not(target_arch = "wasm32"))]
            (Self::File(request), _) => request.show(ui),
            (Self::ExportOver(out, files), _) => question::replace_files(ui, files, Answer::ExportOver(out.clone())),
            (Self::PrintOver(out, files), _) => question::replace_files(ui, files, Answer::PrintOver(out.clone())),
            (Self::SeparateGame, _) => question::separate_game(ui),
            (Self::Unsaved(close), _) => question::unsaved(ui, close),
            (Self::DownloadInDoubt(close), _) => question::download_in_doubt(ui, close),
            (Self::ChangedOnDisk(file), _) => question::changed_on_disk(ui, file),
            (Self::SaveFailed(file, cause), _) => question::save_failed(ui, file, cause),
            (Self::Failure(title, cause), _) => question::failure(ui, title, cause),
            (Self::Import(found), _) => import::show(ui, found),
            (Self::WhichLevel(levels), _) => import::which_level(ui, levels),
            (Self::ImportTable(preview), _) => preview.show(ui),
            (Self::Encoding(question), _) => question.show(ui),
            (Self::Recover(drafts), _) => recover::show(ui, drafts),
            (Self::Help(topics), _) => help::show(ui, topics, manual_page(workspace)),
            (_, None) => DialogResult::Cancelled,
            (Self::Export, Some(workspace)) => export::show(ui, exporting, &workspace.project),
            (Self::Changes(changes), _) => changes.show(ui),
            (Self::Conflicts(conflicts), Some(workspace)) => conflicts.show(ui, workspace.project.document()),
            (Self::Pack(name), Some(workspace)) => pack::show(ui, workspace.project.document(), name),
            (Self::Print(choices), Some(workspace)) => choices.show(ui, workspace),
            (Self::Rename { entry, id }, Some(workspace)) => entries::rename(ui, workspace, entry, id),
            (Self::Delete(deletion), Some(workspace)) => deletion.show(ui, &workspace.root()),
            (Self::Usages(name, places), Some(workspace)) => entries::usages(ui, &workspace.root(), name, places),
            (Self::ChangeMany(change), Some(workspace)) => change.show(ui, &workspace.root()),
            (Self::Palette(palette), Some(workspace)) => palette.show(ui, workspace),
            (Self::Cookbook(query), Some(workspace)) => cookbook::show(ui, &workspace.root(), query),
        }
    }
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
