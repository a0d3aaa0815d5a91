//! Parsing statements.

use super::{Parser, is_type};
use crate::lpc::code::lexer::Kind;
use crate::lpc::code::syntax::{AssignmentKind, Expr, Loop, Name, Statement};
use crate::lpc::code::tokens::Token;

impl Parser<'_> {
    /// Parses up to a closing brace, which it leaves.
    pub(super) fn statements(&mut self) -> Vec<Statement> {
        let mut all = Vec::new();
        while self.peek(0).is_some_and(|token| !token.is("}")) {
            all.extend(self.statement());
        }
        all
    }

    /// The next statement. It is `None` only where the tokens or the block have ended.
    fn statement(&mut self) -> Option<Statement> {
        let (start, first) = (self.at, self.peek(0).filter(|token| !token.is("}"))?);
        Some(self.nested(Self::well_formed_statement).unwrap_or_else(|| {
            // Going on from where parsing failed keeps nested faults from costing quadratic time.
            let passed = &self.tokens[start..self.at];
            let count = |mark| passed.iter().filter(|token| token.is(mark)).count();
            self.skip_statement(count("{").saturating_sub(count("}")));
            let names = self.tokens[start..self.at].iter().filter_map(Token::name);
            let mut names: Vec<Name> = names.map(Into::into).collect();
            names.sort_unstable();
            names.dedup();
            self.calls.extend(names.iter().cloned());
            self.assigned.extend(names.iter().map(|name| (name.clone(), AssignmentKind::Update)));
            Statement::Unparsed(names, first.at)
        }))
    }

    /// Passes over the rest of a statement, in which `depth` braces are open.
    fn skip_statement(&mut self, mut depth: usize) {
        while let Some(token) = self.take_if(|token| depth > 0 || !token.is("}")) {
            depth = depth + usize::from(token.is("{")) - usize::from(token.is("}"));
            let ends = token.is(";") || (token.is("}") && !self.sees(0, ")"));
            if depth == 0 && ends && !self.sees(0, "else") {
                return;
            }
        }
    }

    fn well_formed_statement(&mut self) -> Option<Statement> {
        let first = self.peek(0)?;
        if first.is("{") {
            return self.block().map(Statement::Block);
        }
        let keyword = first.name().unwrap_or_default();
        self.at += 1;
        let statement = match keyword {
            "if" => return self.conditional(),
            "switch" => return Some(Statement::Switch(self.bracketed()?, self.block()?)),
            "for" => return self.for_loop(),
            "foreach" => return self.foreach(),
            "while" => {
                let (condition, body) = (Some(self.bracketed()?), self.statement()?);
                let repeated = Loop { tests_first: true, condition, step: None, body };
                return Some(Statement::Loop(Box::new(repeated)));
            }
            "case" => {
                let low = self.binary(1)?;
                let high = if self.eat("..") { Some(self.binary(1)?) } else { None };
                return self.expect(":").map(|()| Statement::Case(low, high));
            }
            "default" => return self.expect(":").map(|()| Statement::Default),
            "try" if self.sees(0, "{") => return self.try_catch(),
            "do" => {
                let body = self.statement()?;
                self.expect("while")?;
                let condition = Some(self.bracketed()?);
                Statement::Loop(Box::new(Loop { tests_first: false, condition, step: None, body }))
            }
            "return" => Statement::Return(self.expression_before(";")?),
            "break" => Statement::Break,
            "continue" => Statement::Continue,
            _ => {
                self.at -= 1;
                self.simple_statement()?
            }
        };
        self.expect(";").map(|()| statement)
    }

    /// A declaration, an expression or nothing, without its `;`.
    fn simple_statement(&mut self) -> Option<Statement> {
        let is_declared = |next: &Token| next.kind == Kind::Name || next.is("*");
        if self.peek(0).is_some_and(is_type) && self.peek(1).is_some_and(is_declared) {
            let variables = self.variables()?;
            self.locals.extend(variables.iter().map(|(name, _)| name.clone()));
            return Some(Statement::Declare(variables));
        }
        let expression = self.expression_before(";")?;
        Some(expression.map_or(Statement::Block(Vec::new()), Statement::Expression))
    }

    /// An expression that may be left out, as it is when `end` comes next.
    fn expression_before(&mut self, end: &str) -> Option<Option<Expr>> {
        if self.sees(0, end) { Some(None) } else { self.expression().map(Some) }
    }

    fn block(&mut self) -> Option<Vec<Statement>> {
        self.expect("{")?;
        let statements = self.statements();
        self.expect("}").map(|()| statements)
    }

    fn bracketed(&mut self) -> Option<Expr> {
        self.expect("(")?;
        let expression = self.expression()?;
        self.expect(")").map(|()| expression)
    }

    fn conditional(&mut self) -> Option<Statement> {
        let mut arms = Vec::new();
        loop {
            arms.push((self.bracketed()?, self.statement()?));
            if !self.eat("else") {
                return Some(Statement::If(arms, None));
            }
            if !self.eat("if") {
                return Some(Statement::If(arms, Some(Box::new(self.statement()?))));
            }
        }
    }

    fn for_loop(&mut self) -> Option<Statement> {
        self.expect("(")?;
        let first = self.simple_statement()?;
        self.expect(";")?;
        let condition = self.expression_before(";")?;
        self.expect(";")?;
        let step = self.expression_before(")")?;
        self.expect(")")?;
        let repeated = Loop { tests_first: true, condition, step, body: self.statement()? };
        Some(Statement::Block(vec![first, Statement::Loop(Box::new(repeated))]))
    }

    fn foreach(&mut self) -> Option<Statement> {
        self.expect("(")?;
        let mut names = Vec::new();
        while let Some(token) = self.take_if(|token| !token.is(":") && !token.is("in")) {
            if token.kind == Kind::Name && !is_type(token) {
                names.push(token.text.clone());
            } else if token.is(")") {
                return None;
            }
        }
        self.take_if(|_| true)?;
        self.locals.extend(names.iter().cloned());
        let collection = self.expression()?;
        self.expect(")")?;
        Some(Statement::Foreach(names, collection, Box::new(self.statement()?)))
    }

    /// The handler runs only after a runtime error, which no working spell has.
    fn try_catch(&mut self) -> Option<Statement> {
        let tried = self.block()?;
        self.expect("catch")?;
        self.skip_group();
        self.statement().map(|_| Statement::Block(tried))
    }
}
