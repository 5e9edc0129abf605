//! The pages of an opening or an ending. The rules read none of them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One page of an opening or an ending.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Page", extend("icon" = "book-open", "text" = ["{story}"]))]
#[schemars(extend("sentence" = "Page with the title {title} picture {picture} icon {icon}"))]
pub struct StoryPage {
    /// What the page says. An empty line parts two paragraphs.
    #[schemars(extend("style" = "story"))]
    pub story: String,
    /// What stands over the page, in place of the name of the act or the game.
    pub title: String,
    /// A picture that fills the screen behind the words.
    #[schemars(extend("style" = "image"))]
    pub picture: String,
    /// An icon, for a page that has no picture. With neither, an act's page has the act's icon.
    #[schemars(extend("style" = "icon", "unset" = "none"))]
    pub icon: Option<String>,
    /// The colour of the icon and of the light around it.
    #[schemars(extend("style" = "color", "label" = "Colour"))]
    pub color: String,
}

/// When a story is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StoryKind {
    /// As a run or an act starts.
    Opening,
    /// Once the heroes have come through an act.
    Ending,
    /// Once the run is won.
    Victory,
    /// Once the run is lost.
    Defeat,
}

impl StoryKind {
    pub(crate) const ALL: [Self; 4] = [Self::Opening, Self::Ending, Self::Victory, Self::Defeat];

    /// The field of an act or of the game that holds its pages.
    pub(crate) fn field(self) -> &'static str {
        match self {
            Self::Opening => "opening",
            Self::Ending => "ending",
            Self::Victory => "victory",
            Self::Defeat => "defeat",
        }
    }
}
