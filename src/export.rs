//! `garou export`: the story, to take home.

use crate::{Outcome, seating::say};
use garou_hub::{Export, Format};
use std::{
    fs::{self, File},
    io::{self, Read, Write},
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
    /// The story alone, as Markdown paragraphs, with no bookkeeping
    #[arg(long, conflicts_with = "vault")]
    prose: bool,
    /// The file to write [default: standard output]
    #[arg(short, long, visible_alias = "output")]
    out: Option<PathBuf>,
    /// Write a folder of linked Markdown notes, one for each card, for Obsidian
    #[arg(long, value_name = "DIR", conflicts_with = "out")]
    vault: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Outcome {
    let ending = args.out.as_deref().and_then(Path::extension).and_then(|end| end.to_str());
    let by_ending = ending.and_then(|end| clap::ValueEnum::from_str(end, true).ok());
    let format =
        match args.format.or(by_ending) {
            None | Some(Written::Md) if args.prose => Format::Prose,
            _ if args.prose => return Err(
                "Prose is written as Markdown. Leave out --format, or end the file's name in .md."
                    .into(),
            ),
            None | Some(Written::Md) => Format::Markdown,
            Some(Written::Html) => Format::Html,
            Some(Written::Json) => Format::Json,
        };
    if args.vault.is_some() && format != Format::Markdown {
        let _ =
            writeln!(io::stderr(), "error: A vault is Markdown. Leave out --format or --vault.");
        return Ok(ExitCode::from(2));
    }
    let export = Export::read(&args.file, args.secrets)?;
    export.remark().into_iter().for_each(say);
    let (target, files) = match (args.vault, args.out.filter(|out| out != Path::new("-"))) {
        (Some(vault), _) => {
            let notes = export.vault().into_iter().map(|(path, note)| (vault.join(path), note));
            (vault.clone(), notes.collect())
        }
        (None, Some(out)) => (out.clone(), vec![(out, export.written_as(format))]),
        (None, None) => return print(&export.written_as(format)),
    };
    // Every file is checked before any is written, so that a refusal leaves no half of a vault.
    for (path, _) in files.iter().filter(|(path, _)| path.symlink_metadata().is_ok()) {
        let why = match (is_part_of_a_table(path), args.force) {
            (true, _) => "holds a table, which an export never replaces. Choose another name",
            (false, false) => "exists already. Choose another name, or add --force to replace it",
            (false, true) => continue,
        };
        return Err(format!("{} {why}. Nothing was written.", path.display()).into());
    }
    for (path, content) in &files {
        write(path, content, args.force, args.secrets).map_err(|cause| {
            format!(
                "{} cannot be written: {cause}. Check the folder, its permissions and the room on its disk.",
                path.display()
            )
        })?;
    }
    print(&format!("Saved as {}\n", target.display()))
}

/// A table's own file, or one that its hub keeps beside it.
fn is_part_of_a_table(path: &Path) -> bool {
    let is_database = |path: &Path| {
        let mut start = [0; 15];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && &start == b"SQLite format 3"
    };
    let name = path.to_string_lossy();
    let mut tables =
        ["", "-wal", "-shm", "-lock"].into_iter().filter_map(|end| name.strip_suffix(end));
    tables.any(|table| is_database(Path::new(table)))
}

fn write(path: &Path, content: &str, replace: bool, is_secret: bool) -> io::Result<()> {
    let (mut folder, mut options) = (fs::DirBuilder::new(), File::options());
    // A vault's file names are secrets too.
    #[cfg(unix)]
    if is_secret {
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    path.parent().map_or(Ok(()), |parent| folder.recursive(true).create(parent))?;
    let mut file =
        options.write(true).create(true).truncate(true).create_new(!replace).open(path)?;
    // One that is replaced keeps its old permissions. Some disks keep none.
    #[cfg(unix)]
    if is_secret && path.is_file() {
        let _ = file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600));
    }
    #[cfg(not(unix))]
    let _ = (is_secret, &mut folder);
    file.write_all(content.as_bytes()).inspect_err(|_| {
        if !replace {
            let _ = fs::remove_file(path);
        }
    })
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
