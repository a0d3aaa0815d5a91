use super::*;
use crate::Range;

/// Magery is 85.5, every pick is the highest, and a table doubles its key.
struct Lucky;

fn magery(name: &str) -> Option<Number> {
    (name == "caster.magery").then(|| Number::tenths(855))
}

impl Scope for Lucky {
    fn variable(&mut self, _: usize, name: &str) -> Result<Number, EvalError> {
        magery(name).ok_or_else(|| EvalError::UnknownVariable(name.into()))
    }

    fn between(&mut self, _: i64, high: i64) -> i64 {
        high
    }

    fn lookup(&mut self, _: &Lookup, key: Number) -> Result<Number, EvalError> {
        Ok(key.checked_add(key).unwrap())
    }
}

fn eval(text: &str) -> Result<String, EvalError> {
    text.parse::<Formula>().unwrap().eval(&mut Lucky).map(|value| value.to_string())
}

#[test]
fn formulas_give_their_exact_values() {
    for (text, value) in [
        ("0.28 * 100", "28"),
        ("floor(1/3 * 3)", "1"),
        ("trunc(-7 / 2) + trunc(9 / 2)", "1"),
        ("floor(caster.magery / 10) + 1..5", "13"),
        ("2 + 0.28 * caster.magery", "25.94"),
        ("1..caster.magery", "85"),
        ("caster.magery..90", "90"),
        ("96-120", "-24"),
        ("-5..-2", "-2"),
        ("(2d6+1) × 10", "130"),
        ("4d6k3 - d4", "14"),
        ("(1+2)d(3+1) + d%", "112"),
        ("if(1 < 2 and not 3 == 4, 7, 1/0)", "7"),
        ("0 and 1/0", "0"),
        ("clamp(40, 4, 26) + min(3, 2, 5) + max(1, 2)", "30"),
        ("chance(1) + chance(0.99)", "1"),
        ("lookup('bonus', 4, \"int\")", "8"),
    ] {
        assert_eq!(eval(text).as_deref(), Ok(value), "{text}");
    }
}

#[test]
fn arithmetic_faults_are_errors() {
    assert_eq!(eval("1 / (2 - 2)"), Err(EvalError::DivisionByZero));
    assert_eq!(eval("9000000000 * 9000000000"), Err(EvalError::Overflow));
    assert_eq!(eval("1d0"), Err(EvalError::BadDice(1, 0)));
    assert_eq!(eval("1000000d1").as_deref(), Ok("1000000"));
    assert_eq!(eval("1000001d1"), Err(EvalError::TooManyDice(1_000_000)));
}

#[test]
fn a_bad_formula_says_where() {
    let error = |text: &str| text.parse::<Formula>().unwrap_err().to_string();
    assert_eq!(error("1 + * 2"), "bad formula: expected a number, a name or `(` at character 5");
    assert!(error("flor(1)").contains("did you mean `floor`?"));
    assert!(error("1 < 2 < 3").contains("do not chain"));
    assert!(error(&"(".repeat(100_000)).contains("--max-nesting"));
}

#[test]
fn a_long_sum_does_not_nest() {
    assert_eq!(eval(&vec!["1"; 100_000].join("+")).as_deref(), Ok("100000"));
}

#[test]
fn bounds_need_no_roll() {
    let bounds = |text: &str| {
        text.parse::<Formula>().unwrap().bounds(magery).map(|all| all.map(Number::floor))
    };
    assert_eq!(bounds("1d25+95"), Some(Range::new(96, 120)));
    assert_eq!(bounds("10 - 4d6k3"), Some(Range::new(-8, 7)));
    assert_eq!(bounds("floor(0.4 * caster.magery) + 1..10"), Some(Range::new(35, 44)));
    assert_eq!(bounds("1 / (0..1)"), None);
}
