//! Sharing out the screen among the map's columns or rows, which are both called tracks.

/// The least and the most room that a track can use.
pub struct Want {
    /// Where it is on the town's grid.
    pub at: u32,
    pub least: usize,
    pub most: usize,
}

/// A track that is on the screen.
pub struct Share {
    pub at: u32,
    pub size: usize,
}

/// The room that gives every track its most, with a gap of one between them.
pub fn room_for_all(wants: &[Want]) -> usize {
    wants.iter().map(|want| want.most + 1).sum::<usize>().saturating_sub(1)
}

/// As many tracks around `centre` as fit, each with its share of the room.
pub fn share_out(wants: &[Want], centre: u32, room: usize) -> Vec<Share> {
    let Some(start) = wants.iter().position(|want| want.at == centre) else { return Vec::new() };
    let wants = that_fit_around(wants, start, room);
    let mut shares: Vec<Share> =
        wants.iter().map(|want| Share { at: want.at, size: want.least.min(room) }).collect();

    let used = shares.iter().map(|share| share.size + 1).sum::<usize>() - 1;
    for _ in used..room {
        let wanting = shares.iter_mut().zip(wants).filter(|(share, want)| share.size < want.most);
        // Filling the nearest to full first leaves the fewest labels cramped.
        match wanting.min_by_key(|(share, want)| want.most - share.size) {
            Some((share, _)) => share.size += 1,
            None => break,
        }
    }
    shares
}

/// Takes a track on each side in turn, while their least and the gaps between them fit.
fn that_fit_around(wants: &[Want], start: usize, room: usize) -> &[Want] {
    let mut taken = start..start + 1;
    let mut used = wants[start].least.min(room);
    loop {
        let count_before = taken.len();
        if let Some(next) = wants.get(taken.end)
            && used + 1 + next.least <= room
        {
            taken.end += 1;
            used += 1 + next.least;
        }
        if let Some(next) = wants[..taken.start].last()
            && used + 1 + next.least <= room
        {
            taken.start -= 1;
            used += 1 + next.least;
        }
        if taken.len() == count_before {
            return &wants[taken];
        }
    }
}

/// The size of the track at this place on the grid, if it is on the screen.
pub fn size_of_track(shares: &[Share], at: u32) -> Option<usize> {
    shares.iter().find(|share| share.at == at).map(|share| share.size)
}

/// The room that the tracks before this one take.
pub fn offset_of_track(shares: &[Share], at: u32, gap: usize) -> usize {
    shares.iter().take_while(|share| share.at != at).map(|share| share.size + gap).sum()
}
