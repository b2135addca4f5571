import { type ActionRow, type NodeRow, Element, Tables } from "./GameData/tables";
import { files } from "./files";

function same<T>(got: T, want: T): void {
  if (JSON.stringify(got) !== JSON.stringify(want)) throw new Error(`got ${JSON.stringify(got)}, want ${JSON.stringify(want)}`);
}

function power(action: ActionRow): number {
  switch (action.type) {
    case "Damage":
      return action.amount + action.delay;
    case "Buff":
      return action.turns;
    case "Wait":
      return 0;
  }
}

function ids(node: NodeRow): number[] {
  if (node.type === "Leaf") return [node.id];
  return [node.id].concat(...node.children.map(ids), node.otherwise ? ids(node.otherwise) : []);
}

const tables = new Tables((name) => files[name]);
const skill = tables.Skills.find(1)!;
same(Element[skill.element], 4);
same(skill.moves, ["Land", "Air"]);
same(skill.actions.map(power), [2, 30.5, 0]);
same([skill.resist.Fire, skill.resist.None, skill.grid[2]?.[0], skill.drops?.["首领"]?.times], [0.25, undefined, 3, 8]);
same(tables.Skills.find(skill.prizes[0]!.skill)?.opens, "1969-12-31T23:59:59");
same(tables.Skills.find(3), undefined);
same(tables.Skills.rows.length, 2);
same(ids(tables.Trees.find(2)!), [2, 3, 4, 5, 6, 7]);
same(tables.Events.find("2027-03-04T10:09:09", "Water")?.gems, 12);
same(tables.Chart.find("fire", "grass", true)?.factor, 4);
same([tables.Rules.max_level, tables.Rules.steps.next?.n], [60, 2]);
same(tables.gas.Items.find("Potion")?.title, "药水");
same(tables.gas.Settings.name, "awkward");

// @ts-expect-error: a key has its column's type
tables.Events.find("2027-03-04T10:09:09", "Earth");
// @ts-expect-error: a case has only its own fields
same(skill.actions[0]!.amount, undefined);

// A later file has a number that JSON.parse rounds.
const later = new Tables((name) => JSON.parse(JSON.stringify(files[name]).replace('"turns":2', '"turns":9007199254740993')));
let message = "";
try {
  same(later.Skills.rows.length, 2);
} catch (error) {
  message = String(error);
}
same(message.indexOf("cannot hold exactly") > 0, true);
console.log("ok");
