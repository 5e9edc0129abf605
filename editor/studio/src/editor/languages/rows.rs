//! One source beside its translation.

use egui::{Frame, Id, Margin, RichText, TextEdit, Ui};
use roguewright_engine::internal::document::{Path, Section};
use roguewright_files::translation::{self, Status, Unit, Wording};
use roguewright_ui::controls::{Button, muted};
use roguewright_ui::theme::palette;

use crate::editor::context::EditContext;
use crate::editor::form::text_box;
use crate::project::{Change, Edit};
use crate::requests::Request;
use crate::widgets::dropdown::{Item, search_menu};

const GENDERS: [&str; 4] = ["masculine", "feminine", "neuter", "common"];

pub fn show(ui: &mut Ui, cx: &mut EditContext<'_>, code: &str, unit: &Unit) {
    Frame::new().fill(palette().panel).corner_radius(8).inner_margin(Margin::symmetric(12, 8)).show(ui, |ui| {
        ui.columns_const(|[left, right]| {
            source(left, cx, unit);
            translation(right, cx, code, unit);
        });
    });
}

fn source(ui: &mut Ui, cx: &mut EditContext<'_>, unit: &Unit) {
    ui.vertical(|ui| {
        let context = egui::Label::new(muted(&unit.context).small()).sense(egui::Sense::click());
        if ui.add(context).clicked() && !unit.is_message() {
            cx.requests.push(Request::Show(Path::parse(&unit.key)));
        }
        ui.label(&unit.source);
    });
}

fn translation(ui: &mut Ui, cx: &mut EditContext<'_>, code: &str, unit: &Unit) {
    let (game, path) = (cx.root.root, unit.path(code));
    // The unit may be a frame behind what has been typed.
    let stored = game.at(&path).filter(|own| {
        unit.is_message() || unit.status != Status::Translated || own.text("source") == Some(&unit.source)
    });
    let id = Id::unique(&path);
    let was_emptied = ui.memory(|memory| memory.has_focus(id)) && ui.data(|data| data.get_temp(id)) == Some(true);
    let mut wording =
        stored.map_or_else(|| if was_emptied { Wording::default() } else { unit.wording.clone() }, Wording::of);
    let (mut gesture, mut is_picked) = (None, false);
    ui.vertical(|ui| {
        gesture = text_box(ui, id, &mut wording.text, |ui, text| {
            let edit =
                if unit.is_noun { TextEdit::singleline(text) } else { TextEdit::multiline(text).desired_rows(1) };
            let edit =
                edit.id(id).desired_width(f32::INFINITY).margin(Margin::symmetric(8, 5)).hint_text("Not translated");
            ui.add(edit).accessible_name(format!("Translation of {}", unit.context))
        });
        ui.data_mut(|data| data.insert_temp(id, wording.text.is_empty()));
        if unit.is_noun && !wording.text.is_empty() && is_inflected(&path) {
            ui.horizontal(|ui| {
                let [plural, gender, _] = &mut wording.grammar;
                let add = |ui: &mut Ui, text: &mut String| {
                    ui.add(TextEdit::singleline(text).id(id.with("plural")).hint_text("Plural").desired_width(130.0))
                        .accessible_name(format!("Plural of {}", unit.context))
                };
                gesture = gesture.or(text_box(ui, id.with("plural"), plural, add));
                let name = format!("Gender of {}", unit.context);
                let button = ui.add(
                    Button::new("chevron-down", if gender.is_empty() { "Gender" } else { gender })
                        .named(&name)
                        .quiet()
                        .small(),
                );
                let items = || {
                    GENDERS
                        .map(|it| Item::new("", it, it))
                        .into_iter()
                        .chain([Item::new("", "Let the language guess", "")])
                        .collect()
                };
                if let Some(picked) = search_menu(&button, 220.0, items) {
                    (*gender, is_picked) = (picked.into(), true);
                }
            });
        }
        if unit.status == Status::Outdated {
            ui.horizontal_wrapped(|ui| {
                let before = stored.and_then(|stored| stored.text("source")).unwrap_or_default();
                ui.label(RichText::new(format!("It was made for “{before}”.")).small().color(palette().warning.ink));
                is_picked |= ui.add(Button::new("check", "It is still right").small()).clicked();
            });
        }
        if let Some(fault) =
            stored.and_then(|_| unit.fault(game, code, &wording)).filter(|_| unit.status != Status::Outdated)
        {
            ui.label(RichText::new(fault).small().color(palette().error.ink));
        }
        if unit.is_message()
            && stored.is_some()
            && ui.add(Button::new("undo-2", "Use the engine's words").quiet().small()).clicked()
        {
            (wording, is_picked) = (Wording::default(), true);
        }
    });
    if gesture.is_some() || is_picked {
        let patch = translation::storing(game, code, [(path, unit.stored(&wording))]);
        let edit = Edit::new("translate", [Change::Patch(patch)]);
        cx.requests.push(Request::Edit(gesture.into_iter().fold(edit, Edit::during)));
    }
}

/// Whether sentences put an article before the name, or several of it. The others are only ever titles.
fn is_inflected(stored_at: &Path) -> bool {
    use Section::{Acts, Encounters, Events, Places, Progression, Rooms, RunModifiers, Tutorials};
    let section = Path::parse(stored_at.field().unwrap_or_default()).section();
    !matches!(section, Some(Acts | Encounters | Events | Places | Progression | Rooms | RunModifiers | Tutorials))
}
