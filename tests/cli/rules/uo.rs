//! The worked examples of the UO rules that are bare formulas.

use spellwright_schema::{Action, EvalError, Formula, Number, Scope, UoRules};

use super::classic;

struct Given<'a>(&'a [(&'a str, &'a str)]);

impl Scope for Given<'_> {
    fn variable(&mut self, _: usize, name: &str) -> Result<Number, EvalError> {
        Ok(self.0.iter().find(|(known, _)| name.ends_with(known)).expect(name).1.parse().unwrap())
    }

    fn between(&mut self, _: i64, _: i64) -> i64 {
        panic!("these formulas roll nothing")
    }
}

/// The value to five places, as the examples give it.
fn value(formula: &Formula, given: &[(&str, &str)]) -> f64 {
    (formula.eval(&mut Given(given)).unwrap().to_f64() * 1e5).round() / 1e5
}

#[test]
fn example_1_the_windows_of_a_book_and_a_scroll() {
    let sixth = &UoRules::classic().circles[5];
    assert_eq!(
        [sixth.skill_window, sixth.scroll_window].map(|it| it.chance(65.into()).to_f64()),
        [0.375, 0.875]
    );
}

#[test]
fn examples_2_and_3_the_chance_to_resist() {
    let chance = |[resisting, magery, circle]: [&str; 3]| {
        value(
            &UoRules::classic().resist_chance,
            &[("spells", resisting), ("magery", magery), ("circle", circle)],
        )
    };
    let cases = [
        ["100", "100", "1"],
        ["100", "100", "6"],
        ["100", "100", "8"],
        ["30", "100", "6"],
        ["72.5", "85", "4"],
    ];
    assert_eq!(cases.map(chance), [39.5, 27.0, 22.0, 3.0, 19.75]);
}

#[test]
fn examples_4_to_6_the_damage_scalar() {
    let scalar = |[evaluating, resisting, magery, human]: [&str; 4]| {
        let given = [
            ("intelligence", evaluating),
            ("spells", resisting),
            ("magery", magery),
            ("human", human),
        ];
        value(&UoRules::classic().damage_scalar, &given)
    };
    let cases = [["100", "50", "100", "1"], ["80", "35", "90", "0"], ["0", "100", "50", "1"]];
    assert_eq!(cases.map(scalar), [1.1, 2.13, 0.375]);
}

#[test]
fn example_12_the_chance_of_a_cure() {
    let pack = classic();
    let cure = pack.spells.iter().find(|spell| spell.key == "cure").unwrap();
    let Action::Cure { chance } = &cure.effects[0].action else { panic!("Cure does not cure") };
    let percent = |[magery, level]: [&str; 2]| {
        value(chance, &[("magery", magery), ("poison_level", level)]).floor()
    };
    assert_eq!([["100", "4"], ["50", "3"], ["30", "2"]].map(percent), [87.0, 67.0, 70.0]);
}

#[test]
fn example_17_the_chance_of_a_dispel() {
    let pack = classic();
    let percent = |key: &str| {
        let spell = pack.spells.iter().find(|spell| spell.key == key).unwrap();
        let Action::Summon(summon) = &spell.effects[0].action else {
            panic!("{key} summons nothing")
        };
        let focus = summon.dispel_focus.unwrap_or(UoRules::classic().dispel_focus).to_string();
        let given = [
            ("magery", "100"),
            ("difficulty", &summon.dispel_difficulty.to_string()),
            ("focus", &focus),
        ];
        value(&UoRules::classic().dispel_chance, &given)
    };
    assert_eq!(
        ["energy_vortex", "summon_air_elemental", "summon_daemon"].map(percent),
        [100.0, 30.55556, 22.22222]
    );
}

#[test]
fn example_18_the_pace_of_mana() {
    let rules = &UoRules::classic().regeneration;
    let seconds = |[intelligence, meditation]: [&str; 2]| {
        let focus =
            value(&rules.focus, &[("intelligence", intelligence), ("meditation", meditation)]);
        value(&rules.mana, &[("focus", &focus.to_string()), ("trance", "0")])
    };
    assert_eq!([["100", "0"], ["10", "0"], ["125", "120"]].map(seconds), [3.01042, 6.51198, 0.75]);
}
