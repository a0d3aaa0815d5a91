//! Formulas with their variables named as players know them.

use spellwright_schema::internal::{Property, Variable};
use spellwright_schema::{Formula, Role};

use crate::text::Text;
use crate::words::{spaced, title_case};

/// Names, numbers, quoted text and operators.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let in_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.');
        let end = if rest.starts_with("..") {
            2
        } else if in_name(first) {
            let word = &rest[..rest.find(|letter| !in_name(letter)).unwrap_or(rest.len())];
            word.find("..").unwrap_or(word.len())
        } else if matches!(first, '"' | '\'') {
            rest[1..].find(first).map_or(rest.len(), |at| at + 2)
        } else if matches!(first, '<' | '>' | '=' | '!') && rest[1..].starts_with('=') {
            2
        } else {
            first.len_utf8()
        };
        let token;
        (token, rest) = rest.split_at(end);
        Some(token)
    })
}

pub(super) fn role(role: Role) -> &'static str {
    match role {
        Role::Caster => "the caster",
        Role::Target => "the target",
        Role::Other => "the other party",
        Role::Sender => "whoever sent the spell",
    }
}

/// `caster.magery` as "Magery", `target.max_hits` as "target's max hits".
pub(super) fn variable(name: &str) -> String {
    let (owner, rest) = name.split_once('.').unwrap_or(("", name));
    let what = match Variable::named(name) {
        Variable::Mobile(Role::Caster, Property::Skill(_)) => return title_case(rest),
        Variable::Mobile(_, Property::Skill(_)) => title_case(rest),
        Variable::OffsetX => return "tiles east".into(),
        Variable::OffsetY => return "tiles south".into(),
        _ => spaced(rest.trim_start_matches("custom.")).replace('.', " "),
    };
    match (owner, yes_or_no(name, true)) {
        (_, Some(clause)) => clause.trim_start_matches("the ").into(),
        ("" | "cast", _) => what,
        ("caster" | "target" | "other" | "sender" | "item" | "spell", _) => {
            format!("{owner}'s {what}")
        }
        _ => format!("{}({what})", spaced(owner)),
    }
}

/// A variable that is true or false, as a clause.
pub(super) fn yes_or_no(name: &str, is_true: bool) -> Option<String> {
    let not = if is_true { "" } else { "not " };
    let (who, state) = match Variable::named(name) {
        Variable::Mobile(who, Property::Player) => (who, "a player".into()),
        Variable::Mobile(who, Property::Human) => (who, "human".into()),
        Variable::Mobile(who, Property::Female) => (who, "female".into()),
        Variable::Mobile(who, Property::Guard) => (who, "a guard".into()),
        Variable::Mobile(who, Property::Criminal) => (who, "a criminal".into()),
        Variable::Mobile(who, Property::Murderer) => (who, "a murderer".into()),
        Variable::Mobile(who, Property::HandsFull) => (who, "without a free hand".into()),
        Variable::Mobile(who, Property::Armed) => (who, "armed".into()),
        Variable::Mobile(who, Property::Summoned) => (who, "summoned".into()),
        Variable::Mobile(who, Property::IsCaster) => (who, "the caster".into()),
        Variable::Mobile(who, Property::Has(status)) => (who, format!("under {}", spaced(&status))),
        _ if name == "passed" => {
            return Some(format!("the check {}", if is_true { "passes" } else { "fails" }));
        }
        _ if name == "resisted" && is_true => return Some("the target resists".into()),
        _ if name == "resisted" => return Some("the target fails to resist".into()),
        _ => return None,
    };
    Some(format!("{} is {not}{state}", role(who)))
}

fn rewritten(formula: &Formula, text: &str) -> String {
    let word = |token: &str| -> String {
        match token {
            "*" => "×".into(),
            ".." => " to ".into(),
            ">=" => "≥".into(),
            "<=" => "≤".into(),
            "==" => "=".into(),
            "!=" => "≠".into(),
            "-" => "−".into(),
            _ if formula.variables().any(|name| name == token) => variable(token),
            _ => token.into(),
        }
    };
    // The commas so far in each open bracket, if it is that of an `if`.
    let mut open: Vec<Option<usize>> = Vec::new();
    let mut words = String::new();
    let mut tokens = tokens(text).peekable();
    while let Some(token) = tokens.next() {
        match (token, open.last_mut()) {
            ("if", _) if tokens.next_if_eq(&"(").is_some() => {
                open.push(Some(0));
                words += "(if ";
                continue;
            }
            (",", Some(Some(commas))) => {
                words += if *commas == 0 { " then " } else { " else " };
                *commas += 1;
                continue;
            }
            ("(", _) => open.push(None),
            (")", _) => drop(open.pop()),
            _ => {}
        }
        words += &word(token);
    }
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The formula in type of its own, unless it is a number or plain dice.
pub(crate) fn shown(formula: &Formula) -> Text {
    let words = rewritten(formula, formula.as_str());
    if words.contains([' ', '(']) { Text::code(words) } else { words.into() }
}

/// A condition as a clause: "the target is a player and Magery is at least 50".
pub(super) fn clause(formula: &Formula) -> Text {
    let text = formula.as_str().trim();
    let chance = text.strip_prefix("chance(").and_then(|rest| rest.strip_suffix(')'));
    if let Some(Ok(chance)) = chance.map(str::parse) {
        return format!("a {} chance comes up", crate::words::percent(chance)).into();
    }
    let joint = if text.contains(" and ") { " and " } else { " or " };
    let clauses: Option<Vec<String>> =
        text.split(joint).map(|part| simple(formula, part)).collect();
    match clauses {
        Some(clauses) => clauses.join(joint).into(),
        None => Text::code(rewritten(formula, text)),
    }
}

fn simple(formula: &Formula, text: &str) -> Option<String> {
    let tokens: Vec<&str> = tokens(text).filter(|token| !token.trim().is_empty()).collect();
    let plain = |name, is_true| {
        let verb = if is_true { "holds" } else { "does not hold" };
        yes_or_no(name, is_true).unwrap_or_else(|| format!("“{}” {verb}", variable(name)))
    };
    match tokens[..] {
        [name] => Some(plain(name, true)),
        ["not" | "!", name] => Some(plain(name, false)),
        [left, sign, right] => {
            let relation = match sign {
                "<" => "below ",
                "<=" => "at most ",
                ">" => "above ",
                ">=" => "at least ",
                "==" => "",
                "!=" => "not ",
                _ => return None,
            };
            Some(format!("{} is {relation}{}", rewritten(formula, left), rewritten(formula, right)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variables_take_their_players_names() {
        let formula = "floor(0.4*caster.magery) + 1..target.max_hits".parse().unwrap();
        assert_eq!(shown(&formula).to_string(), "floor(0.4×Magery) + 1 to target's max hits");
    }

    #[test]
    fn a_choice_is_spelt_out() {
        let formula = "if(victims > 2, max(victims, 4), 1)".parse().unwrap();
        assert_eq!(shown(&formula).to_string(), "(if victims > 2 then max(victims, 4) else 1)");
    }

    #[test]
    fn simple_conditions_become_clauses() {
        let said = |text: &str| clause(&text.parse().unwrap()).to_string();
        assert_eq!(said("not resisted"), "the target fails to resist");
        assert_eq!(
            said("not target.player and caster.spirit_speak >= 50"),
            "the target is not a player and Spirit Speak is at least 50"
        );
        assert_eq!(said("distance * 2 > 1"), "distance × 2 > 1");
    }
}
