//! The value of an argument, where it is plain without running anything.

use foldhash::HashMap;
use spellwright_schema::Number;

use super::tokens::tokens;
use crate::lpc::prose::figures;

/// Tokens in one argument once its macros are expanded. No plain value comes near it.
const LONGEST_EXPANSION: usize = 256;

/// The simple `#define`s in force. One that is defined in two ways has no value.
#[derive(Debug, Default)]
pub(super) struct Defines(HashMap<String, Option<String>>);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Constant {
    Number(Number),
    Text(String),
    /// A name that no `#define` in the input explains, such as `SS_ELEMENT_FIRE`.
    Name(String),
    Array(Vec<Constant>),
}

impl Defines {
    pub(super) fn add(&mut self, name: &str, text: &str) {
        let known = self.0.entry(name.into()).or_insert_with(|| Some(text.into()));
        known.take_if(|known| !tokens(known).eq(tokens(text)));
    }

    /// The value of an expression of literals, macros and arithmetic.
    pub(super) fn evaluate(&self, argument: &[&str]) -> Option<Constant> {
        let expanded = self.expand(argument)?;
        let mut rest = expanded.as_slice();
        sum(&mut rest).filter(|_| rest.is_empty())
    }

    fn expand<'a>(&'a self, argument: &[&'a str]) -> Option<Vec<&'a str>> {
        let mut pending: Vec<&str> = argument.iter().rev().copied().collect();
        let mut expanded = Vec::new();
        // Counting steps also ends a macro that names itself.
        for _ in 0..LONGEST_EXPANSION {
            let Some(token) = pending.pop() else { return Some(expanded) };
            // A skill is wanted by its name, not by the number that the mudlib gives it.
            match self.0.get(token).filter(|_| !token.starts_with("SS_")) {
                Some(text) => {
                    let body: Vec<_> = tokens(text.as_ref()?).take(LONGEST_EXPANSION).collect();
                    pending.extend(body.into_iter().rev());
                }
                None => expanded.push(token),
            }
        }
        None
    }
}

impl Constant {
    pub(super) fn whole<T: TryFrom<i64>>(&self) -> Option<T> {
        let Self::Number(number) = self else { return None };
        number.as_whole().filter(|whole| *whole >= 0)?.try_into().ok()
    }

    pub(super) fn text(&self) -> Option<String> {
        if let Self::Text(text) = self { Some(text.clone()) } else { None }
    }
}

fn take(rest: &mut &[&str], token: &str) -> bool {
    rest.first() == Some(&token) && rest.split_off_first().is_some()
}

fn sum(rest: &mut &[&str]) -> Option<Constant> {
    let mut total = product(rest)?;
    loop {
        let is_joined = rest.first().is_some_and(|next| next.starts_with('"'));
        let adds = is_joined || take(rest, "+");
        if !adds && !take(rest, "-") {
            return Some(total);
        }
        total = match (total, product(rest)?) {
            (Constant::Text(left), Constant::Text(right)) if adds => Constant::Text(left + &right),
            (Constant::Number(left), Constant::Number(right)) => Constant::Number(if adds {
                left.checked_add(right)
            } else {
                left.checked_sub(right)
            }?),
            _ => return None,
        };
    }
}

fn product(rest: &mut &[&str]) -> Option<Constant> {
    let mut total = atom(rest)?;
    loop {
        let multiplies = take(rest, "*");
        if !multiplies && !take(rest, "/") {
            return Some(total);
        }
        let (Constant::Number(left), Constant::Number(right)) = (total, atom(rest)?) else {
            return None;
        };
        total = Constant::Number(if multiplies {
            left.checked_mul(right)?
        } else {
            Number::whole(left.as_whole()?.checked_div(right.as_whole()?)?)
        });
    }
}

fn atom(rest: &mut &[&str]) -> Option<Constant> {
    let token = *rest.split_off_first()?;
    if token == "(" {
        let inner = if take(rest, "{") { array(rest) } else { sum(rest) };
        return inner.filter(|_| take(rest, ")"));
    }
    if let Some(text) = token.strip_prefix('"') {
        return Some(Constant::Text(text.strip_suffix('"')?.replace("\\n", " ").replace('\\', "")));
    }
    if token.starts_with(|letter: char| letter.is_ascii_digit()) {
        return token.parse().ok().map(Constant::Number);
    }
    let task = figures::task(token).map(|task| Constant::Number(Number::whole(task.into())));
    task.or_else(|| token.starts_with(super::is_in_name).then(|| Constant::Name(token.into())))
}

fn array(rest: &mut &[&str]) -> Option<Constant> {
    let mut items = Vec::new();
    while !take(rest, "}") {
        items.push(sum(rest)?);
        take(rest, ",");
    }
    Some(Constant::Array(items))
}
