// Answers each line of a script with a line; vectors_test.go describes them.
using System;
using System.Globalization;
using System.IO;
using System.Text;
using System.Threading;
using AwkwardData;

interface IProbe
{
    string Answer(string[] words);
}

static partial class Program
{
    static void Main(string[] arguments)
    {
        // A thread with a small stack, as an engine's workers have.
        var thread = new Thread(() => Run(arguments[0]), 256 * 1024);
        thread.Start();
        thread.Join();
    }

    static void Run(string script)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        using var output = new StreamWriter(Console.OpenStandardOutput()) { NewLine = "\n" };
        IProbe probe = null;
        foreach (string line in File.ReadLines(script))
        {
            string[] words = line.Split('\t');
            if (words[0] == "open") probe = ProbeOf(words[1]);
            output.WriteLine(words[0] switch
            {
                "rows" => Rows(((Probe)probe).Bundle),
                "typed" => Typed.Answer(((Probe)probe).Bundle.Tables, words[1]),
                _ => probe.Answer(words),
            });
        }
    }

    static string Rows(Bundle bundle)
    {
        var text = new StringBuilder();
        void Add(params object[] values) => text.AppendJoin(' ', Array.ConvertAll(values, v => v is bool b ? b ? "true" : "false" : v)).Append(' ');
        var tables = bundle.Tables;
        foreach (QuestsRow q in tables.Quests)
        {
            Add(q.Id, q.Title, q.Kind == QuestsKind.Main, q.Kind == QuestsKind.主线, q.Next?.Id ?? -1, q.Odds ?? -1, q.Open, (q.Date - DateTime.UnixEpoch).Days);
            foreach (long step in q.Steps) Add(step);
            if (q.Notes != null) Add(q.Notes.Value[1]);
            foreach (var cost in q.Cost) Add(cost.Item.Title, cost.Count);
            if (q.Boss is { } boss) Add(boss.Unit.Name, boss.Mood == QuestsBossMood.Angry);
            text.Insert(text.Length - 1, ';');
        }
        var found = new double[7];
        long before = 0;
        for (int run = 0; run < 2; run++)
        {
            before = GC.GetAllocatedBytesForCurrentThread();
            found[0] = tables.Chart.Find(ChartFrom.Fire, "grass", true).Value.Factor;
            found[1] = tables.Chart.Find(ChartFrom.Fire, "𠮷", false).Value.Factor;
            found[2] = tables.Chart.Find(ChartFrom.Fire, "ｚ", false).Value.Factor;
            found[3] = tables.Chart.Find(ChartFrom.Water, "main", false).Value.Factor;
            found[4] = tables.Rewards.Find(2).Value.Gold;
            found[5] = tables.Days.Find(new DateTime(2027, 3, 4, 15, 0, 0), 0.5).Value.RowIndex;
            found[6] = tables.任务.Find(1).Value.编号;
        }
        if (GC.GetAllocatedBytesForCurrentThread() != before) return "allocated";
        foreach (double x in found) Add(x);
        Add(tables.Chart.Find(ChartFrom.Water, "grass", false) != null || tables.Quests.Find(3) != null || tables._1001.Find(1) != null);
        text.Insert(text.Length - 1, ';');
        var item = tables.Items.Find("x").Value;
        Add(item.Type, item.Func, item.Namespace, item._2nd, item.名字, item.U20bb7, item.MaxHp_088657, item.MaxHp_55ade0, item.Null, item.Pi, item.RowIndex_6986ff);
        Add(item.Gas.Id == AttributeId.攻击, bundle.Attributes.Get(AttributeId.FireRes_ee5dab).Name, bundle.Tags.Get(TagId.状态眩晕).Name);
        return text.ToString().TrimEnd();
    }
}
