//! Prose as words, numbers and marks.

use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while_m_n};
use nom::character::complete::{anychar, char, digit1, satisfy};
use nom::combinator::{iterator, not, opt, recognize};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// A word, a number, a mark or a line end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token<'a>(pub(super) &'a str);

impl Token<'_> {
    pub(super) fn is_any(self, words: &[&str]) -> bool {
        words.iter().any(|word| self.0.eq_ignore_ascii_case(word))
    }

    /// Whether it is a word that begins with one of these stems.
    pub(super) fn has_stem(self, stems: &[&str]) -> bool {
        let begins = |stem: &&str| {
            self.0.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem))
        };
        stems.iter().any(begins)
    }

    pub(super) fn is_word(self) -> bool {
        self.0.starts_with(|letter: char| letter.is_alphabetic() || letter == '_')
    }

    pub(super) fn is_number(self) -> bool {
        self.0.starts_with(|letter: char| letter.is_ascii_digit())
    }

    /// Its value, if it is a whole number that fits.
    pub(super) fn whole<T: std::str::FromStr>(self) -> Option<T> {
        let digits = self.0.strip_suffix(".0").unwrap_or(self.0);
        self.is_number().then(|| digits.replace(',', "").parse().ok())?
    }
}

pub(super) fn tokens(text: &str) -> Vec<Token<'_>> {
    let blank = take_while(|letter: char| letter.is_whitespace() && letter != '\n');
    iterator(text, preceded(blank, alt((word, number, recognize(anychar))))).map(Token).collect()
}

fn word(input: &str) -> IResult<&str, &str> {
    let rest = || take_while(|letter: char| letter.is_alphabetic() || letter == '_');
    let joined =
        many0_count((satisfy(|mark| "'’-".contains(mark)), satisfy(char::is_alphabetic), rest()));
    recognize((satisfy(|letter| letter.is_alphabetic() || letter == '_'), rest(), joined))
        .parse(input)
}

fn number(input: &str) -> IResult<&str, &str> {
    let three_digits = take_while_m_n(3, 3, |letter: char| letter.is_ascii_digit());
    let thousands = many0_count((char(','), three_digits, not(digit1)));
    recognize((digit1, thousands, opt((char('.'), digit1)))).parse(input)
}

/// The token at `index`, or an empty one past either end.
pub(super) fn at<'a>(tokens: &[Token<'a>], index: usize) -> Token<'a> {
    tokens.get(index).copied().unwrap_or(Token(""))
}

/// The token `back` places before `index`, or an empty one.
pub(super) fn before<'a>(tokens: &[Token<'a>], index: usize, back: usize) -> Token<'a> {
    index.checked_sub(back).map_or(Token(""), |index| at(tokens, index))
}

pub(super) fn any_of(tokens: &[Token<'_>], words: &[&str]) -> bool {
    tokens.iter().any(|token| token.is_any(words))
}

/// The tokens with each bracketed aside replaced by a comma.
pub(super) fn without_asides<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut depth = 0_usize;
    let mut outside = Vec::new();
    for &token in tokens {
        match token.0 {
            "(" | "[" => depth += 1,
            ")" | "]" => {
                depth = depth.saturating_sub(1);
                outside.push(Token(","));
            }
            _ if depth == 0 => outside.push(token),
            _ => {}
        }
    }
    outside
}
