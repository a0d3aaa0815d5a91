use spellwright_schema::internal::nearest;
use spellwright_schema::{Diagnostic, Rule, Severity, Span};

use super::example::FORM_PATH;
use crate::lpc::prose::figures::TASKS;

pub(super) static RULE: Rule = Rule::new(
    "unread-figure",
    Severity::Warning,
    "A form's casting time or difficulty is not a figure that can be read.",
)
.explain(
    "The words are kept, and nothing is guessed from them. Unless the spell's object gives the \
     figure, `cast` uses the system's default and says so.",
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

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}
