//! `garou learn`: a playable lesson, on a hub with no file and no socket.

use crate::{Outcome, seating::Seating};
use garou_client_tui::{Home, learn, screen::Opening};
use garou_hub::{Hub, Options, Running};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum, default_value = "loop-garou")]
    pub lesson: Lesson,
    #[command(flatten)]
    pub seating: Seating,
}

#[derive(Clone, clap::ValueEnum)]
pub enum Lesson {
    /// A death, a loop, a lock, a trait and a question
    LoopGarou,
    /// A place built from questions, then a short story with no GM
    Oracle,
}

pub async fn run(Args { lesson, seating }: Args) -> Outcome {
    let lesson = match lesson {
        Lesson::LoopGarou => learn::LOOP_GAROU,
        Lesson::Oracle => learn::ORACLE,
    };
    let hub = Hub::in_memory(&Options {
        title: Some(lesson.title.into()),
        pack: Some(lesson.pack.into()),
        no_gm: !lesson.has_gm,
        open: true,
        seed: None,
    })?;
    let key = hub.key().to_owned();
    let running = Running::start(hub, None)?;
    let name = seating.name(Home::find().ok().as_ref());
    let connection = lesson.begin(running.connect(), running.connect(), &key, name);
    let played = seating.play(connection, Opening::default()).await;
    running.stop()?;
    played
}
