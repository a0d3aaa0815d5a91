//! The account of a conversion that becomes `report.md`.

use std::collections::BTreeMap;
use std::fmt::Write;

use spellwright_schema::{Diagnostic, Kind, Pack, Severity};

/// A longer table is continued near the end, so that it does not bury the tables after it.
const MOST_ROWS_IN_PLACE: usize = 20;

/// The rules whose findings stop a server or remove whole parts of the game, the worst first.
const MOST_HARMFUL_RULES: [&str; 12] = [
    "fatal-value",
    "merge-conflict",
    "missing-block",
    "ini-setting",
    "missing-brace",
    "block-after-eof",
    "unclosed-block",
    "missing-script",
    "no-maximum",
    "wrong-world",
    "shadowed-region",
    "dangling-reference",
];

/// What readers say about a conversion besides its diagnostics. It names files by their paths
/// below the input, so that it is the same on every machine.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// A sentence for each source: what it was taken to be, and what was assumed.
    pub summary: Vec<String>,
    /// How many files were read.
    pub files_read: usize,
    /// Files and folders that no reader took, each with the reason.
    pub not_read: Vec<(String, String)>,
    sections: Vec<Section>,
}

/// How much a section matters to whoever reads the report. Sections appear in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Importance {
    /// Findings that are errors.
    Error,
    /// Content that did not reach the output.
    Loss,
    /// Findings that are warnings.
    Warning,
    /// Content that a person has to port or finish.
    ManualWork,
    /// What the conversion chose, replaced or passed over.
    Decision,
    /// Background that asks for no action.
    Information,
    /// Counts.
    Statistics,
}

impl Importance {
    fn needs_a_person(self) -> bool {
        self <= Self::ManualWork
    }
}

#[derive(Clone, Debug)]
struct Section {
    importance: Importance,
    title: String,
    intro: String,
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Report {
    /// Adds a table under its own heading, unless it has no rows. `intro` is one line of Markdown;
    /// cells are plain text. Rows under a title that is here already join that table.
    pub(crate) fn table<const N: usize>(
        &mut self,
        importance: Importance,
        title: &str,
        intro: &str,
        columns: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        self.add(Section {
            importance,
            title: title.into(),
            intro: intro.into(),
            columns: columns.map(String::from).into(),
            rows: rows.into_iter().map(Vec::from).collect(),
        });
    }

    fn add(&mut self, new: Section) {
        match self
            .sections
            .iter_mut()
            .find(|old| old.title == new.title && old.columns == new.columns)
        {
            Some(old) => old.rows.extend(new.rows),
            None if new.rows.is_empty() => {}
            None => self.sections.push(new),
        }
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.summary.extend(other.summary);
        self.files_read += other.files_read;
        self.not_read.extend(other.not_read);
        other.sections.into_iter().for_each(|section| self.add(section));
    }

    /// The text of `report.md`: what needs a person, most important first, then what was read and
    /// decided, then statistics.
    pub fn to_markdown(&self, pack: &Pack, diagnostics: &[Diagnostic]) -> String {
        let mut derived = Self::default();
        derived.add_findings(diagnostics);
        derived.add_record_counts(pack);
        let not_read = self.not_read.iter().map(|(path, reason)| [path.clone(), reason.clone()]);
        let intro = "Nothing in these is in the pack.";
        derived.table(Importance::Decision, "Not read", intro, ["Path", "Why"], not_read);

        let mut sections: Vec<_> = derived.sections.iter().chain(&self.sections).collect();
        sections.sort_by_key(|section| section.importance);
        let statistics = sections
            .split_off(sections.partition_point(|it| it.importance < Importance::Statistics));
        let (urgent, background) =
            sections.split_at(sections.partition_point(|it| it.importance.needs_a_person()));

        let mut out = String::from("# Conversion report\n");
        write_overview(urgent, &mut out);
        urgent.iter().for_each(|section| section.write_start(&mut out));
        out.push_str("\n## Summary\n\n");
        for line in &self.summary {
            let _ = writeln!(out, "- {}", escape_markdown(line));
        }
        background.iter().for_each(|section| section.write_start(&mut out));
        sections.iter().for_each(|section| section.write_continuation(&mut out));
        for section in statistics {
            section.write(&section.title, &section.rows, &mut out);
        }
        out
    }

    /// Adds a table for each rule. The most harmful go first, and then rare findings: one that is
    /// made hundreds of times is usually a habit of the source, and one that is made once a slip.
    fn add_findings(&mut self, diagnostics: &[Diagnostic]) {
        let mut by_rule: BTreeMap<_, Vec<&Diagnostic>> = BTreeMap::new();
        for found in diagnostics {
            by_rule.entry((found.rule.name, found.severity)).or_default().push(found);
        }
        let mut by_rule: Vec<_> = by_rule.into_iter().collect();
        by_rule.sort_by_key(|((name, _), findings)| {
            let rank = MOST_HARMFUL_RULES.iter().position(|harmful| harmful == name);
            (rank.unwrap_or(usize::MAX), findings.len())
        });
        for ((name, severity), findings) in by_rule {
            let (importance, heading) = match severity {
                Severity::Error => (Importance::Error, "Error"),
                Severity::Warning => (Importance::Warning, "Warning"),
                _ => (Importance::Information, "Note"),
            };
            let rows = findings.iter().map(|found| {
                let place =
                    found.span.as_ref().map(|span| format!("{}:{}", span.file().name, span.line()));
                let help = found.help.clone().unwrap_or_default();
                [place.unwrap_or_default(), found.message.clone(), help]
            });
            let (title, intro) = (format!("{heading}: {name}"), findings[0].rule.summary);
            self.table(importance, &title, intro, ["Where", "What", "How to mend it"], rows);
        }
    }

    fn add_record_counts(&mut self, pack: &Pack) {
        let counts = Kind::ALL.iter().map(|&kind| (kind, pack.records(kind).len()));
        let rows = counts
            .filter(|(_, count)| *count > 0)
            .map(|(kind, count)| [kind.to_string(), count.to_string()]);
        self.table(Importance::Statistics, "Records written", "", ["Kind", "Count"], rows);
    }
}

/// Writes the opening table, with a row for each section that needs a person.
fn write_overview(sections: &[&Section], out: &mut String) {
    out.push_str("\n## What needs a person\n\n");
    if sections.is_empty() {
        return out.push_str("Nothing: there are no errors, warnings or losses.\n");
    }
    out.push_str(
        "Most important first. Each has a section below, and `spellwright explain RULE` says more \
         about a rule.\n\n| Section | Count | Meaning |\n|---|---|---|\n",
    );
    for Section { title, rows, intro, .. } in sections {
        let (title, meaning) = (escape_markdown(title), intro.replace('|', "\\|"));
        let _ = writeln!(out, "| {title} | {} | {meaning} |", rows.len());
    }
}

impl Section {
    /// The rows that stand in the section's own place, and those that are continued further down.
    fn split_rows(&self) -> (&[Vec<String>], &[Vec<String>]) {
        self.rows.split_at(self.rows.len().min(MOST_ROWS_IN_PLACE))
    }

    fn write_start(&self, out: &mut String) {
        let (first, rest) = self.split_rows();
        self.write(&self.title, first, out);
        if !rest.is_empty() {
            let title = escape_markdown(&self.continuation_title());
            let _ = writeln!(out, "\nAnd {} more, under \"{title}\" below.", rest.len());
        }
    }

    fn write_continuation(&self, out: &mut String) {
        let (_, rest) = self.split_rows();
        if !rest.is_empty() {
            self.write(&self.continuation_title(), rest, out);
        }
    }

    fn continuation_title(&self) -> String {
        format!("{}, continued", self.title)
    }

    fn write(&self, title: &str, rows: &[Vec<String>], out: &mut String) {
        let _ = write!(out, "\n## {}\n\n", escape_markdown(title));
        if !self.intro.is_empty() {
            let _ = write!(out, "{}\n\n", self.intro);
        }
        let rule = "---|".repeat(self.columns.len());
        let _ = writeln!(out, "| {} |\n|{rule}", self.columns.join(" | "));
        for row in rows {
            out.push('|');
            row.iter().for_each(|cell| out.extend([" ", &escape_markdown(cell), " |"]));
            out.push('\n');
        }
    }
}

/// Makes text inert in a Markdown line or table cell, leaving ids and paths easy to search for.
pub fn escape_markdown(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut previous = ' ';
    let mut letters = text.chars().peekable();
    let is_in_word = |letter: &char| letter.is_alphanumeric();
    while let Some(letter) = letters.next() {
        match letter {
            '_' if is_in_word(&previous) && letters.peek().is_some_and(is_in_word) => {
                out.push(letter)
            }
            '`' => out.push('\''),
            '<' => out.push_str("&lt;"),
            '\\' | '*' | '_' | '[' | ']' | '>' | '|' | '&' | '~' | '$' => {
                out.extend(['\\', letter])
            }
            '#' | '-' | '+'
                if out.is_empty() && !letters.peek().is_some_and(char::is_ascii_digit) =>
            {
                out.extend(['\\', letter])
            }
            _ if letter.is_control() => out.push(' '),
            _ => out.push(letter),
        }
        previous = letter;
    }
    out
}

#[cfg(test)]
mod tests {
    use super::escape_markdown;

    #[test]
    fn users_text_stays_text_and_ids_stay_searchable() {
        assert_eq!(escape_markdown("black_pearl"), "black_pearl");
        assert_eq!(escape_markdown("<b>a|b</b>\n_[x](y)_"), r"&lt;b\>a\|b&lt;/b\> \_\[x\](y)\_");
    }
}
