//! How rooms are shown: the camera and the light, and the sheets that tiles are picked from.

use schemars::JsonSchema;
use serde::Deserialize;

/// A way to show rooms: flat or in 3D, with its light and its doors. The theme names one for the game, and a room may
/// name its own. The rules stay on their plane.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "View", extend("section" = "views", "plural" = "Views", "icon" = "video", "category" = "Rooms"))]
pub struct ViewEntry {
    /// A device that cannot draw in 3D shows the flat view.
    #[schemars(extend("label" = "Shown"))]
    pub mode: ViewMode,
    /// How far the camera leans from looking straight down.
    #[schemars(range(max = 65), extend("default" = 32, "unit" = "degrees", "only_with" = ["mode", ["solid"]]))]
    pub tilt: u32,
    /// How far it is from the hero. It comes nearer in a room that it could show whole.
    #[schemars(range(min = 6, max = 60), extend("default" = 22, "unit" = "cells", "only_with" = ["mode", ["solid"]]))]
    pub distance: u32,
    /// How far ahead of the hero it looks.
    #[schemars(range(max = 8), extend("default" = 1, "unit" = "cells", "only_with" = ["mode", ["solid"]]))]
    pub lead: u32,
    /// How high walls rise. Those that would hide the hero sink.
    #[schemars(range(min = 10, max = 200), extend("default" = 110, "label" = "Walls rise", "unit" = "% of a cell"))]
    #[schemars(extend("only_with" = ["mode", ["solid"]]))]
    pub wall_height: u32,
    /// How far from the hero everything has faded into the colour of the dark.
    #[schemars(range(min = 4, max = 200), extend("default" = 24, "label" = "Fog from", "unit" = "cells"))]
    #[schemars(extend("only_with" = ["mode", ["solid"]]))]
    pub fog: u32,
    /// How dark it is where no light reaches.
    #[schemars(range(max = 100), extend("default" = 0, "start" = 65, "unit" = "%"))]
    pub darkness: u32,
    /// The colour of the dark and of the fog.
    #[schemars(extend("style" = "color", "default" = "#05081c", "label" = "Dark"))]
    pub dark_color: String,
    /// How far the hero's light reaches. In 3D it casts shadows.
    #[schemars(range(min = 1, max = 24), extend("default" = 10, "label" = "The hero lights", "unit" = "cells"))]
    pub light: u32,
    /// The colour of that light.
    #[schemars(extend("style" = "color", "default" = "#ffd9a0", "label" = "Light"))]
    pub light_color: String,
    /// Whoever is behind a wall or beyond the light is not shown, and ground that was never seen is black.
    #[schemars(extend("label" = "Hides what is out of sight"))]
    pub hides: bool,
    /// A corner of the room has a map of what the hero has seen.
    #[schemars(extend("label" = "Shows a map"))]
    pub map: bool,
    /// The sheet with the doors, as they look in a north wall. They are turned for the other walls.
    #[schemars(extend("shape" = "reference", "section" = "tile_sheets", "label" = "Doors from", "unset" = "no sheet"))]
    pub doors: Option<String>,
    /// The number of an open door in that sheet.
    #[schemars(range(min = 1), extend("default" = 1, "label" = "Open", "only_with" = ["doors", []]))]
    pub open_door: u32,
    /// That of a closed one.
    #[schemars(range(min = 1), extend("default" = 2, "label" = "Closed", "only_with" = ["doors", []]))]
    pub closed_door: u32,
    /// That of a locked one. Its lock is drawn over it, in the colour of its key.
    #[schemars(range(min = 1), extend("default" = 3, "label" = "Locked", "only_with" = ["doors", []]))]
    pub locked_door: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ViewMode {
    /// Solids in a lit room, under a tilted camera.
    #[schemars(title = "in 3D")]
    Solid,
    /// From straight above.
    Flat,
}

/// A picture of many tiles in a grid. They are numbered from 1, row by row.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Tile sheet", extend("section" = "tile_sheets", "plural" = "Tile sheets", "icon" = "grid-3x3"))]
#[schemars(extend("category" = "Rooms"))]
pub struct TileSheetEntry {
    /// The picture.
    #[schemars(extend("style" = "image"))]
    pub image: String,
    /// How wide one tile is.
    #[schemars(range(min = 1, max = 1024), extend("default" = 16, "label" = "Tiles of"))]
    pub tile_width: u32,
    /// How high it is.
    #[schemars(range(min = 1, max = 1024), extend("default" = 16, "label" = "by", "unit" = "pixels"))]
    pub tile_height: u32,
    /// The empty edge around the whole picture.
    #[schemars(range(max = 1024), extend("default" = 0, "unit" = "pixels"))]
    pub margin: u32,
    /// The gap between two tiles.
    #[schemars(range(max = 1024), extend("default" = 0, "unit" = "pixels"))]
    pub spacing: u32,
    /// Tiles that move wherever they are drawn, also in layers and as edges.
    #[schemars(extend("label" = "Moving tiles", "show" = "rare"))]
    pub moving: Vec<MovingTile>,
}

/// A tile of a sheet that is shown as several others in turn.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Moving tile", extend("icon" = "film"))]
#[schemars(extend("sentence" = "Tile {tile} shows {frames} for {milliseconds} ms each"))]
pub struct MovingTile {
    /// Its number.
    #[schemars(range(min = 1), extend("default" = 1))]
    pub tile: u32,
    /// The numbers of its frames, with spaces between them.
    #[schemars(extend("default" = "1 2", "verbatim" = true))]
    pub frames: String,
    /// How long each is shown.
    #[schemars(range(min = 10, max = 60_000), extend("default" = 200))]
    pub milliseconds: u32,
}
