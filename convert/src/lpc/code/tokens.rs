//! A source file as tokens and preprocessor directives.

use compact_str::CompactString;

use super::lexer::{Kind, Lexer};
use crate::lpc::tree::FileId;

/// Where something is written. What a macro produces is placed where the macro is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) file: FileId,
    pub(super) offset: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    /// As written; for a literal, without its quotes and escapes.
    pub(super) text: CompactString,
    pub(super) at: Position,
}

#[derive(Debug)]
pub(super) struct Macro {
    pub(super) name: CompactString,
    /// `None` for a macro that takes no brackets.
    pub(super) parameters: Option<Vec<CompactString>>,
    pub(super) body: Vec<Token>,
}

/// A run of code, or one preprocessor line.
#[derive(Debug)]
pub(super) enum Item {
    Code(Vec<Token>),
    Define(Macro),
    Undefine(CompactString),
    Include(Vec<Token>),
    If(Condition),
    ElseIf(Condition),
    Else,
    EndIf,
}

#[derive(Debug)]
pub(super) enum Condition {
    Defined(CompactString),
    Undefined(CompactString),
    Holds(Vec<Token>),
}

impl Token {
    /// Whether it is this mark or word, and not a string that reads the same.
    pub(super) fn is(&self, text: &str) -> bool {
        matches!(self.kind, Kind::Mark | Kind::Name) && self.text == text
    }

    pub(super) fn name(&self) -> Option<&str> {
        (self.kind == Kind::Name).then_some(&self.text)
    }
}

pub(super) fn items(source: &str, file: FileId) -> Vec<Item> {
    let (mut items, mut tokens) = (Vec::new(), Vec::new());
    for (kind, bytes) in Lexer::new(source.as_bytes()) {
        match kind {
            Kind::Comment => {}
            Kind::DirectiveStart if tokens.is_empty() => {}
            Kind::DirectiveStart => items.push(Item::Code(std::mem::take(&mut tokens))),
            Kind::DirectiveEnd => items.extend(directive(std::mem::take(&mut tokens))),
            _ => {
                let at = Position { file, offset: bytes.start as u32 };
                let written = source.get(bytes).unwrap_or_default();
                let is_literal = matches!(kind, Kind::Text | Kind::Character);
                let text = if is_literal { unquoted(written) } else { written.into() };
                tokens.push(Token { kind, text, at });
            }
        }
    }
    items.push(Item::Code(tokens));
    items
}

fn unquoted(literal: &str) -> CompactString {
    let (quote, rest) = literal.split_at_checked(1).unwrap_or_default();
    let body = rest.strip_suffix(quote).unwrap_or(rest);
    if !body.contains('\\') {
        return body.into();
    }
    let (mut text, mut letters) = (String::with_capacity(body.len()), body.chars().peekable());
    while let Some(letter) = letters.next() {
        match (letter, letters.next_if(|_| letter == '\\')) {
            (_, Some('n')) => text.push('\n'),
            (_, Some('t')) => text.push('\t'),
            (_, Some('\n' | '\r')) => drop(letters.next_if_eq(&'\n')),
            (_, Some(plain)) | (plain, None) => text.push(plain),
        }
    }
    text.into()
}

fn directive(mut tokens: Vec<Token>) -> Option<Item> {
    let word = (!tokens.is_empty()).then(|| tokens.remove(0))?;
    let name = || tokens.first().map(|token| token.text.clone()).unwrap_or_default();
    Some(match word.name()? {
        "define" => Item::Define(definition(tokens)?),
        "undef" => Item::Undefine(name()),
        "include" => Item::Include(tokens),
        "ifdef" => Item::If(Condition::Defined(name())),
        "ifndef" => Item::If(Condition::Undefined(name())),
        "if" => Item::If(Condition::Holds(tokens)),
        "elif" | "elseif" => Item::ElseIf(Condition::Holds(tokens)),
        "else" => Item::Else,
        "endif" => Item::EndIf,
        _ => return None,
    })
}

fn definition(mut tokens: Vec<Token>) -> Option<Macro> {
    let first = tokens.first()?;
    let name = CompactString::from(first.name()?);
    let name_end = first.at.offset as usize + name.len();
    let opens = |token: &Token| token.is("(") && token.at.offset as usize == name_end;
    let (mut parameters, mut head_end) = (None, 0);
    if tokens.get(1).is_some_and(opens) {
        head_end = tokens.iter().position(|token| token.is(")"))?;
        let names = tokens[1..head_end].iter().filter_map(Token::name);
        parameters = Some(names.map(Into::into).collect());
    }
    tokens.drain(..=head_end);
    Some(Macro { name, parameters, body: tokens })
}
