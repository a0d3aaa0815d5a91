//! Parsing expressions.

use super::{Parser, is_type};
use crate::lpc::code::lexer::Kind;
use crate::lpc::code::limits::MOST_NESTING;
use crate::lpc::code::syntax::{AssignmentKind, Call, Expr, Name, Operator};
use crate::lpc::code::tokens::Token;
use crate::lpc::code::{library, value};

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Option<Expr> {
        let (first, mut rest) = (self.assignment()?, Vec::new());
        while self.eat(",") {
            rest.push((Operator::Comma, self.assignment()?));
        }
        Some(chain(first, rest))
    }

    /// An expression without commas.
    pub(super) fn assignment(&mut self) -> Option<Expr> {
        self.nested(|parser| {
            let left = parser.binary(1)?;
            if parser.eat("?") {
                if parser.eat(":") {
                    return Some(chain(left, vec![(Operator::Or, parser.assignment()?)]));
                }
                let yes = parser.expression()?;
                parser.expect(":")?;
                return Some(Expr::Conditional(Box::new([left, yes, parser.assignment()?])));
            }
            let is_assignment =
                |token: &Token| token.kind == Kind::Mark && token.text.ends_with('=');
            let Some(mark) = parser.take_if(is_assignment) else { return Some(left) };
            let operator = Operator::of(mark.text.trim_end_matches('=')).map(|(it, _)| it);
            let value = parser.assignment()?;
            Some(parser.assign(left, operator, value))
        })
    }

    fn assign(&mut self, target: Expr, operator: Option<Operator>, value: Expr) -> Expr {
        let kind = match (&target, operator, &value) {
            (Expr::Name(_), None, Expr::Call(call)) if call.name == "this_player" => {
                AssignmentKind::ThisPlayer
            }
            (Expr::Name(_), None, _) => AssignmentKind::Plain,
            _ => AssignmentKind::Update,
        };
        self.assigned.extend(target.variable().map(|name| (name.clone(), kind)));
        Expr::Assign(Box::new(target), operator, Box::new(value))
    }

    /// Operands joined by operators that bind at least as tightly as `least`.
    pub(super) fn binary(&mut self, least: u8) -> Option<Expr> {
        let (first, mut rest) = (self.unary()?, Vec::new());
        while let Some(mark) = self.peek(0).filter(|token| token.kind == Kind::Mark)
            && let Some((operator, binding)) = Operator::of(&mark.text)
            && binding >= least
        {
            self.at += 1;
            rest.push((operator, self.nested(|parser| parser.binary(binding + 1))?));
        }
        Some(chain(first, rest))
    }

    fn unary(&mut self) -> Option<Expr> {
        while self.sees(0, "(") && self.peek(1).is_some_and(is_type) {
            let length = 2 + usize::from(self.sees(2, "*"));
            if !self.sees(length, ")") {
                break;
            }
            self.at += length + 1;
        }
        let is_prefix = |token: &Token| {
            token.kind == Kind::Mark
                && matches!(token.text.as_str(), "-" | "+" | "!" | "~" | "++" | "--")
        };
        let Some(mark) = self.take_if(is_prefix) else { return self.nested(Self::postfix) };
        let operand = self.nested(Self::unary)?;
        Some(match mark.text.as_str() {
            "-" => Expr::Negate(Box::new(operand)),
            "!" => Expr::Not(Box::new(operand)),
            "~" => Expr::Opaque(vec![operand]),
            "+" => operand,
            _ => self.assign(operand, Some(Operator::Add), Expr::Int(step_of(mark))),
        })
    }

    fn postfix(&mut self) -> Option<Expr> {
        let mut whole = self.primary()?;
        let is_suffix = |token: &Token| {
            token.kind == Kind::Mark
                && matches!(token.text.as_str(), "[" | "->" | "(" | "++" | "--")
        };
        while let Some(mark) = self.take_if(is_suffix) {
            self.depth += 1;
            whole = match mark.text.as_str() {
                _ if self.depth > MOST_NESTING => return None,
                "[" => self.index(whole)?,
                "->" => {
                    let name = self.take_if(|it| matches!(it.kind, Kind::Name | Kind::Text))?;
                    Expr::CallOther(Box::new(whole), Box::new(self.call(name, None)?))
                }
                "(" => Expr::Opaque(self.list(")")?),
                _ => {
                    let step = step_of(mark);
                    let new = self.assign(whole, Some(Operator::Add), Expr::Int(step));
                    chain(new, vec![(Operator::Subtract, Expr::Int(step))])
                }
            };
        }
        Some(whole)
    }

    fn index(&mut self, whole: Expr) -> Option<Expr> {
        let first = if self.sees(0, "..") { Expr::Int(0) } else { self.expression()? };
        if self.eat("]") {
            return Some(Expr::Index(Box::new(whole), Box::new(first)));
        }
        self.expect("..")?;
        let ends = self.list("]")?;
        Some(Expr::Opaque([whole, first].into_iter().chain(ends).collect()))
    }

    fn primary(&mut self) -> Option<Expr> {
        let token = self.take_if(|token| !token.is(";") && !token.is("}") && !token.is("{"))?;
        match (token.kind, token.text.as_str()) {
            (Kind::Number, digits) => Some(number(digits).unwrap_or(Expr::Opaque(Vec::new()))),
            (Kind::Character, letter) => {
                Some(Expr::Int(letter.bytes().next().unwrap_or_default().into()))
            }
            (Kind::Name | Kind::Text, _) if self.eat("::") => self.parent_call(token.text.clone()),
            (Kind::Text, _) => {
                let mut text = token.text.clone();
                while let Some(more) = self.take_if(|token| token.kind == Kind::Text) {
                    text.push_str(&more.text);
                }
                let is_kept = text.len() <= value::LARGEST;
                Some(if is_kept { Expr::Text(text) } else { Expr::Opaque(Vec::new()) })
            }
            (Kind::Name, _) if self.sees(0, "(") => {
                Some(Expr::Call(self.call(token, None)?.into()))
            }
            (Kind::Name, _) => Some(Expr::Name(token.text.clone())),
            (_, "::") => self.parent_call(Name::default()),
            (_, "&") => self.closure(),
            (_, "(") => {
                let inner = if self.eat("{") {
                    Expr::Array(self.list("}")?)
                } else if self.eat("[") {
                    self.mapping()?
                } else {
                    self.expression()?
                };
                self.expect(")").map(|()| inner)
            }
            _ => None,
        }
    }

    fn parent_call(&mut self, parent: Name) -> Option<Expr> {
        let name = self.name()?;
        Some(Expr::Call(Box::new(self.call(name, Some(parent))?)))
    }

    fn call(&mut self, name: &Token, parent: Option<Name>) -> Option<Call> {
        self.expect("(")?;
        let arguments = self.list(")")?;
        let outputs = library::outputs_of(&name.text, &arguments).iter().filter_map(Expr::variable);
        self.assigned.extend(outputs.map(|name| (name.clone(), AssignmentKind::Update)));
        self.calls.push(name.text.clone());
        Some(Call { name: name.text.clone(), parent, arguments, at: name.at })
    }

    /// Expressions between commas, up to and with `end`. A last comma is allowed.
    fn list(&mut self, end: &str) -> Option<Vec<Expr>> {
        let mut items = Vec::new();
        while !self.eat(end) {
            items.push(self.assignment()?);
            (self.eat(",") || self.sees(0, end)).then_some(())?;
        }
        Some(items)
    }

    fn mapping(&mut self) -> Option<Expr> {
        let mut pairs = Vec::new();
        while !self.eat("]") {
            let key = self.assignment()?;
            self.expect(":")?;
            pairs.push((key, self.assignment()?));
            (self.eat(",") || self.sees(0, "]")).then_some(())?;
        }
        Some(Expr::Mapping(pairs))
    }

    /// What follows `&`. Only a function of this object is followed; `&operator(+)(…)` and
    /// `&object->function(…)` are opaque.
    fn closure(&mut self) -> Option<Expr> {
        let is_own = self.sees(1, "(") && !self.sees(0, "operator");
        let is_path = |token: &Token| token.kind != Kind::Mark || token.is("->") || token.is("::");
        let Some(name) = self.take_if(|token| is_own && token.kind == Kind::Name) else {
            while self.sees(0, "(") || self.peek(0).is_some_and(is_path) {
                self.skip_group();
            }
            return Some(Expr::Opaque(Vec::new()));
        };
        if self.sees(1, ")") && self.sees(2, "->") {
            self.at += 3;
            return self.nested(Self::closure).map(|_| Expr::Opaque(Vec::new()));
        }
        self.expect("(")?;
        let mut arguments = Vec::new();
        while !self.eat(")") {
            arguments.push(if self.sees(0, ",") { None } else { Some(self.assignment()?) });
            (self.eat(",") || self.sees(0, ")")).then_some(())?;
        }
        Some(Expr::Closure(name.text.clone(), arguments))
    }
}

fn chain(first: Expr, rest: Vec<(Operator, Expr)>) -> Expr {
    if rest.is_empty() { first } else { Expr::Chain(Box::new(first), rest) }
}

fn step_of(mark: &Token) -> i64 {
    if mark.is("++") { 1 } else { -1 }
}

fn number(digits: &str) -> Option<Expr> {
    match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => i64::from_str_radix(&digits[2..], 16).ok().map(Expr::Int),
        _ if digits.contains('.') => digits.parse().ok().map(Expr::Float),
        _ => digits.parse().ok().map(Expr::Int),
    }
}
