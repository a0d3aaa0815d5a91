//! The commands, one module each.

mod cast;
pub(crate) mod check;
mod completions;
mod convert;
mod demo;
mod diff;
mod docs;
mod explain;
mod export;
mod lsp;
mod merge;
mod play;
mod refs;
mod roll;
mod schema;
mod show;
mod simulate;
mod test;

use crate::failure::Outcome;
use crate::terminal::Out;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Demo(demo::Args),
    Convert(convert::Args),
    Check(check::Args),
    Show(show::Args),
    Refs(refs::Args),
    Cast(cast::Args),
    Simulate(simulate::Args),
    Play(play::Args),
    Test(test::Args),
    Roll(roll::Args),
    Docs(docs::Args),
    Diff(diff::Args),
    Merge(merge::Args),
    Export(export::Args),
    Schema(schema::Args),
    Explain(explain::Args),
    Lsp(lsp::Args),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self, out: Out<'_>) -> Outcome {
        match self {
            Self::Demo(args) => demo::run(args, out),
            Self::Convert(args) => convert::run(args, out),
            Self::Check(args) => check::run(args, out),
            Self::Show(args) => show::run(args, out),
            Self::Refs(args) => refs::run(args, out),
            Self::Cast(args) => cast::run(args, out),
            Self::Simulate(args) => simulate::run(args, out),
            Self::Play(args) => play::run(args, out),
            Self::Test(args) => test::run(args, out),
            Self::Roll(args) => roll::run(args, out),
            Self::Docs(args) => docs::run(args, out),
            Self::Diff(args) => diff::run(args, out),
            Self::Merge(args) => merge::run(args, out),
            Self::Export(args) => export::run(args, out),
            Self::Schema(args) => schema::run(args, out),
            Self::Explain(args) => explain::run(args, out),
            Self::Lsp(args) => lsp::run(args),
            Self::Completions(args) => completions::run(args, out),
        }
    }
}
