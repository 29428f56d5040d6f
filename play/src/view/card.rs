//! A card as one seat sees it.

use crate::view::{map, picture, standing};
use garou_protocol::{Card, CardRow, Line, Role, Tally};
use garou_rules::model::{
    Bearing, CardId, CardLine, Count, Deal, Death, Fate, Guess, Identity, Kind, Layer, Link, List,
    Named, Pc, Possibility, Road, Scene, Thread,
};
use garou_rules::names::fold;
use garou_rules::pack::Pack;
use garou_rules::queries::{CardQueries, CardRef, NightQueries, SeatQueries};
use garou_rules::table::Reader;
use garou_wording::words::{
    BearingWords, Call, CardSpan, CardWords, DeathWords, LayerWords, PackWords, PossibilityWords,
    SettingWords, after_colon, aside, count_in_words, excerpt, heading, line_number, listed,
    privacy_mark, span, words,
};

/// Whoever dies every night is sent again at each reset, so a screen gets only their latest deaths.
const DEATHS_ON_A_SCREEN: usize = 6;
/// Within a section, the rows with no number follow the numbered lines, and the counters follow both.
const FIRST_UNNUMBERED: u64 = 1 << 32;
const FIRST_COUNTER: u64 = 2 << 32;

/// In the order that they stand on a card.
#[derive(Clone, Copy)]
pub enum Section {
    About,
    FirstDeath,
    Counters,
    Facts,
    Possibilities,
    Links,
    Deaths,
    Private,
    Secret,
    Notes,
}

impl Section {
    fn heading(self) -> &'static str {
        match self {
            Self::About | Self::FirstDeath => "",
            Self::Counters => "Counters",
            Self::Facts => "Facts",
            Self::Possibilities => "Possibilities",
            Self::Links => "Links",
            Self::Deaths => "Later deaths",
            Self::Private => "Shown to you alone",
            Self::Secret => "Secret",
            Self::Notes => "Your notes",
        }
    }

    /// What is not on the table goes among the secrets.
    fn unless_secret(self, layer: Layer) -> Self {
        if layer == Layer::Table { self } else { Self::Secret }
    }

    fn row(self, number: u64, layer: Layer, text: Line) -> CardRow {
        CardRow {
            order: self.order(number),
            section: self.heading().into(),
            number: String::new(),
            text,

            privacy: layer.privacy().into(),
            tally: None,
        }
    }

    pub fn order(self, number: u64) -> u64 {
        (self as u64) << 40 | number
    }

    pub fn of_line(layer: Layer, is_possibility: bool) -> Self {
        match layer {
            Layer::Table if is_possibility => Self::Possibilities,
            Layer::Table => Self::Facts,
            Layer::Screen => Self::Secret,
            Layer::Hand(_) => Self::Notes,
            _ => Self::Private,
        }
    }
}

/// A PC's player, a thread's stage or fate, or that a scene is running.
fn state_of_its_kind(reader: Reader, card: CardRef) -> Option<String> {
    match card.kind() {
        Kind::Pc => Some(format!("played by {}", reader.seat_name(reader.player_of(card.id)?))),
        Kind::Thread => {
            let thread = reader.get::<Thread>(card.id, ())?;
            Some(match thread.fate {
                Fate::Active => format!("{} stage", thread.stage.name()),
                ended => ended.name().to_owned(),
            })
        }
        Kind::Scene if !reader.get::<Scene>(card.id, ())?.is_over => Some("running".into()),
        _ => None,
    }
}

/// Its kind, and how it stands.
fn about(reader: Reader, pack: &Pack, card: CardRef) -> String {
    let mut parts = vec![pack.kind_word(card.kind()).to_owned()];
    parts.extend(state_of_its_kind(reader, card));
    if let Some(list) = reader.get::<List>(card.id, ()) {
        parts.push(if list.is_deck { "a deck" } else { "a list" }.into());
    }
    parts.extend(standing::in_words(reader, card));
    parts.join(", ")
}

/// One line: its name, its kind and how it stands.
pub fn title(reader: Reader, pack: &Pack, card: CardRef) -> Line {
    words![card.span(), "  ", privacy_mark(card.layer), aside(about(reader, pack, card))]
}

pub fn line_row(
    reader: Reader,
    card: CardId,
    layer: Layer,
    number: u32,
    line: &CardLine,
) -> CardRow {
    let possibility =
        reader.layer(layer).and_then(|records| records.get::<Possibility>(card, number));
    let text = match possibility {
        Some(event) => words![
            aside(format!("{}  ", event.time)),
            event.in_full(reader, card, &line.text),
            event.shown_as.map(|number| aside(format!("; revealed as line {number}"))),
            aside(format!("  {}", event.standing()))
        ],
        None => words![&line.text],
    };
    let from = (!line.from.is_empty()).then(|| aside(format!("  from {}", line.from)));

    let known = (!line.known_to.is_empty())
        .then(|| aside(format!("  known to {}", reader.seat_names(line.known_to.iter().copied()))));
    let unpublished = line.is_unmarked.then(|| aside("  unpublished"));

    let section = Section::of_line(layer, possibility.is_some());
    let row = section.row(number.into(), layer, words![text, from, known, unpublished]);
    CardRow { number: line_number(layer, number), ..row }
}

/// A card's rows that have no number, as they are gathered.
struct UnnumberedRows<'a> {
    reader: Reader<'a>,
    card: CardRef<'a>,
    rows: Vec<CardRow>,
}

impl<'a> UnnumberedRows<'a> {
    fn gather(reader: Reader<'a>, card: CardRef<'a>, most_deaths: usize) -> Vec<CardRow> {
        let mut gathered = Self { reader, card, rows: Vec::new() };
        gathered.add_field("once called", &card.card.former.join(", "));
        match card.kind() {
            Kind::Pc => gathered.add_pc(),
            Kind::Thread => gathered.add_thread(),
            Kind::Scene => gathered.add_scene(),
            Kind::Wolf => gathered.add_deal(),
            _ => {}
        }
        if card.is_among(&[Kind::Wolf, Kind::Npc, Kind::Pc]) {
            gathered.add_identities();
        }
        gathered.add_ways();
        gathered.add_deaths(most_deaths);
        gathered.add_links();
        gathered.rows
    }

    fn push(&mut self, section: Section, layer: Layer, text: Line) {
        let number = FIRST_UNNUMBERED + self.rows.len() as u64;
        self.rows.push(section.row(number, layer, text));
    }

    /// Adds a record that has a layer of its own.
    fn add(&mut self, section: Section, layer: Layer, text: Line) {
        self.push(section.unless_secret(layer), layer, text);
    }

    /// Adds something about the card itself, unless it is blank.
    fn add_field(&mut self, label: &str, value: &str) {
        if !value.is_empty() {
            self.push(Section::About, self.card.layer, words![aside(format!("{label}: ")), value]);
        }
    }

    fn add_cards(&mut self, label: &str, cards: &[CardId]) {
        let names = listed(cards.iter().map(|card| self.reader.card_name(*card)), "and");
        self.add_field(label, &names);
    }

    fn add_pc(&mut self) {
        let Some(pc) = self.reader.get::<Pc>(self.card.id, ()) else { return };
        self.add_field("traits", &pc.traits.join("; "));
        self.add_field("unmistakable event", &pc.event);
    }

    fn add_thread(&mut self) {
        let Some(thread) = self.reader.get::<Thread>(self.card.id, ()) else { return };
        self.add_cards("comes from", &thread.from);
        self.add_cards("goes on in", &thread.into);
        self.add_field("resolved", &thread.how);
        self.add_cards("scenes", &thread.scenes);
        self.add_cards("people", &thread.people);
    }

    fn add_scene(&mut self) {
        let reader = self.reader;
        let Some(scene) = reader.get::<Scene>(self.card.id, ()) else { return };
        let kind = if scene.is_sidebar { "sidebar" } else { "scene" };
        self.add_field(&format!("{kind} {}", scene.number), &scene.setting.worded(reader));
        self.add_field("set by", reader.seat_name(scene.controller));
        self.add_field("act", &scene.act);
    }

    /// Whom a monster may be, and what the seal has answered.
    fn add_deal(&mut self) {
        let reader = self.reader;
        let Some(deal) = reader.table.get::<Deal>(self.card.id, ()) else { return };
        self.add_cards("dealt among", &deal.candidates);
        for (iteration, guess) in reader.table.under::<Guess>(self.card.id) {
            for person in guess.cleared.iter().chain(&guess.found) {
                let verdict = if guess.found == Some(*person) { "it is" } else { "it is not" };
                let answer = format!("{verdict} {}", reader.card_name(*person));
                self.add_field(&format!("asked on {iteration}"), &answer);
            }
        }
    }

    fn add_identities(&mut self) {
        let reader = self.reader;
        for (layer, wolf, (), identity) in reader.all::<Identity>() {
            let other_half = if wolf == self.card.id {
                identity.person
            } else if identity.person == self.card.id {
                wolf
            } else {
                continue;
            };
            let tie = if layer == Layer::Table { "clipped to " } else { "is " };
            self.add(Section::About, layer, words![tie, reader.card_span(other_half)]);
        }
    }

    /// Its bearing and its roads.
    fn add_ways(&mut self) {
        let reader = self.reader;
        for (layer, (), bearing) in reader.under::<Bearing>(self.card.id) {
            self.add(Section::About, layer, words!["lies ", bearing.worded(reader)]);
        }
        for (layer, other, road) in reader.under::<Road>(self.card.id) {
            let Some(other) = reader.card(other) else { continue };
            let text = words![format!("{} minutes from ", road.minutes), other.span()];
            self.add(Section::About, layer, text);
        }
    }

    /// The first death and the latest ones, with a count of those between.
    fn add_deaths(&mut self, most: usize) {
        let reader = self.reader;
        let excess = reader.under::<Death>(self.card.id).count().saturating_sub(most);
        // A count of one would take as much room as the death itself.
        let left_out = if excess > 1 { excess } else { 0 };

        for (index, (layer, iteration, death)) in reader.under::<Death>(self.card.id).enumerate() {
            if index == 0 {
                let label = span(Role::Terrible, "first death: ");
                self.add(
                    Section::FirstDeath,
                    layer,
                    words![label, death.worded(reader, iteration)],
                );
            } else if index > left_out {
                self.add(Section::Deaths, layer, words!["died: ", death.worded(reader, iteration)]);
            } else if index == 1 {
                let count = aside(format!("{left_out} more, on the timeline"));
                self.add(Section::Deaths, layer, words![count]);
            }
        }
    }

    fn add_links(&mut self) {
        let reader = self.reader;
        for (layer, other, link) in reader.under::<Link>(self.card.id) {
            let Some(other) = reader.card(other) else { continue };
            let text = if link.how.is_empty() {
                words!["tied to ", other.span()]
            } else if link.outward {
                words![&link.how, " ", other.span()]
            } else {
                words![other.span(), after_colon(&link.how), " ", self.card.name()]
            };
            self.add(Section::Links, layer, text);
        }
    }
}

fn counter_row(reader: Reader, card: CardRef, layer: Layer, number: u64, count: &Count) -> CardRow {
    let is_secret = layer != Layer::Table;
    let step = |by: &str| {
        let change = [&count.name, by].join(" ");
        Call::to("count").secretly(is_secret).subject(card.name()).text(change).line()
    };
    let tally = Tally {
        name: count.name.clone(),
        value: count.value_in(reader.iteration()),
        max: count.max,
        more: step("+1"),
        less: step("-1"),
    };
    let text =
        words![count_in_words(count, reader.iteration()), is_secret.then(|| aside("  counter"))];
    let section = Section::Counters.unless_secret(layer);
    CardRow { tally: Some(tally), ..section.row(number, layer, text) }
}

/// A card for a screen.
pub fn of(reader: Reader, pack: &Pack, card: CardRef) -> Card {
    drawn(reader, pack, card, DEATHS_ON_A_SCREEN)
}

/// A card with every one of its deaths, and what each corrected line said before.
pub fn whole(reader: Reader, pack: &Pack, card: CardRef) -> Card {
    let mut whole = drawn(reader, pack, card, usize::MAX);
    for (layer, number, line) in reader.under::<CardLine>(card.id) {
        let Some(old) = line.former.last() else { continue };
        let number = line_number(layer, number);
        if let Some(row) = whole.rows.iter_mut().find(|row| row.number == number) {
            row.text.push(aside(format!("  was: {}", excerpt(old))));
        }
    }
    whole
}

fn drawn(reader: Reader, pack: &Pack, card: CardRef, most_deaths: usize) -> Card {
    let mut rows = UnnumberedRows::gather(reader, card, most_deaths);
    let lines = reader.under::<CardLine>(card.id);
    rows.extend(lines.map(|(layer, number, line)| line_row(reader, card.id, layer, number, line)));
    for ((layer, _, count), number) in reader.under::<Count>(card.id).zip(FIRST_COUNTER..) {
        rows.push(counter_row(reader, card, layer, number, count));
    }
    rows.sort_by_key(|row| row.order);
    Card {
        id: card.id.to_string(),
        kind: card.kind().name().into(),
        group: pack.kind_group(card.kind()),
        rank: card.kind() as u8,
        name: card.name().to_owned(),

        about: about(reader, pack, card),
        privacy: card.layer.privacy().into(),
        picture: picture::of(card),
        colour: picture::colour(reader, card),
        rows,
    }
}

/// A card as `show` prints it.
pub fn lines(reader: Reader, pack: &Pack, card: CardRef) -> Vec<Line> {
    let mut lines = vec![title(reader, pack, card)];
    let rows = whole(reader, pack, card).rows;
    for section in rows.chunk_by(|one, other| one.section == other.section) {
        if !section[0].section.is_empty() {
            lines.push(heading(&section[0].section));
        }
        for row in section {
            let number = (!row.number.is_empty()).then(|| aside(format!("{:<2} ", row.number)));
            lines.push(words!["  ", number, row.text.clone()]);
        }
    }
    if let Some(here) = map::occupants(reader).remove(&card.id) {
        lines.push(heading(if card.kind() == Kind::Place { "Here" } else { "Holds" }));
        lines.extend(here.into_iter().map(|line| words!["  ", line]));
    }
    lines
}

/// Every card that a reader sees, under the heading of its kind.
pub fn listing(reader: Reader, pack: &Pack, kinds: &[Kind]) -> Vec<Line> {
    let mut cards: Vec<CardRef> = reader.cards().filter(|card| card.is_among(kinds)).collect();
    cards.sort_by_cached_key(|card| (card.kind(), fold(card.name())));
    let mut lines = Vec::new();
    for group in cards.chunk_by(|one, other| one.kind() == other.kind()) {
        lines.push(heading(pack.kind_group(group[0].kind())));
        lines.extend(group.iter().map(|card| words!["  ", title(reader, pack, *card)]));
    }
    lines
}

/// A seat's notes on no card, as a card of their own.
pub fn loose_notes(reader: Reader) -> Option<Card> {
    let id = CardId::default();
    let row = |(layer, number, line)| line_row(reader, id, layer, number, line);
    let rows = Vec::from_iter(reader.under::<CardLine>(id).map(row));
    (!rows.is_empty()).then(|| Card {
        id: id.to_string(),
        kind: "notes".into(),
        group: "Your notes".into(),
        rank: u8::MAX,
        name: "Notes".into(),

        privacy: "private".into(),
        about: "on no card".into(),
        picture: "thing-letter".into(),
        rows,
        ..Card::default()
    })
}
