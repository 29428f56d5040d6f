//! What a verb has to say: entries for the log, and words for its own seat.

use crate::language::{Input, SeatLookups};
use garou_protocol::{Effect, Line, Offer};
use garou_rules::model::{Layer, SeatId};
use garou_rules::queries::SeatQueries;
use garou_wording::entry::LogEntry;
use garou_wording::format::Format;
use garou_wording::happening::Happening;
use garou_wording::words::{Phrase, Refusal};

/// Work that needs the journal, the credentials or the connections, which rules cannot reach.
#[derive(Clone, Debug, PartialEq)]
pub enum HubOperation {
    /// The newest entries, or all of them.
    Log(Option<usize>),
    Undo(SeatId),
    Retract(SeatId),
    View(Option<SeatId>),
    Curtain,
    Invite,
    NewCode,
    Watchers,
    Key,
    Browser,
    Admit {
        seat: SeatId,
        drops_old: bool,
    },
    Refuse(SeatId),
    Kick(SeatId),
    Export {
        format: Format,
        secrets: bool,
        /// With the seat's own notes and whispers.
        notes: bool,
    },
}

#[derive(Debug, Default)]
pub struct Reply {
    /// Those with no layer go where the act lands.
    entries: Vec<(Option<Layer>, LogEntry)>,
    /// What the seat's own entries start from.
    heading: LogEntry,
    pub operation: Option<HubOperation>,
    /// The rest is for the acting seat alone.
    pub answer: Vec<Line>,
    pub offers: Vec<Offer>,
    pub effect: Option<Effect>,
    pub warnings: Vec<Phrase>,
    /// A warning that is only about how the line was typed.
    slip: Option<Phrase>,
    /// The question to ask once before going ahead.
    pub confirmation: Option<Phrase>,
    /// A question with several answers, which a screen asks in place of going ahead.
    pub question: Option<Refusal>,
    /// What Enter would do, when the first log entry cannot say it.
    pub intent: Option<String>,
    /// The dice that the act rolls, if it gets as far as rolling.
    pub dice: String,
    /// Shown while the line is being typed: a title, and what the table remembers.
    pub memory: (String, Vec<Line>),
    /// What is likely to follow, for a preview.
    pub ripples: String,
    pub are_ripples_bad: bool,
    /// A roll has been lost, and nothing has come of it yet, so it is too soon for good news.
    pub awaits_a_bad_outcome: bool,
    /// Other lines that the typist may have meant.
    pub alternatives: Vec<Offer>,
}

fn send_it_anyway(warning: &Phrase) -> Phrase {
    warning.followed_by(&"Send it anyway?".into())
}

impl Reply {
    pub fn to(input: &Input) -> Self {
        let seat = input.actor_view.seat_name(input.seat);
        let heading = LogEntry {
            kind: input.act.verb.name.into(),
            who: seat.into(),
            stand_in: input.stand_in().filter(|pc| *pc != seat).map(String::from),
            ..LogEntry::default()
        };
        Self { heading, ..Self::default() }
    }

    /// Logs what the seat did.
    pub fn tell(&mut self, what: impl Into<Happening>) -> &mut LogEntry {
        self.tell_in(None, what)
    }

    pub fn tell_in(&mut self, layer: Option<Layer>, what: impl Into<Happening>) -> &mut LogEntry {
        self.log(layer, LogEntry { what: what.into(), ..self.heading.clone() })
    }

    /// Logs something for everybody, in the hub's own voice.
    pub fn announce(&mut self, kind: &str, what: impl Into<Happening>) -> &mut LogEntry {
        self.log(Some(Layer::Table), LogEntry::announcing(kind, what))
    }

    fn log(&mut self, layer: Option<Layer>, entry: LogEntry) -> &mut LogEntry {
        let (_, entry) = self.entries.push_mut((layer, entry));
        entry
    }

    /// Adds lines under the act's own entry.
    pub fn remark(&mut self, lines: Vec<Line>) {
        if let Some((_, entry)) = self.entries.first_mut() {
            entry.remarks.extend(lines.into_iter().map(|line| (0, line)));
        }
    }

    pub fn answer(&mut self, line: Line) {
        self.answer.push(line);
    }

    /// Speaks to the acting seat alone, and asks before going ahead.
    pub fn warn(&mut self, warning: impl Into<Phrase>) {
        let warning = warning.into();
        self.confirm_unless_asked(send_it_anyway(&warning));
        self.warnings.push(warning);
    }

    /// A warning that is only about how the line was typed.
    pub fn warn_of_a_slip(&mut self, slip: Phrase) {
        self.slip = Some(slip.clone());
        self.warn(slip);
    }

    /// Has a screen ask once before going ahead.
    pub fn confirm(&mut self, question: impl Into<Phrase>) {
        self.confirmation = Some(question.into());
    }

    pub fn confirm_unless_asked(&mut self, question: impl Into<Phrase>) {
        self.confirmation.get_or_insert(question.into());
    }

    /// A button cannot be mistyped.
    pub fn forget_the_slip(&mut self) {
        let Some(slip) = self.slip.take() else { return };
        self.warnings.retain(|warning| *warning != slip);
        if self.confirmation == Some(send_it_anyway(&slip)) {
            self.confirmation = self.warnings.first().map(send_it_anyway);
        }
    }

    pub fn take_entries(&mut self, act_layer: Layer) -> Vec<(Layer, LogEntry)> {
        self.entries.drain(..).map(|(layer, entry)| (layer.unwrap_or(act_layer), entry)).collect()
    }
}
