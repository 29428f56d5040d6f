//! `garou completions`: what a shell or `man` needs to know of the command line.

use crate::{Arguments, Outcome};
use clap::{CommandFactory, ValueEnum};
use clap_complete::Shell;
use std::{io::Write, process::ExitCode};

#[derive(clap::Args)]
pub struct Args {
    /// A shell, or "man" for the man page
    #[arg(value_parser = ["bash", "zsh", "fish", "powershell", "elvish", "man"])]
    reader: String,
}

pub fn run(args: Args) -> Outcome {
    let mut command = Arguments::command();
    let mut text = Vec::new();
    match Shell::from_str(&args.reader, false) {
        Ok(shell) => clap_complete::generate(shell, &mut command, "garou", &mut text),
        Err(_) => man_page(command, &mut text)?,
    }
    std::io::stdout().write_all(&text)?;
    Ok(ExitCode::SUCCESS)
}

/// One page for the whole program, with each command's own help in it.
fn man_page(mut command: clap::Command, page: &mut Vec<u8>) -> std::io::Result<()> {
    command.build();
    let man = clap_mangen::Man::new(command.clone());
    man.render_title(page)?;
    man.render_name_section(page)?;
    man.render_synopsis_section(page)?;
    man.render_description_section(page)?;
    man.render_options_section(page)?;
    for subcommand in
        command.get_subcommands_mut().filter(|subcommand| subcommand.get_name() != "help")
    {
        writeln!(page, ".SH \"GAROU {}\"\n.nf", subcommand.get_name().to_uppercase())?;
        for line in subcommand.render_help().to_string().lines() {
            writeln!(page, "\\&{}", line.replace('\\', "\\e"))?;
        }
        writeln!(page, ".fi")?;
    }
    Ok(())
}
