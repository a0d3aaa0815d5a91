use spellwright_schema::internal::nearest;
use spellwright_schema::{Diagnostic, Rule, Severity, Span, SpellFact};

use super::example::FORM_PATH;
use crate::lpc::code::{Definition, Fact, Located};
use crate::lpc::prose::figures::TASKS;

pub(super) static RULE: Rule = Rule::new(
    "unread-figure",
    Severity::Warning,
    "A form's casting time or difficulty, or a value that an object sets, cannot be read.",
)
.explain(
    "The words are kept, and nothing is guessed from them. Unless the spell's object gives the \
     figure, `cast` uses the system's default and says so. In an object, the value is \
     usually a macro whose header is missing, or a variable that other code assigns. One that is \
     computed from the caster is not reported.",
)
.bad(&[(FORM_PATH, "Name:       Mist\nCost:       20 mana\nDifficulty: TASK_ESAY\n")])
.good(&[(FORM_PATH, "Name:       Mist\nCost:       20 mana\nDifficulty: TASK_EASY\n")]);

pub(crate) fn time(span: Span, text: &str) -> Diagnostic {
    RULE.at(span, format!("the casting time `{}` is not a number of seconds", first_line(text)))
        .help("write it as seconds, such as `4 seconds`")
}

pub(crate) fn difficulty(span: Span, text: &str) -> Diagnostic {
    let text = first_line(text);
    let help = match nearest(text, TASKS.map(|(name, _)| name)) {
        Some(task) => format!("did you mean `{task}`?"),
        None => "write one constant, from `TASK_SIMPLE` to `TASK_IMPOSSIBLE`".into(),
    };
    RULE.at(span, format!("the difficulty `{text}` is not a known task")).help(help)
}

/// The facts of a spell without a form that are unread. The mana is `unknown-cost`'s to report, and
/// a hand-written spell sets no components or skills that could be read.
pub(crate) fn of_object(spell: &Definition) -> Vec<Diagnostic> {
    fn unread<T>(located: &Located<T>) -> Option<&Span> {
        located.span.as_ref().filter(|_| matches!(located.fact, Fact::Unread))
    }
    let facts = &spell.facts;
    let unread = [
        (SpellFact::CastDelay, (facts.time.fact == Fact::Unread).then_some(&spell.span)),
        (SpellFact::Components, unread(&facts.components)),
        (SpellFact::Skills, facts.skills.iter().find_map(unread)),
    ];
    let fault = |(fact, call): (SpellFact, Option<&Span>)| {
        // A call in a shared parent would gather the findings of all its heirs.
        let call = Some(call?).filter(|call| call.file().name == spell.span.file().name);
        let message =
            format!("the {} of `{}` could not be read", super::fact_name(fact), spell.verb);
        Some(
            RULE.at(call.unwrap_or(&spell.span).clone(), message)
                .help("state it in the spell's form"),
        )
    };
    unread.into_iter().filter_map(fault).collect()
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}
