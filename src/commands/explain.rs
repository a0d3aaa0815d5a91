//! `spellwright explain`.

use std::io;

use serde_json::{Map, Value, json};
use spellwright_check::{find_rule, rules};
use spellwright_schema::{Example, Rule};

use crate::failure::{Failure, Outcome, Status};
use crate::terminal::{self, BAD, BOLD, DIM, GOOD, Out};

const WIDTH: usize = 80;

/// Explain a rule of `check`, or list them all
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright explain
  spellwright explain dangling-reference")]
pub(crate) struct Args {
    /// The rule's name, as `check` prints it [default: list every rule]
    rule: Option<String>,
    /// Print the text and the examples as JSON
    #[arg(long)]
    json: bool,
    /// Print the rule's page, or the whole reference, as Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    let mut all: Vec<_> = rules().collect();
    all.sort_by_key(|rule| rule.name);
    match args.rule.as_deref().map(find_rule).transpose().map_err(Failure::new)? {
        Some(rule) if args.json => terminal::json(out, &as_json(rule)),
        Some(rule) if args.markdown => write!(out, "# {}\n\n{}", rule.name, markdown(rule)),
        Some(rule) => page(rule, out),
        None if args.json => terminal::json(out, &all.into_iter().map(as_json).collect::<Vec<_>>()),
        None if args.markdown => reference(&all, out),
        None => list(&all, out),
    }?;
    Ok(Status::Done)
}

fn list(all: &[&Rule], out: Out<'_>) -> io::Result<()> {
    let width = all.iter().map(|rule| rule.name.len()).max().unwrap_or(0);
    all.iter().try_for_each(|Rule { name, severity, summary, .. }| {
        writeln!(out, "{BOLD}{name:width$}{BOLD:#}  {severity:7}  {summary}")
    })
}

/// The files of an example that the other one has too, or else those that make the difference.
fn files(of: Example, other: Example, shared: bool) -> Vec<(&'static str, &'static str)> {
    of.iter().copied().filter(|file| other.contains(file) == shared).collect()
}

fn page(rule: &Rule, out: Out<'_>) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#} ({})\n{}\n", rule.name, rule.severity, rule.summary)?;
    rule.explanation.lines().try_for_each(|line| writeln!(out, "{}", wrap(line)))?;
    for (style, title, files) in [
        (BAD, "Bad", files(rule.bad, rule.good, false)),
        (GOOD, "Good", files(rule.good, rule.bad, false)),
        (DIM, "In both", files(rule.bad, rule.good, true)),
    ] {
        for (path, text) in files {
            writeln!(out, "\n{style}{title}{style:#}, {path}:")?;
            for line in text.lines() {
                writeln!(out, "{}", format!("    {}", visible(line)).trim_end())?;
            }
        }
    }
    Ok(())
}

fn wrap(paragraph: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines.join("\n")
}

/// A line of an example, with what cannot be seen named and what is too long to read cut short.
fn visible(line: &str) -> String {
    let kept = &line[..line.floor_char_boundary(2 * WIDTH)];
    let rest = if kept.len() < line.len() { " …" } else { "" };
    format!("{}{rest}", terminal::plain(&kept.replace('\u{FEFF}', "<byte-order mark>")))
}

/// A rule's explanation and examples.
pub(super) fn markdown(rule: &Rule) -> String {
    let mut page =
        format!("{} Default level: {}.\n\n{}\n", rule.summary, rule.severity, rule.explanation);
    for (title, of, other) in [("Bad", rule.bad, rule.good), ("Good", rule.good, rule.bad)] {
        for (path, text) in files(of, other, false) {
            let language = path.rsplit_once('.').map(|(_, ending)| ending);
            let language = language.filter(|name| ["toml", "json", "lua", "c"].contains(name));
            let fence = if text.contains("```") { "````" } else { "```" };
            let text: String = text.lines().map(|line| visible(line) + "\n").collect();
            let language = language.unwrap_or("text");
            page += &format!("\n{title}, in `{path}`:\n\n{fence}{language}\n{text}{fence}\n");
        }
    }
    page
}

fn reference(all: &[&Rule], out: Out<'_>) -> io::Result<()> {
    writeln!(out, "# Rules\n")?;
    writeln!(
        out,
        "Every rule of [`spellwright check`](check.md). `spellwright explain --markdown` writes this page.\n\
         `spellwright explain RULE` also shows the files that a rule's two examples share.\n"
    )?;
    writeln!(out, "| Rule | Level | Finds |\n|---|---|---|")?;
    for Rule { name, severity, summary, .. } in all {
        writeln!(out, "| [{name}](#{name}) | {severity} | {} |", summary.replace('|', "\\|"))?;
    }
    all.iter().try_for_each(|rule| write!(out, "\n## {}\n\n{}", rule.name, markdown(rule)))
}

fn as_json(rule: &Rule) -> Value {
    let example = |files: Example| -> Map<_, _> {
        files.iter().map(|&(path, text)| (path.to_owned(), text.into())).collect()
    };
    json!({
        "name": rule.name,
        "severity": rule.severity,
        "summary": rule.summary,
        "explanation": rule.explanation,
        "bad": example(rule.bad),
        "good": example(rule.good),
    })
}
