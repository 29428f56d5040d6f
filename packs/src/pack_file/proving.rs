//! `garou pack prove`, and making a town that passes it.

use super::finding::{self, Found};
use super::{Prepared, counted, reading};

use crate::town::{self, Parts};
use crate::{Error, limits};
use garou_rules::model::Named;
use garou_rules::proof::{COSTLY_RESCUES, Effort, IDLE_DEATHS, Move, Proof, Unfairness, prove};
use garou_wording::words::{Call, listed};
pub use town::Size;

/// What kind of town to make.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TownWish {
    /// The same seed gives the same town. With none, it is one that nobody has seen.
    pub seed: Option<u64>,
    /// How many PCs it is to need and be fair to. With none, one is enough, and more have it easier.
    pub players: Option<usize>,
    pub size: Size,
    /// A file of parts, for another setting than the built-in one.
    pub parts: Option<std::path::PathBuf>,
}

fn players(wanted: Option<usize>) -> Result<usize, Error> {
    let most = limits::PROOF_PCS;
    let players = wanted.unwrap_or(1);
    if !(1..=most).contains(&players) {
        return Err(Error::unusable(format!(
            "A town is proved for 1 to {most} players. Give a number in that range."
        )));
    }
    Ok(players)
}

/// Drafts towns until one is fair. Returns its text, and that text as a checked pack.
pub(super) fn make(wish: &TownWish) -> Result<(String, Prepared), Error> {
    let players = players(wish.players)?;
    let seed = wish.seed.unwrap_or_else(rand::random);
    let parts = match &wish.parts {
        Some(file) => {
            let found = finding::find_here(&file.to_string_lossy())?;
            Parts::read(&found.label, &found.text)
        }
        None => Parts::built_in(),
    };
    let parts = parts.map_err(Error::unusable)?;

    let mut last_flaws = Vec::new();
    for attempt in 0..limits::TOWN_ATTEMPTS {
        let draft = town::draft(&parts, seed, attempt, wish.size, players);
        let Some(text) = draft.map_err(Error::unusable)? else { continue };
        let found = Found {
            label: "the new town".into(),
            text: text.clone(),
            path: None,
            legacy_encoding: None,
        };
        let prepared = reading::prepared(&finding::tree(found)?)?;
        match prove(&prepared.pack, &prepared.start, players, Effort::Hasty) {
            Ok(_) => return Ok((text, prepared)),
            Err(flaws) => last_flaws = flaws,
        }
    }

    let flaws = Vec::from_iter(last_flaws.iter().map(|flaw| worded(flaw, players))).join(" ");
    Err(Error::unusable(format!(
        "No fair town came of these parts in {} tries. Add parts, or try another size. {flaws}",
        limits::TOWN_ATTEMPTS
    )))
}

/// A town that has been proved fair, as a pack.
pub fn new_town(wish: &TownWish) -> Result<String, Error> {
    make(wish).map(|(text, _)| text)
}

fn worded(flaw: &Unfairness, players: usize) -> String {
    let pcs = counted(players, "PC");
    match flaw {
        Unfairness::NoNight => "It has no night that loops. Add a [night] section, or extend loop-garou.".into(),
        Unfairness::NoStart => "It has no starting place. Add start = \"PLACE\" under [night].".into(),
        Unfairness::StartIsAttacked => "An attack reaches its starting place on an idle night. Choose another start under [night].".into(),
        Unfairness::NoMystery => "It has no mystery. Give each monster a one-of list, with more people in it than there are monsters.".into(),
        Unfairness::Unsolvable { unreachable } => {
            let lost = (*unreachable > 0).then(|| format!(" {} cannot be reached: check the roads and the times.", counted(*unreachable, "clue")));
            format!("Its clues can leave more than one answer. Add a [[sign]] that tells the suspects apart, with a [[clue]] to whom it fits and one for each monster.{}", lost.unwrap_or_default())
        }
        Unfairness::Giveaways(count) => format!("{} can name a monster outright. Make each sign true of at least two suspects, and false of two.", counted(*count, "clue")),
        Unfairness::CannotBeSaved => format!("No night was found in which {pcs} can save everybody. Give each killing a problem that stops it, within walking time."),
        Unfairness::HangsOn(problems) => format!("One bad roll can doom it: nothing makes up for losing {}. Give what it stops a second problem.", listed(problems.iter().map(|name| format!("\"{name}\"")), "or")),
        Unfairness::TooGentle(dead) => format!("An idle night costs {}, and should cost at least {IDLE_DEATHS}. Add attacks.", counted(*dead, "innocent")),
        Unfairness::TooFewPrices(count) => format!("It has {} with a price, and needs {COSTLY_RESCUES}: each, done alone, must kill somebody who lives on an idle night.", counted(*count, "rescue")),
        Unfairness::Undecided => format!(
            "Garou could not decide within its budget: {} draws of the identities, {} workings of the night and {} errands. Try fewer suspects or problems.",
            limits::PROOF_DRAWS, limits::PROOF_NIGHTS, limits::PROOF_APPOINTMENTS
        ),
    }
}

fn call(step: &Move) -> Call {
    match step {
        Move::SwitchOn(rule) => Call::to("rule").subject([rule.name(), "on"].join(" ")),
        Move::MakePc(name) => Call::to("pc").subject(name),
        Move::Go { pc, to } => Call::to("go").subject(to).key("as", pc),
        Move::Take { pc, thing } => Call::to("give").subject(thing).text(pc),
        Move::Face { pc, problem, die, rolled } => Call::to("face")
            .subject(problem)
            .key("die", die)
            .key("as", pc)
            .optional_key("rolled", *rolled),
        Move::Until(time) => Call::to("time").subject(time.to_string()),
        Move::RunOut => Call::to("daybreak"),
        Move::StartOver => Call::to("loop"),
    }
}

fn unfair(pack_name: &str, flaws: &[Unfairness], players: usize) -> Error {
    let verdict = if flaws == [Unfairness::Undecided] { "is not proved" } else { "is not fair" };
    let mut message =
        format!("The pack \"{pack_name}\" {verdict} for {}.", counted(players, "player"));
    for flaw in flaws {
        message += &format!("\n- {}", worded(flaw, players));
    }
    Error::unusable(message)
}

/// Says that a pack is fair for so many players, without spoiling it, or with `lines` gives the lines
/// that play its best night. The error says what an unfair one lacks.
pub fn prove_pack(
    name_or_file: &str,
    players: Option<usize>,
    lines: bool,
) -> Result<String, Error> {
    let players = self::players(players)?;
    let Prepared { pack, start, .. } = Prepared::load(name_or_file)?;
    let Proof { answers, idle_deaths, rescues, costly_rescues, moves } =
        prove(&pack, &start, players, Effort::Patient)
            .map_err(|flaws| unfair(&pack.name, &flaws, players))?;
    if lines {
        let calls = moves.iter().map(call).chain([Call::to("sunrise")]);
        return Ok(calls.map(|call| call.line() + "\n").collect());
    }
    Ok(format!(
        "The pack \"{}\" is fair for {}.\n\
         - It can be solved: its clues leave one answer out of {answers}, and none names a {} alone.\n\
         - It can be saved: one night of {} lets every innocent live, with walking counted.\n\
         - Such a night is still there with any one problem lost for good.\n\
         - An idle night costs {}.\n\
         - {costly_rescues} rescues, each done alone, kill somebody who would have lived.\n",
        pack.name,
        counted(players, "player"),
        pack.words.monster,
        counted(rescues, "problem"),
        counted(idle_deaths, "innocent"),
    ))
}
