//! `garou learn`: a playable lesson, on a hub with no file and no socket.

use crate::{
    Outcome,
    seating::{Seating, say_on_leaving},
};
use garou_client_tui::{Home, learn, screen::Opening};
use garou_hub::{Hub, Options, Running};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum, default_value = "loop-garou")]
    lesson: Lesson,
    #[command(flatten)]
    seating: Seating,
}

#[derive(Clone, clap::ValueEnum)]
enum Lesson {
    /// A death, a loop, a lock, a trait and a question
    LoopGarou,
    /// Secrets, a problem, a reveal and a reset, from behind the screen
    Gm,
    /// A place built from questions, then a short story with no GM
    Oracle,
}

pub async fn run(Args { lesson, seating }: Args) -> Outcome {
    let lesson = match lesson {
        Lesson::LoopGarou => &learn::LOOP_GAROU,
        Lesson::Gm => &learn::GM,
        Lesson::Oracle => &learn::ORACLE,
    };
    take(lesson, &seating).await
}

pub async fn take(lesson: &learn::Lesson, seating: &Seating) -> Outcome {
    let hub = Hub::in_memory(&Options {
        title: Some(lesson.title.into()),
        pack: Some(lesson.pack.into()),
        no_gm: !lesson.has_gm(),
        open: true,
        ..Options::default()
    })?;
    let key = hub.key().to_owned();
    let running = Running::start(hub, None)?;
    let name = seating.name(Home::find().ok().as_ref());
    let connection = lesson.begin(running.connect(), running.connect(), &key, name);
    let played = seating.play(connection, Opening::default()).await;
    running.stop()?;
    let command = lesson.command;
    say_on_leaving(&format!("To take the lesson again, run: {command}. To play, run: garou"));
    played
}
