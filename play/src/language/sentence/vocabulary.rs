//! The English that phrasings share. [`super::phrasing`] explains how they are written.

/// These may stand between any two words of a phrasing.
pub const NOISE: &str = "a an the some now just then also both really finally still quickly please actually exactly currently \
    right already again new another be have do 'll secretly quietly simply together instead immediately entire whole straight";

/// A word that turns a sentence around is never passed over, and a text that has one is never taken for granted.
pub const HEDGES: &str = "not no never if unless when whenever might would could maybe almost nearly perhaps hardly barely supposedly probably possibly nobody \
    who what where why how which";

/// What follows one of these is told of, or wished for, and does not happen.
pub const REPORTING: &str = "say tell ask think believe claim swear want wish hope plan order beg dream fear pretend suggest \
remember wonder warn promise threaten try imagine suspect";

/// A line that starts with one of these has no verb to go by.
pub const NOT_VERBS: &str = "a an the it its there that this we i my our me you they he she everyone everybody all if what who where why how which \
    when be do have can could will would every each no nobody anyone night dawn morning clock sun game players own at from oops";

/// In a GM's sentence, any of these keeps it behind the screen.
pub const HUSHED: [&str; 8] =
    ["secret", "secretly", "hidden", "hide", "private", "privately", "unseen", "covertly"];

/// With a person and a monster, any of these is about who that monster is.
pub const UNMASKING: [&str; 11] = [
    "become",
    "becomes",
    "became",
    "transform",
    "transforms",
    "really",
    "actually",
    "truly",
    "identity",
    "human",
    "form",
];

/// These link the words of a name, and name nothing.
pub const SMALL: [&str; 20] = [
    "the", "a", "an", "of", "in", "at", "on", "to", "and", "for", "with", "s", "who", "what", "is",
    "it", "i", "my", "from", "by",
];

/// No text starts with one of these.
pub const STRAY: [&str; 8] = ["and", "of", "s", "saying", "called", "named", "that", "about"];

/// Nor does a name, unless it has a capital.
pub const NOT_A_NAME: [&str; 22] = [
    "call", "her", "his", "its", "their", "this", "it", "he", "she", "they", "goes", "name", "is",
    "who", "which", "for", "to", "in", "on", "and", "we", "let",
];

/// Each is used as `$name`.
pub const PARTS: &[(&str, &str)] = &[
    (
        "before",
        "ok|okay|so|well|oh|oops|whoops|sorry|alright|hey|and|actually|hmm|meanwhile|suddenly|please|then|now|tonight|fine|great|yeah|yep|btw|fyi|ugh|welp|ouch|um|uh|er|erm|hm|ah|ooh|oo|wow|yikes|damn|phew|psst|anyway|right|cool|nice|sure|also|plus|folks|guys|aaand|aand|honestly|basically|apparently|obviously|hang|lol \
        / by the way / for the record / heads up / hang|hold on / one more thing / just so you know / i think|guess|reckon [that] / [it] turn out [that] / good|bad news / real quick / quick question / ugh|oh no / let 's|us say|have / let 's|us / lets / can|could|will|would you|we|i / go ahead and  / record|note that / everyone|everybody know [that] / (it turn out / you see|find / we see|find) that / time to \
        / secret!|secretly!|hidden|privately ^ / $aside",
    ),
    (
        "after",
        "$aside / tonight|today|too|thanks|though|tho|here|there|next|first|anymore|yet|folks|guys|btw|fyi|lol|haha|ok|okay|mate|sadly|unfortunately|apparently|honestly|anyway|somehow|all / on foot / these days / or so / from here on / [for] you lot|guys|all / by the way / real quick / i think|guess|reckon / for the record / if you can|would / for a bit|sec|second / you know / thank you / this time|night|loop|iteration|round \
        / for now|me|us|tonight / at last / at the moment / so far / in|of|for [this|our] story|game|night / as well / from now on",
    ),
    (
        "aside",
        "[but|and] (in secret|private / secretly|hidden|secret|privately|private|unseen / behind [my] screen / [for] gm only / for my eyes only \
        / only i|me [know|see] [it|this|that] / not tell|show|let $players [know|see] [it|this|that] / without show|tell [it] [to] $players \
        / $players (not|cannot / can|should|must not) know|see [it|this|that] / nobody know [it|this|that] \
        / keep|leave [it|him|her|them|this|that] (hidden|secret|private|quiet [from $players] / to myself) / hide|hidden [it|this] from $players \
/ between you and me [app] / for my [own] notes|eyes|records / gm note|secret|eyes [only]) ^",
    ),
    ("players", "[all] players|everyone|everybody|table|group|party|them|all|others|anyone"),
    ("who", "[{who} [$intend]]"),
    ("anybody", "[[one of] {anybody} [$intend]]"),
    (
        "intend",
        "will|shall / want|decide|need|have|go|choose|manage to / would like to / gonna|wanna",
    ),
    ("own", "my|her|his|their|our|its"),
    (
        "walk",
        "(go|walk|head|run|hurry|rush|travel|ride|drive|sneak|creep|stroll|wander|return|come|flee|race|dash|set|leave|proceed|march|move|get|start|cycle|slip|climb|limp|jog|sprint|hike|trudge|stagger|crawl|hasten|lope|bolt|retreat|slink|charge|scramble|stumble|bound|pad|prowl|swim|row|escape \
        / make $own way / on $own way / off) [all way] [off|out|over|down|up|back|on|along|across|away|walk] [over|down|up|back] [on foot]",
    ),
    ("to", "to|toward|towards|into|for|arrow"),
    ("at", "[over|down|up|back|out] at|in|inside|on"),
    ("along", "[together|along] with / [and] take|bring / accompanied|followed by"),
    (
        "new",
        "add|create|make|introduce|invent|new|another / there be / we have|need|meet / here be / set up",
    ),
    ("card", "[index] card [for]"),
    ("called", "[who|which|that|by] call|name|title|entitled"),
    (
        "showme",
        "[show|list|display|give|tell|open|view|see|read|check|get|print [me|us] / look at / pull|bring up / (can|could|may i|we / i (want|need / would like) to) (see|have|get|read / [get|have|take] look at) / let me see / what be]",
    ),
    (
        "tellme",
        "[tell|show|remind me|us / i (want / would like) to know / do we|you know / check|list|show]",
    ),
    ("pass", "pass|elapse|later / go|tick|slip|roll by"),
    (
        "skip",
        "[we] (skip|jump|advance|forward|cut|move|go|wind|push|turn|set|put|change / fast forward) [forward|ahead|on] [time|clock] [forward|ahead|on]",
    ),
    ("nightly", "(every|each night|loop|iteration / nightly!)"),
    (
        "forever",
        "for good|ever / forever|permanently|entirely|altogether / [ever] again / [on] any|every|all night|loop",
    ),
    ("event", "[scheduled] attack|event|death|murder|killing|raid|possibility"),
    (
        "plans",
        "[all] [of] [our|their|everyone|everybody|this|these|those] ['s] [planned] plan|route",
    ),
    ("last", "last|previous night|time|loop|iteration|round / before"),
    ("trait", "[$own] [trait] {subject} [trait]"),
    (
        "reroll",
        "(reroll|retry / re roll) [it|that|this] [roll|die] / roll|try|throw [it|that|die|dice] again",
    ),
    ("hurt", "hurt|injure|wound|maul|harm|claw|slash|gash|gore|burn|crush|mangle|scratch"),
    (
        "attack",
        "attack|ambush|charge|corner|assault|rush / go|come|lunge|spring|leap|fly for|after|at / set|fall|pounce|leap|jump|spring|turn on|upon",
    ),
    ("thereis", "there|here be|stand|lie / we|town|village have|get"),
    (
        "where",
        "at|in|on|by|near|beside|behind|outside|across|over|under|above|below|next|opposite|up|down|uphill|downhill|past|beyond|north|south|east|west",
    ),
    // How any card is brought in. The verb says which nouns are of its kind.
    (
        "introduction",
        "{subject:new} is!|was!|are! {text:described} \
/ [$thereis / meet] {text:role} ([be] $called / 's name be) {subject:new} \
/ [$thereis] {text:role} (be|,|: {subject:proper} / @gm {subject:proper})",
    ),
    ("furnishing", "@town $thereis {subject:noun} / @listing ({subject:noun} / {subject:proper})"),
    (
        "naming",
        "[and] ([i|we|let] ['s] call it|him|her|them|this [one / $monster] / (its|his|her|their name / it|he|she / this one) be|'s [call] / go by [name of] / name it|him|her)",
    ),
    ("kill", "kill|murder|slay|slaughter|devour|eat|strangle|butcher|execute"),
    // "The wolf eats Anne" is written on her card as "eaten".
    (
        "killing",
        "kill {text=killed} / murder {text=murdered} / slay {text=slain} / slaughter {text=slaughtered} / devour {text=devoured} / eat {text=eaten} / strangle {text=strangled} / butcher {text=butchered} / execute {text=executed} \
/ tear|rip apart {text=torn_apart} / tear|rip to pieces|shreds {text=torn_to_pieces} / cut down {text=cut_down} / shoot dead {text=shot} / finish off {text=killed} / disembowel {text=disembowelled}",
    ),
    (
        "hurting",
        "hurt {text=hurt} / injure {text=injured} / wound {text=wounded} / maul {text=mauled} / harm {text=harmed} / claw {text=clawed} / slash {text=slashed} / gore {text=gored}",
    ),
    (
        "injury",
        "arm|leg|wrist|ankle|hand|foot|rib|nose|knee|shoulder|finger|jaw|head|back|hip|bone|skull|face|side|chest|thigh|eye|neck",
    ),
    (
        "kin",
        "sister|brother|mother|father|son|daughter|wife|husband|cousin|uncle|aunt|niece|nephew|grandmother|grandfather|grandson|granddaughter|twin|child|parent\
        |friend|lover|rival|enemy|fiance|fiancee|neighbour|neighbor|boss|master|servant|apprentice|partner|owner|priest|doctor|sibling|widow|godfather|godmother\
|dad|mum|mom|stepson|stepdaughter|stepmother|stepfather|grandma|grandpa|girlfriend|boyfriend|sweetheart|mentor|ward|baby|dog|horse",
    ),
    (
        "kinsman",
        "[little|big|old|older|younger|elder|eldest|youngest|only|best|twin|half|baby] $kin",
    ),
    ("whose", "my {text=$me} / {text:person} 's / ? his|her|your {text:person}"),
    ("thread", "[open] [story] thread|question|mystery"),
    ("problem", "problem|challenge|obstacle|task"),
];
