// A small town whose first night is played, for Night and its replay.

export const PCS = {
  Anne: "pc Anne Roux: midwife, daughter Lise, keeps bees",
  Bruno: "pc Bruno Fabre: quarryman, a bad knee, a loud voice",
};

/** Anne saves Lise at the farm, and nobody saves the miller. How Father Hugo dies is a secret. */
export const FIRST_EVENING = [
  "rule own-dice on",
  ...["The Inn", "The Farm", "The Mill", "The Church"].map((name) => `place ${name}`),
  "map farm: east of inn",
  "map mill: south of inn",
  "map church: east of mill",
  "road inn: farm minutes=30",
  "road inn: mill minutes=20",
  ...["Lise", "The Miller", "Father Hugo"].map((name) => `npc ${name}`),
  "thing Shotgun",
  "thing Lantern",
  "move Anne: inn",
  "move Bruno: inn",
  "move Lise: farm",
  "move miller: mill",
  "move hugo: church",
  "give shotgun: Anne",
  "give lantern: church",
  "problem Defend the farm",
  "problem Hold the loft",
  "possibility Lise: is taken time=21:00 at=farm kills=Lise unless=Defend the farm won",
  "possibility miller: is taken time=21:10 at=mill kills=miller unless=Hold the loft won",
  "possibility hugo: rings the bell time=23:00 at=church",
  "secret possibility hugo: falls from the tower time=02:00 at=church kills=hugo",
  "go farm as=Anne",
  "face Defend the farm d6: with the shotgun rolled=5 as=Anne",
  "go church as=Bruno",
  "give lantern: Bruno",
];

/** The clock stops once, where Bruno stands by Father Hugo. */
export const FIRST_NIGHT = [...FIRST_EVENING, "time dawn", "time dawn"];
