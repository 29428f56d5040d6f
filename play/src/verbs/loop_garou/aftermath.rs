//! What comes of a roll or a lock, for the verbs that make one and those that change it.

use crate::language::{Input, Reply, Rules};
use crate::verbs::loop_garou::dawn::offer_the_reset_if_all_die;
use garou_rules::model::{Band, Beat, Problem};
use garou_rules::queries::{HardNightQueries, NightQueries};
use garou_wording::happening::rolls::{RollHappening, TaskOutcome};
use garou_wording::words::BeatAccount;

/// What a problem's task says of a band.
pub fn task_outcome(input: &Input, problem: &Problem, band: Band) -> Option<TaskOutcome> {
    let task = input.pack.tasks.get(&problem.task)?;
    let words = task.outcome(band).to_owned();
    Some(if input.actor_view.is_hard_night() {
        TaskOutcome::Binding { words, is_fatal: task.kills.contains(&band) }
    } else {
        TaskOutcome::Suggested { words }
    })
}

pub fn accounts_of(input: &Input, beats: &[Beat]) -> Vec<BeatAccount> {
    let reader = input.audience_view();
    beats.iter().map(|beat| BeatAccount::of(reader, beat, reader.iteration())).collect()
}

/// Logs a happening whose `aftermath` may have killed the last PC.
pub fn tell_with_aftermath(
    input: &Input,
    rules: &Rules,
    reply: &mut Reply,
    happening: RollHappening,
    aftermath: &[Beat],
) {
    reply.tell(happening);
    if !aftermath.is_empty() {
        offer_the_reset_if_all_die(input, rules, reply);
    }
}
