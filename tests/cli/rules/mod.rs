//! The four rule sets. Most of their tests are the scenarios in `tests/scenarios`.

mod authoring;
mod borrowing;
mod corpus;
mod everyday;
mod observed;
mod properties;
mod uo;

use spellwright_convert::{Preset, ReadOptions};
use spellwright_schema::Pack;

use crate::support::{Folder, repository};

/// The 64 spells of Magery and the 17 of Necromancy, with their scenarios.
pub(crate) fn classic() -> Pack {
    let mut options = ReadOptions::default();
    options.presets.extend([Preset::Magery, Preset::Necromancy]);
    spellwright_convert::read(&[repository("tests/scenarios/uo").into()], &options).unwrap().pack
}

fn passes(folder: &str, options: &[&str]) -> Vec<String> {
    let folder = repository(&format!("tests/scenarios/{folder}"));
    let run = Folder::new().run(&[&["test", &folder, "--list"], options].concat()).exits(0);
    run.stdout.lines().filter_map(|line| line.strip_prefix("ok ")).map(Into::into).collect()
}

#[test]
fn every_uo_spell_has_a_scenario_that_passes() {
    let passed = passes("uo", &["--preset", "magery,necromancy"]);
    let pack = classic();
    let built: Vec<_> = pack.spells.iter().filter(|spell| spell.is_enabled()).collect();
    assert_eq!(built.len(), 80);
    for spell in built {
        assert!(
            passed.iter().any(|name| name.starts_with(&format!("{}:", spell.key))),
            "{}",
            spell.key
        );
    }
}

#[test]
fn the_tabletop_examples_pass() {
    assert!(passes("tabletop", &["--preset", "cambridge,anarea"]).len() >= 24);
}

#[test]
fn the_mudlib_examples_pass() {
    assert!(passes("cdlib", &[]).len() >= 11);
}

#[test]
fn the_faults_of_the_first_release_stay_mended() {
    assert_eq!(passes("engine", &["--preset", "magery,necromancy"]).len(), 28);
}

#[test]
fn the_roll_of_a_refused_cast_does_not_reach_the_next() {
    let lines =
        "spawn n player level=1 int=6\nas n\ncast fireball at target ROLL\nas caster\ncast knock\n";
    let folder = Folder::with(&[("p/pack.toml", "format = 2")]);
    let knock = |roll| {
        let play = ["play", "p", "--preset", "cambridge", "--seed", "1"];
        let run = folder.run_with_input(&play, &lines.replace("ROLL", roll)).exits(0);
        run.stdout.split_once("> cast knock").unwrap().1.to_owned()
    };
    assert_eq!(knock("roll=1"), knock(""));
    assert_eq!(knock("roll=20"), knock(""));
}
