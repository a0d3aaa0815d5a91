//! Standard output and error. Styles are always written, and stripped when nobody is watching.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use spellwright_schema::{Diagnostic, Severity};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const WARN: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();

/// Where a command writes its results.
pub(crate) type Out<'a> = &'a mut dyn Write;

/// Standard output, buffered. Once the reader has gone (`| head`) it takes the rest in silence,
/// so that the command still ends with its own status.
pub(crate) fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, Forgiving(anstream::stdout()))
}

struct Forgiving<W>(W);

fn unless_closed<T>(result: io::Result<T>, otherwise: T) -> io::Result<T> {
    result.or_else(
        |error| if error.kind() == ErrorKind::BrokenPipe { Ok(otherwise) } else { Err(error) },
    )
}

impl<W: Write> Write for Forgiving<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write_all(bytes), ()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

/// Writes a line to standard error. There is nowhere to report a failure to do so.
pub(crate) fn say(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub(crate) fn error(sentence: impl Display) {
    say(format_args!("{BAD}error{BAD:#}: {}", plain(&sentence.to_string())));
}

/// Users' text with its control characters made visible, so that it cannot steer a terminal.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    let steers = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    if text.contains(steers) { text.replace(steers, "\u{FFFD}").into() } else { text.into() }
}

/// Text cut to so many characters, with `…` for the rest.
pub(crate) fn shortened(text: &str, length: usize) -> Cow<'_, str> {
    text.char_indices()
        .nth(length)
        .map_or(text.into(), |(cut, _)| format!("{}…", &text[..cut]).into())
}

/// Writes rows of users' text in aligned columns, under their headings.
pub(crate) fn table(out: Out<'_>, headings: &[&str], rows: &[Vec<String>]) -> io::Result<()> {
    /// A longer cell pushes the rest of its own row along, and no other.
    const WIDEST_COLUMN: usize = 80;
    let width = |(column, heading): (usize, &&str)| {
        let cells = rows.iter().filter_map(|row| row.get(column)).map(String::as_str);
        let widths = cells.chain([*heading]).map(|cell| cell.chars().count());
        widths.max().unwrap_or_default().min(WIDEST_COLUMN)
    };
    let widths: Vec<_> = headings.iter().enumerate().map(width).collect();
    let line = |cells: &mut dyn Iterator<Item = &str>| {
        let line: String =
            cells.zip(&widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        plain(line.trim_end()).replace(['\n', '\t'], " ")
    };
    writeln!(out, "{BOLD}{}{BOLD:#}", line(&mut headings.iter().copied()))?;
    rows.iter().try_for_each(|row| writeln!(out, "{}", line(&mut row.iter().map(String::as_str))))
}

/// Writes indented JSON and a line end.
pub(crate) fn json(out: Out<'_>, value: &impl Serialize) -> io::Result<()> {
    write_json(out, &serde_json::to_string_pretty(value)?)?;
    writeln!(out)
}

/// Writes text that is JSON already.
pub(crate) fn write_json(out: Out<'_>, json: &str) -> io::Result<()> {
    // The stream that strips styles would drop a raw DEL, which JSON may hold.
    match json.contains('\x7f') {
        true => out.write_all(json.replace('\x7f', "\\u007f").as_bytes()),
        false => out.write_all(json.as_bytes()),
    }
}

/// Writes how the second text differs from the first, whatever their line ends.
pub(crate) fn unified_diff(out: Out<'_>, names: [&str; 2], texts: [&str; 2]) -> io::Result<()> {
    let [old, new] = texts.map(|text| text.replace("\r\n", "\n"));
    let diff = similar::TextDiff::from_lines(&old, &new);
    write!(out, "{}", plain(&diff.unified_diff().header(names[0], names[1]).to_string()))
}

/// "1 spell", "64 spells".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o'])) {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ies"),
        None => format!("{count} {noun}s"),
    }
}

/// Does `work`, showing a spinner on a terminal if it takes more than a moment.
pub(crate) fn with_progress<T>(label: &str, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        let (done, waiting) = mpsc::channel::<()>();
        scope.spawn(move || {
            let still_going = |millis| {
                waiting.recv_timeout(Duration::from_millis(millis))
                    == Err(RecvTimeoutError::Timeout)
            };
            let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})");
            let bar = ProgressBar::new_spinner()
                .with_style(style.unwrap_or(ProgressStyle::default_spinner()));
            if still_going(500) {
                bar.set_message(label.to_owned());
                while still_going(80) {
                    bar.tick();
                }
            }
            bar.finish_and_clear();
        });
        let result = work();
        drop(done);
        result
    })
}

/// A diagnostic as a compiler shows one: the message, the line with its place marked, and help.
pub(crate) fn render(found: &Diagnostic) -> String {
    let level = match found.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        _ => Level::NOTE,
    };
    let mut group = Group::with_title(level.primary_title(&found.message).id(found.rule.name));
    if let Some(span) = &found.span {
        let (file, line) = (span.file(), span.line());
        let path = file.path.display().to_string();
        let whole = file.line_range(line);
        group = match span.bytes().filter(|_| !whole.is_empty()) {
            Some(bytes) => {
                let [start, end] = [bytes.start, bytes.end]
                    .map(|at| at.clamp(whole.start, whole.end) - whole.start);
                let snippet = Snippet::source(&file.text[whole]).line_start(line).path(path);
                group.element(snippet.annotation(AnnotationKind::Primary.span(start..end)))
            }
            None => group.element(Origin::path(path).line(line).char_column(span.column())),
        };
    }
    let help = found.help.as_deref().map(|help| Level::HELP.message(plain(help)));
    Renderer::styled().render(&[group.elements(help)])
}
