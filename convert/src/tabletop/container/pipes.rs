//! Tables drawn with `|`, in plain text or in a block of Markdown.

use std::ops::Range;

use spellwright_schema::{Band, InputError, SourceFile, Span};

use super::Found;
use crate::tabletop::grid::{Budget, Grid, Medium, Row, collapsed};
use crate::tabletop::rules::broken_table;

/// A line without its indentation and quotation marks.
#[derive(Clone)]
struct Line<'a> {
    text: &'a str,
    bytes: Range<usize>,
}

fn lines(text: &str, within: Range<usize>) -> Vec<Line<'_>> {
    let block = text.get(within.clone()).unwrap_or_default();
    let mut lines = Vec::new();
    let mut start = 0;
    while let Some(rest) = block.get(start..).filter(|rest| !rest.is_empty()) {
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let content =
            rest[..length].trim_start_matches(|first: char| first.is_whitespace() || first == '>');
        // `> 9 | high` is a band and no quotation.
        let content = if content.starts_with(char::is_numeric) {
            rest[..length].trim_start()
        } else {
            content
        };
        let from = within.start + start + length - content.len();
        let text = content.trim_end();
        lines.push(Line { text, bytes: from..from + text.len() });
        start += length + if rest[length..].starts_with("\r\n") { 2 } else { 1 };
    }
    lines
}

fn without_edges(line: &str) -> &str {
    let inner = line.strip_prefix('|').unwrap_or(line);
    inner.strip_suffix('|').filter(|rest| !rest.ends_with('\\')).unwrap_or(inner)
}

/// The cells of a row. `\|` is a bar within a cell.
fn cells(line: &str) -> Vec<String> {
    let mut cells: Vec<String> = Vec::new();
    for piece in without_edges(line).split('|') {
        match cells.last_mut().filter(|last| last.ends_with('\\')) {
            Some(last) => {
                last.pop();
                last.extend(["|", piece]);
            }
            None => cells.push(piece.to_owned()),
        }
    }
    cells.iter().map(|cell| collapsed(cell)).collect()
}

/// `|---|:-:|` or `+===+===+`. A row of single dashes is one only under a table's first line.
fn is_rule(line: &str, is_second: bool) -> bool {
    line.bytes().all(|byte| b"|+-=: \t".contains(&byte))
        && line.contains(['|', '+'])
        && (line.contains("--") || line.contains("==") || (is_second && line.contains('-')))
        && without_edges(line).split('|').all(|cell| cell.contains(['-', '=']))
}

/// A table, and the position of its first line.
struct Draft {
    rows: Vec<Row>,
    first_line: usize,
    width: usize,
    rows_since_rule: Option<usize>,
    has_edges: bool,
}

struct Scanner<'a, 'b> {
    lines: Vec<Line<'a>>,
    budget: &'b Budget<'a>,
}

impl Scanner<'_, '_> {
    fn text(&self, position: usize) -> &str {
        self.lines.get(position).map_or("", |line| line.text)
    }

    fn starts_table(&self, position: usize) -> bool {
        let (line, next) = (self.text(position), self.text(position + 1));
        line.contains('|')
            && !is_rule(line, false)
            && (is_rule(next, true) || (line.starts_with('|') && next.starts_with('|')))
    }

    /// Whether a second table starts here with no empty line before it.
    fn starts_another(&self, position: usize, draft: &Draft) -> bool {
        draft.rows_since_rule.is_some_and(|rows| rows > 0)
            && self.text(position + 1).starts_with('|')
            && is_rule(self.text(position + 1), false)
            && self.text(position + 2).contains('|')
            && cells(self.text(position)).first().is_some_and(|first| Band::parse(first).is_none())
    }

    /// The last line of the row that starts here: a cell may run on over a few lines.
    fn end_of_row(&self, position: usize) -> usize {
        const MOST_LINES: usize = 8;
        let line = self.text(position);
        if !line.starts_with('|') || line.ends_with('|') {
            return position;
        }
        let continues =
            |&later: &usize| !self.text(later).is_empty() && !self.text(later).starts_with('|');
        let mut later = (position + 1..position + MOST_LINES).take_while(continues);
        later.find(|&later| self.text(later).ends_with('|')).unwrap_or(position)
    }

    /// Reads the table that starts at `position`, and moves past it.
    fn table(&self, position: &mut usize) -> Result<Draft, InputError> {
        let has_edges = self.text(*position).starts_with('|');
        let mut draft = Draft {
            rows: Vec::new(),
            first_line: *position,
            width: 0,
            rows_since_rule: None,
            has_edges,
        };
        loop {
            let line = self.text(*position);
            if is_rule(line, *position == draft.first_line + 1) {
                draft.rows_since_rule = Some(0);
                *position += 1;
                continue;
            }
            // A row that lacks its first bar is still a row, where a sentence with a bar is not.
            let is_row = line.starts_with('|')
                || (line.contains('|') && (!draft.has_edges || cells(line).len() == draft.width));
            if !is_row || self.starts_another(*position, &draft) {
                return Ok(draft);
            }
            let last = self.end_of_row(*position);
            let bytes = self.lines[*position].bytes.start..self.lines[last].bytes.end;
            let file = self.budget.file;
            self.budget
                .cells(1, file.text[bytes.clone()].matches('|').count().saturating_sub(1))?;
            let row = Row { cells: cells(&file.text[bytes.clone()]), span: Span::new(file, bytes) };
            draft.width = draft.width.max(row.cells.len());
            draft.rows.push(row);
            self.budget.cells(draft.rows.len(), draft.width)?;
            draft.rows_since_rule = draft.rows_since_rule.map(|rows| rows + 1);
            *position = last + 1;
        }
    }

    /// A short line that stands alone above a table, or says that it is a table's name.
    fn title_above(&self, first_line: usize) -> Option<String> {
        const LONGEST: usize = 80;
        let is_decoration = |line: &str| !line.contains(char::is_alphanumeric);
        let position = (first_line.saturating_sub(3)..first_line)
            .rev()
            .find(|&at| !is_decoration(self.text(at)))?;
        let line = self.text(position);
        let stands_alone = position == 0 || is_decoration(self.text(position - 1));
        let is_named = line.starts_with('#')
            || line.trim_start_matches(['*', '_']).to_lowercase().starts_with("table");
        let is_title = line.len() <= LONGEST
            && !line.contains('|')
            && (is_named || (stands_alone && !line.ends_with('.')));
        is_title.then(|| collapsed(line.trim_matches(['#', '*', '_'])))
    }
}

/// Adds the tables within some bytes of the file.
pub(super) fn read(
    within: Range<usize>,
    budget: &Budget<'_>,
    found: &mut Found,
) -> Result<(), InputError> {
    let scanner = Scanner { lines: lines(&budget.file.text, within), budget };
    let mut position = 0;
    while position < scanner.lines.len() {
        if !scanner.starts_table(position) {
            position += 1;
            continue;
        }
        let Draft { rows, first_line, rows_since_rule, .. } = scanner.table(&mut position)?;
        let is_faulty_rule = |row: &&Row| {
            rows_since_rule.is_none()
                && row
                    .filled()
                    .all(|cell| cell.contains("--") && cell.trim_matches(['-', ':']).is_empty())
                && !row.is_blank()
        };
        match rows.get(1).filter(is_faulty_rule) {
            Some(rule) => found.diagnostics.push(broken_table::faulty_rule(rule.span.clone())),
            None => {
                let captions = scanner.title_above(first_line).into_iter().collect();
                found.grids.push(Grid { captions, rows, ..Grid::default() });
            }
        }
    }
    Ok(())
}

/// The tables of some Markdown that was made from a part of the file. Their spans are in that text.
pub(in crate::tabletop) fn tables_in(
    markdown: &str,
    budget: &Budget<'_>,
) -> Result<Vec<Grid>, InputError> {
    let mut found = Found::default();
    if markdown.contains('|') {
        let part = SourceFile::from_text(budget.file.name.clone(), markdown);
        read_plain(&budget.for_part(&part), &mut found)?;
    }
    Ok(found.grids)
}

/// The lines of a Markdown table whose first row is its headings.
pub(in crate::tabletop) fn pipe_table(rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let mut lines = Vec::new();
    for row in rows.filter(|row| !row.is_empty()) {
        let cells: Vec<_> = row.iter().map(|cell| collapsed(cell).replace('|', "\\|")).collect();
        lines.push(format!("| {} |", cells.join(" | ")));
        if lines.len() == 1 {
            lines.push(format!("|{}", "---|".repeat(row.len())));
        }
    }
    lines
}

/// Adds the tables of a whole text file.
pub(super) fn read_plain(budget: &Budget<'_>, found: &mut Found) -> Result<(), InputError> {
    read(0..budget.file.text.len(), budget, found)?;
    let is_marked = |cell: &String| cell.matches("**").count() > 1 || cell.contains("](");
    for grid in &mut found.grids {
        if grid.rows.iter().flat_map(|row| &row.cells).any(is_marked) {
            grid.medium = Medium::Markdown;
        }
    }
    Ok(())
}
