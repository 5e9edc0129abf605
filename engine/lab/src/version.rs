//! One version of a game, with what the bots have learnt about it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use roguewright_engine::Game;

use crate::bots::Player;
use crate::{BotKind, Crew, LabError, Ratings};

/// Clones share their ratings, which are made once for each party, when a bot first needs them.
#[derive(Clone, Debug)]
pub struct Version {
    game: Game,
    ratings: Arc<Mutex<BTreeMap<Vec<String>, Arc<Ratings>>>>,
    original: Option<Arc<Version>>,
}

impl Version {
    pub fn new(game: Game) -> Self {
        Self { game, ratings: Arc::default(), original: None }
    }

    /// A game to be compared with this one. Its bots rate only what differs afresh, since chance differences between
    /// two sets of ratings would pass for a difference between the games.
    #[must_use]
    pub fn variant(&self, game: Game) -> Self {
        Self { original: Some(Arc::new(self.clone())), ..Self::new(game) }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    fn has(&self, party: &[String]) -> bool {
        party.iter().all(|member| self.game.entries("heroes").any(|(id, _)| id == member))
    }

    pub async fn ratings(&self, party: &[String], crew: &Crew<'_>) -> Result<Arc<Ratings>, LabError> {
        let shelf = || self.ratings.lock().unwrap_or_else(PoisonError::into_inner);
        // No party stands for the first hero.
        let first = self.game.entries("heroes").take(1).map(|(id, _)| id.to_owned());
        let party: Vec<_> = if party.is_empty() { first.collect() } else { party.to_vec() };
        if let Some(known) = shelf().get(&party) {
            return Ok(known.clone());
        }
        let measure = Ratings::measure(&self.game, &party, crew);
        let ratings = Arc::new(match self.original.as_deref().filter(|original| original.has(&party)) {
            Some(original) => {
                let earlier = Box::pin(original.ratings(&party, crew)).await?;
                earlier.carried_over([&original.game, &self.game], &party, measure).await?
            }
            None => measure.await?,
        });
        Ok(shelf().entry(party).or_insert(ratings).clone())
    }

    pub(crate) async fn player(&self, kind: BotKind, party: &[String], crew: &Crew<'_>) -> Result<Player, LabError> {
        Ok(match kind {
            BotKind::Random => Player::Random,
            BotKind::Greedy => Player::Greedy(self.ratings(party, crew).await?),
            BotKind::Search => Player::Search(self.ratings(party, crew).await?),
        })
    }
}
