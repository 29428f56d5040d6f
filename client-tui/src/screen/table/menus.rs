//! What each menu holds: everything that can be typed, for those who would rather choose.

use super::{
    composer::Acting,
    overlays::{Menu, MenuKind},
    own_lines::OwnLine,
    tabs::Tabs,
    view::View,
};
use crate::{
    screen::{
        action::{Action, Choice, choices},
        key::Key,
        paint::styled,
    },
    seat::{Leaving, Table},
    words::KEEPS_HOSTS_SEAT,
};
use garou_protocol::{Offer, Panel, Row, plain};
use garou_protocol::{Pending, Seat};

pub fn main(view: View) -> Menu {
    let mut all = view.moves();
    let waiting = view
        .table
        .status
        .waiting
        .iter()
        .filter(|_| !view.client.is_curtain_pending() && !view.is_reading_out());
    all.extend(waiting.map(|matter| {
        let text = plain(&matter.text);
        Choice::new(
            format!("waiting: {}…", matter.kind),
            &text,
            Action::Submenu(text.clone(), ways_to_settle(matter)),
        )
    }));
    for verbs in view.table.catalogue.chunk_by(|left, right| left.group == right.group) {
        let names: Vec<&str> = verbs.iter().map(|verb| &*verb.name).collect();
        let group = &verbs[0].group;
        all.push(Choice::new(format!("{group}…"), names.join(", "), Action::Verbs(group.clone())));
    }
    let seat = |seat: &Seat| {
        Choice::new(
            &seat.name,
            if seat.present { "here" } else { "away" },
            Action::ActionsOf("seat", seat.id.to_string()),
        )
    };
    let seats = Action::Submenu("Seats".into(), view.table.seats.iter().map(seat).collect());
    all.push(Choice::new("Somebody here…", "whisper, hand over, view as, remove", seats));
    let about = "look back, search, curtain, PCs, keys, quit";
    all.push(Choice::new("This screen…", about, Action::ScreenMenu));
    Menu::new(MenuKind::Main, "What next?", all)
}

pub fn verbs(table: &Table, group: &str) -> Menu {
    let verbs = table.catalogue.iter().filter(|verb| verb.group == group);
    let all =
        verbs.map(|verb| Choice::new(&verb.name, &verb.about, Action::Verb(verb.name.clone())));
    Menu::new(MenuKind::Submenu, group, all.collect())
}

pub fn screen(view: View, mouse: bool) -> Menu {
    let search = "cards, problems and answers, as you type (Ctrl+F)";
    let mut all = vec![
        Choice::new("look back", "scroll through what has happened", Action::LookBack),
        Choice::new("search", search, Action::Press(Key::Search)),
        Choice::new("curtain", "hide or show your secrets (Ctrl+X)", Action::Press(Key::Curtain)),
    ];
    let status = &view.table.status;
    for card in Acting::playable(status).into_iter().filter(|card| *card != view.composer.acting.0)
    {
        let pc = status.pcs.iter().find(|pc| Some(&pc.card) == card.as_ref());
        let label = format!("play {}", pc.map_or("as yourself", |pc| &pc.name));
        all.push(Choice::new(label, "your next lines are theirs (F3)", Action::ActAs(card)));
    }
    let switch = |what: &str, on| format!("{what} {}", if on { "off" } else { "on" });
    let steps = view.shows_steps;
    let forget = Action::Quit(Leaving::Forget);
    all.extend([
        Choice::new(switch("mouse", mouse), "off, it selects text", Action::Mouse(!mouse)),
        Choice::new(switch("guide", steps), "the first steps", Action::Steps(!steps)),
        Choice::new("keys", "every key, on one page", OwnLine::Keys.into()),
        Choice::new("quit", "everything is saved", Action::Quit(Leaving::Keep)),
        Choice::new("quit forget", "and take your seat off this computer", forget),
    ]);
    Menu::new(MenuKind::Submenu, "This screen", all)
}

pub fn leaving() -> Menu {
    let all = vec![
        Choice::new("quit", "it is your own computer", Action::Leave(Leaving::Keep)),
        Choice::new("quit forget", "it is borrowed or shared", Action::Leave(Leaving::Forget)),
    ];
    Menu::new(MenuKind::Leaving, KEEPS_HOSTS_SEAT, all)
}

/// The ways to change a route. Each group but "instead" is a menu of its own.
fn step(panel: &Panel) -> Menu {
    let mut all = Vec::new();
    for (index, group) in panel.sections.iter().enumerate() {
        let is_inline = group.name == "instead";
        let labelled = |row: &Row, offer: &Offer| {
            let parts = [
                if is_inline { group.heading.clone() } else { String::new() },
                plain(&row.text),
                offer.label.clone(),
            ];
            Offer {
                label: Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" "),
                ..offer.clone()
            }
        };
        let offers = Vec::from_iter(
            group.rows.iter().flat_map(|row| row.offers.iter().map(|offer| labelled(row, offer))),
        );
        match is_inline {
            true => all.extend(choices(&offers)),
            false => {
                let about = Vec::from_iter(offers.iter().map(|offer| &*offer.label)).join("; ");
                all.push(Choice::new(
                    format!("{}…", group.heading),
                    about,
                    Action::Choose(group.heading.clone(), offers),
                ))
            }
        }
        all.extend(choices(&panel.offers).into_iter().filter(|_| index == 0));
    }
    all.extend(choices(&panel.offers).into_iter().filter(|_| panel.sections.is_empty()));
    Menu::new(MenuKind::Selection, &panel.title, all)
}

/// What can be done with whatever is selected.
pub fn selection(table: &Table, tabs: &Tabs) -> Option<Menu> {
    let read =
        |title: &str, lines| Choice::new("read it all", "", Action::Read(title.into(), lines));
    if let Some(card) = tabs.selected_card(table) {
        let mut all = tabs.card_actions(table);
        let numbered = card.rows.iter().filter(|row| !row.number.is_empty());
        let line = |row: &garou_protocol::CardRow| {
            Choice::new(
                &row.number,
                plain(&row.text),
                Action::ActionsOf("line", format!("{}/{}", card.id, row.number)),
            )
        };
        let lines = Vec::from_iter(numbered.map(line));
        if !lines.is_empty() {
            all.push(Choice::new(
                "one of its lines…",
                "correct, reveal or strike it",
                Action::Submenu(card.name.clone(), lines),
            ));
        }
        all.push(read(&card.name, tabs.card_lines(card)));
        all.push(Choice::new("something else…", "", Action::Menu));
        return Some(Menu::new(MenuKind::Selection, &card.name, all));
    }
    if let Some(panel) = tabs.step_choices() {
        return Some(step(panel));
    }
    let row = tabs.selected_row()?;
    let mut all = choices(&row.offers);
    all.extend(row.card.clone().map(|id| Choice::new("open the card", "", Action::Card(id))));
    let lines = std::iter::once(&row.text).chain(&row.details).map(|line| styled(line));
    all.push(read(&tabs.page_panel()?.title, lines.collect()));
    Some(Menu::new(MenuKind::Selection, plain(&row.text), all))
}

pub fn ways_to_settle(matter: &Pending) -> Vec<Choice> {
    let put_away = Choice::new("put it away", "", Action::PutAway(matter.id.clone()));
    choices(&matter.offers).into_iter().chain(matter.may_put_away.then_some(put_away)).collect()
}

pub fn offered(panel: &Panel) -> Menu {
    let mut all = choices(&panel.offers);
    all.push(Choice::new("something else…", "", Action::Menu));
    Menu::new(MenuKind::Selection, &panel.title, all)
}
