//! The preprocessor: includes, conditionals and macros, applied to one file in order.

use compact_str::{CompactString, format_compact};
use foldhash::HashMap;

use super::lexer::Kind;
use super::limits::{Limit, MOST_INCLUDE_DEPTH, MOST_NESTING, MOST_TOKENS};
use super::sources::Sources;
use super::tokens::{Condition, Item, Macro, Position, Token};
use super::value::Value;
use super::{constant, library, parser};
use crate::lpc::tree::FileId;

/// A file with its headers pasted in and its macros expanded.
#[derive(Default)]
pub(super) struct Expanded {
    pub(super) tokens: Vec<Token>,
    /// Every file that it includes, directly or not.
    pub(super) includes: Vec<FileId>,
    /// The `.c` files that it includes and that the input lacks.
    pub(super) missing_code: Vec<String>,
    /// The limit that cut it short.
    pub(super) limit: Option<Limit>,
}

struct Preprocessor<'a> {
    sources: &'a Sources<'a>,
    macros: HashMap<&'a str, &'a Macro>,
    /// The files being included, outermost first.
    open_files: Vec<FileId>,
    /// The macros being expanded, which do not expand again inside themselves.
    open_macros: Vec<&'a str>,
    work: usize,
    expanded: Expanded,
}

/// The state of one `#if`.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    /// No branch has been taken yet.
    Sought,
    /// A branch has been taken, or the whole `#if` is in skipped code.
    Done,
}

/// The tokens still to be expanded: what macros produced, then the rest of the code.
struct Input<'t> {
    /// In reverse order. `None` marks the end of a macro's body.
    produced: Vec<Option<Token>>,
    rest: std::slice::Iter<'t, Token>,
}

pub(super) fn preprocess<'a>(
    sources: &'a Sources<'a>,
    file: FileId,
    items: &'a [Item],
) -> Expanded {
    let mut preprocessor = Preprocessor {
        sources,
        macros: HashMap::default(),
        open_files: Vec::new(),
        open_macros: Vec::new(),
        work: 0,
        expanded: Expanded::default(),
    };
    let limit = preprocessor.file(file, items).err();
    let mut expanded = preprocessor.expanded;
    expanded.includes.sort_unstable();
    expanded.includes.dedup();
    Expanded { limit, ..expanded }
}

impl<'a> Preprocessor<'a> {
    fn spend(&mut self, work: usize) -> Result<(), Limit> {
        self.work += work;
        if self.work > MOST_TOKENS { Err(Limit::Tokens) } else { Ok(()) }
    }

    fn file(&mut self, file: FileId, items: &'a [Item]) -> Result<(), Limit> {
        self.spend(items.len())?;
        self.open_files.push(file);
        let mut branches: Vec<Branch> = Vec::new();
        for item in items {
            let is_active = branches.last().is_none_or(|branch| *branch == Branch::Taken);
            match item {
                Item::If(condition) if is_active => branches.push(self.branch(condition)?),
                Item::If(_) => branches.push(Branch::Done),
                Item::ElseIf(_) | Item::Else => {
                    let Some(last) = branches.last_mut() else { continue };
                    *last = match (*last, item) {
                        (Branch::Sought, Item::ElseIf(condition)) => self.branch(condition)?,
                        (Branch::Sought, _) => Branch::Taken,
                        _ => Branch::Done,
                    };
                }
                Item::EndIf => drop(branches.pop()),
                _ if !is_active => {}
                // A skill keeps its name, whatever number the mudlib's header gives it.
                Item::Define(definition) if library::is_skill(&definition.name) => {}
                Item::Define(definition) => drop(self.macros.insert(&definition.name, definition)),
                Item::Undefine(name) => drop(self.macros.remove(name.as_str())),
                Item::Include(tokens) => self.include(tokens, file)?,
                Item::Code(code) => {
                    let mut tokens = std::mem::take(&mut self.expanded.tokens);
                    tokens.reserve(code.len());
                    let outcome = self.expand(code, &mut tokens, 0);
                    self.expanded.tokens = tokens;
                    outcome?;
                }
            }
        }
        self.open_files.pop();
        Ok(())
    }

    /// A header that is missing only leaves its macros unknown. One in a cycle is entered once.
    fn include(&mut self, written: &[Token], from: FileId) -> Result<(), Limit> {
        let tokens = match written.first() {
            Some(first) if first.kind == Kind::Name => &self.expanded_copy(written, 0)?,
            _ => written,
        };
        let path: CompactString = match tokens {
            [open, rest @ ..] if open.is("<") => {
                rest.iter().take_while(|it| !it.is(">")).map(|it| it.text.as_str()).collect()
            }
            _ => match constant_of(tokens) {
                Value::Text(path) => path,
                _ => return Ok(()),
            },
        };
        let header = self.sources.header(&path, from);
        if header.is_none() && path.ends_with(".c") {
            self.expanded.missing_code.push(path.into());
        }
        let Some(header) = header.filter(|it| !self.open_files.contains(it)) else { return Ok(()) };
        if self.open_files.len() > MOST_INCLUDE_DEPTH {
            return Err(Limit::IncludeDepth);
        }
        self.expanded.includes.push(header);
        self.file(header, self.sources.items(header))
    }

    fn branch(&mut self, condition: &Condition) -> Result<Branch, Limit> {
        let holds = match condition {
            Condition::Defined(name) => self.macros.contains_key(name.as_str()),
            Condition::Undefined(name) => !self.macros.contains_key(name.as_str()),
            Condition::Holds(tokens) => {
                let mut tokens = self.expanded_copy(&self.with_defined_answered(tokens), 0)?;
                for unknown in tokens.iter_mut().filter(|token| token.kind == Kind::Name) {
                    *unknown = flag(false, unknown.at);
                }
                constant_of(&tokens).truth() == Some(true)
            }
        };
        Ok(if holds { Branch::Taken } else { Branch::Sought })
    }

    /// Replaces the name after each `defined` with 1 or 0, and drops the word itself.
    fn with_defined_answered(&self, tokens: &[Token]) -> Vec<Token> {
        let mut is_asked = false;
        let answer = |token: &Token| match token.name() {
            Some("defined") => {
                is_asked = true;
                None
            }
            Some(name) if std::mem::take(&mut is_asked) => {
                Some(flag(self.macros.contains_key(name), token.at))
            }
            _ => Some(token.clone()),
        };
        tokens.iter().filter_map(answer).collect()
    }

    fn expanded_copy(&mut self, tokens: &[Token], depth: usize) -> Result<Vec<Token>, Limit> {
        let mut copy = Vec::new();
        self.expand(tokens, &mut copy, depth).map(|()| copy)
    }

    fn expand(&mut self, code: &[Token], out: &mut Vec<Token>, depth: usize) -> Result<(), Limit> {
        self.spend(code.len())?;
        let mut input = Input { produced: Vec::new(), rest: code.iter() };
        while let Some(token) = self.next(&mut input) {
            let found = token.name().and_then(|name| self.macros.get(name)).copied();
            let found = found.filter(|it| !self.open_macros.contains(&it.name.as_str()));
            let Some(definition) = found.filter(|it| it.parameters.is_none() || input.opens())
            else {
                out.push(token);
                continue;
            };
            if depth + self.open_macros.len() > MOST_NESTING {
                return Err(Limit::Nesting);
            }
            let arguments = match definition.parameters {
                Some(_) => self.arguments(&mut input),
                None => Vec::new(),
            };
            let body = self.substitute(definition, &arguments, token.at, depth)?;
            self.open_macros.push(&definition.name);
            input.produced.push(None);
            input.produced.extend(body.into_iter().rev().map(Some));
        }
        Ok(())
    }

    fn next(&mut self, input: &mut Input<'_>) -> Option<Token> {
        loop {
            match input.produced.pop() {
                Some(Some(token)) => return Some(token),
                Some(None) => drop(self.open_macros.pop()),
                None => return input.rest.next().cloned(),
            }
        }
    }

    /// Takes a macro's bracketed arguments from the input.
    fn arguments(&mut self, input: &mut Input<'_>) -> Vec<Vec<Token>> {
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0_usize);
        self.next(input);
        while let Some(token) = self.next(input).filter(|token| depth > 0 || !token.is(")")) {
            depth = depth + usize::from(token.is("(")) - usize::from(token.is(")"));
            if depth == 0 && token.is(",") {
                arguments.push(std::mem::take(&mut current));
            } else {
                current.push(token);
            }
        }
        arguments.push(current);
        arguments
    }

    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[Vec<Token>],
        at: Position,
        depth: usize,
    ) -> Result<Vec<Token>, Limit> {
        let parameters = definition.parameters.as_deref().unwrap_or_default();
        self.spend((definition.body.len() + 1) * (parameters.len() / 8 + 1))?;
        let mut body: Vec<Token> = Vec::with_capacity(definition.body.len());
        for (index, token) in definition.body.iter().enumerate() {
            let is_mark = |index: Option<usize>, mark| {
                index.and_then(|index| definition.body.get(index)).is_some_and(|it| it.is(mark))
            };
            let follows = |mark| is_mark(index.checked_sub(1), mark);
            let parameter = parameters.iter().position(|name| token.is(name));
            let argument = parameter.map(|it| arguments.get(it).map_or(&[][..], Vec::as_slice));
            let start = body.len();
            match argument {
                None if token.is("#") || token.is("##") => {}
                None => body.push(Token { at, ..token.clone() }),
                Some(tokens) if follows("#") => {
                    let text: CompactString = tokens.iter().map(|it| it.text.as_str()).collect();
                    self.spend(text.len())?;
                    body.push(Token { kind: Kind::Text, text, at });
                }
                Some(tokens) if follows("##") || is_mark(Some(index + 1), "##") => {
                    self.spend(tokens.len())?;
                    body.extend_from_slice(tokens);
                }
                Some(tokens) => self.expand(tokens, &mut body, depth + 1)?,
            }
            if follows("##") && start > 0 && start < body.len() {
                let tail = body.remove(start);
                let joined = format_compact!("{}{}", body[start - 1].text, tail.text);
                self.spend(joined.len())?;
                body[start - 1].text = joined;
            }
        }
        Ok(body)
    }
}

impl Input<'_> {
    /// Whether the next token is an opening bracket.
    fn opens(&self) -> bool {
        let next = self.produced.iter().rev().flatten().chain(self.rest.clone()).next();
        next.is_some_and(|token| token.is("("))
    }
}

fn flag(is_set: bool, at: Position) -> Token {
    Token { kind: Kind::Number, text: if is_set { "1" } else { "0" }.into(), at }
}

fn constant_of(tokens: &[Token]) -> Value {
    parser::leading_expression(tokens).map_or(Value::Unread, |it| constant::evaluate(&it))
}
