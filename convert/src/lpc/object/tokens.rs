//! LPC source as tokens, without its comments.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_until, take_while, take_while1};
use nom::character::complete::{anychar, char, multispace1, none_of};
use nom::combinator::{iterator, opt, recognize, rest};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{IResult, Offset, Parser};

/// A file's code, and what its preprocessor lines say.
#[derive(Debug, Default)]
pub(super) struct Lexed<'a> {
    /// Each token is a slice of the file, so its place can be found again.
    pub(super) code: Vec<&'a str>,
    /// Each `#define` that takes no arguments, with its text.
    pub(super) defines: Vec<(&'a str, &'a str)>,
    pub(super) includes: Vec<&'a str>,
}

pub(super) fn lex(source: &str) -> Lexed<'_> {
    let mut lexed = Lexed::default();
    // How many conditionals are open since an `#if 0`.
    let mut disabled = 0_usize;
    for token in tokens(source) {
        let Some(line) = token.strip_prefix('#') else {
            lexed.code.extend((disabled == 0).then_some(token));
            continue;
        };
        let line = line.trim_start();
        let (word, tail) = line.split_at(line.find(|it| !is_in_name(it)).unwrap_or(line.len()));
        match word {
            "if" | "ifdef" | "ifndef" if disabled > 0 => disabled += 1,
            "if" if tokens(tail).eq(["0"]) => disabled = 1,
            "else" | "elif" if disabled == 1 => disabled = 0,
            "endif" => disabled = disabled.saturating_sub(1),
            _ if disabled > 0 => {}
            "define" => {
                let defined = name(tail.trim_start()).ok();
                let plain = defined.filter(|(text, _)| !text.starts_with('('));
                lexed.defines.extend(plain.map(|(text, name)| (name, text)));
            }
            "include" => lexed.includes.extend(tail.split(['"', '<', '>']).nth(1)),
            _ => {}
        }
    }
    lexed
}

pub(super) fn tokens(source: &str) -> impl Iterator<Item = &str> {
    let token = alt((name, string, character, directive, recognize(anychar)));
    iterator(source, preceded(many0_count(alt((multispace1, tag("\\"), comment))), token))
}

/// The byte ranges of the comments, those on preprocessor lines included.
pub(in crate::lpc) fn comment_ranges(source: &str) -> Vec<Range<usize>> {
    let code = alt((string, character, recognize(anychar)));
    let parts = iterator(source, alt((comment.map(Some), code.map(|_| None))));
    parts.flatten().map(|text| source.offset(text)..source.offset(text) + text.len()).collect()
}

pub(super) fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// An identifier or a number.
fn name(input: &str) -> IResult<&str, &str> {
    if input.starts_with(|letter: char| letter.is_ascii_digit()) {
        take_while1(|letter| is_in_name(letter) || letter == '.').parse(input)
    } else {
        take_while1(is_in_name).parse(input)
    }
}

fn comment(input: &str) -> IResult<&str, &str> {
    let to_line_end = take_while(|letter| !matches!(letter, '\r' | '\n'));
    alt((block_comment, recognize((tag("//"), to_line_end)))).parse(input)
}

fn block_comment(input: &str) -> IResult<&str, &str> {
    recognize((tag("/*"), alt((recognize((take_until("*/"), tag("*/"))), rest)))).parse(input)
}

fn escape(input: &str) -> IResult<&str, &str> {
    alt((tag("\\\r\n"), recognize((char('\\'), anychar)))).parse(input)
}

/// A string that is never closed ends with its line, so that it cannot swallow the file.
fn string(input: &str) -> IResult<&str, &str> {
    let body = many0_count(alt((is_not("\"\\\r\n"), escape)));
    recognize((char('"'), body, opt(char('"')))).parse(input)
}

fn character(input: &str) -> IResult<&str, &str> {
    recognize((char('\''), alt((escape, recognize(none_of("\\")))), char('\''))).parse(input)
}

/// A whole preprocessor line, with the lines that backslashes join to it.
fn directive(input: &str) -> IResult<&str, &str> {
    let part = alt((is_not("\\\r\n/\""), escape, string, comment, tag("/")));
    recognize((char('#'), many0_count(part))).parse(input)
}
