//! The things that a cast needs.

use super::words::{Token, any_of, at, before, tokens, without_asides};
use super::{mana, skills};

/// Words that announce a list of components.
pub(super) const MARKERS: &[&str] =
    &["component", "components", "ingredient", "ingredients", "reagent", "reagents", "materials"];
const SEPARATORS: &[&str] = &[",", ";", ".", "\n", "and", "&", "+", "plus"];
const COUNTS: &[&str] =
    &["a", "an", "one", "two", "three", "four", "five", "six", "some", "any", "several"];
/// What may stand before a thing's name, besides a count.
const LEADS: &[&str] = &[
    "the", "x", "-", "*", ":", "=", "\"", "'", "also", "is", "are", "needed", "required", "used",
    "material",
];
const NEEDING: &[&str] = &["requires", "needs", "need", "uses", "consumes"];
/// What ends a thing's name: its price, or a remark on it.
const TAILS: &[&str] = &[
    "worth", "costing", "costs", "cost", "valued", "value", "at", "which", "that", "is", "are",
    "for", "to", "per", "as", "in", "each", "must", "will", "required", "needed", "consumed", "if",
    "when",
];
const CLASSES: &[&str] = &["herb", "herbs", "leftover", "leftovers"];
/// A clause with one of these is a denial, a condition or a price, and names no component.
const NOT_THINGS: &[&str] = &[
    "no",
    "none",
    "nothing",
    "not",
    "n",
    "na",
    "nil",
    "only",
    "but",
    "see",
    "yet",
    "unknown",
    "tbd",
    "charges",
    "cc",
    "cp",
    "sc",
    "gc",
    "gp",
    "pc",
    "pp",
    "fatigue",
    "hp",
    "hps",
    "hitpoints",
    "seconds",
    "level",
    "levels",
    "rank",
    "member",
    "membership",
    "guild",
    "skill",
    "skills",
    "standard",
    "default",
    "double",
    "reduced",
    "normal",
    "low",
    "high",
    "cast",
    "casting",
    "varies",
    "variable",
    "depends",
    "depending",
    "half",
    "failure",
    "success",
    "free",
    "target",
    "alignment",
    "it",
    "they",
    "has",
    "have",
    "be",
    "can",
    "verbal",
    "somatic",
    "vocal",
    "points",
    "round",
    "minute",
];
const LONGEST_NAME: usize = 6;
/// A line of a list is short; a longer one was wrapped, and goes on below.
const WRAPPED_LINE: usize = 48;

/// The components in a field that holds nothing else.
pub(crate) fn listed(text: &str) -> Vec<String> {
    things(&unwrapped(text), false)
}

/// The components beside the mana in a cost; `None` when it is silent about them.
pub(crate) fn in_cost(text: &str) -> Option<Vec<String>> {
    let tokens = unwrapped(text);
    let is_priced = mana::of_cost(text).is_some_and(|cost| cost != mana::Cost::Unread);
    let marker = tokens.iter().position(|token| token.is_any(MARKERS));
    let unmarked = &tokens[..marker.map_or(tokens.len(), |index| clause_start(&tokens, index))];
    let mut found = things(unmarked, !is_priced);
    found.extend(marked(&tokens).unwrap_or_default());
    (marker.is_some() || !found.is_empty()).then_some(found)
}

/// The names of a line `Components: "a", "b"`, exactly as they are written.
pub(crate) fn quoted(text: &str) -> Option<Vec<String>> {
    let list =
        text.lines().find_map(|line| line.strip_prefix("Components: \"")?.strip_suffix('"'))?;
    let names: Vec<String> = list.split("\", \"").map(Into::into).collect();
    names.iter().all(|name| !name.contains('"')).then_some(names)
}

/// The components in a field that is about something else: those announced as such, or counted
/// like goods. "A Templar" is whom the caster must be.
pub(crate) fn among_other_things(text: &str) -> Option<Vec<String>> {
    let mut tokens = unwrapped(text);
    let announced = marked(&tokens);
    for index in 1..tokens.len() {
        if tokens[index - 1].is_any(COUNTS) && tokens[index].0.starts_with(char::is_uppercase) {
            tokens[index - 1] = Token(",");
        }
    }
    let is_list = !any_of(&tokens, &["must", "that", "be", "is", "has", "have", "with", "of"]);
    announced.or_else(|| Some(things(&tokens, true)).filter(|all| is_list && !all.is_empty()))
}

/// The components that running text announces.
pub(crate) fn announced(text: &str) -> Option<Vec<String>> {
    marked(&unwrapped(text)).filter(|found| !found.is_empty())
}

/// The components that an account without labels says the spell needs.
pub(crate) fn in_passing(text: &str) -> Option<Vec<String>> {
    let tokens = unwrapped(text);
    let needed = tokens.split(|token| token.0 == ".").filter_map(|sentence| {
        let verb = sentence.iter().position(|token| token.is_any(NEEDING))?;
        let clauses = sentence[verb..].split(|token| token.is_any(NEEDING));
        Some(clauses.flat_map(|clause| things(clause, true)))
    });
    Some(needed.flatten().collect::<Vec<_>>()).filter(|found| !found.is_empty())
}

/// Whether a text says, straight after a component's name, that a cast does not use it up.
pub(crate) fn is_kept(text: &str, component: &str) -> bool {
    let text = super::one_line(&text.to_lowercase());
    let remarks = ["not consumed", "not used up", "not destroyed", "not lost", "reusable", "kept"];
    text.split(component).skip(1).any(|after| {
        let after = after.trim_start_matches([' ', '(', '[', ',', '-']);
        let after = after.trim_start_matches("which ").trim_start_matches("is ");
        remarks.iter().any(|remark| after.starts_with(remark))
    })
}

fn unwrapped(text: &str) -> Vec<Token<'_>> {
    let mut all = Vec::new();
    for line in text.lines() {
        // The brackets of an LPC array hold no aside.
        let words: Vec<_> =
            line.split("({").flat_map(|part| part.split("})")).flat_map(tokens).collect();
        let hangs =
            words.last().is_some_and(|last| last.is_any(COUNTS) || last.is_any(&["of", "the"]));
        all.extend(words);
        if !hangs && line.len() < WRAPPED_LINE {
            all.push(Token("\n"));
        }
    }
    without_asides(&all)
}

fn clause_start(tokens: &[Token<'_>], index: usize) -> usize {
    tokens[..index].iter().rposition(|token| token.is_any(SEPARATORS)).map_or(0, |mark| mark + 1)
}

/// What follows "Components:" or "the ingredients are", or precedes "as a component".
fn marked(tokens: &[Token<'_>]) -> Option<Vec<String>> {
    let marker = tokens.iter().position(|token| token.is_any(MARKERS))?;
    let lead = &tokens[clause_start(tokens, marker)..marker];
    if any_of(lead, &["no", "without", "not"]) {
        return Some(Vec::new());
    }
    if [1, 2, 3].iter().any(|&back| before(tokens, marker, back).is_any(&["as"])) {
        let start = lead.iter().position(|token| token.is_any(COUNTS) || token.is_number());
        return Some(things(&lead[start.unwrap_or(0)..], false));
    }
    let links = &[":", "=", "-", "is", "are", "needed", "required", "used"];
    let rest = at(tokens, marker + 1).is_any(links).then(|| &tokens[marker + 1..])?;
    rest.split(|token| token.0 == ".").next().map(|sentence| things(sentence, false))
}

pub(super) fn things(tokens: &[Token<'_>], must_be_counted: bool) -> Vec<String> {
    let is_counted =
        |clause: &[Token<'_>]| at(clause, 0).is_any(COUNTS) || at(clause, 0).is_number();
    let clauses = tokens.split(|token| token.is_any(SEPARATORS));
    clauses.filter(|clause| !must_be_counted || is_counted(clause)).filter_map(thing).collect()
}

fn thing(clause: &[Token<'_>]) -> Option<String> {
    let is_lead =
        |token: &Token<'_>| token.is_number() || token.is_any(COUNTS) || token.is_any(LEADS);
    // "The caster needs a flint" names its thing after the verb.
    let verb = clause.iter().position(|token| token.is_any(NEEDING));
    let clause = &clause[verb.map_or(0, |verb| verb + 1)..];
    let start = clause.iter().position(|token| !is_lead(token))?;
    let rest = &clause[start..];
    let mut name = rest.split(|token| !token.is_word() || token.is_any(TAILS)).next()?;
    let is_label = at(rest, name.len()).0 == ":";
    if let [kept @ .., last] = name
        && last.is_any(CLASSES)
    {
        name = kept;
    }
    let is_other = any_of(name, NOT_THINGS)
        || name.first()?.is_any(&["on", "or", "of", "with", "against", "upon", "x", "d"])
        || mana::names_unit(name)
        || name.iter().all(|word| word.is_any(&["this", "spell"]))
        || mana::names_case(name)
        || skills::is_only_skills(name)
        || at(rest, name.len()).is_any(&["/", "*", ">", "<"]);
    let words: Vec<_> = name.iter().map(|token| token.0.to_lowercase()).collect();
    (!is_label && !is_other && name.len() <= LONGEST_NAME).then(|| words.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prices_counts_and_class_words_are_dropped() {
        assert_eq!(listed("2x newt leftovers, and rue (12cc) herbs"), ["newt", "rue"]);
        assert_eq!(
            listed("Tallow candle worth 5 gc\nbat's wing, 3 charges"),
            ["tallow candle", "bat's wing"]
        );
        assert_eq!(listed("a pinch of\nsalt"), ["pinch of salt"]);
        assert!(listed("None.").is_empty());
    }

    #[test]
    fn a_cost_gives_its_things_but_not_its_conditions() {
        assert_eq!(in_cost("20 mana and a flint").unwrap(), ["flint"]);
        assert_eq!(in_cost("20 mana. Ingredients: flint, tinder").unwrap(), ["flint", "tinder"]);
        assert_eq!(in_cost("The spell costs 9 mana. You need a flint.").unwrap(), ["flint"]);
        assert_eq!(in_cost("20 mana, no material components"), Some(Vec::new()));
        for silent in ["20 mana, only at night", "Self: 5\nOthers: 9", "depends on the weather"] {
            assert_eq!(in_cost(silent), None, "{silent}");
        }
    }

    #[test]
    fn a_cost_may_be_written_as_a_table_or_as_code() {
        assert_eq!(in_cost("Mana - 45\nMaterial - none"), None);
        assert_eq!(in_cost("Mana - 45\nMaterial - flint").unwrap(), ["flint"]);
        assert_eq!(in_cost("9\ncomponents = ({ \"flint\", \"rue\" })").unwrap(), ["flint", "rue"]);
    }

    #[test]
    fn only_the_component_that_a_remark_follows_is_kept() {
        let cost = "a candle, a Holy symbol (not consumed)";
        assert_eq!([is_kept(cost, "candle"), is_kept(cost, "holy symbol")], [false, true]);
    }

    #[test]
    fn components_under_another_label_count() {
        assert_eq!(among_other_things("Wis > 20, a raven feather").unwrap(), ["raven feather"]);
        assert_eq!(announced("It needs a pearl as a component.").unwrap(), ["pearl"]);
        assert_eq!(among_other_things("A storm must be raging."), None);
        assert_eq!(among_other_things("Any Templar"), None);
    }
}
