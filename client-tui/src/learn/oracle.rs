//! CRGE: a place built from questions, then a short vignette.

use super::{Move, Stage};

pub const STAGES: &[Stage] = &[
    Stage {
        guide: &[],
        text: "With no game master, you put yes-or-no questions to an oracle, the Loom, and make \
            sense of its answers. Let us build a place that way. All we know is that a lighthouse \
            has gone dark. Below are your moves: choose with ↓, or by its number, then Enter.",
        offers: &[Move::complete(
            "give it a card",
            "place The Lighthouse: went dark three nights ago",
        )],
        until: &["place"],
    },
    Stage {
        guide: &[],
        text: "Where is it? Turn that into a question with two answers, and type it after \"ask\". \
            The odds are always even, so ask only what could go either way.",
        offers: &[
            Move::complete("is it on an island?", "ask Is the lighthouse on an island?"),
            Move::partial("ask your own", "ask "),
        ],
        until: &["ask"],
    },
    Stage {
        guide: &[],
        text: "That answer is now a fact. \"And\" makes it stronger, \"but\" weaker, and \
            \"unexpectedly\" adds a twist, which you may ignore. Now ask yourself why it is so, \
            and answer without dice: because TEXT on=lighthouse",
        offers: &[
            Move::partial("say why", "because "),
            Move::complete(
                "the reef",
                "because it guards a reef that has sunk nine ships on=lighthouse",
            ),
        ],
        until: &["because"],
    },
    Stage {
        guide: &[],
        text: "Go inside. Small questions chip away at a mystery. Each plain yes or no raises the \
            surge, at the top of the screen, which pushes the next answer toward a surprise.",
        offers: &[
            Move::complete("is the keeper there?", "ask Is the keeper still inside?"),
            Move::partial("ask your own", "ask "),
        ],
        until: &["ask"],
    },
    Stage {
        guide: &[],
        text: "Now one question that cuts to the heart of it. What is this place's secret?",
        offers: &[
            Move::complete("was it on purpose?", "ask Was the lamp put out on purpose?"),
            Move::partial("ask your own", "ask "),
        ],
        until: &["ask"],
    },
    Stage {
        guide: &[],
        text: "Three answers have made a place. Stop there, as long runs of questions stall a \
            story. Whatever you still want to know becomes a thread, which has a card of its own.",
        offers: &[
            Move::complete("who wants it dark?", "thread Who wants the coast dark"),
            Move::partial("name your own", "thread "),
        ],
        until: &["thread"],
    },
    Stage {
        guide: &[],
        text: "Somebody has to go and find out. Make a character to play, your PC.",
        offers: &[
            Move::complete("play Maud, the pilot", "pc Maud Kerr: harbour pilot, owes the keeper"),
            Move::partial("make my own", "pc "),
        ],
        until: &["pc"],
    },
    Stage {
        guide: &[],
        text: "A vignette is a short story in about three scenes, on one theme: it sets out, runs \
            into trouble, and comes to a head. Name the theme.",
        offers: &[
            Move::complete("a ship is due", "vignette A ship is due by morning"),
            Move::partial("name your own", "vignette "),
        ],
        until: &["vignette"],
    },
    Stage {
        guide: &[],
        text: "A scene has a place, a thread and a stage. The first stage is knowledge, where the \
            Loom is fondest of surprises. Fade in.",
        offers: &[
            Move::complete(
                "fade in",
                "scene The empty stair stage=knowledge thread={thread} at=lighthouse",
            ),
            Move::partial("frame your own", "scene "),
        ],
        until: &["scene"],
    },
    Stage {
        guide: &[],
        text: "Tell what {pc} does with \"say\", and \"ask\" whenever you would turn to a GM. When \
            the scene has shown you something, \"cut\" fades out and goes through your threads.",
        offers: &[
            Move::complete("any tracks?", "ask Are there fresh tracks on the stair?"),
            Move::complete("fade out", "cut"),
        ],
        until: &["cut"],
    },
    Stage {
        guide: &[],
        text: "\"act\" moves the vignette on, and the second act heads for trouble. Take the next \
            act, then fade in at the conflict stage, where answers are blunter.",
        offers: &[
            Move::complete("next act", "act"),
            Move::complete(
                "fade in",
                "scene Lanterns on the reef stage=conflict thread={thread} at=lighthouse",
            ),
        ],
        until: &["scene"],
    },
    Stage {
        guide: &[],
        text: "Put {pc} in danger, ask how it goes, and cut.",
        offers: &[
            Move::complete("am I seen?", "ask Do the strangers see me?"),
            Move::complete("fade out", "cut"),
        ],
        until: &["cut"],
    },
    Stage {
        guide: &[],
        text: "The climax. At the endings stage the Loom mostly says a plain yes or no, so loose \
            ends can be tied. Take the next act, and fade in.",
        offers: &[
            Move::complete("next act", "act"),
            Move::complete(
                "fade in",
                "scene The lamp room stage=endings thread={thread} at=lighthouse",
            ),
        ],
        until: &["scene"],
    },
    Stage {
        guide: &[],
        text: "Ask the question that it all hangs on. Then resolve your thread, in your own words.",
        offers: &[
            Move::complete("is it lit in time?", "ask Is the lamp lit in time?"),
            Move::complete(
                "wreckers did it",
                "resolve {thread}: wreckers, paid by the harbour master",
            ),
            Move::partial("resolve it your way", "resolve {thread}: "),
        ],
        until: &["resolve"],
    },
    Stage {
        guide: &[],
        text: "That is a whole story with no GM: ask, say why, follow a thread. The Threads tab \
            keeps your place, and \"answers\" lists what the Loom has said. Type \"quit\", and \
            start \"garou\" to play solo or with friends.",
        offers: &[Move::complete("see the answers", "answers"), Move::complete("quit", "quit")],
        until: &[],
    },
];
