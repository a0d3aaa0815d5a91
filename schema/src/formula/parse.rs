//! Text to expression tree.

use indexmap::IndexSet;
use nom::Parser as _;
use nom::bytes::complete::{is_not, take_while};
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{not, opt, recognize};
use nom::multi::many0_count;
use nom::sequence::delimited;

use super::{Expr, Function, Lookup, Operator, Parsed};
use crate::{Number, Variable, did_you_mean};

/// The most that `--max-nesting` can allow: deeper input would exhaust the stack.
const DEEPEST: usize = 128;

/// Operators from the loosest to the tightest, longer spellings first.
const LEVELS: [&[(&str, Operator)]; 5] = [
    &[("or", Operator::Or)],
    &[("and", Operator::And)],
    &[
        ("<=", Operator::AtMost),
        (">=", Operator::AtLeast),
        ("==", Operator::Equal),
        ("!=", Operator::Unequal),
        ("<", Operator::Less),
        (">", Operator::Greater),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract), ("−", Operator::Subtract)],
    &[("*", Operator::Multiply), ("×", Operator::Multiply), ("/", Operator::Divide)],
];
const COMPARISONS: usize = 2;

/// Name, function, and the least and most arguments.
const FUNCTIONS: [(&str, Function, usize, usize); 12] = [
    ("floor", Function::Floor, 1, 1),
    ("trunc", Function::Trunc, 1, 1),
    ("ceil", Function::Ceil, 1, 1),
    ("round", Function::Round, 1, 1),
    ("abs", Function::Abs, 1, 1),
    ("sqrt", Function::Sqrt, 1, 1),
    ("min", Function::Min, 2, usize::MAX),
    ("max", Function::Max, 2, usize::MAX),
    ("clamp", Function::Clamp, 3, 3),
    ("if", Function::If, 3, 3),
    ("chance", Function::Chance, 1, 1),
    ("real", Function::Real, 2, 2),
];

/// Why text is not a formula.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad formula: {problem} at character {column}")]
pub struct ParseFormulaError {
    problem: String,
    column: usize,
}

type Outcome<T> = Result<T, ParseFormulaError>;

/// Takes a variable from the start of some text, and gives the rest.
pub(super) type VariableSyntax = fn(&str) -> Option<&str>;

pub(super) fn parse(text: &str, own_variables: Option<VariableSyntax>) -> Outcome<Parsed> {
    let text = text.trim();
    let mut parser = Parser { text, rest: text, own_variables, ..Parser::default() };
    let root = parser.level(0)?;
    if !parser.rest.trim_start().is_empty() {
        return parser.fail("expected an operator or the end");
    }
    let Parser { variables, lookups, nesting, most_dice, random, .. } = parser;
    let meanings = variables.iter().copied().map(Variable::named).collect();
    let variables = variables.into_iter().map(Box::from).collect();
    let (serial, text) = (super::next_serial(), text.into());
    Ok(Parsed { serial, text, root, variables, meanings, lookups, nesting, most_dice, random })
}

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    depth: usize,
    nesting: usize,
    own_variables: Option<VariableSyntax>,
    variables: IndexSet<&'a str>,
    lookups: Vec<Lookup>,
    most_dice: u64,
    random: bool,
}

fn in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn word(input: &str) -> nom::IResult<&str, &str, ()> {
    recognize((satisfy(|letter| letter.is_alphabetic() || letter == '_'), take_while(in_word)))
        .parse(input)
}

impl<'a> Parser<'a> {
    fn fail<T>(&self, problem: impl Into<String>) -> Outcome<T> {
        let read = &self.text[..self.text.len() - self.rest.trim_start().len()];
        Err(ParseFormulaError { problem: problem.into(), column: read.chars().count() + 1 })
    }

    /// Takes a token that starts exactly here.
    fn touching<T>(
        &mut self,
        mut token: impl nom::Parser<&'a str, Output = T, Error = ()>,
    ) -> Option<T> {
        let (rest, value) = token.parse(self.rest).ok()?;
        self.rest = rest;
        Some(value)
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let whole_word = |rest: &&str| !(symbol.ends_with(in_word) && rest.starts_with(in_word));
        let rest = self.rest.trim_start().strip_prefix(symbol).filter(whole_word);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn expect(&mut self, symbol: &str) -> Outcome<()> {
        if self.eat(symbol) { Ok(()) } else { self.fail(format!("expected `{symbol}`")) }
    }

    fn nested(&mut self, inner: impl FnOnce(&mut Self) -> Outcome<Expr>) -> Outcome<Expr> {
        self.depth += 1;
        self.nesting = self.nesting.max(self.depth);
        if self.depth > DEEPEST {
            return self.fail(format!(
                "nesting is past the {DEEPEST} levels that --max-nesting can allow"
            ));
        }
        let expr = inner(self);
        self.depth -= 1;
        expr
    }

    fn level(&mut self, level: usize) -> Outcome<Expr> {
        let Some(operators) = LEVELS.get(level) else { return self.between() };
        if level == COMPARISONS && self.eat("not") {
            return Ok(Expr::Not(self.nested(|parser| parser.level(level))?.into()));
        }
        let first = self.level(level + 1)?;
        let mut others = Vec::new();
        while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            if level == COMPARISONS && !others.is_empty() {
                return self.fail("comparisons do not chain; join them with `and`");
            }
            others.push((operator, self.level(level + 1)?));
        }
        Ok(if others.is_empty() { first } else { Expr::Chain(first.into(), others) })
    }

    fn between(&mut self) -> Outcome<Expr> {
        let low = self.signed()?;
        if !self.eat("..") {
            return Ok(low);
        }
        self.random = true;
        Ok(Expr::Between([low, self.signed()?].into()))
    }

    fn signed(&mut self) -> Outcome<Expr> {
        if !(self.eat("-") || self.eat("−")) {
            self.eat("+");
            return self.dice();
        }
        Ok(match self.dice()? {
            Expr::Constant(value) => Expr::Constant(-value),
            other => Expr::Negate(other.into()),
        })
    }

    fn dice(&mut self) -> Outcome<Expr> {
        self.rest = self.rest.trim_start();
        let at_die =
            |rest: &str| (one_of::<_, _, ()>("dD"), one_of("0123456789%(")).parse(rest).is_ok();
        let count = if at_die(self.rest) { Expr::Constant(Number::ONE) } else { self.atom()? };
        if !at_die(self.rest) {
            return Ok(count);
        }
        self.rest = &self.rest[1..];
        let sides = if self.eat("%") { Expr::Constant(100.into()) } else { self.atom()? };
        let keep = self.touching((char('k'), nom::character::complete::u32)).map(|(_, keep)| keep);
        if let Expr::Constant(count) = count {
            self.most_dice = self.most_dice.max(count.floor().unsigned_abs());
        }
        self.random = true;
        Ok(Expr::Dice { count_and_sides: [count, sides].into(), keep })
    }

    fn atom(&mut self) -> Outcome<Expr> {
        if self.eat("(") {
            let inner = self.nested(|parser| parser.level(0))?;
            return self.expect(")").map(|()| inner);
        }
        let start = self.rest;
        if let Some(rest) = self.own_variables.and_then(|take| take(start)) {
            self.rest = rest;
            let name = &start[..start.len() - rest.len()];
            return Ok(Expr::Variable(self.variables.insert_full(name).0));
        }
        if let Some(digits) = self.touching(recognize((digit1, opt((char('.'), digit1))))) {
            return digits.parse().map(Expr::Constant).or_else(|_| {
                self.rest = start;
                self.fail("the number is too long")
            });
        }
        let path = recognize((word, many0_count((char('.'), not(char('.')), word))));
        match self.touching(path) {
            None => self.fail("expected a number, a name or `(`"),
            Some(name) if self.eat("(") => self.nested(|parser| parser.call(name)),
            Some(name) => Ok(Expr::Variable(self.variables.insert_full(name).0)),
        }
    }

    fn call(&mut self, name: &str) -> Outcome<Expr> {
        if name == "lookup" {
            return self.lookup();
        }
        let Some(&(_, function, least, most)) = FUNCTIONS.iter().find(|known| known.0 == name)
        else {
            let hint = did_you_mean(name, FUNCTIONS.iter().map(|known| known.0).chain(["lookup"]));
            let hint = hint.map(|hint| format!(" ({hint})")).unwrap_or_default();
            return self.fail(format!("there is no function `{name}`{hint}"));
        };
        let mut arguments = vec![self.level(0)?];
        while self.eat(",") {
            arguments.push(self.level(0)?);
        }
        if !(least..=most).contains(&arguments.len()) {
            let more = if most > least { " or more" } else { "" };
            return self.fail(format!("`{name}` takes {least}{more} argument(s)"));
        }
        self.random |= matches!(function, Function::Chance | Function::Real);
        self.expect(")").map(|()| Expr::Call(function, arguments))
    }

    fn lookup(&mut self) -> Outcome<Expr> {
        let table = self.quoted()?;
        self.expect(",")?;
        let key = self.level(0)?;
        let column = if self.eat(",") { Some(self.quoted()?) } else { None };
        self.expect(")")?;
        self.lookups.push(Lookup { table, column });
        Ok(Expr::Lookup(self.lookups.len() - 1, key.into()))
    }

    fn quoted(&mut self) -> Outcome<Box<str>> {
        self.rest = self.rest.trim_start();
        let single = delimited(char('\''), is_not("'"), char('\''));
        let double = delimited(char('"'), is_not("\""), char('"'));
        match self.touching(single.or(double)) {
            Some(name) => Ok(name.into()),
            None => self.fail("expected a name in quotes"),
        }
    }
}
