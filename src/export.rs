//! `garou export`: the story, to take home.

use crate::{Outcome, saving::Saving, seating::say, vault};
use garou_hub::{Export, Format};
use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Written {
    #[value(alias = "markdown")]
    Md,
    #[value(alias = "htm")]
    Html,
    Json,
}

#[derive(clap::Args)]
pub struct Args {
    /// The table's file; its hub may be running
    file: PathBuf,
    /// [default: as OUT ends, or else md]
    #[arg(long, ignore_case = true)]
    format: Option<Written>,
    /// Add the GM's side, but never notes, whispers or sealed identities
    #[arg(long)]
    secrets: bool,
    /// The full log, with the timeline, locks and cards, in place of the chronicle
    #[arg(long)]
    log: bool,
    /// The chronicle's story alone, in Markdown, with no dice and no cast
    #[arg(long, conflicts_with_all = ["vault", "log"])]
    prose: bool,
    /// The file to write [default: standard output]
    #[arg(short, long, visible_alias = "output")]
    out: Option<PathBuf>,
    /// Write a folder of linked Markdown notes, one for each card, for Obsidian
    #[arg(long, value_name = "DIR", conflicts_with = "out")]
    vault: Option<PathBuf>,
    /// Replace files that exist; in a vault, an earlier export's other notes go
    #[arg(long)]
    force: bool,
}

impl Args {
    fn format(&self) -> Outcome<Format> {
        let ending = self.out.as_deref().and_then(Path::extension).and_then(|end| end.to_str());
        let by_ending = ending.and_then(|end| clap::ValueEnum::from_str(end, true).ok());
        match self.format.or(by_ending).unwrap_or(Written::Md) {
            Written::Md if self.prose => Ok(Format::Prose),
            _ if self.prose => Err(
                "Prose is written as Markdown. Leave out --format, or end the file's name in .md."
                    .into(),
            ),
            Written::Md => Ok(Format::Markdown),
            Written::Html => Ok(Format::Html),
            Written::Json => Ok(Format::Json),
        }
    }
}

pub fn run(args: Args) -> Outcome {
    let mut format = args.format()?;
    if args.vault.is_some() && format != Format::Markdown {
        let _ =
            writeln!(io::stderr(), "error: A vault is Markdown. Leave out --format or --vault.");
        return Ok(ExitCode::from(2));
    }
    if args.log {
        format = format.with_the_log();
    }
    let export = Export::read(&args.file, args.secrets)?;
    if let Some(remark) = export.remark() {
        say(remark);
    }
    let saving = Saving { may_replace: args.force, has_secrets: args.secrets };
    let target = match (args.vault, args.out.filter(|out| out != Path::new("-"))) {
        (Some(folder), _) => {
            vault::save(&folder, export.vault(args.log), saving)?;
            folder
        }
        (None, Some(out)) => {
            saving.check(&out)?;
            saving.write(&out, &export.written_as(format))?;
            out
        }
        (None, None) => return print(&export.written_as(format)),
    };
    print(&format!("Saved as {}\n", target.display()))
}

/// A reader that stops early, as `head` does, is no failure.
pub fn print(text: &str) -> Outcome {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("The output could not be written: {cause}. Check where it goes.").into())
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}
