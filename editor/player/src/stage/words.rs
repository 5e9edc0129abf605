//! Filling in captions, and drawing them as texts and on buttons.

use std::sync::Arc;

use egui::{Align, Align2, Color32, Rect, Role, Vec2};
use roguewright_engine::internal::language;
use roguewright_engine::internal::language::Message;
use roguewright_engine::internal::skin::{
    Alignment, Blank, ButtonLayer, Caption, CaptionPiece, Fact, Sight, SkinAmount, State, TextLayer,
};
use roguewright_engine::view::SpanStyle;

use super::Renderer;
use super::placing::Dressed;
use super::trace::{Flaw, Tracing};
use crate::canvas::text::{Decoration, Fitted, Limits, Words};
use crate::canvas::{Pen, contrast};
use crate::gamepad::{self, Button};
use crate::subject::{Key, Scope, Subject, Tip, Value};
use crate::words;

/// More room than any text needs, for one whose layer takes its height from it.
const ANY_HEIGHT: f32 = 100_000.0;
/// What WCAG asks of large text.
const LEAST_CONTRAST: f32 = 3.0;

/// Whether there are words, and the subject has each fact that they name.
pub fn is_complete(caption: &Caption, scope: &Scope<'_>) -> bool {
    let is_known = |piece: &CaptionPiece| match piece {
        CaptionPiece::Blank(Blank::Fact(fact)) | CaptionPiece::Form(Blank::Fact(fact), _) => scope.has(*fact),
        _ => true,
    };
    !caption.pieces.is_empty() && caption.pieces.iter().all(is_known)
}

/// Gives `write` each run of a caption, with its blanks filled in.
fn spell(caption: &Caption, number: Option<&SkinAmount>, scope: &Scope<'_>, mut write: impl FnMut(&str, SpanStyle)) {
    let value = |blank: &Blank| match blank {
        Blank::Fact(fact) => scope.value(*fact).cloned(),
        Blank::Number => number.map(|formula| formula.read(scope).into()),
    };
    if let Some((id, blanks)) = &caption.message {
        let argument = |blank| match value(blank) {
            Some(Value::Rich(text)) => text.clone().into(),
            Some(Value::Words(words)) => (*words).into(),
            Some(Value::Number(number)) => number.into(),
            None => language::Value::unset(),
        };
        let message =
            blanks.iter().fold(Message::new(*id), |message, (name, blank)| message.with(name.clone(), argument(blank)));
        return write(&words::of(message), SpanStyle::Plain);
    }
    for piece in &caption.pieces {
        match piece {
            CaptionPiece::Words(words) => write(words, SpanStyle::Plain),
            CaptionPiece::Keyword(word) => write(word, SpanStyle::Keyword),
            CaptionPiece::Blank(blank) => match value(blank) {
                Some(Value::Rich(text)) => text.spans().iter().for_each(|span| write(&span.text, span.style)),
                Some(Value::Words(words)) => write(&words, SpanStyle::Plain),
                Some(Value::Number(number)) => write(&number.to_string().replace('-', "−"), SpanStyle::Plain),
                None => {}
            },
            CaptionPiece::Form(blank, forms) => {
                let number = if let Some(Value::Number(number)) = value(blank) { Some(number) } else { None };
                write(words::with_language(|language| language.form_for(number, forms)), SpanStyle::Plain);
            }
        }
    }
}

/// The subject that a button's layout draws, if its screen has a use for it.
pub fn button<'a>(button: &'a ButtonLayer, scope: &Scope<'_>) -> Option<Subject<'a>> {
    let control = scope.subject.control_for(button.does)?;
    let mut name = String::new();
    spell(&button.text, None, scope, |words, _| name.push_str(words));
    let label = control.label.clone().unwrap_or_else(|| name.clone());
    if name.is_empty() {
        name.clone_from(&label);
    }
    let mut subject = Subject::named(name)
        .labelled(Role::Button, if label.is_empty() { format!("{:?}", button.does) } else { label })
        .keyed(Key::Button(button.does))
        .maybe(Fact::Amount, control.amount)
        .state(State::Selected, control.is_on)
        .choice(control.action);
    (subject.icon, subject.rank) = (&button.icon, control.rank);
    // A button with an icon may show nothing else, so its words are its tooltip too.
    Some(subject.explained(if button.icon.is_empty() { Tip::None } else { Tip::Whole }))
}

/// Measures the words against each of the colours behind them. An outline can make up for those.
fn faintness(words: &Words, decoration: Decoration, grounds: impl Iterator<Item = Color32>) -> Option<Flaw> {
    let ratios = grounds.flat_map(|ground| {
        let edge = decoration.outline.map_or(ground, |outline| ground.blend(outline));
        words.colors().map(move |ink| contrast::ratio(ink, ground).max(contrast::ratio(ink, edge)))
    });
    ratios.reduce(f32::min).filter(|ratio| *ratio < LEAST_CONTRAST).map(|ratio| Flaw::Faint(words.text.clone(), ratio))
}

impl Renderer<'_> {
    pub(super) fn fit_text(
        &self,
        text: &TextLayer,
        dressed: &Dressed<'_>,
        room: Vec2,
        scope: Scope<'_>,
    ) -> (Words, Arc<Fitted>) {
        let mut words =
            Words::new([&text.font, &text.bold].map(|style| self.skin.family(self.ui.ctx(), style)), text.italic);
        let plain = scope.color(dressed.color.unwrap_or(&text.color));
        spell(&text.text, text.number.as_ref(), &scope, |run, style| {
            let marked = match style {
                SpanStyle::Keyword => Some(&text.keyword),
                SpanStyle::Raised => Some(&text.raised),
                SpanStyle::Lowered => Some(&text.lowered),
                _ => None,
            };
            let color = marked.map_or(plain, |paint| scope.color(paint));
            words.push(
                &if text.capitals { run.to_uppercase().into() } else { std::borrow::Cow::from(run) },
                color,
                marked.is_some(),
            );
        });
        let size = dressed.size.unwrap_or(text.size) as f32;
        let room = Vec2::new(room.x, if dressed.fits_height() { ANY_HEIGHT } else { room.y });
        let limits = Limits { room, size, least: size.min(text.least as f32), wraps: !text.one_line };
        let fitted = self.skin.fit(&self.pen.painter, &words, limits);
        (words, fitted)
    }

    pub(super) fn text(&mut self, pen: &Pen, text: &TextLayer, dressed: &Dressed<'_>, rect: Rect, scope: Scope<'_>) {
        let (words, fitted) = self.fit_text(text, dressed, rect.size(), scope);
        if !scope.is_named && pen.painter.clip_rect().intersects(pen.bounds(rect)) {
            self.announce(pen, rect, scope.id, &words.text);
        }
        // A text that is nothing but the name of a gamepad's button is drawn as its picture.
        let is_key = matches!(text.text.pieces[..], [CaptionPiece::Blank(Blank::Fact(Fact::Key))]);
        let family = self.stage.habits.pad.family.filter(|_| is_key);
        if let Some((family, button)) =
            family.and_then(|it| Some((it, Button::ALL.into_iter().find(|button| button.name(it) == words.text)?)))
        {
            let area = pen.bounds(rect);
            let side = pen.bounds(Rect::from_min_size(rect.min, Vec2::splat(fitted.size * 1.5))).height();
            let reach = (area.width() - gamepad::pictures::proportions(button).x * side) / 2.0;
            let shift = match text.align {
                Alignment::Start => -reach,
                Alignment::Middle => 0.0,
                Alignment::End => reach,
            };
            return gamepad::pictures::paint(&pen.painter, area.center() + Vec2::X * shift, side, button, family);
        }
        if pen.shows(rect) {
            let align = [text.align, text.align_down].map(|align| match align {
                Alignment::Start => Align::Min,
                Alignment::Middle => Align::Center,
                Alignment::End => Align::Max,
            });
            let decoration = Decoration {
                outline: dressed.border.or(text.border.as_ref()).map(|paint| scope.color(paint)),
                shadow: dressed.glow.or(text.glow.as_ref()).map(|paint| scope.color(paint)),
            };
            self.tracer.note(|| fitted.is_cut.then(|| Flaw::Cut(words.text.clone())));
            // What cannot be had, or is fading, is faint on purpose.
            let is_dimmed =
                pen.opacity < 1.0 || [State::Refused, State::Locked, State::Empty].into_iter().any(|it| scope.is(it));
            if self.tracer.tracing != Tracing::Flaws {
                pen.text(rect, Align2(align), &words, &fitted, decoration);
            } else if !is_dimmed {
                let block = pen.bounds(Align2(align).align_size_within_rect(fitted.extent, rect));
                let points = [0.2, 0.5, 0.8].map(|share| block.lerp_inside(Vec2::new(share, 0.5)));
                // What is scrolled out of sight has nothing behind it.
                let points = points.into_iter().filter(|at| pen.painter.clip_rect().contains(*at));
                let grounds: Vec<_> = points.map(|at| self.tracer.eyedropper.color_at(&pen.painter, at)).collect();
                self.tracer.note(|| faintness(&words, decoration, grounds.into_iter().flatten()));
            }
        }
    }
}
