local function same(got, want, path)
  if type(got) ~= "table" or type(want) ~= "table" then
    assert(got == want, path .. " is " .. tostring(got) .. ", not " .. tostring(want))
    return
  end
  for key in pairs(want) do same(got[key], want[key], path .. "." .. tostring(key)) end
  for key in pairs(got) do assert(want[key] ~= nil, path .. " has " .. tostring(key)) end
end

local skills = require("Skills")
same(skills[1], {
  id = 1, element = "Water", moves = {"Land", "Air"},
  prizes = {{skill = 2, times = 500}, {skill = 1, times = 1}},
  actions = {{type = "Buff", delay = 0, id = 7, turns = 2}, {type = "Damage", delay = 0.5, amount = 30}, {type = "Wait", delay = 3}},
  resist = {Void = 2, Fire = 0.25, Water = -0.5}, grid = {{1, 2}, {}, {3}}, opens = "2027-03-04T10:09:09",
  drops = {boss = {skill = 2, times = 9}, ["首领"] = {skill = 1, times = 8}},
  unlocks = {[2] = {["1969-12-31T23:59:59"] = {"Sea"}, ["2027-03-04T10:09:09"] = {"Land", "Sea"}}},
}, "Skills.1")
assert(skills[2].drops == nil and skills[3] == nil)
assert(not math.type or math.type(skills[1].resist.Void) == "float" and math.type(skills[1].id) == "integer")

same(require("Rules"), {
  max_level = 60, steps = {n = 1, next = {n = 2, next = {n = 3}}}, pages = {{}, {[-1] = 21, [2] = 22, [10] = 23}},
  by_share = {[0.5] = 31}, by_truth = {[false] = 41, [true] = 42}, by_day = {["2027-03-04"] = 51},
}, "Rules")
same(require("Trees")[2].children[2].otherwise.children, {{type = "Leaf", id = 7, element = "Water"}}, "Trees.2")
same(require("Events")["2027-03-04T10:09:09"].Water.gems, 12, "Events")
same(require("Chart").fire.grass[true].factor, 4, "Chart")

local quests = require("Quests")
same(quests[quests[1].next].id, 9007199254740991, "Quests.1.next")
same(quests[2].title, '第二\t1"\\\n]]\226\128\168', "Quests.2.title")
same(require("Items").x["max-hp"], 8, "Items")
same(require("gas_items").Potion.title, "药水", "gas_items")
same(require("gas_effects").Hit.damage, "power", "gas_effects")
same(require("gas_layers")[require("gas_effects").Pile.modifiers[1].layer].name, "buff", "gas_layers")
same(require("gas_enums").Element, {None = 0, Water = 4, Fire = 1, Void = -3}, "gas_enums")
print("ok")
