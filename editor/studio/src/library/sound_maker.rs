//! The page on which a sound effect is made from a preset and sliders, and saved into the game's art.
//!
//! The sound is no part of the game until it is saved, so the page has a way back of its own. Each change is played as
//! soon as the pointer lets go.

use std::sync::Arc;

use egui::{Align, CentralPanel, Frame, Layout, Margin, Panel, Role, ScrollArea, Sense, Slider, TextEdit, Ui, vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::ArtKind;
use roguewright_engine::internal::document::Path;
use roguewright_files::sound_effect::{Preset, Recipe, SAMPLE_RATE, SETTINGS, Wave, wav};
use roguewright_files::{NewArt, Thumbnail, fresh_number};
use roguewright_ui::controls::picture::waveform;
use roguewright_ui::controls::{Button, ListItem, caption, finish, handle, muted, strong};
use roguewright_ui::theme::{self, palette};

use super::slots::{self, Gift};
use super::{heading, page, panel_frame};
use crate::derived::Derived;
use crate::project::{Change, Edit, Project};
use crate::requests::Request;
use crate::widgets::chip::Chip;
use crate::widgets::dropdown::search_menu;

const PRESETS: [(Preset, &str, &str); 7] = [
    (Preset::Coin, "coins", "Coin"),
    (Preset::Hit, "sword", "Hit"),
    (Preset::Explosion, "bomb", "Explosion"),
    (Preset::Laser, "zap", "Laser"),
    (Preset::Jump, "arrow-big-up", "Jump"),
    (Preset::PowerUp, "sparkles", "Power-up"),
    (Preset::Blip, "mouse-pointer-click", "Blip"),
];
const PEAKS: usize = 160;
const LABEL_WIDTH: f32 = 112.0;
/// The least width of a group of sliders.
const GROUP_WIDTH: f32 = 290.0;

#[derive(Clone, PartialEq)]
struct Sound {
    recipe: Recipe,
    /// From 0 to 1.
    volume: f32,
}

#[derive(Clone, Default)]
struct Made {
    file: Arc<[u8]>,
    peaks: Vec<f32>,
    seconds: f32,
}

pub struct SoundMaker {
    is_open: bool,
    sound: Sound,
    name: String,
    /// The field that the sound goes into when it is saved.
    field: Option<Path>,
    /// The sounds before this one, the latest last.
    earlier: Vec<Sound>,
    /// The use of a slider that has last changed the sound.
    gesture: Option<egui::Id>,
    made: Derived<Sound, Made>,
    wants_playing: bool,
}

impl Default for SoundMaker {
    fn default() -> Self {
        Self {
            is_open: false,
            sound: Sound { recipe: Recipe::of(Preset::Coin, 1), volume: 0.5 },
            name: "Coin".into(),
            field: None,
            earlier: Vec::new(),
            gesture: None,
            made: Derived::default(),
            wants_playing: false,
        }
    }
}

impl SoundMaker {
    pub fn open(&mut self, field: Option<Path>) {
        (self.is_open, self.field) = (true, field);
    }

    pub fn close(&mut self) {
        self.is_open = false;
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Changes of one `gesture` are one step back.
    fn change(&mut self, ui: &Ui, gesture: Option<egui::Id>, change: impl FnOnce(&mut Sound)) {
        if gesture.is_none() || gesture != self.gesture {
            self.earlier.push(self.sound.clone());
        }
        change(&mut self.sound);
        (self.gesture, self.wants_playing) = (gesture, true);
        ui.ctx().request_repaint();
    }

    pub fn show(&mut self, ui: &mut Ui, project: &Project, requests: &mut Vec<Request>) {
        let (width, zoom) = (ui.available_width(), (ui.ctx().zoom_factor() * 10.0).round() as u32);
        let left = Panel::left(("shelves", zoom)).frame(panel_frame(Margin::symmetric(10, 6)));
        left.default_size(200.0).size_range(160.0..=(width * 0.2).max(160.0)).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.presets(ui));
        });
        let sound = self.sound.clone();
        let current = self.made.get(ui.ctx(), sound.clone(), || {
            move || {
                let samples = sound.recipe.samples(sound.volume);
                let (peaks, seconds) = (Thumbnail::peaks(&samples, PEAKS), samples.len() as f32 / SAMPLE_RATE as f32);
                Made { file: wav(&samples).into(), peaks, seconds }
            }
        });
        let file = current.map(|made| made.file.clone());
        if let Some(file) = file.as_ref().filter(|_| self.wants_playing && ui.ctx().dragged_id().is_none()) {
            requests.push(Request::Audition(file.clone()));
            self.wants_playing = false;
        }
        CentralPanel::no_frame().frame(panel_frame(Margin::symmetric(16, 12))).show(ui, |ui| {
            self.header(ui, project, file, requests);
            self.display(ui);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.sliders(ui));
        });
    }

    fn presets(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        caption(ui, "Start from");
        for (preset, icon, name) in PRESETS {
            if ui.add(ListItem::new(icon, name)).on_hover_text("Each click makes another.").clicked() {
                self.change(ui, None, |sound| sound.recipe = Recipe::of(preset, fresh_number()));
                // A name that the designer has typed stays.
                if PRESETS.iter().any(|(.., name)| *name == self.name) {
                    self.name = name.into();
                }
            }
        }
        caption(ui, "Try your luck");
        if ui.add(ListItem::new("dices", "Randomise")).on_hover_text("Makes any sound at all.").clicked() {
            self.change(ui, None, |sound| sound.recipe = Recipe::random(fresh_number()));
        }
        if ui.add(ListItem::new("dna", "Mutate")).on_hover_text("Moves the sliders a little.").clicked() {
            self.change(ui, None, |sound| sound.recipe = sound.recipe.varied(fresh_number()));
        }
        if ui.add_enabled(!self.earlier.is_empty(), ListItem::new("undo-2", "Step back")).clicked()
            && let Some(sound) = self.earlier.pop()
        {
            (self.sound, self.gesture, self.wants_playing) = (sound, None, true);
        }
    }

    /// `file` is `None` while the sound is being made.
    fn header(&mut self, ui: &mut Ui, project: &Project, file: Option<Arc<[u8]>>, requests: &mut Vec<Request>) {
        let root = Site::root(project.document(), &project.packages);
        self.field.take_if(|field| !slots::is_there(&root, field));
        ui.horizontal(|ui| {
            ui.set_min_height(32.0);
            heading(ui, "Make a sound");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let name = self.name.trim();
                if ui.add_enabled(!name.is_empty(), Button::new("check", "Add to the game").primary()).clicked() {
                    let file = file.unwrap_or_else(|| wav(&self.sound.recipe.samples(self.sound.volume)).into());
                    requests.extend(NewArt::of_bytes(name, "wav", file).map(|new| self.saving(project, new)));
                }
                if ui.add(Button::new("", "Close")).clicked() {
                    self.close();
                    ui.ctx().request_repaint();
                }
            });
        });
        ui.horizontal_wrapped(|ui| {
            ui.set_min_height(28.0);
            ui.label(muted("Name"));
            let name = TextEdit::singleline(&mut self.name).margin(Margin::symmetric(8, 5)).desired_width(150.0);
            ui.add(name).accessible_name("Name of the sound");
            ui.label(muted("For"));
            let item = self.field.as_ref().map(|field| slots::item(&root, field, ()));
            let text = item.as_ref().map_or("Nothing yet".into(), |item| format!("{} · {}", item.label, item.detail));
            let mut chip = Chip::boxed(&text, "For").with_arrow();
            (chip.icon, chip.is_blank) = (item.as_ref().map(|item| (&*item.icon, item.color)), item.is_none());
            if let Some(field) = search_menu(&ui.add(chip), 300.0, || slots::menu(&root, Gift::File(ArtKind::Sound))) {
                self.field = Some(field);
            }
            if ui.add(Button::new("volume-2", "Listen")).clicked() {
                self.wants_playing = true;
                ui.ctx().request_repaint();
            }
        });
    }

    fn saving(&self, project: &Project, new: NewArt) -> Request {
        let path = project.art.clone().add(&new).path;
        let change = self.field.clone().map(|field| Change::Set(field, Some((*path).into())));
        Request::Edit(Edit { art: vec![new], ..Edit::new("make a sound", change).showing(page().join(&path)) })
    }

    fn display(&self, ui: &mut Ui) {
        let height = (ui.ctx().content_rect().height() * 0.14).round();
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        ui.painter().rect_filled(rect, 9, palette().sunken);
        let Some((_, made)) = self.made.latest() else { return };
        waveform(ui.painter(), rect.shrink(12.0), &made.peaks, palette().value.ink);
        let length = format!("{:.2} seconds", made.seconds);
        let (corner, font) = (rect.right_top() + vec2(-10.0, 6.0), theme::regular(theme::SMALL));
        ui.painter().text(corner, egui::Align2::RIGHT_TOP, &length, font, palette().muted);
        finish(ui, response, Role::Image, &format!("A sound of {length}"));
    }

    fn sliders(&mut self, ui: &mut Ui) {
        let places: Vec<_> = (0..SETTINGS.len()).collect();
        let groups = places.chunk_by(|a, b| SETTINGS[*a].group == SETTINGS[*b].group).map(Some);
        let count = ((ui.available_width() / GROUP_WIDTH) as usize).clamp(1, 3);
        ui.columns(count, |columns| {
            for (index, group) in [None].into_iter().chain(groups).enumerate() {
                let frame = Frame::new().fill(palette().panel).stroke((1.0, palette().line)).corner_radius(9);
                frame.inner_margin(Margin::symmetric(12, 10)).show(&mut columns[index % count], |ui| {
                    ui.set_width(ui.available_width());
                    ui.with_layout(Layout::top_down(Align::Min), |ui| match group {
                        Some(places) => self.group(ui, places),
                        None => self.wave(ui),
                    });
                });
            }
        });
    }

    fn wave(&mut self, ui: &mut Ui) {
        ui.label(strong("Wave"));
        ui.horizontal_wrapped(|ui| {
            for (wave, name) in Wave::ALL.into_iter().zip(["Square", "Saw", "Sine", "Noise"]) {
                if ui.selectable_label(wave == self.sound.recipe.wave, name).clicked() {
                    self.change(ui, None, |sound| sound.recipe.wave = wave);
                }
            }
        });
        if let Some((volume, gesture)) = slider(ui, "Volume", "How loud it is.", self.sound.volume, 0.05..=1.0) {
            self.change(ui, Some(gesture), |sound| sound.volume = volume);
        }
    }

    fn group(&mut self, ui: &mut Ui, places: &[usize]) {
        ui.label(strong(SETTINGS[places[0]].group));
        for &place in places {
            let (setting, now) = (&SETTINGS[place], self.sound.recipe.get(place));
            if let Some((value, gesture)) = slider(ui, setting.label, setting.help, now, setting.range.clone()) {
                self.change(ui, Some(gesture), |sound| sound.recipe.set(place, value));
            }
        }
    }
}

/// Returns a value that has just been set, with its gesture.
fn slider(
    ui: &mut Ui,
    label: &str,
    help: &str,
    value: f32,
    range: std::ops::RangeInclusive<f32>,
) -> Option<(f32, egui::Id)> {
    let line = ui.horizontal(|ui| {
        let left = ui.cursor().left();
        ui.label(muted(label)).on_hover_text(help);
        ui.add_space((left + LABEL_WIDTH - ui.cursor().left()).max(0.0));
        ui.spacing_mut().slider_width = (ui.available_width() - 40.0).max(40.0);
        let in_percent = |share: f32| (share * 100.0).round() as i32;
        let (mut percent, range) = (in_percent(value), in_percent(*range.start())..=in_percent(*range.end()));
        let is_signed = *range.start() < 0;
        let response = ui.add(Slider::new(&mut percent, range).show_value(false).trailing_fill(!is_signed));
        let (gesture, has_changed) = (handle::gesture(ui, &response), response.accessible_name(label).changed());
        ui.label(muted(percent.to_string()).small());
        has_changed.then_some((percent as f32 / 100.0, gesture))
    });
    line.inner
}
