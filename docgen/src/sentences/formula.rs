//! The names that players know a formula's variables by, and formulas for tables of rules.

use spellwright_schema::internal::{Expr, Function, Operator, Property, Variable};
use spellwright_schema::{Formula, Id, Role};

use super::phrase::{phrase, truth};
use crate::book::Book;
use crate::text::Text;
use crate::words::{name_of, spaced, title_case};

/// A sentence names at most this many things that an amount depends on.
const MOST_CAUSES: usize = 8;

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

/// The formula with other formulas in place of its variables; `None` if none is replaced.
pub(super) fn substituted(
    formula: &Formula,
    definition: impl Fn(&str) -> Option<Formula>,
) -> Option<Formula> {
    let replace =
        |token: &str| definition(token).map_or_else(|| token.into(), |it| format!("({it})"));
    let text: String = tokens(formula.as_str()).map(replace).collect();
    (text != formula.as_str()).then(|| text.parse().ok()).flatten()
}

pub(super) fn has_dice(formula: &Formula) -> bool {
    fn within(expr: &Expr) -> bool {
        match expr {
            Expr::Dice { .. } => true,
            Expr::Constant(_) | Expr::Variable(_) => false,
            Expr::Negate(inner) | Expr::Not(inner) | Expr::Lookup(_, inner) => within(inner),
            Expr::Chain(first, others) => within(first) || others.iter().any(|it| within(&it.1)),
            Expr::Between(ends) => ends.iter().any(within),
            Expr::Call(_, arguments) => arguments.iter().any(within),
        }
    }
    within(formula.root())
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
fn variable(name: &str) -> String {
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
        _ => format!("{} of {what}", spaced(owner)),
    }
}

/// A variable in a sentence: "Magery", "the target's hits", "the number of victims".
pub(super) fn noun(name: &str) -> String {
    match (Variable::named(name), name) {
        (Variable::Mobile(Role::Caster | Role::Sender, Property::Skill(skill)), _) => {
            title_case(skill.name())
        }
        (Variable::StraightDistance, _) => "the distance".into(),
        (Variable::OffsetX | Variable::OffsetY, _) => "the target's place".into(),
        (_, "victims") => "the number of victims".into(),
        (_, "result") => "the cast's margin of success".into(),
        (_, "tick") => "the number of repeats so far".into(),
        (_, "jump") => "the number of jumps so far".into(),
        (_, "cast.excess") => "the Excess".into(),
        (_, "cast.throw") => "the Throw".into(),
        _ => format!("the {}", variable(name).replacen("other's", "other party's", 1)),
    }
}

/// A variable as something that an amount depends on.
pub(super) fn cause(name: &str) -> String {
    yes_or_no(name, true).map_or_else(|| noun(name), |clause| format!("whether {clause}"))
}

/// "Magery, the target's hits and chance".
pub(super) fn listed_causes(formula: &Formula, causes: Vec<String>) -> String {
    let mut causes = indexmap::IndexSet::<String>::from_iter(causes);
    causes.extend((!formula.lookups().is_empty()).then(|| "a table".into()));
    causes.extend(formula.is_random().then(|| "chance".into()));
    if causes.len() > MOST_CAUSES {
        causes.truncate(MOST_CAUSES);
        causes.insert("more".into());
    }
    let mut causes = Vec::from_iter(causes);
    // "the target's strength, dexterity and intelligence".
    let mut owner = String::new();
    for cause in &mut causes {
        match cause.split_once("'s ").map(|(who, what)| (who.to_owned(), what.to_owned())) {
            Some((who, what)) if who == owner => *cause = what,
            other => owner = other.map(|it| it.0).unwrap_or_default(),
        }
    }
    if causes.is_empty() { "the spell".into() } else { Text::series(causes, "and").to_string() }
}

/// The clause for a condition that is too long to say.
pub(super) fn test(condition: &Formula, causes: &str) -> String {
    let kind = if condition.is_random() { "roll" } else { "test" };
    format!("a {kind} that depends on {} succeeds", causes.trim_end_matches(" and chance"))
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
        Variable::Mobile(who, Property::HandsFull) => {
            return Some(format!(
                "{} has {} free hand",
                role(who),
                if is_true { "no" } else { "a" }
            ));
        }
        Variable::Mobile(who, Property::Armed) => (who, "armed".into()),
        Variable::Mobile(who, Property::Summoned) => (who, "summoned".into()),
        Variable::Mobile(who, Property::IsCaster) => (who, "the caster".into()),
        Variable::Mobile(who, Property::Has(status)) => (who, format!("under {}", spaced(&status))),
        _ if let Some(element) =
            name.strip_prefix(spellwright_schema::Element::VARIABLE_PREFIX) =>
        {
            return Some(format!("the damage is {not}{}", spaced(element)));
        }
        _ if name == "passed" => {
            return Some(format!("the check {}", if is_true { "passes" } else { "fails" }));
        }
        _ if name == "resisted" && is_true => return Some("the target resists".into()),
        _ if name == "resisted" => return Some("the target fails to resist".into()),
        _ => return None,
    };
    Some(format!("{} is {not}{state}", role(who)))
}

/// How tightly an operator binds, and its sign.
fn operator(operator: Operator) -> (u8, &'static str) {
    match operator {
        Operator::Or => (1, "or"),
        Operator::And => (2, "and"),
        Operator::Less => (3, "<"),
        Operator::AtMost => (3, "≤"),
        Operator::Greater => (3, ">"),
        Operator::AtLeast => (3, "≥"),
        Operator::Equal => (3, "="),
        Operator::Unequal => (3, "≠"),
        Operator::Add => (4, "+"),
        Operator::Subtract => (4, "−"),
        Operator::Multiply => (5, "×"),
        Operator::Divide => (5, "/"),
    }
}

/// Mathematical notation, in brackets unless it binds more tightly than `around`.
fn notation(book: &Book<'_>, formula: &Formula, expr: &Expr, around: u8) -> String {
    const TIGHTEST: u8 = 6;
    let inner = |expr: &Expr, around| notation(book, formula, expr, around);
    let (binding, text) = match expr {
        Expr::Constant(value) => return value.to_string().replace('-', "−"),
        Expr::Variable(slot) => return variable(formula.variable(*slot)),
        Expr::Negate(operand) => (TIGHTEST, format!("−{}", inner(operand, TIGHTEST))),
        Expr::Not(operand) => (3, format!("not {}", inner(operand, 2))),
        Expr::Chain(first, others) => {
            let binding = others.first().map_or(TIGHTEST, |it| operator(it.0).0);
            let link = |(sign, next): &(_, Expr)| {
                format!(" {} {}", operator(*sign).1, inner(next, binding))
            };
            (binding, inner(first, binding) + &others.iter().map(link).collect::<String>())
        }
        Expr::Between(ends) => (1, format!("{} to {}", inner(&ends[0], 4), inner(&ends[1], 4))),
        Expr::Dice { count_and_sides, keep } => {
            let [count, sides] = [0, 1].map(|at| match &count_and_sides[at] {
                Expr::Constant(value) => value.to_string(),
                other => format!("({})", inner(other, 0)),
            });
            let keep = keep.map(|keep| format!(", best {keep}")).unwrap_or_default();
            (if keep.is_empty() { TIGHTEST } else { 1 }, format!("{count}d{sides}{keep}"))
        }
        Expr::Call(Function::If, arguments) => {
            let [condition, yes, no] = [0, 1, 2].map(|at| inner(&arguments[at], 1));
            (1, format!("{yes} when {condition}, otherwise {no}"))
        }
        Expr::Call(function, arguments) => {
            let name = name_of(function);
            let around = |it: &Expr| u8::from(matches!(it, Expr::Call(Function::If, _)));
            let arguments: Vec<String> = arguments.iter().map(|it| inner(it, around(it))).collect();
            return format!("{name}({})", arguments.join(", "));
        }
        Expr::Lookup(slot, key) => {
            let name = |id: &str| book.table(&Id::new(id)).to_string();
            let table = formula.lookups().get(*slot).map(|it| name(&it.table)).unwrap_or_default();
            return format!("{table}[{}]", inner(key, 0));
        }
    };
    if binding > around { text } else { format!("({text})") }
}

/// A formula for a table or a list of rules, with nothing left out: in words if it has one variable
/// and they say it all, and otherwise in notation.
pub(crate) fn shown(book: &Book<'_>, formula: &Formula) -> Text {
    if let Some(value) = formula.as_constant() {
        return value.to_string().into();
    }
    match phrase(formula, &|_| None).filter(|said| said.is_exact && formula.variables().len() < 2) {
        Some(said) => (said.words + said.rounding).into(),
        None => Text::code(notation(book, formula, formula.root(), 0)),
    }
}

/// A condition as a clause: "the target is a player and Magery is at least 50".
pub(super) fn clause(formula: &Formula) -> Text {
    let causes = || listed_causes(formula, formula.variables().map(cause).collect());
    truth(formula, &|_| None).unwrap_or_else(|| test(formula, &causes())).into()
}
