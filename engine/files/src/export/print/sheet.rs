//! Where cards and cut marks lie on a sheet of paper. Lengths are in millimetres, from the sheet's top left corner.

pub(super) const DOTS_PER_INCH: f32 = 300.0;
pub(super) const MILLIMETRES_PER_INCH: f32 = 25.4;
/// The least room around the cards, for the cut marks and for the rim that a printer cannot reach.
const MARGIN: f32 = 7.0;
/// How far from the cards a cut mark starts and ends.
const MARK: [f32; 2] = [1.0, 6.0];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CardSize {
    Mini,
    #[default]
    Poker,
    Large,
}

impl CardSize {
    pub fn millimetres(self) -> [f32; 2] {
        match self {
            Self::Mini => [44.0, 63.0],
            Self::Poker => [63.0, 88.0],
            Self::Large => [89.0, 127.0],
        }
    }

    /// The size of a card's picture, at 300 dpi.
    pub fn pixels(self) -> [usize; 2] {
        self.millimetres().map(|length| (length / MILLIMETRES_PER_INCH * DOTS_PER_INCH).round() as usize)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

impl Paper {
    pub fn millimetres(self) -> [f32; 2] {
        match self {
            Self::A4 => [210.0, 297.0],
            Self::Letter => [215.9, 279.4],
        }
    }
}

/// A grid of cards in the middle of a sheet. The cards touch, so that one cut serves two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    pub card: CardSize,
    pub paper: Paper,
}

impl Sheet {
    /// How many cards lie along an axis, which is 0 for across and 1 for down.
    fn count(self, axis: usize) -> usize {
        ((self.paper.millimetres()[axis] - 2.0 * MARGIN) / self.card.millimetres()[axis]) as usize
    }

    /// Where a cut lies along an axis. The first is before the first card.
    fn cut(self, axis: usize, index: usize) -> f32 {
        let from_middle = index as f32 - self.count(axis) as f32 / 2.0;
        self.paper.millimetres()[axis] / 2.0 + from_middle * self.card.millimetres()[axis]
    }

    pub fn capacity(self) -> usize {
        self.count(0) * self.count(1)
    }

    /// The top left corner of each card, row by row.
    pub fn places(self) -> impl Iterator<Item = [f32; 2]> {
        let columns = self.count(0);
        (0..self.capacity()).map(move |place| [self.cut(0, place % columns), self.cut(1, place / columns)])
    }

    /// The two ends of each cut mark. Every cut has a mark in the margin on either side.
    pub fn marks(self) -> Vec<[[f32; 2]; 2]> {
        let mut marks = Vec::new();
        for (axis, other) in [(0, 1), (1, 0)] {
            let edges = [(self.cut(other, 0), -1.0), (self.cut(other, self.count(other)), 1.0)];
            for cut in (0..=self.count(axis)).map(|index| self.cut(axis, index)) {
                let point = |along| if axis == 0 { [cut, along] } else { [along, cut] };
                marks.extend(edges.map(|(edge, outward)| MARK.map(|distance| point(edge + outward * distance))));
            }
        }
        marks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mark_is_on_the_paper_and_on_no_card() {
        for paper in [Paper::A4, Paper::Letter] {
            for (card, capacity) in [(CardSize::Mini, 16), (CardSize::Poker, 9), (CardSize::Large, 4)] {
                let sheet = Sheet { card, paper };
                assert_eq!(sheet.capacity(), capacity);
                for end in sheet.marks().into_iter().flatten() {
                    let is_in = |corner: [f32; 2], size: [f32; 2]| {
                        (0..2).all(|axis| (corner[axis]..=corner[axis] + size[axis]).contains(&end[axis]))
                    };
                    assert!(is_in([0.0; 2], paper.millimetres()), "{sheet:?} {end:?}");
                    assert!(!sheet.places().any(|place| is_in(place, card.millimetres())), "{sheet:?} {end:?}");
                }
            }
        }
    }
}
