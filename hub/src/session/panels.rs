//! Answering a request for a panel: whole, or for a lean client as its changes.

use crate::limits;
use crate::session::jobs::{Snapshot, draw_later};
use crate::session::patches::{gzipped_in_public, json, patch};
use crate::session::room::Room;
use crate::session::understanding::Typed;
use crate::session::{ConnectionId, Outgoing};
use garou_play::language::{Input, Rules, parse};
use garou_play::verbs;
use garou_play::view::tabs;
use garou_protocol::lean::{PanelPatch, checksum};
use garou_protocol::{Panel, Update, WantedPanel};
use garou_rules::act::Target;
use garou_rules::queries::HardNightQueries;
use std::sync::{Arc, Mutex, PoisonError};

/// The JSON of the panels last sent to one connection, with their checksums, oldest first.
#[derive(Clone, Default)]
pub struct SentPanels(Arc<Mutex<Vec<(u32, String)>>>);

impl SentPanels {
    fn patch_for(&self, panel: &Panel, held: u32) -> PanelPatch {
        let mut sent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let new = json(panel);
        let sum = checksum(&new);
        let old = sent.iter().position(|(sum, _)| *sum == held).map(|at| sent.remove(at).1);
        // What a client holds may come from an earlier link.
        let patch = patch(old.as_deref().unwrap_or(if sum == held { &new } else { "" }), &new);
        sent.push((sum, new));
        while sent.len() > limits::PANELS_KEPT
            || sent.iter().map(|(_, text)| text.len()).sum::<usize>() > limits::PANEL_BYTES_KEPT
        {
            sent.remove(0);
        }
        PanelPatch { patch }
    }
}

/// A hard night refuses much that other nights allow, so there each offer is tried first.
fn drawn(snapshot: &Snapshot, name: &str, words: &str) -> Panel {
    let reader = snapshot.reader();
    let viewpoint = snapshot.viewpoint();
    let mut panel = tabs::named(reader, viewpoint, name, words);
    if !reader.is_hard_night() || name == "choices" {
        return panel;
    }
    let target = Target::in_play(reader);
    let is_accepted = |line: &str| {
        parse::line(line, viewpoint, reader).is_ok_and(|(act, _)| {
            let mut input = Input::new(&act, viewpoint, reader, &target);
            input.is_preview = true;
            input.is_only_tried = true;
            act.verb.reads
                || verbs::run(&input, Rules::new(&snapshot.table, snapshot.sight, &input, None))
                    .ruling
                    .is_ok()
        })
    };
    let rows = panel.sections.iter_mut().flat_map(|section| &mut section.rows);
    for offers in rows.map(|row| &mut row.offers).chain([&mut panel.offers]) {
        offers.retain(|offer| !offer.ready || is_accepted(&offer.line));
    }
    panel
}

pub fn answer(room: &mut Room, id: ConnectionId, WantedPanel { name, words, held }: WantedPanel) {
    const WORTH_COMPRESSING: usize = 1024;
    let Some(connection) = room.connections.all.get(&id) else { return };
    let sent = connection.is_lean.then(|| connection.panels.clone());
    let gzip = connection.gzip();
    let viewer = room.viewer();
    // A card has few enough actions to try each.
    let tried = ["card", "line", "seat"].contains(&&*name).then(|| {
        let mut panel =
            tabs::named(viewer.reader(id), viewer.viewpoint_on_screen(id), &name, &words);
        let target = &Target::in_play(viewer.reader(id));
        let typed = Typed { viewer, id, line: "", pc: None, target };
        match &*name {
            "card" => typed.vouch_for(&mut panel.offers),
            _ => typed.keep_those_that_work(&mut panel.offers),
        }
        panel
    });
    draw_later(room, (id, viewer.viewpoint_on_screen(id).seat), move |snapshot| {
        let panel = tried.clone().unwrap_or_else(|| drawn(snapshot, &name, &words));
        let Some(sent) = &sent else {
            return vec![Outgoing::Send(id, Update::Panel(Box::new(panel)))];
        };
        let changes = sent.patch_for(&panel, held);
        let is_long =
            changes.patch.iter().map(|splice| splice.add.len()).sum::<usize>() > WORTH_COMPRESSING;
        // What a seat searches for is its own business.
        let is_public = snapshot.is_public() && name != "search" && tried.is_none();
        let update = Update::PanelPatch(changes);
        vec![match gzip.filter(|_| is_long && is_public) {
            Some(encoding) => Outgoing::Gzipped(id, gzipped_in_public(encoding, &update)),
            None => Outgoing::Send(id, update),
        }]
    });
}
