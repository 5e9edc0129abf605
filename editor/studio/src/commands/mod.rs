//! The one table of commands behind menus, shortcuts and the palette.
//!
//! A command is plain data: a name, a place in a menu, and keys. This module knows no game. `workspace::allows` says
//! whether a command can be run now, and `app` runs it.

mod keys;

use egui::{Key, KeyboardShortcut, Modifiers, ThemePreference};
pub use keys::{is_kept_from_browser, pressed, pressed_in_tree};
use roguewright_ui::controls::ListItem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    StartScreen,
    Open,
    SaveAs,
    Save,
    SeparateGame,
    ChangesSinceSave,
    ChangesSinceFile,
    Conflicts,
    Pack,
    PackChanges,
    Export,
    Print,
    Quit,
    Redo,
    Undo,
    NewEntry,
    DuplicateEntry,
    RenameEntry,
    DeleteEntry,
    FindUsages,
    Draft,
    Tag,
    ChangeMany,
    Example,
    Table,
    ExportWorkbook,
    ExportCsv,
    ImportTable,
    ImportImage,
    ImportArt,
    ImportArtFolder,
    MakeSound,
    Library,
    ImportXml,
    ImportRooms,
    Cookbook,
    OnRows(RowAction),
    ChangeKind,
    CopyRows,
    Palette,
    Play,
    NewRun,
    Playback(Control),
    Breakpoint,
    ClearBreakpoints,
    SaveScenario,
    SaveFile(PlaytestFile),
    OpenFile(PlaytestFile),
    ForgetProfile,
    Mute,
    Balance,
    Study,
    Sweep,
    CompareWithFile,
    ExportFigures(ReportForm),
    Problems,
    ZoomIn,
    ZoomOut,
    ZoomReset,
    Theme(ThemePreference),
    Help,
    Manual,
    Tour,
}

/// What can be done to the selected rows of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowAction {
    MoveUp,
    MoveDown,
    Indent,
    Outdent,
    Duplicate,
    /// Switches the rows off, or on again.
    Switch,
    WrapInIf,
    WrapInRepeat,
    Unwrap,
    /// Moves the rows into a new procedure, and calls that.
    Extract,
    Delete,
}

/// A playback control of the Playtest tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Goes to the start of this fight, room or scene, or of the one before.
    Start,
    Back,
    Forward,
    /// Steps over the row at which the run has halted.
    Over,
    /// Goes on from a breakpoint, plays what lies ahead, or lets real time pass; or stops doing so.
    Go,
    /// Lets the bot play, or takes over from it.
    Bot,
}

/// A kind of file that the Playtest tab reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaytestFile {
    Save,
    Recording,
    Profile,
}

/// How the Balance tab's figures are exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportForm {
    /// The whole report, as HTML.
    Page,
    /// The table on show, as CSV.
    Table,
}

/// A command as menus and the palette list it.
pub struct CommandInfo {
    pub command: Command,
    pub menu: &'static str,
    pub icon: &'static str,
    pub label: &'static str,
    /// The command's shortcut on a desktop.
    shortcut: Option<KeyboardShortcut>,
}

pub const MENUS: [&str; 6] = ["File", "Edit", "View", "Run", "Balance", "Help"];

/// The menu of a row of a tree. Its shortcuts work only while the tree has the keyboard.
pub const ROW_MENU: &str = "Row";

pub const TABLE: [CommandInfo; 84] = {
    use Command::*;
    use RowAction::*;
    const CTRL: Modifiers = Modifiers::COMMAND;
    const ALT: Modifiers = Modifiers::ALT;
    const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);
    const fn row(
        command: Command,
        menu: &'static str,
        icon: &'static str,
        label: &'static str,
        keys: Option<(Modifiers, Key)>,
    ) -> CommandInfo {
        let shortcut =
            if let Some((modifiers, key)) = keys { Some(KeyboardShortcut::new(modifiers, key)) } else { None };
        CommandInfo { command, menu, icon, label, shortcut }
    }
    [
        row(StartScreen, "File", "file-plus", "New game or sample…", Some((CTRL_SHIFT, Key::N))),
        row(Open, "File", "folder-open", "Open…", Some((CTRL, Key::O))),
        row(Save, "File", "save", "Save", Some((CTRL, Key::S))),
        row(SaveAs, "File", "save-all", "Save as…", Some((CTRL_SHIFT, Key::S))),
        row(SeparateGame, "File", "git-fork", "Make it a separate game…", None),
        row(ChangesSinceSave, "File", "history", "What has changed since the last save…", None),
        row(ChangesSinceFile, "File", "git-compare", "What has changed since another version…", None),
        row(Conflicts, "File", "git-merge", "Settle conflicts…", None),
        row(Pack, "File", "package-plus", "Content pack…", None),
        row(PackChanges, "File", "package-search", "What this pack changes…", None),
        row(Export, "File", "upload", "Export…", Some((CTRL, Key::E))),
        row(Print, "File", "printer", "Print cards as PDF or PNG…", None),
        row(ExportWorkbook, "File", "file-spreadsheet", "Export spreadsheet…", None),
        row(ExportCsv, "File", "file-text", "Export section as CSV…", None),
        row(ImportTable, "File", "file-input", "Import spreadsheet…", None),
        row(Quit, "File", "log-out", "Quit", Some((CTRL, Key::Q))),
        row(Undo, "Edit", "undo-2", "Undo", Some((CTRL, Key::Z))),
        row(Redo, "Edit", "redo-2", "Redo", Some((CTRL_SHIFT, Key::Z))),
        row(NewEntry, "Edit", "plus", "New entry", Some((CTRL, Key::N))),
        row(DuplicateEntry, "Edit", "copy", "Duplicate entry", Some((CTRL_SHIFT, Key::D))),
        row(RenameEntry, "Edit", "text-cursor-input", "Change entry's id…", Some((Modifiers::NONE, Key::F2))),
        row(DeleteEntry, "Edit", "trash-2", "Delete entry…", None),
        row(FindUsages, "Edit", "link", "Find usages…", Some((CTRL_SHIFT, Key::F))),
        row(Draft, "Edit", "pencil-line", "Draft or in play", None),
        row(Tag, "Edit", "tag", "Add or remove tags…", None),
        row(ChangeMany, "Edit", "list-checks", "Change many at once…", None),
        row(Example, "Edit", "lightbulb", "Add an example", None),
        row(ImportImage, "Edit", "image-plus", "Import a picture…", None),
        row(ImportArt, "Edit", "images", "Import files of art…", None),
        row(ImportArtFolder, "Edit", "folder-input", "Import a folder of art…", None),
        row(MakeSound, "Edit", "audio-waveform", "Make a sound…", None),
        row(ImportXml, "Edit", "folder-input", "Import enemies from XML…", None),
        row(ImportRooms, "Edit", "map", "Import rooms from Tiled or LDtk…", None),
        row(Cookbook, "Edit", "book-open", "Insert from cookbook…", None),
        row(ChangeKind, ROW_MENU, "replace", "Change kind…", None),
        row(CopyRows, ROW_MENU, "clipboard-copy", "Copy", Some((CTRL, Key::C))),
        row(OnRows(MoveUp), ROW_MENU, "arrow-up", "Move up", Some((ALT, Key::ArrowUp))),
        row(OnRows(MoveDown), ROW_MENU, "arrow-down", "Move down", Some((ALT, Key::ArrowDown))),
        row(OnRows(Indent), ROW_MENU, "indent-increase", "Put inside the row above", Some((ALT, Key::ArrowRight))),
        row(OnRows(Outdent), ROW_MENU, "indent-decrease", "Take out of its parent", Some((ALT, Key::ArrowLeft))),
        row(OnRows(Duplicate), ROW_MENU, "copy", "Duplicate", Some((CTRL, Key::D))),
        row(OnRows(Switch), ROW_MENU, "power", "Switch off or on", Some((CTRL, Key::Slash))),
        row(OnRows(WrapInIf), ROW_MENU, "split", "Wrap in If", Some((CTRL, Key::I))),
        row(OnRows(WrapInRepeat), ROW_MENU, "repeat", "Wrap in Repeat", Some((CTRL, Key::R))),
        row(OnRows(Unwrap), ROW_MENU, "ungroup", "Unwrap", Some((CTRL, Key::U))),
        row(OnRows(Extract), ROW_MENU, "puzzle", "Make a procedure of it", Some((CTRL, Key::P))),
        row(OnRows(Delete), ROW_MENU, "trash-2", "Delete", Some((Modifiers::NONE, Key::Delete))),
        row(Palette, "View", "search", "Go to anything…", Some((CTRL, Key::K))),
        row(Play, "Run", "play", "Play", Some((Modifiers::NONE, Key::F5))),
        row(NewRun, "Run", "users", "New run…", None),
        row(Playback(Control::Back), "Run", "step-back", "Step back", Some((Modifiers::NONE, Key::F6))),
        row(Playback(Control::Forward), "Run", "step-forward", "Step forward", Some((Modifiers::NONE, Key::F7))),
        row(Playback(Control::Over), "Run", "redo-dot", "Step over the row", Some((Modifiers::SHIFT, Key::F7))),
        row(Playback(Control::Go), "Run", "pause", "Go on or stop", Some((Modifiers::NONE, Key::F8))),
        row(Breakpoint, "Run", "circle-dot", "Breakpoint on the row", Some((Modifiers::NONE, Key::F9))),
        row(ClearBreakpoints, "Run", "circle-off", "Clear all breakpoints", None),
        row(Playback(Control::Bot), "Run", "bot", "Let the bot play, or take over", None),
        row(SaveScenario, "Run", "circle-check", "Save as scenario", None),
        row(SaveFile(PlaytestFile::Save), "Run", "save", "Save the run…", None),
        row(OpenFile(PlaytestFile::Save), "Run", "folder-open", "Resume a saved run…", None),
        row(SaveFile(PlaytestFile::Recording), "Run", "video", "Save the recording…", None),
        row(OpenFile(PlaytestFile::Recording), "Run", "list-video", "Watch a recording…", None),
        row(SaveFile(PlaytestFile::Profile), "Run", "trophy", "Save the profile…", None),
        row(OpenFile(PlaytestFile::Profile), "Run", "folder-open", "Open a profile…", None),
        row(ForgetProfile, "Run", "eraser", "Start a fresh profile", None),
        row(Mute, "Run", "volume-2", "Sound on or off", None),
        row(Balance, "Balance", "chart-column", "Show the Balance tab", Some((CTRL, Key::B))),
        row(Study, "Balance", "flask-conical", "Run a study, or stop", Some((CTRL_SHIFT, Key::B))),
        row(CompareWithFile, "Balance", "git-compare", "Compare with another file…", None),
        row(Sweep, "Balance", "sliders-horizontal", "Sweep or tune a number", None),
        row(ExportFigures(ReportForm::Page), "Balance", "file-chart-line", "Export the report as HTML…", None),
        row(ExportFigures(ReportForm::Table), "Balance", "file-spreadsheet", "Export the table as CSV…", None),
        row(Library, "View", "images", "Art and sound", None),
        row(Table, "View", "table-2", "Table or pages", Some((CTRL, Key::T))),
        row(Problems, "View", "triangle-alert", "Problems", Some((CTRL_SHIFT, Key::M))),
        row(ZoomIn, "View", "zoom-in", "Zoom in", Some((CTRL, Key::Plus))),
        row(ZoomOut, "View", "zoom-out", "Zoom out", Some((CTRL, Key::Minus))),
        row(ZoomReset, "View", "scan", "Actual size", Some((CTRL, Key::Num0))),
        row(Theme(ThemePreference::Dark), "View", "moon", "Dark theme", None),
        row(Theme(ThemePreference::Light), "View", "sun", "Light theme", None),
        row(Theme(ThemePreference::System), "View", "monitor", "The desktop's theme", None),
        row(Manual, "Help", "book-open-text", "Manual", Some((Modifiers::SHIFT, Key::F1))),
        row(Help, "Help", "circle-question-mark", "Help on the selection", Some((Modifiers::NONE, Key::F1))),
        row(Tour, "Help", "footprints", "Your first five minutes", None),
    ]
};

impl Command {
    /// The command's shortcut, as this platform writes it.
    pub fn keys(self, ctx: &egui::Context) -> String {
        TABLE.iter().find(|row| row.command == self).map(|row| row.keys(ctx)).unwrap_or_default()
    }
}

impl CommandInfo {
    pub fn keys(&self, ctx: &egui::Context) -> String {
        self.shortcut().map(|shortcut| ctx.format_shortcut(&shortcut)).unwrap_or_default()
    }
}

/// "Ctrl", or on macOS "Cmd".
pub fn command_key(ctx: &egui::Context) -> String {
    egui::ModifierNames::NAMES.format(&Modifiers::COMMAND, ctx.os().is_mac())
}

/// Draws commands as the lines of a menu. Returns the one that was clicked.
pub fn menu(ui: &mut egui::Ui, commands: &[Command]) -> Option<Command> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut clicked = None;
    for row in TABLE.iter().filter(|row| commands.contains(&row.command)) {
        let keys = row.keys(ui.ctx());
        if ui.add(ListItem { role: egui::Role::MenuItem, ..ListItem::new(row.icon, row.label).detail(&keys) }).clicked()
        {
            clicked = Some(row.command);
        }
    }
    clicked
}
