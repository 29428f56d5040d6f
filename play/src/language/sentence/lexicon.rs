//! Common nouns, by the kind of card that each would have.

use garou_rules::model::Kind;
use std::collections::HashMap;
use std::sync::OnceLock;

const MEN: &str = "man boy lad guy fellow gentleman father dad papa brother son husband uncle nephew grandfather \
    grandpa grandson stepson stepfather godfather fiance boyfriend widower monk friar priest cure abbot abbe pere frere \
    lord sir baron count duke king prince monsieur mr master squire huntsman watchman ferryman fisherman foreman \
    coachman woodsman quarryman postman boatman nobleman";
const WOMEN: &str = "woman girl lass lady mother mum mom mama maman sister daughter wife aunt niece grandmother \
    grandma granny granddaughter stepdaughter stepmother godmother fiancee girlfriend widow nun abbess mere soeur \
    dame baroness countess duchess queen princess madame mademoiselle mme mrs miss mistress maid barmaid midwife \
    witch laundress seamstress washerwoman ferrywoman landlady governess schoolmistress shepherdess priestess";
const PEOPLE: &str = "person npc villager local stranger child kid baby orphan twin cousin parent sibling friend lover \
    rival neighbour neighbor boss servant apprentice partner owner doctor dr physician surgeon nurse healer herbalist \
    apothecary pharmacist mayor magistrate judge notary lawyer clerk reeve sheriff constable gendarme officer guard \
    soldier veteran captain capt lieutenant lt sergeant sgt corporal colonel major general inspector baker butcher \
    miller brewer blacksmith smith farrier carpenter mason cooper cobbler tailor weaver tanner miner farmer shepherd \
    goatherd hunter poacher trapper ranger forester woodcutter gamekeeper keeper innkeeper landlord barkeep bartender \
    cook merchant trader pedlar peddler shopkeeper grocer banker moneylender teacher schoolteacher schoolmaster \
    scholar professor student librarian sexton verger gravedigger undertaker hermit beggar drunk drunkard thief \
    smuggler bandit sailor pilot mechanic engineer medic scientist wizard mage knight bard cleric rogue guide \
    traveller traveler pilgrim artist painter photographer journalist detective agent spy fixer hacker chief leader \
    elder noble heir groom steward butler housekeeper gardener dog horse mule cat ai robot droid android";
const GROUPS: &str = "family clan household gang band guild cult order crew tribe";
const PLACES: &str = "place building inn tavern pub bar cafe hotel auberge hostel church chapel abbey convent monastery priory \
    cathedral temple shrine presbytery rectory vicarage belfry crypt graveyard cemetery churchyard mill windmill \
    watermill sawmill farm farmhouse barn stable sheepfold fold pasture orchard vineyard meadow field forge smithy \
    bakery tannery brewery cannery dairy foundry factory workshop warehouse granary shop store market marketplace \
    square plaza green street alley lane crossroads bridge ford ferry river lake pond marsh swamp fen bog moor forest \
    wood woods grove clearing hill ridge cliff gorge ravine valley mountain cave cavern grotto mine quarry tunnel \
    ruin ruins castle chateau manor mansion villa estate lodge cottage cabin hut shack shed house tower lighthouse \
    fort fortress garrison barracks gendarmerie prison jail gaol school schoolhouse library archive hall mairie \
    courthouse hospital infirmary clinic asylum surgery pharmacy baths bathhouse washhouse spa bandstand theatre \
    park garden harbour harbor port dock docks quay pier wharf beach island camp station depot outpost office \
    observatory laboratory lab ship village town city hamlet colony kiln distillery slaughterhouse abattoir";
const THINGS: &str = "thing item object weapon tool gun shotgun rifle musket pistol revolver carbine blunderbuss \
    crossbow bow sword sabre saber rapier knife dagger blade cleaver axe hatchet sickle scythe pitchfork spear pike \
    hammer sledgehammer mallet club cudgel poker crowbar pickaxe shovel spade boathook harpoon whip bullet cartridge \
    dynamite gunpowder powder explosive keg trap snare net rope chain ladder lantern lamp candle candlestick \
    key keys map book bible diary journal ledger register letter note scroll photograph locket necklace pendant \
    amulet charm talisman ring medallion medal crucifix rosary chalice relic idol doll mirror whistle horn flute \
    fiddle potion vial flask bottle poison wolfsbane laudanum bag satchel purse case box chest cloak mask bicycle \
    cart wagon boat camera compass shield staff wand";
/// What tells one monster from another.
const MARKS: &str = "ear eye snout muzzle nose jaw fang tooth tail paw forepaw claw leg back mane pelt coat fur hide \
    throat face flank";

/// These hold a sentence together, and are no part of a name.
const FUNCTION_WORDS: &str = "a an the this that these those some any no every each all both my your his her its our their \
    i me you he him she it we us they them who whom whose which what where when why how is are am was were be been \
    being has have had do does did will would can could should must may might shall not never and or but so because \
    if unless while as than then now just also too very of to at in on by for from with without into onto over under \
    up down out off near behind beside outside inside through across along around about after before until till \
    there here mine yours hers ours theirs called named s ll ve d re m t yes ok okay";
/// These start many a sentence, and are never somebody's name.
const NO_NAMES: &str = "everyone everybody someone somebody something nobody nothing anyone anything everything one two \
    three night dawn dusk morning evening midnight time fog mist smoke rain snow wind fire blood silence darkness light \
    moonlight fear panic hope death life water dust frost thunder help people things today tonight tomorrow yesterday \
    meanwhile later next first last still well good great sorry thanks oh ah hey wait maybe perhaps god";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gender {
    Man,
    Woman,
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Noun(Kind, Option<Gender>),
    Mark,
    Function,
    NoName,
}

fn sort_of(word: &str) -> Option<Sort> {
    static SORTS: OnceLock<HashMap<&str, Sort>> = OnceLock::new();
    let sorts = SORTS.get_or_init(|| {
        let lists = [
            (MEN, Sort::Noun(Kind::Npc, Some(Gender::Man))),
            (WOMEN, Sort::Noun(Kind::Npc, Some(Gender::Woman))),
            (PEOPLE, Sort::Noun(Kind::Npc, None)),
            (GROUPS, Sort::Noun(Kind::Family, None)),
            (PLACES, Sort::Noun(Kind::Place, None)),
            (THINGS, Sort::Noun(Kind::Thing, None)),
            (MARKS, Sort::Mark),
            (FUNCTION_WORDS, Sort::Function),
            (NO_NAMES, Sort::NoName),
        ];
        let entries = |(list, sort): (&'static str, Sort)| {
            list.split_whitespace().map(move |word| (word, sort))
        };
        lists.into_iter().flat_map(entries).collect()
    });
    sorts.get(word).copied()
}

/// A place or a thing may be in the plural.
pub fn kind_of(word: &str) -> Option<Kind> {
    let kind = |word| match sort_of(word)? {
        Sort::Noun(kind, _) => Some(kind),
        _ => None,
    };
    let of_a_plural = || kind(word.strip_suffix('s')?).filter(|kind| *kind != Kind::Npc);
    kind(word).or_else(of_a_plural)
}

/// A trade that the lists lack still ends like one.
pub fn sounds_like_a_trade(word: &str) -> bool {
    let endings =
        ["keeper", "maker", "monger", "smith", "wright", "man", "woman", "ist", "ress", "master"];
    word.len() > 5 && word != "human" && endings.iter().any(|ending| word.ends_with(ending))
}

pub fn gender_of(word: &str) -> Option<Gender> {
    match (word, sort_of(word)) {
        ("he" | "him" | "his", _) => Some(Gender::Man),
        ("she" | "her", _) => Some(Gender::Woman),
        (_, Some(Sort::Noun(_, gender))) => gender,
        _ => None,
    }
}

/// By its ending, which is right for most French and English names but those that are listed.
pub fn gender_of_a_name(name: &str) -> Gender {
    const MEN: &str = "pierre claude etienne emile philippe baptiste antoine maurice jerome andre rene blaise \
        auguste theodore eugene gustave alexandre alphonse anatole isidore maxime honore jacques serge guillaume \
        ambroise aristide achille hippolyte theophile jesse george luke jake mike joe luca joshua noah";
    const WOMEN: &str = "margot manon ninon suzon marion agnes ines lili ruth edith judith esther maud soizic \
        helen jo mary emily lucy wren beth elizabeth margaret alison isabel rachel sarah";
    let is_in = |list: &str| list.split_whitespace().any(|listed| listed == name);
    if is_in(WOMEN) || (name.ends_with(['a', 'e']) && !is_in(MEN)) {
        Gender::Woman
    } else {
        Gender::Man
    }
}

pub fn is_a_mark_of_a_monster(word: &str) -> bool {
    sort_of(word) == Some(Sort::Mark)
}

pub fn is_a_function_word(word: &str) -> bool {
    sort_of(word) == Some(Sort::Function)
}

pub fn is_never_a_name(word: &str) -> bool {
    matches!(sort_of(word), Some(Sort::Function | Sort::NoName))
}

/// `list` has a space between each word and the next.
pub fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}
