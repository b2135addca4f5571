# Named types, and every way in which types may hold each other.
types:
  Element:
    type: enum
    values: {None: 0, Water: {number: 4, description: Puts out fire}, Fire: 1, Void: -3}
  Terrain: {type: flags, values: {Nowhere: 0, Land: 1, Sea: 2, Air: 4, Anywhere: 7}}
  Prize: {type: record, columns: {skill: {type: ref, to: Skills}, times: int}}
  Action:
    type: union
    columns: {delay: float}
    cases:
      Damage: {columns: {amount: int}}
      Buff: {columns: {id: int, turns: int}}
      Wait: {}
  Node:
    type: union
    columns: {id: int}
    cases:
      Leaf: {columns: {element: Element}}
      Each: {columns: {children: {type: Node, list: true}, otherwise: {type: Node, optional: true}}}
  Step: {type: record, columns: {n: int, next: {type: Step, optional: true}}}
  Times: {type: Terrain, map: datetime}
  Page: {type: int, map: int}
tables:
  Skills:
    key: id
    columns:
      id: int
      element: Element
      moves: Terrain
      prizes: {type: Prize, list: true}
      actions: {type: Action, list: true}
      resist: {type: float, map: Element}
      grid: {type: int, list: 2}
      opens: datetime
      drops: {type: Prize, map: string, optional: true}
      unlocks: {type: Times, map: {type: ref, to: Skills}}
    rows:
      - id: 1
        element: Water
        moves: [Land, Air]
        prizes: [{skill: 2, times: 500}, {skill: 1, times: 1}]
        actions: [{type: Buff, delay: 0, id: 7, turns: 2}, {type: Damage, delay: 0.5, amount: 30}, {type: Wait, delay: 3}]
        resist: {Void: 2, Fire: 0.25, Water: -0.5}
        grid: [[1, 2], [], [3]]
        opens: 2027-03-04T10:09:09
        drops: {boss: {skill: 2, times: 9}, 首领: {skill: 1, times: 8}}
        unlocks: {2: {"1969-12-31T23:59:59": [Sea], "2027-03-04T10:09:09": [Land, Sea]}}
      - {id: 2, element: Fire, moves: [Sea], actions: [{type: Damage, delay: 1, amount: 9}], opens: 1969-12-31T23:59:59}
  Trees:
    type: Node
    key: id
    rows:
      - {type: Leaf, id: 1, element: Void}
      - type: Each
        id: 2
        children:
          - {type: Each, id: 3, children: [{type: Leaf, id: 4, element: Fire}]}
          - {type: Each, id: 5, otherwise: {type: Each, id: 6, children: [{type: Leaf, id: 7, element: Water}]}}
  Events:
    key: [opens, element]
    columns: {opens: datetime, element: Element, gems: int}
    rows:
      - {opens: 2027-03-04T10:09:09, element: Fire, gems: 11}
      - {opens: 2027-03-04T10:09:09, element: Water, gems: 12}
  Rules:
    single: true
    columns:
      max_level: int
      steps: Step
      pages: {type: Page, list: true}
      by_share: {type: int, map: float}
      by_truth: {type: int, map: bool}
      by_day: {type: int, map: date}
    rows:
      - max_level: 60
        steps: {n: 1, next: {n: 2, next: {n: 3}}}
        pages: [{}, {-1: 21, 2: 22, 10: 23}]
        by_share: {0.5: 31}
        by_truth: {false: 41, true: 42}
        by_day: {2027-03-04: 51}
