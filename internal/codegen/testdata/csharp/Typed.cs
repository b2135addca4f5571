// Reads a part of the tables that have named types, as numbers. Reading them must not allocate.
using System;
using System.Collections.Generic;
using AwkwardData;

static class Typed
{
    static readonly List<double> Numbers = new List<double>(100);

    public static string Answer(OwnTables tables, string part)
    {
        long before = 0;
        for (int run = 0; run < 2; run++)
        {
            Numbers.Clear();
            before = GC.GetAllocatedBytesForCurrentThread();
            Read(tables, part);
        }
        return GC.GetAllocatedBytesForCurrentThread() != before ? "allocated" : string.Join(" ", Numbers);
    }

    static void Add(double x) => Numbers.Add(x);
    static void Add(bool b) => Numbers.Add(b ? 1 : 0);
    static void Add(DateTime time) => Numbers.Add((time - DateTime.UnixEpoch).Ticks / TimeSpan.TicksPerSecond);

    static void Read(OwnTables t, string part)
    {
        SkillsRow first = t.Skills.Find(1).Value, second = t.Skills.Find(2).Value;
        var opens = new DateTime(2027, 3, 4, 10, 9, 9);
        switch (part)
        {
            case "words":
                foreach (var skill in t.Skills)
                {
                    Add((int)skill.Element);
                    Add(skill.Element.IsKnown());
                    Add((long)skill.Moves & 0xFFFF);
                    Add(skill.Moves.IsKnown());
                    Add(skill.Moves.Has(Terrain.Land));
                }
                break;
            case "actions":
                foreach (var skill in t.Skills)
                {
                    foreach (ActionRow action in skill.Actions)
                    {
                        Add(action.Type.IsKnown());
                        Add(action.Delay);
                        if (action.AsDamage is { } damage && action.Type == ActionCase.Damage) Add(damage.Amount);
                        if (action.AsBuff is { } buff) { Add(buff.Id); Add(buff.Turns); }
                        if (action.AsWait != null) Add(-1);
                    }
                }
                break;
            case "resist":
                foreach (var entry in first.Resist) { Add((int)entry.Key); Add(entry.Value); Add(first.Resist[entry.Key]); }
                Add(first.Resist.ContainsKey(Element.None) || second.Resist.TryGetValue(Element.Fire, out _));
                break;
            case "trees":
                foreach (NodeRow node in t.Trees) Node(node);
                break;
            case "rest":
                foreach (PrizeRow prize in first.Prizes) { Add(prize.Skill.Id); Add(prize.Times); }
                foreach (var line in first.Grid)
                {
                    Add(-line.Count);
                    foreach (long n in line) Add(n);
                }
                Add(first.Opens);
                Add(second.Opens);
                Add(first.Drops.Value["首领"].Times);
                Add(second.Drops != null || first.Unlocks.ContainsKey(first));
                Add((long)first.Unlocks[second][opens]);
                Add(t.Events.Find(opens, Element.Water).Value.Gems);
                Add(t.Rules.MaxLevel);
                for (StepRow? step = t.Rules.Steps; step != null; step = step.Value.Next) Add(step.Value.N);
                Add(t.Rules.Pages[1][10]);
                Add(t.Rules.ByShare[0.5]);
                Add(t.Rules.ByTruth[true]);
                Add(t.Rules.ByDay[opens]);
                Add((int)AttributeId.Attack);
                break;
        }
    }

    static void Node(NodeRow node)
    {
        Add(node.Id);
        if (node.AsLeaf is { } leaf) Add(100 * (int)leaf.Element);
        if (node.AsEach is not { } each) return;
        foreach (NodeRow child in each.Children) Node(child);
        if (each.Otherwise is { } other) Node(other);
    }
}
