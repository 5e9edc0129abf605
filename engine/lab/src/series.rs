//! The description of a series of runs.

use roguewright_engine::{Number, Profile, Setup};

use crate::bots::BotKind;

/// Runs that differ only in their seeds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    /// The setup of the first run. Each of the others has the next seed.
    pub setup: Setup,
    pub runs: u64,
    pub bot: BotKind,
}

/// A setup without its seed, as the text whose fingerprint a shard stores. Shards merge only if those are equal, so the
/// text is a stored format: a later field of `Setup` may be added only for setups that use it.
pub(crate) fn setup_text(setup: &Setup) -> String {
    let Setup { party, run_modifiers, encounter, room, map_rule, tutorial, .. } = setup;
    let profile = setup.profile.as_ref().map_or("None".into(), |profile| format!("Some({})", profile_text(profile)));
    format!(
        "Setup {{ seed: 0, party: {party:?}, run_modifiers: {run_modifiers:?}, encounter: {encounter:?}, \
         room: {room:?}, map_rule: {map_rule:?}, tutorial: {tutorial:?}, profile: {profile} }}"
    )
}

fn profile_text(profile: &Profile) -> String {
    let variable = |(id, value): (&String, &Number)| {
        let (top, bottom): (i64, i64) = (*value).into();
        format!("{id:?}: Number {{ top: {top}, bottom: {bottom} }}")
    };
    let variables = profile.variables.iter().map(variable).collect::<Vec<_>>().join(", ");
    let Profile { unlocks, best_score, .. } = profile;
    format!("Profile {{ variables: {{{variables}}}, unlocks: {unlocks:?}, best_score: {best_score} }}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setup_has_the_text_that_release_1_gave_it() {
        let mut profile = Profile::default();
        profile.variables.extend([("a".into(), Number::from(1)), ("b".into(), "2.5".parse().unwrap())]);
        profile.unlocks.insert("key".into());
        let mut setup = Setup::new(7).with_hero("knight").with_encounter("rats");
        setup.profile = Some(profile);
        let expected = concat!(
            r#"Setup { seed: 0, party: ["knight"], run_modifiers: [], encounter: Some("rats"), room: None, "#,
            r#"map_rule: None, tutorial: None, profile: Some(Profile { variables: {"a": Number { top: 1, "#,
            r#"bottom: 1 }, "b": Number { top: 5, bottom: 2 }}, unlocks: {"key"}, best_score: 0 }) }"#,
        );
        assert_eq!(setup_text(&setup), expected);
    }
}
