//! The application: it owns every part of the studio, runs the frame, and carries out what the parts ask for.
//!
//! A frame collects finished background work, draws the shell and at most one dialog or task in front of it, carries
//! out the requests that drawing has made, and then lets saving, scenarios and the recovery draft catch up with the
//! edits. This is the only module that knows [`Studio`]. Its files hold what takes more than one part to do.

mod answers;
mod art_actions;
mod balance_actions;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod export_actions;
mod file_actions;
mod game_look;
mod playtest_actions;
mod print_actions;
mod recovery_actions;
mod run_command;
mod save_actions;
mod sheet_actions;
mod translation_actions;
mod version_actions;
mod waiting;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use egui::{Context, Ui, ViewportCommand};
use game_look::GameLook;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Path;
use roguewright_engine::{Document, Packages};
use roguewright_files::export::Players;
use roguewright_player::sound;
use waiting::Continuation;

use crate::commands::{self, Command};
use crate::dialogs::{self, Dialog, Task};
use crate::files::{ExportPlans, Exporting, FileDialogs, PendingClose, Purpose, Recovery, Saving};
use crate::manual::Manual;
use crate::project::Project;
use crate::requests::Request;
use crate::shell::{self, Shell, Toast};
use crate::workspace::{Tab, Workspace};

pub struct Studio {
    packages: Packages,
    /// The open game. `None` on the start screen.
    workspace: Option<Workspace>,
    /// What has been asked for in this frame, and not yet done.
    requests: Vec<Request>,

    dialog: Option<Dialog>,
    /// The work that the window is waiting for. It hides the dialog.
    task: Option<Task<Box<dyn Continuation>>>,
    toast: Toast,
    manual: Option<Manual>,

    saving: Saving,
    exporting: Exporting,
    /// The cards that were last chosen for printing.
    print_order: roguewright_files::export::print::Order,
    recovery: Recovery,
    #[cfg(not(target_arch = "wasm32"))]
    watcher: crate::files::FileWatcher,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser has only its own"))]
    file_dialogs: FileDialogs,
    /// Files opened or saved lately, the latest first.
    recent: Vec<PathBuf>,
    /// The fields that the art which is being asked for goes into.
    art_fields: Vec<Path>,

    look: GameLook,
    is_muted: bool,
    window: WindowState,
    /// The window's title, as it was last sent.
    title: String,
    /// The last frame lacked something that is still being worked out.
    is_incomplete: bool,
    /// For other threads to wake the window by.
    ctx: Context,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum WindowState {
    Open,
    /// The designer has quit, and the window waits for any export to end.
    Closing,
    Closed,
}

impl Studio {
    pub fn new(packages: Packages, file_dialogs: FileDialogs, ctx: &Context) -> Self {
        roguewright_player::art::install_all_fonts(ctx);
        Self {
            packages,
            workspace: None,
            requests: Vec::new(),
            dialog: None,
            task: None,
            toast: Toast::default(),
            manual: None,
            saving: Saving::default(),
            exporting: Exporting::default(),
            print_order: Default::default(),
            recovery: Recovery::default(),
            #[cfg(not(target_arch = "wasm32"))]
            watcher: Default::default(),
            file_dialogs,
            recent: Vec::new(),
            art_fields: Vec::new(),
            look: GameLook::default(),
            is_muted: false,
            window: WindowState::Open,
            title: String::new(),
            is_incomplete: false,
            ctx: ctx.clone(),
        }
    }

    /// The files opened or saved lately, the latest first.
    pub fn recent_files(&self) -> &[PathBuf] {
        &self.recent
    }

    /// How each game was last exported.
    pub fn export_plans(&self) -> &ExportPlans {
        self.exporting.plans()
    }

    /// Takes up the recent files and the export plans of an earlier run.
    pub fn restore(&mut self, recent_files: Vec<PathBuf>, export_plans: ExportPlans) {
        self.recent = recent_files;
        self.exporting.set_plans(export_plans);
    }

    /// Says where to look for the players that go into desktop and web exports.
    pub fn set_players(&mut self, players: Players) {
        self.exporting.set_players(players);
    }

    /// The open game, with all edits so far.
    pub fn document(&self) -> Option<&Document> {
        self.project().map(Project::document)
    }

    fn project(&self) -> Option<&Project> {
        self.workspace.as_ref().map(|workspace| &workspace.project)
    }

    /// Shows the place in the open game that a JSON Pointer leads to.
    pub fn go_to(&mut self, pointer: &str) {
        self.requests.push(Request::Show(Path::parse(pointer)));
    }

    /// Whether work is going on in the background.
    pub fn is_busy(&self) -> bool {
        #[cfg(not(target_arch = "wasm32"))]
        if self.watcher.is_reading() {
            return true;
        }
        self.task.is_some()
            || self.is_incomplete
            || self.saving.is_under_way()
            || self.exporting.is_busy()
            || self.workspace.as_ref().is_some_and(|it| it.project.is_being_checked() || it.balance.is_working())
            || self
                .workspace
                .as_ref()
                .is_some_and(|workspace| workspace.library.is_reading() || workspace.editor.is_working())
            || matches!(&self.dialog, Some(Dialog::Palette(palette)) if palette.is_busy())
    }

    /// Whether the window takes input: no dialog or task stands in front of it, and it is not closing.
    fn is_free(&self) -> bool {
        self.dialog.is_none() && self.task.is_none() && self.window == WindowState::Open
    }

    /// Draws one frame. Should that panic, the recovery draft is written before the panic goes on.
    pub fn show(&mut self, ui: &mut Ui) {
        if let Err(fault) = panic::catch_unwind(AssertUnwindSafe(|| self.frame(ui))) {
            self.update_draft();
            self.recovery.stop();
            panic::resume_unwind(fault);
        }
    }

    fn frame(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.ctx = ctx.clone();
        roguewright_ui::theme::follow(&ctx);
        self.finish_task();
        let shortcut = if self.is_free() { commands::pressed(&ctx) } else { None };
        self.take_outside_events(&ctx);
        self.draw(ui, &ctx);
        // A shortcut comes last, so that what was typed in the same frame is saved with the rest.
        if let Some(command) = shortcut {
            if let Some(Workspace { project, editor, .. }) = &mut self.workspace {
                let root = Site::root(project.document(), &project.packages);
                self.requests.extend(editor.take_typed_name(&root).map(Request::Edit));
            }
            self.requests.push(Request::Run(command));
        }
        self.fulfil_requests(&ctx);
        self.poll_saving();
        if let Some(workspace) = &mut self.workspace {
            workspace.project.tend_checks(&ctx);
        }
        self.is_incomplete = crate::derived::was_awaited(&ctx);
        sound::end_frame(&ctx);
        self.update_window(&ctx);
    }

    /// Takes in what the desktop, other programs and background jobs have done since the last frame.
    fn take_outside_events(&mut self, ctx: &Context) {
        self.take_dropped_file(ctx);
        let has_regained_focus = ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        if has_regained_focus {
            self.look.reload_art();
        }
        #[cfg(not(target_arch = "wasm32"))]
        self.watch_file(has_regained_focus);
        let playing = self.workspace.as_ref().filter(|workspace| workspace.tab == Tab::Playtest);
        let language = playing.and_then(|workspace| workspace.playtest.language(workspace.project.document()));
        self.look.update(self.workspace.as_mut().map(|workspace| &mut workspace.project), language, ctx);
        let file = self.workspace.as_ref().and_then(|workspace| workspace.project.file.as_deref());
        if let Some(message) = self.exporting.poll(file, ctx) {
            self.toast.say(message);
        }
        if ctx.input(|input| input.viewport().close_requested()) && self.window == WindowState::Open {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.close_game(PendingClose::Quit);
        }
        if let Some(workspace) = &mut self.workspace {
            workspace.balance.poll(&workspace.project, ctx);
            workspace.library.poll(&workspace.project, ctx);
        }
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        self.toast.show(ui);
        let shell = Shell {
            has_keyboard: self.is_free(),
            workspace: self.workspace.as_mut(),
            recent: &self.recent,
            saving: &mut self.saving,
            lacks_draft: self.recovery.is_failing(),
        };
        if let Some(close) = shell::show(ui, shell, &mut self.requests) {
            self.close_game(close);
        }
        self.manual.take_if(|manual| !manual.show(ctx));
        if self.window != WindowState::Open && self.exporting.is_busy() {
            self.requests.clear();
            dialogs::show_closing(ctx);
        } else if let Some(task) = &self.task {
            self.requests.clear();
            if task.show(ctx) {
                self.task = None;
            }
        } else {
            self.show_dialog(ctx);
        }
    }

    /// Sets the window's title, and either keeps the recovery draft up to date or closes the window.
    fn update_window(&mut self, ctx: &Context) {
        let title = self.project().map_or("Roguewright".into(), |project| {
            let mark = if project.is_modified() { "• " } else { "" };
            let pack = roguewright_files::pack::name_of(project.document()).map(|name| format!("{name}, a pack for "));
            format!("{mark}{}{} – Roguewright", pack.unwrap_or_default(), project.document().title())
        });
        #[cfg(target_arch = "wasm32")]
        self.sync_with_browser(&title);
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        match self.window {
            WindowState::Open => self.update_draft(),
            WindowState::Closing if !self.exporting.is_busy() => {
                self.window = WindowState::Closed;
                self.recovery.forget();
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            WindowState::Closing | WindowState::Closed => {}
        }
    }

    /// Carries out the frame's requests in order, and then any that those have made.
    fn fulfil_requests(&mut self, ctx: &Context) {
        while !self.requests.is_empty() {
            for request in std::mem::take(&mut self.requests) {
                let before = self.document().cloned();
                self.fulfil(request, ctx);
                if let Some(Workspace { project, playtest, editor, .. }) = &mut self.workspace {
                    playtest.follow(project.document());
                    if let Some(before) = &before {
                        editor.follow(before, project.document());
                    }
                }
            }
            ctx.request_repaint();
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
            (Request::ExportTranslation(format), _) => self.ask_for_file(Purpose::ExportTranslation(format)),
            (Request::ImportTranslation, _) => self.ask_for_file(Purpose::ImportTranslation),
            (Request::PlayIn(code), Some(workspace)) => {
                workspace.playtest.set_language(Some(code));
                workspace.tab = Tab::Playtest;
            }
            (Request::Try(trial), Some(workspace)) => {
                let Workspace { playtest, project, .. } = workspace;
                playtest.set_trial(trial, &Site::root(project.document(), &project.packages));
                workspace.tab = Tab::Playtest;
            }
            (Request::ImportArt(field, kind), _) => self.fulfil(Request::ReplaceArt(vec![field], kind), ctx),
            (Request::ReplaceArt(fields, kind), _) => {
                self.art_fields = fields;
                self.ask_for_file(Purpose::Art(kind));
            }
            (Request::MakeSound(field), Some(workspace)) => workspace.make_sound(Some(field)),
            (Request::Slice(sheet), _) => self.slice(sheet),
            (Request::Listen(_) | Request::Audition(_), _) if self.is_muted => {
                self.toast.say("Sound is off. The Run menu switches it on.")
            }
            (Request::Audition(file), _) => sound::play_file(file),
            (Request::Listen(path), _) => sound::play(ctx, &path, 1.0, std::time::Duration::ZERO),
            (Request::Watch(point), _) => self.watch_run(point),
            (_, None) => {}
        }
    }
}
