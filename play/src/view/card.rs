//! A card as one seat sees it.

use crate::view::{map, standing};
use crate::words::{
    BearingWords, CardSpan, CardWords, DeathWords, LayerWords, PackWords, PossibilityWords,
    SettingWords, after_colon, aside, count_in_words, excerpt, heading, line_number, listed,
    privacy_mark, span, words,
};
use garou_protocol::{Card, CardRow, Line, Role, Tally};
use garou_rules::model::{
    Bearing, CardId, CardLine, Count, Deal, Death, Fate, Guess, Identity, Kind, Layer, Link, List,
    Named, Pc, Possibility, Road, Scene, Thread,
};
use garou_rules::names::fold;
use garou_rules::pack::Pack;
use garou_rules::queries::{CardQueries, CardRef, NightQueries, SeatQueries};
use garou_rules::table::Reader;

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
    fn row(self, number: u64, layer: Layer, text: Line) -> CardRow {
        let heading = [
            "",
            "",
            "Counters",
            "Facts",
            "Possibilities",
            "Links",
            "Later deaths",
            "Shown to you alone",
            "Secret",
            "Your notes",
        ][self as usize];
        CardRow {
            order: self.order(number),
            section: heading.into(),
            number: String::new(),
            text,
            secret: layer != Layer::Table,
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

fn about(reader: Reader, pack: &Pack, card: CardRef) -> String {
    let mut parts = Vec::new();
    match card.kind() {
        Kind::Pc => parts.extend(
            reader.player_of(card.id).map(|seat| format!("played by {}", reader.seat_name(seat))),
        ),
        Kind::Thread => {
            parts.extend(reader.get::<Thread>(card.id, ()).map(|thread| match thread.fate {
                Fate::Active => format!("{} stage", thread.stage.name()),
                ended => ended.name().to_owned(),
            }))
        }
        Kind::Scene => parts.extend(
            reader
                .get::<Scene>(card.id, ())
                .filter(|scene| !scene.is_over)
                .map(|_| "running".to_owned()),
        ),
        _ => {}
    }
    parts.extend(
        reader
            .get::<List>(card.id, ())
            .map(|list| if list.is_deck { "a deck" } else { "a list" }.to_owned()),
    );
    parts.extend(standing::in_words(reader, card));
    parts.iter().fold(pack.kind_word(card.kind()).to_owned(), |about, part| about + ", " + part)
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
        Some(one) => words![
            aside(format!("{}  ", one.time)),
            one.in_full(reader, card, &line.text),
            one.shown_as.map(|number| aside(format!("; revealed as line {number}"))),
            aside(format!("  {}", one.standing()))
        ],
        None => words![&line.text],
    };
    let from = (!line.from.is_empty()).then(|| aside(format!("  from {}", line.from)));
    let was = line.former.last().map(|old| aside(format!("  was: {}", excerpt(old))));
    let known = (!line.known_to.is_empty())
        .then(|| aside(format!("  known to {}", reader.seat_names(line.known_to.iter().copied()))));
    let row = Section::of_line(layer, possibility.is_some()).row(
        number.into(),
        layer,
        words![text, from, was, known, line.is_unmarked.then(|| aside("  unpublished"))],
    );
    CardRow { number: line_number(layer, number), ..row }
}

/// The rows that have no number, each with its section and its layer.
fn standing_rows(reader: Reader, card: CardRef, most_deaths: usize) -> Vec<(Section, Layer, Line)> {
    let id = card.id;
    let mut rows = Vec::new();
    let names = |cards: &[CardId]| listed(cards.iter().map(|card| reader.card_name(*card)), "and");
    let mut about = |label: &str, text: String| {
        if !text.is_empty() {
            rows.push((Section::About, card.layer, words![aside(format!("{label}: ")), text]));
        }
    };
    about("once called", card.card.former.join(", "));
    match card.kind() {
        Kind::Pc => reader.get::<Pc>(id, ()).into_iter().for_each(|pc| {
            about("traits", pc.traits.join("; "));
            about("unmistakable event", pc.event.clone());
        }),
        Kind::Thread => reader.get::<Thread>(id, ()).into_iter().for_each(|thread| {
            about("comes from", names(&thread.from));
            about("goes on in", names(&thread.into));
            about("resolved", thread.how.clone());
            about("scenes", names(&thread.scenes));
            about("people", names(&thread.people));
        }),
        Kind::Scene => reader.get::<Scene>(id, ()).into_iter().for_each(|scene| {
            about(
                &format!("{} {}", if scene.is_sidebar { "sidebar" } else { "scene" }, scene.number),
                scene.setting.worded(reader),
            );
            about("set by", reader.seat_name(scene.controller).to_owned());
            about("act", scene.act.clone());
        }),
        Kind::Wolf => reader.table.get::<Deal>(id, ()).into_iter().for_each(|deal| {
            about(
                "dealt among",
                listed(deal.candidates.iter().map(|person| reader.card_name(*person)), "and"),
            );
            for (iteration, guess) in reader.table.under::<Guess>(id) {
                for person in guess.cleared.iter().chain(&guess.found) {
                    about(
                        &format!("asked in {iteration}"),
                        format!(
                            "{} {}",
                            if guess.found == Some(*person) { "it is" } else { "it is not" },
                            reader.card_name(*person)
                        ),
                    );
                }
            }
        }),
        _ => {}
    }

    let mut file = |section, layer, text| {
        rows.push((if layer == Layer::Table { section } else { Section::Secret }, layer, text))
    };
    if card.is_among(&[Kind::Wolf, Kind::Npc, Kind::Pc]) {
        for (layer, wolf, (), identity) in reader
            .all::<Identity>()
            .filter(|(_, wolf, (), identity)| [*wolf, identity.person].contains(&id))
        {
            let other = reader.card_span(if wolf == id { identity.person } else { wolf });
            file(
                Section::About,
                layer,
                words![if layer == Layer::Table { "clipped to " } else { "is " }, other],
            );
        }
    }
    for (layer, (), bearing) in reader.under::<Bearing>(id) {
        file(Section::About, layer, words!["lies ", bearing.worded(reader)]);
    }
    for (layer, other, road) in
        reader.under::<Road>(id).filter(|(_, other, _)| reader.card(*other).is_some())
    {
        file(
            Section::About,
            layer,
            words![format!("{} minutes from ", road.minutes), reader.card_span(other)],
        );
    }
    let left_out = reader.under::<Death>(id).count().saturating_sub(most_deaths);
    for (index, (layer, iteration, death)) in reader.under::<Death>(id).enumerate() {
        match index {
            0 => file(
                Section::FirstDeath,
                layer,
                words![span(Role::Terrible, "first death: "), death.worded(reader, iteration)],
            ),
            1 if left_out > 1 => file(
                Section::Deaths,
                layer,
                words![aside(format!("{left_out} more, on the timeline"))],
            ),
            _ if left_out > 1 && index <= left_out => {}
            _ => file(Section::Deaths, layer, words!["died: ", death.worded(reader, iteration)]),
        }
    }
    for (layer, other, link) in reader
        .under::<Link>(id)
        .filter_map(|(layer, other, link)| Some((layer, reader.card(other)?, link)))
    {
        let text = match link.outward || link.how.is_empty() {
            true => {
                words![if link.how.is_empty() { "tied to" } else { &link.how }, " ", other.span()]
            }
            false => words![other.span(), after_colon(&link.how), " ", card.name()],
        };
        file(Section::Links, layer, text);
    }
    rows
}

/// For a screen. Whoever dies every night is sent again at each reset, so only their latest deaths are listed.
pub fn of(reader: Reader, pack: &Pack, card: CardRef) -> Card {
    drawn(reader, pack, card, 6)
}

pub fn whole(reader: Reader, pack: &Pack, card: CardRef) -> Card {
    drawn(reader, pack, card, usize::MAX)
}

fn drawn(reader: Reader, pack: &Pack, card: CardRef, most_deaths: usize) -> Card {
    const AFTER_NUMBERED_LINES: u64 = 1 << 32;
    let standing = standing_rows(reader, card, most_deaths).into_iter().zip(AFTER_NUMBERED_LINES..);
    let mut rows: Vec<CardRow> =
        standing.map(|((section, layer, text), number)| section.row(number, layer, text)).collect();
    rows.extend(
        reader
            .under::<CardLine>(card.id)
            .map(|(layer, number, line)| line_row(reader, card.id, layer, number, line)),
    );
    for ((layer, _, count), order) in reader.under::<Count>(card.id).zip(2 * AFTER_NUMBERED_LINES..)
    {
        let (section, secrecy) = if layer == Layer::Table {
            (Section::Counters, "")
        } else {
            (Section::Secret, "secret ")
        };
        let step = |by| format!("{secrecy}count {}: {} {by}", card.name(), count.name);
        let tally = Tally {
            name: count.name.clone(),
            value: count.value_in(reader.iteration()),
            max: count.max,
            more: step("+1"),
            less: step("-1"),
        };
        let text = words![
            count_in_words(count, reader.iteration()),
            (layer != Layer::Table).then(|| aside("  counter"))
        ];
        rows.push(CardRow { tally: Some(tally), ..section.row(order, layer, text) });
    }
    rows.sort_by_key(|row| row.order);
    Card {
        id: card.id.to_string(),
        kind: card.kind().name().into(),
        group: pack.kind_group(card.kind()),
        rank: card.kind() as u8,
        name: card.name().to_owned(),
        secret: card.layer != Layer::Table,
        about: about(reader, pack, card),
        privacy: card.layer.privacy().into(),
        rows,
    }
}

/// A card as `show` prints it.
pub fn lines(reader: Reader, pack: &Pack, card: CardRef) -> Vec<Line> {
    let mut lines = vec![title(reader, pack, card)];
    for section in
        whole(reader, pack, card).rows.chunk_by(|one, other| one.section == other.section)
    {
        lines.extend((!section[0].section.is_empty()).then(|| heading(&section[0].section)));
        let number =
            |row: &CardRow| (!row.number.is_empty()).then(|| aside(format!("{:<2} ", row.number)));
        lines.extend(section.iter().map(|row| words!["  ", number(row), row.text.clone()]));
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
        lines.extend(group.iter().map(|one| words!["  ", title(reader, pack, *one)]));
    }
    lines
}

/// A seat's notes on no card, as a card of their own.
pub fn loose_notes(reader: Reader) -> Option<Card> {
    let id = CardId::default();
    let row = |(layer, number, line)| CardRow {
        number: String::new(),
        ..line_row(reader, id, layer, number, line)
    };
    let rows = Vec::from_iter(reader.under::<CardLine>(id).map(row));
    (!rows.is_empty()).then(|| Card {
        id: id.to_string(),
        kind: "notes".into(),
        group: "Your notes".into(),
        rank: u8::MAX,
        name: "Notes".into(),
        secret: true,
        privacy: "private".into(),
        about: "on no card".into(),
        rows,
    })
}
