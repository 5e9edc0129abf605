//! The feedback editor's timeline, and its preview, which plays the feedback over and over in a fight of the game.

use egui::{Align, Frame, Layout, Margin, Panel, Rangef, ScrollArea, Sense, Ui, vec2};
use roguewright_engine::internal::analysis::{Site, entry_name, text};
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_player::preview::{Examples, Rehearsal, Take};
use roguewright_player::skin;
use roguewright_ui::controls::{Button, muted, strong};
use roguewright_ui::theme::palette;

use super::layout::chooser;
use super::timeline::{Ruler, times};
use super::{Parts, canvas};
use crate::editor::context::EditContext;
use crate::editor::panel_frame;
use crate::editor::tree::BUTTONS_WIDTH;
use crate::project::{Change, playable};
use crate::widgets::dropdown::{Item, entry_item, search_menu};

/// The pause before it plays again, in seconds.
const REST: f64 = 0.5;
/// It plays for about this long after it is opened or changed, and then rests, so that an idle window does too.
const PLAYS_FOR_SECONDS: f64 = 4.0;
/// The amounts that it can be tried with.
const AMOUNTS: [i64; 5] = [8, 1, 3, 20, 50];
const LEAST_LENGTH_MS: f32 = 800.0;
/// The sections whose entries can take feedback as their effect.
const TAKERS: [Section; 5] = [Section::Cards, Section::Statuses, Section::Enemies, Section::Relics, Section::Items];

#[derive(Default)]
pub struct FeedbackPage {
    rehearsal: Rehearsal,
    /// The feedback as it was last drawn.
    seen: Option<(Path, Json)>,
    /// How far it has come, in seconds.
    time: f64,
    /// For how many more seconds it starts again when it ends. With `None`, it stands still.
    plays_for: Option<f64>,
    /// Its sounds have yet to be started for this time round.
    is_unheard: bool,
    fight: usize,
    amount: usize,
    /// The time that the ruler stands for, in milliseconds. It stays the same all through a drag.
    length: f32,
}

fn seconds_of(feedback: &Site<'_>) -> f64 {
    feedback.field("beats").iter().flat_map(Site::children).map(|beat| times(&beat)[1]).max().unwrap_or_default() as f64
        / 1000.0
}

impl FeedbackPage {
    fn play(&mut self, seconds: f64) {
        (self.time, self.plays_for, self.is_unheard) = (0.0, Some(seconds), true);
    }

    /// The panel at the foot of the page.
    pub fn timeline(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, parts: &mut Parts<'_>, feedback: &Site<'_>) {
        let (height, frame) = (ui.available_height(), panel_frame(Margin::symmetric(12, 8)));
        let panel = Panel::bottom("timeline of feedback").frame(frame).resizable(true);
        panel.default_size(height * 0.38).size_range(110.0..=(height * 0.7).max(110.0)).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let loops = self.plays_for == Some(f64::INFINITY);
                    if ui
                        .add(if loops { Button::new("square", "Stop") } else { Button::new("play", "Preview") })
                        .clicked()
                    {
                        if loops { self.plays_for = None } else { self.play(f64::INFINITY) }
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.label(strong(entry_name(feedback.json(), feedback.path.field().unwrap_or_default())));
                        let when = feedback.field("on").map(|moment| format!("When {}", text::phrase(&moment)));
                        ui.add(egui::Label::new(muted(when.unwrap_or_default())).truncate());
                    });
                });
            });
            self.beats(ui, cx, parts, feedback);
        });
    }

    /// The ruler and the rows.
    pub fn beats(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, parts: &mut Parts<'_>, feedback: &Site<'_>) {
        let Some(beats) = feedback.field("beats") else { return };
        if ui.ctx().dragged_id().is_none() || self.length == 0.0 {
            self.length = (seconds_of(feedback) as f32 * 1150.0).max(LEAST_LENGTH_MS);
        }
        let room = ui.available_rect_before_wrap();
        let ruler = Ruler {
            x: Rangef::new(room.left() + (room.width() * 0.42).min(400.0), room.right() - BUTTONS_WIDTH - 12.0),
            length: self.length,
        };
        let (top, _) = ui.allocate_exact_size(vec2(room.width(), 18.0), Sense::hover());
        if let Some(time) = ruler.show(ui, top) {
            (self.time, self.plays_for) = (f64::from(time) / 1000.0, None);
        }
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| parts.tree.outline(ui, cx, parts.values, &beats, &mut { ruler }));
        let head = ruler.x_of(self.time as f32 * 1000.0).min(ruler.x.max);
        ui.painter().vline(head, top.bottom()..=room.bottom(), (2.0, palette().accent));
    }

    pub fn preview(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, site: &Site<'_>, examples: &Examples) {
        let (fights, skin) = (examples.fights(), skin::current(ui.ctx()));
        self.fight = self.fight.min(fights.len() - 1);
        let bar = Panel::top("feedback bar")
            .frame(Frame::new().fill(palette().sunken).inner_margin(Margin::symmetric(12, 8)));
        bar.resizable(false).show_separator_line(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.label(muted("Showing"));
                let names =
                    || fights.iter().enumerate().map(|(index, fight)| Item::new("", &fight.name, index)).collect();
                self.fight = chooser(ui, "Showing", &fights[self.fight].name, names).unwrap_or(self.fight);
                ui.label(muted("with an amount of"));
                let amounts = || {
                    AMOUNTS
                        .iter()
                        .enumerate()
                        .map(|(index, amount)| Item::new("", &amount.to_string(), index))
                        .collect()
                };
                self.amount = chooser(ui, "Amount", &AMOUNTS[self.amount].to_string(), amounts).unwrap_or(self.amount);
                give(ui, cx, site);
            });
        });

        let seen = self.seen.replace((site.path.clone(), site.json().clone()));
        if seen.as_ref().is_none_or(|(path, _)| *path != site.path) {
            self.play(PLAYS_FOR_SECONDS);
        } else if seen.is_some_and(|(_, json)| !json.is_identical(site.json())) {
            self.plays_for = Some(self.plays_for.unwrap_or_default().max(PLAYS_FOR_SECONDS));
        }
        let room = ui.available_rect_before_wrap();
        canvas::dots(ui, room);
        if let Some(feedback) = site.path.field().and_then(|id| skin.entries.feedback.get(id)) {
            let take = Take {
                feedback,
                seconds: self.time,
                amount: AMOUNTS[self.amount],
                is_heard: std::mem::take(&mut self.is_unheard),
            };
            self.rehearsal.show(ui, room.shrink(8.0), examples, &fights[self.fight], take);
        }
        self.pass_time(ui, seconds_of(site));
    }

    fn pass_time(&mut self, ui: &Ui, length: f64) {
        let Some(left) = self.plays_for else { return };
        let step = f64::from(ui.input(|input| input.stable_dt));
        (self.time, self.plays_for) = (self.time + step, Some(left - step));
        if self.time > length + REST {
            self.play(left);
            if left < length {
                // It comes to rest where there is most to see.
                (self.time, self.plays_for, self.is_unheard) = (length * 0.3, None, false);
            }
        }
        ui.ctx().request_repaint();
    }
}

/// The way to make this feedback the effect of a card, a status or the like, in one pick.
fn give(ui: &mut Ui, cx: &mut EditContext<'_>, feedback: &Site<'_>) {
    let Some(id) = feedback.path.field().filter(|_| feedback.json().flag("only_named")) else { return };
    let root = Site::root(cx.project.document(), &cx.project.packages);
    let takers = || {
        let all = TAKERS.into_iter().flat_map(|section| playable(&root, section).map(move |taker| (section, taker)));
        let item = |(section, taker): (Section, String)| {
            let path = Path::entry(section, &taker).join("look").join("feedback");
            let detail = if root.root.at(&path).and_then(Json::as_str) == Some(id) { "Has it" } else { section.id() };
            Item { detail: detail.into(), ..entry_item(&root, section, &taker, path) }
        };
        all.map(item).collect()
    };
    if let Some(path) = search_menu(&ui.add(Button::new("wand-sparkles", "Give it to…").small()), 280.0, takers) {
        cx.edit("give an effect", Change::Set(path, Some(id.into())));
    }
}
