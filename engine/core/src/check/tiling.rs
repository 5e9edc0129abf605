//! The lists of tile numbers in tiles, layers and sheets.

use crate::analysis::Site;
use crate::content::{Look, SheetTile, TilePattern};
use crate::document::{Json, Path, Section};
use crate::problem::Problem;

fn numbers(root: &Json, place: &Path, problems: &mut Vec<Problem>) {
    let mut words = root.at(place).and_then(Json::as_str).unwrap_or_default().split_whitespace();
    if let Some(word) = words.find(|word| word.parse::<SheetTile>().is_err()) {
        let message = format!("“{word}” is no number of a tile. Write numbers with spaces between them, as in 1 2 3.");
        problems.push(Problem::error("bad_tile", place, message));
    }
}

fn rows(root: &Json, list: Path) -> impl Iterator<Item = Path> {
    (0..root.at(&list).map_or(0, |list| list.items().len())).map(move |index| list.join(index))
}

pub fn check(root: &Site<'_>, problems: &mut Vec<Problem>) {
    let root = root.root;
    let entries = |section| {
        let all = root.section(section).into_iter().flat_map(Json::fields);
        all.filter(|(_, entry)| !entry.flag("draft")).map(move |(id, entry)| (Path::entry(section, id), entry))
    };
    for (tile, entry) in
        entries(Section::Tiles).filter(|(_, it)| it.get("look").is_some_and(|it| it.get("tiling").is_some()))
    {
        let (tiling, place) = (Look::of(entry).tiling, tile.join("look").join("tiling").join("picks"));
        numbers(root, &place, problems);
        let (picked, needed) = (SheetTile::all_in(&tiling.picks).count(), TilePattern::cases(tiling.pattern).count());
        if tiling.sheet.is_some() && picked < needed.max(1) {
            let message = format!("Only {picked} of its {} tiles have been picked from its sheet.", needed.max(1));
            problems.push(Problem::warning("missing_picks", &place, message));
        }
    }
    for (room, _) in entries(Section::Rooms) {
        let lines = rows(root, room.join("look").join("layers")).flat_map(|layer| rows(root, layer.join("rows")));
        lines.for_each(|line| numbers(root, &line, problems));
    }
    for (sheet, _) in entries(Section::TileSheets) {
        rows(root, sheet.join("moving")).for_each(|moving| numbers(root, &moving.join("frames"), problems));
    }
}
