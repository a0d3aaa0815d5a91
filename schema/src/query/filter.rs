//! A formula whose variables are a record's fields, and tests of their text.

use nom::Parser as _;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_while1};
use nom::character::complete::{char, hex_digit1, multispace0, one_of};
use nom::combinator::{map, map_opt, not, opt, recognize, verify};
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded, terminated};

use super::known_fields::KnownFields;
use super::{FieldPath, QueryError, Selected};
use crate::{EvalError, Formula, Index, Number, Scope, Value};

/// A formula that is ready to be asked about each record of a kind.
pub(super) struct Filter {
    formula: Formula,
    /// What each of the formula's variables stands for.
    terms: Vec<Term<FieldPath>>,
}

/// What a filter has in the place of a variable. `F` is a field, as typed or as found.
enum Term<F> {
    /// A number in hexadecimal, or another record's field.
    Constant(Number),
    Field(F, Test),
}

enum Test {
    /// `hits`
    Number,
    /// `has(title)`
    IsSet,
    /// `has(name, "lich")`, in lower case.
    HasText(String),
    /// `has(body, 0x18)`
    HasNumber(Number),
    /// `school == "evocation"`, in lower case, or with `false` its opposite.
    Equals(String, bool),
}

type Parsed<'a, T> = nom::IResult<&'a str, T, ()>;

fn symbol<'a>(text: &'static str) -> impl nom::Parser<&'a str, Output = &'a str, Error = ()> {
    delimited(multispace0, tag(text), multispace0)
}

/// Words joined by dots. The first may be a record's id, and so a number, but the whole may not.
fn path(input: &str) -> Parsed<'_, &str> {
    let word = take_while1(|letter: char| letter.is_alphanumeric() || letter == '_');
    let starts_with_letter = |word: &str| !word.starts_with(|first: char| first.is_ascii_digit());
    let words = recognize(separated_list1(char('.'), word));
    verify(words, |path: &str| path.split('.').any(starts_with_letter)).parse(input)
}

fn quoted(input: &str) -> Parsed<'_, String> {
    let (rest, quote) = one_of("\"'").parse(input)?;
    map(terminated(take_till(|letter| letter == quote), char(quote)), str::to_lowercase).parse(rest)
}

fn hexadecimal(input: &str) -> Parsed<'_, Number> {
    let digits = preceded(tag_no_case("0x"), hex_digit1);
    map_opt(digits, |digits| i64::from_str_radix(digits, 16).ok().map(Number::whole)).parse(input)
}

fn term(input: &str) -> Parsed<'_, Term<&str>> {
    let decimal =
        take_while1(|letter: char| letter.is_ascii_digit() || matches!(letter, '.' | '-'));
    let number = alt((hexadecimal, map_opt(decimal, |digits: &str| digits.parse().ok())));
    let sought = alt((map(quoted, Test::HasText), map(number, Test::HasNumber)));
    let has = delimited(
        (tag("has"), symbol("(")),
        (path, opt(preceded(symbol(","), sought))),
        symbol(")"),
    );
    let equality =
        alt((map(symbol("!="), |_| false), map(alt((symbol("=="), symbol("="))), |_| true)));
    alt((
        map(has, |(field, test)| Term::Field(field, test.unwrap_or(Test::IsSet))),
        map((path, equality, quoted), |(field, is, text)| {
            Term::Field(field, Test::Equals(text, is))
        }),
        map(terminated(path, not(symbol("("))), |field| Term::Field(field, Test::Number)),
        map(hexadecimal, Term::Constant),
    ))
    .parse(input)
}

impl Filter {
    pub(super) fn new(
        text: &str,
        known: &KnownFields<'_>,
        index: &Index<'_>,
    ) -> Result<Self, QueryError> {
        let formula = Formula::with_variables(text, |rest| Some(term(rest).ok()?.0))?;
        if formula.is_random() {
            return Err(QueryError::Random);
        }
        let bind = |variable| match term(variable) {
            Ok((_, Term::Constant(number))) => Ok(Term::Constant(number)),
            Ok((_, Term::Field(path, test))) => bind(path, test, known, index),
            Err(_) => bind(variable, Test::Number, known, index),
        };
        let terms = formula.variables().map(bind).collect::<Result<_, _>>()?;
        Ok(Self { formula, terms })
    }

    /// A record for which the formula divides by zero does not pass, since an unset divisor is 0.
    pub(super) fn admits(&self, candidate: &Selected<'_>) -> Result<bool, QueryError> {
        match self.formula.eval(&mut RecordScope { terms: &self.terms, view: &candidate.view }) {
            Ok(value) => Ok(value != Number::ZERO),
            Err(EvalError::DivisionByZero) => Ok(false),
            Err(error) => {
                Err(QueryError::Evaluation(format!("{}: {error}", candidate.record.address())))
            }
        }
    }
}

/// A path is a field of the record in hand, or else `id.field` of another of the same kind.
fn bind(
    path: &str,
    test: Test,
    known: &KnownFields<'_>,
    index: &Index<'_>,
) -> Result<Term<FieldPath>, QueryError> {
    let (field, other) = match (known.find(path), path.split_once('.')) {
        (Ok(field), _) => (field, None),
        (Err(_), Some((id, rest)))
            if known.find(id).is_err() && names_record(id, rest, known, index) =>
        {
            (known.find(rest)?, Some(index.find_position(known.kind, id)?))
        }
        (Err(unknown), _) => return Err(unknown),
    };
    let views = || known.records.iter().map(|record| &record.view);
    if matches!(test, Test::Number)
        && views().all(|view| field.number_in(view).is_none())
        && views().any(|view| !field.leaves_in(view).is_empty())
    {
        return Err(QueryError::NotANumber(field.to_string()));
    }
    Ok(match other {
        Some(position) => Term::Constant(test.apply(&field, &known.records[position].view)),
        None => Term::Field(field, test),
    })
}

/// Whether `id.rest` is meant as a record's field, so that a slip in it is explained as one.
fn names_record(id: &str, rest: &str, known: &KnownFields<'_>, index: &Index<'_>) -> bool {
    known.find(rest).is_ok() || index.find_position(known.kind, id).is_ok()
}

impl Test {
    fn apply(&self, field: &FieldPath, view: &Value) -> Number {
        let any = |test: &dyn Fn(&Value) -> bool| field.leaves_in(view).into_iter().any(test);
        let text_of = |leaf: &Value| match leaf {
            Value::Text(text) | Value::Id(_, text) | Value::Formula(text) => {
                text.as_str().to_lowercase()
            }
            other => other.to_string().trim_matches('"').to_lowercase(),
        };
        match self {
            Self::Number => field.number_in(view).unwrap_or(Number::ZERO),
            Self::IsSet => any(&|_| true).into(),
            Self::HasText(sought) => any(&|leaf| match leaf {
                Value::Id(..) => text_of(leaf) == *sought,
                _ => text_of(leaf).contains(sought),
            })
            .into(),
            Self::HasNumber(sought) => {
                any(&|leaf| leaf.span().is_some_and(|it| (it.low..=it.high).contains(sought)))
                    .into()
            }
            Self::Equals(sought, is) => (any(&|leaf| text_of(leaf) == *sought) == *is).into(),
        }
    }
}

struct RecordScope<'a> {
    terms: &'a [Term<FieldPath>],
    view: &'a Value,
}

impl Scope for RecordScope<'_> {
    fn variable(&mut self, slot: usize, _: &str) -> Result<Number, EvalError> {
        Ok(match &self.terms[slot] {
            Term::Constant(number) => *number,
            Term::Field(field, test) => test.apply(field, self.view),
        })
    }

    /// Never asked, as a filter that rolls is refused.
    fn between(&mut self, low: i64, _: i64) -> i64 {
        low
    }
}
