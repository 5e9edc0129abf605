//! The studio as a whole: what is open, and carrying out requests.

use std::path::{Path as FilePath, PathBuf};

use egui::{Context, Ui, ViewportCommand};
use roguewright_engine::{Document, Packages};
use roguewright_files::{Bundled, FileError};

use crate::commands::{self, Command};
use crate::dialogs::{Dialog, FileDialogs, FileRequest, Purpose};
use crate::playtest::Keepsake;
use crate::project::Project;
use crate::shell::{self, Toast};
use crate::workspace::{Request, Workspace};

const MOST_RECENT: usize = 8;

/// Something that replaces the open game, and so may have to wait for it to be saved.
#[derive(Clone, Debug)]
pub enum Departure {
    StartScreen,
    Open(PathBuf),
    Sample(Bundled),
    Template(Bundled),
    Quit,
}

pub struct Studio {
    pub(crate) packages: Packages,
    pub(crate) workspace: Option<Workspace>,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) toast: Toast,
    pub(crate) requests: Vec<Request>,
    /// What to do once the save that is under way has succeeded.
    pub(crate) after_save: Option<Departure>,
    file_dialogs: FileDialogs,
    last_export: Option<PathBuf>,
    may_close: bool,
    /// The game's pictures have to be read afresh.
    pub(crate) art_is_stale: bool,
    title: String,
    /// Files opened or saved lately, the latest first.
    pub recent: Vec<PathBuf>,
}

impl Studio {
    pub fn new(packages: Packages, file_dialogs: FileDialogs) -> Self {
        let (toast, requests, title, recent) = Default::default();
        Self {
            packages,
            workspace: None,
            dialog: None,
            toast,
            requests,
            after_save: None,
            file_dialogs,
            last_export: None,
            may_close: false,
            art_is_stale: true,
            title,
            recent,
        }
    }

    /// The open game, with all edits so far.
    pub fn document(&self) -> Option<&Document> {
        self.workspace.as_ref().map(|workspace| workspace.project.document())
    }

    /// Draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let shortcut = if self.dialog.is_none() { commands::pressed(&ctx) } else { None };
        if let Some(file) = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            let is_picture = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
            self.file_chosen(
                if is_picture {
                    Purpose::Image
                } else if file.is_dir() && self.workspace.is_some() {
                    Purpose::Xml
                } else {
                    Purpose::Open
                },
                file,
            );
        }
        self.art_is_stale |= ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        if let Some(workspace) = self.workspace.as_mut().filter(|_| std::mem::take(&mut self.art_is_stale)) {
            let art = workspace.project.art.clone();
            roguewright_player::art::provide(&ctx, move |path| art.read(path).ok());
            workspace.project.look_at_art_again();
        }
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.depart(Departure::Quit);
        }

        shell::show(self, ui);
        crate::dialogs::show(self, &ctx);
        // A shortcut comes last, so that what was typed in the same frame is saved with the rest.
        self.requests.extend(shortcut.map(Request::Run));
        for request in std::mem::take(&mut self.requests) {
            self.fulfil(request, &ctx);
            ctx.request_repaint();
        }

        if !ctx.text_edit_focused()
            && self.workspace.as_mut().is_some_and(|workspace| workspace.project.run_scenarios())
        {
            ctx.request_repaint();
        }
        let mark = |workspace: &Workspace| if workspace.project.is_modified() { "• " } else { "" };
        let title = self.workspace.as_ref().map_or("Roguewright".into(), |open| {
            format!("{}{} – Roguewright", mark(open), open.project.document().title())
        });
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        if self.may_close {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn fulfil(&mut self, request: Request, ctx: &Context) {
        match (request, &mut self.workspace) {
            (Request::Run(command), _) => self.run(command, ctx),
            (Request::Edit(edit), Some(workspace)) => {
                workspace.edit(&edit).unwrap_or_else(|refusal| self.toast.say(refusal))
            }
            (Request::Abandon(gesture), Some(workspace)) => workspace.project.abandon(gesture),
            (Request::Show(path), Some(workspace)) => workspace.show(&path),
            (Request::Try(trial), Some(workspace)) => {
                workspace.playtest.set_trial(trial);
                workspace.is_playing = true;
            }
            (_, None) => {}
        }
    }

    pub(crate) fn allows(&self, command: Command) -> bool {
        use Command::*;
        match (command, &self.workspace) {
            (Open | Quit | ZoomIn | ZoomOut | ZoomReset | Shortcuts, _) => true,
            (_, None) => false,
            (Undo, Some(workspace)) => workspace.project.history.next_undo().is_some(),
            (Redo, Some(workspace)) => workspace.project.history.next_redo().is_some(),
            (NewEntry, Some(workspace)) => workspace.section().is_some(),
            (DuplicateEntry | RenameEntry | DeleteEntry | ImportImage, Some(workspace)) => workspace.entry().is_some(),
            (Keep(Keepsake::Save | Keepsake::Recording), Some(workspace)) => workspace.playtest.session().is_some(),
            (_, Some(_)) => true,
        }
    }

    pub(crate) fn run(&mut self, command: Command, ctx: &Context) {
        use Command::*;
        let is_allowed = self.allows(command);
        match (command, &mut self.workspace) {
            _ if !is_allowed => {}
            (StartScreen, _) => self.depart(Departure::StartScreen),
            (Quit, _) => self.depart(Departure::Quit),
            (Open, _) => self.ask_for_file(Purpose::Open, ctx),
            (ZoomIn, _) => egui::gui_zoom::zoom_in(ctx),
            (ZoomOut, _) => egui::gui_zoom::zoom_out(ctx),
            (ZoomReset, _) => ctx.set_zoom_factor(1.0),
            (Shortcuts, _) => self.dialog = Some(Dialog::Help),
            (Palette, _) => self.dialog = Some(Dialog::Palette(Default::default())),
            (Cookbook, _) => self.dialog = Some(Dialog::Cookbook(Default::default())),
            (_, None) => {}
            (Save, Some(workspace)) => match workspace.project.file.clone() {
                Some(file) if workspace.project.would_overwrite_changes(&file) => {
                    self.dialog = Some(Dialog::ChangedOnDisk(file))
                }
                Some(file) => self.save(file),
                None => self.ask_for_file(Purpose::Save, ctx),
            },
            (SaveAs, _) => self.ask_for_file(Purpose::Save, ctx),
            (Export, Some(workspace)) if workspace.project.problems().iter().any(|problem| problem.is_error()) => {
                workspace.shows_problems = true;
                self.toast.say("The game has errors. Mend them, or mark their entries as drafts, and then export.");
            }
            (Export, _) => self.ask_for_file(Purpose::Export, ctx),
            (Undo | Redo, Some(workspace)) => {
                let step = workspace.project.travel(|history, document| {
                    if command == Undo { history.undo(document) } else { history.redo(document) }
                });
                if let Some((name, place)) = step {
                    workspace.editor.close();
                    workspace.show(&place);
                    self.toast.say(format!("{}: {name}", if command == Undo { "Undone" } else { "Redone" }));
                }
            }
            (NewEntry | DuplicateEntry, Some(workspace)) => {
                let edit = if command == NewEntry { workspace.new_entry() } else { workspace.duplicate_entry() };
                match edit.map(|edit| workspace.edit(&edit)) {
                    Some(Err(refusal)) => self.toast.say(refusal),
                    _ => workspace.editor.wants_name = true,
                }
            }
            (RenameEntry, Some(workspace)) => self.dialog = Some(Dialog::rename(&workspace.page)),
            (DeleteEntry, Some(workspace)) => self.dialog = Some(Dialog::Delete(workspace.page.clone())),
            (Play, Some(workspace)) => {
                workspace.editor.close();
                workspace.is_playing = true;
            }
            (NewRun | ForgetProfile, Some(workspace)) => {
                if command == NewRun {
                    workspace.playtest.ask_for_lobby()
                } else {
                    workspace.playtest.forget_profile()
                }
                self.run(Play, ctx);
            }
            (ImportXml, _) => self.ask_for_file(Purpose::Xml, ctx),
            (ImportImage, _) => self.ask_for_file(Purpose::Image, ctx),
            (Keep(what), _) => self.ask_for_file(Purpose::Keep(what), ctx),
            (Fetch(what), _) => self.ask_for_file(Purpose::Fetch(what), ctx),
            (Problems, Some(workspace)) => workspace.shows_problems ^= true,
        }
    }

    /// Leaves the open game, after asking about any changes that are not saved.
    pub(crate) fn depart(&mut self, departure: Departure) {
        if self.workspace.as_ref().is_some_and(|workspace| workspace.project.is_modified()) {
            self.dialog = Some(Dialog::Unsaved(departure));
        } else {
            self.depart_now(departure);
        }
    }

    pub(crate) fn depart_now(&mut self, departure: Departure) {
        let (document, art) = match departure {
            Departure::StartScreen => return (self.workspace, self.art_is_stale) = (None, true),
            Departure::Quit => return self.may_close = true,
            Departure::Open(file) => return self.open(&file),
            Departure::Sample(sample) => (sample.document(), sample.art()),
            Departure::Template(template) => (template.start("My game"), template.art()),
        };
        match document {
            Ok(document) => self.start(Project::untitled(document, art, self.packages.clone())),
            Err(error) => self.dialog = Some(Dialog::Failure("The game cannot be opened", error.to_string())),
        }
    }

    /// Opens a game in place of the one that is open, or says why it cannot be.
    pub fn open(&mut self, file: &FilePath) {
        let file = std::path::absolute(file).unwrap_or_else(|_| file.into());
        match Project::open(file.clone(), self.packages.clone()) {
            Ok(project) => {
                self.start(project);
                self.remember(file);
            }
            Err(error) => self.dialog = Some(Dialog::Failure("The game cannot be opened", error.to_string())),
        }
    }

    fn start(&mut self, project: Project) {
        let shows_problems = project.problems().iter().any(|problem| problem.is_error());
        let mut workspace = Workspace::new(project);
        workspace.shows_problems = shows_problems;
        (self.workspace, self.last_export, self.art_is_stale) = (Some(workspace), None, true);
    }

    fn remember(&mut self, file: PathBuf) {
        self.recent.retain(|known| *known != file);
        self.recent.insert(0, file);
        self.recent.truncate(MOST_RECENT);
    }

    fn ask_for_file(&mut self, purpose: Purpose, ctx: &Context) {
        let project = self.workspace.as_ref().map(|workspace| &workspace.project);
        let own_file = project.and_then(|project| project.file.as_ref());
        let near =
            self.last_export.as_ref().filter(|_| purpose == Purpose::Export).or(own_file).or(self.recent.first());
        let name = match (purpose, project) {
            (Purpose::Save, Some(project)) => {
                let stem = roguewright_engine::internal::id_from_name(project.document().title(), |_| false);
                own_file
                    .and_then(|file| file.file_name())
                    .map_or(stem + roguewright_files::EXTENSION, |name| name.to_string_lossy().into())
            }
            (Purpose::Export, _) => "game.json".into(),
            (Purpose::Keep(_), _) => format!("playtest{}", purpose.ending()),
            _ => String::new(),
        };
        self.dialog = Some(Dialog::File(FileRequest::new(
            purpose,
            near.and_then(|file| file.parent()),
            name,
            self.file_dialogs,
            ctx,
        )));
    }

    pub(crate) fn file_chosen(&mut self, purpose: Purpose, file: PathBuf) {
        match (purpose, &mut self.workspace) {
            (Purpose::Open, _) => self.depart(Departure::Open(file)),
            (Purpose::Save, _) => self.save(file),
            (Purpose::Export, Some(Workspace { project, .. })) => {
                match roguewright_files::export(
                    project.document(),
                    &project.packages,
                    &project.art,
                    project.file.as_deref(),
                    &file,
                ) {
                    Ok(()) => self.toast.say(format!("Exported to {}", self.last_export.insert(file).display())),
                    Err(error) => {
                        self.dialog = Some(Dialog::Failure("The game has not been exported", describe(&error)))
                    }
                }
            }
            (Purpose::Xml, Some(workspace)) => {
                self.dialog = Some(match roguewright_files::Import::read(&file, workspace.project.document()) {
                    Ok(import) => Dialog::Import(import),
                    Err(error) => Dialog::Failure("The folder cannot be imported", error.to_string()),
                })
            }
            (Purpose::Image, Some(workspace)) => match workspace.import_image(&file) {
                Ok(()) => self.art_is_stale = true,
                Err(cause) => self.dialog = Some(Dialog::Failure("The picture has not been imported", cause)),
            },
            (Purpose::Keep(what), Some(workspace)) => match workspace.playtest.write(what, &file, &workspace.project) {
                Ok(()) => self.toast.say(format!("Saved to {}", file.display())),
                Err(cause) => self.dialog = Some(Dialog::Failure("It has not been saved", cause)),
            },
            (Purpose::Fetch(what), Some(workspace)) => match workspace.playtest.read(what, &file, &workspace.project) {
                Ok(()) => workspace.is_playing = true,
                Err(cause) => self.dialog = Some(Dialog::Failure("It cannot be played", cause)),
            },
            (_, None) => {}
        }
    }

    pub(crate) fn save(&mut self, file: PathBuf) {
        self.workspace.iter_mut().for_each(|workspace| workspace.editor.close());
        match self.workspace.as_mut().map(|workspace| workspace.project.save(file.clone())) {
            Some(Err(error)) => self.dialog = Some(Dialog::SaveFailed(file, error.to_string())),
            _ => {
                self.remember(file);
                self.after_save.take().into_iter().for_each(|departure| self.depart_now(departure));
            }
        }
    }
}

fn describe(error: &FileError) -> String {
    if let FileError::Invalid(invalid) = error { format!("{error}\n{invalid}") } else { error.to_string() }
}
