use spellwright_schema::internal::slug;
use spellwright_schema::{Components, Diagnostic, MudSkill, Range, Rule, Severity, Span, Spell};

use super::example::{FORM, FORM_PATH, OBJECT};
use crate::lpc::code::{Amount, Definition, Fact, Located};

pub(super) static RULE: Rule = Rule::new(
    "form-contradicts-object",
    Severity::Warning,
    "A form says one thing and the spell's object another.",
)
.explain(
    "The verb, mana, casting time, difficulty, element, form, their minimums and the components \
     are compared with the live object, wherever both sides give them. Players get what the object does, but \
     the pack holds what the form says, so mend whichever is wrong before you rely on it.",
)
.bad(&[
    OBJECT,
    (
        FORM_PATH,
        "Name:   Mist\nObject: /d/Moor/spells/mist.c\nCost:   15 mana\nSkills: Water, Illusion\n",
    ),
])
.good(&[OBJECT, FORM]);

const TIME: &str = "the casting time";

struct Comparison<'a> {
    spell: &'a Spell,
    definition: &'a Definition,
    found: Vec<Diagnostic>,
}

pub(crate) fn faults(spell: &Spell, definition: &Definition) -> Vec<Diagnostic> {
    let facts = &definition.facts;
    let own = spell.cdlib.as_deref().cloned().unwrap_or_default();
    let mut comparison = Comparison { spell, definition, found: Vec::new() };
    comparison.compare("", "the verb", spell.verb.as_ref(), Some(&definition.verb), None);

    let mana = spell.mana.map(Amount::Fixed).or(own.mana_cases.map(Amount::Cases));
    comparison.amounts("mana", "the mana", mana.or(own.mana_range.map(Amount::Range)), &facts.mana);
    let seconds = spell.cast_delay.map(|time| time.to_number());
    if let Some(Amount::Fixed(done)) = facts.time.known() {
        let span = facts.time.span.as_ref();
        comparison.compare("cast_delay", TIME, seconds.as_ref(), Some(&(*done).into()), span);
    }
    let whole = seconds.and_then(|seconds| i32::try_from(seconds.round()).ok());
    let whole = whole.filter(|_| !matches!(facts.time.known(), Some(Amount::Fixed(_))));
    let time = whole.map(Amount::Fixed).or(own.cast_delay_range.map(Amount::Range));
    comparison.amounts("cast_delay", TIME, time, &facts.time);
    let (task, span) = (facts.task.known(), facts.task.span.as_ref());
    comparison.compare("cdlib.difficulty", "the difficulty", own.difficulty.as_ref(), task, span);

    for located in &facts.skills {
        let (Some((skill, minimum)), span) = (located.known(), located.span.as_ref()) else {
            continue;
        };
        let kind = MudSkill::of(skill);
        let rival = spell.skills.iter().find(|listed| MudSkill::of(listed) == kind);
        let rival = rival.filter(|_| !spell.skills.contains(skill));
        let what = if kind == MudSkill::Element { "the element" } else { "the form skill" };
        comparison.compare("skills", what, rival, Some(skill), span);
        let what = format!("the minimum of {skill}");
        comparison.compare("skills", &what, own.minimums.get(skill), minimum.as_ref(), span);
    }
    if let (Some(Components::List(listed)), Some(needed)) =
        (&spell.components, facts.components.known())
        && listed != needed
        && !agree(listed, needed)
    {
        let (said, done) = (in_words(listed), format!("sets {}", in_words(needed)));
        comparison.differ(
            "components",
            "the components",
            &said,
            &done,
            facts.components.span.as_ref(),
        );
    }
    comparison.found
}

fn worded(amount: Amount) -> String {
    match amount {
        Amount::Fixed(figure) => figure.to_string(),
        Amount::Cases(it) => format!("{} on the caster and {} on others", it.on_self, it.on_other),
        Amount::Range(range) => format!("{} to {}", range.low, range.high),
    }
}

/// A range agrees with whatever lies within it.
fn amounts_agree(said: Amount, done: Amount) -> bool {
    let is_within = |amount, range: Range| {
        let ends = match amount {
            Amount::Fixed(figure) => [figure; 2],
            Amount::Cases(cases) => [cases.on_self, cases.on_other],
            Amount::Range(range) => [range.low, range.high],
        };
        ends.iter().all(|end| (range.low..=range.high).contains(end))
    };
    let holds = |outer, inner| matches!(outer, Amount::Range(range) if is_within(inner, range));
    said == done || holds(said, done) || holds(done, said)
}

/// An id such as `_moor_rue_herb` is not a form's wording, so one shared word is agreement.
fn agree(listed: &[String], ids: &[String]) -> bool {
    let words = |names: &[String]| -> foldhash::HashSet<String> {
        let joined = slug(&names.join(" "));
        joined
            .split('_')
            .map(|word| word.trim_end_matches('s').into())
            .filter(|word: &String| word.len() > 2)
            .collect()
    };
    let covers = |names: &[String], other: &[String]| {
        let known = words(other);
        names.chunks(1).all(|name| !words(name).is_disjoint(&known))
    };
    covers(listed, ids) && covers(ids, listed)
}

fn in_words(names: &[String]) -> String {
    if names.is_empty() { "none".into() } else { names.join(" and ") }
}

impl Comparison<'_> {
    fn compare<T: PartialEq + std::fmt::Display>(
        &mut self,
        path: &str,
        what: &str,
        said: Option<&T>,
        done: Option<&T>,
        call: Option<&Span>,
    ) {
        if let Some((said, done)) = said.zip(done).filter(|(said, done)| said != done) {
            self.differ(path, what, &said.to_string(), &format!("sets {done}"), call);
        }
    }

    fn amounts(&mut self, path: &str, what: &str, said: Option<Amount>, done: &Located<Amount>) {
        let (said, deed) = match (said, &done.fact) {
            (Some(said), Fact::Known(done)) if !amounts_agree(said, *done) => {
                (said, format!("sets {}", worded(*done)))
            }
            (Some(said @ (Amount::Fixed(_) | Amount::Cases(_))), Fact::Computed(_)) => {
                (said, "computes it at each cast".into())
            }
            _ => return,
        };
        self.differ(path, what, &worded(said), &deed, done.span.as_ref());
    }

    /// `call` is where the object sets the value, unless that is its library's default.
    fn differ(&mut self, path: &str, what: &str, said: &str, deed: &str, call: Option<&Span>) {
        let message = format!("the form gives {what} as {said}, but the object {deed}");
        let (thing, span) = call.map_or(("object", &self.definition.span), |call| ("call", call));
        let help =
            format!("correct the form, or the {thing} at {}:{}", span.file().name, span.line());
        self.found.push(RULE.at(self.spell.origin.span_of(path), message).help(help));
    }
}
