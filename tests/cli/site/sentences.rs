//! Effects in plain words.

use super::figures::{preset_site, site_of};
use super::links::{parse, select};
use super::page;
use crate::support::{Folder, files_in, repository};

fn sentences(folder: &Folder, spell: &str) -> Vec<String> {
    select(&page(folder, &format!("site/spells/{spell}.html")), ".bullets > li")
}

#[test]
fn no_sentence_of_a_preset_or_the_sample_pack_holds_a_formula() {
    let sample = Folder::new();
    sample.run(&["docs", &repository("out"), "-o", "site"]).exits(0);
    let presets = ["magery", "necromancy", "cambridge", "anarea"].map(preset_site);
    let marks =
        ["floor(", "max(", "min(", "chance(", " then ", ")d", "×", " / ", "<", ">", "≥", "≤", "_"];
    let mut count = 0;
    for folder in presets.iter().chain([&sample]) {
        for (path, bytes) in files_in(&folder.path("site/spells")) {
            let Some(page) = parse(&path, &bytes) else { continue };
            assert_eq!(select(&page, ".bullets code"), [""; 0], "{path}");
            for sentence in select(&page, ".bullets > li") {
                assert!(!marks.iter().any(|mark| sentence.contains(mark)), "{path}: {sentence}");
                count += 1;
            }
        }
    }
    assert!(count > 300, "{count} sentences");
    assert_amounts_are_given_at_a_roll(&presets[2], &presets[3]);
}

fn assert_amounts_are_given_at_a_roll(cambridge: &Folder, anarea: &Folder) {
    assert_eq!(
        sentences(cambridge, "cambridge/fireball")[0],
        "Deals 6d6 fire damage (at an Excess of 10). Damage: 1d6 at an Excess of 0, and 10d6 at 20."
    );
    assert!(!sentences(cambridge, "cambridge/fire_storm")[0].contains("per round fire damage"));
    // From a Throw of 21 the amount is half of what is over 10, rounded up.
    let wounds = sentences(anarea, "anarea/cause_wounds");
    assert!(wounds[0].starts_with("Deals 6 damage (at a Throw of 21)."), "{wounds:?}");
}

#[test]
fn a_formula_is_said_in_words_or_by_what_it_depends_on() {
    let direct = |amount| format!(r#"{{ kind = "damage", amount = "{amount}", direct = true }}"#);
    let cases = [
        ("target.hits / 2", "Deals damage equal to half of the target's hits."),
        (
            "max(5, 0.3 * target.mana)",
            "Deals damage equal to 30% of the target's mana, but at least 5.",
        ),
        (
            "abs(target.strength - target.dexterity) + d4",
            "Deals damage depending on the target's strength, dexterity and chance.",
        ),
        ("10 * floor(target.hits / 20)", "Deals damage depending on the target's hits."),
        ("(caster.magery > 60) * 4 + 1", "Deals 5 damage (at 100 Magery). Damage: 1 at 50 Magery."),
    ];
    let effects: Vec<_> =
        (0..).zip(cases).map(|(at, case)| (format!("s{at}"), direct(case.0))).collect();
    let folder = site_of(&effects.iter().map(|(key, it)| (&**key, &**it)).collect::<Vec<_>>());
    for ((key, _), (_, expected)) in effects.iter().zip(cases) {
        assert_eq!(sentences(&folder, &format!("uo/{key}")), [expected]);
    }
}

#[test]
fn a_long_chain_of_lets_makes_one_short_sentence() {
    let link =
        |at: u32| format!("{{ kind = \"let\", name = \"v{}\", value = \"v{at} + 1\" }},", at + 1);
    let effects = format!(
        r#"{{ kind = "let", name = "v0", value = "caster.magery" }}, {}
           {{ kind = "damage", amount = "v1500 / 40", direct = true }}"#,
        (0..1500).map(link).collect::<String>()
    );
    let folder = site_of(&[("chain", &effects)]);
    assert_eq!(
        sentences(&folder, "uo/chain"),
        ["Deals 40 damage (at 100 Magery). Damage: 38.75 at 50 Magery."]
    );
    assert_eq!(select(&page(&folder, "site/spells/uo/chain.html"), ".range dd"), ["40"]);
}
