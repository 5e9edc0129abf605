//! Hard use of the engine and the readers. Whatever is wrong shows as a panic. Internal to Roguewright.

#![expect(clippy::unwrap_used, clippy::panic, reason = "a panic is how a finding is reported")]

pub mod mutation;
pub mod readers;
pub mod seeds;
pub mod soak;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mutated_games_are_refused_or_play_soundly() {
        let played = (0..300).filter(|seed| soak::mutated_game(*seed, &seeds::small_games())).count();
        assert!((30..270).contains(&played), "{played} were playable");
    }

    #[test]
    fn mutated_packs_and_versions_are_refused_or_join_soundly() {
        for (reader, inputs) in [(readers::pack as fn(&[u8]), seeds::packs()), (readers::merge, seeds::merges())] {
            (0..20).zip(inputs.iter().cycle()).for_each(|(seed, it)| reader(&mutation::mutate_text(it, seed).unwrap()));
        }
    }

    #[test]
    fn mutated_saves_and_recordings_are_refused_or_play_soundly() {
        for (reader, inputs) in
            [(readers::save as fn(&[u8]), seeds::saves()), (readers::recording, seeds::recordings())]
        {
            for (seed, input) in (0..200).zip(inputs.iter().cycle()) {
                reader(&mutation::mutate_text(input, seed).unwrap());
            }
        }
    }
}
