//! A target on the wire. Clients send it back unread.

use garou_rules::act::{RollId, Target};
use garou_rules::model::{CardId, Iteration, ProblemId};

/// A target that a client has sent back.
pub struct Aim {
    pub target: Target,
    /// It is an offer's, made for just this. Otherwise it is what the client last saw in play.
    pub is_exact: bool,
}

/// `iteration:answer:secret answer:scene:rolls`, after `!` if it is exact, and before `#route` if it has one.
pub fn encode(target: &Target, is_exact: bool) -> String {
    fn shown(part: Option<impl ToString>) -> String {
        part.map(|part| part.to_string()).unwrap_or_default()
    }
    let roll = |roll: &RollId| {
        let RollId { pc, problem, filed, open, rerolls } = *roll;
        format!("{pc}/{}/{}/{}/{rerolls}", problem.0, filed.0, u8::from(open))
    };
    let rolls = Vec::from_iter(target.rolls.iter().map(roll)).join(",");
    let parts = [
        target.iteration.0.to_string(),
        shown(target.answer),
        shown(target.secret_answer),
        shown(target.scene),
        rolls,
    ];
    let route = shown(target.route.map(|route| format!("#{route}")));
    format!("{}{}{route}", if is_exact { "!" } else { "" }, parts.join(":"))
}

/// Anything that [`encode`] did not write stands for no target.
pub fn decode(sent: &str) -> Option<Aim> {
    let sent = sent.split('~').next()?;
    let (sent, route) = sent.split_once('#').unwrap_or((sent, ""));
    let bare = sent.trim_start_matches('!');
    let [iteration, answer, secret_answer, scene, rolls] = Vec::from_iter(bare.splitn(5, ':'))[..]
    else {
        return None;
    };
    let roll = |text: &str| {
        let [pc, problem, filed, open, rerolls] = Vec::from_iter(text.splitn(5, '/'))[..] else {
            return None;
        };
        let problem = ProblemId(problem.parse().ok()?);
        let filed = Iteration(filed.parse().ok()?);
        Some(RollId {
            pc: CardId::parse(pc)?,
            problem,
            filed,
            open: open == "1",
            rerolls: rerolls.parse().ok()?,
        })
    };
    let target = Target {
        iteration: Iteration(iteration.parse().ok()?),
        rolls: rolls.split_terminator(',').map(roll).collect::<Option<_>>()?,
        answer: answer.parse().ok(),
        secret_answer: secret_answer.parse().ok(),
        scene: CardId::parse(scene),
        route: route.parse().ok(),
    };
    Some(Aim { target, is_exact: bare != sent })
}

/// A target whose act also settles something that is waiting.
pub fn settling(target: &str, pending_id: &str) -> String {
    format!("{target}~{pending_id}")
}

pub fn settled_by(sent: &str) -> Option<&str> {
    Some(sent.split_once('~')?.1)
}
