//! The studio as a whole: what is open, and carrying out requests.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use egui::{Context, Ui, ViewportCommand};
use roguewright_engine::internal::{ArtKind, Json, Path, Site};
use roguewright_engine::{Document, Packages, view};
use roguewright_files::disk;
use roguewright_player::sound::{self, Volumes};

use crate::commands::{self, Command};
use crate::dialogs::{Dialog, FileDialogs, Purpose};
use crate::exporting::Exporting;
use crate::filing::Departure;
use crate::playtest::{Control, Keepsake};
use crate::project::Way;
use crate::safekeeping::Safekeeping;
use crate::shell::{self, Toast};
use crate::task::Task;
use crate::workspace::{Request, Tab, Workspace};

pub struct Studio {
    pub(crate) packages: Packages,
    pub(crate) workspace: Option<Workspace>,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) toast: Toast,
    pub(crate) requests: Vec<Request>,
    /// What to do once the save that is under way has succeeded.
    pub(crate) after_save: Option<Departure>,
    pub(crate) safekeeping: Safekeeping,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser has only its own"))]
    pub(crate) file_dialogs: FileDialogs,
    pub exporting: Exporting,
    /// The field that the art which is being asked for goes into.
    pub(crate) art_field: Option<Path>,
    /// The theme in which the game is being drawn.
    worn: Option<Json>,
    is_muted: bool,
    pub(crate) may_close: bool,
    is_closing: bool,
    /// What the window is waiting for.
    pub(crate) task: Option<Task>,
    /// For other threads to wake the window by.
    pub(crate) ctx: Context,
    /// The game's art has to be read afresh.
    pub(crate) art_is_stale: bool,
    title: String,
    /// Files opened or saved lately, the latest first.
    pub recent: Vec<PathBuf>,
}

impl Studio {
    pub fn new(packages: Packages, file_dialogs: FileDialogs, ctx: &Context) -> Self {
        let (toast, requests, title, recent) = Default::default();
        Self {
            packages,
            workspace: None,
            dialog: None,
            toast,
            requests,
            after_save: None,
            safekeeping: Safekeeping::default(),
            file_dialogs,
            exporting: Exporting::default(),
            art_field: None,
            worn: None,
            is_muted: false,
            may_close: false,
            is_closing: false,
            task: None,
            ctx: ctx.clone(),
            art_is_stale: true,
            title,
            recent,
        }
    }

    /// The open game, with all edits so far.
    pub fn document(&self) -> Option<&Document> {
        self.workspace.as_ref().map(|workspace| workspace.project.document())
    }

    /// Shows the place in the open game that a JSON Pointer leads to.
    pub fn go_to(&mut self, pointer: &str) {
        self.requests.push(Request::Show(Path::parse(pointer)));
    }

    /// Whether work is going on in the background.
    pub fn is_busy(&self) -> bool {
        self.task.is_some()
            || self.exporting.is_busy()
            || self.workspace.as_ref().is_some_and(|it| it.project.scenarios.are_running() || it.balance.is_working())
            || matches!(&self.dialog, Some(Dialog::Palette(palette)) if palette.is_busy())
    }

    /// Neither a dialog nor a task stands in front of the window.
    pub(crate) fn is_free(&self) -> bool {
        self.dialog.is_none() && self.task.is_none() && !self.may_close
    }

    /// Draws one frame. Should that panic, the recovery draft is written before the panic goes on.
    pub fn show(&mut self, ui: &mut Ui) {
        if let Err(fault) = panic::catch_unwind(AssertUnwindSafe(|| self.frame(ui))) {
            self.leave_draft();
            panic::resume_unwind(fault);
        }
    }

    fn frame(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.ctx = ctx.clone();
        roguewright_player::theme::follow(&ctx);
        self.finish_task();
        let shortcut = if self.is_free() { commands::pressed(&ctx) } else { None };
        self.take_dropped_file(&ctx);
        let is_back = ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        self.art_is_stale |= is_back;
        #[cfg(not(target_arch = "wasm32"))]
        self.watch_file(is_back);
        self.dress_game(&ctx);
        self.tend_export();
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.depart(Departure::Quit);
        }

        self.workspace.iter_mut().for_each(|workspace| workspace.balance.tend(&ctx));
        shell::show(self, ui);
        if self.may_close && self.exporting.is_busy() {
            self.requests.clear();
            self.show_closing();
        } else if self.task.is_some() {
            self.requests.clear();
            self.show_task();
        } else {
            crate::dialogs::show(self, &ctx);
        }
        // A shortcut comes last, so that what was typed in the same frame is saved with the rest.
        if let Some(Workspace { project, editor, .. }) = self.workspace.as_mut().filter(|_| shortcut.is_some()) {
            let root = roguewright_engine::internal::Site::root(project.document(), &project.packages);
            self.requests.extend(editor.take_typed_name(&root).map(Request::Edit));
        }
        self.requests.extend(shortcut.map(Request::Run));
        while !self.requests.is_empty() {
            for request in std::mem::take(&mut self.requests) {
                let before = self.document().cloned();
                self.fulfil(request, &ctx);
                if let Some(Workspace { project, playtest, editor, .. }) = &mut self.workspace {
                    playtest.follow(project.document());
                    before.iter().for_each(|before| editor.follow(before, project.document()));
                }
            }
            ctx.request_repaint();
        }

        self.workspace.iter_mut().for_each(|workspace| workspace.project.tend_scenarios(&ctx));
        let mark = |workspace: &Workspace| if workspace.project.is_modified() { "• " } else { "" };
        let title = self.workspace.as_ref().map_or("Roguewright".into(), |open| {
            format!("{}{} – Roguewright", mark(open), open.project.document().title())
        });
        sound::end_frame(&ctx);
        #[cfg(target_arch = "wasm32")]
        self.meet_browser(&title);
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        if !self.may_close {
            self.update_draft();
        } else if !self.exporting.is_busy() && !std::mem::replace(&mut self.is_closing, true) {
            self.safekeeping.forget();
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    /// Keeps the player's art and theme up to date with the open game.
    fn dress_game(&mut self, ctx: &Context) {
        let stale = self.workspace.as_mut().filter(|_| std::mem::take(&mut self.art_is_stale));
        let was_stale = stale.is_some();
        if let Some(Workspace { project, .. }) = stale {
            let art = project.art.clone();
            roguewright_player::art::provide(ctx, move |path| art.read(path).ok());
            project.look_at_art_again();
        }
        let root = self.workspace.as_ref().map_or(&Json::Null, |open| open.project.document().root());
        if was_stale || self.worn.as_ref() != root.get("theme") {
            self.worn = root.get("theme").cloned();
            roguewright_player::skin::wear(ctx, view::Theme::of(root));
        }
    }

    fn fulfil(&mut self, request: Request, ctx: &Context) {
        match (request, &mut self.workspace) {
            (Request::Run(command), _) => self.run(command, ctx),
            (Request::NewEntry(section), Some(workspace)) => {
                workspace.show(&section);
                self.run(Command::NewEntry, ctx);
            }
            (Request::Edit(edit), Some(workspace)) => {
                workspace.edit(&edit).unwrap_or_else(|refusal| self.toast.say(refusal))
            }
            (Request::Abandon(gesture), Some(workspace)) => workspace.project.abandon(gesture),
            (Request::Show(path), Some(workspace)) => workspace.show(&path),
            (Request::ShowBeside(path), Some(workspace)) => workspace.show_beside_game(&path),
            (Request::Breakpoint(row), Some(workspace)) => workspace.playtest.breakpoints.toggle(row),
            (Request::ChangeColumn(header), Some(workspace)) => {
                self.dialog = Some(Dialog::change_many(workspace, Some(&header)))
            }
            (Request::Try(trial), Some(workspace)) => {
                let Workspace { playtest, project, .. } = workspace;
                playtest.set_trial(trial, &Site::root(project.document(), &project.packages));
                workspace.tab = Tab::Playtest;
            }
            (Request::ImportArt(field, kind), _) => {
                self.art_field = Some(field);
                self.ask_for_file(Purpose::Art(kind));
            }
            (Request::Listen(_), _) if self.is_muted => self.toast.say("Sound is off. The Run menu switches it on."),
            (Request::Listen(path), _) => sound::play(ctx, &path, std::time::Duration::ZERO),
            (Request::Watch(witness), _) => self.watch_run(witness),
            (_, None) => {}
        }
    }

    pub(crate) fn allows(&self, command: Command) -> bool {
        use Command::*;
        match (command, &self.workspace) {
            (Quit | ImportXml, _) if !disk::LASTS => false,
            (Open | Quit | Mute | ZoomIn | ZoomOut | ZoomReset | Theme(_) | Help | Tour, _) => true,
            (_, None) => false,
            (Undo, Some(workspace)) => workspace.project.history.next_undo().is_some(),
            (Redo, Some(workspace)) => workspace.project.history.next_redo().is_some(),
            (NewEntry | Table | ExportTable | ImportTable, Some(workspace)) => workspace.section().is_some(),
            (RenameEntry | FindUsages | ImportImage, Some(workspace)) => workspace.entry().is_some(),
            (DuplicateEntry | DeleteEntry | Draft | Tag, Some(workspace)) => workspace.has_selection(),
            (ChangeMany, Some(workspace)) => workspace.section().is_some() && workspace.page.keys().len() == 2,
            (Example, Some(workspace)) => workspace.section().is_some(),
            (Keep(Keepsake::Save | Keepsake::Recording), Some(workspace)) => workspace.playtest.session().is_some(),
            (SaveScenario, Some(workspace)) => workspace.playtest.session().is_some(),
            (Playback(control), Some(workspace)) => workspace.is_playing() && workspace.playtest.allows(control),
            (Breakpoint, Some(workspace)) => workspace.editor.stoppable_row(&workspace.root()).is_some(),
            (ClearBreakpoints, Some(workspace)) => !workspace.playtest.breakpoints.paths().is_empty(),
            (ExportFigures(_), Some(workspace)) => workspace.balance.has_figures(),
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
            (Open, _) => self.ask_for_file(Purpose::Open),
            (ZoomIn, _) => egui::gui_zoom::zoom_in(ctx),
            (ZoomOut, _) => egui::gui_zoom::zoom_out(ctx),
            (ZoomReset, _) => ctx.set_zoom_factor(1.0),
            (Theme(theme), _) => ctx.set_theme(theme),
            (Mute, _) => {
                self.is_muted ^= true;
                sound::set_volumes(if self.is_muted { Volumes::SILENT } else { Volumes::default() });
                self.toast.say(if self.is_muted { "Sound is off." } else { "Sound is on." });
            }
            (Help, workspace) => self.dialog = Some(Dialog::help(workspace.as_ref())),
            (Tour, _) => self.depart(Departure::Tour),
            (Cookbook, _) => self.dialog = Some(Dialog::Cookbook(Default::default())),
            (_, None) => {}
            (Palette, Some(workspace)) => self.dialog = Some(Dialog::palette(&workspace.project, ctx)),
            (Save, Some(workspace)) => match workspace.project.file.clone() {
                Some(file) => self.save_if_unchanged(file),
                None => self.ask_for_file(Purpose::Save),
            },
            (SaveAs, _) => self.ask_for_file(Purpose::Save),
            (Export, Some(workspace)) if workspace.project.problems().iter().any(|problem| problem.is_error()) => {
                workspace.shows_problems = true;
                self.toast.say("The game has errors. Mend them, or mark their entries as drafts, and then export.");
            }
            (Export, _) => self.dialog = Some(Dialog::Export),
            (Undo | Redo, Some(workspace)) => {
                let step = workspace.project.travel(if command == Undo { Way::Back } else { Way::Forth });
                if let Some((name, place)) = step {
                    workspace.editor.close();
                    workspace.reveal(&place);
                    self.toast.say(format!("{}: {name}", if command == Undo { "Undone" } else { "Redone" }));
                }
            }
            (NewEntry | DuplicateEntry, Some(workspace)) => {
                let is_one = command == NewEntry || workspace.selection().len() == 1;
                let edit = if command == NewEntry { workspace.new_entry() } else { workspace.duplicate_selection() };
                match edit.map(|edit| workspace.edit(&edit)) {
                    Some(Err(refusal)) => self.toast.say(refusal),
                    _ => workspace.editor.wants_name = is_one,
                }
            }
            (Draft, Some(workspace)) => self.requests.push(Request::Edit(workspace.switch_drafts())),
            (Example, Some(workspace)) => self.requests.extend(crate::dialogs::example(workspace).map(Request::Edit)),
            (RenameEntry, Some(workspace)) => self.dialog = Some(Dialog::rename(&workspace.page)),
            (DeleteEntry, Some(workspace)) => self.dialog = Some(Dialog::delete(workspace)),
            (FindUsages, Some(workspace)) => self.dialog = Some(Dialog::usages(workspace)),
            (ChangeMany, Some(workspace)) => self.dialog = Some(Dialog::change_many(workspace, None)),
            (Tag, Some(workspace)) => self.dialog = Some(Dialog::change_many(workspace, Some("tags"))),
            (Table, Some(workspace)) => workspace.editor.switch_view(),
            (ExportTable, _) => self.ask_for_file(Purpose::ExportTable),
            (ImportTable, _) => self.ask_for_file(Purpose::ImportTable),
            (Play, Some(workspace)) => {
                workspace.editor.close();
                workspace.tab = Tab::Playtest;
            }
            (NewRun | ForgetProfile, Some(workspace)) => {
                if command == NewRun {
                    workspace.playtest.ask_for_lobby()
                } else {
                    workspace.playtest.forget_profile()
                }
                self.run(Play, ctx);
            }
            (Playback(control), Some(workspace)) => {
                // Time does not pass for the player while a text box has the keys.
                if control == Control::Go {
                    ctx.memory_mut(egui::Memory::stop_text_input);
                }
                workspace.playtest.control(control);
            }
            (SaveScenario, Some(workspace)) => {
                self.requests.extend(workspace.playtest.save_as_scenario(&workspace.project).map(Request::Edit));
                workspace.tab = Tab::Playtest;
            }
            (Breakpoint, Some(workspace)) => {
                self.requests.extend(workspace.editor.stoppable_row(&workspace.root()).map(Request::Breakpoint))
            }
            (ClearBreakpoints, Some(workspace)) => workspace.playtest.breakpoints.clear(),
            (ImportXml, _) => self.ask_for_file(Purpose::Xml),
            (ImportImage, Some(workspace)) => self
                .requests
                .extend(workspace.field_for(ArtKind::Image).map(|it| Request::ImportArt(it, ArtKind::Image))),
            (Keep(what), _) => self.ask_for_file(Purpose::Keep(what)),
            (Fetch(what), _) => self.ask_for_file(Purpose::Fetch(what)),
            (Balance, Some(workspace)) => {
                workspace.editor.close();
                workspace.tab = Tab::Balance;
            }
            (Study, Some(workspace)) => {
                workspace.balance.study_or_stop(&workspace.project, ctx);
                self.run(Balance, ctx);
            }
            (Sweep, Some(workspace)) => {
                let place = workspace.section().map(|_| workspace.editor.focus().unwrap_or(&workspace.page).clone());
                workspace.balance.open_bench(place, &Site::root(workspace.project.document(), &self.packages));
                self.run(Balance, ctx);
            }
            (CompareWithFile, _) => self.ask_for_file(Purpose::Baseline),
            (ExportFigures(form), _) => self.ask_for_file(Purpose::Figures(form)),
            (Problems, Some(workspace)) => workspace.shows_problems ^= true,
        }
    }
}
