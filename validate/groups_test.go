package validate_test

import (
	"bytes"
	"regexp"
	"testing"

	"gasctl/bundle"
	"gasctl/diag"
)

// What stands between < and > is only for the server. Its names sort before, between and after the others.
const twoSides = `
gasctl: 1
groups: [client, server]
slots: {hand: 1}
tags:
  State.Stunned: {}
  <A.Secret: {only: [server]}>
  <State.Marked: {only: [server], title: secret}>
  <State.Marked.Deep: {}>
attributes:
  MaxHealth: {default: 100}
  Health: {pool: MaxHealth}
  <Luck: {default: 7 * MaxHealth, only: [server]}>
curves:
  Ramp: {formula: Twice(x), range: 1..3}
  <Odds: {values: [11, 22], only: [server]}>
magnitudes:
  Twice: {params: [a], formula: 2 * a}
  <Fudge: {formula: 13 + Twice(1d6), only: [server]}>
damage_types:
  plain: {formula: amount}
  <cruel: {formula: amount * 17, only: [server]}>
effects:
  Hit: {damage: 'Ramp(rank) + 1d6 + Wares("bow").price', damage_type: plain, tags: [State]}
  <Ambush: {extends: Hit, only: [server], damage: Fudge, damage_type: cruel, tags: [A]}>
  <Worse: {extends: Ambush, extra: {cue: secret}}>
abilities:
  Swing: {cooldown: 1, effects: [Hit]}
  <Cheat: {cooldown: 1, effects: [Hit, Ambush], only: [server]}>
units:
  Hero: {abilities: [Swing]}
  <Boss: {extends: Hero, only: [server], stats: {Luck: Odds(level)}}>
items:
  Bow: {slot: hand, add: {MaxHealth: 1d6}}
  <Axe: {slot: hand, only: [server], tags: [State.Marked.Deep]}>
affixes:
  Keen: {kind: prefix, group: edge}
  <Cursed: {kind: prefix, group: edge, only: [server]}>
loot:
  Chest: {entries: [{item: Bow}]}
  <Boon: {entries: [{item: Axe}, {loot: Chest}], only: [server]}>
tables:
  <Bans: {key: id, columns: {id: string}, rows: [{id: bow}, {id: secret}], only: [server], title: secret}>
  Wares:
    key: id
    columns:
      <code: {type: string, only: [server]}>
      id: string
      <prize: {type: ref, to: items, only: [server]}>
      item: {type: ref, to: items}
      <grade: {type: enum, values: [rigged, fair], default: fair, only: [server]}>
      price: int
      <hidden: {type: record, columns: {a: {type: int, default: 19, only: [server]}}}>
      cost: {type: record, list: true, columns: {<cut: {type: int, only: [server]}, >n: int}}
    <checks: [price != 0 or code == "secret"]>
    rows:
      - {<code: bow, prize: Axe, grade: rigged, hidden: {a: 1}, >id: bow, item: Bow, price: 5, cost: [{<cut: 23, >n: 1}]}
      - {<code: secret, prize: Bow, hidden: {a: 2}, >id: arrow, item: Bow, price: 1}
<scenarios: {Trap: {attackers: [Boss], defenders: [Hero]}}>
`

func TestAGroupsBundleIsThatOfAProjectWithoutTheOthers(t *testing.T) {
	secret := regexp.MustCompile(`<(.*?)>`)
	encode := func(yaml string, group int) []byte {
		result, found := check(yaml)
		if found.Count(diag.Error) > 0 {
			t.Fatal(found)
		}
		data, err := bundle.Encode(result.Shipments()[group].Game)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	with, without := secret.ReplaceAllString(twoSides, "$1"), secret.ReplaceAllString(twoSides, "")
	if !bytes.Equal(encode(with, 0), encode(without, 0)) {
		t.Error("what is only for the server has changed the client's bundle")
	}
	if !bytes.Contains(encode(with, 1), []byte("rigged")) {
		t.Error("the server's bundle lacks what is for it")
	}
}
