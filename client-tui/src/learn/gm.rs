//! A night from behind the screen: secrets, an attack, a reveal and a reset.

use super::{CURTAIN, LOOP, Move, Stage, VIEW};

pub const STAGES: &[Stage] = &[
    Stage {
        guide: &[
            "pc Anne Duval: midwife, daughter Lise, keeps bees",
            "place The Mill: its wheel has not turned since spring",
            "npc Father Hugo: rings the bell, and sleeps badly",
            "move Anne Duval: mill",
        ],
        text: "You are the game master (GM), and I play Anne. You voice the town, keep its secrets \
            and bring the trouble. Give me a werewolf, named for a mark that tells it apart. \
            Below are your moves: choose with ↓, or by its number, then Enter.",
        offers: &[
            Move::complete(
                "add Scarred-Snout",
                "wolf Scarred-Snout: an old gash splits its muzzle",
            ),
            Move::partial("name your own", "wolf "),
        ],
        until: &["wolf"],
    },
    Stage {
        guide: &[],
        text: "I can see that card. But who is it by day? Type \"{wolf} is Hugo\", and look \
            at the right of the row above before you press Enter. \"Seen by\" always says who \
            will get a line, and my screen is sent nothing of this one.",
        offers: &[Move::complete("it is the priest", "identity {wolf}: Father Hugo")],
        until: &["identity"],
    },
    Stage {
        guide: &[],
        text: "Any card can carry secrets: type \"secret hugo: \" and your words. \"secret\" before \
            another verb does that behind your screen too, as in \"secret npc\" or \"secret roll \
            d6\".",
        offers: &[
            Move::complete("he hides a bite", "secret Father Hugo: hides a bite under his cassock"),
            Move::partial("write your own", "secret Father Hugo: "),
        ],
        until: &["secret"],
    },
    Stage {
        guide: &[],
        text: "To be sure of what I know, type \"view Anne\": the table is then as I see it, and \
            your secret lines are gone from the log. Type \"view\" alone to come back.",
        offers: &[
            Move::complete("see it as Anne does", "view Anne"),
            Move::complete("come back", "view"),
        ],
        until: &[VIEW],
    },
    Stage {
        guide: &["say I am just fetching a glass of water."],
        text: "I am about to walk behind your chair. Press Ctrl+X, or type \"curtain\", and every \
            secret leaves your screen at once, even a half-typed one. Do it again when I have \
            gone by.",
        offers: &[Move::complete("draw or open the curtain", "curtain")],
        until: &[CURTAIN],
    },
    Stage {
        guide: &[],
        text: "Now run the night. You own the clock, and the top of this tab says what is next, and where \
            everybody is. Type \"it is half past nine\", or \"time 21:30\" for short.",
        offers: &[Move::complete("move the clock", "time 21:30")],
        until: &["time"],
    },
    Stage {
        guide: &[],
        text: "Bring trouble by saying what happens: type \"{wolf} attacks Anne\". It will happen \
            every night from now on, and since I am there, the roll is put on my screen.",
        offers: &[
            Move::complete("attack Anne", "attack {wolf}: Anne Duval"),
            Move::partial("choose a victim", "attack {wolf}: "),
        ],
        until: &["attack"],
    },
    Stage {
        guide: &["face {wolf} d4"],
        text: "I was unprepared, so I rolled a d4. Garou offers you the game's own outcome for \
            that result, deaths and all. This once, let me run: say otherwise, with \"outcome\".",
        offers: &[
            Move::partial("say what happens", "outcome "),
            Move::complete(
                "it has her scent",
                "outcome she gets out by the loft, but it has her scent",
            ),
        ],
        until: &["outcome"],
    },
    Stage {
        guide: &["say As I run, I look back. What do I see?"],
        text: "I have earned a clue. \"reveal hugo line=s1\" shows me his first secret line and \
            nothing else. A reveal cannot be unseen, so it asks you once.",
        offers: &[Move::complete("reveal the secret", "reveal Father Hugo line=s1")],
        until: &["reveal"],
    },
    Stage {
        guide: &["plan bring the miller's axe"],
        text: "The first night ends badly, whatever the dice say. Type \"{wolf} kills Anne\". The row \
            above says first how it will happen again: here, to whoever meets that roll.",
        offers: &[
            Move::partial("say how Anne dies", "death Anne Duval: "),
            Move::complete("under the wheel", "death Anne Duval: dragged under the mill wheel"),
        ],
        until: &["death"],
    },
    Stage {
        guide: &[],
        text: "Every PC is dead, so start the night over with \"loop\". Everybody gets a recap, and \
            I wake remembering. Had the night not been over, it would ask first, and \"undo\" \
            takes back any slip.",
        offers: &[Move::complete("start the night again", "loop")],
        until: &[LOOP],
    },
    Stage {
        guide: &["face {wolf} d6: the miller's axe"],
        text: "Last night's roll was locked, and only a bigger die rolls it again, so I brought an \
            axe. Say that I get close enough to know the wolf: \"unmask\" tells everybody who \
            it is.",
        offers: &[Move::complete("unmask it", "unmask {wolf}")],
        until: &["unmask"],
    },
    Stage {
        guide: &[],
        text: "That is the job: keep secrets, move the clock, say what happens, loop. When the players \
            have a plan, \"loop final\" starts the last night and \"sunrise\" ends the game. F3 \
            plays the PC of somebody with no laptop. Type \"quit\", then start \"garou\" and \
            host saint-aubrac, a town that is ready for a first evening. With no GM, choose new-town, or type \
            \"rule hard-night on\" in any town: it then fights back.",
        offers: &[Move::complete("quit", "quit")],
        until: &[],
    },
];
