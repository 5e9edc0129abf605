//! The studio as a whole: what is open, and carrying out requests.

mod balance_actions;
mod playtest_actions;
mod run_command;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use egui::{Context, Ui, ViewportCommand};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::{Document, Packages, view};
use roguewright_player::sound;

use crate::commands::{self, Command};
use crate::dialogs::{Dialog, FileDialogs, Purpose};
use crate::exporting::Exporting;
use crate::filing::Departure;
use crate::requests::Request;
use crate::safekeeping::Safekeeping;
use crate::saving::Saving;
use crate::shell::{self, Toast};
use crate::task::Task;
use crate::workspace::{Tab, Workspace};

pub struct Studio {
    pub(crate) packages: Packages,
    pub(crate) workspace: Option<Workspace>,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) toast: Toast,
    pub(crate) requests: Vec<Request>,
    pub(crate) saving: Saving,
    pub(crate) safekeeping: Safekeeping,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser has only its own"))]
    pub(crate) file_dialogs: FileDialogs,
    pub exporting: Exporting,
    /// The field that the art which is being asked for goes into.
    pub(crate) art_field: Option<Path>,
    /// The theme in which the game is being drawn.
    worn: Option<Json>,
    pub(crate) is_muted: bool,
    pub(crate) may_close: bool,
    is_closing: bool,
    /// The last frame has lacked something that is being worked out.
    is_incomplete: bool,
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
            saving: Saving::default(),
            safekeeping: Safekeeping::default(),
            file_dialogs,
            exporting: Exporting::default(),
            art_field: None,
            worn: None,
            is_muted: false,
            may_close: false,
            is_closing: false,
            is_incomplete: false,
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
            || self.is_incomplete
            || self.saving.is_under_way()
            || self.safekeeping.is_busy()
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
        roguewright_ui::theme::follow(&ctx);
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

        self.workspace.iter_mut().for_each(|workspace| workspace.balance.tend(&workspace.project, &ctx));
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
            let root = Site::root(project.document(), &project.packages);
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

        self.tend_saving();
        self.workspace.iter_mut().for_each(|workspace| workspace.project.tend_scenarios(&ctx));
        self.is_incomplete = crate::derived::was_awaited(&ctx);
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
            roguewright_player::skin::set_theme(ctx, view::Theme::of(root));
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
}
