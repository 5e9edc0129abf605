//! A card as players will see it and, if it has an upgrade, both forms side by side with what differs between them.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Align, Align2, Frame, Layout, Rect, Role, Sense, Stroke, TextFormat, Ui, vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::analysis::text::{self, Live};
use roguewright_engine::view::CardFace;
use roguewright_player::preview;
use roguewright_ui::controls::{finish, muted};
use roguewright_ui::theme::{self, palette};
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// How much larger than in a hand a single card may be drawn.
const LARGEST_SCALE: f32 = 1.7;
const CAPTION_HEIGHT: f32 = 20.0;
/// Longer texts are not compared word by word.
const MOST_COMPARED_WORDS: usize = 400;

/// `form` is the card, or the upgrade of one, that is being edited.
pub fn show(ui: &mut Ui, form: &Site<'_>) {
    let pair = if form.path.keys().len() > 2 {
        form.parent().map(|base| [base, form.clone()])
    } else {
        form.field("upgrade").filter(|upgrade| upgrade.record().is_some()).map(|upgrade| [form.clone(), upgrade])
    };
    let Some(forms) = pair else {
        let scale = (ui.available_width() / preview::CARD_ROOM.x).clamp(1.0, LARGEST_SCALE);
        let (rect, _) = ui.allocate_exact_size(preview::CARD_ROOM * scale, Sense::hover());
        return face(ui, rect, &face_of(form));
    };
    let [base, mut upgraded] = forms.each_ref().map(face_of);
    let [before, after] = [&base, &upgraded].map(|face| face.text.to_string());
    let stretches = compare(&before, &after);
    upgraded.text = upgraded.text.highlighted(&added(&stretches));
    for cost in &mut upgraded.costs {
        let was = base.costs.iter().find(|other| other.entry == cost.entry).map_or("0", |other| &other.label);
        let prices = cost.label.parse::<i64>().ok().zip(was.parse().ok());
        cost.changed_by = prices.map_or(0, |(is, was)| is.saturating_sub(was));
    }

    let size = preview::CARD_ROOM * (ui.available_width() / 2.0 / preview::CARD_ROOM.x).min(LARGEST_SCALE);
    let (area, _) = ui.allocate_exact_size(vec2(2.0 * size.x, size.y + CAPTION_HEIGHT), Sense::hover());
    for (place, card) in [&base, &upgraded].into_iter().enumerate() {
        let title = title(forms[place].path.keys().len() - 2);
        let rect = Rect::from_min_size(area.min + vec2(size.x * place as f32, CAPTION_HEIGHT), size);
        let (font, color) = if forms[place].path == form.path {
            (theme::bold(theme::SMALL), palette().accent)
        } else {
            (theme::regular(theme::SMALL), palette().muted)
        };
        ui.painter().text(rect.center_top(), Align2::CENTER_BOTTOM, title, font, color);
        face(ui, rect, card);
    }
    differences(ui, &forms, &stretches);
}

/// What a card is called in the editor after so many upgrades.
pub fn title(upgrades: usize) -> String {
    match upgrades {
        0 => "Base".into(),
        1 => "Upgraded".into(),
        _ => format!("+{upgrades}"),
    }
}

fn face_of(card: &Site<'_>) -> CardFace {
    CardFace::of(card, &Live::default(), None)
}

fn face(ui: &mut Ui, rect: Rect, face: &CardFace) {
    let mut ui = ui.new_child(egui::UiBuilder::new().id_salt(&face.entry).max_rect(rect));
    let response = ui.allocate_rect(rect, Sense::hover());
    preview::card(&mut ui, rect, face);
    finish(&ui, response, Role::Image, &format!("Preview of {}", preview::describe(face)));
}

/// Some words of two texts that are compared.
#[derive(Debug, PartialEq, Eq)]
enum Stretch {
    Same(String),
    Removed(String),
    Added(String),
}

/// The two texts as one, word by word.
fn compare(before: &str, after: &str) -> Vec<Stretch> {
    let [old, new] = [before, after].map(words);
    if old.len().max(new.len()) > MOST_COMPARED_WORDS && before != after {
        return vec![Stretch::Removed(before.into()), Stretch::Added(after.into())];
    }
    let mut stretches = Vec::new();
    for (tag, from, to) in capture_diff_slices(Algorithm::Myers, &old, &new).iter().map(|it| it.as_tag_tuple()) {
        let [from, to] = [old[from].concat(), new[to].concat()];
        if tag == DiffTag::Equal {
            stretches.push(Stretch::Same(to));
        } else {
            stretches.extend((!from.is_empty()).then_some(Stretch::Removed(from)));
            stretches.extend((!to.is_empty()).then_some(Stretch::Added(to)));
        }
    }
    stretches
}

/// A text cut into its words, and the single signs between them.
fn words(text: &str) -> Vec<&str> {
    let pieces = text.split_inclusive(|letter: char| !letter.is_alphanumeric());
    let halves = pieces.flat_map(|piece| {
        let (word, sign) = piece.split_at(piece.trim_end_matches(|letter: char| !letter.is_alphanumeric()).len());
        [word, sign]
    });
    halves.filter(|half| !half.is_empty()).collect()
}

/// Where the added words are in the second text.
fn added(stretches: &[Stretch]) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut at = 0;
    for stretch in stretches {
        let (Stretch::Same(words) | Stretch::Added(words)) = stretch else { continue };
        ranges.extend(matches!(stretch, Stretch::Added(_)).then_some(at..at + words.len()));
        at += words.len();
    }
    ranges
}

/// What the upgrade changes, with what goes struck out and what comes underlined.
fn differences(ui: &mut Ui, [base, upgraded]: &[Site<'_>; 2], rules_text: &[Stretch]) {
    let is_in_text = |field: &Site<'_>| {
        let is_said = field.field.as_ref().is_some_and(|declared| declared.is_said);
        is_said || matches!(field.path.field(), Some("name" | "look" | "numbers" | "text"))
    };
    let others = upgraded.overridden_fields().unwrap_or_default().into_iter().filter(|field| !is_in_text(field));
    let others: Vec<Vec<_>> = others
        .filter_map(|field| {
            let changes = compare(&text::phrase(&base.field(field.path.field()?)?), &text::phrase(&field));
            Some([Stretch::Same(format!("{}: ", field.name()))].into_iter().chain(changes).collect())
        })
        .collect();
    let differs = |line: &&[Stretch]| line.iter().any(|stretch| !matches!(stretch, Stretch::Same(_)));
    let lines: Vec<_> = others.iter().map(Vec::as_slice).chain([rules_text]).filter(differs).collect();
    let frame = Frame::new().fill(palette().panel).stroke((1.0, palette().line)).corner_radius(8).inner_margin(10);
    frame.outer_margin(egui::Margin::symmetric(8, 0)).show(ui, |ui| {
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 4.0;
            let title = if lines.is_empty() { "The upgrade reads the same so far." } else { "The upgrade changes" };
            ui.label(muted(title).small());
            for line in lines {
                let response = ui.add(egui::Label::new(marked(line)).wrap());
                finish(ui, response, Role::Label, &spoken(line));
            }
        })
    });
}

fn marked(line: &[Stretch]) -> LayoutJob {
    let colors = palette();
    let plain = |color| TextFormat::simple(theme::regular(theme::BODY), color);
    let mut job = LayoutJob::default();
    let mut gap = 0.0;
    for stretch in line {
        let (words, format) = match stretch {
            Stretch::Same(words) => (words, plain(colors.text)),
            Stretch::Removed(words) => {
                (words, TextFormat { strikethrough: Stroke::new(1.0, colors.error.ink), ..plain(colors.error.ink) })
            }
            Stretch::Added(words) => {
                (words, TextFormat { underline: Stroke::new(1.0, colors.value.ink), ..plain(colors.value.ink) })
            }
        };
        job.append(words, if matches!(stretch, Stretch::Added(_)) { gap } else { 0.0 }, format);
        gap = if matches!(stretch, Stretch::Removed(_)) { 4.0 } else { 0.0 };
    }
    job
}

/// The line for someone who cannot see its marks.
fn spoken(line: &[Stretch]) -> String {
    let said = line.iter().map(|stretch| match stretch {
        Stretch::Same(words) => words.clone(),
        Stretch::Removed(words) => format!("(was {})", words.trim()),
        Stretch::Added(words) => format!("(now {})", words.trim()),
    });
    said.collect()
}
