//! From tokens to a syntax tree. A fault costs one statement or declaration, never the file.

mod expressions;
mod statements;

use super::constant;
use super::lexer::Kind;
use super::limits::MOST_NESTING;
use super::syntax::{Assignment, AssignmentKind, Declarations, Expr, Function, Inherit, Name};
use super::tokens::Token;
use super::value::Value;

const TYPES: [&str; 9] =
    ["int", "string", "object", "mixed", "mapping", "float", "function", "void", "status"];
/// The most tokens in the declarations between an old-style function's `)` and its `{`.
const LONGEST_PARAMETER_DECLARATIONS: usize = 64;

/// Each method gives `None` for code that it cannot parse.
#[derive(Default)]
struct Parser<'t> {
    tokens: &'t [Token],
    at: usize,
    depth: usize,
    /// What the code parsed so far calls, declares and assigns.
    calls: Vec<Name>,
    locals: Vec<Name>,
    assigned: Vec<(Name, AssignmentKind)>,
}

/// The expression with which the tokens begin.
pub(super) fn leading_expression(tokens: &[Token]) -> Option<Expr> {
    Parser::new(tokens).assignment()
}

/// Parses a preprocessed file. Without `with_code`, only its `inherit`s are kept.
pub(super) fn declarations(tokens: &[Token], with_code: bool) -> Declarations {
    let (mut parser, mut found) = (Parser::new(tokens), Declarations::default());
    while parser.at < tokens.len() {
        let start = parser.at;
        parser.declaration(&mut found, with_code);
        if parser.at == start {
            parser.skip_group();
        }
    }
    found
}

fn is_type(token: &Token) -> bool {
    token.name().is_some_and(|name| TYPES.contains(&name))
}

impl<'t> Parser<'t> {
    fn new(tokens: &'t [Token]) -> Self {
        Self { tokens, ..Self::default() }
    }

    fn peek(&self, ahead: usize) -> Option<&'t Token> {
        self.tokens.get(self.at + ahead)
    }

    fn sees(&self, ahead: usize, text: &str) -> bool {
        self.peek(ahead).is_some_and(|token| token.is(text))
    }

    fn take_if(&mut self, is_wanted: impl FnOnce(&Token) -> bool) -> Option<&'t Token> {
        let token = self.peek(0).filter(|token| is_wanted(token))?;
        self.at += 1;
        Some(token)
    }

    fn eat(&mut self, text: &str) -> bool {
        self.take_if(|token| token.is(text)).is_some()
    }

    fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    fn name(&mut self) -> Option<&'t Token> {
        self.take_if(|token| token.kind == Kind::Name)
    }

    /// Parses one level further in, unless that is too deep.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let depth = self.depth;
        self.depth += 1;
        let parsed = if depth < MOST_NESTING { parse(self) } else { None };
        self.depth = depth;
        parsed
    }

    /// Passes over one token, or a whole bracketed group, and gives what is inside the brackets.
    fn skip_group(&mut self) -> &'t [Token] {
        let Some(first) = self.take_if(|_| true) else { return &[] };
        let pairs = [("(", ")"), ("{", "}")];
        let Some((open, close)) = pairs.into_iter().find(|(open, _)| first.is(open)) else {
            return &[];
        };
        let (start, mut depth) = (self.at, 1_usize);
        // No `;` stands in round brackets here, so one that is never closed ends there.
        while let Some(token) = self.take_if(|token| open == "{" || !token.is(";")) {
            depth = depth + usize::from(token.is(open)) - usize::from(token.is(close));
            if depth == 0 {
                return &self.tokens[start..self.at - 1];
            }
        }
        &self.tokens[start..self.at]
    }

    /// Takes a run of names and stars, such as `private string *names`.
    fn words(&mut self) -> &'t [Token] {
        let start = self.at;
        let is_word = |it: &Token| (it.kind == Kind::Name || it.is("*")) && !it.is("inherit");
        while self.take_if(is_word).is_some() {}
        &self.tokens[start..self.at]
    }

    fn declaration(&mut self, found: &mut Declarations, with_code: bool) {
        let words = self.words();
        if self.eat("inherit") {
            return found.inherits.push(self.inherit());
        }
        let Some(name) = words.last().filter(|word| word.kind == Kind::Name) else { return };
        if self.sees(0, "(") {
            let parameters = self.skip_group();
            self.skip_parameter_declarations();
            if self.sees(0, "{") {
                let body = self.skip_group();
                let is_private = words.iter().any(|word| word.is("private"));
                if with_code {
                    add_function(found, name, is_private, parameters, body);
                }
            }
        } else if with_code {
            let start = self.at;
            self.at -= 1;
            match self.variables() {
                Some(variables) => found.globals.extend(variables),
                None => {
                    self.at = self.at.max(start);
                    found.globals.insert(name.text.clone(), None);
                }
            }
        }
    }

    fn inherit(&mut self) -> Inherit {
        let start = self.at;
        while self.take_if(|token| !token.is(";") && !token.is("inherit")).is_some() {}
        let (code, label) = match &self.tokens[start..self.at] {
            [code @ .., label]
                if label.kind == Kind::Name
                    && code.last().is_some_and(|last| last.kind == Kind::Text || last.is(")")) =>
            {
                (code, Some(label.text.clone()))
            }
            code => (code, None),
        };
        let mut parser = Parser::new(code);
        let path = parser.assignment().filter(|_| parser.at == code.len());
        let path = match path.map(|path| constant::evaluate(&path)) {
            Some(Value::Text(path)) => Ok(path),
            _ => Err(as_written(code)),
        };
        Inherit { path, label }
    }

    /// Passes over the `int a;` of `f(a) int a; { … }`.
    fn skip_parameter_declarations(&mut self) {
        let rest = self.tokens[self.at..].iter().take(LONGEST_PARAMETER_DECLARATIONS);
        let is_part = |it: &&Token| it.kind == Kind::Name || it.is("*") || it.is(",") || it.is(";");
        let length = rest.take_while(is_part).count();
        if self.peek(0).is_some_and(is_type) && self.sees(length, "{") {
            self.at += length;
        }
    }

    /// Parses `a, *b = 1`, which follows a type.
    fn variables(&mut self) -> Option<Vec<(Name, Option<Expr>)>> {
        let mut variables = Vec::new();
        loop {
            let name = self.words().last()?.text.clone();
            let value = if self.eat("=") { Some(self.assignment()?) } else { None };
            variables.push((name, value));
            if !self.eat(",") {
                return Some(variables);
            }
        }
    }
}

fn add_function(
    found: &mut Declarations,
    name: &Token,
    is_private: bool,
    parameters: &[Token],
    body: &[Token],
) {
    let parameters = Parser::new(parameters).variables().unwrap_or_default();
    let mut parser = Parser::new(body);
    let mut body = Vec::new();
    while parser.at < parser.tokens.len() {
        body.extend(parser.statements());
        parser.eat("}");
    }
    let Parser { mut calls, mut locals, assigned, .. } = parser;
    calls.sort_unstable();
    calls.dedup();
    locals.extend(parameters.iter().map(|(name, _)| name.clone()));
    locals.sort_unstable();
    for (variable, kind) in assigned {
        if locals.binary_search(&variable).is_err() {
            let assignment = Assignment { function: name.text.clone(), kind };
            found.assignments.entry(variable).or_default().push(assignment);
        }
    }
    let function =
        Function { name: name.text.clone(), at: name.at, is_private, parameters, body, calls };
    found.functions.insert(name.text.clone(), function);
}

/// The start of some code, for a message.
fn as_written(code: &[Token]) -> String {
    const MOST_SHOWN: usize = 12;
    let word = |token: &Token| match token.kind {
        Kind::Text => format!("{:?}", token.text),
        _ => token.text.to_string(),
    };
    code.iter().take(MOST_SHOWN).map(word).collect::<Vec<_>>().join(" ")
}
