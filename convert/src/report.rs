//! The account of a conversion that becomes `report.md`.

use std::collections::BTreeMap;
use std::fmt::Write;

use spellwright_schema::{Diagnostic, Kind, Pack, Severity};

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

#[derive(Clone, Debug)]
struct Section {
    title: String,
    intro: String,
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Report {
    /// Adds a table under its own heading, unless it has no rows. `intro` is Markdown; cells are
    /// plain text. Rows under a title that is here already join that table.
    pub(crate) fn table<const N: usize>(
        &mut self,
        title: &str,
        intro: &str,
        columns: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let rows = rows.into_iter().map(Vec::from).collect();
        self.add(Section {
            title: title.into(),
            intro: intro.into(),
            columns: columns.map(String::from).into(),
            rows,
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

    /// The text of `report.md`.
    pub fn to_markdown(&self, pack: &Pack, diagnostics: &[Diagnostic]) -> String {
        let mut out = String::from("# Conversion report\n\n");
        for line in &self.summary {
            let _ = writeln!(out, "- {}", escape_markdown(line));
        }

        let mut opening = Self::default();
        let counts = Kind::ALL
            .iter()
            .map(|&kind| (kind, pack.records(kind).len()))
            .filter(|(_, count)| *count > 0);
        opening.table(
            "Records written",
            "",
            ["Kind", "Count"],
            counts.map(|(kind, count)| [kind.to_string(), count.to_string()]),
        );
        let mut by_rule: BTreeMap<_, Vec<&Diagnostic>> = BTreeMap::new();
        for found in diagnostics {
            by_rule
                .entry((std::cmp::Reverse(found.severity), found.rule.name))
                .or_default()
                .push(found);
        }
        let totals = by_rule.iter().map(|((severity, name), all)| {
            [
                name.to_string(),
                severity.0.to_string(),
                all.len().to_string(),
                all[0].rule.summary.into(),
            ]
        });
        let intro =
            "Each is listed at the end of this report. `spellwright explain RULE` says more.";
        opening.table("Findings", intro, ["Rule", "Level", "Count", "Meaning"], totals);

        let mut closing = Self::default();
        let not_read = self.not_read.iter().map(|(path, reason)| [path.clone(), reason.clone()]);
        closing.table("Not read", "Nothing in these is in the pack.", ["Path", "Why"], not_read);
        for ((severity, name), all) in by_rule {
            let lead =
                if severity.0 == Severity::Note { "For information" } else { "Needs a person" };
            let rows = all.iter().map(|found| {
                let place =
                    found.span.as_ref().map(|span| format!("{}:{}", span.file().name, span.line()));
                [
                    place.unwrap_or_default(),
                    found.message.clone(),
                    found.help.clone().unwrap_or_default(),
                ]
            });
            closing.table(
                &format!("{lead}: {name}"),
                "",
                ["Where", "What", "How to mend it"],
                rows,
            );
        }

        for section in [&opening, self, &closing].into_iter().flat_map(|part| &part.sections) {
            section.write(&mut out);
        }
        out
    }
}

impl Section {
    fn write(&self, out: &mut String) {
        let _ = write!(out, "\n## {}\n\n", escape_markdown(&self.title));
        if !self.intro.is_empty() {
            let _ = write!(out, "{}\n\n", self.intro);
        }
        let _ = writeln!(
            out,
            "| {} |\n|{}",
            self.columns.join(" | "),
            "---|".repeat(self.columns.len())
        );
        for row in &self.rows {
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
    while let Some(letter) = letters.next() {
        let inside_word =
            previous.is_alphanumeric() && letters.peek().is_some_and(|next| next.is_alphanumeric());
        match letter {
            '_' if inside_word => out.push(letter),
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
