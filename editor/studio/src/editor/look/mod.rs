//! The pages on which a game gets its look: the theme, the layout editor and the feedback editor.
//!
//! Each shows real content, from the [`Examples`] that are made of the game in the background. An entry of the default
//! theme is shown like the game's own, with that theme's document as the root, and can only be looked at until it has
//! been customised. Like the rest of the editor, these pages change the game only by requests.

mod canvas;
mod entries;
mod feedback;
mod inspector;
mod layers;
mod layout;
mod paints;
mod pins;
mod placing;
mod sentences;
mod starters;
mod theme;
mod timeline;

use egui::{CentralPanel, Margin, Panel, ScrollArea, Ui};
use roguewright_engine::Document;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_player::preview::Examples;
use roguewright_ui::controls::muted;

use super::context::EditContext;
use super::page::Page;
use super::panel_frame;
use super::tree::Tree;
use super::value::ValueEditor;
use crate::derived::Derived;
use entries::EntryList;
use feedback::FeedbackPage;
use inspector::Inspector;
use layout::LayoutPage;
use theme::ThemePage;

pub fn theme_page() -> Path {
    Path::parse("/theme")
}

/// Whether the default theme's entries of this section have pages, beside the game's own.
pub fn shows_defaults(section: Section) -> bool {
    matches!(section, Section::Layouts | Section::Feedback)
}

/// The parts of the editor that these pages draw through.
pub struct Parts<'a> {
    pub values: &'a mut ValueEditor,
    pub tree: &'a mut Tree,
    pub page: &'a mut Page,
}

/// A version of a game, which is equal to another that has the same examples.
struct WithoutSkin(Document);

impl WithoutSkin {
    /// All but the skin and the theme, and of the theme what views and menus are made from.
    fn fields(&self) -> Vec<&Json> {
        let root = self.0.root();
        let is_look = |name: &str| name == "theme" || Section::from_id(name).is_some_and(Section::is_skin);
        let of_theme = ["background", "credits"].into_iter().filter_map(|field| root.get("theme")?.get(field));
        root.fields().filter(|(name, _)| !is_look(name)).map(|(_, value)| value).chain(of_theme).collect()
    }
}

impl PartialEq for WithoutSkin {
    fn eq(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(Self::fields);
        own.len() == others.len() && own.into_iter().zip(others).all(|(a, b)| a.is_identical(b))
    }
}

#[derive(Default)]
pub struct LookEditor {
    examples: Derived<WithoutSkin, Option<Examples>>,
    entries: EntryList,
    inspector: Inspector,
    layout: LayoutPage,
    feedback: FeedbackPage,
    theme: ThemePage,
}

impl LookEditor {
    pub fn has(page: &Path) -> bool {
        *page == theme_page() || page.keys().len() == 2 && page.section().is_some_and(shows_defaults)
    }

    /// Fills `ui` with a page that it [has](Self::has).
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, mut parts: Parts<'_>, site: &Site<'_>) {
        let project = cx.project;
        self.examples.get(ui.ctx(), WithoutSkin(project.document().clone()), || {
            let (document, packages, errors) = (project.document().clone(), project.packages.clone(), project.errors());
            move || Examples::of(&document, &packages, &errors)
        });
        let examples = self.examples.latest().map(|(_, examples)| examples.as_ref());
        let Some(section) = site.path.section() else {
            return self.theme.show(ui, cx, parts, site, examples);
        };

        // The zoom is part of each panel's id, so that a panel that one zoom has squeezed gets its width back.
        let (width, zoom) = (ui.available_width(), (ui.ctx().zoom_factor() * 10.0).round() as u32);
        let left = Panel::left(("look entries", zoom)).frame(panel_frame(Margin::symmetric(10, 6)));
        left.default_size(226.0).size_range(150.0..=(width * 0.24).max(150.0)).show(ui, |ui| {
            if section == Section::Layouts {
                let (least, most) = (ui.available_height() * 0.25, ui.available_height() * 0.85);
                let top = Panel::top("layers").frame(panel_frame(Margin::ZERO)).resizable(true);
                top.default_size(most * 0.7)
                    .size_range(least..=most)
                    .show(ui, |ui| layers::list(ui, cx, &mut parts, site));
            }
            self.entries.show(ui, cx, site);
        });
        if section == Section::Feedback {
            self.feedback.timeline(ui, cx, &mut parts, site);
        }
        let right = Panel::right(("inspector", zoom)).frame(panel_frame(Margin::symmetric(14, 10)));
        right.default_size(320.0).size_range(230.0..=(width * 0.32).max(230.0)).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.inspector.show(ui, cx, &mut parts, site, self.layout.selected_layer());
            });
        });
        CentralPanel::no_frame().frame(panel_frame(Margin::ZERO)).show(ui, |ui| match examples.flatten() {
            Some(examples) if section == Section::Layouts => self.layout.show(ui, cx, parts.tree, site, examples),
            Some(examples) => self.feedback.preview(ui, cx, site, examples),
            None => no_examples(ui, examples.is_some()),
        });
    }

    /// The rows of a layout or of feedback and the inspector, for the side of a playtest, which is its preview.
    pub fn show_beside_game(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, mut parts: Parts<'_>, site: &Site<'_>) {
        if site.path.section().is_none() {
            return self.theme.form(ui, cx, parts, site, None);
        }
        let top = Panel::top("rows beside the game").frame(panel_frame(Margin::ZERO)).resizable(true);
        top.default_size(ui.available_height() * 0.35).show(ui, |ui| match site.field("beats") {
            Some(_) => self.feedback.beats(ui, cx, &mut parts, site),
            None => layers::list(ui, cx, &mut parts, site),
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.inspector.show(ui, cx, &mut parts, site, None));
    }
}

fn no_examples(ui: &mut Ui, has_tried: bool) {
    ui.centered_and_justified(|ui| match has_tried {
        true => ui.label(muted("The game has errors, so there is nothing to show this with. Mend them first.")),
        false => ui.spinner(),
    });
}

/// The layer or the beat that the selected row is, or is a part of.
fn selected_node<'a>(cx: &EditContext<'a>, entry: &Site<'_>) -> Option<Site<'a>> {
    let row = cx.selection.row().filter(|row| row.starts_with(&entry.path))?;
    let mut around = (3..=row.keys().len()).rev().map(|depth| row.first(depth));
    let node =
        around.find(|path| path.index().is_some() && matches!(path.parent().field(), Some("layers" | "beats")))?;
    cx.root.at(&node).filter(|node| node.value.is_some())
}
