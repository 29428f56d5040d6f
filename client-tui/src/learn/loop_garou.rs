//! Four nights at the mill: a death, a loop, a lock, a trait, a plan and a question.

use super::{LOOP, Move, Stage};

pub const STAGES: &[Stage] = &[
    Stage {
        guide: &[
            "place The Square: cobbles, a well and the church door",
            "place The Mill: its wheel has not turned since spring",
            "map mill: east of square",
            "npc Father Hugo: rings the bell, and sleeps badly",
            "move hugo: square",
        ],
        text: "A French village, long ago, at the full moon. I am the game master (GM). You play \
            one villager, your PC: a name and three traits, such as a job, somebody they love and \
            a hobby. Below are your moves: choose with ↓, or by its number, then Enter.",
        offers: &[
            Move::partial("make my own PC", "pc "),
            Move::complete(
                "play Anne, the midwife",
                "pc Anne Duval: midwife, daughter Lise, keeps bees",
            ),
        ],
        until: &["pc", "traits"],
    },
    Stage {
        guide: &["event {pc}: a glass falls from the shelf"],
        text: "The town is made up as you play, and kept on cards. Anybody may add to them. Tell \
            me something true about the priest. Choose a move, or type it as you would say it: \
            note that Hugo owes me a favour",
        offers: &[
            Move::partial("add a fact", "fact Father Hugo: "),
            Move::complete("he owes me a favour", "fact hugo: owes me a favour"),
        ],
        until: &["fact"],
    },
    Stage {
        guide: &[
            "move {pc}: mill",
            "time 21:30",
            "wolf Scarred-Snout: an old gash splits its muzzle",
            "identity scarred: hugo",
            "move scarred: mill",
            "say Something tall unfolds from behind the millstone.",
            "attack scarred: {pc}",
        ],
        text: "An attack is a problem, and you face it with one die. Caught unprepared, you get \
            a d4: 1 is terrible, 2 or 3 bad, 4 acceptable. Type \"face d4\". The row over your \
            typing says what Enter will do. Press Enter.",
        offers: &[Move::complete("face the wolf", "face d4")],
        until: &["face"],
    },
    Stage {
        guide: &[
            "time 23:00",
            "say It has your scent now. However far you get, it finds you by eleven.",
        ],
        text: "The first night ends badly for everybody, whatever the dice say. That is how the \
            game begins. Write down how {pc} dies: a first death stays on the card for good.",
        offers: &[
            Move::partial("say how", "death {pc}: "),
            Move::complete("dragged under the wheel", "death {pc}: dragged under the mill wheel"),
        ],
        until: &["death"],
    },
    Stage {
        guide: &[],
        text: "When every PC is dead, the night starts over. First, any last words? Start them \
            with \"say\", so nothing reaches the table by accident.",
        offers: &[
            Move::partial("last words", "say "),
            Move::complete("\"Not like this.\"", "say Not like this."),
        ],
        until: &["say"],
    },
    Stage {
        guide: &[],
        text: "At a real table, the GM now starts the night over. Here, you say when: type \
            \"loop\", or press Enter twice.",
        offers: &[Move::complete("start the night over", LOOP)],
        until: &[LOOP],
    },
    Stage {
        guide: &["loop"],
        text: "The glass falls again. You are alive, and you remember. But what happened will \
            happen again: that roll is now a lock. Type \"face mill\", for short, and see what the table \
            remembers, then press Enter.",
        offers: &[Move::complete("face it again", "face mill")],
        until: &["face"],
    },
    Stage {
        guide: &[],
        text: "No dice were rolled: the lock gave you the same result as last night. When you \
            have read it, type \"loop\" for a third night, or press Enter twice.",
        offers: &[Move::complete("start a third night", LOOP)],
        until: &[LOOP],
    },
    Stage {
        guide: &["loop"],
        text: "Only better preparation earns a new roll: a d6 for a tool or a few minutes' work, \
            a d8 for much more. Bring something, as in: face mill prepared with an axe",
        offers: &[Move::complete("bring the axe", "face mill d6: the miller's axe")],
        until: &["face"],
    },
    Stage {
        guide: &[],
        text: "On a d6, a 6 is good. If you can argue that a trait helps, it buys a reroll, once \
            each night, and you must keep the new result. Try it, whatever you rolled: type \
            \"use {trait}\", or click the trait below.",
        offers: &[Move::complete("spend {trait}", "trait {trait}")],
        until: &["trait"],
    },
    Stage {
        guide: &[
            "loop",
            "npc The Baker: is up before everybody",
            "possibility baker: is dragged from her door at=square time=20:30 kills=baker unless={pc} at square",
        ],
        text: "That result is the new lock. A fourth night: you have learnt that the baker dies in \
            the square at 20:30, unless you are there. Plan your route before you walk it. Type \
            \"route go square\" and read who would live, or build it on the Night tab.",
        offers: &[
            Move::complete("plan to go there", "route {pc}: go square"),
            Move::complete("look at the night", "route"),
        ],
        until: &["route"],
    },
    Stage {
        guide: &["same all until=21:00", "say On the cobbles lies a torn strip of black cloth."],
        text: "\"same all\" played your route, and would have stopped at any new roll. Now, when \
            nobody knows an answer, or there is no GM, put a yes-or-no question to the oracle: \
            just type it, with its question mark. Its answer is true on every night to come.",
        offers: &[
            Move::partial("ask your own", "ask "),
            Move::complete("is it from a cassock?", "ask Is the cloth from a cassock?"),
        ],
        until: &["ask"],
    },
    Stage {
        guide: &["unmask scarred"],
        text: "I knew who the wolf was all along, and your screen was never sent it. That is the \
            whole game: die, learn, prepare. A GM keeps such secrets, says what happens and \
            types \"loop\". When the players have a plan, \"loop final\" starts the last night, \
            and \"sunrise\" ends the game. Press → for the Town and the Night. Then type \
            \"quit\", and start \"garou\" for a real table, or for the GM's lesson.",
        offers: &[Move::complete("see the town", "map"), Move::complete("quit", "quit")],
        until: &[],
    },
];
