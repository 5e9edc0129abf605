//! Two versions of a game side by side: what has changed, and the conflicts of a merge.

use egui::{Align, Frame, Label, Layout, Response, RichText, Role, ScrollArea, Sense, Stroke, Ui, UiBuilder};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Patch, Path};
use roguewright_engine::{Document, Packages};
use roguewright_files::versions::{self, Change, place_in_words, value_in_words};
use roguewright_lab::counted;
use roguewright_ui::controls::{Button, finish_toggle, muted, strong};
use roguewright_ui::theme::{Tint, palette};

use super::{DialogResult, buttons, title};
use crate::project::{self, Edit};
use crate::requests::Request;

/// So many changes or conflicts are laid out at a time.
const PAGE: usize = 100;

fn scrolled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height = (ui.ctx().content_rect().height() - 240.0).max(120.0);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]).show(ui, contents);
}

/// One side's value in a box.
fn side(ui: &mut Ui, words: &str, tint: Option<Tint>, edge: Stroke) -> Response {
    let colors = palette();
    let (fill, ink) = tint.map_or((colors.panel, colors.muted), |tint| (tint.fill, tint.ink));
    let shown = ui.scope_builder(UiBuilder::new().sense(Sense::click()).layout(Layout::top_down(Align::Min)), |ui| {
        Frame::new().fill(fill).stroke(edge).corner_radius(6).inner_margin(7).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add(Label::new(RichText::new(words).color(ink)).wrap().selectable(false));
        })
    });
    shown.response
}

/// What has changed since another version.
pub struct ChangeList {
    heading: String,
    changes: Vec<Change>,
    shown: usize,
}

impl ChangeList {
    pub fn new(heading: String, changes: Vec<Change>) -> Self {
        Self { heading, changes, shown: PAGE }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> DialogResult {
        title(ui, &self.heading);
        let mut wanted = None;
        if self.changes.is_empty() {
            ui.label("Nothing has changed.");
        } else {
            ui.label(muted(format!("{}. Click one to go to it.", counted(self.changes.len() as u64, "change"))));
            ui.columns_const(|[before, now]| drop((before.label(strong("Before")), now.label(strong("Now")))));
            scrolled(ui, |ui| wanted = self.list(ui));
        }
        match (wanted, buttons(ui, &["Close"], true)) {
            (Some(path), _) => Request::Show(path).into(),
            (_, Some(_)) => DialogResult::Dismissed,
            _ => DialogResult::Open,
        }
    }

    fn list(&mut self, ui: &mut Ui) -> Option<Path> {
        let (colors, mut wanted) = (palette(), None);
        ui.spacing_mut().item_spacing.y = 4.0;
        for of_subject in self.changes[..self.shown.min(self.changes.len())].chunk_by(|a, b| a.subject == b.subject) {
            ui.add_space(6.0);
            ui.label(strong(&of_subject[0].subject));
            for Change { path, place, before, after, .. } in of_subject {
                if !place.is_empty() {
                    ui.label(muted(place).small());
                }
                ui.columns_const(|[left, right]| {
                    let sides = [(left, before, colors.error, "Not there"), (right, after, colors.value, "Deleted")];
                    for (ui, words, tint, absent) in sides {
                        if side(ui, words.as_deref().unwrap_or(absent), words.as_ref().map(|_| tint), Stroke::NONE)
                            .clicked()
                        {
                            wanted = Some(path.clone());
                        }
                    }
                });
            }
        }
        if self.shown < self.changes.len() && ui.add(Button::new("", "Show more")).clicked() {
            self.shown += PAGE;
        }
        wanted
    }
}

/// The conflicts that a game holds, and which side the designer has picked in each.
pub struct ConflictList {
    /// The place of each, and its two sides in words. Their side is `None` if it no longer has a place in the game.
    conflicts: Vec<(String, String, Option<String>)>,
    takes_theirs: Vec<Option<bool>>,
    total: usize,
}

impl ConflictList {
    /// `None` if the game has no conflicts.
    pub fn of(game: &Document, packages: &Packages) -> Option<Self> {
        let all = versions::conflicts(game);
        let words = |game: &Document, path: &Path| {
            let site = Site::root(game, packages).at(path).filter(|site| site.value.is_some() || site.field.is_some());
            site.map_or_else(
                || game.root().at(path).map_or("Deleted".into(), ToString::to_string),
                |it| value_in_words(&it),
            )
        };
        let described = all.iter().take(PAGE).map(|conflict| {
            let theirs = versions::with_theirs(game, conflict);
            let holder = theirs.as_ref().filter(|_| conflict.ours.is_none()).unwrap_or(game);
            let place = place_in_words(&Site::root(holder, packages), &conflict.path).join(" › ");
            let place = place.trim_end_matches([' ', '›']).to_owned();
            (place, words(game, &conflict.path), theirs.map(|theirs| words(&theirs, &conflict.path)))
        });
        let conflicts: Vec<_> = described.collect();
        (!all.is_empty()).then(|| Self { takes_theirs: vec![None; conflicts.len()], conflicts, total: all.len() })
    }

    pub(super) fn show(&mut self, ui: &mut Ui, game: &Document) -> DialogResult {
        title(ui, &format!("The merge has left {}", counted(self.total as u64, "conflict")));
        ui.label(muted("Both versions have changed these. Click the side to keep. Everything else is merged already."));
        ui.columns_const(|[left, right]| {
            for (ui, is_theirs) in [(left, false), (right, true)] {
                ui.horizontal(|ui| {
                    ui.label(strong(if is_theirs { "Theirs" } else { "Yours" }));
                    if ui
                        .add(
                            Button::new("", if is_theirs { "Take all of theirs" } else { "Keep all of yours" }).small(),
                        )
                        .clicked()
                    {
                        self.takes_theirs.fill(Some(is_theirs));
                    }
                });
            }
        });
        scrolled(ui, |ui| {
            for ((place, ours, theirs), choice) in self.conflicts.iter().zip(&mut self.takes_theirs) {
                ui.label(strong(place));
                ui.columns_const(|[left, right]| {
                    pick(left, place, ours, false, choice);
                    match theirs {
                        Some(theirs) => pick(right, place, theirs, true, choice),
                        None => drop(right.label(muted("What held their change has been deleted since."))),
                    }
                });
            }
        });
        match buttons(ui, &["Settle them", "Later"], self.takes_theirs.iter().any(Option::is_some)) {
            Some("Later") => DialogResult::Cancelled,
            Some(_) => {
                let value = versions::settle(game, &self.takes_theirs).root().clone();
                let change = project::Change::Patch(Patch::Replace { path: Path::default(), value });
                Request::Edit(Edit::new("settle conflicts", [change])).into()
            }
            None => DialogResult::Open,
        }
    }
}

fn pick(ui: &mut Ui, place: &str, words: &str, is_theirs: bool, choice: &mut Option<bool>) {
    let (colors, is_chosen) = (palette(), *choice == Some(is_theirs));
    let edge = Stroke::new(1.5, if is_chosen { colors.accent } else { colors.strong_line });
    let tint = if is_chosen { colors.value } else { Tint { fill: colors.panel, ink: colors.text } };
    let response = side(ui, words, Some(tint), edge);
    let name = format!("{}: {place}", if is_theirs { "Theirs" } else { "Yours" });
    if finish_toggle(ui, response, Role::RadioButton, &name, is_chosen).clicked() {
        *choice = Some(is_theirs);
    }
}
