local rows, one = require("Rows"), require("One")
assert(#one.all == 70000)
for id = 0, 69999 do
  assert(rows[id].text == "t" .. id and rows[id].shares[1] == id + 0.5 and one.all[id + 1][1] == id + 0.5)
end

local node, depth = one.root, 0
while #node.children > 0 do
  assert(#node.children == 41)
  node, depth = node.children[41], depth + 1
end
assert(depth == 250)
print("ok")
