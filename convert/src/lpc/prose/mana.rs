//! What a spell costs in mana.

use spellwright_schema::{ManaCases, Range};

use super::components::MARKERS;
use super::words::{Token, any_of, at, before, tokens};

const UNITS: &[&str] =
    &["mana", "manapoints", "mana-points", "mp", "sp", "spellpoints", "spell-points"];
const SELF: &[&str] = &[
    "self", "yourself", "oneself", "himself", "herself", "myself", "itself", "caster", "you", "me",
];
const OTHER: &[&str] =
    &["other", "others", "another", "someone", "somebody", "else", "anyone", "otherwise"];
/// What may follow a figure that has no unit without making it a count of something else.
const CONNECTIVES: &[&str] = &[
    "for", "on", "if", "in", "to", "when", "at", "or", "and", "upon", "per", "points", "pts", "x",
    "times", "plus", "each", "with", "cast", "against",
];
const OPERATORS: &[&str] = &["*", "/", "%", "^", "-", "x", "d", "times", "minus", "?"];
const HEDGES: &[&str] = &[
    "about",
    "approx",
    "approximately",
    "around",
    "roughly",
    "ca",
    "least",
    "most",
    "max",
    "min",
    "maximum",
    "minimum",
    "upto",
    "up",
    "over",
    "under",
    "than",
    "~",
    "<",
    ">",
    "random",
];
const VARYING: &[&str] = &["depend", "varie", "variab", "vary"];
const RATES: &[&str] = &["per", "each", "every", "/"];
/// Stems of clauses that price something other than a successful cast.
const ASIDES: &[&str] = &["fail", "unsuccess", "maint", "upkeep", "sustain", "abort", "fumbl"];
pub(super) const PAYING: &[&str] =
    &["cost", "costs", "costing", "requires", "require", "needs", "uses", "takes", "consumes"];

/// What a text says that a cast costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cost {
    Fixed(i32),
    Cases(ManaCases),
    Range(Range),
    /// It speaks of a cost, but of no figure that is certain.
    Unread,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Case {
    Any,
    OnSelf,
    OnOther,
}

/// A number that is, or may be, mana.
struct Figure {
    /// `None` when it is part of a sum, or hedged.
    amount: Option<Range>,
    case: Case,
    has_unit: bool,
    is_rate: bool,
}

pub(crate) fn is_mentioned(text: &str) -> bool {
    names_unit(&tokens(text))
}

pub(super) fn names_unit(tokens: &[Token<'_>]) -> bool {
    (0..tokens.len()).any(|index| unit_length(tokens, index) > 0)
}

/// The cost in a field that is meant to hold one, where a bare number is mana.
pub(crate) fn of_cost(text: &str) -> Option<Cost> {
    let tokens = tokens(text);
    let marker = tokens.iter().position(|token| token.is_any(MARKERS));
    let (price, rest) = tokens.split_at(marker.unwrap_or(tokens.len()));
    let mut found = figures(price);
    found.extend(figures(rest).into_iter().filter(|figure| figure.has_unit));
    if price.iter().any(|token| token.has_stem(VARYING)) {
        return Some(Cost::Unread);
    }
    if !found.is_empty() {
        return Some(conclude(found));
    }
    let is_free = matches!(price, [only] | [only, Token(".")] if only.is_any(&["none", "nothing", "free"]))
        || tokens.windows(2).any(|pair| pair[0].is_any(&["no"]) && pair[1].is_any(UNITS));
    if is_free { Some(Cost::Fixed(0)) } else { names_unit(&tokens).then_some(Cost::Unread) }
}

/// A certain cost in a field that is about something else, where only "mana" marks it.
pub(crate) fn with_unit(text: &str) -> Option<Cost> {
    certain(&tokens(text))
}

/// A certain cost in running text, which must say that the spell *costs* it: a spell may as well
/// drain or restore mana.
pub(crate) fn in_passing(text: &str) -> Option<Cost> {
    let mut tokens = tokens(text);
    tokens.retain(|token| token.0 != "\n");
    let says_cost = |sentence: &&[Token<'_>]| {
        (0..sentence.len()).any(|index| {
            let is_label = sentence[index].is_any(UNITS)
                && at(sentence, index + 1).is_any(&[":", "needed", "required"]);
            let near = sentence.get(index + 1..sentence.len().min(index + 4)).unwrap_or_default();
            (is_label || sentence[index].is_any(PAYING)) && near.iter().any(|word| word.is_number())
        })
    };
    tokens.split(|token| token.0 == ".").filter(says_cost).find_map(certain)
}

pub(super) fn certain(tokens: &[Token<'_>]) -> Option<Cost> {
    let mut found = figures(tokens);
    let is_firm = found.iter().any(|figure| figure.has_unit)
        && !tokens.iter().any(|token| token.has_stem(VARYING));
    found.retain(|figure| figure.has_unit || figure.case != Case::Any);
    is_firm.then(|| conclude(found)).filter(|cost| *cost != Cost::Unread)
}

fn conclude(mut found: Vec<Figure>) -> Cost {
    // "30 mana, then 5 a round" costs 30 to cast; "5 a round" alone has no figure.
    if found.first().is_some_and(|first| !first.is_rate) {
        found.retain(|figure| !figure.is_rate || figure.amount.is_none());
    }
    let of = |case| {
        let mut amounts = found.iter().filter(move |figure| figure.case == case);
        let Some(first) = amounts.next() else { return Ok(None) };
        let agreed = amounts.all(|other| other.amount == first.amount) && !first.is_rate;
        first.amount.filter(|_| agreed).map(Some).ok_or(())
    };
    let fixed = |range: Range| (range.low == range.high).then_some(range.low);
    match (of(Case::Any), of(Case::OnSelf), of(Case::OnOther)) {
        (Ok(Some(only)), Ok(None), Ok(None))
        | (Ok(None), Ok(Some(only)), Ok(None))
        | (Ok(None), Ok(None), Ok(Some(only))) => {
            fixed(only).map_or(Cost::Range(only), Cost::Fixed)
        }
        (Ok(None), Ok(Some(own)), Ok(Some(other)))
        | (Ok(Some(other)), Ok(Some(own)), Ok(None))
        | (Ok(Some(own)), Ok(None), Ok(Some(other))) => match fixed(own).zip(fixed(other)) {
            Some((own, other)) if own == other => Cost::Fixed(own),
            Some((own, other)) => Cost::Cases(ManaCases::new(own, other)),
            None => Cost::Unread,
        },
        _ => Cost::Unread,
    }
}

fn figures(tokens: &[Token<'_>]) -> Vec<Figure> {
    let mut found = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    for end in 0..=tokens.len() {
        if end < tokens.len() && !ends_clause(tokens, end) {
            continue;
        }
        let clause = &tokens[start..end];
        if !clause.iter().any(|token| token.has_stem(ASIDES)) {
            let new = figures_of_clause(tokens, start..end).into_iter();
            // A bare number in brackets is a price or a count.
            found.extend(new.filter(|new| depth == 0 || new.has_unit || new.case != Case::Any));
        }
        match at(tokens, end).0 {
            "(" | "[" => depth += 1,
            ")" | "]" => depth = depth.saturating_sub(1),
            _ => {}
        }
        start = end + 1;
    }
    found
}

fn ends_clause(tokens: &[Token<'_>], index: usize) -> bool {
    let token = tokens[index];
    let names_case = |next: Token<'_>| case_of(next).is_some() && at(tokens, index + 2).0 == ")";
    match token.0 {
        "(" => !names_case(at(tokens, index + 1)),
        ")" => before(tokens, index, 2).0 != "(" || case_of(before(tokens, index, 1)).is_none(),
        "." => !before(tokens, index, 1).is_any(HEDGES),
        "/" => case_of(before(tokens, index, 1)).is_some(),
        _ if token.is_any(&["and"]) => !before(tokens, index, 2).is_any(&["between"]),
        _ => token.is_any(&[",", ";", "\n", "[", "]", "or"]),
    }
}

fn figures_of_clause(tokens: &[Token<'_>], clause: std::ops::Range<usize>) -> Vec<Figure> {
    let words = &tokens[clause.clone()];
    // "20 self 30 other" or "self 20 other 30": whichever comes first leads throughout.
    let leader = words.iter().find(|token| token.is_number() || case_of(**token).is_some());
    let case_leads = leader.is_some_and(|token| !token.is_number());
    let mut found = Vec::new();
    let mut index = clause.start;
    while index < clause.end {
        if !tokens[index].is_number() {
            index += 1;
            continue;
        }
        let joins_range = at(tokens, index + 1).is_any(&["-", "–", "to", "and"])
            && index + 2 < clause.end
            && tokens[index + 2].is_number();
        let last = if joins_range { index + 2 } else { index };
        let is_wording = |token: &&Token<'_>| !token.is_number();
        let case = if case_leads {
            case_among(tokens[clause.start..index].iter().rev().take_while(is_wording))
        } else {
            case_among(tokens[last + 1..clause.end].iter().take_while(is_wording))
        };
        found.extend(figure(tokens, index, last, case));
        index = last + 1;
    }
    found
}

/// The figure whose numbers stand at `first` and `last`, unless it counts something else.
fn figure(tokens: &[Token<'_>], first: usize, last: usize, case: Case) -> Option<Figure> {
    let (previous, next) = (before(tokens, first, 1), at(tokens, last + 1));
    let unit = unit_length(tokens, last + 1);
    let is_filler = |token: &&Token<'_>| {
        token.is_any(&[":", "=", "cost", "costs", "is", "of", "needed", "required"])
    };
    let lead = tokens[..first].iter().rev().find(|token| !is_filler(token));
    let lead = lead.copied().unwrap_or(Token(""));
    let is_bare = !next.is_word()
        || next.is_any(CONNECTIVES)
        || next.is_any(OPERATORS)
        || case_of(next).is_some();
    let is_count = next.is_any(&["x"]) && at(tokens, last + 2).is_word() && previous.0 == ",";
    let is_level = super::skills::constant(lead.0).is_some() || lead.is_any(&["level", "rank"]);
    if unit == 0 && (!is_bare || is_count || is_level) {
        return None;
    }
    let after = last + 1 + unit;
    let following = at(tokens, after);
    let is_rate = following.is_any(RATES)
        && (unit > 0 || following.0 != "/")
        && case_of(at(tokens, after + 1)).is_none()
        && !at(tokens, after + 1).has_stem(&["cast", "use", "spell"]);
    let adds = |token: Token<'_>| token.is_any(&["+", "plus"]);
    let is_summed = (adds(previous) && (unit == 0 || is_rate || !is_article(tokens, first)))
        || (adds(following) && (unit == 0 || !begins_component(tokens, after + 1)));
    let is_dash = |token: Token<'_>, beyond: Token<'_>| token.0 == "-" && !beyond.is_number();
    let is_computed = is_summed
        || (previous.is_any(OPERATORS)
            && !is_dash(previous, before(tokens, first, 2))
            && case == Case::Any)
        || (following.is_any(OPERATORS)
            && !is_rate
            && !(unit > 0 && following.0 == "-")
            && case == Case::Any)
        || (following.is_any(&["or"]) && at(tokens, after + 1).is_any(&["more", "less", "so"]))
        || following.is_any(HEDGES)
        || lead.is_any(HEDGES)
        || (previous.is_any(&["to", ".", "(", "="]) && before(tokens, first, 2).is_any(HEDGES));
    let amount = tokens[first].whole().zip(tokens[last].whole());
    let amount = amount.filter(|(low, high)| low <= high && !is_computed);
    let has_unit = unit > 0 || lead.is_any(UNITS);
    Some(Figure {
        amount: amount.map(|(low, high)| Range::new(low, high)),
        case,
        has_unit,
        is_rate,
    })
}

/// Whether the text before a `+` at `index - 1` began with "a" or "an", as a component does.
fn is_article(tokens: &[Token<'_>], index: usize) -> bool {
    any_of(&tokens[index.saturating_sub(5)..index], &["a", "an", "one"])
}

/// Whether what stands at `index` is "a feather" or "2 pearls", and not a term of a sum.
fn begins_component(tokens: &[Token<'_>], index: usize) -> bool {
    let (first, second) = (at(tokens, index), at(tokens, index + 1));
    let is_thing = second.is_word()
        && ![CONNECTIVES, UNITS, OPERATORS, RATES, HEDGES].iter().any(|list| second.is_any(list));
    // The text is cut short where its list of components begins.
    first.0.is_empty()
        || (is_thing && (first.is_number() || first.is_any(&["a", "an", "one", "two", "some"])))
}

/// How many tokens from `index` spell "mana": one for `mp`, three for `points of mana`.
fn unit_length(tokens: &[Token<'_>], index: usize) -> usize {
    let is = |offset: usize, words: &[&str]| at(tokens, index + offset).is_any(words);
    let points = &["points", "point", "pts"];
    if is(0, points) && is(1, &["of"]) && is(2, UNITS) {
        3
    } else if (is(0, &["mana", "spell"]) && is(1, points)) || (is(0, &["in"]) && is(1, UNITS)) {
        2
    } else {
        is(0, UNITS).into()
    }
}

pub(super) fn names_case(tokens: &[Token<'_>]) -> bool {
    tokens.iter().any(|token| case_of(*token).is_some())
}

fn case_of(token: Token<'_>) -> Option<Case> {
    if token.is_any(OTHER) {
        Some(Case::OnOther)
    } else {
        (token.is_any(SELF) || token.0.ends_with("selves")).then_some(Case::OnSelf)
    }
}

/// "If you cast it on another" is the other's case, though it says "you".
fn case_among<'a>(words: impl Iterator<Item = &'a Token<'a>>) -> Case {
    let cases: Vec<_> = words.filter_map(|token| case_of(*token)).collect();
    [Case::OnOther, Case::OnSelf].into_iter().find(|case| cases.contains(case)).unwrap_or(Case::Any)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cases(own: i32, other: i32) -> Cost {
        Cost::Cases(ManaCases::new(own, other))
    }

    #[test]
    fn a_plain_figure_is_found_among_prices_counts_and_asides() {
        for text in [
            "30",
            "30mana",
            "Mana: 30",
            "mana cost is 30",
            "30 mana points.",
            "30 spell points",
            "Standard (30 mana)",
            "2 feathers, 30 mana",
            "30 mana + a feather",
            "30 mana, 10 gc",
            "30 mana (10 on failure)",
            "30 mana, 5 per round",
            "30 mana, pearl (200)",
            "30 mana and 20 fatigue",
            "30 mana, spellcraft 20",
            "30 mana, 2x eye",
            "30 mana per casting",
            "30 mana + components",
            "30 mana - no components",
        ] {
            assert_eq!(of_cost(text), Some(Cost::Fixed(30)), "{text}");
        }
        assert_eq!(of_cost("1,200 mana"), Some(Cost::Fixed(1200)));
        assert_eq!(of_cost("No mana, one candle"), Some(Cost::Fixed(0)));
    }

    #[test]
    fn self_and_other_are_read_in_any_order() {
        for text in [
            "12 mana on oneself, 18 on others",
            "18 for another, 12 for the caster",
            "Self: 12\nOthers: 18",
            "self 12 other 18",
            "12 (self) 18 (other)",
            "12 self / 18 other",
            "18 mana (12 if cast on yourself)",
            "12 mana, or 18 if you cast it on someone else",
        ] {
            assert_eq!(of_cost(text), Some(cases(12, 18)), "{text}");
        }
    }

    #[test]
    fn a_range_stays_a_range() {
        for text in ["20-40 mana", "20 to 40", "between 20 and 40 mana"] {
            assert_eq!(of_cost(text), Some(Cost::Range(Range::new(20, 40))), "{text}");
        }
    }

    #[test]
    fn no_figure_is_guessed() {
        for text in [
            "50 + level/2 mana",
            "1/3 of max mana",
            "up to 50 mana",
            "at least 20 mana",
            "20% of mana",
            "10 mana per target",
            "30 mana + 5 per target",
            "2 * level",
            "about 30 mana",
            "varies",
            "20/30",
            "30 mana, 50 against undead or 70 at night",
            "all your mana",
            "2d6 mana",
            "30 mana, depending on skill",
            "20 + random(20) mana",
            "99999999999 mana",
            "2.5 mana",
            "30 mana + SS_WIS/2",
            "20 or 30 mana",
            "30 mana or more",
            "100 - wis",
            "(wis / 2) + 10",
        ] {
            assert_eq!(of_cost(text), Some(Cost::Unread), "{text}");
        }
        assert_eq!(of_cost("a raven's feather (12 cc)"), None);
    }

    #[test]
    fn running_text_must_say_that_the_mana_is_a_cost() {
        assert_eq!(in_passing("It burns. It costs\n25 mana to cast."), Some(Cost::Fixed(25)));
        assert_eq!(in_passing("Mana needed is 25."), Some(Cost::Fixed(25)));
        assert_eq!(in_passing("Drains 25 mana from the victim."), None);
    }
}
