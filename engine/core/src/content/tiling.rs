//! The parts of a look that come from tile sheets: a tile's picks, and a room's layers. The rules read none of it.
//!
//! Tiles of a sheet are written as their numbers with spaces between them, and 0 stands for none.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How a tile is drawn from a sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Tiling {
    /// The sheet that it is picked from, in place of its picture.
    #[schemars(extend("shape" = "reference", "section" = "tile_sheets", "unset" = "none"))]
    pub sheet: Option<String>,
    /// What its picks are.
    #[schemars(extend("label" = "As", "only_with" = ["sheet", []]))]
    pub pattern: TilePattern,
    /// Their numbers in the sheet, with spaces between them.
    #[schemars(extend("verbatim" = true, "only_with" = ["sheet", []]))]
    pub picks: String,
    /// Other tiles toward which it has no edge, as a wall has none toward a torch in it.
    #[schemars(extend("label" = "Joins", "unset" = "only itself", "only_with" = ["pattern", ["edges", "corners"]]))]
    pub joins: Vec<JoinedTile>,
    /// A tile that is drawn first, and shows where this one is clear.
    #[schemars(extend("shape" = "reference", "section" = "tiles", "unset" = "nothing", "label" = "Over"))]
    pub beneath: Option<String>,
}

/// The id of a tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline, extend("shape" = "reference", "section" = "tiles"))]
pub struct JoinedTile(pub String);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TilePattern {
    /// Each cell shows one of them, always the same. One that is picked twice is twice as common.
    #[default]
    #[schemars(title = "variants at random")]
    Variants,
    /// They follow each other, at the look's rate.
    #[schemars(title = "frames of an animation")]
    Frames,
    /// One for each way in which its four neighbours can join it.
    #[schemars(title = "16 edges")]
    Edges,
    /// The same, with inner corners.
    #[schemars(title = "47 edges and corners")]
    Corners,
}

/// Which neighbours join a cell: a bit for each, from 1 for north round with the clock to 128 for north-west.
pub type Neighbours = u8;

impl TilePattern {
    /// Only the neighbours that change how a cell is drawn. A corner counts if both sides beside it join.
    fn that_count(self, neighbours: Neighbours) -> Neighbours {
        let sides = neighbours & 0b0101_0101;
        let corners = if self == Self::Corners { sides.rotate_left(1) & sides.rotate_right(1) } else { 0 };
        sides | neighbours & corners
    }

    /// The neighbours that each pick is for, in the order of the picks. It is empty for a pattern without edges.
    pub fn cases(self) -> impl Iterator<Item = Neighbours> {
        let has_edges = matches!(self, Self::Edges | Self::Corners);
        (0..=u8::MAX).filter(move |case| has_edges && self.that_count(*case) == *case)
    }

    /// The place among the picks of the one for these neighbours.
    pub fn case_for(self, neighbours: Neighbours) -> usize {
        let own = self.that_count(neighbours);
        self.cases().take_while(|case| *case < own).count()
    }
}

/// Tiles of a sheet that are painted over a room's own, and that change no rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "Layer", extend("icon" = "layers", "sentence" = "{name} from {sheet} {level}"))]
#[non_exhaustive]
pub struct TileLayer {
    /// What the painter calls it.
    #[schemars(extend("default" = "Details", "verbatim" = true))]
    pub name: String,
    /// Where its tiles are from.
    #[schemars(extend("shape" = "reference", "section" = "tile_sheets"))]
    pub sheet: String,
    /// Whether it is drawn before the fighters or after them.
    pub level: LayerLevel,
    /// A line of numbers for each row, from the top. After a number, h, v and d flip its tile.
    #[schemars(extend("show" = "managed", "verbatim" = true))]
    pub rows: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LayerLevel {
    /// Such as cracks, bones and rugs.
    #[schemars(title = "below the fighters")]
    Below,
    /// Such as arches and branches. It fades near the hero.
    #[schemars(title = "above the fighters")]
    Above,
}

/// One tile of a sheet, perhaps flipped. It is written as `12`, or as `12hd`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SheetTile {
    /// Counted from 1. With 0 there is none.
    pub number: u32,
    /// Across, upside down, and over the diagonal from the top left. The last is done first.
    pub flips: [bool; 3],
}

const FLIP_LETTERS: [char; 3] = ['h', 'v', 'd'];

impl SheetTile {
    pub fn plain(number: u32) -> Self {
        Self { number, flips: [false; 3] }
    }

    /// The tiles of a line. What is no tile counts as none.
    pub fn all_in(line: &str) -> impl Iterator<Item = Self> + Clone {
        line.split_whitespace().map(|word| word.parse().unwrap_or_default())
    }

    /// A line of tiles, without the empty ones at its end.
    pub fn line(tiles: &[Self]) -> String {
        let used = tiles.iter().rposition(|tile| tile.number != 0).map_or(0, |last| last + 1);
        tiles[..used].iter().map(Self::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl FromStr for SheetTile {
    type Err = std::num::ParseIntError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let digits = word.trim_end_matches(FLIP_LETTERS);
        Ok(Self { number: digits.parse()?, flips: FLIP_LETTERS.map(|letter| word[digits.len()..].contains(letter)) })
    }
}

impl fmt::Display for SheetTile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = FLIP_LETTERS.into_iter().zip(self.flips).filter(|(_, is_flipped)| *is_flipped);
        write!(f, "{}{}", self.number, letters.map(|(letter, _)| letter).collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sets_have_16_and_47_cases_and_a_corner_counts_only_between_two_sides() {
        assert_eq!([TilePattern::Edges, TilePattern::Corners].map(|it| it.cases().count()), [16, 47]);
        assert_eq!([0, 0b10, 0b101, 0b111, 255].map(|it| TilePattern::Corners.case_for(it)), [0, 0, 3, 4, 46]);
        assert_eq!([0b101, 0b111, 255].map(|it| TilePattern::Edges.case_for(it)), [3, 3, 15]);
    }

    #[test]
    fn a_line_of_tiles_is_read_as_it_was_written() {
        let tiles: Vec<_> = SheetTile::all_in(" 0 12hd  x 3 0").collect();
        assert_eq!(tiles[1], SheetTile { number: 12, flips: [true, false, true] });
        assert_eq!(SheetTile::line(&tiles), "0 12hd 0 3");
    }
}
